"""The report of `prepare`."""

from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np
import pandas as pd

from pathsieve.errors import some
from pathsieve.report.page import Chart, Page, Section, Table
from pathsieve.report.theme import BLUE, GREY, INK, ORANGE, PALETTE, colour, counted, shorten

if TYPE_CHECKING:
    from matplotlib.figure import Figure

    from pathsieve.result import Result

METHODS = (
    "Principal components and distances use the 2,000 most variable genes, centred but not scaled. A "
    "sample is outlying when its root-mean-square distance to the nearest other sample is over five robust "
    "standard deviations, and over 30%, above the median; it is a near duplicate when that distance is "
    "under 40% of the median. No sample was removed for either reason."
)
NAMED_SAMPLES = 6


def page(result: Result) -> Page:
    summary, quality = result.summary, result.quality
    concerns = _concerns(result)
    size = f"{counted(summary['genes'], 'gene')} in {counted(summary['samples'], 'sample')}"
    verdict = [
        f"Read {size}.",
        *(concerns or ["No sample is outlying or a near duplicate."]),
        "The cleaned expression matrix and sample sheet are among the results, ready for any analysis.",
    ]
    groupings = [name for name in ("class", "batch") if name in quality] or [""]
    charts = [_pca_chart(result, by) for by in groupings if "pc2" in quality] + [_distance_chart(quality)]
    shown = quality.drop(columns=[name for name in quality if name.startswith(("pc", "q"))])
    tables = [Table(shown.sort_values("distance", ascending=False), "Most isolated first.", "quality.tsv")]
    if "class" in quality and "batch" in quality:
        counts = pd.crosstab(quality["batch"], quality["class"]).rename_axis(columns=None)
        tables.insert(
            0, Table(counts.reset_index(allow_duplicates=True), "Samples of each class in each batch.")
        )
    return Page(
        "Quality of the study",
        verdict,
        "caution" if concerns else "neutral",
        [
            (f"{summary['samples']:,}", "samples"),
            (f"{summary['genes']:,}", "genes kept"),
            (f"{summary['missing_values']:,}", "missing values"),
        ],
        [
            Section("Distributions", [summary["scale_note"]], [_distribution_chart(quality)]),
            Section("How the samples relate", charts=charts),
            Section("Samples", tables=tables),
        ],
        [METHODS],
    )


def _concerns(result: Result) -> list[str]:
    summary, quality = result.summary, result.quality
    found = []
    if summary["outlying"]:
        found.append(f"Far from every other sample, so worth a look: {some(summary['outlying'], 10)}.")
    if summary["near_duplicates"]:
        found.append(
            f"Near duplicates: {some(summary['near_duplicates'], 10)}. Remove one of each pair, or tie them "
            "together with --group; otherwise they flatter cross-validation."
        )
    if len(sparse := quality.loc[quality["missing"] > summary["genes"] / 2, "sample"]):
        found.append(f"Most values are missing in {some(sparse, 10)}. Consider removing such samples.")
    if "batch" in quality and "class" in quality:
        mixed = quality.groupby("batch")["class"].transform("nunique") > 1
        if alone := sorted(set(quality["class"]) - set(quality["class"][mixed])):
            found.append(
                f"These classes share no batch with another: {some(alone)}. Biology cannot be told from batch "
                "there, and an analysis with --batch will stop."
            )
    if "batch" in quality and "pc1" in quality and quality["pc1"].var() > 0:
        within = quality["pc1"] - quality.groupby("batch")["pc1"].transform("mean")
        left = (within**2).sum() / max(len(quality) - quality["batch"].nunique(), 1) / quality["pc1"].var()
        if left < 0.5 and quality["batch"].nunique() < len(quality):
            found.append(
                f"Batch explains {1 - left:.0%} of the first component. Give --batch in every analysis."
            )
    return found


def _distribution_chart(quality: pd.DataFrame) -> Chart:
    by = [name for name in ("batch", "class") if name in quality][:1]
    ordered = quality.sort_values([*by, "median"])

    def draw(figure: Figure) -> None:
        axes = figure.subplots()
        places, width = np.arange(len(ordered)), min(7.0, 420 / len(ordered))
        shades = [colour(code) for code in pd.factorize(ordered[by[0]])[0]] if by else BLUE
        axes.vlines(places, ordered["q05"], ordered["q95"], color=GREY, linewidth=min(1.0, width))
        axes.vlines(places, ordered["q25"], ordered["q75"], color=shades, linewidth=width)
        axes.plot(places, ordered["median"], "_", color=INK, markersize=width)
        axes.set(xlabel="Samples", ylabel="Expression (log scale)", xticks=[])
        if by and len(sizes := ordered.groupby(by[0]).size()) <= 12:
            axes.set_xticks(
                sizes.cumsum() - sizes / 2 - 0.5, [shorten(x, 110 // len(sizes)) for x in sizes.index]
            )

    caption = "Each sample's median, quartiles, and 5th to 95th percentile. Normalised samples look alike."
    return Chart("distributions", caption, draw, (10, 3))


def _pca_chart(result: Result, by: str) -> Chart:
    quality, shares = result.quality, result.summary["variance_explained"]

    def draw(figure: Figure) -> None:
        axes = figure.subplots()
        groups = list(quality.groupby(by)) if by else [("", quality)]
        dots = [
            axes.scatter(rows["pc1"], rows["pc2"], s=20, color=colour(i), alpha=0.85, lw=0)
            for i, (_, rows) in enumerate(groups)
        ]
        if by and len(groups) <= len(PALETTE):
            names = [shorten(str(name), 18) for name, _ in groups]
            figure.legend(dots, names, loc="outside upper center", ncols=min(4, len(groups)))
        for row in quality[quality["outlying"]].head(NAMED_SAMPLES).itertuples():
            axes.annotate(
                shorten(row.sample, 16), (row.pc1, row.pc2), xytext=(4, 3), textcoords="offset points", size=7
            )
        axes.set(xlabel=f"PC1 ({shares[0]:.0%} of variance)", ylabel=f"PC2 ({shares[1]:.0%})")

    return Chart(f"pca_{by}" if by else "pca", f"Principal components{f', by {by}' if by else ''}.", draw)


def _distance_chart(quality: pd.DataFrame) -> Chart:
    ordered = quality.sort_values("distance")
    flagged = (ordered["outlying"] | ordered["near_duplicate"]).to_numpy()

    def draw(figure: Figure) -> None:
        axes = figure.subplots()
        axes.scatter(
            range(len(ordered)), ordered["distance"], s=16, c=np.where(flagged, ORANGE, BLUE), clip_on=False
        )
        axes.set(xlabel="Samples", ylabel="Distance to the nearest sample", xticks=[], ylim=(0, None))

    return Chart(
        "distances",
        "Near duplicates would lie low on the left, outliers high on the right; both are orange.",
        draw,
    )
