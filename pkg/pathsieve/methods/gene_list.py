"""The Method for genes that the user brings."""

import numpy as np

from pathsieve.arrays import Floats, Ints
from pathsieve.baselines.discriminant import shrunken_discriminant
from pathsieve.evaluation.concordance import comparison_blocks, mean_concordance
from pathsieve.evaluation.cross_validation import inner_folds
from pathsieve.signature import Decision, Linear, Signature
from pathsieve.study import Preprocessing, Study, Survival

KEPT_EACH_STEP = 0.75


def fit_all_genes(
    study: Study, seed: int, *, backward: bool = False, horizon: float | None = None
) -> Signature:
    """A model of every gene in the study, or of those that backward selection keeps."""
    if isinstance(study.target, Survival):
        from pathsieve.methods.genetic import fit_gene_list

        return fit_gene_list(study, seed, genes=list(study.genes), backward=backward, horizon=horizon)
    genes = _select_backwards(study, seed) if backward else np.arange(len(study.genes))
    preprocessing = Preprocessing.fit(study, genes, with_covariates=True)
    coefficients, intercepts = _discriminant(study, preprocessing.transform(study), len(genes))
    return Signature(
        method="shrunken-lda",
        outcome=Decision.of(study.target),
        preprocessing=preprocessing,
        model=Linear(coefficients=coefficients.tolist(), intercepts=intercepts.tolist()),
    )


def _discriminant(study: Study, features: Floats, n_genes: int) -> tuple[Floats, Floats]:
    classes = study.classes
    return shrunken_discriminant(features, n_genes, classes.codes, len(classes.levels), study.design.batches)


def _select_backwards(study: Study, seed: int) -> Ints:
    """Stop where an inner cross-validation of the elimination peaks. Ties go to fewer genes."""
    n_genes = len(study.genes)
    features = Preprocessing.fit(study, np.arange(n_genes), with_covariates=True).transform(study)
    path = _eliminate(study, features)
    folds = inner_folds(study, seed)[None]
    scores = np.empty((len(path), *folds.shape, len(study.target.contrasts())))
    for fold in np.unique(folds):
        held_out = folds[0] == fold
        steps = _eliminate(study.take(~held_out), features[~held_out])
        for step, (kept, coefficients, intercepts) in enumerate(steps):
            scores[step, 0, held_out] = features[held_out][:, kept] @ coefficients.T + intercepts
    blocks = comparison_blocks(folds, study.design.batches)
    curve = np.round([mean_concordance(step, study.target, blocks) for step in scores], 10)
    best: Ints = path[np.flatnonzero(curve == curve.max())[-1]][0]
    return best[best < n_genes]


def _eliminate(study: Study, features: Floats) -> list[tuple[Ints, Floats, Floats]]:
    """Features and their model at each step, dropping the genes with least weight down to one."""
    kept, n_genes, path = np.arange(features.shape[1]), len(study.genes), []
    while n_genes:
        coefficients, intercepts = _discriminant(study, features[:, kept], n_genes)
        path.append((kept, coefficients, intercepts))
        weakest_last = np.argsort(-np.abs(coefficients[:, :n_genes]).sum(axis=0), kind="stable")
        n_genes = int(n_genes * KEPT_EACH_STEP)
        kept = np.delete(kept, weakest_last[n_genes:])
    return path
