"""Everything between a raw file and a model's input, fitted on training samples and stored."""

from typing import Self

import numpy as np
from pydantic import model_validator

from pathsieve.arrays import Floats, Ints, row_blocks
from pathsieve.study.covariate import Covariate
from pathsieve.study.preparation import Preparation
from pathsieve.study.stored import Stored
from pathsieve.study.study import Study


def centre_and_spread(rows: Floats) -> tuple[Floats, Floats]:
    """Each row's mean and standard deviation over its known values; a constant row has spread 0."""
    centre, spread = np.empty(len(rows)), np.empty(len(rows))
    for block in row_blocks(*rows.shape):
        centre[block], spread[block] = _moments(np.array(rows[block], dtype=np.float64, order="C"))
    return centre, np.where(spread > 1e-12 * np.abs(centre), spread, 0.0)


def _moments(rows: Floats) -> tuple[Floats, Floats]:
    """``rows`` is overwritten."""
    unknown = np.isnan(rows)
    count = rows.shape[1] - (unknown.sum(axis=1) if unknown.any() else 0)
    rows[unknown] = 0.0
    centre = rows.sum(axis=1) / np.maximum(count, 1)
    rows -= centre[:, None]
    rows[unknown] = 0.0
    return centre, np.sqrt(np.square(rows, out=rows).sum(axis=1) / np.maximum(count - 1, 1))


def standardise(rows: Floats, centre: Floats, spread: Floats) -> Floats:
    """Z-scores by row. Unknown values and constant rows become 0, the training mean."""
    z_scores = rows - centre[:, None]
    z_scores /= np.where(spread > 0, spread, np.inf)[:, None]
    z_scores[np.isnan(z_scores)] = 0.0
    return z_scores


def z_scores_of(rows: Floats) -> Floats:
    """Each row standardised by its own mean and spread."""
    return standardise(rows, *centre_and_spread(rows))


class Preprocessing(Stored):
    """A model's features are the z-scores of ``genes``, then those of the covariates' terms."""

    preparation: Preparation
    genes: tuple[str, ...]
    covariates: tuple[Covariate, ...] = ()
    centre: tuple[float, ...]
    spread: tuple[float, ...]

    @model_validator(mode="after")
    def _one_value_per_feature(self) -> Self:
        if not len(self.features) == len(self.centre) == len(self.spread):
            raise ValueError("genes, centres and spreads differ in number")
        return self

    @classmethod
    def fit(cls, study: Study, genes: Ints, *, with_covariates: bool = False) -> Self:
        """``genes`` are positions in the study, in the order in which the model takes them."""
        names = tuple(study.genes[genes])
        centre, spread = centre_and_spread(_rows(study, genes, with_covariates))
        return cls(
            preparation=study.preparation.restricted_to(names),
            genes=names,
            covariates=study.design.covariates if with_covariates else (),
            centre=tuple(centre),
            spread=tuple(spread),
        )

    @property
    def features(self) -> list[str]:
        return [*self.genes, *(term for covariate in self.covariates for term in covariate.terms)]

    def transform(self, study: Study) -> Floats:
        """Samples × features, for a study that was prepared as the training study was."""
        rows = _rows(study, study.gene_positions(self.genes), bool(self.covariates))
        return np.ascontiguousarray(standardise(rows, np.array(self.centre), np.array(self.spread)).T)


def _rows(study: Study, genes: Ints, with_covariates: bool) -> Floats:
    rows = study.values[genes]
    return np.vstack([rows, study.design.covariate_values.T]) if with_covariates else rows
