"""Options of `genes`."""

from typing import Annotated, Any, Self

from pydantic import BeforeValidator, Field, model_validator

from pathsieve.options.base import (
    AnalysisOptions,
    CommaList,
    Options,
    automatic_count,
    folds_option,
    input_file,
    option,
)
from pathsieve.options.study import CohortOptions, scaling_option

Conditions = Annotated[
    tuple[str, ...], BeforeValidator(lambda value: CohortOptions(expression="", where=value).where)
]
Radii = Annotated[tuple[Annotated[float, Field(ge=0, le=1)], ...], CommaList, Field(max_length=20)]

MOST_GENES = 30


class SearchOptions(Options):
    """The rough-set search. The defaults are the paper's."""

    model: str = option(
        "auto",
        "How the signature classifies.",
        choices={
            "auto": "neighbours, linear or, with several classes, stepwise, as the training samples prefer",
            "neighbours": "three nearest neighbours on the leading genes, as in the paper",
            "linear": "a linear discriminant on the leading genes, which stores no patient's values",
            "stepwise": "a linear discriminant on genes added one by one, for classes that need many genes",
            "ensemble": "a vote among all the subsets found, which needs many more genes",
        },
    )
    max_genes: int | None = option(
        None,
        "The largest panel to consider. Default: 30; for stepwise, 30 for each class after the first.",
        type=int,
        minimum=1,
        maximum=500,
    )
    panel_size: int | None = automatic_count(
        "Genes in the panel. Default: chosen by cross-validation.", 1, 500
    )
    preselect: int = option(
        300, "Genes that enter the search, by Kruskal-Wallis test.", minimum=2, maximum=5000, advanced=True
    )
    beam: int = option(500, "Subsets kept at each step.", minimum=1, maximum=5000, advanced=True)
    radii: Radii = option(
        (),
        "Neighbourhood radii, from 0 to 1. Default: the five best of 0, 0.01, ..., 1.",
        type=float,
        listed=True,
        advanced=True,
    )

    def most_genes(self, n_classes: int = 2) -> int:
        """The largest panel to try; only a stepwise one grows with the number of classes."""
        return self.panel_size or self.max_genes or MOST_GENES * (n_classes - 1)

    @model_validator(mode="after")
    def _panel_within_preselection(self) -> Self:
        if (self.panel_size or 0) > self.preselect:
            raise ValueError(f"--panel-size {self.panel_size} is above --preselect {self.preselect}")
        return self


class GenesOptions(SearchOptions, AnalysisOptions):
    test_expression: Any = input_file("expression", "Expression matrix of a separate cohort to test on.")
    test_samples: Any = input_file("samples", "Sample sheet or CLS file of that cohort.")
    test_chip: Any = input_file(
        "table", "That cohort's map to gene symbols, if its ids differ.", advanced=True
    )
    test_where: Conditions = option(
        (), "Keep only test samples with COLUMN=VALUE.", repeatable=True, advanced=True
    )
    scaling: str = scaling_option()
    permutations: int | None = automatic_count(
        "Reruns on shuffled labels; 0 skips the test. Default: 19, and 0 above 500 samples.", 0, 10_000
    )
    folds: int = folds_option()
    repeats: int | None = automatic_count(
        "Repeats of the cross-validation. Default: set from the number of samples.", 1, 100
    )

    @model_validator(mode="after")
    def _test_options_need_a_cohort(self) -> Self:
        described = self.test_samples is not None or self.test_chip is not None or self.test_where
        if self.test_expression is None and (described or self.scaling != "stored"):
            raise ValueError("--test-samples, --test-chip, --test-where and --scaling need --test-expression")
        return self
