"""`evaluate`: cross-validate a given gene list, beside random lists and lists picked on these samples."""

from dataclasses import replace
from functools import partial
from os import PathLike
from typing import Any

import numpy as np
import pandas as pd

from pathsieve import io
from pathsieve.arrays import Ints, Names, random_stream, row_blocks
from pathsieve.errors import InputError, some
from pathsieve.evaluation.adjustment import directions
from pathsieve.evaluation.assessment import Assessment, assess
from pathsieve.evaluation.concordance import concordance
from pathsieve.evaluation.cross_validation import Method, cross_validate
from pathsieve.evaluation.metrics import score_name
from pathsieve.evaluation.response import outcome_response
from pathsieve.evaluation.significance import permutation_p
from pathsieve.evaluation.survival import validate_risks
from pathsieve.methods.gene_list import fit_all_genes
from pathsieve.options.evaluate import EvaluateOptions
from pathsieve.result import Result
from pathsieve.signature import Signature
from pathsieve.study import Study, Survival
from pathsieve.study.ids import describe_ids
from pathsieve.study.preprocessing import z_scores_of
from pathsieve.tasks import run_tasks

MAX_GENES = 2000
PICKED_LISTS = 5
Job = tuple[Method[Signature], Study, int, Ints, int]  # method, whole study, list size, folds, seed


def run(study: Study, options: EvaluateOptions) -> Result:
    if options.horizon is not None and not isinstance(study.target, Survival):
        raise InputError("--horizon needs --time and --event.")
    wanted = np.array(sorted(io.read_gene_list(options.genes)), dtype=object)
    positions, notices = _match(wanted, study)
    found = positions != io.ABSENT
    listed = study.take_genes(np.unique(positions[found]))
    method = partial(fit_all_genes, backward=options.backward, horizon=options.horizon)
    repeats = options.repeats or (2 if options.backward else 5)
    study.design.check(study.target)
    study.design.usable_folds(study.target, options.folds)
    assessment = assess(
        method,
        listed,
        method(listed, options.seed),
        folds=options.folds,
        repeats=repeats,
        permutations=options.permutations,
        seed=options.seed,
    )
    validation = assessment.cross_validation
    source = options.genes if isinstance(options.genes, str | PathLike) else {"": wanted}
    summary: dict[str, Any] = {
        "signature": assessment.summary,
        "gene_list": {"listed": len(wanted), "measured": len(listed.genes), "absent": (~found).sum()},
        "settings": {"folds": assessment.summary["folds"], "repeats": repeats},
        "inputs": {"genes": io.describe_input(source)},
    }
    tables = {
        "genes": _gene_table(listed, pd.Series(wanted[found], study.genes[positions[found]]), assessment),
        "absent_genes": pd.DataFrame({"gene": wanted[~found]}),
        **assessment.tables,
    }
    notices += assessment.notices
    if options.random_lists and 2 * len(listed.genes) > len(study.genes):
        notices.append("The list holds over half of the measured genes, so no random lists were drawn.")
    elif options.random_lists:
        job = method, study, len(listed.genes), validation.folds, options.seed
        summary["random_lists"], tables["random_lists"] = _peers(
            job, options.random_lists, validation.concordance
        )
    if isinstance(study.target, Survival):
        risks = validate_risks(validation.scores, listed, validation.folds, options.horizon)
        risks.add_to(summary, tables, notices)
    return Result("evaluate", summary, tables, notices, assessment.signature)


def _match(wanted: Names, study: Study) -> tuple[Ints, list[str]]:
    match = io.match_genes(list(wanted), list(study.genes))
    if not match.found:
        raise InputError(
            f"None of the list's genes is in the expression data, which has {describe_ids(list(study.genes))}; "
            f"the list has {describe_ids(list(wanted))}. Give --chip with a table from the one to the other."
        )
    if match.found > MAX_GENES:
        raise InputError(
            f"The list has {match.found:,} measured genes, over the limit of {MAX_GENES:,}. Shorten it, or "
            "use compare for models of all genes."
        )
    absent = wanted[match.positions == io.ABSENT]
    notices = [f"Not measured, or too low to measure: {some(absent, 10)}."] if len(absent) else []
    return match.positions, [*notices, *match.notices]


def _gene_table(listed: Study, spellings: pd.Series, assessment: Assessment[Signature]) -> pd.DataFrame:
    """Each gene alone, on all samples and in its better direction, and its part in the model."""
    z_scores, name = z_scores_of(listed.values), f"{score_name(listed.target)}_alone"
    alone = np.array(
        [concordance(z_scores[:, None], x, listed.design.batches[None]) for x in listed.target.contrasts()]
    )
    frequencies = assessment.cross_validation.gene_frequencies()
    weights = assessment.tables["signature_genes"].set_index("gene")["weight"]
    table = {
        "gene": listed.genes,
        "listed_as": spellings.groupby(level=0).agg(",".join)[listed.genes].to_numpy(),
        name: 0.5 + np.abs(alone - 0.5).max(axis=0),
        "direction": directions(z_scores, listed.target, listed.design),
        "weight": weights.reindex(listed.genes, fill_value=0.0).to_numpy(),
        "selection_frequency": [frequencies.get(gene, 0.0) for gene in listed.genes],
    }
    return pd.DataFrame(table).sort_values([name, "gene"], ascending=[False, True])


def _peers(job: Job, count: int, observed: float) -> tuple[dict[str, Any], pd.DataFrame]:
    random = np.array(run_tasks("Trying random lists", _random_list, job, range(count)))
    picked = run_tasks("Picking lists on shuffled outcomes", _picked_list, job, range(PICKED_LISTS))
    summary = {
        "count": count,
        "median": np.median(random),
        "percentile": 100 * ((random < observed).mean() + (random <= observed).mean()) / 2,
        "p_value": permutation_p(np.array(observed), random).item(),
        "picked_on_shuffled": np.mean(picked),
    }
    return summary, pd.DataFrame({score_name(job[1].target): random})


def _random_list(job: Job, number: int) -> float:
    method, study, size, folds, seed = job
    genes = random_stream(seed, "random list", number).choice(len(study.genes), size, replace=False)
    return cross_validate(method, study.take_genes(np.sort(genes)), folds, seed).concordance


def _picked_list(job: Job, number: int) -> float:
    """What choosing on the same samples is worth: the best genes for an outcome that means nothing."""
    method, study, size, folds, seed = job
    random = random_stream(seed, "picked list", number)
    shuffled = study.permuted(random)
    # Without the covariates, whose real effect would otherwise count towards the figure.
    design = replace(study.design, covariates=(), covariate_values=study.design.covariate_values[:, :0])
    shuffled = replace(shuffled, design=design)
    responses = np.column_stack([outcome_response(contrast) for contrast in shuffled.target.contrasts()])
    for batch in np.unique(design.batches):
        responses[design.batches == batch] -= responses[design.batches == batch].mean(axis=0)
    responses /= np.linalg.norm(responses, axis=0)
    blocks = (study.values[block] for block in row_blocks(*study.values.shape))
    strength = np.concatenate([np.abs(z_scores_of(block) @ responses).max(axis=1) for block in blocks])
    picked = shuffled.take_genes(np.sort(np.argsort(-strength, kind="stable")[:size]))
    return cross_validate(
        method, picked, design.split(picked.target, int(folds.max()) + 1, 1, random), seed
    ).concordance
