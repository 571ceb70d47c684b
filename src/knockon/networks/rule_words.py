"""A threshold rule in words: a title for those who know the field, and a plain clause for those who do not."""

from dataclasses import dataclass
from fractions import Fraction

from knockon._data.results import exact_percent
from knockon._support.messages import counted
from knockon.networks.graph import Graph
from knockon.networks.rule import Drawn, Figures, Measure

_HALF = Fraction(1, 2)
_NEVER_ALONE = ", but never without a believing neighbour"  # which a threshold of 0 would seem to allow


@dataclass(frozen=True)
class RuleWords:
    """The words for a rule on a graph. Its `usual` value was `typed` so, and without one a node needs half."""

    graph: Graph
    usual: Figures | Drawn | None
    typed: str
    strict: bool

    @property
    def title(self) -> str:
        """The rule for all nodes in a few words, such as "threshold 1/2" or "count above 2"."""
        if self.usual is None:
            keyword, value = Measure.SHARE.value, "1/2"
        else:
            keyword = self.usual.measure.value
            value = self.usual.distribution.name if isinstance(self.usual, Drawn) else self.typed
        return f"{keyword} above {value}" if self.strict else f"{keyword} {value}"

    def title_with(self, own: Figures, left_out: int) -> str:
        """Name a rule in which nodes have their `own` values, apart from the `left_out` ones."""
        title = f"own {own.measure.value}s, to be exceeded" if self.strict else f"own {own.measure.value}s"
        return f"{title}, and {self.title} for {counted(left_out, 'node')} without one" if left_out else title

    @property
    def behaviour(self) -> str:
        """The rule for all nodes as a clause, such as "a node believes once at least half of its neighbours do"."""
        return self._believes_with(self._usual_need) + self._how_drawn + self._at_contacts

    def behaviour_with(self, own: Figures, left_out: int) -> str:
        """Return the clause for a rule in which nodes have their `own` values, apart from the `left_out` ones."""
        clause = self._believes_with(self._varying_need(own.measure, "its own"))
        if not self.strict and not own.values.numerators.all():
            clause += _NEVER_ALONE
        if left_out:
            clause += f"; one without a value of its own needs {self._usual_need}{self._how_drawn}"
        return clause + self._at_contacts

    def _believes_with(self, need: str) -> str:
        if self.graph.weighted:
            return f"a node believes once believers give it {need}"
        return f"a node believes once {need} {'does' if need.startswith('any ') else 'do'}"

    @property
    def _usual_need(self) -> str:
        """The support that a node without its own value needs, such as "at least 2 of its neighbours"."""
        usual = self.usual
        if usual is None:
            return self._share_need(_HALF)
        if isinstance(usual, Drawn):
            return self._varying_need(usual.measure, "a random")
        value = Fraction(int(usual.values.numerators[0]), int(usual.values.denominators[0]))
        if value == 0:
            return "any weight at all" if self.graph.weighted else f"any one of {self._whole}"
        return self._share_need(value) if usual.measure is Measure.SHARE else self._count_need(value)

    def _share_need(self, share: Fraction) -> str:
        if share == 1 and not self.strict:
            return f"all of {self._whole}"
        if share == _HALF:
            return f"{self._comparison} half of {self._whole}"
        amount = self.typed if "/" in self.typed else exact_percent(float(share))
        return f"{self._comparison} {amount} of {self._whole}"

    def _count_need(self, count: Fraction) -> str:
        if self.graph.weighted:
            return f"a weight of {self._comparison} {self.typed}"
        least = count // 1 + 1 if self.strict else -(-count // 1)
        return f"any one of {self._whole}" if least == 1 else f"at least {least:,} of {self._whole}"

    def _varying_need(self, measure: Measure, whose: str) -> str:
        """Word a need that differs from node to node, such as "at least its own share of its neighbours"."""
        if measure is Measure.COUNT and self.graph.weighted:
            return f"{self._comparison} {whose} amount of weight"
        return f"{self._comparison} {whose} {'share' if measure is Measure.SHARE else 'number'} of {self._whole}"

    @property
    def _comparison(self) -> str:
        return "more than" if self.strict else "at least"

    @property
    def _whole(self) -> str:
        """All the support that a node could get."""
        if self.graph.weighted:
            return "the weight of the edges into it" if self.graph.directed else "the weight of its edges"
        return "those who influence it" if self.graph.directed else "its neighbours"

    @property
    def _how_drawn(self) -> str:
        if not isinstance(self.usual, Drawn):
            return ""
        distribution = self.usual.distribution
        drawn = f", drawn for it in each run from {distribution.name}"
        return drawn + _NEVER_ALONE if distribution.quantiles[0] <= 0 else drawn

    @property
    def _at_contacts(self) -> str:
        return "" if self.graph.contacts is None else "; it hears from a believer only when they meet"
