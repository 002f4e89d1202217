"""A fold's design: standardised genes times the labels, with the training samples first; and gene weights."""

import numpy as np

from pathsieve.arrays import Floats, Ints
from pathsieve.jit import kernel
from pathsieve.svm.lanes import FAR, INLINE, INNER, WIDTH, load, spread, store, total, where

UNWEIGHTED, ABS_T, WILCOXON = range(3)


@kernel(**INLINE)
def standardise(
    design: Floats, row: int, values: Floats, order: Ints, counted: Floats
) -> tuple[float, float]:
    """Fill a row of the design; return the mean and 1/sd of the samples that ``counted`` marks with 1.

    Missing values become zero, and so does a constant gene.
    """
    samples = len(order)
    for i in range(samples):
        design[row, i] = values[np.uint64(order[i])]
    sums = seen = squares = spread(0.0)
    for at in range(0, samples, WIDTH):
        block = load(design, (row, at))
        sums += where(abs(block) < FAR, block * load(counted, at), 0.0)
        seen += where(abs(block) < FAR, load(counted, at), 0.0)
    count = total(seen)
    mean = total(sums) / max(count, 1.0)
    for at in range(0, samples, WIDTH):
        block = load(design, (row, at))
        block = where(abs(block) < FAR, block - mean, 0.0)
        store(design, (row, at), block)
        squares += block * load(counted, at) * block
    deviation = (total(squares) / max(count - 1.0, 1.0)) ** 0.5
    scale = 1.0 / deviation if deviation > 1e-11 * abs(mean) else 0.0
    for at in range(0, samples, WIDTH):
        store(design, (row, at), load(design, (row, at)) * scale * load(design, (0, at)))
    return mean, scale


@kernel(**INNER)
def gene_strength(design: Floats, row: int, samples: int, scheme: int, room: Floats) -> float:
    """How well a gene separates the classes: |t|, negated if p > 0.5, or Wilcoxon's larger count."""
    if scheme == WILCOXON:
        return _wilcoxon(design, row, samples, room)
    plus, plus_error, plus_count = _class_mean(design, row, samples, 1.0)
    minus, minus_error, minus_count = _class_mean(design, row, samples, -1.0)
    error = plus_error + minus_error
    t = abs(plus + minus) / error**0.5
    shares = plus_error * plus_error / max(plus_count - 1, 1) + minus_error * minus_error / max(
        minus_count - 1, 1
    )
    return float(t if t >= _median_abs_t(error * error / shares) else -t)


@kernel(**INLINE)
def _class_mean(design: Floats, row: int, samples: int, label: float) -> tuple[float, float, int]:
    """The mean of z in one class, its squared standard error, and the class's size."""
    count, mean, squares = 0, 0.0, 1e-12
    for i in range(samples):
        if design[0, i] == label:
            count += 1
            step = design[row, i] - mean
            mean += step / count
            squares += step * (design[row, i] - mean)
    return mean, squares / max(count * (count - 1), 1), count


@kernel(**INLINE)
def _median_abs_t(degrees: float) -> float:
    """Student's upper quartile by the Cornish-Fisher series: within 1e-4 from two degrees of freedom."""
    v = 1.0 / degrees
    return 0.67448975 + v * (0.24533493 + v * (0.07949015 - v * (0.00535944 + v * 0.01050453)))


@kernel(**INNER)
def _wilcoxon(design: Floats, row: int, samples: int, room: Floats) -> float:
    negatives = lead = 0
    for i in range(samples):
        room[negatives] = -design[row, i]  # z carries the label's sign
        negatives += design[0, i] < 0.0
    ordered = room[:negatives]
    _shell_sort(ordered)
    for i in range(samples):
        if design[0, i] > 0.0:
            below, not_above = (
                np.searchsorted(ordered, design[row, i]),
                np.searchsorted(ordered, design[row, i], "right"),
            )
            lead += int(below - (negatives - not_above))
    return (negatives * (samples - negatives) + abs(lead)) / 2.0


@kernel(**INLINE)
def _shell_sort(values: Floats) -> None:
    """numba's own sort allocates memory, which these kernels may not."""
    gap = len(values)
    while gap > 1:
        gap = (gap // 3) | 1
        for start in range(gap, len(values)):
            moved, at = values[start], start
            while at >= gap and values[at - gap] > moved:
                values[at], at = values[at - gap], at - gap
            values[at] = moved


@kernel(**INNER)
def penalty_factors(factors: Floats, rows: Ints, strength: Floats, scheme: int) -> None:
    """Both schemes penalise a gene inversely to its strength; scaling a column by W is a factor of 1/W."""
    summed, varying = 0.0, 0
    for j in range(len(rows)):
        summed += abs(strength[rows[j]])
        varying += strength[rows[j]] != 0.0
    reference = summed / varying if scheme == WILCOXON else summed
    for j in range(len(rows)):
        factors[j] = reference / strength[rows[j]] if strength[rows[j]] > 0.0 else FAR
