"""Who reaches whom in a directed graph, whose edges from v are targets[offsets[v]:offsets[v + 1]]."""

import cython
from cython.cimports.knockon._kernels._c import (
    ConstI32s,
    ConstI64s,
    I32s,
    I64s,
    U64s,
    count_bits,
    i32,
    i64,
    poll,
    u64,
)

BATCH = 512  # players per pass of `count_above`: one cache line of bits


def find_blocks(
    offsets: ConstI64s, targets: ConstI32s, blocks: I32s, lows: I32s, cursors: I64s, path: I32s, waiting: I32s
) -> int:
    """Number the strongly connected components so that no edge leads to an earlier one; return their count.

    Tarjan's algorithm (1972) with its own stack, in linear time. The last four arguments are zeroed scratch.
    While a node waits for its component, `blocks` holds minus the time of its visit.
    """
    nodes: i64 = len(blocks)
    clock: i32 = 0
    found: i32 = 0
    depth: i64 = -1
    waiters: i64 = 0
    steps: i64 = 0
    root: i64
    node: i32
    other: i32
    with cython.nogil:
        for root in range(nodes):
            if lows[root] == 0:
                depth, path[0] = 0, root
            while depth >= 0:
                steps += 1
                poll(steps)
                node = path[depth]
                if lows[node] == 0:
                    clock += 1
                    lows[node], blocks[node], cursors[node], waiting[waiters] = clock, -clock, offsets[node], node
                    waiters += 1
                if cursors[node] < offsets[node + 1]:
                    other = targets[cursors[node]]
                    if lows[other] == 0:
                        depth += 1
                        path[depth] = other  # this edge is looked at again on the way back
                        continue
                    if blocks[other] < 0:
                        lows[node] = min(lows[node], lows[other])
                    cursors[node] += 1
                    continue
                depth -= 1
                if lows[node] == -blocks[node]:
                    while blocks[node] < 0:
                        waiters -= 1
                        blocks[waiting[waiters]] = found
                    found += 1
        for root in range(nodes):
            blocks[root] = found - 1 - blocks[root]
    return found


def count_above(
    offsets: ConstI64s, targets: ConstI32s, block_of: ConstI32s, first: i64, bits: U64s, above: I64s
) -> None:
    """Add to `above` how many of the BATCH players from `first` are in or lead to each block. O(blocks + edges).

    Edges lead to later blocks, and `block_of` is ascending. `bits` has eight words per block; it starts and
    ends as zeros.
    """
    block: i64
    edge: i64
    word: i64
    count: i64
    at: i64
    with cython.nogil:
        for at in range(min(512, len(block_of) - first)):
            bits[8 * cython.cast(i64, block_of[first + at]) + (at >> 6)] |= cython.cast(u64, 1) << (at & 63)
        for block in range(block_of[first], len(above)):
            poll(block)
            count = 0
            for word in range(8):
                count += count_bits(bits[8 * block + word])
            if count == 0:
                continue
            above[block] += count
            for edge in range(offsets[block], offsets[block + 1]):
                at = 8 * cython.cast(i64, targets[edge])
                for word in range(8):
                    bits[at + word] |= bits[8 * block + word]
            for word in range(8):
                bits[8 * block + word] = 0
