"""A network and a rule, in the form that the searches work on."""

import math

import numpy as np

from knockon._data.arrays import Array, Ids, Int64s, edge_sources, group_edges
from knockon._data.facade import record_of
from knockon._kernels.closure import Closure
from knockon.networks.network import Network
from knockon.networks.rule import Needed

NOBODY = np.empty(0, np.int32)
_EXHAUSTIVE_WORK = 60_000_000


class Space:
    """With `fixed_seeds` the choice is of blockers; otherwise of seeds."""

    def __init__(self, network: Network, needed: Needed, stop: Array, fixed_seeds: Ids | None = None) -> None:
        adjacency = record_of(network).graph
        self.nodes, self.size = len(network), len(network) + len(adjacency.outgoing.neighbours)
        self.directed, self.totals = network.directed, adjacency.totals
        self.needed = needed.for_kernels(network).astype(np.int64)
        # Sorted lists make a search independent of the order in which the edges were given.
        sources = edge_sources(adjacency.outgoing.offsets)
        starts, speakers, inward = group_edges(self.nodes, (adjacency.outgoing.neighbours, sources), with_rows=True)
        self.offsets, self.targets, outward = group_edges(self.nodes, (speakers, edge_sources(starts)), with_rows=True)
        self.weights = (
            adjacency.outgoing.weights[inward[outward]] if network.weighted else np.ones(len(outward), np.int64)
        )
        self.degrees, self.in_degrees = np.diff(self.offsets), np.diff(starts)
        self.by_degree = np.argsort(-self.degrees, kind="stable").astype(np.int32)
        self.ones = np.ones(self.nodes, np.int64)
        self._stop, self._fixed_seeds = stop, fixed_seeds

    def closure(self, chosen: Ids, worth: Int64s | None = None) -> Closure:
        blocking = self._fixed_seeds is not None
        seeds = chosen if self._fixed_seeds is None else self._fixed_seeds
        worth = self.ones if worth is None else worth
        closure = Closure(self.offsets, self.targets, self.weights, self.needed, worth, self._stop, seeds, blocking)
        closure.choose(chosen if blocking else NOBODY, True)
        return closure

    def score(self, chosen: Ids) -> int:
        return self.closure(chosen).score()

    def stamps(self, chosen: Ids) -> Int64s:
        """Each node's place in the order of believing, from 1; 0 if it never does."""
        stamps = np.empty(self.nodes, np.int64)
        self.closure(chosen).copy_stamps(stamps)
        return stamps

    def best_of_all(self, pool: Ids, count: int) -> tuple[Ids, int] | None:
        """The best `count` nodes of the pool and their score, if there are few enough choices to try them all."""
        if min(count, len(pool) - count) > 30 or math.comb(len(pool) + 1, count) * self.size > _EXHAUSTIVE_WORK:
            return None
        picks, best = np.empty((2, count), np.int32)
        return best, self.closure(NOBODY).try_all(pool, picks, best)
