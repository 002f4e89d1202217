"""Apply the signature, and withhold the calls that cannot be trusted."""

from hashlib import sha256
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from pathsieve import io
from pathsieve.analyses.predict.validation import add_observed, validate, with_outcome
from pathsieve.arrays import Flags
from pathsieve.errors import InputError
from pathsieve.io.cohort import MAX_ABSENT_WEIGHT
from pathsieve.options.predict import PredictOptions
from pathsieve.result import Result
from pathsieve.signature import Signature, load_signature
from pathsieve.study import Study

CALLS = ["predicted", "probability"]


def run(options: PredictOptions) -> Result:
    signature = load_signature(options.signature)
    if not signature.preprocessing.features:
        raise InputError(
            "This signature has no genes, as its analysis found nothing to predict from. It would give every "
            "sample the same score."
        )
    weights = signature.gene_weights()
    cohort = io.read_cohort(options, signature.preprocessing, weights=weights, scaling=options.scaling)
    study, calls = cohort.study, options.scaling == "stored" or options.similar_case_mix
    predictions = signature.outcome.table(study.samples, signature.scores(study), signature.calibration, None)
    doubtful = cohort.doubtful | _lack_covariates(signature, study)
    withheld = doubtful | (not calls)
    predictions.loc[withheld, predictions.columns.intersection(CALLS)] = np.nan
    genes = pd.DataFrame(
        {"gene": np.array(signature.genes, dtype=object), "weight": weights / (weights.sum() or 1)}
    )
    genes["measured"] = ~genes["gene"].isin(cohort.absent)
    tables = {
        "sample_checks": pd.DataFrame(
            {"sample": study.samples, "distance": cohort.distance, "doubtful": doubtful}
        ),
        "signature_genes": genes.sort_values(["weight", "gene"], ascending=[False, True]),
    }
    summary = _describe(signature, study, options) | {
        "absent_genes": cohort.absent,
        "classified": (~withheld).sum(),
    }
    notices = list(study.notices)
    if known := with_outcome(cohort, signature, options):
        known = io.with_patients(known, options.group, options)
        predictions = add_observed(predictions, known)
        notices = list(known.notices)
        validate(signature, known, predictions, summary, tables, notices)
    elif options.samples is not None:
        flags = "--time and --event" if signature.outcome.kind == "survival" else "--label"
        notices.append(f"The predictions were not scored. If the sample sheet holds outcomes, give {flags}.")
    if signature.protocol == "as-published":
        notices.append(
            "The signature was built by a paper's protocol, so its probabilities are overconfident."
        )
    return Result("predict", summary, {"predictions": predictions, **tables}, notices)


def _lack_covariates(signature: Signature, study: Study) -> Flags:
    """The samples whose unknown covariates hold too much of the model's weight."""
    weights = np.array(signature.model.weights(len(signature.preprocessing.features)))
    lost = np.isnan(study.design.covariate_values) @ weights[len(signature.genes) :]
    return np.asarray(lost > MAX_ABSENT_WEIGHT * weights.sum())


def _describe(signature: Signature, study: Study, options: PredictOptions) -> dict[str, Any]:
    outcome = signature.outcome
    name = Path(options.signature).name if isinstance(options.signature, str | Path) else "in memory"
    return {
        "samples": len(study.samples),
        "genes": len(signature.genes),
        "covariates": [covariate.column for covariate in signature.preprocessing.covariates],
        "method": signature.method,
        "kind": outcome.kind,
        "outcome": options.time or outcome.name,
        "levels": outcome.levels,
        "positive_class": outcome.levels[1] if outcome.kind == "classes" and outcome.n_columns == 1 else None,
        "signature": {"n_genes": len(signature.genes)},
        "inputs": {
            **study.inputs,
            "signature": {"name": name, "sha256": sha256(signature.to_json().encode()).hexdigest()},
        },
    }
