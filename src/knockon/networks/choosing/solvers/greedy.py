"""Greedy choices: by degree, which takes one cascade, and by gain, which takes many.

Adding the node that gains most is the method of Kempe, Kleinberg and Tardos (KDD 2003). With costs it must be tried
both by gain and by gain for the cost (Leskovec et al., "Cost-effective outbreak detection in networks", KDD 2007).
"""

from dataclasses import dataclass
from functools import partial

import numpy as np

from knockon._data.arrays import Ids
from knockon.networks.choosing.closures import Closures, scoring_of
from knockon.networks.choosing.effort import Effort, Meter
from knockon.networks.choosing.problem import Goal, Problem, Solution
from knockon.networks.choosing.selection import Selection
from knockon.networks.graph import NOBODY


@dataclass(frozen=True)
class ByDegree:
    """A first set that reaches the target: by falling degree, seed whoever does not believe yet.

    The cost of those who must be seeds is a first bound.
    """

    def suits(self, problem: Problem, effort: Effort) -> bool:
        return problem.is_scored

    def __call__(self, problem: Problem, start: Solution, effort: Effort) -> Solution:
        best = problem.with_cheapest(start, [enough_by_degree(problem)])
        return problem.bounded(best, problem.cost_of(_sure_seeds(problem)))


def enough_by_degree(problem: Problem) -> Ids:
    """Those who must be seeds anyway come first, since they may spare others."""
    sure = _sure_seeds(problem)
    order = np.append(sure, problem.by_degree[~np.isin(problem.by_degree, sure)])
    scoring = scoring_of(problem)
    count = scoring.of(NOBODY).fill(order, scoring.score_for(problem.target))
    return order[:count]


def _sure_seeds(problem: Problem) -> Ids:
    """The candidates who must believe, and can do so only as seeds."""
    if not problem.is_exact:
        return NOBODY
    is_sure = Closures(problem).are_beyond_help & (problem.values > problem.total_value - problem.target)
    return problem.by_degree[is_sure[problem.by_degree]]


@dataclass(frozen=True)
class ByGain:
    """Adds the node that gains most, again and again."""

    def suits(self, problem: Problem, effort: Effort) -> bool:
        return problem.is_scored

    def __call__(self, problem: Problem, start: Solution, effort: Effort) -> Solution:
        scoring = scoring_of(problem)

        def choose(per_cost: bool, meter: Meter) -> Selection:
            selection = Selection(problem, scoring, NOBODY, meter)
            selection.add_best(per_cost=per_cost)
            if problem.goal is Goal.CHEAPEST:
                selection.drop_needless(selection.nodes)
            return selection

        best = start
        ways = [True] if problem.has_unit_costs else [True, False]
        for selection in effort.run([partial(choose, per_cost) for per_cost in ways]):
            best = selection.offered_to(best)
        return best
