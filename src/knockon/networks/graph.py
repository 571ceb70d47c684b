"""A network as arrays: who influences whom, and how strongly. Nodes are numbered from 0."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
import pyarrow as pa

from knockon._data.arrays import Array, Ids, Int64s, edge_sources, frozen, group_edges, spans
from knockon._data.decimals import parse_decimals, to_floats
from knockon._data.origin import UNNUMBERED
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
        """Return, for each entry of `neighbours`, the node in whose list it stands."""
        return edge_sources(self.offsets)

    def of(self, node: int) -> slice:
        """Return the slice of `neighbours` and `weights` that holds a node's list."""
        return slice(self.offsets[node], self.offsets[node + 1])

    @cached_property
    def running_weights(self) -> Int64s:
        """Return the cumulative sums of the weights, starting afresh in each list. It is empty if `weights` is."""
        if not len(self.weights):
            return self.weights
        # The grand total may wrap around, but its differences within one list do not.
        totals = np.cumsum(np.append(0, self.weights).view(np.uint64))
        before_list = np.repeat(totals[self.offsets[:-1]], self.lengths)
        return frozen((totals[1:] - before_list).view(np.int64))

    def weights_or_ones(self) -> Int64s:
        return self.weights if len(self.weights) else np.ones(len(self.neighbours), np.int64)

    def transposed(self) -> "CSR":
        """Return the same edges, listed at their other ends. Each list comes out sorted. It takes linear time."""
        nodes = len(self.offsets) - 1
        offsets, neighbours, rows = group_edges(nodes, (self.neighbours, self.owners), with_rows=len(self.weights) > 0)
        return CSR(offsets, neighbours, self.weights[rows])


@dataclass(frozen=True, eq=False)
class Links:
    """Each node's neighbours in either direction, listed as in a CSR.

    `gives` is the weight of the node's edge to each neighbour, and `gets` that of the neighbour's edge to the node.
    """

    offsets: Int64s
    neighbours: Ids
    gives: Int64s
    gets: Int64s

    @classmethod
    def of(cls, graph: "Graph") -> "Links":
        """Merge each node's outgoing and incoming edges into one sorted list. A missing direction has weight 0."""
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
    """A graph's connected components, with the direction of edges ignored.

    Component c is members[starts[c]:starts[c + 1]].
    """

    members: Ids
    starts: Int64s

    @classmethod
    def of(cls, graph: "Graph") -> "Components":
        starts, members, _ = group_edges(len(graph), (graph.component_labels(), np.arange(len(graph), dtype=np.int32)))
        return cls(members, np.unique(starts))

    def __getitem__(self, number: int) -> Ids:
        return self.members[self.starts[number] : self.starts[number + 1]]

    def totals(self, by_node: Array) -> Int64s:
        """Add up a value of each node within each component."""
        running = np.append(0, np.cumsum(by_node[self.members]))
        return np.diff(running[self.starts])


