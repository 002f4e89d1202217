"""Every page's examples run as they are written, in order, among the files of conftest.py."""

import os
import re
import shlex
import subprocess
from pathlib import Path

import pandas as pd
import pytest
from sklearn.model_selection import cross_val_score

import pathsieve
from pathsieve.cli.main import commands
from pathsieve.options import COMMANDS
from pathsieve.options.base import Options
from pathsieve.report import render

ROOT = Path(__file__).parents[2]
EXAMPLE = re.compile(
    rf"^```python\n(?P<python>(?s:.*?))^```|^ *(\.venv/bin/)?pathsieve (?P<shell>({'|'.join(COMMANDS)}) --(.*\\\n)*.*)",
    re.MULTILINE,
)
ELSEWHERE = re.compile("--scheduler|dask_jobqueue|^crosscheck")  # these need a cluster, or penalizedSVM
TUTORIAL = ROOT / "docs" / "tutorial.md"
FEW = {"permutations": 2, "repeats": 1, "folds": 3}
LOW_EFFORT = {
    "PathwaysOptions": FEW,
    "GenesOptions": FEW | {"beam": 10},
    "SurvivalOptions": FEW | {"runs": 2, "population": 6, "generations": 2},
    "EvaluateOptions": FEW | {"random_lists": 2},
    "CompareOptions": {"repeats": 2, "trees": 20},
    "SimulateOptions": {"runs": 2},
}

pytestmark = pytest.mark.usefixtures("among_the_files")


def examples(page):
    found = EXAMPLE.finditer(page.read_text(encoding="utf-8"))
    return [example for example in found if not ELSEWHERE.search(example["python"] or example["shell"])]


def run(page, names):
    for example in examples(page):
        if example["python"]:
            exec(example["python"], names)
        else:
            arguments = shlex.split(example["shell"].replace("\\\n", " "), comments=True)
            commands.main(arguments, standalone_mode=False)
            assert Path(arguments[arguments.index("--out") + 1], "report.html").exists()


def known_names(page):
    """What a page's Python takes for granted."""
    study = pathsieve.load_study("expression.tsv", "samples.tsv", label="subtype")
    follow_up = study.annotation[["died", "months"]].astype(float).astype({"died": bool})
    return {
        "pathsieve": pathsieve,
        "cross_val_score": cross_val_score,
        "study": study,
        "result": pathsieve.load_result("result"),
        "edges": pd.DataFrame({"from": study.genes[1:], "to": study.genes[:-1]}),
        "X": study.values.T,
        "y": follow_up.to_records(index=False) if page.stem == "survival" else study.classes.codes,
    }


@pytest.mark.parametrize(
    "page",
    [
        page
        for page in [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
        if page != TUTORIAL and examples(page)
    ],
    ids=lambda page: page.stem,
)
def test_the_examples_run_with_low_effort_and_no_figures(page, monkeypatch):
    parse = Options.parse.__func__
    lowered = classmethod(lambda cls, **values: parse(cls, **values | LOW_EFFORT.get(cls.__name__, {})))
    monkeypatch.setattr(Options, "parse", lowered)
    monkeypatch.setattr(render, "save_chart", lambda *_: "")
    run(page, known_names(page))


def test_the_tutorial_runs_in_full_and_finds_what_it_promises(capsys):
    run(TUTORIAL, {})
    assert capsys.readouterr().out.count("pathways predict better than chance") == 2


@pytest.mark.skipif(not os.environ.get("PATHSIEVE_REQUIRE_R"), reason="`make test-r` runs it")
def test_the_r_page_installs_the_package_and_runs(tmp_path):
    (tmp_path / "pathsieve").symlink_to(ROOT)
    install, analysis = re.findall(r"^```r\n(.*?)^```", (ROOT / "docs" / "r.md").read_text(), re.M | re.S)
    script = f"""
        .libPaths(c("{tmp_path}/library", .libPaths()))
        {install.replace('install.packages("reticulate")', "").replace("~", str(tmp_path))}
        expression <- new_cohort <- as.matrix(read.delim("expression.tsv", row.names = 1))
        subtype <- read.delim("samples.tsv")$subtype
        rank_pathways <- function(...) pathsieve::rank_pathways(..., permutations = 2, repeats = 1)
        {analysis}
    """
    (tmp_path / "library").mkdir()
    Path("page.R").write_text(script)
    done = subprocess.run(
        [Path(os.environ["R_HOME"], "bin", "Rscript"), "page.R"], capture_output=True, text=True
    )
    assert done.returncode == 0, done.stderr
    assert Path("results", "report.html").exists()
