"""The genetic search as a scikit-learn selector."""

from typing import Any, Self

import numpy as np
from sklearn.base import BaseEstimator
from sklearn.feature_selection import SelectorMixin
from sklearn.utils import Tags
from sklearn.utils.validation import check_is_fitted, validate_data

from pathsieve.arrays import Flags, Floats
from pathsieve.methods.genetic import Discovery
from pathsieve.options.survival import SurvivalOptions
from pathsieve.study import Study, Survival


class GeneticSelector(SelectorMixin, BaseEstimator):
    """Keeps the genes that most runs of the genetic search choose for a censored time.

    ``y`` is a structured array of event and time, as scikit-survival takes; two columns, event and time; or
    times without censoring. The parameters are options of `survival`; None takes the preset's value.
    ``frequencies_`` holds the share of the runs that chose each gene.
    """

    def __init__(
        self,
        max_genes: int | None = None,
        *,
        min_genes: int | None = None,
        horizon: float | None = None,
        fitness: str = "score",
        preset: str = "default",
        pool: int | None = None,
        runs: int | None = None,
        random_state: int = 1,
    ) -> None:
        self.max_genes = max_genes
        self.min_genes = min_genes
        self.horizon = horizon
        self.fitness = fitness
        self.preset = preset
        self.pool = pool
        self.runs = runs
        self.random_state = random_state

    def fit(self, X: Any, y: Any) -> Self:
        parameters = self.get_params()
        options = SurvivalOptions.parse(seed=parameters.pop("random_state"), **parameters)
        if options.fitness == "svm" and options.horizon is None:
            raise ValueError("The svm fitness needs a horizon.")
        if names := getattr(getattr(y, "dtype", None), "names", None):
            y = np.column_stack([y[name] for name in names])
        X, y = validate_data(self, X, y, ensure_all_finite="allow-nan", multi_output=True, y_numeric=True)
        outcome = _as_survival(np.array(y, np.float64).reshape(len(y), -1))
        discovery = Discovery.of(Study.from_arrays(np.array(X, np.float64), outcome), options.seed, options)
        genes = np.arange(self.n_features_in_)
        self.frequencies_ = np.array([discovery.counts[gene] for gene in genes.tolist()]) / options.runs
        self.support_: Flags = np.isin(genes, discovery.consensus)
        return self

    def _get_support_mask(self) -> Flags:
        check_is_fitted(self)
        return self.support_

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.input_tags.allow_nan = tags.target_tags.required = True
        return tags


def _as_survival(columns: Floats) -> Survival:
    event = columns[:, 0] if columns.shape[1] > 1 else np.ones(len(columns))
    if columns.shape[1] > 2 or not np.isin(event, (0, 1)).all():
        raise ValueError("y must hold the event (0 or 1) and then the time.")
    return Survival("time", columns[:, -1], event == 1)
