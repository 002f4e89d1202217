"""Gene sets from several sources, merged and matched to a study's genes."""

import os
from dataclasses import replace
from importlib.resources import files
from typing import Any

import numpy as np

from pathsieve.errors import InputError, some
from pathsieve.io import limits
from pathsieve.io.gene_set_formats import named_sets
from pathsieve.io.numbers import is_missing
from pathsieve.io.provenance import describe_input
from pathsieve.study.gene_sets import GeneSets
from pathsieve.study.ids import ABSENT, describe_ids, match_genes
from pathsieve.study.study import Study

BUNDLED = {"go-bp": "data/go_bp.gmt.gz"}


def load_gene_sets(sources: Any, study: Study, min_size: int = 10, max_size: int = 300) -> GeneSets:
    """The sets, by name, that have from ``min_size`` to ``max_size`` of the study's genes."""
    if min_size > max_size:
        raise InputError(f"--min-size {min_size} is above --max-size {max_size}.")
    sets, notices = _read_all(sources)
    wanted = sorted({gene for genes in sets.values() for gene in genes})
    match = match_genes(wanted, list(study.genes))
    position = dict(zip(wanted, match.positions.tolist(), strict=True))
    measured = {name: sorted({position[gene] for gene in genes} - {ABSENT}) for name, genes in sets.items()}
    if match.found < max(1, 0.05 * min(len(wanted), len(study.genes))):
        raise InputError(
            f"Only {match.found} of the gene sets' {len(wanted):,} genes are in the expression data, which "
            f"has {describe_ids(list(study.genes))}; the sets have {describe_ids(wanted)}. Give --chip with "
            "a table from the expression ids to the sets' ids, or gene sets for this species and kind of "
            "id."
        )
    kept = {name: genes for name, genes in measured.items() if min_size <= len(genes) <= max_size}
    sizes = np.array([len(genes) for genes in measured.values()])
    if not kept:
        raise InputError(
            f"No gene set has from {min_size} to {max_size} measured genes: they have from {sizes.min()} to "
            f"{sizes.max()}. Change --min-size or --max-size."
        )
    summary = (
        f"{len(kept):,} of {len(sets):,} gene sets have from {min_size} to {max_size} measured genes "
        f"({(sizes < min_size).sum():,} have fewer, {(sizes > max_size).sum():,} more). "
        f"{match.found:,} of the sets' {len(wanted):,} genes are measured."
    )
    if twins := len(kept) - len(set(map(tuple, kept.values()))):
        summary += f" {twins:,} sets have the same measured genes as another."
    listed = _listed(sources)
    inputs = {
        "gene_sets" + (f"_{number}" if number > 1 else ""): describe_input(_resolve(source))
        for number, source in enumerate(listed, 1)
    }
    return replace(GeneSets.from_members(kept), notices=(summary, *notices, *match.notices), inputs=inputs)


def read_gene_sets(sources: Any) -> dict[str, list[str]]:
    """Each set's sorted genes, by name, from paths, "go-bp", a mapping or a DataFrame, or a list of those."""
    return _read_all(sources)[0]


def _listed(sources: Any) -> list[Any]:
    return list(sources) if isinstance(sources, list | tuple) else [sources]


def _resolve(source: Any) -> Any:
    return files("pathsieve") / BUNDLED[source] if isinstance(source, str) and source in BUNDLED else source


def _read_all(sources: Any) -> tuple[dict[str, list[str]], list[str]]:
    versions: dict[str, set[tuple[str, ...]]] = {}
    for source in _listed(sources):
        for name, genes in named_sets(_resolve(source)):
            members = tuple(sorted({gene for gene in genes if not is_missing(gene)}))
            if name and members:
                versions.setdefault(name, set()).add(members)
            if len(versions) > limits.MAX_GENE_SETS:
                raise InputError(f"There are over {limits.MAX_GENE_SETS:,} gene sets, the limit. Keep fewer.")
    if not versions:
        raise InputError(
            "No gene sets were found in "
            f"{some(s for s in _listed(sources) if isinstance(s, str | os.PathLike))}. In a GMT file each "
            "line has a name, a description and genes, separated by tabs."
        )
    sets: dict[str, list[str]] = {}
    for name in sorted(versions):
        for number, members in enumerate(sorted(versions[name]), 1):
            label = name if number == 1 else f"{name} ({number})"
            while number > 1 and label in versions:
                label += "'"
            sets[label] = list(members)
    shared = [name for name in sorted(versions) if len(versions[name]) > 1]
    notices = [f"Different sets share a name, and were numbered: {some(shared)}."] if shared else []
    return dict(sorted(sets.items())), notices
