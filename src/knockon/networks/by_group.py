"""The reach in each group of nodes, to show who is left out."""

from collections.abc import Mapping

import numpy as np

from knockon._data.labels.interning import BLANK
from knockon._data.results import Counts, Result, ResultColumn, interval_columns, sentences_of
from knockon.networks.groups import Groups
from knockon.networks.labelled import LabelledGraph
from knockon.networks.models.base import Model
from knockon.networks.models.threshold import CascadeRecord
from knockon.networks.node_columns import ByNode, node_column
from knockon.networks.simulation.experiment import SimulationRecord
from knockon.networks.worst_off import Shares

_DECIMALS = 10  # beyond these, a mean shows only the noise of floats
_RESULT_COLUMNS = ("by_group", "nodes", "reached", "mean", "low", "high", "chosen", "before")


class GroupCounts(Counts):
    """A table of each group's label, number of nodes and reach, perhaps with an interval for the reach."""

    def __init__(
        self, whole: Result, shares: Shares, remarks: list[str], more_columns: Mapping[str, ResultColumn] | None = None
    ) -> None:
        """Tabulate the `shares` of the result `whole`. In its summary, the `remarks` on groups follow the answer."""
        groups = shares.groups
        assert groups.labels is not None
        reach = {"reached": shares.reached} if shares.ends is None else interval_columns([shares.reached, *shares.ends])
        table = {groups.name: groups.labels, "nodes": groups.sizes, **reach, **(more_columns or {})}
        answer, *details = sentences_of(whole)
        super().__init__([answer, *remarks, *details], table, whole)
        self._groups = groups


def groups_of(counts: GroupCounts) -> Groups:
    return counts._groups  # noqa: SLF001


def group_counts(
    whole: Result, network: LabelledGraph, groups: ByNode, replay: CascadeRecord | SimulationRecord
) -> GroupCounts:
    """Count the `replay` of the result `whole` by group."""
    shares = reach_in_groups(replay, reported_groups(network, groups))
    return GroupCounts(whole, shares, [worst_off_sentence(shares, replay.model)])


def reported_groups(network: LabelledGraph, groups: ByNode) -> Groups:
    """Read the argument of a result's `by_group`."""
    return Groups.of(node_column(network, groups, "by_group"), taken=_RESULT_COLUMNS)


def reach_in_groups(replay: CascadeRecord | SimulationRecord, groups: Groups, is_hurried: bool = False) -> Shares:
    """Return the believers in each group or, of random runs, their mean and the two ends of its interval."""
    numbers = np.where(groups.of_node == BLANK, len(groups), groups.of_node).astype(np.int32)
    count = len(groups) + 1  # the last is for the nodes without a group
    if isinstance(replay, CascadeRecord):
        return Shares(groups, np.bincount(numbers[replay.chances], minlength=count)[:-1], groups.sizes)
    figures = replay.group_means(numbers, count, is_hurried=is_hurried)
    means, lows, highs = (column[:-1].round(_DECIMALS) for column in figures)
    return Shares(groups, means, groups.sizes, replay.interval, (lows, highs))


def worst_off_sentence(shares: Shares, model: Model, is_blocking: bool = False) -> str:
    """Name the group that is reached least or, in an outbreak or against blockers, the one that is reached most."""
    if model.is_outbreak:
        return shares.worst_off(is_reach_harm=True, fate=" infected")
    return shares.worst_off(is_reach_harm=is_blocking, fate=" still reached" if is_blocking else "")
