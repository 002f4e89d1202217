"""Any table and summary reads back as it was saved, and text stays text in a spreadsheet."""

import csv
import re

import numpy as np
import pandas as pd
import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st
from pandas.testing import assert_frame_equal

from pathsieve import load_result
from pathsieve.result import Result
from pathsieve.result.tables import column_kinds, read_table, write_table

pytestmark = pytest.mark.usefixtures("no_reports")
PIECES = [*"=+-@'\"\t\r\n ,.#\\1\ufeff\x85\u2028", "NA", "nan", "True", "SUM(A1)", "é"]
texts = st.lists(st.sampled_from(PIECES), max_size=4).map("".join) | st.text(
    st.characters(codec="utf-8", exclude_characters="\0"), max_size=5
)
CELLS = {
    "float64": st.floats(),
    "int64": st.integers(-(2**63), 2**63 - 1),
    "bool": st.booleans(),
    "str": texts,
}
plain = st.none() | st.booleans() | st.integers() | st.floats(allow_nan=False, allow_infinity=False) | texts
summaries = st.recursive(plain, lambda x: st.lists(x, max_size=3) | st.dictionaries(texts, x, max_size=3))


@st.composite
def tables(draw, dtypes=tuple(CELLS)):
    rows, kinds = draw(st.integers(0, 4)), draw(st.lists(st.sampled_from(dtypes), min_size=1, max_size=4))
    columns = [pd.Series(draw(st.lists(CELLS[x], min_size=rows, max_size=rows)), dtype=x) for x in kinds]
    return pd.concat(columns, axis=1).set_axis([draw(texts) for _ in kinds], axis=1)


@settings(max_examples=150)
@given(table=tables())
def test_a_table_reads_back_exactly(table, tmp_path_factory):
    path = tmp_path_factory.getbasetemp() / "table.tsv"
    write_table(table, path)
    assert_frame_equal(read_table(path, column_kinds(table)), table, check_exact=True, check_index_type=False)


@given(table=tables(), facts=summaries, notices=st.lists(texts, unique=True), text=texts)
@example(table=pd.DataFrame(), facts={}, notices=[], text="")
def test_a_result_reads_back_exactly(table, facts, notices, text, tmp_path_factory):
    out = tmp_path_factory.getbasetemp() / "round-trip"
    Result("toy", {"facts": facts}, {"rows": table}, notices, texts={"list.txt": text}).save(out)
    back = load_result(out)
    assert (back.summary, back.notices, back.texts) == ({"facts": facts}, notices, {"list.txt": text})
    assert_frame_equal(back.rows, table, check_exact=True, check_index_type=False)


@settings(max_examples=150)
@given(table=tables(["str"]))
def test_no_cell_is_a_formula(table, tmp_path_factory):
    path = tmp_path_factory.getbasetemp() / "table.tsv"
    write_table(table, path)
    with path.open(encoding="utf-8", newline="") as file:
        rows = list(csv.reader(file, delimiter="\t"))
    assert np.shape(rows) == (len(table) + 1, table.shape[1])
    for cell in (cell.lstrip() for row in rows for cell in row):
        assert not cell.startswith(tuple("=+-@")) or re.fullmatch(r"[+-][\d.]*", cell)


def test_gaps_and_numpy_values_survive(tmp_path):
    table = pd.DataFrame(
        {
            "count": pd.array([1, None], dtype="Int64"),
            "flag": pd.array([True, None], dtype="boolean"),
            "name": pd.Categorical(["NA", None]),
            "odd": pd.Series(["a\0b", "\udce9"], dtype=object),
        }
    )
    summary = {"n": np.int64(3), "x": np.array([1.5, np.inf]), "y": np.array(2.0)}
    Result("toy", summary, {"rows": table}).save(tmp_path / "out")
    back = load_result(tmp_path / "out")
    assert back.summary == {"n": 3, "x": [1.5, None], "y": 2.0}
    assert back.rows.fillna(-1).to_numpy().tolist() == [
        [1, "True", "NA", "a\ufffdb"],
        [-1, "", "", "\\udce9"],
    ]
