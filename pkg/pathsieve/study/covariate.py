"""A column to adjust for, and how its cells become numbers."""

from typing import Self

import numpy as np
import pandas as pd

from pathsieve.arrays import Floats
from pathsieve.errors import InputError, some
from pathsieve.study.stored import Stored


class Covariate(Stored):
    """A numeric column, or a categorical one whose first level is the reference."""

    column: str
    levels: tuple[str, ...] | None = None

    @classmethod
    def of(cls, cells: pd.Series) -> Self:
        """Numeric when every known cell is a number; ``cells`` is a named column with NaN for unknown."""
        known = cells.dropna()
        is_number = pd.to_numeric(known.astype(str), errors="coerce").notna()
        levels = tuple(sorted(set(known.astype(str))))
        if len(levels) < 2:
            raise InputError(f"Covariate '{cells.name}' is the same for every sample. Leave it out.")
        if is_number.all():
            return cls(column=str(cells.name))
        if known[is_number].nunique() > 10 and is_number.mean() > 0.5:
            raise InputError(
                f"Covariate '{cells.name}' holds numbers, but also {some(known[~is_number].unique())}. "
                "Make those cells numbers, or empty."
            )
        if len(levels) > len(cells) / 2:
            raise InputError(
                f"Covariate '{cells.name}' has {len(levels)} categories ({some(levels)}) for {len(cells)} "
                "samples. Write numbers without units, merge categories, or use --group for patients."
            )
        return cls(column=str(cells.name), levels=levels)

    @property
    def terms(self) -> list[str]:
        return [self.column] if self.levels is None else [f"{self.column}={x}" for x in self.levels[1:]]

    def encode(self, cells: pd.Series) -> Floats:
        """Samples × terms, with NaN where the value is unknown."""
        text = cells.astype(str).where(cells.notna())
        if self.levels is None:
            numbers = pd.to_numeric(text, errors="coerce").to_numpy(dtype=float)
            understood, encoded = np.isfinite(numbers), numbers[:, None]
        else:
            understood = text.isin(self.levels).to_numpy()
            encoded = np.column_stack([np.where(understood, text == x, np.nan) for x in self.levels[1:]])
        strange = text[text.notna().to_numpy() & ~understood].unique()
        if len(strange):
            expected = some(self.levels) if self.levels else "numbers"
            raise InputError(f"Covariate '{self.column}' holds {some(strange)}; expected {expected}.")
        return np.asarray(encoded, dtype=np.float64)
