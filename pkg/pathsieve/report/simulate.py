"""The report of `simulate`."""

from __future__ import annotations

from typing import TYPE_CHECKING

import pandas as pd

from pathsieve.report.page import Chart, Page, Section, Table
from pathsieve.report.theme import BLUE, ORANGE, counted

if TYPE_CHECKING:
    from matplotlib.figure import Figure

    from pathsieve.result import Result

DESIGNS = {
    "group": "Samples of one patient are correlated.",
    "batch": "The batch shifts every gene, and tracks the outcome.",
    "covariates": "Age tracks the outcome. Decoy pathways follow age, and add nothing once it is known.",
}
ROLES = {
    "label": "the class column",
    "time": "the time column",
    "event": "the event column",
    "group": "the patient column",
    "batch": "the batch column",
    "covariates": "a covariate",
}


def page(result: Result) -> Page:
    return _criteria_page(result) if "criteria" in result.tables else _study_page(result)


def _study_page(result: Result) -> Page:
    settings, study = result.summary["settings"], result.summary["study_options"]
    pathways, genes = result.truth_pathways, result.truth_genes
    n_planted = int(pathways["planted"].sum())
    planted = "Nothing was planted."
    if len(genes):
        where = f" in {counted(n_planted, 'pathway')}" if n_planted else ""
        planted = f"{counted(len(genes), 'gene')}{where} shift by {settings['effect']:g} standard deviations."
    command, inputs = "pathways", "the expression matrix, the samples and the gene sets"
    if settings["signal"] == "genes":
        command, inputs = "genes" if "label" in study else "survival", "the expression matrix and the samples"
    size = f"{counted(settings['n_samples'], 'sample')} of {counted(settings['n_genes'], 'gene')}"
    columns = ", ".join(f"'{study[name]}' as {role}" for name, role in ROLES.items() if name in study)
    verdict = [
        f"Made {size}. {planted}",
        f"To see what can be found, give {inputs} to pathsieve {command}, with {columns}.",
    ]
    truth = [
        Table(pathways[pathways["role"] != "none"], "Pathways that carry signal.", "truth_pathways.tsv"),
        Table(genes, "Planted genes.", "truth_genes.tsv"),
    ]
    shift = "between a class and the others"
    if "time" in study:
        shift = "between patients one standard deviation above and below the average log hazard"
    methods = [
        f"Expression is Gaussian on a log scale. The shift is the difference {shift}.",
        *(text for name, text in DESIGNS.items() if name in study),
    ]
    return Page(
        "Simulated study",
        verdict,
        key_figures=[
            (f"{settings['n_samples']:,}", "samples"),
            (f"{len(genes):,}", f"planted genes of {settings['n_genes']:,}"),
            (f"{n_planted:,}", f"planted pathways of {len(pathways):,}"),
        ],
        sections=[
            Section("Truth", [planted], tables=[table for table in truth if len(table.rows)]),
            Section("Samples", tables=[Table(result.samples, "The sample sheet.", "samples.tsv")]),
        ],
        methods=[" ".join(methods)],
    )


def _criteria_page(result: Result) -> Page:
    gap, settings, table = result.summary["bgacv_less_gacv"], result.summary["settings"], result.criteria
    lead = "BGACV" if gap["mean"] < 0 else "GACV"
    headline = (
        f"{lead} has the lower error"
        if gap["p_value"] <= 0.05
        else "Neither criterion has clearly lower error"
    )
    verdict = [
        f"{headline}: averaged over group sizes, BGACV less GACV is {gap['mean']:+.3f} (95% interval "
        f"{gap['lower']:+.3f} to {gap['upper']:+.3f}). BGACV selects {table['bgacv_selected'].mean():.1f} "
        f"genes on average, and GACV {table['gacv_selected'].mean():.1f}."
    ]
    methods = (
        f"Each group holds independent standard normal genes in {settings['n_samples']} samples. Four "
        "fifths are informative: half of those add to the log odds of the class, and half subtract. A SCAD "
        "SVM is tuned by each criterion on the same samples, and tested on fresh ones. "
        f"Each size was run {settings['runs']} times."
    )
    shown = table.drop(columns=[name for name in table if name.endswith(("_lower", "_upper"))])
    tables = [Table(shown, "Means over runs; the difference is BGACV less GACV, paired.", "criteria.tsv")]
    return Page(
        "GACV against BGACV",
        verdict,
        sections=[Section("Error by group size", charts=[_criteria_chart(table)], tables=tables)],
        methods=[methods],
        references=["Misman MF et al. (2011) Bioinformation 7:169."],
    )


def _criteria_chart(table: pd.DataFrame) -> Chart:
    def draw(figure: Figure) -> None:
        errors, selected = figure.subplots(1, 2)
        sizes = table["group_size"]
        for name, shade, size in (("gacv", ORANGE, 8), ("bgacv", BLUE, 4)):  # both show where they coincide
            errors.plot(
                sizes, table[f"{name}_error"], "o-", color=shade, ms=size, lw=size / 3, label=name.upper()
            )
            errors.fill_between(
                sizes, table[f"{name}_lower"], table[f"{name}_upper"], color=shade, alpha=0.15, lw=0
            )
            selected.plot(sizes, table[f"{name}_selected"], "o-", color=shade, ms=size, lw=size / 3)
        errors.set(xlabel="Genes in the group", ylabel="Error on fresh samples", ylim=(0, 0.6))
        selected.set(
            xlabel="Genes in the group", ylabel="Genes selected", ylim=(0, 1.1 * selected.dataLim.y1)
        )
        errors.legend(loc="lower right")

    return Chart(
        "criteria", "Mean error with its 95% interval, and mean number of genes selected.", draw, (9, 3.6)
    )
