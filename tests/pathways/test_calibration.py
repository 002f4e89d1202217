"""Error rates, averaged over many studies. benchmarks/calibration.py does the same on real data."""

import numpy as np
import pandas as pd
import pytest
from scipy.stats import norm
from sklearn.metrics import roc_auc_score

import pathsieve
from pathsieve import io
from pathsieve.evaluation.association import association_p_values
from synthetic import background, plant, planted, rank


@pytest.fixture(scope="module")
def shuffles():
    rows = []
    for seed in range(200):
        result = rank(*background(seed, n_samples=30, n_sets=12), seed=seed, folds=3, permutations=20)
        table, signature = result.pathways, result.summary["signature"]
        rows.append(
            {
                "pathway_auc": table["auc"].mean(),
                "small_p": (table["p_value"] <= 0.05).mean(),
                "small_association_p": (table["association_p"] <= 0.05).mean(),
                "any_hit": (table["fdr"] <= 0.05).any(),
                "signature_auc": signature["auc"],
                "signature_hit": signature["p_value"] <= 0.05,
                "covered": signature["auc_interval"][0] <= 0.5 <= signature["auc_interval"][1],
            }
        )
    return pd.DataFrame(rows).mean()


def test_scores_centre_on_chance(shuffles):
    assert shuffles["pathway_auc"] == pytest.approx(0.5, abs=0.01)
    assert shuffles["signature_auc"] == pytest.approx(0.5, abs=0.03)


def test_one_p_value_in_twenty_is_small(shuffles):
    assert shuffles["small_p"] == pytest.approx(0.05, abs=0.015)
    assert shuffles["small_association_p"] == pytest.approx(0.05, abs=0.015)


def test_false_alarms_are_rare(shuffles):
    limit = 0.05 + 2 * np.sqrt(0.05 * 0.95 / 200)
    assert shuffles["any_hit"] <= limit
    assert shuffles["signature_hit"] <= limit


def test_the_interval_covers_chance(shuffles):
    assert shuffles["covered"] >= 0.93


def test_planted_pathways_are_found_and_the_fdr_holds():
    found, false_share = [], []
    for seed in range(25):
        expression, sheet, sets = background(seed)
        true = list(sets)[:6]
        plant(expression, [gene for name in true for gene in sets[name][:2]], sheet["status"] == "case")
        table = rank(expression, sheet, sets, seed=seed, permutations=19).pathways
        hits = table.loc[table["fdr"] <= 0.05, "pathway"].isin(true)
        found.append(hits.sum() / 6)
        false_share.append((~hits).sum() / max(len(hits), 1))
    assert np.mean(found) > 0.85
    assert np.mean(false_share) <= 0.05 + 2 * np.std(false_share) / 5


@pytest.mark.parametrize("patients", [40, 1000])
def test_the_interval_covers_what_the_final_signature_achieves(patients):
    covered = []
    for seed in range(60):
        expression, sheet, sets = background(seed, n_samples=patients + 2000, n_sets=8)
        plant(expression, sets["SET00"][:3] + sets["SET01"][:3], sheet["status"] == "case", 0.4 + seed / 40)
        whole = pathsieve.load_study(expression, sheet, label="status", scale="log")
        training, fresh = whole.take(np.arange(patients)), whole.take(patients + np.arange(2000))
        result = pathsieve.rank_pathways(training, sets, permutations=0, repeats=2, seed=seed, threads=1)
        low, high = result.summary["signature"]["auc_interval"]
        covered.append(low <= roc_auc_score(fresh.classes.codes, result.signature.scores(fresh)) <= high)
    assert np.mean(covered) >= 0.93


def test_a_large_cohort_is_not_promised_more_than_any_signature_can_reach():
    expression, sheet, sets = background(0, n_samples=4000, n_sets=2)
    plant(expression, sets["SET00"][:1], sheet["status"] == "case")
    best_possible = norm.cdf(1.5 / np.sqrt(2))  # with the gene's shared factor known exactly
    high = rank(expression, sheet, sets, permutations=0).summary["signature"]["auc_interval"][1]
    assert high < best_possible + 0.03


def test_only_promising_sets_get_every_association_permutation():
    expression, sheet, sets = planted()
    study = pathsieve.load_study(expression, sheet, label="status", scale="log")
    (p_values,) = association_p_values(study, io.load_gene_sets(sets, study, 5, 50), 20_000, seed=0)
    assert p_values[:2] == pytest.approx(1 / 20_001)
    counts = p_values[p_values > 0.1] * 4001
    assert len(counts) > 10
    assert counts == pytest.approx(counts.round())
