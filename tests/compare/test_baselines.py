import numpy as np
import pytest
from scipy import stats
from sklearn.ensemble import RandomForestClassifier
from sklearn.feature_selection import SelectKBest
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from statsmodels.duration.hazard_regression import PHReg
from statsmodels.stats.multitest import multipletests

from pathsieve.baselines.classifiers import features_used
from pathsieve.baselines.discriminant import shrunken_discriminant
from pathsieve.baselines.elastic_net import Cox, ElasticNet, Logistic
from pathsieve.baselines.forest import Forest, out_of_bag_votes
from pathsieve.evaluation.paired_tests import holm, mean_estimate, unpaired_estimate


def problem(genes, samples=60, seed=0):
    random = np.random.default_rng(seed)
    values = stats.zscore(random.normal(size=(genes, samples)), axis=1)
    return values, 2 * values[0] - values[1] + random.logistic(size=samples) > 0


def descend(fit, share):
    for penalty in fit.penalty * np.geomspace(1, share, 10):
        fit.move_to(penalty)
    return fit


@pytest.mark.filterwarnings("ignore:.*penalty.*:FutureWarning")
@pytest.mark.parametrize("l1_ratio", [1.0, 0.5])
def test_the_logistic_elastic_net_agrees_with_saga(l1_ratio):
    values, positive = problem(100)
    fit = descend(ElasticNet(values, values[:0], Logistic(positive), l1_ratio), 0.1)
    peer = LogisticRegression(C=1 / (60 * fit.penalty), l1_ratio=l1_ratio, solver="saga", tol=1e-7)
    if peer.get_params().get("penalty") == "l2":  # before scikit-learn 1.8
        peer.set_params(penalty="elasticnet")
    peer.set_params(max_iter=10_000, random_state=0).fit(values.T, positive)
    assert np.count_nonzero(fit.coefficients) > 5
    np.testing.assert_allclose(fit.coefficients, peer.coef_[0], atol=0.01)
    np.testing.assert_allclose(fit.unpenalised, peer.intercept_, atol=0.01)


def test_the_cox_lasso_meets_its_optimality_conditions_with_ties_and_a_covariate():
    values, _ = problem(30, 100)
    random = np.random.default_rng(1)
    time, event = np.ceil(10 * random.exponential(np.exp(values[1] - values[0]))), random.random(100) < 0.7
    fit = descend(ElasticNet(values[1:], values[:1], Cox(time, event), 1.0), 0.2)
    slopes = PHReg(time, values.T, event).score(np.r_[fit.unpenalised[0], fit.coefficients]) / 100
    used = fit.coefficients != 0
    assert used.sum() > 3 and abs(slopes[0]) < 0.005
    np.testing.assert_allclose(slopes[1:][used], fit.penalty * np.sign(fit.coefficients[used]), atol=0.005)
    assert np.abs(slopes[1:][~used]).max() < fit.penalty + 0.005


def test_out_of_bag_votes_agree_with_scikit_learn():
    values, positive = problem(12)
    values[5], values[6] = 1.0, values[6].round()
    votes = out_of_bag_votes(values, positive, 5000, np.random.default_rng(0))
    peer = RandomForestClassifier(600, oob_score=True, random_state=0).fit(values.T, positive)
    assert np.abs(votes - peer.oob_decision_function_[:, 1]).mean() < 0.035


def test_the_forest_agrees_with_scikit_learn_on_many_classes_and_tied_values():
    random = np.random.default_rng(0)
    codes = random.integers(3, size=400)
    features = (random.normal(size=(400, 9)) + np.eye(3, 9)[codes]).round(1)
    ours, peer = (
        x.fit(features[:300], codes[:300]).predict_proba(features[300:])
        for x in (Forest(3000, 0), RandomForestClassifier(500, random_state=0))
    )
    assert np.abs(ours - peer).mean() < 0.02


def test_samples_that_no_gene_parts_vote_by_their_shares():
    forest = Forest(2000, 0).fit(np.ones((40, 3)), np.repeat([0, 1], [30, 10]))
    np.testing.assert_allclose(forest.predict_proba(np.ones((1, 3))), [[0.75, 0.25]], atol=0.04)
    assert not len(features_used(forest, 3))


@pytest.mark.parametrize("genes", [5, 100])
def test_the_discriminant_shrinks_the_covariance_halfway_to_its_diagonal(genes):
    values, positive = problem(genes)
    sides = values[:, ~positive], values[:, positive]
    pooled = sum(np.cov(side) * (side.shape[1] - 1) for side in sides) / 58
    means = np.array([side.mean(axis=1) for side in sides])
    expected = np.linalg.solve((pooled + np.diag(np.diag(pooled))) / 2, means[1] - means[0])
    weights, intercept = shrunken_discriminant(values.T, genes, positive * 1, 2, np.zeros(60, np.int64))
    np.testing.assert_allclose(weights[0], expected, atol=1e-8)
    assert intercept[0] == pytest.approx(-expected @ means.mean(axis=0))


def test_a_pipeline_counts_only_the_genes_that_it_selects():
    values, positive = problem(20, 200)
    fitted = make_pipeline(StandardScaler(), SelectKBest(k=2), LogisticRegression()).fit(values.T, positive)
    assert features_used(fitted, 20).tolist() == [0, 1]


def test_the_papers_tests_agree_with_scipy():
    first, second = np.random.default_rng(0).normal([[0.5], [0]], size=(2, 10))
    for ours, theirs in (
        (mean_estimate(first - second), stats.ttest_rel(first, second)),
        (unpaired_estimate(first, second), stats.ttest_ind(first, second)),
    ):
        assert ours[1:] == pytest.approx([*theirs.confidence_interval(), theirs.pvalue])
    p_values = np.array([0.04, 0.001, 0.03, 0.5])
    np.testing.assert_allclose(holm(p_values), multipletests(p_values, method="holm")[1])


def test_the_corrected_test_follows_nadeau_and_bengio():
    differences = np.random.default_rng(0).normal(0.02, 0.05, 100)
    statistic = differences.mean() / np.sqrt(differences.var(ddof=1) * (1 / 100 + 30 / 70))
    assert mean_estimate(differences, 30 / 70).p_value == pytest.approx(2 * stats.t.sf(abs(statistic), 99))
    assert mean_estimate(np.zeros(10), 0.25).p_value == 1
