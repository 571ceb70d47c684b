"""Runs that go from one event to the next, so that rounds in which nothing happens cost nothing."""

import cython
from cython.cimports.knockon._kernels._c import I64s, i32, i64, u64
from cython.cimports.knockon._kernels.diffusion.calendar import Calendar
from cython.cimports.knockon._kernels.diffusion.runs import LiveEdgeRuns

from knockon._kernels import buffers
from knockon._kernels.protocols import Periods, Setting


class EventRuns(LiveEdgeRuns):
    """A believer `speak`s once, and so schedules news for later rounds. News that `convinces` makes a believer.

    News is a number of the model's own times 2**32, plus the node that hears it. Rounds may be too many to count one by
    one, so `rounds` holds each believer's period, and `since` its round.
    """

    def __init__(self, nodes: int, most_events: int, setting: Setting, periods: Periods) -> None:
        super().__init__(nodes, setting, None)
        self.since = buffers.int64s(nodes + 1)
        self.agenda = Calendar(most_events)
        self.horizon = periods.horizon
        self.stride = periods.stride
        self.last_period = periods.count - 1

    def cascade(self, key: u64) -> i64:
        tail: i64 = self.seeds
        self.begin(key)
        for at in range(tail):
            self.since[at] = 0
            self.speak(self.believers[at], 0, key)
        while self.agenda.take():
            due, news = self.agenda.due, self.agenda.item
            node: i32 = news - (news >> 32 << 32)
            if self.is_open[node] and self.convinces(node, news >> 32, key):
                self.is_open[node] = False
                self.believers[tail] = node
                self.since[tail] = due
                self.rounds[tail] = self.period(due)
                tail += 1
                self.speak(node, due, key)
        for at in range(self.seeds, tail):
            self.is_open[self.believers[at]] = True
        self.reset(tail, tail)
        return tail

    def begin(self, key: u64) -> None:
        """Schedule what happens without any believer."""

    def speak(self, node: i32, since: i64, key: u64) -> None:
        with cython.gil:
            raise NotImplementedError

    def convinces(self, node: i32, number: i64, key: u64) -> cython.bint:
        return True

    def add_rounds(self, size: i64, key: u64, round_sums: I64s, stop_sums: I64s) -> None:
        for at in range(size):
            round_sums[self.believers[at]] += self.since[at]

    def fill_rounds(self, out: I64s) -> None:
        """Put the round of each believer of one run in its place."""
        with cython.nogil:
            for at in range(self.cascade(self.key)):
                out[self.believers[at]] = self.since[at]

    def period(self, since: i64) -> i64:
        """The last period takes all rounds beyond it."""
        return min(since if self.stride == 1 else (since + self.stride - 1) // self.stride, self.last_period)
