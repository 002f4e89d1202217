"""The report of `survival`."""

from __future__ import annotations

from typing import TYPE_CHECKING

from pathsieve.options.survival import MODELS
from pathsieve.report import signature, survival_charts
from pathsieve.report.page import Page, Section, Table
from pathsieve.report.survival_figures import (
    RISK_METHODS,
    RISK_REFERENCE,
    group_notes,
    kaplan_meier_chart,
    risk_section,
    risk_verdict,
)
from pathsieve.report.theme import counted

if TYPE_CHECKING:
    from pathsieve.result import Result

REFERENCE = "Huang HL et al. (2015) BMC Bioinformatics 16:54."
EFFECTS = "a sum of single effects; Wang et al. 2020"
EFFECTS_REFERENCE = "Wang G et al. (2020) Journal of the Royal Statistical Society B 82:1273."


def page(result: Result) -> Page:
    summary = result.summary
    sections = [risk_section(result), signature.signature_section(result)]
    if "test" in summary:
        sections.append(_test_section(result))
    sections += [_search_section(result), _models_section(result)]
    if "outcome_classes" in summary:
        sections.append(_classes_section(result))
    if len(result.event_times):
        sections.append(_event_time_section(result))
    if len(result.clinical):
        sections.append(_clinical_section(result))
    return Page(
        title=f"Prognostic signature for {summary['outcome']}",
        verdict=[*signature.signature_verdict(result), *risk_verdict(result), *_test_verdict(result)],
        tone=signature.signature_tone(result),
        key_figures=_key_figures(result),
        sections=sections,
        methods=[_search_methods(result), signature.signature_methods(result), RISK_METHODS],
        references=[
            REFERENCE,
            *[EFFECTS_REFERENCE] * summary.get("estimated_risks", 0),
            signature.REFERENCE,
            RISK_REFERENCE,
        ],
    )


def _key_figures(result: Result) -> list[tuple[str, str]]:
    first, *others = signature.signature_key_figures(result)
    ratio = result.summary["risk_groups"]["hazard_ratio"]
    return [first, *([(f"{ratio:.2f}", "hazard ratio, high against low risk")] if ratio else []), *others]


def _test_verdict(result: Result) -> list[str]:
    if (test := result.summary.get("test")) is None:
        return []
    low, high = test["c_index_interval"]
    return [
        f"On the {counted(test['samples'], 'sample')} set aside, with {counted(test['events'], 'event')}, "
        f"the C-index is {test['c_index']:.2f} ({low:.2f} to {high:.2f})."
    ]


def _test_section(result: Result) -> Section:
    summary, caption = result.summary, "The signature's risk groups among the samples set aside."
    notes = group_notes(summary["test"])
    chart = kaplan_meier_chart(
        "test_kaplan_meier", caption, result.test_kaplan_meier, summary["outcome"], notes
    )
    text = f"Samples with {summary['settings']['test']} had no part in the search or in the cross-validation."
    return Section("Test samples", [text], [chart])


def _search_section(result: Result) -> Section:
    text = [
        "These figures describe the search on all training patients. They are no estimate of performance."
    ]
    correlations = result.summary.get("gene_rank_correlations", {})
    if known := [
        f"{pair.replace('_', ' with ')}, {rho:z.2f}" for pair, rho in correlations.items() if rho is not None
    ]:
        text.append(
            f"Each leading gene was also tried alone in an SVM. Rank correlations: {'; '.join(known)}."
        )
    charts = [
        survival_charts.frequency_chart(result.genes),
        survival_charts.selection_chart(result.backward_selection),
    ]
    runs = result.runs.assign(genes=result.runs["genes"].str.replace(",", ", "))
    tables = [
        Table(
            result.genes,
            "Genes that any run chose, the signature's first. The score is a z statistic; up means higher risk.",
            "genes.tsv",
        ),
        Table(runs, "Each run's fittest solution.", "runs.tsv"),
    ]
    return Section("The search", text, charts, tables)


