"""Greedy choice.

Adding the node that gains most is the method of Kempe, Kleinberg and Tardos (KDD 2003). With costs it must be tried
both by gain and by gain for the cost (Leskovec et al., "Cost-effective outbreak detection in networks", KDD 2007).
"""

from dataclasses import dataclass
from functools import partial

from knockon.choosing.effort import Effort
from knockon.choosing.oracles.margins import MarginSample
from knockon.choosing.problem import Problem, Solution
from knockon.choosing.selection import greedy, greedy_ways


@dataclass(frozen=True)
class LazyGreedy:
    """Adds the node that gains most, again and again.

    Guarantee: 1 - 1/e of the best reach where gains never rise and costs are equal; under thresholds, none.
    Cost: a cascade for each candidate in each look, with as many looks as the effort allows.
    """

    is_for_samples: bool = False  # whether it serves only random problems, or only the others
    batch_share: float = 0.12  # of the effort, where nodes are added in batches; more of those gain little

    def supports(self, problem: Problem) -> bool:
        """Accept a problem that can be scored, unless everyone must be reached with no deadline.

        Such seeds gain little until the last, so their gains are a poor guide.
        """
        is_its_kind = problem.can_be_scored and problem.is_random == self.is_for_samples
        return is_its_kind and not problem.must_reach_all_in_the_end

    def __call__(self, problem: Problem, start: Solution, effort: Effort) -> Solution:
        if isinstance(problem.oracle, MarginSample) and problem.objective.fills_budget:
            return problem.improved(start, problem.oracle.greedy(effort.part(self.batch_share)))
        best = start
        for selection in effort.run([partial(greedy, problem, per_cost=way) for way in greedy_ways(problem)]):
            best = selection.offered_to(best)
        return best
