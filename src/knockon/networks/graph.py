"""A network as arrays: who influences whom, and how strongly. Nodes are numbered from 0."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
import pyarrow as pa

from knockon._data.arrays import Array, Ids, Int64s, edge_sources, frozen, group_edges, spans
from knockon._data.decimals import to_floats
from knockon._kernels.diffusion import cascade
from knockon._kernels.graph.components import label_components
from knockon._support.messages import counted
from knockon.networks.timing.contacts import Contacts

NOBODY: Ids = frozen(np.empty(0, np.int32))


@dataclass(frozen=True, eq=False)
class CSR:
    """A list of neighbours for each node: those of v are neighbours[offsets[v]:offsets[v + 1]].

    `weights` is aligned with `neighbours`, or empty where every edge counts 1.
    """

    offsets: Int64s
    neighbours: Ids
    weights: Int64s

    def __post_init__(self) -> None:
        for array in (self.offsets, self.neighbours, self.weights):
            frozen(array)

    def __reduce__(self) -> tuple[type["CSR"], tuple[Array, ...]]:
        return CSR, (self.offsets, self.neighbours, self.weights)

    @property
    def lengths(self) -> Int64s:
        return np.diff(self.offsets)

    @property
    def owners(self) -> Ids:
        """The node in whose list each entry stands."""
        return edge_sources(self.offsets)

    def of(self, node: int) -> slice:
        """Where a node's list stands in `neighbours` and `weights`."""
        return slice(self.offsets[node], self.offsets[node + 1])

    @cached_property
    def running_weights(self) -> Int64s:
        """The total of the weights so far within each list; empty if `weights` is."""
        if not len(self.weights):
            return self.weights
        # The grand total may wrap around, but its differences within one list do not.
        totals = np.cumsum(np.append(0, self.weights).view(np.uint64))
        before_list = np.repeat(totals[self.offsets[:-1]], self.lengths)
        return frozen((totals[1:] - before_list).view(np.int64))

    def weights_or_ones(self) -> Int64s:
        return self.weights if len(self.weights) else np.ones(len(self.neighbours), np.int64)

    def transposed(self) -> "CSR":
        """The same edges, listed at their other ends. Each list comes out sorted. Linear time."""
        nodes = len(self.offsets) - 1
        offsets, neighbours, rows = group_edges(nodes, (self.neighbours, self.owners), with_rows=len(self.weights) > 0)
        return CSR(offsets, neighbours, self.weights[rows])


@dataclass(frozen=True, eq=False)
class Links:
    """Each node's neighbours in either direction, with its weight on each (`gives`) and theirs on it (`gets`)."""

    offsets: Int64s
    neighbours: Ids
    gives: Int64s
    gets: Int64s

    @classmethod
    def of(cls, graph: "Graph") -> "Links":
        outgoing, incoming = graph.sorted_outgoing, graph.incoming
        if not graph.directed:
            return cls(outgoing.offsets, outgoing.neighbours, outgoing.weights_or_ones(), incoming.weights_or_ones())
        # A link is numbered node × nodes + neighbour, so that sorting the numbers lays out the lists.
        nodes = len(graph)
        forward = outgoing.owners.astype(np.int64) * nodes + outgoing.neighbours
        backward = incoming.owners.astype(np.int64) * nodes + incoming.neighbours
        links = np.union1d(forward, backward)
        gives, gets = np.zeros((2, len(links)), np.int64)
        gives[np.searchsorted(links, forward)] = outgoing.weights_or_ones()
        gets[np.searchsorted(links, backward)] = incoming.weights_or_ones()
        offsets = np.searchsorted(links, np.arange(nodes + 1) * nodes)
        return cls(offsets, (links % nodes).astype(np.int32), gives, gets)

    @property
    def longest_list(self) -> int:
        return int(np.diff(self.offsets).max(initial=0))


@dataclass(frozen=True)
class Components:
    """Component c is members[starts[c]:starts[c + 1]]. The direction of edges is ignored."""

    members: Ids
    starts: Int64s

    @classmethod
    def of(cls, graph: "Graph") -> "Components":
        starts, members, _ = group_edges(len(graph), (graph.component_labels(), np.arange(len(graph), dtype=np.int32)))
        return cls(members, np.unique(starts))

    def __getitem__(self, number: int) -> Ids:
        return self.members[self.starts[number] : self.starts[number + 1]]

    def totals(self, by_node: Array) -> Int64s:
        return np.diff(np.append(0, np.cumsum(by_node[self.members]))[self.starts])


