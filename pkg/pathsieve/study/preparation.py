"""How a raw matrix became log-scale genes. None of it looks at the outcome."""

from collections.abc import Sequence
from typing import Literal, Self

import numpy as np
from pydantic import Field, NonNegativeFloat, model_validator

from pathsieve.arrays import Floats
from pathsieve.study.stored import Stored

Scale = Literal["counts", "linear", "log"]


class Landmarks(Stored):
    """The mean and spread of some ordinary genes, against which a new cohort's scale is checked."""

    genes: tuple[str, ...] = ()
    centre: tuple[float, ...] = ()
    spread: tuple[NonNegativeFloat, ...] = ()

    @model_validator(mode="after")
    def _one_value_per_gene(self) -> Self:
        if not len(self.genes) == len(self.centre) == len(self.spread):
            raise ValueError("landmark genes, centres and spreads differ in number")
        return self


class Preparation(Stored):
    """Unless already logged, a value becomes log2(max(x, floor) + offset), counts first as CPM."""

    scale: Scale = "log"
    floor: NonNegativeFloat = 0.0
    offset: NonNegativeFloat = 0.0
    sources: dict[str, str] = Field(default_factory=dict)  # gene -> the probe that stands for it
    landmarks: Landmarks = Landmarks()

    @model_validator(mode="after")
    def _log_is_finite(self) -> Self:
        if self.scale != "log" and not self.floor + self.offset > 0:
            raise ValueError("a floor or an offset is needed before the log")
        return self

    def restricted_to(self, genes: Sequence[str]) -> Self:
        if not self.sources:
            return self
        kept = {gene: self.sources[gene] for gene in (*genes, *self.landmarks.genes) if gene in self.sources}
        return self.model_copy(update={"sources": kept})

    def take_logs(self, values: Floats) -> None:
        """Put features × samples on the log scale, in place. No sample affects another."""
        if self.scale == "log":
            return
        if self.scale == "counts":
            values *= 1e6 / library_sizes(values)
        np.maximum(values, self.floor, out=values)
        values += self.offset
        np.log2(values, out=values)

    def describe(self) -> str:
        if self.scale == "log":
            return "Values are taken to be on a log scale, and are used as they are."
        if self.scale == "counts":
            return f"Values are read counts, and become log2(counts per million + {self.offset:g})."
        if self.offset:
            return f"Values are on a linear scale, and become log2(x + {self.offset:g})."
        return (
            f"Values are on a linear scale: they are raised to at least {self.floor:g}, then logged (base 2)."
        )


def library_sizes(counts: Floats) -> Floats:
    totals: Floats = counts.sum(axis=0)
    return np.nansum(counts, axis=0) if np.isnan(totals).any() else totals
