"""How far each gene set follows the outcome once the cohort's background variation is allowed for.

Thousands of genes rise and fall together, with tissue make-up or array quality. That hides weak signal, and by chance
it lends signal to whole sets. Whitening the samples by their covariance over all genes removes it, as a mixed model
removes ancestry in a genetic study. The whitening never sees the outcome, so shuffles give the null.
"""

from dataclasses import dataclass
from functools import cache

import numpy as np
from scipy import linalg, sparse

from pathsieve.arrays import Floats, random_stream
from pathsieve.evaluation.adjustment import adjusted, adjusted_genes, design_basis, unit_rows
from pathsieve.evaluation.association import membership_of
from pathsieve.study import GeneSets, Study
from pathsieve.study.preprocessing import z_scores_of
from pathsieve.tasks import run_tasks

RIDGE = 30.0  # in genes: a pattern that fewer than about this many share is not background
REFERENCE_SHUFFLES = 250  # give each set's own mean and spread
PERVASIVE = 3.0  # standard deviations above the shuffles, for an outcome that is part of the background
AT_ONCE = 250  # genes, or outcomes


@dataclass(frozen=True, eq=False)
class _Whitened:
    genes: Floats  # each of length 1
    membership: sparse.csr_array  # sets × genes
    responses: Floats  # likewise


def background_scores(study: Study, sets: GeneSets, responses: Floats, seed: int) -> list[Floats | None]:
    """Outcomes × sets for each contrast; ``responses`` is contrasts × outcomes × samples, the real one first.

    A score is the 3-norm of the genes' whitened correlations, which answers to a few strong genes and to many weak
    ones. It is standardised by the set's own shuffles, so that sets can share a null.

    A contrast that itself moves many genes gets None: whitening would spread it to unchanged ones.
    """
    basis, asked = design_basis(study.design), responses.shape[1]
    root = _covariance_root(study.values, basis)

    def whitened(rows: Floats) -> Floats:
        return np.asarray(linalg.solve_triangular(root, adjusted(rows, basis).T, lower=True).T)

    used, membership = membership_of(sets)
    donors = study.design.permutations(study.target, REFERENCE_SHUFFLES, random_stream(seed, "background"))

    @cache  # not needed at all if every contrast gets None
    def genes() -> Floats:
        rows = np.empty((len(used), len(study.samples)))
        for first in range(0, len(used), AT_ONCE):
            block = slice(first, first + AT_ONCE)
            rows[block] = unit_rows(whitened(z_scores_of(study.values[used[block]])))
        return rows

    def scores(given: Floats) -> Floats | None:
        outcomes = whitened(np.vstack([given, given[0][donors]]))
        prominence = 1 / np.maximum((outcomes**2).sum(axis=1), 1e-30)  # the genes' variance along each
        if _standardised(prominence, asked)[0] > PERVASIVE:
            return None
        job, keys = _Whitened(genes(), membership, unit_rows(outcomes)), range(0, len(outcomes), AT_ONCE)
        return _standardised(np.vstack(run_tasks("Allowing for background", _norms, job, keys)), asked)

    return [scores(given) for given in responses]


def _standardised(values: Floats, asked: int) -> Floats:
    """The first rows, by the mean and spread of the others."""
    centre, spread = values[asked:].mean(axis=0), values[asked:].std(axis=0)
    return np.asarray((values[:asked] - centre) / np.where(spread > 1e-9 * centre, spread, np.inf))


def _covariance_root(values: Floats, basis: Floats) -> Floats:
    """The Cholesky factor of the samples' covariance, summed over genes of equal variance."""
    covariance = RIDGE * np.eye(values.shape[1], order="F")
    for first in range(0, len(values), AT_ONCE):
        genes = adjusted_genes(values[first : first + AT_ONCE], basis)
        covariance = linalg.blas.dsyrk(1.0, genes.T, 1.0, covariance, lower=True, overwrite_c=True)
    return np.asarray(linalg.cholesky(covariance, lower=True, overwrite_a=True))


def _norms(job: _Whitened, first: int) -> Floats:
    sizes = np.abs(job.genes @ job.responses[first : first + AT_ONCE].T)
    return np.asarray(np.cbrt(job.membership @ (sizes * sizes * sizes)).T)
