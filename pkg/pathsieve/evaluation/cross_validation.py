"""The one outer loop."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Generic, Protocol, Self, TypeVar

import numpy as np

from pathsieve.arrays import Floats, Ints, derive_seed, random_stream
from pathsieve.evaluation.concordance import comparison_blocks, mean_concordance
from pathsieve.evaluation.metrics import class_metrics, score_name
from pathsieve.signature import Decision
from pathsieve.study import Classes, Study
from pathsieve.tasks import run_tasks

INNER_FOLDS = 5


class Predictor(Protocol):
    """A Signature, or anything else that scores samples as one does."""

    @property
    def genes(self) -> Sequence[str]: ...

    def scores(self, study: Study) -> Floats: ...


Fitted = TypeVar("Fitted", bound=Predictor)
# Training study and seed in, predictor out: a module-level function, or a partial that binds its options.
Method = Callable[[Study, int], Fitted]


@dataclass(frozen=True, eq=False)
class CrossValidation(Generic[Fitted]):
    study: Study
    folds: Ints  # repeats × samples; negative where a sample is never held out
    scores: Floats  # repeats × samples × columns; NaN where a sample is never held out
    fitted: list[Fitted]  # in the order of `splits`

    @classmethod
    def of(cls, study: Study, folds: Ints, fitted: list[Fitted], held_out: list[Floats]) -> Self:
        scores = np.full((*folds.shape, held_out[0].shape[1]), np.nan)
        for (repeat, fold), fold_scores in zip(splits(folds), held_out, strict=True):
            scores[repeat, folds[repeat] == fold] = fold_scores
        return cls(study, folds, scores, fitted)

    @property
    def concordance(self) -> float:
        """The AUC or C-index."""
        blocks = comparison_blocks(self.folds, self.study.design.batches)
        return mean_concordance(self.scores, self.study.target, blocks)

    def metrics(self) -> dict[str, float]:
        return score_metrics(self.scores, self.study, self.folds)

    def gene_frequencies(self) -> dict[str, float]:
        """The share of the folds' models that use each gene."""
        counts = Counter(gene for fitted in self.fitted for gene in fitted.genes)
        return {gene: count / len(self.fitted) for gene, count in counts.items()}


def score_metrics(scores: Floats, study: Study, folds: Ints) -> dict[str, float]:
    """Every metric of repeats × samples × columns."""
    outcome = study.target
    blocks = comparison_blocks(folds, study.design.batches)
    metrics = {score_name(outcome): mean_concordance(scores, outcome, blocks)}
    if isinstance(outcome, Classes):
        metrics |= class_metrics(Decision.of(outcome).codes(scores), outcome, folds >= 0)
    return metrics


def inner_folds(study: Study, seed: int) -> Ints:
    return np.asarray(study.design.split(study.target, INNER_FOLDS, 1, random_stream(seed, "inner folds"))[0])


def splits(folds: Ints) -> list[tuple[int, int]]:
    """Every (repeat, fold)."""
    return [(repeat, int(fold)) for repeat, row in enumerate(folds) for fold in np.unique(row) if fold >= 0]


def parts(study: Study, folds: Ints, split: tuple[int, int]) -> Iterator[Study]:
    """A split's training samples, then its held-out ones; each is copied only when asked for."""
    held_out = folds[split[0]] == split[1]
    return (study.take(samples) for samples in (~held_out, held_out))


def cross_validate(
    method: Method[Fitted], study: Study, folds: Ints, seed: int, stage: str = "Cross-validating"
) -> CrossValidation[Fitted]:
    """Fit on each fold's training samples, which are all that the method is shown, and score the rest."""
    done = run_tasks(stage, _fit_and_score, (method, study, folds, seed), splits(folds))
    return CrossValidation.of(study, folds, [fitted for fitted, _ in done], [scores for _, scores in done])


def _fit_and_score(
    shared: tuple[Method[Fitted], Study, Ints, int], key: tuple[int, int]
) -> tuple[Fitted, Floats]:
    method, study, folds, seed = shared
    part = parts(study, folds, key)
    fitted = method(next(part), derive_seed(seed, "fold", *key))
    return fitted, fitted.scores(next(part))
