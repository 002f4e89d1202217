"""A new cohort's predictions, set against its known outcomes."""

from collections.abc import Iterable
from typing import Any
from unicodedata import normalize

import numpy as np
import pandas as pd

from pathsieve import io
from pathsieve.errors import InputError
from pathsieve.evaluation.concordance import count_pairs
from pathsieve.evaluation.metrics import (
    class_metrics,
    confusion_table,
    roc_table,
)
from pathsieve.evaluation.new_cohort import discrimination
from pathsieve.evaluation.survival import validate_risks
from pathsieve.options.predict import PredictOptions
from pathsieve.signature import Signature
from pathsieve.study import Classes, Study
from pathsieve.study.ids import caseless

CALIBRATION_BINS = 5


def with_outcome(cohort: io.Cohort, signature: Signature, options: PredictOptions) -> Study | None:
    """The samples with a known outcome: the one that the options name, or else the signature's own."""
    outcome, columns = signature.outcome, cohort.study.annotation.columns
    if options.time or options.event:
        if outcome.n_columns > 1:
            raise InputError(
                "A signature of several classes has no single risk score. Give --label, not --time."
            )
        return cohort.with_outcome(options.model_copy(update={"label": None}))
    if outcome.kind == "survival":
        if options.label:
            raise InputError(
                "This signature predicts survival. To score it, give --time and --event, not --label."
            )
        return None
    if options.label or options.positive or options.classes:
        named = options.label or _same_name(outcome.name, columns)
        return cohort.with_outcome(options.model_copy(update={"label": named}), outcome.levels)
    if options.samples is None or (label := _label_column(cohort.study.annotation, signature)) is None:
        return None
    return cohort.with_outcome(options.model_copy(update={"label": label}), outcome.levels)


def _label_column(annotation: pd.DataFrame, signature: Signature) -> str | None:
    """The column that has the training label's name, or the sheet's only one."""
    covariates = {covariate.column for covariate in signature.preprocessing.covariates}
    filled = [name for name, cells in annotation.items() if name not in covariates and cells.notna().any()]
    if name := _same_name(signature.outcome.name, filled):
        return name
    levels = set(map(caseless, signature.outcome.levels))
    alone = len(filled) == 1 and levels & set(map(caseless, annotation[filled[0]].dropna()))
    return str(filled[0]) if alone else None


def _same_name(name: str, columns: Iterable[str]) -> str | None:
    return next((column for column in columns if normalize("NFC", column) == normalize("NFC", name)), None)


def add_observed(predictions: pd.DataFrame, known: Study) -> pd.DataFrame:
    outcome = known.target
    if isinstance(outcome, Classes):
        observed = pd.DataFrame({"observed": np.array(outcome.levels, dtype=object)[outcome.codes]})
    else:
        observed = pd.DataFrame({"time": outcome.time, "event": outcome.event.astype(np.int64)})
    return predictions.join(observed.set_axis(known.samples), on="sample")


def validate(
    signature: Signature,
    known: Study,
    predictions: pd.DataFrame,
    summary: dict[str, Any],
    tables: dict[str, pd.DataFrame],
    notices: list[str],
) -> None:
    """Add the figures and tables that compare predictions with what was observed."""
    outcome, scores = known.target, signature.scores(known)[None]
    one_fold = np.zeros((1, len(known.samples)), dtype=np.int64)
    summary |= {"scored": len(known.samples), "patients": len(np.unique(known.design.groups))}
    if isinstance(outcome, Classes):
        summary["classes"] = dict(zip(outcome.levels, outcome.counts, strict=True))
        summary["majority_rate"] = outcome.counts.max() / len(known.samples)
        _validate_calls(predictions.dropna(subset=["observed", "predicted"]), outcome, summary, tables)
        if np.count_nonzero(outcome.counts) < 2:
            notices.append("All labelled samples are of one class, so there is no AUC.")
            return
        tables["roc"] = roc_table(scores, outcome, one_fold)
    else:
        summary["events"] = outcome.event.sum()
        if not count_pairs(scores[..., 0], outcome, one_fold[0])[1]:
            notices.append("No sample is known to have outlived another, so there is no C-index.")
            return
        if summary["classified"]:
            validate_risks(scores, known).add_to(summary, tables, notices)
    summary["signature"] |= discrimination(scores[0], known)


def _validate_calls(
    called: pd.DataFrame, classes: Classes, summary: dict[str, Any], tables: dict[str, pd.DataFrame]
) -> None:
    if called.empty:
        return
    predicted, observed = (pd.Index(classes.levels).get_indexer(called[x]) for x in ("predicted", "observed"))
    truth = Classes(classes.name, classes.levels, observed)
    metrics = class_metrics(predicted[None], truth, np.ones((1, len(called)), dtype=bool))
    summary["signature"] |= (
        metrics if np.count_nonzero(truth.counts) > 1 else {"accuracy": metrics["accuracy"]}
    )
    tables["confusion"] = confusion_table(called, classes.levels)
    if "probability" in called:
        happened = observed == (1 if len(classes.levels) == 2 else predicted)
        pairs = pd.DataFrame(
            {"probability": called["probability"].to_numpy(float), "observed_rate": happened}
        )
        summary["signature"]["brier_score"] = ((pairs["probability"] - happened) ** 2).mean()
        bins = pairs.groupby(
            np.minimum(pairs["probability"].to_numpy() * CALIBRATION_BINS, CALIBRATION_BINS - 1) // 1
        )
        tables["calibration"] = bins.mean().assign(samples=bins.size())
