"""`predict`: apply a signature to a new cohort and, where outcomes are known, score it."""

from pathsieve.analyses.predict.run import run

__all__ = ["run"]
