"""Error rates of the whole `pathways` analysis on real expression data.

Shuffled: the outcome is permuted, so nothing is true. Planted: a few sets get signal, and the signature's
true AUC is measured on samples that the analysis never saw.
"""

import numpy as np
import pandas as pd

import pathsieve
from cohorts import arguments, load_sets, load_task
from pathsieve.analyses.pathways import effort
from pathsieve.arrays import random_stream
from pathsieve.evaluation.cross_validation import score_metrics
from quality_power import plant

N_SETS, N_TRAINING = 24, 60
effort.RANDOM_SETS = 1  # they cost time, and no figure here uses them


def analyse(study, sets, run, options):
    named = {name: list(study.genes[sets.members[sets.span(i)]]) for i, name in enumerate(sets.names)}
    settings = {"permutations": options.permutations, "repeats": options.repeats, "threads": options.threads}
    return pathsieve.rank_pathways(study, named, seed=run, **settings)


def covers(result, truth):
    low, high = result.summary["signature"]["auc_interval"]
    return low <= truth <= high


def shuffled(study, sets, run, options):
    random = random_stream(run, "calibration")
    some = sets.take(random.choice(len(sets), N_SETS, replace=False))
    result = analyse(study.permuted(random), some, run, options)
    table, signature = result.pathways, result.summary["signature"]
    return {
        "pathway AUC": table["auc"].mean(),
        "signature AUC": signature["auc"],
        "p ≤ 0.05": (table["p_value"] <= 0.05).mean(),
        "association p ≤ 0.05": (table["association_p"] <= 0.05).mean(),
        "any hit at FDR 0.05": (table["fdr"] <= 0.05).any(),
        "signature beats chance": signature["p_value"] <= 0.05,
        "interval covers": covers(result, 0.5),
    }


def planted(study, sets, run, options):
    random = random_stream(run, "planted calibration")
    shift = random.uniform(0.3, 1.2) * np.sqrt(len(study.samples) / N_TRAINING)
    study, sets, true = plant(study, sets, "sparse", shift, random, N_SETS)
    order = random.permutation(len(study.samples))
    training, fresh = (study.take(np.sort(part)) for part in np.split(order, [N_TRAINING]))
    result = analyse(training, sets, run, options)
    folds = np.zeros((1, len(fresh.samples)), dtype=np.int64)
    truth = score_metrics(result.signature.scores(fresh)[None], fresh, folds)["auc"]
    hits = result.pathways.query("fdr <= 0.05")["pathway"].isin(np.array(sets.names)[true])
    return {
        "signature AUC": result.summary["signature"]["auc"],
        "AUC in fresh samples": truth,
        "interval covers": covers(result, truth),
        "planted sets found": hits.sum() / true.sum(),
        "realised FDR": (~hits).sum() / max(len(hits), 1),
    }


def main():
    parser = arguments(__doc__)
    parser.add_argument("--runs", type=int, default=200)
    parser.add_argument("--permutations", type=int, default=20)
    parser.add_argument("--repeats", type=int, help="default: the product's")
    trials = {"shuffled": (shuffled, "p53"), "planted": (planted, "breast PGR")}
    parser.add_argument("--trials", nargs="+", choices=trials, default=list(trials))
    options = parser.parse_args()
    for trial, task in map(trials.get, options.trials):
        study = load_task(options.data, task)
        sets = load_sets(options.data, study)
        runs = pd.DataFrame([trial(study, sets, run, options) for run in range(options.runs)]).astype(float)
        print(
            f"{task}, {trial.__name__}",
            runs.agg(["mean", "sem"]).T.round(3).to_string(),
            sep="\n",
            flush=True,
        )


if __name__ == "__main__":
    main()
