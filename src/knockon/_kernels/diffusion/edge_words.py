"""Words for the models in which a believer's edges act once, in the round after its own."""

import cython
from cython.cimports.knockon._kernels._bits import (
    NIBBLE_BITS,
    WORD_BITS,
    count_bits,
    trailing_zeros,
)
from cython.cimports.knockon._kernels._c import ConstDoubles, ConstI32s, ConstI64s, I64s, U64s, i32, i64, u64
from cython.cimports.knockon._kernels.diffusion.coins import chance_digits, toss, toss_nibble
from cython.cimports.knockon._kernels.diffusion.runs import Runs
from cython.cimports.knockon._kernels.diffusion.words import Words, convince

from knockon._kernels import buffers
from knockon._kernels.protocols import CSR

_CHUNK = cython.declare(i64, 256)  # tries that are gathered before they are settled; they stay in the nearest cache


class EdgeWords(Words):
    """A believer tries the edges of these lists. A model supplies `settle`, and `tells` for single runs."""

    def __init__(self, runs: Runs, offsets: ConstI64s, targets: ConstI32s) -> None:
        super().__init__(runs)
        self.offsets = offsets
        self.targets = targets
        self.tried = buffers.int64s(2 * _CHUNK)
        self.tried_lanes = buffers.uint64s(2 * _CHUNK)

    def spread(self) -> None:
        count: i64 = 0
        self.round += 1
        for at in range(self.front_count):
            edge, end = self.offsets[self.front[at]], self.offsets[self.front[at] + 1]
            self.work += end - edge + 1
            self.lane_work += (end - edge + 1) * count_bits(self.front_lanes[at])
            while edge < end:
                count = self._gather(edge, min(end, edge + _CHUNK), self.front_lanes[at], count)
                edge += _CHUNK
                if count >= _CHUNK:
                    self.settle(count)
                    count = 0
        self.settle(count)

    def settle(self, count: i64) -> None:
        """Convince the targets of tried[:count], in those of the `tried_lanes` in which the edge does so."""
        with cython.gil:
            raise NotImplementedError

    def keep_details(self) -> None:
        """Keep from now on what `tells` and `find_span` need."""

    def tells(self, teller: i32, edge: i64, since: i64, due: i64, lane: i64) -> cython.bint:
        """Tell whether an edge brought news in the round `due`, in a lane in which its teller believed from `since`."""
        with cython.gil:
            raise NotImplementedError

    def find_span(self, node: i32, since: i64, lane: i64, span: I64s) -> cython.bint:
        """Do for a lane what `Runs.find_span` does."""
        return self.runs.find_span(node, since, 0, span)

    def convince_tried(self, count: i64) -> None:
        """Convince the target of each of tried[:count] in its `tried_lanes`, of which most may have none."""
        for first in range(0, count, 64):
            winners: u64 = 0
            for at in range(min(first + WORD_BITS, count) - 1, first - 1, -1):
                winners = 2 * winners + (self.tried_lanes[at] != 0)
            self.convince_some(first, winners, self.tried_lanes)

    def convince_some(self, first: i64, winners: u64, lanes: U64s) -> None:
        """Convince in their `lanes` the targets of the tries from `first` on for which `winners` has a bit."""
        while winners:
            at: i64 = first + trailing_zeros(winners)
            convince(self, self.targets[self.tried[at]], lanes[at])
            winners &= winners - 1

    def _gather(self, first: i64, end: i64, lanes: u64, count: i64) -> i64:
        """Append those of a believer's edges whose targets are open in some of its lanes, and return the new count."""
        for edge in range(first, end):
            open_lanes: u64 = lanes & ~self.closed[self.targets[edge]]
            self.tried[count], self.tried_lanes[count] = edge, open_lanes
            count += open_lanes != 0
        return count


class CoinWords(EdgeWords):
    """Each edge is live with its chance. If there is only one of the `chances`, every edge has it."""

    def __init__(self, runs: Runs, outgoing: CSR, chances: ConstDoubles) -> None:
        super().__init__(runs, outgoing.offsets, outgoing.neighbours)
        self.chances = chances
        self.edge_mask = -1 if len(chances) > 1 else 0
        self.live_lanes = buffers.uint64s(2 * _CHUNK)

    def settle(self, count: i64) -> None:
        """Toss the coins a few digits at a time, and keep the tries that are still in doubt for the next pass."""
        place: i64 = 0
        while count and place < WORD_BITS:
            doubts: i64 = 0
            for first in range(0, count, 64):
                doubts = self._toss_block(first, min(first + WORD_BITS, count), place, doubts)
            count = doubts
            place += NIBBLE_BITS

    def tells(self, teller: i32, edge: i64, since: i64, due: i64, lane: i64) -> cython.bint:
        bit: u64 = 1
        digits: u64 = chance_digits(self.chances[edge & self.edge_mask])
        return due == since + 1 and toss(self.key, edge, digits, bit << lane) != 0

    def _toss_block(self, first: i64, end: i64, place: i64, doubts: i64) -> i64:
        """Compare four more digits for up to 64 tries. Append those in doubt to tried[:doubts], and count them."""
        key: u64 = self.key
        winners: u64 = 0
        doubters: u64 = 0
        digits: u64 = chance_digits(self.chances[0])
        if not self.edge_mask:  # a loop of its own, in which the digits are taken apart only once
            for at in range(end - 1, first - 1, -1):
                outcome = toss_nibble(key, self.tried[at], digits, place, self.tried_lanes[at])
                self.live_lanes[at], self.tried_lanes[at] = outcome
                winners, doubters = 2 * winners + (outcome[0] != 0), 2 * doubters + (outcome[1] != 0)
        else:
            for at in range(end - 1, first - 1, -1):
                digits = chance_digits(self.chances[self.tried[at]])
                outcome = toss_nibble(key, self.tried[at], digits, place, self.tried_lanes[at])
                self.live_lanes[at], self.tried_lanes[at] = outcome
                winners, doubters = 2 * winners + (outcome[0] != 0), 2 * doubters + (outcome[1] != 0)
        self.convince_some(first, winners, self.live_lanes)
        while doubters:
            at = first + trailing_zeros(doubters)
            self.tried[doubts], self.tried_lanes[doubts] = self.tried[at], self.tried_lanes[at]
            doubts += 1
            doubters &= doubters - 1
        return doubts
