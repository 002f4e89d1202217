"""The report of `evaluate`."""

from __future__ import annotations

from dataclasses import replace
from typing import TYPE_CHECKING

from pathsieve.errors import some
from pathsieve.options.base import ALPHA
from pathsieve.report import signature
from pathsieve.report.page import Chart, Page, Section, Table
from pathsieve.report.survival_figures import RISK_METHODS, RISK_REFERENCE, risk_section, risk_verdict
from pathsieve.report.theme import BLUE, GREY, INK, ORANGE, counted

if TYPE_CHECKING:
    from matplotlib.figure import Figure

    from pathsieve.result import Result


def page(result: Result) -> Page:
    summary = result.summary
    survival, peers = "risk_groups" in summary, summary.get("random_lists")
    first, *design = signature.signature_verdict(result, "shortened list" if _shortened(result) else "list")
    first = first.replace("In new patients like these, expect", "If it was chosen on other samples, expect")
    verdict = [first, _flattery(result), *_standing(result), *design]
    verdict += [*(risk_verdict(result) if survival else ()), *_absent(result)]
    tone = signature.signature_tone(result)
    counts = summary["gene_list"]
    return Page(
        f"A gene list for {signature.contrast_words(result)}",
        verdict,
        "caution" if tone == "good" and peers and peers["p_value"] > ALPHA else tone,
        [
            *signature.signature_key_figures(result),
            (f"{counts['measured']:,}", f"genes measured, of {counts['listed']:,} listed"),
        ],
        [
            *([Section("Beside random lists", charts=[_random_chart(result)])] if peers else []),
            *([risk_section(result)] if survival else []),
            _model_section(result),
            _gene_section(result),
        ],
        [_methods(result), signature.signature_methods(result), *([RISK_METHODS] if survival else [])],
        [signature.REFERENCE, *([RISK_REFERENCE] if survival else [])],
    )


def _shortened(result: Result) -> bool:
    return bool(result.summary["settings"]["backward"])


def _flattery(result: Result) -> str:
    text = (
        "If these samples helped to choose the list, every figure here flatters it and the p-values mean "
        "nothing: cross-validation refits the weights, but cannot undo the choice of genes."
    )
    if peers := result.summary.get("random_lists"):
        name = signature.score_of(result.summary["signature"])[1]
        picked = peers["picked_on_shuffled"]
        text += (
            f" Lists of this size, chosen on these samples for shuffled outcomes, reach {name} {picked:.2f}."
        )
    return text


def _standing(result: Result) -> list[str]:
    if not (peers := result.summary.get("random_lists")):
        return []
    name = signature.score_of(result.summary["signature"])[1]
    lead = "The list beats" if peers["p_value"] <= ALPHA else "The list is not clearly better than"
    if (peers["count"] + 1) * ALPHA < 1:
        lead = "There were too few to test the list against"
    return [
        f"{lead} random lists of its size (p = {peers['p_value']:.2g}). It is ahead of "
        f"{peers['percentile']:.0f}% of the {peers['count']:,} tried, whose median {name} is {peers['median']:.2f}."
    ]


def _absent(result: Result) -> list[str]:
    absent, listed = result.absent_genes["gene"], result.summary["gene_list"]["listed"]
    if absent.empty:
        return []
    return [
        f"Left out, as this study does not measure them: {len(absent):,} of {listed:,} genes ({some(absent)})."
    ]


def _random_chart(result: Result) -> Chart:
    figures, peers = result.summary["signature"], result.summary["random_lists"]
    key, name = signature.score_of(figures)

    def draw(figure: Figure) -> None:
        axes = figure.subplots()
        axes.hist(
            result.random_lists[key], bins=[step / 50 for step in range(51)], color=GREY, label="Random lists"
        )
        axes.axvline(figures[key], color=BLUE, lw=2.5, label="Your list")
        picked = "Lists chosen on these samples for shuffled outcomes"
        axes.axvline(peers["picked_on_shuffled"], color=ORANGE, lw=1.5, linestyle="--", label=picked)
        axes.axvline(0.5, color=INK, lw=0.8, linestyle=":")
        lowest = min(0.3, figures[key], result.random_lists[key].min())
        axes.set(xlabel=f"Held-out {name}", ylabel="Random lists", xlim=(lowest - 0.02, 1.005))
        axes.locator_params(axis="y", integer=True)
        figure.legend(loc="outside upper center", ncols=3)

    size = counted(result.summary["gene_list"]["measured"], "gene")
    return Chart("random_lists", f"Random lists of {size}, with the same model and folds.", draw, (8, 3.2))


def _model_section(result: Result) -> Section:
    text = (
        "Each patient is predicted by weights that were fitted without them. The model fitted to all patients "
        "is in signature.json; pathsieve predict applies it to a new cohort."
    )
    caption = "The genes with most weight; each column is a sample."
    charts = signature.signature_section(result).charts
    return Section(
        "Model", [text], [replace(x, caption=caption) if x.name == "heat_map" else x for x in charts]
    )


def _gene_section(result: Result) -> Section:
    genes = result.genes if _shortened(result) else result.genes.drop(columns="selection_frequency")
    if genes["gene"].equals(genes["listed_as"]):
        genes = genes.drop(columns="listed_as")
    caption = "Each gene alone (all samples, in its better direction), and its share of the model's weight."
    tables = [Table(genes, caption, "genes.tsv")]
    if len(result.absent_genes):
        tables.append(Table(result.absent_genes, "Listed, but not measured.", "absent_genes.tsv"))
    return Section("Genes", tables=tables)


def _methods(result: Result) -> str:
    if "risk_groups" in result.summary:
        text = "The listed genes were standardised and joined in a ridge-penalised Cox model."
        backward = "Backward selection from the 50 strongest genes was repeated in every training fold."
    else:
        text = (
            "The listed genes were standardised and joined by linear discriminant analysis with equal priors, "
            "their covariance shrunk halfway to its diagonal."
        )
        backward = (
            "In every training fold the quarter of genes with least weight was dropped again and again, and an "
            "inner cross-validation chose where to stop."
        )
    if _shortened(result):
        text += f" {backward}"
    if peers := result.summary.get("random_lists"):
        text += f" The same was done for {counted(peers['count'], 'list')} drawn at random from the measured genes."
    return text
