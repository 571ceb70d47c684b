"""`spread`: one cascade under fixed thresholds."""

from functools import cached_property

import numpy as np
import pyarrow as pa

from knockon._data.accepted import Node, Nodes
from knockon._data.arrays import Array, frozen
from knockon._data.decimals import LARGEST_SUM
from knockon._data.facade import Facade
from knockon._data.labels import Labels
from knockon._data.results import Counts, Result
from knockon._wording import counted
from knockon.networks.arguments import RuleValue, as_rule, seed_and_blocked_ids
from knockon.networks.models.threshold import CascadeRecord, ThresholdModel
from knockon.networks.network import NetworkLike, labelled_graph
from knockon.networks.why import explain_node

_LARGEST_FLOAT = 10**300  # near enough, and it leaves room to scale by a unit


class Cascade(Facade[CascadeRecord], Result):
    """Who came to believe, and when. Its arrays are aligned with `nodes`."""

    def __init__(self, record: CascadeRecord, labels: Labels) -> None:
        super().__init__(record)
        self._labels = labels

    @property
    def nodes(self) -> Array:
        """The network's labels."""
        return self._labels.array

    @property
    def rounds(self) -> Array:
        """The round in which each node starts to believe: 0 for a seed, -1 for never."""
        return self._record.rounds

    @property
    def reached(self) -> int:
        """How many believe in the end, seeds included."""
        return self._record.reached

    @cached_property
    def support(self) -> Array:
        """The neighbours, or their weight, who believed before each node did; in the end, if it never did."""
        return frozen(self._record.graph.as_typed(self._record.support()))

    @cached_property
    def needed(self) -> Array:
        """The support that each node needs: a node that is not blocked believes once it has this much."""
        needed = self._record.model.needed
        amounts = needed.least
        if amounts.dtype == object:
            amounts = np.minimum(amounts, LARGEST_SUM if needed.slack is None else _LARGEST_FLOAT)
        if needed.slack is not None:
            amounts = amounts - needed.slack % 1  # a figure that must be exceeded shows as the least that does
        return frozen(self._record.graph.as_typed(amounts))

    def why(self, node: Node) -> str:
        """Say in words which neighbours tipped a node, or how far short it fell.

        Parameters
        ----------
        node
            Its label.

        Notes
        -----
        The first question about a network takes time linear in its edges, and later ones in the node's neighbours.

        Examples
        --------
        >>> print(spread([("Ana", "Bea")], ["Ana"]).why("Bea"), end="")
        Bea believes from round 1. It had 1 of 1 neighbour, and needed 1.
          Tipped by, from round 0: Ana
        """
        (found,) = self._labels.require([node], "node", "the network")
        return explain_node(self._record, self._labels, int(found))

    def by_round(self) -> Result:
        """A table of each round, its new believers and the total so far. It takes time linear in the nodes.

        Examples
        --------
        >>> spread([(1, 2), (2, 3)], [2]).by_round().to_dict()
        {'round': [0, 1], 'new': [1, 2], 'total': [1, 3]}
        """
        new = np.bincount(self.rounds[self.rounds >= 0])
        return Counts(self.summary(), round=np.arange(len(new)), new=new, total=np.cumsum(new))

    def summary(self) -> str:
        return describe_cascade(self._record)

    def _columns(self) -> dict[str, Labels | Array | pa.Array]:
        rounds = pa.array(self.rounds, mask=self.rounds < 0)
        return {"node": self._labels, "round": rounds, "support": self.support, "needed": self.needed}


def describe_cascade(cascade: CascadeRecord) -> str:
    nodes = len(cascade.graph)
    seeds_reach = counted(len(cascade.seeds), "seed reaches", "seeds reach")
    if cascade.reached == nodes:
        reach = f"{seeds_reach} all {counted(nodes, 'node')}"
    else:
        percent = 1000 * cascade.reached // nodes / 10  # rounded down, so that nearly all never reads as 100%
        reach = f"{seeds_reach} {cascade.reached:,} of {counted(nodes, 'node')} ({percent:g}%)"
    last_round = int(cascade.rounds.max(initial=0))
    if last_round > 0:
        return f"{reach}, the last in round {last_round:,}"
    if 0 < cascade.reached < nodes:
        return f"{reach}, and nobody else believes"
    return reach


def spread(
    network: NetworkLike,
    seeds: Nodes,
    *,
    threshold: RuleValue | None = None,
    count: RuleValue | None = None,
    more_than: bool = False,
    blocked: Nodes = (),
) -> Cascade:
    """Spread a rumour from some seeds until nobody else believes it.

    Parameters
    ----------
    network
        A `Network`, or anything that one of its constructors takes.
    seeds
        Those who believe in round 0.
    threshold
        The share of its neighbours, or of their weight, that must believe before a node does; half by default. It is
        a number, text such as "1/3" or "18%", a mapping from nodes, or an array aligned with `network.nodes`. Even at
        0, a node needs one believing neighbour.
    count
        In place of a share, the number of neighbours or the amount of weight, in any of the same forms.
    more_than
        Whether a tie is not enough.
    blocked
        Those who never believe. They still count as neighbours.

    Notes
    -----
    It takes time linear in the nodes and edges. Ties are judged exactly.

    Examples
    --------
    >>> cascade = spread([(1, 2), (2, 3), (3, 4), (3, 5)], seeds=[1])
    >>> cascade.rounds.tolist()
    [0, 1, -1, -1, -1]
    """
    labelled = labelled_graph(network)
    graph, labels = labelled.graph, labelled.labels
    model = ThresholdModel(graph, as_rule(labels, threshold, count, more_than).needed(graph))
    return Cascade(model.spread(*seed_and_blocked_ids(labels, seeds, blocked)), labels)
