"""Annealing an order of the nodes, in which a node is a seed if too little of its support precedes it.

Any order thus gives a set that reaches everyone. Node v's neighbours, in either direction, are
others[offsets[v]:offsets[v + 1]]; `gives` is v's weight on each, and `gets` theirs on v.
"""

import cython
from cython.cimports.knockon._kernels._c import (
    ConstDoubles,
    ConstI32s,
    ConstI64s,
    ConstU8s,
    Doubles,
    I32s,
    I64s,
    below,
    draw,
    i32,
    i64,
    u64,
    uniform,
)


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(-1)
def _sort(keys: I64s, count: i64) -> i32:
    """Shellsort, which suits short lists."""
    gap: i64 = 1
    start: i64
    at: i64
    key: i64
    while 10 * gap < count:
        gap = 4 * gap + 1
    while gap:
        for start in range(gap, count):
            key, at = keys[start], start
            while at >= gap and keys[at - gap] > key:
                keys[at] = keys[at - gap]
                at -= gap
            keys[at] = key
        gap >>= 2
    return 0


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _short_by(deficit: i64, per_weight: cython.double, most: i64) -> i64:
    """A deficit in neighbours of average weight, rounded up, and at most `most`."""
    neighbours: cython.double = deficit * per_weight
    return 0 if deficit <= 0 else most if neighbours >= most else 1 + cython.cast(i64, neighbours * 0.999999)


def anneal(
    offsets: ConstI64s,
    others: ConstI32s,
    gives: ConstI64s,
    gets: ConstI64s,
    needed: ConstI64s,
    per_weight: ConstDoubles,
    odds: ConstDoubles,
    sweeps: i64,
    key: u64,
    stop: ConstU8s,
    places: I32s,
    deficits: I64s,
    keys: I64s,
    sums: Doubles,
) -> None:
    """Re-insert each node among its neighbours `sweeps` times, and leave each one's deficit. O(d log d) per move.

    A gap is drawn with the product of odds[k] over the node and its neighbours, k being how short each would
    fall. `places` lie in 0..2**30. `keys` and `sums` are scratch, longer than any list.
    """
    most: i64 = len(odds) - 1
    counter: u64 = 0
    node: i64
    first: i64
    degree: i64
    edge: i64
    gap: i64
    gaps: i64
    deficit: i64
    low: i64
    high: i64
    other: i32
    chance: cython.double
    total: cython.double
    with cython.nogil:
        for node in range(len(places)):
            deficits[node] = needed[node]
            for edge in range(offsets[node], offsets[node + 1]):
                deficits[node] -= gets[edge] * (places[others[edge]] < places[node])
        while sweeps:
            sweeps -= 1
            for node in range(len(places)):
                if stop[0]:
                    break
                first, degree = offsets[node], offsets[node + 1] - offsets[node]
                # Put the node in front of all its neighbours, then pass them one by one.
                for edge in range(first, first + degree):
                    other = others[edge]
                    deficits[other] -= gives[edge] * (places[other] <= places[node])
                    keys[edge - first] = cython.cast(i64, places[other]) << 32 | edge - first
                _sort(keys, degree)
                deficit, chance, total, gaps = needed[node], 1, 0, 0
                while True:
                    total += chance * odds[_short_by(deficit, per_weight[node], most)]
                    sums[gaps] = total
                    if gaps == degree or chance < 1e-60:
                        break
                    edge = first + (keys[gaps] & 0x7FFFFFFF)
                    other = others[edge]
                    deficit -= gets[edge]
                    chance *= (
                        odds[_short_by(deficits[other] + gives[edge], per_weight[other], most)]
                        / odds[_short_by(deficits[other], per_weight[other], most)]
                    )
                    gaps += 1

                counter += 2
                total *= uniform(draw(key, counter))
                gap = 0
                while gap < gaps and sums[gap] <= total:
                    gap += 1
                low = keys[gap - 1] >> 32 if gap else 0
                high = keys[gap] >> 32 if gap < degree else 1 << 30
                places[node] = low + (high - low + 3) // 4 + below(draw(key, counter + 1), (high - low) // 2)
                deficit = needed[node]
                for edge in range(first, first + degree):
                    other = others[edge]
                    deficits[other] += gives[edge] * (places[other] <= places[node])
                    deficit -= gets[edge] * (places[other] < places[node])
                deficits[node] = deficit
