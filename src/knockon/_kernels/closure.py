"""The final believers of a cascade, kept up to date as seeds or blockers come and go, and searches over those.

Each believer has a stamp, its place in some valid order of believing, and slack, the support from earlier
believers beyond its need. A change costs only the edges of the nodes that it unsettles.
"""

import cython
from cython.cimports.knockon._kernels._c import (
    ConstI32s,
    ConstI64s,
    ConstU8s,
    I32s,
    I64s,
    U8s,
    below,
    draw,
    i32,
    i64,
    log,
    u8,
    u64,
    uniform,
)

from knockon._kernels import buffers

_FREE = cython.declare(u8, 0)
_SEED = cython.declare(u8, 1)
_BLOCKED = cython.declare(u8, 2)


@cython.cclass
class Closure:
    """Starts from distinct `seeds`. Chosen nodes are further seeds, or with `blocking`, blockers.

    The score is the `worth` of the believers, negated when blocking. Searches end early once stop[0] is set.
    """

    offsets: ConstI64s
    targets: ConstI32s
    weights: ConstI64s
    worth: ConstI64s
    stop: ConstU8s
    missing: I64s
    slack: I64s
    stamps: I64s
    roles: U8s
    queue: I32s
    chosen_role: u8
    clock: i64
    value: i64
    work: i64

    def __init__(
        self,
        offsets: ConstI64s,
        targets: ConstI32s,
        weights: ConstI64s,
        needed: ConstI64s,
        worth: ConstI64s,
        stop: ConstU8s,
        seeds: ConstI32s,
        blocking: bool,
    ) -> None:
        nodes: i64 = len(needed)
        at: i64
        self.offsets, self.targets, self.weights, self.worth, self.stop = offsets, targets, weights, worth, stop
        self.missing, self.slack, self.stamps = buffers.int64s(nodes), buffers.int64s(nodes), buffers.int64s(nodes)
        self.roles, self.queue = buffers.raw(nodes), buffers.int32s(nodes)
        self.chosen_role = _BLOCKED if blocking else _SEED
        with cython.nogil:
            for at in range(nodes):
                self.missing[at] = needed[at]
            for at in range(len(seeds)):
                self.roles[seeds[at]], self.stamps[seeds[at]], self.queue[at] = _SEED, -1, seeds[at]
            self._flood(len(seeds))

    def score(self) -> int:
        return self._score()

    def take_work(self) -> int:
        """The edges and nodes visited since this was last asked."""
        work, self.work = self.work, 0
        return work

    def copy_stamps(self, out: I64s) -> None:
        at: i64
        for at in range(len(out)):
            out[at] = self.stamps[at]

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def _score(self) -> i64:
        return -self.value if self.chosen_role == _BLOCKED else self.value

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1)
    def _flood(self, tail: i64) -> i32:
        """Make the queued nodes believers, and all who follow. A queued node's stamp is -1."""
        head: i64 = 0
        edge: i64
        node: i32
        other: i32
        while head < tail:
            node = self.queue[head]
            head += 1
            self.clock += 1
            self.stamps[node], self.slack[node] = self.clock, -self.missing[node]
            self.value += self.worth[node]
            self.work += 4 + self.offsets[node + 1] - self.offsets[node]
            for edge in range(self.offsets[node], self.offsets[node + 1]):
                other = self.targets[edge]
                self.missing[other] -= self.weights[edge]
                if (self.missing[other] <= 0) & (self.stamps[other] == 0) and self.roles[other] != _BLOCKED:
                    self.stamps[other], self.queue[tail] = -1, other
                    tail += 1
        return 0

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1)
    def _retract(self, node: i32) -> i32:
        """Unsettle a believer and all who leant on it, then let those with enough support left believe again."""
        head: i64 = 0
        tail: i64 = 1
        again: i64 = 0
        edge: i64
        lost: i64
        other: i32
        self.queue[0] = node
        while head < tail:
            node = self.queue[head]
            head += 1
            self.work += 4 + self.offsets[node + 1] - self.offsets[node]
            for edge in range(self.offsets[node], self.offsets[node + 1]):
                other = self.targets[edge]
                self.missing[other] += self.weights[edge]
                lost = self.weights[edge] * (self.stamps[other] > self.stamps[node])
                self.slack[other] -= lost
                if (self.slack[other] < 0) & (self.slack[other] + lost >= 0) and self.roles[other] == _FREE:
                    self.queue[tail] = other
                    tail += 1
        for head in range(tail):
            node = self.queue[head]
            self.value -= self.worth[node]
            self.stamps[node] = 0
            if self.missing[node] <= 0 and self.roles[node] != _BLOCKED:
                self.stamps[node], self.queue[again] = -1, node
                again += 1
        return self._flood(again)

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1)
    def _assign(self, node: i32, role: u8) -> i32:
        self.roles[node] = role
        self.work += 4
        if self.stamps[node]:
            if role == _BLOCKED or (role == _FREE and self.slack[node] < 0):
                return self._retract(node)
        elif role == _SEED or (role == _FREE and self.missing[node] <= 0):
            self.stamps[node], self.queue[0] = -1, node
            return self._flood(1)
        return 0

    def choose(self, nodes: ConstI32s, chosen: cython.bint) -> None:
        at: i64
        with cython.nogil:
            for at in range(len(nodes)):
                self._assign(nodes[at], self.chosen_role if chosen else _FREE)

    def fill(self, order: I32s) -> int:
        """Seed each node in turn that does not believe yet. They move to the front; returns their number."""
        count: i64 = 0
        at: i64
        with cython.nogil:
            for at in range(len(order)):
                if not self.stamps[order[at]]:
                    self._assign(order[at], _SEED)
                    order[count] = order[at]
                    count += 1
        return count

    def prune(self, seeds: I32s, at: i64, work: i64) -> int:
        """From `at`, replace with -1 each seed that all can do without, for about `work`; return where it stopped."""
        with cython.nogil:
            while at < len(seeds) and self.work < work and not self.stop[0]:
                self._assign(seeds[at], _FREE)
                if self.stamps[seeds[at]]:
                    seeds[at] = -1
                else:
                    self._assign(seeds[at], _SEED)
                at += 1
        return at

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-2)
    def _candidate(self, pool: ConstI32s, chosen: ConstI32s, key: u64) -> i32:
        """A node worth trying, or -1: from the pool, favouring its front, or two steps from a chosen node."""
        share: cython.double = uniform(draw(key, 0))
        kind: i64 = below(key, 3)
        node: i32 = pool[cython.cast(i64, len(pool) * (share if kind == 0 else share * share * share))]
        degree: i64
        step: i64
        if kind == 2 and len(chosen):
            node = chosen[below(draw(key, 0), len(chosen))]
            for step in range(1, 2 + below(draw(key, 3), 2)):
                degree = self.offsets[node + 1] - self.offsets[node]
                if degree:
                    node = self.targets[self.offsets[node] + below(draw(key, step), degree)]
        self.work += 8
        useful: cython.bint = (self.stamps[node] != 0) == (self.chosen_role == _BLOCKED)
        return node if useful and self.roles[node] == _FREE else -1

    def swap(
        self,
        chosen: I32s,
        pool: ConstI32s,
        temperature: cython.double,
        goal: i64,
        key: u64,
        work: i64,
        best: I32s,
        record: i64,
    ) -> int:
        """Replace random chosen nodes, each with a heat-bath draw among itself and a few others, for about `work`.

        A score above `record` is copied to `best`, and one of `goal` ends the search. Returns the record.
        """
        counter: u64 = 0
        slot: i64
        tried: i64
        old: i32
        new: i32
        node: i32
        merit: cython.double
        top: cython.double
        with cython.nogil:
            while self.work < work and record < goal and not self.stop[0]:
                counter += 2
                slot = below(draw(key, counter), len(chosen))
                old = new = chosen[slot]
                # Adding Gumbel noise and taking the largest is a draw with Boltzmann odds.
                top = self._score() - temperature * log(-log(uniform(draw(key, counter + 1))))
                self._assign(old, _FREE)
                for tried in range(16):  # noqa: B007
                    counter += 2
                    node = self._candidate(pool, chosen, draw(key, counter))
                    if node >= 0 and node != old and not self.stop[0]:
                        self._assign(node, self.chosen_role)
                        merit = self._score() - temperature * log(-log(uniform(draw(key, counter + 1))))
                        if merit > top:
                            top, new = merit, node
                        self._assign(node, _FREE)
                self._assign(new, self.chosen_role)
                chosen[slot] = new
                if self._score() > record:
                    record = self._score()
                    for slot in range(len(chosen)):
                        best[slot] = chosen[slot]
        return record

    def try_all(self, pool: ConstI32s, picks: I32s, best: I32s) -> int:
        """Copy to `best` the highest-scoring choice of that many nodes from the pool, and return its score."""
        size: i64 = len(best)
        record: i64 = -(1 << 62)
        depth: i64 = 0
        following: i64 = 0
        at: i64
        with cython.nogil:
            while True:
                if depth < size and following + size - depth <= len(pool):
                    picks[depth] = following
                    self._assign(pool[following], self.chosen_role)
                    depth, following = depth + 1, following + 1
                    continue
                if depth == size and self._score() > record:
                    record = self._score()
                    for at in range(size):
                        best[at] = pool[picks[at]]
                if depth == 0:
                    break
                depth -= 1
                self._assign(pool[picks[depth]], _FREE)
                following = picks[depth] + 1
        return record
