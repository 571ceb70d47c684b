"""Words for the threshold models without contacts."""

import cython
from cython.cimports.knockon._kernels._bits import BYTE_BITS, WORD_BITS, count_bits, load_word, top_bits, trailing_zeros
from cython.cimports.knockon._kernels._c import ConstI64s, i32, i64, u64
from cython.cimports.knockon._kernels.diffusion.edge_words import EdgeWords
from cython.cimports.knockon._kernels.diffusion.neighbour_counts import NeighbourCounts
from cython.cimports.knockon._kernels.diffusion.threshold import ThresholdRuns
from cython.cimports.knockon._kernels.diffusion.words import convince

from knockon._kernels import buffers
from knockon._kernels.protocols import CSR

# These take as long as so many edges do that are followed from a believer.
_DRAW_WORK = cython.declare(cython.double, 0.3)  # to draw one lane's need
_COUNTING_WORK = cython.declare(cython.double, 0.2)  # to count one neighbour from the hearer's side
_HEARER_WORK = cython.declare(cython.double, 3)  # and to use that count


class ThresholdWords(EdgeWords):
    """The same runs as these `runs` make. No node's total weight has more than `digits` binary digits.

    A node counts down from one less than its need. Its counters are sliced: a word holds one digit of every lane's.
    They have whole blocks of eight digits, so that a loop over them ends predictably.
    """

    def __init__(self, runs: ThresholdRuns, incoming: CSR, totals: ConstI64s, digits: int) -> None:
        super().__init__(runs, runs.offsets, runs.targets)
        self.weights = runs.weights
        self.thresholds = runs.thresholds
        self.totals = totals
        self.stride = (digits + BYTE_BITS - 1) // BYTE_BITS * BYTE_BITS
        self.slices = buffers.uint64s(len(totals) * self.stride)
        self.depths = buffers.raw(len(totals))
        self.supported = buffers.int32s(len(totals))
        self.supported_count = 0
        self.counters = buffers.int64s(WORD_BITS)
        self.blocks = buffers.raw(WORD_BITS)
        self.tellers = NeighbourCounts(incoming)
        self.listening_work = 0.0

    def spread(self) -> None:
        """Go from the hearers' side in a round with many believers (Beamer, Asanović and Patterson, SC 2012)."""
        if not self.round:
            self.listening_work = _COUNTING_WORK * len(self.targets) + _HEARER_WORK * len(self.closed)
        edges: i64 = 0
        for at in range(self.front_count):
            edges += self.offsets[self.front[at] + 1] - self.offsets[self.front[at]]
        if edges > self.listening_work and not len(self.weights):
            self._listen()
        else:
            EdgeWords.spread(self)

    def settle(self, count: i64) -> None:
        for at in range(count):
            edge, lanes = self.tried[at], self.tried_lanes[at]
            node = self.targets[edge]
            if not self.depths[node]:
                self._draw_needs(node)
            if len(self.weights):
                self.tried_lanes[at] = self._take(node, lanes, self.weights[edge])
            else:
                self.tried_lanes[at] = self._take_one(node, lanes)
        self.convince_tried(count)

    def tells(self, teller: i32, edge: i64, since: i64, due: i64, lane: i64) -> cython.bint:
        return due == since + 1 and (not len(self.weights) or self.weights[edge] > 0)

    def forget(self) -> None:
        for at in range(self.supported_count):
            self.depths[self.supported[at]] = 0
        self.supported_count = 0

    def _listen(self) -> None:
        """Make a round in which each open node counts its neighbours in the `front`."""
        self.round += 1
        for at in range(self.front_count):
            node, lanes = self.front[at], self.front_lanes[at]
            self.tellers.speaking[node] = lanes
            self.lane_work += (self.offsets[node + 1] - self.offsets[node] + 1) * count_bits(lanes)
        edges: i64 = 0
        hearers: i64 = 0
        for node in range(len(self.closed)):
            open_lanes: u64 = self.lanes & ~self.closed[node]
            if not open_lanes:
                continue
            edges += self.totals[node]
            hearers += 1
            depth = self.tellers.count(node, open_lanes)
            if depth and not self.depths[node]:
                self._draw_needs(node)
            if depth:
                convince(self, node, self._take_counts(node, depth))
        for at in range(self.front_count):
            self.tellers.speaking[self.front[at]] = 0
        self.listening_work = _COUNTING_WORK * (edges + len(self.closed)) + _HEARER_WORK * hearers
        self.work += self.listening_work

    def _take_counts(self, node: i32, depth: i64) -> u64:
        """Take the tellers' counts from a node's counters, and return the lanes that fall below 0."""
        borrow: u64 = 0
        for digit in range(self.depths[node]):
            taken: u64 = self.tellers.slices[digit] if digit < depth else 0
            borrow = self._take_digit(node * self.stride + digit, taken, borrow)
        for digit in range(self.depths[node], depth):
            borrow |= self.tellers.slices[digit]
        return borrow

    def _take_digit(self, place: i64, taken: u64, borrow: u64) -> u64:
        """Subtract one digit and a borrow from a slice, and return the next borrow."""
        before: u64 = self.slices[place]
        self.slices[place] = before ^ taken ^ borrow
        return (~before & (taken | borrow)) | (taken & borrow)

    def _take_one(self, node: i32, borrow: u64) -> u64:
        """Take 1 from a node's counters in some lanes, and return those that fall below 0."""
        block: i64 = node * self.stride
        for _ in range(self.depths[node] // BYTE_BITS):
            for digit in range(BYTE_BITS):
                after: u64 = self.slices[block + digit] ^ borrow
                self.slices[block + digit] = after
                borrow &= after
            block += BYTE_BITS
        return borrow

    def _take(self, node: i32, lanes: u64, amount: u64) -> u64:
        """Take an amount from a node's counters in some lanes, and return those that fall below 0."""
        borrow: u64 = 0
        for place in range(node * self.stride, node * self.stride + self.depths[node]):
            borrow = self._take_digit(place, lanes & (0 - (amount & 1)), borrow)
            amount >>= 1
        return lanes if amount else borrow

    def _draw_needs(self, node: i32) -> None:
        """Fill a node's counters when it first hears the rumour. No need above its total is ever met."""
        is_alike: cython.bint = self.is_one_run or self.thresholds.fixed[node] > 0
        first: i64 = trailing_zeros(self.lanes)
        all_digits: i64 = 1
        end: i64 = first + (1 if is_alike else count_bits(self.lanes))
        total: i64 = self.totals[node]
        self.thresholds.fill_by_key(node, self.keys, first, end, self.counters)
        self.work += _DRAW_WORK * (end - first)
        for lane in range(first, end):
            self.counters[lane] = min(self.counters[lane] - 1, total)
            all_digits |= self.counters[lane]
        depth: i64 = 0
        while depth < self.stride and all_digits >> depth:
            if is_alike:
                for digit in range(depth, depth + BYTE_BITS):
                    self.slices[node * self.stride + digit] = 0 - (self.counters[first] >> digit & 1)
            else:
                self._slice_block(node, depth)
            depth += BYTE_BITS
        self.depths[node] = depth
        self.supported[self.supported_count] = node
        self.supported_count += 1

    def _slice_block(self, node: i32, depth: i64) -> None:
        """Turn a block of the `counters`' digits, from this depth on, into the node's slices."""
        for lane in range(WORD_BITS):
            self.blocks[lane] = self.counters[lane] >> depth & 0xFF
        for digit in range(BYTE_BITS):
            lanes: u64 = 0
            for lane in range(0, 64, 8):
                lanes |= top_bits(load_word(cython.address(self.blocks[lane + 7])) << (7 - digit)) << lane
            self.slices[node * self.stride + depth + digit] = lanes
