"""This module turns a strategy into a contestant, which finds what the strategy reaches in numbered runs.

A contestant gives a row for each budget and group, with the groups of one budget together, and a column for each run.
No edge joins two groups, so one run serves them all.
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache, partial

import numpy as np

from knockon._data.arrays import Ids, Int64s
from knockon.choosing.compare.random_orders import Draws, RandomOrders
from knockon.choosing.oracles.trials import Contestant, Replayer
from knockon.choosing.problem import Problem
from knockon.networks.graph import NOBODY
from knockon.networks.groups import Groups
from knockon.networks.node_lists import NodeLists

_BLOCK_NODES = 20_000  # random orders are drawn for several runs at a time, up to this many nodes,
_BLOCK_RUNS = 250  # and this many runs
_GAP = -1  # stands in a row of nodes where the budget does not allow one


@dataclass(frozen=True)
class Scoring:
    """This makes the contestants for the whole network's problem."""

    problem: Problem
    groups: Groups

    @classmethod
    def of(cls, whole: Problem, groups: Groups) -> "Scoring":
        """Nodes in no group count for nothing, though they may believe: as given seeds, or on their own."""
        values = np.where(groups.of_node >= 0, whole.values, 0)
        return cls(replace(whole, values=values), groups)

    @cached_property
    def counted_in(self) -> Ids:
        """The group to which each node's value is added. A kernel needs one even for a node that has none."""
        return np.maximum(self.groups.of_node, 0)

    @cached_property
    def random_orders(self) -> RandomOrders:
        return RandomOrders(self.groups, self.problem)

    def choices(self, nodes: Ids, budgets: Int64s) -> list[Ids]:
        """Go down an order for each budget, and take in each group every node that the budget still allows."""
        order = self.groups.lists(nodes)
        return [order.nodes[order.fitting(self.problem.costs, budget)] for budget in budgets.tolist()]

    def nobody(self, budgets: Int64s) -> Contestant:
        """Make the contestant that chooses nobody, whatever the budget."""
        return lambda replayer, runs: np.tile(self._by_group(NOBODY, replayer, runs), (len(budgets), 1))

    def ordered(self, nodes: Ids, budgets: Int64s) -> Contestant:
        """Make the contestant that follows the same order in every run."""
        order = self.groups.lists(nodes)
        has_unit_costs = (self.problem.costs[order.nodes] == 1).all()
        if has_unit_costs:
            order = order.where(order.places < budgets[-1])
        if has_unit_costs and len(budgets) > 1:
            return partial(self._by_prefixes, order.nodes, order.starts, budgets)
        return partial(self._by_choices, self.choices(order.nodes, budgets))

    def drawn(self, draws: Draws, budgets: Int64s, key: int) -> Contestant:
        """Make the contestant that follows a new order in every run. An order depends only on the key and the run."""
        orders = self.random_orders
        nodes_per_run = max(orders.widths.sum(), 1)
        block_runs = int(np.clip(_BLOCK_NODES // nodes_per_run, 1, _BLOCK_RUNS))
        starts = np.append(0, np.cumsum(orders.widths))

        @lru_cache(maxsize=2)
        def block(number: int) -> Ids:
            return orders.orders(draws, block_runs, np.random.default_rng([key, number]))

        def contestant(replayer: Replayer, runs: range) -> Int64s:
            nodes = np.array([block(run // block_runs)[run % block_runs] for run in runs])
            if self.problem.has_unit_costs:
                return self._by_prefixes(nodes, starts, budgets, replayer, runs)
            return self._by_choices(self._drawn_choices(nodes, budgets), replayer, runs)

        return contestant

    def _drawn_choices(self, nodes: Ids, budgets: Int64s) -> Iterator[Ids]:
        """Take an order for each run, and yield for each budget a copy with gaps for the nodes that do not fit."""
        widths = np.tile(self.random_orders.widths, len(nodes))
        rows = NodeLists(nodes.ravel(), np.arange(len(widths)).repeat(widths), len(widths))
        for budget in budgets.tolist():
            fits = rows.fitting(self.problem.costs, budget).reshape(nodes.shape)
            yield np.where(fits, nodes, _GAP)

    def _by_choices(self, choices: Iterable[Ids], replayer: Replayer, runs: range) -> Int64s:
        """Run each budget's choice apart."""
        return np.concatenate([self._by_group(nodes, replayer, runs) for nodes in choices])

    def _by_group(self, nodes: Ids, replayer: Replayer, runs: range) -> Int64s:
        return replayer.values(nodes, runs, self.counted_in, len(self.groups))

    def _by_prefixes(self, order: Ids, starts: Int64s, budgets: Int64s, replayer: Replayer, runs: range) -> Int64s:
        """Score all budgets in one pass along an order, in which each group's nodes begin at one of the `starts`.

        A group's nodes change the total by the same amount, whatever was chosen in the groups before it.
        """
        if len(self.groups) == 1:
            return replayer.prefix_values(order, runs, budgets)
        from_nothing = np.append(0, budgets)
        lengths = np.minimum(starts[:-1] + from_nothing[:, None], starts[1:])
        totals = replayer.prefix_values(order, runs, lengths.ravel()).reshape(*lengths.shape, len(runs))
        reaches = totals[1:] - totals[0]
        if len(self.problem.seeds) or not self.problem.model.needs_seeds:  # some believe though nobody is chosen
            reaches += self._by_group(NOBODY, replayer, runs)
        return np.reshape(reaches, (-1, len(runs)))
