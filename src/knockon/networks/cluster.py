"""Simulation on a Dask cluster."""

import pickle
import time
import warnings
from concurrent.futures import CancelledError
from contextlib import ExitStack
from typing import Any

from knockon._data.arrays import Int64s
from knockon._extras import missing_extra
from knockon._progress import progress
from knockon.errors import InputError
from knockon.networks.models import Model, empty_tally, next_batch

try:
    import distributed
except ImportError as error:
    raise missing_extra("cluster", "a cluster") from error

CONNECT_SECONDS = 4
WORKER_SECONDS = 20  # how long a cluster may be without workers
_ClosedClient = getattr(distributed.client, "ClosedClientError", OSError)  # older releases lack it


def tally_on_cluster(model: Model, runs: int, cluster: Any) -> Int64s:
    with ExitStack() as stack:
        client = stack.enter_context(_connect(cluster)) if isinstance(cluster, str) else cluster
        address = client.scheduler.address if client.scheduler else "that client"
        try:
            return _tally(client, model, runs)
        except ImportError as error:
            raise InputError(f"the workers of {address} need this version of knockon: {error}") from None
        except (OSError, CancelledError, distributed.KilledWorker, _ClosedClient) as error:
            raise InputError(f"the cluster at {address} failed: {error or type(error).__name__}") from None


def _connect(address: str) -> Any:
    try:
        with warnings.catch_warnings():
            # Dask compares packages that knockon's tasks never use, such as pandas.
            warnings.simplefilter("ignore", distributed.versions.VersionMismatchWarning)
            return distributed.Client(address, timeout=CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError):
        raise InputError(
            f"no Dask scheduler answers at {address}; check the address, such as tcp://127.0.0.1:8786, "
            "and that `dask scheduler` is running"
        ) from None


def _run_batch(model: Model, first: int, last: int) -> tuple[Int64s, int, float]:
    start, tally = time.perf_counter(), empty_tally(model)
    model.runner(tally)(first, last)
    return tally, last - first, time.perf_counter() - start


def _tally(client: Any, model: Model, runs: int) -> Int64s:
    # As a task's result, the model goes to each worker once and can be made again; scattered data dies with a worker.
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Sending large graph")
        shared = client.submit(pickle.loads, pickle.dumps(model, protocol=5), pure=False)
    total, pending = empty_tally(model), set[Any]()
    sent = done = 0
    size, last_worker = 16, time.monotonic()
    try:
        with progress("Simulating", runs) as report:
            while done < runs:
                threads = sum(client.nthreads().values())
                if threads:
                    last_worker = time.monotonic()
                elif time.monotonic() - last_worker > WORKER_SECONDS:
                    raise OSError(f"it has had no workers for {WORKER_SECONDS} s; start one with `dask worker ADDRESS`")
                # A bounded number of batches is out at a time, so memory does not grow with the runs.
                while sent < runs and len(pending) < 2 * max(threads, 1):
                    first, sent = sent, sent + min(size, 1 + (runs - sent) // max(threads, 1), runs - sent)
                    pending.add(client.submit(_run_batch, shared, first, sent, pure=False))
                for future in _finished(pending):
                    tally, count, seconds = future.result()
                    total += tally
                    done, size = done + count, next_batch(count, seconds, 0.5)
                    pending.remove(future)
                report(done)
    finally:
        for future in (shared, *pending):
            future.release()
    return total


def _finished(pending: set[Any]) -> list[Any]:
    """The batches that are back, after waiting a moment for one."""
    for _ in range(100):
        if finished := [future for future in pending if future.done()]:
            return finished
        time.sleep(0.005)
    return []
