"""Confidence limits for a mean, which allow for outcomes that the runs happened to miss.

The normal approximation fails where cascades seldom die out, or seldom grow large: runs that missed those look alike.
So each limit counts one more run, with the most extreme outcome that is plausible on its side, which extremes.py finds.
It is then a quantile of the mean under uniformly random weights on the runs (Gaffke, 2005; Learned-Miller and Thomas,
"A new confidence interval for the mean of a bounded random variable", 2019). With two outcomes, this is the
Clopper-Pearson interval.
"""

import math
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from knockon._data.arrays import Array, Int64s
from knockon._data.results import Estimates, figure, rounded

Z_95 = 1.96  # standard errors on each side of a 95% interval
Z_SURE = 3.09  # and on one side, for a confidence of 99.9%
FEW_RUNS = 30  # fewer say too little of what is plausible, and their histogram has no shape
_FLOAT_NOISE = 1e-9  # an interval that is narrower than this share of its ends has no true width


class Interval(NamedTuple):
    """A 95% confidence interval for the mean of some runs."""

    low: float
    high: float
    runs: int

    @property
    def ends(self) -> tuple[float, float]:
        """The two ends, which are NaN after a single run."""
        return (self.low, self.high) if self.runs > 1 else (math.nan, math.nan)

    @property
    def earned_places(self) -> int:
        """The decimal places that show the width to two digits. Without a width, they are those of `figure`."""
        if self.has_width:
            return max(0, 1 - math.floor(math.log10(self.high - self.low)))
        return len(figure(self.high).partition(".")[2])

    @property
    def has_width(self) -> bool:
        return self.runs > 1 and self.high - self.low > _FLOAT_NOISE * self.high

    def in_words(self, places: int) -> str:
        down, up = (math.floor, math.ceil) if self.has_width else (round, round)
        low, high = rounded(self.low, places, down), rounded(self.high, places, up)
        return f"{interval_name(self.runs)} {low:,.{places}f} to {high:,.{places}f}"


def interval_name(runs: int) -> str:
    return "rough 95% interval" if runs < FEW_RUNS else "95% interval"


def rough_means(means: Array, runs: Array | int) -> Estimates:
    """Means whose variance was not tallied. Their margins suit runs that stray from the mean by about half of it."""
    return Estimates(means, means / np.sqrt(np.maximum(runs, 1)))


@dataclass(frozen=True)
class Moments:
    """The outcomes of the same runs for several choices. `squares` and `cubes` add up deviations from the mean."""

    runs: int
    means: Array
    squares: Array
    cubes: Array
    smallest: Array
    largest: Array

    @classmethod
    def of(cls, outcomes: Array, counts: Int64s | None = None) -> "Moments":
        """From a row for each choice and a column for each run, or for each of `counts` equal runs."""
        weights = np.ones(outcomes.shape[1]) if counts is None else counts.astype(float)
        runs = int(weights.sum())
        largest = outcomes.max(axis=1)
        means = largest - ((largest[:, None] - outcomes) * weights).sum(axis=1) / runs  # exact if all are alike
        deviations = outcomes - means[:, None]
        squares = np.square(deviations) * weights
        return cls(runs, means, squares.sum(axis=1), (squares * deviations).sum(axis=1), outcomes.min(axis=1), largest)

    def __add__(self, other: "Moments") -> "Moments":
        """Both sets of runs together, by the formulas of Chan, Golub and LeVeque (1979) and Pébay (2008)."""
        ours, theirs = self.runs, other.runs
        runs, gaps = ours + theirs, other.means - self.means
        between = gaps**2 * (ours * theirs / runs)
        skewing = (between * (ours - theirs) + 3 * (ours * other.squares - theirs * self.squares)) * gaps / runs
        return Moments(
            runs,
            self.means + gaps * (theirs / runs),
            self.squares + other.squares + between,
            self.cubes + other.cubes + skewing,
            np.minimum(self.smallest, other.smallest),
            np.maximum(self.largest, other.largest),
        )

    def take(self, places: Array) -> "Moments":
        arrays = self.means, self.squares, self.cubes, self.smallest, self.largest
        return Moments(self.runs, *(array[places] for array in arrays))

    @property
    def errors(self) -> Array:
        """The standard error of each mean."""
        errors: Array = np.sqrt(self.squares / max(self.runs - 1, 1) / self.runs)
        return errors

    def lows(self, lowest: Array | float, z: float = Z_95) -> Array:
        """The lower limit of each mean, where no run can end below `lowest`."""
        return np.clip(self._quantiles(lowest, -z), lowest, self.means)

    def highs(self, highest: Array | float, z: float = Z_95) -> Array:
        return np.clip(self._quantiles(highest, z), self.means, highest)

    def _quantiles(self, extreme: Array | float, z: float) -> Array:
        """By the Cornish-Fisher expansion. It is poor on a short tail, so skew only ever widens a limit."""
        extremes, zeros = np.full(len(self.means), extreme, float), np.zeros(len(self.means))
        both = self + Moments(1, extremes, zeros, zeros, extremes, extremes)
        variances = both.squares / (both.runs * (both.runs + 1))
        thirds = 2 * both.cubes / (both.runs * (both.runs + 1) * (both.runs + 2))
        shifts = (z**2 - 1) / 6 * np.divide(thirds, variances, out=zeros, where=variances > 0)
        quantiles: Array = both.means + z * np.sqrt(variances) + np.where(shifts * z > 0, shifts, 0)
        return quantiles
