"""Scores of single genes for any number of classes; higher is better, and a constant gene scores zero.

Each takes complete values (samples x genes) and one class label per sample.
"""

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from pathsieve.arrays import Flags, Floats, Ints, row_blocks
from pathsieve.jit import kernel


def best_first(scores: Floats) -> Ints:
    """Gene positions by falling score. Scores that differ only by rounding keep the genes' order."""
    return np.argsort(-np.round(scores, 10), kind="stable")


def ratio(numerator: Floats, denominator: Floats) -> Floats:
    """Divide by a spread. Without spread, no difference is zero and any other is very large."""
    return np.where(np.abs(numerator) > 1e-12, numerator, 0.0) / np.maximum(denominator, 1e-12)


def kruskal_wallis(values: Floats, labels: Ints) -> Floats:
    """The H statistic, corrected for ties."""
    return np.asarray(kruskal_wallis_within(values, labels, np.ones((1, len(labels)), np.bool_))[0])


def kruskal_wallis_within(values: Floats, labels: Ints, parts: Flags) -> Floats:
    """Parts x genes: H among each of several parts of the samples, for the price of one sort."""
    codes = np.where(parts, np.unique(labels, return_inverse=True)[1], -1)
    return np.hstack([_h_statistics(x, np.argsort(x, axis=1), codes) for x in _gene_blocks(values)])


def class_moments(values: Floats, labels: Ints) -> tuple[Floats, Floats, Floats]:
    """The classes' sizes, and for classes x genes the means and the summed squares about them."""
    codes = np.unique(labels, return_inverse=True)[1]
    members = np.eye(codes.max() + 1)[codes]
    sizes, means, squares = members.sum(axis=0), [], []
    for genes in _gene_blocks(values):
        shifted = genes - genes[:, :1]  # a constant gene then has exactly equal means
        shifts = shifted @ members / sizes
        means.append(genes[:, :1] + shifts)
        squares.append((shifted - shifts[:, codes]) ** 2 @ members)
    return sizes[:, None], np.vstack(means).T, np.vstack(squares).T


def t_test(values: Floats, labels: Ints) -> Floats:
    """The largest absolute Welch t of one class against the rest."""
    sizes, means, squares = class_moments(values, labels)
    scores = np.zeros(values.shape[1])
    for own, rest in enumerate(~np.eye(len(sizes), dtype=np.bool_)):
        n_own, n_rest, gaps = sizes[own, 0], sizes[rest].sum(), means[rest] - means[own]
        gap = (sizes[rest] * gaps).sum(axis=0) / n_rest
        rest_squares = (squares[rest] + sizes[rest] * (gaps - gap) ** 2).sum(axis=0)
        variance = squares[own] / max(n_own * (n_own - 1), 1) + rest_squares / max(n_rest * (n_rest - 1), 1)
        scores = np.maximum(scores, np.abs(ratio(gap, np.sqrt(variance))))
    return scores


def information_gain(values: Floats, labels: Ints) -> Floats:
    """Bits of class entropy removed by the best single threshold."""
    n = len(labels)
    counts = np.arange(n + 1)
    n_log_n = counts * np.log2(np.maximum(counts, 1))
    classes, sizes = np.unique(labels, return_counts=True)
    before = n_log_n[n] - n_log_n[sizes].sum()
    scores = []
    for genes in _gene_blocks(values):
        order = np.argsort(genes, axis=1)
        in_order = labels[order[:, :-1]]
        after = np.tile(n_log_n[1:n] + n_log_n[n - 1 : 0 : -1], (len(genes), 1))
        for label, size in zip(classes, sizes, strict=True):
            below = np.cumsum(in_order == label, axis=1)
            after -= n_log_n[below] + n_log_n[size - below]
        after[np.diff(np.take_along_axis(genes, order, axis=1), axis=1) == 0] = before
        scores.append((before - after.min(axis=1)) / n)
    return np.concatenate(scores)


