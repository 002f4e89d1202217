"""From chosen genes to a fitted signature."""

from typing import NamedTuple

import numpy as np

from pathsieve import cox
from pathsieve.arrays import Floats, Ints
from pathsieve.genetic.fitness import FIRST_GENE, NOISE, parameter
from pathsieve.genetic.rbf import gram_matrix, train
from pathsieve.genetic.smo import WEIGHT
from pathsieve.methods.genetic_space import Panel, Space, class_labels, evidence, svm_space
from pathsieve.options.survival import SurvivalOptions
from pathsieve.signature import Decision, Ensemble, Linear, Member, Rbf, Signature
from pathsieve.study import Preprocessing, Study

# A prior deviation of 0.1 on each log hazard ratio, for genes that come without an estimate of the risks.
RIDGE = 100.0


class Recipe(NamedTuple):
    """What a search decides. Without ``svm`` the one panel goes into a Cox model; several SVMs vote."""

    name: str
    panels: tuple[Panel, ...]
    svm: bool

    @property
    def genes(self) -> Ints:
        return np.unique(np.concatenate([panel.genes for panel in self.panels]))


def fit_recipe(study: Study, recipe: Recipe, risks: Floats | None, options: SurvivalOptions) -> Signature:
    preprocessing = Preprocessing.fit(study, recipe.genes, with_covariates=not recipe.svm)
    model: Linear | Rbf | Ensemble
    if recipe.svm:
        space = svm_space(study, recipe.genes, options)
        members = [_svm(space, panel) for panel in recipe.panels]
        model = members[0].model if len(members) == 1 else Ensemble(members=members, vote=True)  # type: ignore[assignment]
    else:
        model = _cox_model(study, recipe.genes, preprocessing.transform(study), risks, options)
    return Signature(
        method=recipe.name,
        protocol=options.protocol,
        outcome=Decision.of(study.survival),
        preprocessing=preprocessing,
        model=model,
    )


def _svm(space: Space, panel: Panel) -> Member:
    problem, genes, gamma = space.problem, space.chromosome(panel)[FIRST_GENE:], parameter(panel.gamma)
    _, state, intercept = train(
        gram_matrix(problem.values, genes, gamma), problem.labels, parameter(panel.cost)
    )
    support = np.flatnonzero(state[WEIGHT]) if state[WEIGHT].any() else np.zeros(1, np.int64)
    points = problem.values[genes][:, support].T
    order = np.lexsort(points.T)  # so that their order does not tell whose they are
    model = Rbf(
        support_vectors=points[order].tolist(),
        dual_coefficients=state[WEIGHT, support[order]].tolist(),
        intercept=intercept,
        gamma=gamma,
    )
    return Member(features=genes.tolist(), model=model)


def _gene_weights(
    study: Study, genes: Ints, risks: Floats | None, options: SurvivalOptions
) -> tuple[Floats, float]:
    """Weights that reproduce ``risks``, or else ridge weights; and how much of their apparent effect to believe."""
    z, units = evidence(study, genes, options)
    aim, ridge = (z, RIDGE / max(study.survival.event.sum(), 1)) if risks is None else (units @ risks, NOISE)
    weights = np.asarray(np.linalg.solve(units @ units.T + ridge * np.eye(len(genes)), aim), np.float64)
    if risks is None:
        return weights, 1.0
    expected, apparent = weights @ aim, weights @ z
    return weights, float(expected / apparent) if apparent > expected else 1.0


def _cox_model(
    study: Study, genes: Ints, features: Floats, risks: Floats | None, options: SurvivalOptions
) -> Linear:
    """The genes' weighted sum enters a Cox model beside covariates and batches.

    That model is shrunk towards the one without genes, or genes chosen on these patients would crowd out the
    covariates. Zero falls at the median risk or, with classes, leaves as large a share above it as was poor.
    """
    outcome = study.survival
    weights, belief = _gene_weights(study, genes, risks, options)
    index, covariates = features[:, : len(genes)] @ weights, features[:, len(genes) :].T
    terms = np.vstack([index, covariates, study.design.unpenalised()[len(covariates) :]])
    fitted = belief * cox.fit_covariates(outcome.time, outcome.event, terms)[0]
    fitted[1:] += (1 - belief) * cox.fit_covariates(outcome.time, outcome.event, terms[1:])[0]
    coefficients = np.concatenate([fitted[0] * weights, fitted[1 : 1 + len(covariates)]])
    labels = class_labels(outcome, options.horizon)
    known = labels != 0
    scores = features @ coefficients
    cut = np.quantile(scores[known], np.mean(labels[known] < 0)) if known.any() else np.median(scores)
    return Linear(coefficients=[coefficients.tolist()], intercepts=[-float(cut)])
