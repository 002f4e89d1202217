"""The tables of one contrast."""

import numpy as np
import pandas as pd

from pathsieve.analyses.pathways.ranking import Ranking
from pathsieve.arrays import Floats
from pathsieve.evaluation.adjustment import directions
from pathsieve.evaluation.significance import TIE, false_discovery_rate
from pathsieve.study import Study

LEAST_SHOWN = 20
HISTOGRAM_EDGES = np.linspace(0, 1, 51)


def contrast_tables(
    ranking: Ranking, study: Study, association_p: Floats, top: int
) -> dict[str, pd.DataFrame]:
    members = _members(ranking, study)
    selected = members[members["coefficient"] != 0]
    leading = members[members["rank"] <= top]
    return {
        "pathways": _pathways(ranking, selected, association_p),
        "genes": _genes(selected),
        "top_pathways": _against_null(ranking, max(top, LEAST_SHOWN)),
        "top_pathway_genes": leading[["pathway", "gene", "coefficient", "selection_frequency"]],
        "shared_genes": _shared_genes(leading[leading["coefficient"] != 0]),
        "score_distribution": _distribution(ranking),
    }


def _members(ranking: Ranking, study: Study) -> pd.DataFrame:
    """A row for each gene in each set: best set first, and heaviest gene first within it."""
    sets, weights = ranking.sets, np.abs(ranking.coefficients)
    rank = np.repeat(np.argsort(ranking.order) + 1, sets.sizes)
    used, among_used = np.unique(sets.members, return_inverse=True)
    concordance = next(iter(ranking.metrics.values()))
    columns = {
        "rank": rank,
        "pathway": np.repeat(np.array(sets.names, dtype=object), sets.sizes),
        "gene": study.genes[sets.members],
        "coefficient": ranking.coefficients,
        "score": weights * np.repeat(np.maximum(2 * concordance - 1, 0), sets.sizes),
        "direction": directions(study.values[used], ranking.contrast, study.design)[among_used],
        "selection_frequency": ranking.frequencies,
    }
    return pd.DataFrame(columns).iloc[np.lexsort((-weights, rank))]


def _pathways(ranking: Ranking, selected: pd.DataFrame, association_p: Floats) -> pd.DataFrame:
    sets, performance, p_values = ranking.sets, ranking.performance, ranking.p_values
    lead = performance[:, None] - ranking.random_peers
    chosen = _lists(selected, "pathway", "gene")
    columns = {
        "pathway": sets.names,
        "size": sets.sizes,
        **ranking.metrics,
        "p_value": p_values,
        "fdr": false_discovery_rate(p_values),
        "association_p": association_p,
        "association_fdr": false_discovery_rate(association_p),
        "random_set_percentile": 50 * ((lead > TIE).mean(axis=1) + (lead > -TIE).mean(axis=1)),
        "n_selected": [len(chosen.get(name, ())) for name in sets.names],
        "selected_genes": [",".join(chosen.get(name, ())) for name in sets.names],
    }
    return pd.DataFrame(columns).iloc[ranking.order]


def _genes(selected: pd.DataFrame) -> pd.DataFrame:
    """Each gene is scored in the pathway where it counts most, so belonging to many sets earns nothing."""
    best = selected.sort_values(["score", "gene", "rank"], ascending=[False, True, True]).drop_duplicates(
        "gene"
    )
    return _with_pathways(best[["gene", "score", "direction", "selection_frequency"]], selected)


def _shared_genes(selected: pd.DataFrame) -> pd.DataFrame:
    table = _with_pathways(selected[["gene", "direction"]].drop_duplicates("gene"), selected)
    return table[table["n_pathways"] > 1].sort_values("n_pathways", ascending=False, kind="stable")


def _with_pathways(table: pd.DataFrame, selected: pd.DataFrame) -> pd.DataFrame:
    by_gene = _lists(selected, "gene", "pathway")
    pathways = [by_gene[gene] for gene in table["gene"]]
    return table.assign(
        n_pathways=np.array([len(names) for names in pathways], dtype=np.int64),
        pathways=np.array(["; ".join(names) for names in pathways], dtype=object),
    )


def _lists(table: pd.DataFrame, key: str, value: str) -> dict[str, list[str]]:
    lists: dict[str, list[str]] = {}
    for name, item in zip(table[key].tolist(), table[value].tolist(), strict=True):
        lists.setdefault(name, []).append(item)
    return lists


def _against_null(ranking: Ranking, count: int) -> pd.DataFrame:
    """What shuffled outcomes give: for a set of that size, and for whichever set takes that rank."""
    shown, sizes = ranking.order[:count], ranking.sets.sizes
    null = np.full((len(shown), 3), np.nan)
    if len(ranking.null):
        null[:, :2] = ranking.pooled_null.quantiles(sizes[shown], [0.05, 0.95])
        null[:, 2] = np.sort(ranking.null, axis=1)[:, ::-1].mean(axis=0)[: len(shown)]
    table = pd.DataFrame(null, columns=["shuffled_5th", "shuffled_95th", "shuffled_same_rank"])
    table.insert(0, ranking.statistic, ranking.performance[shown])
    table.insert(0, "pathway", [ranking.sets.names[index] for index in shown])
    return table


def _distribution(ranking: Ranking) -> pd.DataFrame:
    kinds = {"pathways": ranking.performance, "random_sets": ranking.random_peers, "shuffled": ranking.null}
    shares = {name: np.histogram(x, HISTOGRAM_EDGES)[0] / max(x.size, 1) for name, x in kinds.items()}
    return pd.DataFrame({"from": HISTOGRAM_EDGES[:-1].round(2), "to": HISTOGRAM_EDGES[1:].round(2), **shares})
