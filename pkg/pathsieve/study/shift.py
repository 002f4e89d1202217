"""Whether a new cohort's values are comparable with those that a signature was trained on."""

from dataclasses import dataclass

import numpy as np

from pathsieve.arrays import Flags, Floats, Names
from pathsieve.study.preparation import Landmarks
from pathsieve.study.preprocessing import Preprocessing, centre_and_spread

N_LANDMARKS, MIN_LANDMARKS = 100, 20
# Root-mean-square z-scores. Within a study, landmarks give about 1 and stay under 3.
LANDMARK_LIMIT, LANDMARK_MEDIAN_LIMIT = 3.0, 2.0
# A signature's genes were chosen for differing, and a rare class lies far from their mean.
SIGNATURE_LIMIT, SIGNATURE_MEDIAN_LIMIT = 6.0, 3.0
MIN_FOR_MEDIAN = 5
ABSENT_LANDMARKS, RAISED_LOG = 0.1, 0.25  # a share of them; log2 counts per million
Z_CAP = 8.0  # so that one gene that hardly varied in training does not decide


def choose_landmarks(values: Floats, genes: Names) -> Landmarks:
    """Genes spread evenly through the alphabet, which has nothing to do with the outcome."""
    rows = np.unique(np.linspace(0, len(genes) - 1, N_LANDMARKS).astype(np.int64))
    centre, spread = centre_and_spread(values[rows])
    return Landmarks(genes=tuple(genes[rows]), centre=tuple(centre.round(4)), spread=tuple(spread.round(6)))


@dataclass(frozen=True, eq=False)
class Shift:
    distance: Floats  # each sample's root-mean-square z
    unlike: Flags  # samples too far from the training data to be classified
    whole_cohort: bool

    @classmethod
    def measure(cls, values: Floats, landmark_values: Floats, preprocessing: Preprocessing) -> "Shift":
        n_genes, marks = len(preprocessing.genes), preprocessing.preparation.landmarks
        own = _distance(values, preprocessing.centre[:n_genes], preprocessing.spread[:n_genes])
        unlike, distance, median_limit = own > SIGNATURE_LIMIT, own, SIGNATURE_MEDIAN_LIMIT
        if (~np.isnan(landmark_values)).any(axis=1).sum() >= MIN_LANDMARKS:
            distance = _distance(landmark_values, marks.centre, marks.spread)
            unlike |= distance > LANDMARK_LIMIT
            median_limit = LANDMARK_MEDIAN_LIMIT if len(own) >= MIN_FOR_MEDIAN else LANDMARK_LIMIT
        whole_cohort = bool(unlike.mean() > 0.5 or np.median(distance) > median_limit)
        return cls(np.where(own > SIGNATURE_LIMIT, np.maximum(own, distance), distance), unlike, whole_cohort)


def _distance(values: Floats, centre: tuple[float, ...], spread: tuple[float, ...]) -> Floats:
    varied = np.array(spread) > 0
    z = (values[varied] - np.array(centre)[varied, None]) / np.array(spread)[varied, None]
    known = np.maximum(np.count_nonzero(~np.isnan(z), axis=0), 1)
    distance: Floats = np.sqrt(np.nansum(z.clip(-Z_CAP, Z_CAP) ** 2, axis=0) / known)
    return distance


def lacks_reads(landmark_values: Floats, marks: Landmarks) -> bool:
    """Whether counts cover only some genes, which raises the others' counts per million all alike."""
    offsets = landmark_values - np.array(marks.centre)[:, None]
    absent = np.isnan(offsets).all(axis=1)
    return bool(not absent.all() and absent.mean() > ABSENT_LANDMARKS and np.nanmedian(offsets) > RAISED_LOG)


def shifted_covariates(values: Floats, preprocessing: Preprocessing) -> dict[str, Shift]:
    """Each numeric covariate's distance from training, given samples × terms. Other units show here."""
    shifts, term, n_genes = {}, 0, len(preprocessing.genes)
    for covariate in preprocessing.covariates:
        centre, spread = preprocessing.centre[n_genes + term], preprocessing.spread[n_genes + term]
        distance = np.abs(values[:, term] - centre) / (spread or np.inf)
        if covariate.levels is None and len(known := distance[~np.isnan(distance)]):
            limit = SIGNATURE_MEDIAN_LIMIT if len(known) >= MIN_FOR_MEDIAN else SIGNATURE_LIMIT
            whole_cohort = bool(np.median(known) > limit)
            shifts[covariate.column] = Shift(distance, distance > SIGNATURE_LIMIT, whole_cohort)
        term += len(covariate.terms)
    return shifts


def rescale(values: Floats, preprocessing: Preprocessing) -> Floats:
    """Give each gene, across this cohort, the mean and spread that it had in training."""
    centre, spread = centre_and_spread(values)
    z = (values - centre[:, None]) / np.where(spread > 0, spread, np.nan)[:, None]
    stored_centre, stored_spread = (
        np.array(x)[: len(values), None] for x in (preprocessing.centre, preprocessing.spread)
    )
    rescaled: Floats = stored_centre + stored_spread * z
    return rescaled
