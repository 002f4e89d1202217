"""The papers' baseline classifiers, and scores from any classifier of scikit-learn's kind."""

from typing import Any

import numpy as np

from pathsieve.arrays import Floats, Ints
from pathsieve.errors import InputError

WEIGHT_DECAY = 0.01


def standard_classifier(name: str, trees: int) -> Any:
    from sklearn import discriminant_analysis, neighbors, neural_network, svm

    from pathsieve.baselines.forest import Forest

    match name:
        case "svm":
            return svm.SVC(kernel=_inner_products, C=1.0)
        case "lda":
            return discriminant_analysis.LinearDiscriminantAnalysis()
        case "1-nn" | "3-nn":
            return neighbors.KNeighborsClassifier(int(name[0]), algorithm="brute")
        case "neural-network":  # scikit-learn halves its penalty
            return neural_network.MLPClassifier(
                (3,), "logistic", solver="lbfgs", alpha=2 * WEIGHT_DECAY, max_iter=100
            )
        case "random-forest":
            return Forest(trees)
    raise KeyError(name)


def _inner_products(first: Floats, second: Floats) -> Floats:
    """The linear kernel as one matrix product, where libsvm would take the pairs one by one."""
    return first @ second.T


def fit_copy(classifier: Any, features: Floats, codes: Ints, seed: int) -> Any:
    """A fitted clone, seeded wherever it was left unseeded."""
    from sklearn.base import clone

    copy = clone(classifier)
    unseeded = [
        key for key, value in copy.get_params().items() if key.endswith("random_state") and value is None
    ]
    return (copy.set_params(**dict.fromkeys(unseeded, seed)) if unseeded else copy).fit(features, codes)


def classifier_scores(fitted: Any, features: Floats, n_classes: int) -> Floats:
    """Samples × columns: one, above 0 for the second of two classes, or one for each of more."""
    if hasattr(fitted, "decision_function"):
        scores = np.reshape(fitted.decision_function(features), (len(features), -1))
    else:
        has_shares = hasattr(fitted, "predict_proba")
        shares = fitted.predict_proba(features) if has_shares else np.eye(n_classes)[fitted.predict(features)]
        threshold = getattr(fitted, "best_threshold_", 0.5)
        scores = shares[:, 1:] - threshold if n_classes == 2 else shares
    if scores.shape[1] != (1 if n_classes == 2 else n_classes) or not np.isfinite(scores).all():
        raise InputError(f"{type(fitted).__name__} does not give one finite score for each class.")
    return np.asarray(scores, dtype=np.float64)


def features_used(fitted: Any, n_features: int) -> Ints:
    """Those that pass a pipeline's selectors and have a coefficient or importance; all, where that is unknown."""
    fitted, kept = getattr(fitted, "best_estimator_", fitted), np.arange(n_features)
    *steps, last = [step for _, step in getattr(fitted, "steps", [("", fitted)])]
    for step in steps:
        if hasattr(step, "get_support"):
            kept = kept[step.get_support()]
        elif not hasattr(step, "scale_"):  # anything but a scaler may mix the features
            return kept
    weights = getattr(last, "coef_", getattr(last, "feature_importances_", None))
    if not isinstance(weights, np.ndarray) or weights.shape[-1] != len(kept):
        return kept
    return np.asarray(kept[np.atleast_2d(weights).any(axis=0)])
