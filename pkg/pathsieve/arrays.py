"""Array types, blocks of rows, and seeded random streams."""

import hashlib

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Ints = NDArray[np.int64]
Flags = NDArray[np.bool_]
Names = NDArray[np.object_]

CACHED_VALUES = 100_000


def row_blocks(rows: int, columns: int) -> list[slice]:
    """Parts of a matrix whose temporary arrays stay in the processor's cache."""
    step = max(1, CACHED_VALUES // max(columns, 1))
    return [slice(start, start + step) for start in range(0, rows, step)]


def derive_seed(seed: int, *identity: int | str) -> int:
    """A 32-bit seed that depends only on the run's seed and on what it is for."""
    text = "\0".join(str(part) for part in (seed, *identity))
    return int.from_bytes(hashlib.blake2b(text.encode(), digest_size=4).digest(), "big")


def random_stream(seed: int, *identity: int | str) -> np.random.Generator:
    """The generator for one purpose, whatever thread or worker asks for it."""
    return np.random.default_rng(derive_seed(seed, *identity))
