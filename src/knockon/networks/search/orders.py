"""Small sets that reach everyone, by annealing an order of the nodes and pruning its seeds."""

import math

import numpy as np

from knockon._data.arrays import Array, Ids, edge_sources
from knockon._kernels import ordering
from knockon.networks.search.effort import SLICE, Meter
from knockon.networks.search.space import Space

LINK_WORK = 6  # moving a node costs this much per neighbour


def pruned(space: Space, seeds: Ids, meter: Meter, until: float) -> Ids:
    """Drop needless seeds, lowest degree first, until done or until that share of the allowance is used."""
    seeds = seeds[np.argsort(space.degrees[seeds], kind="stable")]
    closure, at = space.closure(seeds), 0
    while at < len(seeds) and meter.used < until:
        at = closure.prune(seeds, at, SLICE)
        meter.spent += closure.take_work()
    return seeds[seeds >= 0]


class Orders:
    """Each node's neighbours in either direction, with the weights both ways."""

    def __init__(self, space: Space) -> None:
        self._space = space
        sources = edge_sources(space.offsets).astype(np.int64)
        forward, backward = (
            sources * space.nodes + space.targets,
            space.targets.astype(np.int64) * space.nodes + sources,
        )
        links = np.union1d(forward, backward) if space.directed else forward
        self._gives, self._gets = np.zeros((2, len(links)), np.int64)
        self._gives[np.searchsorted(links, forward)] = space.weights
        self._gets[np.searchsorted(links, backward)] = space.weights
        self._others = (links % space.nodes).astype(np.int32)
        self._offsets = np.searchsorted(links, np.arange(space.nodes + 1) * space.nodes)
        # A node that no support could satisfy is a seed wherever it stands, so any deficit costs it in full.
        self._per_weight = np.where(
            space.needed > space.totals, math.inf, space.in_degrees / np.maximum(space.totals, 1)
        )
        self.sweep_work = LINK_WORK * (len(links) + 3 * space.nodes)

    def anneal(self, start: Ids, stiffness: float, meter: Meter) -> Ids:
        """The smallest set met in one cooling from `start`.

        A node that falls k neighbours short costs min(1, slope × k), not a whole seed. On dense networks that lets
        seeds fade in and out; the slope then rises until only whole seeds pay. `stiffness` scales the first slope.
        """
        space, best = self._space, start
        first_slope = min(0.7, stiffness * 2.2 * space.nodes / max(len(space.targets), 1))
        first_heat = 0.26 * first_slope**0.42
        places, deficits = self._places(space.stamps(start)), np.zeros(space.nodes, np.int64)
        longest = int(np.diff(self._offsets).max()) + 1
        scratch = np.empty(longest, np.int64), np.empty(longest)
        sweeps = max(1, min(4, SLICE // self.sweep_work))
        end, next_pruning = 0.85, 0.1
        while (used := meter.used) < end:
            slope = first_slope * min(10, 1 / first_slope) ** (used / end)
            costs = np.minimum(1, slope * np.arange(math.ceil(1 / slope) + 1))
            odds = np.exp(-costs / max(first_heat / 3 ** (used / end), 0.004))
            ordering.anneal(
                self._offsets, self._others, self._gives, self._gets, space.needed, self._per_weight, odds,
                sweeps, meter.key(), meter.stop, places, deficits, *scratch,
            )  # fmt: skip
            meter.spent += sweeps * self.sweep_work
            places = self._places(places)
            seeds = np.flatnonzero(deficits > 0).astype(np.int32)
            if (before := meter.used) >= min(next_pruning, end):
                # Single moves cannot drop a seed whose followers would all have to move with it; pruning can.
                seeds = pruned(space, seeds, meter, 1 if before >= end else min(before + 0.05, end - 0.01))
                places = self._places(space.stamps(seeds))
                next_pruning = meter.used + max(
                    4 * (meter.used - before), min(0.03, 300 * self.sweep_work / meter.work)
                )
            best = min(best, seeds, key=len)
        return best

    def _places(self, keys: Array) -> Ids:
        """The same order, spread evenly over the kernel's range."""
        places = np.empty(len(keys), np.int32)
        places[np.argsort(keys, kind="stable")] = (np.arange(len(keys)) + 0.5) * (2**30 / len(keys))
        return places
