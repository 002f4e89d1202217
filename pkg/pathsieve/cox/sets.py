"""Sparse Cox models of many gene sets, on all samples or across folds."""

from typing import NamedTuple

import numpy as np

from pathsieve.arrays import Flags, Floats, Ints
from pathsieve.cox.likelihood import Expansion, expand
from pathsieve.cox.path import THRESHOLDS, Genes, average_path
from pathsieve.jit import kernel
from pathsieve.scaling import standardise_rows

LANES = 16  # rows are padded with zeros to whole vector registers


class SetFits(NamedTuple):
    coefficients: Floats  # per entry of members, for standardised genes
    intercepts: Floats  # zeros: a Cox model has none
    unpenalised: Floats  # sets x covariates, for the covariates as they were given
    lambdas: Floats  # the path's smallest lasso penalty, per event


class Cohort(NamedTuple):
    values: Floats
    time: Floats
    event: Flags
    order: Ints  # longest follow-up first
    unpenalised: Floats


def cross_fit(
    values: Floats,
    time: Floats,
    event: Flags,
    folds: Ints,
    starts: Ints,
    members: Ints,
    unpenalised: Floats,
    stop: Flags,
) -> tuple[Floats, Ints]:
    """Held-out risks (sets x repeats x samples), and the folds that selected each entry of ``members``.

    ``values`` is genes x samples and may hold NaN; ``folds`` is repeats x samples; set s is
    ``members[starts[s]:starts[s + 1]]``; ``unpenalised`` is covariates x samples. Setting ``stop[0]`` ends
    the work early.
    """
    used, rows = _compact(members, len(values))
    scores = np.zeros((len(starts) - 1, *folds.shape))
    times_selected = np.zeros(len(members), np.int64)
    cohort = _cohort(values, time, event, unpenalised)
    genes = _blank_genes(len(used), len(time))
    _cross_fit(cohort, genes, np.ascontiguousarray(folds), used, starts, rows, stop, scores, times_selected)
    return scores, times_selected


def fit_sets(
    values: Floats, time: Floats, event: Flags, starts: Ints, members: Ints, unpenalised: Floats, stop: Flags
) -> SetFits:
    """Each set's model on all samples; the arguments are those of `cross_fit`."""
    used, rows = _compact(members, len(values))
    cohort = _cohort(values, time, event, unpenalised)
    genes = _blank_genes(len(used), len(time))
    everyone = np.ones(len(time), np.bool_)
    model = _prepare(cohort, everyone, used, genes)
    coefficients, covariates = _fit(cohort, everyone, model, genes, starts, rows, stop)
    covariates *= _per_unit(unpenalised)
    sets = len(starts) - 1
    smallest = THRESHOLDS[-1] / np.sqrt(max(event.sum(), 1))
    return SetFits(coefficients, np.zeros(sets), covariates, np.full(sets, smallest))


def fit_covariates(time: Floats, event: Flags, covariates: Floats) -> tuple[Floats, Floats]:
    """A plain Cox model: the coefficient of each row, and each sample's martingale residual."""
    cohort, no_genes = _cohort(covariates[:0], time, event, covariates), _blank_genes(0, len(time))
    model = _prepare(cohort, np.ones(len(time), np.bool_), np.arange(0), no_genes)
    return model.coefficients * _per_unit(covariates), model.residuals[: len(time)]


def _per_unit(rows: Floats) -> Floats:
    """What turns coefficients of standardised rows into those of the rows as given."""
    deviations = rows.std(axis=1, ddof=1)
    return 1 / np.where(deviations > 0, deviations, np.inf)


def _cohort(values: Floats, time: Floats, event: Flags, unpenalised: Floats) -> Cohort:
    """Copies the small arrays, so that read-only or strided input needs no compilation of its own."""
    return Cohort(
        np.ascontiguousarray(values, np.float64),
        np.array(time, np.float64),
        np.array(event, np.bool_),
        np.argsort(-time, kind="stable"),
        np.array(unpenalised, np.float64, order="C"),
    )


def _compact(members: Ints, genes: int) -> tuple[Ints, Ints]:
    """The genes in use, and ``members`` as positions among them."""
    present = np.zeros(genes, np.bool_)
    present[members] = True
    return np.flatnonzero(present), (np.cumsum(present) - 1)[members]


def _blank_genes(genes: int, samples: int) -> Genes:
    shape = (genes, -(-samples // LANES) * LANES)
    return Genes(np.zeros(shape), np.empty(shape), np.empty(genes))


@kernel()
def _prepare(cohort: Cohort, training: Flags, used: Ints, genes: Genes) -> Expansion:
    standardise_rows(cohort.values, used, training, genes.values)
    for row in range(len(used)):
        genes.information[row] = -1.0
    covariates = np.zeros((len(cohort.unpenalised), genes.values.shape[1]))
    standardise_rows(cohort.unpenalised, np.arange(len(covariates)), training, covariates)
    order = np.empty_like(cohort.order)
    count = 0
    for i in cohort.order:
        order[count] = i
        count += training[i]
    return expand(cohort.time, cohort.event, order[:count], covariates)


@kernel(fastmath={"reassoc", "contract"})
def _fit(
    cohort: Cohort, training: Flags, model: Expansion, genes: Genes, starts: Ints, rows: Ints, stop: Flags
) -> tuple[Floats, Floats]:
    """Coefficients per entry of ``rows``, and of the standardised covariates per set."""
    events = 0.0
    for i in range(len(training)):
        events += training[i] & cohort.event[i]
    unit = np.sqrt(max(events, 1.0))
    coefficients = np.zeros(len(rows))
    covariates = np.zeros((len(starts) - 1, len(model.coefficients)))
    for s in range(len(starts) - 1):
        if stop[0]:
            break
        first, last = starts[s], starts[s + 1]
        average_path(model, genes, rows[first:last], unit, coefficients[first:last])
        for c in range(len(model.coefficients)):
            covariates[s, c] = model.coefficients[c]
            for k in range(first, last):
                if coefficients[k] != 0.0:
                    share = 0.0
                    for i in range(len(training)):
                        share += model.absorbed[c, i] * genes.values[rows[k], i]
                    covariates[s, c] -= share * coefficients[k]
    return coefficients, covariates


@kernel()
def _cross_fit(
    cohort: Cohort,
    genes: Genes,
    folds: Ints,
    used: Ints,
    starts: Ints,
    rows: Ints,
    stop: Flags,
    scores: Floats,
    times_selected: Ints,
) -> None:
    training = np.empty(folds.shape[1], np.bool_)
    held_out = np.empty(folds.shape[1], np.int64)
    for repeat in range(len(folds)):
        for fold in range(folds[repeat].max() + 1):
            if stop[0]:
                return
            count = 0
            for i in range(len(training)):
                training[i] = folds[repeat, i] != fold
                held_out[count] = i
                count += not training[i]
            model = _prepare(cohort, training, used, genes)
            coefficients, covariates = _fit(cohort, training, model, genes, starts, rows, stop)
            for s in range(len(starts) - 1):
                for k in range(starts[s], starts[s + 1]):
                    if coefficients[k] != 0.0:
                        times_selected[k] += 1
                        for i in held_out[:count]:
                            scores[s, repeat, i] += coefficients[k] * genes.values[rows[k], i]
                for c in range(covariates.shape[1]):
                    for i in held_out[:count]:
                        scores[s, repeat, i] += covariates[s, c] * model.covariates[c, i]
