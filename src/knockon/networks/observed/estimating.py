"""The rates that make some cascades most likely, with `recovery` where the data call for it."""

import math
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from knockon._data.arrays import Array
from knockon.networks.graph import Graph
from knockon.networks.observed.cascades import Cascades
from knockon.networks.observed.likelihood import (
    HIGHEST,
    LOWEST,
    PROBABILITY,
    RECOVERY,
    TERMS,
    Likelihood,
    Point,
    WithoutRecovery,
    WithRecovery,
)
from knockon.networks.observed.maximising import interval, maximum, newton_step, polished
from knockon.networks.observed.risk import RiskTable

_Z_FOR_RECOVERY = 3.09  # standard errors, which is 0.1% on one side: the simpler model stays unless it plainly fails
_Z_FOR_A_HINT = 1.645  # 5% on one side
_Z_FOR_A_LOOK = 1  # a slope of fewer standard errors towards recovery is not worth the search
_RECOVERY_RATIO = 3  # between one start of the search and the next
_AMPLE_FOLLOWERS = 2000  # with so many, one start is enough


class Estimate(NamedTuple):
    """An estimated chance, with its 95% profile-likelihood interval."""

    estimate: float
    low: float
    high: float


@dataclass(frozen=True)
class Rates:
    """The `estimates` by name, and the `activity`: each adopter's chance of still spreading after the last period.

    They `are_rough` if the data hint at a recovery that was left out.
    """

    estimates: dict[str, Estimate]
    activity: Array
    are_rough: bool = False

    @classmethod
    def of(cls, graph: Graph, cascades: Cascades, table: RiskTable) -> "Rates":
        """Estimate `outside` and `probability`, and `recovery` too if a likelihood-ratio test rejects that it is 0."""
        simple, full = WithoutRecovery(table), WithRecovery(graph, cascades, table)
        without = polished(simple, maximum(simple, simple.guess))
        stopping = _best_with_recovery(full, without.terms, cascades.last)
        evidence = math.sqrt(2 * max(stopping.value - without.value, 0))
        if evidence <= _Z_FOR_RECOVERY:
            return cls(_estimates(simple, without), np.ones(len(cascades.nodes)), are_rough=evidence > _Z_FOR_A_HINT)
        stopping = polished(full, stopping)
        return cls(_estimates(full, stopping), full.activity(stopping.terms))

    @property
    def chances(self) -> dict[str, float]:
        return {name: estimate.estimate for name, estimate in self.estimates.items()}


def _estimates(likelihood: Likelihood, best: Point) -> dict[str, Estimate]:
    return {
        TERMS[term]: Estimate(*(_chance(term, end) for end in (value, *interval(likelihood, best, term))))
        for term, value in enumerate(best.terms)
    }


def _best_with_recovery(likelihood: WithRecovery, without: Array, periods: int) -> Point:
    """Search from the best terms `without` recovery. Few data may give several maxima, one for each scale of time."""
    point = likelihood.at(np.append(without, LOWEST[RECOVERY]))
    is_flat = point.gradient @ newton_step(point) <= _Z_FOR_A_LOOK**2
    # Without any effect of neighbours, the slope says nothing about how long one lasts.
    if periods < 2 or (is_flat and without[PROBABILITY] > LOWEST[PROBABILITY]):
        return point
    scales = (
        range(1 + math.ceil(math.log(periods, _RECOVERY_RATIO))) if likelihood.followers < _AMPLE_FOLLOWERS else [1]
    )
    guesses = (likelihood.guess(HIGHEST[RECOVERY] / _RECOVERY_RATIO**scale) for scale in scales)
    starts = [maximum(likelihood, guess, fixed=RECOVERY) for guess in guesses]
    return maximum(likelihood, max(starts, key=lambda start: start.value).terms)


def _chance(term: int, value: float) -> float:
    """Convert a term to a chance, which is exactly 0 or 1 at its bounds."""
    if not LOWEST[term] < value < HIGHEST[term]:
        return float(value >= HIGHEST[term])
    return float(value) if term == RECOVERY else -math.expm1(-value)
