"""What the search maximises.

A chromosome is an integer array: the levels of C and γ, each 0 to 15, then gene indices.
"""

from typing import NamedTuple

import numpy as np

from pathsieve.arrays import Flags, Floats, Ints
from pathsieve.genetic.rbf import gram_matrix, leave_one_out
from pathsieve.jit import kernel

COST, GAMMA, FIRST_GENE = range(3)
LEVELS = 16
LOWEST_POWER = -7
GENE_COST = 0.004  # of the score fitness: a gene must add this share of the variance to earn its place
NOISE = 0.1  # a ridge, as a share of each gene's variance: it makes two noisy measures of one thing beat one


class Problem(NamedTuple):
    """Made by `class_problem` or `score_problem`; the other kind's fields are empty."""

    genes: int
    values: Floats
    labels: Floats
    time: Floats
    event: Flags
    order: Ints
    weight: float
    with_risk: Floats
    correlations: Floats


def class_problem(values: Floats, labels: Floats, time: Floats, event: Flags, weight: float) -> Problem:
    """Fitness = ``weight`` · leave-one-out accuracy + (1 − ``weight``) · area between Kaplan-Meier curves.

    ``values`` is standardised genes x samples. Labels are +1 for poor outcome, −1 for good, and 0 for patients
    without a class, who count in the area only. Samples beyond ``len(time)`` are synthetic: they only train.
    """
    return Problem(
        len(values),
        np.array(values, np.float64, order="C"),
        np.array(labels, np.float64),
        np.array(time, np.float64),
        np.array(event, np.bool_),
        np.lexsort((~event, time)),
        float(weight),
        np.empty(0),
        np.empty((0, 0)),
    )


def score_problem(units: Floats, risks: Floats) -> Problem:
    """Fitness = the share of the variance of ``risks`` that a weighted sum of the genes explains, less their cost.

    ``units`` is genes x samples, each centred and of length 1.
    """
    nothing = np.empty(0)
    return class_problem(np.empty((0, 0)), nothing, nothing, np.empty(0, np.bool_), 1.0)._replace(
        genes=len(units),
        with_risk=units @ risks / (np.linalg.norm(risks) or 1.0),
        correlations=units @ units.T + NOISE * np.eye(len(units)),
    )


@kernel()
def parameter(level: int) -> float:
    return 2.0 ** float(level + LOWEST_POWER)  # type: ignore[no-any-return]


@kernel()
def kaplan_meier_area(time: Floats, event: Flags, order: Ints, poor: Flags) -> float:
    """The mean height of the good group's curve above the poor group's, from zero to the longest time.

    ``order`` sorts by time, events before censoring. Curves extend flat. Zero if negative or a group is empty.
    """
    at_risk = np.zeros(2)
    for i in order:
        at_risk[int(poor[i])] += 1.0
    if at_risk[0] == 0.0 or at_risk[1] == 0.0 or time[order[-1]] <= 0.0:
        return 0.0
    surviving = np.ones(2)
    area = previous = 0.0
    for i in order:
        area += (surviving[0] - surviving[1]) * (time[i] - previous)
        previous = time[i]
        group = int(poor[i])
        surviving[group] *= 1.0 - event[i] / at_risk[group]
        at_risk[group] -= 1.0
    return max(area / previous, 0.0)


@kernel()
def predict_classes(problem: Problem, chromosome: Ints) -> Flags:
    """Whether each patient is called poor by the SVM trained on the others."""
    poor = np.empty(len(problem.time), np.bool_)
    gram = gram_matrix(problem.values, chromosome[FIRST_GENE:], parameter(chromosome[GAMMA]))
    leave_one_out(gram, problem.labels, parameter(chromosome[COST]), poor)
    return poor


@kernel()
def accuracy_and_area(problem: Problem, chromosome: Ints) -> tuple[float, float]:
    poor = predict_classes(problem, chromosome)
    correct = classified = 0.0
    for i in range(len(poor)):
        classified += problem.labels[i] != 0.0
        correct += problem.labels[i] == (1.0 if poor[i] else -1.0)
    return correct / classified, kaplan_meier_area(problem.time, problem.event, problem.order, poor)


@kernel(fastmath={"contract"})
def explained_share(with_risk: Floats, correlations: Floats, genes: Ints) -> float:
    """R², by eliminating one gene after another from the correlations of the rest and of the risk."""
    size = len(genes)
    rest = np.empty((size + 1, size + 1))
    for a in range(size):
        for b in range(a + 1):
            rest[a, b] = correlations[np.uint64(genes[a]), np.uint64(genes[b])]
        rest[size, a] = with_risk[np.uint64(genes[a])]
    rest[size, size] = 0.0
    for k in range(size):
        inverse = 1.0 / rest[k, k]
        for a in range(np.uint64(k + 1), np.uint64(size + 1)):
            factor = rest[a, k] * inverse
            for b in range(np.uint64(k + 1), a + np.uint64(1)):
                rest[a, b] -= factor * rest[b, k]
    return -rest[size, size]  # type: ignore[no-any-return]


@kernel()
def fitness(problem: Problem, chromosome: Ints) -> float:
    if len(problem.with_risk):
        genes = chromosome[FIRST_GENE:]
        return explained_share(problem.with_risk, problem.correlations, genes) - GENE_COST * len(genes)
    accuracy, area = accuracy_and_area(problem, chromosome)
    return problem.weight * accuracy + (1.0 - problem.weight) * area
