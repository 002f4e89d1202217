"""Sample sheets, and joining them to the matrix by id."""

import os
import re
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from pathsieve.errors import InputError, some
from pathsieve.io import cls, geo
from pathsieve.io.source import Source, open_sources
from pathsieve.io.table import ID_HEADING, frame_as_text, table_of
from pathsieve.study.labels import fold

_FILE_ENDING = re.compile(r"(\.sorted|[._]?aligned\.sortedbycoord\.out)?\.(bam|sam|cram|cel)(\.gz)?$")


@dataclass(frozen=True, eq=False)
class Sheet:
    name: str
    table: pd.DataFrame  # text
    has_ids: bool = True  # otherwise its rows follow the matrix's samples
    notices: tuple[str, ...] = ()

    def best_ids(self, samples: Sequence[str]) -> tuple[int, float]:
        """The column that best names these samples, and how well the two lists agree, from 0 to 1."""
        if not self.has_ids:
            return 0, float(len(self.table) == len(samples))
        keys = set(map(sample_key, samples))
        ranked = []
        for place, name in enumerate(self.table.columns):
            cells = self.table.iloc[:, place]
            shared = len(keys.intersection(map(sample_key, cells.unique())))
            counts_rows = _counts_rows(name, cells)
            agreement = shared / max(len(keys) + len(cells) - shared, 1)
            if counts_rows and agreement < 1:  # row numbers would pair samples by accident
                continue
            ranked.append((agreement, not counts_rows, bool(name and ID_HEADING.fullmatch(name)), -place))
        agreement, _, _, place = max(ranked, default=(0.0, False, False, 0))
        return -place, agreement


def _counts_rows(name: str, cells: pd.Series) -> bool:
    return not name and any(set(cells) == set(map(str, range(x, x + len(cells)))) for x in (0, 1))


def read_sheets(samples: Any) -> list[Sheet]:
    """Every table that could be the sample sheet: a workbook has several."""
    if isinstance(samples, str | os.PathLike):
        return sheets_in(open_sources(samples))
    if isinstance(samples, Mapping | pd.Series):
        series = pd.Series(samples)
        samples = series.to_frame(cls.COLUMN if series.name is None else series.name)
        if isinstance(samples.index, pd.RangeIndex):
            return [Sheet("The labels", frame_as_text(samples), has_ids=False)]
    if isinstance(samples, pd.DataFrame):
        return [Sheet("The sample sheet", frame_as_text(samples, index=True))]
    if isinstance(samples, list | tuple | np.ndarray | pd.Categorical) and np.ndim(samples) == 1:
        return read_sheets(pd.Series(samples))
    raise InputError(
        f"Samples must be a path, a DataFrame or a list of labels, not {type(samples).__name__}."
    )


def sheets_in(sources: list[Source]) -> list[Sheet]:
    sheets, errors = [], []
    for source in sources:
        try:
            sheets.append(_read_sheet(source))
        except InputError as error:
            errors.append(error)
    if errors and not sheets:
        raise errors[0]
    return sheets


def _read_sheet(source: Source) -> Sheet:
    if cls.is_cls(source):
        table, notices = cls.read_cls(source)
        return Sheet(source.name, table, has_ids=False, notices=tuple(notices))
    if geo.is_series_matrix(source):
        header, table = geo.series_header(source)
        table.insert(0, "geo_accession", header.names[1:], allow_duplicates=True)
        return Sheet(source.name, table)
    return Sheet(source.name, table_of(source))


def sample_key(sample: str) -> str:
    """The same for an id as R, Excel or an aligner's file name has changed it."""
    key = fold(sample)
    if _FILE_ENDING.search(key):
        key = _FILE_ENDING.sub("", re.split(r"[/\\]", key)[-1])
    key = re.sub(r"^x(?=\d)", "", re.sub(r"[\W_]+", ".", key)).strip(".")
    return (key.removesuffix(".0").lstrip("0") or "0") if key.removesuffix(".0").isdigit() else key


def join(sheet: Sheet, samples: list[str], matrix_name: str) -> tuple[pd.DataFrame, list[str]]:
    """The sheet's rows under the matrix's ids, for the samples that both have."""
    if not sheet.has_ids:
        if len(sheet.table) != len(samples):
            raise InputError(
                f"{sheet.name} has {len(sheet.table)} labels, but {matrix_name} has {len(samples)} samples. "
                "Labels without ids must follow the samples one for one: check that the two belong together."
            )
        return sheet.table.set_axis(samples), list(sheet.notices)
    place, agreement = sheet.best_ids(samples)
    if not agreement:
        listed = (cells for name, cells in sheet.table.items() if not _counts_rows(name, cells))
        ids = some(next(listed, ()), 3) or "no rows"
        raise InputError(
            f"No sample of {matrix_name} ({some(samples, 3)}) is in {sheet.name} ({ids}). "
            "One column of the sheet must hold the same ids as the expression data."
        )
    ids = sheet.table.iloc[:, place].tolist()
    row_of = _match(ids, samples, sheet.name)
    if not row_of:
        raise InputError(
            f"The ids of {sheet.name} and {matrix_name} do not match one to one. Spell them alike."
        )
    others = [i for i, name in enumerate(sheet.table.columns) if i != place and name]
    table = sheet.table.iloc[list(row_of.values()), others].set_axis(list(row_of))
    respelled = sorted(f"{sample} = {ids[row]}" for sample, row in row_of.items() if sample != ids[row])
    unmatched = sorted({*ids} - {ids[row] for row in row_of.values()} - {""})
    lists = {
        "Sample ids matched despite their spelling": respelled,
        "Not in the sample sheet": sorted(set(samples) - set(row_of)),
        "In the sample sheet, but without expression data": unmatched,
    }
    notices = [f"{what} ({len(found)}): {some(found)}." for what, found in lists.items() if found]
    if str(sheet.table.columns[place]) in samples:
        raise InputError(f"{sheet.name} begins with a sample, not with column names. Add a header line.")
    return table, notices


def _match(ids: list[str], samples: list[str], name: str) -> dict[str, int]:
    """Exact ids first; the rest where their keys pair one to one."""
    keys = set(map(sample_key, samples))
    check_unique([id_ for id_ in ids if sample_key(id_) in keys], name)
    exact = {id_: row for row, id_ in enumerate(ids)}
    row_of = {sample: exact[sample] for sample in samples if sample in exact}
    loose_rows = [(sample_key(id_), row) for row, id_ in enumerate(ids) if id_ and id_ not in row_of]
    loose_samples = [(sample_key(sample), sample) for sample in samples if sample not in row_of]
    in_sheet, in_matrix = (Counter(key for key, _ in pairs) for pairs in (loose_rows, loose_samples))
    by_key = dict(loose_rows)
    return row_of | {
        sample: by_key[key] for key, sample in loose_samples if in_sheet[key] == in_matrix[key] == 1
    }


def check_unique(samples: Sequence[str], name: str) -> None:
    if repeated := sorted(sample for sample, count in Counter(samples).items() if count > 1):
        raise InputError(
            f"{name} repeats these sample ids: {some(repeated)}. Give each sample its own id; "
            "samples of one patient are tied together with --group."
        )
