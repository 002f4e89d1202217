"""The report of `compare`."""

from __future__ import annotations

from typing import TYPE_CHECKING

import pandas as pd

from pathsieve.options.base import ALPHA
from pathsieve.report.compare_charts import cost_chart, forest_chart
from pathsieve.report.page import Page, Section, Table
from pathsieve.report.signature import METRIC_NAMES, REFERENCE, contrast_words
from pathsieve.report.theme import counted

if TYPE_CHECKING:
    from pathsieve.result import Result

CORRECTED_TEST = "Nadeau C, Bengio Y (2003) Machine Learning 52:239."


def page(result: Result) -> Page:
    lead, settings = result.summary["comparison"], result.summary["settings"]
    metric, name = lead["metric"], METRIC_NAMES[lead["metric"]]
    methods, differences = result.methods, _differences(result, lead["scope"])
    best = methods.iloc[0]
    chance = result.summary["majority_rate"] if metric == "accuracy" else 0.5
    beats_chance = best[f"{metric}_lower"] > chance
    verdict = [
        _headline(methods, metric, chance),
        *_against_reference(differences, name),
        *_context(result, name),
    ]
    figures = [
        (f"{best[metric]:.2f}", f"{name} of {best['method']}, the highest"),
        (f"{len(methods)}", "methods"),
        (f"{len(result.splits.groupby(['run', 'fold']))}", "shared splits"),
    ]
    if (majority := result.summary.get("majority_rate")) is not None:
        figures.append((f"{majority:.0%}", "accuracy of always naming the largest class"))
    charts = [forest_chart("forest", methods, differences, metric, name, chance)]
    if len(methods) > 1:
        charts.append(cost_chart(methods))
    caption = "Means over the splits. Genes and processor seconds are for one fit."
    sections = [
        Section("Methods compared", charts=charts, tables=[Table(_shown(methods), caption, "methods.tsv")])
    ]
    if len(result.differences):
        sections.append(_difference_section(result))
    if "top_pathways" in result.tables:
        sections.append(_pathway_section(result, chance))
    return Page(
        f"Methods compared for {contrast_words(result)}",
        verdict,
        "neutral" if beats_chance or settings["protocol"] == "as-published" else "none",
        figures,
        sections,
        [_methods(result)],
        [CORRECTED_TEST, REFERENCE],
    )


def _differences(result: Result, scope: str) -> pd.DataFrame:
    table = result.differences
    return table[(table["scope"] == scope) & (table["metric"] == result.summary["comparison"]["metric"])]


def _shown(table: pd.DataFrame) -> pd.DataFrame:
    """Narrow enough for the page; the file has every column."""
    shown = table.drop(
        columns=["balanced_accuracy", "f_score"] if "training_accuracy" in table else [], errors="ignore"
    )
    shown = shown.rename(
        columns=lambda name: name.rpartition("_")[2] if name.endswith(("_lower", "_upper")) else name
    )
    return shown.assign(n_genes=shown["n_genes"].round().astype(int)) if "n_genes" in shown else shown


def _headline(methods: pd.DataFrame, metric: str, chance: float) -> str:
    best, name = methods.iloc[0], METRIC_NAMES[metric]
    figure = (
        f"{best[metric]:.2f} (95% interval {best[f'{metric}_lower']:.2f} to {best[f'{metric}_upper']:.2f}), "
        f"with {counted(round(best['n_genes']), 'gene')}"
    )
    if best[f"{metric}_lower"] <= chance:
        return f"No method clearly beats guessing ({chance:.2f}). {best['method']} has the highest {name}: {figure}."
    if len(methods) == 1:
        return f"{best['method']} reaches {name} {figure}."
    return f"{best['method']} has the highest {name}: {figure}. Being best of {len(methods)} flatters it a little."


def _against_reference(differences: pd.DataFrame, name: str) -> list[str]:
    if differences.empty:
        return []
    reference, clear = differences["versus"].iloc[0], differences["p_holm"] <= ALPHA

    def listed(rows: pd.DataFrame) -> str:
        rows = rows.sort_values("difference", ascending=False)
        return ", ".join(f"{row.method} ({row.difference:+.2f})" for row in rows.itertuples())

    groups = {
        f"Clearly better than {reference} in {name}": differences[clear & (differences["difference"] > 0)],
        f"Clearly worse than {reference} in {name}": differences[clear & (differences["difference"] < 0)],
        f"This study cannot tell these from {reference} in {name}": differences[~clear],
    }
    return [" ".join(f"{lead}: {listed(rows)}." for lead, rows in groups.items() if len(rows))]


