"""Reverse greedy: from a set that reaches more than it must, drop the least useful seeds.

Under a fixed rule, seeds that tip a whole community together may each gain nothing alone, so adding them one at a time
would never find them.
"""

from dataclasses import dataclass, replace
from functools import partial

from knockon._data.arrays import Ids
from knockon.choosing.effort import Effort
from knockon.choosing.objective import Cheapest
from knockon.choosing.problem import Problem, Solution, Solve
from knockon.choosing.selection import Selection
from knockon.choosing.solvers.degree import enough_by_degree
from knockon.choosing.solvers.reseeding import peeled


@dataclass(frozen=True)
class Pruning:
    """Drops the seeds without which the target is still reached, lowest degree first.

    Guarantee: if it finishes, no seed can be spared. Cost: for each seed, the part of the cascade that leant on it.
    """

    def supports(self, problem: Problem) -> bool:
        has_rising_gains = problem.can_be_scored and not problem.oracle.is_submodular
        return problem.has_target and has_rising_gains and not problem.must_reach_all_in_the_end

    def __call__(self, problem: Problem, start: Solution, effort: Effort) -> Solution:
        return problem.with_cheapest(start, effort.run([partial(pruned, problem, start.nodes)]))


def pruned(problem: Problem, seeds: Ids, effort: Effort, until: float = 1.0) -> Ids:
    """Return the seeds without those that the target does not need, testing the lowest degrees first.

    It ends once every seed was tested, or once the share `until` of the effort is used.
    """
    seeds = problem.by_falling_degree(seeds[::-1])[::-1].copy()
    selection = Selection(problem, seeds, effort)
    selection.drop_needless(seeds, until)
    return selection.nodes


@dataclass(frozen=True)
class Trimming:
    """Finds seeds that reach all that can be reached, and cuts them down to the budget or the target.

    Guarantee: none. Cost: that search, and then a cascade for each seed in each look.
    """

    solve: Solve
    most_excess: float = 4  # from a quick set of more than this many budgets, too little of a full set would be left
    search_share: float = 0.8  # of the effort

    def supports(self, problem: Problem) -> bool:
        return problem.is_seeding_by_fixed_rule and not (problem.has_target and problem.target >= problem.total_value)

    def __call__(self, problem: Problem, start: Solution, effort: Effort) -> Solution:
        has_target = problem.has_target
        most = problem.oracle.reach_of(problem.candidates)
        full = replace(problem, objective=Cheapest(target=most, enough=0 if has_target else problem.budget))
        is_pointless = problem.target >= most if has_target else self._is_far_above(full, problem.budget)
        if is_pointless:
            return start
        seeds = self.solve(full, effort.part(self.search_share)).nodes

        def trim(effort: Effort) -> Selection:
            selection = Selection(problem, seeds, effort)
            selection.drop_least_useful()
            selection.add_best()
            return selection

        (trimmed,) = effort.run([trim], effort.left)
        return trimmed.offered_to(start)

    def _is_far_above(self, full: Problem, budget: int) -> bool:
        """Tell whether even the cheapest quick solution of the `full` problem costs many times the budget."""
        quick_sets = [enough_by_degree(full, full.target), *([peeled(full)] if full.is_target_set else [])]
        return min(map(full.cost_of, quick_sets)) > self.most_excess * budget
