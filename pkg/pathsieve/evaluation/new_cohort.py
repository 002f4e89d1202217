"""How well a finished signature orders the samples of a cohort that it has never seen."""

from typing import Any

import numpy as np

from pathsieve.arrays import Floats
from pathsieve.evaluation.concordance import mean_concordance
from pathsieve.evaluation.metrics import concordance_interval, score_name
from pathsieve.study import Classes, Study


def discrimination(scores: Floats, cohort: Study) -> dict[str, Any]:
    """The AUC or C-index of samples × columns, and its interval."""
    outcome = cohort.target
    if isinstance(outcome, Classes):
        outcome, scores = _classes_present(outcome, scores)
    one_fold = np.zeros((1, len(scores)), np.int64)
    name, estimate = score_name(outcome), mean_concordance(scores[None], outcome, one_fold)
    return {
        name: estimate,
        f"{name}_interval": concordance_interval(estimate, outcome, cohort.design, refitted=False),
    }


def _classes_present(classes: Classes, scores: Floats) -> tuple[Classes, Floats]:
    """A class that this cohort lacks has no AUC to average."""
    present = np.flatnonzero(classes.counts)
    if len(present) == len(classes.levels):
        return classes, scores
    levels, kept = tuple(classes.levels[code] for code in present), scores[:, present]
    fewer = Classes(classes.name, levels, np.searchsorted(present, classes.codes))
    return fewer, np.diff(kept) if len(present) == 2 else kept
