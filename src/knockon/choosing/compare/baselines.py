"""The simple ways to choose seeds that studies compare with. Each gives an order for the candidates of each group.

A random one gives another for each run, since its luck is part of what is measured.
"""

from collections.abc import Callable
from typing import TypeAlias

import numpy as np

from knockon._data.arrays import Array, Ids, spans
from knockon.choosing.groups import Groups
from knockon.choosing.node_lists import NodeLists
from knockon.choosing.problem import Problem

_TRIES = 6  # each with twice as many draws as the last, before random candidates fill an order
_SPARE_FOR_COSTS = 3  # an order is this many times as long as the budget can use, since some will not fit

# Given ascending row numbers, about one node for each, with repeats. Row r is for group r % groups.
Draws: TypeAlias = Callable[["RandomOrders", Array, np.random.Generator], tuple[Ids, Array]]


def by_degree(problem: Problem) -> Ids:
    """By the total weight of the edges that leave a node, or their number."""
    graph, lists = problem.graph, problem.graph.outgoing
    degrees = lists.lengths
    if graph.weighted:
        degrees = np.bincount(lists.owners, graph.typed_weights(lists.weights, lists.neighbours), len(graph))
    return problem.candidates[np.argsort(-degrees[problem.candidates], kind="stable")]


class RandomOrders:
    """Orders for the whole network's problem, with `widths` nodes for the groups."""

    def __init__(self, groups: Groups, problem: Problem) -> None:
        self._graph = problem.graph
        self._candidates = groups.rows(problem.candidates)
        self._askable = groups.rows(np.flatnonzero(problem.graph.in_degrees).astype(np.int32))
        self._is_candidate = np.zeros(len(problem.graph), bool)
        self._is_candidate[problem.candidates] = True
        cheapest = groups.rows(problem.candidates[np.argsort(problem.costs[problem.candidates])])
        most = cheapest.where(cheapest.running_totals(problem.costs[cheapest.nodes]) <= problem.budget).lengths
        self.widths = most if problem.has_unit_costs else np.minimum(_SPARE_FOR_COSTS * most, cheapest.lengths)

    def orders(self, draws: Draws, runs: int, rng: np.random.Generator) -> Ids:
        """For each run, distinct candidates in the order in which they were drawn, group after group."""
        widths = np.tile(self.widths, runs)
        taken = NodeLists(np.empty(0, np.int32), np.empty(0, np.int64), len(widths))
        for turn in range(_TRIES + 1):
            if not len(short := np.flatnonzero(taken.lengths < widths)):
                break
            if turn < _TRIES:
                nodes, rows = draws(self, short.repeat(widths[short] << turn), rng)
            else:
                nodes, rows = self._everyone(short, rng)
            nodes, rows = np.append(taken.nodes, nodes), np.append(taken.numbers, rows)
            firsts = np.sort(np.unique(rows * len(self._graph) + nodes, return_index=True)[1])
            firsts = firsts[self._is_candidate[nodes[firsts]]]
            taken = NodeLists.of(nodes[firsts], rows[firsts], len(widths))
        return taken.nodes[taken.places < widths[taken.numbers]].reshape(runs, self.widths.sum())

    def anyone(self, rows: Array, rng: np.random.Generator) -> tuple[Ids, Array]:
        return _one_of(self._candidates, rows, rng)

    def friends(self, rows: Array, rng: np.random.Generator) -> tuple[Ids, Array]:
        """A random one of those who influence a random node (Kim et al., The Lancet 2015)."""
        lists = self._graph.incoming
        asked, rows = _one_of(self._askable, rows, rng)
        return lists.neighbours[rng.integers(lists.offsets[asked], lists.offsets[asked + 1])], rows

    def clusters(self, rows: Array, rng: np.random.Generator) -> tuple[Ids, Array]:
        """A random candidate and those whom it influences; then another (Centola and Macy, AJS 2007)."""
        lists = self._graph.sorted_outgoing
        centres = NodeLists(*self.anyone(rows, rng), rows[-1] + 1)
        degrees = lists.offsets[centres.nodes + 1] - lists.offsets[centres.nodes]
        is_needed = centres.running_totals(1 + degrees) - degrees <= centres.lengths[centres.numbers]
        centres, degrees = centres.where(is_needed), degrees[is_needed]
        neighbours = lists.neighbours[spans(lists.offsets[centres.nodes], degrees)]
        turns = np.arange(len(degrees))
        times = np.append(
            turns, turns.repeat(degrees) + rng.random(len(neighbours))
        )  # a centre, then the rest shuffled
        order = np.argsort(times, kind="stable")
        return np.append(centres.nodes, neighbours)[order], centres.numbers.repeat(1 + degrees)

    def _everyone(self, rows: Array, rng: np.random.Generator) -> tuple[Ids, Array]:
        """All the candidates of each row, shuffled."""
        groups = rows % self._candidates.count
        lengths = self._candidates.lengths[groups]
        order = rng.permutation(lengths.sum())
        return self._candidates.nodes[spans(self._candidates.starts[groups], lengths)[order]], rows.repeat(lengths)[
            order
        ]


def _one_of(members: NodeLists, rows: Array, rng: np.random.Generator) -> tuple[Ids, Array]:
    """A random member for each row whose group has any."""
    rows = rows[members.lengths[rows % members.count] > 0]
    groups = rows % members.count
    return members.nodes[rng.integers(members.starts[groups], members.starts[groups + 1])], rows


RANDOM_STRATEGIES: dict[str, Draws] = {
    "random": RandomOrders.anyone,
    "friend": RandomOrders.friends,
    "cluster": RandomOrders.clusters,
}
