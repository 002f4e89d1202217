"""What each tool needs beyond its command's declarations."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from galaxy_tools.papers import BECKER, CHAN, HOU, HUANG, KAHYA, MISMAN, Paper

from pathsieve.options.pathways import PATHWAY_METHODS


class Output(NamedTuple):
    """A file of the result folder that becomes a dataset of its own."""

    file: str
    label: str
    holds: str
    only_if: str | None = None  # a Galaxy filter


class Branch(NamedTuple):
    """The values of a select under which an option is shown."""

    select: str
    values: tuple[str, ...]


class Section(NamedTuple):
    """Options that stand together."""

    title: str
    options: tuple[str, ...]
    expanded: bool = False


@dataclass(frozen=True)
class Spec:
    outputs: tuple[Output, ...]
    papers: tuple[Paper, ...]
    outcomes: tuple[str, ...] = ("classes", "survival")  # keys of study.OUTCOMES
    branches: Mapping[str, Branch] = field(default_factory=dict)
    first: tuple[str, ...] = ()  # options above the expression matrix
    sections: Mapping[str, Section] = field(default_factory=dict)
    has_further_results: bool = True
    collections_only_if: str | None = None  # a Galaxy filter, where they would otherwise be empty


SIGNATURE = Output("signature.json", "signature", "the model, for *pathsieve predict* and *annotate*")
GENES = Output("genes.tsv", "genes", "the genes, with their direction and how often each was selected")
HELD_OUT = Output("predictions.tsv", "predictions", "each sample's score, from models that had not seen it")
SCAD_METHODS = tuple(method for method in PATHWAY_METHODS if "scad" in method)
ONE_STUDY = "advanced['experiment'] == 'study'"

SPECS = {
    "pathways": Spec(
        (
            Output("pathways.tsv", "ranking", "the pathways, best first, with AUC, FDR and selected genes"),
            GENES,
            HELD_OUT,
            SIGNATURE,
        ),
        (CHAN, MISMAN, KAHYA),
        branches={"solver": Branch("method", SCAD_METHODS)},
    ),
    "genes": Spec(
        (GENES, HELD_OUT, SIGNATURE),
        (HOU,),
        ("classes",),
        sections={
            "test": Section(
                "Test cohort: separate samples to test the panel on",
                ("test_expression", "test_samples", "test_chip", "test_where", "scaling"),
            )
        },
    ),
    "survival": Spec((GENES, HELD_OUT, SIGNATURE), (HUANG,), ("survival_and_class",)),
    "predict": Spec(
        (Output("predictions.tsv", "predictions", "each sample's score, and its class or risk group"),),
        (CHAN, HOU, HUANG),
        branches={"similar_case_mix": Branch("scaling", ("cohort",))},
        first=("signature",),
    ),
    "evaluate": Spec((GENES, HELD_OUT, SIGNATURE), (HUANG,), first=("genes",)),
    "compare": Spec(
        (Output("methods.tsv", "methods", "each method's performance on the shared splits"),),
        (CHAN, MISMAN, KAHYA, HOU, HUANG),
    ),
    "annotate": Spec(
        (Output("genes.tsv", "genes", "what is known of each gene"),),
        (HOU,),
        first=("genes", "top"),
        # Galaxy's style sheet hides a field named "background", unless it is in a section.
        sections={
            "measured": Section("Background", ("background",), expanded=True),
            "interactions": Section(
                "Interaction network", ("network", "network_names", "min_score", "organism")
            ),
        },
    ),
    "prepare": Spec(
        (
            Output("expression.tsv", "expression", "the clean matrix, on a log scale"),
            Output("samples.tsv", "samples", "the sample sheet, as plain columns to pick from"),
            Output("quality.tsv", "quality", "each sample's distribution, components and warnings"),
        ),
        (CHAN,),
        has_further_results=False,
    ),
    "crosscheck": Spec(
        (Output("agreement.tsv", "agreement", "how closely pathsieve and R agree"),),
        (BECKER, CHAN),
        ("classes",),
    ),
    "simulate": Spec(
        (
            Output("expression.tsv", "expression", "the expression matrix", ONE_STUDY),
            Output("samples.tsv", "samples", "the sample sheet", ONE_STUDY),
            Output("gene_sets.gmt", "gene sets", "the gene sets, as GMT", ONE_STUDY),
            Output("truth_pathways.tsv", "true pathways", "which pathways were planted", ONE_STUDY),
            Output("truth_genes.tsv", "true genes", "which genes were planted", ONE_STUDY),
        ),
        (MISMAN,),
        branches={
            "n_classes": Branch("outcome", ("classes",)),
            "paired": Branch("outcome", ("classes",)),
            "censoring": Branch("outcome", ("survival",)),
            "planted": Branch("signal", ("sparse", "diffuse", "correlated")),
            "planted_genes": Branch("signal", ("sparse", "genes")),
        },
        first=("n_samples", "n_genes", "n_sets"),
        collections_only_if=f"not {ONE_STUDY}",
    ),
}
