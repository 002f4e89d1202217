"""The report of `pathways`."""

from __future__ import annotations

from typing import TYPE_CHECKING

import pandas as pd

from pathsieve.options.base import ALPHA
from pathsieve.report import signature
from pathsieve.report.page import Page, Section, Table
from pathsieve.report.pathways_charts import distribution_chart, gene_map_chart, ranking_chart
from pathsieve.report.pathways_methods import methods_of
from pathsieve.report.pathways_verdict import top_against_shuffled, verdict_of
from pathsieve.report.survival_figures import RISK_METHODS, RISK_REFERENCE, risk_section, risk_verdict

if TYPE_CHECKING:
    from pathsieve.result import Result

MAX_CLASSES_DRAWN = 8
LISTED = 8  # genes or pathways in a table's cell


def page(result: Result) -> Page:
    found = result.summary["pathways"]
    verdict, tone = verdict_of(result)
    significant = f"{found['significant']:,} of " if "significant" in found else ""
    methods, references = methods_of(result)
    sections = [_pathways_section(result), _genes_section(result), signature.signature_section(result)]
    if "risk_groups" in result.summary:
        verdict += risk_verdict(result)
        sections.append(risk_section(result))
        methods, references = [*methods, RISK_METHODS], [*references, RISK_REFERENCE]
    return Page(
        f"Pathways for {signature.contrast_words(result)}",
        verdict,
        tone,
        [
            (
                f"{significant}{found['tested']:,}",
                "pathways predict, at FDR 0.05" if significant else "pathways",
            ),
            *signature.signature_key_figures(result),
        ],
        sections,
        methods,
        references,
    )


def _pathways_section(result: Result) -> Section:
    found, pathways = result.summary["pathways"], result.pathways
    charts = []
    for suffix, level in _classes(result):
        own = _of_class(pathways, level)
        significant = set(own.loc[own["fdr"] <= ALPHA, "pathway"])
        charts.append(ranking_chart(_of_class(result.top_pathways, level), significant, level, suffix))
    charts.append(distribution_chart(result.score_distribution, found["ranked_by"]))
    text = [
        "Each pathway is scored on patients that its model never saw. The best of many still looks good by luck, "
        "so a pathway's own score is not what to expect in new patients; the signature's is."
    ]
    if "significant" in found:
        text.append(top_against_shuffled(result))
    if found.get("allows_for_background"):
        text.append(
            "A p-value also weighs how closely the pathway's genes follow the outcome once variation that the whole "
            "cohort shares is set aside. So a pathway can be significant while one with a higher score is not."
        )
    wanted = ["pathway", "class", "size", "auc", "c_index", "p_value", "fdr", "association_fdr"]
    wanted += ["random_set_percentile", "selected_genes"]
    wanted.insert(3, "accuracy" if found["ranked_by"] == "accuracy" else "")
    shown = pathways.sort_values("fdr", key=lambda fdr: fdr > ALPHA, kind="stable")
    shown = shown[[name for name in wanted if name in shown]].dropna(axis=1, how="all")
    shown = shown.assign(
        random_set_percentile=shown["random_set_percentile"].round().astype(int),
        selected_genes=_abridged(shown["selected_genes"], ",", LISTED),
    )
    caption = (
        "Significant pathways come first. FDR: the share of false findings to expect among those with a p-value "
        "this small. Association FDR: the same for a plain test of all the genes together. "
        "Random-set percentile: the share of random sets of that size which it beats."
    )
    return Section("Pathways", text, charts, [Table(shown, caption, "pathways.tsv")])


def _genes_section(result: Result) -> Section:
    members = [
        (suffix, level, _of_class(result.top_pathway_genes, level)) for suffix, level in _classes(result)
    ]
    charts = [
        gene_map_chart(own, level, suffix) for suffix, level, own in members if own["coefficient"].any()
    ]
    positive = result.summary.get("positive_class")
    higher = f"in {positive}" if positive else "in that class" if "classes" in result.summary else "with risk"
    adjusted = ", allowing for batch and covariates" if "gain" in result.summary["signature"] else ""
    caption = (
        "Score: the gene's weight times its pathway's skill (2 × AUC − 1), in the pathway where that is largest. "
        f"Up: higher {higher}{adjusted}. Selection frequency: the share of folds in which that pathway chose it."
    )
    genes = result.genes.assign(pathways=_abridged(result.genes["pathways"], "; ", 2))
    tables = [Table(genes, caption, "genes.tsv")]
    if len(result.shared_genes):
        shared = result.shared_genes.assign(pathways=_abridged(result.shared_genes["pathways"], "; ", 3))
        tables.append(Table(shared, "Genes that several leading pathways selected.", "shared_genes.tsv"))
    return Section("Genes", (), charts, tables)


def _classes(result: Result) -> list[tuple[str, str | None]]:
    """A suffix for file names, and the class, for each set of figures."""
    if "class" not in result.pathways:
        return [("", None)]
    levels = list(result.summary["classes"])[:MAX_CLASSES_DRAWN]
    return [(f"_class{number}", level) for number, level in enumerate(levels, 1)]


def _of_class(table: pd.DataFrame, level: str | None) -> pd.DataFrame:
    return table if level is None else table[table["class"] == level]


def _abridged(cells: pd.Series, separator: str, limit: int) -> list[str]:
    glue = f"{separator.strip()} "
    lists = (cell.split(separator) for cell in cells)
    return [glue.join(x[:limit]) + (f" and {len(x) - limit} more" if len(x) > limit else "") for x in lists]
