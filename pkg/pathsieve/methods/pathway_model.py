"""One sparse model for each gene set: an SVM for classes, a Cox model for survival."""

from dataclasses import dataclass, replace
from typing import Literal, Self

import numpy as np

from pathsieve import cox, svm
from pathsieve.arrays import Floats, Ints
from pathsieve.evaluation.concordance import comparison_blocks, concordance
from pathsieve.evaluation.metrics import binary_metrics, score_name
from pathsieve.signature import Decision
from pathsieve.study import Classes, GeneSets, Outcome, Study
from pathsieve.study.preprocessing import centre_and_spread
from pathsieve.tasks import stop_flag

MAX_SCORES_AT_ONCE = 2_000_000
MAX_LENGTH = 2.0  # of a model's vector of coefficients


@dataclass(frozen=True, eq=False)
class SetScores:
    metrics: dict[str, Floats]  # each with a value for each set
    times_selected: Ints  # beside the sets' members

    @classmethod
    def joined(cls, parts: list[Self]) -> Self:
        metrics = {name: np.concatenate([part.metrics[name] for part in parts]) for name in parts[0].metrics}
        return cls(metrics, np.concatenate([part.times_selected for part in parts]))


@dataclass(frozen=True)
class PathwayModel:
    """A method of `pathways`, under one protocol."""

    name: str = "l1-path"
    as_published: bool = False
    solver: Literal["exact", "lqa"] = "exact"

    @property
    def is_default(self) -> bool:
        return self == PathwayModel()

    @property
    def spec(self) -> svm.SvmSpec:
        published = self.as_published
        return replace(
            svm.SVM_METHODS[self.name], balanced=not published, frozen=published, solver=self.solver
        )

    def ranked_by(self, outcome: Outcome) -> str:
        return "accuracy" if self.as_published else score_name(outcome)

    def blocks(self, sets: GeneSets, scores_per_set: int, at_least: int = 1) -> list[tuple[int, int]]:
        """Ranges of sets that can be fitted apart, and whose scores take little memory."""
        if self.spec.tuning == "shared-gacv":
            return [(0, len(sets))]
        size = max(1, min(MAX_SCORES_AT_ONCE // scores_per_set, -(-len(sets) // at_least)))
        return [(first, min(first + size, len(sets))) for first in range(0, len(sets), size)]

    def cross_fit(self, study: Study, contrast: Outcome, sets: GeneSets, folds: Ints) -> tuple[Floats, Ints]:
        """Held-out scores as sets × repeats × samples, and how many folds selected each member."""
        shared = folds, sets.starts, sets.members, study.design.unpenalised()
        if not isinstance(contrast, Classes):
            return cox.cross_fit(study.values, contrast.time, contrast.event, *shared, stop_flag())
        return svm.cross_fit(
            study.values, contrast.signs, *shared[:3], self.spec, shared[3], study.design.groups, stop_flag()
        )

    def fit(self, study: Study, contrast: Outcome, sets: GeneSets) -> svm.SetFits:
        """On all samples; every coefficient is on the standardised scale."""
        members, unpenalised = (sets.starts, sets.members), study.design.unpenalised()
        if not isinstance(contrast, Classes):
            fits = cox.fit_sets(
                study.values, contrast.time, contrast.event, *members, unpenalised, stop_flag()
            )
            return svm.SetFits(
                *fits._replace(unpenalised=fits.unpenalised * centre_and_spread(unpenalised)[1])
            )
        coefficients, intercepts, adjustments, lambdas = svm.fit_sets(
            study.values, contrast.signs, *members, self.spec, unpenalised, study.design.groups, stop_flag()
        )
        # SCAD leaves large weights unpenalised. Rescaling changes no decision, and keeps sets comparable.
        owners = np.arange(len(sets)).repeat(sets.sizes)
        excess = np.maximum(np.sqrt(np.bincount(owners, coefficients**2, len(sets))) / MAX_LENGTH, 1.0)
        return svm.SetFits(
            coefficients / excess[owners], intercepts / excess, adjustments / excess[:, None], lambdas
        )

    def fit_some(
        self, study: Study, contrast: Outcome, sets: GeneSets, chosen: Ints
    ) -> tuple[GeneSets, svm.SetFits]:
        """The chosen sets and their models, as `fit` on all the sets would give them."""
        some = sets.take(chosen)
        if self.spec.tuning != "shared-gacv":
            return some, self.fit(study, contrast, some)
        coefficients, *by_set = self.fit(study, contrast, sets)
        own = np.concatenate([coefficients[sets.span(index)] for index in chosen])
        return some, svm.SetFits(own, *(values[chosen] for values in by_set))

    def score(
        self, study: Study, contrast: Outcome, sets: GeneSets, folds: Ints, *, every_metric: bool = False
    ) -> SetScores:
        """Each set's held-out performance: what it is ranked by, and on request the other metrics."""
        parts = []
        for first, last in self.blocks(sets, folds.size):
            scores, times_selected = self.cross_fit(study, contrast, sets.block(first, last), folds)
            blocks = comparison_blocks(folds, study.design.batches)
            metrics = {score_name(contrast): concordance(scores, contrast, blocks)}
            if isinstance(contrast, Classes) and (every_metric or self.as_published):
                predicted = Decision.of(contrast).codes(scores[..., None]) == 1
                metrics |= binary_metrics(predicted, contrast.codes == 1, folds >= 0)
            parts.append(SetScores(metrics, times_selected))
        return SetScores.joined(parts)


def best_first(sets: GeneSets, performance: Floats, selected: Ints) -> Ints:
    """Ties go to the set that selects fewer genes, then to the earlier name. ``selected`` is by member."""
    return np.lexsort((np.add.reduceat(selected, sets.starts[:-1]), -performance.round(12)))
