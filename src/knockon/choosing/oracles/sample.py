"""An oracle that scores choices on a fixed sample of a random model's runs."""

import math
from abc import abstractmethod
from dataclasses import replace
from typing import NamedTuple

from knockon._data.arrays import Ids
from knockon.choosing.effort import Effort
from knockon.choosing.problem import Problem
from knockon.choosing.selection import Selection, greedy
from knockon.choosing.spread_oracle import SpreadOracle


class Verdict(NamedTuple):
    """The reach of each finalist, and perhaps a `floor` that the best one's true reach is above."""

    reaches: list[float]
    floor: float | None = None

    @classmethod
    def for_the_first(cls, count: int, reach: float, problem: Problem) -> "Verdict":
        """Let the first of some finalists win with this reach, where there is no time to judge them."""
        return cls([reach, *[-problem.objective.sign * math.inf] * (count - 1)])


class Sample(SpreadOracle):
    """A choice looks better on the sample that it was made for than it is, so a sample offers ways to check one."""

    problem: Problem

    @abstractmethod
    def another(self, effort: Effort) -> "Sample":
        """Draw an independent sample of the same kind."""

    def greedy(self, effort: Effort) -> Ids:
        """Choose greedily from nobody, and return the nodes in the order in which they were taken."""
        return greedy(replace(self.problem, scoring=self), effort).nodes

    def cut_down(self, chosen: Ids, effort: Effort) -> Ids:
        """Drop the chosen nodes that are least useful for their cost, until the budget is kept."""
        selection = Selection(replace(self.problem, scoring=self), chosen, effort)
        selection.drop_least_useful()
        return selection.nodes

    def bound(self, chosen: Ids, effort: Effort) -> float:
        """Return a value that no choice can beat, with high confidence. `chosen` is a good choice on this sample."""
        return self.problem.unsolved().bound

    def verdict(self, finalists: list[Ids], effort: Effort) -> Verdict | None:
        """Judge some choices, or return None if there is no quicker way than fresh runs of the model."""
        return None
