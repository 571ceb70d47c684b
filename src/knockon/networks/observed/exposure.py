"""`exposure`: the thresholds that observed times of adoption imply.

Valente, "Social network thresholds in the diffusion of innovations", Social Networks 1996.
"""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pyarrow as pa

from knockon._data.accepted import Nodes
from knockon._data.arrays import Array, Ids, Int64s, frozen
from knockon._data.facade import Facade
from knockon._data.fractions import SIMPLE_DENOMINATOR
from knockon._data.results import ResultColumn, percent
from knockon._support.messages import counted
from knockon.networks.export import NetworkResult
from knockon.networks.labelled import LabelledGraph
from knockon.networks.network import NetworkLike, labelled_graph
from knockon.networks.node_columns import ByNode
from knockon.networks.observed.adoption_times import check_untimed, observed_adoptions

_JUST_BELOW = 1 - 1e-14  # by more than the rounding of a quotient to the 15 digits that a spreadsheet keeps


@dataclass(frozen=True)
class ExposureRecord:
    """When each node adopted, and how much `support` it had from earlier adopters, in its unit of weight.

    `times` is null for a node that never adopted. The `unlisted` nodes have no row in the table of times, as when a
    survey's respondents name people outside it.
    """

    network: LabelledGraph
    times: pa.Array
    support: Int64s
    unlisted: Ids

    @property
    def has_adopted(self) -> Array:
        return np.asarray(self.times.is_valid())

    def thresholds(self) -> Array:
        """Return each adopter's support as a share of its total, and NaN for the other nodes.

        A share must not grow when it is written out and read back. A simple fraction is recognised again from its
        float. Any other is rounded down, so that the same support still meets it.
        """
        totals = np.maximum(self.network.graph.totals, 1)
        divisors = np.gcd(self.support, totals)
        is_simple = totals // divisors <= SIMPLE_DENOMINATOR
        shares = (self.support // divisors) / (totals // divisors)
        safe_shares = np.where(is_simple, shares, shares * _JUST_BELOW)
        return np.where(self.has_adopted, safe_shares, np.nan)

    def unlisted_support(self) -> Int64s:
        """Return the weight that each listed node has from neighbours with no row in the table of times."""
        ranks = np.ones(len(self.times), np.int32)
        ranks[self.unlisted] = 0
        return self.network.graph.earlier_support(ranks)


class Exposure(Facade[ExposureRecord], NetworkResult):
    """What each node had seen when it adopted. Its arrays are aligned with `nodes`."""

    @property
    def nodes(self) -> Array:
        """The network's labels."""
        return self._record.network.labels.array

    @cached_property
    def exposures(self) -> Array:
        """How many neighbours adopted before each node did, or their weight.

        For a node that never adopted, it is those who did in the end.
        """
        return frozen(self._record.network.graph.as_typed(self._record.support))

    @cached_property
    def thresholds(self) -> Array:
        """Each adopter's exposure as a share of its neighbours, or of their weight. It is NaN for the others."""
        return frozen(self._record.thresholds())

    @property
    def adopters(self) -> int:
        """How many adopted."""
        return int(self._record.has_adopted.sum())

    @property
    def mean(self) -> float:
        """The adopters' mean threshold. Someone who adopted before any neighbour counts as 0."""
        return float(np.nanmean(self.thresholds))

    def _sentences(self) -> list[str]:
        nodes, unexposed = len(self.nodes), int((self.thresholds == 0).sum())
        by_weight = ", by weight," if self._record.network.graph.weighted else ""
        return [
            f"{self.adopters:,} of {counted(nodes, 'node')} ({percent(self.adopters, nodes)}) adopted.",
            f"Their mean threshold is {percent(self.mean, 1)}, the share of neighbours{by_weight} who went first.",
            f"{counted(unexposed, 'node')} adopted before any neighbour.",
            *self._effect_of_the_unlisted(),
        ]

    def _effect_of_the_unlisted(self) -> list[str]:
        """Say how the mean threshold changes without the nodes that have no row, if it does."""
        record = self._record
        listed_totals = np.maximum(record.network.graph.totals - record.unlisted_support(), 1)
        mean = percent((record.support / listed_totals)[record.has_adopted].mean(), 1)
        if mean == percent(self.mean, 1):
            return []
        unlisted = counted(len(record.unlisted), "node with no row counts", "nodes with no row count")
        return [f"{unlisted} as never adopting; without such nodes, the mean is {mean}."]

    def _columns(self) -> dict[str, ResultColumn]:
        network = self._record.network
        return {
            "node": network.labels,
            "adopted": self._record.times,
            "exposure": self.exposures,
            "neighbours": network.graph.as_typed(network.graph.totals),
            "threshold": self.thresholds,
        }

    def _network(self) -> LabelledGraph:
        return self._record.network


def exposure(network: NetworkLike, adopted: ByNode, *, never: Nodes = (), date_format: str | None = None) -> Exposure:
    """Find how many of each node's neighbours had adopted before it did, and the threshold that this implies.

    Parameters
    ----------
    network
        A `Network`, or anything that one of its constructors takes. A node's neighbours are those who influence it.
    adopted
        Each node's time, as a number or a date: a mapping, a Series, an array aligned with `network.nodes`, or the
        name of a node attribute. A node without one never adopted. Neighbours who adopted at the same time do not
        count for each other.
    never
        Further times that stand for never, such as 0 or 99. Pass "" to confirm that every other value is a time,
        where one looks like such a code.
    date_format
        How dates are written, such as "%d/%m/%Y", where they do not show it themselves; or "number" for numbers that
        look like dates, such as 2023.11.

    Notes
    -----
    It takes time linear in the nodes and edges, apart from sorting the times.

    Examples
    --------
    >>> exposure([("a", "b"), ("b", "c")], {"a": 1, "b": 2, "c": 2}).thresholds.tolist()
    [0.0, 0.5, 0.0]
    """
    labelled = labelled_graph(network)
    check_untimed(labelled)
    adoptions = observed_adoptions(labelled, adopted, never, date_format, only_order=True)
    support = labelled.graph.earlier_support(adoptions.by_node(adoptions.times.ranks()))
    return Exposure(ExposureRecord(labelled, adoptions.shown(), support, adoptions.unlisted))
