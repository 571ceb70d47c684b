"""Reverse-reachable sets for the SIR model where time matters: with a deadline, or along contacts.

A set grows backwards from its root, latest first. Each entry of the agenda says that a node would pass the infection on
towards the root, if it had it by some round. Under recovery along contacts a node may thus be used at two different
times, though a real run infects it only once. The sets are then a little too large, and are exact in every other case.
"""

import cython
from cython.cimports.knockon._kernels._bisect import first_above
from cython.cimports.knockon._kernels._c import i32, i64, u64
from cython.cimports.knockon._kernels._random import draw
from cython.cimports.knockon._kernels.diffusion.agenda import Agenda
from cython.cimports.knockon._kernels.diffusion.reverse import ReverseSampler
from cython.cimports.knockon._kernels.diffusion.sir import duration, exponential

from knockon._kernels import buffers
from knockon._kernels.protocols import Tries


class TimedSirReverseSampler(ReverseSampler):
    """It lists all the members of a set as the sources of its root, so one round of growing completes the set.

    `recovery` and `outside` are hazards, as in sir.py. No infection counts after the round of the `horizon`.
    """

    def __init__(self, incoming: Tries, recovery: float, outside: float, horizon: int) -> None:
        nodes = len(incoming.peaks)
        super().__init__(nodes, nodes)
        self.offsets = incoming.offsets
        self.tellers = incoming.neighbours
        self.contact_rounds = incoming.rounds
        self.hazards = incoming.hazards
        self.peaks = incoming.peaks
        self.recovery = recovery
        self.outside = outside
        self.horizon = horizon
        self.agenda = Agenda(len(incoming.neighbours) + 1)
        self.searched_from = buffers.int64s(nodes)
        self.searched_in = buffers.int64s(nodes)
        self.sets = 0

    def list_sources(self, first: i64, last: i64) -> i64:
        count: i64 = 0
        for at in range(first, last):
            count = self._grow_set(self.nodes[at], self.lanes[at], count)
        return count

    def _grow_set(self, root: i32, lane: i64, count: i64) -> i64:
        """Append the members of a lane's set to the first `count` sources, and return their new number."""
        key: u64 = self.keys[lane]
        self.sets += 1
        self.agenda.size = 0
        self.agenda.add(-self.horizon, root)
        while self.agenda.size:
            self.agenda.take()
            node: i32 = self.agenda.item
            if self.searched_in[node] != self.sets:
                self.searched_in[node] = self.sets
                self.searched_from[node] = self.horizon + 1
            latest: i64 = min(-self.agenda.due, self.searched_from[node] - 1)
            earliest: i64 = 0 if node == root else self._earliest(node, -self.agenda.due, key)
            if latest < earliest:
                continue
            self.searched_from[node] = earliest
            if self._is_infected_from_outside(node, earliest, latest, key):
                self.met_lanes |= cython.cast(u64, 1) << lane
                break
            if earliest == 0:
                self.sources[count] = node
                self.source_lanes[count] = lane
                count += 1
                if self.is_seed[node]:
                    break
            if len(self.contact_rounds):
                self._follow_contacts(node, earliest, latest, key)
            else:
                self._follow_edges(node, latest, key)
        return count

    def _earliest(self, node: i32, latest: i64, key: u64) -> i64:
        """Return the first round in which a node may be infected, and still spread at its contact after `latest`."""
        if not len(self.contact_rounds):
            return 0
        return cython.cast(i64, max(latest + 1 - duration(key, node, self.recovery), 0))

    def _is_infected_from_outside(self, node: i32, earliest: i64, latest: i64, key: u64) -> cython.bint:
        if self.outside == 0:
            return False
        failed_rounds: cython.double = exponential(draw(key, len(self.peaks)), node) / self.outside
        return earliest - 1 <= failed_rounds < latest

    def _follow_edges(self, node: i32, latest: i64, key: u64) -> None:
        """Skip through a node's edges to those whose teller succeeds within `latest` rounds, before it stops."""
        whole: cython.double = self.peaks[node] * latest
        edge: i64 = self.offsets[node]
        end: i64 = self.offsets[node + 1]
        while whole > 0 and edge < end:
            hazard = exponential(~key, edge)
            skipped = cython.cast(i64, min(hazard / whole, end))
            edge += skipped
            if edge >= end:
                break
            hazard -= skipped * whole
            own_hazard = self.hazards[edge] if len(self.hazards) else self.peaks[node]
            teller = self.tellers[edge]
            if self.searched_in[teller] != self.sets and hazard < own_hazard * latest:
                wait = 1 + cython.cast(i64, hazard / own_hazard)
                if wait <= min(duration(key, teller, self.recovery), latest):
                    self.agenda.add(wait - latest, teller)
            edge += 1

    def _follow_contacts(self, node: i32, earliest: i64, latest: i64, key: u64) -> None:
        """Skip backwards through a node's contacts in a span of rounds, to those at which a try succeeds."""
        peak: cython.double = self.peaks[node]
        first: i64 = self.offsets[node]
        contact: i64 = self.offsets[node + 1]
        if first < contact and self.contact_rounds[contact - 1] > latest:
            contact = first + first_above(cython.address(self.contact_rounds[contact - 1]), contact - first, latest)
        while peak > 0:
            hazard = exponential(draw(draw(~key, node), latest), contact)
            skipped = cython.cast(i64, min(hazard / peak, contact))
            contact -= skipped + 1
            if contact < first or self.contact_rounds[contact] < earliest:
                break
            if not len(self.hazards) or hazard - skipped * peak < self.hazards[contact]:
                self.agenda.add(1 - self.contact_rounds[contact], self.tellers[contact])
