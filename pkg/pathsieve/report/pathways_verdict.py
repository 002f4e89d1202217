"""The verdict of `pathways`."""

from __future__ import annotations

from typing import TYPE_CHECKING

import pandas as pd

from pathsieve.options.base import ALPHA
from pathsieve.report import signature
from pathsieve.report.page import Tone
from pathsieve.report.signature import METRIC_NAMES
from pathsieve.report.theme import counted

if TYPE_CHECKING:
    from pathsieve.result import Result

NEARLY_PERFECT = 0.95  # AUC or C-index


def verdict_of(result: Result) -> tuple[list[str], Tone]:
    found, tone = result.summary["pathways"], signature.signature_tone(result)
    about_signature, about_pathways = signature.signature_verdict(result), _pathway_verdict(result)
    if tone == "none" and not found.get("significant"):
        first = about_pathways[0] if _obstacle(result) else _nothing_found(result)
        return [first, *about_pathways[1:], *about_signature], tone
    if "significant" in found and (tone == "none" or not found["significant"]):
        tone = "caution"
    return [about_pathways[0], *about_signature, *about_pathways[1:]], tone


def _nothing_found(result: Result) -> str:
    tested = result.summary["pathways"]["tested"]
    pathways = f"none of the {tested:,} pathways" if tested > 1 else "not the pathway"
    return (
        f"Nothing here predicts better than {signature.chance_words(result)}: {pathways} at a false "
        "discovery rate of 5%, and not the signature. Do not report the ranking below as a finding."
    )


def _obstacle(result: Result) -> str | None:
    """Why even a pathway that predicted perfectly would not be found on its own, if that is so."""
    summary, figures = result.summary, result.summary["signature"]
    if signature.too_rigid(figures):
        return "the design allows too few permutations"
    if summary["pathways"].get("fdr_if_perfect", 0) <= ALPHA:
        return None
    if figures.get(f"baseline_{signature.score_of(figures)[0]}", 0) >= NEARLY_PERFECT:
        return "the covariates alone predict almost perfectly, which leaves genes nothing to add"
    if summary["settings"]["permutations"] < 1 / ALPHA:
        return "there were too few --permutations"
    return "there are too few patients for so many pathways"


def _leader(result: Result, table: pd.DataFrame) -> str:
    metric, best = result.summary["pathways"]["ranked_by"], table.iloc[0]
    of_class = f" for class {best['class']}" if "class" in table else ""
    return f"{best['pathway']}{of_class} ({METRIC_NAMES[metric]} {best[metric]:.2f})"


def _headline(result: Result) -> str:
    found, table, chance = result.summary["pathways"], result.pathways, signature.chance_words(result)
    rate = "a false discovery rate of 5%"
    if count := found["significant"]:
        return (
            f"{count:,} of {counted(found['tested'], 'pathway')} {'predicts' if count == 1 else 'predict'} "
            f"better than {chance}, at {rate}. The best is {_leader(result, table[table['fdr'] <= ALPHA])}."
        )
    if obstacle := _obstacle(result):
        return (
            f"This analysis cannot tell which pathways predict: {obstacle}. Even a perfect one would not reach "
            f"{rate} on its own. The ranking, led by {_leader(result, table)}, is no finding either way."
        )
    if found["tested"] == 1:
        return f"The pathway does not predict better than {chance}, at the 5% level."
    return f"None of the {found['tested']:,} pathways predicts better than {chance}, on its own at {rate}."


def _pathway_verdict(result: Result) -> list[str]:
    found = result.summary["pathways"]
    if "significant" not in found:
        leader = _leader(result, result.pathways)
        return [
            f"The ranking is led by {leader}. Without permutations, nothing shows that this beats chance."
        ]
    paragraphs = [_headline(result)]
    if found["random_sets_that_predict"] > 0.5 or found["significant"] > found["tested"] / 2 > 10:
        paragraphs.append(
            f"Most gene sets predict this outcome: {found['random_sets_that_predict']:.0%} of random ones do. "
            "So significance says little about a pathway's role. Look for a random-set percentile near 100."
        )
    if found["significant"] and (driver := _driver(result)):
        paragraphs.append(driver)
    if found["associated"] and not found["significant"]:
        paragraphs.append(
            f"The association test, which sums weak signal over all of a pathway's genes, does find "
            f"{counted(found['associated'], 'pathway')} at that rate. They may differ without predicting well."
        )
    if not found["significant"] or found["ranked_by"] == "accuracy":
        paragraphs.append(top_against_shuffled(result))
    return paragraphs


def top_against_shuffled(result: Result) -> str:
    found = result.summary["pathways"]
    top = min(result.summary["settings"]["top"], found["tested"])
    return (
        f"The best {counted(top, 'pathway')} average {METRIC_NAMES[found['ranked_by']]} "
        f"{found['top_mean'][found['ranked_by']]:.2f}. On shuffled outcomes the best {top} average "
        f"{found['top_mean_shuffled']:.2f}."
    )


def _driver(result: Result) -> str | None:
    """Say so when one gene carries many of the leading pathways."""
    members = result.top_pathway_genes
    if "class" in members:
        return None
    selected = members[members["coefficient"] != 0]
    heaviest = selected.drop_duplicates("pathway")["gene"].value_counts()
    if heaviest.empty or heaviest.iloc[0] < max(3, heaviest.sum() / 3):
        return None
    return (
        f"{heaviest.index[0]} is the strongest gene in {heaviest.iloc[0]} of the {members['pathway'].nunique()} "
        "leading pathways, so these are largely one finding, not several."
    )
