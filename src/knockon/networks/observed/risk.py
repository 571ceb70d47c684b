"""How often those at risk adopted, by the number of their neighbours who had done so."""

from dataclasses import dataclass

import numpy as np

from knockon._data.arrays import Int64s
from knockon._kernels.diffusion.at_risk import RiskCounter
from knockon.networks.graph import Graph
from knockon.networks.observed.cascades import Cascades


@dataclass(frozen=True)
class RiskTable:
    """Nodes that had yet to adopt spent at_risk[k] periods with k adopting neighbours, and adopted in adopted[k]."""

    at_risk: Int64s
    adopted: Int64s

    @property
    def neighbours(self) -> Int64s:
        """The numbers of adopting neighbours that anyone at risk had."""
        return np.flatnonzero(self.at_risk)

    @property
    def constant_chance(self) -> float:
        """The chance of adopting in a period, estimated as if neighbours had no effect."""
        return float(self.adopted.sum() / self.at_risk.sum())


class RiskTabulator:
    """Makes the tables of cascades on one graph. It owns scratch arrays, and so serves only one thread."""

    def __init__(self, graph: Graph) -> None:
        self._counter = RiskCounter(graph.outgoing)
        self._rows = int(graph.in_degrees.max(initial=0)) + 1

    def table(self, cascades: Cascades) -> RiskTable:
        """Count a table in time linear in the edges that leave the adopters, however many periods there are."""
        at_least, adopted = np.zeros(self._rows + 1, np.int64), np.zeros(self._rows, np.int64)
        self._counter.count(cascades, at_least, adopted)
        return RiskTable(at_least[:-1] - at_least[1:], adopted)


def edges_from_adopters(graph: Graph, cascades: Cascades) -> int:
    """Return about the work of one table, or of simulating such cascades once."""
    return int(graph.outgoing.lengths[cascades.nodes].sum()) + len(cascades.nodes)
