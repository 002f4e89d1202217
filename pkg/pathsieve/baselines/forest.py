"""Breiman's random forest: trees grown in full, by Gini, on √genes candidates a split.

Each gene is ranked once, so no node sorts. That makes it quick enough for thousands of samples, or of gene sets.
"""

from concurrent.futures import CancelledError
from typing import NamedTuple, Self

import numpy as np
from numba.cpython.unsafe.numbers import trailing_zeros
from numpy.typing import NDArray
from sklearn.base import BaseEstimator, ClassifierMixin

from pathsieve.arrays import Flags, Floats, Ints, row_blocks
from pathsieve.jit import kernel
from pathsieve.tasks import stop_flag

LEAF = -1
Places = NDArray[np.uint32]  # unsigned, so that kernels index without a test for negatives
Words = NDArray[np.uint64]


class Trees(NamedTuple):
    """Trees × nodes. A split sends values above its cut to the node after ``left``; a leaf's ``left`` is its class."""

    gene: NDArray[np.int32]
    left: Places
    cut: Floats


class _Training(NamedTuple):
    values: Floats  # genes × samples
    ranks: Places  # likewise; equal values have different ranks
    codes: Places


class _Room(NamedTuple):
    """A kernel's working memory."""

    random: Words
    genes: Places  # those drawn for the current split come first
    members: Places  # the tree's bag; each node's samples are adjacent
    spans: Ints  # nodes × 2, in ``members``
    present: Words  # a bitset of ranks
    at_rank: Places
    weights: Floats  # 3 × classes: in the node, to the left of a cut, and to its right


class Forest(ClassifierMixin, BaseEstimator):
    """For class codes from 0, and complete features."""

    def __init__(self, trees: int = 500, random_state: int | None = None) -> None:
        self.trees, self.random_state = trees, random_state

    def fit(self, features: Floats, codes: Ints) -> Self:
        self.classes_ = np.arange(codes.max() + 1)
        self.trees_ = _grown(features.T, codes, self.trees, np.random.default_rng(self.random_state))[0]
        genes = self.trees_.gene
        self.feature_importances_ = np.bincount(genes[genes != LEAF], minlength=features.shape[1])
        return self

    def predict_proba(self, features: Floats) -> Floats:
        return _shares(self.trees_, features.T, np.zeros((self.trees, len(features))), len(self.classes_))


def out_of_bag_votes(values: Floats, positive: Flags, trees: int, random: np.random.Generator) -> Floats:
    """For each sample, the share of the trees grown without it that call it positive. ``values`` is genes × samples."""
    grown, bags = _grown(values, positive.astype(np.int64), trees, random)
    return _shares(grown, values, bags, 2)[:, 1]


