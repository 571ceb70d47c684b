"""Labels to dense ids: integers through a bitmap, text through a hash table. Linear in the cells and their text.

Text comes as Arrow strings, where cell i is text[offsets[i]:offsets[i + 1]]. The hash table probes linearly. A slot
is 0 while it is free; then its high half holds a label's hash, and its low half the label's id plus one.
"""

import cython
from cython.cimports.knockon._kernels._bits import count_bits, load_word
from cython.cimports.knockon._kernels._c import ConstI32s, ConstU8s, I32s, U8s, U64s, i64, poll, prefetch, u64
from cython.cimports.knockon._kernels._random import mix

_LOW_HALF = cython.declare(u64, 0xFFFFFFFF)
# A look-up misses the cache three times: for the slot, the label's offset and its text. Each is fetched this many
# cells before the next is needed.
_LEAD = cython.declare(i64, 12)


class TextTable:
    """A hash table that numbers distinct texts as they arrive. The caller owns the arrays, and keeps room in them."""

    def __init__(self, slots: U64s, offsets: I32s, text: U8s) -> None:
        self.slots = slots
        self.offsets = offsets
        self.text = text
        self.size = 0

    def __len__(self) -> int:
        return self.size

    def move_labels(self, offsets: I32s, text: U8s) -> None:
        """Switch to longer copies of the arrays that hold the labels, which the caller has made."""
        self.offsets = offsets
        self.text = text

    def move_slots(self, slots: U64s) -> None:
        """Move every entry into `slots`, a zeroed array whose length is a higher power of two, and switch to it."""
        mask: u64 = len(slots) - 1
        with cython.nogil:
            for at in range(len(self.slots)):
                poll(at)
                if self.slots[at]:
                    place = (self.slots[at] >> 32) & mask
                    while slots[place]:
                        place = (place + 1) & mask
                    slots[place] = self.slots[at]
        self.slots = slots

    def add(self, offsets: ConstI32s, text: ConstU8s, hashes: U64s, ids: I32s) -> bool:
        """Give each cell the id of its text. Returns False if there is no room for the text of a new one."""
        cells: i64 = len(ids)
        mask: u64 = len(self.slots) - 1
        with cython.nogil:
            for cell in range(min(2 * _LEAD, cells)):
                ids[cell] = self._likely_id(hashes[cell])
            for cell in range(cells):
                if cell + 3 * _LEAD < cells:
                    prefetch(cython.address(self.slots[hashes[cell + 3 * _LEAD] & mask]))
                ahead = cell + 2 * _LEAD
                if ahead < cells:
                    ids[ahead] = self._likely_id(hashes[ahead])
                    prefetch(cython.address(self.offsets[ids[ahead]]))
                    prefetch(cython.address(self.text[self.offsets[ids[cell + _LEAD]]]))
                if not (self.size and self._holds(ids[cell], text, offsets[cell], offsets[cell + 1])):
                    ids[cell] = self._find_or_add(hashes[cell], text, offsets[cell], offsets[cell + 1])
                    if ids[cell] < 0:
                        with cython.gil:
                            return False
        return True

    def _find_or_add(self, hashed: u64, text: ConstU8s, start: i64, end: i64) -> i64:
        """Return the id of text[start:end], adding it if it is new. Return -1 if there is no room for it."""
        mask: u64 = len(self.slots) - 1
        place: u64 = hashed & mask
        while self.slots[place]:
            label: i64 = (self.slots[place] & _LOW_HALF) - 1
            if self.slots[place] >> 32 == hashed and self._holds(label, text, start, end):
                return label
            place = (place + 1) & mask
        if not self._append(text, start, end):
            return -1
        self.slots[place] = hashed << 32 | self.size
        return self.size - 1

    def _likely_id(self, hashed: u64) -> i64:
        """Guess a text's id from its hash alone, so that its label can be fetched early.

        Return 0 if no slot has the hash.
        """
        mask: u64 = len(self.slots) - 1
        place: u64 = hashed & mask
        while self.slots[place] and self.slots[place] >> 32 != hashed:
            place = (place + 1) & mask
        return (self.slots[place] & _LOW_HALF) - 1 if self.slots[place] else 0

    def _holds(self, label: i64, text: ConstU8s, start: i64, end: i64) -> cython.bint:
        """Tell whether the label with this id equals text[start:end].

        A long one is compared eight bytes at a time, and the last eight may overlap those before.
        """
        shift: i64 = self.offsets[label] - start
        if self.offsets[label + 1] != end + shift:
            return False
        if end - start < 8:
            for at in range(start, end):  # noqa: SIM110 (a generator needs the GIL)
                if text[at] != self.text[at + shift]:
                    return False
            return True
        for at in range(start + 7, end - 1, 8):
            if load_word(cython.address(text[at])) != load_word(cython.address(self.text[at + shift])):
                return False
        return load_word(cython.address(text[end - 1])) == load_word(cython.address(self.text[end - 1 + shift]))

    def _append(self, text: ConstU8s, start: i64, end: i64) -> cython.bint:
        """Store text[start:end] as the next label, and tell whether there was room for it."""
        shift: i64 = self.offsets[self.size] - start
        if end + shift >= len(self.text):
            return False
        for at in range(start, end):
            self.text[at + shift] = text[at]
        self.size += 1
        self.offsets[self.size] = end + shift
        return True


