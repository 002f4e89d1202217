"""Options of `survival`."""

from typing import Annotated, Any, Self

from pydantic import Field, model_validator

from pathsieve.options.base import AnalysisOptions, CommaList, NameList, folds_option, input_file, option

PRESETS: dict[str, dict[str, Any]] = {
    "default": {
        "fitness": "score",
        "model": "consensus",
        "pool": 50,
        "runs": 10,
        "population": 20,
        "generations": 5,
        "min_genes": 1,
        "max_genes": 15,
        "repeats": 3,
        "permutations": 99,
    },
    "paper": {
        "fitness": "svm",
        "model": "ensemble",
        "pool": 474,
        "runs": 30,
        "population": 60,
        "generations": 60,
        "min_genes": 10,
        "max_genes": 30,
        "repeats": 1,
        "permutations": 0,
    },
}
MODELS = {
    "consensus": "the genes that most runs chose, in a Cox model",
    "fittest": "the best solution of any run",
    "robust": "the solution whose genes recur most in other runs",
    "selection": "backward selection from the most frequent genes",
    "ensemble": "30 SVMs that vote, each on five genes from backward selection; needs a class",
}


def _preset_count(name: str, help: str, minimum: int, maximum: int) -> Any:
    default, paper = (PRESETS[preset][name] for preset in PRESETS)
    help = f"{help} Default: {default}; paper: {paper}."
    return option(None, help, type=int, minimum=minimum, maximum=maximum, advanced=True)


class SurvivalOptions(AnalysisOptions):
    """Options that default to None take the preset's value on validation."""

    horizon: float | None = option(
        None,
        "Call an event by this time a poor outcome, and follow-up beyond it a good one. In the unit of --time.",
        type=float,
        minimum=0,
    )
    candidates: Any = input_file("gene_list", "Search among these genes only.")
    preset: str = option(
        "default",
        "The search's settings.",
        choices={
            "default": "a consensus of short runs: quick enough for a permutation test",
            "paper": "Huang 2015 in full: far slower, and its training figures flatter",
        },
    )
    test: str | None = option(
        None, "Set aside the samples with COLUMN=VALUE, and score every model on them once.", advanced=True
    )
    clinical: NameList = option(
        (),
        "Columns of the clinical table. Default: all that suit it.",
        role="column",
        listed=True,
        advanced=True,
    )
    fitness: str = option(
        None,
        "What the search maximises. Default: score; paper, given a class: svm.",
        choices={
            "score": "how well few genes reproduce a risk score estimated from all genes",
            "svm": "leave-one-out SVM accuracy and the area between Kaplan-Meier curves; needs a class",
        },
        advanced=True,
    )
    model: str = option(
        None,
        "What becomes the signature. Default: consensus; paper: ensemble.",
        choices=MODELS,
        advanced=True,
    )
    weight: float = option(
        0.8,
        "Share of the fitness that comes from the class, not the times.",
        minimum=0,
        maximum=1,
        advanced=True,
    )
    compare_weights: Annotated[tuple[Annotated[float, Field(ge=0, le=1)], ...] | None, CommaList] = option(
        None,
        "Also cross-validate these values of --weight. Default, given a class: 1,0.8,0.5,0.2.",
        type=float,
        listed=True,
        advanced=True,
    )
    smote: bool = option(False, "Balance the classes of each SVM's training set with SMOTE.", advanced=True)
    pool: int = _preset_count("pool", "Genes that pass the filter and are searched.", 1, 5000)
    runs: int = _preset_count("runs", "Independent runs.", 1, 1000)
    population: int = _preset_count("population", "Individuals in a run.", 4, 1000)
    generations: int = _preset_count("generations", "Generations for each number of genes.", 1, 1000)
    min_genes: int = _preset_count("min_genes", "Fewest genes in a solution or consensus.", 1, 100)
    max_genes: int = _preset_count("max_genes", "Most genes in a solution or signature.", 1, 100)
    folds: int = folds_option()
    repeats: int = _preset_count("repeats", "Repeats of the cross-validation.", 1, 100)
    permutations: int = _preset_count(
        "permutations", "Reruns on shuffled outcomes; 0 skips the test.", 0, 100_000
    )

    @model_validator(mode="after")
    def _apply_preset(self) -> Self:
        preset = PRESETS.get(self.preset, PRESETS["default"])
        values = vars(self)  # written directly, so that model_fields_set stays what the user chose
        values |= {name: value for name, value in preset.items() if values[name] is None}
        if self.min_genes > self.max_genes:
            if {"min_genes", "max_genes"} <= self.model_fields_set:
                raise ValueError("--min-genes is above --max-genes")
            chosen = self.min_genes if "min_genes" in self.model_fields_set else self.max_genes
            values |= {"min_genes": chosen, "max_genes": chosen}
        return self
