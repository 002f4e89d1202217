"""The words and section that every report with an assessed signature shares."""

from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

from pathsieve.options.base import ALPHA
from pathsieve.report.page import Section, Table, Tone
from pathsieve.report.signature_charts import confusion_chart, heat_map_chart, roc_chart
from pathsieve.report.theme import counted

if TYPE_CHECKING:
    from pathsieve.result import Result

METRIC_NAMES = {"auc": "AUC", "c_index": "C-index", "accuracy": "accuracy"}
REFERENCE = "Newcombe RG (2006) Statistics in Medicine 25:559."


def score_of(figures: Mapping[str, Any]) -> tuple[str, str]:
    """The key and the name of the main metric."""
    key = "c_index" if "c_index" in figures else "auc"
    return key, METRIC_NAMES[key]


def contrast_words(result: Result) -> str:
    """What is predicted: "BCR/ABL against NEG", "5 classes of subtype" or "survival (os_days)"."""
    classes = list(result.summary.get("classes", ()))
    if not classes:
        return f"survival ({result.summary['outcome']})"
    if len(classes) == 2:
        return f"{classes[1]} against {classes[0]}"
    return f"{len(classes)} classes of {result.summary['outcome']}"


def chance_words(result: Result) -> str:
    return "chance, given the covariates" if result.summary["settings"].get("covariates") else "chance"


def tally_words(counts: Mapping[str, int]) -> str:
    """Such as "20 case, 18 control", or "20 in class 1" where the name is a number too."""
    return ", ".join(f"{count:,} {'in class ' * kind[:1].isdigit()}{kind}" for kind, count in counts.items())


def too_rigid(figures: Mapping[str, Any]) -> bool:
    """Whether the design allows so few different permutations that no test can reach ALPHA."""
    return bool(figures.get("distinct_permutations", float("inf")) < 1 / ALPHA)


def _testable(figures: Mapping[str, Any]) -> bool:
    """False when no permutation did as well, yet there were too few for p to reach ALPHA."""
    if too_rigid(figures):
        return False
    smallest = 1 / (figures["permutations"] + 1)
    return figures["p_value"] is not None and (smallest <= ALPHA or figures["p_value"] > smallest)


def signature_tone(result: Result) -> Tone:
    figures = result.summary["signature"]
    if not _testable(figures):
        return "neutral"
    if figures["p_value"] > ALPHA:
        return "none"
    floor = max(0.5, figures.get(f"baseline_{score_of(figures)[0]}", 0.5))
    return "good" if figures[f"{score_of(figures)[0]}_interval"][0] > floor else "caution"


def signature_verdict(result: Result, noun: str = "signature") -> list[str]:
    """Whether it beats chance and what to expect in new patients; then what the design explains."""
    figures, settings = result.summary["signature"], result.summary["settings"]
    key, name = score_of(figures)
    low, high = figures[f"{key}_interval"]
    subject = f"{noun} of {counted(figures['n_genes'], 'gene')}"
    if result.signature and result.signature.preprocessing.covariates:
        subject += f", with {' and '.join(settings['covariates'])},"
    estimate = f"{name} {figures[key]:.2f} (95% interval {low:.2f} to {high:.2f}; guessing gives 0.50)"
    test = f"p = {figures['p_value'] or 1:.2g}, from {figures['permutations']} reruns on shuffled outcomes"
    chance = chance_words(result)
    if not _testable(figures):
        first = f"The {subject} reaches {estimate} on held-out patients."
        cause = "The design allows" if too_rigid(figures) else "There were"
        first += f" {cause} too few permutations to test it against chance."
    elif figures["p_value"] > ALPHA:
        first = f"The {subject} does not beat {chance} ({test}). On held-out patients it reaches {estimate}."
    else:
        first = f"The {subject} beats {chance} ({test}). In new patients like these, expect {estimate}."
    paragraphs = [first]
    if "gain" in figures:
        known = [*([settings["batch"]] if settings.get("batch") else []), *settings.get("covariates", ())]
        within = " Only patients of one batch are compared with each other." if settings.get("batch") else ""
        paragraphs.append(
            f"A model of {' and '.join(known)} alone, without genes, reaches {name} "
            f"{figures[f'baseline_{key}']:.2f}, so the gain from the {noun} is {figures['gain']:+.2f}.{within}"
        )
    return paragraphs


def signature_key_figures(result: Result) -> list[tuple[str, str]]:
    figures, summary = result.summary["signature"], result.summary
    key, name = score_of(figures)
    low, high = figures[f"{key}_interval"]
    shown = [(f"{figures[key]:.2f}", f"held-out {name} ({low:.2f} to {high:.2f})")]
    if "accuracy" in figures:
        label = f"accuracy; always naming the largest class gives {summary['majority_rate']:.0%}"
        shown.append((f"{figures['accuracy']:.0%}", label))
    sizes = tally_words(summary.get("classes") or {"events": summary["events"]})
    return [*shown, (f"{summary['samples']:,}", f"samples: {sizes}")]


def signature_section(result: Result, title: str = "Signature") -> Section:
    """ROC curve and confusion matrix (for classes), heat map and genes."""
    charts = [roc_chart(result.roc), confusion_chart(result.confusion)] if "roc" in result.tables else []
    if len(result.heat_map):
        charts.append(heat_map_chart(result.heat_map, result.predictions))
    text = (
        "Each patient is predicted by a signature that was built from scratch without them. "
        "The signature built from all patients is in signature.json; pathsieve predict applies it to a new cohort."
    )
    caption = "The signature's genes: their share of its weight, and of the folds that chose them again."
    return Section(title, [text], charts, [Table(result.signature_genes, caption, "signature_genes.tsv")])


def signature_methods(result: Result) -> str:
    figures, settings = result.summary["signature"], result.summary["settings"]
    text = (
        f"The signature's performance was estimated by {counted(figures['repeats'], 'repeat')} of stratified "
        f"{figures['folds']}-fold cross-validation around its whole construction. Its interval is a score "
        "interval (Newcombe 2006) with the variance doubled to allow for refitting, and its upper end raised "
        "because the final signature learns from more samples than a fold's."
    )
    if figures["permutations"]:
        text += f" That loop was rerun on {counted(figures['permutations'], 'permutation')} of the outcome."
    if settings.get("group"):
        text += f" Samples with the same {settings['group']} were kept together in folds and permutations."
    if settings.get("batch"):
        text += f" Outcomes were permuted, and samples compared, only within each {settings['batch']}."
    if settings.get("covariates"):
        text += f" The covariates ({', '.join(settings['covariates'])}) were permuted with the outcome."
    return text
