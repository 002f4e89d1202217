"""A study's values as the rough-set search takes them, and held-out trials of gene subsets."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np

from pathsieve.arrays import Flags, Floats, Ints, random_stream
from pathsieve.baselines.discriminant import Discriminant
from pathsieve.roughset.reach import second_nearest
from pathsieve.roughset.search import RoughSet
from pathsieve.signature.neighbours import margins_of, winners
from pathsieve.study import Study
from pathsieve.study.preprocessing import centre_and_spread, standardise, z_scores_of
from pathsieve.tasks import stop_flag

NEIGHBOURS = 3  # the class that first gathers two wins
MOST_SEARCHED = 1000  # samples; a search's time grows with their square


@dataclass(frozen=True, eq=False)
class Samples:
    """Complete values, features × samples."""

    positions: Ints  # of the genes, in the study
    genes: Floats
    searched: Floats  # the genes, less what batches and covariates explain
    covariates: Floats
    codes: Ints
    batches: Ints
    n_classes: int

    @classmethod
    def of(cls, study: Study) -> Self:
        genes = searched = _filled(study.values, study.values)
        if study.design.adjusts:
            design = _filled(study.design.unpenalised(), study.design.unpenalised())
            design = np.vstack([np.ones(len(study.samples)), design - design.mean(axis=1, keepdims=True)])
            # Rounded, so that a gene which the design explains wholly is constant.
            searched = np.round(genes - genes @ np.linalg.pinv(design) @ design, 9)
        return cls._of(study, study, genes, searched)

    @classmethod
    def held_out(cls, study: Study, training: Study) -> Self:
        genes = _filled(study.values, training.values)
        return cls._of(study, training, genes, genes)

    @classmethod
    def _of(cls, study: Study, training: Study, genes: Floats, searched: Floats) -> Self:
        covariates = _filled(study.design.covariate_values.T, training.design.covariate_values.T)
        codes, batches, n_classes = study.classes.codes, study.design.batches, len(study.classes.levels)
        return cls(np.arange(len(genes)), genes, searched, covariates, codes, batches, n_classes)

    def take(self, genes: Ints, samples: Flags | slice = slice(None)) -> Self:
        part = np.ix_(genes, np.arange(len(self.codes))[samples])
        values = self.genes[part]
        return type(self)(
            self.positions[genes],
            values,
            values if self.searched is self.genes else self.searched[part],
            self.covariates[:, samples],
            self.codes[samples],
            self.batches[samples],
            self.n_classes,
        )

    def thinned(self, most: int = MOST_SEARCHED) -> Self:
        """At most so many samples, drawn from each class in turn."""
        if len(self.codes) <= most:
            return self
        random, turn = random_stream(0, "searched samples"), np.empty(len(self.codes))
        for code, size in enumerate(np.bincount(self.codes)):
            turn[self.codes == code] = random.permutation(size)
        kept = np.isin(np.arange(len(turn)), np.argsort(turn, kind="stable")[:most])
        return self.take(np.arange(len(self.genes)), kept)

    def discriminant(self, features: Floats, model: str) -> Discriminant:
        """Fitted to samples × standardised genes, then covariates."""
        n_genes = features.shape[1] - len(self.covariates)
        fitted = Discriminant.fit(features, n_genes, self.codes, self.n_classes, self.batches)
        return fitted.with_moderated_means().with_moderated_correlations() if model == "stepwise" else fitted

    def stepwise(self, count: int) -> Ints:
        """Genes in the order in which a discriminant gains most from them."""
        features = z_scores_of(np.vstack([self.searched, self.covariates])).T
        return (
            self.discriminant(features, "linear").with_moderated_correlations().stepwise(count, stop_flag())
        )

    @property
    def features(self) -> Floats:
        return np.vstack([self.genes, self.covariates])


class Trial:
    """Training and held-out samples on a few genes. With ``pooled``, both set the range, as in the paper."""

    def __init__(self, training: Samples, held_out: Samples, *, pooled: bool = False) -> None:
        self.training, self.held_out, self._pooled = training, held_out, pooled
        seen = np.hstack([training.features, held_out.features]) if pooled else training.features
        self._points, self._features = (_unit_range(x.features, seen) for x in (training, held_out))
        self._covariates = range(len(training.genes), len(seen))
        # Adjusted values have no counterpart among the held-out samples.
        unadjusted = pooled and np.array_equal(training.searched, training.genes)
        self._searched_range = seen[: len(training.genes)] if unadjusted else training.searched

    def thinned(self, most: int = MOST_SEARCHED) -> Self:
        """With at most so many training samples. The paper's protocol keeps all."""
        if self._pooled or len(self.training.codes) <= most:
            return self
        return type(self)(self.training.thinned(most), self.held_out)

    def rough_set(self) -> RoughSet:
        scaled = _unit_range(self.training.searched, self._searched_range)
        return RoughSet(scaled, self.training.codes, stop_flag())

    def predictions(self, subsets: Sequence[Iterable[int]]) -> Ints:
        """Subsets × held-out samples: the class given by each subset, together with the covariates."""
        codes, members = self.training.codes, [[*self._covariates, *subset] for subset in subsets]
        reach = second_nearest(self._points, codes, self._features, members, stop_flag())
        return winners(margins_of(reach), codes)

    def curve(self, ranking: Ints, model: str = "neighbours") -> Ints:
        """Predictions from the first of the ranked genes, the first two, and so on."""
        if model == "neighbours":
            return self.predictions([ranking[: size + 1] for size in range(len(ranking))])
        return winners(self.linear_scores(ranking, model), self.training.codes)

    def linear_scores(self, ranking: Ints, model: str) -> Floats:
        """Numbers of genes × held-out samples × classes."""
        columns = [*ranking, *self._covariates]
        moments = centre_and_spread(self._points.T[columns])
        points, features = (standardise(x.T[columns], *moments).T for x in (self._points, self._features))
        return self.training.discriminant(points, model).nested_scores(features)


def range_scales(rows: Floats) -> Floats:
    """What to multiply each row by for its range to be one; zero for a constant row."""
    width = np.ptp(rows, axis=1)
    return np.asarray(1 / np.where(width > 1e-12 * np.abs(rows[:, 0]), width, np.inf))


def _unit_range(rows: Floats, seen: Floats) -> Floats:
    """Samples × features, scaled so that ``seen`` spans 0 to 1."""
    return np.asarray((rows.T - seen.min(axis=1)) * range_scales(seen))


def _filled(rows: Floats, training: Floats) -> Floats:
    """Unknown values become the training mean."""
    unknown = np.isnan(rows)
    return np.where(unknown, centre_and_spread(training)[0][:, None], rows) if unknown.any() else rows
