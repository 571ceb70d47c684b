"""The two random models, as plain arrays that a thread or a cluster's worker can run."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from knockon._data.arrays import Ids, Int64s, edge_sources, group_edges
from knockon._kernels import cascade, listening
from knockon.networks.graph import Graph

Runner = Callable[[int, int], None]  # adds the runs first..last - 1 to its tally


@dataclass(frozen=True)
class Speakers:
    """Whom each node can listen to, laid out as the `listening` kernels take it."""

    starts: Int64s
    sources: Ids
    sums: Int64s

    @classmethod
    def of(cls, adjacency: Graph, deaf: Ids | None = None) -> "Speakers":
        """The `deaf` listen to nobody. Lists come out sorted, so the order of the edges does not matter."""
        weighted = adjacency.units is not None
        hears = np.ones(len(adjacency.totals), bool)
        hears[[] if deaf is None else deaf] = False
        live = hears[adjacency.outgoing.neighbours] & (adjacency.outgoing.weights > 0 if weighted else True)
        reverse = adjacency.outgoing.neighbours[live], edge_sources(adjacency.outgoing.offsets)[live]
        starts, sources, rows = group_edges(len(hears), reverse, with_rows=weighted)
        if not weighted:
            return cls(starts, sources, rows)
        # The running total may wrap around, but its differences within one list do not.
        sums = np.cumsum(np.append(0, adjacency.outgoing.weights[live][rows]).view(np.uint64))
        return cls(starts, sources, (sums[1:] - np.repeat(sums[starts[:-1]], np.diff(starts))).view(np.int64))


@dataclass(frozen=True)
class RandomThresholds:
    adjacency: Graph
    speakers: Speakers
    seeds: Ids
    key: int

    def runner(self, tally: Int64s) -> Runner:
        edges, heard = (self.adjacency.outgoing.offsets, self.adjacency.outgoing.neighbours), self.speakers
        queue, rounds, heads, siblings = np.empty((4, len(self.adjacency.outgoing.offsets)), np.int32)
        return lambda first, last: listening.simulate(
            *edges, heard.starts, heard.sources, heard.sums, self.seeds, self.key, first, last,
            queue, rounds, heads, siblings, tally,
        )  # fmt: skip


@dataclass(frozen=True)
class RandomSeeds:
    adjacency: Graph
    needed: Int64s
    eligible: Ids
    seeds: int
    key: int

    def runner(self, tally: Int64s) -> Runner:
        edges, nodes = (
            (self.adjacency.outgoing.offsets, self.adjacency.outgoing.neighbours, self.adjacency.outgoing.weights),
            len(self.needed),
        )
        scratch = self.needed.copy(), np.empty(nodes + 1, np.int32), np.full(nodes, -1, np.int32)
        return lambda first, last: cascade.spread_from_random_seeds(
            *edges, self.needed, self.eligible, self.seeds, self.key, first, last, *scratch, tally
        )


Model = RandomThresholds | RandomSeeds


def empty_tally(model: Model) -> Int64s:
    return np.zeros(3 * len(model.adjacency.outgoing.offsets), np.int64)


def next_batch(size: int, seconds: float, aim: float) -> int:
    """How many runs should take about `aim` seconds, given that `size` took `seconds`."""
    return max(1, min(4 * size, int(size * aim / max(seconds, 1e-9))))
