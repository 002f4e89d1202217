"""Two one-thread Dask workers against two threads, then the same tasks rehearsed on 10 and 100 workers."""

import argparse
import asyncio
import multiprocessing
import time
from contextlib import AsyncExitStack, contextmanager
from functools import partial
from unittest.mock import patch

import dask
import numpy as np
import pandas as pd
from distributed import Client, LocalCluster, Worker

import pathsieve
from pathsieve.tasks import run_tasks, running, task, threads

LOOPBACK = {"host": "127.0.0.1", "scheduler_kwargs": {"dashboard": False, "dashboard_address": "127.0.0.1:0"}}
WARM_UP = {"permutations": 2, "repeats": 1}
CROWDS = 10, 100
# A hundred workers that share a core must not spend it on watching themselves.
UNWATCHED = {
    "distributed.admin.system-monitor.interval": "1h",
    "distributed.admin.tick.interval": "2s",
    "distributed.worker.profile.enabled": False,
}


def analyses(scale):
    """Name -> the analysis, and the options that make a short run of it."""
    demo = pathsieve.demo_inputs()
    study = pathsieve.load_study(demo["expression"], demo["samples"], label=demo["label"])
    made = pathsieve.simulate(outcome="survival", n_samples=200)
    follow_up = pathsieve.load_study(made.expression, made.samples, **made.summary["study_options"])
    rank = partial(pathsieve.rank_pathways, study, demo["gene_sets"], permutations=20 * scale)
    genes = partial(pathsieve.find_genes, study, permutations=2 * scale, repeats=1)
    survival = partial(pathsieve.find_prognostic_signature, follow_up, permutations=20 * scale)
    compare = partial(pathsieve.compare, study, gene_sets=demo["gene_sets"], repeats=scale)
    return {
        "pathways": (rank, WARM_UP),
        "genes": (genes, WARM_UP | {"folds": 2, "beam": 10}),
        "survival": (survival, WARM_UP),
        "compare": (compare, {"repeats": 1, "folds": 2}),
    }


def on_threads(analysis):
    """Wall seconds, the main thread's CPU seconds, and each stage's CPU seconds by task."""
    stages, run_stage, run_task = [], threads.Threads.run, task.Task.run

    def timed_stage(*arguments):
        stages.append([])
        return run_stage(*arguments)

    def timed_task(self, *arguments):
        started = time.thread_time()
        result = run_task(self, *arguments)
        if len(self.identity) == 1:
            stages[-1].append(time.thread_time() - started)
        return result

    with patch.object(threads.Threads, "run", timed_stage), patch.object(task.Task, "run", timed_task):
        return *timed(partial(analysis, threads=2, progress=False), time.thread_time), stages


def on_workers(analysis, client):
    """Wall seconds, and the CPU seconds of client, scheduler and workers together."""
    before = sum(client.run(time.process_time).values())
    wall, here = timed(partial(analysis, scheduler=client, progress=False), time.process_time)
    return wall, here + sum(client.run(time.process_time).values()) - before


def timed(call, cpu_clock):
    wall, cpu = time.perf_counter(), cpu_clock()
    call()
    return time.perf_counter() - wall, cpu_clock() - cpu


def rehearse(stages, client):
    """The stages on a real scheduler and workers, with each task asleep for as long as it computed."""

    def sleep(shared, key):
        time.sleep(shared[1][key])

    matrix = np.zeros(200_000)
    with running(scheduler=client):
        for seconds in stages:
            run_tasks("Sleeping", sleep, (matrix, seconds), range(len(seconds)))


def serve(address, count):
    async def workers():
        async with AsyncExitStack() as stack:
            for _ in range(count):
                worker = Worker(address, nthreads=1, host="127.0.0.1", memory_limit=0, silence_logs=50)
                await stack.enter_async_context(worker)
            await worker.finished()

    with dask.config.set(UNWATCHED):
        asyncio.run(workers())


@contextmanager
def crowd(count):
    """A client of that many workers, which all live in one other process."""
    with LocalCluster(n_workers=0, silence_logs=50, **LOOPBACK) as local, Client(local) as client:
        host = multiprocessing.get_context("spawn").Process(
            target=serve, args=(local.scheduler_address, count)
        )
        host.start()
        try:
            client.wait_for_workers(count, timeout=300)
            rehearse([[0.1] * count], client)
            yield client
        finally:
            host.kill()


def measure(analysis, short, client):
    """A row of the table, and the stages' task times."""
    analysis(**short, progress=False)  # compiling and importing are not timed
    analysis(**short, progress=False, scheduler=client)
    wall, serial, stages = on_threads(analysis)
    dask_wall, dask_cpu = on_workers(analysis, client)
    row = {
        "threads s": wall,
        "workers s": dask_wall,
        "speed": wall / dask_wall,
        "CPU speed": (serial + sum(map(sum, stages))) / dask_cpu,
        "serial": serial,
        "floor": serial + sum(map(max, stages)),
    }
    return row, stages


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--commands", default="pathways,genes,survival,compare")
    parser.add_argument("--scale", type=int, default=1, help="times the permutations or repeats")
    arguments = parser.parse_args()
    every, rows, stages = analyses(arguments.scale), {}, {}
    with LocalCluster(n_workers=2, threads_per_worker=1, **LOOPBACK) as local, Client(local) as client:
        for name in arguments.commands.split(","):
            rows[name], stages[name] = measure(*every[name], client)
    for count in CROWDS:
        with crowd(count) as client:
            for name, row in rows.items():
                wall, _ = timed(partial(rehearse, stages[name], client), time.process_time)
                row[f"{count} workers s"] = row["serial"] + wall
    print(pd.DataFrame(rows).T.round(2).to_string())


if __name__ == "__main__":
    main()
