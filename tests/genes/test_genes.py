"""`genes` from end to end, on planted data and on public cohorts."""

from functools import cache, partial

import numpy as np
import pandas as pd
import pytest

import pathsieve
from pathsieve import InputError
from pathsieve.evaluation.assessment import outer_folds
from pathsieve.evaluation.cross_validation import cross_validate
from pathsieve.methods.roughset import fit_rough_sets
from pathsieve.methods.roughset_trials import Samples, Trial
from pathsieve.options.genes import SearchOptions

QUICK = {"preselect": 40, "beam": 20, "max_genes": 6, "permutations": 0, "repeats": 1, "threads": 1}
QUICKER = QUICK | {"radii": "0.15,0.3"}
PLANTED = {"G000", "G001", "G002"}


def planted(seed, n_samples=48, n_classes=3, effect=4.0, prefix="S"):
    """Each of the first three genes is raised in one class."""
    codes = np.arange(n_samples) % n_classes
    values = np.random.default_rng(seed).normal(8, 1, (200, n_samples))
    values[:3] += effect * (codes == np.arange(3)[:, None] % n_classes)
    ids = [f"{prefix}{i:02}" for i in range(n_samples)]
    expression = pd.DataFrame(values, [f"G{i:03}" for i in range(200)], ids)
    return expression, pd.DataFrame({"sample": ids, "kind": np.array(list("abcd"))[codes]})


def load(expression, sheet, **options):
    return pathsieve.load_study(expression, sheet, label="kind", **options)


def tested_on(expression, sheet):
    return {"test_expression": expression, "test_samples": sheet}


tested_on.__test__ = False


@pytest.fixture(scope="module")
def result():
    return pathsieve.find_genes(load(*planted(0)), **QUICK, **tested_on(*planted(1, prefix="T")))


def test_planted_genes_are_found_and_are_stable(result):
    assert set(result.genes["gene"][:3]) == PLANTED
    assert result.genes["median_rank"][:3].max() <= 3
    assert result.genes["selection_frequency"][:3].sum() >= 2  # any two of them tell three classes apart
    assert result.genes["score"].sum() == pytest.approx(1)
    assert result.genes.set_index("gene")["direction"]["G001"] == "up in b"
    assert result.summary["signature"]["accuracy"] > 0.85
    assert result.summary["test"]["accuracy"] > 0.85
    assert result.curves["ranking"].nunique() == 9
    assert len(result.ensembles) == 6


def test_listed_panels_reach_their_dependency_and_need_every_gene(result):
    expression, sheet = planted(0)
    scaled = (expression.T - expression.min(axis=1)) / np.ptp(expression.to_numpy(), axis=1)
    differ = sheet["kind"].to_numpy()[:, None] != sheet["kind"].to_numpy()

    def dependency(genes, radius):
        values = scaled[sorted(genes)].to_numpy()
        return 1 - ((np.abs(values[:, None] - values).sum(axis=2) <= radius) & differ).any(axis=1).mean()

    assert result.panels["genes"].is_unique
    assert len(result.panels) > 1
    for panel in result.panels.itertuples():
        genes = set(panel.genes.split(","))
        assert dependency(genes, panel.radius) == pytest.approx(panel.dependency)
        assert all(dependency(genes - {gene}, panel.radius) < panel.dependency for gene in genes)


def test_the_saved_result_predicts_as_it_did_and_has_its_figures(result, tmp_path):
    result.save(tmp_path / "out")
    again = pathsieve.load_result(tmp_path / "out")
    predicted = again.signature.predict(planted(1, prefix="T")[0])
    np.testing.assert_allclose(predicted["score"], result.test_predictions["score"])
    assert again.verdict == result.verdict
    figures = {path.stem for path in (tmp_path / "out" / "figures").glob("*.png")}
    assert figures >= {"curves", "ensembles", "radius_agreement", "confusion", "genes_by_class", "test_roc"}


def test_the_test_cohort_changes_nothing_that_is_learned(result):
    expression, sheet = planted(2, prefix="T")
    other = pathsieve.find_genes(
        load(*planted(0)), **QUICK, **tested_on(expression, sheet.assign(kind=[*"bca"] * 16))
    )
    assert other.signature == result.signature
    assert other.summary["test"]["accuracy"] < 0.2


def test_threads_and_order_change_nothing():
    expression, sheet = planted(3, effect=1.5)
    first = pathsieve.find_genes(load(expression, sheet), **QUICKER)
    second = pathsieve.find_genes(load(expression.iloc[::-1, ::-1], sheet[::-1]), **QUICKER | {"threads": 3})
    for name, table in first.tables.items():
        pd.testing.assert_frame_equal(table, second.tables[name])


def test_noise_gives_chance_and_the_papers_protocol_flatters_it():
    studies = [load(*planted(seed, n_classes=2, effect=0)) for seed in range(6)]
    honest = [pathsieve.find_genes(study, **QUICKER).summary["signature"]["accuracy"] for study in studies]
    published = [pathsieve.find_genes(study, **QUICK, protocol="as-published") for study in studies]
    assert 0.38 < np.mean(honest) < 0.6
    assert np.mean([one.summary["signature"]["accuracy"] for one in published]) > np.mean(honest) + 0.08
    assert "optimistic" in published[0].verdict[0]


def test_signal_beats_every_shuffle():
    options = QUICKER | {"permutations": 19, "folds": 2, "panel_size": 3, "model": "neighbours"}
    assert pathsieve.find_genes(load(*planted(4)), **options).summary["signature"]["p_value"] == 0.05


