"""Tasks on a Dask cluster.

Left to itself Dask keeps tasks beside their data, so a large matrix would leave most workers idle. Here each
worker holds its own copy of the large arrays, and each free thread is sent a batch of keys as one Dask task.
Dask still moves the data. The scheduler sees only numpy and the standard library.
"""

import logging
import operator
import pickle
import pkgutil
import time
import uuid
import warnings
from collections import Counter
from collections.abc import Hashable, Iterator, Sequence
from concurrent.futures import CancelledError
from contextlib import closing, contextmanager
from dataclasses import dataclass, field
from functools import partial
from queue import SimpleQueue
from typing import Any

from pathsieve.errors import InputError
from pathsieve.tasks.batches import Batches
from pathsieve.tasks.checkpoints import Checkpoints
from pathsieve.tasks.fingerprint import CODE
from pathsieve.tasks.shipping import pickled_apart
from pathsieve.tasks.task import Function
from pathsieve.tasks.threads import Finished, arrivals

CONNECT_SECONDS = 10
CENSUS_SECONDS = 1.0  # between looks at which workers there are
FETCH_SECONDS = 300
MOST_LOSSES = 5  # of workers, under one task
RESUME = "Finished tasks are kept: run the same command again to resume."
TOO_MANY_LOSSES = f"Several workers died on the same task, most likely for want of memory. {RESUME}"

Sent = dict[Any, tuple[str, list[Hashable]]]  # a batch's future -> its worker's address, its keys


@contextmanager
def connected(scheduler: Any) -> Iterator["Cluster"]:
    """``scheduler`` is an address, a Dask cluster, or a client, which is left open."""
    try:
        from distributed import Client
    except ImportError:
        raise InputError('--scheduler needs Dask. Run: pip install "dask[distributed]"') from None
    if isinstance(scheduler, Client):
        if scheduler.status != "running" or scheduler.asynchronous:
            raise InputError(
                "scheduler: this Dask client is closed or asynchronous. Make a new, ordinary one."
            )
        with closing(Cluster(scheduler)) as cluster:
            yield cluster
        return
    try:
        client = Client(scheduler, timeout=CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError, TypeError, RuntimeError) as error:
        raise InputError(
            f"--scheduler {scheduler}: no Dask scheduler answers there ({error}). "
            "Give the address that the scheduler printed, such as tcp://node1:8786."
        ) from None
    with client:
        yield Cluster(client)


@dataclass
class _Worker:
    address: str
    threads: int
    runner: Any = None  # the future of its `worker.Runner`
    arrays: set[str] = field(default_factory=set)


