"""The options that describe a study."""

from typing import Annotated, Any

from pydantic import BeforeValidator

from pathsieve.options.base import NameList, Options, input_file, option


def _one_or_several(value: object) -> object:
    if isinstance(value, dict):
        return tuple(f"{column}={cell}" for column, cell in value.items())
    return (value,) if isinstance(value, str) else value


def scaling_option() -> Any:
    return option(
        "stored",
        "How a new cohort's genes are standardised.",
        choices={
            "stored": "as in training; for samples measured the same way, even a single one",
            "cohort": "within the new cohort; for another platform or laboratory, with at least 20 samples",
        },
    )


class CohortOptions(Options):
    """What both a study and a new cohort for a signature take."""

    expression: Any = input_file(
        "expression", "Expression matrix: a table, xlsx, GCT, RES, GEO series matrix or h5ad.", required=True
    )
    samples: Any = input_file("samples", "Sample sheet or CLS file.")
    label: str | None = option(None, "Column that holds the classes.", role="column")
    positive: str | None = option(None, "The class that counts as positive.")
    time: str | None = option(None, "Column that holds the follow-up time.", role="column")
    event: str | None = option(None, "Column that says whether the event happened.", role="column")
    event_value: str | None = option(None, "The value of --event that marks an event.", advanced=True)
    classes: str | None = option(
        None, "Classes to keep or merge: A+B,C compares A and B together with C.", advanced=True
    )
    where: Annotated[tuple[str, ...], BeforeValidator(_one_or_several)] = option(
        (), "Keep only samples with COLUMN=VALUE.", repeatable=True, advanced=True
    )
    chip: Any = input_file(
        "table", "Map from probes or other ids to gene symbols, or human for the bundled map."
    )
    decimal: str | None = option(
        None,
        "Needed only where a number such as 1,234 could be read either way.",
        choices={".": "point", ",": "comma"},
        advanced=True,
    )
    scale: str = option(
        "auto",
        "Scale of the expression values.",
        choices={
            "auto": "recognised from the values",
            "counts": "read counts, which become log-CPM",
            "linear": "intensities, ratios, FPKM or TPM, which are logged",
            "log": "already logged",
        },
        advanced=True,
    )


class StudyOptions(CohortOptions):
    group: str | None = option(
        None,
        "Column that names the patient, if some have several samples; none for no grouping.",
        role="column",
    )
    batch: str | None = option(
        None, "Column that names the batch, such as the run or the hospital.", role="column"
    )
    covariates: NameList = option((), "Columns to adjust for, such as age.", role="column", listed=True)
    restrict_to: Any = input_file(
        "expression",
        "Another cohort's expression matrix: use only the genes that it measures too.",
        advanced=True,
    )
