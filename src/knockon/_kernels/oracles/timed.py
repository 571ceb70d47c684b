"""The believers of a threshold cascade at a deadline, kept up to date as seeds or blockers come and go.

Each round is a layer, which holds the support that every node still misses from those who believe by that round.
A layer depends only on the one before it, so a change passes through them once.
"""

import cython
from cython.cimports.knockon._kernels._c import ConstI32s, ConstI64s, i32, i64, u8
from cython.cimports.knockon._kernels.oracles._roles import BLOCKED, FREE, NODE_WORK, SEED
from cython.cimports.knockon._kernels.oracles.scorer import Scorer

from knockon._kernels import buffers
from knockon._kernels.protocols import CSR


class TimedClosure(Scorer):
    """Scores a choice as `Closure` does, but counts only those who believe by the round of the `deadline`."""

    def __init__(
        self,
        outgoing: CSR,
        needed: ConstI64s,
        worth: ConstI64s,
        seeds: ConstI32s,
        blocked: ConstI32s | None,
        deadline: i64,
    ) -> None:
        nodes: i64 = len(worth)
        super().__init__(nodes, blocked)
        self.offsets = outgoing.offsets
        self.targets = outgoing.neighbours
        self.weights = outgoing.weights
        self.worth = worth
        self.worlds = len(needed) // max(nodes, 1)
        self.deadline = deadline
        self.missing = buffers.int64s(len(needed) * deadline)
        self.changed = buffers.int32s(2 * (nodes + 1))
        self.current = 0
        with cython.nogil:
            for layer in range(self.worlds * deadline):
                for at in range(nodes):
                    self.missing[layer * nodes + at] = needed[layer // deadline * nodes + at]
            for at in range(len(seeds)):
                self.assign(seeds[at], SEED)

    def assign(self, node: i32, role: u8) -> None:
        is_set_free: cython.bint = role == FREE
        if not is_set_free:
            self.roles[node] = role
        for world in range(self.worlds):
            self._pass_through(world, node, is_set_free)
        self.roles[node] = role

    def _pass_through(self, world: i64, node: i32, is_set_free: cython.bint) -> None:
        """Carry a node's change of role through every round of one world, and update the score.

        The node gains its role or, if `is_set_free`, loses it. Either way, `roles` holds that role meanwhile.
        """
        nodes: i64 = len(self.roles)
        is_seed: cython.bint = self.roles[node] != BLOCKED
        sign: i64 = 1 if is_seed != is_set_free else -1
        count: i64 = is_seed
        self.changed[self.current] = node
        for layer in range(world * self.deadline, (world + 1) * self.deadline):
            believes_if_free: cython.bint = self.missing[layer * nodes + node] <= 0
            count = self._lend_support(layer * nodes, count, sign)
            if is_set_free:
                believes_if_free = self.missing[layer * nodes + node] <= 0
            self.changed[self.current + count] = node
            count += believes_if_free != is_seed
        for at in range(self.current, self.current + count):
            self.credit(self.changed[at], sign * self.worth[self.changed[at]])

    def _lend_support(self, base: i64, count: i64, sign: i64) -> i64:
        """Add the support of the `count` changed nodes to one round's layer, or take it away if the sign is -1.

        The nodes that this tips either way become the changed ones. Returns their number.
        """
        weighted: cython.bint = len(self.weights) > 0
        following: i64 = len(self.roles) + 1 - self.current
        tail: i64 = following
        self.work += NODE_WORK
        for at in range(self.current, self.current + count):
            node = self.changed[at]
            self.work += NODE_WORK + self.offsets[node + 1] - self.offsets[node]
            for edge in range(self.offsets[node], self.offsets[node + 1]):
                other = self.targets[edge]
                before = self.missing[base + other]
                after = before - (sign * self.weights[edge] if weighted else sign)
                self.missing[base + other] = after
                self.changed[tail] = other
                tail += ((before > 0) != (after > 0)) & (self.roles[other] == FREE)
        self.current = following
        return tail - following
