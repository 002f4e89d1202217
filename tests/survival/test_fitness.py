import numpy as np
import pytest
from sklearn.linear_model import Ridge
from sklearn.svm import SVC

from pathsieve import cox
from pathsieve.evaluation.survival_curves import kaplan_meier
from pathsieve.genetic import fitness, rbf
from pathsieve.genetic.selection import FULL_GRID
from pathsieve.genetic.smo import SLOPE

UNDECIDED = 5e-3  # libsvm stops at a tolerance of 1e-3, so it cannot vouch for a sign this close to zero


def cohort(seed, samples=40, poor_share=0.4, signal=0.8):
    rng = np.random.default_rng(seed)
    labels = np.where(np.arange(samples) < poor_share * samples, 1.0, -1.0)
    values = rng.normal(size=(5, samples)) + signal * labels * rng.random((5, 1))
    return values, labels, np.ceil(rng.exponential(8 - 4 * labels)), rng.random(samples) < 0.7


def libsvm_leave_one_out(values, labels, cost, gamma, count):
    decisions = []
    for i in range(count):
        others = (np.arange(len(labels)) != i) & (labels != 0)
        model = SVC(C=2.0 ** (cost - 7), gamma=2.0 ** (gamma - 7)).fit(values.T[others], labels[others])
        decisions.append(model.decision_function(values.T[[i]])[0])
    return np.array(decisions)


@pytest.mark.parametrize(("poor_share", "signal"), [(0.5, 0.8), (0.4, 0.0), (0.15, 1.5)])
def test_leave_one_out_agrees_with_libsvm(poor_share, signal):
    values, labels, time, event = cohort(1, poor_share=poor_share, signal=signal)
    values[:, 1] = values[:, 2] = values[:, -1]  # duplicates, within and across classes
    problem, decided = fitness.class_problem(values, labels, time, event, 0.8), []
    for cost in (0, 6, 8, 11, 15):
        for gamma in (0, 3, 5, 7, 15):
            expected = libsvm_leave_one_out(values, labels, cost, gamma, 40)
            clear = np.abs(expected) > UNDECIDED
            ours = fitness.predict_classes(problem, np.r_[cost, gamma, :5])
            assert np.array_equal(ours[clear], expected[clear] > 0), (cost, gamma)
            decided.append(clear)
    assert np.mean(decided) > 0.9


def test_patients_without_a_class_never_train_and_synthetic_ones_never_count():
    values, labels, time, event = cohort(2, signal=1.5)
    labels[::5] = 0
    problem = fitness.class_problem(values, labels, time[:34], event[:34], 0.8)
    chromosome = np.r_[9, 4, :5]
    poor = libsvm_leave_one_out(values, labels, 9, 4, 34) > 0
    assert np.array_equal(fitness.predict_classes(problem, chromosome), poor)
    accuracy = np.mean((poor == (labels[:34] > 0))[labels[:34] != 0])
    area = area_from_curves(time[:34], event[:34], poor)
    assert area > 0
    assert fitness.fitness(problem, chromosome) == pytest.approx(0.8 * accuracy + 0.2 * area)


def test_a_class_of_one_is_never_predicted():
    values, labels, time, event = cohort(3, poor_share=0.01)
    assert not fitness.predict_classes(
        fitness.class_problem(values, labels, time, event, 1), np.r_[12, 4, :5]
    )[0]


@pytest.mark.parametrize("gamma", [2.0**-7, 0.5, 256.0])
def test_gram_matrix_is_accurate_to_single_precision(gamma):
    values = cohort(4)[0]
    expected = np.exp(-gamma * ((values[:, None] - values[:, :, None]) ** 2).sum(axis=0))
    np.testing.assert_allclose(rbf.gram_matrix(values, np.arange(5), gamma)[:40, :40], expected, 2e-7, 1e-29)


def area_from_curves(time, event, poor):
    """Times are whole numbers, so the integral is a mean over the days."""
    heights = []
    for group in (~poor, poor):
        curve = kaplan_meier(time[group], event[group])
        heights.append(
            np.append(1, curve["survival"])[np.searchsorted(curve["time"], np.arange(time.max()), "right")]
        )
    return np.mean(heights[0] - heights[1])


def test_area_is_the_mean_gap_between_the_curves():
    _, labels, time, event = cohort(5)
    arguments = time, event, np.lexsort((~event, time))
    assert fitness.kaplan_meier_area(*arguments, labels > 0) == pytest.approx(
        area_from_curves(time, event, labels > 0)
    )
    assert fitness.kaplan_meier_area(*arguments, labels < 0) == 0
    assert fitness.kaplan_meier_area(*arguments, labels > 1) == 0


def test_score_fitness_is_the_ridge_fit_to_the_risks_less_the_cost_of_the_genes():
    rng = np.random.default_rng(6)
    units = cox.winsorised_rows(rng.normal(size=(9, 40)), np.arange(9), np.full((1, 40), 40**-0.5))
    risks, genes = rng.normal(size=9) @ units, [7, 0, 3, 4]
    fitted = Ridge(fitness.NOISE).fit(units[genes].T, risks).predict(units[genes].T)
    ours = fitness.fitness(fitness.score_problem(units, risks), np.r_[0, 0, genes])
    assert ours == pytest.approx(fitted @ risks / (risks @ risks) - 4 * fitness.GENE_COST)


@pytest.mark.parametrize("seed", range(12))
def test_shortcuts_match_fresh_fits_on_the_whole_grid(seed):
    """Few genes, tied values and balanced classes leave every weight on a bound, where the shortcuts fail."""
    values, labels, _, _ = cohort(seed, samples=24 + seed, poor_share=0.5)
    values, genes = values.round(seed % 3), np.arange(1 + seed % 4)
    ours, wrong = np.empty(len(labels), bool), []
    for cost, gamma in FULL_GRID:
        gram = rbf.gram_matrix(values, genes, fitness.parameter(gamma))
        rbf.leave_one_out(gram, labels, fitness.parameter(cost), ours)
        for i, others in enumerate(labels * (1 - np.eye(len(labels)))):
            _, state, intercept = rbf.train(gram, others, fitness.parameter(cost))
            decision = intercept - state[SLOPE, i]
            wrong.append(abs(decision) > UNDECIDED and ours[i] != (decision > 0))
    assert (
        np.mean(wrong) < 0.001
    )  # the tolerance can leave a weight just off its bound, which moves the intercept
