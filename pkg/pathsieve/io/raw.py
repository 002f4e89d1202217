"""A cohort's matrix and sample sheet, read and joined, before any value is changed."""

import os
import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from pathsieve.arrays import Floats, Names
from pathsieve.errors import InputError, some
from pathsieve.io.annotation import PATIENT_HEADING, Annotation, named_columns
from pathsieve.io.expression import orient, read_matrix
from pathsieve.io.helpers import helpers
from pathsieve.io.matrix import Matrix
from pathsieve.io.numbers import MISSING
from pathsieve.io.provenance import describe_input
from pathsieve.io.sheet import Sheet, check_unique, join, read_sheets, sheets_in
from pathsieve.io.source import open_sources
from pathsieve.io.table import as_text
from pathsieve.options.study import CohortOptions
from pathsieve.study.ids import caseless, date_like
from pathsieve.study.rearrange import rearranged

# What counting tools and spreadsheets add below the genes.
_SUMMARY_ROW = re.compile(
    r"__.+|N_(unmapped|multimapping|noFeature|ambiguous)|(?i:(grand )?totals?|sum|mean|average)"
)
_CLINICAL_ROW = re.compile(
    r"label|class|target|outcome|response|group|batch|age|sex|gender|stage|grade|time|event|status"
    r"|(os|pfs|dfs|rfs|dss|(overall.)?survival)([ ._]?(time|event|status|days|months|years))?",
    re.IGNORECASE,
)
LARGEST_VALUE = 1e100


@dataclass(eq=False)
class Raw:
    name: str
    matrix: Matrix | None
    annotation: Annotation
    inputs: dict[str, dict[str, str]]
    owns_values: bool  # they came from a file, and are not the user's own array

    def take_values(self) -> tuple[Floats, Names]:
        """Features × the annotation's samples, both sorted. The matrix is used up."""
        matrix, self.matrix = self.matrix, None
        assert matrix is not None
        rows = np.array(sorted(self._feature_rows(matrix), key=matrix.rows.__getitem__), dtype=np.int64)
        columns = pd.Index(matrix.columns).get_indexer(self.annotation.table.index)
        values = rearranged(matrix.values, rows, columns, overwrite=self.owns_values)
        ids = np.array(matrix.rows, dtype=object)[rows]
        if max(np.fmax.reduce(values, axis=None), -np.fmin.reduce(values, axis=None)) > LARGEST_VALUE:
            row, column = np.argwhere(np.abs(values) > LARGEST_VALUE)[0]
            raise InputError(
                f"{self.name}: {ids[row]} in sample {self.annotation.table.index[column]} is "
                f"{values[row, column]}, perhaps the log of zero. Give unlogged values, log(x + 1), or NA."
            )
        return values, ids

    def _feature_rows(self, matrix: Matrix) -> list[int]:
        notices = self.annotation.notices
        unnamed = {row for row, id_ in enumerate(matrix.rows) if id_ in MISSING}
        summaries = {row for row, id_ in enumerate(matrix.rows) if _SUMMARY_ROW.fullmatch(id_)}
        if unnamed:
            notices.append(f"Left out {len(unnamed):,} rows without an id.")
        if summaries:
            notices.append(
                "Left out rows that are not genes: "
                f"{some(sorted(matrix.rows[i].lstrip('_') for i in summaries))}."
            )
        if dates := sorted(date_like(matrix.rows)):
            notices.append(
                f"A spreadsheet seems to have turned gene names into dates: {some(dates, 20)}. They are "
                "kept as they are and match no gene set; restore them from the original file."
            )
        if not (rows := sorted({*range(len(matrix.rows))} - unnamed - summaries)):
            raise InputError(f"{self.name} has no named genes. Put the ids in its first column.")
        return rows


def read_raw(
    options: CohortOptions,
    *,
    keep_unlisted: bool = False,
    count_known: Callable[[Sequence[str]], int] | None = None,
    more_columns: Sequence[str] = (),
) -> Raw:
    """``count_known`` counts a signature's features among some ids, which shows where the genes lie."""
    matrix, sheets, inputs = _read_files(options)
    wanted = [*named_columns(options), *more_columns]
    if options.samples is None:
        matrix = _with_row_numbers(matrix, wanted)
    sheet, samples_in_rows = _best_sheet(matrix, sheets, given=options.samples is not None)
    if samples_in_rows is None and count_known and not matrix.oriented:
        across, down = count_known(matrix.columns), count_known(matrix.rows)
        samples_in_rows = None if across == down else across > down
    matrix = _without_blank_samples(orient(matrix, samples_in_rows, wanted))
    check_unique(matrix.columns, matrix.name)
    notices = list(matrix.notices)
    if len(matrix.row_info.columns):
        notices.append(
            f"Set aside columns that describe the genes: {some(x or '(unnamed)' for x in matrix.row_info)}."
        )
    table = (
        matrix.column_info.set_axis(matrix.columns)
        if matrix.column_info.size
        else pd.DataFrame(index=matrix.columns)
    )
    if sheet is not None:
        joined, joining = join(sheet, matrix.columns, matrix.name)
        notices += joining
        if matrix.corner and not samples_in_rows and _names_sample(sheet, matrix):
            raise InputError(
                f"{matrix.name}: the first column, {matrix.corner}, is a sample, so the genes have no ids. "
                "Add a first column that names them."
            )
        carried = table.drop(columns=[name for name in table.columns if name in joined.columns])
        table = pd.concat([joined, carried], axis=1, join="outer" if keep_unlisted else "inner")
    matrix, table = _move_clinical_rows(matrix, table, wanted)
    annotation = Annotation(table, options.decimal, notices)
    annotation.select(options.where)
    annotation.keep(_has_values(matrix)[annotation.table.index], "empty or all zero")
    return Raw(matrix.name, matrix, annotation, inputs, isinstance(options.expression, str | os.PathLike))


