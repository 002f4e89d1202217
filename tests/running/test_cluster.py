"""A real Dask scheduler, with worker processes, on loopback."""

import os
import socket
import sys

import numpy as np
import pytest

import pathsieve
from pathsieve import InputError
from pathsieve.tasks import cluster, run_tasks, running
from pathsieve.tasks.batches import Batches
from running.support import PATIENCE, QUICK, assert_same, die, run_until_stopped, wait_for, write_inputs

dask = pytest.importorskip("dask")
distributed = pytest.importorskip("distributed")
pytestmark = pytest.mark.usefixtures("own_cache")
LOOPBACK = {
    "host": "127.0.0.1",
    "dashboard_address": None,
    "scheduler_kwargs": {"dashboard_address": "127.0.0.1:0", "dashboard": False},
}


@pytest.fixture(scope="module")
def shared_client():
    with (
        dask.config.set({"distributed.deploy.lost-worker-timeout": PATIENCE}),  # slow restarts
        distributed.LocalCluster(n_workers=2, threads_per_worker=1, silence_logs=50, **LOOPBACK) as local,
        distributed.Client(local, set_as_default=False) as client,
    ):
        yield client


@pytest.fixture
def client(shared_client):
    shared_client.wait_for_workers(2, PATIENCE)
    return shared_client


@pytest.mark.parametrize("command", QUICK)
def test_workers_give_what_threads_give(command, client, tmp_path):
    options = write_inputs(tmp_path, command)
    here = pathsieve.run_command(command, threads=2, **options)
    with distributed.get_task_stream(client) as stream:
        there = pathsieve.run_command(command, scheduler=client.scheduler.address, **options)
    assert any(task["key"].startswith("pathsieve_tasks") for task in stream.data)
    assert_same(there, here)


def test_a_cluster_object_serves_as_the_scheduler_and_is_left_open(client):
    with running(scheduler=client.cluster):
        assert run_tasks("Comparing", max, 2, range(4)) == [2, 2, 2, 3]
    assert client.submit(abs, -1).result() == 1


@pytest.mark.parametrize(("task_seconds", "most_batches"), [(0.001, 50), (10, 1000)])
def test_quick_tasks_are_not_sent_one_by_one_and_slow_ones_finish_together(task_seconds, most_batches):
    left, dealt = Batches(range(2000)), []
    left.record(task_seconds)
    while left:
        dealt.append(left.take(threads=100)[0])
    assert [key for batch in dealt for key in batch] == [*range(2000)]
    assert len(dealt) <= most_batches
    assert max(map(len, dealt[-100:])) * task_seconds <= max(task_seconds, 0.2)


def test_each_worker_keeps_one_copy_of_the_matrix_for_the_whole_run(client):
    def stamp(shared, key):
        """The first task to see a copy marks it, so a copy that was sent again would be unmarked."""
        matrix, _ = shared
        fresh, matrix[0, 0] = matrix[0, 0] == 0, 1
        return os.getpid(), fresh, matrix.flags.aligned

    matrix = np.arange(200_000.0).reshape(100, -1)
    with running(scheduler=client):
        first = run_tasks("One", stamp, (matrix, 1), range(20))
        assert len({worker for worker, _, _ in first}) == 2
        client.amm.run_once()  # Dask's memory manager, which drops spare copies
        second = run_tasks("Two", stamp, (matrix.copy(), 2), range(20))
    assert any(fresh for _, fresh, _ in first) and not any(fresh for _, fresh, _ in second)
    assert all(aligned for _, _, aligned in first + second)
    wait_for(lambda: not any(client.has_what().values()))  # and nothing is left behind
    assert client.status == "running"


def test_a_users_own_function_reaches_the_workers_and_its_error_comes_back(client):
    def refuse(check, key):
        return check(key)

    def check(key):
        if key == 7:
            raise InputError("seven")

    with running(scheduler=client), pytest.raises(InputError, match="seven"):
        run_tasks("Trying", refuse, check, range(10))


