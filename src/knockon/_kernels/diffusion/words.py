"""Up to 64 cascades at once, with one bit of a machine word for each.

A cascade's bit is its lane. Large cascades pass most edges in the same few rounds, so one look at an edge serves many
lanes (Then and others, "The more the merrier: efficient multi-source graph traversal", VLDB 2014).
"""

import cython
from cython.cimports.knockon._kernels._bits import EACH_BYTE, WORD_BITS, count_bits, trailing_zeros
from cython.cimports.knockon._kernels._c import ConstI32s, ConstI64s, I32s, I64s, U64s, i32, i64, u64
from cython.cimports.knockon._kernels._random import draw
from cython.cimports.knockon._kernels.diffusion.runs import Runs

from knockon._kernels import buffers
from knockon._kernels.protocols import Tally

_BYTE_ROOM = cython.declare(i64, 255)  # so many bits can be added up in a byte
_ROUND_WORK = cython.declare(i64, 20)  # to count a round's believers takes as long as this many edges


def add_to_lanes(out: I64s, row: i64, lanes: u64, value: i64) -> None:
    """Add a value to out[row + lane] for each of these lanes."""
    while lanes:
        out[row + trailing_zeros(lanes)] += value
        lanes &= lanes - 1


def count_lanes(words: U64s, length: i64, counts: I64s, start: i64) -> None:
    """Put into counts[start + lane] how many of words[:length] have that lane's bit."""
    for lane in range(WORD_BITS):
        counts[start + lane] = 0
    for first in range(0, length, 255):
        for shift in range(8):
            byte_sums: u64 = 0  # a counter for every eighth lane
            for at in range(first, min(first + _BYTE_ROOM, length)):
                byte_sums += words[at] >> shift & EACH_BYTE
            for byte in range(8):
                counts[start + 8 * byte + shift] += byte_sums >> 8 * byte & 0xFF


def score_outcomes(outcomes: U64s, values: ConstI64s, groups: ConstI32s, first: i64, out: I64s, runs: i64) -> None:
    """Do what `Runs.score` does, for runs whose `outcomes` a tally has kept. The `first` of them starts a word."""
    nodes: i64 = len(values)
    with cython.nogil:
        for run in range(0, runs, 64):
            row: i64 = (first + run) // WORD_BITS * nodes
            for node in range(nodes):
                add_to_lanes(out, groups[node] * runs + run, outcomes[row + node], values[node])


