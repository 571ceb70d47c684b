"""A real scheduler and two worker processes, on loopback only."""

import json
import os
import signal
import socket
import subprocess
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager

import distributed
import networkx as nx
import pytest
from distributed import Client

import knockon
from knockon import InputError, Network, simulate
from knockon._parallel import cluster as cluster_module

NETWORK = Network.from_networkx(nx.barabasi_albert_graph(2000, 3, seed=1))
CONTACTS = Network.from_edges(nx.gnm_random_graph(300, 3000, seed=1).edges, time=[row**2 % 97 for row in range(3000)])
LOOPBACK = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]
SHORT_SILENCE = 3  # seconds; a busy machine's scheduler still answers within them
IMPATIENT_KNOCKON = f"""
import runpy, knockon._parallel.cluster
knockon._parallel.cluster.SILENT_SECONDS = {SHORT_SILENCE}
runpy.run_module("knockon", run_name="__main__")
"""

needs_signals = pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals")


def wait_for(condition):
    deadline = time.monotonic() + 90
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


@contextmanager
def running(folder, names):
    """A client, the scheduler's process and those of its workers."""
    file = folder / "scheduler.json"
    with ExitStack() as stack:

        def start(*arguments):
            command = [sys.executable, "-m", "dask", *arguments, *LOOPBACK, "--scheduler-file", file]
            process = stack.enter_context(subprocess.Popen(command, cwd=folder, stderr=subprocess.DEVNULL))
            stack.callback(process.kill)
            return process

        scheduler = start("scheduler", "--port", "0")
        workers = [start("worker", "--nthreads", "1", "--no-nanny", "--name", name) for name in names]
        wait_for(lambda: file.exists() and file.read_text().endswith("}"))
        client = stack.enter_context(Client(json.loads(file.read_text())["address"], set_as_default=False))
        client.wait_for_workers(len(names), timeout=90)
        yield client, scheduler, workers


@pytest.fixture(scope="module")
def cluster(tmp_path_factory):
    with running(tmp_path_factory.mktemp("cluster"), "ab") as (client, _, workers):
        yield client, workers


@pytest.mark.parametrize(
    "model",
    [
        {"seeds": range(9)},
        {"random_seeds": 4, "threshold": 0.2},
        {"seeds": range(9), "model": "independent", "rounds": 3},
        {"random_seeds": "1%", "count": "normal(2,1)"},
        {"seeds": range(9), "model": "sir", "probability": 0.02, "recovery": 0.3},
        {"seeds": range(9), "model": "independent", "probability": 0.6},
        {"seeds": range(9), "model": "sir", "probability": 0.3, "recovery": 0.3, "latent": 2},
        {"seeds": range(9), "threshold": "normal(0.2,0.1)"},
        {"network": CONTACTS, "random_seeds": 4, "model": "sir", "probability": 0.5, "recovery": 0.01},
        {"network": CONTACTS, "random_seeds": 9, "count": "normal(1,1)"},
    ],
)
def test_a_cluster_gives_the_result_of_one_thread(cluster, model):
    here, there = (
        simulate(**{"network": NETWORK} | model, runs=2000, rng=1, **where)
        for where in ({"jobs": 1}, {"cluster": cluster[0]})
    )
    assert (there.to_dict(), there.sizes().to_dict()) == (here.to_dict(), here.sizes().to_dict())
    assert there.by_round().to_dict() == here.by_round().to_dict()
    groups = [node % 3 for node in range(len(here.nodes))]
    assert there.by_group(groups).to_dict() == here.by_group(groups).to_dict()


@pytest.mark.parametrize("model", [{"model": "independent", "probability": 0.2}, {"model": "linear"}, {"rounds": 2}])
def test_a_cluster_gives_each_node_the_reach_that_one_thread_does(cluster, model):
    here, there = (
        simulate(NETWORK, each=True, runs=50, rng=1, **model, **where)
        for where in ({"jobs": 1}, {"cluster": cluster[0]})
    )
    assert there.to_dict() == here.to_dict()


@pytest.mark.parametrize("package", [knockon, distributed])
def test_another_version_is_named(cluster, monkeypatch, package):
    theirs = package.__version__
    ours = distributed.versions.get_versions(["knockon"])
    ours["packages"][package.__name__] = "9.9"
    monkeypatch.setattr(distributed.versions, "get_versions", lambda _: ours)
    with pytest.raises(
        InputError, match=f"the scheduler has {package.__name__} {theirs}; install {package.__name__} 9.9"
    ):
        simulate(NETWORK, [0], cluster=cluster[0])


@pytest.mark.parametrize("through_a_client", [False, True])
def test_an_adaptive_local_cluster_is_asked_for_its_first_worker(through_a_client):
    job = {"seeds": range(9), "runs": 200, "rng": 1}
    loopback = {
        "host": "127.0.0.1",
        "protocol": "tcp",
        "dashboard_address": "127.0.0.1:0",
        "scheduler_kwargs": {"dashboard": False},
    }
    with distributed.LocalCluster(n_workers=0, threads_per_worker=1, processes=False, **loopback) as local:
        local.adapt(minimum=0, maximum=1, interval="100ms")
        with Client(local, set_as_default=False) as client:
            result = simulate(NETWORK, cluster=client if through_a_client else local, **job)
        assert local.status.name == "running"
    assert result.to_dict() == simulate(NETWORK, **job).to_dict()


