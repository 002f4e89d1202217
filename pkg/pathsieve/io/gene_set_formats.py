"""One source of gene sets: GMT, GMX, a table with a row for each member, or a Python object."""

import os
import re
from collections.abc import Iterable, Iterator, Mapping
from itertools import zip_longest
from typing import Any

import pandas as pd

from pathsieve.errors import InputError
from pathsieve.io.gene_lists import GENE_HEADINGS, names_in
from pathsieve.io.numbers import is_missing
from pathsieve.io.source import open_source
from pathsieve.io.table import find_heading, frame_rows, read_rows
from pathsieve.study.ids import share_recognised

SET_HEADINGS = (
    "gsname", "geneset", "genesetname", "set", "setname", "pathway", "pathwayname", "term", "termname",
    "source", "ont", "name", "pathwayid", "termid", "gsid",
)  # fmt: skip

Named = Iterator[tuple[str, Iterable[str]]]


def named_sets(source: Any) -> Named:
    if isinstance(source, Mapping | pd.Series):
        return ((str(name), names_in(genes)) for name, genes in source.items())
    if isinstance(source, pd.DataFrame):
        rows = frame_rows(source)
        return _long_table(rows) or ((name, genes) for name, *genes in zip(*rows, strict=True))
    if not isinstance(source, str | os.PathLike):
        raise InputError(f"Gene sets must be a path, a mapping or a DataFrame, not {type(source).__name__}.")
    opened = open_source(source)
    if opened.first_line.startswith("{"):
        raise InputError(f"{opened.name} is JSON. Download the gene sets as a GMT file.")
    rows = read_rows(opened)
    while len(rows) > 1 and len(rows[0]) == 1 < max(map(len, rows[1:5])):  # a title
        rows = rows[1:]
    if max(map(len, rows), default=0) < 2:
        return iter(())
    return _long_table(rows) or (_gmx(rows) if _is_gmx(rows) else _gmt(rows))


def _long_table(rows: list[list[str]]) -> Named | None:
    """A row for each member of each set, under known headings or in two bare columns."""
    set_column, gene_column = find_heading(rows[0], SET_HEADINGS), find_heading(rows[0], GENE_HEADINGS)
    headed = set_column is not None or gene_column is not None
    if set_column is None or gene_column is None:
        pairs = [row for row in rows if len(row) == 2]
        if max(map(len, rows)) != 2:
            return None
        first, second = ([row[i] for row in pairs] for i in (0, 1))
        if not headed and min(len(set(first)), len(set(second))) > 0.9 * len(pairs) and _is_gmx(rows):
            return None
        if set_column is None:
            lean = share_recognised(first) - share_recognised(second)
            genes_first = lean > 0 if abs(lean) > 0.3 else len(set(first)) > len(set(second))
            set_column = int(genes_first) if gene_column is None else 1 - gene_column
        gene_column = 1 - set_column
    sets: dict[str, list[str]] = {}
    for row in rows[headed:]:
        if len(row) > max(set_column, gene_column):
            cells = row[gene_column:] if gene_column == len(rows[0]) - 1 else [row[gene_column]]
            sets.setdefault(row[set_column], []).extend(g for cell in cells for g in _split(cell))
    return iter(sets.items())


def _split(cell: str) -> list[str]:
    return re.split(r"\s*[,;]\s*", cell) if "," in cell or ";" in cell else [cell]


def _is_gmx(rows: list[list[str]]) -> bool:
    """Sets in columns: no row is longer than the first, and the first holds names where a GMT has genes."""
    if len(rows) < 3 or any(len(row) > len(rows[0]) for row in rows):
        return False
    if all(len(row) > 1 and is_missing(row[1]) for row in rows):
        return False
    across, down = (
        [cell for cell in rows[0][2:] if cell],
        [row[0] for row in rows[2:] if not is_missing(row[0])],
    )
    lean = share_recognised(down) - share_recognised(across)
    if abs(lean) > 0.3:
        return lean > 0
    if len(rows[0]) <= 2 or any(is_missing(row[0]) for row in rows):
        return True

    def described(cells: list[str]) -> float:
        return sum(is_missing(c) or " " in c or "://" in c or c == cells[0] for c in cells[1:]) / len(
            cells[1:]
        )

    second_column = [row[1] if len(row) > 1 else "" for row in rows]
    lean = described([*rows[1], *[""] * (len(rows[0]) - len(rows[1]))]) - described(second_column)
    if abs(lean) > 0.3:
        return lean > 0
    body = {cell for row in rows[2:] for cell in row[2:]}
    lean = len(body.intersection(down)) / len(down) - len(body.intersection(across)) / max(len(across), 1)
    return bool(lean > 0 if lean else len(rows) > len(rows[0]))


def _gmt(rows: list[list[str]]) -> Named:
    # Some writers leave out the description, and Enrichr adds a weight to each gene.
    second = [row[1] for row in rows if len(row) > 1]
    undescribed = second != [row[0] for row in rows if len(row) > 1] and all(second) and _are_genes(second)
    for row in rows:
        yield row[0], (gene.partition(",")[0] for gene in row[2 - undescribed :])


def _are_genes(cells: list[str]) -> bool:
    plausible = len(set(cells)) > 2 and not any(" " in cell or ":" in cell for cell in cells)
    return plausible and share_recognised(cells) > 0.7


def _gmx(rows: list[list[str]]) -> Named:
    described = share_recognised([cell for cell in rows[1] if cell]) <= 0.7
    for name, *genes in zip_longest(*rows, fillvalue=""):
        yield name, genes[described:]
