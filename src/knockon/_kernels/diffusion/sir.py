"""The SIR model, by drawing waits instead of stepping through rounds.

Holme, "Fast and principled simulations of the SIR model on temporal networks", PLoS ONE 2021.

A chance p is held as the hazard -log(1 - p). The number of failed tries before a success is then an exponential draw
over that hazard, rounded down. So one draw skips through a list at its `peak` hazard, and what is left of the draw
decides whether an entry with a lower one succeeds too.
"""

import cython
from cython.cimports.knockon._kernels._c import I32s, I64s, i32, i64, u64
from cython.cimports.knockon._kernels._random import draw, log, uniform
from cython.cimports.knockon._kernels.diffusion.events import EventRuns
from cython.cimports.knockon._kernels.diffusion.reverse import ReverseSampler

from knockon._kernels import buffers
from knockon._kernels.protocols import Periods, Setting, Tries

_FOR_EVER = cython.declare(cython.double, 1e18)  # rounds; beyond any horizon, and within 64 bits


def exponential(key: u64, counter: u64) -> cython.double:
    return -log(1 - uniform(draw(key, counter)))


def duration(key: u64, node: i32, recovery: cython.double) -> cython.double:
    """For how many rounds a node spreads."""
    if recovery == 0:
        return _FOR_EVER
    return 1 + cython.cast(i64, min(exponential(draw(key, node), 0) / recovery, _FOR_EVER))


