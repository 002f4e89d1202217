"""Planted pathways found at equal realised FDR, in real expression data with made-up classes."""

from dataclasses import replace
from functools import partial

import numpy as np
import pandas as pd

from cohorts import arguments, load_sets, load_task
from pathsieve.analyses.pathways import ranking
from pathsieve.analyses.pathways.effort import Effort
from pathsieve.arrays import random_stream
from pathsieve.evaluation.association import association_p_values
from pathsieve.evaluation.significance import false_discovery_rate
from pathsieve.methods.pathway_model import PathwayModel
from pathsieve.options.pathways import PathwaysOptions
from pathsieve.reference.session import call_r
from pathsieve.study import Classes

BACKGROUNDS = {
    "chosen on": ("p53", "BCR/ABL", "prostate"),
    "confirmed on": ("lung Boston", "sex", "ALL/AML"),
}
SIGNALS = "sparse", "diffuse", "correlated"
N_SETS, N_PLANTED, FDR = 150, 8, 0.1
PERMUTATIONS = 10  # a pool of 1,500 values; the product's default would take thirty times as long

FOREST = """function(x, y, members, set) {
  set.seed(1)
  y <- factor(as.vector(y))
  right <- function(genes) mean(randomForest::randomForest(x[, genes], y, keep.forest = FALSE)$predicted == y)
  list(accuracy = sapply(split(members, set), right))
}"""