@dataclass(frozen=True, eq=False)
class Graph:
    """A simple graph, in which an undirected edge is listed at both of its ends.

    So that sums are exact, an edge's weight is a whole number of 10**units[its target]. `units` is None without
    weights. `totals` is all the support that each node could get, in its unit. With `contacts`, an edge passes the
    rumour on only at their times.
    """

    outgoing: CSR
    totals: Int64s
    units: Ids | None
    directed: bool
    contacts: Contacts | None = None

    def __post_init__(self) -> None:
        frozen(self.totals)
        if self.units is not None:
            frozen(self.units)

    def __reduce__(self) -> tuple[type["Graph"], tuple[object, ...]]:
        return Graph, (self.outgoing, self.totals, self.units, self.directed, self.contacts)  # and nothing derived

    def __len__(self) -> int:
        return len(self.totals)

    @property
    def weighted(self) -> bool:
        return self.units is not None

    @property
    def arc_count(self) -> int:
        """The edges, with an undirected one counted in each direction."""
        return len(self.outgoing.neighbours)

    @property
    def size(self) -> int:
        """The work of one pass over the graph."""
        return len(self) + (self.arc_count if self.contacts is None else len(self.contacts.neighbours))

    @property
    def edge_count(self) -> int:
        return self.arc_count if self.directed else self.arc_count // 2

    @property
    def in_degrees(self) -> Int64s:
        if not self.directed:
            return self.outgoing.lengths
        return np.bincount(self.outgoing.neighbours, minlength=len(self))

    @cached_property
    def incoming(self) -> CSR:
        """Who influences each node. The lists are sorted, and built on first use."""
        return self.outgoing.transposed()

    @cached_property
    def sorted_outgoing(self) -> CSR:
        """`outgoing`, for a method whose result must not depend on the order in which the edges were given."""
        is_symmetric = not self.directed and not self.weighted  # weights differ in unit from one end to the other
        return self.incoming if is_symmetric else self.incoming.transposed()

    def arcs_of(self, contacts: Array) -> Int64s:
        """For these contacts, the places of their edges in `sorted_outgoing`."""
        assert self.contacts is not None
        lists, tellers = self.sorted_outgoing, np.searchsorted(self.contacts.offsets, contacts, "right") - 1
        pairs = tellers * len(self) + self.contacts.neighbours[contacts]
        return np.searchsorted(lists.owners.astype(np.int64) * len(self) + lists.neighbours, pairs)

    @cached_property
    def contact_amounts(self) -> Int64s:
        """The weight of each contact's edge, in its target's unit; empty without weights."""
        if self.contacts is None or not self.weighted:
            return np.empty(0, np.int64)
        return self.sorted_outgoing.weights[self.arcs_of(np.arange(len(self.contacts.rounds)))]

    @cached_property
    def links(self) -> Links:
        return Links.of(self)

    @cached_property
    def neighbours_per_weight(self) -> Array:
        """Times an amount of support for each node, this gives a number of its neighbours of average weight."""
        return frozen(np.maximum(self.in_degrees, 1) / np.maximum(self.totals, 1))

    @cached_property
    def heaviest_weights(self) -> Int64s:
        """The most support that one neighbour gives each node."""
        if not self.weighted:
            return frozen(np.minimum(self.totals, 1))
        heaviest = np.zeros(len(self), np.int64)
        np.maximum.at(heaviest, self.outgoing.neighbours, self.outgoing.weights)
        return frozen(heaviest)

    @cached_property
    def lightest_weights(self) -> Int64s:
        """The least, or 0 for a node without any."""
        lightest = self.heaviest_weights.copy()
        if self.weighted:
            np.minimum.at(lightest, self.outgoing.neighbours, self.outgoing.weights)
        return frozen(lightest)

    def component_labels(self) -> Ids:
        """For each node, the least in its component. The direction of edges is ignored."""
        lists, labels = self.outgoing, np.empty(len(self), np.int32)
        label_components(lists.owners, lists.neighbours, np.arange(self.arc_count, dtype=np.int32), labels)
        return labels

    def top(self, count: int) -> Ids:
        """The `count` nodes with the most outgoing edges; of equals, the earlier. Linear, apart from sorting those."""
        if count == 0:
            return NOBODY
        degrees = self.outgoing.lengths
        lowest_degree = np.partition(degrees, -count)[-count]
        contenders = np.flatnonzero(degrees >= lowest_degree)
        order = np.argsort(-degrees[contenders], kind="stable")
        return contenders[order[:count]].astype(np.int32)

    def timed(self, rounds: Array) -> dict[str, pa.Array]:
        """The column that stands beside one of rounds, where contacts have times."""
        return {} if self.contacts is None else {"time": self.contacts.timeline.times(rounds)}

    @property
    def contacts_in_words(self) -> str:
        """Such as ", with 90 contacts in 12 rounds", to follow the edges."""
        if self.contacts is None:
            return ""
        contacts = counted(len(self.contacts.rounds) // (1 if self.directed else 2), "contact")
        return f", with {contacts} in {counted(self.contacts.last_round, 'round')}"

    def time_in_words(self, a_round: int) -> str:
        """Such as " (time 31220)", to follow the round's number."""
        return "".join(f" (time {times[0]})" for times in self.timed(np.array([a_round])).values())

    def as_typed(self, amounts: Array) -> Array:
        """An amount of support for each node, from its unit back to the scale of the weights that were given."""
        if self.units is None:
            return amounts.astype(np.int64, copy=False)
        return to_floats(amounts, self.units)

    def typed_weights(self, weights: Int64s, targets: Ids) -> Array:
        """The weights of edges into these targets, on the scale that they were given in."""
        return weights if self.units is None else to_floats(weights, self.units[targets])

    def earlier_support(self, times: Ids) -> Int64s:
        """What each node gets, in its unit, from those with an earlier time. -1 is never, and later than all."""
        lists = self.outgoing
        support = np.zeros(len(self), np.int64)
        if self.directed or self.weighted:
            cascade.sum_support(lists.offsets, lists.neighbours, lists.weights, times, support)
        else:
            cascade.count_support(lists.offsets, lists.neighbours, times, support)
        return support

    def without_weights(self) -> "Graph":
        lists = replace(self.outgoing, weights=self.outgoing.weights[:0])
        return Graph(lists, self.in_degrees, None, self.directed, self.contacts)

    def with_lone_nodes(self, count: int) -> "Graph":
        """With that many more nodes at the end, which have no edges."""
        lists = replace(self.outgoing, offsets=np.pad(self.outgoing.offsets, (0, count), "edge"))
        units = None if self.units is None else np.pad(self.units, (0, count))
        contacts = self.contacts and self.contacts.with_lone_nodes(count)
        return Graph(lists, np.pad(self.totals, (0, count)), units, self.directed, contacts)

    def within(self, groups: Ids) -> "Graph":
        """With only the edges whose ends are in the same group. A negative one is none."""
        old = self.outgoing
        own_groups = groups.repeat(old.lengths)
        kept = (own_groups == groups[old.neighbours]) & (own_groups >= 0)
        if kept.all():
            return self
        offsets = np.append(0, np.cumsum(kept))[old.offsets]
        lists = CSR(offsets, old.neighbours[kept], old.weights[kept] if self.weighted else old.weights)
        totals = np.zeros(len(self), np.int64)
        np.add.at(totals, lists.neighbours, lists.weights_or_ones())
        return Graph(lists, totals, self.units, self.directed, self.contacts and self.contacts.within(groups))

    def induced(self, is_kept: Array) -> "Graph":
        """The marked nodes with the edges among them, numbered from 0."""
        if is_kept.all():
            return self
        inner = self.within(is_kept.astype(np.int32) - 1)
        return inner.component(np.flatnonzero(is_kept).astype(np.int32))

    def component(self, members: Ids) -> "Graph":
        """The graph of ascending members who have no edges with others, numbered from 0. Linear in its own size."""
        old = self.outgoing
        lengths = old.offsets[members + 1] - old.offsets[members]
        offsets = np.append(0, np.cumsum(lengths))
        arcs = spans(old.offsets[members], lengths)
        neighbours = np.searchsorted(members, old.neighbours[arcs]).astype(np.int32)
        lists = CSR(offsets, neighbours, old.weights[arcs] if self.weighted else old.weights)
        units = None if self.units is None else self.units[members]
        return Graph(
            lists, self.totals[members], units, self.directed, self.contacts and self.contacts.component(members)
        )
