"""Threads and random keys for the long jobs."""

import os
from collections.abc import Callable, Sequence
from concurrent.futures import FIRST_EXCEPTION, ThreadPoolExecutor, wait
from numbers import Integral
from typing import Any, TypeVar

import numpy as np

from knockon._data.arrays import Array
from knockon.errors import InputError

T = TypeVar("T")


def whole_number(value: Any, name: str, lowest: int, highest: int = 2**62) -> int:
    if not isinstance(value, Integral) or not lowest <= int(value) <= highest:
        limit = f"from {lowest} to {highest:,}" if highest < 2**62 else f"from {lowest} up"
        raise InputError(f"{name} must be a whole number {limit}, not {value!r}")
    return int(value)


def thread_count(jobs: int | None) -> int:
    """None and -1 mean every core that this process may use."""
    if jobs is not None and jobs != -1:
        return whole_number(jobs, "jobs", 1, 1024)
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def random_seed(rng: int | np.random.Generator | None) -> int:
    """The number that repeats a result: `rng` itself, or one drawn from it, or a fresh one."""
    if rng is None or isinstance(rng, np.random.Generator):
        return int(np.random.default_rng(rng).integers(10**9))
    return whole_number(rng, "rng", 0, 2**128)


def random_key(*path: int) -> int:
    """A 64-bit key for the kernels, independent of that of any other path."""
    return int(np.random.SeedSequence([len(path), *path]).generate_state(1, np.uint64)[0])


def in_threads(
    tasks: Sequence[Callable[[], T]], jobs: int, stop: Array, tick: Callable[[], None], *, keep_results: bool = False
) -> list[T]:
    """Run tasks that end soon after stop[0] is set, calling `tick` meanwhile.

    Ctrl-C sets it. With `keep_results`, what the tasks then return is the answer; otherwise it is raised.
    """
    with ThreadPoolExecutor(jobs) as pool:
        futures = []
        try:
            futures += [pool.submit(task) for task in tasks]
            while (state := wait(futures, 0.1, FIRST_EXCEPTION)).not_done:
                tick()
                for future in state.done:
                    future.result()
        except BaseException as error:
            stop[0] = 1
            if not (keep_results and isinstance(error, KeyboardInterrupt)):
                raise
        return [future.result() for future in futures]
