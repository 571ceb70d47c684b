"""Costs as the annealings of blockers take them: in units of a typical cost, with a price in place of a hard budget."""

from dataclasses import dataclass

import numpy as np

from knockon._data.arrays import Array
from knockon.choosing.effort import Effort
from knockon.choosing.problem import Problem


@dataclass(frozen=True)
class Pricing:
    """Each node's cost, the budget, the first price of a unit of cost, and the key of an annealing's random numbers."""

    costs: Array
    budget: float
    price: float
    key: int

    @classmethod
    def of(cls, problem: Problem, price: float, effort: Effort) -> "Pricing":
        """Scale a problem's costs and budget to a unit near the median cost.

        A node that is no candidate costs infinity.

        The unit is a power of two, so that sums of costs stay exact.
        """
        own_costs = problem.costs[problem.candidates]
        typical = float(np.median(own_costs[own_costs > 0])) if own_costs.any() else 1
        unit = 2 ** np.floor(np.log2(typical))
        costs = np.full(len(problem.graph), np.inf)
        costs[problem.candidates] = own_costs / unit
        return cls(costs, problem.budget / unit, price, effort.next_key())
