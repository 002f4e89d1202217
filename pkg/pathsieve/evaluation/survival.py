"""Risk scores against follow-up: hazard ratios, log-rank test, time-dependent AUC and Kaplan-Meier tables."""

import warnings
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from pathsieve.arrays import Flags, Floats, Ints
from pathsieve.evaluation.concordance import comparison_blocks
from pathsieve.evaluation.metrics import Z_95
from pathsieve.evaluation.survival_curves import curves_by_group, time_dependent_auc
from pathsieve.signature.decision import RISK_GROUPS
from pathsieve.study import Study
from pathsieve.study.preprocessing import z_scores_of

MIN_PER_SIDE = 5  # events before, and patients followed beyond, a time at which the AUC is given
AUC_TIMES = 20
UNBOUNDED_ERROR = 10.0  # of a log hazard ratio that is running off to infinity


@dataclass(frozen=True, eq=False)
class RiskValidation:
    """The parts of a Result that `report.survival_figures.risk_section` shows."""

    summary: dict[str, Any]  # summary.json's "risk_groups"
    tables: dict[str, pd.DataFrame]
    notices: list[str]

    def add_to(self, summary: dict[str, Any], tables: dict[str, pd.DataFrame], notices: list[str]) -> None:
        summary["risk_groups"] = self.summary
        tables |= self.tables
        notices += self.notices


def validate_risks(
    scores: Floats, study: Study, folds: Ints | None = None, horizon: float | None = None
) -> RiskValidation:
    """Check risks, of which those above 0 are high, against the study's follow-up.

    For a new cohort, give one score per sample. For a cross-validation, give its scores and its ``folds``.
    A patient's samples count once, and batches are strata. ``horizon`` is the time of the headline AUC.
    """
    outcome = study.survival
    scores = scores.reshape(-1, len(study.samples))
    assigned = np.zeros(scores.shape, np.int64) if folds is None else folds
    blocks = comparison_blocks(assigned, study.design.batches)
    patients, risks = _one_per_patient(study, np.nanmean(scores, axis=0))
    time, event, high = patients.survival.time, patients.survival.event, risks > 0
    ratios = _hazard_ratios(patients, risks)
    if horizon is None:
        horizon = float(f"{np.median(time[event]):.2g}") if event.any() else np.nan
    horizons = _auc_times(outcome.time, outcome.event)
    aucs = [
        time_dependent_auc(scores, outcome.time, outcome.event, blocks, at) for at in [horizon, *horizons]
    ]
    summary: dict[str, Any] = {
        "cross_validated": folds is not None,
        "high_risk": high.sum(),
        "low_risk": (~high).sum(),
        "log_rank_p": log_rank(time, event, high, patients.design.batches),
        "auc_time": horizon,
        "time_dependent_auc": aucs[0],
    }
    for row in ratios[ratios["comparison"] == "high against low risk"].itertuples():
        name = "adjusted_hazard_ratio" if row.adjusted_for else "hazard_ratio"
        summary |= {
            name: row.hazard_ratio,
            f"{name}_interval": [row.lower, row.upper],
            f"{name}_p": row.p_value,
        }
    groups = np.array(RISK_GROUPS, dtype=object)[high.astype(np.int64)]
    tables = {
        "kaplan_meier": curves_by_group(time, event, groups, RISK_GROUPS),
        "hazard_ratios": ratios,
        "time_dependent_auc": pd.DataFrame({"time": horizons, "auc": np.array(aucs[1:], dtype=np.float64)}),
    }
    return RiskValidation(summary, tables, _notices(summary))


def log_rank(time: Floats, event: Flags, second: Flags, strata: Ints) -> float:
    """The two-sided p-value between two groups; NaN if they cannot be compared."""
    from statsmodels.duration.survfunc import survdiff

    if second.all() or not second.any() or not event.any():
        return np.nan
    try:
        with np.errstate(all="ignore"):
            statistic = survdiff(time, event.astype(np.int64), second.astype(np.int64), strata=strata)[0]
    except np.linalg.LinAlgError:
        return np.nan
    return _two_sided(np.sqrt(statistic))


