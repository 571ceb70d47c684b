"""The choices for a budget that anyone would think of. No search may do worse, and swaps start from them."""

from dataclasses import dataclass

import numpy as np

from knockon._data.arrays import Ids
from knockon.networks.choosing.closures import Closures, has_fixed_rule
from knockon.networks.choosing.effort import Effort
from knockon.networks.choosing.problem import Goal, Problem, Solution
from knockon.networks.choosing.solvers.greedy import greedy_target_set


@dataclass(frozen=True)
class PlainChoices:
    def suits(self, problem: Problem, effort: Effort) -> bool:
        return has_fixed_rule(problem)

    def __call__(self, problem: Problem, start: Solution, effort: Effort) -> Solution:
        closures = Closures(problem)
        best = start
        for nodes in plain_choices(closures):
            best = problem.improved(best, nodes, closures.reach(nodes))
        is_the_only_choice = problem.budget in (0, len(problem.candidates))
        return best.proved() if is_the_only_choice else best


def plain_choices(closures: Closures) -> list[Ids]:
    """The highest degrees; and the earliest believers as blockers, or else the best of a greedy target set as seeds."""
    problem = closures.problem
    highest_degrees = problem.by_degree[: problem.budget]
    if problem.goal is Goal.WIDEST_REACH:
        return [highest_degrees, fitted(problem, greedy_target_set(closures))]
    rounds = closures.model.spread(problem.seeds).rounds
    by_round = problem.by_degree[np.argsort(rounds[problem.by_degree], kind="stable")]
    return [highest_degrees, by_round[: problem.budget]]


def fitted(problem: Problem, nodes: Ids) -> Ids:
    """These nodes, cut or filled up to the budget by degree."""
    others = problem.by_degree[~np.isin(problem.by_degree, nodes)]
    return np.append(problem.by_falling_degree(nodes), others)[: problem.budget]
