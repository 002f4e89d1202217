"""Choosing and ordering the rows and columns of a large matrix without holding it twice."""

import numpy as np

from pathsieve.arrays import Floats, Ints, row_blocks


def rearranged(values: Floats, rows: Ints, columns: Ints | None = None, *, overwrite: bool) -> Floats:
    """``values[rows][:, columns]``, C-contiguous; with ``overwrite`` it may reuse the memory of ``values``."""
    columns = np.arange(values.shape[1]) if columns is None else columns
    if not (overwrite and values.flags.carray and 2 * len(rows) * len(columns) > values.size):
        result = np.empty((len(rows), len(columns)))
        for block in row_blocks(len(rows), values.shape[1]):
            result[block] = values[rows[block]].take(columns, axis=1)
        return result
    narrowed = values.ravel()[: len(values) * len(columns)].reshape(len(values), -1)
    if not np.array_equal(columns, np.arange(values.shape[1])):
        for block in row_blocks(*values.shape):
            narrowed[block] = values[block].take(columns, axis=1)
    _permute_rows(narrowed, [*rows.tolist(), *np.setdiff1d(np.arange(len(values)), rows).tolist()])
    return narrowed[: len(rows)]


def _permute_rows(values: Floats, source: list[int]) -> None:
    """Row i receives row ``source[i]``, one cycle of the permutation at a time."""
    for first in range(len(source)):
        if source[first] == first:
            continue
        held, row = values[first].copy(), first
        while source[row] != first:
            values[row] = values[source[row]]
            source[row], row = row, source[row]
        values[row], source[row] = held, row
