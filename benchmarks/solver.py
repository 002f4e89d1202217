"""One SVM path on real pathways, beside sparseSVM, HiGHS and penalizedSVM's svmfs. CPU time, one thread."""

import sys
import time
from pathlib import Path

import numpy as np
from threadpoolctl import threadpool_limits

from cohorts import arguments, load_sets, load_task
from pathsieve.errors import InputError
from pathsieve.reference.penalized_svm import svmfs
from pathsieve.reference.session import call_r
from pathsieve.svm import LAMBDAS, l1_path, objective, scad_path

sys.path.append(str(Path(__file__).parents[1] / "tests"))
from svm.oracles import linear_optimum

COHORTS = "p53", "lung Michigan", "breast HER2"
SIZES = 10, 30, 100, 300
GRID = np.array(LAMBDAS)
ROUNDS = 7  # against the closest peer, the sides take turns and the median counts
SPARSE_SVM = """function(x, y) {
  y <- as.vector(y)
  calls <- 0
  start <- proc.time()
  while (sum((proc.time() - start)[1:2]) < 0.1) for (i in 1:3) {
    fit <- sparseSVM::sparseSVM(x, y, nlambda = 28, preprocess = "none")
    calls <- calls + 1
  }
  seconds <- sum((proc.time() - start)[1:2]) / calls
  list(seconds = seconds, lambdas = fit$lambda, weights = t(fit$weights) * fit$levels[1])
}"""


def cpu_seconds(call) -> float:
    call()
    calls, start = 0, time.process_time()
    while time.process_time() - start < 0.05:
        call()
        calls += 1
    return (time.process_time() - start) / calls


def against_sparse_svm(x, y):
    """On the grid that sparseSVM picks for itself. It must not reach a lower objective."""
    peer = call_r(SPARSE_SVM, x, y, packages=("sparseSVM",))
    lambdas, weights = peer["lambdas"], peer["weights"]
    ours = l1_path(x, y, lambdas)
    reached = objective(x, y, ours.coefficients, ours.intercepts, lambdas)
    smoothed = objective(x, y, weights[:, 1:], weights[:, 0], lambdas)
    assert (reached <= smoothed + 1e-7).all()
    rounds = [
        (cpu_seconds(lambda: l1_path(x, y, lambdas)), call_r(SPARSE_SVM, x, y)["seconds"][0])
        for _ in range(ROUNDS)
    ]
    return *np.median(rounds, axis=0), f"its objective is up to {max(smoothed / reached) - 1:.1%} higher"


def against_highs(x, y):
    """On the papers' grid. The objectives must agree."""
    ours, start = l1_path(x, y, GRID), time.process_time()
    best = [linear_optimum(x, y, np.full(len(y), 1 / len(y)), np.full(x.shape[1], each)) for each in GRID]
    seconds = time.process_time() - start
    assert np.allclose(objective(x, y, ours.coefficients, ours.intercepts, GRID), best, rtol=0, atol=1e-7)
    return cpu_seconds(lambda: l1_path(x, y, GRID)), seconds


def against_svmfs(x, y):
    """The SCAD path on the papers' grid, tuned by GACV."""
    return cpu_seconds(lambda: scad_path(x, y, GRID).gacv().argmin()), svmfs(x, y, GRID).seconds


def pathways(data: Path, cohorts: list[str], count: int):
    """The ``count`` WikiPathways sets nearest to each size, standardised."""
    for cohort in cohorts:
        study = load_task(data, cohort)
        sets, y = load_sets(data, study), np.where(study.outcome.codes == 1, 1.0, -1.0)
        for size in SIZES:
            for s in np.argsort(np.abs(np.diff(sets.starts) - size), kind="stable")[:count]:
                x = study.values[sets.members[sets.starts[s] : sets.starts[s + 1]]].T
                x = x[:, np.ptp(x, axis=0) > 0]
                yield (x - x.mean(axis=0)) / x.std(axis=0, ddof=1), y


def simulated(shapes: list[str]):
    """Genes that share ten factors, one of which shifts with the class."""
    rng = np.random.default_rng(0)
    for samples, genes in (map(int, shape.split("x")) for shape in shapes):
        y, factors = np.resize([1.0, -1.0], samples), rng.normal(size=(samples, 10))
        factors[:, 0] += y
        x = rng.normal(size=(samples, genes)) + factors @ rng.normal(0, 0.3, (10, genes))
        yield (x - x.mean(axis=0)) / x.std(axis=0, ddof=1), y


def main() -> None:
    parser = arguments(__doc__)
    parser.add_argument("--pathways", type=int, default=1, help="for each cohort and size")
    parser.add_argument("--cohorts", nargs="+", default=COHORTS)
    parser.add_argument("--peers", nargs="+", default=["sparseSVM", "HiGHS", "svmfs"])
    parser.add_argument("--simulated", nargs="+", help="SAMPLESxGENES, in place of the cohorts")
    options = parser.parse_args()
    real = pathways(options.data, options.cohorts, options.pathways)
    problems = list(simulated(options.simulated) if options.simulated else real)
    contests = {"sparseSVM": against_sparse_svm, "HiGHS": against_highs, "svmfs": against_svmfs}
    for peer in options.peers:
        print(f"\n{'samples':>7} {'genes':>5} {'pathsieve ms':>13} {peer + ' ms':>13} {'ratio':>8}")
        ratios = []
        try:
            for x, y in problems:
                ours, theirs, *remarks = contests[peer](x, y)
                ratios.append(theirs / ours)
                print(
                    f"{len(y):7} {x.shape[1]:5} {ours * 1e3:13.3f} {theirs * 1e3:13.2f} {ratios[-1]:8.1f}",
                    *remarks,
                    flush=True,
                )
        except InputError as error:
            print(f"Skipped {peer}. {error}")
            continue
        print(f"geometric mean {np.exp(np.log(ratios).mean()):.1f}x, worst {min(ratios):.1f}x")


if __name__ == "__main__":
    with threadpool_limits(1):
        main()
