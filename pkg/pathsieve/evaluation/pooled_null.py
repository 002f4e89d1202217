"""One null distribution for gene sets of like size, so that few permutations resolve small p-values."""

import numpy as np

from pathsieve.arrays import Floats, Ints
from pathsieve.evaluation.significance import p_among_themselves, permutation_p

# A lone discovery among m tests needs p ≤ 0.05/m, so a pool needs at least 20 m values.
PERMUTATIONS_PER_POOL = 30
MAX_POOLS = 12
MOST_SHARPENING = 3  # a helper's p-value counts as no less than the main one to this power


class PooledNull:
    def __init__(self, null: Floats, sizes: Ints, tests_per_set: int = 1) -> None:
        """``null`` is permutations × sets. Pools hold about equally many sets."""
        count = int(np.clip(len(null) // (PERMUTATIONS_PER_POOL * tests_per_set), 1, MAX_POOLS))
        edges = np.unique(np.quantile(sizes, np.arange(1, count) / count, method="lower"))
        self.largest_sizes = edges[edges < sizes.max()]
        self.pools = [null[:, self._pool_of(sizes) == pool] for pool in range(len(self.largest_sizes) + 1)]

    def p_values(self, observed: Floats, sizes: Ints) -> Floats:
        p_values = np.empty(len(observed))
        for pool, null in enumerate(self.pools):
            inside = self._pool_of(sizes) == pool
            p_values[inside] = permutation_p(observed[inside], null)
        return p_values

    def joint_p_values(self, observed: Floats, helper: "PooledNull", helping: Floats, sizes: Ints) -> Floats:
        """For two statistics from the same shuffles: their p-values' harmonic mean, against its own null."""
        evidence = _evidence(self.p_values(observed, sizes), helper.p_values(helping, sizes))
        p_values = np.empty(len(observed))
        for pool, nulls in enumerate(zip(self.pools, helper.pools, strict=True)):
            inside = self._pool_of(sizes) == pool
            p_values[inside] = permutation_p(evidence[inside], _evidence(*map(p_among_themselves, nulls)))
        return p_values

    def quantiles(self, sizes: Ints, shares: list[float]) -> Floats:
        """Sets × shares."""
        return np.array([np.quantile(null, shares) for null in self.pools])[self._pool_of(sizes)]

    def _pool_of(self, sizes: Ints) -> Ints:
        return np.searchsorted(self.largest_sizes, sizes)


def _evidence(main: Floats, helping: Floats) -> Floats:
    """The helper sharpens what the main statistic hints at, and cannot make a finding alone."""
    return np.asarray(np.log(1 / main + 1 / np.maximum(helping, main**MOST_SHARPENING)))
