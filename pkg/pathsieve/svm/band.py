"""In a large cohort, pivot on the samples near the margin alone.

The others keep their side, and so their part of the pull. That is a guess, so a descent ends on all samples.
"""

from pathsieve.arrays import Floats
from pathsieve.jit import kernel
from pathsieve.svm.basis import ADMITTED, RANK, SAMPLES, Simplex, locate
from pathsieve.svm.lanes import INLINE, INNER, WIDTH, load, padded, spread, store, total, where
from pathsieve.svm.simplex import BROKEN, UNFINISHED, descend

LOST = BROKEN + 1  # the band's own problem had no optimum, and the basis is spoilt
STRIDE = 4  # pivots between looks at the band
LEAST_RANK = 6  # the first edges are too long for any band


@kernel(**INLINE)
def descend_in_bands(lp: Simplex, tolerance: float, allowed: bool, all_weights: Floats | None) -> int:
    """Pivot until optimal on the admitted columns, or until the inverse is due to be refreshed.

    A small problem has no ``all_weights``, and so compiles nothing of the bands.
    """
    samples, left, half_width = lp.size[SAMPLES], 300 + 4 * lp.size[RANK], 0.0
    if all_weights is None:
        return descend(lp, tolerance, left)
    stride = STRIDE if allowed else left
    while left > 0:
        outcome = descend(lp, tolerance, stride)
        left -= stride
        if half_width > 0.0:
            if outcome == UNFINISHED and left > 0 and not _has_drifted(lp, half_width):
                continue
            _widen(lp, samples, all_weights)
            half_width = 0.0
            if outcome == BROKEN:
                return LOST
        elif outcome != UNFINISHED:
            return outcome
        if outcome == UNFINISHED and left > 0:
            half_width = _narrow(lp, all_weights)
    return UNFINISHED


@kernel(**INLINE)
def _has_drifted(lp: Simplex, half_width: float) -> bool:
    """Whether the residuals have moved so far that samples beyond the band must be crossing the margin."""
    squares = spread(0.0)
    for at in range(0, lp.size[SAMPLES], WIDTH):
        residual = load(lp.residual, at)
        squares += residual * residual
    return bool(total(squares) > 0.7 * half_width * half_width * lp.size[SAMPLES])


@kernel(**INNER)
def _narrow(lp: Simplex, all_weights: Floats) -> float:
    """Make the band the whole problem; return its half-width, or zero if no band would help."""
    samples, rank, width = lp.size[SAMPLES], lp.size[RANK], lp.size[ADMITTED]
    half_width = _half_width(lp, 3.0 * rank + 6.0 * samples**0.5) if rank >= LEAST_RANK else 0.0
    if half_width == 0.0:
        return 0.0
    spare, count = len(lp.design) - width, 0
    for i in range(samples):
        all_weights[i] = lp.weight[i]
        if abs(lp.residual[i]) < half_width and lp.weight[i] > 0.0:
            lp.weight[count], lp.residual[count], lp.side[count] = lp.weight[i], lp.residual[i], lp.side[i]
            lp.band[count], lp.rate[i] = i, count
            _swap_samples(lp, count, i)
            count += 1
    old, first = padded(samples), padded(count)
    for start in range(0, count, WIDTH):  # in tiles, which stay in the cache
        for j in range(width):
            for i in range(start, start + WIDTH):
                lp.design[spare + j, i] = lp.by_sample[i, j] if i < count else 0.0
    for j in range(width):
        lp.all_rows[j], lp.row[j] = lp.row[j], spare + j
    for a in range(rank):
        lp.elbow[a], lp.active_row[a] = int(lp.rate[lp.elbow[a]]), spare + lp.active[a]
        lp.weight[first + a], lp.residual[first + a] = lp.weight[old + a], lp.residual[old + a]
        lp.side[first + a] = lp.side[old + a]
    for i in range(count, first):
        lp.side[i] = lp.residual[i] = 0.0
    for i in range(first + rank, first + len(lp.inverse) + WIDTH):
        lp.side[i] = 0.0
    lp.size[SAMPLES] = count
    return half_width


@kernel(**INLINE)
def _half_width(lp: Simplex, wanted: float) -> float:
    """That holds about ``wanted`` samples; zero if that is a large share of all, as with many ties."""
    samples, half_width, count = lp.size[SAMPLES], 0.1, wanted
    for _ in range(3):
        half_width = max(half_width * wanted / count, 1e-4)
        counts = spread(0.0)
        for at in range(0, samples, WIDTH):
            counts += where(abs(load(lp.residual, at)) < half_width, 1.0, 0.0)
        count = total(counts) + 1.0
    return half_width if 2.5 * count < samples else 0.0


@kernel(**INNER)
def _widen(lp: Simplex, samples: int, all_weights: Floats) -> None:
    """Undo `_narrow`, at the vertex that the band has reached."""
    for position in range(lp.size[SAMPLES] - 1, -1, -1):
        _swap_samples(lp, position, lp.band[position])
    for j in range(lp.size[ADMITTED]):
        lp.row[j] = lp.all_rows[j]
    first = padded(samples)
    for i in range(first):
        lp.weight[i] = all_weights[i] if i < samples else 0.0
    for a in range(lp.size[RANK]):
        lp.elbow[a], lp.active_row[a] = lp.band[lp.elbow[a]], lp.row[lp.active[a]]
        lp.weight[first + a] = 2.0 * lp.cost[lp.active[a]]
    lp.size[SAMPLES] = samples
    locate(lp)


@kernel(**INLINE)
def _swap_samples(lp: Simplex, one: int, other: int) -> None:
    for at in range(0, lp.size[ADMITTED], WIDTH):
        block = load(lp.by_sample, (one, at))
        store(lp.by_sample, (one, at), load(lp.by_sample, (other, at)))
        store(lp.by_sample, (other, at), block)
