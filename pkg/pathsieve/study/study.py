"""A checked study, ready for any analysis."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, Self

import numpy as np
import pandas as pd

from pathsieve.arrays import Flags, Floats, Ints, Names
from pathsieve.errors import InputError
from pathsieve.study.design import Design
from pathsieve.study.outcome import Classes, Outcome, Survival
from pathsieve.study.preparation import Preparation


@dataclass(frozen=True, eq=False, repr=False)
class Study:
    """Log-scale expression with its outcome and design. Samples and genes are sorted by id.

    Only steps that ignore the outcome have been applied. Missing values are still NaN, and genes are
    not standardised: both are learned from training samples.
    """

    values: Floats  # genes × samples, C-contiguous
    genes: Names
    samples: Names
    outcome: Outcome | None
    design: Design
    preparation: Preparation = field(default_factory=Preparation)
    annotation: pd.DataFrame = field(default_factory=pd.DataFrame)  # the sample sheet, by sample id
    notices: tuple[str, ...] = ()
    inputs: Mapping[str, Mapping[str, str]] = field(default_factory=dict)  # option -> name, sha256
    settings: Mapping[str, Any] = field(default_factory=dict)

    @classmethod
    def from_arrays(cls, x: Floats, outcome: Outcome | None, design: Design | None = None) -> Self:
        """Wrap a samples × genes matrix, naming both by position."""
        samples, genes = (np.array([f"{i:06d}" for i in range(size)], dtype=object) for size in x.shape)
        values = np.ascontiguousarray(x.T, dtype=np.float64)
        return cls(values, genes, samples, outcome, design or Design.plain(len(samples)))

    def __repr__(self) -> str:
        return f"<Study: {len(self.genes):,} genes × {len(self.samples):,} samples>"

    @property
    def target(self) -> Outcome:
        """The outcome, for an analysis that cannot do without one."""
        if self.outcome is None:
            raise InputError(
                "This needs an outcome. Give --samples with --label, or with --time and --event."
            )
        return self.outcome

    @property
    def classes(self) -> Classes:
        if not isinstance(self.outcome, Classes):
            raise InputError("This needs classes. Give --label, without --time and --event.")
        return self.outcome

    @property
    def survival(self) -> Survival:
        if not isinstance(self.outcome, Survival):
            raise InputError("This needs follow-up. Give --time and --event.")
        return self.outcome

    def take(self, samples: Ints | Flags) -> Self:
        """The given samples alone. The sample sheet stays whole: look rows up by id."""
        samples = np.arange(len(self.samples))[samples]
        return replace(
            self,
            values=self.values.take(samples, axis=1),
            samples=self.samples[samples],
            outcome=self.outcome.take(samples) if self.outcome else None,
            design=self.design.take(samples),
        )

    def take_genes(self, genes: Ints) -> Self:
        """The given genes alone; ``genes`` ascends."""
        return replace(self, values=self.values[genes], genes=self.genes[genes])

    def gene_positions(self, genes: Sequence[str]) -> Ints:
        positions = np.searchsorted(self.genes, np.array(genes, dtype=object)).clip(max=len(self.genes) - 1)
        if self.genes[positions].tolist() != list(genes):
            raise KeyError(sorted(set(genes) - set(self.genes)))
        return positions

    def permuted(self, random: np.random.Generator) -> Self:
        """The outcome, with the covariates, shuffled as far as the design allows."""
        donors = self.design.permutations(self.target, 1, random)[0]
        design = replace(self.design, covariate_values=self.design.covariate_values[donors])
        return replace(self, outcome=self.target.take(donors), design=design)
