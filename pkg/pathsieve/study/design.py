"""Patients, batches and covariates: the only source of splits and permutations."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Self

import numpy as np
import pandas as pd

from pathsieve.arrays import Floats, Ints
from pathsieve.errors import InputError, some
from pathsieve.study.covariate import Covariate
from pathsieve.study.outcome import Classes, Outcome

MIN_PER_CLASS = 4  # an outer fold, an inner fold and two samples to train on
NEVER_HELD_OUT = -1


@dataclass(frozen=True, eq=False)
class Design:
    """Without a declared design, each sample is its own group and all share one batch."""

    groups: Ints
    batches: Ints
    covariate_values: Floats  # samples × terms
    covariates: tuple[Covariate, ...] = ()
    group_column: str | None = None
    batch_column: str | None = None

    @classmethod
    def plain(cls, n_samples: int) -> Self:
        return cls(np.arange(n_samples), np.zeros(n_samples, dtype=np.int64), np.empty((n_samples, 0)))

    @classmethod
    def from_table(
        cls,
        annotation: pd.DataFrame,
        group: str | None = None,
        batch: str | None = None,
        covariates: Sequence[str | Covariate] = (),
    ) -> Self:
        """Read the named columns. A new cohort passes the signature's `Covariate` objects."""
        design = cls.plain(len(annotation))
        coded = tuple(Covariate.of(annotation[x]) if isinstance(x, str) else x for x in covariates)
        return cls(
            _codes(annotation[group], "--group") if group else design.groups,
            _codes(annotation[batch], "--batch") if batch else design.batches,
            np.hstack([design.covariate_values, *(x.encode(annotation[x.column]) for x in coded)]),
            coded,
            group,
            batch,
        )

    def take(self, samples: Ints) -> Self:
        return replace(
            self,
            groups=self.groups[samples],
            batches=self.batches[samples],
            covariate_values=self.covariate_values[samples],
        )

    @property
    def adjusts(self) -> bool:
        return bool(self.covariates or self.batch_column)

    def unpenalised(self) -> Floats:
        """Columns × samples: the covariates' terms, then batch indicators."""
        indicators = self.batches == np.unique(self.batches)[1:, None]
        return np.ascontiguousarray(np.vstack([self.covariate_values.T, indicators]), dtype=np.float64)

    def check(self, outcome: Outcome) -> None:
        """Stop if the design leaves nothing to learn about the outcome."""
        for contrast in outcome.contrasts():
            if not isinstance(contrast, Classes):
                continue
            share = np.bincount(self.batches, contrast.codes) / np.maximum(np.bincount(self.batches), 1)
            if self.batch_column and not ((share > 0) & (share < 1)).any():
                raise InputError(
                    f"No batch in '{self.batch_column}' holds both '{contrast.levels[1]}' and another class, "
                    "so biology cannot be told from batch. Only new samples in mixed batches can mend that."
                )
        if any(covariate.column == outcome.name for covariate in self.covariates):
            raise InputError(f"'{outcome.name}' is the outcome, so it cannot also be a covariate.")

    def independent_counts(self, outcome: Outcome) -> dict[str, int]:
        """How many patients each kind of informative sample comes from."""
        return {kind: len(np.unique(self.groups[rows])) for kind, rows in outcome.informative().items()}

    def usable_folds(self, outcome: Outcome, folds: int) -> tuple[int, list[str]]:
        """As many of the folds as the smallest class can fill, and a notice if that is fewer."""
        kind, smallest = min(self.independent_counts(outcome).items(), key=lambda item: item[1])
        units = "patients" if self.group_column else "samples"
        if smallest < MIN_PER_CLASS:
            remedy = " Leave it out or merge it with --classes." if isinstance(outcome, Classes) else ""
            raise InputError(
                f"Too few {units} {kind}: {smallest}, and the minimum is {MIN_PER_CLASS}.{remedy}"
            )
        if smallest >= folds:
            return folds, []
        return smallest, [f"Using {smallest} folds, not {folds}: there are only {smallest} {units} {kind}."]

    def split(self, outcome: Outcome, folds: int, repeats: int, random: np.random.Generator) -> Ints:
        """Repeats × samples of fold numbers, stratified by outcome and batch, with groups kept whole."""
        patient, kind, batch = self._patients(outcome)
        assigned = np.empty((repeats, len(kind)), dtype=np.int64)
        for row in assigned:
            row[np.lexsort((random.random(len(kind)), batch, kind))] = np.arange(len(kind)) % folds
        return np.ascontiguousarray(assigned[:, patient])

    def hold_out(self, outcome: Outcome, share: float, repeats: int, random: np.random.Generator) -> Ints:
        """Like `split`, with one fold (0) that holds ``share`` of the patients."""
        patient, kind, batch = self._patients(outcome)
        assigned = np.empty((repeats, len(kind)), dtype=np.int64)
        for row in assigned:
            held = np.diff(np.floor(random.random() + share * np.arange(len(kind) + 1))) > 0
            row[np.lexsort((random.random(len(kind)), batch, kind))] = np.where(held, 0, NEVER_HELD_OUT)
        return np.ascontiguousarray(assigned[:, patient])

    def permutations(self, outcome: Outcome, count: int, random: np.random.Generator) -> Ints:
        """Count × samples: for each sample, the one whose outcome and covariates it receives.

        Outcomes move only within batches. They are swapped within patients who have several classes;
        other patients trade places whole.
        """
        patient, swap_blocks, trade_blocks = self._exchangeable(outcome)
        donors = _shuffle_within(swap_blocks, count, random)
        if len(trade_blocks) == len(patient):
            return _shuffle_within(trade_blocks[patient], count, random)
        by_patient = np.argsort(patient, kind="stable")
        sizes = np.bincount(patient)
        first = np.cumsum(sizes) - sizes
        place = np.argsort(by_patient) - first[patient]
        partner = _shuffle_within(trade_blocks, count, random)[:, patient]
        traded = by_patient[first[partner] + place % sizes[partner]]
        return np.take_along_axis(donors, traded, axis=1)

    def distinct_permutations(self, outcome: Outcome) -> int:
        """How many different outcomes `permutations` can give."""
        patient, swap_blocks, trade_blocks = self._exchangeable(outcome)
        values = outcome.codes if isinstance(outcome, Classes) else np.arange(len(patient))
        first_sample = np.unique(patient, return_index=True)[1]
        return _arrangements(swap_blocks, values) * _arrangements(trade_blocks, values[first_sample])

    def _patients(self, outcome: Outcome) -> tuple[Ints, Ints, Ints]:
        """Each sample's patient, and codes for each patient's combination of strata and of batches."""
        patient = np.unique(self.groups, return_inverse=True)[1]
        return patient, _combination(patient, outcome.strata), _combination(patient, self.batches)

    def _exchangeable(self, outcome: Outcome) -> tuple[Ints, Ints, Ints]:
        """Each sample's patient; the blocks within which samples swap; those within which patients trade."""
        patient, _, batch = self._patients(outcome)
        mixed = np.zeros(len(batch), dtype=bool)
        if isinstance(outcome, Classes):
            one_code = np.empty(len(batch), dtype=np.int64)
            one_code[patient] = outcome.codes
            mixed[patient[outcome.codes != one_code[patient]]] = True
        own_block = -1 - np.arange(len(patient))
        swap_blocks = np.where(mixed[patient], patient * (self.batches.max() + 1) + self.batches, own_block)
        return patient, swap_blocks, np.where(mixed, own_block[: len(batch)], batch)


