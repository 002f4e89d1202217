"""Exact SVM paths for one matrix, taken as given."""

from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from pathsieve.arrays import Floats, Ints
from pathsieve.errors import SolverError
from pathsieve.jit import kernel
from pathsieve.svm.basis import COLUMNS, SAMPLES, new_simplex, sample_arrays
from pathsieve.svm.design import standardise
from pathsieve.svm.lanes import ENTRY, FAR, aligned_zeros
from pathsieve.svm.paths import SCAD_SHAPE, add_column, new_path, trace
from pathsieve.svm.tuning import gacv


class SvmPath(NamedTuple):
    """One fit for each lambda, in the order given."""

    coefficients: Floats  # lambdas x genes
    intercepts: Floats
    hinge: Floats
    degrees: Floats  # of freedom
    samples: int

    def gacv(self) -> Floats:
        return gacv(self.hinge, self.degrees, self.samples, False)

    def bgacv(self) -> Floats:
        return gacv(self.hinge, self.degrees, self.samples, True)


def l1_path(
    x: Floats, y: Floats, lambdas: ArrayLike, weights: Floats | None = None, factors: Floats | None = None
) -> SvmPath:
    """Minimise Σ w_i hinge_i + λ Σ factor_j |β_j| for each λ, or raise SolverError.

    ``x`` is samples by genes and ``y`` is ±1. Sample ``weights`` are scaled to sum to 1. A penalty factor
    of zero leaves its column unpenalised.
    """
    return _path(x, y, lambdas, weights, factors, None, None)


def scad_path(
    x: Floats, y: Floats, lambdas: ArrayLike, weights: Floats | None = None, factors: Floats | None = None
) -> SvmPath:
    """Like ``l1_path``, for local minima under the penalty Σ SCAD(factor_j |β_j|)."""
    return _path(x, y, lambdas, weights, factors, SCAD_SHAPE, None)


def elastic_scad_path(
    x: Floats,
    y: Floats,
    lambdas: ArrayLike,
    ridge: float,
    weights: Floats | None = None,
    factors: Floats | None = None,
) -> SvmPath:
    """Like ``scad_path``, with ridge × Σ (factor_j β_j)² added."""
    if not 0.0 <= ridge < FAR:
        raise ValueError(f"ridge must be zero or more, not {ridge}.")
    return _path(x, y, lambdas, weights, factors, SCAD_SHAPE, float(ridge))


def objective(
    x: Floats,
    y: Floats,
    coefficients: Floats,
    intercepts: ArrayLike,
    lambdas: ArrayLike,
    *,
    scad: bool = False,
    ridge: float = 0.0,
    weights: Floats | None = None,
    factors: Floats | None = None,
) -> Floats:
    """What the paths minimise, for each row of ``coefficients``, whichever solver they came from."""
    margins = y * (coefficients @ x.T + np.reshape(intercepts, (-1, 1)))
    hinge = np.average(np.maximum(0.0, 1.0 - margins), axis=1, weights=weights)
    sizes, strengths = (
        np.abs(coefficients) * (1.0 if factors is None else factors),
        np.reshape(lambdas, (-1, 1)),
    )
    penalties = strengths * sizes
    if scad:
        capped = np.minimum(sizes, SCAD_SHAPE * strengths)
        penalties = strengths * capped - np.maximum(capped - strengths, 0.0) ** 2 / (2.0 * (SCAD_SHAPE - 1.0))
    return np.asarray(hinge + (penalties + ridge * sizes**2).sum(axis=1))


def _path(
    x: Floats,
    y: Floats,
    lambdas: ArrayLike,
    weights: Floats | None,
    factors: Floats | None,
    shape: float | None,
    ridge: float | None,
) -> SvmPath:
    samples, genes = x.shape
    lambdas = np.array(lambdas, dtype=np.float64, ndmin=1)
    values, given = np.array(x.T, dtype=np.float64, order="C"), np.empty(2 * samples + genes)
    labels, by_sample, by_gene = given[:samples], given[samples : 2 * samples], given[2 * samples :]
    labels[:], by_sample[:], by_gene[:] = (
        y,
        1.0 if weights is None else weights,
        1.0 if factors is None else factors,
    )
    if not _is_valid(values, labels, by_sample, by_gene, lambdas):
        raise ValueError(
            "x must be finite, y must be ±1, lambdas positive, and weights and factors not negative."
        )
    order, fits = (-lambdas).argsort(), np.zeros((len(lambdas), 3 + genes))
    problem = values, labels, by_sample, by_gene, lambdas[order]
    if not _fit_matrix(*problem, order, fits, *sample_arrays(samples), shape, ridge):
        raise SolverError("The SVM solver could not certify an optimum.")
    return SvmPath(fits[:, 1:-2], fits[:, 0], fits[:, -2], fits[:, -1], samples)


@kernel(**ENTRY)
def _is_valid(values: Floats, y: Floats, weights: Floats, factors: Floats, lambdas: Floats) -> bool:
    valid, weight = True, 0.0
    for i in range(values.shape[1]):
        valid &= abs(y[i]) == 1.0 and 0.0 <= weights[i] < FAR
        weight += weights[i]
    for j in range(len(values)):
        valid &= 0.0 <= factors[j] < FAR
        for i in range(values.shape[1]):
            valid &= abs(values[j, i]) < FAR
    for step in range(len(lambdas)):
        valid &= 0.0 < lambdas[step] < FAR
    return valid and weight > 0.0


@kernel()
def _fit_matrix(
    values: Floats,
    y: Floats,
    weights: Floats,
    factors: Floats,
    falling_lambdas: Floats,
    order: Ints,
    fits: Floats,
    jitter: Floats,
    all_weights: Floats | None,
    shape: float | None,
    ridge: float | None,
) -> bool:
    """Solve on standardised columns, which keeps the tolerances meaningful, and convert back.

    Row ``order[step]`` of ``fits`` gets the intercept, the coefficients, the hinge loss and the degrees of freedom.
    The memory is allocated here, as on a small problem Python would take longer over that than the path does.
    """
    genes, samples = values.shape
    lp = new_simplex(1 + genes, samples, 1 + genes, ridge is not None, jitter, all_weights)
    path, room = new_path(falling_lambdas, 1 + genes), aligned_zeros(3, samples + genes)
    counted, means, scales = room[0], room[1], room[2]
    lp.size[SAMPLES], weight = samples, weights.sum()
    for i in range(samples):
        lp.design[0, i], lp.weight[i], counted[i] = y[i], weights[i] / weight, 1.0
    add_column(lp, 0, 0.0, 0)
    scales[0] = 1.0
    for j in range(1, 1 + genes):
        means[j], scales[j] = standardise(lp.design, j, values[j - 1], lp.counting[:samples], counted)
        add_column(lp, j, factors[j - 1] * scales[j], j)
    if not trace(lp, path, np.zeros(1, np.bool_), shape, ridge):
        return False
    for step, row in enumerate(order):
        fits[row, -2], fits[row, -1] = path.losses[step], path.degrees[step]
        for column in range(lp.size[COLUMNS]):
            if path.solutions[step, column] != 0.0:
                j = lp.origin[column]
                fits[row, j] += path.solutions[step, column] * scales[j]
                fits[row, 0] -= path.solutions[step, column] * scales[j] * means[j]
    return True
