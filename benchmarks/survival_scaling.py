"""How the time and memory of `survival` grow with patients and genes, on simulated cohorts."""

import argparse
import resource
import time
from concurrent.futures import ProcessPoolExecutor

import numpy as np
import pandas as pd

import pathsieve
from pathsieve.methods.genetic import fit_genetic
from pathsieve.options.survival import SurvivalOptions
from pathsieve.study import Study, Survival
from pathsieve.tasks import running

SHAPES = ["30x20000", "300x20000", "300x60000", "1000x20000", "4000x20000"]


def simulate(patients, genes):
    rng = np.random.default_rng(1)
    values = rng.normal(size=(genes, patients))
    event_time, censored = (
        rng.exponential(np.exp(-0.4 * values[:5].sum(axis=0))),
        rng.uniform(0, 1.5, patients),
    )
    return Study.from_arrays(
        values.T, Survival("time", np.minimum(event_time, censored), event_time < censored)
    )


def cpu_seconds(function, *arguments, **options):
    start = time.process_time()
    function(*arguments, **options)
    return time.process_time() - start


def measure(shape):
    """One fold's fit, which a full permutation test repeats 495 times, and everything but that test."""
    analyse = pathsieve.find_prognostic_signature
    analyse(simulate(40, 50), permutations=0, repeats=1, threads=1)  # loads the compiled code
    study = simulate(*map(int, shape.split("x")))
    training = np.arange(len(study.samples) * 4 // 5)
    with running(1):
        fit = cpu_seconds(lambda: fit_genetic(study.take(training), 1, options=SurvivalOptions()))
    return {
        "patients x genes": shape,
        "one fit, s": round(fit, 3),
        "--permutations 0, s": round(cpu_seconds(analyse, study, permutations=0, threads=1), 1),
        "matrix, MB": study.values.nbytes >> 20,
        "peak, MB": resource.getrusage(resource.RUSAGE_SELF).ru_maxrss >> 10,
    }


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--shapes", nargs="+", default=SHAPES, metavar="PATIENTSxGENES")
    with ProcessPoolExecutor(1, max_tasks_per_child=1) as pool:
        print(pd.DataFrame(pool.map(measure, parser.parse_args().shapes)).to_string(index=False))


if __name__ == "__main__":
    main()
