"""The SIR model, with or without a latent period, by drawing waits instead of stepping through rounds.

Holme, "Fast and principled simulations of the SIR model on temporal networks", PLoS ONE 2021.

A chance p is held as the hazard -log(1 - p). The number of failed tries before a success is then an exponential draw
over that hazard, rounded down. So one draw skips through a list at its `peak` hazard, and what is left of the draw
decides whether an entry with a lower one succeeds too. Where successes are common, each entry has a draw of its own
instead, and a run makes none for a node that already has earlier news.
"""

import cython
from cython.cimports.knockon._kernels._bisect import first_above
from cython.cimports.knockon._kernels._c import I32s, I64s, i32, i64, u64
from cython.cimports.knockon._kernels._random import draw, log, uniform
from cython.cimports.knockon._kernels.diffusion.events import EventRuns
from cython.cimports.knockon._kernels.diffusion.reverse import ReverseSampler

from knockon._kernels import buffers
from knockon._kernels.protocols import Periods, Rates, Setting, Tries

_FOR_EVER = cython.declare(cython.double, 1e18)  # rounds; beyond any horizon, and within 64 bits
_DENSE_HAZARD = cython.declare(cython.double, 0.1)  # of all an edge's tries; from here, skipping gains nothing


def exponential(key: u64, counter: u64) -> cython.double:
    return -log(1 - uniform(draw(key, counter)))


def may_succeed(key: u64, counter: u64, hazard: cython.double, tries: i64) -> cython.bint:
    """Rule out most failures without a logarithm: an exponential draw is above the uniform one that gives it."""
    return uniform(draw(key, counter)) < hazard * tries


def failures(key: u64, counter: u64, hazard: cython.double, tries: i64) -> i64:
    """Return how many tries fail before the first success, which is all of them if none succeeds."""
    if not may_succeed(key, counter, hazard, tries):
        return tries
    return cython.cast(i64, min(exponential(key, counter) / hazard, tries))


def duration(key: u64, node: i32, recovery: cython.double) -> cython.double:
    """For how many rounds a node spreads."""
    if recovery == 0:
        return _FOR_EVER
    return 1 + cython.cast(i64, min(exponential(draw(key, node), 0) / recovery, _FOR_EVER))


class Course:
    """The course of one node's infection, in rounds after the one in which it was infected.

    After `follow`, the node makes no tries for `wait` rounds, and its last ones in round `end`. It makes none at all if
    the two are equal. As a seed it would make tries from round 1 to `end_as_seed`.
    """

    def __init__(self, rates: Rates) -> None:
        self.onset = rates.onset
        self.recovery = rates.recovery
        self.is_onset_continuous = rates.is_onset_continuous
        self.is_recovery_continuous = rates.is_recovery_continuous
        self.wait = self.end = self.end_as_seed = 0

    def follow(self, key: u64, node: i32, is_seed: cython.bint) -> None:
        """Draw the node's course. A continuous one starts with the round of infection, and a seed's with round 1."""
        latent: cython.double = 0
        infectious: cython.double = _FOR_EVER
        if self.onset and not is_seed:
            latent = min(exponential(~draw(key, node), 0) / self.onset, _FOR_EVER)
            if not self.is_onset_continuous:
                latent = 1 + cython.cast(i64, latent)
        if self.recovery:
            infectious = min(exponential(draw(key, node), 0) / self.recovery, _FOR_EVER)
        self.wait = cython.cast(i64, latent)
        self.end_as_seed = 1 + cython.cast(i64, infectious)
        if self.is_recovery_continuous and not is_seed:
            self.end = cython.cast(i64, latent + infectious)
        else:
            self.end = self.wait + self.end_as_seed


