"""The report of `crosscheck`."""

from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np
import pandas as pd

from pathsieve.options.crosscheck import ONE_ULP, REVERSED
from pathsieve.report.page import Chart, Page, Section, Table, Tone
from pathsieve.report.theme import BLUE, GREY, ORANGE, counted

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

    from pathsieve.result import Result

COLOURS = {"lqa": ORANGE, ONE_ULP: "#59636E", REVERSED: GREY, "exact": BLUE}
MISSES = {
    "steps": "its LQA solver departs from R within three steps",
    "genes": "its LQA solver selects R's genes less often than rounding explains",
    "objective": "its exact solver ends above R's objective in more than one fit in twenty",
}
REFERENCES = [
    "Becker N, Werft W, Toedt G, Lichter P, Benner A (2009) Bioinformatics 25:1711.",
    "Zhang HH, Ahn J, Lin X, Park C (2006) Bioinformatics 22:88.",
]


def page(result: Result) -> Page:
    rates = result.agreement[result.agreement["steps"] == "all"]
    checks = result.summary["checks"]
    headline, tone = _headline({name: check["status"] for name, check in checks.items()})
    tested = all(check["value"] is not None for check in checks.values())
    return Page(
        title=f"pathsieve beside penalizedSVM, on {counted(result.summary['pathways'], 'pathway')}",
        verdict=[headline, *(_findings(result, rates) if tested else [])],
        tone=tone,
        key_figures=_key_figures(result) if tested else [],
        sections=_sections(result, rates),
        methods=[_methods(result)],
        references=list(REFERENCES),
    )


def _headline(status: dict[str, str]) -> tuple[str, Tone]:
    if misses := [MISSES[name] for name in status if status[name] == "missed"]:
        return f"pathsieve falls short of penalizedSVM on these pathways: {'; '.join(misses)}.", "caution"
    if "untested" in status.values():
        return "Neither side selected genes, so there is nothing to compare. Try other pathways.", "none"
    extent = "as closely as rounding allows" if "noise" in status.values() else "within rounding"
    return f"pathsieve reproduces penalizedSVM {extent}, and its default solver optimises no worse.", "good"


def _findings(result: Result, rates: pd.DataFrame) -> list[str]:
    scad, tuned = (rates[rates["r_function"] == name].set_index("solver") for name in ("scadsvc", "svmfs"))

    def share(solver: str, column: str = "same_genes") -> str:
        return f"{scad[column].get(solver, np.nan):.0%}"

    def changed(solver: str) -> str:
        count = tuned["fits"].get(solver, 0)
        return f"{count * (1 - tuned['same_lambda'].get(solver, 1)):.0f} of {counted(count, 'pathway')}"

    return [
        f"The papers' solver (--solver lqa) stays within {result.summary['checks']['steps']['value']:.0e} "
        "of R's weights over the first steps. Run to the end, it selects the same genes as scadsvc in "
        f"{share('lqa')} of {scad.loc['lqa', 'fits']} fits.",
        "The default, exact solver reaches a SCAD objective no higher than R's in "
        f"{share('exact', 'objective_no_higher')} of fits, and a lower one in "
        f"{share('exact', 'objective_lower')}. SCAD has many local optima, so it need not select R's genes: "
        f"it does in {share('exact')} of fits.",
        "For scale, R against itself: with each input changed in its last binary digit, it selects the "
        f"same genes in {share(ONE_ULP)} of fits and picks another lambda in {changed(ONE_ULP)}. With the "
        f"samples in reverse order, those figures are {share(REVERSED)} and {changed(REVERSED)}. "
        "Differences of that size are noise, not faults.",
    ]


def _key_figures(result: Result) -> list[tuple[str, str]]:
    checks, times = result.summary["checks"], result.times.set_index("r_function").loc["scadsvc"]
    return [
        (f"{checks['steps']['value']:.0e}", "largest LQA weight difference, step for step"),
        (f"{checks['genes']['value']:.0%}", "of LQA fits select R's genes"),
        (f"{checks['objective']['value']:.0%}", "of exact fits are no worse than R's"),
        (
            f"{times['r_seconds'] / max(times['exact_seconds'], 1e-6):,.0f}×",
            "the speed of scadsvc, by the exact solver",
        ),
    ]


