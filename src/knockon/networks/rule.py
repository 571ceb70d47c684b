"""The threshold rule: how much support each node needs, in exact integers."""

from dataclasses import dataclass
from enum import Enum

import numpy as np

from knockon._data.arrays import Array, Ids, objects
from knockon._data.decimals import LARGEST_SUM, to_floats
from knockon._data.fractions import Fractions, powers_of_ten
from knockon.networks.distributions import Distribution
from knockon.networks.graph import Graph

_LARGEST_FLOAT = 10**300  # near enough, and it leaves room to scale by a unit


class Measure(Enum):
    """Whether a rule's values are shares or counts. Each member's value is the keyword that gives it."""

    SHARE = "threshold"  # of a node's neighbours, or of their weight
    COUNT = "count"  # of neighbours, or an amount of weight


@dataclass(frozen=True)
class Needed:
    """The support that each node needs in order to believe, in that node's unit of weight.

    `least` is the smallest whole number that suffices, from 1 up. It holds Python integers where 64 bits might not do.

    The exact threshold lies `slack` below `least`: by a fraction of a unit, or by a whole one where the threshold must
    be exceeded. Only weighted graphs have a `slack`, since only their results show it.
    """

    least: Array
    slack: Array | None = None

    def capped(self, dtype: type[np.int32] | type[np.int64]) -> Array:
        """Return a fresh copy of `least` in this type, for a kernel.

        A value that would not fit is lowered to a cap, which is still more than anyone could supply.
        """
        cap = min(np.iinfo(dtype).max, LARGEST_SUM + 1)
        return np.minimum(self.least, cap).astype(dtype)

    def as_typed(self, graph: Graph) -> Array:
        """Return each node's exact threshold, on the scale of the weights that the user gave."""
        amounts = self.least
        if amounts.dtype == object:
            amounts = np.minimum(amounts, LARGEST_SUM if self.slack is None else _LARGEST_FLOAT)
        if self.slack is not None:
            amounts = amounts - self.slack % 1  # a figure that must be exceeded shows as the least that does
        return graph.as_typed(amounts)


@dataclass(frozen=True)
class Figures:
    """A rule's exact values: one for all nodes, or one for each node, or one for each of `nodes`."""

    measure: Measure
    values: Fractions
    nodes: Ids | None = None


@dataclass(frozen=True)
class Drawn:
    """A rule's values, where each run of a simulation draws them afresh from a distribution."""

    measure: Measure
    distribution: Distribution

    def scales(self, graph: Graph) -> Array:
        """Return the factor for each node that turns a drawn share or count into that node's units of weight."""
        if self.measure is Measure.SHARE:
            return graph.totals.astype(float)
        return np.ones(len(graph)) if graph.units is None else to_floats(np.ones(len(graph)), -graph.units)


@dataclass(frozen=True)
class Rule:
    """The rule that says how much support from its neighbours makes a node believe.

    A node believes once its support meets its value or, if `strict`, exceeds it; and never without support. Some nodes
    may have their `own` values. The others have the `usual` one, or else need half.

    `title` names the rule in a few words, and `behaviour` says in a plain clause what it asks of a node.
    """

    usual: Figures | Drawn | None = None
    own: Figures | None = None
    strict: bool = False
    title: str = "threshold 1/2"
    behaviour: str = ""

    def needed(self, graph: Graph) -> Needed:
        """Work out the support that each node needs, in linear time. A value that is drawn at random counts as half."""
        usual = self._exactly(graph, self.usual) if isinstance(self.usual, Figures) else self._half(graph)
        if self.own is None:
            return usual
        own = self._exactly(graph, self.own)
        merged = Needed(usual.least.astype(np.result_type(usual.least, own.least)), usual.slack)
        merged.least[self.own.nodes] = own.least
        if merged.slack is not None:
            merged.slack[self.own.nodes] = own.slack
        return merged

    def _half(self, graph: Graph) -> Needed:
        """Work out the support that each node needs if its threshold is half of its total."""
        least = graph.totals // 2 + 1 if self.strict else np.maximum((graph.totals + 1) // 2, 1)
        return Needed(least, (2 * least - graph.totals) / 2 if graph.weighted else None)

    def _exactly(self, graph: Graph, figures: Figures) -> Needed:
        """Work out the support that each node needs under these values, without rounding errors.

        Each node's threshold is held as the fraction amount / denominator of its units.
        """
        values = figures.values
        scale, divisors = _to_units(graph, figures)
        denominators = values.denominators * divisors
        largest_amount = int(scale.max(initial=0)) * values.numerators.max(initial=0)
        dtype = np.int64 if max(largest_amount, denominators.max(initial=0)) < LARGEST_SUM else object
        amounts = scale.astype(dtype) * values.numerators.astype(dtype)
        denominators = denominators.astype(dtype)

        if self.strict:
            least = amounts // denominators + 1
        else:
            rounded_up = -(-amounts // denominators)
            least = np.maximum(rounded_up, 1)
        if not graph.weighted:
            return Needed(least)
        beyond_figure = (least - 1) * denominators - amounts + denominators  # in an order that cannot overflow
        return Needed(least, (beyond_figure / denominators).astype(float))


def _to_units(graph: Graph, figures: Figures) -> tuple[Array, Array]:
    """Return what to multiply and what to divide each node's value by, to have it in the node's units."""
    nodes = slice(None) if figures.nodes is None else figures.nodes
    one = objects([1])
    if figures.measure is Measure.SHARE:
        return graph.totals[nodes], one
    if graph.units is None:
        return np.ones_like(graph.totals)[nodes], one
    return powers_of_ten(-graph.units[nodes]), powers_of_ten(graph.units[nodes])
