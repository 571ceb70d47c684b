"""What a search is asked, what it answers, and what a solver must do."""

import math
from dataclasses import dataclass, field, replace
from enum import Enum, auto
from functools import cached_property
from typing import Protocol

import numpy as np

from knockon._data.arrays import Ids
from knockon.networks.choosing.effort import Effort
from knockon.networks.graph import NOBODY, Graph
from knockon.networks.models.protocol import Model


class Goal(Enum):
    FEWEST_SEEDS = auto()  # a smallest target set: seeds that reach everyone
    WIDEST_REACH = auto()  # the budget in seeds, to reach the most
    LOWEST_REACH = auto()  # the budget in blockers, to leave the fewest believers

    @property
    def sign(self) -> int:
        """Times a value, this gives a score, of which higher is always better."""
        return 1 if self is Goal.WIDEST_REACH else -1


@dataclass(frozen=True)
class Solution:
    """`value` is what the goal counts: the seeds, or the believers. No choice has a better one than `bound`."""

    nodes: Ids
    value: float
    bound: float

    @property
    def optimal(self) -> bool:
        return self.value == self.bound

    def proved(self) -> "Solution":
        """The same choice, now known to be the best."""
        return replace(self, bound=self.value)


@dataclass(frozen=True)
class Problem:
    """To choose among `candidates`, beside the `seeds` that are there already.

    `budget` is how many to choose. For a target set it is a size that is good enough, and so ends the search.
    """

    model: Model
    goal: Goal
    candidates: Ids
    budget: int = 0
    seeds: Ids = field(default_factory=lambda: NOBODY)

    @property
    def graph(self) -> Graph:
        return self.model.graph

    @cached_property
    def by_degree(self) -> Ids:
        """The candidates, from the highest degree down."""
        return self.by_falling_degree(self.candidates)

    def by_falling_degree(self, nodes: Ids) -> Ids:
        return nodes[np.argsort(-self.graph.outgoing.lengths[nodes], kind="stable")]

    def unsolved(self) -> Solution:
        """A start that any choice improves on, with the bound that is plain from the goal."""
        bounds = {
            Goal.FEWEST_SEEDS: min(1, len(self.graph)),
            Goal.WIDEST_REACH: len(self.graph),
            Goal.LOWEST_REACH: len(self.seeds),
        }
        return Solution(NOBODY, -self.goal.sign * math.inf, bounds[self.goal])

    def improved(self, best: Solution, nodes: Ids, value: float) -> Solution:
        """These nodes if their value is better, and else the best so far."""
        sign = self.goal.sign
        return replace(best, nodes=nodes, value=value) if sign * value > sign * best.value else best

    def is_settled(self, best: Solution) -> bool:
        """Whether there is no point in searching on."""
        return best.optimal or (self.goal is Goal.FEWEST_SEEDS and best.value <= self.budget)


def with_smallest(problem: Problem, best: Solution, target_sets: list[Ids]) -> Solution:
    smallest = min(target_sets, key=len)
    return problem.improved(best, smallest, len(smallest))


class Solver(Protocol):
    def suits(self, problem: Problem, effort: Effort) -> bool:
        """Whether it can work on this problem, and is worth a part of this effort."""

    def __call__(self, problem: Problem, start: Solution, effort: Effort) -> Solution:
        """A solution that is no worse than `start`. Once `effort.stop` is set, it comes at once."""
