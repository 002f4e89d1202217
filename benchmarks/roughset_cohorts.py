"""The whole `genes` analysis on public cohorts: leak-free accuracy, time and memory.

    python benchmarks/roughset_cohorts.py --data DIR [--threads N] [--cohorts srbct ...] [--permutations N]

Beside it are scikit-learn classifiers on the same folds, given the 300 preselected genes or all of
them, which shows what the data allow without any limit on the number of genes.
"""

import argparse
import json
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import numpy as np
import pandas as pd
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis
from sklearn.ensemble import RandomForestClassifier
from sklearn.feature_selection import SelectKBest
from sklearn.model_selection import cross_val_predict
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC

import pathsieve
from pathsieve.baselines.rankers import kruskal_wallis
from pathsieve.evaluation.assessment import outer_folds

COHORTS = ["srbct", "singh_prostate/train", "alon_colon", "yeoh_all"]
PEERS = {
    "forest 300": (300, RandomForestClassifier(200, random_state=1)),
    "LDA 300": (300, LinearDiscriminantAnalysis(solver="lsqr", shrinkage=0.5)),
    "SVM 300": (300, SVC(kernel="linear")),
    "SVM all": ("all", SVC(kernel="linear")),
}


def analyse(files, flags):
    """Run the command in a process of its own, to learn its time and memory."""
    with tempfile.TemporaryDirectory() as folder:
        out, start = Path(folder, "out"), time.perf_counter()
        inputs = ["--expression", files[0], "--samples", files[1], "--label", "label", "--out", out]
        process = subprocess.Popen([sys.executable, "-m", "pathsieve", "genes", "--quiet", *inputs, *flags])
        usage = os.wait4(process.pid, 0)[2]
        seconds, summary = time.perf_counter() - start, json.loads((out / "summary.json").read_text())
        ensemble = pd.read_csv(out / "ensembles.tsv", sep="\t")["accuracy"].iloc[-1]
    figures = summary["signature"]
    return figures["repeats"], {
        "genes": figures["n_genes"],
        "model": summary["search"]["model"],
        **{name: figures[name] for name in ("accuracy", "auc", "p_value")},
        "ensemble": ensemble,
        "seconds": round(seconds),
        "CPU s": round(usage.ru_utime + usage.ru_stime),
        "MB": usage.ru_maxrss // 1024,
    }


def peer_accuracies(study, repeats):
    x, y, accuracies = study.values.T, study.classes.codes, {}
    folds = outer_folds(study, 5, repeats, 1)[0]
    splits = [[(np.flatnonzero(row != k), np.flatnonzero(row == k)) for k in range(5)] for row in folds]
    for name, (genes, classifier) in PEERS.items():
        pipeline = make_pipeline(SelectKBest(kruskal_wallis, k=genes), StandardScaler(), classifier)
        accuracies[name] = np.mean([cross_val_predict(pipeline, x, y, cv=own) == y for own in splits])
    return accuracies


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, required=True)
    parser.add_argument("--cohorts", nargs="+", default=COHORTS)
    arguments, flags = parser.parse_known_args()  # any others go to the command
    rows = {}
    for cohort in arguments.cohorts:
        files = [arguments.data / cohort / name for name in ("expression.tsv.gz", "samples.tsv")]
        study = pathsieve.load_study(*files, label="label")
        repeats, figures = analyse(files, flags)
        rows[cohort] = figures | peer_accuracies(study, repeats)
    print(pd.DataFrame.from_dict(rows, orient="index").round(3).to_string())
