"""The paper's comparisons, on patients that the search never saw: models, weights and predicted times."""

from functools import partial
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from pathsieve.analyses.survival.inputs import Cohort
from pathsieve.arrays import Floats, Ints
from pathsieve.evaluation.cross_validation import (
    CrossValidation,
    Method,
    cross_validate,
    parts,
    score_metrics,
    splits,
)
from pathsieve.evaluation.metrics import binary_metrics
from pathsieve.genetic.fitness import kaplan_meier_area
from pathsieve.methods.genetic import Discovery, SearchedSignature, fit_genetic, refit
from pathsieve.methods.genetic_models import Recipe, fit_recipe
from pathsieve.methods.genetic_space import filter_genes
from pathsieve.methods.genetic_times import predict_event_times
from pathsieve.options.survival import SurvivalOptions
from pathsieve.signature import Signature
from pathsieve.study import Study
from pathsieve.tasks import run_tasks


class FoldModels(NamedTuple):
    scores: Floats  # held-out samples × recipes
    event_times: Floats


def method_of(discovery: Discovery) -> Method[Signature]:
    """The whole search; or, as published, a refit of the genes, C and γ that it found on all patients."""
    options = discovery.options
    if options.as_published:
        return partial(refit, recipe=discovery.recipe(options.model), options=options)
    return partial(fit_genetic, options=options)


def figures(scores: Floats, cohort: Cohort, folds: Ints) -> dict[str, float]:
    """From repeats × samples. Accuracies count the patients who have a class."""
    outcome = cohort.study.survival
    order = np.lexsort((~outcome.event, outcome.time))
    areas = [kaplan_meier_area(outcome.time.copy(), outcome.event.copy(), order, row > 0) for row in scores]
    found = score_metrics(scores[:, :, None], cohort.study, folds) | {"area": float(np.mean(areas))}
    if cohort.labels.any():
        counted = np.broadcast_to(cohort.labels != 0, scores.shape)
        metrics = binary_metrics(scores > 0, cohort.labels > 0, counted)
        found |= {name: float(metrics[name]) for name in ("accuracy", "balanced_accuracy")}
    return found


def figures_by_model(scores: Floats, recipes: list[Recipe], cohort: Cohort, folds: Ints) -> pd.DataFrame:
    """A row for each recipe, from repeats × samples × recipes."""
    rows = [figures(scores[:, :, column], cohort, folds) for column in range(len(recipes))]
    return pd.DataFrame(rows, index=pd.Index([recipe.name for recipe in recipes], name="model"))


def fold_models(
    validation: CrossValidation[Signature], recipes: list[Recipe], options: SurvivalOptions
) -> tuple[Floats, Floats]:
    """Each model's risks (repeats × samples × recipes), and each sample's predicted event time."""
    study, folds = validation.study, validation.folds
    shared = study, folds, validation.fitted, recipes, options
    done = run_tasks("Testing the other models", _fold_models, shared, range(len(validation.fitted)))
    scores = CrossValidation.of(study, folds, validation.fitted, [fold.scores for fold in done]).scores
    times = CrossValidation.of(study, folds, validation.fitted, [fold.event_times[:, None] for fold in done])
    return scores, times.scores.mean(axis=0)[:, 0]


def _fold_models(
    shared: tuple[Study, Ints, list[Signature], list[Recipe], SurvivalOptions], index: int
) -> FoldModels:
    study, folds, fitted, recipes, options = shared
    signature, (training, held_out) = fitted[index], parts(study, folds, splits(folds)[index])
    if isinstance(signature, SearchedSignature):
        discovery = signature.discovery(training, options)
        recipes, risks = discovery.recipes(), discovery.risks
    else:
        risks = filter_genes(training, options)[1]
    models = [fit_recipe(training, recipe, risks, options) for recipe in recipes]
    scores = np.hstack([model.scores(held_out) for model in models])
    return FoldModels(scores, predict_event_times(training, held_out, signature.genes))


def event_time_table(study: Study, predicted: Floats) -> tuple[pd.DataFrame, dict[str, Any]]:
    """Predicted against observed times of the patients with an event, and how far they agree."""
    outcome = study.survival
    table = pd.DataFrame({"sample": study.samples, "observed": outcome.time, "predicted": predicted})
    table = table[outcome.event].dropna()
    observed = table["observed"]
    varies = min(observed.nunique(), table["predicted"].nunique()) > 1
    return table, {
        "correlation": observed.corr(table["predicted"]) if varies else None,
        "mean_absolute_error": (table["predicted"] - observed).abs().mean(),
        "median_guess_error": (observed - observed.median()).abs().mean(),
    }


def weight_table(
    cohort: Cohort, validation: CrossValidation[Signature], options: SurvivalOptions
) -> pd.DataFrame:
    """The signature's figures on the same folds, for each weight of the class in the fitness."""
    rows = []
    for weight in options.compare_weights or ():
        tried, other = validation, options.model_copy(update={"weight": weight})
        if weight != options.weight:
            method: Method[Signature] = partial(fit_genetic, options=other)
            if options.as_published:
                method = method_of(Discovery.of(cohort.study, options.seed, other))
            tried = cross_validate(
                method, cohort.study, validation.folds, options.seed, f"Trying weight {weight:g}"
            )
        rows.append({"weight": weight, **figures(tried.scores[:, :, 0], cohort, tried.folds)})
    return pd.DataFrame(rows)
