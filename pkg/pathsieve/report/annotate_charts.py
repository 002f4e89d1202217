"""The figures of `annotate`."""

from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np
import pandas as pd

from pathsieve.options.base import ALPHA
from pathsieve.report.page import Chart
from pathsieve.report.theme import BLUE, GREY, INK, ORANGE, shorten, two_lines

if TYPE_CHECKING:
    from matplotlib.figure import Figure

SHOWN_SETS, SHOWN_GENES, SHOWN_PARTNERS = 15, 25, 60


def enrichment_chart(pathways: pd.DataFrame) -> Chart:
    shown = pathways.dropna(subset="p_value").head(SHOWN_SETS)

    def draw(figure: Figure) -> None:
        axes = figure.subplots()
        lengths = -np.log10(shown["p_value"].clip(lower=1e-300))
        bars = axes.barh(range(len(shown)), lengths, color=np.where(shown["fdr"] <= ALPHA, BLUE, GREY))
        axes.bar_label(bars, [f" {a} of {b}" for a, b in zip(shown["overlap"], shown["size"], strict=True)])
        axes.set_yticks(range(len(shown)), [two_lines(name, 56) for name in shown["pathway"]], fontsize=8)
        axes.set(xlabel="−log10 p", ylim=(len(shown) - 0.4, -0.6), xmargin=0.12)
        axes.tick_params(axis="y", length=0)

    caption = (
        "The most over-represented sets, with how many of their genes are listed. Blue: FDR at most 0.05."
    )
    return Chart("over_representation", caption, draw, (10, 0.8 + 0.3 * len(shown)))


def network_chart(interactions: pd.DataFrame, known: set[str]) -> Chart:
    """``known`` holds the listed genes that are known genes."""
    listed = list(dict.fromkeys(interactions["gene"]))[:SHOWN_GENES]
    edges = interactions[interactions["gene"].isin(listed)]
    partners = _telling_partners(edges[~edges["partner"].isin(listed)])
    edges = edges[edges["partner"].isin([*listed, *partners])]
    known = known | set(edges.loc[edges["partner_known"], "partner"])

    def draw(figure: Figure) -> None:
        import networkx as nx

        graph = nx.from_pandas_edgelist(edges, "gene", "partner")
        graph.add_nodes_from(listed)
        # Unconnected parts are set a short way apart, not infinitely far.
        steps = np.nan_to_num(nx.floyd_warshall_numpy(graph), posinf=4.0).clip(max=5.0)
        distances = {a: dict(zip(graph, row, strict=True)) for a, row in zip(graph, steps, strict=True)}
        places = nx.kamada_kawai_layout(graph, dist=distances)
        axes = figure.subplots()
        nx.draw_networkx_edges(graph, places, ax=axes, edge_color=GREY, width=0.7)
        for nodes, size, fill, label in (
            ([x for x in listed if x not in known], 150, BLUE, "listed gene"),
            ([x for x in listed if x in known], 150, ORANGE, "listed and known"),
            ([x for x in partners if x in known], 35, ORANGE, "known partner"),
            ([x for x in partners if x not in known], 35, GREY, "partner"),
        ):
            if nodes:
                points = np.array([places[node] for node in nodes])
                axes.scatter(points[:, 0], points[:, 1], s=size, color=fill, label=label, zorder=2)
        for node, place in places.items():
            lift, size, weight = (8, 9, "bold") if node in listed else (4, 7, "normal")
            text = axes.annotate(shorten(node, 18), place, (0, lift), textcoords="offset points")
            text.set(ha="center", color=INK, size=size, weight=weight)
        axes.set_axis_off()
        figure.legend(loc="outside lower center", ncols=4)

    caption = (
        f"{len(listed)} listed genes and {len(partners)} of their partners, preferring those that link two "
        "listed genes and those that are known. Links between partners are not drawn."
    )
    return Chart("network", caption, draw, (10, min(7.5, 3 + 0.08 * (len(listed) + len(partners)))))


def _telling_partners(edges: pd.DataFrame) -> list[str]:
    """Each gene in turn takes its best remaining partner, so that a hub cannot crowd out the others."""
    shared = edges.groupby("partner")["gene"].transform("size")
    best_first = edges.assign(worth=shared + 0.5 * edges["partner_known"]).sort_values(
        "worth", ascending=False, kind="stable"
    )
    turn = best_first.groupby("gene").cumcount().to_numpy()
    return list(dict.fromkeys(best_first["partner"].iloc[np.argsort(turn, kind="stable")]))[:SHOWN_PARTNERS]
