"""A first target set: by falling degree, seed whoever does not believe yet.

Target sets are seeds that reach everyone (Chen, "On the approximability of influence in social networks", 2009).
"""

from dataclasses import dataclass

import numpy as np

from knockon._data.arrays import Ids
from knockon.networks.choosing.closures import Closures, has_fixed_rule
from knockon.networks.choosing.effort import Effort
from knockon.networks.choosing.problem import Problem, Solution
from knockon.networks.graph import NOBODY


@dataclass(frozen=True)
class GreedyTargetSet:
    """It takes the time of one cascade, and has nothing to tune."""

    def suits(self, problem: Problem, effort: Effort) -> bool:
        return has_fixed_rule(problem)

    def __call__(self, problem: Problem, start: Solution, effort: Effort) -> Solution:
        closures = Closures(problem)
        seeds = greedy_target_set(closures)
        best = problem.improved(start, seeds, len(seeds))
        return Solution(best.nodes, best.value, max(best.bound, int(closures.are_beyond_help.sum())))


def greedy_target_set(closures: Closures) -> Ids:
    """Those who are beyond help come first, since they must be seeds anyway and may spare others."""
    by_degree = closures.problem.by_degree
    must_be_seeds = closures.are_beyond_help[by_degree]
    order = np.concatenate([by_degree[must_be_seeds], by_degree[~must_be_seeds]])
    count = closures.of(NOBODY).fill(order)
    return order[:count]
