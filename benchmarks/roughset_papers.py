"""Test accuracies of Hou et al. (2010) beside ours, under both protocols and on shuffled labels.

    python benchmarks/roughset_papers.py --data DIR [--threads N]

The paper's splits of the leukaemia and colon cohorts are not known, so ours are means over random
splits of the same sizes. The prostate split is fixed, and only the seed changes.
"""

import argparse
from pathlib import Path

import numpy as np
import pandas as pd

import pathsieve
from pathsieve.analyses.genes.cohort import with_test_cohort
from pathsieve.arrays import random_stream
from pathsieve.baselines.centroids import Clanc
from pathsieve.methods.roughset import ensemble_signature, fit_as_published, fit_rough_sets
from pathsieve.methods.roughset_trials import Samples, Trial
from pathsieve.options.genes import GenesOptions, SearchOptions
from pathsieve.tasks import run_tasks, running

SPLITS = 10
SIZES = (1, 2, 6, 12)
ROWS = ("ensemble", "chosen panel", *(f"top {size} genes" for size in SIZES), "ClaNC, one gene per class")
COHORTS = {  # folder, share held out, the paper's accuracies
    "Leukaemia": ("yeoh_all", 100 / 248, (95, None, 41, 71, 87, 94, 86)),
    "Colon": ("alon_colon", 20 / 62, (75, None, 80, 70, 85, 75, 65)),
    "Prostate": ("singh_prostate/train", None, (91.18, None, 97.06, 91.18, 79.41, 88.24, 73.53)),
}


def cohort_pairs(folder, share):
    study = pathsieve.load_study(folder / "expression.tsv.gz", folder / "samples.tsv")
    if share is None:
        files = {"test_expression": "expression.tsv.gz", "test_samples": "samples.tsv"}
        paths = {name: folder.parent / "test" / file for name, file in files.items()}
        return [with_test_cohort(study, GenesOptions(**paths, scaling="cohort"))] * SPLITS
    held_out = study.design.hold_out(study.target, share, SPLITS, random_stream(1, "splits")) == 0
    return [(study.take(np.flatnonzero(~row)), study.take(np.flatnonzero(row))) for row in held_out]


def accuracies(pairs, key):
    protocol, split = key
    training, test = pairs[split]
    if protocol == "shuffled":
        random = random_stream(split, "shuffled")
        training, test = training.permuted(random), test.permuted(random)
    options, leak_free = SearchOptions(), protocol == "leak_free"
    fitted = (
        fit_rough_sets(training, split, options) if leak_free else fit_as_published(training, test, options)
    )
    own, others, leading = Samples.of(training), Samples.held_out(test, training), fitted.search.ranking
    trial = Trial(own.take(leading), others.take(leading), pooled=not leak_free)
    ensemble = ensemble_signature(fitted.search, training, None if leak_free else test)
    predicted = [
        *(signature.outcome.codes(signature.scores(test)) for signature in (ensemble, fitted.signature)),
        *trial.predictions([range(size) for size in SIZES]),
        Clanc(own.genes.T, own.codes).classifier(1).predict(others.genes.T),
    ]
    return 100 * (np.array(predicted) == others.codes).mean(axis=1)


def paper_rows(data, threads=None):
    rows = []
    for name, (folder, share, published) in COHORTS.items():
        if not (data / folder).is_dir():
            continue
        pairs, columns = cohort_pairs(data / folder, share), {"published": np.array(published, dtype=object)}
        with running(threads):
            for protocol in ("as_published", "shuffled", "leak_free"):
                each = run_tasks(name, accuracies, pairs, [(protocol, split) for split in range(SPLITS)])
                columns[protocol] = np.mean(each, axis=0).round(1)
        rows += pd.DataFrame({"row": [f"{name}, {row}" for row in ROWS], **columns}).to_dict("records")
    return rows


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, required=True)
    parser.add_argument("--threads", type=int)
    print(pd.DataFrame(paper_rows(**vars(parser.parse_args()))).to_string(index=False))
