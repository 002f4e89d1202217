"""For each real task, the pathways that each method finds at an FDR of 0.05."""

from dataclasses import replace

import pandas as pd

from cohorts import TASKS, arguments, load_sets, load_task
from pathsieve.analyses.pathways.effort import Effort
from pathsieve.analyses.pathways.ranking import rank_sets
from pathsieve.evaluation.assessment import outer_folds
from pathsieve.evaluation.association import association_p_values
from pathsieve.evaluation.significance import false_discovery_rate
from pathsieve.methods.pathway_model import PathwayModel
from pathsieve.options.base import ALPHA
from pathsieve.options.pathways import PathwaysOptions
from pathsieve.tasks import running
from quality_power import run_gsea


def ranked(method, study, sets):
    """As `pathways` does by default, without the signature."""
    effort = Effort.of(PathwaysOptions.parse(gene_sets="", method=method), len(study.samples), len(sets))
    folds = outer_folds(study, effort.folds, effort.repeats, seed=1)[0]
    return rank_sets(PathwayModel(method), study, sets, folds, replace(effort, random_sets=1), seed=1)[
        0
    ], effort


def count(p_values):
    return (false_discovery_rate(p_values) <= ALPHA).sum()


def found(study, sets):
    default, effort = ranked("l1-path", study, sets)
    return {
        "sets": len(sets),
        "default": count(default.p_values),
        "its AUC alone": count(default.pooled_null.p_values(default.performance, sets.sizes)),
        "wgsvm-scad": count(ranked("wgsvm-scad", study, sets)[0].p_values),
        "global test": count(association_p_values(study, sets, effort.association_permutations, seed=1)[0]),
        "GSEApy": (run_gsea(study, sets)["FDR q-val"].astype(float) <= ALPHA).sum(),
    }


def main():
    parser = arguments(__doc__)
    parser.add_argument("--tasks", nargs="+", default=list(TASKS))
    options = parser.parse_args()
    for task in options.tasks:
        study = load_task(options.data, task)
        with running(options.threads):
            row = found(study, load_sets(options.data, study))
        print(
            pd.DataFrame(row, [f"{task:14}"]).to_string(header=task == options.tasks[0], col_space=13),
            flush=True,
        )


if __name__ == "__main__":
    main()
