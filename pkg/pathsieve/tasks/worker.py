"""What runs on a Dask worker."""

import pickle
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any, NamedTuple

import cloudpickle
import numpy as np
from distributed import get_worker

from pathsieve.arrays import Flags
from pathsieve.errors import InputError
from pathsieve.tasks.fingerprint import CODE
from pathsieve.tasks.shipping import put_together
from pathsieve.tasks.task import Function, Task, lowered_flag
from pathsieve.tasks.threads import POLL_SECONDS, native_libraries

_opening = threading.Lock()


class _Stage(NamedTuple):
    job: bytes
    function: Function
    shared: object


@dataclass
class Runner:
    """Holds a run's large arrays on one worker, and runs its batches."""

    arrays: dict[str, Any]  # by digest
    stage: _Stage | None = None  # the latest

    def __call__(self, job: bytes, keys: bytes, seconds: float) -> bytes:
        """Run tasks until ``seconds`` have passed. Gives the result and duration of each that was run."""
        stage = self._opened(job)
        native_libraries().limit(limits=1)  # never restored, since other threads' tasks are running
        done, deadline = [], time.monotonic() + seconds
        with _stopped_on_cancel() as stop:
            for key in pickle.loads(keys):
                started = time.monotonic()
                result = Task((key,), stop).run(stage.function, stage.shared)
                done.append((result, time.monotonic() - started))
                if time.monotonic() > deadline:
                    break
        return bytes(cloudpickle.dumps(done))

    def _opened(self, job: bytes) -> _Stage:
        with _opening:
            if self.stage is None or self.stage.job != job:
                self.stage = _Stage(job, *put_together(job, self.arrays))
            return self.stage


def runner(code: str, new_arrays: dict[str, Any], previous: Runner | None) -> Runner:
    if code != CODE:
        raise InputError(
            f"Worker {get_worker().address} has pathsieve {CODE}, and this computer has {code}. "
            "Install the same version on both, and restart the workers."
        )
    # Arrays come off the network unaligned or read-only, which would change rounding and recompile kernels.
    arrays = {digest: np.require(array, requirements=["A", "W"]) for digest, array in new_arrays.items()}
    return Runner(arrays | (previous.arrays if previous else {}))


@contextmanager
def _stopped_on_cancel() -> Iterator[Flags]:
    """Dask only marks a running task whose client has cancelled it or died. This raises its stop flag."""
    worker, stop, ended = get_worker(), lowered_flag(), threading.Event()
    task = worker.state.tasks[worker.get_current_task()]

    def watch() -> None:
        while not ended.wait(POLL_SECONDS):
            if task.state == "cancelled":
                stop[0] = True

    threading.Thread(target=watch, daemon=True).start()
    try:
        yield stop
    finally:
        ended.set()
