"""Words for the SIR model without contacts, where every try has the same chance. They go round by round.

A node counts its spreading neighbours in binary digits. One coin then stands for all the 2**d tries of digit d, so a
node tosses a few coins however many try it.
"""

import cython
from cython.cimports.knockon._kernels._bits import WORD_BITS, count_bits, trailing_zeros
from cython.cimports.knockon._kernels._c import I32s, I64s, i32, i64, u64
from cython.cimports.knockon._kernels._random import draw, expm1
from cython.cimports.knockon._kernels.diffusion.coins import chance_digits, toss
from cython.cimports.knockon._kernels.diffusion.edge_words import EdgeWords
from cython.cimports.knockon._kernels.diffusion.neighbour_counts import NeighbourCounts
from cython.cimports.knockon._kernels.diffusion.runs import Runs
from cython.cimports.knockon._kernels.diffusion.words import convince

from knockon._kernels import buffers
from knockon._kernels.diffusion.neighbour_counts import COUNT_DIGITS
from knockon._kernels.diffusion.runs import NO_DEADLINE
from knockon._kernels.protocols import CSR, Rates

_OUTSIDE = cython.declare(i64, COUNT_DIGITS)  # each digit of a count has a coin, and these are numbered after theirs
_ONSET = cython.declare(i64, COUNT_DIGITS + 1)
_RECOVERY = cython.declare(i64, COUNT_DIGITS + 2)
_NEVER = cython.declare(i32, NO_DEADLINE)
_NODE_WORK = cython.declare(i64, 30)  # a node's coins in one round take as long as counting this many neighbours,
_TELLING_WORK = cython.declare(i64, 8)  # an edge of a case, with the counting that it leads to, as long as this many,
_BELIEVER_WORK = cython.declare(i64, 40)  # and a single run as long over a believer as over this many of its edges


