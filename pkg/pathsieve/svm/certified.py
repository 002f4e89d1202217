"""One convex problem, solved to a certified optimum or not at all."""

from pathsieve.arrays import Flags, Floats
from pathsieve.jit import kernel
from pathsieve.svm.band import LOST, descend_in_bands
from pathsieve.svm.basis import COLUMNS, PIVOTS, RANK, SAMPLES, Simplex, clear, refactorise
from pathsieve.svm.lanes import INLINE, INNER, WIDTH, is_set, padded, store
from pathsieve.svm.quadratic import descend_quadratic, drop_tie_breakers, read_point
from pathsieve.svm.screening import admit, any_violator, check_waiting
from pathsieve.svm.simplex import OPTIMAL, UNFINISHED, duality_gap, read_vertex

FAILED = -1.0  # in place of a loss
DUAL_TOLERANCE = 1e-10
GAP_TOLERANCE = 1e-8
ATTEMPTS = 8
BANDED_TURNS = 20


@kernel(**INNER)
def solve(lp: Simplex, solution: Floats, stop: Flags, ridge: float | None) -> float:
    """Continue from the current point to a certified optimum for ``lp.cost``; return its hinge loss.

    Trouble is met by refactorising, then by cold starts with other perturbations, and only then by FAILED.
    """
    first, columns, pivots = padded(lp.size[SAMPLES]), lp.size[COLUMNS], lp.size[PIVOTS]
    for a in range(lp.size[RANK]):
        lp.weight[first + a] = 2.0 * lp.cost[lp.active[a]]
    for attempt in range(1, ATTEMPTS + 1):
        tolerance, setbacks = DUAL_TOLERANCE * attempt * attempt, 0
        for turn in range(50 + first + columns):
            if is_set(stop):
                return FAILED
            if any_violator(lp, tolerance):
                admit(lp)
            if ridge is None:
                outcome = descend_in_bands(
                    lp, tolerance, attempt == 1 and turn < BANDED_TURNS, lp.all_weights
                )
            else:
                outcome = descend_quadratic(lp, ridge, tolerance)
            if outcome == OPTIMAL:
                if lp.size[RANK] > 0 or lp.size[PIVOTS] > pivots or attempt > 1:  # the duals may have moved
                    check_waiting(lp)
                if any_violator(lp, tolerance):
                    continue
                loss = _certify(lp, solution, ridge)
                if loss != FAILED:
                    return loss
            setbacks += outcome != UNFINISHED
            if ridge is None:
                if setbacks > 2 or outcome == LOST or not refactorise(lp):
                    break
            elif setbacks > 0:
                break
        clear(lp, attempt)
    return FAILED


@kernel(**INLINE)
def _certify(lp: Simplex, solution: Floats, ridge: float | None) -> float:
    for at in range(0, lp.size[COLUMNS], WIDTH):
        store(solution, at, 0.0)
    extra = 0.0
    if ridge is None:
        read_vertex(lp, solution)
    else:
        extra = read_point(lp, ridge, solution)
    gap, loss = duality_gap(lp, solution)
    if ridge is not None:
        drop_tie_breakers(lp, solution)
    return loss if abs(gap + extra) < GAP_TOLERANCE else FAILED
