"""Edge lists to adjacency arrays, by counting sort. Every function is linear in nodes plus edges."""

import cython
from cython.cimports.knockon._kernels._c import ConstI32s, ConstI64s, I32s, I64s, i64, poll, prefetch

_SEVENTEEN_ZEROS = cython.declare(i64, 100_000_000_000_000_000)  # the least number of 18 digits
_LEAD = cython.declare(i64, 32)  # edges between asking for a node's memory and using it


def count_ends(ends: ConstI32s, counts: I64s) -> None:
    """Add to `counts` how often each node occurs in `ends`."""
    size: i64 = len(ends)
    with cython.nogil:
        for at in range(size):
            poll(at)
            if at + _LEAD < size:
                prefetch(cython.address(counts[ends[at + _LEAD]]))
            counts[ends[at]] += 1


def place_edges(sources: ConstI32s, targets: ConstI32s, cursors: I64s, placed: I32s, rows: I64s) -> None:
    """Group the edges' targets by source in `placed`, as the last step of a counting sort.

    Each node's cursor starts at the end of its list and finishes at the start. Edges keep their order within a list.
    Unless `rows` is empty, it gets the position in the input of each placed edge.
    """
    with cython.nogil:
        for at in range(len(sources) - 1, -1, -1):
            poll(at)
            if at >= _LEAD:
                prefetch(cython.address(cursors[sources[at - _LEAD]]))
                prefetch(cython.address(placed[cursors[sources[at - _LEAD // 2]] - 1]))
            slot = cursors[sources[at]] - 1
            cursors[sources[at]] = slot
            placed[slot] = targets[at]
            if len(rows):
                rows[slot] = at


def _exceeds(digits: i64, exponent: i64, other_digits: i64, other_exponent: i64) -> cython.bint:
    """Tell whether digits × 10**exponent is larger than the other such number.

    Both must be non-negative, with up to 18 digits.
    """
    if digits == 0 or other_digits == 0:
        return digits > other_digits
    while digits < _SEVENTEEN_ZEROS:
        digits *= 10
        exponent -= 1
    while other_digits < _SEVENTEEN_ZEROS:
        other_digits *= 10
        other_exponent -= 1
    return digits > other_digits if exponent == other_exponent else exponent > other_exponent


def simplify(
    offsets: I64s, targets: I32s, digits: I64s, exponents: I32s, places: I32s, adds: cython.bint
) -> tuple[int, int]:
    """Drop self-loops and repeated edges from adjacency lists, in place. A repeat keeps its largest weight, if any.

    With `adds` they are added up instead, and then all the weights into one node must have the same exponent.
    `places` is zeroed scratch: where each node last stood within a list. Returns the number of self-loops,
    and of repeats whose weights differed.
    """
    weighted: cython.bint = len(digits) > 0
    size: i64 = len(targets)
    loops: i64 = 0
    conflicts: i64 = 0
    kept: i64 = 0
    with cython.nogil:
        for node in range(len(places)):
            poll(node)
            first = offsets[node]
            offsets[node] = start = kept
            for edge in range(first, offsets[node + 1]):
                if edge + _LEAD < size:
                    prefetch(cython.address(places[targets[edge + _LEAD]]))
                other = targets[edge]
                targets[kept] = other
                # A stale place from another list fails the test for a repeat, so `places` never needs clearing.
                earlier = min(start + places[other], kept)
                if other == node:
                    loops += 1
                elif (targets[earlier] == other) & (earlier != kept):
                    if adds:
                        digits[earlier] += digits[edge]
                    elif weighted and (digits[edge] != digits[earlier] or exponents[edge] != exponents[earlier]):
                        conflicts += 1
                        if _exceeds(digits[edge], exponents[edge], digits[earlier], exponents[earlier]):
                            digits[earlier], exponents[earlier] = digits[edge], exponents[edge]
                else:
                    places[other] = kept - start
                    if weighted:
                        digits[kept], exponents[kept] = digits[edge], exponents[edge]
                    kept += 1
        offsets[len(places)] = kept
    return loops, conflicts


def place_contacts(
    order: ConstI64s,
    sources: ConstI32s,
    targets: ConstI32s,
    both_ways: cython.bint,
    cursors: I64s,
    placed: I32s,
    rows: I32s,
) -> None:
    """Append each contact, in the given `order` of rows, to its source's list, and with `both_ways` its target's.

    `placed` gets the other end, and `rows` the contact's row. `cursors` must start as the offsets of the lists.
    """
    with cython.nogil:
        for at in range(len(order)):
            poll(at)
            row = order[at]
            placed[cursors[sources[row]]] = targets[row]
            rows[cursors[sources[row]]] = row
            cursors[sources[row]] += 1
            if both_ways:
                placed[cursors[targets[row]]] = sources[row]
                rows[cursors[targets[row]]] = row
                cursors[targets[row]] += 1
