"""`crosscheck`: live where penalizedSVM is installed, and everywhere with our LQA standing in for R."""

from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose

import pathsieve
from pathsieve.analyses import crosscheck
from pathsieve.options.crosscheck import EXACT, LQA
from pathsieve.reference import contenders
from pathsieve.reference.agreement import agreement_rates, side_by_side
from pathsieve.reference.contenders import Problem, fit_here
from pathsieve.reference.fits import Fits

GENES = [f"g{i}" for i in range(24)]
SETS = {"first": GENES[:12], "second": GENES[12:]}


def make_study(classes=2, **options):
    rng = np.random.default_rng(3)
    samples = pd.DataFrame({"kind": np.arange(36) % classes, "site": np.arange(36) // 18})
    samples.index = [f"s{i}" for i in range(36)]
    values = rng.normal(8, 1, (24, 36))
    values[::6] += samples["kind"].to_numpy()
    values[1], values[2, 5] = 8.0, np.nan
    return pathsieve.load_study(pd.DataFrame(values, GENES, samples.index), samples, label="kind", **options)


@pytest.fixture
def stand_in(monkeypatch):
    """Call it to have R's answers played by pathsieve's, after ``change``."""

    def install(change=lambda fits: fits):
        def play(problem, x, y):
            return change(fit_here(LQA if problem.scad else EXACT, problem, np.ascontiguousarray(x), y))

        monkeypatch.setattr(contenders, "fit_in_r", play)
        monkeypatch.setattr(crosscheck, "require_penalized_svm", lambda: "0.0")

    return install


def statuses(result):
    return {name: check["status"] for name, check in result.summary["checks"].items()}


def test_live_against_penalized_svm(penalized_svm_installed):
    result = pathsieve.crosscheck(make_study(), SETS, pathways=1)
    assert statuses(result)["steps"] == "met" and statuses(result)["genes"] in ("met", "noise")
    rates = result.agreement.set_index(["r_function", "steps", "solver"])
    assert rates.loc[("lpsvm", "all", "exact"), "objective_no_higher"] == 1
    assert set(result.times["r_function"]) == {"scadsvc", "scad_L2.svc", "lpsvm", "svmfs"}


def test_identical_answers_agree_and_the_report_survives_saving(stand_in, tmp_path):
    stand_in()
    result = pathsieve.crosscheck(make_study(batch="site"), SETS)
    assert (statuses(result)["steps"], statuses(result)["genes"]) == ("met", "met")
    assert_allclose(result.weights.dropna()["lqa"], result.weights.dropna()["r"], atol=1e-12)
    assert_allclose(result.scores["lqa"], result.scores["r"], atol=1e-12)
    assert "g1" not in set(result.weights["gene"])
    assert any("batches" in notice for notice in result.notices)
    assert "R against itself" in result.save(tmp_path / "out").read_text()
    assert pathsieve.load_result(tmp_path / "out").verdict == result.verdict


def test_a_real_disagreement_is_called_a_fault(stand_in):
    stand_in(lambda fits: replace(fits, coefficients=fits.coefficients[:, ::-1]))
    result = pathsieve.crosscheck(make_study(), SETS)
    assert (statuses(result)["steps"], statuses(result)["genes"]) == ("missed", "missed")
    assert "falls short" in result.verdict[0]


def test_errors_in_r_are_never_counted_as_agreement(stand_in, tmp_path):
    stand_in(lambda fits: replace(fits, failed=np.ones_like(fits.failed)))
    result = pathsieve.crosscheck(make_study(), SETS, pathways=1)
    assert set(statuses(result).values()) == {"untested"}
    assert any("R stopped with an error" in notice for notice in result.notices)
    assert "nothing to compare" in result.save(tmp_path / "out").read_text()


def test_more_than_two_classes_are_refused():
    with pytest.raises(pathsieve.InputError, match=r"two classes.*--classes"):
        pathsieve.crosscheck(make_study(classes=3), SETS)


def test_rates_of_a_worked_example():
    x, y, lambdas = np.array([[1.0, 0], [-1, 0]]), np.array([1.0, -1]), np.array([0.1, 0.1, 1])

    def fits(*coefficients):
        return Fits(lambdas, np.array(coefficients), np.zeros(3), np.zeros(3), np.zeros(3, bool), 0)

    ours, theirs = fits([1.0, 0], [0.5, 0], [0, 0]), fits([1.0, 2], [1, 0], [0, 0])
    rows = side_by_side(Problem("lpsvm"), ours, theirs, x, y, np.array(["a", "b"], dtype=object))
    assert_allclose(rows[["objective", "r_objective", "gene_overlap"]], [[0.1, 0.3, 0.5], [0.55, 0.1, 1]])
    rates = agreement_rates(rows.assign(r_function="lpsvm", steps="all", solver="exact")).iloc[0]
    assert (rates["fits"], rates["same_genes"], rates["objective_no_higher"]) == (2, 0.5, 0.5)
