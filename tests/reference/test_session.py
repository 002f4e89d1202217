"""Calling R, and the one message when something is missing."""

import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

from pathsieve.errors import InputError, SolverError
from pathsieve.reference import penalized_svm
from reference.record_answers import FITS, LAMBDAS

ASK = """
from pathsieve.errors import InputError
from pathsieve.reference.penalized_svm import require_penalized_svm
try:
    require_penalized_svm()
except InputError as error:
    print(error)
"""


def message_from(script, **environment):
    run = subprocess.run(
        [sys.executable, "-c", script],
        env=os.environ | environment,
        capture_output=True,
        text=True,
        check=True,
        timeout=120,
    )
    assert run.stderr == ""
    return run.stdout


def test_without_rpy2_one_message_lists_everything():
    message = message_from("import sys; sys.modules['rpy2'] = None" + ASK)
    for step in ("Install R", "pip install rpy2", 'install.packages("penalizedSVM")'):
        assert step in message


@pytest.mark.parametrize("home", ["", "absent", "."])
def test_without_r_the_message_says_so(r, tmp_path, home):
    message = message_from(ASK, PATH=str(tmp_path), R_HOME=home and str(tmp_path / home))
    assert "Install R" in message and "pip install" not in message


def test_a_missing_package_is_named_alone(r):
    with pytest.raises(InputError, match=r'lacks absentPackage\. .*\n.*install.packages\("absentPackage"\)$'):
        r("function() list()", packages=("stats", "absentPackage"))


def test_arrays_cross_in_both_directions(r):
    x = np.array([[1.5, np.nan, 3], [4, 5, 6]])
    answer = r("function(x, name) list(turned = t(x), name = toupper(name))", x, "tp53")
    assert_array_equal(answer["turned"], x.T)
    assert answer["name"].tolist() == ["TP53"]


def test_each_thread_has_its_own_r(r):
    def process():
        return r("function() list(id = Sys.getpid())")["id"][0]

    with ThreadPoolExecutor(1) as pool:
        assert len({pool.submit(process).result(), process(), os.getpid()}) == 3


def test_r_carries_on_after_an_error_and_restarts_after_a_crash(r):
    with pytest.raises(SolverError, match="no such gene"):
        r("function() stop('no such gene')")
    with pytest.raises(SolverError, match="ended unexpectedly"):
        r("function() tools::pskill(Sys.getpid(), tools::SIGKILL)")
    assert r("function() list(sum = 1 + 1)")["sum"][0] == 2


def test_r_does_not_outlive_a_caller_that_exits_abruptly(r):
    script = "import os, pathsieve.reference.session as s; s.call_r('function() list(a = 1)'); os._exit(0)"
    assert message_from(script) == ""  # returns only once the worker has closed standard error


@pytest.mark.parametrize("fit", ["scad_3_steps", "elastic_1_step"])
def test_the_recording_is_what_penalized_svm_answers(penalized_svm_installed, recorded, fit):
    case = recorded[0]
    assert_allclose(FITS[fit](case.x, case.y).coefficients, getattr(case, fit).coefficients, atol=1e-6)


def test_svmfs_picks_the_lowest_gacv_and_may_find_nothing(penalized_svm_installed, recorded):
    x, y = recorded[0].x, recorded[0].y
    every, chosen = penalized_svm.scadsvc(x, y, LAMBDAS[12:]), penalized_svm.svmfs(x, y, LAMBDAS[12:])
    assert chosen.gacv[0] == pytest.approx(np.nanmin(every.gacv))
    empty = penalized_svm.svmfs(x, y, np.array([50.0, 60.0]))
    assert np.isnan(empty.lambdas[0]) and not empty.coefficients.any()


def test_an_error_in_r_marks_the_fit_as_failed(penalized_svm_installed, recorded):
    x, y = recorded[0].x, recorded[0].y
    assert penalized_svm.scadsvc(x, np.ones_like(y), LAMBDAS[:1]).failed.all()
