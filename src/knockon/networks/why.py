"""Each node's part in a cascade, in words."""

from collections.abc import Callable
from decimal import Decimal
from functools import cached_property

import numpy as np

from knockon._data.arrays import Array, Int64s
from knockon._support.messages import MOST_NAMES, counted, joined
from knockon.networks.models.threshold import CascadeRecord


class Explainer:
    """Explains why the nodes of one cascade came to believe, or why they did not.

    `name_of` gives a node's name from its id. A list of neighbours names at most `most_names`; with 0 there is none.
    """

    def __init__(self, cascade: CascadeRecord, name_of: Callable[[int], object], most_names: int = MOST_NAMES) -> None:
        self.cascade = cascade
        self.name_of = name_of
        self.most_names = most_names

    def lines(self, node: int) -> list[str]:
        """Return what became of the node and why, and then an indented line for each kind of its neighbours."""
        return _Explanation(self, node).lines()

    @cached_property
    def is_blocked(self) -> Array:
        is_blocked = np.zeros(len(self.cascade.graph), bool)
        is_blocked[self.cascade.blocked] = True
        return is_blocked

    @cached_property
    def weights_met(self) -> list[Int64s]:
        """What each edge of `incoming` had given along its contacts by its target's round, and by the round before."""
        by_target = np.argsort(self.cascade.graph.sorted_outgoing.neighbours, kind="stable")
        return [self.cascade.weights_met(rounds_earlier)[by_target] for rounds_earlier in (0, 1)]


class _Explanation:
    """The facts about one node in a cascade, and the sentences that state them.

    Arrays here are aligned with the node's influencers, and amounts are in the node's unit.
    """

    def __init__(self, explainer: Explainer, node: int) -> None:
        """Gather the node's influencers, their weights, and the support that it had and needed."""
        self._explainer = explainer
        self._cascade = cascade = explainer.cascade
        self._node = node
        self._name = explainer.name_of(node)
        self._graph = cascade.graph
        self._is_timed = self._graph.contacts is not None
        self._round = int(cascade.rounds[node])

        incoming = self._graph.incoming
        self._others = incoming.neighbours[incoming.of(node)]
        self._weights = np.ones(len(self._others), np.int64)
        if self._graph.weighted:
            self._weights = incoming.weights[incoming.of(node)]
        self._given = self._weights_given()
        self._support = int(self._given.sum())
        self._total = int(self._graph.totals[node])

        needed = cascade.model.needed
        self._least = int(needed.least[node])
        self._slack = 0.0 if needed.slack is None else float(needed.slack[node])

    def _weights_given(self, rounds_earlier: int = 0) -> Array:
        """Return what each influencer had added to the node's support by its round, or by the round before."""
        if self._is_timed:
            return self._explainer.weights_met[rounds_earlier][self._graph.incoming.of(self._node)]
        believed = self._cascade.rounds[self._others]
        last = self._round if self._round > 0 else self._cascade.model.periods.horizon
        return np.where((believed >= 0) & (believed < last - rounds_earlier), self._weights, 0)

    def lines(self) -> list[str]:
        """Return a line on what became of the node, and then one for each kind of its influencers."""
        if self._round == 0:
            return [f"{self._name} is a seed, and believes from the start."]
        if not len(self._others) and not self._explainer.is_blocked[self._node]:
            return [f"{self._name} never believes, having nobody to hear it from."]
        opening = " ".join(filter(None, [self._fate(), self._count(), self._remark()]))
        if not self._explainer.most_names:
            return [opening]
        has_weight = self._weights > 0
        kinds = {title: members & has_weight for title, members in self._kinds().items()}
        kinds["Carrying no weight"] = ~has_weight
        return [opening, *(f"  {title}: {self._named(members)}" for title, members in kinds.items() if members.any())]

    def _fate(self) -> str:
        """Say whether the node believes, and when."""
        if self._round > 0:
            return f"{self._name} believes from round {self._round:,}{self._graph.time_in_words(self._round)}."
        if self._explainer.is_blocked[self._node]:
            return f"{self._name} is blocked, and so never believes."
        if (deadline := self._cascade.model.deadline) is not None:
            return f"{self._name} does not believe by round {deadline:,}."
        return f"{self._name} never believes."

    def _count(self) -> str:
        """Set the support that the node had beside the support that it takes."""
        has_ended = self._round < 0 and self._cascade.model.deadline is None
        when = "In the end" if has_ended else "By then" if self._is_timed else "Before that round"
        if self._graph.weighted:
            who = "the meetings with believers" if self._is_timed else "the neighbours who believed"
            had = f"{who} weighed {self._typed(self._support)} out of {self._typed(self._total)}"
        else:
            share = f"{self._support:,} of {counted(self._total, 'neighbour')}"
            had = f"{self._name} had met {share} while they believed" if self._is_timed else f"{share} believed"
        return f"{when}, {had}, and it takes {self._demand()}."

    def _demand(self) -> str:
        """Say how much support the node needs. A whole unit of slack means that this figure must be exceeded."""
        figure = self._typed(self._least, less=self._slack)
        if self._slack < 1:
            return figure
        return f"more than {figure}" if self._least > 1 else "any weight above 0"

    def _remark(self) -> str:
        """Say what else stands in the way of a node that does not believe, where the two figures do not show it."""
        if self._round > 0 or self._explainer.is_blocked[self._node]:
            return ""
        if (later := self._cascade.eventual_rounds[self._node]) > 0:
            return f"With more time, {self._name} would believe from round {later:,}."
        if 0 < self._total < self._least:
            return "That is more than all the neighbours together."
        if self._slack < 1 and self._typed(self._support) == self._demand():
            return f"The two figures differ by {self._typed(self._least - self._support, less=self._slack)}."
        return ""

    def _kinds(self) -> dict[str, Array]:
        """Sort the influencers by the part that they played, as a mask under each heading to be shown."""
        is_timed, supporters = self._is_timed, self._given > 0
        is_blocked = self._explainer.is_blocked[self._others]
        if self._round > 0:
            tipped_it = self._given > self._weights_given(rounds_earlier=1)
            return {
                "Convinced on meeting" if is_timed else "Convinced by": tipped_it,
                "Met earlier as believers" if is_timed else "Believed earlier": supporters & ~tipped_it,
                "Not met as believers yet" if is_timed else "Not believing yet": ~supporters & ~is_blocked,
                "Blocked": is_blocked,
            }
        return {
            "Met as believers" if is_timed else "Believing": supporters,
            "Not met as believers" if is_timed else "Not believing": ~supporters & ~is_blocked,
            "Blocked": is_blocked,
        }

    def _named(self, members: Array) -> str:
        """List the first few of the marked influencers by name, and count the rest."""
        places = np.flatnonzero(members)
        return joined([self._with_weight(at) for at in places[: self._explainer.most_names]], len(places))

    def _with_weight(self, at: int) -> str:
        """Return an influencer's name, with any weight that it gave, or else could give, in brackets."""
        name, weight = self._explainer.name_of(int(self._others[at])), self._given[at] or self._weights[at]
        return f"{name} ({self._typed(int(weight))})" if self._graph.weighted else str(name)

    def _typed(self, amount: int, less: float = 0) -> str:
        """Format `amount - less` on the scale of the user's weights.

        Decimal arithmetic keeps a small gap between large amounts from being lost.
        """
        unit = 0 if self._graph.units is None else int(self._graph.units[self._node])
        return f"{float((amount - Decimal(less)).scaleb(unit)):,.12g}"