class SirRuns(EventRuns):
    """Only a seed believes from round 0, so that round tells who does not wait."""

    def __init__(self, tries: Tries, rates: Rates, setting: Setting, periods: Periods) -> None:
        nodes = len(tries.peaks)
        super().__init__(nodes, nodes + len(tries.neighbours), setting, periods)
        self.offsets = tries.offsets
        self.targets = tries.neighbours
        self.contact_rounds = tries.rounds
        self.last_rounds = tries.last_rounds
        self.hazards = tries.hazards
        self.peaks = tries.peaks
        self.course = Course(rates)
        self.outside = rates.outside
        self.are_contacts_dense = tries.are_contacts_dense
        self.leads = buffers.int64s(nodes)
        self.lead_mask = 0
        self.hearers = buffers.int32s(nodes + len(tries.neighbours))
        self.dues = buffers.int64s(nodes + len(tries.neighbours))

    def begin(self, key: u64) -> None:
        self._schedule(self.list_outside_news(key, self.hearers, self.dues))

    def speak(self, node: i32, since: i64, key: u64) -> None:
        self.leads[node] = self.horizon + 1 - since
        self.lead_mask = -1
        self._schedule(self.list_news(node, since, key, self.hearers, self.dues))
        self.lead_mask = 0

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
        self.course.follow(key, node, since == 0)
        onset: i64 = since + self.course.wait
        stop: i64 = min(since + self.course.end, self.horizon)
        if len(self.last_rounds):
            return self._try_lasting_contacts(node, onset, stop, key, hearers, dues)
        if self.are_contacts_dense:
            return self._try_each_contact(node, onset, stop, key, hearers, dues)
        if len(self.contact_rounds):
            return self._try_contacts(node, onset, stop, key, hearers, dues)
        rounds: i64 = min(self.course.end_as_seed, self.horizon)
        if self.peaks[node] * rounds >= _DENSE_HAZARD:
            return self._try_each_edge(node, onset, rounds, key, hearers, dues)
        return self._try_edges(node, onset, rounds, key, hearers, dues)

    def reset(self, speakers: i64, size: i64) -> None:
        for at in range(size):
            self.leads[self.believers[at]] = 0

    def append_live(self, node: i32, key: u64, out: I32s, tail: i64) -> i64:
        """This serves only where time does not matter."""
        count: i64 = self.list_news(node, 0, key, self.hearers, self.dues)
        for at in range(count):
            out[tail + at] = self.hearers[at]
        return tail + count

    def add_rounds(self, size: i64, key: u64, round_sums: I64s, stop_sums: I64s) -> None:
        for at in range(size if self.course.recovery or self.course.onset else 0):
            self.course.follow(key, self.believers[at], self.since[at] == 0)
            self.add_stop(self.since[at], stop_sums)
        EventRuns.add_rounds(self, size, key, round_sums, stop_sums)

    def add_stop(self, since: i64, stop_sums: I64s) -> None:
        """Count when the believer whose course was followed last stops. It counts as stopped while it waits, too."""
        if self.course.wait:
            stop_sums[self.period(since)] += 1
            if since + self.course.wait <= self.horizon:
                stop_sums[self.period(since + self.course.wait)] -= 1
        if since + self.course.end <= self.horizon:
            stop_sums[self.period(since + self.course.end)] += 1

    def find_span(self, node: i32, since: i64, key: u64, span: I64s) -> cython.bint:
        self.course.follow(key, node, since == 0)
        span[0], span[1] = since + self.course.wait, since + self.course.end
        return span[0] <= self.horizon

    def _last_useful_round(self, node: i32) -> i64:
        """Return the last round in which news for a node is worth listing. In a run, it must be the earliest."""
        return self.horizon - (self.leads[node] & self.lead_mask)

    def _try_each_edge(self, node: i32, onset: i64, rounds: i64, key: u64, hearers: I32s, dues: I64s) -> i64:
        """Do what `_try_edges` does, with a draw for each edge whose target could still gain.

        Which edges are left after each step is unpredictable, so each is always written, and kept only if it is left.
        """
        own_key: u64 = draw(key, node)
        peak: cython.double = self.peaks[node]
        mask, room = self.lead_mask, self.horizon - onset
        useful: i64 = 0
        for edge in range(self.offsets[node], self.offsets[node + 1]):
            dues[useful] = edge
            useful += (self.leads[self.targets[edge]] & mask) < room
        lucky: i64 = 0
        for at in range(useful):
            edge = dues[at]
            tries: i64 = min(rounds, room - (self.leads[self.targets[edge]] & mask))
            dues[lucky] = edge
            lucky += may_succeed(own_key, 1 + edge, peak, tries)
        count: i64 = 0
        for at in range(lucky):
            edge = dues[at]
            tries = min(rounds, room - (self.leads[self.targets[edge]] & mask))
            failed = failures(own_key, 1 + edge, self.hazards[edge] if len(self.hazards) else peak, tries)
            hearers[count], dues[count] = self.targets[edge], onset + 1 + failed
            count += failed < tries
        return count

    def _try_each_contact(self, node: i32, onset: i64, stop: i64, key: u64, hearers: I32s, dues: I64s) -> i64:
        """List a node's news after the `onset` and up to `stop`, with a draw for each contact that could gain."""
        own_key: u64 = draw(key, node)
        count: i64 = 0
        first, end = self.offsets[node], self.offsets[node + 1]
        if first == end or self.contact_rounds[end - 1] <= onset:
            return 0
        for contact in range(
            first + first_above(cython.address(self.contact_rounds[end - 1]), end - first, onset), end
        ):
            due = self.contact_rounds[contact]
            if due > stop:
                break
            if due <= self._last_useful_round(self.targets[contact]):
                hazard = self.hazards[contact] if len(self.hazards) else self.peaks[node]
                hearers[count], dues[count] = self.targets[contact], due
                count += failures(own_key, contact + 1, hazard, 1) == 0
        return count

    def _try_edges(self, node: i32, onset: i64, rounds: i64, key: u64, hearers: I32s, dues: I64s) -> i64:
        """List a node's news along its edges. An edge has a try in each of that many `rounds` after the `onset`."""
        whole: cython.double = self.peaks[node] * rounds
        own_key: u64 = draw(key, node)
        edge: i64 = self.offsets[node]
        end: i64 = self.offsets[node + 1]
        count: i64 = 0
        draws: i64 = 0  # numbered like this, a draw need not wait for the skip before it
        while whole > 0 and edge < end and onset < self.horizon:
            draws += 1
            hazard = exponential(own_key, draws)
            skipped = cython.cast(i64, min(hazard / whole, end))
            edge += skipped
            if edge >= end:
                break
            hazard -= skipped * whole
            own_hazard = self.hazards[edge] if len(self.hazards) else self.peaks[node]
            if hazard < own_hazard * rounds:
                hearers[count] = self.targets[edge]
                dues[count] = onset + 1 + cython.cast(i64, hazard / own_hazard)
                count += dues[count] <= self.horizon
            edge += 1
        return count

    def _try_contacts(self, node: i32, onset: i64, stop: i64, key: u64, hearers: I32s, dues: I64s) -> i64:
        """List a node's news from its last contact back, so that the same tries succeed whenever it came to believe."""
        count: i64 = 0
        peak: cython.double = self.peaks[node]
        own_key: u64 = draw(key, node)
        first: i64 = self.offsets[node]
        contact: i64 = self.offsets[node + 1]
        draws: i64 = 0
        while peak > 0:
            draws += 1
            hazard = exponential(own_key, draws)
            skipped = cython.cast(i64, min(hazard / peak, contact))
            contact -= skipped + 1
            if contact < first or self.contact_rounds[contact] <= onset:
                break
            if self.contact_rounds[contact] > stop:
                continue
            if not len(self.hazards) or hazard - skipped * peak < self.hazards[contact]:
                hearers[count], dues[count] = self.targets[contact], self.contact_rounds[contact]
                count += 1
        return count

    def _try_lasting_contacts(self, node: i32, onset: i64, stop: i64, key: u64, hearers: I32s, dues: I64s) -> i64:
        """List the first success of each contact in the rounds after `onset`, up to `stop`. It takes one draw each."""
        count: i64 = 0
        own_key: u64 = draw(key, node)
        for contact in range(self.offsets[node], self.offsets[node + 1]):
            if self.contact_rounds[contact] > stop:
                break
            first: i64 = max(self.contact_rounds[contact], onset + 1)
            tries: i64 = (
                min(self.last_rounds[contact], stop, self._last_useful_round(self.targets[contact])) - first + 1
            )
            if tries <= 0:
                continue
            hazard = self.hazards[contact] if len(self.hazards) else self.peaks[node]
            failed: i64 = failures(own_key, contact + 1, hazard, tries)
            if failed < tries:
                hearers[count], dues[count] = self.targets[contact], first + failed
                count += 1
        return count

    def _schedule(self, count: i64) -> None:
        """Put on the agenda those of the listed pieces of news that are their hearer's earliest."""
        for at in range(count):
            node, due = self.hearers[at], self.dues[at]
            if self.is_open[node] and due <= self.horizon - self.leads[node]:
                self.leads[node] = self.horizon + 1 - due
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
