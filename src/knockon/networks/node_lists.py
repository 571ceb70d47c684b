"""A list of nodes for each group, held in flat arrays, so that thousands of groups take no loop in Python."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from knockon._data.arrays import Array, Ids, Int64s


@dataclass(frozen=True)
class NodeLists:
    """There are `count` lists, and nodes[k] stands in the one numbered numbers[k]. Those numbers ascend."""

    nodes: Ids
    numbers: Array
    count: int

    @classmethod
    def of(cls, nodes: Ids, numbers: Array, count: int) -> "NodeLists":
        """Put each node in the list of its number. Nodes keep their order within a list."""
        order = np.argsort(numbers, kind="stable")
        return cls(nodes[order], numbers[order], count)

    @cached_property
    def starts(self) -> Int64s:
        """Where each list starts in `nodes`, followed by where the last one ends."""
        return np.searchsorted(self.numbers, np.arange(self.count + 1))

    @cached_property
    def lengths(self) -> Int64s:
        return np.diff(self.starts)

    @property
    def places(self) -> Int64s:
        """Each node's position within its own list, from 0."""
        return np.arange(len(self.nodes)) - self.starts[:-1].repeat(self.lengths)

    def split(self) -> list[Ids]:
        return np.split(self.nodes, self.starts[1:-1])

    def where(self, is_kept: Array) -> "NodeLists":
        return NodeLists(self.nodes[is_kept], self.numbers[is_kept], self.count)

    def running_totals(self, amounts: Array) -> Array:
        """Return the cumulative sums of an amount for each node, starting afresh in each list.

        The sum over all lists may overflow, but the differences that are returned are still right.
        """
        totals = np.append(0, np.cumsum(amounts))
        return np.asarray(totals[1:] - totals[self.starts[:-1]].repeat(self.lengths))

    def fitting(self, costs: Int64s, budget: int) -> Array:
        """Return a mask of the nodes that each list buys with the budget, going in order and skipping any too dear.

        `costs` is indexed by node.
        """
        costs, room = costs[self.nodes], np.full(self.count, budget)
        is_taken, is_open = np.zeros(len(costs), bool), costs <= budget
        while is_open.any():
            fits = is_open & (self.running_totals(costs * is_open) <= room[self.numbers])
            is_taken |= fits
            np.subtract.at(room, self.numbers[fits], costs[fits])
            is_open &= ~fits & (costs <= room[self.numbers])
        return is_taken
