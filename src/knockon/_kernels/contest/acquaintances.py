"""Loops over a rumor input's lists of acquaintances, in place. Each takes time linear in the numbers it reads.

People count from 1. The list of person p is values[offsets[p]:offsets[p + 1]], with its closing 0.
"""

import cython
from cython.cimports.knockon._kernels._c import ConstI32s, ConstI64s, I32s, I64s, U8s, i64, poll, prefetch, u64
from cython.cimports.knockon._kernels._random import mix

from knockon._kernels import buffers

_LEAD = cython.declare(i64, 32)  # how many numbers ahead memory is fetched


def find_lists(values: ConstI32s, offsets: I64s) -> tuple[int, int]:
    """Find where each person's list starts, and store that in `offsets`, which has people + 2 entries.

    It stops early at a number that is out of range. Returns how many lists were completed, and the position reached.
    """
    people: i64 = len(offsets) - 2
    person: i64 = 1
    at: i64 = 1
    offsets[0] = offsets[1] = at
    with cython.nogil:
        while person <= people and at < len(values):
            poll(at)
            other = values[at]
            if not 0 <= other <= people:
                break
            at += 1
            offsets[person + 1] = at  # stored every time, since a branch at each 0 would be mispredicted
            person += other == 0
    return person - 1, at


def check_lists(values: ConstI32s, people: i64, key: u64) -> tuple[int, int, bool]:
    """Check that nobody lists themself or someone twice, and that every pair is listed from both ends.

    `values` must be numbers that `find_lists` has passed. It stops at the first own or repeated number. Returns how
    many lists were completed, the position reached, and whether all pairs were mutual. That is judged by a hash under
    the random `key`, in which mutual pairs cancel. One-sided entries cancel with odds of 2**-64.
    """
    last_lister: I32s = buffers.int32s(people + 1)
    size: i64 = len(values)
    person: i64 = 1
    at: i64 = 1
    unmatched: u64 = 0
    with cython.nogil:
        while at < size:
            poll(at)
            if at + _LEAD < size:
                prefetch(cython.address(last_lister[values[at + _LEAD]]))
            other: i64 = values[at]
            if other == person or last_lister[other] == person:
                break
            last_lister[other] = person
            pair: u64 = min(person, other) << 32 | max(person, other)
            unmatched ^= mix(pair + key) * (other != 0)
            person += other == 0
            at += 1
    return person - 1, at, unmatched == 0


def find_one_sided(offsets: ConstI64s, values: ConstI32s) -> tuple[int, int]:
    """Return the first person who lists someone who does not list them back, and the entry's position; or (-1, -1)."""
    people: i64 = len(offsets) - 2
    # Those who list person p will be listers[starts[p]:starts[p + 1]].
    starts: I64s = buffers.int64s(people + 2)
    listers: I32s = buffers.int32s(len(values))
    lists_me: I32s = buffers.int32s(people + 1)
    for at in range(offsets[1], offsets[people + 1]):
        poll(at)
        starts[values[at]] += 1
    for person in range(people + 1):
        starts[person + 1] += starts[person]
    for person in range(1, people + 1):
        poll(person)
        for at in range(offsets[person], offsets[person + 1]):
            starts[values[at]] -= 1
            listers[starts[values[at]]] = person
    for person in range(1, people + 1):
        poll(person)
        for at in range(starts[person], starts[person + 1]):
            lists_me[listers[at]] = person
        for at in range(offsets[person], offsets[person + 1] - 1):
            if lists_me[values[at]] != person:
                return person, at
    return -1, -1


def first_repeat(listed: ConstI32s, people: i64) -> int:
    """Return the first position in `listed` of a person who already came earlier, or -1."""
    seen: U8s = buffers.raw(people + 1)
    for at in range(len(listed)):
        poll(at)
        if seen[listed[at]]:
            return at
        seen[listed[at]] = True
    return -1


def count_needed(offsets: ConstI64s, needed: I32s) -> None:
    """Fill `needed` with half of each person's number of acquaintances, rounded up.

    A list's length includes its closing 0, so halving that length rounds up.
    """
    with cython.nogil:
        for person in range(len(needed)):
            needed[person] = (offsets[person + 1] - offsets[person]) >> 1
