"""How likely some cascades are under the model "sir", with and without recovery.

A chance p is held as the hazard -log(1 - p), since the hazards of independent causes add up. The log-likelihood is then
the sum of log(1 - exp(-hazard)) over the adoptions, less the hazards of all the periods in which nodes held out.
"""

import math
from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import ClassVar

import numpy as np

from knockon._data.arrays import Array
from knockon._kernels.diffusion.activity import ActivityFilter
from knockon._kernels.diffusion.at_risk import RiskCounter
from knockon.networks.graph import CSR, Graph
from knockon.networks.observed.cascades import Cascades
from knockon.networks.observed.risk import RiskTable

# The terms of the model. The first two are hazards, and the third is a chance.
TERMS = ("outside", "probability", "recovery")
OUTSIDE, PROBABILITY, RECOVERY = range(3)
LOWEST = np.array([1e-15, 1e-15, 1e-15])  # these stand for the chance 0,
HIGHEST = np.array([40.0, 40.0, 1 - 1e-15])  # and these for 1
_NUDGE = 1e-4  # of about a standard error, by which a term is moved to find the slopes
_NEARLY_SURE = 1 - 2**-53


@dataclass(frozen=True)
class Point:
    """The log-likelihood at some `terms`, with its gradient and with the information, which is minus its curvature."""

    terms: Array
    value: float
    gradient: Array
    information: Array


class Likelihood(ABC):
    """The log-likelihood of some data, as a function of the first two or three TERMS.

    A search ends once it could gain less than the `tolerance`.
    """

    tolerance: ClassVar[float]

    @abstractmethod
    def at(self, terms: Array) -> Point: ...


class WithoutRecovery(Likelihood):
    """Only the number of adopting neighbours matters, so a table holds all that is needed. It is concave."""

    tolerance = 1e-9

    def __init__(self, table: RiskTable) -> None:
        neighbours = np.flatnonzero(table.adopted)
        held_out = table.at_risk - table.adopted
        self._adoptions = table.adopted[neighbours].astype(float)
        self._causes = np.array([np.ones(len(neighbours)), neighbours])
        self._failures = np.array([held_out.sum(), held_out @ np.arange(len(held_out))], float)

    def at(self, terms: Array) -> Point:
        hazards = terms @ self._causes
        return _point(terms, self._adoptions, hazards, self._causes, terms @ self._failures, self._failures)

    @property
    def guess(self) -> Array:
        """Terms under which each of the two causes explains about half of the adoptions."""
        terms: Array = np.clip(self._adoptions.sum() / 2 / (1 + self._failures), LOWEST[:RECOVERY], 1)
        return terms


class WithRecovery(Likelihood):
    """Nobody sees when a spreader stops, so each counts with the chance that it has not, given what came before."""

    tolerance = 1e-4  # a hundredth of a standard error, since each step takes four passes over the data

    def __init__(self, graph: Graph, cascades: Cascades, table: RiskTable) -> None:
        adopters, neighbours = len(cascades.nodes), np.arange(len(table.adopted))
        offsets, holding_out = np.zeros(adopters + 1, np.int64), np.zeros(adopters, np.int32)
        followers = np.empty(table.adopted @ neighbours, np.int32)
        RiskCounter(graph.outgoing).list_followers(cascades, offsets, followers, holding_out)
        earlier = CSR(offsets, followers, np.empty(0, np.int64)).transposed()
        self._filter = ActivityFilter(cascades, earlier, holding_out)
        self._first_tries = 1 + int(holding_out.sum()) + len(followers)
        self._is_follower = cascades.is_follower
        self.followers = int(table.adopted.sum())
        self._held_out = float(table.at_risk.sum() - self.followers)
        # For each term, about how many chances it had to show itself.
        self._occasions = 1.0 + np.array([self._held_out, table.at_risk @ neighbours, adopters * cascades.last])

    def at(self, terms: Array) -> Point:
        hazards, failed = self._filtered(terms)
        nudges = _NUDGE * (terms / math.sqrt(self.followers) + 1 / self._occasions)
        nudges[terms + nudges > HIGHEST] *= -1
        nudged_hazards, nudged_failed = zip(*map(self._filtered, terms + np.diag(nudges)), strict=True)
        slopes = (np.array(nudged_hazards) - hazards) / nudges[:, None]
        return _point(terms, 1.0, hazards, slopes, failed, (np.array(nudged_failed) - failed) / nudges)

    def guess(self, recovery: float) -> Array:
        """Return terms with this recovery, under which each of the two causes explains about half of the adoptions."""
        tries = min(self._occasions[PROBABILITY], self._first_tries / recovery)
        hazards = np.clip(self.followers / 2 / np.array([self._occasions[OUTSIDE], tries]), LOWEST[:RECOVERY], 1)
        return np.append(hazards, recovery)

    def activity(self, terms: Array) -> Array:
        """Return the chance that each adopter still spreads after the last period."""
        self._filtered(terms)
        activity = np.empty(len(self._is_follower))
        self._filter.fill_activity(activity)
        return activity

    def _filtered(self, terms: Array) -> tuple[Array, float]:
        """Return the hazard under which each follower adopted, and all the hazard that failed."""
        outside, hazard, recovery = terms
        chances = np.empty(len(self._is_follower))
        failed = self._filter.run(-math.expm1(-outside), hazard, recovery, chances)
        return -np.log1p(-np.minimum(chances[self._is_follower], _NEARLY_SURE)), failed + outside * self._held_out


def _point(
    terms: Array, adoptions: Array | float, hazards: Array, slopes: Array, failed: float, failed_slopes: Array
) -> Point:
    """Sum up so many `adoptions` under each of the `hazards`, and the hazard that `failed`.

    The slopes have a row for each term. The information leaves out their own derivatives, whose mean is 0.
    """
    chances = -np.expm1(-hazards)
    pulls = adoptions * (1 - chances) / chances
    value = float((adoptions * np.log(chances)).sum() - failed)
    return Point(terms, value, slopes @ pulls - failed_slopes, (slopes * (pulls / chances)) @ slopes.T)
