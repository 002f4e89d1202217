"""Options of `simulate`."""

from typing import Self

from pydantic import model_validator

from pathsieve.options.base import RunOptions, option

MAX_VALUES = 50_000_000
EFFECTS = {"sparse": 1.2, "diffuse": 0.4, "correlated": 1.0, "genes": 1.5, "none": 0.0}
SIGNALS = {
    "sparse": "a few genes of each planted pathway shift",
    "diffuse": "every gene of each planted pathway shifts a little",
    "correlated": "the genes of every pathway move together, and planted pathways shift as one",
    "genes": "single genes shift, outside any pathway",
    "none": "nothing depends on the outcome",
}


class SimulateOptions(RunOptions):
    signal: str = option("sparse", "How the outcome shows in the expression values.", choices=SIGNALS)
    outcome: str = option(
        "classes",
        "What the signal predicts.",
        choices={
            "classes": "two or more groups, in the column 'class'",
            "survival": "time to an event, in the columns 'time' and 'event'",
        },
    )
    n_samples: int = option(80, "Samples in all classes together.", minimum=8, maximum=20_000)
    n_genes: int = option(2000, "Genes measured in each sample.", minimum=10, maximum=100_000)
    n_sets: int = option(100, "Gene sets, planted or not.", minimum=1, maximum=20_000)
    n_classes: int = option(2, "Classes, of equal size.", minimum=2, maximum=20)
    set_size: int = option(20, "Genes in each set.", minimum=1, maximum=500, advanced=True)
    planted: int = option(
        3, "Gene sets that carry signal. They mark the classes in turn.", minimum=1, maximum=1000
    )
    planted_genes: int = option(
        3,
        "Genes that shift in each planted pathway or, with single genes, for each class.",
        minimum=1,
        maximum=500,
    )
    effect: float | None = option(
        None,
        "Shift of a planted gene, in standard deviations. Default, by signal: "
        + ", ".join(f"{signal} {effect}" for signal, effect in EFFECTS.items() if effect)
        + ".",
        type=float,
        minimum=0,
        maximum=20,
    )
    censoring: float = option(
        0.4, "Share of patients without an event.", minimum=0, maximum=0.95, advanced=True
    )
    samples_per_patient: int = option(
        1, "Similar samples from each patient; adds column 'patient'.", minimum=1, maximum=50, advanced=True
    )
    paired: bool = option(
        False, "Take one sample of each class from every patient; adds column 'patient'.", advanced=True
    )
    batch_bias: float | None = option(
        None,
        "Add column 'batch', which shifts every gene and agrees with the outcome for this share of samples.",
        type=float,
        minimum=0.5,
        maximum=1,
        advanced=True,
    )
    covariate_effect: float | None = option(
        None,
        "Add column 'age', which drives decoy pathways and shifts with the outcome by this many deviations.",
        type=float,
        minimum=0,
        maximum=20,
        advanced=True,
    )
    experiment: str = option(
        "study",
        "What to make.",
        choices={
            "study": "one data set, with its truth",
            "gacv-bgacv": "Misman 2011's comparison of two tuning criteria by group size",
        },
        advanced=True,
    )
    runs: int = option(10, "Runs of gacv-bgacv at each group size.", minimum=2, maximum=1000, advanced=True)

    @property
    def shift(self) -> float:
        return EFFECTS[self.signal] if self.effect is None else self.effect

    @property
    def per_patient(self) -> int:
        return self.n_classes if self.paired else self.samples_per_patient

    @model_validator(mode="after")
    def _check_combination(self) -> Self:
        if self.experiment != "study":
            used = ("experiment", "runs", "n_samples", "seed", "threads")
            for item in self.declarations():
                if item.name not in used and getattr(self, item.name) != item.default:
                    raise ValueError(f"{item.flag} does not apply to --experiment {self.experiment}")
            return self
        if self.n_genes * self.n_samples > MAX_VALUES:
            raise ValueError(f"--n-genes times --n-samples is over the limit of {MAX_VALUES:,}")
        if self.outcome == "survival" and (self.paired or self.n_classes != 2):
            raise ValueError("--paired and --n-classes need --outcome classes")
        if self.paired and self.samples_per_patient > 1:
            raise ValueError("Give --paired or --samples-per-patient, not both")
        if self.n_samples < 2 * self.n_classes * self.samples_per_patient:
            raise ValueError("There would be under two patients in a class. Raise --n-samples")
        if self.signal == "sparse" and self.planted_genes > self.set_size:
            raise ValueError("--planted-genes is above --set-size")
        return self
