"""Reverse-reachable sets for the SIR model where time matters: with a deadline, or along contacts.

A set grows backwards from its root, latest first. Each entry of the agenda says that a node would pass the infection on
towards the root, if it had it by some round. Under recovery along contacts a node may thus be used at two different
times, though a real run infects it only once. The sets are then a little too large, and are exact in every other case.

Under recovery, each success of a contact that lasts is an entry of its own. So that the cost does not grow with its
length, a contact with very many counts as succeeding in all of its earlier rounds. That too can only enlarge a set.
"""

import cython
from cython.cimports.knockon._kernels._bisect import first_above
from cython.cimports.knockon._kernels._c import i32, i64, u64
from cython.cimports.knockon._kernels._random import draw
from cython.cimports.knockon._kernels.diffusion.agenda import Agenda
from cython.cimports.knockon._kernels.diffusion.reverse import ReverseSampler
from cython.cimports.knockon._kernels.diffusion.sir import Course, exponential, failures

from knockon._kernels import buffers
from knockon._kernels.protocols import Rates, Tries

# Of one lasting contact in one set. One that succeeds more often than this is seldom what stops an infection.
_MOST_SUCCESSES = cython.declare(i64, 32)
_USUAL_ENTRIES = cython.declare(i64, 4)  # of the agenda for each member; where tries often succeed there are far more


class TimedSirReverseSampler(ReverseSampler):
    """It lists all the members of a set as the sources of its root, so one round of growing completes the set.

    No infection counts after the round of the `horizon`. An entry of the agenda is a node. If its contact counts as
    succeeding in every round so far, 2**32 times one more than the contact's number is added.
    """

    def __init__(self, incoming: Tries, rates: Rates, horizon: int) -> None:
        nodes = len(incoming.peaks)
        super().__init__(nodes, nodes)
        self.offsets = incoming.offsets
        self.tellers = incoming.neighbours
        self.contact_rounds = incoming.rounds
        self.last_rounds = incoming.last_rounds
        self.hazards = incoming.hazards
        self.peaks = incoming.peaks
        self.course = Course(rates)
        self.outside = rates.outside
        self.horizon = horizon
        lasting = len(incoming.last_rounds)
        self.agenda = Agenda(len(incoming.neighbours) + (_MOST_SUCCESSES * lasting if rates.recovery else 0) + 1)
        self.successes = buffers.int64s(lasting)
        self.succeeded_in = buffers.int64s(lasting)
        self.listed_in = buffers.int64s(nodes)
        self.searched_from = buffers.int64s(nodes)
        self.searched_in = buffers.int64s(nodes)
        self.sets = self.entries = 0

    def list_sources(self, first: i64, last: i64) -> i64:
        count: i64 = 0
        for at in range(first, last):
            before, self.entries = count, 0
            count = self._grow_set(self.nodes[at], self.lanes[at], count)
            self.detours += max(self.entries - _USUAL_ENTRIES * (count - before), 0)
        return count

    def _grow_set(self, root: i32, lane: i64, count: i64) -> i64:
        """Append the members of a lane's set to the first `count` sources, and return their new number."""
        key: u64 = self.keys[lane]
        self.sets += 1
        self.agenda.size = 0
        self.agenda.add(-self.horizon, root)
        while self.agenda.size:
            self.agenda.take()
            self.entries += 1
            node: i32 = self.agenda.item - (self.agenda.item >> 32 << 32)
            if self.searched_in[node] != self.sets:
                self.searched_in[node] = self.sets
                self.searched_from[node] = self.horizon + 1
            elif self.listed_in[node] == self.sets and self.searched_from[node] == 1:
                continue
            earliest: i64 = 1
            latest: i64 = -self.agenda.due
            serves_as_seed: cython.bint = True
            if node != root:
                self.course.follow(key, node, False)
                latest -= self.course.wait
                if len(self.contact_rounds):
                    first_success: i64 = self._first_success()
                    earliest = max(first_success - self.course.end, 1)
                    serves_as_seed = first_success <= self.course.end_as_seed
            if serves_as_seed and self.listed_in[node] != self.sets:
                self.listed_in[node] = self.sets
                self.sources[count] = node
                self.source_lanes[count] = lane
                count += 1
                if self.is_seed[node]:
                    break
            latest = min(latest, self.searched_from[node] - 1)
            if latest < earliest:
                continue
            self.searched_from[node] = earliest
            if self._is_infected_from_outside(node, earliest, latest, key):
                self.met_lanes |= cython.cast(u64, 1) << lane
                break
            if len(self.last_rounds):
                self._follow_lasting_contacts(node, earliest, latest, key)
            elif len(self.contact_rounds):
                self._follow_contacts(node, earliest, latest, key)
            else:
                self._follow_edges(node, latest, key)
        return count

    def _first_success(self) -> i64:
        """Return the first round in which the contact of the entry that was just taken counts as succeeding."""
        contact: i64 = (self.agenda.item >> 32) - 1
        return self.contact_rounds[contact] if contact >= 0 else 1 - self.agenda.due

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
                self.course.follow(key, teller, True)
                if wait <= min(self.course.end, latest):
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

    def _follow_lasting_contacts(self, node: i32, earliest: i64, latest: i64, key: u64) -> None:
        """Follow each of a node's contacts that touches a span of rounds."""
        span_key: u64 = draw(draw(~key, node), latest)
        for contact in range(self.offsets[node], self.offsets[node + 1]):
            if self.contact_rounds[contact] > latest:
                break
            if self.last_rounds[contact] >= earliest:
                first: i64 = max(self.contact_rounds[contact], earliest)
                last: i64 = min(self.last_rounds[contact], latest)
                hazard = self.hazards[contact] if len(self.hazards) else self.peaks[node]
                self._add_successes(contact, first, last, hazard, draw(span_key, contact))

    def _add_successes(self, contact: i64, first: i64, last: i64, hazard: cython.double, key: u64) -> None:
        """Put a contact's successes from round `last` back to `first` on the agenda. Without recovery, one serves."""
        if self.succeeded_in[contact] != self.sets:
            self.succeeded_in[contact] = self.sets
            self.successes[contact] = 0
        most: i64 = _MOST_SUCCESSES if self.course.recovery else 1
        while first <= last and self.successes[contact] < most:
            last -= failures(key, last, hazard, last - first + 1)
            if last < first:
                break
            self.successes[contact] += 1
            entry: i64 = self.tellers[contact]
            if self.successes[contact] == _MOST_SUCCESSES:
                entry += (contact + 1) << 32
            self.agenda.add(1 - last, entry)
            last -= 1
