"""The loop over folds and gene sets, in one kernel."""

from collections.abc import Callable
from typing import NamedTuple

from pathsieve.arrays import Flags, Floats, Ints
from pathsieve.jit import kernel
from pathsieve.svm.basis import COLUMNS, SAMPLES, Simplex
from pathsieve.svm.design import gene_strength, penalty_factors, standardise
from pathsieve.svm.lanes import ENTRY, FAR, INLINE, WIDTH, is_set, load, padded, spread, store
from pathsieve.svm.paths import NOWHERE, Path, add_column, trace
from pathsieve.svm.tuning import Tuning, choose, count_errors

FINISHED = -1


class Job(NamedTuple):
    """A *task* is one fold of one repeat. The design's rows are the intercept, unpenalised, then genes."""

    values: Floats
    unpenalised: Floats
    genes: Ints  # the rows of values that any set uses
    y: Floats
    orders: Ints  # tasks x samples: the training samples, then the held-out ones
    training_sizes: Ints
    repeats: Ints  # per task
    starts: Ints
    rows: Ints  # per member of a set, in the design
    factors: Floats  # per member; FAR leaves it out
    balanced: bool
    frozen: bool  # scale on all samples
    counted: Floats  # to work in


class Fits(NamedTuple):
    scores: Floats  # sets x repeats x samples
    times_selected: Ints
    coefficients: Floats  # of the last task: intercept and unpenalised columns set by set, then members


@kernel(**ENTRY)
def run_folds(
    job: Job,
    fits: Fits,
    lp: Simplex,
    path: Path,
    stop: Flags,
    scheme: int | None,
    strength: Floats,
    tuning: Tuning | None,
    shape: float | None,
    ridge: float | None,
    other_solver: Callable[[], bool] | None,
) -> int:
    """Return FINISHED, or the set where it stopped or failed. Options that are None are not compiled."""
    for task in range(len(job.orders)):
        _fill_design(job, lp, task, stop, scheme, strength)
        for s in range(len(job.starts) - 1):
            if is_set(stop):
                return s
            if scheme is not None:
                start, end = job.starts[s], job.starts[s + 1]
                penalty_factors(job.factors[start:end], job.rows[start:end], strength, scheme)
            inner_folds = 0 if tuning is None else tuning.inner_folds
            for inner in range(inner_folds + 1):  # the last holds nothing out
                if tuning is not None:
                    _weigh_samples(lp, job.balanced, tuning.inner[task], inner)
                _add_set(job, lp, s)
                if other_solver is not None:
                    if not other_solver():
                        return s
                elif not trace(lp, path, stop, shape, ridge):
                    return s
                if tuning is not None and inner < inner_folds:
                    _weigh_samples(lp, job.balanced, tuning.inner[task], inner_folds)
                    count_errors(lp, path, tuning, task, inner)
            if tuning is None:
                _average(lp, path, 0, len(path.lambdas))
            else:
                step = choose(lp, path, tuning, task, s)
                _average(lp, path, step, step + 1)
            _record(job, fits, lp, path.solutions[len(path.lambdas)], task, s)
    return FINISHED


@kernel(**INLINE)
def _fill_design(job: Job, lp: Simplex, task: int, stop: Flags, scheme: int | None, strength: Floats) -> None:
    order, fixed = job.orders[task], len(job.unpenalised)
    samples = lp.size[SAMPLES] = job.training_sizes[task]
    for i in range(len(order)):
        lp.design[0, i] = job.y[order[i]] if i < samples else 1.0
        job.counted[i] = 1.0 if i < samples or job.frozen else 0.0
    _weigh_samples(lp, job.balanced, order, NOWHERE)
    for k in range(fixed + len(job.genes)):
        if is_set(stop):
            return
        values = job.unpenalised[k] if k < fixed else job.values[job.genes[k - fixed]]
        _, scale = standardise(lp.design, 1 + k, values, order, job.counted)
        if scheme is not None:
            strength[1 + k] = (
                gene_strength(lp.design, 1 + k, samples, scheme, lp.rate) if scale > 0.0 else 0.0
            )


@kernel(**INLINE)
def _weigh_samples(lp: Simplex, balanced: bool, folds: Ints, left_out: int) -> None:
    """Weights that sum to 1 over the training samples whose entry in ``folds`` is not ``left_out``."""
    samples, count, positives = lp.size[SAMPLES], 0, 0
    for i in range(samples):
        count += folds[i] != left_out
        positives += folds[i] != left_out and lp.design[0, i] > 0.0
    plus = minus = 1.0 / count
    if balanced and 0 < positives < count:
        plus, minus = 0.5 / positives, 0.5 / (count - positives)
    store(lp.weight, padded(samples) - WIDTH, 0.0)
    for i in range(samples):
        lp.weight[i] = 0.0 if folds[i] == left_out else plus if lp.design[0, i] > 0.0 else minus


@kernel(**INLINE)
def _add_set(job: Job, lp: Simplex, s: int) -> None:
    """A column's origin is its place in ``Fits.coefficients``."""
    fixed = 1 + len(job.unpenalised)
    lp.size[COLUMNS] = 0
    for k in range(fixed):
        add_column(lp, k, 0.0, s * fixed + k)
    for member in range(job.starts[s], job.starts[s + 1]):
        if job.factors[member] < FAR:
            add_column(lp, job.rows[member], job.factors[member], (len(job.starts) - 1) * fixed + member)


@kernel(**INLINE)
def _average(lp: Simplex, path: Path, first: int, end: int) -> None:
    """Put the mean of these steps' solutions in the path's last row."""
    for at in range(0, lp.size[COLUMNS], WIDTH):
        sums = spread(0.0)
        for step in range(first, end):
            sums += load(path.solutions, (step, at))
        store(path.solutions, (len(path.lambdas), at), sums / float(end - first))


@kernel(**INLINE)
def _record(job: Job, fits: Fits, lp: Simplex, model: Floats, task: int, s: int) -> None:
    """Store the model and score the held-out samples; an intercept alone counts as no model."""
    order, samples = job.orders[task], lp.size[SAMPLES]
    empty = True
    for j in range(lp.size[COLUMNS]):
        empty &= model[j] == 0.0 or lp.row[j] == 0
    if empty:
        return
    first = samples & -WIDTH
    for at in range(first, len(order), WIDTH):
        store(lp.rate, at, 0.0)
    for j in range(lp.size[COLUMNS]):
        if model[j] != 0.0:
            fits.coefficients[lp.origin[j]] = model[j]
            fits.times_selected[lp.origin[j]] += 1
            for at in range(first, len(order), WIDTH):
                store(lp.rate, at, load(lp.rate, at) + model[j] * load(lp.design, (lp.row[j], at)))
    for i in range(samples, len(order)):
        fits.scores[s, job.repeats[task], order[i]] = lp.rate[i]
