"""A signature on a new cohort's raw file, and the quality report."""

import numpy as np
import pandas as pd
import pytest
from sklearn.metrics import roc_auc_score

import pathsieve
from pathsieve.errors import InputError
from pathsieve.signature import Calibration, Decision, Linear, Signature
from pathsieve.study import Preprocessing

PROBES = [f"{i}_at" for i in range(1000, 1600)]
CHIP = {probe: f"G{i // 2:03d}" for i, probe in enumerate(PROBES)}
SIGNAL = [f"G{i:03d}" for i in range(10)]


def cohort(seed, n=40, kind="linear"):
    """Raw values, and a sheet; the first ten genes are higher in cases."""
    random = np.random.default_rng(seed)
    case = np.arange(n) % 2
    logs = np.random.default_rng(0).normal(8, 1.5, (600, 1)) + random.normal(0, 0.5, (600, n))
    logs[:20] += 0.4 * case
    values = random.poisson(2**logs * random.uniform(1, 4, n)) if kind == "counts" else 2**logs
    ids = [f"N{seed}_{i:02d}" for i in range(n)]
    sheet = pd.DataFrame(
        {"status": np.where(case, "case", "control"), "age": random.integers(30, 80, n)}, ids
    )
    sheet = sheet.assign(months=random.exponential(np.where(case, 10, 60)), dead=1)
    return pd.DataFrame(values, PROBES, ids), sheet


def signature_of(study):
    preprocessing = Preprocessing.fit(study, study.gene_positions(SIGNAL), with_covariates=True)
    decision = Decision.of(study.outcome)
    weights = [[0.1] * len(preprocessing.features)] * decision.n_columns
    calibration = (
        Calibration(slope=4, offsets=[0] * decision.n_columns) if decision.kind == "classes" else None
    )
    model = Linear(coefficients=weights, intercepts=[0] * decision.n_columns)
    made = Signature(
        method="sum", outcome=decision, preprocessing=preprocessing, model=model, calibration=calibration
    )
    return Signature.from_json(made.to_json())


@pytest.fixture(scope="module")
def signature():
    return signature_of(pathsieve.load_study(*cohort(1), label="status", chip=CHIP))


@pytest.mark.parametrize("kind", ["linear", "counts"])
def test_raw_training_samples_score_as_in_training_together_or_alone(kind, write):
    raw, sheet = cohort(1, kind=kind)
    study = pathsieve.load_study(raw, sheet, label="status", chip=CHIP)
    signature = signature_of(study)
    expected = signature.scores(study)[:, 0]
    for given in (write(raw[::-1]), write(raw.T)):
        np.testing.assert_allclose(signature.predict(given)["score"], expected, atol=1e-12)
    for alone in (raw.iloc[:, 7], raw.iloc[:, [7]].T, write(raw.iloc[:, [7]]), write(raw.iloc[:, [7]].T)):
        np.testing.assert_allclose(signature.predict(alone)["score"], expected[7], atol=1e-12)


def test_labels_give_an_auc_with_interval_confusion_and_a_report(signature, tmp_path):
    raw, sheet = cohort(2)
    sheet.iloc[0, 0] = None
    result = pathsieve.predict(signature, raw, sheet[:-1])
    known = result.predictions.dropna()
    figures = result.summary["signature"]
    assert (len(result.predictions), len(known)) == (40, 38)
    assert figures["auc"] == pytest.approx(roc_auc_score(known["observed"] == "case", known["score"]))
    assert 0.5 < figures["auc_interval"][0] < figures["auc"] <= figures["auc_interval"][1]
    assert figures["accuracy"] == (known["observed"] == known["predicted"]).mean()
    assert result.confusion["samples"].sum() == result.calibration["samples"].sum() == 38
    result.save(tmp_path / "out")
    assert pathsieve.load_result(tmp_path / "out").verdict == result.verdict


def test_another_cohorts_words_for_the_classes_need_positive(signature):
    raw, sheet = cohort(2)
    renamed = sheet.replace({"case": "sick", "control": "well"})
    with pytest.raises(InputError, match="--positive"):
        pathsieve.predict(signature, raw, renamed)
    assert pathsieve.predict(signature, raw, renamed, positive="sick").summary["signature"]["auc"] > 0.8


def test_a_cohort_of_one_class_has_accuracy_but_no_auc(signature):
    raw, sheet = cohort(2)
    figures = pathsieve.predict(signature, raw, sheet, where="status=case").summary["signature"]
    assert "auc" not in figures
    assert figures["accuracy"] > 0.6


def test_a_class_that_the_cohort_lacks_is_left_out_of_the_auc():
    raw, sheet = cohort(1, n=42)
    sheet["status"] = list("abc") * 14
    signature = signature_of(pathsieve.load_study(raw, sheet, label="status", chip=CHIP))
    result = pathsieve.predict(signature, raw, sheet, classes="a,b")
    assert result.summary["classes"] == {"a": 14, "b": 14, "c": 0}
    assert result.summary["signature"]["auc"] == 0.5  # its classes all have the same weights


def test_other_ids_are_found_by_name_or_through_the_cohorts_own_chip(signature):
    raw = cohort(2)[0]
    expected, sources = signature.predict(raw)["score"], signature.preprocessing.preparation.sources
    by_symbol = raw.loc[list(sources.values())].set_axis([gene.lower() for gene in sources])
    np.testing.assert_allclose(signature.predict(by_symbol)["score"], expected)
    chip = {f"ILMN_{gene}": gene.upper() for gene in by_symbol.index}
    np.testing.assert_allclose(
        signature.predict(by_symbol.set_axis(list(chip)), chip=chip)["score"], expected
    )


