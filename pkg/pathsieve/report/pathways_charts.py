"""The figures of `pathways`."""

from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np
import pandas as pd

from pathsieve.report.page import Chart
from pathsieve.report.signature import METRIC_NAMES
from pathsieve.report.theme import BLUE, GREY, INK, ORANGE, shorten

if TYPE_CHECKING:
    from matplotlib.figure import Figure

MAX_ROWS, MAX_GENES = 20, 40


def ranking_chart(top: pd.DataFrame, significant: set[str], level: str | None, suffix: str) -> Chart:
    top, statistic = top.head(MAX_ROWS), top.columns[1]
    rows, found = np.arange(len(top)), top["pathway"].isin(significant).to_numpy()
    tested = top["shuffled_same_rank"].notna().all()

    def draw(figure: Figure) -> None:
        axes = figure.subplots()
        if tested:
            band = "Shuffled: 90% of sets of this size"
            axes.hlines(
                rows, top["shuffled_5th"], top["shuffled_95th"], color="#DDE2E8", linewidth=7, label=band
            )
            axes.plot(
                top["shuffled_same_rank"], rows, "|", color=INK, ms=9, label="Shuffled: the set at this rank"
            )
        for shown, fill, label in ((found, BLUE, "FDR ≤ 0.05"), (~found, "white", "Not significant")):
            if shown.any():
                name = label if tested else "Not tested"
                axes.plot(
                    top[statistic][shown], rows[shown], "o", color=BLUE, mfc=fill, label=name, clip_on=False
                )
        axes.set_yticks(rows, _labels(top["pathway"]), fontsize=8)
        axes.set(xlabel=f"Held-out {METRIC_NAMES[statistic]}", ylim=(len(top) - 0.4, -0.6))
        axes.set_xlim(min(axes.get_xlim()[0], 0.45), 1)
        axes.tick_params(axis="y", length=0)
        axes.grid(axis="x", color="#EEF1F4")
        axes.set_axisbelow(True)
        figure.legend(loc="outside lower right", ncols=4, fontsize=8)

    caption = (
        f"The leading pathways{_for(level)}, against the same analysis on shuffled outcomes. "
        "A black tick shows what that rank reaches by luck alone."
    )
    return Chart(f"top_pathways{suffix}", caption, draw, (10, 1.1 + 0.21 * len(top)))


def distribution_chart(distribution: pd.DataFrame, statistic: str) -> Chart:
    bins = distribution.groupby("from")[["to", "pathways", "random_sets", "shuffled"]].mean()
    edges = [*bins.index, 1.0]

    def draw(figure: Figure) -> None:
        axes = figure.subplots()
        if bins["shuffled"].any():
            axes.stairs(
                100 * bins["shuffled"], edges, fill=True, color="#DDE2E8", label="Pathways, shuffled outcomes"
            )
        axes.stairs(100 * bins["random_sets"], edges, color=ORANGE, linewidth=1.2, label="Random gene sets")
        axes.stairs(100 * bins["pathways"], edges, color=BLUE, linewidth=1.8, label="Pathways")
        axes.set(xlabel=f"Held-out {METRIC_NAMES[statistic]}", ylabel="% of sets", xlim=(0.1, 1.005))
        figure.legend(loc="outside right upper")

    caption = (
        "All the scores. Where random sets do as well as pathways, the signal is not particular to pathways."
    )
    return Chart("score_distribution", caption, draw, (10, 2.5))


def gene_map_chart(members: pd.DataFrame, level: str | None, suffix: str) -> Chart:
    """Pathways that lean on the same gene sit together, and so do their genes."""
    pathways = members["pathway"].unique()[:MAX_ROWS]
    weights = members.pivot(index="pathway", columns="gene", values="coefficient").loc[pathways]
    shares = weights.div(weights.abs().max(axis=1).replace(0, 1), axis=0)
    total = shares.abs().sum()
    shares = shares[total[total > 0].sort_values(ascending=False, kind="stable").index[:MAX_GENES]]
    sizes = shares.abs().fillna(0).to_numpy()
    row_order = np.argsort(np.where(sizes.any(axis=1), sizes.argmax(axis=1), MAX_GENES), kind="stable")
    values = shares.to_numpy()[row_order]

    def draw(figure: Figure) -> None:
        axes = figure.subplots()
        kinds = (values > 0, ORANGE, "Raises the score"), (values < 0, BLUE, "Lowers the score")
        for shown, colour, label in kinds:
            rows, columns = np.nonzero(shown)
            axes.scatter(
                columns, rows, s=12 + 100 * np.abs(values[shown]), color=colour, linewidths=0, zorder=3
            )
            axes.plot([], [], "o", color=colour, label=label)
        axes.plot(
            *np.nonzero(values == 0)[::-1],
            "o",
            ms=3,
            color=GREY,
            mfc="white",
            label="In the set, not selected",
        )
        axes.set_xticks(
            range(values.shape[1]), [shorten(x, 20) for x in shares.columns], rotation=90, fontsize=8
        )
        labels = _labels(pathways, 46)
        axes.set_yticks(
            range(len(pathways)), [f"{labels[row]}  ({row + 1})" for row in row_order], fontsize=8
        )
        axes.set(xlim=(-0.7, max(values.shape[1], 15) - 0.3), ylim=(len(pathways) - 0.4, -0.6))
        axes.xaxis.tick_top()
        axes.tick_params(length=0)
        axes.grid(color="#EEF1F4")
        axes.spines[:].set_visible(False)
        figure.legend(loc="outside lower right", ncols=3, fontsize=8)

    caption = (
        f"The genes behind the leading pathways{_for(level)}, with ranks in brackets. Larger dots weigh more. "
        "Pathways whose large dots share a column are one finding under several names."
    )
    return Chart(f"pathway_genes{suffix}", caption, draw, (10, 1.5 + 0.25 * len(pathways)))


def _labels(names: pd.Series | np.ndarray, width: int = 58) -> list[str]:
    return [shorten(name.replace("_", " "), width) for name in names]


def _for(level: str | None) -> str:
    return f" for {level} against the rest" if level else ""
