"""Matching gene ids across spellings, generations of symbols, and databases."""

import gzip
import re
import unicodedata
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import cache
from importlib.resources import files

import numpy as np

from pathsieve.arrays import Ints
from pathsieve.errors import some

ABSENT = -1
_AMBIGUOUS = -2
_ENSEMBL = re.compile(r"(ENS[A-Z]*\d{11}|[NX][MR]_\d+)(\.\d+)?")
_PROBE = re.compile(r".*_[as]t|ILMN_\d+|A_\d+_P\d+|TC\w+\.hg\.\d", re.IGNORECASE)
_MONTH = "(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)"
_DATE = re.compile(
    rf"\d\d?[-. /]+{_MONTH}t?([-. /]\d+)?|{_MONTH}-\d\d|\d{{4}}-\d\d-\d\d|\d\d?[/.]\d\d?[/.]\d{{4}}",
    re.IGNORECASE,
)
_RULES = (
    "despite their case, version or punctuation",
    "through the bundled table of human Ensembl ids, Entrez ids and retired symbols",
    "as one of several names in an id",
)


@dataclass(frozen=True, eq=False)
class GeneMatch:
    """For each wanted id, its position among the available ones, or ABSENT."""

    positions: Ints
    notices: tuple[str, ...]

    @property
    def found(self) -> int:
        return int((self.positions != ABSENT).sum())


def caseless(name: str) -> str:
    """The same whatever the case, and whether ``é`` is one character or two."""
    return unicodedata.normalize("NFC", name).casefold()


def spelling_key(gene: str) -> str:
    """The same for ``Tp53`` and ``TP53``, for any version of an Ensembl id, and for R's ``HLA.A``."""
    key = caseless(gene).strip().upper()
    if "." not in key:
        return key
    if versioned := _ENSEMBL.fullmatch(key):
        return versioned[1]
    return key[:-2] if key.endswith(".0") and key[:-2].isdigit() else key.replace(".", "-")


@cache
def _symbol_table() -> dict[str, str]:
    text = gzip.decompress(files("pathsieve").joinpath("data/human_gene_ids.tsv.gz").read_bytes()).decode()
    rows = [line.split("\t") for line in text.splitlines()]
    return {other: row[0] for row in rows for other in row[1:]} | {row[0].upper(): row[0] for row in rows}


def current_symbols(genes: Sequence[str]) -> list[str | None]:
    """Each id's current human symbol, or None where it is unknown or ambiguous."""
    table = _symbol_table()
    keys = [spelling_key(gene) for gene in genes]
    entrez = _are_entrez({key for key in keys if key.isascii() and key.isdigit()})
    return [table.get(key) if entrez or not key.isdigit() else None for key in keys]


def _are_entrez(numbers: set[str]) -> bool:
    """Row numbers and clone ids are often valid Entrez ids too, but not nearly all of them."""
    if not numbers or sum(number in _symbol_table() for number in numbers) < 0.75 * len(numbers):
        return False
    values = [int(number[:18]) for number in numbers]
    return len(values) < 10 or len(values) < 0.6 * (max(values) - min(values) + 1)


def share_recognised(ids: Sequence[str]) -> float:
    """How many of the ids look like genes or probes. Short ones such as S1 or P53 could be samples."""
    sample = ids[:: max(1, len(ids) // 500)]
    table = _symbol_table()
    known = [
        _PROBE.fullmatch(x) or _ENSEMBL.match(x) or table.get(x.upper(), "").upper() == x.upper()
        for x in sample
    ]
    return sum(map(bool, known)) / max(len(sample), 1)


def match_genes(wanted: Sequence[str], available: Sequence[str]) -> GeneMatch:
    """Find ids exactly, then by spelling, then by current symbol, then inside ``A /// B`` lists.

    An id that could be either of two available ones stays absent.
    """
    exact = {gene: position for position, gene in enumerate(available)}
    positions = np.array([exact.get(gene, ABSENT) for gene in wanted], dtype=np.int64)
    notices = []
    keyings: tuple[Callable[[Sequence[str]], list[list[str]]], ...] = (_by_spelling, _by_symbol, _by_parts)
    for rule, keys_of in zip(_RULES, keyings, strict=True):
        if not (absent := np.flatnonzero(positions == ABSENT)).size:
            break
        lookup: dict[str, int] = {}
        for position, keys in enumerate(keys_of(available)):
            for key in keys:
                lookup[key] = position if lookup.get(key, position) == position else _AMBIGUOUS
        wanted_keys = keys_of(wanted)
        for i in absent:
            hits = {lookup[key] for key in wanted_keys[i] if key in lookup}
            positions[i] = max(hits.pop(), ABSENT) if len(hits) == 1 else ABSENT
        if pairs := sorted(
            {f"{wanted[int(i)]} = {available[int(positions[i])]}" for i in absent if positions[i] >= 0}
        ):
            notices.append(f"Gene ids matched {rule}: {some(pairs, 3)}.")
    return GeneMatch(positions, tuple(notices))


def _by_spelling(genes: Sequence[str]) -> list[list[str]]:
    # R puts an X before a column name that starts with a digit.
    return [[key[1:] if key[:1] == "X" and key[1:2].isdigit() else key] for key in map(spelling_key, genes)]


def _by_symbol(genes: Sequence[str]) -> list[list[str]]:
    return [[symbol] if symbol else [] for symbol in current_symbols(genes)]


def _by_parts(genes: Sequence[str]) -> list[list[str]]:
    """``A /// B`` as Affymetrix writes it, ``TP53|7157`` as TCGA does, and ``TP53 (7157)`` as DepMap does."""
    parts = [re.split(r"\s*(?:/{2,3}|\|| \()\s*", gene.removesuffix(")")) for gene in genes]
    symbols = iter(current_symbols([part for names in parts for part in names]))
    return [[next(symbols) or spelling_key(part) for part in names] for names in parts]


def date_like(genes: Iterable[str]) -> list[str]:
    """Ids that a spreadsheet has turned into dates."""
    return [gene for gene in genes if _DATE.fullmatch(gene)]


def describe_ids(genes: Sequence[str]) -> str:
    """What kind of id these mostly are, with examples, for a message."""
    sample = list(genes[:: max(1, len(genes) // 200)])
    kinds = Counter(
        "probe ids" if _PROBE.fullmatch(x) else "Ensembl or RefSeq ids" if _ENSEMBL.match(x.upper())
        else "numbers" if x.isdigit() else "names"
        for x in sample
    )  # fmt: skip
    return f"{kinds.most_common(1)[0][0]} such as {', '.join(sample[:3])}" if sample else "no ids"
