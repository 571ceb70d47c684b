"""Words for the SIR model along contacts. One sweep over all the contacts, in the order of time, serves every lane."""

import cython
from cython.cimports.knockon._kernels._bits import WORD_BITS, count_bits, trailing_zeros
from cython.cimports.knockon._kernels._c import i32, i64, u64
from cython.cimports.knockon._kernels._random import draw
from cython.cimports.knockon._kernels.diffusion.sir import SirRuns, failures
from cython.cimports.knockon._kernels.diffusion.words import Words, convince

from knockon._kernels import buffers
from knockon._kernels.protocols import Sweep


class ContactWords(Words):
    """The same runs as these `runs` make, which must toss a coin for each contact and have no infection from outside.

    Few tries meet a node that is still open, so each lane tosses its own coins.
    """

    def __init__(self, runs: SirRuns, sweep: Sweep) -> None:
        nodes = len(runs.peaks)
        super().__init__(runs)
        self.is_sweeping = True
        self.sir = runs
        self.contacts = sweep.contacts
        self.sources = sweep.sources
        self.targets = sweep.targets
        self.rounds = sweep.rounds
        self.infected = buffers.uint64s(nodes)
        self.onsets = buffers.int64s(nodes * WORD_BITS)
        self.stops = buffers.int64s(nodes * WORD_BITS)
        self.place = self.last_stop = 0

    def spread(self) -> None:
        for at in range(self.front_count):
            self._follow_courses(self.front[at], self.front_lanes[at])
        first: i64 = self.place
        place: i64 = first
        last_round: i64 = min(self.last_stop, self.sir.horizon)
        while place < len(self.rounds) and self.rounds[place] <= last_round:
            lanes: u64 = self.infected[self.sources[place]] & ~self.closed[self.targets[place]]
            if lanes and self._try(place, lanes):
                self.round = last_round = self.rounds[place]
            place += 1
        self.place = place
        self.work += place - first

    def forget(self) -> None:
        for at in range(self.touched_count):
            self.infected[self.touched[at]] = 0
        self.place = self.last_stop = 0

    def _follow_courses(self, node: i32, lanes: u64) -> None:
        """Draw for each of these lanes in which rounds a newly infected node makes its tries."""
        self.infected[node] |= lanes
        self.lane_work += (self.sir.offsets[node + 1] - self.sir.offsets[node] + 1) * count_bits(lanes)
        while lanes:
            lane: i64 = trailing_zeros(lanes)
            self.sir.course.follow(self.keys[lane], node, self.round == 0)
            self.onsets[node * WORD_BITS + lane] = self.round + self.sir.course.wait
            self.stops[node * WORD_BITS + lane] = self.round + self.sir.course.end
            self.last_stop = max(self.last_stop, self.round + self.sir.course.end)
            if len(self.stop_sums):
                self.sir.add_stop(self.round, self.stop_sums)
            lanes &= lanes - 1

    def _try(self, place: i64, lanes: u64) -> cython.bint:
        """Try one contact in these lanes, and tell whether it infected its target in any."""
        source, contact, now = self.sources[place], self.contacts[place], self.rounds[place]
        hazard: cython.double = self.sir.hazards[contact] if len(self.sir.hazards) else self.sir.peaks[source]
        won: u64 = 0
        while lanes:
            lane: i64 = trailing_zeros(lanes)
            bit: u64 = lanes & (0 - lanes)
            if now > self.stops[source * WORD_BITS + lane]:
                self.infected[source] ^= bit
            elif now > self.onsets[source * WORD_BITS + lane]:
                won |= bit * (failures(draw(self.keys[lane], source), contact + 1, hazard, 1) == 0)
            lanes ^= bit
        convince(self, self.targets[place], won)
        return won != 0
