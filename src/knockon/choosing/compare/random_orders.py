"""The strategies that pick nodes at random draw a new order for each run, since their luck is part of the result.

Orders are drawn for many runs and all groups at once. Each pair of a run and a group is a row, and row r belongs to
the group r % groups.
"""

from collections.abc import Callable
from typing import TypeAlias

import numpy as np

from knockon._data.arrays import Array, Ids, spans
from knockon.choosing.problem import Problem
from knockon.networks.groups import Groups
from knockon.networks.node_lists import NodeLists

_TRIES = 6  # each with twice as many draws as the last, before random candidates fill an order
_SPARE_FOR_COSTS = 3  # an order is this many times as long as the budget can use, since some will not fit

# A way to draw takes ascending row numbers, in which a row stands once for each node that it wants. It returns about
# that many nodes, perhaps with repeats, and the row of each.
Draws: TypeAlias = Callable[["RandomOrders", Array, np.random.Generator], tuple[Ids, Array]]


class RandomOrders:
    """This draws orders of candidates for the whole network's problem. `widths` gives their length in each group."""

    def __init__(self, groups: Groups, problem: Problem) -> None:
        self._graph = problem.graph
        self._candidates = groups.lists(problem.candidates)
        self._askable = groups.lists(np.flatnonzero(problem.graph.in_degrees).astype(np.int32))
        self._is_candidate = np.zeros(len(problem.graph), bool)
        self._is_candidate[problem.candidates] = True
        self.widths = _order_lengths(groups, problem)

    def orders(self, draws: Draws, runs: int, rng: np.random.Generator) -> Ids:
        """Return for each run some distinct candidates in the order in which they were drawn, group after group."""
        widths = np.tile(self.widths, runs)
        taken = NodeLists(np.empty(0, np.int32), np.empty(0, np.int64), len(widths))
        for turn in range(_TRIES + 1):
            short_rows = np.flatnonzero(taken.lengths < widths)
            if not len(short_rows):
                break
            if turn < _TRIES:
                wanted = widths[short_rows] * 2**turn
                nodes, rows = draws(self, short_rows.repeat(wanted), rng)
            else:
                nodes, rows = self._everyone(short_rows, rng)
            taken = self._with_new_candidates(taken, nodes, rows)
        is_within_width = taken.places < widths[taken.numbers]
        return taken.nodes[is_within_width].reshape(runs, self.widths.sum())

    def anyone(self, rows: Array, rng: np.random.Generator) -> tuple[Ids, Array]:
        """Draw candidates, each as likely as any other."""
        return _one_of(self._candidates, rows, rng)

    def friends(self, rows: Array, rng: np.random.Generator) -> tuple[Ids, Array]:
        """Ask random nodes to name a random one of those who influence them.

        For blockers this is acquaintance immunisation. For seeds, see Kim and others, The Lancet 2015.
        """
        lists = self._graph.incoming
        asked, rows = _one_of(self._askable, rows, rng)
        edges = rng.integers(lists.offsets[asked], lists.offsets[asked + 1])
        return lists.neighbours[edges], rows

    def clusters(self, rows: Array, rng: np.random.Generator) -> tuple[Ids, Array]:
        """Draw a candidate and those whom it influences, and then another (Centola and Macy, AJS 2007)."""
        lists = self._graph.sorted_outgoing
        centres = NodeLists(*self.anyone(rows, rng), rows[-1] + 1)
        degrees = lists.offsets[centres.nodes + 1] - lists.offsets[centres.nodes]

        # A centre brings its neighbours, so a row needs only its first few centres.
        places_in_row = centres.running_totals(1 + degrees) - degrees
        is_needed = places_in_row <= centres.lengths[centres.numbers]
        centres, degrees = centres.where(is_needed), degrees[is_needed]
        neighbours = lists.neighbours[spans(lists.offsets[centres.nodes], degrees)]

        # Each centre has a whole number for its turn, and its neighbours follow at random before the next.
        centre_turns = np.arange(len(degrees))
        neighbour_turns = centre_turns.repeat(degrees) + rng.random(len(neighbours))
        order = np.argsort(np.append(centre_turns, neighbour_turns), kind="stable")
        return np.append(centres.nodes, neighbours)[order], centres.numbers.repeat(1 + degrees)

    def _everyone(self, rows: Array, rng: np.random.Generator) -> tuple[Ids, Array]:
        """Return all the candidates of each row, shuffled."""
        groups = rows % self._candidates.count
        lengths = self._candidates.lengths[groups]
        nodes = self._candidates.nodes[spans(self._candidates.starts[groups], lengths)]
        order = rng.permutation(len(nodes))
        return nodes[order], rows.repeat(lengths)[order]

    def _with_new_candidates(self, taken: NodeLists, nodes: Ids, rows: Array) -> NodeLists:
        """Append to each row those of its drawn nodes that are candidates, and that it does not hold yet."""
        nodes = np.append(taken.nodes, nodes)
        rows = np.append(taken.numbers, rows)
        _, firsts = np.unique(rows * len(self._graph) + nodes, return_index=True)
        firsts = np.sort(firsts)
        kept = firsts[self._is_candidate[nodes[firsts]]]
        return NodeLists.of(nodes[kept], rows[kept], taken.count)


def _order_lengths(groups: Groups, problem: Problem) -> Array:
    """Return how long an order must be in each group to use up the budget."""
    by_cost = np.argsort(problem.costs[problem.candidates])
    cheapest_first = groups.lists(problem.candidates[by_cost])
    spent = cheapest_first.running_totals(problem.costs[cheapest_first.nodes])
    most_affordable = cheapest_first.where(spent <= problem.budget).lengths
    if problem.has_unit_costs:
        return most_affordable
    return np.minimum(_SPARE_FOR_COSTS * most_affordable, cheapest_first.lengths)


def _one_of(members: NodeLists, rows: Array, rng: np.random.Generator) -> tuple[Ids, Array]:
    """Draw a random member for each row whose group has any, and return the members with their rows."""
    rows = rows[members.lengths[rows % members.count] > 0]
    groups = rows % members.count
    places = rng.integers(members.starts[groups], members.starts[groups + 1])
    return members.nodes[places], rows
