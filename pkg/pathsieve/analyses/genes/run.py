"""The steps of `genes`, in order, under each protocol."""

from collections.abc import Sequence
from functools import partial

import pandas as pd

from pathsieve.analyses.genes import comparison
from pathsieve.analyses.genes.cohort import score_on, split_off_test, with_test_cohort
from pathsieve.analyses.genes.comparison import HeldOut, try_held_out
from pathsieve.analyses.genes.tables import expression_table, gene_table, panel_table
from pathsieve.arrays import Ints
from pathsieve.evaluation.assessment import assess, outer_folds
from pathsieve.evaluation.calibration import calibrate
from pathsieve.evaluation.cross_validation import parts, splits
from pathsieve.methods.roughset import FittedSearch, check_size, fit_as_published, fit_rough_sets
from pathsieve.methods.roughset_trials import MOST_SEARCHED, Samples, Trial
from pathsieve.options.genes import GenesOptions
from pathsieve.result import Result, measured_genes_file
from pathsieve.study import Study
from pathsieve.tasks import run_tasks

PERMUTATIONS = 19  # the fewest that can reach p = 0.05
MOST_SAMPLES_TO_PERMUTE = 500
HELD_OUT_PREDICTIONS = 700  # repeats are added until there are about this many


def run(study: Study, options: GenesOptions) -> Result:
    check_size(study)
    outer_folds(study, options.folds, 1, options.seed)  # stops on a design that cannot be tested
    test = None
    if options.test_expression is not None:
        study, test = with_test_cohort(study, options)
    elif options.as_published:
        study, test = split_off_test(study, options.seed)
    result = (
        _as_published(study, test, options)
        if test and options.as_published
        else _leak_free(study, test, options)
    )
    if test:
        result.notices += test.notices
        result.summary["inputs"] = dict(test.inputs)
    result.texts |= measured_genes_file(study.genes)  # a test cohort may have narrowed them
    return result


def _leak_free(study: Study, test: Study | None, options: GenesOptions) -> Result:
    settings, notices = _effort(len(study.samples), options)
    method = partial(fit_rough_sets, options=options)
    fitted = method(study, options.seed)
    assessment = assess(method, study, fitted.signature, folds=options.folds, seed=options.seed, **settings)
    folds, refitted = assessment.cross_validation.folds, assessment.cross_validation.fitted
    shared = study, folds, refitted, options
    trials = run_tasks("Comparing with other rankers", _try_fold, shared, range(len(refitted)))
    summary = {
        "signature": assessment.summary,
        "search": _describe(fitted) | {"pooled_searches": True},
        "settings": settings,
    }
    tables = (
        _tables(study, fitted, refitted, trials, Trial(*[_candidates(study, fitted)] * 2)) | assessment.tables
    )
    if test:
        summary["test"], own = score_on(test, assessment.signature)
        trial = try_held_out(fitted.search, study, test, options, pooled=False)
        own |= {
            "curves": comparison.curve_table([trial]),
            "ensembles": comparison.ensemble_table(fitted.search, [trial]),
        }
        tables |= {f"test_{name}": table for name, table in own.items()}
    return Result("genes", summary, tables, [*notices, *assessment.notices], assessment.signature)


def _as_published(study: Study, test: Study, options: GenesOptions) -> Result:
    fitted = fit_as_published(study, test, options)
    calibration = calibrate(fitted.scores(test)[None], test.classes)
    signature = fitted.signature.model_copy(update={"calibration": calibration})
    figures, own = score_on(test, signature)
    trial = try_held_out(fitted.search, study, test, options, pooled=True)
    held_out = Samples.held_out(test, study).take(fitted.search.candidates)
    tables = _tables(study, fitted, [], [trial], Trial(_candidates(study, fitted), held_out, pooled=True))
    summary = {"signature": figures, "search": _describe(fitted), "settings": {"permutations": 0}}
    return Result("genes", summary, tables | own, [], signature)


def _effort(n_samples: int, options: GenesOptions) -> tuple[dict[str, int], list[str]]:
    permutations, notices = options.permutations, []
    if permutations is None:
        permutations = PERMUTATIONS if n_samples <= MOST_SAMPLES_TO_PERMUTE else 0
        if not permutations:
            notices.append(
                f"With over {MOST_SAMPLES_TO_PERMUTE} samples the interval is narrow and reruns on shuffled "
                f"labels are slow, so they were left out. Give --permutations {PERMUTATIONS} to run them."
            )
    if n_samples > MOST_SEARCHED:
        notices.append(
            f"The search for subsets and Relief-F saw {MOST_SEARCHED:,} samples, drawn evenly from the classes, "
            "and dependency refers to those. Preselection, classifiers and estimates used all."
        )
    repeats = options.repeats or min(max(round(HELD_OUT_PREDICTIONS / n_samples), 1), 4)
    return {"repeats": repeats, "permutations": permutations}, notices


def _try_fold(shared: tuple[Study, Ints, list[FittedSearch], GenesOptions], index: int) -> HeldOut:
    study, folds, refitted, options = shared
    training, held_out = parts(study, folds, splits(folds)[index])
    return try_held_out(refitted[index].search, training, held_out, options, pooled=False)


def _candidates(study: Study, fitted: FittedSearch) -> Samples:
    return Samples.of(study).take(fitted.search.candidates)


def _describe(fitted: FittedSearch) -> dict[str, object]:
    return {"radii": fitted.search.radii, "model": fitted.model, "preselected": len(fitted.search.candidates)}


def _tables(
    study: Study,
    fitted: FittedSearch,
    refitted: Sequence[FittedSearch],
    trials: Sequence[HeldOut],
    whole: Trial,
) -> dict[str, pd.DataFrame]:
    search = fitted.search
    genes, ensembles = gene_table(study, fitted, refitted), comparison.ensemble_table(search, trials)
    return {
        "genes": genes,
        "panels": panel_table(comparison.minimal_subsets(search, whole), genes, ensembles),
        "curves": comparison.curve_table(trials),
        "ensembles": ensembles,
        "radius_agreement": comparison.radius_agreement(search),
        "ranker_agreement": comparison.ranker_agreement(search, Samples.of(study)),
        "gene_expression": expression_table(study, fitted),
    }
