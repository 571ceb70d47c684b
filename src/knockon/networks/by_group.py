"""The reach in each group of nodes, to show who is left out."""

import numpy as np

from knockon._data.arrays import Array, Ids
from knockon._data.labels.interning import BLANK
from knockon._data.labels.labels import Labels
from knockon._data.results import Counts, Result, interval_columns
from knockon._support.messages import counted
from knockon.networks.labelled import LabelledGraph
from knockon.networks.node_columns import ByNode, node_column

_DECIMALS = 10  # beyond these, a mean shows only the noise of floats
_RESULT_COLUMNS = ("by_group", "nodes", "reached", "mean", "low", "high")


class GroupCounts(Counts):
    """A table of each group's label, number of nodes and reach, perhaps with an interval for the reach."""


class NodeGroups:
    """A split of a network's nodes into groups, for reporting the reach in each.

    `of_node` numbers the groups from 0. Nodes without a group share the last number, and get no row in the table.
    """

    def __init__(self, network: LabelledGraph, groups: ByNode) -> None:
        column = node_column(network, groups, "by_group")
        labels, of_node = column.groups()
        self.labels: Labels = labels
        self.of_node: Ids = np.where(of_node == BLANK, len(labels), of_node).astype(np.int32)
        self.count = len(labels) + 1
        self._name = "group" if column.name in _RESULT_COLUMNS else column.name

    def table(self, whole: Result, reach: Array, *interval: Array) -> GroupCounts:
        """Make the table by group for the result `whole`, with a summary of the least and most reached groups.

        `reach`, and the two ends of its `interval` if it is a mean, have an entry for every number in `of_node`.
        """
        sizes = np.bincount(self.of_node, minlength=self.count)[:-1]
        figures = [column[:-1].round(_DECIMALS) for column in (reach, *interval)]
        columns = interval_columns(figures) if interval else {"reached": figures[0]}
        shares = reach[:-1] / sizes
        least = f"{shares.min():.1%} ({self.labels[int(shares.argmin())]})"
        most = f"{shares.max():.1%} ({self.labels[int(shares.argmax())]})"
        spread = f"among {counted(len(sizes), 'group')}, the share reached is from {least} to {most}"
        return GroupCounts(f"{whole.summary()}; {spread}", {self._name: self.labels, "nodes": sizes, **columns}, whole)
