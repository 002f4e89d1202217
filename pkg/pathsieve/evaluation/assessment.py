"""How well a method's signature will do in new patients: outer loop, interval and permutation test."""

from dataclasses import dataclass, replace
from typing import Any, Generic

import numpy as np
import pandas as pd

from pathsieve.arrays import Floats, Ints, derive_seed, random_stream
from pathsieve.errors import InputError
from pathsieve.evaluation.adjustment import directions
from pathsieve.evaluation.baseline import fit_design_alone
from pathsieve.evaluation.calibration import calibrate
from pathsieve.evaluation.concordance import comparison_blocks, count_pairs
from pathsieve.evaluation.cross_validation import CrossValidation, Fitted, Method, cross_validate
from pathsieve.evaluation.metrics import (
    concordance_interval,
    confusion_table,
    roc_table,
    score_name,
    with_all_samples,
)
from pathsieve.evaluation.significance import TIE, permutation_p
from pathsieve.options.base import ALPHA
from pathsieve.signature import Signature
from pathsieve.study import Classes, Study
from pathsieve.study.preprocessing import z_scores_of
from pathsieve.tasks import run_tasks

FIRST_PERMUTATIONS = 8  # often enough to see that the test cannot succeed
HEAT_MAP_GENES = 40
FEW_PERMUTATIONS = 1000


@dataclass(frozen=True, eq=False)
class Assessment(Generic[Fitted]):
    """The parts of a Result that describe a signature."""

    signature: Signature  # calibrated
    cross_validation: CrossValidation[Fitted]
    summary: dict[str, Any]  # summary.json's "signature"
    tables: dict[str, pd.DataFrame]
    notices: list[str]


def outer_folds(study: Study, folds: int, repeats: int, seed: int) -> tuple[Ints, list[str]]:
    """Checked, stratified folds for a whole study, and notices about them."""
    outcome, design = study.target, study.design
    design.check(outcome)
    folds, notices = design.usable_folds(outcome, folds)
    assigned = design.split(outcome, folds, repeats, random_stream(seed, "outer folds"))
    blocks = comparison_blocks(assigned, design.batches)
    no_scores = np.empty((0, len(study.samples)))
    if not all(any(count_pairs(no_scores, x, row)[1] for row in blocks) for x in outcome.contrasts()):
        raise InputError(
            "No fold holds two samples of one batch whose outcomes can be compared. "
            "Use fewer --folds; or, if the batches are matched pairs, give them as --group."
        )
    if (distinct := design.distinct_permutations(outcome)) < FEW_PERMUTATIONS:
        notices.append(
            f"The design allows only {distinct} distinct permutations, so a p-value cannot be trusted "
            f"below {1 / distinct:.2g}."
            if distinct > 1
            else "No outcome can be shuffled within the declared patients and batches, so no p-value means "
            "anything. Try --group or --batch alone."
        )
    return assigned, notices


def assess(
    method: Method[Fitted],
    study: Study,
    signature: Signature,
    *,
    folds: int,
    repeats: int,
    permutations: int,
    seed: int,
) -> Assessment[Fitted]:
    """Estimate the performance of ``signature``, which is ``method`` fitted to the whole study."""
    assigned, notices = outer_folds(study, folds, repeats, seed)
    validation = cross_validate(method, study, assigned, seed, "Testing the signature")
    outcome, name, estimate = study.target, score_name(study.target), validation.concordance
    null = _shuffled_scores(method, study, int(assigned.max()) + 1, seed, permutations, estimate)
    summary: dict[str, Any] = {
        **validation.metrics(),
        f"{name}_interval": _interval(estimate, signature, validation),
        "n_genes": len(signature.genes),
        "p_value": permutation_p(np.array(estimate), null).item() if permutations else None,
        "permutations": len(null),
        "folds": assigned.max() + 1,
        "repeats": repeats,
    }
    if (distinct := study.design.distinct_permutations(outcome)) < FEW_PERMUTATIONS:
        summary["distinct_permutations"] = distinct
    if study.design.adjusts:
        baseline = cross_validate(fit_design_alone, study, assigned, seed, "Testing the design alone")
        summary |= {f"baseline_{name}": baseline.concordance, "gain": estimate - baseline.concordance}
    if isinstance(outcome, Classes):
        signature = signature.model_copy(update={"calibration": calibrate(validation.scores, outcome)})
    tables = _tables(signature, validation) | {"signature_null": pd.DataFrame({name: null})}
    return Assessment(signature, validation, summary, tables, notices)


