"""Time and memory of `genes` on simulated studies of several shapes, without the permutation test.

    python benchmarks/roughset_shapes.py [--shapes SAMPLESxGENES ...] [--threads N]

Three classes; each of 30 planted genes is one standard deviation higher in one class.
"""

import argparse
import tempfile
from pathlib import Path

import numpy as np
import pandas as pd

from roughset_cohorts import analyse

CLASSES, PLANTED = 3, 30


def write_study(folder, n_samples, n_genes):
    codes = np.arange(n_samples) % CLASSES
    values = np.random.default_rng(0).normal(8, 1, (n_genes, n_samples))
    values[:PLANTED] += codes == np.arange(PLANTED)[:, None] % CLASSES
    files, ids = (
        [Path(folder, "values.tsv"), Path(folder, "samples.tsv")],
        [f"S{i}" for i in range(n_samples)],
    )
    rows = np.column_stack([np.arange(n_genes), values])
    np.savetxt(files[0], rows, "G%d" + "\t%.2f" * n_samples, header="\t".join(["gene", *ids]), comments="")
    pd.DataFrame({"sample": ids, "label": codes}).to_csv(files[1], sep="\t", index=False)
    return files


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--shapes", nargs="+", default=["20x5000", "100x60000", "1000x5000"])
    arguments, flags = parser.parse_known_args()  # any others go to the command
    rows = {}
    for shape in arguments.shapes:
        with tempfile.TemporaryDirectory() as folder:
            files = write_study(folder, *map(int, shape.split("x")))
            rows[shape] = analyse(files, ["--permutations", "0", *flags])[1]
    print(pd.DataFrame.from_dict(rows, orient="index").drop(columns="p_value").round(3).to_string())
