"""How many folds, repeats and permutations a study gets by default."""

from dataclasses import dataclass
from typing import NamedTuple, Self

from pathsieve.options.pathways import PathwaysOptions

SMALL, LARGE = 150, 600  # samples
RANDOM_SETS = 100  # of each size; in larger studies they would be most of the work, so there are fewer


class Budget(NamedTuple):
    repeats: int
    shuffled_repeats: int  # fewer repeats widen the null, which errs on the safe side
    null_values: int  # permutations × sets
    permutations: range
    signature_repeats: int
    signature_permutations: int


def _budget(options: PathwaysOptions, n_samples: int) -> Budget:
    """The papers' methods cost ten to a thousand times as much as the default."""
    if options.method != "l1-path" or options.as_published:
        repeats = 2 if n_samples <= SMALL and not options.as_published else 1
        return Budget(repeats, repeats, 10_000, range(40, 200), repeats, 19)
    if n_samples <= SMALL:
        return Budget(15, 5, 50_000, range(90, 1000), 5, 39)
    if n_samples <= LARGE:
        return Budget(10, 3, 30_000, range(40, 200), 2, 19)
    return Budget(6, 2, 10_000, range(30, 200), 1, 19)


@dataclass(frozen=True)
class Effort:
    folds: int
    repeats: int
    shuffled_repeats: int
    permutations: int
    signature_repeats: int
    signature_permutations: int
    association_permutations: int
    random_sets: int

    @classmethod
    def of(cls, options: PathwaysOptions, n_samples: int, n_sets: int, n_contrasts: int = 1) -> Self:
        budget, asked = _budget(options, n_samples), options.permutations
        # With fewer than 20 for each class, no lone pathway could reach an FDR of 0.05.
        automatic = max(_within(budget.null_values // n_sets, budget.permutations), 21 * n_contrasts)
        permutations = automatic if asked is None else asked
        return cls(
            folds=options.folds or (10 if options.as_published else 5),
            repeats=options.repeats or budget.repeats,
            shuffled_repeats=options.repeats or budget.shuffled_repeats,
            permutations=permutations,
            signature_repeats=min(options.repeats or budget.signature_repeats, 5),
            signature_permutations=min(permutations, max(budget.signature_permutations, (asked or 0) // 4)),
            association_permutations=_within(-(-n_sets * n_contrasts // 40), range(10, 100)) * 1000
            if permutations
            else 0,
            random_sets=RANDOM_SETS // (1 if n_samples <= SMALL else 2 if n_samples <= LARGE else 4),
        )


def _within(value: int, limits: range) -> int:
    return min(max(value, limits.start), limits.stop)
