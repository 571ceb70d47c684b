"""Scoring choices under a fixed rule, by a cascade that is updated rather than run again."""

import numpy as np

from knockon._data.arrays import Array, Ids, Int64s
from knockon._kernels.closure import Closure
from knockon.networks.choosing.problem import Goal, Problem
from knockon.networks.models.threshold import ThresholdModel


def has_fixed_rule(problem: Problem) -> bool:
    return isinstance(problem.model, ThresholdModel)


class Closures:
    """Makes the kernel's `Closure` for a problem that has a fixed rule.

    A closure's score is the total worth of its believers. Unless `worth` says otherwise, each is worth 1 where seeds
    are chosen and -1 where blockers are.
    """

    def __init__(self, problem: Problem, worth: Int64s | None = None) -> None:
        assert isinstance(problem.model, ThresholdModel)
        self.problem = problem
        self.model = problem.model
        self.needed = problem.model.needed.capped(np.int64)
        self._blocking = problem.goal is Goal.LOWEST_REACH
        self._worth = np.full(len(problem.graph), -1 if self._blocking else 1, np.int64) if worth is None else worth

    @property
    def are_beyond_help(self) -> Array:
        """Which nodes need more than all their neighbours could give, and so believe only as seeds."""
        return self.needed > self.problem.graph.totals

    def of(self, chosen: Ids) -> Closure:
        lists = self.problem.graph.sorted_outgoing
        if not self._blocking:
            return Closure(lists, self.needed, self._worth, np.append(self.problem.seeds, chosen), blocking=False)
        closure = Closure(lists, self.needed, self._worth, self.problem.seeds, blocking=True)
        closure.choose_all(chosen)
        return closure

    def reach(self, chosen: Ids) -> int:
        return abs(self.of(chosen).score)

    def order_of_believing(self, seeds: Ids) -> Int64s:
        """Each node's place, from 1; 0 if it never believes."""
        stamps = np.empty(len(self.needed), np.int64)
        self.of(seeds).copy_stamps(stamps)
        return stamps
