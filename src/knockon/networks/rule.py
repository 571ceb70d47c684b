"""The threshold rule: how much support each node needs, in exact integers."""

from dataclasses import dataclass
from enum import Enum

import numpy as np

from knockon._data.arrays import Array, Ids, objects
from knockon._data.columns import Column
from knockon._data.decimals import LARGEST_SUM
from knockon._data.fractions import Fractions, powers_of_ten
from knockon._data.labels import Located
from knockon.networks.graph import Graph


class Measure(Enum):
    """What a rule's values mean. Each goes by the keyword that gives it."""

    SHARE = "threshold"  # of a node's neighbours, or of their weight
    COUNT = "count"  # of neighbours, or an amount of weight


@dataclass(frozen=True)
class PerNode:
    """Values for some nodes, as a mapping or a file gives them."""

    nodes: Located
    values: Column


@dataclass(frozen=True)
class Needed:
    """The support that each node needs, in its own unit.

    `least` is the first whole number that suffices, from 1 up, in Python integers where 64 bits might not do.
    The rule's own figure lies `slack` below it, which only a weighted result shows: a fraction of a unit, or a whole
    one where the figure must be exceeded.
    """

    least: Array
    slack: Array | None = None

    def capped(self, dtype: type[np.int32] | type[np.int64]) -> Array:
        """A fresh copy for a kernel. What would not fit is more than anyone could supply, and stays so."""
        cap = min(np.iinfo(dtype).max, LARGEST_SUM + 1)
        return np.minimum(self.least, cap).astype(dtype)


@dataclass(frozen=True)
class Rule:
    """A node believes once its support meets its value or, if `strict`, exceeds it; and never without support.

    `values` has one for all, or one for each node, or one for each of `nodes`. Without a value, a node needs half.
    """

    measure: Measure = Measure.SHARE
    values: Fractions | None = None
    nodes: Ids | None = None
    strict: bool = False

    def needed(self, graph: Graph) -> Needed:
        """Linear in the nodes."""
        if self.values is None:
            return self._half(graph)
        if self.nodes is None:
            return self._exactly(graph, self.values, slice(None))
        own = self._exactly(graph, self.values, self.nodes)
        half = self._half(graph)
        merged = Needed(half.least.astype(own.least.dtype), half.slack)
        merged.least[self.nodes] = own.least
        if merged.slack is not None:
            merged.slack[self.nodes] = own.slack
        return merged

    def _half(self, graph: Graph) -> Needed:
        least = graph.totals // 2 + 1 if self.strict else np.maximum((graph.totals + 1) // 2, 1)
        return Needed(least, (2 * least - graph.totals) / 2 if graph.weighted else None)

    def _exactly(self, graph: Graph, values: Fractions, nodes: Ids | slice) -> Needed:
        """Each node's figure is amount / denominator of its units."""
        scale, divisors = self._to_units(graph, nodes)
        denominators = values.denominators * divisors
        largest_amount = int(scale.max(initial=0)) * values.numerators.max(initial=0)
        dtype = np.int64 if max(largest_amount, denominators.max(initial=0)) < LARGEST_SUM else object
        amounts = scale.astype(dtype) * values.numerators.astype(dtype)
        denominators = denominators.astype(dtype)

        least = amounts // denominators + 1 if self.strict else np.maximum(-(-amounts // denominators), 1)
        if not graph.weighted:
            return Needed(least)
        beyond_figure = (least - 1) * denominators - amounts + denominators  # in an order that cannot overflow
        return Needed(least, (beyond_figure / denominators).astype(float))

    def _to_units(self, graph: Graph, nodes: Ids | slice) -> tuple[Array, Array]:
        """What to multiply and to divide each node's value by, to have it in the node's units."""
        one = objects([1])
        if self.measure is Measure.SHARE:
            return graph.totals[nodes], one
        if graph.units is None:
            return np.ones_like(graph.totals)[nodes], one
        return powers_of_ten(-graph.units[nodes]), powers_of_ten(graph.units[nodes])
