"""The discriminant's shortcuts against refitting it."""

import numpy as np
import pytest

from pathsieve.baselines.discriminant import ERROR_DECAY, Discriminant

CODES = np.repeat([0, 1, 2], [30, 12, 8])
BATCHES = np.arange(50) % 2


def features(seed):
    rng = np.random.default_rng(seed)
    return rng.normal(size=(50, 10)) + rng.normal(size=(50, 1)) + rng.normal(size=(3, 10))[CODES]


@pytest.mark.parametrize("n_genes", [10, 8])
def test_nested_scores_are_those_of_each_smaller_model(n_genes):
    training, new = features(0), features(1)
    nested = Discriminant.fit(training, n_genes, CODES, 3, BATCHES).with_moderated_means().nested_scores(new)
    assert len(nested) == n_genes
    for size, scores in enumerate(nested, 1):
        columns = [*range(size), *range(n_genes, 10)]
        smaller = Discriminant.fit(training[:, columns], size, CODES, 3, BATCHES).with_moderated_means()
        weights, intercepts = smaller.coefficients()
        np.testing.assert_allclose(
            np.diff(scores), np.diff(new[:, columns] @ weights.T + intercepts), atol=1e-6
        )


@pytest.mark.parametrize("seed", range(5))
def test_each_step_adds_the_gene_that_lowers_the_error_bound_most(seed):
    fitted = Discriminant.fit(features(seed), 9, CODES, 3, BATCHES).with_moderated_correlations()
    covariance = (fitted.residuals.T @ fitted.residuals + np.eye(10)) / 2
    first, second = np.triu_indices(3, 1)

    def bound(genes):
        gaps = (fitted.means[first] - fitted.means[second])[:, genes]
        squares = (gaps @ np.linalg.inv(covariance[np.ix_(genes, genes)]) * gaps).sum(axis=1)
        return np.sqrt(fitted.sizes[first] * fitted.sizes[second]) @ np.exp(-ERROR_DECAY * squares)

    chosen = []
    for _ in range(9):
        chosen.append(min(set(range(9)) - set(chosen), key=lambda gene: bound([*chosen, gene])))
    assert fitted.stepwise(30, np.zeros(1, bool)).tolist() == chosen


def test_moderation_removes_chance_correlations_and_keeps_real_ones():
    rng = np.random.default_rng(0)
    noise = rng.normal(size=(50, 40))
    kept = []
    for values in (noise, noise + 2 * rng.normal(size=(50, 1))):
        fitted = Discriminant.fit(values, 40, CODES, 3, BATCHES)
        moderated = fitted.with_moderated_correlations()
        before, after = (
            (x.residuals.T @ x.residuals + np.eye(40)) * np.outer(x.unit, x.unit) for x in (fitted, moderated)
        )
        np.testing.assert_allclose(np.diag(after), np.diag(before))
        kept.append(after[0, 1] / before[0, 1])
    assert kept[0] < 0.25 < 0.9 < kept[1]
