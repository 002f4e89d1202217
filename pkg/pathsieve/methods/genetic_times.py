"""Support vector regression of the time of the event."""

from collections.abc import Sequence

import numpy as np

from pathsieve.arrays import Floats
from pathsieve.study import Preprocessing, Study

MIN_EVENTS = 6
TUNING_EVENTS = 600  # a fit's time grows with the square of the patients
GRID = {"C": [0.125, 1.0, 8.0], "gamma": [1 / 128, 1 / 32, 1 / 8]}


def predict_event_times(training: Study, new: Study, genes: Sequence[str]) -> Floats:
    """Learned from the patients whose time is known, those with an event; NaN if they are too few."""
    from sklearn.model_selection import GridSearchCV, KFold
    from sklearn.svm import SVR

    outcome = training.survival
    times = outcome.time[outcome.event]
    if len(times) < MIN_EVENTS or np.ptp(times) == 0:
        return np.full(len(new.samples), np.nan)
    preprocessing = Preprocessing.fit(training, training.gene_positions(genes))
    tuning = np.sort(np.random.default_rng(0).permutation(len(times))[:TUNING_EVENTS])
    folds = [(tuning[a], tuning[b]) for a, b in KFold(3, shuffle=True, random_state=0).split(tuning)]
    regression = GridSearchCV(SVR(epsilon=0.1), GRID, scoring="neg_mean_absolute_error", cv=folds)
    regression.fit(preprocessing.transform(training)[outcome.event], (times - times.mean()) / times.std())
    return np.maximum(regression.predict(preprocessing.transform(new)) * times.std() + times.mean(), 0.0)  # type: ignore[no-any-return]
