"""One node's part in a cascade, in words."""

from decimal import Decimal

import numpy as np

from knockon._data.arrays import Array
from knockon._data.labels.labels import Labels
from knockon._support.messages import MOST_NAMES, counted, joined, page
from knockon.networks.models.threshold import CascadeRecord


def explain_node(cascade: CascadeRecord, labels: Labels, node: int) -> str:
    """Explain in words why a node came to believe in a cascade, or why it did not."""
    return page(_Explanation(cascade, labels, node).lines())


class _Explanation:
    """The facts about one node in a cascade, and the sentences that state them.

    Arrays here are aligned with the node's influencers, and amounts are in the node's unit.
    """

    def __init__(self, cascade: CascadeRecord, labels: Labels, node: int) -> None:
        """Gather the node's influencers, their weights, and the support that it had and needed."""
        self._cascade = cascade
        self._labels = labels
        self._node = node
        self._graph = cascade.graph
        self._round = int(cascade.rounds[node])

        incoming = self._graph.incoming
        self._others = incoming.neighbours[incoming.of(node)]
        self._weights = np.ones(len(self._others), np.int64)
        if self._graph.weighted:
            self._weights = incoming.weights[incoming.of(node)]
        self._given = self._weights_given()
        self._supporters = self._given > 0
        self._support = int(self._given.sum())

        needed = cascade.model.needed
        self._least = int(needed.least[node])
        self._slack = 0.0 if needed.slack is None else float(needed.slack[node])

    def _weights_given(self, rounds_earlier: int = 0) -> Array:
        """Return what each influencer had added to the node's support by its round, or that many rounds earlier."""
        cascade = self._cascade
        if self._graph.contacts is not None:
            is_own = self._graph.sorted_outgoing.neighbours == self._node
            return np.compress(is_own, cascade.weights_met(rounds_earlier))
        believed = cascade.rounds[self._others]
        last = self._round if self._round > 0 else cascade.model.periods.horizon
        return np.where((believed >= 0) & (believed < last - rounds_earlier), self._weights, 0)

    def lines(self) -> list[str]:
        """Return a sentence on what became of the node, and then a line for each kind of its influencers."""
        name = self._labels[self._node]
        if self._round == 0:
            return [f"{name} is a seed, and believes from round 0."]
        if not len(self._others):
            return [f"{name} never believes: it is no seed, and nobody influences it."]
        had = f"{self._typed(self._support)} of {self._total()}, and needed {self._demand()}"
        if self._round > 0:
            opening = f"{name} believes from round {self._round}{self._graph.time_in_words(self._round)}. It had {had}."
        elif (deadline := self._cascade.model.deadline) is not None:
            opening = (
                f"{name} does not believe by round {deadline}: {self._obstacle()}. Before that round it had {had}."
            )
        else:
            opening = f"{name} never believes: {self._obstacle()}. In the end it had {had}."

        has_weight = self._weights > 0
        groups = {title: members & has_weight for title, members in self._groups().items()}
        groups["Carrying no weight"] = ~has_weight
        return [opening, *(f"  {title}: {self._named(members)}" for title, members in groups.items() if members.any())]

    def _groups(self) -> dict[str, Array]:
        """Sort the influencers by the part that they played, as a mask under each heading to be shown."""
        is_timed, is_blocked = self._graph.contacts is not None, np.isin(self._others, self._cascade.blocked)
        if self._round > 0:
            tipped_it = self._given > self._weights_given(rounds_earlier=1)
            return {
                "Tipped by a contact with" if is_timed else f"Tipped by, from round {self._round - 1}": tipped_it,
                "Met earlier as believers" if is_timed else "Believed before that": self._supporters & ~tipped_it,
                "Not met as believers yet" if is_timed else "Not believing yet": ~self._supporters,
            }
        return {
            "Met as believers" if is_timed else "Believing": self._supporters,
            "Not met as believers" if is_timed else "Not believing": ~self._supporters & ~is_blocked,
            "Blocked": is_blocked,
        }

    def _named(self, members: Array) -> str:
        """List the first few of the marked influencers by name, and count the rest."""
        places = np.flatnonzero(members)
        return joined([self._name(at) for at in places[:MOST_NAMES]], len(places))

    def _name(self, at: int) -> str:
        """Return an influencer's label, with any weight that it gave, or else could give, in brackets."""
        label, weight = self._labels[self._others[at]], self._given[at] or self._weights[at]
        return f"{label} ({self._typed(int(weight))})" if self._graph.weighted else str(label)

    def _total(self) -> str:
        """Describe all the support that the node could get, such as "3 neighbours"."""
        if self._graph.weighted:
            return f"a total weight of {self._typed(int(self._graph.totals[self._node]))}"
        return counted(len(self._others), "neighbour")

    def _demand(self) -> str:
        """Say how much support the node needs. A whole unit of slack means that this figure must be exceeded."""
        figure = self._typed(self._least, less=self._slack)
        if self._slack < 1:
            return figure
        return f"more than {figure}" if self._least > 1 else "any weight above 0"

    def _obstacle(self) -> str:
        """Say why the node does not believe, as a clause such as "it is blocked"."""
        total = self._graph.totals[self._node]
        gap = self._least - self._support
        if self._node in self._cascade.blocked:
            return "it is blocked"
        if self._cascade.eventual_rounds[self._node] > 0:
            return f"it would from round {self._cascade.eventual_rounds[self._node]}"
        if total == 0:
            return "its neighbours carry no weight"
        if self._least > total:
            return "the rule asks for more than all its neighbours together"
        if self._slack < 1:
            return f"it falls {self._typed(gap, less=self._slack)} short"
        if gap > 1:
            return f"it falls {self._typed(gap, less=self._slack)} short of a tie"
        return "a tie is not enough" if self._least > 1 else "it has no support"

    def _typed(self, amount: int, less: float = 0) -> str:
        """Format `amount - less` on the scale of the user's weights.

        Decimal arithmetic keeps a small gap between large amounts from being lost.
        """
        unit = 0 if self._graph.units is None else int(self._graph.units[self._node])
        return f"{float((amount - Decimal(less)).scaleb(unit)):.12g}"
