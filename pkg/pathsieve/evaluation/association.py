"""A global test of each gene set (after Goeman 2004), which finds signal spread thinly over many genes."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy import sparse

from pathsieve.arrays import Floats, Ints, random_stream
from pathsieve.evaluation.adjustment import adjusted, adjusted_genes, adjusted_responses, design_basis
from pathsieve.evaluation.significance import TIE
from pathsieve.study import Design, GeneSets, Outcome, Study
from pathsieve.tasks import run_tasks

PERMUTATIONS_PER_TASK = 100
FIRST_TASKS, LEAST_TASKS = 40, 100
PROMISING = 0.06  # a p-value


@dataclass(frozen=True, eq=False)
class _Test:
    """The statistic is the sum of a set's squared partial correlations with the outcome."""

    genes: Floats  # adjusted for the design, each of length 1
    membership: sparse.csr_array  # sets × genes
    basis: Floats  # orthonormal rows that span the design
    responses: Floats  # contrasts × samples, adjusted likewise
    design: Design
    outcome: Outcome
    seed: int

    def statistics(self, responses: Floats) -> Floats:
        correlations = self.genes @ adjusted(responses, self.basis).T
        return np.asarray(self.membership @ np.square(correlations, out=correlations))

    @cached_property
    def observed(self) -> Floats:
        return self.statistics(self.responses)


def association_p_values(study: Study, sets: GeneSets, permutations: int, seed: int) -> Floats:
    """Contrasts × sets, each against its own null. Residuals are permuted (Freedman and Lane 1983).

    Sets that are plainly not significant after the first permutations get no more. And the more sets
    are never matched, the coarser the p-values that the FDR needs.
    """
    keys = range(-(-permutations // PERMUTATIONS_PER_TASK))
    as_large = _count(study, sets, keys[:FIRST_TASKS], seed)
    done = np.full(len(sets), len(keys[:FIRST_TASKS]) * PERMUTATIONS_PER_TASK)
    unmatched = int(np.count_nonzero(as_large == 0))
    keys = keys[: max(LEAST_TASKS, 10 * len(keys) // max(unmatched, 10))]
    promising = np.flatnonzero((as_large <= PROMISING * done).any(axis=0))
    if len(promising) and keys[FIRST_TASKS:]:
        as_large[:, promising] += _count(study, sets.take(promising), keys[FIRST_TASKS:], seed)
        done[promising] = len(keys) * PERMUTATIONS_PER_TASK
    return np.asarray((as_large + 1) / (done + 1))


def _count(study: Study, sets: GeneSets, keys: range, seed: int) -> Ints:
    used, membership = membership_of(sets)
    basis = design_basis(study.design)
    genes = adjusted_genes(study.values[used], basis)
    test = _Test(genes, membership, basis, adjusted_responses(study), study.design, study.target, seed)
    return np.asarray(np.sum(run_tasks("Testing association", _count_as_large, test, keys), axis=0))


def membership_of(sets: GeneSets) -> tuple[Ints, sparse.csr_array]:
    """The genes that any set holds, and a matrix of sets × those genes."""
    used, columns = np.unique(sets.members, return_inverse=True)
    return used, sparse.csr_array((np.ones(len(columns)), columns, sets.starts), (len(sets), len(used)))


def _count_as_large(test: _Test, key: int) -> Ints:
    random = random_stream(test.seed, "association", key)
    donors = test.design.permutations(test.outcome, PERMUTATIONS_PER_TASK, random)
    counts = [
        (test.statistics(response[donors]) >= test.observed[:, [column]] - TIE).sum(axis=1)
        for column, response in enumerate(test.responses)
    ]
    return np.array(counts)
