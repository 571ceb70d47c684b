"""The linear threshold model with uniform thresholds, by letting each node listen to one random neighbour.

A node that picks each neighbour with the odds of their weight, and believes one round after that one does, gives
the same distribution of rounds (Kempe, Kleinberg and Tardos, 2003). Node v can hear sources[starts[v]:starts[v + 1]];
`sums` holds the running total of their weights within each list, or is empty for equal weights.

A tally has three entries for each i: the runs that reached node i, the sum of its rounds, and the runs of size i.
"""

import cython
from cython.cimports.knockon._kernels._c import (
    ConstI32s,
    ConstI64s,
    I32s,
    I64s,
    below,
    draw,
    i32,
    i64,
    poll,
    u64,
)


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(-2)
def _speaker(starts: ConstI64s, sources: ConstI32s, sums: ConstI64s, node: i64, word: u64) -> i32:
    """Whom a node listens to, given a random word; -1 for nobody."""
    low: i64 = starts[node]
    high: i64 = starts[node + 1] - 1
    middle: i64
    point: i64
    if high < low:
        return -1
    if len(sums) == 0:
        return sources[low + below(word, high - low + 1)]
    point = below(word, sums[high])
    while low < high:
        middle = (low + high) >> 1
        if sums[middle] > point:
            high = middle
        else:
            low = middle + 1
    return sources[low]


def simulate(
    offsets: ConstI64s,
    targets: ConstI32s,
    starts: ConstI64s,
    sources: ConstI32s,
    sums: ConstI64s,
    seeds: ConstI32s,
    key: u64,
    first: i64,
    last: i64,
    queue: I32s,
    rounds: I32s,
    heads: I32s,
    siblings: I32s,
    tally: I64s,
) -> None:
    """Add the runs first..last - 1 to `tally`. Seeds must listen to nobody; scratch has a spare entry.

    A run follows the believers' edges while those are fewer than the nodes. Past that, it is cheaper to draw
    every node's speaker and read the forest that they form. Both ways give the same result.
    """
    nodes: i64 = len(offsets) - 1
    touched: i64 = 0
    run: i64
    run_key: u64
    head: i64
    tail: i64
    edge: i64
    node: i64
    other: i32
    with cython.nogil:
        for run in range(first, last):
            run_key = draw(key, run)
            for tail in range(len(seeds)):
                queue[tail], rounds[tail] = seeds[tail], 0
            head, tail = 0, len(seeds)
            touched = 0 if touched <= nodes else touched  # after a large cascade, expect another
            while head < tail and touched <= nodes:
                node = queue[head]
                touched += offsets[node + 1] - offsets[node]
                for edge in range(offsets[node], offsets[node + 1]):
                    queue[tail], rounds[tail] = targets[edge], rounds[head] + 1
                    tail += _speaker(starts, sources, sums, targets[edge], draw(run_key, targets[edge])) == node
                head += 1

            if head < tail:
                for node in range(nodes + 1):
                    heads[node] = -1
                for node in range(nodes):
                    other = _speaker(starts, sources, sums, node, draw(run_key, node)) + 1
                    siblings[node] = heads[other] if other else -1
                    heads[other] = node
                head, tail = 0, len(seeds)
                while head < tail:
                    node = queue[head]
                    queue[tail], rounds[tail] = heads[node + 1], rounds[head] + 1
                    tail += heads[node + 1] >= 0
                    queue[tail], rounds[tail] = siblings[node], rounds[head]
                    tail += siblings[node] >= 0
                    head += 1

            touched = 0
            tally[3 * tail + 2] += 1
            for head in range(tail):
                node = queue[head]
                touched += offsets[node + 1] - offsets[node]
                tally[3 * node] += 1
                tally[3 * node + 1] += rounds[head]


def sample_chains(
    starts: ConstI64s,
    sources: ConstI32s,
    sums: ConstI64s,
    key: u64,
    first: i64,
    lengths: I32s,
    members: I32s,
    seen: I64s,
) -> int:
    """From random nodes, follow the speakers until one repeats: a seed anywhere on that chain would reach its start.

    Fills `lengths` and `members` with the chains from number `first`, while a longest one would still fit.
    `seen` is scratch that starts as zeros. Returns how many chains were drawn.
    """
    nodes: i64 = len(starts) - 1
    count: i64 = 0
    size: i64 = 0
    chain_key: u64
    node: i32
    with cython.nogil:
        while count < len(lengths) and size + nodes <= len(members):
            chain_key = draw(key, first + count)
            node = below(chain_key, nodes)
            lengths[count] = 0
            while node >= 0 and seen[node] != first + count + 1:
                seen[node] = first + count + 1
                members[size] = node
                size += 1
                lengths[count] += 1
                node = _speaker(starts, sources, sums, node, draw(chain_key, node))
            count += 1
    return count


def cover_chains(chains: ConstI32s, offsets: ConstI64s, members: ConstI32s, covered: I32s, gains: I64s) -> None:
    """Mark these chains covered, and take each new one off the gain of every node on it."""
    at: i64
    member: i64
    with cython.nogil:
        for at in range(len(chains)):
            poll(at)
            if not covered[chains[at]]:
                covered[chains[at]] = 1
                for member in range(offsets[chains[at]], offsets[chains[at] + 1]):
                    gains[members[member]] -= 1
