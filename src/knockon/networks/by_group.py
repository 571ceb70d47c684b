"""The reach in each group of nodes, to show who is left out."""

from collections.abc import Mapping

import numpy as np

from knockon._data.arrays import Array
from knockon._data.labels.interning import BLANK
from knockon._data.results import Counts, Result, ResultColumn, interval_columns
from knockon._support.messages import counted
from knockon.networks.groups import Groups
from knockon.networks.labelled import LabelledGraph
from knockon.networks.models.threshold import CascadeRecord
from knockon.networks.node_columns import ByNode, node_column
from knockon.networks.simulation.experiment import SimulationRecord

_DECIMALS = 10  # beyond these, a mean shows only the noise of floats
_RESULT_COLUMNS = ("by_group", "nodes", "reached", "mean", "low", "high", "chosen", "before")


class GroupCounts(Counts):
    """A table of each group's label, number of nodes and reach, perhaps with an interval for the reach."""

    def __init__(
        self,
        whole: Result,
        groups: Groups,
        replay: CascadeRecord | SimulationRecord,
        more_columns: Mapping[str, ResultColumn] | None = None,
        is_reach_harm: bool = False,
    ) -> None:
        """Count the `replay` of the result `whole` by group.

        The worst-off group is the one with the smallest share reached or, if `is_reach_harm`, with the largest.
        """
        assert groups.labels is not None
        reach, *interval = reach_in_groups(replay, groups)
        columns = interval_columns([reach, *interval]) if interval else {"reached": reach}
        shares = reach / groups.sizes
        worst = int(shares.argmax() if is_reach_harm else shares.argmin())
        spread = f"among {counted(len(groups), 'group')}, the worst-off share is {shares[worst]:.1%}"
        table = {groups.name: groups.labels, "nodes": groups.sizes, **columns, **(more_columns or {})}
        super().__init__(f"{whole.summary()}; {spread}{groups.where(worst)}", table, whole)
        self._groups = groups


def groups_of(counts: GroupCounts) -> Groups:
    return counts._groups  # noqa: SLF001


def reported_groups(network: LabelledGraph, groups: ByNode) -> Groups:
    """Read the argument of a result's `by_group`."""
    return Groups.of(node_column(network, groups, "by_group"), taken=_RESULT_COLUMNS)


def reach_in_groups(replay: CascadeRecord | SimulationRecord, groups: Groups) -> list[Array]:
    """Return the believers in each group or, of random runs, their mean and the two ends of its interval."""
    numbers = np.where(groups.of_node == BLANK, len(groups), groups.of_node).astype(np.int32)
    count = len(groups) + 1  # the last is for the nodes without a group
    if isinstance(replay, CascadeRecord):
        return [np.bincount(numbers[replay.chances], minlength=count)[:-1]]
    return [figures[:-1].round(_DECIMALS) for figures in replay.group_means(numbers, count)]