@dataclass(frozen=True, eq=False)
class Graph:
    """A simple graph, in which an undirected edge is listed at both of its ends.

    So that sums are exact, an edge's weight is a whole number of 10**units[its target]. `units` is None without
    weights. `totals` is all the support that each node could get, in its unit. With `contacts`, an edge passes the
    rumour on only at their times. `repeats_add_up` says whether an edge weighs the sum of its contacts, or the
    heaviest.
    """

    outgoing: CSR
    totals: Int64s
    units: Ids | None
    directed: bool
    contacts: Contacts | None = None
    repeats_add_up: bool = False

    def __post_init__(self) -> None:
        frozen(self.totals)
        if self.units is not None:
            frozen(self.units)

    def __reduce__(self) -> tuple[type["Graph"], tuple[object, ...]]:
        fields = self.outgoing, self.totals, self.units, self.directed, self.contacts, self.repeats_add_up
        return Graph, fields  # and nothing derived

    def __len__(self) -> int:
        return len(self.totals)

    @property
    def weighted(self) -> bool:
        return self.units is not None

    @property
    def arc_count(self) -> int:
        """Count the edges, with an undirected one counted in each direction."""
        return len(self.outgoing.neighbours)

    @property
    def size(self) -> int:
        """Count the nodes and the arcs, or the nodes and the timed contacts: the work of one pass over the graph."""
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
        """List who influences each node. The lists are sorted, and built on first use."""
        return self.outgoing.transposed()

    @cached_property
    def sorted_outgoing(self) -> CSR:
        """Return `outgoing` with each list sorted, so that a result cannot depend on the order of the input's edges."""
        is_symmetric = not self.directed and not self.weighted  # weights differ in unit from one end to the other
        return self.incoming if is_symmetric else self.incoming.transposed()

    def arcs_of(self, contacts: Array) -> Int64s:
        """Find the edge that each of these contacts runs along, as a position in `sorted_outgoing`."""
        assert self.contacts is not None
        lists = self.sorted_outgoing
        tellers = np.searchsorted(self.contacts.offsets, contacts, "right") - 1
        # An edge is numbered source × nodes + target, so that the sorted lists give ascending numbers to search.
        pairs = tellers * len(self) + self.contacts.neighbours[contacts]
        return np.searchsorted(lists.owners.astype(np.int64) * len(self) + lists.neighbours, pairs)

    @cached_property
    def contact_amounts(self) -> Int64s:
        """Return the weight of each contact, in its target's unit. It is empty without weights."""
        if self.contacts is None or self.units is None:
            return np.empty(0, np.int64)
        typed = self.contacts.weights if len(self.contacts.weights) else np.ones(len(self.contacts.rounds))
        distinct, places = np.unique(typed, return_inverse=True)
        weights = parse_decimals(pa.chunked_array([distinct]), "weight", UNNUMBERED)  # as typed, so ties stay exact
        return weights.take(places).scaled(self.units[self.contacts.neighbours])

    def weights_from(self, contacts: Array) -> Int64s:
        """Return what each edge of `sorted_outgoing` weighs, if only the contacts at these positions count."""
        weights = np.zeros(self.arc_count, np.int64)
        merge = np.add if self.repeats_add_up else np.maximum
        merge.at(weights, self.arcs_of(contacts), self.contact_amounts[contacts] if self.weighted else 1)
        return weights

    @cached_property
    def links(self) -> Links:
        return Links.of(self)

    @cached_property
    def neighbours_per_weight(self) -> Array:
        """Return each node's number of influencers divided by their total weight.

        Multiplying an amount of support by this gives a number of neighbours of average weight.
        """
        return frozen(np.maximum(self.in_degrees, 1) / np.maximum(self.totals, 1))

    @cached_property
    def heaviest_weights(self) -> Int64s:
        """Return, for each node, the largest weight of an edge into it, or 0 if it has none."""
        if not self.weighted:
            return frozen(np.minimum(self.totals, 1))
        heaviest = np.zeros(len(self), np.int64)
        np.maximum.at(heaviest, self.outgoing.neighbours, self.outgoing.weights)
        return frozen(heaviest)

    @cached_property
    def lightest_weights(self) -> Int64s:
        """Return, for each node, the smallest weight of an edge into it, or 0 if it has none."""
        lightest = self.heaviest_weights.copy()
        if self.weighted:
            np.minimum.at(lightest, self.outgoing.neighbours, self.outgoing.weights)
        return frozen(lightest)

    def component_labels(self) -> Ids:
        """Label each node with the lowest id in its connected component. The direction of edges is ignored."""
        lists, labels = self.outgoing, np.empty(len(self), np.int32)
        label_components(lists.owners, lists.neighbours, np.arange(self.arc_count, dtype=np.int32), labels)
        return labels

    def top(self, count: int) -> Ids:
        """Return the `count` nodes with the most outgoing edges, most first. A tie goes to the earlier node.

        It takes linear time, apart from sorting the nodes that are returned.
        """
        if count == 0:
            return NOBODY
        degrees = self.outgoing.lengths
        lowest_degree = np.partition(degrees, -count)[-count]
        contenders = np.flatnonzero(degrees >= lowest_degree)
        order = np.argsort(-degrees[contenders], kind="stable")
        return contenders[order[:count]].astype(np.int32)

    def timed(self, rounds: Array) -> dict[str, pa.Array]:
        """Return a result's column "time", with the time at which each of these rounds begins, or {} without times."""
        return {} if self.contacts is None else {"time": self.contacts.timeline.times(rounds)}

    @property
    def contacts_in_words(self) -> str:
        """Return a phrase such as ", with 90 contacts in 12 rounds", or "" if the edges have no times."""
        if self.contacts is None:
            return ""
        contacts = counted(len(self.contacts.rounds) // (1 if self.directed else 2), "contact")
        return f", with {contacts} in {counted(self.contacts.last_round, 'round')}"

    def time_in_words(self, a_round: int) -> str:
        """Return a phrase such as " (time 31220)" to follow a round's number, or "" if the edges have no times."""
        return "".join(f" (time {times[0]})" for times in self.timed(np.array([a_round])).values())

    def as_typed(self, amounts: Array) -> Array:
        """Convert an amount for each node from its internal whole units to the scale of the user's weights."""
        if self.units is None:
            return amounts.astype(np.int64, copy=False)
        return to_floats(amounts, self.units)

    def typed_weights(self, weights: Int64s, targets: Ids) -> Array:
        """Convert the weights of edges into these targets from internal whole units to the user's scale."""
        return weights if self.units is None else to_floats(weights, self.units[targets])

    def earlier_support(self, times: Ids) -> Int64s:
        """Add up, for each node, the weights of the edges into it from nodes with an earlier time.

        A time of -1 means never, and is later than all others. Each sum is in its node's unit.
        """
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
        """Return a copy with `count` more nodes at the end, which have no edges."""
        lists = replace(self.outgoing, offsets=np.pad(self.outgoing.offsets, (0, count), "edge"))
        units = None if self.units is None else np.pad(self.units, (0, count))
        contacts = self.contacts and self.contacts.with_lone_nodes(count)
        return replace(self, outgoing=lists, totals=np.pad(self.totals, (0, count)), units=units, contacts=contacts)

    def within(self, groups: Ids) -> "Graph":
        """Return the graph with only the edges whose ends are in the same group. A negative group means none."""
        old = self.outgoing
        own_groups = groups.repeat(old.lengths)
        kept = (own_groups == groups[old.neighbours]) & (own_groups >= 0)
        if kept.all():
            return self
        offsets = np.append(0, np.cumsum(kept))[old.offsets]
        lists = CSR(offsets, old.neighbours[kept], old.weights[kept] if self.weighted else old.weights)
        totals = np.zeros(len(self), np.int64)
        np.add.at(totals, lists.neighbours, lists.weights_or_ones())
        return replace(self, outgoing=lists, totals=totals, contacts=self.contacts and self.contacts.within(groups))

    def induced(self, is_kept: Array) -> "Graph":
        """Return the subgraph of the marked nodes and the edges among them, with the nodes renumbered from 0."""
        if is_kept.all():
            return self
        inner = self.within(is_kept.astype(np.int32) - 1)
        return inner.component(np.flatnonzero(is_kept).astype(np.int32))

    def component(self, members: Ids) -> "Graph":
        """Return the subgraph of `members`, renumbered from 0, in time linear in its own size.

        The members must be in ascending order, and have no edges with other nodes.
        """
        old = self.outgoing
        lengths = old.offsets[members + 1] - old.offsets[members]
        offsets = np.append(0, np.cumsum(lengths))
        arcs = spans(old.offsets[members], lengths)
        neighbours = np.searchsorted(members, old.neighbours[arcs]).astype(np.int32)
        lists = CSR(offsets, neighbours, old.weights[arcs] if self.weighted else old.weights)
        units = None if self.units is None else self.units[members]
        contacts = None if self.contacts is None else self.contacts.component(members)
        return replace(self, outgoing=lists, totals=self.totals[members], units=units, contacts=contacts)
