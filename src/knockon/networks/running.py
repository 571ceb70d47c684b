"""Threads and random keys for the long jobs."""

import os
import signal
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import FIRST_EXCEPTION, ThreadPoolExecutor, wait
from contextlib import contextmanager
from threading import current_thread, main_thread
from typing import TypeVar

import numpy as np

from knockon._arguments import whole_number
from knockon._data.arrays import Array

T = TypeVar("T")


def thread_count(jobs: int | None) -> int:
    """None and -1 mean every core that this process may use."""
    if jobs is not None and jobs != -1:
        return whole_number(jobs, "jobs", 1, 1024)
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def random_seed(rng: int | np.random.Generator | None) -> int:
    """The number that repeats a result: `rng` itself, or one drawn from it, or a fresh one."""
    if rng is None or isinstance(rng, np.random.Generator):
        return int(np.random.default_rng(rng).integers(10**9))
    return whole_number(rng, "rng", 0)


def random_key(*path: int) -> int:
    """A 64-bit key for the kernels, independent of that of any other path."""
    return int(np.random.SeedSequence([len(path), *path]).generate_state(1, np.uint64)[0])


def in_threads(tasks: Sequence[Callable[[], T]], jobs: int, stop: Array, tick: Callable[[], None]) -> list[T]:
    """Run tasks, calling `tick` meanwhile. They must end soon after stop[0] is set, as any exception does."""
    with ThreadPoolExecutor(jobs) as pool:
        try:
            futures = [pool.submit(task) for task in tasks]
            while (state := wait(futures, 0.1, FIRST_EXCEPTION)).not_done:
                tick()
                for future in state.done:
                    future.result()
        except BaseException:
            stop[0] = 1
            raise
        return [future.result() for future in futures]


@contextmanager
def stopping_on_ctrl_c(stop: Array) -> Iterator[None]:
    """Let a first Ctrl-C set stop[0] in place of raising, wherever it falls. A second raises as usual."""

    def handle(number: int, frame: object) -> None:
        stop[0] = 1
        signal.signal(signal.SIGINT, signal.default_int_handler)

    ours = current_thread() is main_thread() and signal.getsignal(signal.SIGINT) is signal.default_int_handler
    if ours:
        signal.signal(signal.SIGINT, handle)
    try:
        yield
    finally:
        if ours:
            signal.signal(signal.SIGINT, signal.default_int_handler)
