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
    """The columns are each group's label, its nodes and its reach, and then perhaps an interval for that."""


class NodeGroups:
    """`of_node` numbers the groups from 0. Those without one come last, and get no row."""

    def __init__(self, network: LabelledGraph, groups: ByNode) -> None:
        column = node_column(network, groups, "by_group")
        labels, of_node = column.groups()
        self.labels: Labels = labels
        self.of_node: Ids = np.where(of_node == BLANK, len(labels), of_node).astype(np.int32)
        self.count = len(labels) + 1
        self._name = "group" if column.name in _RESULT_COLUMNS else column.name

    def table(self, whole: Result, reach: Array, *interval: Array) -> GroupCounts:
        """The reach, and the ends of its interval if it is a mean, have an entry for every number in `of_node`."""
        sizes = np.bincount(self.of_node, minlength=self.count)[:-1]
        figures = [column[:-1].round(_DECIMALS) for column in (reach, *interval)]
        columns = interval_columns(figures) if interval else {"reached": figures[0]}
        shares = reach[:-1] / sizes
        least, most = (f"{shares[at]:.1%} ({self.labels[at]})" for at in (int(shares.argmin()), int(shares.argmax())))
        spread = f"among {counted(len(sizes), 'group')}, the share reached is from {least} to {most}"
        return GroupCounts(f"{whole.summary()}; {spread}", {self._name: self.labels, "nodes": sizes, **columns}, whole)
