"""The separate cohort that a panel is tested on."""

from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd

from pathsieve import io
from pathsieve.arrays import random_stream
from pathsieve.errors import InputError, some
from pathsieve.evaluation.metrics import class_metrics, confusion_table, roc_table
from pathsieve.evaluation.new_cohort import discrimination
from pathsieve.options.genes import GenesOptions
from pathsieve.options.study import CohortOptions
from pathsieve.signature import Signature
from pathsieve.study import Preprocessing, Study
from pathsieve.study.ids import describe_ids

HELD_OUT_SHARE = 1 / 3
MIN_SHARED_GENES = 0.02
# Unrelated samples differ by a mean squared z-score of about 2; over many genes, only a copy comes near 0.
COPY_DISTANCE, GENES_TO_TELL_COPIES = 0.05, 50


def with_test_cohort(study: Study, options: GenesOptions) -> tuple[Study, Study]:
    """The study and the test cohort, both cut to the genes that they share."""
    preprocessing = Preprocessing.fit(study, np.arange(len(study.genes)), with_covariates=True)
    test = _read(study, preprocessing, options)
    shared = np.flatnonzero(~np.isnan(test.values).all(axis=1))
    if len(shared) < MIN_SHARED_GENES * len(study.genes):
        raise InputError(
            f"--test-expression has only {len(shared)} of the study's {len(study.genes):,} genes "
            f"({describe_ids(list(study.genes))}). Give --chip and --test-chip to bring both to gene symbols, "
            "or --restrict-to the test cohort."
        )
    notices = [f"Test cohort: {text}" for text in test.notices if not text.startswith("Absent")]
    if len(shared) < len(study.genes):
        notices.append(f"The search used only the {len(shared):,} genes that the test cohort also measures.")
    inputs = {f"test_{name}": described for name, described in test.inputs.items()}
    study, test = (
        study.take_genes(shared),
        replace(test.take_genes(shared), notices=tuple(notices), inputs=inputs),
    )
    _check_separate(study, test)
    return study, test


def split_off_test(study: Study, seed: int) -> tuple[Study, Study]:
    """Two thirds and one third, as the paper split the cohorts that came in one piece."""
    held_out = (
        study.design.hold_out(study.target, HELD_OUT_SHARE, 1, random_stream(seed, "test third"))[0] == 0
    )
    notice = f"Without --test-expression, {held_out.sum()} samples drawn at random served as the test cohort."
    test = replace(study.take(held_out), notices=(notice,), inputs={})
    return study.take(~held_out), test


def score_on(test: Study, signature: Signature) -> tuple[dict[str, Any], dict[str, pd.DataFrame]]:
    """Figures and tables of a finished signature on the test cohort."""
    classes, scores = test.classes, signature.scores(test)
    one_fold = np.zeros((1, len(scores)), np.int64)
    figures: dict[str, Any] = class_metrics(signature.outcome.codes(scores[None]), classes, one_fold == 0)
    figures |= discrimination(scores, test) | {
        "n_genes": len(signature.genes),
        "samples": len(scores),
        "majority_rate": classes.counts.max() / len(scores),
    }
    predictions = signature.outcome.table(test.samples, scores, signature.calibration, classes)
    return figures, {
        "predictions": predictions,
        "roc": roc_table(scores[None], classes, one_fold),
        "confusion": confusion_table(predictions, classes.levels),
    }


def _read(study: Study, preprocessing: Preprocessing, options: GenesOptions) -> Study:
    classes = study.classes
    cohort_options = CohortOptions.parse(
        expression=options.test_expression,
        samples=options.test_samples,
        chip=options.test_chip,
        where=options.test_where,
        **{name: study.settings.get(name) for name in ("classes", "decimal")},
        scale=study.settings.get("scale") if options.scaling == "stored" else None,
    )
    try:
        no_weights = np.zeros(len(study.genes))  # no gene is needed yet
        cohort = io.read_cohort(cohort_options, preprocessing, weights=no_weights, scaling=options.scaling)
        label = classes.name if classes.name in cohort.study.annotation else None
        test = cohort.with_outcome(cohort_options.model_copy(update={"label": label}), classes.levels)
    except InputError as error:
        message = str(error)
        for flag in ("samples", "chip", "where"):
            message = message.replace(f"--{flag}", f"--test-{flag}")
        raise InputError(f"Test cohort: {message}") from None
    if np.count_nonzero(test.classes.counts) < 2:
        raise InputError(
            "The test cohort holds only one class. Apply the signature to it with pathsieve predict."
        )
    return test


def _check_separate(study: Study, test: Study) -> None:
    column = study.design.group_column
    if column and column in test.annotation:
        patients = [set(x.annotation.loc[x.samples, column].dropna()) for x in (study, test)]
        if both := sorted(patients[0] & patients[1]):
            raise InputError(
                f"Both cohorts hold {column} {some(both)}, so the test would flatter the panel. Remove those "
                "from one cohort or, if they are different patients, give them different ids."
            )
    if len(study.genes) < GENES_TO_TELL_COPIES:
        return
    preprocessing = Preprocessing.fit(study, np.arange(len(study.genes)))
    ours, theirs = preprocessing.transform(study), preprocessing.transform(test)
    distances = (ours**2).sum(axis=1) + (theirs**2).sum(axis=1)[:, None] - 2 * theirs @ ours.T
    if len(copies := test.samples[distances.min(axis=1) < COPY_DISTANCE * len(study.genes)]):
        raise InputError(
            f"Test samples {some(copies)} are copies of training samples, so the test would flatter the "
            "panel. Remove them, or part the cohorts with --where and --test-where."
        )
