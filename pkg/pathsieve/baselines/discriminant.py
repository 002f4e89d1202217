"""Linear discriminant analysis that stays stable with more genes than samples.

``features`` is samples × standardised genes, then covariates. Priors are equal. The pooled covariance of
the genes is shrunk halfway to its diagonal. Covariates are not shrunk, and batch means are taken out.
"""

from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from pathsieve.arrays import Flags, Floats, Ints

LEAST_VARIANCE = 0.01  # within classes, of a standardised feature
UNSHRUNK = 1e-6
HALVED_AT = 3.0  # the squared z-score at which moderation halves a class's difference
# The Bhattacharyya bound on error is exp(−distance² / 8). Distances among the genes that were picked for them
# shrink in new samples, so they count a third: otherwise every step would serve only the hardest pair.
ERROR_DECAY = 1 / 24


@dataclass(frozen=True, eq=False)
class Discriminant:
    """Classes in each feature's ``unit``, in which the covariance is (residuals'residuals + I) / 2."""

    means: Floats  # classes × features
    residuals: Floats  # samples × features
    unit: Floats
    sizes: Ints
    n_genes: int

    @classmethod
    def fit(cls, features: Floats, n_genes: int, codes: Ints, n_classes: int, batches: Ints) -> Self:
        classes = codes[:, None] == np.arange(n_classes)
        in_batch = (batches[:, None] == np.unique(batches)[1:]).astype(np.float64)
        design = np.hstack([classes, in_batch - in_batch.mean(axis=0)])
        effects = np.linalg.lstsq(design, features, rcond=1e-10)[0]
        residuals = (features - design @ effects) / np.sqrt(max(len(codes) - design.shape[1], 1))
        unit = np.sqrt(np.maximum((residuals**2).sum(axis=0), LEAST_VARIANCE))
        unit[n_genes:] = np.sqrt(UNSHRUNK)
        return cls(effects[:n_classes] / unit, residuals / unit, unit, classes.sum(axis=0), n_genes)

    def with_moderated_correlations(self) -> Self:
        """Shrink the genes' correlations further, by the share that is noise (Schäfer and Strimmer 2005)."""
        genes = self.residuals[:, : self.n_genes]
        squares = np.triu(genes.T @ genes, 1) ** 2
        noise = np.triu((genes**2).T @ genes**2, 1).sum() - squares.sum() / len(genes)
        share = np.clip(noise / max(squares.sum(), 1e-12), 0, 1) * (np.arange(len(self.unit)) < self.n_genes)
        widened = np.sqrt(1 + share)
        residuals = self.residuals * np.sqrt(1 - share) / widened
        return replace(self, means=self.means / widened, residuals=residuals, unit=self.unit * widened)

    def with_moderated_means(self) -> Self:
        """Draw uncertain means to the median class, so that one class's marker adds little noise to others."""
        means = self.means.copy()
        shifts = means[:, : self.n_genes] - np.median(means[:, : self.n_genes], axis=0)
        means[:, : self.n_genes] -= shifts * HALVED_AT / (shifts**2 * self.sizes[:, None] + HALVED_AT)
        return replace(self, means=means)

    def coefficients(self) -> tuple[Floats, Floats]:
        """Columns × features, and intercepts; two classes give one column."""
        weights = 2 * _solve_ridge(self.residuals, self.means.T).T
        weights, intercepts = weights / self.unit, -(weights * self.means).sum(axis=1) / 2
        if len(self.means) == 2:
            return np.diff(weights, axis=0), np.diff(intercepts)
        return weights - weights.mean(axis=0), intercepts - intercepts.mean()

    def nested_scores(self, features: Floats) -> Floats:
        """Numbers of genes × samples × classes: scores from the covariates and the first gene, two genes, ..."""
        order = np.roll(np.arange(len(self.unit)), -self.n_genes)
        rows = self.residuals[:, order]
        factor = np.linalg.cholesky(rows.T @ rows + np.eye(len(order)))
        whitened = np.linalg.solve(factor, np.vstack([self.means, features / self.unit]).T[order])
        means, samples = whitened[:, None, : len(self.means)], whitened[:, len(self.means) :, None]
        return np.cumsum((2 * samples - means) * means, axis=0)[-self.n_genes :]

    def stepwise(self, count: int, stop: Flags) -> Ints:
        """Genes in the order in which they most lower the summed error bounds of all pairs of classes."""
        first, second = np.triu_indices(len(self.means), 1)
        log_bounds = np.log(self.sizes[first] * self.sizes[second] + 1e-300) / 2
        # What the chosen genes leave unexplained of each gene's class differences and variance.
        differences = self.means[first] - self.means[second]
        variances = ((self.residuals**2).sum(axis=0) + 1) / 2
        loadings = np.zeros((min(count, self.n_genes), len(variances)))
        chosen: list[int] = []
        while len(chosen) < len(loadings) and not (chosen and stop[0]):
            decays = differences**2 * (-ERROR_DECAY / variances)
            errors = np.exp(log_bounds - log_bounds.max()) @ np.exp(decays)
            errors[chosen] = errors[self.n_genes :] = np.inf
            gene = int(np.round(errors, 10).argmin())
            log_bounds += decays[:, gene]
            spread = np.sqrt(variances[gene])
            loading = (self.residuals[:, gene] @ self.residuals / 2 - loadings[:, gene] @ loadings) / spread
            loading[gene] = 0
            differences -= np.outer(differences[:, gene] / spread, loading)
            variances -= loading**2
            loadings[len(chosen)] = loading
            chosen.append(gene)
        return np.array(chosen)


def shrunken_discriminant(
    features: Floats, n_genes: int, codes: Ints, n_classes: int, batches: Ints
) -> tuple[Floats, Floats]:
    """Coefficients and intercepts of a discriminant that keeps every gene."""
    return Discriminant.fit(features, n_genes, codes, n_classes, batches).coefficients()


def _solve_ridge(rows: Floats, right: Floats) -> Floats:
    """(rows'rows + I)⁻¹ right, through the smaller of the two Gram matrices."""
    n, d = rows.shape
    if d <= n:
        return np.asarray(np.linalg.solve(rows.T @ rows + np.eye(d), right))
    return np.asarray(right - rows.T @ np.linalg.solve(rows @ rows.T + np.eye(n), rows @ right))
