"""Matrices that are already in memory, DataFrames and AnnData, and the latter's h5ad files."""

import warnings
from typing import Any

import numpy as np
import pandas as pd

from pathsieve.errors import InputError
from pathsieve.io import limits
from pathsieve.io.matrix import Matrix, choose_id_column, describes_genes
from pathsieve.io.numbers import find_notation, is_missing, is_number
from pathsieve.io.source import Source
from pathsieve.io.table import as_text, frame_as_text


def is_anndata(value: object) -> bool:
    return all(hasattr(value, name) for name in ("X", "obs", "var_names"))


def from_frame(frame: pd.DataFrame, decimal: str | None) -> Matrix:
    """Ids come from the index or, where that only counts the rows, from a column."""
    name = "The expression table"
    limits.check_matrix(name, *frame.shape)
    names = as_text(frame.columns)
    spelled = {
        i: as_text(frame.iloc[:, i]) for i, dtype in enumerate(frame.dtypes) if dtype.kind not in "fiu"
    }
    texts = [i for i, cells in spelled.items() if not _mostly_numbers(cells)]
    aside = sorted({*texts, *(i for i, heading in enumerate(names) if describes_genes(heading))})
    rows, corner = as_text(frame.index), str(frame.index.name or "")
    if (place := _id_column(frame, names, rows, aside, spelled)) is not None:
        rows, corner = as_text(frame.iloc[:, place]), names[place]
    numbers = [i for i in range(len(names)) if i not in aside and i != place]
    if any(i in spelled for i in numbers):
        columns = [
            _parse(spelled[i], names[i], decimal) if i in spelled else frame.iloc[:, i] for i in numbers
        ]
        values = np.column_stack([pd.Series(c).to_numpy(np.float64, na_value=np.nan) for c in columns])
    else:
        numeric = frame if len(numbers) == len(names) else frame.iloc[:, numbers]
        values = numeric.to_numpy(np.float64, na_value=np.nan)
    info = frame_as_text(frame.iloc[:, [i for i in aside if i != place]])
    return Matrix(name, values, rows, [names[i] for i in numbers], info, corner=corner)


def _id_column(
    frame: pd.DataFrame, names: list[str], rows: list[str], aside: list[int], spelled: dict[int, list[str]]
) -> int | None:
    """The column that holds the ids when the index is mere row numbers, perhaps filtered or shuffled."""
    numbered = frame.index.name is None and all(map(str.isdigit, rows))
    if not numbered or not names:
        return None
    counts_up = all(int(cell) - row in (0, 1) for row, cell in enumerate(rows))
    if 0 in aside and (counts_up or frame.index.dtype.kind == "i"):
        return choose_id_column(names, as_text(frame.iloc[:, 0]), [i for i in aside if i in spelled])
    return 0 if counts_up and 0 in spelled and len(set(spelled[0])) == len(rows) else None


def _mostly_numbers(cells: list[str]) -> bool:
    known = [cell for cell in cells if not is_missing(cell)]
    return 2 * sum(map(is_number, known)) >= len(known)


def _parse(cells: list[str], column: str, decimal: str | None) -> list[float]:
    try:
        return list(map(find_notation(cells, "", decimal).parse, cells))
    except ValueError as error:
        raise InputError(f"The expression table, column {column}: {error}") from None


def from_anndata(data: Any, name: str = "The AnnData object") -> Matrix:
    limits.check_matrix(name, *data.shape)
    if data.X is None:
        raise InputError(f"{name} has no matrix X. Copy the layer that you want into X.")
    stored = data.X if isinstance(data.X, np.ndarray) else data.X[:]
    values = np.asarray(stored.toarray() if hasattr(stored, "toarray") else stored, dtype=np.float64)
    genes, samples = as_text(data.var_names), as_text(data.obs_names)
    return Matrix(name, values.T, genes, samples, frame_as_text(data.var), frame_as_text(data.obs), True)


def read_h5ad(source: Source) -> Matrix:
    try:
        import anndata
        import h5py
    except ImportError:
        raise InputError(
            f"{source.name} is an h5ad file, which needs anndata. Run: pip install anndata"
        ) from None
    try:
        with h5py.File(source.path) as file:
            stored = file["X"]
            shape = getattr(stored, "shape", None) or stored.attrs.get(
                "shape", stored.attrs.get("h5sparse_shape")
            )
            limits.check_matrix(source.name, *map(int, shape))
        with warnings.catch_warnings(action="ignore"):  # about older layouts, which it still reads
            data = anndata.read_h5ad(source.path)
    except InputError:
        raise
    except Exception as error:  # anndata passes on whatever h5py raises
        raise InputError(
            f"{source.name} is HDF5, but not a readable h5ad file with a matrix X ({error}). "
            "Write it again with anndata, or export a table."
        ) from None
    return from_anndata(data, source.name)
