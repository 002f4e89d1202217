"""AnnData objects, and their h5ad files."""

import warnings
from typing import Any

import numpy as np
import pandas as pd

from pathsieve.errors import InputError
from pathsieve.io import limits
from pathsieve.io.matrix import Matrix
from pathsieve.io.source import Source
from pathsieve.io.table import ID_HEADING, as_text, frame_as_text


def is_anndata(value: object) -> bool:
    return all(hasattr(value, name) for name in ("X", "obs", "var_names"))


def from_anndata(data: Any, name: str = "The AnnData object") -> Matrix:
    limits.check_matrix(name, *data.shape)
    if data.X is None:
        raise InputError(f"{name} has no matrix X. Copy the layer that you want into X.")
    stored = data.X if isinstance(data.X, np.ndarray) else data.X[:]
    values = np.asarray(stored.toarray() if hasattr(stored, "toarray") else stored, dtype=np.float64)
    genes, samples = frame_as_text(data.var), frame_as_text(data.obs)
    return Matrix(
        name, values.T, _ids(data.var_names, genes), _ids(data.obs_names, samples), genes, samples, True
    )


def _ids(index: pd.Index, annotation: pd.DataFrame) -> list[str]:
    """Given no names, AnnData numbers the rows. A column of ids then names them."""
    ids = as_text(index)
    if ids == [*map(str, range(len(ids)))]:
        for heading, cells in annotation.items():
            if heading and ID_HEADING.fullmatch(heading) and all(cells) and cells.is_unique:
                return list(cells)
    return ids


def read_h5ad(source: Source) -> Matrix:
    try:
        import anndata
        import h5py
    except ImportError:
        raise InputError(
            f"{source.name} is an h5ad file, which needs anndata. Run: pip install anndata"
        ) from None
    try:
        with h5py.File(source.path) as file, warnings.catch_warnings(action="ignore"):  # about older layouts
            if "X" in file:
                limits.check_matrix(source.name, *_shape(file["X"]))
            if "encoding-type" in file.attrs:  # layers, raw and the rest may be several times the size of X
                parts = {
                    name: anndata.io.read_elem(file[name]) for name in ("X", "obs", "var") if name in file
                }
                data = anndata.AnnData(**parts)
            else:  # before anndata 0.8
                data = anndata.read_h5ad(source.path)
    except InputError:
        raise
    except Exception as error:  # anndata passes on whatever h5py raises
        raise InputError(
            f"{source.name} is HDF5, but not a readable h5ad file ({error}). "
            "Write it again with anndata, or export a table."
        ) from None
    return from_anndata(data, source.name)


def _shape(stored: Any) -> list[int]:
    shape = getattr(stored, "shape", None) or stored.attrs.get("shape", stored.attrs.get("h5sparse_shape"))
    return [*map(int, shape)]
