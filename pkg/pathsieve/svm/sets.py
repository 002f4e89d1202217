"""Fit one SVM per gene set, on all samples or in every fold."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from pathsieve.arrays import Flags, Floats, Ints
from pathsieve.errors import InputError, SolverError
from pathsieve.svm.basis import new_simplex, sample_arrays
from pathsieve.svm.design import ABS_T, WILCOXON
from pathsieve.svm.folds import FINISHED, Fits, Job, run_folds
from pathsieve.svm.lanes import FAR, aligned_zeros
from pathsieve.svm.lqa_bridge import lqa_solver
from pathsieve.svm.paths import SCAD_SHAPE, new_path
from pathsieve.svm.spec import SvmSpec
from pathsieve.svm.tuning import UNDECIDED, Tuning, first_best, split_inner

_SCHEMES = {"none": None, "abs-t": ABS_T, "wilcoxon": WILCOXON}


class SetFits(NamedTuple):
    """Models on the standardised scale, with any gene weight folded in. An empty model is all zeros."""

    coefficients: Floats  # per entry of members
    intercepts: Floats
    unpenalised: Floats  # sets x columns
    lambdas: Floats  # per set; the mean lambda for an averaged path


def cross_fit(
    values: Floats,
    y: Floats,
    folds: Ints,
    starts: Ints,
    members: Ints,
    spec: SvmSpec,
    unpenalised: Floats,
    groups: Ints,
    stop: Flags,
) -> tuple[Floats, Ints]:
    """Held-out scores (sets x repeats x samples), and how many folds selected each entry of ``members``.

    ``values`` is genes x samples and may hold NaN, ``y`` is ±1, ``folds`` is repeats x samples, and set s
    is ``members[starts[s]:starts[s + 1]]``. ``unpenalised`` is columns x samples. Inner folds keep
    ``groups`` together. Setting ``stop[0]`` from another thread ends the call early, with partial results.
    """
    job = _new_job(values, y, folds, starts, members, spec, unpenalised)
    chosen = None
    if spec.frozen:
        whole = _new_job(values, y, None, starts, members, spec, unpenalised)
        fits, chosen = _fit(whole, spec, groups, stop)
        selected = _of_members(fits.coefficients, members) != 0.0
        job = job._replace(factors=np.where(selected, whole.factors, FAR), frozen=True)
    fits, _ = _fit(job, spec, groups, stop, chosen)
    return fits.scores, _of_members(fits.times_selected, members)


def fit_sets(
    values: Floats,
    y: Floats,
    starts: Ints,
    members: Ints,
    spec: SvmSpec,
    unpenalised: Floats,
    groups: Ints,
    stop: Flags,
) -> SetFits:
    """Fit every set on all samples, exactly as ``cross_fit`` does on a fold's training samples."""
    fits, chosen = _fit(_new_job(values, y, None, starts, members, spec, unpenalised), spec, groups, stop)
    sets, columns = len(starts) - 1, 1 + len(unpenalised)
    fixed = fits.coefficients[: sets * columns].reshape(sets, columns)
    lambdas = np.full(sets, np.mean(spec.lambdas)) if chosen is None else np.array(spec.lambdas)[chosen[0]]
    return SetFits(_of_members(fits.coefficients, members), fixed[:, 0], fixed[:, 1:], lambdas)


def _of_members(entries: NDArray[Any], members: Ints) -> NDArray[Any]:
    return entries[len(entries) - len(members) :]


def _read_only(matrix: Floats) -> Floats:
    """To numba a read-only array is another type; making all so avoids both a copy and a recompilation."""
    view = np.ascontiguousarray(matrix, np.float64).view()
    view.flags.writeable = False
    return view


