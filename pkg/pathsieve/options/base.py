"""How an option is declared. The command line, Galaxy's forms and `settings` all derive from this."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Annotated, Any, Literal, Self

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, ValidationError, field_validator

from pathsieve.errors import InputError

ALPHA = 0.05  # the level of every verdict; no option changes it

# file: an input (in Python also an object); column: names columns of the sample sheet;
# setting: anything else that can change the result; runtime: never changes it.
Role = Literal["file", "column", "setting", "runtime"]
FileKind = Literal["expression", "samples", "gene_sets", "gene_list", "signature", "table"]


def _split_commas(value: object) -> object:
    if isinstance(value, str):
        return tuple(part.strip() for part in value.split(",") if part.strip())
    return (value,) if isinstance(value, int | float) else value


# A list that may also be typed as "a,b,c". Declare such options with ``listed=True``.
CommaList = BeforeValidator(_split_commas)
NameList = Annotated[tuple[str, ...], CommaList]


@dataclass(frozen=True)
class Declaration:
    """What an interface needs to know to offer one option."""

    help: str
    role: Role
    type: type
    default: Any
    choices: Mapping[str, str] | None  # value -> when to choose it
    minimum: float | None
    maximum: float | None
    listed: bool  # several values, separated by commas
    repeatable: bool  # the flag may be given several times
    advanced: bool
    file_kind: FileKind | None
    name: str = ""

    @property
    def flag(self) -> str:
        return flag_of(self.name)

    @property
    def required(self) -> bool:
        return self.default is ...


def flag_of(name: str) -> str:
    return "--" + name.replace("_", "-")


def option(
    default: Any,
    help: str,
    *,
    type: type | None = None,
    role: Role = "setting",
    choices: Mapping[str, str] | None = None,
    minimum: float | None = None,
    maximum: float | None = None,
    listed: bool = False,
    repeatable: bool = False,
    advanced: bool = False,
    file_kind: FileKind | None = None,
) -> Any:
    """Declare an option; a default of ``...`` makes it required.

    ``type`` is needed only for a number whose default is None or required.
    """
    scalar = type or (default.__class__ if isinstance(default, int | float) else str)
    declaration = Declaration(
        help, role, scalar, default, choices, minimum, maximum, listed, repeatable, advanced, file_kind
    )
    field = Field(default, description=help, ge=minimum, le=maximum)
    field.metadata.append(declaration)
    return field


def input_file(kind: FileKind, help: str, *, required: bool = False, **settings: Any) -> Any:
    """Declare an input. Annotate it ``Any``: Python callers may pass an object for the path."""
    return option(... if required else None, help, role="file", file_kind=kind, **settings)


class Options(BaseModel):
    """The validated, frozen options of one command."""

    model_config = ConfigDict(frozen=True, extra="forbid", coerce_numbers_to_str=True, allow_inf_nan=False)

    @classmethod
    def declarations(cls) -> list[Declaration]:
        """Every option, the command's own before those that it inherits."""
        own_first = [name for base in cls.__mro__ for name in vars(base).get("__annotations__", {})]
        return [
            replace(item, name=name)
            for name in dict.fromkeys([*own_first, *cls.model_fields])
            if name in cls.model_fields
            for item in cls.model_fields[name].metadata
            if isinstance(item, Declaration)
        ]

    @classmethod
    def parse(cls, **values: Any) -> Self:
        """Validate a user's values; None stands for the default."""
        try:
            options = cls(**{name: value for name, value in values.items() if value is not None})
        except ValidationError as error:
            raise InputError(" ".join(_explain(problem) for problem in error.errors())) from None
        for declared in cls.declarations():
            value = getattr(options, declared.name)
            if declared.choices and value is not None:
                for choice in value if declared.listed else [value]:
                    if isinstance(choice, str) and choice not in declared.choices:
                        known = ", ".join(declared.choices)
                        raise InputError(f"{declared.flag}: '{choice}' is not one of {known}.")
        return options

    def settings(self) -> dict[str, Any]:
        """The options, other than inputs, that can change the result."""
        names = {item.name for item in self.declarations() if item.role in ("column", "setting")}
        return self.model_dump(mode="json", include=names)


def _explain(problem: Mapping[str, Any]) -> str:
    message = str(problem["msg"]).removeprefix("Value error, ").rstrip(".")
    if not problem["loc"]:
        return f"{message}."
    flag = flag_of(str(problem["loc"][0]))
    if problem["type"] == "missing":
        return f"{flag} is required."
    if problem["type"] == "extra_forbidden":
        return f"There is no option '{problem['loc'][0]}'."
    return f"{flag} {problem['input']!r}: {message.replace('Input should', 'it should')}."


class SeededOptions(Options):
    seed: int = option(
        1, "Seed of every random choice; the same seed gives the same result.", minimum=0, advanced=True
    )


class RunOptions(SeededOptions):
    """Options of every command that runs tasks."""

    threads: int | None = option(
        None,
        "Threads to use. Default: all available cores.",
        type=int,
        role="runtime",
        minimum=1,
        maximum=1024,
    )
    scheduler: Any = option(
        None,
        "Address of a Dask scheduler, such as tcp://node1:8786, whose workers then do the work.",
        role="runtime",
        advanced=True,
    )

    @field_validator("scheduler")
    @classmethod
    def _address_or_client(cls, value: Any) -> Any:
        is_address = isinstance(value, str) and re.fullmatch(r"(\w+://)?\S+:\d{1,5}", value)
        if not (is_address or hasattr(value, "scheduler_info")):
            raise ValueError("it should be an address such as tcp://node1:8786 or, in Python, a Dask client")
        return value


class AnalysisOptions(RunOptions):
    """Options of the commands that implement a paper."""

    protocol: str = option(
        "leak-free",
        "How performance is measured.",
        choices={
            "leak-free": "everything is learned inside the training folds",
            "as-published": "the paper's protocol, which is optimistic; only to reproduce a paper",
        },
        advanced=True,
    )

    @property
    def as_published(self) -> bool:
        return self.protocol == "as-published"


def automatic_count(help: str, minimum: int, maximum: int) -> Any:
    """A count whose default depends on the study."""
    return option(None, help, type=int, minimum=minimum, maximum=maximum, advanced=True)


def folds_option(default: int = 5) -> Any:
    return option(default, "Cross-validation folds.", minimum=2, maximum=50, advanced=True)


def gene_sets_option(*, required: bool = True) -> Any:
    help = "Gene sets: a GMT, GMX or two-column file, or go-bp for the bundled GO processes."
    return input_file("gene_sets", help, required=required, repeatable=True)


class GeneSetOptions(Options):
    """Options of the commands that fit a model to each gene set."""

    gene_sets: Any = gene_sets_option()
    min_size: int = option(10, "Skip sets with fewer measured genes than this.", minimum=1, advanced=True)
    max_size: int = option(300, "Skip sets with more measured genes than this.", minimum=1, advanced=True)