def _interval(estimate: float, signature: Signature, validation: CrossValidation[Fitted]) -> list[float]:
    """The final signature may beat the folds', but not its own showing on the samples that it learned from."""
    study = validation.study
    own_scores = np.broadcast_to(signature.scores(study), validation.scores.shape)
    in_training = replace(validation, scores=own_scores).concordance
    low, high = concordance_interval(estimate, study.target, study.design, refitted=True)
    _, ceiling = concordance_interval(in_training, study.target, study.design, refitted=True)
    return [low, max(high, min(with_all_samples(high, int(validation.folds.max()) + 1), ceiling))]


def _shuffled_scores(
    method: Method[Fitted], study: Study, folds: int, seed: int, permutations: int, observed: float
) -> Floats:
    """The outer loop on shuffled outcomes, stopping once p cannot reach ALPHA (Besag and Clifford 1991).

    Each is one repeat. That varies more than the observed mean of several, so the test errs on the safe side.
    """
    shared, first = (method, study, folds, seed), min(permutations, FIRST_PERMUTATIONS)
    null = run_tasks("Shuffling for the signature", _shuffled_score, shared, range(first))
    as_good = sum(score >= observed - TIE for score in null)
    if (as_good + 1) / (permutations + 1) <= ALPHA:
        null += run_tasks("Shuffling for the signature", _shuffled_score, shared, range(first, permutations))
    return np.array(null, dtype=np.float64)


def _shuffled_score(shared: tuple[Method[Fitted], Study, int, int], permutation: int) -> float:
    method, study, folds, seed = shared
    random = random_stream(seed, "signature permutation", permutation)
    shuffled = study.permuted(random)
    assigned = shuffled.design.split(shuffled.target, folds, 1, random)
    return cross_validate(method, shuffled, assigned, derive_seed(seed, "shuffled", permutation)).concordance


def _tables(signature: Signature, validation: CrossValidation[Fitted]) -> dict[str, pd.DataFrame]:
    study, outcome = validation.study, validation.study.target
    scores = validation.scores.mean(axis=0)
    predictions = signature.outcome.table(study.samples, scores, signature.calibration, outcome)
    rows = study.values[study.gene_positions(signature.genes)]
    z_scores = z_scores_of(rows)
    frequencies, weights = validation.gene_frequencies(), signature.gene_weights()
    genes = pd.DataFrame(
        {
            "gene": np.array(signature.genes, dtype=object),
            "weight": weights / (weights.sum() or 1.0),
            "direction": directions(rows, outcome, study.design),
            "selection_frequency": np.array([frequencies.get(gene, 0.0) for gene in signature.genes]),
        }
    ).sort_values(["weight", "gene"], ascending=[False, True])
    shown = genes.index[:HEAT_MAP_GENES]
    heat_map = pd.DataFrame(z_scores[shown].round(3), columns=study.samples)
    heat_map.insert(0, "gene", genes["gene"][shown].to_numpy(), allow_duplicates=True)
    tables = {"predictions": predictions, "signature_genes": genes, "heat_map": heat_map}
    if isinstance(outcome, Classes):
        blocks = comparison_blocks(validation.folds, study.design.batches)
        tables["roc"] = roc_table(validation.scores, outcome, blocks)
        tables["confusion"] = confusion_table(predictions, outcome.levels)
    return tables
