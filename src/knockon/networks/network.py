"""The Network class, and its constructors from Python objects."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import TypeAlias, cast

import numpy as np

from knockon._data.accepted import IGraph, NetworkXGraph, Nodes, Numbers, Rows, SparseMatrix
from knockon._data.arrays import Array, frozen
from knockon._data.columns import ColumnName
from knockon._data.facade import Facade, record_of
from knockon._data.rows import looks_like_adjacency
from knockon._data.times.values import Moment
from knockon._support.arguments import whole_number
from knockon._support.messages import counted, option
from knockon.errors import InputError, notify
from knockon.networks.building import objects
from knockon.networks.building.adjacency import Repeats, to_contacts, to_graph
from knockon.networks.building.attributes import igraph_table, networkx_table
from knockon.networks.building.columns import Targets
from knockon.networks.building.edges import Edges
from knockon.networks.building.timing import TimeSource, Timing
from knockon.networks.labelled import LabelledGraph, NodeTable
from knockon.networks.timing.timeline import Length


class Network(Facade[LabelledGraph]):
    """Who influences whom. It is immutable, can be pickled, and is safe to share between threads.

    Make one with `from_edges`, `from_networkx`, `from_igraph`, `from_scipy` or `knockon.read_network`. Self-loops
    drop and repeated edges merge, each with a `Notice`.
    """

    __slots__ = ("__weakref__",)

    def __init__(self, record: LabelledGraph | None = None) -> None:
        if not isinstance(record, LabelledGraph):
            raise TypeError("use Network.from_edges, from_networkx, from_igraph, from_scipy or knockon.read_network")
        super().__init__(record)

    @classmethod
    def from_edges(
        cls,
        edges: Rows | NetworkXGraph | IGraph,
        *,
        directed: bool = False,
        nodes: Nodes | None = None,
        source: ColumnName | None = None,
        target: Targets = None,
        weight: ColumnName | bool | Numbers | None = None,
        reverse: bool = False,
        repeats: Repeats = "max",
        missing: Nodes = (),
        time: TimeSource | Sequence[ColumnName] | None = None,
        end: TimeSource | None = None,
        duration: TimeSource | None = None,
        time_unit: str | None = None,
        date_format: str | None = None,
        step: Length | None = None,
        start: Moment | None = None,
    ) -> "Network":
        """Make a network from a list or a table of edges. Labels keep their type.

        Parameters
        ----------
        edges
            Pairs, an (m, 2) array, or a pandas, Polars or Arrow table. An end that is None, NaN or empty makes no
            edge, and the row's other end stays a node.
        directed
            Whether a source only influences its target.
        nodes
            The nodes in the order that results should have. It may add isolated ones.
        source, target
            The columns of the ends, by name or by number from 1. `target` may be a list of columns, where each row
            names several others.
        weight
            A column's name, True for the third item of each row, or one number for each edge.
        reverse
            Whether to turn directed edges around.
        repeats
            With "max", a repeated edge keeps its largest weight. With "sum" it gets their sum, where an edge without
            a weight counts 1.
        missing
            Further values that name nobody, such as "NA". A contact whose time is such a word is left out, and ""
            does that for None and NaT.
        time
            A column, or one value for each row, that makes each row a contact at that time: a number, a date, a
            timestamp or a time of day. A rumour then passes along an edge only at its contacts. A list of two column
            names gives a date and its time of day.
        end, duration
            A column, or one value for each row, that says when each contact ends or how long it lasts. A `duration` of
            0 takes each contact as an instant, though the table has such a column.
        time_unit
            What plain numbers count: "ms", "s", "min", "h", "d" or "w". A length such as "8h" needs it, unless a
            heading such as "day" or Unix time shows it.
        date_format
            How dates are written, such as "%d/%m/%Y", where they do not show it themselves; or "number" for numbers
            that look like dates.
        step
            How long a round is: a length of time such as "1h" or "1mo", or a number if the times are numbers. By
            default it is the longest that loses no order.
        start
            When round 1 begins; by default, with the first contact.

        Notes
        -----
        It takes time linear in the edges, apart from sorting the labels.

        Examples
        --------
        >>> Network.from_edges([("Ana", "Bea"), ("Bea", "Cruz")], nodes=["Dan"])
        <Network: 4 nodes, 2 edges>
        """
        if not directed and objects.has_direction(edges):
            advice = f"pass {option('directed', True)} to Network.from_edges"
            notify(f"a directed graph's edges were taken as undirected; {advice}")
        timing = Timing(objects.time_sources(edges, time), end, duration, time_unit, date_format, step, start)
        timing.check()
        listed = objects.table_edges(edges, source, target, weight, timing, nodes, missing)
        return build(replace(listed, directed=bool(directed)), reverse, repeats, timing=timing)

    @classmethod
    def from_networkx(
        cls, graph: NetworkXGraph, *, weight: str | bool | None = None, reverse: bool = False, repeats: Repeats = "max"
    ) -> "Network":
        """Make a network from a NetworkX graph, with its direction, its order of nodes and their attributes.

        Parameters
        ----------
        graph
            A graph of any of the four classes.
        weight
            The edge attribute that holds the weights, or True for one with a usual name.
        reverse, repeats
            As in `from_edges`.

        Notes
        -----
        It takes time linear in the nodes and edges, apart from sorting the labels.

        Examples
        --------
        >>> import networkx
        >>> Network.from_networkx(networkx.karate_club_graph(), weight="weight")
        <Network: 34 nodes, 78 weighted edges>
        """
        return build(objects.networkx_edges(graph, weight), reverse, repeats, networkx_table(graph))

    @classmethod
    def from_igraph(
        cls, graph: IGraph, *, weight: str | bool | None = None, reverse: bool = False, repeats: Repeats = "max"
    ) -> "Network":
        """Make a network from an igraph graph, with its direction and its vertices' attributes.

        Parameters
        ----------
        graph
            A graph, whose vertices go by their names if they have any, and else by their numbers.
        weight
            The edge attribute that holds the weights, or True for one with a usual name.
        reverse, repeats
            As in `from_edges`.

        Notes
        -----
        It takes time linear in the nodes and edges, apart from sorting the labels.

        Examples
        --------
        >>> import igraph
        >>> Network.from_igraph(igraph.Graph.Ring(5))
        <Network: 5 nodes, 5 edges>
        """
        return build(objects.igraph_edges(graph, weight), reverse, repeats, igraph_table(graph))

    @classmethod
    def from_scipy(
        cls,
        matrix: SparseMatrix | Iterable[Numbers],
        *,
        directed: bool | None = None,
        nodes: Nodes | None = None,
        weight: bool | None = None,
    ) -> "Network":
        """Make a network from an adjacency matrix.

        Parameters
        ----------
        matrix
            A square matrix, sparse or dense. Row i influences column j where the entry is not 0.
        directed
            By default, a symmetric or triangular matrix is undirected and any other is directed.
        nodes
            A label for each row, in place of 0, 1, 2 and so on.
        weight
            Whether the entries are weights.

        Notes
        -----
        It takes O(m log m) time for m stored entries.

        Examples
        --------
        >>> Network.from_scipy([[0, 1], [1, 0]], nodes=["Ana", "Bea"])
        <Network: 2 nodes, 1 edge>
        """
        return build(objects.matrix_edges(matrix, nodes, directed, weight))

    @property
    def nodes(self) -> Array:
        """The labels. Every array about the nodes is in this order."""
        return self._record.labels.array

    @property
    def edge_count(self) -> int:
        """The number of edges, with an undirected one counted once."""
        return self._record.graph.edge_count

    @property
    def directed(self) -> bool:
        """Whether an edge carries influence one way only."""
        return self._record.graph.directed

    @property
    def weighted(self) -> bool:
        """Whether the edges have weights."""
        return self._record.graph.weighted

    @property
    def degrees(self) -> Array:
        """How many others each node influences."""
        return frozen(self._record.graph.outgoing.lengths)

    @property
    def in_degrees(self) -> Array:
        """How many others influence each node."""
        return frozen(self._record.graph.in_degrees)

    def top(self, count: int) -> Array:
        """The nodes with the most edges leaving them, whatever their weights. A tie goes to the earlier.

        Parameters
        ----------
        count
            How many to take.

        Notes
        -----
        It takes time linear in the nodes, apart from sorting those that are taken.

        Examples
        --------
        >>> Network.from_edges([("Ana", "Bea"), ("Bea", "Cruz")]).top(2).tolist()
        ['Bea', 'Ana']
        """
        return self._record.top(whole_number(count, "count", 0)).array

    def __len__(self) -> int:
        return len(self._record.labels)

    def __repr__(self) -> str:
        kinds = [kind for kind, holds in (("weighted", self.weighted), ("directed", self.directed)) if holds]
        edges = counted(self.edge_count, " ".join([*kinds, "edge"]))
        return f"<Network: {counted(len(self), 'node')}, {edges}{self._record.graph.contacts_in_words}>"

    def __setattr__(self, name: str, value: object) -> None:
        raise AttributeError("a Network is immutable")

    def __delattr__(self, name: str) -> None:
        raise AttributeError("a Network is immutable")

    def __reduce__(self) -> tuple[type["Network"], tuple[LabelledGraph]]:
        return Network, (self._record,)


NetworkLike: TypeAlias = Network | NetworkXGraph | IGraph | SparseMatrix | Rows


def build(
    edges: Edges,
    reverse: bool = False,
    repeats: Repeats = "max",
    table: NodeTable | None = None,
    *,
    timing: Timing | None = None,
) -> Network:
    """Make a Network from listed edges, with a table of node attributes if one is given.

    `repeats` says how repeated edges merge. `timing` cuts the edges' times, if any, into rounds.
    """
    edges = edges.reversed() if reverse else edges
    contacts = to_contacts(edges, timing or Timing())
    graph = replace(to_graph(edges, repeats), contacts=contacts)
    return Network(LabelledGraph(graph, edges.labels, table))


def labelled_graph(network: NetworkLike, weight: bool = False) -> LabelledGraph:
    """Return the graph and labels inside a Network, first making one from any object that a constructor takes.

    `weight` asks for that object's weights to be used.
    """
    return record_of(_as_network(network, weight or None))


def _as_network(network: NetworkLike, weight: bool | None) -> Network:
    if isinstance(network, Network):
        return network
    if objects.is_networkx(network):
        return Network.from_networkx(network, weight=weight)
    if objects.is_igraph(network):
        return Network.from_igraph(network, weight=weight)
    if objects.is_sparse_matrix(network):
        return Network.from_scipy(network, weight=weight)
    if _may_be_matrix(network):
        raise InputError("a square array could be edges or a matrix; use Network.from_edges or Network.from_scipy")
    return Network.from_edges(cast(Rows, network), weight=weight)


def _may_be_matrix(edges: object) -> bool:
    """Tell whether this is a square array that could be an adjacency matrix as well as a table of edges."""
    if not isinstance(edges, np.ndarray) or edges.ndim != 2:
        return False
    rows, columns = edges.shape
    return bool(rows == columns > 2 and looks_like_adjacency(edges))