@pytest.mark.parametrize("model", ["neighbours", "linear", "stepwise", "ensemble"])
def test_every_model_takes_groups_batches_covariates_and_gaps(model):
    expression, sheet = planted(5, n_samples=60)
    rng = np.random.default_rng(5)
    sheet = sheet.assign(patient=np.arange(60) % 30, site=np.arange(60) % 2, age=rng.normal(60, 9, 60))
    expression = expression.mask(rng.random(expression.shape) < 0.02)
    study = load(expression, sheet, group="patient", batch="site", covariates="age")
    found = pathsieve.find_genes(study, **QUICKER, model=model)
    assert found.summary["search"]["model"] == model
    assert found.summary["signature"]["gain"] > 0.3
    stored = pathsieve.Signature.from_json(found.signature.to_json())
    assert (stored.predict(expression, sheet)["predicted"] == sheet["kind"]).mean() > 0.9


def test_the_panel_grows_only_when_several_classes_need_it():
    rng, codes = np.random.default_rng(7), np.arange(160) % 4
    expression = pd.DataFrame(rng.normal(8, 1, (200, 160)), [f"G{i:03}" for i in range(200)]).add_prefix("S")
    sheet = pd.DataFrame({"sample": expression.columns, "kind": np.array(list("abcd"))[codes]})
    marks = (np.arange(200)[:, None] % 4 == codes) * np.arange(1, 201)[:, None]
    few, many = (
        load(expression + effect * (marks > 0) * (marks <= n), sheet) for effect, n in [(6, 4), (0.7, 120)]
    )
    small, large, capped = (
        fit_rough_sets(study, 1, SearchOptions(beam=20, radii=(0.2,), max_genes=most))
        for study, most in [(few, None), (many, None), (many, 10)]
    )
    assert small.model != "stepwise" == large.model
    assert len(small.genes) <= 4 < len(capped.genes) <= 10 < 30 < len(large.genes)
    assert np.mean(many.gene_positions(large.genes) < 120) > 0.9


def test_a_large_cohort_is_thinned_for_the_search_and_keeps_its_rare_class():
    expression, sheet = planted(8, n_samples=1800)
    study = load(expression, sheet[(sheet["kind"] != "c") | (sheet.index < 60)])
    samples = Samples.of(study)
    assert np.bincount(Trial(samples, samples).thinned().training.codes).tolist() == [490, 490, 20]
    fitted = fit_rough_sets(study, 1, SearchOptions(preselect=20, beam=10, radii=(0.2,), model="neighbours"))
    assert set(study.genes[fitted.search.ranking[:3]]) == PLANTED
    assert len(fitted.signature.model.points) == 1220


def test_genes_that_only_follow_an_unbalanced_batch_are_passed_over():
    expression, sheet = planted(6, n_samples=80, n_classes=2, effect=1.6)
    site = (np.arange(80) % 2) ^ (np.arange(80) < 8)
    expression.iloc[100:150] += 6 * site
    leading = {}
    for batch in (None, "site"):
        study = load(expression, sheet.assign(site=site), batch=batch)
        search = fit_rough_sets(study, 1, SearchOptions(preselect=20, beam=20)).search
        leading[batch] = np.mean((search.candidates >= 100) & (search.candidates < 150))
    assert leading[None] > 0.8 > 0.5 > leading["site"]


def test_only_genes_that_both_cohorts_measure_are_searched():
    expression, sheet = planted(1, prefix="T")
    found = pathsieve.find_genes(load(*planted(0)), **QUICKER, **tested_on(expression.drop("G001"), sheet))
    assert "G001" not in set(found.genes["gene"])


def test_a_test_cohort_may_lack_a_class():
    expression, sheet = planted(1, prefix="T")
    options = QUICKER | tested_on(expression, sheet[sheet["kind"] != "a"])
    figures = pathsieve.find_genes(load(*planted(0)), **options).summary["test"]
    assert min(figures["auc"], figures["accuracy"]) > 0.85
    assert figures["auc_interval"][0] > 0.7


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (tested_on(*planted(0, prefix="T")), "copies of training samples"),
        (tested_on(planted(1)[0] + 20, planted(1)[1]), "--scaling cohort"),
        (tested_on(planted(1)[0], None), "--test-samples"),
        ({"test_samples": "sheet.tsv"}, "need --test-expression"),
        ({"radii": "0.1,2"}, "--radii"),
        ({"panel_size": 400}, "above --preselect"),
    ],
)
def test_bad_options_and_cohorts_are_explained(options, message):
    with pytest.raises(InputError, match=message):
        pathsieve.find_genes(load(*planted(0)), **options)


@cache
def public(folder):
    return pathsieve.load_study(folder / "expression.tsv.gz", folder / "samples.tsv", label="label")


@pytest.mark.parametrize("seed", [1, 2, 3, 4, 5])
def test_hepsin_is_among_the_first_three_in_prostate(shared_data, seed):
    study = public(shared_data / "singh_prostate" / "train")
    assert "37639_at" in study.genes[fit_rough_sets(study, seed, SearchOptions()).search.ranking[:3]]


@pytest.mark.parametrize(("cohort", "repeats"), [("srbct", 1), ("yeoh_all", 3)])
def test_childhood_cancers_are_told_apart(shared_data, cohort, repeats):
    study, method = public(shared_data / cohort), partial(fit_rough_sets, options=SearchOptions())
    folds = outer_folds(study, 5, repeats, 1)[0]
    assert cross_validate(method, study, folds, 1).metrics()["accuracy"] >= 0.9