def _new_job(
    values: Floats,
    y: Floats,
    folds: Ints | None,
    starts: Ints,
    members: Ints,
    spec: SvmSpec,
    unpenalised: Floats,
) -> Job:
    """Without ``folds``, one task that trains on all samples. The kernel checks no index, so this does."""
    samples = len(y)
    if folds is None:
        repeats, held_out = np.zeros(1, np.int64), np.zeros((1, samples), bool)
    else:
        repeats, numbers = np.nonzero(np.ones((len(folds), folds.max(initial=-1) + 1)))
        held_out = folds[repeats] == numbers[:, None]
        repeats, held_out = repeats[held_out.any(axis=1)], held_out[held_out.any(axis=1)]
    genes, rows = np.unique(members, return_inverse=True)
    if (
        not values.shape[1] == unpenalised.shape[1] == held_out.shape[1] == samples
        or held_out.all(axis=1).any()
    ):
        raise ValueError(
            "Every array must cover the same samples, and every fold must leave some to train on."
        )
    if np.any((genes < 0) | (genes >= len(values))) or np.any(
        np.diff(starts, prepend=0, append=len(members)) < 0
    ):
        raise ValueError(
            "The sets must be consecutive slices of members, and members must be rows of values."
        )
    return Job(
        values=_read_only(values),
        unpenalised=_read_only(unpenalised),
        genes=genes.astype(np.int64),
        y=np.where(y > 0, 1.0, -1.0),
        orders=np.argsort(held_out, axis=1, kind="stable"),
        training_sizes=samples - held_out.sum(axis=1),
        repeats=repeats,
        starts=starts.astype(np.int64),
        rows=rows + 1 + len(unpenalised),
        factors=np.ones(len(members)),
        balanced=bool(spec.balanced),
        frozen=False,
        counted=aligned_zeros(1, samples)[0],
    )


def _fit(
    job: Job, spec: SvmSpec, groups: Ints, stop: Flags, chosen: Ints | None = None
) -> tuple[Fits, Ints | None]:
    """The fits, and the step of the path that each task and set used, which ``chosen`` may dictate."""
    if spec.tuning == "average":
        return _run(job, spec, None, stop), None
    tuning = _new_tuning(job, spec, groups, chosen)
    fits = _run(job, spec, tuning, stop)
    if spec.tuning == "shared-gacv" and chosen is None:
        return _fit(job, spec, groups, stop, np.array([[first_best(sums)] for sums in tuning.summed]))
    return fits, tuning.chosen


def _new_tuning(job: Job, spec: SvmSpec, groups: Ints, chosen: Ints | None) -> Tuning:
    inner = np.full(job.orders.shape, UNDECIDED)
    if spec.tuning == "cv" and chosen is None:
        for folds, order, size in zip(inner, job.orders, job.training_sizes, strict=True):
            folds[:size] = split_inner(job.y[order[:size]], groups[order[:size]], spec.inner_folds)
    tasks, steps = len(inner), len(spec.lambdas)
    return Tuning(
        bayesian=spec.tuning == "bgacv",
        inner_folds=spec.inner_folds if inner.max(initial=UNDECIDED) != UNDECIDED else 0,
        inner=inner,
        chosen=np.full((tasks, len(job.starts) - 1), UNDECIDED if chosen is None else chosen),
        criterion=np.zeros(steps),
        summed=np.zeros((tasks, steps)),
    )


def _run(job: Job, spec: SvmSpec, tuning: Tuning | None, stop: Flags) -> Fits:
    sets, fixed = len(job.starts) - 1, 1 + len(job.unpenalised)
    columns, entries = fixed + int(np.diff(job.starts).max(initial=0)), sets * fixed + len(job.rows)
    scores = np.zeros((sets, job.repeats.max(initial=-1) + 1, len(job.y)))
    fits = Fits(scores, np.zeros(entries, np.int64), np.zeros(entries))
    ridge = float(spec.ridge) if spec.penalty == "elastic-scad" else None
    lp = new_simplex(
        fixed + len(job.genes), len(job.y), columns, ridge is not None, *sample_arrays(len(job.y))
    )
    path = new_path(np.array(spec.lambdas, dtype=np.float64), columns)
    scheme = None if job.frozen else _SCHEMES[spec.gene_weights]
    shared = job, fits, lp, path, stop, scheme, np.zeros(len(lp.design)), tuning
    if spec.solver == "exact":
        reached = run_folds(*shared, None if spec.penalty == "l1" else SCAD_SHAPE, ridge, None)
    elif spec.penalty == "l1" or len(job.unpenalised):
        raise InputError(
            "The lqa solver reproduces penalizedSVM, so it fits only the SCAD methods, and without batch or "
            "covariates. Choose such a method, or use the exact solver."
        )
    else:
        with lqa_solver(lp, path, ridge or 0.0) as solver:
            reached = run_folds(*shared, None, None, solver)
    if reached != FINISHED and not stop[0]:
        raise SolverError(f"The SVM solver could not certify an optimum for gene set number {reached + 1}.")
    return fits
