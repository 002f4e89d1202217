"""One leave-one-out fitness evaluation against scikit-learn's, and the speed of the sparse Cox path."""

import time

import numpy as np
import pandas as pd
from joblib import Parallel, delayed
from sklearn import config_context
from sklearn.svm import SVC

import pathsieve
from cohorts import arguments
from pathsieve import cox, io
from pathsieve.genetic.fitness import FIRST_GENE, LEVELS, fitness, parameter, predict_classes
from pathsieve.methods.genetic_space import filter_genes, svm_space
from pathsieve.options.survival import SurvivalOptions
from pathsieve.study import Classes, Survival
from pathsieve.tasks import run_tasks, running

# Levels of C and γ: the whole grid, and the part in which a search spends its time.
SETTINGS = {"whole grid": ((0, 0), (LEVELS, LEVELS)), "C 1/2-16, γ 1/128-1/8": ((6, 0), (12, 5))}
PASSES = 30  # of pathsieve over the chromosomes, which are too quick to time once


def problem_of(folder):
    study = pathsieve.load_study(
        folder / "expression.tsv.gz", folder / "samples.tsv", time="time_years", event="event"
    )
    outcome, options = study.survival, SurvivalOptions(preset="paper")
    label = Classes("event", ("no", "yes"), outcome.strata)
    study = study.from_arrays(study.values.T, Survival("time", outcome.time, outcome.event, label))
    return svm_space(study, filter_genes(study, options)[0], options).problem


def libsvm(problem, chromosome):
    """A bare loop without input checks, which is quicker than cross_val_predict."""
    x, y = problem.values[chromosome[FIRST_GENE:]].T, problem.labels
    model = SVC(C=parameter(chromosome[0]), gamma=parameter(chromosome[1]))
    with config_context(assume_finite=True, skip_parameter_validation=True):
        return [model.fit(np.delete(x, i, 0), np.delete(y, i)).predict(x[[i]])[0] > 0 for i in range(len(y))]


def one_pass(shared, _):
    problem, chromosomes = shared
    return [fitness(problem, chromosome) for chromosome in chromosomes]


def side_by_side(problem, levels, count, threads):
    rng = np.random.default_rng(2)
    chromosomes = [
        np.r_[rng.integers(*levels), rng.choice(problem.genes, rng.integers(10, 31), replace=False)]
        for _ in range(count)
    ]
    ours = [predict_classes(problem, chromosome) for chromosome in chromosomes]
    clock = time.process_time if threads == 1 else time.perf_counter
    with Parallel(threads) as workers, running(threads):
        workers(delayed(libsvm)(problem, chromosome) for chromosome in chromosomes[:threads])  # warm up
        one_pass((problem, chromosomes), 0)
        start = clock()
        theirs = workers(delayed(libsvm)(problem, chromosome) for chromosome in chromosomes)
        middle = clock()
        run_tasks("Timing", one_pass, (problem, chromosomes), range(PASSES))
        peer, own = 1000 * (middle - start) / count, 1000 * (clock() - middle) / count / PASSES
    differing = f"{np.not_equal(ours, theirs).sum()} of {np.size(ours)}"
    return {
        "scikit-learn ms": peer,
        "pathsieve ms": own,
        "ratio": round(peer / own),
        "predictions differ": differing,
    }


def cox_microseconds():
    """Per fit, for the demo's gene sets and random follow-up."""
    inputs, rng = pathsieve.demo_inputs(), np.random.default_rng(1)
    study = pathsieve.load_study(inputs["expression"], inputs["samples"], label=inputs["label"])
    sets, count = io.load_gene_sets(inputs["gene_sets"], study, 10, 300), len(study.samples)
    folds = np.array([rng.permutation(count) % 5 for _ in range(10)])
    seconds = []
    for _ in range(11):
        start, outcome = time.process_time(), (rng.random(count), rng.random(count) < 0.6)
        cox.cross_fit(
            study.values, *outcome, folds, sets.starts, sets.members, np.empty((0, count)), np.zeros(1, bool)
        )
        seconds.append(time.process_time() - start)
    return 1e6 * np.median(seconds) / (50 * (len(sets.starts) - 1))


def main():
    options = arguments(__doc__).parse_args()
    rows = []
    for cohort, count in {"vantveer": 60, "vandevijver": 20}.items():
        problem = problem_of(options.data / cohort)
        for name, levels in SETTINGS.items():
            rows.append(
                {
                    "patients": len(problem.time),
                    "settings": name,
                    **side_by_side(problem, levels, count, options.threads),
                }
            )
    print(pd.DataFrame(rows).round(3).to_string(index=False))
    print(f"Sparse Cox path: {cox_microseconds():.0f} µs a fit")


if __name__ == "__main__":
    main()