def _models_section(result: Result) -> Section:
    text = (
        f"The signature is the {result.summary['settings']['model']} model. The others are saved beside it as "
        "signature_MODEL.json. Picking the best row of this table makes that row's figures optimistic."
    )
    if "gain" in result.summary["signature"] and "outcome_classes" in result.summary:
        text += " The SVMs, which include selection and ensemble, do not use covariates or batches."
    charts = [survival_charts.models_chart(result.models)]
    if "weights" in result.tables:
        charts.append(survival_charts.weights_chart(result.weights))
    return Section(
        "Other models from the same runs",
        [text],
        charts,
        [Table(result.models, "Held-out figures.", "models.tsv")],
    )


def _classes_section(result: Result) -> Section:
    classes, time_name = result.summary["outcome_classes"], result.summary["outcome"]
    figures = classes["held_out"]
    text = (
        f"{classes['poor']} patients had a poor outcome and {classes['good']} a good one. On held-out patients "
        f"the risk groups match these classes in {figures['accuracy']:.0%}; always naming the larger class gives "
        f"{classes['majority_rate']:.0%}. The area between the curves is {figures['area']:.2f} for the risk "
        f"groups and {classes['area']:.2f} for the true classes."
    )
    test = "" if classes["time_p_value"] is None else f" (Welch's t-test, p = {classes['time_p_value']:.2g})"
    caption = (
        f"Follow-up by class, censored or not: means {classes['mean_time_good']:.4g} and "
        f"{classes['mean_time_poor']:.4g}{test}."
    )
    if result.summary["settings"]["horizon"] is not None:
        caption += " The horizon defines the classes by time, so they are bound to differ."
    charts = [
        kaplan_meier_chart("class_kaplan_meier", "The true classes.", result.class_kaplan_meier, time_name),
        survival_charts.class_time_chart(result.class_times, time_name, caption),
    ]
    return Section("Poor and good outcome", [text], charts)


def _event_time_section(result: Result) -> Section:
    figures = result.summary["event_times"]
    correlation = (
        "" if figures["correlation"] is None else f" The correlation is {figures['correlation']:.2f}."
    )
    text = (
        "Support vector regression on the signature's genes misses the time of an event by "
        f"{figures['mean_absolute_error']:.3g} on average; always guessing the median misses by "
        f"{figures['median_guess_error']:.3g}.{correlation}"
    )
    chart = survival_charts.event_time_chart(result.event_times, result.summary["outcome"])
    return Section("Time of the event", [text], [chart])


def _clinical_section(result: Result) -> Section:
    against = (
        "the true classes"
        if "outcome_classes" in result.summary
        else "predicted low (good) and high (poor) risk"
    )
    text = f"Two levels of each factor against {against}, by Fisher's exact test, with no correction for their number."
    return Section(
        "Clinical factors", [text], tables=[Table(result.clinical, "Patients at each level.", "clinical.tsv")]
    )


def _search_methods(result: Result) -> str:
    settings, searched = result.summary["settings"], result.summary["searched_genes"]
    weight = settings["weight"]
    if settings["fitness"] == "svm":
        statistic = "Welch's t"
        fitness = (
            f"{weight:g} × the leave-one-out accuracy of a radial-basis SVM + {1 - weight:g} × the area between the "
            "Kaplan-Meier curves of its predicted classes"
        )
    else:
        target = "martingale residuals"
        if "outcome_classes" in result.summary:
            target += f" (weight {1 - weight:g}) and the class (weight {weight:g})"
        if result.summary.get("estimated_risks"):
            statistic = f"their effect in a regression of the {target} on winsorised z-scores ({EFFECTS})"
            fitness = "the share of that regression's fit that the genes reproduce, less a cost for each gene"
        else:  # as in result folders saved without such an estimate
            statistic = f"the score statistic of winsorised z-scores for the {target}"
            fitness = "that statistic for the signed sum of the genes, in a random 70% of the patients"
    smote = " SMOTE balanced the classes of each SVM's training set." if settings["smote"] else ""
    return (
        f"The {counted(searched, 'gene')} strongest by {statistic} were searched by {counted(settings['runs'], 'run')} "
        "of the inheritable bi-objective genetic algorithm with orthogonal-array crossover (Huang et al. 2015): "
        f"{settings['population']} individuals, for {counted(settings['generations'], 'generation')} at each size "
        f"from {settings['min_genes']} to {settings['max_genes']} genes. The fitness was {fitness}. "
        f"The signature is {MODELS[settings['model']].partition(';')[0]}.{smote}"
    )
