"""The Network class, and its constructors from Python objects."""

from dataclasses import replace
from typing import Any

import numpy as np

from knockon._data.arrays import Array, Ids, frozen
from knockon._data.columns import ColumnName
from knockon._data.labels import Labels
from knockon._data.rows import looks_like_adjacency
from knockon.errors import InputError, counted, notify, whole_number
from knockon.networks import objects
from knockon.networks.adjacency import Adjacency, Repeats, to_adjacency
from knockon.networks.columns import Targets
from knockon.networks.edges import Edges


class Network:
    """Who influences whom. It is immutable, can be pickled, and is safe to share between threads.

    Make one with `from_edges`, `from_networkx`, `from_igraph`, `from_scipy` or `knockon.read_network`, in time
    linear in its size. Self-loops drop and repeated edges merge, each with a `Notice`. A merged edge keeps its
    largest weight; with `repeats="sum"` it gets their sum, where an edge without a weight counts 1. `reverse` turns
    directed edges around.
    """

    __slots__ = ("__weakref__", "_adjacency", "_directed", "_labels")
    _labels: Labels
    _adjacency: Adjacency
    _directed: bool

    def __init__(self) -> None:
        raise TypeError("use Network.from_edges, from_networkx, from_igraph, from_scipy or knockon.read_network")

    @classmethod
    def from_edges(
        cls,
        edges: Any,
        *,
        directed: bool = False,
        nodes: Any = None,
        source: ColumnName | None = None,
        target: Targets = None,
        weight: Any = None,
        reverse: bool = False,
        repeats: Repeats = "max",
        missing: Any = (),
    ) -> "Network":
        """From pairs, an (m, 2) array, or a pandas, Polars or Arrow table. Labels keep their type.

        With `directed`, a source influences its target. `nodes` sets the order and may add isolated ones.
        `weight` is a column's name, True for the third item of each row, or one number per edge.
        `target` may be a list of columns, where each row names several others. An end that is None, NaN, empty or
        one of `missing` makes no edge, and the row's other end stays a node.

        >>> Network.from_edges([("Ana", "Bea"), ("Bea", "Cruz")], nodes=["Dan"])
        <Network: 4 nodes, 2 edges>
        """
        if not directed and objects.has_direction(edges):
            notify("a directed graph's edges were taken as undirected; pass directed=True to Network.from_edges")
        listed = objects.table_edges(edges, source, target, weight, nodes, missing)
        return build(replace(listed, directed=bool(directed)), reverse, repeats)

    @classmethod
    def from_networkx(
        cls, graph: Any, *, weight: str | bool | None = None, reverse: bool = False, repeats: Repeats = "max"
    ) -> "Network":
        """From any NetworkX graph, with its direction and order of nodes. `weight` names an edge attribute."""
        return build(objects.networkx_edges(graph, weight), reverse, repeats)

    @classmethod
    def from_igraph(
        cls, graph: Any, *, weight: str | bool | None = None, reverse: bool = False, repeats: Repeats = "max"
    ) -> "Network":
        """From an igraph graph, whose vertices go by name or else by number. `weight` names an edge attribute."""
        return build(objects.igraph_edges(graph, weight), reverse, repeats)

    @classmethod
    def from_scipy(
        cls, matrix: Any, *, directed: bool | None = None, nodes: Any = None, weight: bool | None = None
    ) -> "Network":
        """From a square matrix, sparse or dense, in which row i influences column j where the entry is not 0.

        Unless `directed` says, a symmetric or triangular matrix is undirected. `nodes` names the rows, which are
        otherwise 0, 1, 2 and so on. With `weight=True` the entries are weights.
        """
        return build(objects.matrix_edges(matrix, nodes, directed, weight))

    @property
    def nodes(self) -> Array:
        """The labels. Every array about the nodes is in this order."""
        return self._labels.array

    @property
    def edge_count(self) -> int:
        return len(self._adjacency.targets) // (1 if self._directed else 2)

    @property
    def directed(self) -> bool:
        return self._directed

    @property
    def weighted(self) -> bool:
        return self._adjacency.units is not None

    @property
    def degrees(self) -> Array:
        """How many others each node influences."""
        return frozen(np.diff(self._adjacency.offsets))

    def top(self, count: int) -> Array:
        """The `count` nodes of highest degree; of equals, the earlier in `nodes`."""
        return self._labels.take(self._top(whole_number(count, "the count", 0))).array

    def _top(self, count: int) -> Ids:
        if count > len(self):
            raise InputError(f"cannot take the top {count} of {counted(len(self), 'node')}")
        degrees = self.degrees
        candidates = np.flatnonzero(degrees >= np.partition(degrees, -count)[-count]) if count else np.arange(0)
        return candidates[np.argsort(-degrees[candidates], kind="stable")[:count]].astype(np.int32)

    def __len__(self) -> int:
        return len(self._labels)

    def __repr__(self) -> str:
        return f"<Network: {describe(self)}>"

    def __setattr__(self, name: str, value: object) -> None:
        raise AttributeError("a Network is immutable")

    def __delattr__(self, name: str) -> None:
        raise AttributeError("a Network is immutable")

    def __reduce__(self) -> tuple[Any, ...]:
        return _assemble, (self._labels, self._adjacency, self._directed)


def _assemble(labels: Labels, adjacency: Adjacency, directed: bool) -> Network:
    network = object.__new__(Network)
    for name, value in (("_labels", labels), ("_adjacency", adjacency), ("_directed", directed)):
        object.__setattr__(network, name, value)
    return network


def build(edges: Edges, reverse: bool = False, repeats: Repeats = "max") -> Network:
    adjacency = to_adjacency(edges.reversed() if reverse else edges, repeats)
    return _assemble(edges.labels, adjacency, edges.directed)


def describe(network: Network) -> str:
    kind = "weighted " * network.weighted + "directed " * network.directed
    return f"{counted(len(network), 'node')}, {counted(network.edge_count, kind + 'edge')}"


def as_network(network: Any) -> Network:
    """A Network from whatever one of its constructors takes, with that constructor's defaults."""
    if isinstance(network, Network):
        return network
    if objects.is_networkx(network):
        return Network.from_networkx(network)
    if objects.is_igraph(network):
        return Network.from_igraph(network)
    if hasattr(network, "tocoo"):
        return Network.from_scipy(network)
    is_square = isinstance(network, np.ndarray) and network.ndim == 2 and network.shape[0] == network.shape[1] > 2
    if is_square and looks_like_adjacency(network):
        raise InputError("a square array could be edges or a matrix; use Network.from_edges or Network.from_scipy")
    return Network.from_edges(network)
