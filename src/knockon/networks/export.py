"""Results that can be laid on their network, for NetworkX and for Gephi."""

from abc import abstractmethod
from typing import Any

import numpy as np

from knockon._data.results import Result, ResultColumn, as_list
from knockon.networks.labelled import LabelledGraph


class NetworkResult(Result):
    @abstractmethod
    def _network(self) -> LabelledGraph: ...

    def _attributes(self) -> dict[str, ResultColumn]:
        """Columns with a row for every node."""
        return {name: column for name, column in self._columns().items() if name != "node"}

    def to_networkx(self) -> Any:
        """The network as a NetworkX graph, with this result as node attributes. An empty cell makes no attribute."""
        import networkx

        network = self._network()
        graph, lists = network.graph, network.graph.outgoing
        nodes = network.labels.array
        made = networkx.DiGraph() if graph.directed else networkx.Graph()
        columns = {name: as_list(column) for name, column in self._attributes().items()}
        for at, node in enumerate(nodes.tolist()):
            made.add_node(node, **{name: cells[at] for name, cells in columns.items() if cells[at] is not None})

        edges = np.flatnonzero(graph.directed | (lists.owners < lists.neighbours))
        sources, targets = nodes[lists.owners[edges]].tolist(), nodes[lists.neighbours[edges]].tolist()
        if graph.weighted:
            weights = graph.typed_weights(lists.weights[edges], lists.neighbours[edges]).tolist()
            made.add_weighted_edges_from(zip(sources, targets, weights, strict=True))
        else:
            made.add_edges_from(zip(sources, targets, strict=True))
        return made
