"""What happened in single runs: who told whom, and how many were spreading.

A run depends only on its number, so it is run again here, and the runs that fill a tally record none of this.
"""

import cython
from cython.cimports.knockon._kernels._c import ConstI64s, I32s, I64s, i32, i64, u64
from cython.cimports.knockon._kernels._random import draw
from cython.cimports.knockon._kernels.diffusion.calendar import Calendar
from cython.cimports.knockon._kernels.diffusion.events import EventRuns
from cython.cimports.knockon._kernels.diffusion.runs import LiveEdgeRuns, Runs

from knockon._kernels import buffers
from knockon._kernels.protocols import CSR

_NOBODY = cython.declare(i32, -1)


class History:
    """Replays the runs of any model, on one thread. No believer has more than `most_news` pieces of news.

    A node is spreading from the end of the round before its first tries until the end of the round of its last. Under
    a model without a course of infection, that makes the spreaders of a round its new believers.
    """

    def __init__(self, runs: Runs, outgoing: CSR, most_news: int) -> None:
        nodes = len(outgoing.offsets) - 1
        self.runs = runs
        self.live_runs = runs if isinstance(runs, LiveEdgeRuns) else None
        self.event_runs = runs if isinstance(runs, EventRuns) else None
        self.span = buffers.int64s(2)
        self.offsets = outgoing.offsets
        self.targets = outgoing.neighbours
        self.weights = outgoing.weights
        self.no_choice = buffers.int32s(0)
        self.hearers = buffers.int32s(most_news + 1)
        self.dues = buffers.int64s(most_news + 1)
        self.changes = Calendar(2 * nodes)
        self.row_of = buffers.int64s(nodes)
        self.tellers = buffers.int64s(nodes)
        self.key = 0
        self.has_change = False

    def sum_up(self, first: i64, last: i64, reached: I64s, last_rounds: I64s, peaks: I64s, peak_rounds: I64s) -> None:
        """Fill in the entries first..last - 1, which start at 0, for the runs with those numbers."""
        with cython.nogil:
            for number in range(first, last):
                size = self._replay(number)
                reached[number] = size
                for at in range(size):
                    last_rounds[number] = max(last_rounds[number], self._round(at))
                self._list_changes(size)
                spreading: i64 = 0
                while self.has_change:
                    due = self.changes.due
                    spreading += self._take_changes(due)
                    if spreading > peaks[number]:
                        peaks[number], peak_rounds[number] = spreading, due

    def count_spreaders(self, number: i64, rounds: ConstI64s, out: I32s) -> i64:
        """Fill `out` with how many are spreading after each of these ascending rounds, and return the run's size."""
        spreading: i64 = 0
        with cython.nogil:
            size = self._replay(number)
            self._list_changes(size)
            for at in range(len(rounds)):
                spreading += self._take_changes(rounds[at])
                out[at] = spreading
            while self.has_change:
                self._take_changes(self.changes.due)
        return size

    def list_events(self, first: i64, last: i64, starts: ConstI64s, nodes: I32s, rounds: I64s, sources: I32s) -> None:
        """Give each believer of the runs first..last - 1 a row, from its run's start on, in the order of rounds.

        A source is one of those whose news came in the believer's round, each as likely as the others, or -1.
        """
        with cython.nogil:
            for number in range(first, last):
                size = self._replay(number)
                for at in range(size):
                    self.changes.add(self._round(at), self.runs.believers[at])
                row: i64 = starts[number]
                while self.changes.take():
                    nodes[row], rounds[row], sources[row] = self.changes.item, self.changes.due, _NOBODY
                    self.row_of[nodes[row]] = row + 1
                    self.tellers[nodes[row]] = 0
                    row += 1
                for row in range(starts[number], starts[number] + size):
                    self._claim_hearers(nodes[row], rounds[row], rounds, sources)
                for at in range(size):
                    self.row_of[self.runs.believers[at]] = 0

    def _claim_hearers(self, teller: i32, since: i64, rounds: I64s, sources: I32s) -> None:
        """Let a teller become the source of those who believed just as its news came. The k-th has one chance in k."""
        for at in range(self._list_news(teller, since)):
            hearer = self.hearers[at]
            row = self.row_of[hearer] - 1
            if row >= 0 and rounds[row] == self.dues[at]:
                self.tellers[hearer] += 1
                lot: u64 = draw(draw(draw(self.key, self.key), hearer), self.tellers[hearer])
                if lot % cython.cast(u64, self.tellers[hearer]) == 0:
                    sources[row] = teller

    def _list_news(self, teller: i32, since: i64) -> i64:
        """Under a model that lists no news, a believer tells each neighbour on whom it has weight, a round later."""
        count: i64 = 0
        if self.live_runs is not None:
            return self.live_runs.list_news(teller, since, self.key, self.hearers, self.dues)
        for edge in range(self.offsets[teller], self.offsets[teller + 1]):
            self.hearers[count], self.dues[count] = self.targets[edge], since + 1
            count += not len(self.weights) or self.weights[edge] > 0
        return count

    def _replay(self, number: i64) -> i64:
        self.key = draw(self.runs.key, number)
        return self.runs.run_with(self.no_choice, 0, 0, False, number)

    def _round(self, at: i64) -> i64:
        """Return the round of the believer at this place. Runs that go by events keep only its period in `rounds`."""
        if self.event_runs is not None:
            return self.event_runs.since[at]
        return self.runs.rounds[at]

    def _list_changes(self, size: i64) -> None:
        """List each round in which a believer starts to spread with 1, and each in which it stops with -1."""
        for at in range(size):
            if self.runs.find_span(self.runs.believers[at], self._round(at), self.key, self.span):
                self.changes.add(self.span[0], 1)
                self.changes.add(self.span[1], -1)
        self.has_change = self.changes.take()

    def _take_changes(self, last_round: i64) -> i64:
        """Take the changes up to this round off the list, and return their sum."""
        total: i64 = 0
        while self.has_change and self.changes.due <= last_round:
            total += self.changes.item
            self.has_change = self.changes.take()
        return total
