"""Tasks on this computer's threads."""

import sys
from collections.abc import Generator, Hashable, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass
from functools import lru_cache
from queue import Empty, SimpleQueue
from typing import Any

from threadpoolctl import ThreadpoolController

from pathsieve.tasks.checkpoints import Checkpoints
from pathsieve.tasks.task import Function, Task, lowered_flag

POLL_SECONDS = 0.1
Finished = Generator[dict[Hashable, Any], None, None]  # new results by key, if any, at every poll


@dataclass(frozen=True)
class Threads:
    count: int | None  # None: one for each core

    def run(
        self, function: Function, shared: object, keys: Sequence[Hashable], checkpoints: Checkpoints | None
    ) -> Finished:
        """Even one thread is a pool: the main thread must stay free to hear Ctrl-C."""
        stop, libraries = lowered_flag(), native_libraries()
        finished: SimpleQueue[Future[Any]] = SimpleQueue()
        # OpenMP's limit holds for one thread only.
        pool = ThreadPoolExecutor(
            self.count or cores(), initializer=lambda: libraries.limit(limits=1, user_api="openmp")
        )
        with libraries.limit(limits=1):
            try:
                waiting = {
                    pool.submit(Task((key,), stop, checkpoints).run, function, shared): key for key in keys
                }
                for future in waiting:
                    future.add_done_callback(finished.put)
                while waiting:
                    yield {waiting.pop(future): future.result() for future in arrivals(finished)}
            except BaseException:
                stop[0] = True
                pool.shutdown(wait=False, cancel_futures=True)  # a thread that is compiling cannot stop
                raise
        pool.shutdown()


def native_libraries() -> ThreadpoolController:
    """BLAS and OpenMP. Finding them takes longer than many a stage, so it is repeated only after an import."""
    return _libraries_among(len(sys.modules))


@lru_cache(maxsize=1)
def _libraries_among(_modules: int) -> ThreadpoolController:
    return ThreadpoolController()


def cores() -> int:
    from joblib import cpu_count  # heeds a container's quota and a batch job's affinity

    return int(cpu_count())


def arrivals(queue: SimpleQueue[Any]) -> list[Any]:
    """All that is in the queue, after a short wait if it is empty."""
    try:
        return [queue.get(timeout=POLL_SECONDS), *(queue.get() for _ in range(queue.qsize()))]
    except Empty:
        return []
