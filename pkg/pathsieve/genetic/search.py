"""The inheritable bi-objective combinatorial genetic algorithm (IBCGA; Huang et al. 2015)."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from pathsieve.arrays import Flags, Floats, Ints
from pathsieve.genetic.crossover import align, fill_children, fill_trial, sort_genes, trial_count
from pathsieve.genetic.fitness import FIRST_GENE, LEVELS, Problem, fitness
from pathsieve.jit import kernel

CROSSOVER_RATE = 0.8
MUTATION_RATE = 0.05
SVM_MEMORY, SCORE_MEMORY = 1 << 18, 1 << 12  # slots, in powers of two; a score is cheap to recompute


class Solution(NamedTuple):
    chromosome: Ints
    fitness: float

    @property
    def genes(self) -> Ints:
        return self.chromosome[FIRST_GENE:]


class Memory(NamedTuple):
    """Fitness by chromosome hash: the sum of one random code per gene and per level of C and γ."""

    codes: Ints
    hashes: Ints
    values: Floats


def search(
    problem: Problem, sizes: range, population: int, generations: int, rng: np.random.Generator, stop: Flags
) -> Iterator[Solution]:
    """One run: the best solution of each size. Each size inherits the last population, plus a random gene."""
    codes = rng.integers(1, 1 << 62, FIRST_GENE * LEVELS + problem.genes)
    slots = SVM_MEMORY if len(problem.labels) else SCORE_MEMORY
    memory = Memory(codes, np.zeros(slots, np.int64), np.zeros(slots))
    pool = rng.integers(0, LEVELS if len(problem.labels) else 1, (population, FIRST_GENE))
    for size in sizes:
        pool = _grow(pool, size, problem.genes, rng)
        best = _evolve(problem, memory, pool, generations, rng, stop)
        yield Solution(pool[0].copy(), best)


@kernel()
def _below(rng: np.random.Generator, limit: int) -> int:
    return int(rng.random() * limit)


@kernel()
def _absent_gene(chromosome: Ints, genes: int, rng: np.random.Generator) -> int:
    """A uniform choice among the genes that a sorted chromosome lacks."""
    gene = _below(rng, genes - (len(chromosome) - FIRST_GENE))
    for present in chromosome[FIRST_GENE:]:
        gene += present <= gene
    return gene


@kernel()
def _copy(source: Ints, target: Ints) -> None:
    for k in range(len(source)):
        target[k] = source[k]


@kernel()
def _grow(pool: Ints, size: int, genes: int, rng: np.random.Generator) -> Ints:
    grown = np.empty((len(pool), FIRST_GENE + size), np.int64)
    for p in range(len(pool)):
        _copy(pool[p], grown[p])
        for k in range(pool.shape[1], grown.shape[1]):
            grown[p, k] = _absent_gene(grown[p, :k], genes, rng)
            sort_genes(grown[p, : k + 1])
    return grown


@kernel()
def _recall(problem: Problem, memory: Memory, chromosome: Ints) -> float:
    code = 0
    for k in range(len(chromosome)):
        code += memory.codes[min(k, FIRST_GENE) * LEVELS + chromosome[k]]
    slot = code & (len(memory.hashes) - 1)
    if memory.hashes[slot] != code:
        memory.hashes[slot], memory.values[slot] = code, fitness(problem, chromosome)
    return memory.values[slot]  # type: ignore[no-any-return]


@kernel()
def _cross(problem: Problem, memory: Memory, first: Ints, second: Ints) -> None:
    """Replace two parents by their children."""
    slots, factors = align(first, second)
    if factors > 1:  # with one factor the children are the parents
        outcomes = np.empty(trial_count(factors))
        for trial in range(len(outcomes)):
            fill_trial(slots, trial, first)
            outcomes[trial] = _recall(problem, memory, first)
        fill_children(slots, factors, outcomes, first, second)


@kernel()
def _mutate(problem: Problem, chromosome: Ints, rng: np.random.Generator) -> None:
    size = len(chromosome) - FIRST_GENE
    if size < problem.genes:
        gene = _absent_gene(chromosome, problem.genes, rng)
        chromosome[FIRST_GENE + _below(rng, size)] = gene
        sort_genes(chromosome)
    if len(problem.labels) and rng.random() < 0.5:
        chromosome[_below(rng, FIRST_GENE)] ^= 1 << _below(rng, 4)


@kernel()
def _evolve(
    problem: Problem, memory: Memory, pool: Ints, generations: int, rng: np.random.Generator, stop: Flags
) -> float:
    """Evolve ``pool`` in place; its first row ends as the fittest ever seen, whose fitness is returned."""
    parents = np.empty_like(pool)
    scores = np.empty(len(pool))
    best = 0
    for generation in range(generations + 1):
        best = 0
        for p in range(len(pool)):
            scores[p] = _recall(problem, memory, pool[p])
            _copy(pool[p], parents[p])
            if scores[p] > scores[best]:
                best = p
        _copy(parents[best], pool[0])
        if generation == generations or stop[0]:
            break
        for p in range(1, len(pool)):
            a, b = _below(rng, len(pool)), _below(rng, len(pool))
            _copy(parents[a if scores[a] >= scores[b] else b], pool[p])
        # Tournament winners arrive in random order, so neighbours are random mates.
        for p in range(1, min(int(CROSSOVER_RATE * len(pool)), len(pool) - 1), 2):
            _cross(problem, memory, pool[p], pool[p + 1])
        for p in range(1, len(pool)):
            if rng.random() < MUTATION_RATE:
                _mutate(problem, pool[p], rng)
    return scores[best]  # type: ignore[no-any-return]
