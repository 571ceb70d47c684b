"""A graph with what is known of its nodes: their labels, and perhaps a table about them."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from knockon._data.arrays import Ids
from knockon._data.columns import find_column
from knockon._data.frame import Frame
from knockon._data.labels.labels import Labels
from knockon._data.origin import Origin
from knockon._support.messages import counted, option
from knockon.errors import InputError, notify
from knockon.networks.graph import Graph


@dataclass(frozen=True)
class Clash:
    """Why a column of a panel has no one value for each node. `origin` is that of the one row that shows it."""

    cause: str
    origin: Origin


@dataclass(frozen=True)
class NodeTable:
    """A table about the nodes, in which row r of the frame describes nodes[r]. A node may have no row.

    `types` holds the types that a file declares, by column. The columns in `clashes` cannot be used, as they differ
    between a node's rows in the file. `other_headings` holds any further rows of headings.
    """

    nodes: Ids
    frame: Frame
    types: Mapping[int, type] = field(default_factory=dict)
    clashes: Mapping[int, Clash] = field(default_factory=dict)
    other_headings: Sequence[Sequence[str]] = ()

    def find(self, name: str) -> int | None:
        """Return the index of the column with this name in any row of headings, or None. A clash in it is an error."""
        found = (find_column(row, name, self.frame.origin.source) for row in (self.frame.names, *self.other_headings))
        index = next((index for index in found if index is not None), None)
        if index is not None and (clash := self.clashes.get(index)):
            advice = "keep one row for each node, or use a column that is the same on all of a node's rows"
            raise clash.origin.error(0, f"{clash.cause}; {advice}")
        return index


@dataclass(frozen=True)
class LabelledGraph:
    """A graph with its nodes' labels, and any tables of their attributes."""

    graph: Graph
    labels: Labels
    table: NodeTable | None = None
    spreaders: Labels | None = None  # the seeds that a contest input names
    read_attributes: Callable[[], NodeTable] | None = None  # those inside a graph file

    def tables(self) -> Iterator[NodeTable]:
        """Yield the tables of node attributes. An earlier table overrules a later one."""
        if self.table is not None:
            yield self.table
        if self._attributes is not None:
            yield self._attributes

    @cached_property
    def _attributes(self) -> NodeTable | None:
        return None if self.read_attributes is None else self.read_attributes()

    def top(self, count: int) -> Labels:
        """Return the labels of the `count` nodes with the most outgoing edges, whatever their weights."""
        if count > len(self.graph):
            raise InputError(f"cannot take the top {count} of {counted(len(self.graph), 'node')}")
        chosen = self.graph.top(count)
        lists = self.graph.outgoing
        if self.graph.weighted and np.isin(lists.owners[lists.weights == 0], chosen).any():
            report_weightless_edges()
        return self.labels.take(chosen)

    def everyone(self) -> Ids:
        return np.arange(len(self.graph), dtype=np.int32)


def report_weightless_edges() -> None:
    """Warn that edges of weight 0 were counted, in work that counts edges and not their weights."""
    notify(
        f"edges of weight 0 count like any other here; read the file with {option('where', 'COL>0')} to leave them out"
    )
