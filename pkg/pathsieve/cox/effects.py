"""A shrunken estimate of each patient's risk, from all genes and the martingale residuals.

The residuals are regressed on the genes as a sum of single effects (Wang et al. 2020), in one pass. Each effect
is shared among the genes by their posterior probability. A gene that stands out takes it whole, as in the
lasso; genes that are about equally strong are averaged, as in ridge regression; and an effect that chance
could explain is shrunk. So no penalty has to be tuned, which few events do badly.
"""

from typing import NamedTuple

import numpy as np

from pathsieve.arrays import Floats, Ints, row_blocks
from pathsieve.jit import kernel
from pathsieve.scaling import standardise_rows

# Z-scores are cut off here. Otherwise one extreme value in a patient with an early event puts a gene first.
Z_LIMIT = 2.0
PRIOR_VARIANCE = 16.0  # of a true effect, on the scale of its z statistic
EVENTS_PER_EFFECT, FEWEST_EFFECTS, MOST_EFFECTS = 10, 3, 30
SCREENED_GENES = 2000  # the weaker ones get no effect


class Estimate(NamedTuple):
    risks: Floats  # per sample, on the scale of the residuals
    effects: Floats  # per gene


def winsorised_rows(values: Floats, rows: Ints, basis: Floats) -> Floats:
    """Winsorised z-scores of ``values[rows]``, less their part along the orthonormal ``basis``, of length 1."""
    units = np.empty((len(rows), values.shape[1]))
    standardise_rows(values, rows, np.ones(values.shape[1], np.bool_), units)
    _adjust(units, basis)
    return units


@kernel(fastmath=True)
def _adjust(units: Floats, basis: Floats) -> None:
    samples = units.shape[1]
    for g in range(len(units)):
        for i in range(samples):
            units[g, i] = min(max(units[g, i], -Z_LIMIT), Z_LIMIT)
        for b in range(len(basis)):
            along = 0.0
            for i in range(samples):
                along += units[g, i] * basis[b, i]
            for i in range(samples):
                units[g, i] -= along * basis[b, i]
        squares = 0.0
        for i in range(samples):
            squares += units[g, i] * units[g, i]
        factor = 1.0 / np.sqrt(squares) if squares > 1e-12 else 0.0
        for i in range(samples):
            units[g, i] *= factor


def estimate_risks(values: Floats, residuals: Floats, basis: Floats, events: int, screened: int) -> Estimate:
    """``residuals`` have unit variance. At least ``screened`` genes get an effect, if they vary."""
    genes = np.arange(len(values))
    blocks = row_blocks(*values.shape)
    z = np.concatenate([winsorised_rows(values, genes[block], basis) @ residuals for block in blocks])
    kept = np.argsort(-np.abs(z), kind="stable")[: max(screened, SCREENED_GENES)]
    units, candidates = winsorised_rows(values, kept, basis), max(int(np.count_nonzero(z)), 1)
    risks, effects = np.zeros(len(residuals)), np.zeros(len(values))
    for _ in range(np.clip(events // EVENTS_PER_EFFECT, FEWEST_EFFECTS, MOST_EFFECTS)):
        effect = _single_effect(units @ (residuals - risks), candidates)
        effects[kept] += effect
        risks += effect @ units
    return Estimate(risks, effects)


def _single_effect(z: Floats, candidates: int) -> Floats:
    """Posterior means, given even odds that one of the candidates has an effect or none has."""
    shrinkage = PRIOR_VARIANCE / (1 + PRIOR_VARIANCE)
    log_odds = shrinkage * z**2 / 2 - np.log(candidates * np.sqrt(1 + PRIOR_VARIANCE))
    top = max(log_odds.max(), 0.0)
    odds = np.exp(np.maximum(log_odds - top, -300))  # subnormal numbers are slow
    return np.asarray(shrinkage * z * odds / (odds.sum() + np.exp(-top)))
