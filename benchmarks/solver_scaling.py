"""CPU time of one pathway in one fold, as the analyses run it: by method, and as the problem grows."""

import time
from itertools import product

import numpy as np

from cohorts import arguments, load_sets, load_task
from pathsieve.svm import SVM_METHODS, cross_fit

FOLDS = 5


def milliseconds(values, y, starts, members, method="l1-path") -> float:
    """Scaling, path, tuning and scoring, for as many folds as fit in a third of a second."""
    rng, spec, samples = np.random.default_rng(0), SVM_METHODS[method], len(y)
    no_design = np.empty((0, samples)), np.arange(samples), np.zeros(1, bool)
    cross_fit(values, y, np.arange(samples)[None] % 2, starts[:1], members[:0], spec, *no_design)  # compile
    fits, start = 0, time.process_time()
    while time.process_time() - start < 0.3:
        cross_fit(values, y, rng.permutation(samples)[None] % FOLDS, starts, members, spec, *no_design)
        fits += FOLDS * (len(starts) - 1)
    return (time.process_time() - start) / fits * 1e3


def real_and_shuffled(values, y, *rest) -> str:
    shuffled = np.random.default_rng(1).permutation(y)
    return "".join(f"{milliseconds(values, labels, *rest):10.3f}" for labels in (y, shuffled))


def by_method(data, methods) -> None:
    print(f"{'cohort':14}{'method':16}{'sets':>5}{'real ms':>10}{'shuffled':>10}")
    for cohort, few in ("p53", 100), ("breast HER2", 5):
        study = load_task(data, cohort)
        sets, y = load_sets(data, study), np.where(study.outcome.codes == 1, 1.0, -1.0)
        for method in methods:
            starts = sets.starts if method == "l1-path" else sets.starts[: few + 1]
            times = real_and_shuffled(study.values, y, starts, sets.members[: starts[-1]], method)
            print(f"{cohort:14}{method:16}{len(starts) - 1:5}{times}", flush=True)


def by_size(methods, shapes) -> None:
    """3,000 genes that share ten factors, one of which shifts with the class."""
    print(f"\n{'method':16}{'samples':>8}{'genes':>6}{'real ms':>10}{'shuffled':>10}")
    for method, shape in product(methods, shapes):
        rng, (samples, genes) = np.random.default_rng(0), map(int, shape.split("x"))
        y, factors = np.resize([1.0, -1.0], samples), rng.normal(size=(10, samples))
        factors[0] += y
        values = rng.normal(size=(3000, samples)) + 0.3 * rng.normal(size=(3000, 10)) @ factors
        count = max(1, 1000 // genes)
        members = np.concatenate([np.sort(rng.choice(3000, genes, replace=False)) for _ in range(count)])
        times = real_and_shuffled(values, y, np.arange(count + 1) * genes, members, method)
        print(f"{method:16}{samples:8}{genes:6}{times}", flush=True)


if __name__ == "__main__":
    parser = arguments(__doc__)
    parser.add_argument("--methods", nargs="+", choices=SVM_METHODS, default=list(SVM_METHODS))
    parser.add_argument("--simulated", nargs="+", help="SAMPLESxGENES, in place of the cohorts")
    options = parser.parse_args()
    if options.simulated:
        by_size(options.methods, options.simulated)
    else:
        by_method(options.data, options.methods)
