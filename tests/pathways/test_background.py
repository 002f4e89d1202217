"""P-values allow for variation that many genes share, unless the outcome is such variation itself."""

import numpy as np
import pandas as pd

from synthetic import SET_SIZE, background, plant, rank

N_SETS = 20


def with_shared_variation(seed, n_samples=60):
    """Sets of few genes among 1,000, all of which follow five hidden factors."""
    expression, sheet, sets = background(seed, n_samples, n_sets=100)
    random = np.random.default_rng([seed, 1])
    loadings = random.normal(size=(len(expression), 5)) + np.array([1.5, 0, 0, 0, 0])
    expression += loadings @ random.normal(size=(5, n_samples))
    return expression, sheet, dict(list(sets.items())[:N_SETS])


def test_weak_signal_under_shared_variation_gets_smaller_p_values_than_from_auc_alone(monkeypatch):
    def p_values():
        tables = []
        for seed in range(6):
            expression, sheet, sets = with_shared_variation(seed)
            plant(expression, sets["SET00"][:3] + sets["SET01"][:3], sheet["status"] == "case", 0.9)
            tables.append(rank(expression, sheet, sets, seed=seed, folds=3).pathways.set_index("pathway"))
        return pd.concat(tables)["p_value"]

    joint = p_values()
    monkeypatch.setattr("pathsieve.evaluation.background.PERVASIVE", -np.inf)
    alone, true = p_values(), ["SET00", "SET01"]
    assert np.log2(alone[true] / joint[true]).mean() > 1
    assert (joint.drop(true) <= 0.05).mean() <= 0.12


def test_an_outcome_that_moves_half_the_genes_does_not_spread_to_the_others():
    tables = []
    for seed in range(5):
        expression, sheet, sets = with_shared_variation(seed, n_samples=120)
        plant(expression, expression.index[50 * SET_SIZE :], sheet["status"] == "case", 2.0)
        result = rank(expression, sheet, sets, seed=seed, folds=3)
        assert not result.summary["pathways"]["allows_for_background"]
        tables.append(result.pathways)
    assert (pd.concat(tables)["p_value"] <= 0.05).mean() <= 0.12
