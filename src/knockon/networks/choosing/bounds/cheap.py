"""The bounds that come by default, for a small part of the effort."""

import math
from dataclasses import dataclass
from functools import partial

import numpy as np

from knockon._data.arrays import Array
from knockon.networks.choosing.bounds.cuts import Cut, Forts, highest_fort
from knockon.networks.choosing.closures import Closures
from knockon.networks.choosing.doubters import Components, Doubters
from knockon.networks.choosing.effort import CALL_WORK, Effort, Meter
from knockon.networks.choosing.problem import Goal, Problem, Solution

_ROUNDING = 1e-9  # the share by which a sum of floats may be off


@dataclass(frozen=True)
class EdgeCount:
    """An edge helps only the later of its two ends. So the seeds must make up for what all nodes need beyond the edges.

    It is for a core, in which every component needs a seed.
    Ackerman, Ben-Zwi and Wolfovitz, "Combinatorial model and bounds for target set selection", 2010.
    """

    def suits(self, problem: Problem, effort: Effort) -> bool:
        return problem.is_target_set and not len(problem.seeds)

    def __call__(self, problem: Problem, start: Solution, effort: Effort) -> Solution:
        graph = problem.graph
        needs = -(-Doubters.of(problem).deficits // np.maximum(graph.heaviest_weights, 1))  # in neighbours
        needs = np.minimum(needs, len(graph))
        components = Components.of(graph)
        lacking = components.totals(needs) - components.totals(np.diff(graph.links.offsets)) // 2
        numbers = components.numbers
        neediest_first = needs[components.members][np.lexsort((-needs[components.members], numbers))]
        before = np.cumsum(neediest_first) - neediest_first
        is_needed = before - before[components.starts[numbers]] < np.maximum(lacking, 1)[numbers]
        return problem.bounded(start, int(is_needed.sum()))


@dataclass(frozen=True)
class DisjointForts:
    """A fort that does not get its seeds has no other believers. So seeds must be shared out among disjoint forts."""

    rounds: int = 3  # each looks among the nodes that the earlier ones left

    def suits(self, problem: Problem, effort: Effort) -> bool:
        return problem.is_exact and not problem.is_blocking

    def __call__(self, problem: Problem, start: Solution, effort: Effort) -> Solution:
        (forts,) = effort.run([partial(self._disjoint, problem)])
        costs, values = _running_totals(problem, forts)
        beside_forts = problem.total_value - values[-1]
        slack = _ROUNDING * problem.total_value
        if problem.goal is Goal.CHEAPEST:
            cost = np.interp(problem.target - beside_forts - slack, values, costs)
            return problem.bounded(start, math.ceil(cost * (1 - _ROUNDING)))
        reach = math.floor(beside_forts + np.interp(problem.budget * (1 + _ROUNDING), costs, values) + slack)
        return problem.bounded(start, min(reach, Closures(problem).value_of(problem.candidates)))

    def _disjoint(self, problem: Problem, meter: Meter) -> list[Cut]:
        forts = Forts(problem)
        chosen = [Cut(node, 1) for node in forts.lone[:, None]]
        prices = np.zeros(len(problem.graph))  # infinite once a node is taken
        prices[forts.lone] = math.inf
        for done in range(self.rounds):
            work = (meter.work - meter.spent) / (self.rounds - done)
            found = forts.find(prices, margin=0, size_price=1, work=work, meter=meter)
            for cut in sorted(found, key=lambda cut: len(cut.members) / cut.seeds):
                if not prices[cut.members].any():
                    prices[cut.members] = math.inf
                    chosen.append(cut)
            meter.spent += CALL_WORK * len(found)
        return chosen if meter.stop.is_set() else chosen + highest_fort(problem, prices > 0)


def _running_totals(problem: Problem, forts: list[Cut]) -> tuple[Array, Array]:
    """The least cost of each amount of value within the forts, at the corners of that curve, as if in fractions."""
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
    quotients: Array = np.divide(costs, values, out=np.full(len(costs), math.inf), where=values > 0)
    return quotients


@dataclass(frozen=True)
class SureBelievers:
    """Those whom the seeds convince directly believe unless they are blocked themselves. So do those who would still
    have enough support from such nodes if every blocker took their heaviest neighbour away.
    """

    def suits(self, problem: Problem, effort: Effort) -> bool:
        return problem.is_exact and problem.is_blocking

    def __call__(self, problem: Problem, start: Solution, effort: Effort) -> Solution:
        model = problem.fixed_model
        graph, blockers = problem.graph, problem.most_within(problem.budget)
        rounds = model.spread(problem.seeds).rounds
        is_sure = (rounds == 0) | (rounds == 1)
        if model.deadline is None:
            lost = np.minimum(blockers, graph.totals // np.maximum(graph.heaviest_weights, 1) + 1)
            cautious = Doubters(graph, model.needed.capped(np.int64) + lost * graph.heaviest_weights)
            is_sure = cautious.after(np.flatnonzero(is_sure).astype(np.int32)).deficits <= 0
        blockable = np.sort(problem.values[problem.candidates[is_sure[problem.candidates]]])[::-1]
        return problem.bounded(start, int(problem.values[is_sure].sum() - blockable[:blockers].sum()))
