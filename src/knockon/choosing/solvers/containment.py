"""Blockers against known cases, by working backwards from containment.

Above the tipping point no single blocker gains anything, so adding them one at a time never finds a cut. This starts
from a cut: all who are about to believe. It then gives ground until the cut fits the budget.
"""

from dataclasses import dataclass, replace
from functools import partial

import numpy as np

from knockon._data.arrays import Ids, Int64s
from knockon._kernels.search.ring import RingAnnealer
from knockon.choosing.action import BLOCKING
from knockon.choosing.effort import CALL_WORK, SLICE, Effort
from knockon.choosing.oracles.sample import Sample
from knockon.choosing.problem import Problem, Solution
from knockon.choosing.solvers.pricing import Pricing


@dataclass(frozen=True)
class Containment:
    """Anneals the region that is given up, so that the ring around it fits the budget and it holds the least value.

    Under a random model a few gaps in the ring may do little harm. So it also finds rings for larger budgets, and for
    less cautious thresholds, and releases their least harmful nodes.
    Guarantee: none. Cost: a move costs one node's edges, and a release a look at the ring.
    """

    exact_tries: tuple[tuple[float, float], ...] = ((1, 0.3), (1, 0.15), (1, 0.5), (1, 0.3), (1.15, 0.3), (np.inf, 0))
    random_tries: tuple[tuple[float, float], ...] = ((1, 0.3), (1.15, 0.3), (1.4, 0.3), (2, 0.3), (np.inf, 0))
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
        tries = self.exact_tries if problem.has_fixed_rule and problem.model.deadline is None else self.random_tries
        tasks = [partial(self._try, problem, needs, *one) for needs in distinct_needs.values() for one in tries]
        best = start
        for nodes in effort.run(tasks):
            best = problem.improved(best, nodes) if not effort.is_out_of_time or not best.exists else best
        return best

    def _try(self, problem: Problem, needs: Int64s, budgets: float, heat: float, effort: Effort) -> Ids:
        """Find a ring that costs at most that many `budgets`, from this first heat, and fit it to the budget."""
        most_work = self.most_passes * problem.graph.size * effort.scale
        annealing = effort.part(min(self.annealing_share, most_work / effort.work) if heat else 0)
        ring = self._ring(problem, needs, budgets, heat, annealing)
        assert isinstance(problem.oracle, Sample)
        ring = ring[np.isin(ring, problem.candidates)]
        return problem.filled_up(problem.oracle.cut_down(ring, effort.part(effort.left)))

    def _ring(self, problem: Problem, needs: Int64s, budgets: float, heat: float, effort: Effort) -> Ids:
        # One who cannot be blocked costs more than the budget, and so must join the region.
        pricing = Pricing.of(problem, len(problem.graph), effort)
        budget = pricing.budget * budgets
        pricing = replace(pricing, budget=budget, costs=np.minimum(pricing.costs, budget + 1))
        values = problem.values * (len(problem.graph) / max(problem.total_value, 1))
        is_in_ring = np.zeros(len(values), np.uint8)
        annealer = RingAnnealer(problem.graph.sorted_outgoing, needs, values, problem.seeds, pricing, is_in_ring)
        step_work = int(min(SLICE, 1 + effort.work / self.fewest_steps))
        annealer.anneal(heat, self.steering, 0)
        while heat and not effort.is_over and annealer.record > 0 and annealer.pool_size:
            annealer.anneal(heat / self.temperature_fall**effort.used, self.steering, step_work)
            effort.spend(annealer.take_work() + CALL_WORK)
        return np.flatnonzero(is_in_ring).astype(np.int32)
