"""A queue of what is due, in the order of rounds."""

from cython.cimports.knockon._kernels._c import i64

from knockon._kernels import buffers


class Agenda:
    """A binary heap with room for `most_items`. After `take`, `due` and `item` hold the entry that came first."""

    def __init__(self, most_items: int) -> None:
        self.dues = buffers.int64s(most_items + 2)
        self.items = buffers.int64s(most_items + 2)
        self.size = 0
        self.due = 0
        self.item = 0

    def add(self, due: i64, item: i64) -> None:
        self.size += 1
        at: i64 = self.size
        while at > 1 and self.dues[at >> 1] > due:
            self.dues[at], self.items[at] = self.dues[at >> 1], self.items[at >> 1]
            at >>= 1
        self.dues[at], self.items[at] = due, item

    def take(self) -> None:
        due: i64 = self.dues[self.size]
        item: i64 = self.items[self.size]
        at: i64 = 1
        child: i64 = 2
        self.due, self.item = self.dues[1], self.items[1]
        self.size -= 1
        while child <= self.size:
            child += (child < self.size) & (self.dues[child + 1] < self.dues[child])
            if self.dues[child] >= due:
                break
            self.dues[at], self.items[at] = self.dues[child], self.items[child]
            at, child = child, 2 * child
        self.dues[at], self.items[at] = due, item