def _sections(result: Result, rates: pd.DataFrame) -> list[Section]:
    fits, weights = result.fits, result.weights
    tuned = fits[(fits["r_function"] == "svmfs") & fits["solver"].isin(["lqa", "exact"])]
    shown = ["pathway", "solver", "lambda", "r_lambda", "gacv", "r_gacv", "n_selected", "r_n_selected"]
    early = result.agreement[result.agreement["steps"] != "all"]
    return [
        Section(
            "Agreement",
            [
                "Each solver is set against R's answer. Rows named after R show penalizedSVM against itself: "
                "'one ulp' moves each value by one unit in its last binary place.",
            ],
            [_genes_chart(rates), _weights_chart(weights), _objective_chart(fits)],
            [
                Table(
                    rates.drop(columns=["steps", "gene_overlap", "largest_weight_difference"]),
                    "Shares of converged fits. Close weights "
                    "differ by 0.001 at most, and predictions are for the training samples. Each fit is in "
                    "fits.tsv.",
                    "agreement.tsv",
                ),
                Table(
                    early[
                        ["r_function", "steps", "solver", "fits", "same_genes", "largest_weight_difference"]
                    ],
                    "Step for step, before rounding errors have grown.",
                ),
            ],
        ),
        Section(
            "Tuned models",
            [
                "svmfs picks lambda by GACV. At convergence R's GACV divides by residuals that are "
                "rounding noise, and is zero once the classes are separated; the exact solver counts genes "
                "instead. Expect the chosen lambda to differ, as it does between two runs of R. Samples' "
                "scores are in scores.tsv.",
            ],
            tables=[
                Table(tuned[[*shown, "gene_overlap", "same_predictions"]], "The chosen fits.", "fits.tsv"),
                Table(
                    weights[weights["r_function"] == "svmfs"].drop(columns=["r_function", "r_lambda"]),
                    "Their weights, for standardised genes.",
                    "weights.tsv",
                ),
            ],
        ),
        Section(
            "Time",
            tables=[Table(result.times, "Mean CPU time for one pathway's 28 lambdas.", "times.tsv")],
        ),
    ]


def _genes_chart(rates: pd.DataFrame) -> Chart:
    def draw(figure: Figure) -> None:
        functions = list(dict.fromkeys(rates["r_function"]))
        for axes, function in zip(figure.subplots(1, 4, sharey=True), functions, strict=False):
            shares = rates[rates["r_function"] == function].set_index("solver")["same_genes"].reindex(COLOURS)
            bars = axes.barh(list(COLOURS), 100 * shares.fillna(0), color=list(COLOURS.values()))
            axes.bar_label(
                bars, [f"{share:.0%}" if share == share else "not run" for share in shares], padding=3
            )
            axes.set(title=function, xlim=(0, 128), xticks=[], ylim=(3.6, -0.6))
            axes.spines["bottom"].set_visible(False)

    return Chart("same_genes", "Fits that select exactly the genes that R selected.", draw, (9.0, 2.0))


def _weights_chart(weights: pd.DataFrame) -> Chart:
    def draw(figure: Figure) -> None:
        axes, rows = figure.subplots(), weights[weights["r_function"] == "scadsvc"]
        axes.scatter(rows["r"], rows["lqa"], s=6, color=ORANGE, alpha=0.5, linewidths=0, rasterized=True)
        _diagonal(axes, "Weight in scadsvc", "Weight in pathsieve's LQA")

    return Chart("weights", "Every gene's weight at every lambda. On the line, the two agree.", draw)


def _objective_chart(fits: pd.DataFrame) -> Chart:
    def draw(figure: Figure) -> None:
        axes, exact = figure.subplots(), fits[fits["solver"] == "exact"]
        for function, colour in (("lpsvm", GREY), ("scad_L2.svc", "#009E73"), ("scadsvc", BLUE)):
            rows = exact[exact["r_function"] == function]
            axes.scatter(
                rows["r_objective"].clip(upper=3),
                rows["objective"],
                s=9,
                color=colour,
                linewidths=0,
                label=function,
            )
        if len(exact):
            axes.set(xscale="log", yscale="log")
            axes.minorticks_off()
            for axis in (axes.xaxis, axes.yaxis):
                axis.set_major_formatter("{x:g}")
        _diagonal(axes, "Objective in R", "Objective of pathsieve's exact solver")
        axes.legend(loc="upper left", markerscale=2)

    return Chart(
        "objective",
        "Loss plus penalty of each fit, capped at 3. Below the line, pathsieve's is better.",
        draw,
    )


def _diagonal(axes: Axes, xlabel: str, ylabel: str) -> None:
    ends = min(axes.get_xlim()[0], axes.get_ylim()[0]), max(axes.get_xlim()[1], axes.get_ylim()[1])
    axes.plot(ends, ends, color=GREY, linewidth=1, zorder=0)
    axes.set(xlabel=xlabel, ylabel=ylabel, xlim=ends, ylim=ends)


def _methods(result: Result) -> str:
    summary = result.summary
    return (
        f"{counted(summary['pathways'], 'gene set')}, drawn at random, were fitted by pathsieve "
        f"{summary['version']} and by penalizedSVM {summary['penalized_svm_version']} (Becker et al. 2009) "
        f"at 28 values of lambda from 0.001 to 1. Both were given the same {summary['samples']} samples "
        f"sorted by id, standardised genes and unweighted classes, with '{summary['positive_class']}' as "
        "+1. The SCAD SVM (Zhang et al. 2006) used a = 3.7, elastic SCAD a ridge of "
        f"{summary['settings']['ridge']:g}, and lpsvm nu = 1/(n lambda). Fits in which neither side "
        "selected a gene are not counted. Objectives were recomputed from each side's weights, and "
        "differences under 0.0001 count as ties. Nothing here measures how well a model predicts."
    )
