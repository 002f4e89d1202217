"""Interaction networks: STRING and BioGRID downloads, SIF, or any table with two columns of genes."""

import re
from collections import Counter
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from pathsieve.arrays import Ints, Names
from pathsieve.errors import InputError, some
from pathsieve.io.network_rows import edge_blocks
from pathsieve.io.numbers import is_missing
from pathsieve.io.table import find_heading, read_table
from pathsieve.study.ids import spelling_key

MAX_ROWS = 30_000_000
STRING_ID = re.compile(r"\d+\.[A-Za-z]\S*")
MITAB_SYMBOL = re.compile(r".*?entrez gene/locuslink:([^|(]+).*")  # the first in a list of alternative ids
NOT_PHYSICAL = "genetic|suppress|synthetic|phenotyp|dosage"


@dataclass(frozen=True, eq=False)
class Network:
    genes: Names  # sorted
    edges: Ints  # pairs of positions, each pair in both orders, sorted
    notices: tuple[str, ...]

    def partners(self, gene: int) -> Ints:
        start, end = np.searchsorted(self.edges[0], [gene, gene + 1])
        return self.edges[1, start:end]


def read_network(
    source: Any, names: Any = None, min_score: float = 0.0, organism: int | None = None
) -> Network:
    """Undirected, without loops or repeats. ``names`` is STRING's table of protein names."""
    name, blocks = edge_blocks(source)
    codes: dict[str, int] = {}
    pairs: dict[str, list[Ints]] = {}  # by organism
    dropped: Counter[str] = Counter()
    rows = 0
    for block in blocks:
        if (rows := rows + len(block)) > MAX_ROWS:
            raise InputError(
                f"{name} has over {MAX_ROWS:,} rows, the limit. Download one organism's network."
            )
        kept = _filtered(block, min_score, dropped, name)
        for taxon, own in kept.groupby("organism_a", observed=True) if "organism_a" in kept else [("", kept)]:
            ends = np.array([_encoded(own[end], codes) for end in "ab"])
            pairs.setdefault(re.sub(r"\D", "", str(taxon)), []).append(ends)
    sizes = {taxon: sum(ends.shape[1] for ends in own) for taxon, own in sorted(pairs.items())}
    wanted = str(organism) if organism and "" not in sizes else max(sizes, key=lambda x: sizes[x], default="")
    dropped[f"not within organism {wanted}"] = sum(sizes.values()) - sizes.get(wanted, 0)
    ends = np.hstack([np.empty((2, 0), np.int32), *pairs.pop(wanted, [])])
    genes, edges = _simple_graph(_gene_names(list(codes), names, name), ends)
    left_out = some([f"{count:,} {reason}" for reason, count in dropped.items() if count])
    left_out = f" Rows left out: {left_out}." if left_out else ""
    if not edges.size:
        raise InputError(f"{name} holds no interactions.{left_out} It needs two columns of genes.")
    notice = f"The network has {edges.shape[1] // 2:,} interactions among {len(genes):,} genes.{left_out}"
    return Network(genes, edges, (notice,))


def _filtered(block: pd.DataFrame, min_score: float, dropped: Counter[str], name: str) -> pd.DataFrame:
    unwanted = {}
    if "score" in block:
        scores = np.array([_score(cell, name) for cell in block["score"].cat.categories])
        unwanted[f"with a score below {min_score:g}"] = scores[block["score"].cat.codes] < min_score
    if "kind" in block:
        unwanted["genetic, not physical"] = (
            block["kind"].str.contains(NOT_PHYSICAL, case=False).to_numpy(bool)
        )
    if "organism_a" in block:
        unwanted["between organisms"] = block["organism_a"].to_numpy() != block["organism_b"].to_numpy()
    keep = np.ones(len(block), dtype=bool)
    for reason, flagged in unwanted.items():
        dropped[reason] += int((flagged & keep).sum())
        keep &= ~flagged
    return block[keep]


def _score(cell: str, name: str) -> float:
    """STRING's downloads count to 1000, and its exports to 1. A row without a score is kept."""
    cell = cell.strip(' "')
    if is_missing(cell) or find_heading([cell], ("combinedscore", "score")) is not None:
        return 1.0
    with suppress(ValueError):
        if 0 <= (score := float(cell.replace(",", "."))) <= 1000:
            return score / 1000 if score > 1 else score
    raise InputError(f"{name}: the combined score {cell[:40]!r} is not a number from 0 to 1000. Correct it.")


def _encoded(cells: pd.Series, codes: dict[str, int]) -> Ints:
    known = [codes.setdefault(cell, len(codes)) for cell in cells.cat.categories.tolist()]
    return np.asarray(np.array(known, dtype=np.int32)[cells.cat.codes])


def _gene_names(cells: list[str], names: Any, name: str) -> list[str]:
    """Each cell's gene; empty where it has none."""
    ids = [MITAB_SYMBOL.sub(r"\1", cell.strip(' "')) for cell in cells]
    if names is not None:
        table = read_table(names)
        column = find_heading(list(table.columns), ("preferredname", "genesymbol", "symbol", "gene"))
        if column is None:
            raise InputError("--network-names has no column preferred_name. Give STRING's protein.info file.")
        named = dict(zip(table.iloc[:, int(column == 0)], table.iloc[:, column], strict=True))
        ids = [named.get(id_, id_) for id_ in ids]
    if 2 * len(unnamed := [id_ for id_ in ids if STRING_ID.fullmatch(id_)]) > len(ids):
        raise InputError(
            f"{name} has STRING's protein ids ({some(unnamed, 2)}), not genes. Give --network-names with "
            "the protein.info file of the same organism and version, from STRING's download page."
        )
    return ["" if is_missing(id_) or id_.startswith("#") else id_ for id_ in ids]


def _simple_graph(names: list[str], ends: Ints) -> tuple[Names, Ints]:
    used = np.flatnonzero(np.bincount(ends.ravel(), minlength=len(names)))
    spelling = {spelling_key(name): name for name in sorted((names[i] for i in used), reverse=True)}
    genes, node = np.unique([spelling.get(spelling_key(name), "") for name in names], return_inverse=True)
    first, second = node.astype(np.int32)[ends]
    named = genes != ""
    keep = (first != second) & named[first] & named[second]
    first, second, n = first[keep], second[keep], np.int64(len(genes))
    keys = np.concatenate([first * n + second, second * n + first])
    keys.sort()
    keys = keys[np.diff(keys, prepend=-1) != 0]
    linked = np.bincount(keys // n, minlength=n) > 0
    return genes[linked].astype(object), (np.cumsum(linked) - 1)[np.array(np.divmod(keys, n))]