def hash_cells(offsets: ConstI32s, text: ConstU8s, key: u64, hashes: U64s) -> None:
    """Give each cell a hash of 32 bits. With a random key, no file can be made to collide."""
    start: i64
    end: i64
    with cython.nogil:
        for cell in range(len(hashes)):
            start, end = offsets[cell], offsets[cell + 1]
            state = key * (2 * (end - start) + 1)  # an odd factor loses none of the key's bits
            for at in range(start + 7, end - 1, 8):
                state = mix(state ^ load_word(cython.address(text[at])))
            if end - start >= 8:
                tail = load_word(cython.address(text[end - 1]))
            else:
                tail = 0
                for at in range(start, end):
                    tail = tail << 8 | text[at]
            hashes[cell] = mix(state ^ tail) >> 32


def sort_keys(offsets: ConstI32s, text: ConstU8s, keys: U64s) -> None:
    """Give each cell its first eight bytes after the prefix that all share. A lower key means an earlier text."""
    shared: i64 = offsets[1] - offsets[0]
    with cython.nogil:
        for cell in range(len(keys)):
            poll(cell)
            shared = min(shared, offsets[cell + 1] - offsets[cell])
            for at in range(shared):
                if text[offsets[cell] + at] != text[offsets[0] + at]:
                    shared = at
                    break
        for cell in range(len(keys)):
            poll(cell)
            key: u64 = 0
            for at in range(offsets[cell] + shared, offsets[cell] + shared + 8):
                key = key << 8 | (text[at] if at < offsets[cell + 1] else 0)
            keys[cell] = key


def mark_present(values: ConstI32s, table: U64s) -> None:
    """Set a bit for each value. Even words of `table` hold 64 bits each; odd ones are for `renumber`."""
    with cython.nogil:
        for at in range(len(values)):
            poll(at)
            table[2 * (values[at] >> 6)] |= cython.cast(u64, 1) << (values[at] & 63)


def renumber(values: I32s, table: U64s) -> None:
    """Replace each value with its rank among the distinct values, from the bits that `mark_present` set in `table`.

    The table is small enough to stay in the processor's cache.
    """
    with cython.nogil:
        for word in range(2, len(table), 2):
            table[word + 1] = table[word - 1] + count_bits(table[word - 2])
        for at in range(len(values)):
            poll(at)
            word = 2 * (values[at] >> 6)
            lower = (cython.cast(u64, 1) << (values[at] & 63)) - 1
            values[at] = table[word + 1] + count_bits(table[word] & lower)
