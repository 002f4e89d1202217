"""Solutions along a falling sequence of lambdas, each started from the last.

An argument that is None removes its branches before compilation, so an L1 path compiles no SCAD code.
"""

from typing import NamedTuple

from pathsieve.arrays import Flags, Floats
from pathsieve.jit import also_in_kernels, kernel
from pathsieve.svm.basis import ADMITTED, COLUMNS, RANK, Simplex, clear
from pathsieve.svm.certified import FAILED, GAP_TOLERANCE, solve
from pathsieve.svm.lanes import (
    FAR,
    INLINE,
    INNER,
    WIDTH,
    aligned_zeros,
    largest,
    load,
    spread,
    store,
)
from pathsieve.svm.screening import check_waiting

SCAD_SHAPE = 3.7
ROUNDS = 20
NOWHERE = -1  # the origin of a column that only pads a block


class Path(NamedTuple):
    lambdas: Floats
    solutions: Floats  # lambdas x columns, in the simplex's order, and a last row to work in
    losses: Floats
    degrees: Floats  # of freedom, for GACV
    objectives: Floats  # this and the rest serve SCAD's search
    trial_objectives: Floats
    borrowed: Floats  # 1 where the best solution was fitted at another lambda


@also_in_kernels
def new_path(lambdas: Floats, columns: int) -> Path:
    steps = len(lambdas)
    rows = aligned_zeros(6, steps + 1)
    for step in range(steps):
        rows[0, step] = lambdas[step]
    solutions = aligned_zeros(steps + 1, columns)
    return Path(rows[0, :steps], solutions, rows[1, :steps], rows[2, :steps], rows[3], rows[4], rows[5])


@kernel(**INLINE)
def add_column(lp: Simplex, row: int, factor: float, origin: int) -> None:
    j = lp.size[COLUMNS]
    lp.row[j], lp.factor[j], lp.origin[j] = row, factor, origin
    lp.size[COLUMNS] = j + 1


@kernel(**INLINE)
def trace(lp: Simplex, path: Path, stop: Flags, shape: float | None, ridge: float | None) -> bool:
    """Fill in the path for the columns added so far; False if stopped or not certified.

    The penalty is L1, or SCAD of this ``shape``, plus any ridge term.
    """
    while lp.size[COLUMNS] % WIDTH:
        add_column(lp, 0, FAR, NOWHERE)
    lp.size[ADMITTED] = 0
    clear(lp, 0)
    check_waiting(lp)
    if shape is not None:
        return _trace_scad(lp, path, stop, shape, ridge)
    for step in range(len(path.lambdas)):
        for at in range(0, lp.size[COLUMNS], WIDTH):
            store(lp.cost, at, path.lambdas[step] * load(lp.factor, at))
        path.losses[step] = solve(lp, path.solutions[step], stop, ridge)
        if path.losses[step] == FAILED:
            return False
        path.degrees[step] = _degrees(lp, path.solutions[step])
    return True


@kernel(**INNER)
def _trace_scad(lp: Simplex, path: Path, stop: Flags, shape: float, ridge: float | None) -> bool:
    """SCAD is not convex, so this searches: down the lambdas and back up, each fit starting from the last.

    Every fit is a candidate at every lambda. One that wins at another lambda than its own is refined there.
    """
    steps = len(path.lambdas)
    trial = path.solutions[steps]
    for step in range(steps + 1):
        path.objectives[step], path.borrowed[step] = FAR, 0.0
        for at in range(0, lp.size[COLUMNS], WIDTH):
            store(path.solutions, (step, at), 0.0)
    for visit in range(ROUNDS * steps):
        step = visit if visit < steps else 2 * steps - 2 - visit
        if step < 0:
            step = 0
            while step < steps and not path.borrowed[step]:
                step += 1
            if step == steps:
                break
            for at in range(0, lp.size[ADMITTED], WIDTH):
                store(trial, at, load(path.solutions, (step, at)))
            path.borrowed[step] = 0.0
        loss = FAILED
        for _ in range(ROUNDS):  # local linear approximation
            if _linearise(lp, trial, path.lambdas[step], shape) < 1e-8 and loss != FAILED:
                break
            loss = solve(lp, trial, stop, ridge)
            if loss == FAILED:
                return False
        _scad_objectives(lp, path, loss, shape, 0.0 if ridge is None else ridge)
        _offer(lp, path, loss, step)
    return True


@kernel(**INLINE)
def _linearise(lp: Simplex, solution: Floats, strength: float, shape: float) -> float:
    """Set the costs to SCAD's slopes at the solution; return the largest change."""
    change = spread(0.0)
    for at in range(0, lp.size[COLUMNS], WIDTH):
        factor = load(lp.factor, at)
        slope = max(shape * strength - factor * abs(load(solution, at)), 0.0) / (shape - 1.0)
        cost = factor * min(slope, strength)
        change = max(change, abs(cost - load(lp.cost, at)))
        store(lp.cost, at, cost)
    return largest(change)


@kernel(**INLINE)
def _scad_objectives(lp: Simplex, path: Path, loss: float, shape: float, ridge: float) -> None:
    """The trial solution's objective at every lambda."""
    steps = len(path.lambdas)
    for at in range(0, steps, WIDTH):
        strength, sums = load(path.lambdas, at), spread(loss)
        for a in range(lp.size[RANK]):
            size = lp.factor[lp.active[a]] * abs(path.solutions[steps, lp.active[a]])
            capped = min(size, shape * strength)
            bend = max(capped - strength, 0.0)
            sums += strength * capped - bend * bend * (0.5 / (shape - 1.0)) + ridge * size * size
        store(path.trial_objectives, at, sums)


@kernel(**INLINE)
def _offer(lp: Simplex, path: Path, loss: float, own_step: int) -> None:
    """Keep the trial solution wherever it is the best so far."""
    steps = len(path.lambdas)
    degrees = _degrees(lp, path.solutions[steps])
    for step in range(steps):
        objective, own = path.trial_objectives[step], step == own_step
        if objective < path.objectives[step] + (
            GAP_TOLERANCE if own and path.borrowed[step] else -GAP_TOLERANCE
        ):
            path.objectives[step], path.losses[step], path.degrees[step] = objective, loss, degrees
            path.borrowed[step] = not own
            for at in range(0, lp.size[ADMITTED], WIDTH):
                store(path.solutions, (step, at), load(path.solutions, (steps, at)))


@kernel(**INLINE)
def _degrees(lp: Simplex, solution: Floats) -> float:
    """The intercept and the non-zero coefficients, less the dimension of the face that they lie on."""
    count = 1.0
    for a in range(lp.size[RANK]):
        count += (solution[lp.active[a]] != 0.0 and lp.active_row[a] != 0) - (lp.ceiling[a] == 0.0)
    return max(count, 1.0)
