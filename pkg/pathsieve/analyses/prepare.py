"""`prepare`: the clean tables, and checks of their quality."""

import numpy as np
import pandas as pd

from pathsieve.arrays import Flags, Floats, Ints
from pathsieve.options.prepare import PrepareOptions
from pathsieve.result import Result
from pathsieve.study import Classes, Study
from pathsieve.study.preprocessing import centre_and_spread

VARIABLE_GENES = 2000
COMPONENTS = 5
MIN_SAMPLES = 6  # to say what is usual among them
OUTLIER_DEVIATIONS = 5.0
OUTLIER_RATIO = 1.3  # of the usual distance; tight cohorts would otherwise flag harmless samples
DUPLICATE_RATIO = 0.4  # of the usual distance to the nearest sample
QUANTILES = {"q05": 0.05, "q25": 0.25, "median": 0.5, "q75": 0.75, "q95": 0.95}
BLOCK = 500


def run(study: Study, options: PrepareOptions) -> Result:
    profiles = _variable_profiles(study.values)
    nearest, distance = _nearest(profiles)
    outlying, duplicate = _flag(distance, profiles)
    places, shares = _components(profiles)
    quality = pd.DataFrame({"sample": study.samples, **_groupings(study), **_distributions(study.values)})
    quality = quality.assign(
        nearest=study.samples[nearest], distance=distance, outlying=outlying, near_duplicate=duplicate
    )
    quality[[f"pc{number + 1}" for number in range(len(shares))]] = places
    pairs = sorted({" and ".join(sorted(study.samples[[i, nearest[i]]])) for i in np.flatnonzero(duplicate)})
    summary = {
        "scale": study.preparation.scale,
        "scale_note": study.preparation.describe(),
        "missing_values": quality["missing"].sum(),
        "outlying": study.samples[outlying],
        "near_duplicates": pairs,
        "variance_explained": shares,
        "batch": study.design.batch_column,
    }
    return Result("prepare", summary, _clean_tables(study) | {"quality": quality})


def _clean_tables(study: Study) -> dict[str, pd.DataFrame]:
    expression = pd.DataFrame(study.values, columns=study.samples, copy=True)
    expression.insert(0, "gene", study.genes, allow_duplicates=True)
    samples = study.annotation.reindex(study.samples).reset_index(drop=True)
    classes = study.outcome if isinstance(study.outcome, Classes) else None
    if classes:
        samples[classes.name] = np.array(classes.levels, dtype=object)[classes.codes]
    samples.insert(0, "sample_id" if "sample" in samples else "sample", study.samples, allow_duplicates=True)
    tables = {"expression": expression, "samples": samples}
    if sources := study.preparation.sources:
        tables["probes"] = pd.DataFrame({"probe": list(sources.values()), "symbol": list(sources)})
    return tables


def _groupings(study: Study) -> dict[str, np.ndarray]:
    found = {}
    if isinstance(study.outcome, Classes):
        found["class"] = np.array(study.outcome.levels, dtype=object)[study.outcome.codes]
    if study.design.batch_column:
        found["batch"] = study.annotation.loc[study.samples, study.design.batch_column].to_numpy()
    return found


def _distributions(values: Floats) -> dict[str, np.ndarray]:
    rows = []
    for start in range(0, values.shape[1], 64):
        for sample in np.sort(values[:, start : start + 64].T.copy()):
            known = sample[: np.searchsorted(sample, np.nan)]
            quantiles = (
                np.interp(np.array([*QUANTILES.values()]) * (len(known) - 1), np.arange(len(known)), known)
                if len(known)
                else np.full(len(QUANTILES), np.nan)
            )
            rows.append([len(sample) - len(known), *quantiles])
    table = np.array(rows)
    return {"missing": table[:, 0].astype(np.int64), **dict(zip(QUANTILES, table[:, 1:].T, strict=True))}


def _variable_profiles(values: Floats) -> Floats:
    """Samples × the most variable genes, centred, with missing values at the mean."""
    centre, spread = centre_and_spread(values)
    rows = np.argsort(-spread, kind="stable")[:VARIABLE_GENES]
    return np.ascontiguousarray(np.nan_to_num(values[rows] - centre[rows, None]).T)


def _nearest(profiles: Floats) -> tuple[Ints, Floats]:
    """Each sample's nearest other sample, and their root-mean-square difference."""
    norms = (profiles**2).sum(axis=1)
    nearest = np.empty(len(profiles), dtype=np.int64)
    for start in range(0, len(profiles), BLOCK):
        squares = norms - 2 * profiles[start : start + BLOCK] @ profiles.T
        np.fill_diagonal(squares[:, start:], np.inf)
        nearest[start : start + BLOCK] = squares.argmin(axis=1)
    return nearest, np.sqrt(((profiles - profiles[nearest]) ** 2).mean(axis=1))


def _flag(distance: Floats, profiles: Floats) -> tuple[Flags, Flags]:
    """Samples far from every other, and samples with a near copy."""
    if len(distance) < MIN_SAMPLES or profiles.shape[1] < 20:
        return np.zeros(len(distance), dtype=bool), (distance == 0) & (len(distance) > 1)
    usual = np.median(distance)
    deviation = 1.4826 * np.median(np.abs(distance - usual))
    outlying = distance > max(usual + OUTLIER_DEVIATIONS * deviation, OUTLIER_RATIO * usual)
    # Where most samples have a copy, the usual nearest distance is no yardstick, but the overall spread is.
    return outlying, distance <= max(DUPLICATE_RATIO * usual, 0.1 * profiles.std())


def _components(profiles: Floats) -> tuple[Floats, Floats]:
    """Each sample's place on the first principal components, and their shares of the variance."""
    by_sample = len(profiles) <= profiles.shape[1]
    variances, vectors = np.linalg.eigh(profiles @ profiles.T if by_sample else profiles.T @ profiles)
    total = variances.sum() or 1.0
    variances, vectors = variances[::-1][:COMPONENTS].clip(0), vectors[:, ::-1][:, :COMPONENTS]
    places = vectors * np.sqrt(variances) if by_sample else profiles @ vectors
    signs = np.sign(places[np.abs(places).argmax(axis=0), np.arange(places.shape[1])])
    return (places * signs).round(6), (variances / total).round(6)
