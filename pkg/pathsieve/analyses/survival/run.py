"""The search on all patients, the outer loop around it, and the tables of both."""

from typing import Any

import numpy as np
import pandas as pd

from pathsieve import io
from pathsieve.analyses.survival import clinical, held_out, search_tables
from pathsieve.analyses.survival.inputs import Cohort, keep_candidates, settle_options, split_cohorts
from pathsieve.evaluation.assessment import Assessment, assess, outer_folds
from pathsieve.evaluation.metrics import concordance_interval
from pathsieve.evaluation.survival import validate_risks
from pathsieve.methods.genetic import Discovery
from pathsieve.methods.genetic_models import Recipe
from pathsieve.options.survival import SurvivalOptions
from pathsieve.result import Result
from pathsieve.signature import Signature
from pathsieve.study import Study

Parts = tuple[dict[str, Any], dict[str, pd.DataFrame]]  # summary entries and tables


def run(study: Study, options: SurvivalOptions) -> Result:
    notices: list[str] = []
    options = settle_options(study, options)
    cohort, test = split_cohorts(keep_candidates(study, options.candidates, notices), options, notices)
    study, seed = cohort.study, options.seed
    factors = clinical.clinical_columns(study, options.clinical)
    outer_folds(study, options.folds, options.repeats, seed)  # its complaints come before a long search

    discovery = Discovery.of(study, seed, options)
    recipes = discovery.recipes()
    models = [discovery.fit(recipe) for recipe in recipes]
    named = {model.method: model for model in models if model.method != "run"}
    signature = named[options.model]
    notices += _unused_options(study, discovery.recipe(options.model), options)
    loop = options.model_dump(include={"folds", "repeats", "permutations", "seed"})
    assessment = assess(held_out.method_of(discovery), study, signature, **loop)
    validation = assessment.cross_validation
    risks = validate_risks(validation.scores, study, validation.folds, options.horizon)
    predicted = np.where(validation.scores.mean(axis=0)[:, 0] > 0, 1.0, -1.0)

    summary: dict[str, Any] = {
        "samples": len(study.samples),
        "events": study.survival.event.sum(),
        "searched_genes": len(discovery.pool),
        "estimated_risks": discovery.risks is not None,
        "signature": assessment.summary,
        "risk_groups": risks.summary,
        "settings": options.settings(),
        "inputs": {} if options.candidates is None else {"candidates": io.describe_input(options.candidates)},
    }
    tables = assessment.tables | risks.tables
    tables["genes"] = search_tables.gene_table(discovery, signature.genes, validation.gene_frequencies())
    tables["runs"] = search_tables.run_table(discovery)
    tables["backward_selection"] = search_tables.selection_table(discovery)
    tables["clinical"] = clinical.clinical_table(
        study, factors, cohort.labels if discovery.has_classes else predicted
    )
    parts = [_other_models(cohort, assessment, recipes, options)]
    if discovery.has_classes:
        parts.append(_classes(cohort, assessment, tables["genes"], options))
    for entries, more in parts:
        summary, tables = summary | entries, tables | more
    if test is not None:
        summary["test"] = _add_test(test, models, signature, recipes, tables, options)
    others = {
        f"signature_{name}.json": model.to_json() for name, model in named.items() if model is not signature
    }
    return Result(
        "survival", summary, tables, notices + assessment.notices + risks.notices, signature, others
    )


def _unused_options(study: Study, recipe: Recipe, options: SurvivalOptions) -> list[str]:
    if recipe.svm and study.design.adjusts:
        return ["The signature is an SVM of genes alone: it does not adjust for covariates or batches."]
    if options.smote and not recipe.svm and options.fitness != "svm":
        return [f"--smote applies to the SVMs only, not to the {options.model} signature. See --model."]
    return []


def _other_models(
    cohort: Cohort, assessment: Assessment[Signature], recipes: list[Recipe], options: SurvivalOptions
) -> Parts:
    validation = assessment.cross_validation
    scores, times = held_out.fold_models(validation, recipes, options)
    each = held_out.figures_by_model(scores, recipes, cohort, validation.folds)
    each.insert(0, "n_genes", [len(recipe.genes) for recipe in recipes])
    event_times, agreement = held_out.event_time_table(cohort.study, times)
    return {"event_times": agreement}, {"models": _with_mean_run(each), "event_times": event_times}


def _with_mean_run(each: pd.DataFrame) -> pd.DataFrame:
    means = each.groupby("model", sort=False).mean().rename(index={"run": "mean of runs"}).reset_index()
    return means.round({"n_genes": 0}).astype({"n_genes": np.int64}) if "n_genes" in means else means


def _classes(
    cohort: Cohort, assessment: Assessment[Signature], genes: pd.DataFrame, options: SurvivalOptions
) -> Parts:
    summary, tables = clinical.class_follow_up(cohort)
    validation = assessment.cross_validation
    summary["held_out"] = held_out.figures(validation.scores[:, :, 0], cohort, validation.folds)
    if options.compare_weights:
        tables["weights"] = held_out.weight_table(cohort, validation, options)
    return {
        "outcome_classes": summary,
        "gene_rank_correlations": search_tables.rank_correlations(genes),
    }, tables


def _add_test(
    test: Cohort,
    models: list[Signature],
    signature: Signature,
    recipes: list[Recipe],
    tables: dict[str, pd.DataFrame],
    options: SurvivalOptions,
) -> dict[str, Any]:
    """Add the figures of the samples set aside to ``tables``, and return their summary."""
    study, one_fold = test.study, np.zeros((1, len(test.labels)), np.int64)
    all_scores = np.hstack([model.scores(study) for model in models])
    each = held_out.figures_by_model(all_scores[None], recipes, test, one_fold).add_prefix("test_")
    scores = signature.scores(study)
    risks = validate_risks(scores, study, horizon=options.horizon)
    tables["models"] = tables["models"].merge(_with_mean_run(each), on="model")
    tables["runs"] = each.loc[["run"]].reset_index(drop=True).join(tables["runs"])[[*tables["runs"], *each]]
    tables["test_predictions"] = signature.outcome.table(study.samples, scores, None, study.survival)
    tables["test_kaplan_meier"] = risks.tables["kaplan_meier"]
    figures = held_out.figures(scores.T, test, one_fold)
    interval = concordance_interval(figures["c_index"], study.survival, study.design, refitted=False)
    counts = {"samples": len(study.samples), "events": study.survival.event.sum()}
    return {**counts, **figures, "c_index_interval": interval, **risks.summary}
