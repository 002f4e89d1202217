"""The rows of a matrix in text, read block by block into one array.

Arrow parses each regular block. A block that it refuses is read row by row, which accepts what is
merely untidy and names the line of what is wrong.
"""

import re
from collections import deque
from collections.abc import Iterator
from concurrent.futures import Future
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pyarrow as pa
from pyarrow import csv as arrow_csv

from pathsieve.arrays import Floats
from pathsieve.errors import InputError
from pathsieve.io import limits
from pathsieve.io.helpers import MOST_HELPERS, helpers
from pathsieve.io.numbers import MISSING, Notation
from pathsieve.io.source import Block, Source
from pathsieve.io.table import Row, fit_row, lines_of, split_rows, trimmed

Part = tuple[list[list[str]], Floats]  # the text columns, and rows x numeric columns


@dataclass(frozen=True)
class Layout:
    """Where the body starts and what each column holds."""

    source: Source
    delimiter: str
    skip: int
    names: list[str]
    text_columns: list[int]
    number_columns: list[int]
    notation: Notation
    end_marker: str = ""

    @cached_property
    def leading_text(self) -> re.Pattern[str] | None:
        """Matches the text cells of a line, if they all come before its numbers."""
        first = len(self.text_columns)
        if self.notation.doubtful or self.number_columns != [*range(first, len(self.names))]:
            return None
        mark = re.escape(self.delimiter)
        return re.compile(f'(?:(?:"[^"]*")+{mark}|(?![ "])[^{mark}]*{mark}){{{first}}}')


def read_body(layout: Layout) -> Part:
    name, width = layout.source.name, len(layout.number_columns)
    texts: list[list[str]] = [[] for _ in layout.text_columns]
    values, filled = np.empty((0, width)), 0
    for share_read, (more_texts, more_values) in _parts(layout):
        start, filled = filled, filled + len(more_values)
        if filled > len(values):
            expected = filled / share_read  # only roughly: rows differ in length
            limits.check_matrix(name, max(filled, int(0.7 * expected)), width, values.nbytes)
            if start:
                values.resize((int(1.02 * expected) + 1, width), refcheck=False)  # never held twice
            else:
                values = np.empty((int(1.2 * expected) + 1, width))  # untouched pages cost nothing
        values[start:filled] = more_values
        for column, more in zip(texts, more_texts, strict=True):
            column.extend(more)
    limits.check_size(name, filled, width)
    values.resize((filled, width), refcheck=False)
    return texts, values


def _parts(layout: Layout) -> Iterator[tuple[float, Part]]:
    pending: deque[tuple[float, Future[Part]]] = deque()
    with helpers() as pool:
        for block in layout.source.blocks(layout.skip):
            end = block.text.find(layout.end_marker) if layout.end_marker else -1
            block = block._replace(text=block.text[:end]) if end >= 0 else block
            pending.append((block.share_read, pool.submit(_parse, layout, block)))
            if len(pending) > MOST_HELPERS:
                yield pending[0][0], pending.popleft()[1].result()
            if end >= 0:
                break
        else:
            if layout.end_marker:
                raise InputError(
                    f"{layout.source.name} is cut short: {layout.end_marker} is missing. Download it again."
                )
        for share_read, future in pending:
            yield share_read, future.result()


def _parse(layout: Layout, block: Block) -> Part:
    if block.text.isspace():
        block = block._replace(text="")
    return _parse_regular(layout, block) or _parse_by_row(layout, block)


def _parse_regular(layout: Layout, block: Block) -> Part | None:
    if (pattern := layout.leading_text) is None:
        return None
    mark, width = layout.delimiter, len(layout.number_columns)
    starts, numbers = [], []
    for line in filter(None, block.text.split("\n")):
        if line[0] == "#" or not (start := pattern.match(line)):
            return None
        rest = line[start.end() :]
        if (extra := rest.count(mark) + 1 - width) and not (extra > 0 and rest.endswith(mark * extra)):
            return None
        starts.append(start[0])
        numbers.append(rest[: len(rest) - extra])
    cells = [cells for _, cells in split_rows(starts, mark)]
    values = _parse_numbers(mark.join([*numbers, ""]), mark, layout.notation.decimal)
    if values is None or len(values) != len(cells) * width or layout.names[0] in (row[0] for row in cells):
        return None
    return [[row[i] for row in cells] for i in layout.text_columns], values.reshape(-1, width)


def _parse_numbers(text: str, mark: str, decimal: str) -> Floats | None:
    """As one long column, which Arrow reads twice as fast as a thousand short ones."""
    data = np.frombuffer(text.encode(), np.uint8)
    to_newline = np.uint8((ord("\n") - ord(mark)) % 256)
    data = data + (data == ord(mark)) * to_newline  # ten times str.replace's speed
    try:
        table = arrow_csv.read_csv(
            pa.BufferReader(pa.py_buffer(data)),
            arrow_csv.ReadOptions(column_names=["x"], use_threads=False, block_size=len(data) + 1),
            arrow_csv.ParseOptions(delimiter=mark, ignore_empty_lines=False),
            arrow_csv.ConvertOptions(
                column_types={"x": pa.float64()}, null_values=list(MISSING), decimal_point=decimal
            ),
        )
    except pa.ArrowInvalid:
        return None
    return np.asarray(table.column(0).to_numpy())


def _parse_by_row(layout: Layout, block: Block) -> Part:
    texts: list[list[str]] = [[] for _ in layout.text_columns]
    values = []
    for row in split_rows(lines_of(block.text), layout.delimiter, block.first_line):
        if _is_note(layout, trimmed(row[1])):
            continue
        cells = _whole_row(layout, row)
        values.append(_numbers(layout, row[0], cells))
        for column, i in zip(texts, layout.text_columns, strict=True):
            column.append(cells[i])
    return texts, np.array(values).reshape(len(values), len(layout.number_columns))


def _is_note(layout: Layout, cells: list[str]) -> bool:
    """A comment, or the header again. ``#N/A`` with a full row of values is a gene that lost its name."""
    comment = cells[0].startswith("#") and (len(cells) < len(layout.names) or cells[0].startswith("# "))
    return comment or cells == trimmed(layout.names)


def _whole_row(layout: Layout, row: Row) -> list[str]:
    line, cells = row
    footnote = len(cells) == 1 and " " in cells[0] and "\n" not in cells[0]
    if len(cells) <= layout.number_columns[-1] and not footnote:
        raise InputError(
            f"{layout.source.name}, line {line}: {len(cells)} fields, but the header has "
            f"{len(layout.names)}. The file is cut short, or this line lost a value or has a stray quote."
        )
    return fit_row(layout.source.name, row, len(layout.names))


def _numbers(layout: Layout, line: int, cells: list[str]) -> Floats:
    numeric = [cells[i] for i in layout.number_columns]
    if layout.notation.decimal == "." and not layout.notation.doubtful:
        try:
            return np.array(["nan" if cell in MISSING else cell for cell in numeric], dtype=np.float64)
        except ValueError:
            pass
    values = np.empty(len(numeric))
    for place, cell in enumerate(numeric):
        try:
            values[place] = layout.notation.parse(cell)
        except ValueError as error:
            column = layout.names[layout.number_columns[place]]
            raise InputError(f"{layout.source.name}, line {line}, column {column}: {error}") from None
    return values