class SirWords(EdgeWords):
    """`hazard` is that of one try. The `runs` start each lane and count the periods, and have no deadline."""

    def __init__(self, runs: Runs, outgoing: CSR, incoming: CSR, hazard: float, rates: Rates, horizon: int) -> None:
        nodes = len(runs.is_open)
        super().__init__(runs, outgoing.offsets, outgoing.neighbours)
        self.is_sweeping = True
        self.horizon = horizon
        self.tellers = NeighbourCounts(incoming)
        self.coins = buffers.uint64s(_RECOVERY + 1)
        for digit in range(COUNT_DIGITS):
            self.coins[digit] = chance_digits(-expm1(-hazard * 2.0**digit))
        self.coins[_OUTSIDE] = chance_digits(-expm1(-rates.outside))
        self.coins[_ONSET] = chance_digits(-expm1(-rates.onset))
        self.coins[_RECOVERY] = chance_digits(-expm1(-rates.recovery))
        self.waiting = buffers.uint64s(nodes)
        self.spreading = self.tellers.speaking
        self.unprompted = buffers.uint64s(nodes)
        self.cases = buffers.int32s(nodes)
        self.exposed = buffers.int32s(nodes + 1)
        self.is_exposed = buffers.raw(nodes)
        self.is_near = buffers.raw(nodes)
        self.case_count = self.exposed_count = self.exposers = self.exposed_work = 0
        self.onsets = self.stops = buffers.int32s(0)

    def keep_details(self) -> None:
        self.onsets = buffers.int32s(len(self.closed) * WORD_BITS)
        self.stops = buffers.int32s(len(self.closed) * WORD_BITS)

    def spread(self) -> None:
        self._admit_front()
        self._expose()
        is_going: cython.bint = True
        while is_going and not self.hearer_count and self.round < self.horizon and self.work <= self.most_work:
            self.round += 1
            key: u64 = draw(self.key, self.round)
            is_going = self._infect_near(key) if self._are_cases_few() else self._infect_exposed(key)
            is_going |= self._follow_courses(key)

    def tells(self, teller: i32, edge: i64, since: i64, due: i64, lane: i64) -> cython.bint:
        """All who were spreading in that round are equally likely to have succeeded, if any did."""
        place: i64 = lane * len(self.closed) + teller
        is_prompted: cython.bint = not self.unprompted[self.targets[edge]] >> lane & 1
        return is_prompted and self.onsets[place] < due <= self.stops[place]

    def find_span(self, node: i32, since: i64, lane: i64, span: I64s) -> cython.bint:
        span[0], span[1] = self.onsets[lane * len(self.closed) + node], self.stops[lane * len(self.closed) + node]
        return span[0] != _NEVER

    def forget(self) -> None:
        for at in range(self.touched_count):
            node = self.touched[at]
            self.waiting[node] = self.spreading[node] = self.unprompted[node] = 0
        for at in range(self.exposed_count):
            self.is_exposed[self.exposed[at]] = False
        self.case_count = self.exposed_count = self.exposers = self.exposed_work = 0

    def _admit_front(self) -> None:
        """Let the newly infected wait or spread. Seeds do not wait."""
        must_wait: cython.bint = self.coins[_ONSET] != 0 and self.round > 0
        for at in range(self.front_count):
            node, lanes = self.front[at], self.front_lanes[at]
            self.lane_work += (self.offsets[node + 1] - self.offsets[node] + _BELIEVER_WORK) * count_bits(lanes)
            if must_wait or self.coins[_RECOVERY]:
                self._list_case(node)
            self._note(self.stops, node, lanes, _NEVER)
            self._note(self.onsets, node, lanes, _NEVER if must_wait else self.round)
            if must_wait:
                self.waiting[node] |= lanes
                self._count_stops(count_bits(lanes))
            else:
                self.spreading[node] |= lanes

    def _list_case(self, node: i32) -> None:
        """List a node among those whose course is followed, unless it has one in another lane already."""
        if not (self.waiting[node] or (self.spreading[node] and self.coins[_RECOVERY])):
            self.cases[self.case_count] = node
            self.case_count += 1

    def _expose(self) -> None:
        """List the neighbours of the nodes that were infected for the first time, or everyone under `outside`."""
        if not self.coins[_OUTSIDE]:
            for at in range(self.exposers, self.touched_count):
                for edge in range(self.offsets[self.touched[at]], self.offsets[self.touched[at] + 1]):
                    self._list_exposed(self.targets[edge])
            self.exposers = self.touched_count
        elif not self.round:
            for node in range(len(self.closed)):
                self._list_exposed(node)

    def _list_exposed(self, node: i32) -> None:
        if not self.is_exposed[node] and self.lanes & ~self.closed[node]:
            self.is_exposed[node] = True
            self.exposed[self.exposed_count] = node
            self.exposed_count += 1
            self.exposed_work += self._work_for(node)

    def _work_for(self, node: i32) -> i64:
        return self.tellers.offsets[node + 1] - self.tellers.offsets[node] + _NODE_WORK

    def _are_cases_few(self) -> cython.bint:
        """Tell whether to find those whom the cases try is less work than to look at all the exposed."""
        if self.coins[_OUTSIDE] or not self.coins[_RECOVERY]:
            return False
        edges: i64 = 0
        for at in range(self.case_count):
            edges += self.offsets[self.cases[at] + 1] - self.offsets[self.cases[at]]
        return edges * _TELLING_WORK < self.exposed_work

    def _infect_near(self, key: u64) -> cython.bint:
        """Make one round's tries from the side of the cases, and tell whether there was any."""
        count: i64 = 0
        for at in range(self.case_count):
            case, lanes = self.cases[at], self.spreading[self.cases[at]]
            self.work += self.offsets[case + 1] - self.offsets[case]
            for edge in range(self.offsets[case], self.offsets[case + 1]):
                self.is_near[self.targets[edge]] |= (lanes & ~self.closed[self.targets[edge]]) != 0
        for at in range(self.case_count):
            for edge in range(self.offsets[self.cases[at]], self.offsets[self.cases[at] + 1]):
                if self.is_near[self.targets[edge]]:
                    self.is_near[self.targets[edge]] = False
                    count += self._try(self.targets[edge], key)
        return count > 0

    def _infect_exposed(self, key: u64) -> cython.bint:
        """Make one round's tries, drop the nodes that are closed in every lane, and tell whether there was any try."""
        exposed: i64 = self.exposed_count
        is_any_tried: cython.bint = False
        self.exposed_count = self.exposed_work = 0
        for at in range(exposed):
            node = self.exposed[at]
            self.is_exposed[node] = False
            if self.lanes & ~self.closed[node]:
                is_any_tried |= self._try(node, key)
                self._list_exposed(node)
        return is_any_tried

    def _try(self, node: i32, key: u64) -> cython.bint:
        """Make one round's tries at a node, and tell whether there was any."""
        open_lanes: u64 = self.lanes & ~self.closed[node]
        depth = self.tellers.count(node, open_lanes)
        self.work += self._work_for(node)
        if not depth and not self.coins[_OUTSIDE]:
            return False
        self._toss_tries(node, open_lanes, depth, draw(key, node))
        return True

    def _toss_tries(self, node: i32, open_lanes: u64, depth: i64, key: u64) -> None:
        won: u64 = 0
        for digit in range(depth - 1, -1, -1):
            won |= toss(key, digit, self.coins[digit], self.tellers.slices[digit] & ~won)
        if self.coins[_OUTSIDE]:
            on_its_own: u64 = toss(key, _OUTSIDE, self.coins[_OUTSIDE], open_lanes & ~won)
            self.unprompted[node] |= on_its_own
            won |= on_its_own
        if won:
            convince(self, node, won)

    def _follow_courses(self, key: u64) -> cython.bint:
        """Let spreaders stop, and then those who wait start. Tell whether there was any case to follow."""
        cases: i64 = self.case_count
        stops: i64 = 0
        self.case_count = 0
        self.work += cases * _NODE_WORK
        for at in range(cases):
            node = self.cases[at]
            own_key: u64 = draw(key, node)
            may_stop: u64 = self.spreading[node] if self.coins[_RECOVERY] else 0
            stopped: u64 = toss(own_key, _RECOVERY, self.coins[_RECOVERY], may_stop)
            started: u64 = toss(own_key, _ONSET, self.coins[_ONSET], self.waiting[node])
            self.spreading[node] ^= stopped | started
            self.waiting[node] ^= started
            stops += count_bits(stopped) - count_bits(started)
            self._note(self.stops, node, stopped, self.round)
            self._note(self.onsets, node, started, self.round)
            if self.waiting[node] or (self.spreading[node] and self.coins[_RECOVERY]):
                self.cases[self.case_count] = node
                self.case_count += 1
        self._count_stops(stops)
        return cases > 0

    def _count_stops(self, stops: i64) -> None:
        if len(self.stop_sums):
            self.stop_sums[self.runs.period(self.round)] += stops

    def _note(self, rounds: I32s, node: i32, lanes: u64, now: i32) -> None:
        """Write down a round for a node in these lanes, if details are kept."""
        while len(rounds) and lanes:
            rounds[trailing_zeros(lanes) * len(self.closed) + node] = now
            lanes &= lanes - 1
