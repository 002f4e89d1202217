"""The simplex extended to a ridge term, ridge × Σ (factor_j β_j)², as an exact active-set method.

The optimum need no longer be a vertex, so the square basis also holds *loose* rows, marked by a ceiling
of zero. Their columns of the inverse span the current face and are kept orthonormal under the Hessian,
which makes Newton's step on the face a single product.
"""

from pathsieve.arrays import Floats
from pathsieve.jit import kernel
from pathsieve.svm.basis import ADMITTED, RANK, SAMPLES, Simplex, combine, dot
from pathsieve.svm.edges import NO_END, SMOOTH_END, image_of_kink, settle, walk
from pathsieve.svm.lanes import INLINE, INNER, WIDTH, load, padded, store
from pathsieve.svm.simplex import BROKEN, UNFINISHED, free_steepest, price_elbow

TIE_BREAKING = 1e-7  # smaller coefficients come from the perturbed margins


@kernel(**INNER)
def descend_quadratic(lp: Simplex, ridge: float, tolerance: float) -> int:
    first = padded(lp.size[SAMPLES])
    for _ in range(1000 + 8 * lp.size[RANK]):
        rank = lp.size[RANK]
        for a in range(rank):
            cost = -0.5 * lp.weight[first + a] * lp.side[first + a]
            lp.scratch[a] = cost - _hessian(lp, ridge, a) * lp.residual[first + a] - lp.pull[lp.active[a]]
        position, steepness = price_elbow(lp, rank, tolerance)
        slope, curvature = -_keep_loose(lp.image, lp.dual, lp.ceiling, rank), 1.0
        if slope < -0.3 * tolerance:
            for a in range(rank):
                lp.scratch[a] = dot(lp.inverse, a, lp.image, rank) / slope
        else:
            for e in range(rank):
                lp.dual[e] -= lp.image[e]
            combine(lp.gradient, lp.size[ADMITTED], lp.by_sample, lp.elbow, lp.dual, rank)
            for a in range(rank):
                lp.gradient[lp.active[a]] += _hessian(lp, ridge, a) * lp.residual[first + a]
            outcome, position, slope, sign = free_steepest(lp, position, steepness, tolerance, first)
            if outcome != UNFINISHED:
                return outcome
            rank = lp.size[RANK]
            if _loosen(lp, ridge, position, rank):
                continue
            curvature = 0.0
            for a in range(rank):
                lp.scratch[a] = sign * lp.inverse[a, position]
        kink = walk(lp, slope, curvature, first, rank)
        if kink == NO_END:
            return BROKEN
        if kink != SMOOTH_END:
            if curvature > 0.0:
                image_of_kink(lp, kink, first, rank)
                position = _reflect(lp, rank)
            settle(lp, kink, position, first, rank)
    return UNFINISHED


@kernel(**INLINE)
def _hessian(lp: Simplex, ridge: float, a: int) -> float:
    factor: float = lp.factor[lp.active[a]]
    return 2.0 * ridge * factor * factor


@kernel(**INLINE)
def _keep_loose(out: Floats, vector: Floats, ceiling: Floats, rank: int) -> float:
    """Copy the loose rows' entries and zero the others; return the length."""
    squares = 0.0
    for e in range(padded(rank)):
        out[e] = vector[e] if e < rank and ceiling[e] == 0.0 else 0.0
        squares += out[e] * out[e]
    return float(squares**0.5)


@kernel(**INLINE)
def _loosen(lp: Simplex, ridge: float, position: int, rank: int) -> bool:
    """Add the freed direction to the face; False if it has no curvature, and is a simplex edge."""
    lp.ceiling[position] = 1.0
    for a in range(rank):
        lp.scratch[a] = _hessian(lp, ridge, a) * lp.inverse[a, position]
    combine(lp.image, padded(rank), lp.inverse, lp.counting, lp.scratch, rank)
    _keep_loose(lp.image, lp.image, lp.ceiling, rank)
    curvature = length = 0.0
    for a in range(rank):
        lp.inverse[a, position] = entry = lp.inverse[a, position] - dot(lp.inverse, a, lp.image, rank)
        curvature += _hessian(lp, ridge, a) * entry * entry
        length += entry * entry
    if not curvature > 1e-14 * length:
        return False
    for a in range(rank):
        lp.inverse[a, position] /= curvature**0.5
    lp.ceiling[position], lp.elbow[position] = 0.0, 0
    return True


@kernel(**INLINE)
def _reflect(lp: Simplex, rank: int) -> int:
    """Turn the face's directions so that only one moves the kink in ``image``; return its position."""
    length = _keep_loose(lp.image, lp.image, lp.ceiling, rank)
    position = 0
    for e in range(rank):
        if abs(lp.image[e]) > abs(lp.image[position]):
            position = e
    scale = 1.0 / (length * (length + abs(lp.image[position])))
    lp.image[position] += length if lp.image[position] > 0.0 else -length
    for a in range(rank):
        amount = scale * dot(lp.inverse, a, lp.image, rank)
        for at in range(0, rank, WIDTH):
            store(lp.inverse, (a, at), load(lp.inverse, (a, at)) - amount * load(lp.image, at))
    return position


@kernel(**INLINE)
def read_point(lp: Simplex, ridge: float, solution: Floats) -> float:
    """Write the coefficients; return what the ridge term adds to the duality gap."""
    first, extra = padded(lp.size[SAMPLES]), 0.0
    for a in range(lp.size[RANK]):
        solution[lp.active[a]] = coefficient = -lp.residual[first + a]
        extra += _hessian(lp, ridge, a) * coefficient * coefficient
    return extra


@kernel(**INLINE)
def drop_tie_breakers(lp: Simplex, solution: Floats) -> None:
    for a in range(lp.size[RANK]):
        if abs(solution[lp.active[a]]) < TIE_BREAKING:
            solution[lp.active[a]] = 0.0
