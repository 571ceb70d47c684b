"""Rooted forests without recursion or adjacency lists.

A forest is `parents` (-1 for a root) with an `order` that lists every node before its parent.
Every function is linear, except `count_passed`.
"""

import cython
from cython.cimports.knockon._kernels._c import (
    ConstI32s,
    ConstI64s,
    Doubles,
    I32s,
    I64s,
    U64s,
    i32,
    i64,
    poll,
    prefetch,
    u64,
)


def root_edges(ends: ConstI32s, roots: ConstI32s, links: U64s, parents: I32s, order: I32s) -> bool:
    """Root the edges (ends[0], ends[1]), (ends[2], ends[3]), ... by peeling leaves.

    `links` is zeroed scratch. It holds each node's degree in its low half and the sum of its neighbours in its
    high half, so a leaf's link names its parent. `order` has a spare entry, and `roots` are distinct.
    Returns whether the edges form a forest with exactly one root in each tree.
    """
    nodes: i64 = len(parents)
    degree_bits: u64 = 0xFFFFFFFF
    head: i64 = 0
    tail: i64 = 0
    at: i64
    node: i64
    parent: i64
    if len(ends) // 2 + len(roots) != nodes:
        return False
    with cython.nogil:
        for at in range(len(ends)):
            poll(at)
            links[ends[at]] += cython.cast(u64, ends[at ^ 1]) << 32 | 1
        for at in range(len(roots)):
            links[roots[at]] += 2  # never a leaf
        for node in range(nodes):
            order[tail] = node
            tail += links[node] & degree_bits == 1
        while head < tail:
            poll(head)
            node = order[head]
            if links[node] & degree_bits == 0:
                break  # the last node of a tree without a root
            parent = links[node] >> 32
            parents[node] = parent
            links[parent] -= cython.cast(u64, node) << 32 | 1
            order[tail] = parent
            tail += links[parent] & degree_bits == 1
            head += 1
    if head + len(roots) != nodes:
        return False
    for at in range(len(roots)):
        parents[roots[at]] = -1
        order[head + at] = roots[at]
    return True


def order_parents(parents: ConstI32s, children: I32s, order: I32s) -> int:
    """Fill `order`, which has a spare entry, and return its length: short of the nodes if some form a cycle.

    `children` starts as zeros, and ends non-zero for exactly the nodes of cycles.
    """
    head: i64 = 0
    tail: i64 = 0
    node: i64
    parent: i32
    with cython.nogil:
        for node in range(len(parents)):
            if parents[node] >= 0:
                children[parents[node]] += 1
        for node in range(len(parents)):
            order[tail] = node
            tail += children[node] == 0
        while head < tail:
            poll(head)
            parent = parents[order[head]]
            head += 1
            if parent >= 0:
                children[parent] -= 1
                order[tail] = parent
                tail += children[parent] == 0
    return tail


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(-1)
def _leader(leaders: I32s, node: i32) -> i32:
    while leaders[node] != node:
        leaders[node] = leaders[leaders[node]]
        node = leaders[node]
    return node


def find_closing_edge(ends: ConstI32s, leaders: I32s) -> int:
    """The first edge whose ends are already joined, or -1. Union-find, with one entry of `leaders` per node."""
    at: i64
    first: i32
    second: i32
    for at in range(len(leaders)):
        leaders[at] = at
    for at in range(len(ends) // 2):
        poll(at)
        first = _leader(leaders, ends[2 * at])
        second = _leader(leaders, ends[2 * at + 1])
        if first == second:
            return at
        leaders[first] = second
    return -1


def lay_out(parents: ConstI32s, order: ConstI32s, starts: I32s, sizes: I32s) -> None:
    """Number the nodes in preorder, so that v's subtree is starts[v] to starts[v] + sizes[v] - 1."""
    nodes: i64 = len(parents)
    placed: i32 = 0
    at: i64
    node: i32
    parent: i32
    with cython.nogil:
        for at in range(nodes):
            sizes[at] = 1
        # Upwards, a node's start is relative to its parent's: it follows the siblings counted so far.
        for at in range(nodes):
            poll(at)
            node = order[at]
            parent = parents[node]
            if parent < 0:
                starts[node] = placed
                placed += sizes[node]
            else:
                starts[node] = sizes[parent]
                sizes[parent] += sizes[node]
        for at in range(nodes - 1, -1, -1):
            poll(at)
            node = order[at]
            if parents[node] >= 0:
                starts[node] += starts[parents[node]]


def sum_paths(parents: ConstI32s, order: ConstI32s, amounts: I64s) -> None:
    """Replace each node's amount with the total on its path from the root, both ends included."""
    at: i64
    node: i32
    with cython.nogil:
        for at in range(len(parents) - 1, -1, -1):
            poll(at)
            node = order[at]
            if parents[node] >= 0:
                amounts[node] += amounts[parents[node]]


def expected_ranks(parents: ConstI32s, order: ConstI32s, sizes: ConstI32s, expected: Doubles) -> None:
    """The mean rank over all orders that keep each parent above its children.

    The s players of a subtree fall evenly among the ranks below its parent, and its root is the first of them.
    """
    players: i64 = len(parents)
    at: i64
    player: i32
    above: cython.double
    with cython.nogil:
        for at in range(players - 1, -1, -1):
            poll(at)
            player = order[at]
            above = expected[parents[player]] if parents[player] >= 0 else 0
            expected[player] = above + (players + 1 - above) / (sizes[player] + 1)


def rank_bounds(parents: ConstI32s, order: ConstI32s, best: I32s, worst: I32s) -> None:
    """The best and worst rank of each player, where a player's parent is the one who beat them."""
    players: i64 = len(parents)
    at: i64
    player: i32
    with cython.nogil:
        for at in range(players):
            worst[at] = players
        for at in range(players):
            poll(at)
            player = order[at]
            if parents[player] >= 0:
                worst[parents[player]] -= players - worst[player] + 1
        for at in range(players - 1, -1, -1):
            poll(at)
            player = order[at]
            best[player] = best[parents[player]] + 1 if parents[player] >= 0 else 1


def count_passed(
    starts: ConstI32s, sizes: ConstI32s, arrivals: ConstI32s, weights: ConstI64s, sums: I64s, passed: I64s
) -> None:
    """For each arrival, total the weight of the earlier ones on its path from the root. O(log nodes) each.

    An arrival stands on the path of its whole subtree, which is a range of the preorder: a Fenwick tree adds to
    the range and reads one point. `sums` is zeroed scratch of nodes + 1. Empty `weights` count 1 each.
    """
    weighted: cython.bint = len(weights) > 0
    count: i64 = len(arrivals)
    limit: i64 = len(sums)
    index: i64
    first: i64
    past: i64
    at: i64
    total: i64
    weight: i64
    with cython.nogil:
        for index in range(count):
            poll(index)
            if index + 16 < count:
                prefetch(cython.address(starts[arrivals[index + 16]]))
                prefetch(cython.address(sizes[arrivals[index + 16]]))
                at = starts[arrivals[index + 8]] + 1
                prefetch(cython.address(sums[at]))
                prefetch(cython.address(sums[at & -16]))
                prefetch(cython.address(sums[at & -64]))
            first = starts[arrivals[index]] + 1
            past = first + sizes[arrivals[index]]
            total = 0
            at = first
            while at:
                total += sums[at]
                at &= at - 1
            passed[index] = total
            # The two updates cancel from where their paths meet, which for a small subtree is at once.
            weight = weights[index] if weighted else 1
            while first < past:
                sums[first] += weight
                first += first & -first
            while past < min(first, limit):
                sums[past] -= weight
                past += past & -past