def hazard_ratio(time: Floats, event: Flags, terms: Floats, strata: Ints) -> dict[str, float]:
    """Of the first row of ``terms``, adjusted for the others, with Efron's ties; NaN if it has no estimate."""
    from statsmodels.duration.hazard_regression import PHReg

    centred = terms - terms.mean(axis=1, keepdims=True)
    # Last, so that it is the one to go if the others determine it.
    kept = _independent_rows(centred[::-1])[::-1]
    estimate = error = np.nan
    if kept[0] and event.any():
        with warnings.catch_warnings(action="ignore"), np.errstate(all="ignore"):
            try:
                fit = PHReg(time, centred[kept].T, event, strata=strata, ties="efron").fit()
                if fit.bse[0] * centred[0].std() < UNBOUNDED_ERROR:
                    estimate, error = fit.params[0], fit.bse[0]
            except np.linalg.LinAlgError:
                pass
    ratio, lower, upper = np.exp([estimate, estimate - Z_95 * error, estimate + Z_95 * error])
    return {"hazard_ratio": ratio, "lower": lower, "upper": upper, "p_value": _two_sided(estimate / error)}


def _two_sided(z: float) -> float:
    from scipy.special import ndtr

    return float(2 * ndtr(-abs(z)))


def _independent_rows(rows: Floats) -> Flags:
    """The rows that are no combination of earlier ones."""
    ranks = [np.linalg.matrix_rank(rows[: k + 1], tol=1e-8) for k in range(len(rows))]
    return np.diff([0, *ranks]) > 0


def _one_per_patient(study: Study, scores: Floats) -> tuple[Study, Floats]:
    """Samples that share a group and an outcome become one, with their mean score."""
    keys = np.column_stack([study.design.groups, study.survival.time, study.survival.event])
    _, first, patient = np.unique(keys, axis=0, return_index=True, return_inverse=True)
    return study.take(first), np.bincount(patient, scores) / np.bincount(patient)


def _hazard_ratios(patients: Study, risks: Floats) -> pd.DataFrame:
    outcome, design = patients.survival, patients.design
    features = np.vstack([risks, design.covariate_values.T])
    z_scores = z_scores_of(features)
    comparisons = {"high against low risk": (risks > 0) * 1.0, "per standard deviation of score": z_scores[0]}
    adjustments = {
        "": z_scores[:0],
        ", ".join(covariate.column for covariate in design.covariates): z_scores[1:],
    }
    return pd.DataFrame(
        {
            "comparison": comparison,
            "adjusted_for": adjusted_for,
            **hazard_ratio(outcome.time, outcome.event, np.vstack([term, others]), design.batches),
        }
        for comparison, term in comparisons.items()
        for adjusted_for, others in adjustments.items()
    )


def _auc_times(time: Floats, event: Flags) -> Floats:
    if event.sum() < MIN_PER_SIDE:
        return np.empty(0)
    first, last = np.sort(time[event])[MIN_PER_SIDE - 1], np.sort(time)[-MIN_PER_SIDE]
    return np.linspace(first, last, AUC_TIMES, endpoint=False) if first < last else np.empty(0)


def _notices(summary: dict[str, Any]) -> list[str]:
    if not summary["high_risk"] or not summary["low_risk"]:
        return ["Every patient falls in one risk group, so the groups cannot be compared."]
    if np.isnan(summary["hazard_ratio"]):
        return [
            "The risk groups have no finite hazard ratio: their events are too few, or do not overlap in time."
        ]
    if np.isnan(summary.get("adjusted_hazard_ratio", 1.0)):
        return [
            "The adjusted hazard ratio has no estimate: the covariates determine the risk group or the events."
        ]
    return []
