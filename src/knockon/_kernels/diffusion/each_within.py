"""What each node reaches by a deadline along a run's live edges, for 512 seeds at a time with a bit for each."""

import cython
from cython.cimports.knockon._kernels._bits import BYTE_BITS, WORD_BITS
from cython.cimports.knockon._kernels._c import ConstI32s, i32, i64, u64
from cython.cimports.knockon._kernels.diffusion.each import EachSeed
from cython.cimports.knockon._kernels.diffusion.runs import LiveEdgeRuns
from cython.cimports.knockon._kernels.diffusion.words import count_lanes

from knockon._kernels import buffers

_BLOCK = cython.declare(i64, BYTE_BITS * WORD_BITS)  # seeds; a node has eight words for them, which is one cache line


class EachWithin(EachSeed):
    """Gives the same sizes as `EachSeed`. `known` holds for each node the seeds whose rumours it believes."""

    def __init__(self, runs: LiveEdgeRuns, seeds: ConstI32s, edges: int) -> None:
        nodes = len(runs.is_open)
        super().__init__(runs, seeds)
        self.offsets, self.targets = buffers.int64s(nodes + 1), buffers.int32s(edges + 1)
        self.known = buffers.uint64s(nodes * BYTE_BITS)
        self.heard = buffers.uint64s(nodes * BYTE_BITS)
        self.front = buffers.int32s(nodes + 1)
        self.hearers = buffers.int32s(nodes + 1)
        self.is_hearer = buffers.raw(nodes)
        self.believers = buffers.int32s(nodes + 1)
        self.is_believer = buffers.raw(nodes)
        self.believer_count = 0
        self.column = buffers.uint64s(nodes + 1)
        self.sizes = buffers.int64s(_BLOCK)
        self.block = -1

    def start(self, number: i64) -> None:
        cython.cast(LiveEdgeRuns, self.runs).list_world(number, self.offsets, self.targets)
        self.block = -1

    def reach(self, at: i64) -> i64:
        if at // _BLOCK != self.block:
            self.block = at // _BLOCK
            self._spread(self._seed(self.block * _BLOCK))
            self._count()
        return self.sizes[at % _BLOCK]

    def _seed(self, first: i64) -> i64:
        """Let each seed of the block hear its own rumour, and return their number."""
        count: i64 = min(_BLOCK, len(self.seeds) - first)
        bit: u64 = 1
        for lane in range(count):
            self.hearers[lane] = self.seeds[first + lane]
            self.heard[cython.cast(i64, self.hearers[lane]) * BYTE_BITS + lane // WORD_BITS] = bit << lane % WORD_BITS
        return count

    def _spread(self, hearers: i64) -> None:
        speakers: i64 = self._believe(hearers)
        rounds: i32 = 0
        while speakers and rounds < self.runs.deadline:
            speakers = self._believe(self._tell(speakers))
            rounds += 1

    def _tell(self, speakers: i64) -> i64:
        """Pass all that the `front` knows along its live edges, and return the number of `hearers`."""
        count: i64 = 0
        for at in range(speakers):
            speaker: i64 = self.front[at]
            for edge in range(self.offsets[speaker], self.offsets[speaker + 1]):
                hearer: i64 = self.targets[edge]
                for word in range(BYTE_BITS):
                    self.heard[hearer * BYTE_BITS + word] |= self.known[speaker * BYTE_BITS + word]
                self.hearers[count] = hearer
                count += not self.is_hearer[hearer]
                self.is_hearer[hearer] = True
        return count

    def _believe(self, hearers: i64) -> i64:
        """Let the open hearers believe what they heard. Make those who learnt anything the `front`, and count them."""
        count: i64 = 0
        for at in range(hearers):
            node: i64 = self.hearers[at]
            self.is_hearer[node] = False
            if not self.runs.is_open[node]:
                continue
            news: u64 = 0
            for word in range(node * BYTE_BITS, (node + 1) * BYTE_BITS):
                news |= self.heard[word] & ~self.known[word]
                self.known[word] |= self.heard[word]
            self.front[count] = node
            count += news != 0
            self.believers[self.believer_count] = node
            self.believer_count += not self.is_believer[node]
            self.is_believer[node] = True
        return count

    def _count(self) -> None:
        """Fill `sizes` with each seed's believers, and clear the block."""
        for word in range(BYTE_BITS):
            count: i64 = 0
            for at in range(self.believer_count):
                place: i64 = cython.cast(i64, self.believers[at]) * BYTE_BITS + word
                self.column[count] = self.known[place]
                count += self.known[place] != 0
                self.known[place] = self.heard[place] = 0
            count_lanes(self.column, count, self.sizes, word * WORD_BITS)
        for at in range(self.believer_count):
            self.is_believer[self.believers[at]] = False
        self.believer_count = 0
