"""How the leak-free accuracy of `genes`, and hepsin's rank in prostate cancer, vary with the seed.

    python benchmarks/roughset_seeds.py --data DIR [--tasks NAME ...] [--first 11] [--seeds 5] [--threads N]

Each seed is one five-fold cross-validation of the default method.
"""

import argparse
from functools import partial
from pathlib import Path

import numpy as np

import pathsieve
from pathsieve.evaluation.assessment import outer_folds
from pathsieve.evaluation.cross_validation import cross_validate
from pathsieve.methods.roughset import fit_rough_sets
from pathsieve.options.genes import SearchOptions
from pathsieve.tasks import running

HEPSIN = "37639_at"
TASKS = {  # folder, label, classes
    "yeoh": ("yeoh_all", "label", None),
    "srbct": ("srbct", "label", None),
    "fusions": ("chiaretti_all", "subtype", "NEG,BCR/ABL,ALL1/AF4,E2A/PBX1"),
    "stages": ("chiaretti_all", "stage", "B1,B2,B3,B4"),
    "pam50": ("scanb", "pam50_subtype", None),
    "prostate": ("singh_prostate/train", "label", None),
    "colon": ("alon_colon", "label", None),
    "golub": ("golub/train", "label", None),
}
METHOD = partial(fit_rough_sets, options=SearchOptions())


def describe(study, seeds):
    runs = [cross_validate(METHOD, study, outer_folds(study, 5, 1, seed)[0], seed) for seed in seeds]
    plain, balanced = ([run.metrics()[name] for run in runs] for name in ("accuracy", "balanced_accuracy"))
    genes = np.median([len(fitted.genes) for run in runs for fitted in run.fitted])
    return (
        f"accuracy {np.mean(plain):.3f} ({min(plain):.3f} to {max(plain):.3f}), "
        f"balanced {np.mean(balanced):.3f}, median genes {genes:.0f}"
    )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, required=True)
    parser.add_argument("--tasks", nargs="+", default=list(TASKS), choices=TASKS)
    parser.add_argument("--first", type=int, default=11)
    parser.add_argument("--seeds", type=int, default=5)
    parser.add_argument("--threads", type=int)
    arguments = parser.parse_args()
    seeds = range(arguments.first, arguments.first + arguments.seeds)
    for task in arguments.tasks:
        folder, label, classes = TASKS[task]
        files = [arguments.data / folder / name for name in ("expression.tsv.gz", "samples.tsv")]
        study = pathsieve.load_study(*files, label=label, classes=classes)
        with running(arguments.threads):
            print(f"{task:9}", describe(study, seeds), flush=True)
            if task == "prostate":
                rankings = (study.genes[METHOD(study, seed).search.ranking].tolist() for seed in range(1, 41))
                ranks = [ranking.index(HEPSIN) + 1 for ranking in rankings]
                print("Hepsin with seeds 1 to 40, times ranked 1st, 2nd, ...:", *np.bincount(ranks)[1:])