def _codes(cells: pd.Series, flag: str) -> Ints:
    if cells.isna().any():
        raise InputError(
            f"{flag} column '{cells.name}' is empty for {some(cells.index[cells.isna()])}. "
            "Fill it in, or remove those samples."
        )
    return np.unique(cells.astype(str).to_numpy(dtype=str), return_inverse=True)[1].astype(np.int64)


def _combination(patient: Ints, values: Ints) -> Ints:
    """For each patient, a code for the set of values among their samples."""
    codes = np.zeros(patient.max() + 1, dtype=np.int64)
    codes[patient] = values
    if (codes[patient] == values).all():
        return codes
    present = np.zeros((len(codes), values.max() + 1), dtype=bool)
    present[patient, values] = True
    return np.unique(present[:, ::-1], axis=0, return_inverse=True)[1].ravel()


def _shuffle_within(blocks: Ints, count: int, random: np.random.Generator) -> Ints:
    order = np.argsort(blocks, kind="stable")
    rank = np.unique(blocks[order], return_inverse=True)[1]
    shuffled = np.empty((count, len(blocks)), dtype=np.int64)
    shuffled[:, order] = order[np.argsort(2 * rank + random.random(shuffled.shape), axis=1)]
    return shuffled


def _arrangements(blocks: Ints, values: Ints) -> int:
    sizes = np.unique(blocks, return_counts=True)[1]
    alike = np.unique(np.column_stack([blocks, values]), axis=0, return_counts=True)[1]
    return math.prod(map(math.factorial, sizes)) // math.prod(map(math.factorial, alike))
