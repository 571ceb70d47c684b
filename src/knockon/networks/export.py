"""Results that can be laid on their network, for NetworkX and for Gephi."""

from abc import abstractmethod
from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np

from knockon._data.arrays import Array
from knockon._data.columns import ROW_NUMBER_NAMES, to_list
from knockon._data.results import Result, ResultColumn, as_list
from knockon._support.messages import listed
from knockon.networks.graph import Graph
from knockon.networks.labelled import LabelledGraph, NodeTable
from knockon.networks.typed_cells import typed_cells


class NetworkResult(Result):
    """A result with a row for each node, which can be exported with its network."""

    @abstractmethod
    def _network(self) -> LabelledGraph: ...

    def _attributes(self) -> dict[str, ResultColumn]:
        """Return the result's columns that become node attributes. Each has a row for every node."""
        return {name: column for name, column in self._columns().items() if name != "node"}

    def to_networkx(self) -> Any:
        """The network as a NetworkX graph, whose nodes have their own attributes and this result's columns.

        The result wins where a name is the same. An empty cell makes no attribute.
        """
        import networkx

        network = self._network()
        nodes = network.labels.array
        made = networkx.DiGraph() if network.graph.directed else networkx.Graph()
        columns = exported_columns(self)
        made.add_nodes_from(
            (node, {name: cells[at] for name, cells in columns.items() if cells[at] is not None})
            for at, node in enumerate(nodes.tolist())
        )

        sources, targets, weights = listed_edges(network.graph)
        ends = nodes[sources].tolist(), nodes[targets].tolist()
        if weights is None:
            made.add_edges_from(zip(*ends, strict=True))
        else:
            made.add_weighted_edges_from(zip(*ends, weights.tolist(), strict=True))
        return made


def network_of(result: NetworkResult) -> LabelledGraph:
    return result._network()  # noqa: SLF001


def own_attributes(result: NetworkResult) -> list[str]:
    """Name the node attributes in `to_networkx` that come from the result, and not from the network."""
    return list(result._attributes())  # noqa: SLF001


def exported_columns(result: NetworkResult) -> dict[str, list[Any]]:
    """Collect the network's node attributes and the result's columns, which win where a name is the same."""
    own = {name: as_list(column) for name, column in result._attributes().items()}  # noqa: SLF001
    return _node_attributes(network_of(result)) | own


def listed_edges(graph: Graph) -> tuple[Array, Array, Array | None]:
    """Return the sources, the targets and any weights of the edges. An undirected edge is listed once."""
    lists = graph.outgoing
    edges = np.flatnonzero(graph.directed | (lists.owners < lists.neighbours))
    targets = lists.neighbours[edges]
    weights = graph.typed_weights(lists.weights[edges], targets) if graph.weighted else None
    return lists.owners[edges], targets, weights


def _node_attributes(network: LabelledGraph) -> dict[str, list[Any]]:
    """Collect the network's own node attributes by name, each as a list with a value or None for every node.

    Where two tables have the same name in any letter case, the earlier table wins.
    """
    columns: dict[str, list[Any]] = {}
    for table in network.tables():
        overruled = {name.casefold() for name in columns}
        rows = np.full(len(network.labels), -1)
        rows[table.nodes] = np.arange(len(table.nodes))
        for name, cells in _typed_columns(table, network):
            if name.casefold() not in overruled:
                columns.setdefault(name, [None if row < 0 else cells[row] for row in rows.tolist()])
    return columns


def _typed_columns(table: NodeTable, network: LabelledGraph) -> Iterator[tuple[str, Sequence[object]]]:
    """Yield the name and the values of each column in a table of nodes, with a file's text converted to types.

    Values from Python objects have their types already. A file's columns that only name or number the rows are left
    out, and so are those of a panel that differ between a node's rows.
    """
    frame = table.frame
    if table.clashes:
        varying = listed([frame.names[index] for index in table.clashes])
        frame.origin.notify(f"left out the columns that differ between a node's rows: {varying}")
    labels = network.labels.array[table.nodes].tolist()
    for index, name in enumerate(frame.names):
        cells = to_list(frame.column(index))
        if not frame.origin.source:
            yield name, cells
        elif name not in ROW_NUMBER_NAMES and cells != labels and index not in table.clashes:
            yield name, typed_cells(frame, index, table.types.get(index))
