"""Annealing the region that a threshold cascade is given up to, so that the ring around it fits the budget.

The ring is all those outside the region who would get enough support from within it. If the ring is blocked, nobody
outside the region believes.
"""

import cython
from cython.cimports.knockon._kernels._c import ConstDoubles, ConstI32s, ConstI64s, U8s, i32, i64
from cython.cimports.knockon._kernels.search.priced import PricedAnnealer

from knockon._kernels import buffers
from knockon._kernels.protocols import CSR, Pricing

_MOVE_WORK = cython.declare(i64, 8)  # beside its node's edges
_WIDEST_PRICE = cython.declare(cython.double, 1e9)  # the price stays within this factor of the first one


class RingAnnealer(PricedAnnealer):
    """The region starts as the `seeds`, which never leave it. The pool holds its other nodes and the ring.

    Whenever the ring fits the budget around a region of less value than the `record`, it is marked in `best_ring`.
    """

    def __init__(
        self, outgoing: CSR, needs: ConstI64s, values: ConstDoubles, seeds: ConstI32s, pricing: Pricing, best_ring: U8s
    ) -> None:
        super().__init__(pricing.costs, pricing.budget, pricing.price, pricing.key)
        self.offsets, self.targets, self.weights = outgoing.offsets, outgoing.neighbours, outgoing.weights
        self.values = values
        self.best_ring = best_ring
        self.first_price = self.price
        self.is_inside = buffers.raw(len(needs))
        self.missing = buffers.int64s(len(needs))
        self.missing[:] = needs  # type: ignore[call-overload]
        self.value = 0.0
        self.record = float("inf")
        self.is_record_unmarked = False
        for at in range(len(seeds)):
            self.is_inside[seeds[at]] = True
        for at in range(len(seeds)):
            self._lend_support(seeds[at], 1)
        self._note_record()

    def anneal(self, heat: cython.double, steering: cython.double, work: i64) -> None:
        """Make moves for about that much work. `steering` is the share by which the price moves in one sweep."""
        with cython.nogil:
            while self.work < work and self.pool_size:
                node = self.draw_from_pool()
                self.work += _MOVE_WORK + self.offsets[node + 1] - self.offsets[node]
                if self._rise(node) <= self.tolerance(heat):
                    self._flip(node)
                if self.first_price / _WIDEST_PRICE < self.price < self.first_price * _WIDEST_PRICE:
                    self.steer_price(1 + steering / (self.pool_size + 1))
            self._mark_record()

    def _rise(self, node: i32) -> cython.double:
        """Return what moving a node into the region, or out of it, would add to its value and the ring's price."""
        is_leaving: cython.bint = self.is_inside[node] > 0
        cost: cython.double = -self.costs[node] if self.missing[node] <= 0 else 0
        for edge in range(self.offsets[node], self.offsets[node + 1]):
            other = self.targets[edge]
            weight = self.weights[edge] if len(self.weights) else 1
            without = self.missing[other] + weight * is_leaving
            is_tipped_by_it: cython.bint = (without > 0) & (without <= weight) & (not self.is_inside[other])
            cost += self.costs[other] * is_tipped_by_it
        rise = self.values[node] + self.price * cost
        return -rise if is_leaving else rise

    def _flip(self, node: i32) -> None:
        """Move a node into the region or out of it, and update the region's value and the ring."""
        sign: i64 = -1 if self.is_inside[node] else 1
        if sign > 0 or self.missing[node] <= 0:  # else the move can only improve on the record
            self._mark_record()
        self.is_inside[node] = sign > 0
        self.value += sign * self.values[node]
        if self.missing[node] <= 0:
            self.cost -= sign * self.costs[node]
        else:
            self.leave_pool(node)
        self._lend_support(node, sign)
        self._note_record()

    def _lend_support(self, node: i32, sign: i64) -> None:
        """Give a node's support to its neighbours, or take it back if the sign is -1, and keep the ring up to date."""
        for edge in range(self.offsets[node], self.offsets[node + 1]):
            other = self.targets[edge]
            was_tipped: cython.bint = self.missing[other] <= 0
            self.missing[other] -= sign * (self.weights[edge] if len(self.weights) else 1)
            if was_tipped != (self.missing[other] <= 0) and not self.is_inside[other]:
                self.cost += sign * self.costs[other]
                if was_tipped:
                    self.leave_pool(other)
                else:
                    self.enter_pool(other)

    def _note_record(self) -> None:
        """Take the region's value as the record if it is the lowest yet whose ring fits the budget."""
        if self.cost <= self.budget and self.value < self.record:
            self.record = self.value
            self.is_record_unmarked = True

    def _mark_record(self) -> None:
        """Copy the ring if it holds the record. This waits until it must, since records often come in a row."""
        if self.is_record_unmarked:
            self.best_ring[:] = 0  # type: ignore[index]
            for at in range(self.pool_size):
                self.best_ring[self.pool[at]] = not self.is_inside[self.pool[at]]
            self.work += self.pool_size
        self.is_record_unmarked = False