def _grown(values: Floats, codes: Ints, count: int, random: np.random.Generator) -> tuple[Trees, Floats]:
    """The trees, and how often each tree drew each sample."""
    values, (d, n) = np.ascontiguousarray(values), values.shape
    ranks = np.empty((d, n), np.uint32)
    for block in row_blocks(d, n):
        np.put_along_axis(ranks[block], np.argsort(values[block], axis=1), np.arange(n), axis=1)
    shape = count, 2 * n
    trees = Trees(np.full(shape, LEAF, np.int32), np.empty(shape, np.uint32), np.empty(shape))
    room = _Room(
        random=random.integers(1 << 63, size=1, dtype=np.uint64),
        genes=np.arange(d, dtype=np.uint32),
        members=np.empty(n, np.uint32),
        spans=np.empty((2 * n, 2), np.int64),
        present=np.zeros(n // 64 + 1, np.uint64),
        at_rank=np.empty(n, np.uint32),
        weights=np.empty((3, codes.max() + 1)),
    )
    bags = np.zeros((count, n))
    if not (
        nodes := _grow(_Training(values, ranks, codes.astype(np.uint32)), bags, trees, room, stop_flag())
    ):
        raise CancelledError
    return Trees._make(np.ascontiguousarray(x[:, :nodes]) for x in trees), bags


def _shares(trees: Trees, values: Floats, bags: Floats, n_classes: int) -> Floats:
    """Samples × classes, among the trees that did not draw the sample; equal shares if all did."""
    votes = np.zeros((values.shape[1], n_classes))
    _vote(trees, np.ascontiguousarray(values), bags, votes)
    votes[~votes.any(axis=1)] = 1
    return np.asarray(votes / votes.sum(axis=1, keepdims=True))


@kernel()
def _vote(trees: Trees, values: Floats, bags: Floats, votes: Floats) -> None:
    for tree in range(len(bags)):
        gene, left, cut = trees.gene[tree], trees.left[tree], trees.cut[tree]
        for sample in range(len(votes)):
            if bags[tree, sample] == 0:
                node = 0
                while gene[node] != LEAF:
                    node = np.int64(left[node]) + (values[gene[node], sample] > cut[node])
                votes[sample, left[node]] += 1


@kernel(_nrt=False)
def _grow(data: _Training, bags: Floats, trees: Trees, room: _Room, stop: Flags) -> int:
    """Return the most nodes in a tree, or 0 if stopped."""
    members, spans, in_node, most = room.members, room.spans, room.weights[0], 0
    for tree in range(len(bags)):
        bag, node, nodes = bags[tree], 0, 1
        spans[0, 0], spans[0, 1] = 0, _draw_bag(bag, room)
        while node < nodes:
            if stop[0]:
                return 0
            start, end, total = spans[node, 0], spans[node, 1], 0.0
            in_node[:] = 0
            for sample in members[start:end]:
                in_node[data.codes[sample]] += bag[sample]
                total += bag[sample]
            gene, cut = LEAF, 0.0
            if in_node[data.codes[members[start]]] < total:
                gene, cut = _split(data, bag, members[start:end], total, room)
            if gene == LEAF:  # samples that no gene parts vote for one of their classes, by lot
                lot, code = float(_draw(room, int(total))), 0
                while lot >= in_node[code]:
                    lot, code = lot - in_node[code], code + 1
                trees.left[tree, node] = code
            else:
                middle = start
                for at in range(start, end):
                    sample = members[at]
                    members[at], members[middle] = members[middle], sample
                    middle += data.values[gene, sample] <= cut
                trees.gene[tree, node], trees.left[tree, node], trees.cut[tree, node] = gene, nodes, cut
                spans[nodes, 0], spans[nodes, 1] = start, middle
                spans[nodes + 1, 0], spans[nodes + 1, 1] = middle, end
                nodes += 2
            node += 1
        most = max(most, nodes)
    return most


@kernel(_nrt=False)
def _draw_bag(bag: Floats, room: _Room) -> int:
    """Draw with replacement; list the different samples in ``members`` and return their number."""
    for _ in range(len(bag)):
        bag[_draw(room, len(bag))] += 1
    count = 0
    for sample in range(len(bag)):
        room.members[count] = sample
        count += bag[sample] > 0
    return count


@kernel(_nrt=False)
def _split(data: _Training, bag: Floats, members: Places, total: float, room: _Room) -> tuple[int, float]:
    """The purest cut among random genes, drawing more while none varies; LEAF if none does."""
    genes, present, at_rank = room.genes, room.present, room.at_rank
    in_node, left, right = room.weights[0], room.weights[1], room.weights[2]
    best, best_gene, best_cut = 0.0, LEAF, 0.0
    for drawn in range(len(genes)):
        if best_gene != LEAF and (drawn + 1) ** 2 > len(genes):
            break
        pick = drawn + _draw(room, len(genes) - drawn)
        gene = genes[pick]
        genes[pick], genes[drawn] = genes[drawn], gene
        for sample in members:
            rank = np.uint64(data.ranks[gene, sample])
            at_rank[rank] = sample
            present[rank >> np.uint64(6)] |= np.uint64(1) << (rank & np.uint64(63))
        n_left, squares_left, squares_right, previous = 0.0, 0.0, 0.0, members[0]
        for code in range(len(in_node)):
            left[code], right[code] = 0.0, in_node[code]
            squares_right += in_node[code] * in_node[code]
        for word in range(len(present)):
            bits, present[word] = present[word], 0
            while bits:
                sample = at_rank[np.uint64(64 * word) + np.uint64(trailing_zeros(bits))]
                bits &= bits - np.uint64(1)
                n_right = total - n_left
                if squares_left * n_right + squares_right * n_left > best * n_left * n_right:
                    low, high = data.values[gene, previous], data.values[gene, sample]
                    if low < (low + high) / 2 < high:
                        best = squares_left / n_left + squares_right / n_right
                        best_gene, best_cut = int(gene), (low + high) / 2
                code, weight, previous = data.codes[sample], bag[sample], sample
                squares_left += weight * (2 * left[code] + weight)
                squares_right -= weight * (2 * right[code] - weight)
                left[code] += weight
                right[code] -= weight
                n_left += weight
    return best_gene, best_cut


@kernel(_nrt=False)
def _draw(room: _Room, count: int) -> int:
    """A random integer below ``count``, from Knuth's linear congruential generator."""
    room.random[0] = room.random[0] * np.uint64(6364136223846793005) + np.uint64(1442695040888963407)
    return int(((room.random[0] >> np.uint64(32)) * np.uint64(count)) >> np.uint64(32))
