"""Greedy choice.

Adding the node that gains most is the method of Kempe, Kleinberg and Tardos (KDD 2003). With costs it must be tried
both by gain and by gain for the cost (Leskovec et al., "Cost-effective outbreak detection in networks", KDD 2007).
"""

from dataclasses import dataclass
from functools import partial

from knockon._data.arrays import Ids
from knockon.choosing.effort import Effort
from knockon.choosing.problem import Problem, Solution
from knockon.choosing.solvers.selection import Selection
from knockon.networks.graph import NOBODY


@dataclass(frozen=True)
class LazyGreedy:
    """Adds the node that gains most, again and again.

    Guarantee: 1 - 1/e of the best reach where gains never rise and costs are equal; under thresholds, none.
    Cost: a cascade for each candidate in each look, with as many looks as the effort allows.
    """

    def __call__(self, problem: Problem, start: Solution, effort: Effort) -> Solution:
        best = start
        for selection in effort.run([partial(greedy, problem, per_cost=way) for way in greedy_ways(problem)]):
            best = selection.offered_to(best)
        return best


def greedy_ways(problem: Problem) -> list[bool]:
    return [True] if problem.has_unit_costs else [True, False]


def greedy(
    problem: Problem, effort: Effort, start: Ids = NOBODY, pool: Ids | None = None, *, per_cost: bool = True
) -> Selection:
    """Its nodes are in the order in which they were added, without those that a target turned out not to need."""
    selection = Selection(problem, start, effort)
    selection.add_best(pool, per_cost)
    if problem.objective.target is not None:
        selection.drop_needless(selection.nodes)
    return selection
