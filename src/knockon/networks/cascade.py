"""`spread`: one cascade under fixed thresholds."""

from functools import cached_property
from typing import Unpack

import numpy as np

from knockon._data.accepted import Node, Nodes
from knockon._data.arrays import Array, frozen
from knockon._data.facade import Facade
from knockon._data.results import Counts, Result, ResultColumn
from knockon._support.keywords import spelt_out
from knockon._support.messages import option, page, sentence
from knockon.errors import InputError
from knockon.networks.arguments import given_seeds, seed_and_blocked_ids
from knockon.networks.by_group import GroupCounts, reported_groups, worst_off_sentence
from knockon.networks.export import NetworkResult
from knockon.networks.labelled import LabelledGraph
from knockon.networks.models.base import model_sentence
from knockon.networks.models.registry import RuleKeywords, make_model
from knockon.networks.models.threshold import CascadeRecord, ThresholdModel
from knockon.networks.network import NetworkLike, labelled_graph
from knockon.networks.node_columns import ByNode
from knockon.networks.why import Explainer


class Cascade(Facade[CascadeRecord], NetworkResult):
    """Who came to believe, and when. Its arrays are aligned with `nodes`."""

    def __init__(self, record: CascadeRecord, network: LabelledGraph) -> None:
        super().__init__(record)
        self._labelled = network
        self._labels = network.labels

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
        """How many neighbours believed before each node did, or their weight.

        For a node that never believes, it is those who did in the end.
        """
        return frozen(self._record.graph.as_typed(self._record.support()))

    @cached_property
    def needed(self) -> Array:
        """The support that each node needs: a node that is not blocked believes once it has this much.

        With `more_than` and weights, it is the least that is enough: 0.6, if the weights are in tenths and a node needs
        more than 0.5.
        """
        return frozen(self._record.model.needed.as_typed(self._record.graph))

    def why(self, node: Node) -> str:
        """Say in words which neighbours convinced a node, or what it lacked.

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
        Bea believes from round 1. Before that round, 1 of 1 neighbour believed, and it takes 1.
          Convinced by: Ana
        """
        (found,) = self._labels.require([node], "node", "the network")
        return page(self._explainer.lines(int(found)))

    @cached_property
    def _explainer(self) -> Explainer:
        return Explainer(self._record, self._labels.__getitem__)

    def by_round(self) -> Result:
        """A table of each round, its new believers and the total so far. It takes time linear in the nodes.

        Examples
        --------
        >>> spread([(1, 2), (2, 3)], [2]).by_round().to_dict()
        {'round': [0, 1], 'new': [1, 2], 'total': [1, 3]}
        """
        rounds, totals = self._record.adoption_curve()
        columns = {
            "round": rounds,
            **self._record.graph.timed(rounds),
            "new": np.diff(totals, prepend=0),
            "total": totals,
        }
        return Counts(self._sentences(), columns, whole=self)

    def by_group(self, groups: ByNode) -> Result:
        """A table of each group, its nodes and how many of them believe.

        Parameters
        ----------
        groups
            Each node's group: a mapping, a Series, an array aligned with `nodes`, or the name of a node attribute.

        Notes
        -----
        It takes time linear in the nodes.

        Examples
        --------
        >>> spread([(1, 2), (3, 4)], [1]).by_group(["a", "a", "a", "b"]).to_dict()
        {'group': ['a', 'b'], 'nodes': [3, 1], 'reached': [2, 0]}
        """
        shares = self._record.shares(reported_groups(self._labelled, groups))
        return GroupCounts(self, shares, [worst_off_sentence(shares, self._record.model)])

    def _sentences(self) -> list[str]:
        return [sentence(self._record.in_words()), model_sentence(self._record.model)]

    def _columns(self) -> dict[str, ResultColumn]:
        return {"node": self._labels, **self._record.columns()}

    def _network(self) -> LabelledGraph:
        return self._labelled


@spelt_out(RuleKeywords)
def spread(
    network: NetworkLike,
    seeds: Nodes | None = None,
    *,
    seeds_column: ByNode | None = None,
    blocked: Nodes = (),
    **rule: Unpack[RuleKeywords],
) -> Cascade:
    """Spread a rumour from some seeds until nobody else believes it.

    Parameters
    ----------
    network
        A `Network`, or anything that one of its constructors takes.
    seeds
        Those who believe in round 0.
    seeds_column
        In place of `seeds`, the name of a node attribute with a yes or no for each node.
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
    seeds = given_seeds(labelled, seeds, seeds_column)
    model = make_model(labelled, rule)
    if not isinstance(model, ThresholdModel):
        keyword = option("threshold" if rule["count"] is None else "count")
        raise InputError(f"a distribution as {keyword} gives another cascade each time; use simulate")
    return Cascade(model.spread(*seed_and_blocked_ids(labelled.labels, seeds, blocked)), labelled)
