"""The reach in each group of nodes, to show who is left out."""

from collections.abc import Mapping, Sequence

from knockon._data.results import Counts, Result, ResultColumn, interval_columns, sentences_of
from knockon.networks.groups import Groups
from knockon.networks.labelled import LabelledGraph
from knockon.networks.models.base import Model
from knockon.networks.node_columns import ByNode, node_column
from knockon.networks.worst_off import Shares

_RESULT_COLUMNS = ("by_group", "nodes", "reached", "mean", "low", "high")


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


def reported_groups(network: LabelledGraph, groups: ByNode, more_columns: Sequence[str] = ()) -> Groups:
    """Read the argument of a result's `by_group`. Its table may have `more_columns` than the usual ones."""
    return Groups.of(node_column(network, groups, "by_group"), taken=[*_RESULT_COLUMNS, *more_columns])


def worst_off_sentence(shares: Shares, model: Model, is_blocking: bool = False) -> str:
    """Name the group that is reached least or, in an outbreak or against blockers, the one that is reached most."""
    if model.is_outbreak:
        return shares.worst_off(is_reach_harm=True, fate=" infected")
    return shares.worst_off(is_reach_harm=is_blocking, fate=" still reached" if is_blocking else "")
