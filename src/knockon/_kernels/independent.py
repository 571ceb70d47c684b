"""The independent cascade model: each edge is live with its own chance, whatever the others do."""

import cython
from cython.cimports.knockon._kernels._c import (
    ConstDoubles,
    ConstI32s,
    ConstI64s,
    ConstU8s,
    I32s,
    I64s,
    draw,
    i32,
    i64,
    log,
    prefetch,
    u64,
    uniform,
)
from cython.cimports.knockon._kernels.runs import LiveEdgeRuns
from cython.cimports.knockon._kernels.sampling import Backwards

from knockon._kernels import buffers
from knockon._kernels.protocols import Coins, Setting

_SHORT_LIST = cython.declare(i64, 8)  # edges; such a list is never skipped through


@cython.final
@cython.cclass
class Tosser:
    """Draws the live edges of a list. One key always gives a list the same ones."""

    offsets: ConstI64s
    targets: ConstI32s
    chances: ConstDoubles
    running_hazards: ConstDoubles
    is_skipped: ConstU8s

    def __init__(self, coins: Coins) -> None:
        self.offsets = coins.offsets
        self.targets = coins.neighbours
        self.chances = coins.chances
        self.running_hazards = coins.running_hazards
        self.is_skipped = coins.is_skipped

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(-1)
    def prefetch_list(self, node: i32) -> i32:
        first: i64 = self.offsets[node]
        if first < len(self.targets):
            prefetch(cython.address(self.targets[first]))
            prefetch(cython.address(self.chances[first]))
        return 0

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(-1)
    def append_live(self, node: i32, key: u64, out: I32s, tail: i64) -> i64:
        """Toss a coin for each edge or, in a long list of small chances, skip from one live edge to the next."""
        edge: i64 = self.offsets[node]
        end: i64 = self.offsets[node + 1]
        passed: cython.double = 0
        if not self.is_skipped[node]:
            while edge < end:
                out[tail] = self.targets[edge]
                tail += uniform(draw(key, edge)) < self.chances[edge]
                edge += 1
            return tail
        # The hazard between two live edges is exponential, as in SUBSIM (Guo, Wang, Wei and Chen, SIGMOD 2020).
        while edge < end:
            passed -= log(1 - uniform(draw(key, edge)))
            if passed >= self.running_hazards[end - 1]:
                break
            edge = self._first_beyond(passed, edge, end)
            out[tail] = self.targets[edge]
            tail += 1
            passed = self.running_hazards[edge]
            edge += 1
        return tail

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(-1)
    def append_live_among(self, edges: I64s, count: i64, key: u64, out: I32s, tail: i64) -> i64:
        """Toss a coin for each of edges[:count]."""
        at: i64
        edge: i64
        for at in range(count):
            edge = edges[at]
            out[tail] = self.targets[edge]
            tail += uniform(draw(key, edge)) < self.chances[edge]
        return tail

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(-1)
    def _first_beyond(self, hazard: cython.double, first: i64, end: i64) -> i64:
        """The first edge whose running hazard is above this one, by a binary search without branches."""
        length: i64 = end - first
        half: i64
        while length > 1:
            half = length >> 1
            first += half * (self.running_hazards[first + half - 1] <= hazard)
            length -= half
        return first


@cython.final
@cython.cclass
class IndependentRuns(LiveEdgeRuns):
    tosser: Tosser
    heard: I32s  # the targets of one round's live edges, with repeats
    gathered: I64s  # the edges of one round's short lists

    def __init__(self, outgoing: Coins, setting: Setting, deadline: int | None) -> None:
        super().__init__(len(outgoing.is_skipped), setting, deadline)
        self.tosser = Tosser(outgoing)
        self.heard = buffers.int32s(len(outgoing.neighbours) + 1)
        self.gathered = buffers.int64s(len(outgoing.neighbours) + _SHORT_LIST)

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1)
    def cascade(self, key: u64) -> i64:
        head: i64 = 0
        tail: i64 = self.seeds
        current: i32 = 0
        heard: i64
        at: i64
        other: i32
        while head < tail and current < self.deadline:
            current += 1
            heard = self._tell(head, tail, key)
            head = tail
            # Whether a node is new is unpredictable, so it is always written and kept only if it is.
            for at in range(heard):
                other = self.heard[at]
                self.believers[tail] = other
                self.rounds[tail] = current
                tail += self.is_open[other]
                self.is_open[other] = False
        for at in range(self.seeds, tail):
            self.is_open[self.believers[at]] = True
        return tail

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1)
    def _tell(self, head: i64, tail: i64, key: u64) -> i64:
        """Fill `heard` from believers[head:tail], and return its length.

        A loop over each short list would end unpredictably, so their edges are gathered for one long loop.
        """
        heard: i64 = 0
        gathered: i64 = 0
        at: i64
        step: i64
        first: i64
        length: i64
        for at in range(head, tail):
            first = self.tosser.offsets[self.believers[at]]
            length = self.tosser.offsets[self.believers[at] + 1] - first
            if length > _SHORT_LIST:
                heard = self.tosser.append_live(self.believers[at], key, self.heard, heard)
                continue
            for step in range(_SHORT_LIST):
                self.gathered[gathered + step] = first + step
            gathered += length
        return self.tosser.append_live_among(self.gathered, gathered, key, self.heard, heard)

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1)
    def append_live(self, node: i32, key: u64, out: I32s, tail: i64) -> i64:
        return self.tosser.append_live(node, key, out, tail)


@cython.final
@cython.cclass
class IndependentBackwards(Backwards):
    tosser: Tosser

    def __init__(self, incoming: Coins, longest_list: int) -> None:
        super().__init__(len(incoming.is_skipped), longest_list)
        self.tosser = Tosser(incoming)

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1)
    def list_sources(self, first: i64, last: i64) -> i64:
        count: i64 = 0
        before: i64
        source: i64
        at: i64
        for at in range(first, last):
            prefetch(cython.address(self.tosser.offsets[self.nodes[at]]))
        for at in range(first, last):
            self.tosser.prefetch_list(self.nodes[at])
        for at in range(first, last):
            before = count
            count = self.tosser.append_live(self.nodes[at], self.keys[self.lanes[at]], self.sources, count)
            for source in range(before, count):
                self.source_lanes[source] = self.lanes[at]
        return count
