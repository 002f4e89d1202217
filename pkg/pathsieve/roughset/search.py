"""Dependency, the greedy search (FARNeM) and the beam search (HBFSNRS).

A sample is *consistent* under a gene subset when every sample within the radius, in Manhattan
distance, shares its class. The *dependency* of the subset is the consistent fraction.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from pathsieve.arrays import Flags, Floats, Ints
from pathsieve.roughset.lanes import LANES
from pathsieve.roughset.level import Grid, extend_subsets, list_conflicts

MAX_DEPTH = 20
MAX_SAMPLES = 5_000  # conflicts are listed pair by pair

# Distances are sums of integers, so they do not depend on the order of genes. The allowance (6e-8)
# outweighs rounding: a distance that equals the radius on paper counts as within it.
_STEPS = 1 << 30
_ALLOWANCE = 64
_NO_GENES = np.empty((1, 0), np.int64)


@dataclass(frozen=True)
class Level:
    """Gene subsets of one size, best first."""

    subsets: Ints  # one row of gene positions each, in the order added
    dependency: Floats


class RoughSet:
    """Samples (rows) with genes scaled to [0, 1], best-ranked gene first, and their classes.

    Radii lie in [0, 1]. Equal dependencies go to the smaller sum of gene positions, then to the
    subset found first. Setting ``stop[0]`` ends a search early with a meaningless answer.
    """

    def __init__(self, values: Floats, labels: Ints, stop: Flags | None = None) -> None:
        if not (values.min() >= 0 and values.max() <= 1):
            raise ValueError("Rough sets need values between 0 and 1, with none missing.")
        order = np.argsort(labels, kind="stable")  # a block of one class is skipped by its own samples
        grid, labels = np.rint(values[order] * _STEPS), labels[order]
        self.n_samples, self.n_genes = values.shape
        self._by_gene = _aligned(_whole_blocks(grid.T))
        self._by_block = _aligned(_whole_blocks(grid).reshape(self.n_samples, -1, LANES).swapaxes(0, 1))
        rivals = np.packbits(_whole_blocks(labels[:, None] != labels), axis=1, bitorder="little")
        self._rivals = rivals.view(np.uint64)
        self._stop = np.zeros(1, np.bool_) if stop is None else stop

    def dependency(self, subset: Sequence[int] | Ints, radius: float) -> float:
        """The consistent fraction of samples; zero for no genes."""
        genes, n = np.arange(self.n_genes)[list(subset)], self.n_samples
        if not len(genes):
            return 0.0
        scratch = np.empty(n, np.int64), np.empty(n + 1, np.int64), np.empty((n * n, 2), np.int32)
        inconsistent = list_conflicts(self._by_gene, self._rivals, genes, _on_grid(radius), *scratch)
        return float((n - inconsistent) / n)

    def extend(self, subsets: Ints, radius: float, width: int) -> Level:
        """The ``width`` best distinct subsets that have one gene more than one of ``subsets``."""
        parents = np.ascontiguousarray(subsets, np.int64)
        children, inconsistent = extend_subsets(
            self._by_gene, self._by_block, self._rivals, parents, _on_grid(radius), width, self._stop
        )
        return Level(children, (self.n_samples - inconsistent) / self.n_samples)

    def greedy_search(self, radius: float, max_depth: int = MAX_DEPTH) -> Ints:
        """FARNeM: add the gene that raises dependency most, until none does. May be empty."""
        subset, dependency = _NO_GENES, 0.0
        while dependency < 1 and subset.shape[1] < max_depth:
            level = self.extend(subset, radius, 1)
            if not len(level.subsets) or level.dependency[0] <= dependency:
                break
            subset, dependency = level.subsets, level.dependency[0]
        return np.array(subset[0])

    def beam_search(
        self, radius: float, width: int, max_depth: int = MAX_DEPTH, starts: int | None = None
    ) -> Level:
        """HBFSNRS: grow all single genes, or the best ``starts``, until a subset is perfect or none improves."""
        level = self.extend(_NO_GENES, radius, starts or self.n_genes)
        for _ in range(1, min(max_depth, self.n_genes)):
            before, level = level, self.extend(level.subsets, radius, width)
            if self._stop[0] or level.dependency[0] == 1 or 0 < level.dependency[0] <= before.dependency[0]:
                break
        return level

    def minimal_subsets(self, level: Level, radius: float, most: int | None = None) -> list[tuple[int, ...]]:
        """The level's best subsets, each less any genes that its dependency can spare; no repeats.

        With ``most``, only so many of the best, evenly spaced.
        """
        minimal, best = {}, np.sort(level.subsets[level.dependency == level.dependency[0]])
        for kept in best[:: -(-len(best) // (most or len(best)))]:
            for gene in kept[::-1]:
                if len(kept) > 1 and self.dependency(kept[kept != gene], radius) == level.dependency[0]:
                    kept = kept[kept != gene]
            minimal[tuple(kept.tolist())] = True
            if self._stop[0]:
                break
        return list(minimal)


def occurrence(levels: Sequence[Level], n_genes: int) -> Floats:
    """Each gene's share of the places in each level's subsets (levels x genes); a row sums to one."""
    return np.array(
        [np.bincount(level.subsets.flat, minlength=n_genes) / level.subsets.size for level in levels]
    )


def _on_grid(radius: float) -> int:
    if not 0 <= radius <= 1:
        raise ValueError(f"A radius must lie between 0 and 1, not {radius}.")
    return round(radius * _STEPS) + _ALLOWANCE


def _whole_blocks(matrix: NDArray[Any]) -> NDArray[Any]:
    return np.pad(matrix, ((0, 0), (0, -matrix.shape[1] % LANES)))


def _aligned(values: Floats) -> Grid:
    """An int32 copy that starts on a cache line, so that no vector load straddles two."""
    memory = np.empty(values.size + 16, np.int32)
    copy = memory[-memory.ctypes.data % 64 // 4 :][: values.size].reshape(values.shape)
    copy[...] = values
    return copy
