"""Permutation p-values and false discovery rates."""

import numpy as np

from pathsieve.arrays import Floats

TIE = 1e-10  # statistics that differ by rounding alone count as equal


def permutation_p(observed: Floats, null: Floats) -> Floats:
    """(b + 1)/(B + 1) for each observed value, against one pooled null."""
    below = np.searchsorted(np.sort(null, axis=None), observed - TIE)
    return np.asarray((null.size - below + 1) / (null.size + 1))


def p_among_themselves(null: Floats) -> Floats:
    """`permutation_p` of each value against the others."""
    return np.asarray((null.size - np.searchsorted(np.sort(null, axis=None), null - TIE)) / null.size)


def false_discovery_rate(p_values: Floats) -> Floats:
    """Benjamini and Hochberg's adjusted p-values. Written out, as scipy.stats takes long to import."""
    order = np.argsort(-p_values, kind="stable")
    adjusted = np.empty(len(order))
    adjusted[order] = np.minimum.accumulate(p_values[order] * len(order) / np.arange(len(order), 0, -1))
    return adjusted
