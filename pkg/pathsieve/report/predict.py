"""The report of `predict`."""

from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np
import pandas as pd

from pathsieve.report.page import Chart, Page, Section, Table, Tone
from pathsieve.report.signature import REFERENCE, score_of, tally_words
from pathsieve.report.signature_charts import confusion_chart, roc_chart
from pathsieve.report.survival_figures import RISK_METHODS, RISK_REFERENCE, risk_section, risk_verdict
from pathsieve.report.theme import BLUE, GREY, colour, counted, shorten

if TYPE_CHECKING:
    from matplotlib.figure import Figure

    from pathsieve.result import Result

SCALING = {
    "stored": "Genes were standardised with the training data's means and standard deviations, after a check "
    "that each sample is comparable with the training data.",
    "cohort": "Each gene was standardised within this cohort.",
}


def page(result: Result) -> Page:
    summary, figures = result.summary, result.summary["signature"]
    key, name = score_of(figures)
    verdict, tone = _performance(result) if key in figures else ([], "neutral")
    key_figures = [
        (f"{summary['samples']:,}", "samples"),
        (f"{summary['genes']:,}", "genes in the signature"),
    ]
    methods = [
        f"A stored {summary['method']} signature was applied without refitting. "
        f"{SCALING[summary['settings']['scaling']]}"
    ]
    references, sections = [], []
    if "accuracy" in figures:
        label = f"accuracy; always naming the largest class gives {summary['majority_rate']:.0%}"
        key_figures.insert(0, (f"{figures['accuracy']:.0%}", label))
    if key in figures:
        low, high = figures[f"{key}_interval"]
        key_figures.insert(0, (f"{figures[key]:.2f}", f"{name} ({low:.2f} to {high:.2f})"))
        methods.append(f"The {name}'s interval is a score interval (Newcombe 2006).")
        references.append(REFERENCE)
    if charts := _validation_charts(result):
        sections.append(Section("Against the true classes", charts=charts))
    if "risk_groups" in summary:
        verdict += risk_verdict(result)
        sections.append(risk_section(result))
        methods.append(RISK_METHODS)
        references.append(RISK_REFERENCE)
    rows = result.predictions.assign(distance=result.sample_checks["distance"])
    caption = (
        "Distance is how far a sample lies from the training data, in standard deviations; about 1 is usual."
    )
    sections += [
        Section(
            "Predictions", charts=[_score_chart(result)], tables=[Table(rows, caption, "predictions.tsv")]
        ),
        Section("Signature", tables=[Table(result.signature_genes, "Its genes.", "signature_genes.tsv")]),
    ]
    return Page(
        "Predictions for a new cohort",
        verdict + _calls(result),
        tone,
        key_figures,
        sections,
        [" ".join(methods)],
        references,
    )


def _performance(result: Result) -> tuple[list[str], Tone]:
    figures = result.summary["signature"]
    key, name = score_of(figures)
    low, high = figures[f"{key}_interval"]
    holds = "beats chance" if low > 0.5 else "does not clearly beat chance"
    scored = result.summary["scored"]
    patients = result.summary.get("patients", scored)
    origin = f" from {counted(patients, 'patient')}" if patients < scored else ""
    text = (
        f"In these {scored:,} samples{origin} the signature {holds}: {name} {figures[key]:.2f} "
        f"(95% interval {low:.2f} to {high:.2f}; guessing gives 0.50). That is a fair test only if none of "
        "them was used in training."
    )
    if high < 0.5:
        text += " It orders them the wrong way round: check that the outcome is coded as in training."
    if covariates := result.summary.get("covariates"):
        text += f" The signature includes {' and '.join(covariates)}, so the figure is not the genes' alone."
    return [text], "good" if low > 0.5 else "none"


def _calls(result: Result) -> list[str]:
    summary = result.summary
    total, called = summary["samples"], summary["classified"]
    if summary["settings"]["scaling"] == "cohort" and not summary["settings"]["similar_case_mix"]:
        return [
            f"Scores rank the {total:,} samples, but no classes or probabilities are given: rescaling by "
            "cohort would force the training cohort's case mix on this one. If the two are alike, say so with "
            "--similar-case-mix."
        ]
    counts = result.predictions["predicted"].value_counts()
    tally = tally_words({level: counts.get(level, 0) for level in summary["levels"]})
    paragraphs = [f"Predicted for {counted(called, 'sample')}: {tally}."]
    if called < total:
        paragraphs.append(
            f"No call is made for {counted(total - called, 'sample')}, unlike the training data or missing "
            "too many of the signature's genes or covariates."
        )
    return paragraphs


def _validation_charts(result: Result) -> list[Chart]:
    charts = [roc_chart(result.roc, "ROC curve in this cohort.")] if "roc" in result.tables else []
    if "confusion" in result.tables:
        charts.append(confusion_chart(result.confusion, "Samples by true and predicted class."))
    if "calibration" in result.tables:
        charts.append(_calibration_chart(result.calibration))
    return charts


def _calibration_chart(bins: pd.DataFrame) -> Chart:
    def draw(figure: Figure) -> None:
        axes = figure.subplots()
        axes.plot([0, 1], [0, 1], color=GREY, linestyle="--", linewidth=1)
        axes.plot(bins["probability"], bins["observed_rate"], "o-", color=BLUE)
        for row in bins.itertuples():
            place = (row.probability, row.observed_rate)
            axes.annotate(f"{row.samples}", place, xytext=(0, 6), textcoords="offset points", ha="center")
        axes.set(xlabel="Predicted probability", ylabel="Observed share", xlim=(0, 1), ylim=(-0.04, 1.1))

    caption = "Well-calibrated probabilities lie on the diagonal. Numbers count the samples."
    return Chart("calibration", caption, draw, (4.4, 3.9))


def _score_chart(result: Result) -> Chart:
    ordered = result.predictions.sort_values("score")
    by = "observed" if "observed" in ordered else "predicted"
    groups = ordered[by].to_numpy(object)
    known = np.isin(groups, result.summary["levels"])

    def draw(figure: Figure) -> None:
        axes = figure.subplots()
        places, scores = np.arange(len(ordered)), ordered["score"].to_numpy()
        axes.axhline(0, color=GREY, linewidth=1)
        axes.scatter(places[~known], scores[~known], color=GREY, s=22)
        levels = result.summary["levels"]
        dots = [
            axes.scatter(places[groups == x], scores[groups == x], color=colour(i), s=22)
            for i, x in enumerate(levels)
        ]
        if known.any():
            axes.legend(dots, [shorten(level, 24) for level in levels], title=by.title(), loc="upper left")
        axes.set(xlabel="Samples, in order of score", ylabel="Score", xticks=[])

    return Chart("scores", "Each sample's score.", draw, (9, 2.8))
