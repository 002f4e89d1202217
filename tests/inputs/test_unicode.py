"""An accented letter may be one character (NFC) or two (NFD, as macOS writes file names)."""

from functools import partial
from unicodedata import normalize

import numpy as np
import pytest

import pathsieve
from pathsieve import io

both_ways = pytest.mark.parametrize(
    ("one", "other"),
    [(partial(normalize, a), partial(normalize, b)) for a, b in (("NFC", "NFD"), ("NFD", "NFC"))],
)


def accented(matrix, sheet, form):
    matrix = matrix.rename(index=lambda gene: form(f"é{gene}"), columns=lambda sample: form(f"Zoë {sample}"))
    sheet = sheet.assign(sample=matrix.columns, status=sheet["status"].replace("tumor", form("malin é")))
    return matrix, sheet.assign(site="here").rename(columns={"status": form("état")})


@both_ways
def test_samples_columns_classes_and_genes_match_in_either_form(one, other, matrix, sheet, write, load):
    (values, own_sheet), (others, other_sheet) = accented(matrix, sheet, one), accented(matrix, sheet, other)
    expected = load(write(values), write(own_sheet), label=one("état"))
    study = load(write(values), write(other_sheet), label=one("état"), positive=one("malin é"))
    np.testing.assert_array_equal(study.samples, expected.samples)
    np.testing.assert_array_equal(study.classes.codes, sheet["status"] == "tumor")
    sets = io.load_gene_sets(write("\t".join(["set", "na", *others.index[:12]])), study)
    assert list(study.genes[sets.members]) == list(values.index[:12])


@both_ways
def test_a_signature_scores_a_cohort_in_the_other_form(one, other, matrix, sheet):
    own, foreign = accented(matrix, sheet, one), accented(matrix, sheet, other)
    study = pathsieve.load_study(*own, label=one("état"))
    fitted = pathsieve.evaluate(study, foreign[0].index[:5], permutations=0, random_lists=0, repeats=1)
    expected, result = pathsieve.predict(fitted, *own), pathsieve.predict(fitted, *foreign)
    assert list(result.predictions["sample"]) == list(foreign[0].columns)
    np.testing.assert_array_equal(result.predictions["score"], expected.predictions["score"])
    assert result.summary["signature"]["auc"] == expected.summary["signature"]["auc"]
