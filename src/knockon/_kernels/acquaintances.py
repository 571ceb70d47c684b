"""Validation of the rumor format's lists. Every function is linear in the numbers it reads."""

import cython
from cython.cimports.knockon._kernels._c import (
    ConstI32s,
    ConstI64s,
    I32s,
    I64s,
    i32,
    i64,
    mix,
    poll,
    prefetch,
    u64,
)

from knockon._kernels import buffers

_LEAD = cython.declare(i64, 32)  # how many numbers ahead memory is fetched


def split_lists(values: I32s, offsets: I64s, needed: I32s, last_lister: I32s, key: u64) -> tuple[int, int, bool]:
    """Turn one zero-terminated list per person into offsets and zero-based targets, in place in `values`.

    Stops at a number that is out of range, the person's own, or repeated in its list. `last_lister` starts as
    zeros. Returns the lists completed, the numbers consumed, and whether every pair was listed from both ends.
    That is judged by a hash under the random `key`: pairs cancel, and one-sided entries do with odds of 2**-64.
    """
    people: i64 = len(needed)
    size: i64 = len(values)
    person: i64 = 0
    at: i64 = 0
    unmatched: u64 = 0
    other: i64 = 0
    with cython.nogil:
        while person < people:
            poll(person)
            while at < size:
                if at + _LEAD < size and 0 <= values[at + _LEAD] < people:
                    prefetch(cython.address(last_lister[values[at + _LEAD]]))
                other = cython.cast(i64, values[at]) - 1
                if other < 0 or other >= people or other == person or last_lister[other] > person:
                    break
                last_lister[other] = person + 1
                unmatched ^= mix((min(person, other) << 32 | max(person, other)) + key)
                values[at - person] = other
                at += 1
            if at == size or other != -1:
                break
            offsets[person + 1] = at - person
            needed[person] = (offsets[person + 1] - offsets[person] + 1) >> 1
            at += 1
            person += 1
    return person, at, unmatched == 0


def find_one_sided(offsets: ConstI64s, targets: ConstI32s) -> tuple[int, int]:
    """The first person, and their edge, whose acquaintance does not list them back; (-1, -1) if there is none."""
    people: i64 = len(offsets) - 1
    # Those who list person p will be listers[starts[p]:starts[p + 1]].
    starts: I64s = buffers.int64s(people + 1)
    listers: I32s = buffers.int32s(len(targets))
    lists_me: I32s = buffers.int32s(people)
    person: i64
    edge: i64
    for edge in range(len(targets)):
        poll(edge)
        starts[targets[edge]] += 1
    for person in range(people):
        starts[person + 1] += starts[person]
    for person in range(people):
        poll(person)
        for edge in range(offsets[person], offsets[person + 1]):
            starts[targets[edge]] -= 1
            listers[starts[targets[edge]]] = person
    for person in range(people):
        poll(person)
        for edge in range(starts[person], starts[person + 1]):
            lists_me[listers[edge]] = person + 1
        for edge in range(offsets[person], offsets[person + 1]):
            if lists_me[targets[edge]] != person + 1:
                return person, edge
    return -1, -1


def copy_spreaders(values: ConstI32s, seen: I32s, spreaders: I32s) -> int:
    """Copy people to `spreaders`, zero-based, marking each with -1 in `seen`; return the first repeat, or -1."""
    at: i64
    person: i32
    for at in range(len(values)):
        poll(at)
        person = values[at] - 1
        if seen[person] < 0:
            return at
        seen[person] = -1
        spreaders[at] = person
    return -1
