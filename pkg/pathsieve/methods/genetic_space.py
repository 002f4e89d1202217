"""A training study as the genetic search sees it: classes, filtered genes and a fitness."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from pathsieve import cox
from pathsieve.arrays import Floats, Ints, derive_seed
from pathsieve.baselines.rankers import best_first, t_test
from pathsieve.errors import InputError
from pathsieve.evaluation.adjustment import adjusted, design_basis
from pathsieve.evaluation.response import outcome_response
from pathsieve.genetic.fitness import COST, GAMMA, Problem, class_problem, score_problem
from pathsieve.genetic.search import Solution
from pathsieve.options.survival import SurvivalOptions
from pathsieve.scaling import standardise_rows
from pathsieve.study import Study, Survival

SMOTE_NEIGHBOURS = 5
TUNING_SAMPLES, FEWEST_OF_A_CLASS = 400, 25


class Panel(NamedTuple):
    """A solution whose genes are positions in the study."""

    genes: tuple[int, ...]
    cost: int = 0
    gamma: int = 0
    fitness: float = np.nan


@dataclass(frozen=True, eq=False)
class Space:
    genes: Ints  # ascending positions in the study
    problem: Problem

    def panel(self, solution: Solution) -> Panel:
        cost, gamma = solution.chromosome[[COST, GAMMA]].tolist()
        return Panel(tuple(sorted(self.genes[solution.genes].tolist())), cost, gamma, solution.fitness)

    def chromosome(self, panel: Panel) -> Ints:
        return np.array([panel.cost, panel.gamma, *np.searchsorted(self.genes, panel.genes)])


def class_labels(outcome: Survival, horizon: float | None) -> Floats:
    """+1 for a poor outcome, −1 for a good one, 0 for none. Of a label's classes, the poor one fares worse."""
    if outcome.label is not None:
        signs = outcome.label.signs
        return signs if signs @ outcome_response(outcome) >= 0 else -signs
    if horizon is None:
        return np.zeros(len(outcome.time))
    return np.where(outcome.event & (outcome.time <= horizon), 1.0, -1.0 * (outcome.time >= horizon))


def thinned(study: Study, horizon: float | None) -> Study:
    """About TUNING_SAMPLES samples, spread evenly over each class's follow-up."""
    if len(study.samples) <= TUNING_SAMPLES:
        return study
    by_time = np.argsort(study.survival.time, kind="stable")
    labels, kept = class_labels(study.survival, horizon)[by_time], []
    for label in np.unique(labels):
        members = by_time[labels == label]
        count = max(TUNING_SAMPLES * len(members) // len(labels), FEWEST_OF_A_CLASS)
        kept.append(members[np.linspace(0, len(members) - 1, count).round().astype(np.int64)])
    return study.take(np.unique(np.concatenate(kept)))


def z_scores(study: Study, genes: Ints) -> Floats:
    scaled = np.empty((len(genes), len(study.samples)))
    standardise_rows(study.values, genes, np.ones(len(study.samples), np.bool_), scaled)
    return scaled


def residuals(study: Study, basis: Floats, options: SurvivalOptions) -> Floats:
    """The outcome that the design leaves unexplained, with unit variance; with classes, blended with theirs."""
    outcome, design = study.survival, study.design.unpenalised()
    blend = adjusted(cox.fit_covariates(outcome.time, outcome.event, design)[1][None], basis)
    labels = class_labels(outcome, options.horizon)
    if (known := labels != 0).any():
        # With all poor outcomes as events at one time, Cox's score test is the test for a trend between classes.
        by_class = np.zeros_like(blend)
        by_class[0, known] = cox.fit_covariates(-labels[known], labels[known] > 0, design[:, known])[1]
        blend = adjusted(options.weight * adjusted(by_class, basis) + (1 - options.weight) * blend, basis)
    return np.asarray(blend[0] * np.sqrt(len(labels) - len(basis)))


def evidence(study: Study, genes: Ints, options: SurvivalOptions) -> tuple[Floats, Floats]:
    """Each gene's signed score statistic given the design, and the rows that it was computed from."""
    basis = design_basis(study.design)
    units = cox.winsorised_rows(study.values, genes, basis)
    return units @ residuals(study, basis, options), units


def estimate_risks(study: Study, options: SurvivalOptions) -> cox.Estimate:
    basis, events = design_basis(study.design), int(study.survival.event.sum())
    values = np.ascontiguousarray(study.values)
    return cox.estimate_risks(values, residuals(study, basis, options), basis, events, options.pool)


def class_t(study: Study, genes: Ints, horizon: float | None) -> Floats:
    """Welch's absolute t between poor and good outcomes."""
    labels = class_labels(study.survival, horizon)
    if len(set(labels) - {0}) < 2:
        return np.zeros(len(genes))
    return t_test(z_scores(study, genes).T[labels != 0], labels[labels != 0].astype(np.int64))


def filter_genes(study: Study, options: SurvivalOptions) -> tuple[Ints, Floats | None]:
    """The pool, best first, and the risks that the score fitness aims at.

    Genes that say nothing, such as constant ones, are in the pool only if all are so.
    """
    if options.fitness == "svm":
        risks, strength = None, class_t(study, np.arange(len(study.genes)), options.horizon)
        order = best_first(strength)
    else:
        risks, strength = estimate_risks(study, options)
        order = best_first(np.log(np.abs(strength) + 1e-300))
    return order[: min(options.pool, max(np.count_nonzero(strength), 1))], risks


def score_space(study: Study, genes: Ints, risks: Floats) -> Space:
    genes = np.sort(genes)
    return Space(
        genes, score_problem(cox.winsorised_rows(study.values, genes, design_basis(study.design)), risks)
    )


def svm_space(study: Study, genes: Ints, options: SurvivalOptions) -> Space:
    genes, outcome = np.sort(genes), study.survival
    values, labels = z_scores(study, genes), class_labels(outcome, options.horizon)
    if options.smote:
        values, labels = _oversampled(values, labels, options.seed)
    return Space(genes, class_problem(values, labels, outcome.time, outcome.event, options.weight))


def _oversampled(values: Floats, labels: Floats, seed: int) -> tuple[Floats, Floats]:
    """With synthetic samples of the smaller class appended."""
    try:
        from imblearn.over_sampling import SMOTE
    except ImportError:
        raise InputError("--smote needs imbalanced-learn. Install it: pip install imbalanced-learn") from None
    known = labels != 0
    neighbours = min(SMOTE_NEIGHBOURS, int(min((labels > 0).sum(), (labels < 0).sum())) - 1)
    if neighbours < 1:
        return values, labels
    smote = SMOTE(k_neighbors=neighbours, random_state=derive_seed(seed, "smote"))
    points, classes = smote.fit_resample(values.T[known], labels[known])
    return np.hstack([values, points[known.sum() :].T]), np.concatenate([labels, classes[known.sum() :]])
