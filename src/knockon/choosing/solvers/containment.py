"""Blockers against known cases, by working backwards from containment.

Above the tipping point no single blocker gains anything, so adding them one at a time never finds a cut. This starts
from a cut: all who are about to believe. It then gives ground until the cut fits the budget.
"""

import math
from dataclasses import dataclass, replace
from functools import partial
from typing import NamedTuple

import numpy as np

from knockon._data.arrays import Ids, Int64s
from knockon._kernels.search.ring import RingAnnealer
from knockon.choosing.action import BLOCKING
from knockon.choosing.effort import CALL_WORK, SLICE, Effort
from knockon.choosing.oracles.sample import Sample
from knockon.choosing.problem import Problem, Solution
from knockon.choosing.solvers.pricing import Pricing


class RingTry(NamedTuple):
    """One annealing. Its ring may cost that many `budgets`, and it starts at this share of a node's price."""

    budgets: float
    heat: float = 0.3


@dataclass(frozen=True)
class Containment:
    """Anneals the region that is given up, so that the ring around it fits the budget and it holds the least value.

    Where chance or time plays a part, a few gaps in the ring may do little harm. So it also finds rings for larger
    budgets, and for less cautious thresholds, and releases their least harmful nodes. The ring of an endless budget is
    that of the seeds themselves.
    Guarantee: none. Cost: a move costs one node's edges, and a release a look at the ring.
    """

    strict_tries: tuple[RingTry, ...] = (
        RingTry(1),
        RingTry(1, 0.15),
        RingTry(1, 0.5),
        RingTry(1),
        RingTry(1.15),
        RingTry(math.inf),
    )
    leaky_tries: tuple[RingTry, ...] = (RingTry(1), RingTry(1.15), RingTry(1.4), RingTry(2), RingTry(math.inf))
    risks: tuple[float, ...] = (0.02, 0.2)  # that a drawn threshold is lower than the one that a ring is built for
    temperature_fall: float = 4
    steering: float = 0.01  # the share by which the price moves in a sweep
    annealing_share: float = 0.6  # of a try; the rest is for releasing
    most_passes: int = 3000  # over the network, in one annealing at the default effort
    fewest_steps: int = 30  # temperatures in one annealing

    def supports(self, problem: Problem) -> bool:
        has_known_cases = problem.action is BLOCKING and len(problem.seeds) > 0
        return has_known_cases and problem.objective.fills_budget and problem.can_be_scored and problem.budget > 0

    def __call__(self, problem: Problem, start: Solution, effort: Effort) -> Solution:
        distinct_needs = {needs.tobytes(): needs for needs in map(problem.model.cautious_needs, self.risks)}
        is_strict = problem.has_fixed_rule and problem.model.deadline is None
        tries = self.strict_tries if is_strict else self.leaky_tries
        tasks = [partial(self._blockers, problem, needs, one) for needs in distinct_needs.values() for one in tries]
        return problem.with_best(start, effort.run(tasks), effort)

    def _blockers(self, problem: Problem, needs: Int64s, one: RingTry, effort: Effort) -> Ids:
        """Find a ring, and cut it down or fill it up to the budget."""
        assert isinstance(problem.oracle, Sample)
        most_work = self.most_passes * problem.graph.size * effort.scale
        ring = self._ring(problem, needs, one, effort.part(min(self.annealing_share, most_work / effort.work)))
        blockers = ring[np.isin(ring, problem.candidates)]
        if problem.cost_of(blockers) > problem.budget and not effort.is_out_of_time:
            blockers = problem.oracle.cut_down(blockers, effort.part(effort.left))
        return problem.filled_up(blockers)

    def _ring(self, problem: Problem, needs: Int64s, one: RingTry, effort: Effort) -> Ids:
        """Anneal a region around the seeds, and return the ring of blockers around the least valuable one that was met.

        `needs` is the support that each node is taken to need.
        """
        # One who cannot be blocked costs more than the budget, and so must join the region.
        pricing = Pricing.of(problem, len(problem.graph), effort)
        budget = min(pricing.budget * one.budgets, float(pricing.costs[problem.candidates].sum()))
        pricing = replace(pricing, budget=budget, costs=np.minimum(pricing.costs, budget + 1))
        values = problem.values * (len(problem.graph) / max(problem.total_value, 1))
        is_in_ring = np.zeros(len(values), np.uint8)
        annealer = RingAnnealer(problem.graph.sorted_outgoing, needs, values, problem.seeds, pricing, is_in_ring)
        step_work = int(min(SLICE, 1 + effort.work / self.fewest_steps))
        annealer.anneal(one.heat, self.steering, 0)  # which marks the seeds' own ring, if that fits
        while annealer.record > 0 and not effort.is_over:
            annealer.anneal(one.heat / self.temperature_fall**effort.used, self.steering, step_work)
            effort.spend(annealer.take_work() + CALL_WORK)
        return np.flatnonzero(is_in_ring).astype(np.int32)
