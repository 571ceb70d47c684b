"""Each node's row of a covering problem: who could help to convince it by a deadline, and by how much.

A root starts with a whole amount. In each round, a node passes what it got to those who influence it, to each the
share of its need that the edge supplies. No node holds more than the whole. If the root believes in time, the seeds
hold a whole between them. The reverse is true after one round, and wherever one neighbour is enough.
"""

import cython
from cython.cimports.knockon._kernels._c import ConstI32s, ConstI64s, I32s, I64s, i32, i64
from cython.cimports.knockon._kernels.metered import Metered

from knockon._kernels import buffers
from knockon._kernels.protocols import CSR


class RowTracer(Metered):
    """Builds each root's row: the nodes that could help to convince it within `rounds`, and by how much.

    The rows are appended to `members` and `amounts`. `needs` is the support that each node needs, or 0 if nobody can
    convince it. Work is counted in edges.
    """

    def __init__(self, incoming: CSR, needs: ConstI64s, rounds: i64, members: I32s, amounts: I64s) -> None:
        super().__init__()
        self.offsets = incoming.offsets
        self.tellers = incoming.neighbours
        self.weights = incoming.weights
        self.needs = needs
        self.rounds = rounds
        self.members = members
        self.amounts = amounts
        self.held = buffers.int64s(len(needs))
        self.fresh = buffers.int64s(len(needs))
        self.listeners = buffers.int32s(len(needs))
        self.speakers = buffers.int32s(len(needs))
        self.spoken = buffers.int64s(len(needs))
        self.used = self.listening = 0

    def trace(self, roots: ConstI32s, wholes: ConstI64s, ends: I64s, work: i64) -> int:
        """Append the rows of these roots until room may run out or `work` is reached, and return how many were done.

        ends[i] gets the position at which the row of roots[i] ends.
        """
        done: i64 = 0
        with cython.nogil:
            while done < len(roots) and self.work <= work and self.used + len(self.needs) <= len(self.members):
                self._trace_one(roots[done], wholes[roots[done]])
                ends[done] = self.used
                done += 1
        return done

    def _trace_one(self, root: i32, whole: i64) -> None:
        """Append one root's row, by passing the amount `whole` backwards along the edges, round by round."""
        first: i64 = self.used
        current: i64 = 0
        self._give(root, whole)
        while self.listening:
            speaking, self.listening = self.listening, 0
            for at in range(speaking):
                self.speakers[at] = self.listeners[at]
                self.spoken[at] = self.fresh[self.listeners[at]]
                self.fresh[self.listeners[at]] = 0
            for at in range(speaking if current < self.rounds else 0):
                self._pass_on(self.speakers[at], self.spoken[at], whole)
            current += 1
        for at in range(first, self.used):
            self.amounts[at] = self.held[self.members[at]]
            self.held[self.members[at]] = 0

    def _pass_on(self, node: i32, amount: i64, whole: i64) -> None:
        """Give each of a node's influencers the share of `amount` that its edge supplies of the node's need.

        Nobody comes to hold more than `whole`. Shares are rounded up, which keeps a bound true.
        """
        need: i64 = self.needs[node]
        for edge in range(self.offsets[node], self.offsets[node + 1] if need else 0):
            weight = min(self.weights[edge], need) if len(self.weights) else 1
            share = weight
            if amount != need and weight:
                share = min(1 + cython.cast(i64, cython.cast(cython.double, weight) / need * amount), amount)
            self._give(self.tellers[edge], min(share, whole - self.held[self.tellers[edge]]))
        self.work += 1 + self.offsets[node + 1] - self.offsets[node]

    def _give(self, node: i32, amount: i64) -> None:
        """Add an amount to what a node holds, list the node in the current row, and queue it to pass the amount on."""
        if amount and not self.held[node]:
            self.members[self.used] = node
            self.used += 1
        if amount and not self.fresh[node]:
            self.listeners[self.listening] = node
            self.listening += 1
        self.held[node] += amount
        self.fresh[node] += amount
