"""Running tasks on threads. The kernels release the GIL, so threads use every core."""

import os
from collections.abc import Callable, Sequence
from concurrent.futures import FIRST_EXCEPTION, Future, ThreadPoolExecutor, wait
from threading import current_thread, main_thread
from typing import TypeVar

from knockon._parallel.stopping import Stop
from knockon._support.arguments import whole_number
from knockon._support.messages import option
from knockon.errors import InputError

T = TypeVar("T")
_EVERY_CORE = -1  # as in scikit-learn
_MOST_JOBS = 1024
_TICK_SECONDS = 0.1


def usable_cores() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def thread_count(jobs: int | None) -> int:
    """Return how many threads to use: `jobs`, or one for each core if it is None or -1.

    It is never more than there are cores, since a further thread would gain nothing and take memory.
    """
    if jobs is None or jobs == _EVERY_CORE:
        return usable_cores()
    return min(whole_number(jobs, "jobs", 1, _MOST_JOBS), usable_cores())


def in_threads(tasks: Sequence[Callable[[], T]], jobs: int, stop: Stop, tick: Callable[[], None]) -> list[T]:
    """Run the tasks on `jobs` threads, calling `tick` now and then, and return their results in order.

    Any exception, Ctrl-C included, sets `stop`. The tasks must end soon after that.
    """
    if jobs == 1 and current_thread() is not main_thread():
        return [task() for task in tasks]  # nobody is there to take Ctrl-C or to show progress
    with ThreadPoolExecutor(jobs) as pool:
        try:
            futures = [_submit(pool, task) for task in tasks]
            while True:
                done, running = wait(futures, _TICK_SECONDS, FIRST_EXCEPTION)
                for future in done:
                    future.result()  # raises what the task raised
                if not running:
                    return [future.result() for future in futures]
                tick()
        except BaseException:
            stop.set()
            raise


def _submit(pool: ThreadPoolExecutor, task: Callable[[], T]) -> Future[T]:
    try:
        return pool.submit(task)
    except RuntimeError:
        cause = "the system refused to start another thread"
        raise InputError(f"{cause}; pass a lower {option('jobs')}, or allow it more memory") from None
