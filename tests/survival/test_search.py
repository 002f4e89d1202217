from itertools import combinations

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from pathsieve.genetic import crossover
from pathsieve.genetic.fitness import class_problem, fitness, score_problem
from pathsieve.genetic.search import search
from pathsieve.genetic.selection import QUICK_GRID, select_backwards

GO_ON = np.zeros(1, bool)


@pytest.mark.parametrize("factors", [1, 2, 3, 4, 7, 8, 15, 32])
def test_arrays_are_orthogonal(factors):
    trials = crossover.trial_count(factors)
    signs = np.array([[2 * crossover.level(t, j) - 1 for j in range(1, factors + 1)] for t in range(trials)])
    assert trials == 2 ** np.ceil(np.log2(factors + 1))
    assert not signs.sum(axis=0).any()
    assert np.array_equal(signs.T @ signs, trials * np.eye(factors))


@given(st.integers(0, 10**6), st.integers(1, 12))
def test_crossover_keeps_the_gene_count_and_finds_the_best_mix(seed, size):
    rng = np.random.default_rng(seed)
    first, second = (np.r_[rng.integers(3, size=2), np.sort(rng.permutation(20)[:size])] for _ in range(2))
    slots, factors = crossover.align(first, second)
    worth = rng.normal(size=20)
    trials = np.empty((crossover.trial_count(factors), size + 2), np.int64)
    for trial, chromosome in enumerate(trials):
        crossover.fill_trial(slots, trial, chromosome)
    best, runner_up = first.copy(), second.copy()
    crossover.fill_children(slots, factors, worth[trials].sum(axis=1), best, runner_up)
    for child in (*trials, best, runner_up):
        assert len(set(child[2:])) == size
        assert set(first[2:]) & set(second[2:]) <= set(child[2:]) <= {*first[2:], *second[2:]}
    assert worth[best].sum() >= worth[np.vstack([trials, second, runner_up])].sum(axis=1).max() - 1e-12
    assert (factors == 0) == np.array_equal(best, runner_up)


def test_parents_are_cut_into_the_most_balanced_segments():
    slots, factors = crossover.align(np.array([3, 4, 0, 1, 5, 7, 9]), np.array([3, 6, 2, 3, 5, 6, 10]))
    assert factors == 4
    assert slots.T[:6].tolist() == [[3, 3, 0], [4, 6, 1], [0, 2, 2], [1, 3, 2], [7, 6, 3], [9, 10, 4]]


@pytest.mark.parametrize("size", [2, 5, 13, 14])
def test_runs_find_the_optimum(size):
    rng = np.random.default_rng(1)
    problem = score_problem(rng.normal(size=(14, 30)) / 30**0.5, rng.normal(size=30))
    runs = [next(search(problem, range(size, size + 1), 60, 60, rng, GO_ON)) for _ in range(10)]
    found = max(runs, key=lambda solution: solution.fitness)
    best = max(fitness(problem, np.r_[0, 0, genes]) for genes in combinations(range(14), size))
    assert found.fitness == pytest.approx(best) == fitness(problem, found.chromosome)


def test_each_size_inherits_from_the_last():
    """With one generation for each size, only inheritance can gather the strong genes."""
    problem = score_problem(np.eye(200), np.where(np.arange(200) < 8, 5.0, 0.0))
    inherited, fresh = (
        [
            list(search(problem, range(first, 9), 40, 1, np.random.default_rng(seed), GO_ON))[-1]
            for seed in range(10)
        ]
        for first in (1, 8)
    )
    assert all(len(set(solution.genes)) == 8 for solution in inherited)
    assert np.mean([x.fitness for x in inherited]) > 1.5 * np.mean([x.fitness for x in fresh])


def test_svm_search_and_selection_find_an_interaction():
    """Neither gene says anything alone."""
    rng = np.random.default_rng(2)
    values = rng.normal(size=(8, 80))
    labels = np.sign(values[2] * values[5])
    problem = class_problem(values, labels, rng.exponential(3 - 2 * labels), np.ones(80, bool), 0.8)
    found = max(search(problem, range(2, 5), 60, 20, rng, GO_ON), key=lambda solution: solution.fitness)
    assert found.genes.tolist() == [2, 5]
    path = list(select_backwards(problem, np.arange(1, 6), QUICK_GRID, GO_ON))
    assert [len(solution.genes) for solution in path] == [5, 4, 3, 2, 1]
    assert max(path, key=lambda solution: solution.fitness).genes.tolist() == [2, 5]
