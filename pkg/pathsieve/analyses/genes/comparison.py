"""The paper's comparisons on held-out samples: other rankers, each radius's ensemble, single subsets."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from itertools import product

import numpy as np
import pandas as pd

from pathsieve.arrays import Floats, Ints
from pathsieve.baselines import rankers
from pathsieve.baselines.centroids import Clanc, Pam
from pathsieve.evaluation.metrics import class_metrics
from pathsieve.methods.roughset import Search, ensemble_signature
from pathsieve.methods.roughset_trials import MOST_SEARCHED, Samples, Trial
from pathsieve.options.genes import SearchOptions
from pathsieve.roughset.search import occurrence
from pathsieve.signature.neighbours import Neighbours, vote_shares, winners
from pathsieve.study import Classes, Study
from pathsieve.tasks import run_tasks, stop_flag

OURS, OURS_LINEAR, STEPWISE = "rough sets", "rough sets, linear", "stepwise, linear"
METRICS = ("accuracy", "balanced_accuracy", "sensitivity", "specificity")
COMPARED_GENES = 20
TRIED_PANELS = 30  # for each radius and fold of a cohort too large to search whole
GENE_SCORES: dict[str, Callable[[Floats, Ints], Floats]] = {
    "Kruskal-Wallis": rankers.kruskal_wallis,
    "t-test": rankers.t_test,
    "Relief-F": lambda values, labels: rankers.relief_f(values, labels, stop=stop_flag()),
    "information gain": rankers.information_gain,
    "PAM": lambda values, labels: Pam(values, labels).gene_scores(),
}


@dataclass(frozen=True, eq=False)
class HeldOut:
    """What one search, and its rivals, predicted for samples that it was not trained on."""

    observed: Classes
    curves: dict[str, Ints]  # by ranking: numbers of genes × samples
    ensembles: Ints  # each radius, then all together × samples
    minimal_right: Floats  # radii × samples: the share of the minimal subsets that were right


def try_held_out(
    search: Search, training: Study, held_out: Study, options: SearchOptions, *, pooled: bool
) -> HeldOut:
    own, others = Samples.of(training), Samples.held_out(held_out, training)

    def trial(genes: Ints) -> Trial:
        return Trial(own.take(genes), others.take(genes), pooled=pooled)

    whole = trial(search.candidates)
    leading = leading_genes(search, own, _curve_length(options, 2))
    curves = {name: trial(genes).curve(np.arange(len(genes))) for name, genes in leading.items()}
    curves[OURS_LINEAR] = trial(leading[OURS]).curve(np.arange(len(leading[OURS])), "linear")
    curves[STEPWISE] = whole.curve(whole.training.stepwise(_curve_length(options, own.n_classes)), "stepwise")

    ensemble = ensemble_signature(search, training, held_out if pooled else None)
    assert isinstance(ensemble.model, Neighbours)
    votes = (whole.predictions(list(level.subsets)).T for level in search.levels)
    shares = np.stack([vote_shares(committee, own.n_classes) for committee in votes], axis=1)
    together = ensemble.outcome.codes(ensemble.model.combine(shares))

    most = None if pooled or len(own.codes) <= MOST_SEARCHED else TRIED_PANELS
    right = [
        (whole.predictions(subsets) == others.codes).mean(axis=0)
        for subsets in minimal_subsets(search, whole, most)
    ]
    return HeldOut(
        held_out.classes, curves, np.vstack([winners(shares, own.codes).T, together]), np.array(right)
    )


def _curve_length(options: SearchOptions, n_classes: int) -> int:
    """Curves go on beyond a panel whose size is fixed."""
    unfixed = options.model_copy(update={"panel_size": None})
    return max(options.most_genes(n_classes), unfixed.most_genes(n_classes))


def minimal_subsets(search: Search, whole: Trial, most: int | None = None) -> list[list[tuple[int, ...]]]:
    """For each radius, as positions among the candidates."""
    rough_set = whole.thinned().rough_set()
    return [rough_set.minimal_subsets(*pair, most) for pair in zip(search.levels, search.radii, strict=True)]


def leading_genes(search: Search, samples: Samples, count: int) -> dict[str, Ints]:
    """The first genes of every ranking, as positions in the study."""
    count, names = min(count, len(search.candidates)), [*GENE_SCORES, "ClaNC"]
    rivals = run_tasks("Ranking by other methods", _rival_ranking, (samples, count), names)
    return {OURS: search.ranking[:count], **dict(zip(names, rivals, strict=True))}


def _rival_ranking(shared: tuple[Samples, int], name: str) -> Ints:
    samples, count = shared
    if name == "Relief-F":  # like the search, it compares every pair of samples
        samples = samples.thinned()
    if name == "ClaNC":
        return Clanc(samples.searched.T, samples.codes).ranking(count)
    return rankers.best_first(GENE_SCORES[name](samples.searched.T, samples.codes))[:count]


def curve_table(trials: Sequence[HeldOut]) -> pd.DataFrame:
    observed = _pooled_classes(trials)
    return pd.DataFrame(
        {"ranking": name, "n_genes": size, **_metrics(predicted, observed)}
        for name in trials[0].curves
        for size, predicted in enumerate(np.hstack([trial.curves[name] for trial in trials]), 1)
    )


def ensemble_table(search: Search, trials: Sequence[HeldOut]) -> pd.DataFrame:
    """A row for each radius, then one for all. Folds have radii of their own, matched by order of size."""
    observed = _pooled_classes(trials)
    each = pd.DataFrame(
        {
            "radius": [f"{radius:g}" for radius in search.radii],
            "subset_size": [float(level.subsets.shape[1]) for level in search.levels],
            "subsets": [len(level.subsets) for level in search.levels],
            "dependency": [level.dependency[0] for level in search.levels],
            "minimal_panel_accuracy": np.hstack([trial.minimal_right for trial in trials]).mean(axis=1),
        }
    )
    combined = each.iloc[:, 1:].mean().to_frame().T.assign(radius="combined", subsets=each["subsets"].sum())
    metrics = pd.DataFrame(
        _metrics(row, observed) for row in np.hstack([trial.ensembles for trial in trials])
    )
    return pd.concat([each, combined], ignore_index=True).join(metrics)


def radius_agreement(search: Search) -> pd.DataFrame:
    """Spearman's correlation between the radii's gene scores."""
    shares = occurrence(search.levels, len(search.candidates))
    correlations = pd.DataFrame(shares.T, columns=[f"{radius:g}" for radius in search.radii]).corr("spearman")
    pairs = product(correlations, repeat=2)
    return pd.DataFrame(
        [(a, b, correlations.at[a, b]) for a, b in pairs], columns=["first", "second", "spearman"]
    )


def ranker_agreement(search: Search, samples: Samples) -> pd.DataFrame:
    """How many of their leading genes two rankings share."""
    leading = leading_genes(search, samples, COMPARED_GENES)
    rows = [(a, b, len(np.intersect1d(leading[a], leading[b]))) for a, b in product(leading, repeat=2)]
    return pd.DataFrame(rows, columns=["first", "second", "shared_genes"])


def _pooled_classes(trials: Sequence[HeldOut]) -> Classes:
    return replace(trials[0].observed, codes=np.concatenate([trial.observed.codes for trial in trials]))


def _metrics(predicted: Ints, observed: Classes) -> dict[str, float]:
    metrics = class_metrics(predicted[None], observed, np.ones((1, len(predicted)), np.bool_))
    return {name: metrics[name] for name in METRICS}
