"""Figures of the genetic search."""

from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np
import pandas as pd

from pathsieve.report.page import Chart
from pathsieve.report.survival_figures import time_label
from pathsieve.report.theme import BLUE, GREY, ORANGE, colour, shorten

if TYPE_CHECKING:
    from matplotlib.figure import Figure

GENES_SHOWN = 25
MEASURES = {"c_index": "C-index", "accuracy": "Accuracy", "area": "Area between curves", "fitness": "Fitness"}


def frequency_chart(genes: pd.DataFrame) -> Chart:
    shown = genes.nlargest(GENES_SHOWN, "run_frequency")

    def draw(figure: Figure) -> None:
        axes, rows = figure.subplots(), np.arange(len(shown))
        axes.barh(rows, shown["run_frequency"], color=np.where(shown["in_signature"], BLUE, GREY))
        axes.plot(shown["selection_frequency"], rows, "o", color=ORANGE, markersize=4, clip_on=False)
        axes.set_yticks(rows, [shorten(gene, 20) for gene in shown["gene"]], fontsize=8)
        axes.set(xlabel="Share of runs (bars) and of folds (dots)", xlim=(0, 1), ylim=(len(rows) - 0.4, -0.6))

    caption = (
        "How often the runs chose each gene; blue ones are in the signature. Dots show how often it was in a "
        "signature built without some of the patients."
    )
    return Chart("gene_frequency", caption, draw, (5.0, 4.2))


def selection_chart(path: pd.DataFrame) -> Chart:
    measures = [name for name in MEASURES if name in path]

    def draw(figure: Figure) -> None:
        axes = figure.subplots()
        axes.axvline(path.loc[path["chosen"], "n_genes"].iloc[0], color=GREY, linestyle="--", linewidth=1)
        for index, name in enumerate(measures):
            axes.plot(
                path["n_genes"], path[name], "o-", color=colour(index), markersize=3, label=MEASURES[name]
            )
        axes.locator_params(axis="x", integer=True)
        axes.set(xlabel="Genes left", ylabel="On the training patients" if len(measures) > 1 else "Fitness")
        if len(measures) > 1:
            axes.legend()

    caption = (
        "Backward selection; the line marks the size chosen. These values were maximised, so they flatter."
    )
    return Chart("backward_selection", caption, draw, (5.0, 4.2))


def models_chart(models: pd.DataFrame) -> Chart:
    def draw(figure: Figure) -> None:
        axes, rows = figure.subplots(), np.arange(len(models))
        axes.axvline(0.5, color=GREY, linestyle="--", linewidth=1)
        axes.plot(models["c_index"], rows, "o", color=BLUE, label="Cross-validation")
        if "test_c_index" in models:
            axes.plot(models["test_c_index"], rows, "D", color=ORANGE, markersize=5, label="Test samples")
            figure.legend(loc="outside upper center", ncols=2)
        axes.set_yticks(rows, models["model"])
        axes.grid(axis="y", color=GREY, linewidth=0.4)
        axes.set(xlabel="C-index", xlim=(min(0.4, axes.get_xlim()[0]), 1), ylim=(len(rows) - 0.5, -0.5))

    return Chart("models", "Each model on held-out patients.", draw, (5.0, 3.2))


def weights_chart(weights: pd.DataFrame) -> Chart:
    ordered = weights.sort_values("weight")

    def draw(figure: Figure) -> None:
        axes = figure.subplots()
        for index, name in enumerate(name for name in MEASURES if name in ordered):
            axes.plot(ordered["weight"], ordered[name], "o-", color=colour(index), label=MEASURES[name])
        axes.set(xlabel="Weight of the class in the fitness", ylabel="On held-out patients", ylim=(0, 1))
        figure.legend(loc="outside upper center", ncols=3)

    return Chart("weights", "The signature under other values of --weight.", draw, (5.0, 3.2))


def event_time_chart(times: pd.DataFrame, time_name: str) -> Chart:
    def draw(figure: Figure) -> None:
        axes, end = figure.subplots(), 1.04 * times[["observed", "predicted"]].to_numpy().max()
        axes.plot([0, end], [0, end], color=GREY, linestyle="--", linewidth=1)
        axes.plot(times["observed"], times["predicted"], "o", color=BLUE, markersize=4, alpha=0.7)
        name = shorten(time_label(time_name), 30)
        axes.set(
            xlabel=f"Observed {name}", ylabel=f"Predicted {name}", xlim=(0, end), ylim=(0, end), aspect=1
        )

    return Chart("event_times", "Held-out patients who had the event.", draw, (4.4, 3.9))


def class_time_chart(times: pd.DataFrame, time_name: str, caption: str) -> Chart:
    classes = dict(list(times.groupby("class")["time"]))

    def draw(figure: Figure) -> None:
        axes = figure.subplots()
        axes.boxplot(
            list(classes.values()),
            tick_labels=list(classes),
            showfliers=False,
            widths=0.5,
            medianprops={"color": "black"},
        )
        for index, values in enumerate(classes.values()):
            offsets = np.linspace(-0.18, 0.18, len(values))
            axes.plot(index + 1 + offsets, values, "o", color=colour(index), markersize=3, alpha=0.6)
        axes.set(ylabel=time_label(time_name), ylim=0)

    return Chart("class_times", caption, draw, (5.0, 4.5))
