from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from sklearn.svm import SVC
from sklearn.utils.estimator_checks import check_estimator

import pathsieve
from pathsieve.analyses.survival.clinical import clinical_table
from pathsieve.errors import InputError
from pathsieve.evaluation.cross_validation import score_metrics
from pathsieve.methods.genetic import fit_gene_list, fit_genetic
from pathsieve.methods.genetic_models import Recipe, fit_recipe
from pathsieve.methods.genetic_selector import GeneticSelector
from pathsieve.methods.genetic_space import Panel, class_labels, thinned, z_scores
from pathsieve.options.survival import SurvivalOptions
from pathsieve.study import Study, Survival

PLANTED = [f"G{i:03d}" for i in range(4)]
QUICK = {"runs": 4, "repeats": 1, "folds": 3, "permutations": 0, "threads": 1}
SVM_SEARCH = QUICK | {"fitness": "svm", "model": "ensemble", "pool": 12, "min_genes": 3, "max_genes": 6}


def make_study(seed=1, samples=150, genes=300, effect=0.8, age_effect=0.0, **options):
    rng = np.random.default_rng(seed)
    values, age = rng.normal(size=(genes, samples)), rng.normal(size=samples)
    values[10:30] += 2 * age_effect * age
    risk = effect * (values[0] + values[1] - values[2] - values[3]) + age_effect * age
    time, censored = rng.exponential(5 * np.exp(-risk)), rng.uniform(1, 30, samples)
    sheet = pd.DataFrame(
        {
            "years": np.minimum(time, censored),
            "died": (time < censored).astype(int),
            "age": 60 + 10 * age,
            "status": np.where(time < 5, "early", "late"),
            "split": np.where(np.arange(samples) % 4, "train", "test"),
            "pair": np.arange(samples) // 2,
        },
        index=[f"S{i:03d}" for i in range(samples)],
    )
    expression = pd.DataFrame(values + 8, [f"G{i:03d}" for i in range(genes)], sheet.index)
    return pathsieve.load_study(expression, sheet, time="years", event="died", **options)


def search(study, **options):
    return pathsieve.find_prognostic_signature(study, **QUICK | options)


def test_planted_genes_are_recovered_and_hold_in_new_patients():
    result = search(make_study(), runs=20, permutations=19)
    leading = result.signature_genes.head(4).sort_values("gene")
    assert leading["gene"].tolist() == PLANTED
    assert leading["direction"].tolist() == ["up", "up", "down", "down"]
    assert result.summary["signature"]["p_value"] == 0.05
    assert result.summary["risk_groups"]["hazard_ratio_interval"][0] > 1
    low, high = result.summary["signature"]["c_index_interval"]
    new = make_study(seed=2, samples=600)
    fresh = score_metrics(result.signature.scores(new)[None], new, np.zeros((1, 600), int))["c_index"]
    assert 0.5 < low < fresh < high


@pytest.mark.parametrize("options", [{}, {"fitness": "svm", "model": "fittest"}])
def test_noise_gives_chance_unless_as_published(options):
    found = {"leak-free": [], "as-published": []}
    for seed in range(4):
        study = make_study(seed, samples=80, effect=0)
        for protocol, values in found.items():
            result = search(study, horizon=4, runs=2, protocol=protocol, compare_weights="", **options)
            values.append(result.summary["signature"]["c_index"])
    assert np.mean(found["leak-free"]) == pytest.approx(0.5, abs=0.06)
    assert np.mean(found["as-published"]) > 0.62
    assert "optimistic" in result.verdict[0]


def test_covariates_keep_their_proxies_from_counting_as_a_gain():
    plain = search(make_study(effect=0, age_effect=1.0)).summary
    adjusted = search(make_study(effect=0, age_effect=1.0, covariates="age")).summary
    assert plain["risk_groups"]["hazard_ratio_interval"][0] > 1
    assert adjusted["signature"]["gain"] < 0.01
    assert adjusted["risk_groups"]["adjusted_hazard_ratio_interval"][0] < 1


def test_one_strong_gene_is_not_diluted_by_lucky_ones():
    study = make_study(samples=300, genes=3000, effect=0, age_effect=0.7)
    study.values[10:30] = np.random.default_rng(5).normal(size=(20, 300))
    study.values[40] = study.annotation.loc[study.samples, "age"].astype(float)
    signature = fit_genetic(study, 1, options=SurvivalOptions())
    weights = dict(zip(signature.genes, signature.gene_weights(), strict=True))
    assert weights["G040"] > 0.6 * sum(weights.values())
    assert len(weights) < 10
    assert len(fit_genetic(study, 1, options=SurvivalOptions(min_genes=12)).genes) == 12


def test_genes_without_signal_cost_the_covariates_little():
    gains = [
        search(make_study(seed, genes=1000, effect=0, age_effect=1.0, covariates="age")).summary["signature"][
            "gain"
        ]
        for seed in range(3)
    ]
    assert np.mean(gains) > -0.02


