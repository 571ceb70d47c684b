"""Whether the fitted model can produce data like those that it was fitted to.

Two things are set beside replicas from the model: the curve of adoptions, and the chance of adopting by the number of
adopting neighbours. A gap counts only if it is both beyond chance and large enough to matter.
"""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
import pyarrow as pa

from knockon._data.arrays import Array, Int64s
from knockon._support.messages import counted
from knockon.networks.observed.cascades import Cascades
from knockon.networks.observed.replicas import FEWEST_REPLICAS, Replicas
from knockon.networks.observed.risk import RiskTable, RiskTabulator

_MOST_REPLICAS = 500
_WORK = 30_000_000  # edges in all the replicas, unless that leaves too few of them
_CURVE_MARGIN = 0.05  # of the followers; a curve that lies no further outside the replicas' is near enough
_MOST_ERRORS = 3.5  # standard errors; of ten classes, one is so far off by chance once in 200 times
_MOST_RATIO = 1.25  # between two chances that are near enough
_SINGLE_CLASSES = 4  # from this many neighbours on, each class is twice as wide as the last


@dataclass(frozen=True)
class Check:
    """What the replicas of some cascades were like.

    `lowest` and `highest` bound their curves. `at_risk` and `adopted` have a row for each replica and a column for each
    class of neighbours, the least numbers of which are `classes`. `pooled` adds up all their tables.
    """

    lowest: Int64s
    highest: Int64s
    classes: Int64s
    at_risk: Int64s
    adopted: Int64s
    pooled: RiskTable

    @classmethod
    def of(cls, replicas: Replicas, table: RiskTable) -> "Check":
        graph, rows = replicas.graph, len(table.at_risk)
        count = np.clip(_WORK // replicas.work, FEWEST_REPLICAS, _MOST_REPLICAS)
        classes = np.append(np.arange(_SINGLE_CLASSES), _SINGLE_CLASSES << np.arange(rows.bit_length()))
        classes = classes[classes < rows]

        def measurer() -> Callable[[Cascades], tuple[Int64s, RiskTable]]:
            tabulator = RiskTabulator(graph)
            return lambda replica: (replica.curve, tabulator.table(replica))

        curves, by_class, pooled = [], [], np.zeros((2, rows), np.int64)
        for curve, own in replicas.measured(int(count), measurer):
            curves.append(curve)
            by_class.append(np.add.reduceat([own.at_risk, own.adopted], classes, axis=1))
            pooled += own.at_risk, own.adopted
        at_risk, adopted = np.swapaxes(by_class, 0, 1)
        return cls(np.min(curves, axis=0), np.max(curves, axis=0), classes, at_risk, adopted, RiskTable(*pooled))

    def curve_misfit(self, observed: Cascades, times: pa.Array) -> str:
        """Say where the observed curve is furthest beyond the replicas', or return "" if it never is by much."""
        curve = observed.curve
        gaps = np.maximum(curve - self.highest, self.lowest - curve)
        period = int(gaps.argmax())
        if gaps[period] <= _CURVE_MARGIN * observed.is_follower.sum():
            return ""
        produced = f"{self.lowest[period]:,} to {self.highest[period]:,}"
        return f"there were {counted(int(curve[period]), 'adoption')} by {times[period]}, where it gives {produced}"

    def chance_misfit(self, table: RiskTable) -> str:
        """Say with how many neighbours the chance of adopting is furthest off, or return "" if it never is by much."""
        at_risk, adopted = np.add.reduceat([table.at_risk, table.adopted], self.classes, axis=1)
        seen = np.flatnonzero((at_risk > 0) & self.at_risk.any(axis=0))
        observed = adopted[seen] / at_risk[seen]
        expected = self.adopted[:, seen].sum(axis=0) / self.at_risk[:, seen].sum(axis=0)
        gaps = _angles(adopted[seen], at_risk[seen]) - _angles(expected * at_risk[seen], at_risk[seen])
        errors = gaps / np.sqrt(_variances(at_risk[seen]) + self._extra_variances(seen, expected))
        matters = np.maximum(observed, expected) > _MOST_RATIO * np.minimum(observed, expected)
        distances = np.abs(errors) * matters
        if distances.max(initial=0) <= _MOST_ERRORS:
            return ""
        worst = int(distances.argmax())
        neighbours = self._in_words(int(seen[worst]))
        share, chance = _percent(observed[worst]), _percent(expected[worst])
        return f"of those with {neighbours}, {share} adopted in a period, where it gives {chance}"

    def _extra_variances(self, seen: Int64s, expected: Array) -> Array:
        """Estimate by how much more the replicas' chances vary than coins would, as they do when spreaders stop."""
        at_risk, adopted = self.at_risk[:, seen], self.adopted[:, seen]
        squares = (_angles(adopted, at_risk) - _angles(expected * at_risk, at_risk)) ** 2
        extra: Array = np.average(squares - _variances(at_risk), axis=0, weights=at_risk).clip(0)
        return extra

    def _in_words(self, index: int) -> str:
        least = int(self.classes[index])
        if least < _SINGLE_CLASSES:
            return counted(least, "adopting neighbour")
        return f"{least:,} to {2 * least - 1:,} adopting neighbours"


def _angles(successes: Array, tries: Array) -> Array:
    """Put shares on a scale on which their variance depends only on the number of tries (Anscombe, 1948)."""
    angles: Array = np.arcsin(np.sqrt((successes + 3 / 8) / (tries + 3 / 4)))
    return angles


def _variances(tries: Array) -> Array:
    variances: Array = 1 / (4 * tries + 2)
    return variances


def _percent(share: float) -> str:
    return f"{np.format_float_positional(100 * share, precision=3, fractional=False, trim='-')}%"
