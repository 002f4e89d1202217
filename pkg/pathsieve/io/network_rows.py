"""The rows of an edge list, a block at a time, with only the columns that matter."""

import csv
import io
import os
import re
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import IO, Any

import pandas as pd

from pathsieve.errors import InputError, some
from pathsieve.io.numbers import is_number
from pathsieve.io.source import ZIP, Source, open_source
from pathsieve.io.table import find_header, find_heading, frame_rows
from pathsieve.study.ids import share_recognised

BLOCK_CHARACTERS = 16_000_000
LONGEST_CELL = 32_767  # in a spreadsheet
END_HEADINGS = (
    "officialsymbolinteractor", "officialsymbol", "altidsinteractor", "preferredname", "genesymbol",
    "symbol", "node", "protein", "gene", "interactor",
)  # fmt: skip
DIRECTED_HEADINGS = (("sourcegenesymbol", "targetgenesymbol"), ("source", "target"), ("from", "to"))
ORGANISM_HEADINGS = ("organismidinteractor", "organisminteractor", "taxidinteractor")
KIND_HEADINGS = ("experimentalsystemtype", "interactiontypes")


def edge_blocks(source: Any) -> tuple[str, Iterator[pd.DataFrame]]:
    """What messages call the network, and its rows as categories: a, b and perhaps score, kind and organisms."""
    if isinstance(source, str | os.PathLike):
        opened = _open(source)
        return opened.name, _file_blocks(opened)
    if not isinstance(source, pd.DataFrame):
        raise InputError(f"A network must be a path or a DataFrame, not {type(source).__name__}.")
    headings, *rows = frame_rows(source)
    columns = _named_columns(headings) or _guessed_columns("The network", headings, rows[:300])[0]
    table = pd.DataFrame(
        {role: [row[place] for row in rows] for place, role in columns.items()}, dtype=object
    )
    return "The network", iter([table.astype("category")])


def _file_blocks(source: Source) -> Iterator[pd.DataFrame]:
    header = find_header(source)
    top = [(header.line, header.names), *header.preview[:10]]  # a title can pass for a row of two columns
    named = next(((line, columns) for line, cells in top if (columns := _named_columns(cells))), None)
    if named:
        skip, columns = named
    else:
        columns, headed = _guessed_columns(source.name, header.names, [cells for _, cells in header.preview])
        skip = header.line - (not headed)
    roles = header.delimiter.join(columns.get(place, f"_{place}") for place in range(max(columns) + 1))
    for text in _whole_rows(source, skip, header.delimiter):
        try:
            yield pd.read_csv(
                io.StringIO(f"{roles}\n{text}"),
                sep=r"\s+" if header.delimiter == " " else header.delimiter,
                usecols=list(columns.values()),
                index_col=False,
                dtype=object,
                na_filter=False,
                skipinitialspace=True,
                quoting=csv.QUOTE_NONE if header.delimiter == "\t" else csv.QUOTE_MINIMAL,  # stray quotes
            ).astype("category")
        except pd.errors.ParserError as error:
            raise InputError(f"{source.name}: {error}. Look for a stray quote.") from None


def _whole_rows(source: Source, skip: int, delimiter: str) -> Iterator[str]:
    """Blocks of text with a row on each line: a line break in a quoted cell becomes a space."""
    mark = re.escape(delimiter)
    barred = '"\t' if delimiter == "\t" else '"'  # a quote that runs past a tab is a stray one
    broken_cell = re.compile(
        rf'"(?<![^{mark}\n]")(?:[^{barred}\n]++|"")*+\n(?:[^{barred}]++|"")*+"(?![^{mark}\n])'
    )
    rest = ""
    for block in source.blocks(skip=skip, size=BLOCK_CHARACTERS):
        text = broken_cell.sub(lambda cell: cell[0].replace("\n", " "), rest + block.text)
        end = text.rfind("\n", 0, -LONGEST_CELL) + 1  # the last lines may hold the start of such a cell
        rest = text[end:]
        yield text[:end]
    yield rest


def _named_columns(headings: list[str]) -> dict[int, str]:
    """The role of each column that matters; empty if this is not a known header."""
    keys = [re.sub("[^a-z0-9]", "", heading.lower()) for heading in headings]

    def pair(stems: tuple[str, ...], *others: tuple[str, str]) -> list[int]:
        pairs = [*((stem + a, stem + b) for stem in stems for a, b in ("ab", "12")), *others]
        return next(([keys.index(a), keys.index(b)] for a, b in pairs if a in keys and b in keys), [])

    if not (ends := pair(END_HEADINGS, *DIRECTED_HEADINGS)):
        return {}
    columns = dict(zip(ends, "ab", strict=True))
    columns |= dict(zip(pair(ORGANISM_HEADINGS), ("organism_a", "organism_b"), strict=False))
    scores = ("combinedscore", "score") if "stringida" in keys else ("combinedscore",)
    for role, known in (("score", scores), ("kind", KIND_HEADINGS)):
        if (place := find_heading(headings, known)) is not None:
            columns[place] = role
    return columns


def _guessed_columns(name: str, first: list[str], preview: list[list[str]]) -> tuple[dict[int, str], bool]:
    """The two columns that look most like genes, and whether the first row is a header."""
    if len(first) < 2:
        raise InputError(f"{name} has one column. A network needs a row for each pair of genes.")
    cells = [[row[place] for row in preview or [first] if place < len(row)] for place in range(len(first))]
    # The middle of a SIF row names the kind of link.
    varied = [
        i for i, own in enumerate(cells) if not (i == 1 and len(cells) == 3 and len(set(own)) < len(own) / 10)
    ]
    texts = [i for i in varied if not all(map(is_number, cells[i]))]
    genes = [i for i in texts if share_recognised(cells[i]) > 0.5]
    entrez = [i for i in (0, 1) if all(map(str.isdigit, cells[i]))]
    if not (ends := next((found[:2] for found in (genes, entrez, texts) if len(found) > 1), None)):
        raise InputError(
            f"{name} has no two columns of genes among {some(first)}. Name them gene_a and gene_b."
        )
    below = {cell for place in ends for cell in cells[place]}
    top = [first[place] for place in ends]
    headed = not below.intersection(top) and share_recognised(top) < share_recognised(sorted(below)) - 0.5
    return dict(zip(ends, "ab", strict=True)), headed


@dataclass(frozen=True)
class _Zipped(Source):
    member: str = ""

    @contextmanager
    def _open(self) -> Iterator[tuple[IO[bytes], IO[bytes]]]:
        try:
            with self.path.open("rb") as raw, zipfile.ZipFile(raw).open(self.member) as binary:
                yield raw, binary
        except (zipfile.BadZipFile, RuntimeError) as error:
            raise InputError(
                f"{self.name} cannot be unpacked ({error}). Download or unzip it again."
            ) from None


def _open(path: str | os.PathLike[str]) -> Source:
    """BioGRID's downloads are zip archives; the one by organism holds a file for each."""
    file, members = Path(path).expanduser(), []
    with suppress(OSError, zipfile.BadZipFile):
        if file.is_file():
            with zipfile.ZipFile(file) as archive:
                members = [x for x in archive.namelist() if not x.endswith("/") and "__MACOSX" not in x]
    if not members or "[Content_Types].xml" in members or "mimetype" in members:
        return open_source(path)
    chosen = members if len(members) == 1 else [member for member in members if "Homo_sapiens" in member]
    if len(chosen) != 1:
        raise InputError(f"{path} holds several files ({some(members, 3)}). Unzip it and give one of them.")
    return _Zipped(file, f"{path} ({chosen[0]})", ZIP, member=chosen[0])
