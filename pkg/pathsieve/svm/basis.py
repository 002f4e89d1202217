"""The state of the simplex, and the linear algebra on its basis.

With z_i = y_i x_i the problem is to minimise Σ w_i max(0, 1 − z_i·β) + Σ c_j |β_j|. The intercept is a
column like any other, of cost zero. A vertex has k *active* columns and k *elbow* samples on the margin.

Every term of the objective has one *kink*, where its residual is zero. The kink arrays hold the samples
first (residual 1 − z_i·β), and from ``padded(samples)`` on the active columns (residual −β_j).
"""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from pathsieve.arrays import Floats, Ints
from pathsieve.jit import also_in_kernels, kernel
from pathsieve.svm.lanes import INLINE, INNER, WIDTH, aligned_zeros, load, padded, spread, store, total, where

SAMPLES, COLUMNS, ADMITTED, RANK, PIVOTS = range(5)  # the entries of Simplex.size
PERTURBATION = 1e-9
BANDED_FROM = 700  # samples; see ``band``


class Simplex(NamedTuple):
    size: Ints
    counting: Ints  # 0, 1, 2, ...
    design: Floats  # z for every gene of every set, one row each; row 0 is the intercept's, hence y
    by_sample: Floats  # z, samples x admitted columns
    # Per column. The first ADMITTED columns take part in pivots; see ``screening``.
    row: Ints  # of the design
    origin: Ints  # the caller's name for the column
    factor: Floats  # the penalty applies to factor × |β_j|
    cost: Floats
    pull: Floats  # Σ w_i z_ij over the samples inside the margin
    gradient: Floats  # Σ α_i z_ij over all samples
    # Per sample.
    jitter: Floats  # fixed numbers in (0, 1) that break ties
    target: Floats  # the margin: 1, perturbed
    # Per kink.
    weight: Floats  # the slope that it adds: w_i or 2 c_j
    residual: Floats
    side: Floats  # the residual's sign; 0 on the elbow and for samples without weight
    rate: Floats  # how fast the residual falls along the current edge
    distance: Floats  # to the kink along that edge, tagged
    nearest: Floats  # per group of kinks, a block that holds the least distance still ahead
    # Per row or column of the basis.
    inverse: Floats  # of z[elbow, active]: active x elbow, zero beyond the rank
    active: Ints
    active_row: Ints
    elbow: Ints
    ceiling: Floats  # w on the elbow
    dual: Floats  # α on the elbow
    scratch: Floats
    image: Floats  # a row times the inverse
    # While a band of samples stands in for all. Its own design is in the last rows of ``design``.
    band: Ints  # its samples
    all_rows: Ints  # ``row`` and ``weight`` as they were
    all_weights: Floats | None  # None in a problem too small for bands


def sample_arrays(samples: int) -> tuple[Floats, Floats | None]:
    """The ``jitter`` and ``all_weights`` of a new simplex, which a kernel cannot make."""
    return _jitter(samples + 2 * WIDTH), np.zeros(samples) if samples >= BANDED_FROM else None


@also_in_kernels
def new_simplex(
    rows: int, samples: int, columns: int, quadratic: bool, jitter: Floats, all_weights: Floats | None
) -> Simplex:
    """Room for a design of ``rows`` by ``samples``, and for problems on up to ``columns`` of its rows."""
    rank = min(columns, 4 * samples + 2000 if quadratic else samples) + 2
    longest = samples + rank + columns + 2 * WIDTH
    ints, floats = np.zeros((8, longest), np.int64), aligned_zeros(15, longest)
    return Simplex(
        size=ints[0], counting=np.arange(longest), row=ints[1], origin=ints[2],
        design=aligned_zeros(rows + (columns + WIDTH) * (samples >= BANDED_FROM), samples),
        by_sample=aligned_zeros(samples, columns),
        factor=floats[0], cost=floats[1], pull=floats[2], gradient=floats[3], jitter=jitter, target=floats[4],
        weight=floats[5], residual=floats[6], side=floats[7], rate=floats[8], distance=floats[9], nearest=floats[10],
        inverse=aligned_zeros(rank, rank + WIDTH), active=ints[3], active_row=ints[4], elbow=ints[5],
        ceiling=floats[11], dual=floats[12], scratch=floats[13], image=floats[14],
        band=ints[6], all_rows=ints[7], all_weights=all_weights,
    )  # fmt: skip


@lru_cache(maxsize=16)
def _jitter(count: int) -> Floats:
    return np.random.default_rng(0).random(count)


