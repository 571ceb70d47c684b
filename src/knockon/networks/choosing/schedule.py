"""How a search goes: stages in a fixed order, each of which starts from the best solution so far.

A stage whose solver does not suit the problem is passed over, and the search ends once a solution meets its bound.
So the lists below are the whole plan, for every goal and model.
"""

from dataclasses import dataclass

from knockon.networks.choosing.effort import Effort
from knockon.networks.choosing.problem import Goal, Problem, Solution, Solver
from knockon.networks.choosing.solvers.exhaustive import EveryChoice, SmallerSets
from knockon.networks.choosing.solvers.greedy import GreedyTargetSet
from knockon.networks.choosing.solvers.orders import OrderAnnealing
from knockon.networks.choosing.solvers.plain import PlainChoices
from knockon.networks.choosing.solvers.pruning import Pruning
from knockon.networks.choosing.solvers.reverse_sampling import ReverseSampling
from knockon.networks.choosing.solvers.shrinking import Shrinking
from knockon.networks.choosing.solvers.swaps import SwapAnnealing
from knockon.networks.choosing.solvers.trimming import TrimmedTargetSet


@dataclass(frozen=True)
class Stage:
    """The stages that suit a problem share the effort by `weight`. One of weight 0 is quick, and runs to its end."""

    name: str
    solver: Solver
    weight: float = 0


@dataclass(frozen=True)
class Schedule:
    """A solver made of stages."""

    stages: tuple[Stage, ...]

    def suits(self, problem: Problem, effort: Effort) -> bool:
        return any(stage.solver.suits(problem, effort) for stage in self.stages)

    def __call__(self, problem: Problem, start: Solution, effort: Effort) -> Solution:
        stages = [stage for stage in self.stages if stage.solver.suits(problem, effort)]
        weight_left = sum(stage.weight for stage in stages)
        best = start
        for stage in stages:
            if problem.is_settled(best):
                break
            # A share of what is left, so that time which a stage did not need goes to the later ones.
            share = effort.left * stage.weight / weight_left if stage.weight else 0
            best = stage.solver(problem, best, effort.part(share))
            weight_left -= stage.weight
        return best


TARGET_SET_SEARCH = Schedule(
    (
        Stage("a greedy target set", GreedyTargetSet()),
        Stage("every smaller set", SmallerSets()),
        Stage("pruning", Pruning(), weight=1),
        Stage("annealing an order", OrderAnnealing(), weight=9),
        Stage("shrinking", Shrinking(), weight=6),
        Stage("every smaller set, again", SmallerSets()),
    )
)

BUDGET_SEARCH = Schedule(
    (
        Stage("plain choices", PlainChoices()),
        Stage("every choice", EveryChoice()),
        Stage("a trimmed target set", TrimmedTargetSet(TARGET_SET_SEARCH), weight=3),
        Stage("swapping", SwapAnnealing(), weight=2),
        Stage("reverse sampling", ReverseSampling(), weight=1),
    )
)


def solve(problem: Problem, effort: Effort) -> Solution:
    schedule = TARGET_SET_SEARCH if problem.goal is Goal.FEWEST_SEEDS else BUDGET_SEARCH
    return schedule(problem, problem.unsolved(), effort)
