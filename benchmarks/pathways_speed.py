"""The whole default analysis, beside the same fits looped over each peer solver; and two threads against one.

The peers are timed on a sample of the analysis's own fits, given standardised data and the same
penalties. Their totals leave out everything but fitting; ours includes every test and table.
"""

import time
import warnings
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from unittest.mock import patch

import numpy as np
import pandas as pd
from sklearn.svm import LinearSVC

import pathsieve
from cohorts import WIKIPATHWAYS, arguments, load_task
from pathsieve.methods.pathway_model import PathwayModel
from pathsieve.reference.session import call_r
from pathsieve.study.preprocessing import centre_and_spread, standardise

LAMBDAS = np.array(PathwayModel().spec.lambdas)
TIMED = """function(x, y, lambda) {{
  y <- as.vector(y)
  lambda <- as.vector(lambda)
  calls <- 0
  start <- Sys.time()
  while ((seconds <- as.numeric(Sys.time() - start, units = "secs")) < 0.03) for (i in 1:{batch}) {{
    {call}
    calls <- calls + 1
  }}
  list(seconds = seconds / calls)
}}"""
R_PEERS = {
    "sparseSVM": ('sparseSVM::sparseSVM(x, y, lambda = lambda, preprocess = "none")', 10),
    "glmnet": (
        'suppressWarnings(glmnet::glmnet(x, y, "binomial", lambda = lambda / 2, standardize = FALSE))',
        3,
    ),
    "cv.glmnet": ('suppressWarnings(glmnet::cv.glmnet(x, y, family = "binomial", standardize = FALSE))', 1),
}


def seconds_in_r(name, x, y):
    call, batch = R_PEERS[name]
    return call_r(TIMED.format(call=call, batch=batch), x, y, LAMBDAS, packages=(name.removeprefix("cv."),))[
        "seconds"
    ][0]


def seconds_in_liblinear(x, y):
    start = time.perf_counter()
    with warnings.catch_warnings(action="ignore"):
        for penalty in LAMBDAS:
            LinearSVC(penalty="l1", dual=False, C=1 / (len(y) * penalty), class_weight="balanced").fit(x, y)
    return time.perf_counter() - start


def timed_analysis(study, gene_sets, threads):
    """Seconds, and the arguments of every call that fitted sets over folds."""
    calls, cross_fit = [], PathwayModel.cross_fit

    def recorded(model, study, contrast, sets, folds):
        calls.append((study.samples, contrast, sets, folds))
        return cross_fit(model, study, contrast, sets, folds)

    with patch.object(PathwayModel, "cross_fit", recorded):
        start = time.perf_counter()
        pathsieve.rank_pathways(study, gene_sets, threads=threads, progress=False)
        return time.perf_counter() - start, calls


def seconds_on_one_thread(data, task):
    study = load_task(data, task)
    pathsieve.rank_pathways(study, data / WIKIPATHWAYS, permutations=1, repeats=1, max_size=15)
    return timed_analysis(study, data / WIKIPATHWAYS, 1)[0]


def side_by_side(data, task):
    """The seconds of one analysis while another process runs the same: what the two cores can give at best."""
    with ProcessPoolExecutor(2, get_context("spawn")) as pool:
        return np.mean(list(pool.map(seconds_on_one_thread, [data] * 2, [task] * 2)))


def sample_of_fits(study, calls, counts, size):
    random = np.random.default_rng(0)
    for call in random.choice(len(calls), size, p=counts / counts.sum()):
        samples, contrast, sets, folds = calls[call]
        training = folds[0] != 0
        genes = sets.members[sets.span(random.integers(len(sets)))]
        rows = study.values[genes][:, np.searchsorted(study.samples, samples[training])]
        yield np.ascontiguousarray(standardise(rows, *centre_and_spread(rows)).T), contrast.signs[training]


def main():
    parser = arguments(__doc__)
    parser.add_argument("--tasks", nargs="+", default=["p53", "prostate", "breast HER2"])
    parser.add_argument("--sample", type=int, default=60)
    options = parser.parse_args()
    gene_sets, rows = options.data / WIKIPATHWAYS, {}
    for task in options.tasks:
        study = load_task(options.data, task)
        pathsieve.rank_pathways(study, gene_sets, permutations=1, repeats=1, max_size=15)  # compiles
        one, calls = timed_analysis(study, gene_sets, 1)
        counts = np.array([len(sets) * len(folds) * (folds.max() + 1) for _, _, sets, folds in calls])
        fits = list(sample_of_fits(study, calls, counts, options.sample))
        for name in R_PEERS:
            seconds_in_r(name, *fits[0])  # loads the package
        peers = {name: np.mean([seconds_in_r(name, *fit) for fit in fits]) for name in R_PEERS}
        peers["liblinear"] = np.mean([seconds_in_liblinear(*fit) for fit in fits])
        rows[task] = {"fits": counts.sum(), "seconds, one thread": one}
        rows[task] |= {f"times faster than {name}": each * counts.sum() / one for name, each in peers.items()}
        rows[task]["two threads against one"] = one / timed_analysis(study, gene_sets, 2)[0]
        rows[task]["two processes against one"] = 2 * one / side_by_side(options.data, task)
    table = pd.DataFrame(rows)
    summary = {"geometric mean": np.exp(np.log(table).mean(axis=1)), "least": table.min(axis=1)}
    print(table.assign(**summary).round(2).to_string())


if __name__ == "__main__":
    main()