def plant(study, sets, signal, shift, random, n_sets=N_SETS):
    """The study, the sets to judge, and which are true. Sets that share a shifted gene are left out."""
    codes = random.permutation(np.arange(len(study.samples)) % 2)
    values = study.values - study.values.mean(axis=1, keepdims=True)
    values /= values.std(axis=1, keepdims=True)
    shift *= np.sqrt(60 / len(codes))
    candidates, shifted = random.permutation(len(sets)), np.zeros(len(values), dtype=bool)
    true = [index for index in candidates if sets.sizes[index] <= 60][:N_PLANTED]
    for index in true:
        members = random.permutation(sets.members[sets.span(index)])
        genes = members[:3] if signal == "sparse" else members[: len(members) // 2]
        genes = genes[~shifted[genes]]
        if signal == "correlated":  # the genes follow one activity, which differs between the classes
            activity = random.normal(size=len(codes)) + 2 * shift * codes
            values[genes] += 0.7 * activity
        else:
            values[genes] += shift * np.outer(random.choice([-1, 1], len(genes)), codes)
        shifted[genes] = True
    false = [i for i in candidates if i not in true and not shifted[sets.members[sets.span(i)]].any()]
    judged = np.sort(true + false[: n_sets - N_PLANTED])
    planted = replace(study, values=values, outcome=Classes("made up", ("a", "b"), codes))
    return planted, sets.take(judged), np.isin(judged, true)


def effort_of(method, study, sets):
    options = PathwaysOptions.parse(gene_sets="", method=method, permutations=PERMUTATIONS)
    return replace(Effort.of(options, len(study.samples), len(sets)), random_sets=1)  # no figure uses them


def default_folds(method, study, sets):
    return study.design.split(study.target, 5, effort_of(method, study, sets).repeats, random_stream(1))


def default(study, sets):
    """Its ranking by p-value, and by AUC alone."""
    folds, effort = default_folds("l1-path", study, sets), effort_of("l1-path", study, sets)
    (ranked,) = ranking.rank_sets(PathwayModel(), study, sets, folds, effort, seed=1)
    return {"default": -ranked.p_values, "its AUC alone": ranked.performance}


def wgsvm_scad(study, sets):
    folds = default_folds("wgsvm-scad", study, sets)
    return PathwayModel("wgsvm-scad").score(study, study.target, sets, folds).metrics["auc"]


def global_test(study, sets):
    return -association_p_values(study, sets, 10_000, seed=1)[0]


def run_gsea(study, sets):
    import gseapy

    named = {name: list(study.genes[sets.members[sets.span(i)]]) for i, name in enumerate(sets.names)}
    expression = pd.DataFrame(study.values + 10, study.genes, study.samples)
    labels = list(np.array(["a", "b"])[study.classes.codes])
    found = gseapy.gsea(
        expression, named, labels, min_size=1, max_size=1000, permutation_num=100, threads=1, seed=1
    )
    return found.res2d.set_index("Term").loc[list(sets.names)]


def gsea(study, sets):
    return run_gsea(study, sets)["NES"].astype(float).abs().to_numpy()


def pathway_forest(study, sets):
    """Out-of-bag accuracy of R's randomForest, which is how PathwayRF ranks."""
    arrays = study.values.T, study.classes.codes, sets.members + 1, np.arange(len(sets)).repeat(sets.sizes)
    return call_r(FOREST, *arrays, packages=("randomForest",))["accuracy"]


PEERS = {
    "wgsvm-scad": wgsvm_scad,
    "global test": global_test,
    "GSEApy": gsea,
    "PathwayRF": pathway_forest,
}


def share_found(scores, true):
    """Of the true sets, at the loosest threshold, common to all runs, whose realised FDR is within FDR."""
    step = np.unique(-np.asarray(scores), return_inverse=True)[1]
    hits, called = np.cumsum(np.bincount(step, true)), np.cumsum(np.bincount(step))
    return hits[1 - hits / called <= FDR].max(initial=0) / true.sum()


def weak_shift(plantings):
    """By bisection, the shift at which wgSVM-SCAD finds closest to a quarter of ``plantings(shift)``."""
    low, high, misses = 0.1, 1.2, {}
    for _ in range(7):
        shift = np.sqrt(low * high)
        pairs = [(wgsvm_scad(study, sets), true) for study, sets, true in plantings(shift)]
        misses[shift] = share_found(*map(np.concatenate, zip(*pairs, strict=True))) - 0.25
        low, high = (shift, high) if misses[shift] < 0 else (low, shift)
    return min(misses, key=lambda shift: abs(misses[shift]))


def plantings_of(background, all_sets, signal, runs, shift):
    return (plant(background, all_sets, signal, shift, random_stream(run, signal)) for run in range(runs))


def simulate(data, task, peers, runs):
    background = load_task(data, task)
    all_sets = load_sets(data, background)
    for signal in SIGNALS:
        plantings = partial(plantings_of, background, all_sets, signal, runs)
        shift, tables = weak_shift(plantings), []
        for study, sets, true in plantings(shift):
            scores = default(study, sets) | {name: PEERS[name](study, sets) for name in peers}
            tables.append(pd.DataFrame(scores, true))
        pooled = pd.concat(tables)
        hits = [x.index[false_discovery_rate(-x["default"].to_numpy()) <= FDR].to_numpy() for x in tables]
        yield {
            "task": task,
            "signal": signal,
            "shift": shift,
            **{name: share_found(pooled[name], pooled.index.to_numpy()) for name in pooled},
            "found at its own FDR": np.mean([true.sum() for true in hits]) / N_PLANTED,
            "false among them": np.mean([(~true).sum() / max(len(true), 1) for true in hits]),
        }


def main():
    parser = arguments(__doc__)
    parser.add_argument("--runs", type=int, default=8)
    parser.add_argument("--halves", nargs="+", default=list(BACKGROUNDS))
    parser.add_argument("--peers", nargs="+", default=list(PEERS))
    options = parser.parse_args()
    for half in options.halves:
        rows = [
            x for task in BACKGROUNDS[half] for x in simulate(options.data, task, options.peers, options.runs)
        ]
        table = pd.DataFrame(rows).set_index(["task", "signal"])
        for shown in (table, table.groupby("signal", sort=False).mean(), table.mean()):
            print(half, shown.round(2).to_string(), sep="\n", flush=True)


if __name__ == "__main__":
    main()
