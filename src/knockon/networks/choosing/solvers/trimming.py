"""With nearly enough seeds for everyone, the best choice is often a small target set, cut to the budget."""

from dataclasses import dataclass, replace

from knockon.networks.choosing.closures import Closures, has_fixed_rule
from knockon.networks.choosing.effort import Effort
from knockon.networks.choosing.problem import Goal, Problem, Solution, Solver
from knockon.networks.choosing.solvers.greedy import greedy_target_set
from knockon.networks.choosing.solvers.plain import fitted


@dataclass(frozen=True)
class TrimmedTargetSet:
    search: Solver  # for the target set
    most_excess: float = 2  # a search seldom shrinks the greedy set by more than this factor

    def suits(self, problem: Problem, effort: Effort) -> bool:
        if not has_fixed_rule(problem) or problem.goal is not Goal.WIDEST_REACH:
            return False
        return problem.budget < len(greedy_target_set(Closures(problem))) <= self.most_excess * problem.budget

    def __call__(self, problem: Problem, start: Solution, effort: Effort) -> Solution:
        reaching_everyone = replace(problem, goal=Goal.FEWEST_SEEDS)
        target_set = self.search(reaching_everyone, reaching_everyone.unsolved(), effort)
        seeds = fitted(problem, target_set.nodes)
        return problem.improved(start, seeds, Closures(problem).reach(seeds))