@kernel(**INLINE)
def combine(out: Floats, width: int, matrix: Floats, rows: Ints, amounts: Floats, count: int) -> None:
    """out[:width] = Σ amounts[a] × matrix[rows[a]] over a < count; ``width`` is in whole blocks."""
    last = width - WIDTH
    for at in range(0, width, 6 * WIDTH):  # six sums at once; past the end they repeat the last block
        at1, at2, at3 = min(at + WIDTH, last), min(at + 2 * WIDTH, last), min(at + 3 * WIDTH, last)
        at4, at5 = min(at + 4 * WIDTH, last), min(at + 5 * WIDTH, last)
        sum0 = sum1 = sum2 = sum3 = sum4 = sum5 = spread(0.0)
        for a in range(count):
            row, amount = rows[np.uint64(a)], amounts[np.uint64(a)]
            sum0 += amount * load(matrix, (row, at))
            sum1 += amount * load(matrix, (row, at1))
            sum2 += amount * load(matrix, (row, at2))
            sum3 += amount * load(matrix, (row, at3))
            sum4 += amount * load(matrix, (row, at4))
            sum5 += amount * load(matrix, (row, at5))
        store(out, at, sum0)
        store(out, at1, sum1)
        store(out, at2, sum2)
        store(out, at3, sum3)
        store(out, at4, sum4)
        store(out, at5, sum5)


@kernel(**INLINE)
def dot(matrix: Floats, row: int, vector: Floats, count: int) -> float:
    """One of the two must be zero from ``count`` to the end of its block."""
    sums = spread(0.0)
    for at in range(0, count, WIDTH):
        sums += load(matrix, (row, at)) * load(vector, at)
    return total(sums)


@kernel(**INLINE)
def exchange(inverse: Floats, image: Floats, position: int, rank: int) -> None:
    """Update the inverse for a new row at ``position``, given that row times the old inverse."""
    scale = 1.0 / image[position]
    for a in range(rank):
        amount = inverse[a, position] * scale
        for at in range(0, rank, WIDTH):
            store(inverse, (a, at), load(inverse, (a, at)) - amount * load(image, at))
        inverse[a, position] = amount


@kernel(**INLINE)
def image_of_sample(lp: Simplex, sample: int, rank: int) -> None:
    for a in range(rank):
        lp.scratch[a] = lp.by_sample[sample, lp.active[a]]
    combine(lp.image, padded(rank), lp.inverse, lp.counting, lp.scratch, rank)


@kernel(**INLINE)
def weigh_inside(lp: Simplex) -> None:
    """Put in ``rate`` the weights of the samples inside the margin, and zero for the others."""
    for at in range(0, lp.size[SAMPLES], WIDTH):
        store(lp.rate, at, where(load(lp.side, at) > 0.0, load(lp.weight, at), 0.0))


@kernel(**INNER)
def clear(lp: Simplex, attempt: int) -> None:
    """Go to β = 0, where no sample is on the margin. Each ``attempt`` perturbs the margins differently."""
    for a in range(lp.size[RANK]):
        for at in range(0, lp.size[RANK], WIDTH):
            store(lp.inverse, (a, at), 0.0)
    lp.size[RANK] = 0
    amount = PERTURBATION * (0.1 if attempt % 3 == 1 else 10.0 if attempt % 3 == 2 else 1.0)
    for at in range(0, lp.size[SAMPLES], WIDTH):
        store(lp.target, at, 1.0 + amount * load(lp.jitter, at + attempt % WIDTH))
    locate(lp)


@kernel(**INNER)
def locate(lp: Simplex) -> None:
    """Compute residuals, sides and pull afresh from the inverse."""
    samples, rank = lp.size[SAMPLES], lp.size[RANK]
    first = padded(samples)
    for e in range(rank):
        lp.image[e] = lp.target[lp.elbow[e]]
    for at in range(first, first + len(lp.inverse), WIDTH):
        store(lp.side, at, 0.0)
    for a in range(rank):
        lp.scratch[a] = coefficient = dot(lp.inverse, a, lp.image, rank)
        lp.residual[first + a] = -coefficient
        lp.side[first + a] = -1.0 if coefficient > 0.0 else 1.0
    combine(lp.rate, first, lp.design, lp.active_row, lp.scratch, rank)
    for at in range(0, first, WIDTH):
        residual = load(lp.target, at) - load(lp.rate, at)
        store(lp.residual, at, residual)
        store(lp.side, at, where(load(lp.weight, at) > 0.0, where(residual > 0.0, 1.0, -1.0), 0.0))
    for e in range(rank):
        lp.side[lp.elbow[e]] = 0.0
    weigh_inside(lp)
    combine(lp.pull, lp.size[ADMITTED], lp.by_sample, lp.counting, lp.rate, samples)


@kernel(**INNER)
def refactorise(lp: Simplex) -> bool:
    """Invert the basis afresh, by Gauss-Jordan with partial pivoting. False if it is singular."""
    rank = lp.size[RANK]
    for a in range(rank):
        for at in range(0, rank, WIDTH):
            store(lp.inverse, (a, at), 0.0)
        lp.inverse[a, a] = 1.0
    for e in range(rank):
        image_of_sample(lp, lp.elbow[e], rank)
        best = e
        for other in range(e + 1, rank):
            if abs(lp.image[other]) > abs(lp.image[best]):
                best = other
        if not abs(lp.image[best]) > 1e-11:
            return False
        exchange(lp.inverse, lp.image, best, rank)
        for a in range(rank):
            lp.inverse[a, e], lp.inverse[a, best] = lp.inverse[a, best], lp.inverse[a, e]
    locate(lp)
    return True
