"""Score every gene set on the real outcome and on shuffled ones, and random sets beside them."""

from dataclasses import dataclass, replace
from itertools import chain, groupby

import numpy as np

from pathsieve.analyses.pathways.effort import Effort
from pathsieve.arrays import Floats, Ints, random_stream
from pathsieve.evaluation.adjustment import adjusted_responses
from pathsieve.evaluation.background import background_scores
from pathsieve.evaluation.cross_validation import splits
from pathsieve.evaluation.pooled_null import PooledNull
from pathsieve.methods.pathway_model import PathwayModel, SetScores, best_first
from pathsieve.study import GeneSets, Outcome, Study
from pathsieve.tasks import run_tasks

LEAST_TASKS = 32
SIZE_STEP = 1.35  # between the sizes at which random sets are drawn


@dataclass(frozen=True, eq=False)
class Ranking:
    """Everything measured about the sets for one contrast."""

    contrast: Outcome
    sets: GeneSets
    statistic: str  # the metric that ranks
    metrics: dict[str, Floats]
    coefficients: Floats  # beside the sets' members, fitted on all samples
    frequencies: Floats  # likewise: the share of the folds that selected each
    null: Floats  # permutations × sets
    background: Floats | None  # scores for the real outcome, then for each permutation
    n_contrasts: int
    random_sizes: Ints
    random_performance: Floats  # a row for each of random_sizes

    @property
    def performance(self) -> Floats:
        return self.metrics[self.statistic]

    @property
    def pooled_null(self) -> PooledNull:
        return PooledNull(self.null, self.sets.sizes, self.n_contrasts)

    @property
    def p_values(self) -> Floats:
        sizes = self.sets.sizes
        if not len(self.null):
            return np.full(len(sizes), np.nan)
        if self.background is None:
            return self.pooled_null.p_values(self.performance, sizes)
        helper = PooledNull(self.background[1:], sizes, self.n_contrasts)
        return self.pooled_null.joint_p_values(self.performance, helper, self.background[0], sizes)

    @property
    def order(self) -> Ints:
        return best_first(self.sets, self.performance, (self.coefficients != 0).astype(np.int64))

    @property
    def random_peers(self) -> Floats:
        """For each set, the performance of the random sets nearest in size."""
        distances = np.abs(np.log(self.sets.sizes[:, None] / self.random_sizes))
        return np.asarray(self.random_performance[distances.argmin(axis=1)])


@dataclass(frozen=True, eq=False)
class Scoring:
    """What the tasks share."""

    model: PathwayModel
    study: Study
    sets: GeneSets
    folds: Ints
    seed: int

    def observed(self, stage: str) -> list[SetScores]:
        """For each contrast."""
        parts = run_tasks(stage, _score_block, self, self._blocks(1))
        return [SetScores.joined(list(contrast)) for contrast in zip(*parts, strict=True)]

    def coefficients(self) -> Floats:
        """Contrasts × members."""
        return np.hstack(run_tasks("Selecting genes", _fit_block, self, self._blocks(1)))

    def shuffled(self, permutations: int) -> Floats:
        """Contrasts × permutations × sets."""
        keys = [(number, *block) for number in range(permutations) for block in self._blocks(permutations)]
        parts = run_tasks("Scoring on shuffled outcomes", _score_shuffled_block, self, keys)
        null = np.empty((len(self.study.target.contrasts()), permutations, len(self.sets)))
        for (number, first, last), part in zip(keys, parts, strict=True):
            null[:, number, first:last] = part
        return null

    def background(self, permutations: int) -> list[Floats | None]:
        """For each contrast, on the real outcome and the very ones that `shuffled` scores."""
        if not permutations or not self.model.is_default:
            return [None for _ in self.study.target.contrasts()]
        shuffles = (self.shuffle(number)[0] for number in range(permutations))
        responses = np.stack([adjusted_responses(x) for x in chain([self.study], shuffles)], axis=1)
        return background_scores(self.study, self.sets, responses, self.seed)

    def shuffle(self, number: int) -> tuple[Study, np.random.Generator]:
        """A shuffled study, and the stream for its folds."""
        random = random_stream(self.seed, "permutation", number)
        return self.study.permuted(random), random

    def _blocks(self, passes: int) -> list[tuple[int, int]]:
        return self.model.blocks(self.sets, self.folds.size, at_least=-(-LEAST_TASKS // passes))


def rank_sets(
    model: PathwayModel, study: Study, sets: GeneSets, folds: Ints, effort: Effort, seed: int
) -> list[Ranking]:
    scoring = Scoring(model, study, sets, folds, seed)
    observed, coefficients = scoring.observed("Scoring pathways"), scoring.coefficients()
    null = replace(scoring, folds=folds[: effort.shuffled_repeats]).shuffled(effort.permutations)
    background = scoring.background(effort.permutations)
    sizes, random_sets = _random_sets(sets.sizes, len(study.genes), effort.random_sets, seed)
    random_scores = Scoring(model, study, random_sets, folds, seed).observed("Scoring random gene sets")
    statistic = model.ranked_by(study.target)
    return [
        Ranking(
            contrast,
            sets,
            statistic,
            observed[column].metrics,
            coefficients[column],
            observed[column].times_selected / len(splits(folds)),
            null[column],
            background[column],
            len(null),
            sizes,
            random_scores[column].metrics[statistic].reshape(len(sizes), -1),
        )
        for column, contrast in enumerate(study.target.contrasts())
    ]


def _random_sets(sizes: Ints, n_genes: int, per_size: int, seed: int) -> tuple[Ints, GeneSets]:
    """Sets of measured genes, at the median of each run of like sizes."""
    steps = groupby(np.sort(sizes), lambda size: int(np.log(size) / np.log(SIZE_STEP)))
    ladder = np.array([int(np.median(list(alike))) for _, alike in steps])
    random = random_stream(seed, "random sets")
    drawn = [random.choice(n_genes, size, replace=False) for size in ladder.repeat(per_size)]
    return ladder, GeneSets.from_members({str(number): genes for number, genes in enumerate(drawn)})


def _score_block(job: Scoring, block: tuple[int, int]) -> list[SetScores]:
    sets, contrasts = job.sets.block(*block), job.study.target.contrasts()
    return [job.model.score(job.study, x, sets, job.folds, every_metric=True) for x in contrasts]


def _fit_block(job: Scoring, block: tuple[int, int]) -> Floats:
    sets = job.sets.block(*block)
    return np.array([job.model.fit(job.study, x, sets).coefficients for x in job.study.target.contrasts()])


def _score_shuffled_block(job: Scoring, key: tuple[int, int, int]) -> Floats:
    """The whole procedure again, new stratified folds included."""
    (study, random), sets = job.shuffle(key[0]), job.sets.block(*key[1:])
    folds = study.design.split(study.target, int(job.folds.max()) + 1, len(job.folds), random)
    statistic = job.model.ranked_by(study.target)
    return np.array(
        [job.model.score(study, x, sets, folds).metrics[statistic] for x in study.target.contrasts()]
    )
