"""Each node's contacts, in the order of time."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from knockon._data.arrays import Array, Ids, Int64s, edge_sources, spans
from knockon._kernels.graph import adjacency
from knockon.networks.timing.timeline import Timeline


@dataclass(frozen=True, eq=False)
class Sweep:
    """All the contacts in the order of their `rounds`. `contacts` gives the place of each in the nodes' lists."""

    contacts: Ids
    sources: Ids
    targets: Ids
    rounds: Int64s


@dataclass(frozen=True, eq=False)
class Contacts:
    """The timed contacts of each node, in the order of time.

    Node v can tell neighbours[offsets[v]:offsets[v + 1]], each in the round at the same position of `rounds`. `weights`
    holds each contact's own weight, or is empty. `last_rounds` holds the last round that each contact touches, or is
    empty if every contact ends in the round in which it begins.
    """

    offsets: Int64s
    neighbours: Ids
    rounds: Int64s
    weights: Array
    timeline: Timeline
    last_rounds: Int64s

    @classmethod
    def of(
        cls,
        nodes: int,
        ends: tuple[Ids, Ids],
        directed: bool,
        rounds: Int64s,
        weights: Array,
        timeline: Timeline,
        last_rounds: Int64s | None = None,
    ) -> "Contacts":
        """Build each node's list from a row for each contact. Self-loops and all before round 1 are left out."""
        is_kept = ((rounds if last_rounds is None else last_rounds) > 0) & (ends[0] != ends[1])
        if last_rounds is not None:
            rounds = np.maximum(rounds, 1)
        if last_rounds is None or not (last_rounds > rounds)[is_kept].any():
            last_rounds = np.empty(0, np.int64)
        order = np.argsort(rounds, kind="stable")
        order = order[is_kept[order]]
        offsets = np.zeros(nodes + 1, np.int64)
        for tellers in ends[:1] if directed else ends:
            adjacency.count_ends(tellers[order], offsets[1:])
        np.cumsum(offsets, out=offsets)
        neighbours, rows = np.empty(offsets[-1], np.int32), np.empty(offsets[-1], np.int32)
        adjacency.place_contacts(order, *ends, not directed, offsets.copy(), neighbours, rows)
        del order
        return cls(offsets, neighbours, rounds[rows], _at(weights, rows), timeline, _at(last_rounds, rows))

    @property
    def is_lasting(self) -> bool:
        """Whether some contact touches more than one round."""
        return len(self.last_rounds) > 0

    @property
    def ending_rounds(self) -> Int64s:
        """The last round that each contact touches."""
        return self.last_rounds if self.is_lasting else self.rounds

    @cached_property
    def last_round(self) -> int:
        return int(self.ending_rounds.max(initial=0))

    @cached_property
    def sweep(self) -> Sweep:
        order = np.argsort(self.rounds, kind="stable").astype(np.int32)
        return Sweep(order, edge_sources(self.offsets)[order], self.neighbours[order], self.rounds[order])

    def reversed(self) -> "Contacts":
        """Return the same contacts, listed at the node that is told."""
        ends = self.neighbours, edge_sources(self.offsets)
        last_rounds = self.last_rounds if self.is_lasting else None
        return Contacts.of(len(self.offsets) - 1, ends, True, self.rounds, self.weights, self.timeline, last_rounds)

    def with_lone_nodes(self, count: int) -> "Contacts":
        return replace(self, offsets=np.pad(self.offsets, (0, count), "edge"))

    def within(self, groups: Ids) -> "Contacts":
        """Keep only the contacts between nodes of the same group. A negative group means none."""
        own_groups = groups.repeat(np.diff(self.offsets))
        is_kept = (own_groups == groups[self.neighbours]) & (own_groups >= 0)
        return self._taken(np.append(0, np.cumsum(is_kept))[self.offsets], np.flatnonzero(is_kept))

    def component(self, members: Ids) -> "Contacts":
        """Keep only the contacts of `members`, renumbered from 0. They must ascend, and meet no other nodes."""
        lengths = self.offsets[members + 1] - self.offsets[members]
        own = self._taken(np.append(0, np.cumsum(lengths)), spans(self.offsets[members], lengths))
        return replace(own, neighbours=np.searchsorted(members, own.neighbours).astype(np.int32))

    def _taken(self, offsets: Int64s, places: Array) -> "Contacts":
        """Keep the contacts at these positions, in lists that start at the new `offsets`."""
        weights, last_rounds = _at(self.weights, places), _at(self.last_rounds, places)
        return Contacts(offsets, self.neighbours[places], self.rounds[places], weights, self.timeline, last_rounds)


def _at(column: Array, places: Array) -> Array:
    """Return these entries of a column that may be left empty."""
    return column[places] if len(column) else column
