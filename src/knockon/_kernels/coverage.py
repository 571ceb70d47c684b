"""The inner loop of greedy maximum coverage. Set s holds members[offsets[s]:offsets[s + 1]]."""

import cython
from cython.cimports.knockon._kernels._c import ConstI32s, ConstI64s, I32s, I64s, i64, poll


def cover(sets: ConstI32s, offsets: ConstI64s, members: ConstI32s, covered: I32s, gains: I64s) -> None:
    """Mark these sets covered, and take each new one off the gain of all its members."""
    at: i64
    member: i64
    with cython.nogil:
        for at in range(len(sets)):
            poll(at)
            if not covered[sets[at]]:
                covered[sets[at]] = 1
                for member in range(offsets[sets[at]], offsets[sets[at] + 1]):
                    gains[members[member]] -= 1
