"""The section and words that every report with validated risk groups shares."""

from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

import numpy as np
import pandas as pd

from pathsieve.report.page import Chart, Section, Table
from pathsieve.report.theme import BLUE, GREY, colour, shorten

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

    from pathsieve.result import Result

RISK_METHODS = (
    "Risk groups were compared by the log-rank test and by Cox regression with Efron's ties, stratified by any "
    "batches. Kaplan-Meier intervals are Greenwood's, on the log-log scale. The time-dependent AUC is weighted by "
    "the inverse probability of censoring (Uno et al. 2007)."
)
RISK_REFERENCE = (
    "Uno H, Cai T, Tian L, Wei LJ (2007) Journal of the American Statistical Association 102:527."
)


def risk_verdict(result: Result) -> list[str]:
    """A paragraph on the hazard ratio, if there is one."""
    figures = result.summary["risk_groups"]
    if figures["hazard_ratio"] is None:
        return []
    text = (
        f"The {figures['high_risk']} patients called high risk have a hazard ratio of "
        f"{_ratio(figures, 'hazard_ratio', '95% interval ')} against the {figures['low_risk']} called low risk"
    )
    if figures.get("adjusted_hazard_ratio"):
        covariates = result.hazard_ratios["adjusted_for"].iloc[-1]
        text += f"; adjusted for {covariates}, {_ratio(figures, 'adjusted_hazard_ratio')}"
    return [f"{text}."]


def risk_section(result: Result, title: str = "Risk groups") -> Section:
    """Shows the summary's "risk_groups" and the tables of `evaluation.survival.validate_risks`."""
    figures, time_name = result.summary["risk_groups"], result.summary.get("outcome", "Time")
    caption = "Predicted risk groups, with 95% intervals. Ticks mark censoring."
    charts = [
        kaplan_meier_chart("kaplan_meier", caption, result.kaplan_meier, time_name, group_notes(figures))
    ]
    if result.time_dependent_auc["auc"].notna().any():
        charts.append(_auc_chart(result.time_dependent_auc, time_name))
    text = []
    if figures["time_dependent_auc"] is not None:
        text.append(
            f"At {time_name} = {figures['auc_time']:g} the AUC is {figures['time_dependent_auc']:.2f}."
        )
    if figures["cross_validated"]:
        text.append(
            "Each patient's group comes from models built without them. Those models share patients, so the "
            "p-values and intervals in this section run somewhat small; the permutation test allows for that."
        )
    if figures.get("adjusted_hazard_ratio"):
        text.append(
            "Covariates that are part of the score also shape the groups, and adjustment does not undo all of "
            "that. What the genes add shows better in the adjusted ratio per standard deviation."
        )
    return Section(
        title,
        [" ".join(text)],
        charts,
        [Table(result.hazard_ratios, "Hazard ratios with 95% intervals.", "hazard_ratios.tsv")],
    )


def group_notes(figures: Mapping[str, Any]) -> str:
    notes = [f"HR {_ratio(figures, 'hazard_ratio')}"] if figures["hazard_ratio"] else []
    if figures["log_rank_p"] is not None:
        notes.append(f"Log-rank p = {figures['log_rank_p']:.2g}")
    return "\n".join(notes)


def time_label(column: str) -> str:
    return shorten(column.replace("_", " "))


def kaplan_meier_chart(
    name: str, caption: str, curves: pd.DataFrame, time_name: str, note: str = ""
) -> Chart:
    """``curves`` comes from `evaluation.survival_curves.curves_by_group`, the better group first."""
    groups = list(curves.groupby("group", sort=False))

    def draw(figure: Figure) -> None:
        axes, counts = figure.subplots(2, sharex=True, height_ratios=[6, 1])
        end = float(curves["time"].max()) or 1.0
        axes.locator_params(axis="x", nbins=8, steps=[1, 2, 5, 10])
        axes.set(
            xlim=(0, 1.02 * end),
            ylim=(0, 1.02),
            xlabel=time_label(time_name),
            ylabel="Share free of the event",
        )
        axes.tick_params(labelbottom=True)
        ticks = [tick for tick in axes.get_xticks() if 0 <= tick <= end]
        axes.set_xticks(ticks)
        for row, (_, curve) in enumerate(groups):
            _draw_curve(axes, curve, colour(row))
            at_risk = np.append(curve["at_risk"], 0)[np.searchsorted(curve["time"], ticks)]
            for tick, count in zip(ticks, at_risk, strict=True):
                counts.text(tick, row, str(count), ha="center", va="center")
        names = [shorten(str(group), 16) for group, _ in groups]
        axes.legend(axes.lines[::2], names, loc="lower left", bbox_to_anchor=(0, 1), borderaxespad=0)
        axes.set_title(note, loc="right", fontsize=9, linespacing=1.6)
        counts.set_yticks(range(len(groups)), names)
        for row, label in enumerate(counts.get_yticklabels()):
            label.set_color(colour(row))
        counts.set_ylim(len(groups) - 0.5, -0.5)
        counts.set_title("Number at risk", loc="left", fontsize=9, pad=2)
        counts.tick_params(length=0, labelbottom=False, pad=18)
        counts.spines[:].set_visible(False)

    return Chart(name, caption, draw, (5.0, 4.5))


def _draw_curve(axes: Axes, curve: pd.DataFrame, shade: str) -> None:
    time = np.append(0, curve["time"])
    survival, lower, upper = (
        np.append(1, curve[name].fillna(curve["survival"])) for name in ("survival", "lower", "upper")
    )
    axes.fill_between(time, lower, upper, step="post", color=shade, alpha=0.15, linewidth=0)
    axes.step(time, survival, where="post", color=shade, linewidth=1.6)
    censored = curve[curve["censored"] > 0]
    axes.plot(censored["time"], censored["survival"], "|", color=shade, markersize=6, markeredgewidth=0.7)


def _auc_chart(aucs: pd.DataFrame, time_name: str) -> Chart:
    def draw(figure: Figure) -> None:
        axes = figure.subplots()
        axes.axhline(0.5, color=GREY, linestyle="--", linewidth=1)
        axes.plot(aucs["time"], aucs["auc"], "o-", color=BLUE, markersize=3)
        axes.set(
            xlabel=time_label(time_name),
            ylabel="Time-dependent AUC",
            xlim=0,
            ylim=(min(0.4, aucs["auc"].min() - 0.02), 1),
        )

    caption = "How well the score tells patients with an event by each time from those still free of it."
    return Chart("time_dependent_auc", caption, draw, (5.0, 4.5))


def _ratio(figures: Mapping[str, Any], key: str, lead: str = "") -> str:
    low, high = figures[f"{key}_interval"]
    return f"{figures[key]:.2f} ({lead}{low:.2f} to {high:.2f})"
