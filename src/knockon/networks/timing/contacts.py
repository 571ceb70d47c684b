"""Each node's contacts, in the order of time."""

from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property

import numpy as np

from knockon._data.arrays import Array, Ids, Int64s, edge_sources, spans
from knockon._kernels.graph import adjacency
from knockon._support.messages import option
from knockon.errors import InputError
from knockon.networks.timing.timeline import Timeline, duration


@dataclass(frozen=True, eq=False)
class Contacts:
    """The timed contacts of each node, in the order of time.

    Node v can tell neighbours[offsets[v]:offsets[v + 1]], each in the round at the same position of `rounds`. `weights`
    holds each contact's own weight, or is empty.
    """

    offsets: Int64s
    neighbours: Ids
    rounds: Int64s
    weights: Array
    timeline: Timeline

    @classmethod
    def of(
        cls, nodes: int, ends: tuple[Ids, Ids], directed: bool, rounds: Int64s, weights: Array, timeline: Timeline
    ) -> "Contacts":
        """Build each node's list from a row for each contact. Self-loops and contacts before round 1 are left out."""
        order = np.argsort(rounds, kind="stable")
        is_kept = (rounds > 0) & (ends[0] != ends[1])
        order = order[is_kept[order]]
        offsets = np.zeros(nodes + 1, np.int64)
        for tellers in ends[:1] if directed else ends:
            adjacency.count_ends(tellers[order], offsets[1:])
        np.cumsum(offsets, out=offsets)
        neighbours, rows = np.empty(offsets[-1], np.int32), np.empty(offsets[-1], np.int32)
        adjacency.place_contacts(order, *ends, not directed, offsets.copy(), neighbours, rows)
        del order
        return cls(offsets, neighbours, rounds[rows], weights[rows] if len(weights) else weights, timeline)

    @cached_property
    def last_round(self) -> int:
        return int(self.rounds.max(initial=0))

    def reversed(self) -> "Contacts":
        """Return the same contacts, listed at the node that is told."""
        ends = self.neighbours, edge_sources(self.offsets)
        return Contacts.of(len(self.offsets) - 1, ends, True, self.rounds, self.weights, self.timeline)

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
        weights = self.weights[places] if len(self.weights) else self.weights
        return Contacts(offsets, self.neighbours[places], self.rounds[places], weights, self.timeline)


def in_rounds(contacts: Contacts | None, given: object, keyword: str) -> Fraction:
    """Convert a length of time such as "8h", which was given as `keyword`, to a number of rounds."""
    seconds = duration(given)
    if contacts is None or seconds is None:
        raise InputError(f"{option(keyword, given)} is a length of time, so it needs contacts with {option('time')}")
    step = contacts.timeline.step
    if seconds < step:
        raise InputError(f"{option(keyword, given)} is shorter than a round; give a shorter {option('step')}")
    contacts.timeline.check_unit(given, contacts.last_round * step)
    return seconds / step
