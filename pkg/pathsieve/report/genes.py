"""The report of `genes`."""

from __future__ import annotations

from dataclasses import replace
from typing import TYPE_CHECKING

from pathsieve.errors import some
from pathsieve.report import genes_charts as charts
from pathsieve.report import signature
from pathsieve.report.page import Page, Section, Table
from pathsieve.report.signature_charts import confusion_chart, roc_chart
from pathsieve.report.theme import counted

if TYPE_CHECKING:
    from pathsieve.result import Result

STABLE = 0.8  # share of the folds
CLEAR_LEAD = 0.05  # in accuracy
SHOWN_PANELS = 100
CLASSIFIERS = {
    "neighbours": "three nearest neighbours",
    "linear": "a linear discriminant with correlations shrunk by half",
    "stepwise": "a linear discriminant with shrunken correlations and class means, on preselected genes that were "
    "added one at a time to lower the error between pairs of classes",
    "ensemble": "a vote of three-nearest-neighbour classifiers, one for each subset",
}
REFERENCE = "Hou ML et al. (2010) Journal of Biomedicine and Biotechnology 2010:726413."


def page(result: Result) -> Page:
    title, summary = f"Genes for {signature.contrast_words(result)}", result.summary
    sections = [_genes_section(result), _panels_section(result), _comparison_section(result)]
    if summary["settings"]["protocol"] == "as-published":
        figures = summary["signature"]
        verdict = [_test_verdict(result, "signature"), _leaders(result)]
        shown = [(f"{figures['accuracy']:.0%}", f"optimistic accuracy on {figures['samples']} test samples")]
        sections.insert(1, _test_section(result, ""))
        return Page(title, verdict, "caution", shown, sections, [_methods(result)], [REFERENCE])
    tone, verdict = signature.signature_tone(result), signature.signature_verdict(result, _noun(result))
    sections.insert(1, signature.signature_section(result, _noun(result).title()))
    if "test" in summary:
        verdict.append(_test_verdict(result, "test"))
        sections.insert(2, _test_section(result, "test_"))
        tone = "caution" if tone == "good" and summary["test"]["auc_interval"][0] <= 0.5 else tone
    if tone == "none":
        verdict.append(
            "A search this wide always finds genes that fit. Do not report those below as a finding."
        )
    else:
        verdict += [_leaders(result), *_why_stepwise(result), *_better_choices(result)]
    key_figures = [(str(summary["signature"]["n_genes"]), f"genes in the {_noun(result)}")]
    return Page(
        title,
        verdict,
        tone,
        [*key_figures, *signature.signature_key_figures(result)],
        sections,
        [_methods(result), signature.signature_methods(result)],
        [REFERENCE, signature.REFERENCE],
    )


def _noun(result: Result) -> str:
    return "ensemble" if result.summary["search"]["model"] == "ensemble" else "panel"


def _test_verdict(result: Result, key: str) -> str:
    figures = result.summary[key]
    low, high = figures["auc_interval"]
    text = (
        f"In the test cohort, the {_noun(result)} of {counted(figures['n_genes'], 'gene')} classifies "
        f"{figures['accuracy']:.0%} of {counted(figures['samples'], 'sample')} correctly (always naming the "
        f"largest class: {figures['majority_rate']:.0%}), with AUC {figures['auc']:.2f} ({low:.2f} to {high:.2f})."
    )
    if result.summary["settings"]["scaling"] == "cohort":
        text += (
            " That cohort was scaled by itself, so its accuracy depends on having a similar mix of classes."
        )
    return text


def _leaders(result: Result) -> str:
    genes = result.genes
    text = f"The search's leading genes are {', '.join(genes['gene'][:5])}."
    if genes["selection_frequency"].isna().all():
        return text
    stable = genes.loc[genes["in_signature"] & (genes["selection_frequency"] >= STABLE), "gene"]
    if stable.empty:
        return f"{text} None was chosen again in {STABLE:.0%} of the folds: other genes would serve as well."
    return f"{text} Chosen again in at least {STABLE:.0%} of the folds: {some(stable, 8)}."


def _why_stepwise(result: Result) -> list[str]:
    """What the stepwise panel's extra genes buy."""
    if result.summary["search"]["model"] != "stepwise":
        return []
    ours = result.curves[result.curves["ranking"].str.startswith("rough sets")]
    last = ours[ours["n_genes"] == ours["n_genes"].max()]
    text = (
        "The panel's genes were added one at a time to a linear discriminant, so they are not simply the leading "
        f"ones. The {counted(last['n_genes'].max(), 'leading gene')} alone reach {last['accuracy'].max():.0%} accuracy."
    )
    if result.summary["signature"]["n_genes"] > last["n_genes"].max():
        text += " For a smaller panel, read its cost from the curves below and give --max-genes."
    return [text]


