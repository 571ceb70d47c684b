"""How long a search goes on: for a fixed amount of work, which repeats exactly, or by the clock.

A unit of work is one edge of a cascade. Kernels count their work, so no result of a fixed effort depends on timing.
"""

import math
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from functools import cached_property, partial
from typing import Annotated, TypedDict, TypeVar

import numpy as np

from knockon._data.accepted import Rng
from knockon._parallel.stopping import Stop, stopping_on_ctrl_c
from knockon._parallel.streams import random_key
from knockon._parallel.threads import in_threads, thread_count
from knockon._support.arguments import positive_number
from knockon._support.messages import option
from knockon._support.progress import Report, progress
from knockon.errors import InputError
from knockon.networks.graph import Graph

T = TypeVar("T")

SLICE = 3_000_000  # the work between looks at the clock: about 20 ms
CALL_WORK = 1000  # a step in Python takes about as long as this many edges
_WORK_PER_SECOND = 1.5e8  # on one thread, roughly; it only serves to plan a search by the clock
_USUAL_PASSES = 100_000  # the default effort is that of this many passes over the network,
_MOST_USUAL_WORK = 1.2e9  # but no more than a few seconds
_USUAL_SECONDS = 4  # about what that takes
_MOST_SEARCHES = 6  # for each of several searches, up to this many
_EXTREME = 1e12  # an effort or a time is kept within this factor of 1, so that nothing overflows or becomes 0
_MOST_LAG = 0.05  # the share of the time by which tasks in a row may be late
_FIRST_ATTEMPT_SECONDS = 1.0
_ATTEMPT_GROWTH = 3  # so the last attempt has about two thirds of the time or more
_IDLE_ATTEMPT = 0.1  # if an attempt needs less than this share of its time, further short ones would only repeat it
_ROUNDING = 1e-6  # what may be left of an effort whose shares added up to all of it


class EffortKeywords(TypedDict, total=False):
    """How much a search may do.

    seconds
        How long to take, in place of a fixed effort. The result then depends on the machine's speed.
    effort
        A multiple of the default amount of work.
    rng
        A number that repeats the result of a fixed effort, on any number of threads, or a NumPy generator.
    jobs
        The most threads to use; by default, one for each core.
    """

    seconds: float | None
    effort: Annotated[float, 1]
    rng: Rng | None
    jobs: int | None


def _unseen(share: float) -> None:
    """Ignore a report of progress."""


