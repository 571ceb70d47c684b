"""Many numbered runs, shared out in batches. Their counts are integers, so the sum is the same in any order."""

import threading
import time
from collections.abc import Callable
from typing import Protocol, Self, TypeVar

from knockon._parallel.stopping import Stop
from knockon._parallel.threads import in_threads
from knockon._support.progress import Report

_BATCH_SECONDS = 0.02  # long enough to hide Python's part, and short enough for Ctrl-C to feel immediate
_MOST_GROWTH = 4  # from one batch to the next, since a few quick runs say little about the rest


class Summable(Protocol):
    """A tally of runs, to which another of its kind can be added."""

    def add(self, other: Self) -> None: ...


Total = TypeVar("Total", bound=Summable)
AddedTo = TypeVar("AddedTo", contravariant=True)


class Runner(Protocol[AddedTo]):
    """Something that carries out numbered runs. It owns scratch arrays, and so serves only one thread."""

    def run(self, first: int, last: int, tally: AddedTo, /) -> None:
        """Add the runs first..last - 1 to the tally."""


class Job(Protocol[Total]):
    """Work that is made of numbered runs. Each thread or worker gets a runner and a tally of its own from it."""

    def empty_tally(self) -> Total: ...

    def runner(self) -> Runner[Total]: ...


def next_batch(size: int, seconds: float, aim: float) -> int:
    """Return how many runs should take about `aim` seconds, given that `size` of them took `seconds`."""
    if seconds * _MOST_GROWTH <= aim:
        return size * _MOST_GROWTH
    return max(1, int(size * aim / seconds))


def never() -> bool:
    """Return False. It is the default for `is_over`, where there is no time limit."""
    return False


def tally_in_threads(
    job: Job[Total], runs: int, jobs: int, report: Report, is_over: Callable[[], bool] = never, first_run: int = 0
) -> Total:
    """Carry out `runs` runs of a job on `jobs` threads, numbered from `first_run`, and return their total tally.

    Threads take batches as they come free. Once `is_over` returns True no further batch starts, so the tally holds the
    first runs without a gap, and at least one.
    """
    lock = threading.Lock()
    stop = Stop()
    taken = 0

    def work() -> Total:
        """Take batches of runs until none is left, and return this thread's tally."""
        nonlocal taken
        with lock:  # so that what runners share is built once
            runner = job.runner()
        tally = job.empty_tally()
        size = 1
        while taken < runs and not stop.is_set() and not (taken and is_over()):
            with lock:
                first = taken
                fair_share = 1 + (runs - taken) // jobs
                last = taken = min(runs, taken + min(size, fair_share))
            start = time.perf_counter()
            runner.run(first_run + first, first_run + last, tally)
            size = next_batch(size, time.perf_counter() - start, _BATCH_SECONDS)
        return tally

    total, *others = in_threads([work] * min(jobs, runs), jobs, stop, lambda: report(taken))
    for tally in others:
        total.add(tally)
    return total