def test_what_is_no_cluster():
    with pytest.raises(InputError, match="takes a Dask client, a cluster or an address"):
        simulate(NETWORK, [0], cluster=8786)


def test_the_command(cluster, process, saved):
    arguments = ["simulate", saved("1 2\n2 3\n3 4\n"), "--seeds", 1, "--rng", 1]
    here, there = process(*arguments), process(*arguments, "--cluster", cluster[0].scheduler.address)
    assert (there.returncode, there.stdout, there.stderr) == (0, here.stdout, here.stderr)


def test_losing_a_worker_changes_nothing_and_losing_all_is_an_error(cluster, monkeypatch):
    client, workers = cluster
    job = {"seeds": range(30), "runs": 60_000, "rng": 1}
    with ThreadPoolExecutor(1) as pool:
        result = pool.submit(simulate, NETWORK, cluster=client, **job)
        wait_for(lambda: all(any("run_batch" in key for key in keys) for keys in client.processing().values()))
        workers[0].kill()
        assert not result.done()
        assert result.result(120).to_dict() == simulate(NETWORK, **job).to_dict()
    workers[1].kill()
    monkeypatch.setattr(cluster_module, "WORKER_SECONDS", 0.2)
    with pytest.raises(InputError, match="no workers"):
        simulate(NETWORK, cluster=client, **job)


def freeze_then_kill(worker):
    """The scheduler goes on listing the worker until a request to it has timed out."""
    worker.send_signal(signal.SIGSTOP)
    threading.Timer(1.2 * SHORT_SILENCE, worker.kill).start()


@needs_signals
def test_a_worker_may_stop_while_it_is_asked_for_its_versions(tmp_path, monkeypatch):
    monkeypatch.setattr(cluster_module, "SILENT_SECONDS", SHORT_SILENCE)
    job = {"seeds": range(9), "runs": 200, "rng": 1}
    with running(tmp_path, "ab") as (client, _, workers):
        freeze_then_kill(workers[0])
        assert simulate(NETWORK, cluster=client, **job).to_dict() == simulate(NETWORK, **job).to_dict()


@needs_signals
def test_a_worker_may_stop_before_it_hands_over_a_finished_batch(tmp_path, monkeypatch):
    monkeypatch.setattr(cluster_module, "SILENT_SECONDS", SHORT_SILENCE)
    job = {"seeds": range(9), "runs": 200, "rng": 1}
    finished = cluster_module._finished
    with running(tmp_path, "ab") as (client, _, workers):
        by_pid = {worker.pid: worker for worker in workers}
        by_address = {address: by_pid[pid] for address, pid in client.run(os.getpid).items()}

        def lose_the_holder_of_the_first(pending):
            if futures := finished(pending):
                monkeypatch.setattr(cluster_module, "_finished", finished)
                (holder,) = client.who_has(futures)[futures[0].key]
                freeze_then_kill(by_address[holder])
            return futures

        monkeypatch.setattr(cluster_module, "_finished", lose_the_holder_of_the_first)
        assert simulate(NETWORK, cluster=client, **job).to_dict() == simulate(NETWORK, **job).to_dict()
        assert sum(worker.poll() is None for worker in workers) == 1


@needs_signals
def test_a_frozen_worker_is_not_blamed_on_the_scheduler(tmp_path, monkeypatch):
    monkeypatch.setattr(cluster_module, "SILENT_SECONDS", SHORT_SILENCE)
    with running(tmp_path, "a") as (client, _, workers):
        workers[0].send_signal(signal.SIGSTOP)
        with pytest.raises(InputError, match="a worker has not answered"):
            simulate(NETWORK, [0], cluster=client)


def test_an_unreachable_scheduler(process, saved):
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        done = process("simulate", saved("1 2\n"), "--seeds", 1, "--cluster", f"127.0.0.1:{unused.getsockname()[1]}")
    assert (done.returncode, done.stdout) == (2, b"")
    assert done.stderr.splitlines()[-1].startswith(b"knockon: no Dask scheduler answers at 127.0.0.1")


@needs_signals
@pytest.mark.parametrize(("name", "cause"), [("SIGSTOP", b"has not answered for 3 s"), ("SIGKILL", b"failed")])
def test_a_scheduler_that_freezes_or_dies_gives_one_line(tmp_path, saved, name, cause):
    with running(tmp_path, "a") as (client, scheduler, _):
        arguments = ["simulate", saved("1 2\n2 3\n"), "--seeds", "1", "--runs", str(10**11)]
        command = [sys.executable, "-c", IMPATIENT_KNOCKON, *arguments, "--cluster", client.scheduler.address]
        with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
            try:
                wait_for(lambda: any("run_batch" in key for keys in client.processing().values() for key in keys))
                client.close()
                scheduler.send_signal(getattr(signal, name))
                out, err = process.communicate(timeout=60)
            finally:
                process.kill()
    assert (process.returncode, out, len(err.splitlines())) == (2, b"", 2), err
    assert cause in err


def test_something_else_at_the_address_is_not_blamed_on_the_connection(monkeypatch):
    monkeypatch.setattr(cluster_module, "CONNECT_SECONDS", 0.3)
    with (
        socket.create_server(("127.0.0.1", 0)) as silent,
        pytest.raises(InputError, match="frozen or of another version"),
    ):
        simulate([(0, 1)], [0], cluster=f"127.0.0.1:{silent.getsockname()[1]}")
