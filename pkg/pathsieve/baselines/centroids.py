"""Nearest-centroid classifiers that select genes: PAM (Tibshirani 2002) and ClaNC (Dabney 2005).

Each takes complete values (samples x genes) and class labels. Classes are in sorted order.
"""

from dataclasses import dataclass

import numpy as np

from pathsieve.arrays import Floats, Ints
from pathsieve.baselines.rankers import best_first, class_moments, ratio


@dataclass(frozen=True)
class Centroids:
    """A fitted classifier. It is linear: the best class has the largest ``values @ weights + intercepts``."""

    classes: Ints
    weights: Floats  # genes x classes; a row of zeros for an unused gene
    intercepts: Floats

    @property
    def genes(self) -> Ints:
        return np.flatnonzero(self.weights.any(axis=1))

    def scores(self, values: Floats) -> Floats:
        """Log posterior of each class, up to a constant per sample."""
        return values @ self.weights + self.intercepts

    def predict(self, values: Floats) -> Ints:
        return np.asarray(self.classes[self.scores(values).argmax(axis=1)])


class _Contrasts:
    """Each class mean's distance from the overall mean, in standard errors (classes x genes)."""

    def __init__(self, values: Floats, labels: Ints, *, moderated: bool) -> None:
        self.classes, self.sizes = np.unique(labels, return_counts=True)
        means, squares = class_moments(values, labels)[1:]
        self.centre = means[0] + self.sizes @ (means - means[0]) / len(labels)
        spread = np.sqrt(squares.sum(axis=0) / max(len(labels) - len(self.classes), 1))
        self.spread = np.maximum(spread + (np.median(spread) if moderated else 0.0), 1e-6)
        self.unit = np.sqrt(1 / self.sizes - 1 / len(labels))[:, None]
        self.contrasts = ratio(means - self.centre, self.unit * self.spread)

    def _classifier(self, contrasts: Floats, priors: Floats) -> Centroids:
        shifts = contrasts * self.unit  # centroid less overall mean, in spreads
        weights = shifts / self.spread
        intercepts = np.log(priors) - weights @ self.centre - (shifts**2).sum(axis=1) / 2
        return Centroids(self.classes, weights.T, intercepts)


class Pam(_Contrasts):
    """Nearest shrunken centroids; one fit serves every threshold."""

    def __init__(self, values: Floats, labels: Ints) -> None:
        super().__init__(values, labels, moderated=True)

    def gene_scores(self) -> Floats:
        """The threshold at which each gene leaves the classifier."""
        return np.asarray(np.abs(self.contrasts).max(axis=0))

    def thresholds(self, count: int = 30) -> Floats:
        """From all genes to none."""
        return np.linspace(0.0, self.gene_scores().max(), count)

    def classifier(self, threshold: float) -> Centroids:
        shrunken = np.sign(self.contrasts) * np.maximum(np.abs(self.contrasts) - threshold, 0.0)
        return self._classifier(shrunken, self.sizes / self.sizes.sum())


class Clanc(_Contrasts):
    """Unshrunken centroids with equal priors, on a few genes per class; a gene serves one class."""

    def __init__(self, values: Floats, labels: Ints) -> None:
        super().__init__(values, labels, moderated=False)

    def claims(self, per_class: int) -> tuple[Ints, Ints]:
        """Class positions and genes, in order of choice. Each round gives every class one more gene."""
        strengths = np.abs(self.contrasts)
        queues = [list(best_first(row)[: per_class * len(strengths)]) for row in strengths]
        owners: dict[int, int] = {}
        for _ in range(per_class):
            waiting = list(range(len(strengths)))
            while waiting and len(owners) < strengths.shape[1]:
                wishes = [next(gene for gene in queues[row] if gene not in owners) for row in waiting]
                first = best_first(strengths[waiting, wishes])[0]
                owners[wishes[first]] = waiting.pop(first)
        return np.array(list(owners.values())), np.array(list(owners))

    def ranking(self, count: int) -> Ints:
        """The first ``count`` genes to be chosen."""
        return self.claims(-(-count // len(self.classes)))[1][:count]

    def classifier(self, per_class: int) -> Centroids:
        claimed = self.claims(per_class)
        kept = np.zeros_like(self.contrasts)
        kept[claimed] = self.contrasts[claimed]
        return self._classifier(kept, np.full(len(kept), 1 / len(kept)))
