"""The threshold cascade: a breadth-first search that enters a node once it has enough support.

O(nodes + edges that leave a believer). The edges of node v are targets[offsets[v]:offsets[v + 1]].
"""

import cython
from cython.cimports.knockon._kernels._c import (
    ConstI32s,
    ConstI64s,
    I32s,
    I64s,
    Ints,
    below,
    draw,
    i32,
    i64,
    poll,
    prefetch,
    u64,
)

_CACHED_NODES = cython.declare(i64, 1 << 16)  # up to here, `missing` stays in a near cache by itself


@cython.cfunc
@cython.nogil
@cython.exceptval(-1)
def _spread(
    offsets: ConstI64s,
    targets: ConstI32s,
    weights: ConstI64s,
    missing: Ints,
    queue: I32s,
    tail: i64,
    rounds: I32s,
) -> i64:
    weighted: cython.bint = len(weights) > 0
    edges: i64 = len(targets)
    round_end: i64 = tail
    current: i32 = 0
    head: i64
    edge: i64
    node: i32
    other: i32
    before: i64
    for head in range(tail):
        missing[queue[head]] = 0

    head = 0
    while head < tail:
        poll(head)
        if head == round_end:
            current += 1
            round_end = tail
        if head + 16 < tail:
            prefetch(cython.address(offsets[queue[head + 16]]))
            edge = offsets[queue[head + 8]]
            if edge + 12 < edges:
                prefetch(cython.address(targets[edge]))
                prefetch(cython.address(targets[edge + 12]))
            if len(rounds) > _CACHED_NODES:
                for edge in range(offsets[queue[head + 2]], offsets[queue[head + 2] + 1]):
                    prefetch(cython.address(missing[targets[edge]]))
            prefetch(cython.address(rounds[queue[head + 8]]))
        node = queue[head]
        head += 1
        rounds[node] = current
        # Whether a neighbour tips is unpredictable, so it is always written and kept only if it did.
        if weighted:
            for edge in range(offsets[node], offsets[node + 1]):
                other = targets[edge]
                before = missing[other]
                missing[other] = before - weights[edge]
                queue[tail] = other
                tail += (before > 0) & (before <= weights[edge])
        else:
            for edge in range(offsets[node], offsets[node + 1]):
                other = targets[edge]
                before = missing[other]
                missing[other] = before - 1
                queue[tail] = other
                tail += before == 1
    return tail


def spread(
    offsets: ConstI64s,
    targets: ConstI32s,
    weights: ConstI64s,
    missing: object,
    queue: I32s,
    seeds: i64,
    rounds: I32s,
) -> int:
    """Fill `rounds` with each node's round, or -1, from the distinct seeds in `queue[:seeds]`; return how many believe.

    `missing` is the support that each node needs, and is used up; a node that starts at 0 never believes.
    It is 32 bits wide when `weights` is empty, else 64. `queue` has one entry more than there are nodes,
    and ends up holding the believers in order.
    """
    reached: i64
    narrow: I32s
    wide: I64s
    for reached in range(len(rounds)):
        rounds[reached] = -1
    if len(weights):
        wide = missing  # type: ignore[assignment]
        with cython.nogil:
            reached = _spread(offsets, targets, weights, wide, queue, seeds, rounds)
    else:
        narrow = missing  # type: ignore[assignment]
        with cython.nogil:
            reached = _spread(offsets, targets, weights, narrow, queue, seeds, rounds)
    return reached


def spread_from_random_seeds(
    offsets: ConstI64s,
    targets: ConstI32s,
    weights: ConstI64s,
    needed: ConstI64s,
    eligible: ConstI32s,
    seeds: i64,
    key: u64,
    first: i64,
    last: i64,
    missing: I64s,
    queue: I32s,
    rounds: I32s,
    tally: I64s,
) -> None:
    """Add the runs first..last - 1 to `tally`, each from `seeds` distinct eligible nodes, at its cascade's cost.

    `missing` starts and ends equal to `needed`, and `rounds` as -1. `tally` is laid out as in `listening`.
    """
    run: i64
    tail: i64
    at: i64
    edge: i64
    node: i32
    with cython.nogil:
        for run in range(first, last):
            tail = at = 0
            while tail < seeds:
                node = eligible[below(draw(draw(key, run), at), len(eligible))]
                queue[tail] = node
                tail += rounds[node] < 0
                rounds[node] = 0
                at += 1
            tail = _spread(offsets, targets, weights, missing, queue, tail, rounds)
            tally[3 * tail + 2] += 1
            for at in range(tail):
                node = queue[at]
                tally[3 * cython.cast(i64, node)] += 1
                tally[3 * cython.cast(i64, node) + 1] += rounds[node]
                rounds[node], missing[node] = -1, needed[node]
                for edge in range(offsets[node], offsets[node + 1]):
                    missing[targets[edge]] = needed[targets[edge]]


def sum_support(offsets: ConstI64s, targets: ConstI32s, weights: ConstI64s, rounds: ConstI32s, support: I64s) -> None:
    """Add up, for each node, its neighbours who believed in an earlier round, or ever if it never did."""
    weighted: cython.bint = len(weights) > 0
    edges: i64 = len(targets)
    node: i64
    edge: i64
    other: i32
    with cython.nogil:
        for node in range(len(rounds)):
            poll(node)
            if rounds[node] < 0:
                continue
            for edge in range(offsets[node], offsets[node + 1]):
                if edge + 24 < edges:
                    prefetch(cython.address(rounds[targets[edge + 24]]))
                    prefetch(cython.address(support[targets[edge + 24]]))
                other = targets[edge]
                support[other] += ((rounds[other] < 0) | (rounds[other] > rounds[node])) * (
                    weights[edge] if weighted else 1
                )


def count_support(offsets: ConstI64s, targets: ConstI32s, rounds: ConstI32s, support: I64s) -> None:
    """`sum_support` for an undirected network without weights, where each node can look at its own list."""
    edges: i64 = len(targets)
    node: i64
    edge: i64
    count: i64
    own: i64
    with cython.nogil:
        for node in range(len(rounds)):
            poll(node)
            own = rounds[node] if rounds[node] >= 0 else len(rounds)
            count = 0
            for edge in range(offsets[node], offsets[node + 1]):
                if edge + 32 < edges:
                    prefetch(cython.address(rounds[targets[edge + 32]]))
                count += (rounds[targets[edge]] >= 0) & (rounds[targets[edge]] < own)
            support[node] = count
