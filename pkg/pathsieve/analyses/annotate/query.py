"""The genes to look up, and the measured genes that they were chosen from."""

from dataclasses import dataclass
from os import PathLike
from pathlib import Path
from typing import Any

from pathsieve import io
from pathsieve.errors import InputError, some
from pathsieve.io.chip import read_chip
from pathsieve.io.load import extra_inputs, possible_gene_ids
from pathsieve.options.annotate import AnnotateOptions
from pathsieve.result import MEASURED_GENES, Result, load_result
from pathsieve.study.ids import describe_ids


@dataclass(frozen=True)
class Query:
    genes: dict[str, list[str]]  # each gene's ids in the user's list
    measured: list[str] | None  # sorted, and holding every one of the genes
    notices: list[str]
    inputs: dict[str, dict[str, str]]


def read_query(options: AnnotateOptions) -> Query:
    source, measured = _open(options.genes, options.top)
    listed = io.read_gene_list(source)[: options.top]
    if options.background is not None:
        sides = possible_gene_ids(options.background)
        measured = max(sides, key=lambda ids: io.match_genes(listed, ids).found)
    notices: list[str] = []
    ids = _as_measured(listed, measured, notices) if measured else listed
    everything = sorted({*ids, *(measured or ())})
    gene_of = dict(zip(everything, everything, strict=True))
    if options.chip is not None:
        gene_of = read_chip(options.chip, everything)
        if unnamed := [id_ for id_ in ids if id_ not in gene_of]:
            notices.append(f"Left out, as --chip gives them no gene: {some(unnamed, 10)}.")
    genes: dict[str, list[str]] = {}
    for own, id_ in zip(listed, ids, strict=True):
        if id_ in gene_of:
            genes.setdefault(gene_of[id_], []).append(own)
    if not genes:
        raise InputError(f"--chip gives no gene for any of {some(listed)}. Use the table of this platform.")
    inputs = extra_inputs(genes=source, background=options.background, chip=options.chip)
    return Query(genes, sorted(set(gene_of.values())) if measured else None, notices, inputs)


def _open(source: Any, top: int | None) -> tuple[Any, list[str] | None]:
    """Something that holds a gene list and, for a result, the genes that its study measured."""
    if isinstance(source, str | PathLike) and Path(source).expanduser().is_dir():
        source = load_result(source)
    if not isinstance(source, Result):
        return source, None
    order = (
        ["genes", "signature_genes"] if top or "signature_genes" not in source.tables else ["signature_genes"]
    )
    table = next((source.tables[name] for name in order if "gene" in source.tables.get(name, ())), None)
    if table is None:
        raise InputError(f"This result of {source.command} has no genes. Give a list of genes.")
    if not top and "in_signature" in table:
        table = table[table["in_signature"]]
    return table["gene"].tolist(), source.texts.get(MEASURED_GENES, "").splitlines() or None


def _as_measured(listed: list[str], measured: list[str], notices: list[str]) -> list[str]:
    """The list, spelled as the measured genes are."""
    match = io.match_genes(listed, measured)
    if 2 * match.found < len(listed):
        raise InputError(
            f"Only {match.found} of the {len(listed)} genes are in --background, which has "
            f"{describe_ids(measured)}; the list has {describe_ids(listed)}. Give the genes that the list "
            "was chosen from, with the same kind of id."
        )
    pairs = list(zip(listed, match.positions, strict=True))
    notices += match.notices
    if absent := [gene for gene, place in pairs if place == io.ABSENT]:
        notices.append(f"Not among the measured genes, and added to them: {some(absent, 10)}.")
    return [gene if place == io.ABSENT else measured[place] for gene, place in pairs]
