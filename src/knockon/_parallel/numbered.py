"""Numbered tasks whose results are wanted one by one, by a caller that may stop at any of them."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import TypeVar

from knockon._parallel.stopping import Stop
from knockon._parallel.threads import in_threads
from knockon._support.progress import progress

T = TypeVar("T")
_LEAST_THREADED_WORK = 30_000  # edges; a smaller task spends most of its time in Python, where threads only collide
_BATCH_WORK = 30_000_000  # edges for each thread between two looks at the results: about a tenth of a second
_MOST_IN_BATCH = 16  # tasks for each thread, which bounds the results that are held or wasted


def in_order(worker: Callable[[], Callable[[int], T]], count: int, jobs: int, work: float, title: str) -> Iterator[T]:
    """Yield the results of the tasks 0..count - 1, each of which takes about that much `work` in edges.

    `worker` makes the function with which one thread does a task. A result must depend only on the task's number.
    """
    workers = [worker() for _ in range(jobs if work >= _LEAST_THREADED_WORK else 1)]
    threads = len(workers)
    size = threads * min(1 + int(_BATCH_WORK / max(work, 1)), _MOST_IN_BATCH)
    results: dict[int, T] = {}

    def share(do: Callable[[int], T], waiting: Iterator[int]) -> None:
        for number in waiting:
            results[number] = do(number)

    with progress(title, count) as report:
        for first in range(0, count, size):
            batch = range(first, min(first + size, count))
            if threads == 1:
                yield from map(workers[0], batch)
            else:
                waiting = iter(batch)
                in_threads([partial(share, do, waiting) for do in workers], threads, Stop(), lambda: None)
                yield from map(results.pop, batch)
            report(batch.stop)
