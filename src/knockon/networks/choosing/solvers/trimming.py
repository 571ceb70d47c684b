"""Cutting down a set that reaches all that can be reached, by dropping its least useful seeds.

Under a fixed rule, seeds that tip a whole community together may each gain nothing alone, so adding them one at a time
would never find them.
"""

from dataclasses import dataclass, replace

from knockon.networks.choosing.closures import Closures
from knockon.networks.choosing.effort import Effort, Meter
from knockon.networks.choosing.problem import Goal, Problem, Solution, Solver
from knockon.networks.choosing.selection import Selection
from knockon.networks.choosing.solvers.greedy import enough_by_degree
from knockon.networks.choosing.solvers.reseeding import peeled


@dataclass(frozen=True)
class Trimming:
    search: Solver  # for the full set
    most_excess: float = 4  # from a quick set of more than this many budgets, too little of a full set would be left
    search_share: float = 0.8  # of the effort

    def suits(self, problem: Problem, effort: Effort) -> bool:
        if not problem.is_exact or problem.is_blocking:
            return False
        full = _reaching_all(problem)
        if problem.goal is Goal.CHEAPEST:
            return problem.target < full.target
        quick_sets = [enough_by_degree(full), *([peeled(full)] if full.is_target_set else [])]
        return min(map(problem.cost_of, quick_sets)) <= self.most_excess * problem.budget

    def __call__(self, problem: Problem, start: Solution, effort: Effort) -> Solution:
        full = _reaching_all(problem)
        seeds = self.search(full, full.unsolved(), effort.part(self.search_share)).nodes

        def trim(meter: Meter) -> Selection:
            selection = Selection(problem, Closures(problem), seeds, meter)
            selection.drop_least_useful()
            selection.add_best()
            return selection

        (trimmed,) = effort.run([trim], effort.left)
        return trimmed.offered_to(start)


def _reaching_all(problem: Problem) -> Problem:
    return replace(problem, goal=Goal.CHEAPEST, target=Closures(problem).value_of(problem.candidates))