def _better_choices(result: Result) -> list[str]:
    """Say so when the held-out curves show that more genes, or another ranking, would do better."""
    curves, accuracy = result.curves, result.summary["signature"]["accuracy"]
    reach = curves["n_genes"] / curves.groupby("ranking")["n_genes"].transform("max")
    late = curves[reach > 0.75].groupby("ranking")["accuracy"].mean()
    middle = curves[reach.between(0.25, 0.5)].groupby("ranking")["accuracy"].mean()
    stepwise = result.summary["search"]["model"] == "stepwise"
    own = late.index[late.index.str.startswith("stepwise" if stepwise else "rough sets")]
    paragraphs = []
    if (late - middle)[own].min() > CLEAR_LEAD:
        longest = curves.loc[curves["ranking"].isin(own), "n_genes"].max()
        paragraphs.append(
            f"Accuracy is still rising at {longest} genes. Raise --max-genes if you can assay more."
        )
    rivals = late.drop(own)
    if rivals.max() > max(accuracy, late[own].max()) + CLEAR_LEAD:
        paragraphs.append(
            f"The curve of another ranking ({rivals.idxmax()}) ends higher, with accuracy {rivals.max():.0%}. "
            "pathsieve compare tests such differences."
        )
    return paragraphs


def _genes_section(result: Result) -> Section:
    caption = (
        "Score: the gene's share of the places in the subsets that the searches ended with. "
        "Selection frequency and median rank: over the searches that were repeated in the folds."
    )
    drawn = [
        charts.occurrence_chart(result.genes),
        charts.expression_chart(result.gene_expression, list(result.summary["classes"])),
    ]
    return Section("Genes", (), drawn, [Table(result.genes.dropna(axis=1, how="all"), caption, "genes.tsv")])


def _test_section(result: Result, prefix: str) -> Section:
    tables = result.tables
    drawn = [
        roc_chart(tables[f"{prefix}roc"], "ROC curve of the test cohort."),
        confusion_chart(tables[f"{prefix}confusion"], "The test cohort by true and predicted class."),
    ]
    drawn = [replace(chart, name=prefix + chart.name) for chart in drawn]
    if prefix:
        drawn += [
            charts.curve_chart(result.test_curves, "test_curves", "in the test cohort", _panel_size(result)),
            charts.ensemble_chart(result.test_ensembles, "test_ensembles", "in the test cohort"),
        ]
    return Section("Test cohort", (), drawn)


def _panel_size(result: Result) -> int | None:
    return result.summary["signature"]["n_genes"] if _noun(result) == "panel" else None


def _panels_section(result: Result) -> Section:
    panels = result.panels.dropna(axis=1, how="all")
    text = (
        f"{counted(len(panels), 'panel')} from which no gene can be dropped. Those of one radius fit these "
        "samples equally well, so choose one that you can assay. Dependency is the share of samples with no "
        "neighbour of another class, and is measured on the training samples. Expected accuracy is the mean "
        "for such panels on held-out samples; it is usually below that of the larger panel above."
    )
    shown = panels.assign(genes=panels["genes"].str.replace(",", ", ")).groupby("radius").head(SHOWN_PANELS)
    return Section(
        "Minimal panels", [text], (), [Table(shown, f"Up to {SHOWN_PANELS} for each radius.", "panels.tsv")]
    )


def _comparison_section(result: Result) -> Section:
    validated = result.summary["settings"]["protocol"] != "as-published"
    where = "on held-out samples" if validated else "in the test cohort"
    compared = result.ranker_agreement["shared_genes"].max()
    drawn = [
        charts.curve_chart(result.curves, "curves", where, _panel_size(result)),
        charts.ensemble_chart(result.ensembles, "ensembles", where),
        charts.agreement_chart(
            result.radius_agreement,
            "radius_agreement",
            "Spearman's correlation between the radii's gene scores.",
        ),
        charts.agreement_chart(
            result.ranker_agreement,
            "ranker_agreement",
            f"Genes that two rankings share among their first {compared}.",
        ),
    ]
    text = ["Each fold ranks the genes and chooses its radii anew; radii are matched by their order of size."]
    tables = [Table(result.ensembles, "The ensemble at each radius.", "ensembles.tsv")]
    return Section("Rankings and radii", text if validated else (), drawn, tables)


def _methods(result: Result) -> str:
    search, settings = result.summary["search"], result.summary["settings"]
    tuned = ["the radii"] * (not settings["radii"])
    tuned += ["the number of genes"] * (not settings["panel_size"] and search["model"] != "ensemble")
    validated = settings["protocol"] != "as-published"
    tuned += ["the classifier"] * (validated and settings["model"] == "auto")
    pooled = " and in those of the inner folds' searches" * bool(search.get("pooled_searches"))
    text = (
        f"The {search['preselected']} genes with the largest Kruskal-Wallis statistic were scaled to [0, 1]. "
        f"A beam search of width {settings['beam']} maximised neighbourhood rough-set dependency (Hou et al. 2010) "
        f"at radii {', '.join(f'{radius:g}' for radius in search['radii'])}, and genes were ranked by their "
        f"occurrence in the final subsets{pooled}. Samples were classified by {CLASSIFIERS[search['model']]}."
    )
    if tuned:
        judge = "An inner five-fold cross-validation" if validated else "Accuracy in the test cohort"
        text += f" {judge} chose {' and '.join(filter(None, [', '.join(tuned[:-1]), tuned[-1]]))}."
    if settings.get("batch") or settings.get("covariates"):
        text += " The search used what was left of each gene after regression on batches and covariates."
    return text
