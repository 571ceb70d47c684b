"""The classic reductions of set cover (Weihe, "Covering trains by stations or the power of data reduction", 1998).

The only member of a row is taken. A row that holds all of another's members is needless. So is a node whose rows all
hold one other node that is no dearer. Each removal may allow more, so the neighbours of what goes are queued again.
"""

import cython
from cython.cimports.knockon._kernels._c import ConstI64s, ConstU8s, U8s, i32, i64
from cython.cimports.knockon._kernels.metered import Metered

from knockon._kernels import buffers
from knockon._kernels.protocols import CSR


class Reducer(Metered):
    """Shrinks a set cover problem by removing needless rows and nodes, and taking the nodes that it must have.

    It clears `is_live` for what it removes, and sets `is_taken` for what it takes. An item is a node or a row, with the
    nodes numbered first. `lists` holds each node's rows and each row's nodes, sorted.

    A node that `is_pinned` has rows of other kinds too, so it is never dropped. Work is counted in entries of the
    lists.
    """

    def __init__(self, lists: CSR, costs: ConstI64s, is_pinned: ConstU8s, is_live: U8s, is_taken: U8s) -> None:
        super().__init__()
        self.offsets = lists.offsets
        self.entries = lists.neighbours
        self.costs = costs
        self.is_pinned = is_pinned
        self.is_live = is_live
        self.is_taken = is_taken
        self.sizes = buffers.int32s(len(is_live))
        self.queue = buffers.int32s(len(is_live))
        self.is_queued = buffers.raw(len(is_live))
        self.own = buffers.int32s(len(is_live))
        self.head = self.tail = 0
        for item in range(len(is_live)):
            self.sizes[item] = self.offsets[item + 1] - self.offsets[item]
            self._enqueue(item)

    def reduce(self, work: i64) -> bool:
        """Apply reductions until the work done reaches about `work`. Return whether there may be more to do."""
        with cython.nogil:
            while self.head < self.tail and self.work < work:
                item = self.queue[self.head % len(self.queue)]
                self.head += 1
                self.is_queued[item] = False
                if self.is_live[item]:
                    self._examine(item)
        return self.head < self.tail

    def _examine(self, item: i32) -> None:
        """Apply any reduction that fits this item: take the only node of a row, or look for a dominated item."""
        is_row: cython.bint = item >= len(self.costs)
        size: i64 = self._gather(item)
        if is_row and size == 1:
            self._take(self.own[0])
        elif size and (is_row or not self.is_pinned[item]):
            self._compare(item, is_row, size)

    def _compare(self, item: i32, is_row: cython.bint, size: i64) -> None:
        """Remove the rows that contain this row, or remove this node if one that is no dearer is in all its rows.

        The item's `size` live entries are in `own`, the rarest first. Whatever holds them all is in the list of that
        rarest one.
        """
        rarest: i32 = self.own[0]
        self.work += self.offsets[rarest + 1] - self.offsets[rarest]
        for at in range(self.offsets[rarest], self.offsets[rarest + 1]):
            other = self.entries[at]
            if other == item or not self.is_live[other] or self.sizes[other] < size:
                continue
            if is_row and self._holds_own(other, size):
                self._remove(other)
            elif not is_row and self.costs[other] <= self.costs[item] and self._holds_own(other, size):
                self._remove(item)
                break

    def _gather(self, item: i32) -> i64:
        """Put an item's live entries in `own`, the rarest first, and return their number."""
        size: i64 = 0
        for at in range(self.offsets[item], self.offsets[item + 1]):
            if self.is_live[self.entries[at]]:
                self.own[size] = self.entries[at]
                if self.sizes[self.own[size]] < self.sizes[self.own[0]]:
                    self.own[0], self.own[size] = self.own[size], self.own[0]
                size += 1
        self.work += 1 + self.offsets[item + 1] - self.offsets[item]
        return size

    def _holds_own(self, other: i32, size: i64) -> cython.bint:
        """Tell by binary searches whether the list of `other` holds own[1:size]. It is known to hold own[0]."""
        for at in range(1, size):
            low, high = self.offsets[other], self.offsets[other + 1] - 1
            while low < high:
                if self.entries[(low + high) >> 1] < self.own[at]:
                    low = ((low + high) >> 1) + 1
                else:
                    high = (low + high) >> 1
                self.work += 1
            if self.entries[low] != self.own[at]:
                return False
        return True

    def _take(self, node: i32) -> None:
        """Put a node in the cover, and remove it with all the rows that it meets."""
        self.is_taken[node] = True
        for at in range(self.offsets[node], self.offsets[node + 1]):
            if self.is_live[self.entries[at]]:
                self._remove(self.entries[at])
        self._remove(node)

    def _remove(self, item: i32) -> None:
        """Remove a node or a row, and queue the items in its list to be examined again."""
        self.is_live[item] = False
        for at in range(self.offsets[item], self.offsets[item + 1]):
            self.sizes[self.entries[at]] -= 1
            self._enqueue(self.entries[at])

    def _enqueue(self, item: i32) -> None:
        if self.is_live[item] and not self.is_queued[item]:
            self.is_queued[item] = True
            self.queue[self.tail % len(self.queue)] = item
            self.tail += 1