def test_cancelling_stops_the_tasks_that_are_running(client, tmp_path):
    def interrupt(*_):
        if len(list(tmp_path.glob("started-*"))) == 2:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt), running(progress=interrupt, scheduler=client):
        run_tasks("Waiting", run_until_stopped, tmp_path, range(50))
    wait_for(lambda: len(list(tmp_path.glob("stopped-*"))) == 2)
    assert len(list(tmp_path.glob("started-*"))) == 2


def test_a_run_interrupted_on_a_cluster_resumes_on_threads(client, tmp_path):
    options, starts = write_inputs(tmp_path, "pathways"), {}

    def interrupt(stage, *_):
        if stage == "Selecting genes":
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        pathsieve.run_command("pathways", scheduler=client, progress=interrupt, **options)
    pathsieve.run_command(
        "pathways", progress=lambda stage, *counts: starts.setdefault(stage, counts), **options
    )
    assert starts["Scoring pathways"] == (8, 8)


def test_another_version_on_a_worker_is_refused(client, monkeypatch):
    monkeypatch.setattr(cluster, "CODE", "0.0.1")
    with (
        running(scheduler=client),
        pytest.raises(InputError, match=r"has pathsieve .* this computer has 0\.0\.1"),
    ):
        run_tasks("Adding", max, 1, range(4))


def test_a_worker_without_pathsieve_is_named_as_the_cause(client):
    name = "pathsieve.tasks.worker"
    client.run(lambda: sys.modules.update({name: None}))
    try:
        with (
            running(scheduler=client),
            pytest.raises(InputError, match=r"Install pathsieve .* on every worker"),
        ):
            run_tasks("Adding", max, 1, range(4))
    finally:
        client.run(lambda: sys.modules.pop(name))


@pytest.mark.parametrize("victims", [1, 2])
def test_killing_workers_loses_nothing_even_if_none_is_left_for_a_while(victims, client, tmp_path):
    def row_sum(shared, key):
        matrix, folder, doomed = shared
        if os.getpid() in doomed:
            (folder / str(os.getpid())).touch()
            wait_for(lambda: len(list(folder.iterdir())) == len(doomed))
            die()
        return matrix[key].sum()

    matrix = np.random.default_rng(1).random((60, 3000))
    shared = matrix, tmp_path, list(client.run(os.getpid).values())[:victims]
    with running(scheduler=client):
        assert run_tasks("Summing", row_sum, shared, range(60)) == [row.sum() for row in matrix]
    assert len(list(tmp_path.iterdir())) == victims


def test_losing_the_scheduler_is_a_clear_error():
    local = distributed.LocalCluster(n_workers=0, silence_logs=50, **LOOPBACK)
    polls = iter(range(10**6))
    with (
        local,
        pytest.raises(ConnectionError, match="again to resume"),
        running(scheduler=local.scheduler_address, progress=lambda *_: next(polls) == 2 and local.close()),
    ):
        run_tasks("Waiting for workers", max, 1, range(4))


def test_an_unreachable_scheduler_is_a_clear_error(monkeypatch):
    monkeypatch.setattr(cluster, "CONNECT_SECONDS", 0.3)
    with socket.socket() as held:
        held.bind(("127.0.0.1", 0))
        with pytest.raises(InputError, match="no Dask scheduler answers"):
            pathsieve.simulate(scheduler=f"127.0.0.1:{held.getsockname()[1]}")


@pytest.mark.parametrize("address", ["", "node1", "tcp://", 8786, True])
def test_what_is_no_address_is_refused_before_any_connection(address):
    with pytest.raises(InputError, match="should be an address"):
        pathsieve.options.base.RunOptions.parse(scheduler=address)


def test_a_missing_extra_says_what_to_install(client, monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    with pytest.raises(InputError, match=r"dask\[distributed\]"):
        pathsieve.simulate(scheduler=client.scheduler.address)
