"""A real scheduler and two worker processes, on loopback only."""

import json
import socket
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

import networkx as nx
import pytest
from distributed import Client

from knockon import InputError, Network, simulate
from knockon._parallel import cluster as cluster_module

NETWORK = Network.from_networkx(nx.barabasi_albert_graph(2000, 3, seed=1))
LOOPBACK = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]


def wait_for(condition):
    deadline = time.monotonic() + 90
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


@pytest.fixture(scope="module")
def cluster(tmp_path_factory):
    folder = tmp_path_factory.mktemp("cluster")
    file = folder / "scheduler.json"
    with ExitStack() as stack:

        def start(*arguments):
            command = [sys.executable, "-m", "dask", *arguments, *LOOPBACK, "--scheduler-file", file]
            process = stack.enter_context(subprocess.Popen(command, cwd=folder, stderr=subprocess.DEVNULL))
            stack.callback(process.kill)
            return process

        start("scheduler", "--port", "0")
        workers = [start("worker", "--nthreads", "1", "--no-nanny", "--name", str(name)) for name in "ab"]
        wait_for(lambda: file.exists() and file.read_text().endswith("}"))
        client = stack.enter_context(Client(json.loads(file.read_text())["address"], set_as_default=False))
        client.wait_for_workers(2, timeout=90)
        yield client, workers


@pytest.mark.parametrize("model", [{"seeds": range(9)}, {"random_seeds": 4, "threshold": 0.2}])
def test_a_cluster_gives_the_result_of_one_thread(cluster, model):
    here, there = (
        simulate(NETWORK, runs=2000, rng=1, **where, **model) for where in ({"jobs": 1}, {"cluster": cluster[0]})
    )
    assert (there.to_dict(), there.sizes().to_dict()) == (here.to_dict(), here.sizes().to_dict())


def test_the_command(cluster, process, saved):
    arguments = ["simulate", saved("1 2\n2 3\n3 4\n"), "--seeds", 1, "--rng", 1]
    here, there = process(*arguments), process(*arguments, "--cluster", cluster[0].scheduler.address)
    assert (there.returncode, there.stdout, there.stderr) == (0, here.stdout, here.stderr)


def test_losing_a_worker_changes_nothing_and_losing_all_is_an_error(cluster, monkeypatch):
    client, workers = cluster
    job = {"seeds": range(30), "runs": 60_000, "rng": 1}
    with ThreadPoolExecutor(1) as pool:
        running = pool.submit(simulate, NETWORK, cluster=client, **job)
        wait_for(lambda: all(any("run_batch" in key for key in keys) for keys in client.processing().values()))
        workers[0].kill()
        assert not running.done()
        assert running.result(120).to_dict() == simulate(NETWORK, **job).to_dict()
    workers[1].kill()
    monkeypatch.setattr(cluster_module, "WORKER_SECONDS", 0.2)
    with pytest.raises(InputError, match="no workers"):
        simulate(NETWORK, cluster=client, **job)


def test_an_unreachable_scheduler(process, saved):
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        done = process("simulate", saved("1 2\n"), "--seeds", 1, "--cluster", f"127.0.0.1:{unused.getsockname()[1]}")
    assert (done.returncode, done.stdout) == (2, b"")
    assert done.stderr.splitlines()[-1].startswith(b"knockon: no Dask scheduler answers at 127.0.0.1")
