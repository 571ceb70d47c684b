"""The largest share for the worst-off group under a fixed rule, by annealing swaps until every group has its quota.

Under a threshold, a group often gains only when several seeds move together, which a greedy search does not see.
"""

import math
from collections.abc import Callable
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import partial
from itertools import cycle, islice
from typing import NamedTuple

import numpy as np

from knockon._data.arrays import Ids, Int64s
from knockon._kernels.oracles.quotas import Quotas
from knockon._kernels.search.swaps import Swapper
from knockon.choosing.effort import Effort
from knockon.choosing.objective import FairestReach
from knockon.choosing.oracles.shares import group_scorer
from knockon.choosing.problem import Problem, Solution
from knockon.choosing.solvers.swap_annealing import swap_until
from knockon.networks.graph import NOBODY

_TEMPERATURE_FALL = 5  # over one annealing
_PENALTY = 8  # for a unit that a group lacks; it keeps the quotas, yet lets the reach steer the swaps
_MOST_VALUE = 2**62 // _PENALTY  # of all nodes together, so that a score fits 64 bits


class _Choice(NamedTuple):
    """Some seeds, with the least share that they give a group, and their reach."""

    least_share: Fraction
    reach: int
    nodes: Ids


def _merit(choice: _Choice) -> tuple[Fraction, int]:
    return choice.least_share, choice.reach


@dataclass(frozen=True)
class QuotaAnnealing:
    """A first batch of annealings raises the least share, and a second widens the reach while it keeps that share.

    Guarantee: none beyond the start. Cost: a swap costs the edges of the nodes that it unsettles, and the groups.
    """

    heats: tuple[float, ...] = (0.15, 0.05, 0.3, 0.1)  # first temperatures, as shares of the quotas for each seed
    raising_share: float = 0.8  # of the effort, for the first batch

    def supports(self, problem: Problem) -> bool:
        if not (isinstance(problem.objective, FairestReach) and problem.has_fixed_rule):
            return False
        can_swap = problem.has_unit_costs and problem.most_within(problem.budget) > 0
        return can_swap and problem.total_value < _MOST_VALUE

    def __call__(self, problem: Problem, start: Solution, effort: Effort) -> Solution:
        def batch(method: Callable[[_Chain, float, Effort], _Choice], seeds: Ids, share: float) -> _Choice:
            def task(heat: float, own: Effort) -> _Choice:
                return method(_Chain(problem, seeds), heat, own)

            heats = islice(cycle(self.heats), effort.task_count(len(self.heats)))
            return max(effort.run([partial(task, heat) for heat in heats], share), key=_merit)

        fairest = batch(_Chain.raised, start.nodes, self.raising_share)
        best = batch(_Chain.widened, fairest.nodes, effort.left)
        return replace(start, nodes=best.nodes, value=best.reach)


class _Chain:
    """One annealing from some seeds, which keeps the `best` choice that it has judged."""

    def __init__(self, problem: Problem, start: Ids) -> None:
        assert isinstance(problem.objective, FairestReach)
        self._problem = problem
        bins = problem.objective.groups + 1  # those in no group come first
        by_bin = np.zeros(bins.max() + 1, np.int64)
        np.add.at(by_bin, bins, problem.values)
        self._totals: list[int] = by_bin[1:].tolist()
        self._reach = group_scorer(problem, bins)
        self._reach.choose_all(start)
        self._chosen = start.copy()
        self.best = self._judged()

    def raised(self, heat: float, effort: Effort) -> _Choice:
        """Aim just above the least share so far, and raise the aim each time that it is met."""
        while not effort.is_over and self.best.least_share < 1:
            quotas = _by_bin([math.floor(self.best.least_share * total) + 1 for total in self._totals])
            scorer = Quotas(self._reach, quotas, reward=0, penalty=1)
            self._anneal(scorer, goal=0, heat=heat * quotas.sum(), effort=effort)
        return self.best

    def widened(self, heat: float, effort: Effort) -> _Choice:
        """Look for a wider reach with the same least share."""
        quotas = _by_bin([math.ceil(self.best.least_share * total) for total in self._totals])
        while not effort.is_over and self.best.reach < self._problem.total_value:
            scorer = Quotas(self._reach, quotas, reward=1, penalty=_PENALTY)
            goal = max(self.best.reach, scorer.score) + 1
            self._anneal(scorer, goal, _PENALTY * heat * quotas.sum(), effort)
        return self.best

    def _anneal(self, scorer: Quotas, goal: int, heat: float, effort: Effort) -> None:
        """Swap seeds until they score the goal or the effort is over, and keep them if they are the best so far.

        The first temperature is `heat` divided by the number of seeds.
        """
        problem, chosen = self._problem, self._chosen
        lists = problem.graph.sorted_outgoing
        swapper = Swapper(scorer, lists, problem.by_degree, chosen, chosen.copy(), effort.stop.flag)
        effort.spend(len(problem.graph))
        swap_until(goal, swapper, scorer, lambda: heat / len(chosen) / _TEMPERATURE_FALL**effort.used, effort)
        self.best = max(self.best, self._judged(), key=_merit)

    def _judged(self) -> _Choice:
        """Return the present seeds with their merit."""
        reached = np.empty(1 + len(self._totals), np.int64)
        self._reach.fill_group_scores(NOBODY, reached, np.zeros(1, np.uint8))
        least_share = min(map(Fraction, reached[1:].tolist(), self._totals))
        return _Choice(least_share, self._reach.score, self._chosen.copy())


def _by_bin(quotas: list[int]) -> Int64s:
    """Put a quota of 0, for those in no group, before the groups' own."""
    return np.array([0, *quotas], np.int64)
