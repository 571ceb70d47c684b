"""The linear threshold model, by live edges (Kempe, Kleinberg and Tardos, KDD 2003).

Each node keeps one incoming edge alive, drawn with the odds of its weight, and believes one round after that edge's
source does. This gives the same distribution of rounds as uniform thresholds do.
"""

import cython
from cython.cimports.knockon._kernels._c import ConstI32s, ConstI64s, I32s, I64s, below, draw, i32, i64, u64
from cython.cimports.knockon._kernels.runs import Runs

from knockon._kernels import buffers
from knockon._kernels.protocols import Lists, Setting

_NOBODY = cython.declare(i32, -1)


@cython.final
@cython.cclass
class LiveEdges:
    """Draws a node's live edge, in O(log degree) with weights and in constant time without."""

    offsets: ConstI64s
    sources: ConstI32s
    running_weights: ConstI64s

    def __init__(self, incoming: Lists) -> None:
        self.offsets = incoming.offsets
        self.sources = incoming.neighbours
        self.running_weights = incoming.running_weights

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(-2)
    def source(self, node: i64, key: u64) -> i32:
        """Where the node's live edge comes from, or _NOBODY. One key always gives a node the same edge."""
        word: u64 = draw(key, node)
        low: i64 = self.offsets[node]
        high: i64 = self.offsets[node + 1] - 1
        middle: i64
        point: i64
        if high < low:
            return _NOBODY
        if len(self.running_weights) == 0:
            return self.sources[low + below(word, high - low + 1)]
        if self.running_weights[high] == 0:
            return _NOBODY
        point = below(word, self.running_weights[high])
        while low < high:
            middle = (low + high) >> 1
            if self.running_weights[middle] > point:
                high = middle
            else:
                low = middle + 1
        return self.sources[low]


@cython.final
@cython.cclass
class LinearRuns(Runs):
    """A run follows the believers' edges while those are fewer than the nodes.

    Past that, it is cheaper to draw every node's live edge and read the forest that they form. Both ways give the
    same result.
    """

    offsets: ConstI64s
    targets: ConstI32s
    live_edges: LiveEdges
    first_child: I32s
    next_sibling: I32s
    expects_large: cython.bint

    def __init__(self, outgoing: Lists, incoming: Lists, setting: Setting) -> None:
        nodes = len(outgoing.offsets) - 1
        super().__init__(nodes, setting)
        self.offsets = outgoing.offsets
        self.targets = outgoing.neighbours
        self.live_edges = LiveEdges(incoming)
        self.first_child = buffers.int32s(nodes)
        self.next_sibling = buffers.int32s(nodes)

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1)
    def cascade(self, key: u64) -> i64:
        size: i64 = 0 if self.expects_large else self._follow_edges(key)
        if size == 0 and self.seeds > 0:
            self._draw_forest(key)
            size = self._read_forest()
            self.expects_large = self._has_many_edges(size)
        return size

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1)
    def _follow_edges(self, key: u64) -> i64:
        """How many believe, or 0 if finding out took more edges than there are nodes."""
        edges_left: i64 = len(self.is_open)
        head: i64 = 0
        tail: i64 = self.seeds
        edge: i64
        node: i32
        other: i32
        while head < tail:
            node = self.believers[head]
            edges_left -= self.offsets[node + 1] - self.offsets[node]
            if edges_left < 0:
                return 0
            # Whether an edge is live is unpredictable, so its target is always written and kept only if it is.
            for edge in range(self.offsets[node], self.offsets[node + 1]):
                other = self.targets[edge]
                self.believers[tail] = other
                self.rounds[tail] = self.rounds[head] + 1
                tail += (self.live_edges.source(other, key) == node) & self.is_open[other]
            head += 1
        return tail

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1)
    def _draw_forest(self, key: u64) -> i32:
        """Make each open node a child of its live edge's source."""
        node: i64
        parent: i32
        for node in range(len(self.first_child)):
            self.first_child[node] = _NOBODY
        for node in range(len(self.first_child)):
            parent = self.live_edges.source(node, key)
            self.next_sibling[node] = _NOBODY
            if parent != _NOBODY and self.is_open[node]:
                self.next_sibling[node] = self.first_child[parent]
                self.first_child[parent] = node
        return 0

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1)
    def _read_forest(self) -> i64:
        """Append all the seeds' descendants. Each believer appends its first child and its next sibling, if any."""
        head: i64 = 0
        tail: i64 = self.seeds
        node: i32
        while head < tail:
            node = self.believers[head]
            self.believers[tail] = self.first_child[node]
            self.rounds[tail] = self.rounds[head] + 1
            tail += self.first_child[node] != _NOBODY
            self.believers[tail] = self.next_sibling[node]
            self.rounds[tail] = self.rounds[head]
            tail += self.next_sibling[node] != _NOBODY
            head += 1
        return tail

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1)
    def _has_many_edges(self, believers: i64) -> cython.bint:
        """Whether more edges leave the believers than there are nodes."""
        edges: i64 = 0
        at: i64
        for at in range(believers):
            edges += self.offsets[self.believers[at] + 1] - self.offsets[self.believers[at]]
            if edges > len(self.is_open):
                return True
        return False


@cython.final
@cython.cclass
class LinearSampler:
    """Draws numbered reverse-reachable sets: a random node, and those on its path of live edges."""

    live_edges: LiveEdges
    last_set: I64s  # one more than the number of the last set that each node was in
    key: u64

    def __init__(self, incoming: Lists, key: u64) -> None:
        self.live_edges = LiveEdges(incoming)
        self.last_set = buffers.int64s(len(incoming.offsets) - 1)
        self.key = key

    def sample(self, first: i64, sizes: I32s, members: I32s) -> int:
        """Fill `sizes` and `members` with sets from number `first`, while a largest would fit; return how many."""
        nodes: i64 = len(self.last_set)
        count: i64 = 0
        used: i64 = 0
        key: u64
        node: i32
        with cython.nogil:
            while count < len(sizes) and used + nodes <= len(members):
                key = draw(self.key, first + count)
                node = below(key, nodes)
                sizes[count] = 0
                while node != _NOBODY and self.last_set[node] != first + count + 1:
                    self.last_set[node] = first + count + 1
                    members[used] = node
                    used += 1
                    sizes[count] += 1
                    node = self.live_edges.source(node, key)
                count += 1
        return count
