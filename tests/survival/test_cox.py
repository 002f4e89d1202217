import numpy as np
import pytest
from scipy.optimize import minimize
from statsmodels.duration.hazard_regression import PHReg

from pathsieve import cox
from pathsieve.cox.likelihood import COVARIATE_RIDGE
from pathsieve.cox.path import RIDGE, THRESHOLDS

GO_ON = np.zeros(1, bool)


def cohort(seed, genes=12, samples=90, covariates=0):
    """Genes 0 and 1 and the first covariate set the hazard; times are tied."""
    rng = np.random.default_rng(seed)
    values = rng.normal(size=(genes, samples))
    unpenalised = rng.normal(size=(covariates, samples)) + 0.5 * values[:covariates]
    risk = values[0] - values[1] + unpenalised[:1].sum(axis=0)
    time = np.ceil(10 * rng.exponential(np.exp(-risk)))
    return 3 * values + 8, time, rng.random(samples) < 0.7, unpenalised


def standardised(values):
    return (values - values.mean(axis=1, keepdims=True)) / values.std(axis=1, ddof=1, keepdims=True)


def one_set(genes):
    return np.array([0, genes]), np.arange(genes)


def reference_path(values, time, event, unpenalised):
    """The same problem from statsmodels' derivatives and a general optimiser."""
    genes, count = len(values), len(unpenalised)
    model = PHReg(time, standardised(np.vstack([values, unpenalised])).T, event)
    ridge = np.r_[np.full(genes, RIDGE), np.full(count, COVARIATE_RIDGE)]
    null = np.zeros(genes + count)
    for _ in range(20 if count else 0):
        information = (np.diag(ridge) - model.hessian(null))[genes:, genes:]
        null[genes:] += np.linalg.solve(information, (model.score(null) - ridge * null)[genes:])
    slope, information = model.score(null) - ridge * null, np.diag(ridge) - model.hessian(null)
    signs = np.hstack([np.eye(len(null)), -np.eye(len(null))])

    def objective(parts, penalties):
        step = signs @ parts
        value = step @ information @ step / 2 - slope @ step + penalties @ parts
        return value, signs.T @ (information @ step - slope) + penalties

    path = []
    for threshold in THRESHOLDS:
        penalties = np.tile(np.r_[np.full(genes, threshold * np.sqrt(event.sum())), np.zeros(count)], 2)
        bounds = [(0, None)] * len(penalties)
        best = minimize(objective, 0 * penalties, args=(penalties,), jac=True, bounds=bounds, tol=1e-14)
        path.append(null + signs @ best.x)
    return np.mean(path, axis=0)


@pytest.mark.parametrize("covariates", [0, 1, 3])
def test_path_solves_the_stated_problem(covariates):
    values, time, event, unpenalised = cohort(covariates, covariates=covariates)
    fits = cox.fit_sets(values, time, event, *one_set(12), unpenalised, GO_ON)
    ours = np.r_[fits.coefficients, fits.unpenalised[0] * unpenalised.std(axis=1, ddof=1)]
    np.testing.assert_allclose(ours, reference_path(values, time, event, unpenalised), atol=2e-4)
    assert fits.coefficients[0] > 0 > fits.coefficients[1]
    assert (fits.coefficients == 0).any()


def test_plain_model_matches_statsmodels():
    values, time, event, covariates = cohort(4, covariates=2)
    coefficients, residuals = cox.fit_covariates(time, event, covariates)
    np.testing.assert_allclose(coefficients, PHReg(time, covariates.T, event).fit().params, rtol=0.02)
    slopes = PHReg(time, np.vstack([values, covariates]).T, event).score(np.r_[np.zeros(12), coefficients])
    np.testing.assert_allclose(values @ residuals, slopes[:12])


def estimate(values, signal):
    residuals = signal + np.random.default_rng(0).normal(size=200)
    residuals = (residuals - residuals.mean()) / residuals.std()
    return cox.estimate_risks(values, residuals, np.full((1, 200), 200**-0.5), 50, 50)


def test_a_gene_that_stands_out_takes_its_effect_alone_and_noise_is_shrunk():
    values = np.random.default_rng(1).normal(size=(3000, 200))
    found = estimate(values, -0.7 * values[7])
    assert -found.effects[7] > 10 * np.abs(np.delete(found.effects, 7)).max()
    assert np.corrcoef(found.risks, -values[7])[0, 1] > 0.95
    assert estimate(values, 0).risks.std() < found.risks.std() / 4


def test_copies_of_a_gene_share_its_effect_and_constant_genes_get_none():
    values = np.random.default_rng(1).normal(size=(300, 200))
    alone = estimate(values, 0.7 * values[0]).effects[0]
    values[1:4], values[4] = values[0], 3.0
    effects = estimate(values, 0.7 * values[0]).effects
    np.testing.assert_allclose(effects[:5], [alone / 4] * 4 + [0], rtol=0.05)


def test_held_out_risks_come_from_the_training_fold_alone():
    values, time, event, unpenalised = cohort(5, covariates=2)
    values[3, ::7] = np.nan
    folds = np.arange(90)[None] % 3
    scores, selected = cox.cross_fit(values, time, event, folds, *one_set(12), unpenalised, GO_ON)
    counts = np.zeros(12, int)
    for fold in range(3):
        train = folds[0] != fold
        known = values[:, train]
        fits = cox.fit_sets(known, time[train], event[train], *one_set(12), unpenalised[:, train], GO_ON)
        z = np.nan_to_num((values.T - np.nanmean(known, axis=1)) / np.nanstd(known, axis=1, ddof=1))
        centred = unpenalised.T - unpenalised[:, train].mean(axis=1)
        expected = z @ fits.coefficients + centred @ fits.unpenalised[0]
        np.testing.assert_allclose(scores[0, 0, ~train], expected[~train], atol=1e-8)
        counts += fits.coefficients != 0
    assert selected.tolist() == counts.tolist()


def test_a_set_scores_the_same_whatever_sets_come_with_it():
    values, time, event, none = cohort(6)
    folds = np.arange(90)[None] % 5
    members = np.array([0, 1, 5, 7, 1, 2, 9])
    together, _ = cox.cross_fit(values, time, event, folds, np.array([0, 4, 4, 7]), members, none, GO_ON)
    alone, _ = cox.cross_fit(values, time, event, folds, np.array([0, 3]), members[4:], none, GO_ON)
    assert np.array_equal(together[2], alone[0])
    assert not together[1].any()


def test_degenerate_input_gives_finite_risks():
    values, time, event, unpenalised = cohort(7, covariates=1)
    values[2], values[3] = 0.1, np.nan
    separating = (time < np.median(time)).astype(float)
    awkward = np.vstack([unpenalised, unpenalised, np.ones(90), separating, 1 - separating, -time])
    folds = np.arange(90)[None] % 5
    for events in (event, np.zeros(90, bool)):
        scores, selected = cox.cross_fit(values, time, events, folds, *one_set(12), awkward, GO_ON)
        assert np.isfinite(scores).all()
        assert selected[2] == selected[3] == 0


def test_stop_ends_the_work():
    values, time, event, none = cohort(8)
    scores, _ = cox.cross_fit(values, time, event, np.arange(90)[None] % 5, *one_set(12), none, ~GO_ON)
    assert not scores.any()
