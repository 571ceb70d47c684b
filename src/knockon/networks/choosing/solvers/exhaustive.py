"""Trying every choice, where there are few enough. This is what proves a small network's answer."""

import math
from dataclasses import dataclass

import numpy as np

from knockon._data.arrays import Ids
from knockon._kernels.subsets import try_all
from knockon.networks.choosing.closures import Closures, has_fixed_rule
from knockon.networks.choosing.effort import Effort
from knockon.networks.choosing.problem import Problem, Solution
from knockon.networks.graph import NOBODY

MOST_WORK = 60_000_000  # under half a second, even if each choice took a whole pass over the network
_HOPELESS_SIZE = 30  # choosing and leaving more than this many is far beyond that, and slow even to count


@dataclass(frozen=True)
class EveryChoice:
    """The best choice for a budget."""

    def suits(self, problem: Problem, effort: Effort) -> bool:
        return has_fixed_rule(problem) and _can_try_all(problem, problem.budget)

    def __call__(self, problem: Problem, start: Solution, effort: Effort) -> Solution:
        return problem.improved(start, *_best_of_all(problem, problem.budget)).proved()


@dataclass(frozen=True)
class SmallerSets:
    """Tries every set with one seed fewer than the best target set, for as long as that is quick."""

    def suits(self, problem: Problem, effort: Effort) -> bool:
        return has_fixed_rule(problem)

    def __call__(self, problem: Problem, start: Solution, effort: Effort) -> Solution:
        best = start
        while not best.optimal and _can_try_all(problem, len(best.nodes) - 1):
            seeds, reach = _best_of_all(problem, len(best.nodes) - 1)
            if reach < len(problem.graph):
                return best.proved()
            best = problem.improved(best, seeds, len(seeds))
        return best


def _can_try_all(problem: Problem, size: int) -> bool:
    candidates = len(problem.candidates)
    if min(size, candidates - size) > _HOPELESS_SIZE:
        return False
    steps = math.comb(candidates + 1, size)  # of a depth-first walk, which passes through the partial choices too
    return steps * problem.graph.size <= MOST_WORK


def _best_of_all(problem: Problem, size: int) -> tuple[Ids, int]:
    """The best choice of this size, and its reach."""
    best = np.empty(size, np.int32)
    score = try_all(Closures(problem).of(NOBODY), problem.by_degree, best)
    return best, abs(score)
