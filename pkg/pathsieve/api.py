"""The Python interface. Keyword options are the command line's, with underscores for dashes."""

import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, nullcontext
from dataclasses import replace
from importlib import import_module
from importlib.resources import files
from os import PathLike
from typing import Any

from pathsieve import io
from pathsieve.errors import InputError
from pathsieve.options import COMMANDS
from pathsieve.options.base import Options
from pathsieve.options.study import StudyOptions
from pathsieve.result import Result, check_destination, load_result, measured_genes_file
from pathsieve.signature import Signature, load_signature
from pathsieve.study import Classes, Study, Survival
from pathsieve.tasks import Progress, running
from pathsieve.tasks.progress import progress_bars
from pathsieve.version import __version__

__all__ = ["Result", "Signature", "Study", "load_result", "load_signature"]


def load_study(expression: Any, samples: Any = None, **options: Any) -> Study:
    """Read, check and prepare a study from paths, DataFrames or an AnnData.

    Options: ``label``, ``positive``, ``time``, ``event``, ``event_value``, ``classes``, ``where``,
    ``group``, ``batch``, ``covariates``, ``chip``, ``restrict_to``, ``scale``, ``decimal``.
    """
    parsed = StudyOptions.parse(expression=expression, samples=samples, **options)
    return _read_study(parsed, needs_outcome=samples is not None)


def rank_pathways(study: Study, gene_sets: Any, **options: Any) -> Result:
    """Rank gene sets (paths, "go-bp", or a mapping of names to genes) and build a signature."""
    return _analyse("pathways", study, gene_sets=gene_sets, **options)


def find_genes(study: Study, **options: Any) -> Result:
    """Find a small panel of genes that separates the classes."""
    return _analyse("genes", study, **options)


def find_prognostic_signature(study: Study, **options: Any) -> Result:
    """Search for a short signature of risk in a study with ``time`` and ``event``."""
    return _analyse("survival", study, **options)


def predict(signature: Any, expression: Any, samples: Any = None, **options: Any) -> Result:
    """Apply a signature (or its path, or a result) to a new cohort; given outcomes, also score it."""
    return _analyse("predict", None, signature=signature, expression=expression, samples=samples, **options)


def evaluate(study: Study, genes: Any, **options: Any) -> Result:
    """Cross-validate a given gene list, beside random lists of its size."""
    return _analyse("evaluate", study, genes=genes, **options)


def compare(study: Study, methods: Any = None, **options: Any) -> Result:
    """Compare methods, baselines and scikit-learn classifiers on shared splits."""
    return _analyse("compare", study, methods=methods, **options)


def annotate(genes: Any, **options: Any) -> Result:
    """Look up a gene list, or a result's genes, in gene sets, known genes and a network."""
    return _analyse("annotate", None, genes=genes, **options)


def prepare(study: Study, **options: Any) -> Result:
    """Clean tables and a quality report."""
    return _analyse("prepare", study, **options)


def crosscheck(study: Study, gene_sets: Any, **options: Any) -> Result:
    """Fit the same pathways here and in R's penalizedSVM."""
    return _analyse("crosscheck", study, gene_sets=gene_sets, **options)


def simulate(**options: Any) -> Result:
    """Make a study with planted pathways, genes or hazards, and the truth beside it."""
    return _analyse("simulate", None, **options)


def demo_inputs() -> dict[str, str]:
    """The options that run `pathways` on the bundled leukaemia cohort."""
    folder = files("pathsieve") / "data" / "demo"
    return {
        "expression": str(folder / "expression.tsv.gz"),
        "samples": str(folder / "samples.tsv"),
        "label": "subtype",
        "gene_sets": str(folder / "go_bp.gmt.gz"),
    }


def run_command(
    name: str,
    out: str | PathLike[str] | None = None,
    *,
    on_notices: Callable[[Sequence[str]], None] | None = None,
    **values: Any,
) -> Result:
    """Run a command as the shell does: check the options and ``out``, load, analyse and save.

    ``on_notices`` hears how the study was read, before the analysis starts.
    """
    command = COMMANDS[name]
    study_values = {
        key: values.pop(key) for key in StudyOptions.model_fields if command.takes_study and key in values
    }
    study_options = StudyOptions.parse(**study_values) if command.takes_study else None
    with _session(name, values) as options:  # checkpoints last until the result is safely on disk
        if out is not None:
            check_destination(out, name)
        study = _read_study(study_options, command.needs_outcome) if study_options else None
        if study and on_notices:
            on_notices(study.notices)
        result = _run(name, study, options)
        if out is not None:
            result.save(out)
    return result


def _read_study(options: StudyOptions, needs_outcome: bool) -> Study:
    study = io.load_study(options, needs_outcome=needs_outcome)
    return replace(study, settings=options.settings() | {"group": study.design.group_column})


def _analyse(name: str, study: Study | None, /, **values: Any) -> Result:
    command = COMMANDS[name]
    if command.takes_study and not isinstance(study, Study):
        raise InputError(f"{command.function} takes a study. Make one with load_study.")
    with _session(name, values) as options:
        return _run(name, study, options)


@contextmanager
def _session(name: str, values: dict[str, Any]) -> Iterator[Options]:
    """Act on the options that say how to run, and give the rest: a run resumes on any threads or cluster.

    ``progress`` is a flag, by default whether there is a terminal, or a function to call.
    """
    progress: bool | Progress | None = values.pop("progress", None)
    parsed = COMMANDS[name].options.parse(**values)
    runtime = {
        item.name: getattr(parsed, item.name) for item in parsed.declarations() if item.role == "runtime"
    }
    if progress is None:
        progress = bool(sys.stderr) and sys.stderr.isatty()
    with (
        progress_bars() if progress is True else nullcontext(progress or None) as report,
        running(runtime.get("threads"), report, resume=True, scheduler=runtime.get("scheduler")),
    ):
        yield parsed.parse(**{key: value for key, value in values.items() if key not in runtime})


def _run(name: str, study: Study | None, options: Options) -> Result:
    analysis = import_module(f"pathsieve.analyses.{name}")
    result: Result = analysis.run(study, options) if study else analysis.run(options)
    settings = {**(study.settings if study else {}), **options.settings()}
    own = result.summary
    summary = {
        **(_describe(study) if study else {}),
        **own,
        "seed": settings.get("seed"),
        "version": __version__,
        "settings": settings | own.get("settings", {}),
        "inputs": {**(study.inputs if study else {}), **own.get("inputs", {})},
    }
    notices = [*(study.notices if study else ()), *result.notices]
    measured = measured_genes_file(study.genes) if study and result.signature else {}
    return replace(result, summary=summary, notices=notices, texts=measured | result.texts)


def _describe(study: Study) -> dict[str, Any]:
    facts: dict[str, Any] = {"samples": len(study.samples), "genes": len(study.genes)}
    outcome = study.outcome
    if isinstance(outcome, Classes):
        facts |= {
            "outcome": outcome.name,
            "classes": dict(zip(outcome.levels, outcome.counts, strict=True)),
            "positive_class": outcome.levels[1] if len(outcome.levels) == 2 else None,
            "majority_rate": outcome.counts.max() / len(study.samples),
        }
    elif isinstance(outcome, Survival):
        facts |= {"outcome": outcome.name, "events": outcome.event.sum()}
    return facts
