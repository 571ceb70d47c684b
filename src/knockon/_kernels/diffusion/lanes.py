"""The runs of a word one by one, for what is told of single runs."""

import cython
from cython.cimports.knockon._kernels._bits import WORD_BITS, trailing_zeros
from cython.cimports.knockon._kernels._c import ConstI32s, I32s, I64s, i32, i64, u64
from cython.cimports.knockon._kernels.diffusion.edge_words import EdgeWords
from cython.cimports.knockon._kernels.diffusion.runs import LiveEdgeRuns

from knockon._kernels import buffers
from knockon._kernels.protocols import Setting


class LaneRuns(LiveEdgeRuns):
    """The runs of some `words` one by one, with no further seeds or blockers. A word is run once for all its lanes."""

    def __init__(self, words: EdgeWords, setting: Setting) -> None:
        nodes = len(words.closed)
        super().__init__(nodes, setting, words.runs.deadline)
        words.keep_details()
        self.words = words
        self.rounds_by_lane = buffers.int32s(nodes * WORD_BITS)
        self.word = -1
        self.lane = 0

    def run_with(self, chosen: ConstI32s, start: i64, end: i64, blocking: cython.bint, number: i64) -> i64:
        if number // WORD_BITS != self.word:
            self._run_word(number // WORD_BITS)
        self.lane = number % WORD_BITS
        size: i64 = 0
        for at in range(self.words.touched_count):
            node = self.words.touched[at]
            self.believers[size], self.rounds[size] = node, self._round_of(node)
            size += self.words.closed[node] >> self.lane & 1
        return size

    def list_news(self, node: i32, since: i64, key: u64, hearers: I32s, dues: I64s) -> i64:
        """List the news that came just as its hearer believed. The list may also hold some who never did."""
        count: i64 = 0
        for edge in range(self.words.offsets[node], self.words.offsets[node + 1]):
            hearers[count] = self.words.targets[edge]
            dues[count] = self._round_of(hearers[count])
            count += dues[count] > since and self.words.tells(node, edge, since, dues[count], self.lane)
        return count

    def find_span(self, node: i32, since: i64, key: u64, span: I64s) -> cython.bint:
        return self.words.find_span(node, since, self.lane, span)

    def _round_of(self, node: i32) -> i32:
        """Return a node's round in the lane at hand. It is left from an earlier word if the node does not believe."""
        return self.rounds_by_lane[self.lane * len(self.is_open) + node]

    def _run_word(self, word: i64) -> None:
        self.word = word
        self.words.begin(word * WORD_BITS, (word + 1) * WORD_BITS, self.words.no_choice, 0, 0, 0, False)
        while self.words.front_count:
            for at in range(self.words.front_count):
                lanes: u64 = self.words.front_lanes[at]
                while lanes:
                    place: i64 = trailing_zeros(lanes) * len(self.is_open) + self.words.front[at]
                    self.rounds_by_lane[place] = self.words.round
                    lanes &= lanes - 1
            self.words.advance()
