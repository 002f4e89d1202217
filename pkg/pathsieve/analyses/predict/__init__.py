"""`predict`: apply a signature to a new cohort and, where outcomes are known, score it."""

from pathsieve.analyses.predict.run import run
from pathsieve.analyses.predict.validation import classes_present

__all__ = ["classes_present", "run"]
