"""Every fit of one pathway: in R, in R again on barely changed input, and by pathsieve's two solvers."""

import time
from collections.abc import Callable
from dataclasses import dataclass, replace

import numpy as np

from pathsieve import svm
from pathsieve.arrays import Floats
from pathsieve.options.crosscheck import EXACT, LQA, ONE_ULP, REVERSED, R
from pathsieve.reference import penalized_svm
from pathsieve.reference.fits import Fits
from pathsieve.svm.lqa import lqa_path

LAMBDAS = np.array(svm.LAMBDAS)


@dataclass(frozen=True)
class Problem:
    """What one of penalizedSVM's functions solves."""

    function: str
    ridge: float = 0.0
    steps: int | None = None  # stop LQA after these, before rounding noise has grown

    @property
    def scad(self) -> bool:
        return self.function != "lpsvm"

    @property
    def tuned(self) -> bool:
        return self.function == "svmfs"


def problems(ridge: float) -> list[Problem]:
    return [
        Problem("scadsvc", steps=1),
        Problem("scadsvc", steps=3),
        Problem("scad_L2.svc", ridge=ridge, steps=1),
        Problem("scadsvc"),
        Problem("scad_L2.svc", ridge=ridge),
        Problem("lpsvm"),
        Problem("svmfs"),
    ]


def fit_all(problem: Problem, x: Floats, y: Floats, random: np.random.Generator) -> dict[str, Fits]:
    """Each solver's fits, by name. ``random`` says which way each value moves by its last binary digit."""
    fits = {R: fit_in_r(problem, x, y)}
    if problem.steps is None:
        fits[EXACT] = fit_here(EXACT, problem, x, y)
    if problem.scad:
        fits[LQA] = fit_here(LQA, problem, x, y)
    fits[ONE_ULP] = fit_in_r(problem, np.nextafter(x, random.choice([-np.inf, np.inf], x.shape)), y)
    if problem.steps is None:
        fits[REVERSED] = fit_in_r(problem, x[::-1], y[::-1])
    return fits


def fit_in_r(problem: Problem, x: Floats, y: Floats) -> Fits:
    limit = {"max_iter": problem.steps} if problem.steps else {}
    if problem.function == "scad_L2.svc":
        return penalized_svm.scad_l2_svc(x, y, LAMBDAS, problem.ridge, **limit)
    function: Callable[..., Fits] = getattr(penalized_svm, problem.function)
    return function(x, y, LAMBDAS, **limit)


def fit_here(solver: str, problem: Problem, x: Floats, y: Floats) -> Fits:
    started = time.thread_time()
    if solver == LQA:
        coefficients, intercepts, hinge, complexity = lqa_path(x, y, LAMBDAS, problem.ridge, problem.steps)
        gacv = hinge + complexity / len(y)
    else:
        path = _exact_path(problem, x, y)
        coefficients, intercepts, gacv = path.coefficients, path.intercepts, path.gacv()
    seconds = time.thread_time() - started
    fits = Fits(LAMBDAS, coefficients, intercepts, gacv, np.zeros(len(LAMBDAS), dtype=bool), seconds)
    return _lowest_gacv(fits, solver) if problem.tuned else fits


def _exact_path(problem: Problem, x: Floats, y: Floats) -> svm.SvmPath:
    if problem.ridge:
        return svm.elastic_scad_path(x, y, LAMBDAS, problem.ridge)
    return svm.scad_path(x, y, LAMBDAS) if problem.scad else svm.l1_path(x, y, LAMBDAS)


def _lowest_gacv(fits: Fits, solver: str) -> Fits:
    """Ties go to the larger lambda; under LQA, as in svmfs, first to the fewer genes."""
    sizes = np.count_nonzero(fits.coefficients, axis=1) * (solver == LQA)
    best = np.lexsort((sizes, fits.gacv))[:1]
    parts = ("lambdas", "coefficients", "intercepts", "gacv", "failed")
    return replace(fits, **{part: getattr(fits, part)[best] for part in parts})
