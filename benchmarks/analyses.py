"""Time and memory of the four analyses, from start-up to report, as one dimension of a study grows.

The effort is fixed and low, so that a row shows the growth of the work, and not the defaults' thrift.
"""

import argparse
import json
import os
import shutil
import sys
import tempfile
from functools import partial
from pathlib import Path

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.csv

from commands import measure
from reading import in_fresh_process

USUAL = {"samples": 400, "genes": 6000, "sets": 150, "size": 30, "permutations": 4}
SHAPES = {
    "usual": {},
    "20 samples": {"samples": 20},
    "4,000 samples": {"samples": 4000},
    "60,000 genes": {"genes": 60_000},
    "40 permutations": {"permutations": 40},
    "1,500 sets": {"sets": 1500},
    "15,000 sets": {"sets": 15_000, "samples": 40},
    "sets of 5": {"size": 5},
    "sets of 2,000": {"size": 2000, "sets": 15},
}
CLASSES, FOLLOW_UP = {"label": "label"}, {"time": "time", "event": "event"}
FUNCTIONS = {
    "pathways": "rank_pathways",
    "genes": "find_genes",
    "survival": "find_prognostic_signature",
    "compare": "compare",
}
IN_PYTHON = """import json, sys, pathsieve
name, (study, options) = sys.argv[1], json.loads(sys.argv[2])
getattr(pathsieve, name)(pathsieve.load_study(**study), **options).save("out")"""
IN_R = """library(pathsieve, warn.conflicts = FALSE)
given <- jsonlite::fromJSON(commandArgs(TRUE)[2], simplifyVector = FALSE)
save_result(do.call(commandArgs(TRUE)[1], c(list(do.call(load_study, given[[1]])), given[[2]])), "out")"""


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


def arguments_of(command, shape):
    study = {"expression": "expression.tsv", "samples": "samples.tsv"}
    options = {"repeats": 1} | ({} if command == "compare" else {"permutations": shape["permutations"]})
    if command in ("pathways", "compare"):
        options |= {"gene_sets": "sets.gmt", "min_size": 5, "max_size": 2000}
    return study | (FOLLOW_UP if command == "survival" else CLASSES), options


def words_of(interface, command, study, options, rscript):
    if interface == "shell":
        flags = [f"--{name.replace('_', '-')}={value}" for name, value in (study | options).items()]
        return [sys.executable, "-m", "pathsieve", command, *flags, "--out", "out", "--quiet"]
    start = [sys.executable, "-c", IN_PYTHON] if interface == "Python" else [rscript, "-e", IN_R]
    return [*start, FUNCTIONS[command], json.dumps([study, options])]


def applies(command, change):
    return command == "pathways" or change.keys() <= {"samples", "genes"}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--shapes", nargs="+", choices=SHAPES, default=list(SHAPES))
    parser.add_argument("--commands", nargs="+", choices=FUNCTIONS, default=list(FUNCTIONS))
    parser.add_argument("--interfaces", nargs="+", choices=["shell", "Python", "R"], default=["shell"])
    parser.add_argument("--rscript", default="Rscript", help="of an R that has the pathsieve package")
    given = parser.parse_args()
    os.environ["RETICULATE_PYTHON"] = sys.executable
    print(f"{'shape':17}{'command':10}{'from':8}{'s':>8}{'CPU s':>8}{'MB':>7}")
    for name in given.shapes:
        shape = USUAL | SHAPES[name]
        with tempfile.TemporaryDirectory() as folder:
            in_fresh_process(partial(write_study, Path(folder), **shape))
            for command in (x for x in given.commands if applies(x, SHAPES[name])):
                for interface in given.interfaces:
                    words = words_of(interface, command, *arguments_of(command, shape), given.rscript)
                    wall, cpu, memory = measure(words, folder).values()
                    shutil.rmtree(Path(folder, "out"))
                    print(f"{name:17}{command:10}{interface:8}{wall:8.1f}{cpu:8.1f}{memory:7.0f}", flush=True)


if __name__ == "__main__":
    main()
