"""Batches of runs on a Dask cluster."""

import pickle
import socket
import time
import warnings
from collections.abc import Callable
from concurrent.futures import CancelledError
from contextlib import suppress
from functools import partial
from typing import Any, Generic, NamedTuple, TypeVar

from knockon._parallel.batches import Job, Total, next_batch
from knockon._support.messages import described, missing_extra, option
from knockon._support.progress import Report
from knockon.errors import InputError

try:
    import distributed
except ImportError as error:
    raise missing_extra("cluster", "a cluster") from error

CONNECT_SECONDS = 4
WORKER_SECONDS = 20  # how long a cluster may be without workers
SILENT_SECONDS = 10  # how long its scheduler or a worker may take to answer one request
_WORKER_TRIES = 3  # by the next try, the scheduler has usually dropped a worker that stopped
_CLOSING_SECONDS = 1
_PACKAGES = ["knockon", "dask", "distributed"]
_FIRST_BATCH = 16
_BATCH_SECONDS = 0.5  # a batch's tally crosses the network, so batches are longer than on threads
_BATCHES_PER_THREAD = 2  # one runs while the next travels; a limit keeps memory from growing with the runs
_POLL_SECONDS = 0.005
_ClosedClient = getattr(distributed.client, "ClosedClientError", OSError)  # older releases lack it

_Answer = TypeVar("_Answer")


class _FinishedBatch(NamedTuple, Generic[Total]):
    tally: Total
    runs: int
    seconds: float


class _Client(distributed.Client):  # type: ignore[misc]
    def start(self, **options: object) -> None:
        """Connect with a time limit that covers the handshake.

        Dask's own timeout leaves that out, so a frozen scheduler would hold the client for ever.
        """
        super().start(callback_timeout=CONNECT_SECONDS + _CLOSING_SECONDS, **options)


def tally_on_cluster(job: Job[Total], runs: int, cluster: Any, report: Report) -> Total:
    """Carry out a job's runs on a Dask cluster, and return their total tally. Its failures become InputErrors.

    `cluster` is a client, a cluster such as a `LocalCluster`, or the address of a scheduler.
    """
    client = cluster if isinstance(cluster, distributed.Client) else _connect(cluster)
    address = client.scheduler.address if client.scheduler else "that client"
    try:
        return _tally(client, job, runs, report)
    except TimeoutError:
        raise InputError(f"the scheduler at {address} has not answered for {SILENT_SECONDS} s; is it frozen?") from None
    except ImportError as error:
        raise InputError(f"the cluster at {address} needs the same versions as this machine: {error}") from None
    except (OSError, CancelledError, distributed.KilledWorker, _ClosedClient) as error:
        raise InputError(f"the cluster at {address} failed: {str(error) or type(error).__name__}") from None
    finally:
        if client is not cluster:
            with suppress(OSError):
                client.close(timeout=_CLOSING_SECONDS)


def _connect(cluster: object) -> Any:
    """Open a client to a cluster or an address, or raise an InputError that says what may be wrong."""
    address = getattr(cluster, "scheduler_address", cluster)
    if not isinstance(address, str):
        raise InputError(f"{option('cluster')} takes a Dask client, a cluster or an address, not {described(cluster)}")
    try:
        with warnings.catch_warnings():
            # Dask also compares packages that knockon's tasks never use, such as pandas.
            warnings.simplefilter("ignore", distributed.versions.VersionMismatchWarning)
            return _Client(cluster, timeout=CONNECT_SECONDS, set_as_default=False)
    except Exception as error:  # a scheduler of another version can make Dask fail in any way
        if _is_listening(address):
            cause = f"something listens at {address}, but does not answer as Dask {distributed.__version__} would"
            raise InputError(f"{cause}; it may be frozen or of another version ({str(error) or 'no answer'})") from None
        advice = "check the address, such as tcp://127.0.0.1:8786, and that `dask scheduler` is running"
        raise InputError(f"no Dask scheduler answers at {address}; {advice}") from None


def _is_listening(address: str) -> bool:
    try:
        socket.create_connection(distributed.comm.get_address_host_port(address), _CLOSING_SECONDS).close()
    except (OSError, ValueError):
        return False
    return True


def _ask(client: Any, question: str, **arguments: object) -> Any:
    """Put a question to the scheduler. The client's own methods would wait for ever on one that is frozen."""
    if client.status != "running":
        raise OSError("the connection to its scheduler was lost")
    return client.sync(getattr(client.scheduler, question), callback_timeout=SILENT_SECONDS, **arguments)


