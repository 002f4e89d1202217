"""Neighbour distances under thousands of gene subsets, where a stored signature's numpy would be slow."""

from collections.abc import Iterable, Sequence

import numpy as np

from pathsieve.arrays import Flags, Floats, Ints
from pathsieve.jit import kernel


def second_nearest(
    points: Floats, codes: Ints, features: Floats, subsets: Sequence[Iterable[int]], stop: Flags
) -> Floats:
    """Subsets × samples × classes: the distance to a class's second nearest point, or to its only one."""
    members = [list(subset) for subset in subsets]
    squares = _second_smallest_squares(
        np.ascontiguousarray(points[np.argsort(codes, kind="stable")].T),
        np.cumsum([0, *np.bincount(codes, minlength=2)]),
        np.ascontiguousarray(features),
        np.array([gene for subset in members for gene in subset], np.int64),
        np.cumsum([0, *map(len, members)]),
        stop,
    )
    return np.sqrt(squares, out=squares)


@kernel()
def _second_smallest_squares(
    by_class: Floats, class_starts: Ints, features: Floats, members: Ints, starts: Ints, stop: Flags
) -> Floats:
    found = np.zeros((len(starts) - 1, len(features), len(class_starts) - 1))
    squares = np.empty(by_class.shape[1])
    for subset in range(len(found)):
        if stop[0]:
            break
        for sample in range(len(features)):
            squares[:] = 0.0
            for gene in members[starts[subset] : starts[subset + 1]]:
                own, others = features[sample, gene], by_class[gene]
                for point in range(len(squares)):
                    squares[point] += (others[point] - own) ** 2
            for code in range(len(class_starts) - 1):
                first = second = 1e300
                for square in squares[class_starts[code] : class_starts[code + 1]]:
                    if square < second:
                        first, second = min(first, square), max(first, square)
                found[subset, sample, code] = second if second < 1e300 else first
    return found