def _context(result: Result, name: str) -> list[str]:
    settings, figures = result.summary["settings"], result.methods.set_index("method")
    if settings["protocol"] == "as-published" and settings["hold_out"]:
        return [
            "With --hold-out, though, the held-out samples stayed unseen: only the training figures are flattered."
        ]
    if "covariates" not in figures.index or not settings.get("covariates"):
        return []
    metric = figures[result.summary["comparison"]["metric"]]
    return [
        f"A model of {' and '.join(settings['covariates'])} alone, without genes, reaches {name} "
        f"{metric['covariates']:.2f}, so the most that any method gains is {metric.max() - metric['covariates']:+.2f}."
    ]


def _difference_section(result: Result) -> Section:
    text = (
        "Trust p corrected, or p holm, which also allows for the number of methods. The papers' t-tests over runs "
        "(paired and unpaired) ask only whether other splits of these same patients would agree, so with enough "
        "runs they call any difference significant."
    )
    table = result.differences
    shown = table[table["scope"] == result.summary["comparison"]["scope"]]
    order = {metric: place for place, metric in enumerate(shown["metric"].unique())}
    shown = shown.sort_values("metric", key=lambda metrics: metrics.map(order), kind="stable")
    shown = shown.drop(columns=["scope", "run_lower", "run_upper"]).dropna(axis=1, how="all")
    return Section(
        "Differences", [text], tables=[Table(shown, "Each method less the first.", "differences.tsv")]
    )


def _pathway_section(result: Result, chance: float) -> Section:
    lead, top = result.summary["comparison"], result.summary["settings"]["top"]
    often = Table(
        result.pathway_frequencies,
        "Share of the splits with the pathway among the top.",
        "pathway_frequencies.tsv",
    )
    if lead["scope"] != "model":
        return Section("Top pathways", tables=[often])
    text = (
        f"The papers' headline figure: each of the top {counted(top, 'pathway')} predicts alone, and their metrics "
        "are averaged. Here they are chosen on the training samples only. One model of them all, as above, "
        "usually does better."
    )
    metric, differences = lead["metric"], _differences(result, "top pathways")
    charts = [
        forest_chart("top_pathways", result.top_pathways, differences, metric, METRIC_NAMES[metric], chance)
    ]
    means = Table(_shown(result.top_pathways), "Means over the top pathways.", "top_pathways.tsv")
    return Section("Top pathways", [text], charts if len(differences) else [], [means, often])


def _methods(result: Result) -> str:
    settings = result.summary["settings"]
    if settings["hold_out"]:
        scheme = f"{settings['repeats']} stratified splits, each holding out {settings['hold_out']:.0%} of patients"
    else:
        scheme = (
            f"{counted(settings['repeats'], 'run')} of stratified {settings['folds']}-fold cross-validation"
        )
    protocol = "Scaling, tuning and the choice of genes and pathways saw training samples only."
    if result.summary["comparison"]["scope"] != "model":
        protocol = (
            "As in the papers, genes and penalties were chosen on all samples, and the folds that ranked the "
            f"pathways also scored them. Figures are means over the top {counted(settings['top'], 'pathway')}."
        )
    elif settings["protocol"] == "as-published":
        protocol += " Classes were not weighted and pathways were ranked by accuracy, as in the papers."
    text = (
        f"All methods shared {scheme}. {protocol} Differences were tested by the corrected resampled t-test "
        "(Nadeau and Bengio 2003), with Holm's adjustment over the methods. The interval of an AUC or C-index is a "
        "score interval (Newcombe 2006) with the variance doubled to allow for refitting."
    )
    if settings.get("group"):
        text += f" Samples with the same {settings['group']} were kept together."
    if settings.get("batch"):
        text += f" The AUC or C-index compares samples only within each {settings['batch']}."
    if settings.get("covariates"):
        text += f" Every method but PAM and ClaNC was also given {', '.join(settings['covariates'])}."
    return text
