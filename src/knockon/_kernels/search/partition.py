"""Annealing a partition of the nodes into parts that only blockers lie between.

A part may hold several clusters, so its exposure is at least theirs. That spares a move any search for what it has cut
off. Each sweep ends by making every cluster a part of its own.
"""

import cython
from cython.cimports.knockon._kernels._c import ConstI32s, U8s, i32, i64
from cython.cimports.knockon._kernels._random import below
from cython.cimports.knockon._kernels.oracles._exposure import exposure
from cython.cimports.knockon._kernels.search.priced import PricedAnnealer

from knockon._kernels import buffers
from knockon._kernels.protocols import CSR, Exposures, Pricing

_BLOCKED = cython.declare(i32, -1)  # in place of a part
_UNSEEN = cython.declare(i32, -2)
_MOST_STRETCH = cython.declare(cython.double, 3)  # the most that the spring multiplies or divides the price by
_MOVE_WORK = cython.declare(i64, 8)  # beside its node's edges
_MOVES_PER_BLOCKER = cython.declare(i64, 12)  # in one sweep, or more if finding the clusters would outweigh them
_BLOCKING_ODDS = cython.declare(i64, 3)  # one move in this many blocks a random node


class PartitionAnnealer(PricedAnnealer):
    """The pool holds the blockers. A node of infinite cost is never blocked.

    Whenever a sweep ends within the budget and below the `record`, its blockers are marked in `best_blockers`.
    """

    def __init__(
        self, links: CSR, exposures: Exposures, blocked: ConstI32s, pricing: Pricing, best_blockers: U8s
    ) -> None:
        nodes = len(exposures.values)
        super().__init__(pricing.costs, pricing.budget, pricing.price, pricing.key)
        self.offsets, self.neighbours = links.offsets, links.neighbours
        self.masses, self.values, self.cases = exposures.masses, exposures.values, exposures.cases
        self.best_blockers = best_blockers
        self.record = float("inf")
        self.part_of, self.queue = buffers.int32s(nodes), buffers.int32s(nodes)
        self.merged_into = buffers.int32s(2 * nodes)
        self.part_masses, self.part_values = buffers.doubles(2 * nodes), buffers.doubles(2 * nodes)
        self.met_masses, self.met_values = buffers.doubles(2 * nodes), buffers.doubles(2 * nodes)
        self.met_costs, self.met_in = buffers.doubles(2 * nodes), buffers.int64s(2 * nodes)
        self.looks = self.parts = 0
        self.spring = 0.0
        for at in range(len(blocked)):
            self.part_of[blocked[at]] = _BLOCKED
            self.cost += self.costs[blocked[at]]
            self.enter_pool(blocked[at])
        self._find_clusters()

    def anneal(self, heat: cython.double, steering: cython.double, spring: cython.double, work: i64) -> None:
        """Make sweeps for about that much work. `steering` is the share by which the price moves per unit of work.

        Meanwhile each unit of cost above the aim raises the price that a move pays by the share `spring`, and each
        one below lowers it. Without that, the cost would swing widely.
        """
        nodes: i64 = len(self.part_of)
        self.spring = spring
        with cython.nogil:
            while self.work < work:
                work_before = self.work
                for _ in range(max(_MOVES_PER_BLOCKER * self.pool_size, nodes)):
                    if self.pool_size and below(self.word(), _BLOCKING_ODDS):
                        self._try_releasing(self.draw_from_pool(), heat)
                    else:
                        self._try_blocking(below(self.word(), nodes), heat)
                self._find_clusters()
                self.steer_price(1 + steering * (self.work - work_before))

    def _price_now(self) -> cython.double:
        """Return the price of a unit of cost, raised if the blockers cost more than the aim and lowered if less."""
        return self.price * min(max(1 + self.spring * (self.cost - self.aim), 1 / _MOST_STRETCH), _MOST_STRETCH)

    def _part(self, node: i32) -> i32:
        """Return the part of a node that is not blocked."""
        part: i32 = self.part_of[node]
        while self.merged_into[part] != part:
            part = self.merged_into[part]
        self.part_of[node] = part
        return part

    def _rise(self, part: i32, mass: cython.double, value: cython.double) -> cython.double:
        """Return what the exposure of a part would rise by, if it gained this mass and value."""
        before = exposure(self.part_masses[part], self.part_values[part], self.cases)
        return exposure(self.part_masses[part] + mass, self.part_values[part] + value, self.cases) - before

    def _try_blocking(self, node: i32, heat: cython.double) -> None:
        """Block a free node if the fall in exposure pays its price, within a random tolerance for this heat."""
        self.work += _MOVE_WORK
        if self.part_of[node] != _BLOCKED:
            fall = self._rise(self._part(node), -self.masses[node], -self.values[node])
            if fall + self._price_now() * self.costs[node] <= self.tolerance(heat):
                self._block(node)

    def _try_releasing(self, node: i32, heat: cython.double) -> None:
        """Try to release a blocker into one of the parts beside it, or into a new one.

        Each other part beside it is either merged with that one or has the node's neighbours in it blocked, whichever
        is cheaper.
        """
        count: i64 = self._meet_parts(node)
        choice: i64 = below(self.word(), 4 * count + 1) >> 2
        home: i32 = self.queue[choice] if choice < count else self._unused_part()
        mass, value = self.masses[node], self.values[node]
        rise = self._rise(home, mass, value) - self._price_now() * self.costs[node]
        for at in range(count):
            part = self.queue[at]
            if part != home:
                cutting = self._rise(part, -self.met_masses[part], -self.met_values[part])
                cutting += self._price_now() * self.met_costs[part]
                merging = self._rise(home, mass + self.part_masses[part], value + self.part_values[part])
                merging -= self._rise(home, mass, value) - self._rise(
                    part, -self.part_masses[part], -self.part_values[part]
                )
                rise += min(cutting, merging)
                if merging < cutting:
                    mass += self.part_masses[part]
                    value += self.part_values[part]
                    self.met_in[part] = 0  # which marks it for merging
        if rise <= self.tolerance(heat) and self.parts + 1 < len(self.merged_into):
            self._release(node, home, count)
            self.part_masses[home] += mass
            self.part_values[home] += value

    def _meet_parts(self, node: i32) -> i64:
        """List the parts beside a node in `queue`, with the totals of its neighbours in each; return their number."""
        count: i64 = 0
        self.looks += 1
        self.work += _MOVE_WORK + self.offsets[node + 1] - self.offsets[node]
        for edge in range(self.offsets[node], self.offsets[node + 1]):
            other = self.neighbours[edge]
            if self.part_of[other] != _BLOCKED:
                part = self._part(other)
                if self.met_in[part] != self.looks:
                    self.met_in[part] = self.looks
                    self.met_masses[part] = self.met_values[part] = self.met_costs[part] = 0
                    self.queue[count] = part
                    count += 1
                self.met_masses[part] += self.masses[other]
                self.met_values[part] += self.values[other]
                self.met_costs[part] += self.costs[other]
        self.work += 2 * count
        return count

    def _unused_part(self) -> i32:
        """Return the next unused part, made empty. It counts as used only once the caller raises `parts`."""
        self.merged_into[self.parts] = self.parts
        self.part_masses[self.parts] = self.part_values[self.parts] = 0
        return self.parts

    def _release(self, node: i32, home: i32, count: i64) -> None:
        """Unblock a node into the part `home`, merge the marked parts, and block its neighbours in the others."""
        self.parts += home == self.parts
        for at in range(count):
            if not self.met_in[self.queue[at]]:
                self.merged_into[self.queue[at]] = home
        self.part_of[node] = home
        self.cost -= self.costs[node]
        self.leave_pool(node)
        for edge in range(self.offsets[node], self.offsets[node + 1]):
            other = self.neighbours[edge]
            if self.part_of[other] != _BLOCKED and self._part(other) != home:
                self._block(other)

    def _block(self, node: i32) -> None:
        """Take a node out of its part, and add it to the blockers."""
        part: i32 = self._part(node)
        self.part_masses[part] -= self.masses[node]
        self.part_values[part] -= self.values[node]
        self.part_of[node] = _BLOCKED
        self.cost += self.costs[node]
        self.enter_pool(node)

    def _find_clusters(self) -> None:
        """Make each cluster a part, and keep the blockers if they set a record."""
        total: cython.double = 0
        self.parts = 0
        for node in range(len(self.part_of)):
            self.part_of[node] = _BLOCKED if self.part_of[node] == _BLOCKED else _UNSEEN
        for node in range(len(self.part_of)):
            if self.part_of[node] == _UNSEEN:
                part = self._unused_part()
                self.parts += 1
                self._fill(node, part)
                total += exposure(self.part_masses[part], self.part_values[part], self.cases)
        self.work += 2 * len(self.part_of) + len(self.neighbours)
        if self.cost <= self.budget and total < self.record:
            self.record = total
            for node in range(len(self.part_of)):
                self.best_blockers[node] = self.part_of[node] == _BLOCKED

    def _fill(self, root: i32, part: i32) -> None:
        """Give a part all the unseen nodes that a root is joined to."""
        head: i64 = 0
        tail: i64 = 1
        self.queue[0] = root
        self.part_of[root] = part
        while head < tail:
            node = self.queue[head]
            head += 1
            self.part_masses[part] += self.masses[node]
            self.part_values[part] += self.values[node]
            for edge in range(self.offsets[node], self.offsets[node + 1]):
                if self.part_of[self.neighbours[edge]] == _UNSEEN:
                    self.part_of[self.neighbours[edge]] = part
                    self.queue[tail] = self.neighbours[edge]
                    tail += 1
