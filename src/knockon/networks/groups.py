"""Groups of nodes, which are planned apart, treated fairly or reported on."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from knockon._data.arrays import Array, Ids
from knockon._data.labels.interning import BLANK
from knockon._data.labels.labels import Labels
from knockon._data.results import ResultColumn
from knockon._support.messages import counted, printable
from knockon.errors import notify
from knockon.networks.graph import Graph
from knockon.networks.node_columns import NodeColumn
from knockon.networks.node_lists import NodeLists

_PLAN_COLUMNS = ("by", "fair", "node", "rank", "gain", "total", "strategy", "budget", "mean", "low", "high")
_NOUN = re.compile(r"[^\W\d_][\w ]{0,19}")  # a heading that can stand before a label, unlike a survey's question


@dataclass(frozen=True)
class Groups:
    """A division of the nodes into groups. `of_node` is each node's group number, or BLANK if it has none.

    Groups that the user gave have `labels`, which tables show under the heading `name`. Without `by`, a search plans
    the whole network as one group with no label.
    """

    of_node: Ids
    labels: Labels | None = None
    name: str = ""

    @classmethod
    def of(cls, column: NodeColumn, fate: str = "left out {}", taken: Sequence[str] = _PLAN_COLUMNS) -> "Groups":
        """Read the groups from a column. `fate` words the notice about nodes that have no group.

        The groups take the column's name, unless that is `taken` by another column of the result.
        """
        labels, of_node = column.groups(fate)
        return cls(of_node, labels, "group" if column.name in taken else column.name)

    def __len__(self) -> int:
        return 1 if self.labels is None else len(self.labels)

    @property
    def were_given(self) -> bool:
        return self.labels is not None

    @cached_property
    def sizes(self) -> Array:
        """The number of nodes in each group."""
        return np.bincount(self.of_node[self.of_node != BLANK], minlength=len(self))

    @cached_property
    def members(self) -> list[Ids]:
        """Each group's nodes, in ascending order. The group's own problem numbers them from 0."""
        return self._everyone.split()

    @cached_property
    def places(self) -> Ids:
        """Each node's number within its group's problem."""
        places = np.full_like(self.of_node, BLANK)
        places[self._everyone.nodes] = self._everyone.places
        return places

    @cached_property
    def _everyone(self) -> NodeLists:
        return self.lists(np.arange(len(self.of_node), dtype=np.int32))

    def lists(self, nodes: Ids) -> NodeLists:
        """Sort these nodes into a list for each group, keeping their order. Nodes in no group are left out."""
        nodes = nodes[self.of_node[nodes] != BLANK]
        return NodeLists.of(nodes, self.of_node[nodes], len(self))

    def joined(self, nodes_by_group: Sequence[Ids]) -> Ids:
        """Convert each group's nodes from its own numbering to the network's, and return them in one array."""
        return np.concatenate([members[nodes] for members, nodes in zip(self.members, nodes_by_group, strict=True)])

    def totals(self, by_node: Array) -> list[float]:
        """Add up an amount for each node within each group."""
        return [by_node[members].sum().item() for members in self.members]

    def column(self, rows_by_group: Sequence[int]) -> dict[str, ResultColumn]:
        """Return the column of group labels for a table with that many rows for each group, if groups were given."""
        if self.labels is None:
            return {}
        return {self.name: self.labels.take(np.repeat(np.arange(len(self)), rows_by_group))}

    def divides_like(self, other: "Groups") -> bool:
        """Tell whether both have the same groups in the same order, whatever those are called."""
        return np.array_equal(self.of_node, other.of_node)

    def title(self, group: int) -> str:
        """Name a group with its kind, as in "Class 8A"."""
        assert self.labels is not None
        noun = self.name if _NOUN.fullmatch(self.name) else "group"
        label = printable(str(self.labels[group]))
        return label if label.casefold().startswith(f"{noun.casefold()} ") else f"{noun} {label}"

    def where(self, group: int) -> str:
        """Return words such as " in village 3" for a message, or "" if no groups were given."""
        return "" if self.labels is None else f" in {self.name} {self.labels[group]!r}"

    def apart(self, graph: Graph) -> Graph:
        """Return the graph with only the edges within a group, and tell the user if any between groups were dropped."""
        inner = graph if self.labels is None else graph.within(self.of_node)
        if inner is graph:
            return graph
        sources, targets = self.of_node[graph.outgoing.owners], self.of_node[graph.outgoing.neighbours]
        if ((sources != targets) & (sources != BLANK) & (targets != BLANK)).any():  # the others go with their nodes
            notify(f"left out {counted(graph.edge_count - inner.edge_count, 'edge')} not within a group")
        return inner