def test_absent_genes_are_listed_until_they_hold_over_a_fifth_of_the_weight(signature):
    raw = cohort(2)[0]
    assert pathsieve.predict(signature, raw[4:]).summary["absent_genes"] == ["G000", "G001"]
    with pytest.raises(InputError, match=r"30% of its weight: G000, G001, G002.*--restrict-to"):
        signature.predict(raw[6:])


def test_no_call_is_made_for_a_shifted_or_mostly_missing_sample(signature):
    raw = cohort(2)[0]
    raw.iloc[:, 0] *= 10
    raw.iloc[:10, 1] = np.nan
    predictions = signature.predict(raw)
    assert predictions["predicted"].isna().tolist() == [True] * 2 + [False] * 38
    assert predictions["probability"].isna().sum() == 2


def test_a_shifted_cohort_stops_and_cohort_scaling_gives_scores_only(signature):
    raw, sheet = cohort(2)
    for shifted in (raw * 3, raw.iloc[:, :1] * 8, raw[:20] * 8):
        with pytest.raises(InputError, match="--scaling cohort"):
            signature.predict(shifted)
    with pytest.raises(InputError, match="at least 20 samples"):
        signature.predict(raw.iloc[:, :19], scaling="cohort")
    result = pathsieve.predict(signature, raw * 3, sheet, scaling="cohort")
    assert result.summary["signature"]["auc"] > 0.8
    assert result.predictions[["predicted", "probability"]].isna().all(axis=None)
    assert "--similar-case-mix" in result.verdict[-1]
    assert signature.predict(raw * 3, scaling="cohort", similar_case_mix=True)["predicted"].notna().all()


def test_a_logged_file_is_not_logged_again(signature):
    raw = cohort(2)[0]
    with pytest.raises(InputError, match="looks like log values"):
        signature.predict(np.log2(raw))
    floored = np.log2(raw.clip(lower=signature.preprocessing.preparation.floor))
    np.testing.assert_allclose(
        signature.predict(floored, scale="log")["score"], signature.predict(raw)["score"]
    )


def test_a_signature_with_covariates_needs_them():
    raw, sheet = cohort(1)
    study = pathsieve.load_study(raw, sheet, label="status", chip=CHIP, covariates="age")
    signature = signature_of(study)
    np.testing.assert_allclose(signature.predict(raw, sheet[["age"]])["score"], signature.scores(study)[:, 0])
    with pytest.raises(InputError, match="no column named 'age'"):
        signature.predict(raw)


def test_a_survival_signature_is_scored_by_c_index_and_risk_groups(tmp_path):
    signature = signature_of(pathsieve.load_study(*cohort(1), time="months", event="dead", chip=CHIP))
    result = pathsieve.predict(signature, *cohort(2), time="months", event="dead")
    assert result.summary["signature"]["c_index"] > 0.55
    assert result.summary["risk_groups"]["hazard_ratio"] > 1
    assert "hazard ratio" in result.save(tmp_path / "out").read_text()


def test_events_stay_whole_numbers_in_the_report_when_some_follow_up_is_unknown(tmp_path):
    signature = signature_of(pathsieve.load_study(*cohort(1), time="months", event="dead", chip=CHIP))
    raw, sheet = cohort(2)
    sheet.loc[sheet.index[:3], "months"] = np.nan
    result = pathsieve.predict(signature, raw, sheet, time="months", event="dead")
    assert result.predictions["event"].isna().sum() == 3
    assert result.save(tmp_path / "out").read_text().count(">1</td>") == 37


def test_prepare_finds_an_outlier_a_duplicate_and_a_batch():
    raw, sheet = cohort(1)
    assert "No sample is outlying" in pathsieve.prepare(pathsieve.load_study(raw)).verdict[1]
    random = np.random.default_rng(5)
    raw.iloc[:, 20:] = raw.iloc[:, 20:].mul(2 ** random.normal(0, 0.5, 600), axis=0)
    raw["N1_03"] = raw["N1_02"] * random.normal(1, 0.02, 600)
    raw["N1_09"] *= 2 ** random.normal(0, 1, 600)
    study = pathsieve.load_study(raw, sheet.assign(run=["a"] * 20 + ["b"] * 20), label="status", batch="run")
    result = pathsieve.prepare(study)
    assert result.summary["outlying"] == ["N1_09"]
    assert result.summary["near_duplicates"] == ["N1_02 and N1_03"]
    assert any("Batch explains" in paragraph for paragraph in result.verdict)
    np.testing.assert_allclose(result.quality["median"], np.median(study.values, axis=0))


def test_counts_of_only_some_genes_are_refused_unless_the_others_had_few_reads():
    raw, sheet = cohort(1, kind="counts")
    signature = signature_of(pathsieve.load_study(raw, sheet, label="status", chip=CHIP))
    new, _ = cohort(2, kind="counts")
    with pytest.raises(InputError, match="counts of all genes"):
        signature.predict(new[:420])
    whole = signature.predict(new)["score"]
    assert whole.corr(signature.predict(new[:420], scaling="cohort")["score"]) > 0.95
    faint = new.index[20:][new[20:].sum(axis=1).argsort()[:200]]
    np.testing.assert_allclose(signature.predict(new.drop(faint))["score"], whole, atol=0.25)
