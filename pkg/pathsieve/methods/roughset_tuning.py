"""Choosing the rough-set search's radii, and the size and classifier of its panel."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from pathsieve.arrays import Floats, Ints
from pathsieve.baselines.rankers import best_first
from pathsieve.methods.roughset_trials import Trial
from pathsieve.options.genes import SearchOptions
from pathsieve.roughset.search import MAX_DEPTH, Level, occurrence
from pathsieve.signature.neighbours import winners
from pathsieve.tasks import run_tasks

RADII = tuple(step / 100 for step in range(101))
KEPT_RADII = 5
INNER_BEAM = 100  # there are five inner searches for each whole one, and they would take most of the time
INNER_SAMPLES = 400
NEGLIGIBLE_ACCURACY = 0.01  # a smaller panel may be this much worse than the best
NEGLIGIBLE_LOG_LOSS = 0.005
CONFIDENCES = (1.0, 0.7, 0.5, 0.35, 0.25, 0.125)  # factors that temper a discriminant's overconfident scores

Radii = tuple[float, ...]


class Panel(NamedTuple):
    """The classifier and number of genes that a Judge chose."""

    model: str
    size: int


class Judge:
    """Chooses by balanced accuracy on the trials' held-out samples; as published, by plain accuracy."""

    def __init__(self, trials: Sequence[Trial], options: SearchOptions, *, as_published: bool) -> None:
        self.trials, self._options, self._as_published = trials, options, as_published
        self._searched = [trial.thinned(INNER_SAMPLES) for trial in trials]
        self._observed = np.concatenate([trial.held_out.codes for trial in trials])
        sizes = np.maximum(np.bincount(self._observed), 1)
        weights = np.ones(len(sizes)) if as_published else 1 / sizes
        self._class_weights = weights / weights[self._observed].sum()

    def radii(self) -> tuple[Radii, list[Radii]]:
        """The five best, and five for each trial. Trials share out the 25 best, since many do about as well."""
        if given := tuple(sorted(set(self._options.radii))):
            return given, [given] * len(self.trials)
        good = self._good_radii()[: KEPT_RADII * len(self.trials)]
        spaced = np.arange(KEPT_RADII) * len(good) // KEPT_RADII
        own = [tuple(np.roll(good, -index)[spaced].tolist()) for index in range(len(self.trials))]
        return tuple(sorted(good[:KEPT_RADII])), own

    def occurrences(self, radii: Sequence[Radii]) -> list[Floats]:
        """Each trial's gene scores, from a search at its radii."""
        beam = self._options.beam if self._as_published else min(self._options.beam, INNER_BEAM)
        shared = self._searched, radii, beam, None if self._as_published else INNER_BEAM
        return run_tasks("Searching the inner folds", _occurrence, shared, range(len(self.trials)))

    def panel(self, occurrences: Sequence[Floats]) -> Panel:
        """A panel of leading genes, unless several classes are better served by a stepwise one."""
        n_classes = self.trials[0].training.n_classes
        model, count = self._options.model, self._options.most_genes(n_classes)
        if model == "stepwise":
            return self._stepwise_panel(count)[0]
        choosing = model == "auto" and not self._as_published
        models = ["neighbours", "linear"] if choosing else ["neighbours" if model == "auto" else model]
        leading, accuracy = self._leading_panel(occurrences, models)
        if choosing and n_classes > 2:
            stepwise, rival_accuracy = self._stepwise_panel(count)
            if rival_accuracy > accuracy + NEGLIGIBLE_ACCURACY:
                return stepwise
        return leading

    def _good_radii(self) -> list[float]:
        """Those with a greedy subset, by how well it predicts. Where they are too few, the smallest others."""
        tried = run_tasks("Choosing radii", _try_radii, self._searched, range(len(self.trials)))
        sizes = np.array([sizes for sizes, _ in tried])
        usable = ((sizes > 0) & (sizes < MAX_DEPTH)).all(axis=0)
        accuracy = np.where(usable, self._accuracy([predicted for _, predicted in tried]), -1)
        # Among equals a wider radius is a wider margin: at a narrow one, noise genes are consistent too.
        order = np.lexsort((-np.array(RADII) * usable, sizes.sum(axis=0) * usable, -accuracy))
        return [RADII[index] for index in order[: max(usable.sum(), KEPT_RADII)]]

    def _leading_panel(self, occurrences: Sequence[Floats], models: list[str]) -> tuple[Panel, float]:
        """The smallest panel that is about as accurate as any, and the accuracy of the largest."""
        rankings = [best_first(shares)[: self._options.most_genes()] for shares in occurrences]
        shared = self.trials, rankings, models
        tried = run_tasks("Choosing the panel", _try_leading, shared, range(len(self.trials)))
        accuracy = self._accuracy(tried)
        size = self._smallest(accuracy.max(axis=0), 0 if self._as_published else NEGLIGIBLE_ACCURACY)
        return Panel(models[accuracy[:, size - 1].argmax()], size), self._final(accuracy)

    def _stepwise_panel(self, count: int) -> tuple[Panel, float]:
        """Sized by log loss: among so many sizes, accuracy would peak early by chance."""
        shared = self.trials, count, self._class_weights
        tried = run_tasks("Adding genes stepwise", _try_stepwise, shared, range(len(self.trials)))
        likelihood = np.sum([own for _, own in tried], axis=0).max(axis=0)
        accuracy = self._accuracy([predicted for predicted, _ in tried])
        return Panel("stepwise", self._smallest(likelihood, NEGLIGIBLE_LOG_LOSS)), self._final(accuracy)

    def _smallest(self, merits: Floats, tolerance: float) -> int:
        if self._options.panel_size:
            return len(merits)
        return int(np.argmax(merits >= merits.max() - tolerance)) + 1

    def _final(self, accuracy: Floats) -> float:
        """The level at which the best curve ends. Its last quarter is steadier than its peak."""
        start = -1 if self._options.panel_size else 3 * accuracy.shape[-1] // 4
        return float(accuracy[..., start:].mean(axis=-1).max())

    def _accuracy(self, predictions: Sequence[Ints]) -> Floats:
        correct = np.concatenate(predictions, axis=-1) == self._observed
        return np.asarray(np.round(correct @ self._class_weights[self._observed], 10))


