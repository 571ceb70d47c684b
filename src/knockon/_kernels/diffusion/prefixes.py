"""What every prefix of a list of seeds or blockers reaches under live edges, for about the cost of one cascade.

Each further seed only adds to the believers. So does each blocker that is let go, so blockers are taken backwards.
"""

import cython
from cython.cimports.knockon._kernels._c import ConstI32s, ConstI64s, I64s, i32, i64
from cython.cimports.knockon._kernels._random import draw
from cython.cimports.knockon._kernels.diffusion.runs import LiveEdgeRuns

from knockon._kernels import buffers
from knockon._kernels.diffusion.runs import NO_DEADLINE


class Prefixes:
    """It follows the numbered `runs`, whose setting has only fixed seeds."""

    def __init__(self, runs: LiveEdgeRuns, values: ConstI64s) -> None:
        nodes = len(values)
        self.runs = runs
        self.values = values
        self.is_blocked = buffers.raw(nodes)
        self.rounds_left = buffers.int32s(nodes)
        self.step = runs.deadline != NO_DEADLINE
        self.seed_rounds = runs.deadline + 1 if self.step else 1
        self.have_heard = buffers.int32s(nodes)
        self.hearers = 0
        self.queue = buffers.int32s(nodes)
        self.live = buffers.int32s(nodes + 1)

    def score(self, order: ConstI32s, blocking: cython.bint, number: i64, out: I64s) -> None:
        """Fill out[k] with the value that this run reaches with the first k of some distinct nodes, none a seed."""
        with cython.nogil:
            self.key = draw(self.runs.key, number)
            self.value = 0
            for at in range(len(order)):
                self.is_blocked[order[at]] = blocking
            for at in range(self.runs.fixed_seeds):
                self._seed(self.runs.believers[at])
            out[len(order) if blocking else 0] = self.value
            for at in range(len(order)):
                if blocking:
                    self._let_go(order[len(order) - 1 - at])
                    out[len(order) - 1 - at] = self.value
                else:
                    self._seed(order[at])
                    out[at + 1] = self.value
            for at in range(self.hearers):
                self.rounds_left[self.have_heard[at]] = 0
            self.hearers = 0

    def _seed(self, node: i32) -> None:
        if self._hears(node, self.seed_rounds):
            self._flood(node)

    def _let_go(self, node: i32) -> None:
        self.is_blocked[node] = False
        if self.rounds_left[node]:
            self.value += self.values[node]
            self._flood(node)

    def _hears(self, node: i32, rounds_left: i32) -> cython.bint:
        """Tell a node, and return whether it now believes earlier than it did."""
        if rounds_left <= self.rounds_left[node]:
            return False
        if not self.rounds_left[node]:
            self.have_heard[self.hearers] = node
            self.hearers += 1
            self.value += 0 if self.is_blocked[node] else self.values[node]
        self.rounds_left[node] = rounds_left
        return not self.is_blocked[node]

    def _flood(self, node: i32) -> None:
        """Spread from a believer along this run's live edges, breadth first, and add the new believers to `value`.

        `rounds_left` is 0 for a node that has not heard, and else one more than the rounds that it has left to spread.
        An edge uses up `step` rounds, which is 1 under a deadline and 0 without one.
        """
        head: i64 = 0
        tail: i64 = 1
        self.queue[0] = node
        while head < tail and self.rounds_left[self.queue[head]] > self.step:
            node = self.queue[head]
            head += 1
            for at in range(self.runs.append_live(node, self.key, self.live, 0)):
                if self._hears(self.live[at], self.rounds_left[node] - self.step):
                    self.queue[tail] = self.live[at]
                    tail += 1
