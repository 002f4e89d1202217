"""`run_tasks`, through which all parallel work goes."""

import logging
from collections.abc import Callable, Hashable, Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field
from typing import Any, TypeVar

from pathsieve.tasks.checkpoints import MISSING, Checkpoints, discard_abandoned
from pathsieve.tasks.cluster import Cluster, connected
from pathsieve.tasks.fingerprint import fingerprint
from pathsieve.tasks.task import Function, current_task
from pathsieve.tasks.threads import Threads, cores, native_libraries

Shared = TypeVar("Shared")
Key = TypeVar("Key", bound=Hashable)
Value = TypeVar("Value")
Progress = Callable[[str, int, int], None]  # stage, tasks done, tasks in all


@dataclass
class _Run:
    executor: Threads | Cluster
    progress: Progress | None
    resume: bool
    threads: int | None
    checkpoints: list[Checkpoints] = field(default_factory=list)
    announced: bool = False

    def stage(self, name: str, function: Function, shared: object, keys: Sequence[Hashable]) -> list[Any]:
        unique = list(dict.fromkeys(keys))
        with ExitStack() as stack:
            checkpoints, results = None, {}
            if self.resume and (digest := fingerprint(function, shared)):
                checkpoints = stack.enter_context(closing(Checkpoints(digest)))
                self.checkpoints.append(checkpoints)
                results = self._reuse(checkpoints, unique)
            report = self.progress or (lambda *_: None)
            report(name, len(results), len(unique))
            if left := [key for key in unique if key not in results]:
                for new in stack.enter_context(
                    closing(self.executor.run(function, shared, left, checkpoints))
                ):
                    results |= new
                    report(name, len(results), len(unique))
        return [results[key] for key in keys]

    def _reuse(self, checkpoints: Checkpoints, keys: Sequence[Hashable]) -> dict[Hashable, Any]:
        found = {key: stored for key in keys if (stored := checkpoints.take((key,))) is not MISSING}
        if found and not self.announced:
            self.announced = True
            logging.getLogger("pathsieve").info("Resuming: an interrupted run's finished tasks are reused.")
        return found


_run: ContextVar[_Run | None] = ContextVar("pathsieve_run", default=None)


@contextmanager
def running(
    threads: int | None = None, progress: Progress | None = None, resume: bool = False, scheduler: Any = None
) -> Iterator[None]:
    """Let `run_tasks` use threads, or a Dask scheduler's workers.

    With ``resume`` it keeps checkpoints, which are deleted when the block succeeds.
    """
    with ExitStack() as stack:
        executor = Threads(threads) if scheduler is None else stack.enter_context(connected(scheduler))
        run = _Run(executor, progress, resume, threads)
        stack.callback(_run.reset, _run.set(run))
        stack.enter_context(native_libraries().limit(limits=1))
        yield
    for checkpoints in run.checkpoints:
        checkpoints.discard()
    if resume:
        discard_abandoned()


def local_threads() -> int:
    """How many threads work that is no task, such as reading, may use on this computer."""
    run = _run.get()
    return (run.threads if run else None) or cores()


def run_tasks(
    stage: str, function: Callable[[Shared, Key], Value], shared: Shared, keys: Sequence[Key]
) -> list[Value]:
    """``[function(shared, key) for key in keys]``, in parallel.

    ``function`` is module-level and pure, and keys have a stable ``repr``. Called from inside a task,
    or outside `running`, this is a plain loop: tasks never submit tasks.
    """
    if task := current_task.get():
        return task.run_steps(function, shared, keys)
    if (run := _run.get()) and len(keys):
        return run.stage(stage, function, shared, keys)
    return [function(shared, key) for key in keys]
