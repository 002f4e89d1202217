"""Forest plot, and the cost of each method."""

from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np
import pandas as pd

from pathsieve.options.base import ALPHA
from pathsieve.report.page import Chart
from pathsieve.report.theme import BLUE, GREY, INK, ORANGE, shorten

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure


def forest_chart(
    file: str, methods: pd.DataFrame, differences: pd.DataFrame, metric: str, name: str, chance: float
) -> Chart:
    rows = np.arange(len(methods))

    def draw(figure: Figure) -> None:
        panels = figure.subplots(1, 1 + bool(len(differences)), sharey=True, squeeze=False)[0]
        _intervals(
            panels[0],
            methods[metric],
            methods[f"{metric}_lower"],
            methods[f"{metric}_upper"],
            [BLUE] * len(rows),
        )
        panels[0].axvline(chance, color=INK, linestyle=":", lw=0.8)
        panels[0].set(xlabel=f"Held-out {name}", xlim=(None, 1.005))
        _name_rows(panels[0], methods)
        if len(differences):
            own = differences.set_index("method").reindex(methods["method"])
            shades = [ORANGE if p_value <= ALPHA else BLUE for p_value in own["p_holm"]]
            _intervals(panels[1], own["difference"], own["lower"], own["upper"], shades)
            panels[1].plot(0, own["difference"].isna().argmax(), "D", color=INK, ms=5)
            panels[1].axvline(0, color=INK, linestyle=":", lw=0.8)
            panels[1].set_xlabel(f"Difference from {shorten(differences['versus'].iloc[0], 28)}")
            panels[1].tick_params(axis="y", length=0)

    caption = "Means with 95% intervals; the dotted line is guessing."
    if len(differences):
        caption += " Right: differences on the same splits, orange where they pass Holm's adjustment."
    return Chart(file, caption, draw, (9, 1.0 + 0.3 * len(rows)))


def cost_chart(methods: pd.DataFrame) -> Chart:
    def draw(figure: Figure) -> None:
        genes, seconds = figure.subplots(1, 2, sharey=True)
        for axes, column, label, style in (
            (genes, "n_genes", "Genes used", "{:,.0f}"),
            (seconds, "seconds", "Processor seconds for one fit", "{:,.2f}"),
        ):
            bars = axes.barh(range(len(methods)), methods[column], 0.6, color=GREY)
            axes.bar_label(bars, fmt=style, padding=3)
            axes.set(xlabel=label, xticks=[], xlim=(0, 1.15 * max(methods[column].max(), 0.01)))
            axes.spines["bottom"].set_visible(False)
            axes.tick_params(axis="y", length=0)
        _name_rows(genes, methods)

    return Chart("cost", "What each method needs.", draw, (9, 0.7 + 0.26 * len(methods)))


def _intervals(axes: Axes, centres: pd.Series, lower: pd.Series, upper: pd.Series, shades: list[str]) -> None:
    rows = np.arange(len(centres))
    axes.hlines(rows, lower.to_numpy(), upper.to_numpy(), colors=shades, lw=1.6)
    axes.scatter(centres, rows, c=shades, s=28, zorder=3, clip_on=False)
    axes.grid(axis="y", color=GREY, lw=0.4, alpha=0.5)


def _name_rows(axes: Axes, methods: pd.DataFrame) -> None:
    axes.set_yticks(range(len(methods)), [shorten(name, 28) for name in methods["method"]])
    axes.set_ylim(len(methods) - 0.4, -0.6)
