"""Checks the study against the options, and sets aside what the search may not see."""

from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from pathsieve import io
from pathsieve.arrays import Flags, Floats
from pathsieve.errors import InputError, some
from pathsieve.io.annotation import Annotation
from pathsieve.methods.genetic_space import class_labels
from pathsieve.options.survival import SurvivalOptions
from pathsieve.study import Study
from pathsieve.study.design import MIN_PER_CLASS
from pathsieve.study.labels import find_value


@dataclass(frozen=True, eq=False)
class Cohort:
    study: Study
    labels: Floats  # +1 poor, −1 good, 0 neither


def settle_options(study: Study, options: SurvivalOptions) -> SurvivalOptions:
    """Without classes the paper's preset falls back on the censored times; an explicit choice does not."""
    changes: dict[str, Any] = {"permutations": 0} if options.as_published else {}
    label, chosen = study.survival.label, options.model_fields_set
    if label is not None and options.horizon is not None:
        raise InputError("--label and --horizon both define the poor outcome. Give one of them.")
    if label is not None and len(label.levels) != 2:
        raise InputError(
            f"--label '{label.name}' has {len(label.levels)} classes, and a survival search takes two. "
            "Name the poor one with --positive, or merge them with --classes."
        )
    if label is not None or options.horizon is not None:
        weights = (1.0, 0.8, 0.5, 0.2) if options.compare_weights is None else options.compare_weights
        return options.model_copy(update=changes | {"compare_weights": tuple(dict.fromkeys(weights))})
    needing_classes = {
        "--fitness svm": options.fitness == "svm" and "fitness" in chosen,
        "--model ensemble": options.model == "ensemble" and "model" in chosen,
        "--smote": options.smote,
        "--compare-weights": bool(options.compare_weights),
    }
    for flag, given in needing_classes.items():
        if given:
            raise InputError(f"{flag} needs classes of poor and good outcome. Give --horizon or --label.")
    model = "selection" if options.model == "ensemble" else options.model
    return options.model_copy(update=changes | {"fitness": "score", "model": model, "compare_weights": ()})


def keep_candidates(study: Study, candidates: Any, notices: list[str]) -> Study:
    if candidates is None:
        return study
    wanted = io.read_gene_list(candidates)
    match = io.match_genes(wanted, list(study.genes))
    absent = [gene for gene, position in zip(wanted, match.positions, strict=True) if position == io.ABSENT]
    if not match.found:
        raise InputError(
            f"--candidates: none of {some(wanted)} is among the study's genes ({some(study.genes)}). "
            "Use the same kind of id, or give --chip."
        )
    notices += match.notices
    if absent:
        notices.append(f"{len(absent):,} of {len(wanted):,} candidates are not measured: {some(absent)}.")
    return study.take_genes(np.unique(match.positions[match.positions != io.ABSENT]))


def sheet_column(study: Study, name: str, flag: str) -> pd.Series:
    return Annotation(study.annotation, None, []).column(name, flag).loc[study.samples]


def split_cohorts(study: Study, options: SurvivalOptions, notices: list[str]) -> tuple[Cohort, Cohort | None]:
    """The patients to learn from, and those that ``--test`` sets aside."""
    labels, aside = class_labels(study.survival, options.horizon), _set_aside(study, options.test)
    training, test = Cohort(study, labels), None
    if aside.any():
        training, test = (Cohort(study.take(np.flatnonzero(rows)), labels[rows]) for rows in (~aside, aside))
    if options.horizon is not None or study.survival.label is not None:
        notices.append(_describe_classes(training, options.horizon))
    return training, test


def _set_aside(study: Study, condition: str | None) -> Flags:
    if condition is None:
        return np.zeros(len(study.samples), np.bool_)
    name, equals, value = condition.partition("=")
    if not equals:
        raise InputError(f"--test {condition}: write it as COLUMN=VALUE.")
    cells = sheet_column(study, name.strip(), "--test")
    aside: Flags = (cells == find_value(cells, value, "--test")).to_numpy()
    if aside.all():
        raise InputError(f"--test {condition} sets aside every sample. Leave some to learn from.")
    groups = study.design.groups
    if (shared := aside & np.isin(groups, groups[~aside])).any():
        raise InputError(
            f"--test {condition} sets aside {some(study.samples[shared])}, but other samples of the same "
            "patients stay in training. Put each patient on one side."
        )
    return aside


def _describe_classes(cohort: Cohort, horizon: float | None) -> str:
    outcome = cohort.study.survival
    poor, good, neither = (int((cohort.labels == label).sum()) for label in (1, -1, 0))
    if min(poor, good) < MIN_PER_CLASS:
        source = "--label" if horizon is None else f"--horizon {horizon:g}"
        raise InputError(
            f"{source} gives {poor} poor and {good} good outcomes; at least {MIN_PER_CLASS} of each are needed. "
            f"'{outcome.name}' runs from {outcome.time.min():g} to {outcome.time.max():g}. "
            "Change it, or leave it out to use every patient's time."
        )
    if outcome.label is not None:
        level = outcome.label.levels[outcome.label.codes[cohort.labels > 0][0]]
        return f"'{level}' ({poor} samples) has the earlier events, so it counts as the poor outcome."
    rest = f" The {neither} censored earlier have no class, but their follow-up is used." if neither else ""
    return f"{poor} samples have an event by {horizon:g} (poor outcome); {good} are free of it then (good).{rest}"
