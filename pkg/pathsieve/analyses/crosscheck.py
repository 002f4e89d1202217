"""`crosscheck`: the same fits in pathsieve and in R's penalizedSVM."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from pathsieve import io
from pathsieve.arrays import Floats, Names, random_stream
from pathsieve.errors import InputError, some
from pathsieve.options.crosscheck import EXACT, LQA, ONE_ULP, CrosscheckOptions, R
from pathsieve.reference.agreement import agreement_rates, side_by_side
from pathsieve.reference.contenders import Problem, fit_all, fit_here, problems
from pathsieve.reference.fits import Fits
from pathsieve.reference.penalized_svm import require_penalized_svm
from pathsieve.result import Result
from pathsieve.study import GeneSets, Study
from pathsieve.study.preprocessing import centre_and_spread, standardise
from pathsieve.tasks import run_tasks

CONVERGED = "all"
STEP_TOLERANCE, SAME_GENES_TARGET, OBJECTIVE_TARGET = 1e-6, 0.9, 0.95


@dataclass(frozen=True, eq=False)
class Pathway:
    name: str
    genes: Names
    x: Floats  # samples × genes, standardised
    y: Floats


Fitted = tuple[Pathway, Problem, dict[str, Fits]]


def run(study: Study, options: CrosscheckOptions) -> Result:
    if len(study.classes.levels) != 2:
        raise InputError(
            f"penalizedSVM takes two classes, and '{study.classes.name}' has {some(study.classes.levels)}. "
            "Choose two with --classes."
        )
    gene_sets = io.load_gene_sets(options.gene_sets, study, options.min_size, options.max_size)
    version = require_penalized_svm()
    pathways = draw_pathways(study, gene_sets, options.pathways, options.seed)
    tables, fitted = compare_fits(pathways, problems(options.ridge), options.seed)
    tables |= {"weights": pd.concat(_weight_rows(fitted)), "scores": pd.concat(_score_rows(fitted, study))}
    summary = {
        "pathways": len(pathways),
        "penalized_svm_version": version,
        "checks": _checks(tables["agreement"]),
        "inputs": gene_sets.inputs,
    }
    return Result("crosscheck", summary, tables, [*gene_sets.notices, *_notices(study, fitted)])


def draw_pathways(study: Study, gene_sets: GeneSets, count: int, seed: int) -> list[Pathway]:
    drawn = np.sort(random_stream(seed, "crosscheck").permutation(len(gene_sets))[:count])
    return [
        _pathway(gene_sets.names[i], study.take_genes(gene_sets.members[gene_sets.span(i)])) for i in drawn
    ]


def compare_fits(
    pathways: list[Pathway], wanted: list[Problem], seed: int
) -> tuple[dict[str, pd.DataFrame], list[Fitted]]:
    """The tables of agreement and time, and the fits behind them."""
    for problem in wanted:  # so that compiling and importing are not timed
        fit_here(LQA if problem.steps else EXACT, problem, pathways[0].x, pathways[0].y)
    keys = [(index, problem) for index in range(len(pathways)) for problem in wanted]
    answers = run_tasks("Fitting here and in R", _fit, (pathways, seed), keys)
    fitted = [(pathways[index], problem, fits) for (index, problem), fits in zip(keys, answers, strict=True)]
    fits = pd.concat(_fit_rows(fitted), ignore_index=True)
    return {"agreement": agreement_rates(fits), "fits": fits, "times": _times(fitted)}, fitted


def _pathway(name: str, study: Study) -> Pathway:
    centre, spread = centre_and_spread(study.values)
    x = standardise(study.values, centre, spread)[spread > 0].T
    if not x.size:
        raise InputError(f"No gene of '{name}' varies among the samples. Remove that set.")
    return Pathway(name, study.genes[spread > 0], np.ascontiguousarray(x), study.classes.signs)


def _fit(shared: tuple[list[Pathway], int], key: tuple[int, Problem]) -> dict[str, Fits]:
    (pathways, seed), (index, problem) = shared, key
    pathway = pathways[index]
    return fit_all(problem, pathway.x, pathway.y, random_stream(seed, "ulp", pathway.name))


def _labelled(rows: pd.DataFrame, **labels: str) -> pd.DataFrame:
    return rows.assign(**labels)[[*labels, *rows.columns]]


def _fit_rows(fitted: list[Fitted]) -> Iterator[pd.DataFrame]:
    for pathway, problem, fits in fitted:
        steps = str(problem.steps or CONVERGED)
        for solver in list(fits)[1:]:
            rows = side_by_side(problem, fits[solver], fits[R], pathway.x, pathway.y, pathway.genes)
            yield _labelled(
                rows, pathway=pathway.name, r_function=problem.function, steps=steps, solver=solver
            )


def _weight_rows(fitted: list[Fitted]) -> Iterator[pd.DataFrame]:
    """Each converged fit's genes that any solver selects. Under svmfs each solver has its own lambda."""
    for pathway, problem, fits in fitted:
        if problem.steps is None:
            weights = {name.lower(): fits[name].coefficients for name in (R, LQA, EXACT) if name in fits}
            step, gene = np.nonzero(np.any(list(weights.values()), axis=0))
            columns = {name: values[step, gene] for name, values in weights.items()}
            rows = pd.DataFrame({"r_lambda": fits[R].lambdas[step], "gene": pathway.genes[gene], **columns})
            yield _labelled(rows, pathway=pathway.name, r_function=problem.function)


