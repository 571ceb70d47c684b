"""The base of the annealings in which blockers have a price in place of a hard budget."""

import cython
from cython.cimports.knockon._kernels._c import ConstDoubles, i32, i64, u64
from cython.cimports.knockon._kernels._random import below, draw, log, uniform
from cython.cimports.knockon._kernels.metered import Metered

from knockon._kernels import buffers


class PricedAnnealer(Metered):
    """A subclass makes moves that trade the reach against the blockers' `cost`, at a `price` for each unit of cost.

    The price rises while the cost is above the `aim`, which is the budget at first, and falls while it is not. The
    temperature is a share of the price, so a cooling needs no other scale. Moves start from a node drawn from a set
    that the subclass keeps: the pool.
    """

    def __init__(self, costs: ConstDoubles, budget: float, price: float, key: int) -> None:
        super().__init__()
        self.costs = costs
        self.budget = self.aim = budget
        self.price = price
        self.cost = 0.0
        self.key = key
        self.draws = 0
        self.pool = buffers.int32s(len(costs))
        self.place_in_pool = buffers.int32s(len(costs))
        self.pool_size = 0

    def word(self) -> u64:
        """Draw the next 64 random bits."""
        self.draws += 1
        return draw(self.key, self.draws)

    def tolerance(self, heat: cython.double) -> cython.double:
        """Draw how much worse a move may make things and still be taken, by the rule of Metropolis."""
        return -heat * self.price * log(1 - uniform(self.word()))

    def steer_price(self, factor: cython.double) -> None:
        """Raise the price by this factor if the cost is above the aim, and else lower it."""
        self.price = self.price * factor if self.cost > self.aim else self.price / factor

    def draw_from_pool(self) -> i32:
        return self.pool[below(self.word(), self.pool_size)]

    def enter_pool(self, node: i32) -> None:
        self.pool[self.pool_size] = node
        self.place_in_pool[node] = self.pool_size
        self.pool_size += 1

    def leave_pool(self, node: i32) -> None:
        """Remove a node from the pool, by moving the last one into its place."""
        place: i64 = self.place_in_pool[node]
        self.pool_size -= 1
        self.pool[place] = self.pool[self.pool_size]
        self.place_in_pool[self.pool[place]] = place
