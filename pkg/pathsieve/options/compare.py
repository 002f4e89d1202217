"""Options of `compare`."""

from collections.abc import Iterable, Mapping
from typing import Annotated, Any, Literal, NamedTuple, Self

from pydantic import BeforeValidator, field_serializer, model_validator

from pathsieve.options.base import AnalysisOptions, GeneSetOptions, automatic_count, gene_sets_option, option
from pathsieve.options.pathways import PATHWAY_METHODS, PathwaysOptions

CLASSIFIERS = {
    "random-forest": "random forest",
    "svm": "linear SVM with C = 1",
    "lda": "linear discriminant analysis",
    "1-nn": "nearest neighbour",
    "3-nn": "three nearest neighbours",
    "neural-network": "network of three hidden units",
}
# Those that need gene sets, and the classifier in each.
PER_PATHWAY = {"pathway-" + name.replace("random-forest", "rf"): name for name in CLASSIFIERS}
METHODS = {
    **PATHWAY_METHODS,
    "cox-path": "a sparse Cox model for each pathway; for survival",
    "rough-set": "the gene panel of pathsieve genes",
    "genetic": "the prognostic signature of pathsieve survival",
    "lasso": "logistic or Cox lasso on all genes",
    "elastic-net": "logistic or Cox elastic net on all genes",
    "pam": "nearest shrunken centroids",
    "clanc": "nearest centroids on a few genes for each class",
    **{name: f"{text} on all genes" for name, text in CLASSIFIERS.items()},
    **{name: f"{CLASSIFIERS[inner]} for each pathway; slow" for name, inner in PER_PATHWAY.items()},
    "covariates": "the covariates alone, without genes",
}
SOLVER: Any = PathwaysOptions.model_fields["solver"]


class OwnClassifier(NamedTuple):
    name: str
    classifier: Any


def _entries(value: Any) -> tuple[str | OwnClassifier, ...]:
    """Names, classifiers, (name, classifier) pairs and mappings of names to classifiers, or a list of those."""
    if isinstance(value, str):
        return tuple(part.strip().lower() for part in value.split(",") if part.strip())
    if isinstance(value, Mapping):
        return tuple(_own(name, classifier) for name, classifier in value.items())
    if (
        isinstance(value, tuple)
        and len(value) == 2
        and isinstance(value[0], str)
        and hasattr(value[1], "fit")
    ):
        return (_own(*value),)
    if isinstance(value, Iterable) and not hasattr(value, "fit"):
        return tuple(entry for item in value for entry in _entries(item))
    last = getattr(value, "steps", [("", value)])[-1][1]
    return (_own(type(last).__name__, value),)


def _own(name: object, classifier: Any) -> OwnClassifier:
    if isinstance(classifier, type) or not all(
        hasattr(classifier, x) for x in ("fit", "predict", "get_params")
    ):
        raise ValueError("each must be a method's name or a scikit-learn classifier, such as SVC()")
    return OwnClassifier(str(name), classifier)


def name_of(entry: str | OwnClassifier) -> str:
    return entry if isinstance(entry, str) else entry.name


class CompareOptions(GeneSetOptions, AnalysisOptions):
    methods: Annotated[tuple[Any, ...], BeforeValidator(_entries)] = option(
        (),
        "The others are tested against the first. Default: pathsieve's own and the usual baselines.",
        choices=METHODS,
        listed=True,
    )
    gene_sets: Any = gene_sets_option(required=False)
    hold_out: float | None = option(
        None,
        "Hold out this share of the patients again and again, instead of using folds.",
        type=float,
        minimum=0.05,
        maximum=0.5,
    )
    top: int = option(
        10,
        "How many leading pathways to average, for the figure that the papers report.",
        minimum=1,
        maximum=100,
    )
    folds: int | None = automatic_count("Cross-validation folds. Default: 5; as published, 10.", 2, 50)
    repeats: int | None = automatic_count(
        "Runs with fresh splits. Default: 3; as published, 10; with --hold-out, 20.", 1, 1000
    )
    trees: int = option(500, "Trees in each random forest.", minimum=20, maximum=10_000, advanced=True)
    solver: Literal["exact", "lqa"] = SOLVER

    @field_serializer("methods")
    def _names(self, methods: tuple[Any, ...]) -> list[str]:
        return [name_of(entry) for entry in methods]

    @model_validator(mode="after")
    def _check_combination(self) -> Self:
        names = [name_of(entry) for entry in self.methods]
        if twice := [name for name in names if names.count(name) > 1]:
            raise ValueError(f"--methods holds '{twice[0]}' twice. Name each method once")
        if self.hold_out and self.folds:
            raise ValueError("Give --folds or --hold-out, not both")
        if self.hold_out and self.repeats == 1:
            raise ValueError("--hold-out needs at least 2 --repeats")
        return self
