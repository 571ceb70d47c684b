"""The final believers of a threshold cascade, kept up to date as seeds or blockers come and go.

Each believer has a stamp, its place in some valid order of believing, and slack, the support from earlier believers
beyond its need. A change costs only the edges of the nodes that it unsettles.
"""

import cython
from cython.cimports.knockon._kernels._c import ConstI32s, ConstI64s, I64s, i32, i64, u8
from cython.cimports.knockon._kernels.oracles._roles import BLOCKED, FREE, NODE_WORK, SEED
from cython.cimports.knockon._kernels.oracles.scorer import Scorer

from knockon._kernels import buffers
from knockon._kernels.protocols import CSR

# Stamps other than a believer's, which run from 1.
_DOUBTING = cython.declare(i64, 0)
_QUEUED = cython.declare(i64, -1)


class Closure(Scorer):
    """Scores a choice by the total `worth` of those who believe in the end. The `seeds` must be distinct.

    `needed` may hold several worlds, one after another, each with a need for every node. The score is then their sum.
    A world goes by its offset, `base`, and a node within one is a cell. One that needs nothing is a first case of
    its world, and may be blocked.
    """

    def __init__(
        self, outgoing: CSR, needed: ConstI64s, worth: ConstI64s, seeds: ConstI32s, blocked: ConstI32s | None
    ) -> None:
        nodes: i64 = len(worth)
        base: i64 = 0
        super().__init__(nodes, blocked)
        self.offsets = outgoing.offsets
        self.targets = outgoing.neighbours
        self.weights = outgoing.weights
        self.worth = worth
        self.missing = buffers.int64s(len(needed))
        self.slack = buffers.int64s(len(needed))
        self.stamps = buffers.int64s(len(needed))
        self.queue = buffers.int32s(nodes)
        self.clock = 0
        with cython.nogil:
            for at in range(len(needed)):
                self.missing[at] = needed[at]
            while base < len(needed):
                tail: i64 = len(seeds)
                for at in range(len(seeds)):
                    self.roles[seeds[at]] = SEED
                    self.stamps[base + seeds[at]] = _QUEUED
                    self.queue[at] = seeds[at]
                for at in range(nodes):
                    if needed[base + at] <= 0 and self.roles[at] == FREE:
                        self.stamps[base + at] = _QUEUED
                        self.queue[tail] = at
                        tail += 1
                self._flood(base, tail)
                base += nodes

    def copy_stamps(self, out: I64s) -> None:
        """Give each believer's place in a valid order of believing, from 1, and 0 for the others."""
        for at in range(len(out)):
            out[at] = self.stamps[at]

    def would_matter(self, node: i32) -> cython.bint:
        """Tell whether a node is free and, in some world, is a doubter that could be seeded or a believer to block."""
        cell: i64 = node
        while self.roles[node] == FREE and cell < len(self.stamps):
            if (self.stamps[cell] != _DOUBTING) == (self.chosen_role == BLOCKED):
                return True
            cell += len(self.roles)
        return False

    def assign(self, node: i32, role: u8) -> None:
        """Give a node a role, and spread or retract belief from it in every world."""
        base: i64 = 0
        self.roles[node] = role
        while base < len(self.stamps):
            self.work += NODE_WORK
            if self.stamps[base + node] != _DOUBTING:
                if role == BLOCKED or (role == FREE and self.slack[base + node] < 0):
                    self._retract(base, node)
            elif role == SEED or (role == FREE and self.missing[base + node] <= 0):
                self.stamps[base + node] = _QUEUED
                self.queue[0] = node
                self._flood(base, 1)
            base += len(self.roles)

    def _flood(self, base: i64, tail: i64) -> None:
        """Make believers of the nodes in queue[:tail], and of all who follow them."""
        weighted: cython.bint = len(self.weights) > 0
        head: i64 = 0
        while head < tail:
            node = self.queue[head]
            head += 1
            self.clock += 1
            self.stamps[base + node] = self.clock
            self.slack[base + node] = -self.missing[base + node]
            self.credit(node, self.worth[node])
            self.work += NODE_WORK + self.offsets[node + 1] - self.offsets[node]
            for edge in range(self.offsets[node], self.offsets[node + 1]):
                cell = base + self.targets[edge]
                self.missing[cell] -= self.weights[edge] if weighted else 1
                is_tipped: cython.bint = (self.missing[cell] <= 0) & (self.stamps[cell] == _DOUBTING)
                if is_tipped and self.roles[self.targets[edge]] != BLOCKED:
                    self.stamps[cell] = _QUEUED
                    self.queue[tail] = self.targets[edge]
                    tail += 1

    def _retract(self, base: i64, node: i32) -> None:
        """Unsettle a believer and all who leant on it, then let those with enough support left believe again."""
        weighted: cython.bint = len(self.weights) > 0
        head: i64 = 0
        tail: i64 = 1
        supported: i64 = 0
        self.queue[0] = node
        while head < tail:
            node = self.queue[head]
            head += 1
            stamp = self.stamps[base + node]
            self.work += NODE_WORK + self.offsets[node + 1] - self.offsets[node]
            for edge in range(self.offsets[node], self.offsets[node + 1]):
                cell = base + self.targets[edge]
                weight = self.weights[edge] if weighted else 1
                self.missing[cell] += weight
                # Only a later believer leant on this one. A product spares an unpredictable branch.
                lost: i64 = weight * (self.stamps[cell] > stamp)
                self.slack[cell] -= lost
                falls_short: cython.bint = (self.slack[cell] < 0) & (self.slack[cell] + lost >= 0)
                if falls_short and self.roles[self.targets[edge]] == FREE:
                    self.queue[tail] = self.targets[edge]
                    tail += 1
        for head in range(tail):
            node = self.queue[head]
            self.credit(node, -self.worth[node])
            self.stamps[base + node] = _DOUBTING
            if self.missing[base + node] <= 0 and self.roles[node] != BLOCKED:
                self.stamps[base + node] = _QUEUED
                self.queue[supported] = node
                supported += 1
        self._flood(base, supported)
