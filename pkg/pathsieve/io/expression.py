"""Any expression input as a matrix with features in rows. Content decides the format."""

import os
import re
from collections.abc import Collection
from dataclasses import replace
from typing import Any

import pandas as pd

from pathsieve.errors import InputError
from pathsieve.io import gct, geo, h5ad
from pathsieve.io.frame import from_frame
from pathsieve.io.matrix import Matrix, read_plain
from pathsieve.io.source import HDF5, Source, open_source
from pathsieve.io.table import find_header
from pathsieve.study.ids import caseless, share_recognised


def read_matrix(expression: Any, decimal: str | None = None) -> Matrix:
    """From a path, an opened source, a DataFrame, one sample's Series, or AnnData."""
    if isinstance(expression, str | os.PathLike):
        expression = open_source(expression)
    if isinstance(expression, Source):
        matrix = _read_file(expression, decimal)
    elif isinstance(expression, pd.Series):
        sample = "sample" if expression.name is None else expression.name
        matrix = from_frame(expression.to_frame(0), decimal)
        matrix = replace(matrix, columns=[str(sample)] * len(matrix.columns), oriented=True)
    elif isinstance(expression, pd.DataFrame):
        matrix = from_frame(expression, decimal)
    elif h5ad.is_anndata(expression):
        matrix = h5ad.from_anndata(expression)
    else:
        raise InputError(
            f"Expression must be a path, a DataFrame or AnnData, not {type(expression).__name__}: "
            "genes and samples need names."
        )
    if not matrix.values.size:
        raise InputError(
            f"{matrix.name} holds no numbers. Expected a row for each gene, a column for each sample."
        )
    return matrix


def _read_file(source: Source, decimal: str | None) -> Matrix:
    if source.magic == HDF5:
        return h5ad.read_h5ad(source)
    for recognises, read in (
        (gct.is_gct, gct.read_gct),
        (gct.is_res, gct.read_res),
        (geo.is_series_matrix, geo.read_series_matrix),
        (geo.is_soft, geo.read_soft),
    ):
        if recognises(source):
            return read(source, decimal)
    if source.first_line.startswith("%%MatrixMarket"):
        raise InputError(f"{source.name} is a Matrix Market file, which has no names. Save it as h5ad.")
    return read_plain(source, find_header(source), decimal)


def orient(matrix: Matrix, samples_in_rows: bool | None, named_columns: Collection[str] = ()) -> Matrix:
    """Put features in rows. Without word from the sample sheet or a signature, the ids decide."""
    if matrix.oriented:
        return matrix
    if samples_in_rows is None:
        samples_in_rows = _looks_transposed(matrix, named_columns)
    if not samples_in_rows:
        return replace(matrix, oriented=True)
    notices = (*matrix.notices, "Samples are in the rows of the expression table, and genes in its columns.")
    return replace(matrix.transposed(), oriented=True, notices=notices)


def _looks_transposed(matrix: Matrix, named_columns: Collection[str]) -> bool:
    named = set(map(caseless, named_columns))
    if any(caseless(name) in named for name in [*matrix.columns, *matrix.row_info.columns]):
        return True
    n_rows, n_columns = matrix.values.shape
    if n_rows > 5_000 and n_rows > 5 * n_columns:
        return False
    across, down = share_recognised(matrix.columns), share_recognised(matrix.rows)
    if abs(across - down) > 0.4:
        return across > down
    by_corner = re.match("sample|patient|subject", matrix.corner, re.IGNORECASE) and n_columns > n_rows
    return bool(by_corner) or n_columns > max(1_000, 5 * n_rows)
