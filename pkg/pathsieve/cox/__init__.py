"""Sparse models that respect censoring, fast enough to refit on every fold of every permutation."""

from pathsieve.cox.effects import Estimate, estimate_risks, winsorised_rows
from pathsieve.cox.sets import SetFits, cross_fit, fit_covariates, fit_sets

__all__ = [
    "Estimate",
    "SetFits",
    "cross_fit",
    "estimate_risks",
    "fit_covariates",
    "fit_sets",
    "winsorised_rows",
]
