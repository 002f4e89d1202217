"""Time and memory of the light commands, from start-up to report, on small, tall and wide studies."""

import argparse
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import pandas as pd

from reading import KINDS, in_fresh_process, write_study

STUDY = "--expression expression.tsv --samples samples.tsv --label label"
COMMANDS = {
    "prepare": STUDY,
    "evaluate": f"{STUDY} --genes genes.txt",
    "predict": f"{STUDY} --signature evaluate",
    "simulate": "--n-genes {genes} --n-samples {samples}",
}
LISTED_GENES = 50
MOST_SIMULATED = 50_000_000


def measure(words, folder):
    """Wall seconds, CPU seconds and peak megabytes of one command."""
    started = time.perf_counter()
    child = subprocess.Popen(words, cwd=folder)
    _, status, usage = os.wait4(child.pid, 0)
    if status:
        sys.exit(f"{' '.join(words)} failed")
    return {
        "s": time.perf_counter() - started,
        "CPU s": usage.ru_utime + usage.ru_stime,
        "MB": usage.ru_maxrss / 1024,
    }


def rows_for(genes, samples, commands):
    with tempfile.TemporaryDirectory() as folder:
        in_fresh_process(write_study, Path(folder), KINDS[0], genes, samples)
        Path(folder, "genes.txt").write_text("".join(f"G{i}\n" for i in range(LISTED_GENES)))
        for name in commands:
            if name != "simulate" or genes * samples <= MOST_SIMULATED:
                flags = COMMANDS[name].format(genes=genes, samples=samples).split()
                words = [sys.executable, "-m", "pathsieve", name, *flags, "--out", name, "--quiet"]
                yield {"genes": genes, "samples": samples, "command": name} | measure(words, folder)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "--shapes", default="20000x20,6000x400,20000x400,60000x400,20000x4000", help="GENESxSAMPLES"
    )
    parser.add_argument("--commands", default=",".join(COMMANDS), help="predict needs evaluate before it")
    arguments = parser.parse_args()
    shapes = [map(int, shape.split("x")) for shape in arguments.shapes.split(",")]
    rows = [row for shape in shapes for row in rows_for(*shape, arguments.commands.split(","))]
    print(pd.DataFrame(rows).round(1).to_string(index=False))


if __name__ == "__main__":
    main()
