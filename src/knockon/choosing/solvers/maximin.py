"""The largest share for the worst-off group (Tsang, Wilder, Rice, Tambe and Zick, IJCAI 2019).

The least share stays flat until every group gains, so greedy choice adds up the shares instead, each cut off at a
level. That is Saturate (Krause, McMahan, Guestrin and Gupta, "Robust submodular observation selection", JMLR 2008).
"""

import math
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from knockon._data.arrays import Array, Ids
from knockon.choosing.effort import CALL_WORK, Effort
from knockon.choosing.node_lists import NodeLists
from knockon.choosing.objective import FairestReach, WidestReach
from knockon.choosing.oracles.factory import oracle_for
from knockon.choosing.oracles.monte_carlo import MonteCarloOracle
from knockon.choosing.oracles.shares import MOST_CELLS, covered_shares, replayed_shares
from knockon.choosing.problem import Problem, Solution, Solve
from knockon.choosing.solvers.exhaustive import MOST_WORK
from knockon.networks.graph import NOBODY

_EXACT_TOTAL = 2**53  # above this a float cannot tell all reaches apart, so nothing is proved
_LOOK_CALLS = 8  # the steps in Python that a look takes for each group


@dataclass(frozen=True)
class WidestFirst:
    """Finds the choice that reaches most and ignores the groups. That is a start, and shows what fairness gives up.

    Guarantee: none. Cost: that of the search for it.
    """

    solve: Solve

    def supports(self, problem: Problem) -> bool:
        return problem.objective.looks_at_groups

    def __call__(self, problem: Problem, start: Solution, effort: Effort) -> Solution:
        widest = self.solve(replace(problem, objective=WidestReach(problem.budget)), effort).nodes
        return replace(start, nodes=widest, widest=widest)


@dataclass(frozen=True)
class Maximin:
    """Tries every choice if there are few. Else it bisects for the level, and then replaces a few seeds at a time.

    Guarantee: no worse than the start on its sample; optimal if it tries every choice and nothing is left to chance.
    Cost: for each seed that it adds, a look at as many options as the effort allows.
    """

    most_choices: int = 20_000  # that are all tried, in about a second
    levels: int = 4  # of the bisection; the replacing goes on to finer ones
    most_replaced: int = 4  # at a time, since groups may gain only if several seeds move together
    raises: tuple[float, ...] = (1, 1.02, 1.1, 1.5)  # of the level above the least share; 1 looks for a wider reach
    tries_per_seed: int = 100  # at replacing, beyond which little is gained
    looks_per_seed: int = 6  # that the effort should allow
    drawing_share: float = 0.4  # of the effort, for reverse-reachable sets
    runs: tuple[int, int] = (200, 20_000)  # the fewest and most; with fewer, the least share is mostly luck
    pilot_runs: int = 8  # to learn how long one takes

    def supports(self, problem: Problem) -> bool:
        return isinstance(problem.objective, FairestReach)

    def __call__(self, problem: Problem, start: Solution, effort: Effort) -> Solution:
        size, count = problem.most_within(problem.budget), len(problem.candidates)
        sizes = range(min(size, self.most_choices.bit_length()) + 1)  # enough to tell that there are too many
        choices = sum(math.comb(count, some) for some in sizes)
        trials = min(choices, self.looks_per_seed * size * count + 1)
        search = _Search(self, problem, start.nodes, trials, effort)
        tries_all = choices <= self.most_choices and choices * search.option_work <= max(MOST_WORK, effort.work)
        if tries_all:
            search.try_all(NOBODY, problem.by_degree)
        else:
            search.improve(self, size)
        is_exact = not problem.is_random and not effort.is_out_of_time and problem.total_value < _EXACT_TOTAL
        estimate = float(search.merit.network_share * problem.total_value)
        # A search that is cut short may be halfway through a choice.
        nodes = problem.filled_up(search.best) if problem.model.is_monotone else search.best
        reach = estimate if problem.is_random else oracle_for(problem, effort).reach_of(nodes)
        return replace(start, nodes=nodes, value=reach, is_exhaustive=tries_all and is_exact)


class _Merit(NamedTuple):
    """Choices compare by these, in this order."""

    least_share: float
    network_share: float
    seeds: int


