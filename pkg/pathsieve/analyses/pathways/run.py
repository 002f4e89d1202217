"""The steps of `pathways`, in order."""

from typing import Any

import numpy as np
import pandas as pd

from pathsieve import io
from pathsieve.analyses.pathways.effort import Effort
from pathsieve.analyses.pathways.ranking import Ranking, rank_sets
from pathsieve.analyses.pathways.tables import contrast_tables
from pathsieve.errors import InputError
from pathsieve.evaluation.assessment import assess, outer_folds
from pathsieve.evaluation.association import association_p_values
from pathsieve.evaluation.significance import false_discovery_rate
from pathsieve.evaluation.survival import validate_risks
from pathsieve.methods.pathway_model import PathwayModel
from pathsieve.methods.pathways import PathwayMethod, Standing
from pathsieve.options.base import ALPHA
from pathsieve.options.pathways import PathwaysOptions
from pathsieve.result import Result
from pathsieve.study import GeneSets, Study, Survival

SIGNATURE_FOLDS = 5


def run(study: Study, options: PathwaysOptions) -> Result:
    model = _model(study, options)
    sets = io.load_gene_sets(options.gene_sets, study, options.min_size, options.max_size)
    effort = Effort.of(options, len(study.samples), len(sets), len(study.target.contrasts()))
    folds, notices = outer_folds(study, effort.folds, effort.repeats, options.seed)
    rankings = rank_sets(model, study, sets, folds, effort, options.seed)
    tables = _tables(study, sets, rankings, effort, options)

    method = PathwayMethod(
        sets, model, n_pathways=options.signature_pathways, n_genes=options.signature_genes
    )
    signature = method.signature(
        study, [Standing(ranking.order, ranking.performance) for ranking in rankings]
    )
    assessment = assess(
        method,
        study,
        signature,
        folds=min(options.folds or SIGNATURE_FOLDS, int(folds.max()) + 1),
        repeats=effort.signature_repeats,
        permutations=effort.signature_permutations,
        seed=options.seed,
    )
    summary = {
        "signature": assessment.summary,
        "pathways": _summary(rankings, tables["pathways"], options.top),
        "settings": {
            "method": signature.method,
            "folds": folds.max() + 1,
            "repeats": effort.repeats,
            "shuffled_repeats": effort.shuffled_repeats,
            "permutations": effort.permutations,
            "association_permutations": effort.association_permutations,
        },
        "inputs": sets.inputs,
    }
    notices = [*sets.notices, *notices, *assessment.notices]
    if isinstance(study.target, Survival):
        risks = validate_risks(assessment.cross_validation.scores, study, assessment.cross_validation.folds)
        risks.add_to(summary, tables, notices)
    return Result("pathways", summary, tables | assessment.tables, notices, assessment.signature)


def _model(study: Study, options: PathwaysOptions) -> PathwayModel:
    model = PathwayModel(options.method, options.as_published, options.solver)
    if isinstance(study.target, Survival) and not model.is_default:
        raise InputError(
            "With --time and --event each pathway gets a sparse Cox model; the papers' SVMs need classes. "
            "Leave out --method, --protocol and --solver."
        )
    if options.solver == "lqa" and model.spec.penalty == "l1":
        raise InputError(
            f"--solver lqa fits SCAD penalties, and {options.method} has none. Try --method gsvm-scad."
        )
    return model


def _tables(
    study: Study, sets: GeneSets, rankings: list[Ranking], effort: Effort, options: PathwaysOptions
) -> dict[str, pd.DataFrame]:
    association = np.full((len(rankings), len(sets)), np.nan)
    if effort.association_permutations:
        association = association_p_values(study, sets, effort.association_permutations, options.seed)
    each = [
        contrast_tables(ranking, study, p_values, options.top)
        for ranking, p_values in zip(rankings, association, strict=True)
    ]
    if len(each) == 1:
        return each[0]
    levels = study.classes.levels
    tables = {
        name: pd.concat([own[name].assign(**{"class": x}) for own, x in zip(each, levels, strict=True)])
        for name in each[0]
    }
    pathways = tables["pathways"]  # the FDR holds over all classes together
    pathways["fdr"] = false_discovery_rate(pathways["p_value"].to_numpy())
    pathways["association_fdr"] = false_discovery_rate(pathways["association_p"].to_numpy())
    for name, best in (("pathways", rankings[0].statistic), ("genes", "score")):
        tables[name] = tables[name].sort_values(best, ascending=False, kind="stable")
    return tables


def _summary(rankings: list[Ranking], pathways: pd.DataFrame, top: int) -> dict[str, Any]:
    """``top_mean`` is the papers' headline figure, which choosing the best of many sets flatters."""
    first = rankings[0]
    top_mean = {name: np.mean([x.metrics[name][x.order[:top]] for x in rankings]) for name in first.metrics}
    summary = {"tested": len(first.sets), "ranked_by": first.statistic, "top_mean": top_mean}
    if not len(first.null):
        return summary
    return summary | {
        "significant": pathways.loc[pathways["fdr"] <= ALPHA, "pathway"].nunique(),
        "associated": pathways.loc[pathways["association_fdr"] <= ALPHA, "pathway"].nunique(),
        "top_mean_shuffled": np.mean([np.sort(x.null, axis=1)[:, -top:] for x in rankings]),
        "random_sets_that_predict": np.mean([_share_of_random_sets_that_predict(x) for x in rankings]),
        "fdr_if_perfect": min(map(_fdr_if_perfect, rankings)),
        "allows_for_background": any(x.background is not None for x in rankings),
    }


def _fdr_if_perfect(ranking: Ranking) -> float:
    """The best FDR that a lone set could reach. Above ALPHA, finding nothing means nothing."""
    sizes = ranking.sets.sizes
    p_values = ranking.pooled_null.p_values(np.ones(len(sizes)), sizes)
    return min(float(p_values.min()) * len(sizes) * ranking.n_contrasts, 1.0)


def _share_of_random_sets_that_predict(ranking: Ranking) -> float:
    sizes = ranking.sets.sizes
    thresholds = ranking.pooled_null.quantiles(sizes, [1 - ALPHA])
    return float((ranking.random_peers > thresholds).mean())
