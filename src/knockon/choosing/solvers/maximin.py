"""The largest share for the worst-off group (Tsang, Wilder, Rice, Tambe and Zick, IJCAI 2019).

The least share stays flat until every group gains, so greedy choice adds up the shares instead, each cut off at a
level. That is Saturate (Krause, McMahan, Guestrin and Gupta, "Robust submodular observation selection", JMLR 2008).
"""

import math
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from knockon._data.arrays import Array, Ids
from knockon.choosing.effort import Effort
from knockon.choosing.objective import FairestReach, WidestReach
from knockon.choosing.oracles.factory import oracle_for
from knockon.choosing.oracles.shares import shares_for
from knockon.choosing.problem import Problem, Solution, Solve
from knockon.choosing.solvers.degree import adaptive_order
from knockon.choosing.solvers.exhaustive import MOST_WORK
from knockon.networks.graph import NOBODY
from knockon.networks.node_lists import NodeLists

_EXACT_TOTAL = 2**53  # above this a float cannot tell all reaches apart, so nothing is proved
_LEAST_SHARE = 1e-9  # stands for a share of 0 in a quotient
_SHIFTING = 0.7  # the power of its shortfall by which a group gains budget; at 1 the parts would swing to and fro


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
    """Raises the worst-off group's share. It tries every choice if there are few.

    Otherwise it bisects for a level that all groups can attain, and then replaces a few seeds at a time.

    Guarantee: no worse than the start on its sample; optimal if it tries every choice and nothing is left to chance.
    Cost: for each seed that it adds, a look at as many options as the effort allows.
    """

    most_choices: int = 20_000  # that are all tried, in about a second
    sharings: int = 8  # of the budget among the groups, for each of two orders
    levels: int = 4  # of the bisection; the replacing goes on to finer ones
    most_replaced: int = 4  # at a time, since groups may gain only if several seeds move together
    raises: tuple[float, ...] = (1, 1.02, 1.1, 1.5)  # of the level above the least share; 1 looks for a wider reach
    patience_per_seed: int = 15  # tries in a row at replacing that may gain nothing
    looks_per_seed: int = 6  # that the effort should allow

    def supports(self, problem: Problem) -> bool:
        return isinstance(problem.objective, FairestReach)

    def __call__(self, problem: Problem, start: Solution, effort: Effort) -> Solution:
        size, count = problem.most_within(problem.budget), len(problem.candidates)
        sizes = range(min(size, self.most_choices.bit_length()) + 1)  # enough to tell that there are too many
        choices = sum(math.comb(count, some) for some in sizes)
        tries = min(choices, self.looks_per_seed * size * count + 1)
        search = _Search(problem, start.nodes, tries, effort)
        tries_all = choices <= self.most_choices and choices * search.option_work <= max(MOST_WORK, effort.work)
        if tries_all:
            search.try_all(NOBODY, problem.by_degree)
        else:
            search.share_out(problem.followed_by_others(start.nodes), self.sharings)
            search.share_out(adaptive_order(problem, len(problem.candidates)), self.sharings)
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
    """A search for the fairest seeds, which keeps the `best` choice so far and its `merit`."""

    def __init__(self, problem: Problem, start: Ids, tries: int, effort: Effort) -> None:
        """Begin at `start`, on a sample small enough for the effort to score that many `tries` of a choice."""
        assert isinstance(problem.objective, FairestReach)
        groups = problem.objective.groups
        self._problem = problem
        self._effort = effort
        self._bins = groups + 1  # those in no group come first
        self._columns = int(groups.max()) + 2  # of the shares: each group's, and the whole network's
        self._shares = shares_for(problem, groups, start, tries, effort)
        self.option_work = self._shares.option_work
        self.best, self.merit = start, _Merit(-1, 0, 0)
        self._look(start, NOBODY)

    def try_all(self, seeds: Ids, options: Ids) -> None:
        """Score every affordable way to add options to the seeds, and keep the fairest.

        Choices that leave some budget unspent count too, since under some models a further seed does harm.
        """
        if len(options := self._affordable(seeds, options)) and not self._effort.is_out_of_time:
            self._look(seeds, options)
            for at in range(len(options) - 1):
                self.try_all(np.append(seeds, options[at]), options[at + 1 :])

    def share_out(self, order: Ids, tries: int) -> None:
        """Give each group a part of the budget for its first nodes in an order, and shift that to the worse off."""
        problem = self._problem
        grouped = order[self._bins[order] > 0]
        lists = NodeLists.of(grouped, self._bins[grouped] - 1, self._columns - 1)
        costs = problem.costs[lists.nodes]
        costs_so_far = lists.running_totals(costs) - costs / 2
        parts = np.maximum(lists.lengths, 1).astype(float)
        for _ in range(tries):
            if self._effort.is_over:
                break
            in_turn = lists.nodes[np.argsort(costs_so_far / parts[lists.numbers], kind="stable")]
            shares = self._look(problem.fitted(in_turn), NOBODY)[0, :-1] + _LEAST_SHARE
            parts *= np.clip(shares.mean() / shares, 1 / 2, 2) ** _SHIFTING

    def improve(self, tuning: Maximin, size: int) -> None:
        """Look for fairer choices of about `size` seeds: by bisecting for a level, then by replacing a few at a time.

        If the effort cannot weigh all the options, it weighs the best connected of each group.
        """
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
        idle_tries = 0
        while idle_tries < tuning.patience_per_seed * len(self.best) * effort.scale and not effort.is_over:
            before = self.merit
            kept = random.permutation(self.best)[random.integers(tuning.most_replaced) + 1 :]
            level = (self.merit.least_share or high) * random.choice(tuning.raises)
            self._fill(kept, pool, width, level, per_cost=random.random() < 1 / 2)
            idle_tries = 0 if self.merit > before else idle_tries + 1

    def _fill(self, seeds: Ids, pool: Ids, width: int, level: float, per_cost: bool) -> None:
        """Add seeds that bring the groups' shares nearest to the level or, among equals, that reach most."""
        while not self._effort.is_over and len(options := self._affordable(seeds, np.setdiff1d(pool, seeds, True))):
            options = self._first_of_each_group(options, width)
            shares = self._look(seeds, options)
            merits = np.array([shares[:, -1], shares[:, :-1].clip(max=level).sum(axis=1)])
            gains = merits[:, 1:] - merits[:, :1]
            at = np.lexsort(self._problem.per_cost(gains, options) if per_cost else gains)[-1]
            seeds = np.append(seeds, options[at])

    def _look(self, seeds: Ids, options: Ids) -> Array:
        """Return the groups' shares for the seeds alone and with each option, and keep any that sets a record."""
        shares = self._shares.look(seeds, options)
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
        """Return the first `count` of these nodes from each group."""
        lists = NodeLists.of(nodes, self._bins[nodes], self._columns)
        return np.compress(lists.places < count, lists.nodes)
