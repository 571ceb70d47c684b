"""The choices for a budget that anyone would think of. No search may do worse, and swaps start from them."""

from dataclasses import dataclass, replace

import numpy as np

from knockon._data.arrays import Ids
from knockon.networks.choosing.closures import scoring_of
from knockon.networks.choosing.effort import Effort
from knockon.networks.choosing.problem import Problem, Solution
from knockon.networks.choosing.solvers.greedy import enough_by_degree


@dataclass(frozen=True)
class PlainChoices:
    def suits(self, problem: Problem, effort: Effort) -> bool:
        return problem.is_scored

    def __call__(self, problem: Problem, start: Solution, effort: Effort) -> Solution:
        scoring = scoring_of(problem)
        best = start
        for nodes in [problem.filled_up(start.nodes), *plain_choices(problem)]:
            best = problem.improved(best, nodes, scoring.value_of(nodes))
        return best


def top_degrees(problem: Problem) -> list[Ids]:
    """The highest degrees for their cost and, where costs differ, the highest outright."""
    orders = [problem.by_degree]
    if not problem.has_unit_costs:
        degrees = problem.graph.outgoing.lengths[problem.candidates]
        orders.append(problem.candidates[np.argsort(-degrees, kind="stable")])
    return [problem.fitted(order) for order in orders]


def plain_choices(problem: Problem) -> list[Ids]:
    """The highest degrees; and, under a fixed rule, the earliest believers as blockers or seeds that do not overlap."""
    choices = top_degrees(problem)
    if not problem.is_exact:
        return choices
    if not problem.is_blocking:
        return [*choices, problem.filled_up(enough_by_degree(replace(problem, target=problem.total_value)))]
    rounds = problem.fixed_model.spread(problem.seeds).rounds
    by_round = problem.by_degree[np.argsort(rounds[problem.by_degree], kind="stable")]
    return [*choices, problem.fitted(by_round)]
