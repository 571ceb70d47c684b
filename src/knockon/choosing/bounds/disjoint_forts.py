"""The bound on seeds that comes by default, for a small part of the effort."""

import math
from dataclasses import dataclass
from functools import partial

import numpy as np

from knockon._data.arrays import Array
from knockon.choosing.bounds.cuts import Cut, Forts, highest_fort
from knockon.choosing.effort import CALL_WORK, Effort
from knockon.choosing.problem import Problem

_ROUNDING = 1e-9  # the share by which a sum of floats may be off


@dataclass(frozen=True)
class DisjointForts:
    """A bound from forts that share no nodes, each of which needs seeds of its own.

    A fort that does not get its seeds has no other believers. So the seeds must be shared out among the forts.
    """

    rounds: int = 3  # each looks among the nodes that the earlier ones left

    def supports(self, problem: Problem) -> bool:
        return problem.is_seeding_by_fixed_rule

    def __call__(self, problem: Problem, effort: Effort) -> float:
        (forts,) = effort.run([partial(self._disjoint, problem)])
        costs, values = _running_totals(problem, forts)
        beside_forts = problem.total_value - values[-1]
        slack = _ROUNDING * problem.total_value
        if problem.has_target:
            cost = np.interp(problem.target - beside_forts - slack, values, costs)
            return math.ceil(float(cost) * (1 - _ROUNDING))
        reach: int = math.floor(beside_forts + np.interp(problem.budget * (1 + _ROUNDING), costs, values) + slack)
        return min(reach, problem.oracle.reach_of(problem.candidates))

    def _disjoint(self, problem: Problem, effort: Effort) -> list[Cut]:
        """Return forts that share no nodes, preferring those with few members for each seed that they need."""
        forts = Forts(problem)
        chosen = [Cut(node, 1) for node in forts.lone[:, None]]
        prices = np.zeros(len(problem.graph))  # infinite once a node is taken
        prices[forts.lone] = math.inf
        for done in range(self.rounds):
            work = (effort.work - effort.spent) / (self.rounds - done)
            found = forts.find(prices, margin=0, size_price=1, work=work, effort=effort)
            for cut in sorted(found, key=lambda cut: len(cut.members) / cut.seeds):
                if not prices[cut.members].any():
                    prices[cut.members] = math.inf
                    chosen.append(cut)
            effort.spend(CALL_WORK * len(found))
        return chosen if effort.is_interrupted else chosen + highest_fort(problem, prices > 0)


def _running_totals(problem: Problem, forts: list[Cut]) -> tuple[Array, Array]:
    """Return the corners of the curve of least cost against value won within the forts, as (costs, values).

    The curve treats a fort as if any fraction of it could be bought.
    """
    if not forts:
        return np.zeros(1), np.zeros(1)
    sizes, levels = np.array([(len(cut.members), cut.seeds) for cut in forts]).T
    starts, numbers = np.cumsum(sizes) - sizes, np.repeat(np.arange(len(forts)), sizes)
    members = np.concatenate([cut.members for cut in forts])
    prices = np.full(len(problem.graph), float(problem.cost_of(problem.candidates) + 1))  # out of reach, for the others
    prices[problem.candidates] = problem.costs[problem.candidates]
    members = members[np.lexsort((prices[members], numbers))]
    prices, values = prices[members], problem.values[members].astype(float)

    is_among_cheapest = np.arange(len(members)) - starts[numbers] < levels[numbers]
    fort_values = np.add.reduceat(values, starts)
    # Value is bought either by winning a whole fort, or by seeding its members one by one.
    whole = _quotients(np.add.reduceat(prices * is_among_cheapest, starts), fort_values)
    rates = np.minimum(whole, np.minimum.reduceat(_quotients(prices, values), starts))
    order = np.argsort(rates, kind="stable")[: np.count_nonzero(fort_values)]
    return np.append(0, np.cumsum(rates[order] * fort_values[order])), np.append(0, np.cumsum(fort_values[order]))


def _quotients(costs: Array, values: Array) -> Array:
    """Divide costs by values, with infinity where a value is 0."""
    quotients: Array = np.divide(costs, values, out=np.full(len(costs), math.inf), where=values > 0)
    return quotients
