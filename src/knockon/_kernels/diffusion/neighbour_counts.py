"""Counting a node's speaking neighbours in all the lanes of a word at once."""

import cython
from cython.cimports.knockon._kernels._bits import BYTE_BITS
from cython.cimports.knockon._kernels._c import i32, i64, u64

from knockon._kernels import buffers
from knockon._kernels.protocols import CSR

COUNT_DIGITS = 32  # no node has more neighbours than these can count
_LOW_DIGITS = cython.declare(i64, 3)  # that are added up in registers


class NeighbourCounts:
    """`speaking` holds each node's lanes. The counts are sliced: slices[d] holds digit d of every lane's count."""

    def __init__(self, incoming: CSR) -> None:
        self.offsets = incoming.offsets
        self.sources = incoming.neighbours
        self.speaking = buffers.uint64s(len(incoming.offsets) - 1)
        self.slices = buffers.uint64s(COUNT_DIGITS)

    def count(self, node: i32, lanes: u64) -> i64:
        """Count in these lanes, and return how many of the `slices` that took. It takes none if all counts are 0."""
        ones: u64 = 0
        twos: u64 = 0
        fours: u64 = 0
        depth: i64 = _LOW_DIGITS
        edge, end = self.offsets[node], self.offsets[node + 1]
        while edge < end:
            eights: u64 = 0  # in eight steps, a lane carries out of `fours` at most once
            for step in range(edge, min(edge + BYTE_BITS, end)):
                carry: u64 = self.speaking[self.sources[step]]
                ones, carry = ones ^ carry, ones & carry
                twos, carry = twos ^ carry, twos & carry
                fours, carry = fours ^ carry, fours & carry
                eights |= carry
            depth = self._add_eights(eights & lanes, depth)
            edge += BYTE_BITS
        self.slices[0], self.slices[1], self.slices[2] = ones & lanes, twos & lanes, fours & lanes
        return depth if depth > _LOW_DIGITS or (ones | twos | fours) & lanes else 0

    def _add_eights(self, carry: u64, depth: i64) -> i64:
        """Add eight to the counts in some lanes, and return how many slices they now take."""
        for digit in range(_LOW_DIGITS, depth):
            self.slices[digit], carry = self.slices[digit] ^ carry, self.slices[digit] & carry
        self.slices[depth] = carry
        return depth + (carry != 0)
