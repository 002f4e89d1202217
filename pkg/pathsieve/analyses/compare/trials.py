"""Run every method on every split, keeping scores and counts but no models."""

import time
import warnings
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from pathsieve.arrays import Floats, Ints, derive_seed
from pathsieve.evaluation.cross_validation import Method, cross_validate, score_metrics, splits
from pathsieve.methods.top_pathways import SetMethod, TopPathways
from pathsieve.study import Classes, Study
from pathsieve.tasks import run_tasks

MODEL, TOP_PATHWAYS = "model", "top pathways"
Job = tuple[Mapping[str, Method[Any]], Study, Ints, int]  # methods, study, folds, seed


@dataclass(frozen=True, eq=False)
class Trial:
    """One method on one split. Its scope is the method's one model, or each of its top pathways."""

    method: str
    run: int
    fold: int
    scores: dict[str, Floats]  # by scope: models × held-out samples × columns
    facts: dict[str, float]
    pathways: list[str]
    training: dict[str, dict[str, float]] = field(default_factory=dict)  # by scope


def run_trials(job: Job, *, whole_runs: bool) -> list[Trial]:
    """``whole_runs`` is the papers' cross-validation, in which the folds that rank pathways also score them."""
    from sklearn.exceptions import ConvergenceWarning

    methods, _, folds, _ = job
    with warnings.catch_warnings():
        warnings.simplefilter("ignore", ConvergenceWarning)  # the baselines' iterations are capped on purpose
        if not whole_runs:
            return run_tasks(
                "Comparing", _trial, job, [(name, *x) for x in splits(folds) for name in methods]
            )
        keys = [(name, run) for run in range(len(folds)) for name in methods]
        return [trial for trials in run_tasks("Comparing", _published_run, job, keys) for trial in trials]


def mean_metrics(scores: Floats, study: Study, folds: Ints) -> dict[str, float]:
    """Each metric's mean over the models of models × samples × columns, for one run's folds."""
    each = [score_metrics(model[None], study, folds[None]) for model in scores]
    return {name: float(np.mean([metrics[name] for metrics in each])) for name in each[0]}


def _trial(job: Job, key: tuple[str, int, int]) -> Trial:
    (methods, study, folds, seed), (name, run, fold) = job, key
    held_out = folds[run] == fold
    started = time.thread_time()
    validation = cross_validate(
        methods[name], study, np.where(held_out, 0, -1)[None], derive_seed(seed, run, fold)
    )
    fitted = validation.fitted[0]
    facts = {"seconds": time.thread_time() - started, "n_genes": len(fitted.genes)}
    scores, pathways = {MODEL: validation.scores[:, held_out]}, []
    if isinstance(fitted, TopPathways):
        scores[TOP_PATHWAYS], pathways = fitted.each(study.take(held_out)), fitted.names
        facts["out_of_bag_error"] = fitted.out_of_bag_error
    is_hold_out = (folds < 0).any() and isinstance(study.target, Classes)
    training = _training(fitted, study.take(~held_out)) if is_hold_out else {}
    return Trial(name, run, fold, scores, facts, pathways, training)


def _training(fitted: Any, study: Study) -> dict[str, dict[str, float]]:
    scores = {MODEL: fitted.scores(study)[None]}
    if isinstance(fitted, TopPathways):
        scores[TOP_PATHWAYS] = fitted.each(study)
    figures = {
        scope: mean_metrics(x, study, np.zeros(len(study.samples), np.int64)) for scope, x in scores.items()
    }
    return {
        scope: {f"training_{name}": x[name] for name in ("accuracy", "g_mean")}
        for scope, x in figures.items()
    }


def _published_run(job: Job, key: tuple[str, int]) -> list[Trial]:
    (methods, study, folds, seed), (name, run) = job, key
    method, own_folds = methods[name], np.unique(folds[run])
    assert isinstance(method, SetMethod)
    started = time.thread_time()
    top, scores, n_genes = method.as_published(study, folds[run : run + 1], derive_seed(seed, run))
    facts = {"seconds": (time.thread_time() - started) / len(own_folds), "n_genes": n_genes}
    names = [method.sets.names[index] for index in top]
    return [
        Trial(name, run, fold, {TOP_PATHWAYS: scores[:, 0, folds[run] == fold, None]}, facts, names)
        for fold in own_folds
    ]
