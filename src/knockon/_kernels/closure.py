"""The final believers of a threshold cascade, kept up to date as seeds or blockers come and go.

Each believer has a stamp, its place in some valid order of believing, and slack, the support from earlier believers
beyond its need. A change costs only the edges of the nodes that it unsettles. closure.pxd declares the C types.
"""

import cython
from cython.cimports.knockon._kernels._c import ConstI32s, ConstI64s, ConstU8s, I32s, I64s, U8s, i32, i64, u8

from knockon._kernels import buffers
from knockon._kernels.protocols import Lists

# Roles.
_FREE = cython.declare(u8, 0)
_SEED = cython.declare(u8, 1)
_BLOCKED = cython.declare(u8, 2)
# Stamps other than a believer's, which run from 1.
_DOUBTING = cython.declare(i64, 0)
_QUEUED = cython.declare(i64, -1)

_NODE_WORK = cython.declare(i64, 4)  # visiting a node takes about as long as this many edges


class Closure:
    """It starts from distinct `seeds`. The nodes that are then chosen are further seeds or, with `blocking`, blockers.

    `score` is the total `worth` of the believers; a search for blockers gives negative worths, so that higher is always
    better. `work` counts the edges and nodes that were visited.
    """

    def __init__(self, outgoing: Lists, needed: ConstI64s, worth: ConstI64s, seeds: ConstI32s, blocking: bool) -> None:
        nodes: i64 = len(needed)
        at: i64
        self.offsets = outgoing.offsets
        self.targets = outgoing.neighbours
        self.weights = outgoing.weights_or_ones()
        self.worth = worth
        self.missing: I64s = buffers.int64s(nodes)
        self.slack: I64s = buffers.int64s(nodes)
        self.stamps: I64s = buffers.int64s(nodes)
        self.roles: U8s = buffers.raw(nodes)
        self.queue: I32s = buffers.int32s(nodes)
        self.chosen_role = _BLOCKED if blocking else _SEED
        self.clock = self.score = self.work = 0
        with cython.nogil:
            for at in range(nodes):
                self.missing[at] = needed[at]
            for at in range(len(seeds)):
                self.roles[seeds[at]] = _SEED
                self.stamps[seeds[at]] = _QUEUED
                self.queue[at] = seeds[at]
            self._flood(len(seeds))

    def take_work(self) -> int:
        """The work since this was last asked."""
        work = self.work
        self.work = 0
        return work

    def copy_stamps(self, out: I64s) -> None:
        """Give each believer's place in a valid order of believing, from 1, and 0 for the others."""
        at: i64
        for at in range(len(out)):
            out[at] = self.stamps[at]

    def choose_all(self, nodes: ConstI32s) -> None:
        at: i64
        with cython.nogil:
            for at in range(len(nodes)):
                self.choose(nodes[at])

    def release_all(self, nodes: ConstI32s) -> None:
        at: i64
        with cython.nogil:
            for at in range(len(nodes)):
                self.release(nodes[at])

    def fill(self, order: I32s) -> int:
        """Seed each node in turn that does not believe yet. They move to the front of `order`; returns their number."""
        count: i64 = 0
        at: i64
        with cython.nogil:
            for at in range(len(order)):
                if self.stamps[order[at]] == _DOUBTING:
                    self.choose(order[at])
                    order[count] = order[at]
                    count += 1
        return count

    def prune(self, seeds: I32s, at: i64, work: i64, stop: ConstU8s) -> int:
        """From `at`, release each seed that believes anyway, and put -1 in its place.

        It goes on for about `work`, or until stop[0] is set, and returns where it stopped.
        """
        with cython.nogil:
            while at < len(seeds) and self.work < work and not stop[0]:
                self.release(seeds[at])
                if self.stamps[seeds[at]] == _DOUBTING:
                    self.choose(seeds[at])
                else:
                    seeds[at] = -1
                at += 1
        return at

    def choose(self, node: i32) -> int:
        return self._assign(node, self.chosen_role)

    def release(self, node: i32) -> int:
        return self._assign(node, _FREE)

    def would_matter(self, node: i32) -> cython.bint:
        """Whether the node is free, and choosing it would change who believes."""
        believes: cython.bint = self.stamps[node] != _DOUBTING
        return believes == (self.chosen_role == _BLOCKED) and self.roles[node] == _FREE

    def _assign(self, node: i32, role: u8) -> int:
        self.roles[node] = role
        self.work += _NODE_WORK
        if self.stamps[node] != _DOUBTING:
            if role == _BLOCKED or (role == _FREE and self.slack[node] < 0):
                self._retract(node)
        elif role == _SEED or (role == _FREE and self.missing[node] <= 0):
            self.stamps[node] = _QUEUED
            self.queue[0] = node
            self._flood(1)
        return 0

    def _flood(self, tail: i64) -> int:
        """Make believers of the nodes in queue[:tail], and of all who follow them."""
        head: i64 = 0
        edge: i64
        node: i32
        other: i32
        is_tipped: cython.bint
        while head < tail:
            node = self.queue[head]
            head += 1
            self.clock += 1
            self.stamps[node] = self.clock
            self.slack[node] = -self.missing[node]
            self.score += self.worth[node]
            self.work += _NODE_WORK + self.offsets[node + 1] - self.offsets[node]
            for edge in range(self.offsets[node], self.offsets[node + 1]):
                other = self.targets[edge]
                self.missing[other] -= self.weights[edge]
                is_tipped = (self.missing[other] <= 0) & (self.stamps[other] == _DOUBTING)
                if is_tipped and self.roles[other] != _BLOCKED:
                    self.stamps[other] = _QUEUED
                    self.queue[tail] = other
                    tail += 1
        return 0

    def _retract(self, node: i32) -> int:
        """Unsettle a believer and all who leant on it, then let those with enough support left believe again."""
        head: i64 = 0
        tail: i64 = 1
        supported: i64 = 0
        edge: i64
        lost: i64
        other: i32
        falls_short: cython.bint
        self.queue[0] = node
        while head < tail:
            node = self.queue[head]
            head += 1
            self.work += _NODE_WORK + self.offsets[node + 1] - self.offsets[node]
            for edge in range(self.offsets[node], self.offsets[node + 1]):
                other = self.targets[edge]
                self.missing[other] += self.weights[edge]
                # Only a later believer leant on this one. A product spares an unpredictable branch.
                lost = self.weights[edge] * (self.stamps[other] > self.stamps[node])
                self.slack[other] -= lost
                falls_short = (self.slack[other] < 0) & (self.slack[other] + lost >= 0)
                if falls_short and self.roles[other] == _FREE:
                    self.queue[tail] = other
                    tail += 1
        for head in range(tail):
            node = self.queue[head]
            self.score -= self.worth[node]
            self.stamps[node] = _DOUBTING
            if self.missing[node] <= 0 and self.roles[node] != _BLOCKED:
                self.stamps[node] = _QUEUED
                self.queue[supported] = node
                supported += 1
        return self._flood(supported)
