"""What is left of genes, or of an outcome, once batches and covariates have explained what they can."""

import numpy as np

from pathsieve.arrays import Floats, Names, row_blocks
from pathsieve.evaluation.response import outcome_response
from pathsieve.study import Classes, Design, Outcome, Study
from pathsieve.study.preprocessing import z_scores_of


def design_basis(design: Design) -> Floats:
    """Orthonormal rows that span a constant, the covariates and the batches."""
    columns = design.unpenalised()
    rows = np.vstack([np.ones(columns.shape[1]), z_scores_of(columns)])
    _, lengths, axes = np.linalg.svd(rows, full_matrices=False)
    return np.asarray(axes[lengths > 1e-9 * lengths[0]])


def adjusted(rows: Floats, basis: Floats) -> Floats:
    """What the design does not explain, scaled to length 1; zero if it explains everything."""
    return unit_rows(rows - (rows @ basis.T) @ basis)


def adjusted_genes(rows: Floats, basis: Floats) -> Floats:
    """Likewise for expression values, in which an unknown one counts as the gene's mean."""
    genes = np.empty(rows.shape)
    for block in row_blocks(*rows.shape):
        genes[block] = adjusted(z_scores_of(rows[block]), basis)
    return genes


def unit_rows(rows: Floats) -> Floats:
    lengths = np.linalg.norm(rows, axis=1, keepdims=True)
    return np.asarray(rows / np.where(lengths > 1e-8, lengths, np.inf))


def adjusted_responses(study: Study) -> Floats:
    """Contrasts × samples."""
    responses = np.array([outcome_response(contrast) for contrast in study.target.contrasts()])
    return adjusted(responses, design_basis(study.design))


def directions(rows: Floats, outcome: Outcome, design: Design) -> Names:
    """For each row, "up" or "down" in the positive class or with risk; or "up in" one of several classes.

    Among like patients: a batch that tracks the class can reverse the raw difference.
    """
    responses = np.column_stack([outcome_response(contrast) for contrast in outcome.contrasts()])
    slopes = adjusted_genes(rows, design_basis(design)) @ (responses / (responses**2).sum(axis=0))
    if isinstance(outcome, Classes) and len(outcome.levels) > 2:
        return np.array([f"up in {outcome.levels[code]}" for code in slopes.argmax(axis=1)], dtype=object)
    return np.where(slopes[:, 0] >= 0, "up", "down").astype(object)
