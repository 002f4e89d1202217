"""Pickles without their large arrays, which travel to each worker only once."""

import io
import pickle
from typing import Any

from pathsieve.tasks.fingerprint import array_digest, holds_numbers

LARGE_BYTES = 1_000_000


def pickled_apart(value: object) -> tuple[bytes, dict[str, Any]]:
    """A pickle in which digests stand for the large arrays, and those arrays."""
    import cloudpickle

    stream = io.BytesIO()
    large: dict[int, tuple[str, Any]] = {}

    class WithoutArrays(cloudpickle.Pickler):
        def persistent_id(self, part: Any) -> str | None:
            if not (holds_numbers(part) and part.nbytes >= LARGE_BYTES and part.flags.c_contiguous):
                return None
            if id(part) not in large:
                large[id(part)] = array_digest(part), part
            return large[id(part)][0]

    WithoutArrays(stream).dump(value)
    return stream.getvalue(), dict(large.values())


def put_together(job: bytes, arrays: dict[str, Any]) -> Any:
    class WithArrays(pickle.Unpickler):
        def persistent_load(self, digest: str) -> Any:
            return arrays[digest]

    return WithArrays(io.BytesIO(job)).load()