def _from_workers(client: Any, request: Callable[[], _Answer]) -> _Answer:
    """Make a request that workers must answer. It times out if one stops meanwhile, so it is tried again."""
    for _ in range(_WORKER_TRIES):
        with suppress(TimeoutError):
            return request()
        _wait_for_workers(client)  # raises if it is the scheduler that is silent, or if no worker is left
    raise OSError(f"a worker has not answered for {_WORKER_TRIES * SILENT_SECONDS} s; is it frozen or out of reach?")


def _check_versions(client: Any) -> None:
    """Raise ImportError unless the scheduler and the workers have our versions of knockon and Dask.

    Another version might fail to read the job, or give other numbers.
    """
    ours = distributed.versions.get_versions(_PACKAGES)["packages"]
    machines = {"the scheduler": _ask(client, "versions", packages=_PACKAGES)}
    question = {"op": "versions", "packages": _PACKAGES}
    workers = _from_workers(client, partial(_ask, client, "broadcast", msg=question, on_error="ignore"))
    machines |= {f"the worker at {address}": versions for address, versions in workers.items()}
    for machine, versions in machines.items():
        for package in _PACKAGES:
            theirs = versions["packages"].get(package)
            if theirs != ours[package]:
                has = f"no {package}" if theirs is None else f"{package} {theirs}"
                raise ImportError(f"{machine} has {has}; install {package} {ours[package]} there")


def _run_batch(job: Job[Total], first: int, last: int) -> _FinishedBatch[Total]:
    """Carry out the runs first..last - 1 on a worker, and return their tally with the time that they took."""
    start = time.perf_counter()
    tally = job.empty_tally()
    job.runner().run(first, last, tally)
    return _FinishedBatch(tally, last - first, time.perf_counter() - start)


def _tally(client: Any, job: Job[Total], runs: int, report: Report) -> Total:
    """Keep the workers supplied with batches until all the runs are done, and return the total of their tallies."""
    _check_versions(client)
    shared_job = _share(client, job)  # before waiting for workers: an adaptive cluster starts one only for a task
    workers: dict[str, int] = {}
    total = job.empty_tally()
    pending: set[Any] = set()
    sent = done = 0
    size = _FIRST_BATCH
    try:
        while done < runs:
            known, workers = workers, _wait_for_workers(client)
            if workers.keys() - known.keys():
                _check_versions(client)
            threads = sum(workers.values())
            while sent < runs and len(pending) < _BATCHES_PER_THREAD * threads:
                fair_share = 1 + (runs - sent) // threads
                last = min(runs, sent + min(size, fair_share))
                pending.add(client.submit(_run_batch, shared_job, sent, last, pure=False))
                sent = last
            for future in _finished(pending):
                batch = _from_workers(client, partial(future.result, SILENT_SECONDS))
                pending.remove(future)
                total.add(batch.tally)
                done += batch.runs
                size = next_batch(batch.runs, batch.seconds, _BATCH_SECONDS)
            report(done)
    finally:
        for future in (shared_job, *pending):
            future.release()
    return total


def _share(client: Any, job: object) -> Any:
    """Send the job to the cluster, and return a future that the batches can refer to.

    As a task's result, the job goes to each worker once and can be made again, whereas scattered data dies with its
    worker.
    """
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Sending large graph")
        return client.submit(pickle.loads, pickle.dumps(job, protocol=5), pure=False)


def _wait_for_workers(client: Any) -> dict[str, int]:
    """Wait until the cluster has workers, and return the number of threads of each, by its address."""
    deadline = time.monotonic() + WORKER_SECONDS
    while time.monotonic() < deadline:
        if workers := _ask(client, "ncores"):
            return dict(workers)
        time.sleep(_BATCH_SECONDS)
    raise OSError(f"it has had no workers for {WORKER_SECONDS} s; start one with `dask worker ADDRESS`")


def _finished(pending: set[Any]) -> list[Any]:
    """Return the futures that are done, after waiting a moment for there to be one."""
    deadline = time.monotonic() + _BATCH_SECONDS
    while time.monotonic() < deadline and not any(future.done() for future in pending):
        time.sleep(_POLL_SECONDS)
    return [future for future in pending if future.done()]