class SirRuns(EventRuns):
    """`recovery` and `outside` are hazards too."""

    def __init__(self, tries: Tries, recovery: float, outside: float, setting: Setting, periods: Periods) -> None:
        nodes = len(tries.peaks)
        super().__init__(nodes, nodes + len(tries.neighbours), setting, periods)
        self.offsets = tries.offsets
        self.targets = tries.neighbours
        self.contact_rounds = tries.rounds
        self.hazards = tries.hazards
        self.peaks = tries.peaks
        self.recovery = recovery
        self.outside = outside
        self.earliest = buffers.int64s(nodes)
        self.hearers = buffers.int32s(nodes + len(tries.neighbours))
        self.dues = buffers.int64s(nodes + len(tries.neighbours))

    def begin(self, key: u64) -> None:
        self._schedule(self.list_outside_news(key, self.hearers, self.dues))

    def speak(self, node: i32, since: i64, key: u64) -> None:
        self._schedule(self.list_news(node, since, key, self.hearers, self.dues))

    def list_outside_news(self, key: u64, hearers: I32s, dues: I64s) -> i64:
        """Skip through the nodes to those who believe on their own by the horizon."""
        whole: cython.double = self.outside * self.horizon
        node: i64 = 0
        count: i64 = 0
        while whole > 0 and node < len(self.peaks):
            hazard = exponential(draw(key, len(self.peaks)), node)
            skipped = cython.cast(i64, min(hazard / whole, len(self.peaks)))
            node += skipped + 1
            if node <= len(self.peaks):
                hearers[count] = node - 1
                dues[count] = 1 + cython.cast(i64, (hazard - skipped * whole) / self.outside)
                count += dues[count] <= self.horizon
        return count

    def list_news(self, node: i32, since: i64, key: u64, hearers: I32s, dues: I64s) -> i64:
        if len(self.contact_rounds):
            return self._try_contacts(node, since, key, hearers, dues)
        return self._try_edges(node, since, key, hearers, dues)

    def reset(self, speakers: i64, size: i64) -> None:
        for at in range(size):
            self.earliest[self.believers[at]] = 0

    def append_live(self, node: i32, key: u64, out: I32s, tail: i64) -> i64:
        """This serves only where time does not matter."""
        count: i64 = self._try_edges(node, 0, key, self.hearers, self.dues)
        for at in range(count):
            out[tail + at] = self.hearers[at]
        return tail + count

    def add_rounds(self, size: i64, key: u64, round_sums: I64s, stop_sums: I64s) -> None:
        for at in range(size if self.recovery else 0):
            stop = self.since[at] + duration(key, self.believers[at], self.recovery)
            if stop <= self.horizon:
                stop_sums[self.period(cython.cast(i64, stop))] += 1
        EventRuns.add_rounds(self, size, key, round_sums, stop_sums)

    def _try_edges(self, node: i32, since: i64, key: u64, hearers: I32s, dues: I64s) -> i64:
        """List a node's news along its edges. An edge has a try in each round of spreading."""
        rounds: cython.double = min(duration(key, node, self.recovery), self.horizon)
        whole: cython.double = self.peaks[node] * rounds
        own_key: u64 = draw(key, node)
        edge: i64 = self.offsets[node]
        end: i64 = self.offsets[node + 1]
        count: i64 = 0
        while whole > 0 and edge < end and since < self.horizon:
            hazard = exponential(own_key, 1 + edge)
            skipped = cython.cast(i64, min(hazard / whole, end))
            edge += skipped
            if edge >= end:
                break
            hazard -= skipped * whole
            own_hazard = self.hazards[edge] if len(self.hazards) else self.peaks[node]
            if hazard < own_hazard * rounds:
                hearers[count] = self.targets[edge]
                dues[count] = since + 1 + cython.cast(i64, hazard / own_hazard)
                count += dues[count] <= self.horizon
            edge += 1
        return count

    def _try_contacts(self, node: i32, since: i64, key: u64, hearers: I32s, dues: I64s) -> i64:
        """List a node's news from its last contact back, so that the same tries succeed whenever it came to believe."""
        stop: cython.double = min(since + duration(key, node, self.recovery), self.horizon)
        count: i64 = 0
        peak: cython.double = self.peaks[node]
        own_key: u64 = draw(key, node)
        first: i64 = self.offsets[node]
        contact: i64 = self.offsets[node + 1]
        while peak > 0:
            hazard = exponential(own_key, contact + 1)
            skipped = cython.cast(i64, min(hazard / peak, contact))
            contact -= skipped + 1
            if contact < first or self.contact_rounds[contact] <= since:
                break
            if self.contact_rounds[contact] > stop:
                continue
            if not len(self.hazards) or hazard - skipped * peak < self.hazards[contact]:
                hearers[count], dues[count] = self.targets[contact], self.contact_rounds[contact]
                count += 1
        return count

    def _schedule(self, count: i64) -> None:
        """Put on the agenda those of the listed pieces of news that are their hearer's earliest."""
        for at in range(count):
            node, due = self.hearers[at], self.dues[at]
            if self.is_open[node] and (due < self.earliest[node] or not self.earliest[node]):
                self.earliest[node] = due
                self.agenda.add(due, node)


class SirReverseSampler(ReverseSampler):
    """Without times or a deadline, an edge is live if its first success comes before its source stops."""

    def __init__(self, incoming: Tries, recovery: float, longest_list: int) -> None:
        super().__init__(len(incoming.peaks), longest_list)
        self.offsets = incoming.offsets
        self.tellers = incoming.neighbours
        self.hazards = incoming.hazards
        self.peaks = incoming.peaks
        self.recovery = recovery

    def list_sources(self, first: i64, last: i64) -> i64:
        count: i64 = 0
        for at in range(first, last):
            node, key = self.nodes[at], self.keys[self.lanes[at]]
            for edge in range(self.offsets[node], self.offsets[node + 1]):
                hazard = self.hazards[edge] if len(self.hazards) else self.peaks[node]
                # Most edges fail even by u <= -log(1 - u) <= u / (1 - u), which spares two logarithms.
                luck = uniform(draw(draw(key, self.tellers[edge]), 0))
                if (uniform(draw(~key, edge)) - hazard) * self.recovery * (1 - luck) > hazard * luck:
                    continue
                if exponential(~key, edge) < hazard * duration(key, self.tellers[edge], self.recovery):
                    self.sources[count] = self.tellers[edge]
                    self.source_lanes[count] = self.lanes[at]
                    count += 1
        return count