@dataclass
class Effort:
    """An allowance, to be spent by a task or handed out in parts. With `seconds`, `work` is only what should fit them.

    `multiple` is what the user asked for, as a multiple of the default. `scale` is the same, but it is at least 1
    and also follows `seconds`, so that a method can tell how long to persist. `report` takes the share that is done.
    """

    work: float = math.inf
    seconds: float | None = None
    key: int = 0
    jobs: int = 1
    multiple: float = 1
    stop: Stop = field(default_factory=Stop)
    report: Report = _unseen
    whole: "Effort | None" = None  # of which this is a part
    scale: float = 1
    start: float = field(init=False, default_factory=time.monotonic)
    spent: float = field(init=False, default=0)
    _parts: int = field(init=False, default=0)

    @classmethod
    def of(cls, keywords: EffortKeywords, rng: int) -> "Effort":
        """Check the keywords, and return a whole job's effort. Its clock starts now, and `searching` sets its work."""
        multiple = _within_reason(positive_number(keywords["effort"], "effort"))
        seconds = keywords["seconds"]
        if seconds is not None:
            seconds = _within_reason(positive_number(seconds, "seconds"))
        if seconds is not None and multiple != 1:
            raise InputError(f"give {option('effort')} or {option('seconds')}, not both")
        return cls(math.inf, seconds, random_key(rng, 0), thread_count(keywords["jobs"]), multiple)

    @contextmanager
    def searching(self, title: str, graph: Graph, searches: int = 1) -> Iterator["Effort"]:
        """Yield the effort for that many searches on a graph, while a progress bar shows and Ctrl-C cuts them short."""
        seconds = self.seconds and _within_reason(self.seconds * self.left)
        if seconds is None:
            one_pass = len(graph) + 2 * graph.edge_count + 1
            work = self.multiple * min(_USUAL_PASSES * one_pass, _MOST_USUAL_WORK * min(searches, _MOST_SEARCHES))
        else:
            work = seconds * self.jobs * _WORK_PER_SECOND
        with progress(title, 1) as report, stopping_on_ctrl_c() as stop:
            yield replace(self, scale=max(self.multiple, 1), work=work, seconds=seconds, stop=stop, report=report)

    @property
    def used(self) -> float:
        """The share of the work or time that is gone. It is 1 after Ctrl-C."""
        if self.stop.is_set():
            return 1.0
        return self.spent / self.work if self.seconds is None else (time.monotonic() - self.start) / self.seconds

    @property
    def left(self) -> float:
        return 1 - self.used

    @property
    def is_over(self) -> bool:
        """Whether it is used up. A search goes on until then."""
        return self.left < _ROUNDING

    @property
    def is_out_of_time(self) -> bool:
        """Whether the clock or Ctrl-C has ended it. A step that must finish under any fixed effort asks only this."""
        return self.is_interrupted or (self.seconds is not None and self.used >= 1)

    @property
    def is_interrupted(self) -> bool:
        return self.stop.is_set()

    @property
    def is_timed(self) -> bool:
        """Whether the clock or Ctrl-C decides when it ends."""
        return self.seconds is not None or self.is_interrupted

    def next_key(self) -> int:
        """Draw the next key for random numbers from this effort's own repeatable stream."""
        return int(self._keys.integers(2**63))

    @cached_property
    def _keys(self) -> np.random.Generator:
        return np.random.default_rng(self.key)

    def spend(self, work: float) -> None:
        """Record some work. A part charges it to its whole too, up to its own allowance, so later parts keep theirs."""
        within_allowance = min(work, max(self.work - self.spent, 0))
        self.spent += work
        if self.whole is not None:
            self.whole.spend(within_allowance)

    def task_count(self, usual: int) -> int:
        """Return how many tasks to run side by side.

        Under a time limit there is one for each thread. A fixed effort has the `usual` number, so that its result does
        not depend on the threads.
        """
        return usual if self.seconds is None else self.jobs

    def part(self, share: float) -> "Effort":
        """Hand out this share of the whole, or what is left of it. The whole keeps what the part does not spend."""
        done = self.used
        share = max(min(share, 1 - done), _ROUNDING)
        self._parts += 1
        return replace(
            self,
            work=self.work * share,
            seconds=None if self.seconds is None else self.seconds * share,
            key=random_key(self.key, self._parts),
            report=lambda within: self.report(done + share * within),
            whole=self,
        )

    def attempts(self) -> Iterator["Effort"]:
        """Hand out the effort for ever longer attempts at a whole job, so that a long limit never delays an answer.

        Ctrl-C then always finds a finished attempt that took a good part of the time so far. The last attempt gets most
        of the time. A fixed effort has only one.
        """
        if self.seconds is None:
            yield self
            return
        planned, taken = _FIRST_ATTEMPT_SECONDS, 0.0
        while self.seconds * self.left > (1 + _ATTEMPT_GROWTH) * planned:
            attempt = self._lasting(planned)
            yield attempt
            taken = time.monotonic() - attempt.start
            planned = _ATTEMPT_GROWTH * max(planned, taken) if taken > _IDLE_ATTEMPT * planned else math.inf
        if not taken or self.seconds * self.left > taken:
            yield self._lasting(self.seconds * self.left)

    def _lasting(self, seconds: float) -> "Effort":
        """Hand out a part of that many seconds, as if it were a whole job of that length."""
        assert self.seconds is not None
        return replace(self.part(seconds / self.seconds), scale=max(seconds / _USUAL_SECONDS, 1))

    def run(self, tasks: Sequence[Callable[["Effort"], T]], share: float = 1, sizes: Sequence[int] = ()) -> list[T]:
        """Run tasks in threads, and return their results in order.

        Together they get this `share` of the effort, in parts that are equal or in proportion to their `sizes`.
        """
        part = self.part(share)
        weights = np.array(sizes or [1] * len(tasks))
        shares = np.maximum(weights / max(weights.sum(), 1), _ROUNDING).tolist()
        shares_left = np.cumsum(shares[::-1])[::-1].tolist()
        started: list[Effort] = []

        def start(number: int) -> T:
            """Run the task of this number with its own part of the effort."""
            seconds = part.seconds
            if seconds is not None:
                # A task may overrun a tiny share, so those that follow get no time until that is made up for.
                is_behind = part.left < shares_left[number] - _MOST_LAG
                of_the_rest = min(self.jobs * shares[number] / shares_left[number - number % self.jobs], 1)
                seconds = _within_reason(0 if is_behind else seconds * part.left * of_the_rest)
            own = Effort(part.work * shares[number], seconds, random_key(part.key, number), 1, self.multiple, self.stop)
            own.scale = self.scale
            started.append(own)
            return tasks[number](own)

        def tick() -> None:
            """Report the progress of all the tasks together."""
            part.report(sum(min(own.used, 1) * own.work for own in started) / part.work)

        results = in_threads([partial(start, number) for number in range(len(tasks))], self.jobs, self.stop, tick)
        part.spend(sum(own.spent for own in started))
        return results


def _within_reason(amount: float) -> float:
    """Clamp an effort or a time, so that sums with it neither overflow nor become 0."""
    return min(max(amount, 1 / _EXTREME), _EXTREME)
