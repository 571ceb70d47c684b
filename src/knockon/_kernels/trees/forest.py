"""Rooted forests without recursion or adjacency lists.

A forest is `parents` (-1 for a root) with an `order` that lists every node before its parent.
Every function is linear, except `count_passed`, which uses the tree of Fenwick, "A new data structure for cumulative
frequency tables" (1994).

Queues grow without a branch, which the processor could not predict: a node is always written past the tail, and the
tail moves on only if the node belongs there. So `order` needs a spare entry while it is filled.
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

from knockon._kernels import buffers

# An arrival misses the cache twice: for its subtree's range, and then for that range's sums. Each is fetched this
# many arrivals before the next is needed.
_LEAD = cython.declare(i64, 8)
# Reading a Fenwick tree clears an index's low bits one by one. These masks give two stops on other cache lines.
_NEAR_STOP = cython.declare(i64, ~15)
_FAR_STOP = cython.declare(i64, ~63)


def _link_to(neighbour: u64) -> u64:
    """Return what one edge to `neighbour` adds to a node's link.

    A link is one word, which sums the ids of a node's neighbours in its high half and counts them in its low half.
    """
    return neighbour << 32 | 1


def _degree(link: u64) -> u64:
    """Return a node's number of neighbours, which is the low half of its link."""
    low_half: u64 = 0xFFFFFFFF
    return link & low_half


def _only_neighbour(link: u64) -> i64:
    """Return a leaf's one neighbour. The high half of a link sums the neighbours' ids, so here it is that id."""
    return link >> 32


def root_edges(ends: ConstI32s, roots: ConstI32s, parents: I32s, order: I32s) -> bool:
    """Fill `parents` and `order` for the edges (ends[0], ends[1]), (ends[2], ends[3]), ... by peeling leaves.

    `roots` must be distinct.

    Returns whether the edges form a forest with exactly one root in each tree.
    """
    edges: i64 = len(ends) // 2
    if edges + len(roots) != len(parents):
        return False
    links: U64s = buffers.uint64s(len(parents))
    with cython.nogil:
        for at in range(edges):
            poll(at)
            links[ends[2 * at]] += _link_to(ends[2 * at + 1])
            links[ends[2 * at + 1]] += _link_to(ends[2 * at])
        for at in range(len(roots)):
            links[roots[at]] += 2  # to its degree, so that a root never becomes a leaf
        peeled = _peel_leaves(links, parents, order)
    if peeled != edges:
        return False
    for at in range(len(roots)):
        parents[roots[at]] = -1
        order[edges + at] = roots[at]
    return True


def _peel_leaves(links: U64s, parents: I32s, order: I32s) -> i64:
    """Take off leaves, each as the child of its only neighbour, until none is left. Returns how many there were."""
    head: i64 = 0
    tail: i64 = 0
    for node in range(len(links)):
        order[tail] = node
        tail += _degree(links[node]) == 1
    while head < tail:
        poll(head)
        node = order[head]
        if _degree(links[node]) == 0:
            break  # the last node of a tree without a root
        parent = _only_neighbour(links[node])
        parents[node] = parent
        links[parent] -= _link_to(node)
        order[tail] = parent
        tail += _degree(links[parent]) == 1
        head += 1
    return head


def order_parents(parents: ConstI32s, children: I32s, order: I32s) -> int:
    """Fill `order` so that each node comes before its parent, and return how many nodes it lists.

    That is fewer than all if some form a cycle. `children` must start as zeros, and ends non-zero for exactly the nodes
    of cycles.
    """
    head: i64 = 0
    tail: i64 = 0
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


def _leader(leaders: I32s, node: i32) -> i32:
    """Return the representative of a node's set in a union-find, and halve the path to it."""
    while leaders[node] != node:
        leaders[node] = leaders[leaders[node]]
        node = leaders[node]
    return node


def find_closing_edge(ends: ConstI32s, leaders: I32s) -> int:
    """Return the number of the first edge that closes a cycle, or -1. Edge i joins ends[2i] and ends[2i + 1].

    `leaders` needs one entry per node, and is left holding the pointers of the union-find.
    """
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
    with cython.nogil:
        for at in range(len(parents) - 1, -1, -1):
            poll(at)
            node = order[at]
            if parents[node] >= 0:
                amounts[node] += amounts[parents[node]]


def expected_ranks(parents: ConstI32s, order: ConstI32s, sizes: ConstI32s, expected: Doubles) -> None:
    """Fill `expected` with each player's mean rank, over all orders that keep each parent above its children.

    The s players of a subtree fall evenly among the ranks below its parent, and its root is the first of them.
    """
    players: i64 = len(parents)
    with cython.nogil:
        for at in range(players - 1, -1, -1):
            poll(at)
            player = order[at]
            above = expected[parents[player]] if parents[player] >= 0 else 0
            expected[player] = above + (players + 1 - above) / (sizes[player] + 1)


def rank_bounds(parents: ConstI32s, order: ConstI32s, best: I32s, worst: I32s) -> None:
    """Fill in the best and worst rank of each player, where a player's parent is the one who beat them."""
    players: i64 = len(parents)
    with cython.nogil:
        for at in range(players):
            worst[at] = players
        # Upwards, a player and all below them lift the worst rank of the one who beat them.
        for at in range(players):
            poll(at)
            player = order[at]
            if parents[player] >= 0:
                below = players - worst[player]
                worst[parents[player]] -= below + 1
        for at in range(players - 1, -1, -1):
            poll(at)
            player = order[at]
            best[player] = best[parents[player]] + 1 if parents[player] >= 0 else 1


def count_passed(starts: ConstI32s, sizes: ConstI32s, arrivals: ConstI32s, weights: ConstI64s, passed: I64s) -> None:
    """Fill `passed` with the total weight of the earlier arrivals on each arrival's path from the root.

    Each arrival takes O(log nodes) time.

    An arrival stands on the path of its whole subtree, which is a range of the preorder: a Fenwick tree, indexed
    from 1, adds to the range and reads one point. Empty `weights` count 1 each.
    """
    sums: I64s = buffers.int64s(len(starts) + 1)
    is_weighted: cython.bint = len(weights) > 0
    count: i64 = len(arrivals)
    with cython.nogil:
        for at in range(count):
            poll(at)
            if at + 2 * _LEAD < count:
                node = arrivals[at + 2 * _LEAD]
                prefetch(cython.address(starts[node]))
                prefetch(cython.address(sizes[node]))
                first: i64 = starts[arrivals[at + _LEAD]] + 1
                prefetch(cython.address(sums[first]))
                prefetch(cython.address(sums[first & _NEAR_STOP]))
                prefetch(cython.address(sums[first & _FAR_STOP]))
            node = arrivals[at]
            first = starts[node] + 1
            weight = weights[at] if is_weighted else 1
            passed[at] = _read_point(sums, first)
            _add_to_range(sums, first, first + sizes[node], weight)


def _read_point(sums: I64s, index: i64) -> i64:
    """Return the value at one index of a Fenwick tree of differences, which is the sum of those up to it."""
    total: i64 = 0
    while index:
        total += sums[index]
        index &= index - 1
    return total


def _add_to_range(sums: I64s, first: i64, past: i64, weight: i64) -> None:
    """Add `weight` to the values first..past - 1 in a Fenwick tree of differences.

    It adds from `first` on, and takes away from `past` on. The two cancel once their paths meet, which is often soon.
    """
    while first < past:
        sums[first] += weight
        first += first & -first
    while past < min(first, len(sums)):
        sums[past] -= weight
        past += past & -past
