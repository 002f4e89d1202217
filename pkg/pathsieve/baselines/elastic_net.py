"""Logistic and Cox elastic nets as glmnet fits them: reweighted least squares around coordinate descent.

scikit-learn supplies the descent. Its own logistic elastic net takes seconds for each fit on all genes.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Self

import numpy as np

from pathsieve.arrays import Flags, Floats, Ints

STEPS, SMALLEST_SHARE = 25, 0.01  # penalties, from the one that lets the first gene in
PATIENCE = 4  # steps without a better cross-validated likelihood
MAX_ROUNDS, TOLERANCE = 50, 0.01  # of reweighting, on the scale of the log odds or log hazard


@dataclass(frozen=True, eq=False)
class Logistic:
    positive: Flags

    def take(self, samples: Flags) -> Self:
        return type(self)(self.positive[samples])

    def loss(self, scores: Floats) -> float:
        return float((np.logaddexp(0, scores) - self.positive * scores).sum())

    def slope_and_curvature(self, scores: Floats) -> tuple[Floats, Floats]:
        probability = np.exp(-np.logaddexp(0, -scores))
        return self.positive - probability, probability * (1 - probability)


class Cox:
    """The partial likelihood, with Breslow's ties."""

    def __init__(self, time: Floats, event: Flags) -> None:
        self.time, self.event = time, event
        self.step = np.unique(time, return_inverse=True)[1]
        self.deaths = np.bincount(self.step, event)

    def take(self, samples: Flags) -> Self:
        return type(self)(self.time[samples], self.event[samples])

    def loss(self, scores: Floats) -> float:
        hazards, at_risk = self._hazards(scores)
        return float(self.deaths @ np.log(at_risk) - np.log(hazards[self.event]).sum())

    def slope_and_curvature(self, scores: Floats) -> tuple[Floats, Floats]:
        """The curvature is an upper bound, so that every step goes downhill."""
        hazards, at_risk = self._hazards(scores)
        expected = hazards * np.cumsum(self.deaths / at_risk)[self.step]
        return self.event - expected, expected

    def _hazards(self, scores: Floats) -> tuple[Floats, Floats]:
        hazards = np.exp(np.maximum(scores - scores.max(), -200))
        return hazards, np.cumsum(np.bincount(self.step, hazards)[::-1], dtype=np.float64)[::-1]


class ElasticNet:
    """One fit, which moves down a path of penalties. ``genes`` is standardised genes × samples.

    ``fixed`` holds unpenalised rows; the intercept is added after them. With ``training``, it learns from those
    samples alone, and still holds no copy of the genes.
    """

    def __init__(
        self,
        genes: Floats,
        fixed: Floats,
        likelihood: Logistic | Cox,
        l1_ratio: float,
        training: Flags | None = None,
    ) -> None:
        self.training = np.ones(genes.shape[1], np.bool_) if training is None else training
        self.genes, self.likelihood, self.l1_ratio = genes, likelihood.take(self.training), l1_ratio
        self.fixed = np.vstack([fixed, np.ones(genes.shape[1])]).compress(self.training, axis=1)
        self.coefficients, self.unpenalised = np.zeros(len(genes)), np.zeros(len(self.fixed))
        self.fitted = np.zeros(self.fixed.shape[1])
        self._settle(np.empty(0, np.int64), 0.0)
        self.penalty = float(self.pull.max())

    def scores(self, genes: Floats, fixed: Floats) -> Floats:
        used = np.flatnonzero(self.coefficients)
        return np.asarray(
            self.coefficients[used] @ genes[used] + self.unpenalised[:-1] @ fixed + self.unpenalised[-1]
        )

    def move_to(self, penalty: float) -> None:
        """Solve among the likely genes (the strong rule), then let in any other that pulls hard enough."""
        active = (self.coefficients != 0) | (self.pull > max(2 * penalty - self.penalty, 0.9 * penalty))
        self.penalty = penalty
        while True:
            self._settle(np.flatnonzero(active), penalty)
            if not (missed := (self.pull > penalty) & ~active).any():
                return
            active |= missed

    def _settle(self, active: Ints, penalty: float) -> None:
        rows = self.genes[active].compress(self.training, axis=1)
        for _ in range(MAX_ROUNDS):
            slope, curvature = self.likelihood.slope_and_curvature(self.fitted)
            root = np.sqrt(np.maximum(curvature, 1e-4))
            target, fixed, weighted = root * self.fitted + slope / root, self.fixed * root, rows * root
            inverse = np.linalg.pinv(fixed, rcond=1e-8)
            if len(active):
                adjusted = weighted - weighted @ inverse @ fixed, target - target @ inverse @ fixed
                self.coefficients[active] = self._descend(*adjusted, self.coefficients[active], penalty)
            self.unpenalised = (target - self.coefficients[active] @ weighted) @ inverse
            before, self.fitted = (
                self.fitted,
                self.coefficients[active] @ rows + self.unpenalised @ self.fixed,
            )
            if (np.abs(self.fitted - before) * root).max() < TOLERANCE:
                break
        slope = np.zeros(len(self.training))
        slope[self.training] = self.likelihood.slope_and_curvature(self.fitted)[0]
        self.pull = np.abs(self.genes @ slope) / (len(self.fitted) * self.l1_ratio)

    def _descend(self, rows: Floats, target: Floats, start: Floats, penalty: float) -> Floats:
        from sklearn.linear_model import enet_path

        settings = {"precompute": False, "check_input": False, "tol": 1e-4, "max_iter": 10_000}
        path = enet_path(
            rows.T, target, l1_ratio=self.l1_ratio, alphas=np.array([penalty]), coef_init=start, **settings
        )
        return np.asarray(path[1][:, 0])


def tuned_elastic_net(
    genes: Floats, fixed: Floats, likelihood: Logistic | Cox, l1_ratio: float, folds: Ints
) -> ElasticNet:
    """The fit at the penalty with the best cross-validated likelihood."""
    whole = ElasticNet(genes, fixed, likelihood, l1_ratio)
    penalties = whole.penalty * np.geomspace(1, SMALLEST_SHARE, STEPS)
    inner = [ElasticNet(genes, fixed, likelihood, l1_ratio, folds != fold) for fold in np.unique(folds)]
    best, least = 0, np.inf
    for step, loss in enumerate(_held_out_losses(whole, inner, penalties)):
        if loss < least:
            best, least = step, loss
        if step - best >= PATIENCE:
            break
    for penalty in penalties[1 : best + 1]:
        whole.move_to(penalty)
    return whole


def _held_out_losses(whole: ElasticNet, inner: list[ElasticNet], penalties: Floats) -> Iterator[float]:
    """The loss on all samples less that on the training ones, which also suits a partial likelihood."""
    for penalty in penalties:
        total = 0.0
        for fit in inner:
            fit.move_to(penalty)
            scores = fit.scores(whole.genes, whole.fixed[:-1])
            total += whole.likelihood.loss(scores) - fit.likelihood.loss(scores[fit.training])
        yield total
