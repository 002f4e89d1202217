"""The rough-set search as a scikit-learn selector and classifier."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any, Self

import numpy as np
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.feature_selection import SelectorMixin
from sklearn.utils import check_consistent_length, check_random_state
from sklearn.utils.multiclass import check_classification_targets
from sklearn.utils.validation import check_is_fitted, validate_data

from pathsieve.arrays import Flags, Floats
from pathsieve.methods.roughset import fit_rough_sets
from pathsieve.options.genes import SearchOptions
from pathsieve.study import Classes, Design, Study


class _RoughSetSearch(BaseEstimator):
    def __init__(
        self,
        *,
        model: str = "auto",
        max_genes: int | None = None,
        panel_size: int | None = None,
        preselect: int = 300,
        beam: int = 500,
        radii: Sequence[float] | None = None,
        random_state: Any = 1,
    ) -> None:
        self.model = model
        self.max_genes = max_genes
        self.panel_size = panel_size
        self.preselect = preselect
        self.beam = beam
        self.radii = radii
        self.random_state = random_state

    def fit(self, X: Any, y: Any, groups: Any = None) -> Self:
        """Search samples × genes. Samples with the same ``groups`` value share an inner fold."""
        options = SearchOptions.parse(**{name: getattr(self, name) for name in SearchOptions.model_fields})
        X, y = validate_data(self, X, y, dtype=np.float64, ensure_all_finite="allow-nan")
        check_classification_targets(y)
        check_consistent_length(y, groups)
        self.classes_, codes = np.unique(y, return_inverse=True)
        if len(self.classes_) < 2:
            raise ValueError("The search needs at least two classes, but y has 1 class.")
        design = Design.plain(len(y))
        if groups is not None:
            design = replace(design, groups=np.unique(groups, return_inverse=True)[1])
            if not design.groups.any():
                raise ValueError("The inner cross-validation needs at least two groups.")
        study = Study.from_arrays(X, Classes("y", tuple(map(str, self.classes_)), codes), design)
        seed = check_random_state(self.random_state).randint(2**31 - 1)
        fitted = fit_rough_sets(study, seed, options)
        search, self._signature = fitted.search, fitted.signature
        self.genes_ = study.gene_positions(fitted.genes)
        self.radii_ = np.array(search.radii)
        self.subsets_ = [search.candidates[level.subsets] for level in search.levels]
        self.feature_importances_ = np.bincount(search.candidates, search.occurrence, X.shape[1])
        return self

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.input_tags.allow_nan = tags.target_tags.required = True
        return tags


class RoughSetSelector(SelectorMixin, _RoughSetSearch):
    """Keep the panel: the genes that occur most often in the subsets, or those of the stepwise model.

    The parameters are the options of ``pathsieve genes``. After ``fit``, ``genes_`` holds the kept
    columns, best first; ``feature_importances_`` every column's occurrence; and ``subsets_`` an array
    of column subsets for each of ``radii_``.
    """

    def _get_support_mask(self) -> Flags:
        check_is_fitted(self)
        return np.isin(np.arange(self.n_features_in_), self.genes_)


class RoughSetClassifier(ClassifierMixin, _RoughSetSearch):
    """Classify by the panel that `RoughSetSelector` keeps, or with ``model="ensemble"`` by every subset."""

    def decision_function(self, X: Any) -> Floats:
        """Samples × classes; with two classes, one score that is positive for the second."""
        scores = self._scores(X)
        return scores[:, 0] if scores.shape[1] == 1 else scores

    def predict(self, X: Any) -> Any:
        scores = self._scores(X)
        return self.classes_[self._signature.outcome.codes(scores)]

    def _scores(self, X: Any) -> Floats:
        check_is_fitted(self)
        X = validate_data(self, X, dtype=np.float64, ensure_all_finite="allow-nan", reset=False)
        return self._signature.scores(Study.from_arrays(X, None))