class Cluster:
    def __init__(self, client: Any) -> None:
        self._client = client
        self._arrays: dict[str, Any] = {}  # futures, by digest
        self._workers: list[_Worker] | None = None
        self._counted = 0.0

    def run(
        self, function: Function, shared: object, keys: Sequence[Hashable], checkpoints: Checkpoints | None
    ) -> Finished:
        left = Batches(keys)
        losses: Counter[Hashable] = Counter()
        sent: Sent = {}
        finished: SimpleQueue[Any] = SimpleQueue()
        with self._explained():
            job, arrays = self._upload(function, shared)
        try:
            while left or sent:
                new = {}
                with self._explained():
                    left.give_back(self._take_back(sent, losses))
                    for future, address, batch in self._hand_out(job, arrays, left, sent):
                        sent[future] = address, batch
                        future.add_done_callback(finished.put)
                    futures = [future for future in arrivals(finished) if future in sent]
                    answers = self._fetch(futures) if futures else []
                for future, answer in zip(futures, answers, strict=True):
                    batch, done = sent.pop(future)[1], pickle.loads(answer)
                    left.give_back(batch[len(done) :])
                    for key, (result, seconds) in zip(batch, done, strict=False):
                        new[key] = result
                        left.record(seconds)
                        if checkpoints:
                            checkpoints.store((key,), result, seconds)
                yield new
        finally:
            for future in (job, *sent):
                future.release()

    def close(self) -> None:
        """Free the workers' memory. A traceback may keep this object alive for long."""
        runners = [worker.runner for worker in self._workers or () if worker.runner]
        for future in (*self._arrays.values(), *runners):
            future.release()

    def _hand_out(
        self, job: Any, arrays: set[str], left: Batches, sent: Sent
    ) -> Iterator[tuple[Any, str, list[Hashable]]]:
        """A batch for each free thread."""
        import cloudpickle

        workers, busy = self._workers or [], Counter(address for address, _ in sent.values())
        threads = sum(worker.threads for worker in workers)
        free = [(slot, worker) for worker in workers for slot in range(busy[worker.address], worker.threads)]
        for _, worker in sorted(free, key=operator.itemgetter(0)):
            if not left:
                return
            batch, seconds = left.take(threads)
            call = self._runner_on(worker, arrays), job, cloudpickle.dumps(batch), seconds
            yield self._submit("tasks", operator.call, *call, on=worker), worker.address, batch

    def _take_back(self, sent: Sent, losses: Counter[Hashable]) -> list[Hashable]:
        """The keys of workers that have gone. Dask would move them only if another worker were there at once."""
        present, keys = {worker.address for worker in self._census()}, []
        for future in [future for future, (address, _) in sent.items() if address not in present]:
            keys += sent.pop(future)[1]
            future.release()
        losses.update(keys)
        if any(losses[key] > MOST_LOSSES for key in keys):
            raise ConnectionError(TOO_MANY_LOSSES)
        return keys

    def _fetch(self, futures: list[Any]) -> Any:
        """With a limit, in case the last worker goes just as its answer is due."""
        gather = partial(self._client.gather, futures, asynchronous=True)
        return self._client.sync(gather, callback_timeout=FETCH_SECONDS)

    def _runner_on(self, worker: _Worker, arrays: set[str]) -> Any:
        if worker.runner is None or not arrays <= worker.arrays:
            # By name, so that a worker without pathsieve reports it rather than crashes.
            opener = self._submit("import", pkgutil.resolve_name, "pathsieve.tasks.worker:runner", on=worker)
            new_arrays = {digest: self._arrays[digest] for digest in arrays - worker.arrays}
            call = opener, CODE, new_arrays, worker.runner
            worker.runner = self._submit("runner", operator.call, *call, on=worker)
            worker.arrays |= arrays
        return worker.runner

    def _upload(self, function: Function, shared: object) -> tuple[Any, set[str]]:
        """As tasks rather than scattered, so that the scheduler can restore them when a worker is lost."""
        job, arrays = pickled_apart((function, shared))
        with warnings.catch_warnings():
            warnings.filterwarnings("ignore", "Sending large graph")
            for digest in arrays.keys() - self._arrays.keys():
                self._arrays[digest] = self._submit("array", operator.getitem, arrays[digest], ...)
            return self._submit("job", bytes, job), set(arrays)

    def _submit(self, name: str, *call: Any, on: _Worker | None = None) -> Any:
        place = {"workers": [on.address], "allow_other_workers": True} if on else {}
        return self._client.submit(*call, key=f"pathsieve_{name}-{uuid.uuid4().hex}", **place)

    def _census(self) -> list[_Worker]:
        if not self._workers or time.monotonic() - self._counted > CENSUS_SECONDS:
            known = {worker.address: worker for worker in self._workers or ()}
            present = self._client.nthreads()
            if not present and self._workers != []:
                logging.getLogger("pathsieve").warning(
                    "The cluster has no workers. Waiting for some to join."
                )
            self._workers = [known.get(name) or _Worker(name, threads) for name, threads in present.items()]
            self._counted = time.monotonic()
        return self._workers

    @contextmanager
    def _explained(self) -> Iterator[None]:
        from distributed import KilledWorker
        from distributed.comm import CommClosedError

        lost = CancelledError, TimeoutError, CommClosedError
        try:
            yield
        except ModuleNotFoundError as error:
            raise InputError(
                f"A worker cannot import what it needs ({error}). Install pathsieve {CODE} on every worker."
            ) from None
        except KilledWorker:
            raise ConnectionError(TOO_MANY_LOSSES) from None
        except Exception as error:
            if self._client.status == "running" and not isinstance(error, lost):
                raise
            raise ConnectionError(f"The cluster dropped this run ({error}). {RESUME}") from None
