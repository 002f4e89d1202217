"""The report of `annotate`."""

from __future__ import annotations

from typing import TYPE_CHECKING

from pathsieve.errors import some
from pathsieve.report.annotate_charts import enrichment_chart, network_chart
from pathsieve.report.genes import REFERENCE
from pathsieve.report.page import Page, Section, Table
from pathsieve.report.theme import counted

if TYPE_CHECKING:
    from pathsieve.result import Result


def page(result: Result) -> Page:
    summary = result.summary
    genes = result.genes.copy()
    if "pathways" in genes:
        genes["pathways"] = genes["pathways"].str.replace("_", " ")  # so that lines break between words
    for column, separator, limit in (("pathways", "; ", 1), ("known_partners", ",", 6)):
        if column in genes:
            genes[column] = [some(cell.split(separator), limit) for cell in genes[column]]
    for column in genes.columns.intersection(["partners", "listed_partners", "cancer_linker_degree"]):
        genes[column] = genes[column].astype("Int64")
    report = Page(f"Annotation of {counted(summary['genes'], 'gene')}", [], key_figures=[], methods=[])
    report.sections = [Section("Genes", tables=[Table(genes, "What is known of each gene.", "genes.tsv")])]
    for name, describe in (("pathways", _pathways), ("known_genes", _known), ("network", _network)):
        if name in summary:
            part = describe(result)
            report.verdict += part.verdict
            report.key_figures = [*report.key_figures, *part.key_figures]
            report.sections = [*report.sections, *part.sections]
            report.methods = [*report.methods, *part.methods]
            report.references += part.references
    return report


def _pathways(result: Result) -> Page:
    found, table = result.summary["pathways"], result.pathways
    tested = table.dropna(subset="p_value")
    share = f"{found['significant'] or 'None'} of {counted(found['tested'], 'gene set')}"
    verb = "are" if found["significant"] > 1 else "is"
    verdict = [f"{share} {verb} over-represented, at a false discovery rate of 5%."]
    if found["significant"]:
        best = tested.iloc[0]
        verdict[0] += f" The strongest is {best['pathway']}, with {counted(best['overlap'], 'listed gene')}."
    against = f"the {found['background']:,} measured genes"
    if not found["background_is_measured"]:
        against = f"all {found['background']:,} genes of the sets"
        verdict.append(
            f"The list was tested against {against}. If it was chosen from fewer, that overstates the "
            "evidence: give the measured genes with --background."
        )
    caption = "Every set that holds a listed gene. Sets outside the size limits have no p-value."
    shown = table.assign(genes=[some(cell.split(","), 10) for cell in table["genes"]])
    charts = [enrichment_chart(tested)] if len(tested) else []
    methods = (
        f"Over-representation was tested with the hypergeometric distribution against {against}, and adjusted "
        "over all tested sets by the method of Benjamini and Hochberg. The test takes genes as independent, "
        "so co-expressed genes make it optimistic."
    )
    return Page(
        "",
        verdict,
        key_figures=[
            (f"{found['significant']:,} of {found['tested']:,}", "sets over-represented, at FDR 0.05")
        ],
        sections=[Section("Pathways", (), charts, [Table(shown, caption, "pathways.tsv")])],
        methods=[methods],
    )


def _known(result: Result) -> Page:
    found, genes = result.summary["known_genes"], result.genes
    text = f"Known genes in the list: {some(genes.loc[genes['known'], 'gene'], 10) or 'none'}."
    if "p_value" in found:
        text += (
            f" That is {found['overlap']} of {len(genes)}, where as many random measured genes would hold "
            f"{found['expected']:.1f} (hypergeometric p = {found['p_value']:.2g})."
        )
    return Page("", [text], key_figures=[(f"{found['overlap']} of {len(genes)}", "are known genes")])


def _network(result: Result) -> Page:
    found, genes = result.summary["network"], result.genes
    text = (
        f"The network holds {found['genes_in_network']} of the {counted(len(genes), 'gene')}, with "
        f"{counted(found['links_within_list'], 'link')} among them and {counted(found['partners'], 'other partner')}."
    )
    methods, known = [], set(genes.loc[genes["known"], "gene"]) if "known" in genes else set()
    if "cancer_linker_degree" in genes:
        linkers = genes[genes["cancer_linker_degree"].fillna(0) > 0].nlargest(3, "cancer_linker_degree")
        degrees = [f"{row.gene} ({int(row.cancer_linker_degree)})" for row in linkers.itertuples()]
        text += (
            f" Most linked to known genes: {', '.join(degrees)}." if degrees else " None has a known partner."
        )
        methods.append(
            "The cancer-linker degree is the number of distinct direct partners that are known genes (Hou et "
            "al. 2010). Well-studied genes have more recorded partners of every kind."
        )
    table = Table(result.interactions, "Each listed gene's direct partners.", "interactions.tsv")
    return Page(
        "",
        [text],
        key_figures=[(f"{found['genes_in_network']} of {len(genes)}", "are in the network")],
        sections=[
            Section(
                "Interactions",
                (),
                [network_chart(result.interactions, known)] if len(table.rows) else [],
                [table],
            )
        ],
        methods=methods,
        references=[REFERENCE] * bool(methods),
    )
