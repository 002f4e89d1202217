"""Neighbour distances under thousands of gene subsets, where a stored signature's numpy would be slow.

A beam's subsets are children of a few parents. Taken in sorted order, each reuses the sums of the one before.
"""

from collections.abc import Iterable, Sequence

import numpy as np

from pathsieve.arrays import Flags, Floats, Ints
from pathsieve.jit import kernel

_FAR_BITS = int(np.float64(1e300).view(np.int64))


def second_nearest(
    points: Floats, codes: Ints, features: Floats, subsets: Sequence[Iterable[int]], stop: Flags
) -> Floats:
    """Subsets × samples × classes: the distance to a class's second nearest point, or to its only one."""
    members = [list(subset) for subset in subsets]
    order = sorted(range(len(members)), key=members.__getitem__)
    class_starts = np.cumsum([0, *np.bincount(codes, minlength=2)])
    squares = np.zeros((len(members), len(features), len(class_starts) - 1))
    _second_smallest_squares(
        np.ascontiguousarray(points[np.argsort(codes, kind="stable")].T),
        class_starts,
        np.ascontiguousarray(features),
        np.array([gene for place in order for gene in members[place]], np.int64),
        np.cumsum([0, *(len(members[place]) for place in order)]),
        np.zeros((1 + max(map(len, members), default=0), len(points))),
        squares,
        stop,
    )
    return np.asarray(np.sqrt(squares[np.argsort(order)]))


@kernel()
def _second_smallest_squares(
    by_class: Floats,
    class_starts: Ints,
    features: Floats,
    members: Ints,
    starts: Ints,
    sums: Floats,
    found: Floats,
    stop: Flags,
) -> None:
    """Row k of ``sums`` holds the squared distances over the current subset's first k genes."""
    sum_bits, found_bits = sums.view(np.int64), found.view(np.int64)
    for sample in range(len(features)):
        if stop[0]:
            break
        previous = members[:0]
        for subset in range(len(found)):
            genes, shared = members[starts[subset] : starts[subset + 1]], 0
            while shared < min(len(genes), len(previous)) and genes[shared] == previous[shared]:
                shared += 1
            for depth in range(shared, len(genes)):
                own, others = features[sample, genes[depth]], by_class[genes[depth]]
                before, after = sums[depth], sums[depth + 1]
                for point in range(len(after)):
                    after[point] = before[point] + (others[point] - own) ** 2
            for code in range(len(class_starts) - 1):
                own_class = sum_bits[len(genes), class_starts[code] : class_starts[code + 1]]
                found_bits[subset, sample, code] = _second_smallest(own_class)
            previous = genes


@kernel()
def _second_smallest(bits: Ints) -> int:
    """Of squares, read as integers: those sort alike, and their minimum vectorises."""
    first = second = _FAR_BITS
    for k in range(len(bits)):
        first = min(first, bits[k])
    ties = 0
    for k in range(len(bits)):
        ties += bits[k] == first
        second = min(second, bits[k] if bits[k] > first else _FAR_BITS)
    return second if ties == 1 and len(bits) > 1 else first
