"""The rough-set gene search of Hou et al. (2010) as a Method."""

from dataclasses import dataclass

import numpy as np

from pathsieve.arrays import Floats, Ints
from pathsieve.baselines.rankers import best_first, kruskal_wallis, kruskal_wallis_within
from pathsieve.errors import InputError
from pathsieve.evaluation.cross_validation import inner_folds
from pathsieve.methods.roughset_trials import NEIGHBOURS, Samples, Trial, range_scales
from pathsieve.methods.roughset_tuning import Judge, search_levels
from pathsieve.options.genes import SearchOptions
from pathsieve.roughset.search import MAX_SAMPLES, Level, occurrence
from pathsieve.signature import Decision, Linear, Neighbours, Signature
from pathsieve.study import Preprocessing, Study


@dataclass(frozen=True, eq=False)
class Search:
    """What one search found. Levels hold positions in ``candidates``, which holds positions in the study."""

    candidates: Ints  # by falling Kruskal-Wallis H
    radii: tuple[float, ...]  # ascending
    levels: tuple[Level, ...]
    occurrence: Floats  # each candidate's share of the places in these subsets and those of the inner folds

    @property
    def ranking(self) -> Ints:
        """The candidates' positions in the study, best first."""
        return self.candidates[best_first(self.occurrence)]


@dataclass(frozen=True, eq=False)
class FittedSearch:
    """A search with its signature, as the outer loop takes it."""

    search: Search
    signature: Signature
    model: str  # any choice of --model but auto

    @property
    def genes(self) -> tuple[str, ...]:
        return self.signature.genes

    def scores(self, study: Study) -> Floats:
        return self.signature.scores(study)


def fit_rough_sets(study: Study, seed: int, options: SearchOptions) -> FittedSearch:
    """Search, with radii and panel chosen by an inner cross-validation that repeats every step."""
    check_size(study)
    samples = Samples.of(study)
    folds = inner_folds(study, seed)
    parts = np.array([folds != fold for fold in [*np.unique(folds), -1]])
    statistics = kruskal_wallis_within(samples.searched.T, samples.codes, parts)
    *inner, candidates = (best_first(row)[: options.preselect] for row in statistics)
    trials = [
        Trial(samples.take(genes, training), samples.take(genes, ~training))
        for genes, training in zip(inner, parts[:-1], strict=True)
    ]
    whole = samples.take(candidates)
    return _fit(study, None, Trial(whole, whole), Judge(trials, options, as_published=False), options)


def fit_as_published(study: Study, test: Study, options: SearchOptions) -> FittedSearch:
    """Search as the paper did: the test samples help to set the ranges, and choose the radii and panel."""
    check_size(study)
    samples = Samples.of(study)
    candidates = best_first(kruskal_wallis(samples.searched.T, samples.codes))[: options.preselect]
    trial = Trial(samples.take(candidates), Samples.held_out(test, study).take(candidates), pooled=True)
    return _fit(study, test, trial, Judge([trial], options, as_published=True), options)


def check_size(study: Study) -> None:
    if len(study.samples) > MAX_SAMPLES:
        raise InputError(
            f"The rough-set search takes at most {MAX_SAMPLES:,} samples, and there are "
            f"{len(study.samples):,}. Keep fewer with --where, and test on the rest."
        )


def _fit(
    study: Study, seen: Study | None, whole: Trial, judge: Judge, options: SearchOptions
) -> FittedSearch:
    samples = whole.training
    radii, inner_radii = judge.radii()
    levels, inner = search_levels(whole.thinned(), radii, options.beam), judge.occurrences(inner_radii)
    shares = np.zeros(len(study.genes))
    shares[samples.positions] = occurrence(levels, len(samples.genes)).mean(axis=0)
    for trial, own in zip(judge.trials, inner, strict=True):
        shares[trial.training.positions] += own
    shares = shares[samples.positions]
    search = Search(samples.positions, radii, levels, shares / shares.sum())
    if options.model == "ensemble":
        return FittedSearch(search, ensemble_signature(search, study, seen), "ensemble")
    model, size = judge.panel(inner)
    genes = samples.positions[samples.stepwise(size)] if model == "stepwise" else search.ranking[:size]
    signature = _neighbours_signature(study, genes, seen, [])
    if model != "neighbours":
        signature = _linear_twin(signature, study, samples, model)
    return FittedSearch(search, signature, model)


def ensemble_signature(search: Search, study: Study, seen: Study | None) -> Signature:
    """A vote within each radius, then across radii. As published, ``seen`` helps to set the ranges."""
    order = best_first(search.occurrence)
    used = order[occurrence(search.levels, len(order)).sum(axis=0)[order] > 0]
    genes, feature = search.candidates[used], np.zeros_like(order)
    feature[used] = np.arange(len(used))
    covariates = [len(genes) + term for term in range(study.design.covariate_values.shape[1])]
    committees = [[row + covariates for row in feature[level.subsets].tolist()] for level in search.levels]
    return _neighbours_signature(study, genes, seen, committees)


def _neighbours_signature(
    study: Study, genes: Ints, seen: Study | None, committees: list[list[list[int]]]
) -> Signature:
    preprocessing = Preprocessing.fit(study, genes, with_covariates=True)
    points = preprocessing.transform(study)
    spanning = np.vstack([points, preprocessing.transform(seen)]) if seen else points
    return Signature(
        method=f"rough-set {'ensemble' if committees else 'panel'}",
        protocol="as-published" if seen else "leak-free",
        outcome=Decision.of(study.target),
        preprocessing=preprocessing,
        model=Neighbours(
            points=points.tolist(),
            codes=study.classes.codes.tolist(),
            k=NEIGHBOURS,
            scales=range_scales(spanning.T).tolist(),
            committees=committees,
        ),
    )


def _linear_twin(neighbours: Signature, study: Study, samples: Samples, kind: str) -> Signature:
    """A discriminant on the same genes. Its scores get the same spread, so that folds share a calibration."""
    points = neighbours.preprocessing.transform(study)
    weights, intercepts = samples.discriminant(points, kind).coefficients()
    spread = (points @ weights.T + intercepts).std()
    factor = (neighbours.scores(study).std() or 1.0) / spread if spread > 1e-9 else 1.0
    model = Linear(coefficients=(factor * weights).tolist(), intercepts=(factor * intercepts).tolist())
    method = "stepwise discriminant" if kind == "stepwise" else neighbours.method
    return neighbours.model_copy(update={"model": model, "method": method})
