"""What is left to do under a fixed rule without a deadline, once some seeds have had their effect."""

from dataclasses import dataclass

import numpy as np

from knockon._data.arrays import Array, Ids, Int64s
from knockon._kernels.diffusion.gains import seed_in_turn
from knockon.networks.graph import Graph


@dataclass(frozen=True)
class ResidualThresholds:
    """The support that each node `needs` in all, and the `deficits` that it still lacks: 0 or less for a believer."""

    graph: Graph
    needs: Int64s
    deficits: Int64s

    @classmethod
    def of(cls, graph: Graph, needs: Int64s) -> "ResidualThresholds":
        return cls(graph, needs, needs)

    def open_needs(self) -> Int64s:
        """Return a fresh copy of the `needs`, with 0 for those who believe already."""
        return np.where(self.deficits > 0, self.needs, 0)

    @property
    def are_beyond_help(self) -> Array:
        """Which nodes need more than all their neighbours could give, and so believe only as seeds."""
        return self.open_needs() > self.graph.totals

    def after(self, seeds: Ids) -> "ResidualThresholds":
        """Return what is left to do once these further seeds have convinced all whom they can."""
        return ResidualThresholds(self.graph, self.needs, self._seeded(seeds)[0])

    def gains(self, seeds: Ids) -> Int64s:
        """Return how many believers each seed adds to those before it. It is linear in the nodes and edges."""
        return self._seeded(seeds)[1]

    def _seeded(self, seeds: Ids) -> tuple[Int64s, Int64s]:
        """Add the seeds in turn, and return the deficits that are left and the believers that each seed added."""
        deficits, gains = self.deficits.copy(), np.empty(len(seeds), np.int64)
        seed_in_turn(self.graph.outgoing, deficits, seeds, gains, np.empty(len(deficits) + 1, np.int32))
        return deficits, gains