class _Search:
    """The `best` choice so far, with its `merit`."""

    def __init__(self, tuning: Maximin, problem: Problem, start: Ids, trials: int, effort: Effort) -> None:
        """With as many runs as allow that many `trials` of a choice."""
        assert isinstance(problem.objective, FairestReach)
        groups = problem.objective.groups
        self._problem = problem
        self._effort = effort
        self._rows = groups + 1  # those in no group come first
        self._columns = int(groups.max()) + 2  # of the shares: each group's, and the whole network's
        self.option_work: float = self._columns
        if problem.model.offers_reverse_samples and self._columns * len(groups) <= MOST_CELLS:
            self._shares = covered_shares(problem, groups, problem.candidates, effort.part(tuning.drawing_share))
        else:
            reach = MonteCarloOracle(problem, tuning.pilot_runs, effort.key).reach_of(start)
            run_work = problem.model.run_work(problem.believers_for(reach)) + self._columns
            runs = int(np.clip(effort.work / trials / run_work, *tuning.runs)) if problem.is_random else 1
            self._shares = replayed_shares(problem, groups, runs, effort)
            self.option_work = runs * run_work + 2 * CALL_WORK
        self.best, self.merit = start, _Merit(-1, 0, 0)
        self._look(start, NOBODY)

    def try_all(self, seeds: Ids, options: Ids) -> None:
        """Smaller choices too, since under some models a further seed does harm."""
        if len(options := self._affordable(seeds, options)) and not self._effort.is_out_of_time:
            self._look(seeds, options)
            for at in range(len(options) - 1):
                self.try_all(np.append(seeds, options[at]), options[at + 1 :])

    def improve(self, tuning: Maximin, size: int) -> None:
        """If a look cannot take all the options, it takes the best connected of each group."""
        effort, pool = self._effort, self._problem.followed_by_others(self.best)
        options = effort.work * effort.left / (tuning.looks_per_seed * max(size, 1)) / self.option_work
        width = len(pool) if options >= len(pool) else max(1, int(options / (self._columns - 1)))
        pool = self._first_of_each_group(pool, width + size)
        high = min(1, 2 * self.merit.network_share)  # so that the first level is near the share of the whole network
        for _ in range(tuning.levels):
            level = (self.merit.least_share + high) / 2
            self._fill(NOBODY, pool, width, level, per_cost=True)
            if self.merit.least_share < level:
                high = level
        random = np.random.default_rng(effort.next_key())
        for _ in range(math.ceil(tuning.tries_per_seed * size * effort.multiple)):
            if effort.is_over:
                break
            kept = random.permutation(self.best)[random.integers(tuning.most_replaced) + 1 :]
            level = (self.merit.least_share or high) * random.choice(tuning.raises)
            self._fill(kept, pool, width, level, per_cost=random.random() < 1 / 2)

    def _fill(self, seeds: Ids, pool: Ids, width: int, level: float, per_cost: bool) -> None:
        """Add whoever brings the groups nearest to the level or, among equals, reaches most."""
        while not self._effort.is_over and len(options := self._affordable(seeds, np.setdiff1d(pool, seeds, True))):
            options = self._first_of_each_group(options, width)
            shares = self._look(seeds, options)
            merits = np.array([shares[:, -1], shares[:, :-1].clip(max=level).sum(axis=1)])
            gains = merits[:, 1:] - merits[:, :1]
            at = np.lexsort(self._problem.per_cost(gains, options) if per_cost else gains)[-1]
            seeds = np.append(seeds, options[at])

    def _look(self, seeds: Ids, options: Ids) -> Array:
        """Their shares. The fairest of these choices is kept if it is the best so far."""
        shares = self._shares(seeds, options)
        self._effort.spend(len(shares) * self.option_work + _LOOK_CALLS * self._columns * CALL_WORK)
        self._effort.report(min(self._effort.used, 1))
        at = np.lexsort([shares[:, -1], shares[:, :-1].min(axis=1)])[-1]
        nodes = np.append(seeds, options[at - 1]) if at else seeds
        merit = _Merit(shares[at, :-1].min(), shares[at, -1], len(nodes))
        if merit >= self.merit:
            self.best, self.merit = nodes, merit
        return shares

    def _affordable(self, seeds: Ids, options: Ids) -> Ids:
        return np.compress(self._problem.costs[options] <= self._problem.budget - self._problem.cost_of(seeds), options)

    def _first_of_each_group(self, nodes: Ids, count: int) -> Ids:
        rows = NodeLists.of(nodes, self._rows[nodes], self._columns)
        return np.compress(rows.places < count, rows.nodes)
