"""How often those at risk adopted, and the rates that make this most likely.

With k adopting neighbours, the hazard -log(1 - chance) is that of `outside` plus k times that of `probability`. The
log-likelihood is concave in the two hazards, so each maximum and each end of an interval is found by bisection.
"""

import math
from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from knockon._data.arrays import Array, Int64s
from knockon._kernels.diffusion.at_risk import count_at_risk
from knockon.networks.graph import Graph
from knockon.networks.simulation.intervals import Z_95

OUTSIDE, PROBABILITY = 0, 1  # the model's two terms
_LEAST_HAZARD, _MOST_HAZARD = 1e-15, 40.0  # these stand for the chances 0 and 1
_HALVINGS = 32  # halving the range of their logarithms this often gives eight digits


class Estimate(NamedTuple):
    """An estimated chance, with its 95% profile-likelihood interval."""

    estimate: float
    low: float
    high: float


@dataclass(frozen=True)
class RiskTable:
    """How often nodes adopted, by the number of their neighbours who had done so.

    Nodes that had yet to adopt spent at_risk[i] periods in all with neighbours[i] adopting neighbours, and adopted in
    adopted[i] of those.
    """

    neighbours: Int64s
    at_risk: Int64s
    adopted: Int64s

    @classmethod
    def of(cls, graph: Graph, periods: Int64s, last: int) -> "RiskTable":
        """Count the table over the periods 1 to `last`.

        `periods` holds the period in which each node adopted, or -1 if it had not by then.
        """
        adopters = np.flatnonzero(periods >= 0)
        adopters = adopters[np.argsort(periods[adopters].astype(np.int16), kind="stable")]  # a radix sort
        last_at_risk = np.where(periods < 0, last, periods).astype(np.int32)
        seen, at_least = np.zeros(len(graph), np.int32), np.zeros(len(graph) + 1, np.int64)
        count_at_risk(graph.outgoing.offsets, graph.outgoing.neighbours, adopters, last_at_risk, seen, at_least)
        at_least[0] = last_at_risk.sum(dtype=np.int64)
        at_risk = -np.diff(at_least)
        neighbours = np.flatnonzero(at_risk)
        adopted = np.bincount(seen[periods > 0], minlength=len(graph))
        return cls(neighbours, at_risk[neighbours], adopted[neighbours])

    @property
    def constant_chance(self) -> float:
        """Estimate the chance of adopting in a period, as if neighbours had no effect."""
        return float(self.adopted.sum() / self.at_risk.sum())

    @property
    def score(self) -> float:
        """Measure how far adoptions lean towards nodes with more adopting neighbours.

        It is in proportion to the slope of the log-likelihood at probability 0.
        """
        return float((self.neighbours * (self.adopted - self.constant_chance * self.at_risk)).sum())

    def estimate(self, term: int) -> Estimate:
        """Estimate the chance OUTSIDE or PROBABILITY by maximum likelihood, with its 95% interval."""
        best = _root(lambda hazard: self._slope(term, self._profiled(term, hazard)))
        cut = self._log_likelihood(self._profiled(term, best)) - Z_95**2 / 2

        def excess(hazard: float) -> float:
            return self._log_likelihood(self._profiled(term, hazard)) - cut

        low = _root(lambda hazard: -excess(hazard), high=best)
        high = _root(excess, low=best)
        return Estimate(*(0.0 if hazard == _LEAST_HAZARD else -math.expm1(-hazard) for hazard in (best, low, high)))

    def _profiled(self, term: int, hazard: float) -> Array:
        """Return each row's total hazard, with one term's fixed at `hazard` and the other's at its likeliest value."""
        other = OUTSIDE if term == PROBABILITY else PROBABILITY
        fixed, weights = hazard * self._weights(term), self._weights(other)
        return fixed + weights * _root(lambda free: self._slope(other, fixed + free * weights))

    def _weights(self, term: int) -> Array:
        """Return how many times a term's hazard counts in each row: once for each neighbour, or else just once."""
        return self.neighbours if term == PROBABILITY else np.ones(len(self.neighbours))

    def _log_likelihood(self, hazards: Array) -> float:
        return float(self.adopted @ np.log(-np.expm1(-hazards)) - (self.at_risk - self.adopted) @ hazards)

    def _slope(self, term: int, hazards: Array) -> float:
        """Return the derivative of the log-likelihood by one term's hazard, given each row's total hazard."""
        return float(self._weights(term) @ (self.adopted / -np.expm1(-hazards) - self.at_risk))


def _root(falling: Callable[[float], float], low: float = _LEAST_HAZARD, high: float = _MOST_HAZARD) -> float:
    """Find by bisection the hazard at which a falling function crosses 0, or else the end where it comes closest."""
    if falling(low) <= 0:
        return low
    for _ in range(_HALVINGS):
        middle = math.sqrt(low * high)
        low, high = (middle, high) if falling(middle) >= 0 else (low, middle)
    return high
