"""Tables as tab-separated text that is safe to open in a spreadsheet, and reads back the same."""

import csv
import re
from itertools import groupby
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa
from pyarrow import compute
from pyarrow import csv as arrow_csv

# Text that a spreadsheet would run. It gains a leading apostrophe, as does such text after apostrophes.
FORMULA = r"'*(?:[=@\t\r\n]|\s+[=@+-]|[+-](?![\d.]*\Z))"
ESCAPE, UNESCAPE = re.compile(f"^(?={FORMULA})"), re.compile(f"^'(?={FORMULA})")
NEEDS_QUOTES = re.compile('[\t\r\n"\ufeff]')
KINDS = {"f": "number", "i": "integer", "u": "integer", "b": "flag"}
ARROW_TYPES = {"number": "float64", "integer": "int64", "flag": "bool", "text": "string"}
WITH_GAPS = {"integer": "number", "flag": "text"}
CELLS_AT_ONCE = 500_000
LONGEST_ROW = 1 << 26  # bytes


def column_kinds(table: pd.DataFrame) -> list[str]:
    kinds = [KINDS.get(dtype.kind, "text") for dtype in table.dtypes]
    return [WITH_GAPS.get(x, x) if gap else x for x, gap in zip(kinds, table.isna().any(), strict=True)]


def write_table(table: pd.DataFrame, path: Path) -> None:
    """Unknown numbers are NA; unknown text is empty, since NA can be a name."""
    kinds = column_kinds(table)
    step = max(1, CELLS_AT_ONCE // max(len(kinds), 1))
    runs = [(kind, [*run]) for kind, run in groupby(range(len(kinds)), kinds.__getitem__)]
    with path.open("w", encoding="utf-8", newline="") as file:
        file.write("\t".join(_as_cell(name) or '""' for name in table.columns) + "\n")
        for first in range(0, len(table) if kinds else 0, step):
            rows = table.iloc[first : first + step]
            parts = [_joined(rows.iloc[:, run[0] : run[-1] + 1], kind) for kind, run in runs]
            lines = compute.binary_join_element_wise(*parts, "\t")
            file.writelines((line or '""') + "\n" for line in lines.to_pylist())


def read_table(path: Path, kinds: list[str]) -> pd.DataFrame:
    if not kinds:
        return pd.DataFrame()
    with path.open(encoding="utf-8", newline="") as file:
        names = next(csv.reader(file, delimiter="\t"))  # pandas would rename those that are empty or repeated
    types = {str(position): pa.type_for_alias(ARROW_TYPES[kind]) for position, kind in enumerate(kinds)}
    with path.open("rb") as stream:  # Arrow reads back every digit, whatever the version of pandas
        table: pd.DataFrame = arrow_csv.read_csv(
            stream,
            arrow_csv.ReadOptions(
                column_names=list(types), skip_rows_after_names=1, block_size=LONGEST_ROW, use_threads=False
            ),
            arrow_csv.ParseOptions(delimiter="\t", newlines_in_values=True),
            arrow_csv.ConvertOptions(column_types=types, null_values=["NA"]),
        ).to_pandas()
    for position, kind in enumerate(kinds):
        if kind == "text":
            table.isetitem(position, table.iloc[:, position].str.replace(UNESCAPE, "", regex=True))
    return table.set_axis([UNESCAPE.sub("", name) for name in names], axis=1)


def _joined(columns: pd.DataFrame, kind: str) -> Any:
    """For each row, the cells of neighbouring columns of one kind, with tabs between them."""
    if kind in ("number", "integer"):
        numbers = (
            columns.to_numpy(np.float64, na_value=np.nan) if kind == "number" else columns.to_numpy(np.int64)
        )
        # Arrow writes the fewest digits that read back the same, many times faster than pandas.
        cells = pa.array(numbers.ravel(), from_pandas=True).cast(pa.string()).fill_null("NA")
    else:
        pairs = zip(columns.astype(object).to_numpy().ravel(), columns.isna().to_numpy().ravel(), strict=True)
        cells = pa.array(["" if unknown else _as_cell(value) for value, unknown in pairs], pa.string())
    starts = np.arange(0, len(cells) + 1, columns.shape[1], dtype=np.int32)
    return compute.binary_join(pa.ListArray.from_arrays(starts, cells), "\t")


def _as_cell(value: object) -> str:
    text = ESCAPE.sub("'", str(value).replace("\0", "\ufffd").encode(errors="backslashreplace").decode())
    return '"' + text.replace('"', '""') + '"' if NEEDS_QUOTES.search(text) else text