class Words:
    """The numbered `runs` by words, on one thread. Run n has lane n % 64, and depends on no other lane.

    After `begin`, each `advance` leaves one round's new believers in `front`, and their lanes in `front_lanes`. A model
    supplies `spread`.
    """

    def __init__(self, runs: Runs) -> None:
        nodes = len(runs.is_open)
        self.runs = runs
        self.closed = buffers.uint64s(nodes)
        self.heard = buffers.uint64s(nodes)
        self.hearers = buffers.int32s(nodes + 1)
        self.front = buffers.int32s(nodes)
        self.front_lanes = buffers.uint64s(nodes)
        self.touched = buffers.int32s(nodes + 1)
        self.keys = buffers.uint64s(WORD_BITS)
        self.counts = buffers.int64s(WORD_BITS)
        self.sizes = buffers.int64s(WORD_BITS)
        self.no_choice = buffers.int32s(0)
        self.hearer_count = self.front_count = self.touched_count = self.round = 0
        self.key = self.lanes = 0
        self.stop_sums: I64s = buffers.int64s(0)
        self.is_one_run = self.is_sweeping = False
        self.work = self.lane_work = 0.0
        self.most_work = float("inf")
        for node in range(nodes):
            if not runs.is_open[node]:
                self.closed[node] = ~self.lanes
        for at in range(runs.fixed_seeds):
            self.closed[runs.believers[at]] = 0

    def spread(self) -> None:
        """Go on from the `front` to the next `round` in which anybody may be convinced, and `convince` those."""
        with cython.gil:
            raise NotImplementedError

    def forget(self) -> None:
        """Clear what a model keeps for the cascades that have ended."""

    def run(self, first: i64, last: i64, tally: Tally) -> None:
        """Add the runs first..last - 1 to the tally. A part of a word takes nearly as long as a whole one."""
        reached: I64s = tally.reached
        round_sums: I64s = tally.round_sums
        sizes: I64s = tally.sizes
        new_sums: I64s = tally.new_sums
        curves: I32s = tally.traces.curves
        traced: i64 = tally.traces.runs
        outcomes: U64s = tally.outcomes
        nodes: i64 = len(self.closed)
        self.stop_sums = tally.stop_sums
        with cython.nogil:
            while first < last:
                base, end = first - first % WORD_BITS, self.begin(first, last, self.no_choice, 0, 0, 0, False)
                while self.front_count:
                    period = self.runs.period(self.round)
                    for at in range(self.front_count):
                        count = count_bits(self.front_lanes[at])
                        reached[self.front[at]] += count
                        round_sums[self.front[at]] += count * self.round
                        new_sums[period] += count
                    if base // WORD_BITS < len(outcomes) // nodes:
                        for at in range(self.front_count):
                            outcomes[base // WORD_BITS * nodes + self.front[at]] |= self.front_lanes[at]
                    self.count_front()
                    if period * traced < len(curves):
                        for number in range(first, min(end, traced)):
                            curves[period * traced + number] += self.counts[number - base]
                    self.advance()
                for number in range(first, end):
                    sizes[self.sizes[number - base]] += 1
                first = end
        self.stop_sums = buffers.int64s(0)

    def score(
        self,
        choices: ConstI32s,
        width: i64,
        blocking: cython.bint,
        values: ConstI64s,
        groups: ConstI32s,
        first: i64,
        out: I64s,
        runs: i64,
    ) -> None:
        """Do what `Runs.score` does."""
        stride: i64 = width if len(choices) > width else 0
        number: i64 = first
        with cython.nogil:
            while number < first + runs:
                base = number - number % WORD_BITS - first
                number = self.begin(number, first + runs, choices, (number - first) * stride, stride, width, blocking)
                while self.front_count:
                    for at in range(self.front_count):
                        node = self.front[at]
                        row: i64 = (groups[node] if len(groups) else 0) * runs + base
                        add_to_lanes(out, row, self.front_lanes[at], values[node])
                    self.advance()

    def pilot(
        self, lanes: i64, seeds: ConstI32s, grace: cython.double, ratio: cython.double, most: cython.double
    ) -> bool:
        """Make a few runs, or one from each of some `seeds`, to measure their work. Tell whether they came to an end.

        They are given up once the `work` is above the `most`, or above the `grace` plus so many times the `lane_work`.
        """
        with cython.nogil:
            if len(seeds):
                self.begin_each(seeds, 0, len(seeds), 0)
            else:
                self.begin(0, lanes, self.no_choice, 0, 0, 0, False)
            self.most_work = min(grace + ratio * self.lane_work, most)
            while self.front_count and self.work <= self.most_work:
                self.advance()
                if self.front_count:  # or else it may have been cut short
                    self.most_work = min(grace + ratio * self.lane_work, most)
        return self.work <= self.most_work

    def begin(
        self, first: i64, last: i64, choices: ConstI32s, start: i64, stride: i64, width: i64, blocking: cython.bint
    ) -> i64:
        """Start the runs from `first` to the end of its word or to `last`, and return the number after theirs.

        Each has a row of `width` further seeds or blockers, from choices[start] on and `stride` apart.
        """
        end: i64 = min(last, first - first % WORD_BITS + WORD_BITS)
        self._clear()
        self.key = draw(~self.runs.key, first // WORD_BITS)
        for number in range(first, end):
            self._open_lane(number % WORD_BITS, number, choices, start, start + width, blocking)
            start += stride
        self._turn()
        return end

    def begin_each(self, seeds: ConstI32s, start: i64, end: i64, number: i64) -> None:
        """Start the run with this number in every lane, each with one of seeds[start:end] as a further seed."""
        self._clear()
        self.is_one_run = True
        self.key = draw(draw(~self.runs.key, number), start)
        for at in range(start, end):
            self._open_lane(at - start, number, seeds, at, at + 1, False)
        self._turn()

    def advance(self) -> None:
        """Go on to the next round that has new believers. The `front` is empty if there is none."""
        if self.round < self.runs.deadline:
            self.spread()
        self.work += _ROUND_WORK
        self._turn()

    def count_front(self) -> None:
        """Put each lane's number of new believers into `counts`, and add it to `sizes`."""
        count_lanes(self.front_lanes, self.front_count, self.counts, 0)
        for lane in range(WORD_BITS):
            self.sizes[lane] += self.counts[lane]

    def _open_lane(
        self, lane: i64, number: i64, chosen: ConstI32s, start: i64, end: i64, blocking: cython.bint
    ) -> None:
        bit: u64 = 1
        bit <<= lane
        self.lanes |= bit
        self.keys[lane] = self.runs.open_run(chosen, start, end, blocking, number)
        for at in range(self.runs.seeds):
            convince(self, self.runs.believers[at], bit)  # type: ignore[name-defined]  # noqa: F821 - from words.pxd
        for at in range(start, end if blocking else start):
            if chosen[at] >= 0:
                self._touch(chosen[at])
                self.closed[chosen[at]] |= bit
        self.runs.close_run(chosen, start, end)

    def _turn(self) -> None:
        """Make the hearers the `front`."""
        for at in range(self.hearer_count):
            node = self.hearers[at]
            self.front[at], self.front_lanes[at] = node, self.heard[node]
            self._touch(node)
            self.heard[node] = 0
        self.front_count, self.hearer_count = self.hearer_count, 0

    def _touch(self, node: i32) -> None:
        """List a node for clearing, unless it is closed in other lanes than those just `heard`, and so is listed."""
        self.touched[self.touched_count] = node
        self.touched_count += self.closed[node] == self.heard[node]

    def _clear(self) -> None:
        self.forget()
        for at in range(self.touched_count):
            self.closed[self.touched[at]] = 0
        for lane in range(WORD_BITS):
            self.sizes[lane] = 0
        self.touched_count = self.round = self.lanes = 0
        self.is_one_run = False