def search_levels(trial: Trial, radii: Radii, beam: int, starts: int | None = None) -> tuple[Level, ...]:
    """The last level of the beam search at each radius."""
    return tuple(run_tasks("Searching", _beam_search, (trial, beam, starts), radii))


def _beam_search(shared: tuple[Trial, int, int | None], radius: float) -> Level:
    trial, beam, starts = shared
    return trial.rough_set().beam_search(radius, beam, starts=starts)


def _try_radii(trials: Sequence[Trial], index: int) -> tuple[list[int], Ints]:
    rough_set = trials[index].rough_set()
    subsets = [rough_set.greedy_search(radius) for radius in RADII]
    return [len(subset) for subset in subsets], trials[index].predictions(subsets)


def _occurrence(shared: tuple[Sequence[Trial], Sequence[Radii], int, int | None], index: int) -> Floats:
    trials, radii, beam, starts = shared
    levels = search_levels(trials[index], radii[index], beam, starts)
    return np.asarray(occurrence(levels, len(trials[index].training.genes)).mean(axis=0))


def _try_leading(shared: tuple[Sequence[Trial], Sequence[Ints], list[str]], index: int) -> Ints:
    trials, rankings, models = shared
    return np.array([trials[index].curve(rankings[index], model) for model in models])


def _try_stepwise(shared: tuple[Sequence[Trial], int, Floats], index: int) -> tuple[Ints, Floats]:
    """Predictions at each size, and their weighted log likelihood at each confidence."""
    trials, count, class_weights = shared
    trial, observed = trials[index], trials[index].held_out.codes
    scores = trial.linear_scores(trial.training.stepwise(count), "stepwise")
    scores -= scores.max(axis=2, keepdims=True)
    own = scores[:, np.arange(len(observed)), observed]
    likelihoods = [factor * own - np.log(np.exp(factor * scores).sum(axis=2)) for factor in CONFIDENCES]
    return winners(scores, trial.training.codes), np.array(likelihoods) @ class_weights[observed]