def _score_rows(fitted: list[Fitted], study: Study) -> Iterator[pd.DataFrame]:
    """The tuned models' scores for their own training samples."""
    observed = np.array(study.classes.levels, dtype=object)[study.classes.codes]
    for pathway, problem, fits in fitted:
        if problem.tuned:
            scores = {name.lower(): fits[name].scores(pathway.x, pathway.y)[0] for name in (R, LQA, EXACT)}
            yield pd.DataFrame(
                {"pathway": pathway.name, "sample": study.samples, "observed": observed, **scores}
            )


def _times(fitted: list[Fitted]) -> pd.DataFrame:
    rows = [
        {"r_function": problem.function}
        | {f"{name.lower()}_seconds": fits[name].seconds for name in (R, LQA, EXACT) if name in fits}
        for _, problem, fits in fitted
        if problem.steps is None
    ]
    return pd.DataFrame(rows).groupby("r_function", sort=False, as_index=False).mean()


def _checks(rates: pd.DataFrame) -> dict[str, Any]:
    """The three claims. LQA may miss its target only as far as R misses it against itself."""
    early, converged = rates[rates["steps"] != CONVERGED], rates[rates["steps"] == CONVERGED]
    scad = converged[converged["r_function"] == "scadsvc"].set_index("solver").reindex([LQA, EXACT, ONE_ULP])
    worst = early.groupby("solver")["largest_weight_difference"].max().reindex([LQA, ONE_ULP])
    genes, objective = scad["same_genes"], scad.loc[EXACT, "objective_no_higher"]
    genes_error = np.sqrt(2 * genes[ONE_ULP] * (1 - genes[ONE_ULP]) / scad.loc[LQA, "fits"])

    def check(value: float, target: float, met: bool, noise: bool = False) -> dict[str, Any]:
        status = "untested" if np.isnan(value) else "met" if met else "noise" if noise else "missed"
        return {"value": value, "target": target, "status": status}

    return {
        "steps": check(
            worst[LQA], STEP_TOLERANCE, worst[LQA] <= STEP_TOLERANCE, worst[LQA] <= 100 * worst[ONE_ULP]
        ),
        "genes": check(
            genes[LQA],
            SAME_GENES_TARGET,
            genes[LQA] >= SAME_GENES_TARGET,
            genes[LQA] >= genes[ONE_ULP] - 2 * genes_error,
        ),
        "objective": check(objective, OBJECTIVE_TARGET, objective >= OBJECTIVE_TARGET),
    }


def _notices(study: Study, fitted: list[Fitted]) -> Iterator[str]:
    if study.design.adjusts or study.design.group_column:
        yield "penalizedSVM knows no groups, batches or covariates, so neither side uses them here."
    failures = [(pathway.name, problem.function, fits[R].failed.sum()) for pathway, problem, fits in fitted]
    if total := sum(count for _, _, count in failures):
        places = dict.fromkeys(f"{function} on {name}" for name, function, count in failures if count)
        yield f"R stopped with an error in {total} fits, which are left out: {some(places)}."