def relief_f(values: Floats, labels: Ints, neighbours: int = 10, stop: Flags | None = None) -> Floats:
    """Mean range-scaled difference to the nearest misses of each class, by its prior, less that to hits."""
    n, stop = len(labels), np.zeros(1, np.bool_) if stop is None else stop
    distances = np.zeros((n, n))
    for genes in _gene_blocks(values):
        if stop[0]:
            return np.zeros(values.shape[1])
        _add_distances(np.pad(_range_scaled(genes), ((0, -len(genes) % 4), (0, 0))), distances)
    order = np.argsort(distances + distances.T, axis=1, kind="stable")
    order = order[order != np.arange(n)[:, None]].reshape(n, n - 1)
    pairs, weights = [], []
    for label, size in zip(*np.unique(labels, return_counts=True), strict=True):
        of_class = labels[order] == label
        nearest = of_class & (of_class.cumsum(axis=1) <= neighbours)
        priors = np.where(
            labels == label, -1.0, size / np.maximum((labels[:, None] != labels).sum(axis=1), 1)
        )
        samples = np.nonzero(nearest)[0]
        pairs.append(np.column_stack([samples, order[nearest]]).astype(np.uint64))
        weights.append(priors[samples] / (n * nearest.sum(axis=1)[samples]))
    listed = np.vstack(pairs), np.concatenate(weights)
    return np.concatenate([_weighted_differences(_range_scaled(x), *listed) for x in _gene_blocks(values)])


def _range_scaled(genes: Floats) -> Floats:
    return ratio(genes - genes.min(axis=1, keepdims=True), np.ptp(genes, axis=1, keepdims=True))


def _gene_blocks(values: Floats) -> Iterator[Floats]:
    return (np.ascontiguousarray(values.T[block], np.float64) for block in row_blocks(*values.T.shape))


@kernel()
def _add_distances(genes: Floats, distances: Floats) -> None:
    """City-block distances below the diagonal; ``genes`` has a multiple of four rows."""
    for sample in range(len(distances)):
        sums = distances[sample]
        for gene in range(0, len(genes), 4):
            a, b, c, d = genes[gene], genes[gene + 1], genes[gene + 2], genes[gene + 3]
            p, q, r, s = a[sample], b[sample], c[sample], d[sample]
            for k in range(sample):
                sums[k] = sums[k] + abs(a[k] - p) + abs(b[k] - q) + abs(c[k] - r) + abs(d[k] - s)


@kernel()
def _weighted_differences(genes: Floats, pairs: NDArray[np.uint64], weights: Floats) -> Floats:
    sums = np.empty(len(genes))
    for gene in range(len(genes)):
        total = 0.0
        for k in range(len(pairs)):
            total += weights[k] * abs(genes[gene, pairs[k, 0]] - genes[gene, pairs[k, 1]])
        sums[gene] = total
    return sums


@kernel()
def _h_statistics(genes: Floats, order: Ints, codes: Ints) -> Floats:
    """Samples with a negative code are left out."""
    n_samples = genes.shape[1]
    statistics = np.empty((len(codes), len(genes)))
    values, classes = np.empty(n_samples), np.empty(n_samples, np.uint64)
    sizes, rank_sums = np.empty(n_samples), np.empty(n_samples)
    for part in range(len(codes)):
        sizes[:] = 0
        n_classes = 0
        for code in codes[part]:
            sizes[max(code, 0)] += code >= 0
            n_classes = max(n_classes, code + 1)
        for gene in range(len(genes)):
            n = 0
            for position in order[gene]:
                sample = np.uint64(position)
                values[np.uint64(n)], classes[np.uint64(n)] = genes[gene, sample], codes[part, sample]
                n += codes[part, sample] >= 0
            rank_sums[:n_classes] = 0
            total, start = 0.0, 0
            for end in range(1, n + 1):
                if end == n or values[np.uint64(end)] != values[np.uint64(start)]:
                    centred_rank = (start + end - n) / 2
                    total += (end - start) * centred_rank**2
                    while start < end:
                        rank_sums[classes[np.uint64(start)]] += centred_rank
                        start += 1
            between = 0.0
            for code in range(n_classes):
                between += rank_sums[code] ** 2 / max(sizes[code], 1.0)
            statistics[part, gene] = (n - 1) * between / total if total else 0.0
    return statistics