def test_the_papers_analyses_are_saved_and_restored(tmp_path):
    study = make_study(samples=100, label="status")
    result = search(study, **SVM_SEARCH, test="split=test", smote=True, compare_weights="0.8,0.5")
    assert result.models["model"].tolist() == [
        "consensus",
        "fittest",
        "robust",
        "selection",
        "ensemble",
        "mean of runs",
    ]
    ensemble = result.models.set_index("model").loc["ensemble"]
    assert ensemble["c_index"] == result.summary["signature"]["c_index"] == result.weights["c_index"][0]
    assert ensemble["test_c_index"] == result.summary["test"]["c_index"]
    runs = result.runs
    assert np.allclose(runs["fitness"], 0.8 * runs["accuracy"] + 0.2 * runs["area"])
    assert any("'early'" in notice and "poor" in notice for notice in result.notices)
    assert len(result.signature.model.members) == 30
    result.save(tmp_path / "out")
    restored = pathsieve.load_result(tmp_path / "out")
    assert restored.signature == result.signature
    assert restored.verdict == result.verdict
    assert pathsieve.load_signature(tmp_path / "out" / "signature_robust.json").method == "robust"
    drawn = {path.stem for path in (tmp_path / "out" / "figures").glob("*.pdf")}
    assert {
        "kaplan_meier",
        "class_kaplan_meier",
        "test_kaplan_meier",
        "backward_selection",
        "weights",
    } <= drawn


def test_test_samples_and_thread_count_change_nothing_that_is_learned():
    study = make_study()
    values = np.where(study.annotation["split"] == "test", study.values[::-1], study.values)
    first, second = (
        search(study, test="split=test"),
        search(replace(study, values=values), test="split=test", threads=2),
    )
    assert first.signature == second.signature
    pd.testing.assert_frame_equal(first.predictions, second.predictions)
    assert first.summary["test"]["c_index"] != second.summary["test"]["c_index"]


def test_patients_censored_before_the_horizon_have_no_class():
    outcome = Survival("t", np.array([2.0, 2, 5, 5, 7, 7]), np.array([True, False] * 3))
    assert class_labels(outcome, 5).tolist() == [1, 0, 1, -1, -1, -1]


def test_a_large_cohort_is_thinned_for_tuning_but_keeps_a_rare_class():
    study = make_study(samples=2000, genes=40)
    horizon = np.sort(study.survival.time[study.survival.event])[9]
    few = thinned(study, horizon)
    assert 400 <= len(few.samples) <= 410
    assert (class_labels(few.survival, horizon) > 0).sum() == 10


def test_stored_svm_is_libsvms():
    study, options = make_study(), SurvivalOptions(horizon=5)
    signature = fit_recipe(study, Recipe("svm", (Panel((0, 2, 7), 9, 4),), True), None, options)
    x, labels = z_scores(study, np.array([0, 2, 7])).T, class_labels(study.survival, 5)
    expected = SVC(C=4, gamma=1 / 8).fit(x[labels != 0], labels[labels != 0]).decision_function(x)
    np.testing.assert_allclose(signature.scores(study)[:, 0], expected, atol=5e-3)


def test_candidates_limit_the_search():
    result = search(make_study(), candidates=["g000", "G050", "ABSENT"], preset="paper")
    assert set(result.genes["gene"]) == {"G000", "G050"}
    assert result.summary["settings"]["fitness"] == "score"
    assert any("ABSENT" in notice for notice in result.notices)


def test_backward_selection_prunes_a_given_list():
    study = make_study(samples=400)
    genes = list(study.genes[:10])
    assert list(fit_gene_list(study, 1, genes=genes).genes) == genes
    assert list(fit_gene_list(study, 1, genes=genes, backward=True).genes) == PLANTED


def test_clinical_table_gives_the_papers_p_values():
    labels = np.repeat([-1.0, 1, -1, 1], [10, 26, 32, 10])
    stage = pd.Series(["IA"] * 20 + ["I"] * 16 + ["II", "III", "IV"] * 14, name="Stage")
    age = pd.Series(np.arange(78).astype(str), name="age")
    table = clinical_table(Study.from_arrays(np.zeros((78, 1)), None), [stage, age], labels)
    assert table.iloc[0, 1:7].tolist() == ["I", "other", 10, 26, 32, 10]
    assert table["p_value"][0] == pytest.approx(3.0e-5, rel=0.05)
    assert table["first"][1] == "≤ 38.5"


@pytest.mark.parametrize(
    ("study", "options", "words"),
    [
        ({}, {"horizon": 500}, "0 good outcomes"),
        ({"label": "status"}, {"horizon": 5}, "Give one of them"),
        ({}, {"fitness": "svm"}, "needs classes"),
        ({}, {"model": "ensemble"}, "needs classes"),
        ({}, {"smote": True}, "needs classes"),
        ({}, {"horizon": 5, "compare_weights": "2"}, "--compare-weights"),
        ({}, {"min_genes": 9, "max_genes": 3}, "above --max-genes"),
        ({}, {"candidates": ["TP53"]}, "none of TP53"),
        ({}, {"clinical": "grade"}, "no column named 'grade'"),
        ({}, {"test": "split"}, "COLUMN=VALUE"),
        ({"group": "pair"}, {"test": "split=test"}, "one side"),
    ],
)
def test_bad_input_is_explained(study, options, words):
    with pytest.raises(InputError, match=words):
        search(make_study(samples=40, genes=40, **study), **options)


def test_selector_takes_censored_times():
    study = make_study()
    y = np.rec.fromarrays([study.survival.event, study.survival.time], names="event,time")
    assert GeneticSelector(4).fit(study.values.T, y).get_support(indices=True).tolist() == [0, 1, 2, 3]


def test_selector_follows_scikit_learns_conventions():
    check_estimator(GeneticSelector(2, runs=2))
