"""For how long nodes that had yet to adopt were exposed to neighbours who had."""

import cython
from cython.cimports.knockon._kernels._c import ConstI32s, ConstI64s, I32s, I64s, i32, i64, poll, u64
from cython.cimports.knockon._kernels._random import below, draw

from knockon._kernels import buffers
from knockon._kernels.protocols import CSR, Cascades


class RiskCounter:
    """Goes along the edges that leave the adopters of some cascades, which is all that it costs. It serves one thread.

    A node is at risk from the period after its cascade's first, up to the one in which it adopts or the last.
    """

    def __init__(self, outgoing: CSR) -> None:
        self.offsets = outgoing.offsets
        self.targets = outgoing.neighbours
        self.node_count = len(outgoing.offsets) - 1
        self.spared = buffers.int32s(self.node_count)
        self.seen = buffers.int32s(self.node_count)
        self.place_of = buffers.int32s(self.node_count)

    def count(self, cascades: Cascades, at_least: I64s, adopted: I64s) -> None:
        """Add to at_least[k] the periods at risk with k or more adopting neighbours.

        Add to adopted[k] the adoptions with just k, after a cascade's first period.
        """
        starts: ConstI64s = cascades.starts
        nodes: ConstI32s = cascades.nodes
        periods: ConstI32s = cascades.periods
        last: i32 = cascades.last
        with cython.nogil:
            for cascade in range(len(starts) - 1):
                start, end = starts[cascade], starts[cascade + 1]
                at_least[0] += self.node_count * (last - periods[start])
                for at in range(start, end):
                    self.spared[nodes[at]] = last - periods[at]
                    at_least[0] -= last - periods[at]
                edges: i64 = 0
                for at in range(start, end):
                    poll(at)
                    edges += self._expose(nodes[at], at_least)
                for at in range(start, end):
                    adopted[self.seen[nodes[at]]] += periods[at] > periods[start]
                    self.spared[nodes[at]] = 0
                self._forget(nodes, start, end, edges)

    def list_followers(self, cascades: Cascades, offsets: I64s, followers: I32s, holding_out: I32s) -> None:
        """List for each adopter the places of its neighbours who adopted later, as in a CSR.

        Count in `holding_out` its neighbours who were still at risk after the period that follows its own.
        """
        starts: ConstI64s = cascades.starts
        nodes: ConstI32s = cascades.nodes
        periods: ConstI32s = cascades.periods
        last: i32 = cascades.last
        count: i64 = 0
        with cython.nogil:
            for cascade in range(len(starts) - 1):
                start, end = starts[cascade], starts[cascade + 1]
                for at in range(start, end):
                    self.place_of[nodes[at]] = at + 1
                for at in range(start, end):
                    poll(at)
                    for edge in range(self.offsets[nodes[at]], self.offsets[nodes[at] + 1]):
                        place = self.place_of[self.targets[edge]] - 1
                        age = (last if place < 0 else periods[place]) - periods[at]
                        holding_out[at] += age > (place >= 0)
                        if place >= 0 and age > 0:
                            followers[count] = place
                            count += 1
                    offsets[at + 1] = count
                for at in range(start, end):
                    self.place_of[nodes[at]] = 0

    def _expose(self, adopter: i32, at_least: I64s) -> i64:
        """Count an adopter as seen by those of its neighbours who are still at risk, and return its degree."""
        remaining: i32 = self.spared[adopter]
        for edge in range(self.offsets[adopter], self.offsets[adopter + 1]):
            other = self.targets[edge]
            periods_left = max(remaining - self.spared[other], 0)
            self.seen[other] += periods_left > 0
            at_least[self.seen[other]] += periods_left
        return self.offsets[adopter + 1] - self.offsets[adopter]

    def _forget(self, nodes: ConstI32s, start: i64, end: i64, edges: i64) -> None:
        """Clear what was seen along the `edges` of nodes[start:end], or everywhere if that is less work."""
        if edges > self.node_count // 8:
            for node in range(self.node_count):
                self.seen[node] = 0
        else:
            for at in range(start, end):
                for edge in range(self.offsets[nodes[at]], self.offsets[nodes[at] + 1]):
                    self.seen[self.targets[edge]] = 0


def shuffle_followers(starts: ConstI64s, periods: ConstI32s, nodes: I32s, key: u64) -> None:
    """Put in a random order those nodes of each cascade who adopted after its first period."""
    with cython.nogil:
        for cascade in range(len(starts) - 1):
            end = starts[cascade + 1]
            for at in range(starts[cascade], end):
                if periods[at] > periods[starts[cascade]]:
                    other = at + below(draw(key, at), end - at)
                    nodes[at], nodes[other] = nodes[other], nodes[at]
