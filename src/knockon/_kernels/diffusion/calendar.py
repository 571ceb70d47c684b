"""A queue of what is due that is quick where most of it is due soon."""

import cython
from cython.cimports.knockon._kernels._bits import trailing_zeros
from cython.cimports.knockon._kernels._c import i64, u64
from cython.cimports.knockon._kernels.diffusion.agenda import Agenda

from knockon._kernels import buffers

_DAYS = cython.declare(i64, 64)  # so that one word can say which of them have entries


class Calendar:
    """It has a list for each of the next 64 rounds, and a heap for what is due later (Brown, CACM 1988).

    No entry may be due before the last that was taken, or before round 0 once it has been empty. It has room for
    `most_items` until then. After `take`, `due` and `item` hold the entry that came first.
    """

    def __init__(self, most_items: int) -> None:
        self.later = Agenda(most_items)
        self.items = buffers.int64s(most_items + 1)
        self.earlier_entries = buffers.int64s(most_items + 1)
        self.last_entries = buffers.int64s(_DAYS)
        self.busy_days = 0
        self.entries = self.due = self.item = 0

    def add(self, due: i64, item: i64) -> None:
        bit: u64 = 1
        if due - self.due >= _DAYS:
            self.later.add(due, item)
        else:
            self.entries += 1
            self.items[self.entries] = item
            self.earlier_entries[self.entries] = self.last_entries[due & (_DAYS - 1)]
            self.last_entries[due & (_DAYS - 1)] = self.entries
            self.busy_days |= bit << (due - self.due)

    def take(self) -> cython.bint:
        """Take the first entry, or return False if there is none."""
        if not self.busy_days & 1:
            if not self.busy_days and not self.later.size:
                self.entries = self.due = 0
                return False
            wait: i64 = trailing_zeros(self.busy_days) if self.busy_days else _DAYS
            if self.later.size and (not self.busy_days or self.later.dues[1] - self.due < wait):
                self.later.take()
                self._go_to(self.later.due)
                self.item = self.later.item
                return True
            self._go_to(self.due + wait)
        day: i64 = self.due & (_DAYS - 1)
        entry: i64 = self.last_entries[day]
        self.item, self.last_entries[day] = self.items[entry], self.earlier_entries[entry]
        self.busy_days ^= not self.last_entries[day]
        return True

    def _go_to(self, due: i64) -> None:
        self.busy_days >>= min(due - self.due, _DAYS - 1)
        self.due = due
