"""Time and memory of every command, from start-up to report, as one dimension of a study grows.

The effort is fixed and low, so that a row shows the growth of the work, and not the defaults' thrift.
"""

import argparse
import json
import os
import shutil
import subprocess
import sys
import tempfile
import time
from functools import partial
from itertools import product
from pathlib import Path

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.csv

from reading import in_fresh_process

USUAL = {"samples": 400, "genes": 6000, "sets": 150, "size": 30, "permutations": 4}
SHAPES = {
    "usual": {},
    "20 samples": {"samples": 20},
    "4,000 samples": {"samples": 4000},
    "60,000 genes": {"genes": 60_000},
    "both": {"samples": 4000, "genes": 60_000},  # writes 1.4 GB
    "40 permutations": {"permutations": 40},
    "1,500 sets": {"sets": 1500},
    "15,000 sets": {"sets": 15_000, "samples": 40},
    "sets of 5": {"size": 5},
    "sets of 2,000": {"size": 2000, "sets": 15},
}
LISTED_GENES = 50
FUNCTIONS = {
    "pathways": "rank_pathways",
    "genes": "find_genes",
    "survival": "find_prognostic_signature",
    **{
        name: name
        for name in ("compare", "prepare", "evaluate", "predict", "annotate", "simulate", "crosscheck")
    },
}
FILES = {"expression": "expression.tsv", "samples": "samples.tsv"}
CLASSES, FOLLOW_UP = FILES | {"label": "label"}, FILES | {"time": "time", "event": "event"}
IN_PYTHON = """import json, sys, pathsieve
name, (study, options) = sys.argv[1], json.loads(sys.argv[2])
studies = [pathsieve.load_study(**study)] if study else []
getattr(pathsieve, name)(*studies, **options).save(sys.argv[3])"""
IN_R = """library(pathsieve, warn.conflicts = FALSE)
given <- jsonlite::fromJSON(commandArgs(TRUE)[2], simplifyVector = FALSE)
studies <- if (length(given[[1]])) list(do.call(load_study, given[[1]]))
if (commandArgs(TRUE)[1] == "predict") {
  studies <- list(load_signature(given[[2]]$signature), type = "result")
  given[[2]]$signature <- NULL
}
save_result(do.call(commandArgs(TRUE)[1], c(studies, given[[2]])), commandArgs(TRUE)[3])"""


def write_study(folder, samples, genes, sets, size, **_):
    """Genes share ten factors; the first raises the odds of the class, and the hazard."""
    random = np.random.default_rng(0)
    factors = random.normal(size=(samples, 10))
    values = 8 + random.normal(size=(samples, genes)) + factors @ random.normal(0, 0.3, (10, genes))
    names, ids = np.array([f"G{i}" for i in range(genes)]), [f"S{i}" for i in range(samples)]
    table = pa.table([names, *values.round(3)], names=["gene", *ids])
    layout = pyarrow.csv.WriteOptions(delimiter="\t", quoting_style="none")
    pyarrow.csv.write_csv(table, folder / "expression.tsv", layout)
    liability, times = factors[:, 0] + random.normal(size=samples), random.exponential(size=(2, samples))
    times[0] *= np.exp(-factors[:, 0])
    sheet = {"label": np.where(liability > np.median(liability), "case", "control")}
    sheet |= {"time": times.min(axis=0), "event": (times[0] < times[1]).astype(int)}
    pd.DataFrame(sheet, ids).to_csv(folder / "samples.tsv", sep="\t", index_label="sample")
    lines = ("\t".join([f"SET{i}", "", *random.choice(names, size, False)]) for i in range(sets))
    (folder / "sets.gmt").write_text("\n".join(lines))
    (folder / "genes.txt").write_text("\n".join(names[:LISTED_GENES]))


def arguments_of(command, shape, method):
    """Those of the study, if the command takes one, and its own."""
    sets = {"gene_sets": "sets.gmt", "min_size": 5, "max_size": 2000}
    effort = {"repeats": 1, "permutations": shape["permutations"]}
    study, options = {
        "pathways": (CLASSES, sets | effort),
        "genes": (CLASSES, effort),
        "survival": (FOLLOW_UP, effort),
        "compare": (CLASSES, sets | {"repeats": 1}),
        "prepare": (CLASSES, {}),
        "evaluate": (CLASSES, {"genes": "genes.txt"}),
        "predict": ({}, CLASSES | {"signature": "evaluate"}),
        "annotate": ({}, {"genes": "genes.txt", "gene_sets": "sets.gmt"}),
        "simulate": ({}, {"n_genes": shape["genes"], "n_samples": shape["samples"]}),
        "crosscheck": (CLASSES, sets),
    }[command]
    if method == "cox-path":
        return FOLLOW_UP, options
    return study, options | ({"methods" if command == "compare" else "method": method} if method else {})


def words_of(interface, command, study, options, rscript):
    """The result goes to a folder named after the command."""
    if interface == "shell":
        flags = [f"--{name.replace('_', '-')}={value}" for name, value in (study | options).items()]
        return [sys.executable, "-m", "pathsieve", command, *flags, "--out", command, "--quiet"]
    start = [sys.executable, "-c", IN_PYTHON] if interface == "Python" else [rscript, "-e", IN_R]
    return [*start, FUNCTIONS[command], json.dumps([study, options]), command]


def applies(command, change, method):
    if command == "simulate" and change == SHAPES["both"]:  # past its limit
        return False
    if "permutations" in change:
        return command in ("pathways", "genes", "survival")
    uses_sets = command in ("pathways", "annotate") or (method or "").startswith("pathway-")
    return uses_sets or change.keys() <= {"samples", "genes"}


def measure(words, folder):
    """Wall seconds, CPU seconds and peak megabytes of one command."""
    started = time.perf_counter()
    child = subprocess.Popen(words, cwd=folder)
    _, status, usage = os.wait4(child.pid, 0)
    if status:
        sys.exit(f"{' '.join(words)} failed")
    return time.perf_counter() - started, usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--shapes", nargs="+", choices=SHAPES, default=[x for x in SHAPES if x != "both"])
    parser.add_argument(
        "--commands",
        nargs="+",
        choices=FUNCTIONS,
        default=list(FUNCTIONS)[:-1],
        help="predict needs evaluate before it; crosscheck, which needs penalizedSVM, runs only if named",
    )
    parser.add_argument(
        "--methods", nargs="+", default=[None], help="of pathways or compare, each on its own"
    )
    parser.add_argument("--interfaces", nargs="+", choices=["shell", "Python", "R"], default=["shell"])
    parser.add_argument("--rscript", default="Rscript", help="of an R that has the pathsieve package")
    given = parser.parse_args()
    os.environ["RETICULATE_PYTHON"] = sys.executable
    print(f"{'shape':17}{'command':34}{'from':8}{'s':>8}{'CPU s':>8}{'MB':>7}")
    for name in given.shapes:
        shape = USUAL | SHAPES[name]
        with tempfile.TemporaryDirectory() as folder:
            in_fresh_process(partial(write_study, Path(folder), **shape))
            for command, method, interface in product(given.commands, given.methods, given.interfaces):
                if applies(command, SHAPES[name], method):
                    shutil.rmtree(Path(folder, command), ignore_errors=True)
                    words = words_of(interface, command, *arguments_of(command, shape, method), given.rscript)
                    wall, cpu, memory = measure(words, folder)
                    job = f"{command} {method or ''}"
                    print(f"{name:17}{job:34}{interface:8}{wall:8.1f}{cpu:8.1f}{memory:7.0f}", flush=True)


if __name__ == "__main__":
    main()
