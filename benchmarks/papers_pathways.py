"""The tables of Chan 2016, Misman 2011 and Kahya 2017, for papers.py. Published figures are percentages."""

from functools import cache

import numpy as np
import pandas as pd

import pathsieve
from cohorts import U95, WIKIPATHWAYS, load_sets
from pathsieve.methods.pathway_model import PathwayModel

GSEA = {"Michigan": ("Lung_Michigan", "ALIVE"), "Boston": ("Lung_Boston", "ALIVE"), "p53": ("P53", "WT")}
# For Michigan, Boston and p53.
CHAN = {
    ("wgsvm-scad", "accuracy"): (80.86, 71.83, 82.22),
    ("gsvm-scad", "accuracy"): (73.77, 68.92, 81.17),
    ("pathway-rf", "accuracy"): (71.00, 65.16, 81.60),
    ("l1-svm", "accuracy"): (55.14, 67.13, 79.80),
    ("svm-scad", "accuracy"): (53.50, 65.58, 73.93),
    ("wgsvm-scad", "sensitivity"): (89.59, 70.82, 70.95),
    ("gsvm-scad", "sensitivity"): (90.65, 65.21, 68.05),
    ("wgsvm-scad", "specificity"): (55.90, 69.53, 84.50),
    ("gsvm-scad", "specificity"): (39.62, 69.03, 85.35),
    ("wgsvm-scad", "f_score"): (87.26, 71.95, 74.62),
    ("gsvm-scad", "f_score"): (85.28, 67.93, 72.78),
    ("wgsvm-scad", "auc"): (None, None, None),
}
MISMAN = {"gsvm-scad-bgacv": 76.55, "gsvm-scad": 73.77, "pathway-rf": 72.00}
MISMAN_SLOW = {
    "pathway-1-nn": 61.73,
    "pathway-3-nn": 64.80,
    "pathway-lda": 63.24,
    "pathway-neural-network": 70.39,
}
MISMAN_GAPS = {"10": -2.0, "20": -6.0, "60": -6.0, "80 to 150": 0.0}
# For leukaemia and prostate.
KAHYA = {
    ("wssvm", "accuracy"): (93.45, 93.54),
    ("wgsvm-scad", "accuracy"): (90.87, 92.33),
    ("svm-scad", "accuracy"): (87.35, None),
    ("l1-svm", "accuracy"): (82.97, None),
    ("wssvm", "training_accuracy"): (95.27, None),
    ("wgsvm-scad", "training_accuracy"): (91.71, None),
    ("svm-scad", "training_accuracy"): (89.44, None),
    ("l1-svm", "training_accuracy"): (84.19, None),
    ("wssvm", "training_g_mean"): (94.5, None),
}


def read_cohort(data, folder):
    return [
        pd.read_csv(data / folder / name, sep="\t", index_col=0)
        for name in ("expression.tsv.gz", "samples.tsv")
    ]


@cache
def study_of(data, cohort):
    if cohort in GSEA:
        name, positive = GSEA[cohort]
        return pathsieve.load_study(
            data / f"gsea/{name}.gct.gz", data / f"gsea/{name}.cls", positive=positive
        )
    folders, chip = (["golub/train", "golub/test"], "chips/HU6800.chip.gz")
    if cohort == "Prostate":
        folders, chip = ["singh_prostate/train"], U95
    expression, samples = zip(*(read_cohort(data, folder) for folder in folders), strict=True)
    return pathsieve.load_study(
        pd.concat(expression, axis=1), pd.concat(samples), label="label", chip=data / chip
    )


@cache
def headline(run, cohort, method, hold_out=None):
    """Each metric's mean over the top pathways, in percent: as published, shuffled and leak-free."""
    study = study_of(run.data, cohort)
    options = {"gene_sets": run.data / WIKIPATHWAYS, "hold_out": hold_out, "top": 5 if hold_out else 10}
    options |= {"trees": 500 if run.full else 100, "threads": run.threads, "progress": False}

    def measure(samples, **more):
        return (
            100
            * pathsieve.compare(samples, method, **options, **more)
            .top_pathways.drop(columns="method")
            .iloc[0]
        )

    runs = (100 if run.full else 4) if hold_out else (10 if run.full else 1 if method in MISMAN_SLOW else 3)
    least = 2 if hold_out else 1
    shuffles = [study.permuted(np.random.default_rng(seed)) for seed in range(runs // least)]
    return (
        measure(study, protocol="as-published", repeats=runs),
        sum(measure(x, protocol="as-published", repeats=least) for x in shuffles) / len(shuffles),
        measure(
            study,
            repeats=runs if hold_out or run.full else 1,
            folds=10 if run.full and not hold_out else None,
        ),
    )


def title(run, cohort):
    counts = study_of(run.data, cohort).classes.counts
    return f"{cohort} ({counts.sum()} samples, majority rate {100 * counts.max() / counts.sum():.1f})"


def table(run, cohort, published, hold_out=None):
    return title(run, cohort), [
        (
            f"{method}, {metric.replace('_', ' ')}",
            figure,
            *(x[metric] for x in headline(run, cohort, method, hold_out)),
        )
        for (method, metric), figure in published.items()
    ]


def chan(run, cohort):
    return table(run, cohort, {key: figures[list(GSEA).index(cohort)] for key, figures in CHAN.items()})


def chosen_on_held_out(run, study):
    """WSSVM's accuracy if the held-out samples also pick the top five pathways."""
    sets, model = load_sets(run.data, study), PathwayModel("wssvm")
    splits = study.design.hold_out(study.target, 0.3, 100 if run.full else 4, np.random.default_rng(0))
    each = [model.score(study, study.target, sets, x[None], every_metric=True) for x in splits]
    return 100 * np.mean([np.sort(x.metrics["accuracy"])[-5:] for x in each])


def kahya(run, cohort):
    name, rows = table(run, cohort, {key: x[cohort == "Prostate"] for key, x in KAHYA.items()}, 0.3)
    study = study_of(run.data, cohort)
    flattered = [chosen_on_held_out(run, x) for x in (study, study.permuted(np.random.default_rng(0)))]
    return name, [*rows, ("wssvm, accuracy if the held-out samples pick the five", None, *flattered, None)]


def misman(run, part):
    if part == "simulation":
        gaps = pathsieve.simulate(experiment="gacv-bgacv", threads=run.threads).criteria.set_index(
            "group_size"
        )
        sizes = {name: [int(size) for size in name.split(" to ")] for name in MISMAN_GAPS}
        means = {name: 100 * gaps.loc[x[0] : x[-1], "difference"].mean() for name, x in sizes.items()}
        rows = [(f"{name} genes", gap, means[name], None, means[name]) for name, gap in MISMAN_GAPS.items()]
        return "Simulation: error with BGACV less that with GACV", rows
    methods = MISMAN | (MISMAN_SLOW if run.full else {})
    return table(run, part, {(method, "accuracy"): figure for method, figure in methods.items()})
