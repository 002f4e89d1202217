import numpy as np
import pytest

from pathsieve.errors import SolverError
from pathsieve.svm import LAMBDAS, basis, elastic_scad_path, l1_path, objective, scad_path
from svm.oracles import KINDS, awkward_problem, balanced_weights, linear_optimum, quadratic_optimum

FEW_LAMBDAS = np.array([0.6, 0.2, 0.05, 0.01, 0.001])


def scad_slopes(coefficients, factors, strength):
    return factors * np.clip((3.7 * strength - factors * np.abs(coefficients)) / 2.7, 0.0, strength)


def assert_l1_optimal(x, y, weights, factors, lambdas):
    path = l1_path(x, y, lambdas, weights, factors)
    reached = objective(x, y, path.coefficients, path.intercepts, lambdas, weights=weights, factors=factors)
    best = [linear_optimum(x, y, weights, strength * factors) for strength in lambdas]
    np.testing.assert_allclose(reached, best, rtol=0, atol=1e-7)


@pytest.mark.parametrize("kind", KINDS)
def test_l1_objective_equals_highs(kind):
    for seed in range(12):
        assert_l1_optimal(*awkward_problem(kind, seed), FEW_LAMBDAS)


@pytest.mark.parametrize(("samples", "genes"), [(900, 30), (30, 1500), (200, 200)])
def test_l1_objective_equals_highs_on_large_problems(samples, genes):
    rng = np.random.default_rng(samples)
    x = np.round(rng.normal(size=(samples, genes)), 1)
    y = np.sign(x[:, :5].sum(axis=1) + rng.normal(size=samples))
    assert_l1_optimal(x, y, balanced_weights(y), np.ones(genes), [0.1, 0.003])


@pytest.mark.parametrize("kind", KINDS)
def test_pivoting_in_bands_reaches_the_optimum(kind):
    problems = (awkward_problem(kind, seed, samples=2000, genes=25) for seed in range(100))
    large = (x for x in problems if len(x[1]) > 1200 and x[0].shape[1] > 12)
    assert_l1_optimal(*next(large), [0.03, 0.001])


@pytest.mark.parametrize("kind", KINDS)
def test_scad_is_a_fixed_point_of_its_linear_approximation(kind):
    for seed in range(6):
        x, y, weights, factors = awkward_problem(kind, seed)
        path = scad_path(x, y, FEW_LAMBDAS, weights, factors)
        for strength, coefficients, hinge in zip(FEW_LAMBDAS, path.coefficients, path.hinge, strict=True):
            costs = scad_slopes(coefficients, factors, strength)
            best = linear_optimum(x, y, weights, costs)
            assert hinge + costs @ np.abs(coefficients) == pytest.approx(best, abs=1e-7)


@pytest.mark.parametrize("kind", [kind for kind in KINDS if kind != "unscaled"])  # too hard for SLSQP
def test_elastic_scad_solves_its_quadratic_programme(kind):
    for seed, ridge in enumerate([0.01, 0.5, 0.001, 0.05]):
        x, y, weights, factors = awkward_problem(kind, seed, samples=25, genes=14)
        path = elastic_scad_path(x, y, FEW_LAMBDAS, ridge, weights, factors)
        margins = y * (path.coefficients @ x.T + path.intercepts[:, None])
        hinges = np.maximum(0.0, 1.0 - margins) @ weights
        for strength, coefficients, hinge in zip(FEW_LAMBDAS, path.coefficients, hinges, strict=True):
            costs, ridges = scad_slopes(coefficients, factors, strength), ridge * factors**2
            reached = hinge + costs @ np.abs(coefficients) + ridges @ coefficients**2
            assert reached == pytest.approx(quadratic_optimum(x, y, weights, costs, ridges), abs=1e-7)


def test_elastic_scad_shares_weight_between_copies_and_may_keep_more_genes_than_samples():
    rng = np.random.default_rng(1)
    x, y = np.repeat(rng.normal(size=(12, 30)), 2, axis=1), np.tile([1.0, -1.0], 6)
    coefficients = elastic_scad_path(x, y, [0.001], ridge=1.0).coefficients[0]
    assert np.count_nonzero(coefficients) > 12
    np.testing.assert_allclose(coefficients[::2], coefficients[1::2], atol=1e-7)


def test_scad_objective_by_hand():
    x, y = np.zeros((2, 3)), np.array([1.0, -1.0])
    penalty = 0.1 * 0.05 + (2 * 3.7 * 0.1 * 0.2 - 0.2**2 - 0.1**2) / (2 * 2.7) + 4.7 * 0.1**2 / 2
    assert objective(x, y, np.array([[0.05, -0.2, 3.0]]), 0.0, 0.1, scad=True) == pytest.approx(1 + penalty)


def test_gacv_counts_the_intercept_and_the_selected_genes():
    x, y, _, _ = awkward_problem("plain", 0)
    path = l1_path(x, y, LAMBDAS)
    hinge = objective(x, y, path.coefficients, path.intercepts, 0.0)
    complexity = (np.count_nonzero(path.coefficients, axis=1) + 1) / len(y)
    np.testing.assert_allclose(path.gacv(), hinge + complexity)
    np.testing.assert_allclose(path.bgacv(), hinge + np.log(len(y)) / 2 * complexity)


def test_lambdas_may_come_in_any_order():
    x, y, _, _ = awkward_problem("plain", 1)
    order = [2, 0, 4, 1, 3]
    shuffled = l1_path(x, y, FEW_LAMBDAS[order])
    np.testing.assert_array_equal(shuffled.coefficients, l1_path(x, y, FEW_LAMBDAS).coefficients[order])


def test_an_unbalanced_empty_model_is_exactly_empty_and_predicts_the_majority():
    x = np.random.default_rng(0).normal(size=(40, 8))
    path = l1_path(x, np.where(np.arange(40) < 30, 1.0, -1.0), [0.9])
    assert not path.coefficients.any()
    assert path.intercepts[0] == pytest.approx(1.0)


@pytest.mark.parametrize(
    "change", [{"x": np.array([[np.nan], [1.0]])}, {"y": [0, 1]}, {"lambdas": [0.0]}, {"weights": [0, 0]}]
)
def test_bad_arguments_are_refused(change):
    with pytest.raises(ValueError, match="must be"):
        l1_path(**{"x": np.eye(2), "y": [1, -1], "lambdas": [0.1], **change})


def test_a_wrong_vertex_is_never_returned(monkeypatch):
    """Margins perturbed far too much lead to wrong vertices: each fit must recover or raise."""
    refused = 0
    for seed in range(20):
        amount = 10.0 ** (6 + seed % 6)
        monkeypatch.setattr(basis, "_jitter", lambda n, a=amount: a * np.random.default_rng(0).random(n))
        try:
            assert_l1_optimal(*awkward_problem("plain", seed), [0.02])
        except SolverError:
            refused += 1
    assert 0 < refused < 20
