"""How long a search goes on: for a fixed amount of work, which repeats exactly, or by the clock."""

import math
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from typing import Any, TypeVar

import numpy as np

from knockon._arguments import positive_number
from knockon._progress import Report, progress
from knockon.errors import InputError
from knockon.networks.network import Network
from knockon.networks.running import in_threads, random_key, random_seed, stopping_on_ctrl_c, thread_count

T = TypeVar("T")
WORK_PER_SECOND = 1.5e8  # roughly; a unit of work is one edge of a cascade
SLICE = 3_000_000  # the work between looks at the clock


class Meter:
    """One task's allowance, and its stream of random keys."""

    def __init__(self, effort: "Effort", work: float, seconds: float | None, path: tuple[int, ...]) -> None:
        self.work, self.spent, self.stop = work, 0, effort.stop
        self._seconds, self._start = seconds, time.monotonic()
        self._keys = np.random.default_rng(random_key(effort.rng, *path))

    @property
    def used(self) -> float:
        """The share of the allowance that is gone."""
        if self.stop[0]:
            return 1.0
        if self._seconds is None:
            return self.spent / self.work
        return (time.monotonic() - self._start) / self._seconds

    def key(self) -> int:
        return int(self._keys.integers(2**63))


class Effort:
    """Shares a whole search's allowance among stages of parallel tasks."""

    def __init__(self, size: int, effort: float, seconds: float | None, rng: int, jobs: int, report: Report) -> None:
        effort = positive_number(effort, "effort")
        seconds = None if seconds is None else positive_number(seconds, "seconds")
        if seconds is not None and effort != 1:
            raise InputError("give an effort or a number of seconds, not both")
        self.rng, self.jobs, self.seconds, self.scale = rng, jobs, seconds, effort
        self.work = effort * min(50_000 * size, 1.2e9) if seconds is None else seconds * jobs * WORK_PER_SECOND
        self.stop = np.zeros(1, np.uint8)
        self.report, self._start = report, time.monotonic()
        self._stages, self._done = 0, 0.0

    @property
    def left(self) -> float:
        """The share of the whole that no stage has had yet."""
        return 1 - (self._done if self.seconds is None else (time.monotonic() - self._start) / self.seconds)

    def width(self, tasks: int) -> int:
        """How many tasks a stage should have: a fixed number, so that threads do not matter, or one per thread."""
        return tasks if self.seconds is None else self.jobs

    def stage(self, tasks: Sequence[Callable[[Meter], T]], share: float) -> list[T]:
        """Run tasks on at most `share` of the whole. After Ctrl-C each returns at once, with the best that it has."""
        share = max(min(share, self.left), 1e-9)
        seconds = self.seconds and self.seconds * share / math.ceil(len(tasks) / self.jobs)
        self._stages += 1
        meters: list[Meter] = []

        def run(index: int) -> T:
            meters.append(meter := Meter(self, self.work * share / len(tasks), seconds, (self._stages, index)))
            return tasks[index](meter)

        def tick() -> None:
            within = share * sum(min(meter.used, 1) for meter in meters) / len(tasks)
            self.report(1 - self.left + (within if self.seconds is None else 0))

        calls = [partial(run, index) for index in range(len(tasks))]
        results = in_threads(calls, self.jobs, self.stop, tick)
        self._done += share
        return results


@contextmanager
def searching(
    title: str, network: Network, effort: float, seconds: float | None, rng: Any, jobs: int | None
) -> Iterator[Effort]:
    """A search's effort, with its progress bar, which Ctrl-C cuts short."""
    with progress(title, 1) as report:
        size = len(network) + 2 * network.edge_count + 1
        search = Effort(size, effort, seconds, random_seed(rng), thread_count(jobs), report)
        with stopping_on_ctrl_c(search.stop):
            yield search
