"""The three look-ups. Each adds columns to the table of genes, and gives a summary and perhaps a table."""

from dataclasses import dataclass, field
from typing import Any

import numpy as np
import pandas as pd

from pathsieve import io
from pathsieve.analyses.annotate.query import Query
from pathsieve.arrays import Flags, Floats, Ints
from pathsieve.errors import InputError, some
from pathsieve.evaluation.significance import false_discovery_rate
from pathsieve.io.limits import MAX_FEATURES
from pathsieve.io.load import extra_inputs
from pathsieve.io.network import read_network
from pathsieve.options.annotate import AnnotateOptions
from pathsieve.options.base import ALPHA
from pathsieve.study import Design, Study
from pathsieve.study.ids import describe_ids


@dataclass
class Lookup:
    columns: dict[str, Any]
    summary: dict[str, Any]
    notices: list[str]
    inputs: dict[str, Any]
    tables: dict[str, pd.DataFrame] = field(default_factory=dict)


def in_gene_sets(query: Query, sources: Any, options: AnnotateOptions) -> Lookup:
    """Without measured genes, the list is tested against all the genes of the sets."""
    genes = np.array(list(query.genes), dtype=object)
    universe = query.measured or sorted({gene for own in io.read_gene_sets(sources).values() for gene in own})
    no_samples = np.empty(0, dtype=object)
    names_only = Study(
        np.empty((len(universe), 0)), np.array(universe, object), no_samples, None, Design.plain(0)
    )
    sets = io.load_gene_sets(sources, names_only, 1, MAX_FEATURES)
    match = _matched(list(genes), universe, "gene sets")
    first = np.unique(match.positions, return_index=True)[1]  # two spellings of one gene count once
    first = first[match.positions[first] != io.ABSENT]
    listed_as = np.full(len(universe), -1)
    listed_as[match.positions[first]] = first
    hits = [np.sort(own[own >= 0]) for own in np.split(listed_as[sets.members], sets.starts[1:-1])]
    overlap, expected = np.array([len(own) for own in hits]), sets.sizes * len(first) / len(universe)
    tested = (sets.sizes >= options.min_size) & (sets.sizes <= options.max_size)
    p_values, rates = np.full((2, len(sets)), np.nan)
    p_values[tested] = _at_least(overlap[tested], len(universe), sets.sizes[tested], len(first))
    rates[tested] = false_discovery_rate(p_values[tested])
    table = pd.DataFrame(
        {
            "pathway": sets.names,
            "size": sets.sizes,
            "overlap": overlap,
            "expected": expected,
            "fold_enrichment": overlap / np.maximum(expected, 1e-300),
            "p_value": p_values,
            "fdr": rates,
            "genes": [",".join(genes[own]) for own in hits],
        }
    )
    table = table[overlap > 0].sort_values(["p_value", "pathway"])
    pathways_of: dict[int, list[str]] = {}
    for row in table.index:
        for place in match.positions[hits[row]]:
            pathways_of.setdefault(place, []).append(sets.names[row])
    own = [pathways_of.get(place, []) for place in match.positions]
    summary = {
        "tested": tested.sum(),
        "significant": (rates <= ALPHA).sum(),
        "genes_in_sets": sum(map(bool, own)),
        "background": len(universe),
        "background_is_measured": query.measured is not None,
    }
    columns = {"n_pathways": [len(names) for names in own], "pathways": ["; ".join(names) for names in own]}
    return Lookup(
        columns, summary, [*sets.notices[1:], *match.notices], dict(sets.inputs), {"pathways": table}
    )


def among_known(query: Query, known: list[str], options: AnnotateOptions) -> Lookup:
    universe = query.measured or list(query.genes)
    flags, notices = _known_flags(universe, known)
    if not flags.any():
        _matched(universe, known, "known genes")
    is_known = pd.Series(flags, universe)[list(query.genes)].to_numpy()
    summary = {"listed": len(known), "overlap": is_known.sum()}
    if query.measured:
        p_value = _at_least(is_known.sum(), len(universe), flags.sum(), len(is_known))
        summary |= {
            "measured": flags.sum(),
            "expected": flags.mean() * len(is_known),
            "p_value": float(p_value),
        }
    return Lookup({"known": is_known}, summary, notices, extra_inputs(known_genes=options.known_genes))


def in_network(query: Query, known: list[str] | None, options: AnnotateOptions) -> Lookup:
    """A gene that the network lacks has unknown degrees, not zero."""
    network = read_network(options.network, options.network_names, options.min_score, options.organism)
    genes = list(query.genes)
    match = _matched(genes, list(network.genes), "network")
    present, names = match.positions != io.ABSENT, network.genes.copy()
    names[match.positions[present]] = np.array(genes, dtype=object)[present]
    is_listed = np.isin(np.arange(len(names)), match.positions)
    is_known = _known_flags(list(network.genes), known or [])[0]
    partners = [network.partners(place) for place in match.positions]
    flat = np.concatenate(partners)
    edges = pd.DataFrame(
        {
            "gene": np.repeat(np.array(genes, dtype=object), [len(own) for own in partners]),
            "partner": names[flat],
            "partner_listed": is_listed[flat],
            "partner_known": is_known[flat],
        }
    )

    def degree(kind: Flags) -> Any:
        return pd.Series([kind[own].sum() for own in partners], dtype="Int64").where(present)

    columns = {"partners": degree(np.ones(len(names), bool)), "listed_partners": degree(is_listed)}
    if known:
        columns["cancer_linker_degree"] = degree(is_known)
        columns["known_partners"] = [",".join(names[own[is_known[own]]]) for own in partners]
    notices = [*network.notices, *match.notices]
    if not present.all():
        notices.append(f"Not in the network: {some(np.array(genes)[~present], 10)}.")
    summary = {
        "genes_in_network": present.sum(),
        "partners": len(np.unique(flat[~is_listed[flat]])),
        "links_within_list": is_listed[network.edges].all(axis=0).sum() // 2,
    }
    inputs = extra_inputs(network=options.network, network_names=options.network_names)
    return Lookup(columns, summary, notices, inputs, {"interactions": edges})


def _matched(genes: list[str], available: list[str], where: str) -> io.GeneMatch:
    """No match at all is an answer only if both sides are known to be genes."""
    match = io.match_genes(genes, available)
    if not match.found and not (any(io.current_symbols(genes)) and any(io.current_symbols(available))):
        raise InputError(
            f"None of the genes is in the {where}. The list has {describe_ids(genes)}; there they are "
            f"{describe_ids(available)}. Give --chip for probes, or check the species."
        )
    return match


def _known_flags(genes: list[str], known: list[str]) -> tuple[Flags, list[str]]:
    match = io.match_genes(known, genes)
    return np.isin(np.arange(len(genes)), match.positions), list(match.notices)


def _at_least(overlap: Ints, universe: int, size: Ints, listed: int) -> Floats:
    """The hypergeometric upper tail."""
    from scipy.stats import hypergeom

    return np.asarray(hypergeom.sf(overlap - 1, universe, size, listed))
