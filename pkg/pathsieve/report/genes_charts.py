"""The figures of `genes`."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

import numpy as np
import pandas as pd

from pathsieve.report.page import Chart
from pathsieve.report.theme import BLUE, GREY, INK, ORANGE, colour, shorten

if TYPE_CHECKING:
    from matplotlib.figure import Figure

SHOWN_GENES = 20
PLOTS_PER_ROW = 4
OWN_COLOURS = {"rough sets": BLUE, "stepwise": INK}
LONGEST_LINEAR_AXIS = 40  # genes


def occurrence_chart(genes: pd.DataFrame) -> Chart:
    shown = genes.head(SHOWN_GENES)
    columns = {"score": "Share of the places in the subsets"}
    if shown["selection_frequency"].notna().any():
        columns["selection_frequency"] = "Share of the folds that chose it again"

    def draw(figure: Figure) -> None:
        panels = figure.subplots(1, len(columns), sharey=True, squeeze=False)[0]
        for axes, (column, label) in zip(panels, columns.items(), strict=True):
            axes.barh(range(len(shown)), shown[column], color=np.where(shown["in_signature"], BLUE, GREY))
            axes.set(xlabel=label, xlim=(0, None if column == "score" else 1))
            axes.tick_params(axis="y", length=0)
        panels[0].set_yticks(range(len(shown)), [shorten(gene, 28) for gene in shown["gene"]])
        panels[0].set_ylim(len(shown) - 0.4, -0.6)

    caption = "The leading genes; those of the signature are blue."
    return Chart("gene_ranking", caption, draw, (10, 0.9 + 0.17 * len(shown)))


def expression_chart(expression: pd.DataFrame, levels: Sequence[str]) -> Chart:
    genes = list(expression.dropna().groupby("gene", sort=False))
    n_rows, tilted = -(-len(genes) // PLOTS_PER_ROW), len(levels) > 3
    names = [shorten(level, 12) for level in levels]

    def draw(figure: Figure) -> None:
        for place, (gene, own) in enumerate(genes):
            axes = figure.add_subplot(n_rows, PLOTS_PER_ROW, place + 1)
            for code, level in enumerate(levels):
                values = own.loc[own["class"] == level, "expression"]
                spread = (np.arange(len(values)) * 0.618 % 1 - 0.5) * 0.55
                axes.plot(code + spread, values, ".", color=colour(code), markersize=4, alpha=0.7)
                axes.plot([code - 0.36, code + 0.36], [values.median()] * 2, color=INK, linewidth=1.3)
            labels = names if place + PLOTS_PER_ROW >= len(genes) else [""] * len(levels)
            axes.set_xticks(
                range(len(levels)), labels, rotation=45 * tilted, ha="right" if tilted else "center"
            )
            axes.set_title(shorten(str(gene), 26), fontsize=9)
            axes.locator_params(axis="y", nbins=4)
        figure.supylabel("Expression (log scale)", fontsize=9)

    caption = (
        "The leading genes in each class, with medians. They were chosen for separating these samples, "
        "so the classes will overlap more in a new cohort."
    )
    return Chart("genes_by_class", caption, draw, (10, 0.4 + 0.5 * tilted + 1.7 * n_rows))


def curve_chart(curves: pd.DataFrame, name: str, where: str, size: int | None) -> Chart:
    def draw(figure: Figure) -> None:
        axes = figure.subplots()
        rivals = iter(range(1, 99))
        for ranking, curve in curves.groupby("ranking", sort=False):
            ours = OWN_COLOURS.get(str(ranking).split(",")[0])
            axes.plot(
                curve["n_genes"],
                curve["accuracy"],
                ("--" if "linear" in str(ranking) else "-") + ("o" if len(curve) == 1 else ""),
                color=ours or colour(next(rivals)),
                linewidth=2.2 if ours else 1,
                zorder=3 if ours else 2,
                label=ranking,
            )
        if size:
            axes.axvline(size, color=GREY, linestyle=":", label="size of the panel")
        axes.set(xlabel="Number of genes", ylabel="Accuracy")
        axes.locator_params(axis="x", integer=True)
        if (longest := curves["n_genes"].max()) > LONGEST_LINEAR_AXIS:
            ticks = [tick for tick in (1, 2, 5, 10, 20, 50, 100, 200, 500) if tick <= longest]
            axes.set(xscale="log", xticks=ticks, xticklabels=ticks)
        figure.legend(loc="outside right center")

    caption = (
        f"Accuracy {where} of three nearest neighbours on each ranking's leading genes. "
        "Dashed lines use a linear discriminant instead."
    )
    return Chart(name, caption, draw, (10, 3.7))


def ensemble_chart(ensembles: pd.DataFrame, name: str, where: str) -> Chart:
    places = np.arange(len(ensembles))

    def draw(figure: Figure) -> None:
        metrics, sizes = figure.subplots(1, 2, width_ratios=[2, 1])
        for index, metric in enumerate(["accuracy", "sensitivity", "specificity"]):
            metrics.bar(
                places + 0.27 * (index - 1), ensembles[metric], 0.25, color=colour(index), label=metric
            )
        metrics.set_ylim(0, 1)
        metrics.legend(loc="lower left", bbox_to_anchor=(0, 1), ncols=3)
        sizes.bar(places, ensembles["subset_size"], color=[GREY] * (len(places) - 1) + [ORANGE])
        sizes.set_ylabel("Genes in a subset")
        sizes.locator_params(axis="y", integer=True)
        for axes, last in ((metrics, "combined"), (sizes, "mean")):
            axes.set_xticks(places, [*ensembles["radius"][:-1], last])
            axes.set_xlabel("Radius")

    return Chart(name, f"The vote of each radius's subsets, and of all radii, {where}.", draw, (10, 3.0))


def agreement_chart(pairs: pd.DataFrame, name: str, caption: str) -> Chart:
    """``pairs`` has two columns of names, then one of values, with a row for every ordered pair."""
    names = list(dict.fromkeys(pairs["first"]))
    values = pairs.iloc[:, 2].to_numpy(float).reshape(len(names), len(names))
    top, digits = max(np.nan_to_num(values).max(), 1), 2 * (pairs.dtypes.iloc[2].kind == "f")

    def draw(figure: Figure) -> None:
        axes = figure.subplots()
        axes.imshow(values, cmap="Blues", vmin=0, vmax=top)
        for (row, column), value in np.ndenumerate(values):
            text = "" if np.isnan(value) or len(names) > 10 else f"{value:.{digits}f}"
            axes.text(
                column, row, text, ha="center", va="center", color="white" if value > 0.55 * top else INK
            )
        axes.set_xticks(range(len(names)), names, rotation=40, ha="right")
        axes.set_yticks(range(len(names)), names)
        axes.tick_params(length=0)
        axes.spines[:].set_visible(False)

    return Chart(name, caption, draw, (4.6, 3.9))
