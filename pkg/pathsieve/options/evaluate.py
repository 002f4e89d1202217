"""Options of `evaluate`."""

from typing import Any

from pathsieve.options.base import RunOptions, automatic_count, folds_option, input_file, option


class EvaluateOptions(RunOptions):
    genes: Any = input_file(
        "gene_list",
        "The gene list: one on each line, a table with a gene column, or a signature.",
        required=True,
    )
    backward: bool = option(
        False, "Drop the genes that add least, by backward selection inside each training fold."
    )
    random_lists: int = option(
        99, "Random lists of the same size to compare with; 0 skips them.", minimum=0, maximum=10_000
    )
    horizon: float | None = option(
        None,
        "For survival: call an event by this time a poor outcome, for risk groups and backward selection.",
        type=float,
        minimum=0,
        advanced=True,
    )
    permutations: int = option(
        99, "Reruns on shuffled outcomes; 0 skips the test.", minimum=0, maximum=100_000, advanced=True
    )
    folds: int = folds_option()
    repeats: int | None = automatic_count(
        "Repeats of the cross-validation. Default: 5; with --backward, 2.", 1, 100
    )
