"""h5ad files as they are really written."""

import gzip

import numpy as np
import pytest

from pathsieve.errors import InputError

anndata = pytest.importorskip("anndata")


@pytest.fixture
def data(matrix, sheet):
    return anndata.AnnData(matrix.T, sheet.set_index("sample"))


@pytest.fixture
def saved(tmp_path):
    def saved(data):
        with anndata.settings.override(allow_write_nullable_strings=True):
            data.write_h5ad(tmp_path / "dataset.dat")
        return tmp_path / "dataset.dat"

    return saved


@pytest.mark.filterwarnings("ignore:Transforming to str index")
def test_columns_of_ids_name_rows_that_are_only_numbered(matrix, sheet, saved, load):
    numbered = anndata.AnnData(matrix.T.to_numpy(), sheet[["sample"]], matrix.reset_index()[["gene"]])
    study = load(saved(numbered), sheet[::-1])
    assert (list(study.genes), list(study.samples)) == (list(matrix.index), list(matrix.columns))
    np.testing.assert_array_equal(study.classes.codes, sheet["status"] == "tumor")


def test_only_the_matrix_and_its_annotation_are_read(data, matrix, saved, load):
    import h5py

    data.layers["other"] = data.X + 1
    with h5py.File(path := saved(data), "a") as file:
        file["layers/other"].attrs["encoding-type"] = "from a later anndata"
    np.testing.assert_array_equal(load(path).values, matrix)


def test_a_file_with_only_layers_or_still_zipped_says_what_to_do(data, saved, write, load):
    with pytest.raises(InputError, match="unpacked first"):
        load(write(gzip.compress(saved(data).read_bytes())))
    data.layers["counts"], data.X = data.X, None
    with pytest.raises(InputError, match="Copy the layer"):
        load(saved(data))
