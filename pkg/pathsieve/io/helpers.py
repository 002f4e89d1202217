"""The threads that help to read a file."""

from collections.abc import Callable
from concurrent.futures import Executor, Future, ThreadPoolExecutor
from typing import Any

from pathsieve.tasks import local_threads

MOST_HELPERS = 4


def helpers() -> Executor:
    """A pool or, with ``--threads 1``, the calling thread alone."""
    threads = local_threads()
    return ThreadPoolExecutor(min(threads, MOST_HELPERS)) if threads > 1 else _AtOnce()


class _AtOnce(Executor):
    def submit(self, function: Callable[..., Any], /, *arguments: Any, **keywords: Any) -> Future[Any]:
        done: Future[Any] = Future()
        done.set_result(function(*arguments, **keywords))
        return done
