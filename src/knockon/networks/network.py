"""The Network class, and its constructors from Python objects."""

from dataclasses import replace
from typing import Any

import numpy as np

from knockon._data.arrays import Array, Ids, frozen
from knockon._data.columns import ColumnName, as_column
from knockon._data.decimals import parse_decimals
from knockon._data.frame import as_frame
from knockon._data.interning import intern
from knockon._data.labels import Labels
from knockon._data.origin import UNNUMBERED, Origin
from knockon.errors import InputError, counted, listed, whole_number
from knockon.networks.edges import (
    WEIGHT_NAMES,
    Adjacency,
    Edges,
    edge_columns,
    from_columns,
    from_matrix,
    to_adjacency,
)


class Network:
    """Who influences whom. It is immutable, can be pickled, and is safe to share between threads.

    Make one with `from_edges`, `from_networkx`, `from_scipy` or `knockon.read_network`, in time linear in its
    size. Repeated edges merge, keeping their largest weight, and self-loops drop, each with a `Notice`.
    """

    __slots__ = ("__weakref__", "_adjacency", "_directed", "_labels")
    _labels: Labels
    _adjacency: Adjacency
    _directed: bool

    def __init__(self) -> None:
        raise TypeError("use Network.from_edges, from_networkx, from_scipy or knockon.read_network")

    @classmethod
    def from_edges(
        cls,
        edges: Any,
        *,
        directed: bool = False,
        nodes: Any = None,
        source: ColumnName | None = None,
        target: ColumnName | None = None,
        weight: Any = None,
    ) -> "Network":
        """From pairs, an (m, 2) array, or a pandas, Polars or Arrow table. Labels keep their type.

        With `directed`, a source influences its target. `nodes` sets the order and may add isolated ones.
        `weight` is a column's name, True for the third item of each row, or one number per edge.

        >>> Network.from_edges([("Ana", "Bea"), ("Bea", "Cruz")], nodes=["Dan"])
        <Network: 4 nodes, 2 edges>
        """
        if type(edges).__name__.endswith("EdgeDataView") and isinstance(weight, str):
            edges, weight = [(first, second, data.get(weight)) for first, second, data in edges], True
        frame = as_frame(edges, "pairs of nodes")
        apart = weight is not None and not isinstance(weight, ColumnName)
        first, second, third = edge_columns(frame.names, source, target, False if apart else weight)
        weights = as_column(weight) if apart else None if third is None else frame.column(third)
        listed_edges = from_columns(frame.column(first), frame.column(second), weights, Origin(), nodes=nodes)
        return build(replace(listed_edges, directed=bool(directed)))

    @classmethod
    def from_networkx(cls, graph: Any, *, weight: str | bool | None = None) -> "Network":
        """From any NetworkX graph, with its direction and order of nodes. `weight` names an edge attribute."""
        return build(graph_edges(graph, weight, UNNUMBERED))

    @classmethod
    def from_scipy(
        cls, matrix: Any, *, directed: bool | None = None, nodes: Any = None, weight: bool | None = None
    ) -> "Network":
        """From a square matrix, sparse or dense, in which row i influences column j where the entry is not 0.

        Unless `directed` says, a symmetric or triangular matrix is undirected. `nodes` names the rows, which are
        otherwise 0, 1, 2 and so on. With `weight=True` the entries are weights.
        """
        shape = np.shape(matrix)
        if len(shape) != 2 or shape[0] != shape[1]:
            raise InputError(f"the matrix must be square, but its shape is {shape}")
        if nodes is None and hasattr(matrix, "iloc"):
            nodes, matrix = matrix.index, matrix[matrix.index] if set(matrix.index) == set(matrix.columns) else matrix
        if hasattr(matrix, "tocoo"):
            entries = matrix.tocoo(copy=True)
            entries.sum_duplicates()
            rows, columns, values = entries.row, entries.col, entries.data
        else:
            rows, columns = np.nonzero(matrix := np.asarray(matrix))
            values = matrix[rows, columns]
        labels, (ids,) = intern([as_column(range(shape[0]) if nodes is None else nodes)])
        if not len(labels) == len(ids) == shape[0]:
            raise InputError(f"nodes must hold {counted(shape[0], 'distinct label')}, one for each row")
        parsed = parse_decimals(as_column(values), "entry", UNNUMBERED, signed=not weight)
        ends = rows.astype(np.int32), columns.astype(np.int32)
        return build(from_matrix(labels.take(ids), *ends, parsed, UNNUMBERED, directed, weight))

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


def build(edges: Edges) -> Network:
    return _assemble(edges.labels, to_adjacency(edges), edges.directed)


def describe(network: Network) -> str:
    kind = "weighted " * network.weighted + "directed " * network.directed
    return f"{counted(len(network), 'node')}, {counted(network.edge_count, kind + 'edge')}"


def as_network(network: Any) -> Network:
    """A Network from whatever one of its constructors takes, with that constructor's defaults."""
    if isinstance(network, Network):
        return network
    if hasattr(network, "is_directed") and hasattr(network, "adj"):
        return Network.from_networkx(network)
    if hasattr(network, "tocoo"):
        return Network.from_scipy(network)
    if isinstance(network, np.ndarray) and network.ndim == 2 and network.shape[0] == network.shape[1] > 2:
        raise InputError("a square array could be edges or a matrix; use Network.from_edges or Network.from_scipy")
    return Network.from_edges(network)


def graph_edges(graph: Any, weight: ColumnName | bool | None, origin: Origin) -> Edges:
    """The edges of a NetworkX graph. One without the weight attribute weighs 1, as it does there."""
    rows = list(graph.edges(data=True))
    defaults = graph.graph.get("edge_default") or {}
    attributes = sorted({str(key) for *_, data in rows for key in data} | set(defaults))
    by_key = {name.casefold(): name for name in attributes}
    usual = next((by_key[name] for name in WEIGHT_NAMES if name in by_key), None)
    weights = None
    if weight and rows:
        name = usual if weight is True else weight if weight in attributes else by_key.get(str(weight).casefold())
        if name is None:
            raise origin.error(
                None, f"the edges have no attribute {weight!r}; they have {listed(attributes) or 'none'}"
            )
        weights = as_column([data.get(name, defaults.get(name, 1)) for *_, data in rows])
        if name not in defaults and (bare := sum(name not in data for *_, data in rows)):
            origin.notify(f"{counted(bare, 'edge')} without {name!r} got a weight of 1")
    elif weight is None and usual:
        origin.notify(f"edge attribute {usual!r} was not used; pass --weight {usual} if it holds weights")
    ends = (as_column([row[end] for row in rows]) for end in (0, 1))
    edges = from_columns(next(ends), next(ends), weights, origin, nodes=list(graph))
    return replace(edges, directed=graph.is_directed())
