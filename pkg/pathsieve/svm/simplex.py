"""A long-step primal simplex for the weighted-L1 SVM. ``basis`` explains the terms."""

from pathsieve.arrays import Floats
from pathsieve.jit import kernel
from pathsieve.svm.basis import ADMITTED, RANK, SAMPLES, Simplex, combine, dot
from pathsieve.svm.edges import NO_END, activate, border, release, settle, walk
from pathsieve.svm.lanes import (
    INLINE,
    WIDTH,
    Block,
    index_in,
    largest,
    load,
    mask_for,
    padded,
    spread,
    store,
    tag,
    total,
    where,
)

OPTIMAL, UNFINISHED, BROKEN = range(3)
ZERO = 1e-10  # smaller coefficients are rounding error


@kernel(**INLINE)
def descend(lp: Simplex, tolerance: float, most_pivots: int) -> int:
    """Pivot until optimal on the admitted columns."""
    first = padded(lp.size[SAMPLES])
    for _ in range(most_pivots):
        rank = lp.size[RANK]
        for a in range(rank):
            lp.scratch[a] = -0.5 * lp.weight[first + a] * lp.side[first + a] - lp.pull[lp.active[a]]
        position, steepness = price_elbow(lp, rank, tolerance)
        combine(lp.gradient, lp.size[ADMITTED], lp.by_sample, lp.elbow, lp.dual, rank)
        outcome, position, slope, sign = free_steepest(lp, position, steepness, tolerance, first)
        if outcome != UNFINISHED:
            return outcome
        rank = lp.size[RANK]
        for a in range(rank):
            lp.scratch[a] = sign * lp.inverse[a, position]
        kink = walk(lp, slope, 0.0, first, rank)
        if kink == NO_END:
            return BROKEN
        settle(lp, kink, position, first, rank)
    return UNFINISHED


@kernel(**INLINE)
def free_steepest(
    lp: Simplex, position: int, steepness: float, tolerance: float, first: int
) -> tuple[int, int, float, float]:
    """Free the best column, or the sample that `price_elbow` chose if its edge is steeper.

    Returns UNFINISHED if one was freed, with its position in the basis and the edge's slope and sign.
    """
    rank = lp.size[RANK]
    column, slope = _price_columns(lp, tolerance)
    if column >= 0 and slope * slope > steepness * border(lp, column, rank):
        if _is_active(lp, column) or rank + 1 == len(lp.inverse):
            return BROKEN, 0, 0.0, 0.0
        return UNFINISHED, rank, slope, activate(lp, column, first, rank)
    if position < 0:
        return OPTIMAL, 0, 0.0, 0.0
    slope = min(lp.dual[position], lp.ceiling[position] - lp.dual[position])
    return UNFINISHED, position, slope, release(lp, position)


@kernel(**INLINE)
def price_elbow(lp: Simplex, rank: int, tolerance: float) -> tuple[int, float]:
    """Solve for the duals whose pull on the active columns is ``scratch``.

    Returns the position of the steepest edge that frees a sample (or -1), and its squared slope.
    """
    mask, best = mask_for(rank + 2 * WIDTH), spread(0.0)
    for at in range(0, rank, 2 * WIDTH):
        dual, next_dual, length, next_length = spread(0.0), spread(0.0), spread(1e-30), spread(1e-30)
        for a in range(rank):
            entries, next_entries = load(lp.inverse, (a, at)), load(lp.inverse, (a, at + WIDTH))
            dual += lp.scratch[a] * entries
            next_dual += lp.scratch[a] * next_entries
            length += entries * entries
            next_length += next_entries * next_entries
        store(lp.dual, at, dual)
        store(lp.dual, at + WIDTH, next_dual)
        best = max(best, _steepness(lp.ceiling, at, dual, length, tolerance, mask))
        best = max(best, _steepness(lp.ceiling, at + WIDTH, next_dual, next_length, tolerance, mask))
    steepness = largest(best)
    return index_in(steepness, mask) if steepness > 0.0 else -1, steepness


@kernel(**INLINE)
def _steepness(ceiling: Floats, at: int, dual: Block, length: Block, tolerance: float, mask: int) -> Block:
    excess = max(0.0 - dual, dual - load(ceiling, at))
    return where(excess > tolerance, tag(excess * excess / length, at, mask), 0.0)


@kernel(**INLINE)
def _price_columns(lp: Simplex, tolerance: float) -> tuple[int, float]:
    """Add the pull to the elbow's part of the gradient.

    Returns the column whose gradient most exceeds its cost (or -1), and the slope as it enters.
    """
    width = lp.size[ADMITTED]
    mask, best = mask_for(width + 1), spread(0.0)
    for at in range(0, width, WIDTH):
        gradient = load(lp.gradient, at) + load(lp.pull, at)
        store(lp.gradient, at, gradient)
        excess = abs(gradient) - load(lp.cost, at)
        best = max(best, where(excess > tolerance, tag(excess, at, mask), 0.0))
    worst = largest(best)
    if not worst > 0.0:
        return -1, 0.0
    column = index_in(worst, mask)
    return column, lp.cost[column] - abs(lp.gradient[column])


@kernel(**INLINE)
def _is_active(lp: Simplex, column: int) -> bool:
    """An active column is priced out only when the inverse has drifted."""
    found = False
    for a in range(lp.size[RANK]):
        found |= lp.active[a] == column
    return found


@kernel(**INLINE)
def read_vertex(lp: Simplex, solution: Floats) -> None:
    """Write the coefficients for unperturbed margins, so that those which only break ties vanish."""
    rank = lp.size[RANK]
    for at in range(0, rank, WIDTH):
        store(lp.image, at, 1.0)
    for a in range(rank):
        coefficient = dot(lp.inverse, a, lp.image, rank)
        solution[lp.active[a]] = 0.0 if abs(coefficient) < ZERO else coefficient


@kernel(**INLINE)
def duality_gap(lp: Simplex, solution: Floats) -> tuple[float, float]:
    """The solution's objective less Σ α, and its hinge loss.

    Once pricing has found the duals feasible, Σ α bounds the optimum, however the inverse has drifted.
    """
    first, rank = padded(lp.size[SAMPLES]), lp.size[RANK]
    gap = 0.0
    for a in range(rank):
        lp.scratch[a] = solution[lp.active[a]]
        gap += lp.cost[lp.active[a]] * abs(lp.scratch[a]) - lp.dual[a]
    combine(lp.rate, first, lp.design, lp.active_row, lp.scratch, rank)
    losses = inside = spread(0.0)
    for at in range(0, first, WIDTH):
        weight = load(lp.weight, at)
        losses += weight * max(0.0, 1.0 - load(lp.rate, at))
        inside += where(load(lp.side, at) > 0.0, weight, 0.0)
    return gap + total(losses - inside), total(losses)
