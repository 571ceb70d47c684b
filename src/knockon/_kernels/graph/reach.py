"""Who reaches whom in a directed graph, whose edges from v are targets[offsets[v]:offsets[v + 1]].

A block is a strongly connected component. They are found as in Tarjan, "Depth-first search and linear graph
algorithms" (1972).
"""

import cython
from cython.cimports.knockon._kernels._bits import count_bits
from cython.cimports.knockon._kernels._c import ConstI32s, ConstI64s, I32s, I64s, i32, i64, poll, u64

from knockon._kernels import buffers

_WORD_BITS = cython.declare(i64, 64)
_LINE_WORDS = cython.declare(i64, 8)  # in one cache line
BATCH = _LINE_WORDS * _WORD_BITS  # the nodes in one pass of `AncestorCounter`, which have a bit each


class StrongComponents:
    """Finds a graph's strongly connected components, called blocks, by Tarjan's search in linear time.

    It keeps a stack of its own in place of recursion, and can be run only once.
    """

    def __init__(self, offsets: ConstI64s, targets: ConstI32s) -> None:
        nodes = len(offsets) - 1
        self.offsets = offsets
        self.targets = targets
        self.lowlinks = buffers.int32s(nodes)
        self.cursors = buffers.int64s(nodes)
        self.path = buffers.int32s(nodes)
        self.waiting = buffers.int32s(nodes)
        self.waiting_count = 0
        self.clock = 0
        self.found = 0

    def fill(self, blocks: I32s) -> None:
        """Give each node the number of its block, such that no edge leads to an earlier block."""
        self.blocks = blocks
        with cython.nogil:
            for node in range(len(blocks)):
                if self.lowlinks[node] == 0:
                    self._search(node)
            # A block is closed only after all that it leads to.
            for node in range(len(blocks)):
                blocks[node] = self.found - 1 - blocks[node]

    def _search(self, root: i32) -> None:
        """Search depth first from `root`, and number every block that the search completes."""
        depth: i64 = 0
        self.path[0] = root
        self._visit(root)
        while depth >= 0:
            node = self.path[depth]
            if self.cursors[node] == self.offsets[node + 1]:
                self._leave(node)
                depth -= 1
                continue
            poll(self.cursors[node])
            other = self.targets[self.cursors[node]]
            if self.lowlinks[other] == 0:
                # The cursor stays, so that this edge is looked at again on the way back.
                depth += 1
                self.path[depth] = other
                self._visit(other)
                continue
            if self.blocks[other] < 0:
                self.lowlinks[node] = min(self.lowlinks[node], self.lowlinks[other])
            self.cursors[node] += 1

    def _visit(self, node: i32) -> None:
        """Enter a node for the first time: stamp it with the clock, and put it on the stack of those without a block.

        Until it has a block, its entry in `blocks` holds minus that stamp.
        """
        poll(self.clock)
        self.clock += 1
        self.lowlinks[node] = self.clock
        self.blocks[node] = -self.clock
        self.cursors[node] = self.offsets[node]
        self.waiting[self.waiting_count] = node
        self.waiting_count += 1

    def _leave(self, node: i32) -> None:
        """Finish a node. If it reaches no waiting node visited before it, it forms a block with all stacked since."""
        visited_at: i32 = -self.blocks[node]
        if self.lowlinks[node] == visited_at:
            while self.blocks[node] < 0:
                self.waiting_count -= 1
                self.blocks[self.waiting[self.waiting_count]] = self.found
            self.found += 1


class AncestorCounter:
    """Counts the nodes that are in each block or lead to it, BATCH at a time so that memory stays linear.

    The edges are those between blocks, and lead to later ones. `block_of` holds each node's block, and ascends.
    """

    def __init__(self, offsets: ConstI64s, targets: ConstI32s, block_of: ConstI32s) -> None:
        self.offsets = offsets
        self.targets = targets
        self.block_of = block_of
        self.lines = buffers.uint64s(_LINE_WORDS * (len(offsets) - 1))

    def add_batch(self, first: i64, counts: I64s) -> None:
        """Add the batch of nodes that starts at `first` to each block's count. O(blocks + edges)."""
        with cython.nogil:
            self._mark_batch(first)
            for block in range(self.block_of[first], len(counts)):
                poll(block)
                count = self._count_marks(block)
                if count:
                    counts[block] += count
                    self._hand_down(block)

    def _mark_batch(self, first: i64) -> None:
        """Give each node of the batch that starts at `first` a bit, and set that bit in the node's own block."""
        for bit in range(min(_LINE_WORDS * _WORD_BITS, len(self.block_of) - first)):
            line = _LINE_WORDS * self.block_of[first + bit]
            self.lines[line + bit // _WORD_BITS] |= cython.cast(u64, 1) << (bit % _WORD_BITS)

    def _count_marks(self, block: i64) -> i64:
        """Count the bits set for a block: one for each node of the batch that is in it or leads to it."""
        count: i64 = 0
        for word in range(_LINE_WORDS):
            count += count_bits(self.lines[_LINE_WORDS * block + word])
        return count

    def _hand_down(self, block: i64) -> None:
        """Copy a block's bits to all the blocks that its edges lead to, and clear them in this one."""
        words: i64 = _LINE_WORDS  # a global would be read again after every store
        line: i64 = words * block
        for edge in range(self.offsets[block], self.offsets[block + 1]):
            target_line = words * self.targets[edge]
            for word in range(words):
                self.lines[target_line + word] |= self.lines[line + word]
        for word in range(words):
            self.lines[line + word] = 0