def _read_files(options: CohortOptions) -> tuple[Matrix, list[Sheet], dict[str, dict[str, str]]]:
    sheets = [] if options.samples is None else read_sheets(options.samples)
    if isinstance(options.expression, str | os.PathLike):
        largest, *others = open_sources(options.expression)
        with helpers() as pool:
            checksum = pool.submit(describe_input, options.expression)
            matrix = read_matrix(largest, options.decimal)
        inputs = {"expression": checksum.result()}
        if others:
            matrix = replace(matrix, notices=(*matrix.notices, f"Expression was read from {largest.name}."))
        if options.samples is None:
            with suppress(InputError):
                sheets = sheets_in(others)
        sheets = [sheet for sheet in sheets if sheet.name != largest.name or not others]
    else:
        matrix = read_matrix(options.expression, options.decimal)
        inputs = {"expression": describe_input(matrix)}
    if options.samples is not None:
        inputs["samples"] = describe_input(options.samples)
    return matrix, sheets, inputs


def _with_row_numbers(matrix: Matrix, wanted: list[str]) -> Matrix:
    """Samples in rows may have no ids, so that the first column holds their classes or patients."""
    named = caseless(matrix.corner) in map(caseless, wanted) or PATIENT_HEADING.fullmatch(matrix.corner)
    if matrix.oriented or not named or len(set(matrix.rows)) == len(matrix.rows):
        return matrix
    first = pd.DataFrame({matrix.corner: matrix.rows}, dtype=object)
    numbered = replace(
        matrix,
        rows=[f"row{row:0{len(str(len(first)))}d}" for row in range(1, len(first) + 1)],
        row_info=pd.concat([first, matrix.row_info.reset_index(drop=True)], axis=1),
        corner="",
    )
    return orient(numbered, True)


def _best_sheet(matrix: Matrix, sheets: list[Sheet], *, given: bool) -> tuple[Sheet | None, bool | None]:
    """The sheet that best names one side of the matrix, and whether that side is its rows."""
    best: tuple[float, Sheet | None, bool | None] = (0.0, sheets[0] if given and sheets else None, None)
    for sheet in sheets:
        across = sheet.best_ids(matrix.columns)[1]
        settled = matrix.oriented or (across > 0.5 and sheet.has_ids)
        down = 0.0 if settled else sheet.best_ids(matrix.rows)[1]
        if max(across, down) > best[0] and (given or across > 0.5):
            best = (max(across, down), sheet, None if across == down else down > across)
    return best[1:]


def _names_sample(sheet: Sheet, matrix: Matrix) -> bool:
    return sheet.has_ids and matrix.corner in set(sheet.table.iloc[:, sheet.best_ids(matrix.columns)[0]])


def _without_blank_samples(matrix: Matrix) -> Matrix:
    """Empty columns are spacers, but values without a sample's name cannot be used."""
    blank = [i for i, sample in enumerate(matrix.columns) if not sample]
    if not blank:
        return matrix
    if len(blank) == len(matrix.columns) or not np.isnan(matrix.values[:, blank]).all():
        raise InputError(
            f"{matrix.name}: sample number {blank[0] + 1} has no name. Name it, or remove its values."
        )
    named = [i for i, sample in enumerate(matrix.columns) if sample]
    info = matrix.column_info.iloc[named] if matrix.column_info.size else matrix.column_info
    return replace(
        matrix, values=matrix.values[:, named], columns=[matrix.columns[i] for i in named], column_info=info
    )


def _move_clinical_rows(
    matrix: Matrix, table: pd.DataFrame, wanted: list[str]
) -> tuple[Matrix, pd.DataFrame]:
    """An outcome or covariate stored among the genes must not be taken for one."""
    asked, listed = set(map(caseless, wanted)), {caseless(name): i for i, name in enumerate(table.columns)}
    ids, table = list(matrix.rows), table.copy()
    for row, id_ in enumerate(matrix.rows):
        name, clinical = caseless(id_), _CLINICAL_ROW.fullmatch(id_)
        if not (clinical or name in asked or name in listed):
            continue
        cells = pd.Series(as_text(matrix.values[row]), matrix.columns, dtype=object)[table.index]
        if name not in listed:
            table[id_] = cells
        elif not clinical and not _same_numbers(cells, table.iloc[:, listed[name]]):
            continue  # a gene that shares its name with a column, such as TP53 with a mutation status
        ids[row] = f"__{id_}"  # as htseq-count marks a row that is no gene
    return replace(matrix, rows=ids), table


def _same_numbers(first: pd.Series, second: pd.Series) -> bool:
    left, right = (pd.to_numeric(cells, errors="coerce").to_numpy(np.float64) for cells in (first, second))
    return np.array_equal(left, right, equal_nan=True)


def _has_values(matrix: Matrix) -> pd.Series:
    if len(matrix.rows) < 20:  # a handful of genes may all be zero in earnest
        return pd.Series(~np.isnan(matrix.values).all(axis=0), matrix.columns)
    found = np.count_nonzero(np.abs(matrix.values[:200]) > 0, axis=0)
    found[found == 0] = np.count_nonzero(np.abs(matrix.values[:, found == 0]) > 0, axis=0)
    return pd.Series(found > 0, matrix.columns)
