"""Trying every choice of some size, depth first, so that each step changes one node."""

import cython
from cython.cimports.knockon._kernels._c import ConstI32s, I32s, i64
from cython.cimports.knockon._kernels.closure import Closure

from knockon._kernels import buffers


def try_all(closure: Closure, pool: ConstI32s, best: I32s) -> int:
    """Fill `best` with the highest-scoring choice of that many nodes from the pool, and return its score."""
    size: i64 = len(best)
    picks: I32s = buffers.int32s(size)  # places in the pool, ascending
    depth: i64 = 0
    next_pick: i64 = 0
    record: i64 = -(1 << 62)
    at: i64
    with cython.nogil:
        while True:
            while depth < size and size - depth <= len(pool) - next_pick:
                picks[depth] = next_pick
                closure.choose(pool[next_pick])
                depth += 1
                next_pick += 1
            if depth == size and closure.score > record:
                record = closure.score
                for at in range(size):
                    best[at] = pool[picks[at]]
            if depth == 0:
                break
            depth -= 1
            closure.release(pool[picks[depth]])
            next_pick = picks[depth] + 1
    return record
