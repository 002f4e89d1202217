"""From scores to classes, risk groups and probabilities."""

from typing import Literal, Self

import numpy as np
import pandas as pd

from pathsieve.arrays import Floats, Ints, Names
from pathsieve.study import Classes, Outcome
from pathsieve.study.stored import Stored

RISK_GROUPS = ("low risk", "high risk")


def best_class(scores: Floats, counts: Ints) -> Ints:
    """Along the last axis. Ties go to the class with the larger count."""
    larger_first = np.argsort(-counts, kind="stable")
    return np.asarray(larger_first[scores[..., larger_first].argmax(axis=-1)])


class Calibration(Stored):
    """Probabilities are the softmax of ``slope × score + offset``; a lone column is set against zero."""

    slope: float
    offsets: list[float]

    def probabilities(self, scores: Floats) -> Floats:
        """Samples × classes."""
        logits = self.slope * scores + self.offsets
        if logits.shape[1] == 1:
            logits = np.column_stack([np.zeros(len(logits)), logits])
        odds: Floats = np.exp(logits - logits.max(axis=1, keepdims=True))
        return np.asarray(odds / odds.sum(axis=1, keepdims=True))


class Decision(Stored):
    """What the scores are about. With two levels, a score above 0 means the second."""

    kind: Literal["classes", "survival"]
    name: str
    levels: tuple[str, ...]
    counts: tuple[int, ...]  # training samples per class; survival: censored, events

    @classmethod
    def of(cls, outcome: Outcome) -> Self:
        if isinstance(outcome, Classes):
            return cls(kind="classes", name=outcome.name, levels=outcome.levels, counts=tuple(outcome.counts))
        counts = tuple(np.bincount(outcome.strata, minlength=2))
        return cls(kind="survival", name=outcome.name, levels=RISK_GROUPS, counts=counts)

    @property
    def n_columns(self) -> int:
        return 1 if len(self.levels) == 2 else len(self.levels)

    def codes(self, scores: Floats) -> Ints:
        """Predicted levels from scores whose last axis is the columns. Ties go to the larger class."""
        if self.n_columns == 1:
            tie = self.kind == "classes" and self.counts[1] > self.counts[0]
            return (scores[..., 0] >= 0 if tie else scores[..., 0] > 0).astype(np.int64)
        return best_class(scores, np.array(self.counts))

    def table(
        self, samples: Names, scores: Floats, calibration: Calibration | None, observed: Outcome | None
    ) -> pd.DataFrame:
        """predictions.tsv. With several classes, score and probability are the predicted class's."""
        rows, codes = np.arange(len(samples)), self.codes(scores)
        several = self.n_columns > 1
        columns = {
            "sample": samples,
            "score": scores[rows, codes if several else 0],
            "predicted": np.array(self.levels, dtype=object)[codes],
        }
        if calibration:
            columns["probability"] = calibration.probabilities(scores)[rows, codes if several else 1]
        if isinstance(observed, Classes):
            columns["observed"] = np.array(observed.levels, dtype=object)[observed.codes]
        elif observed:
            columns |= {"time": observed.time, "event": observed.event.astype(np.int64)}
        if several:
            columns |= {f"score_{level}": scores[:, code] for code, level in enumerate(self.levels)}
        return pd.DataFrame(columns)
