"""What many runs add up to."""

import math
from dataclasses import dataclass

import numpy as np

from knockon._data.arrays import Int64s

_Z_95 = 1.96  # standard errors on each side of a 95% interval


@dataclass(frozen=True)
class Tally:
    """`reached` counts the runs that reached each node, and `round_sums` adds up its rounds in those.

    sizes[k] counts the runs that ended with k believers.
    """

    reached: Int64s
    round_sums: Int64s
    sizes: Int64s

    @classmethod
    def empty(cls, nodes: int) -> "Tally":
        return cls(np.zeros(nodes, np.int64), np.zeros(nodes, np.int64), np.zeros(nodes + 1, np.int64))

    def add(self, other: "Tally") -> None:
        self.reached[:] += other.reached
        self.round_sums[:] += other.round_sums
        self.sizes[:] += other.sizes

    @property
    def runs(self) -> int:
        return int(self.sizes.sum())

    @property
    def mean(self) -> float:
        """The mean number of believers."""
        return int(self.reached.sum()) / self.runs

    @property
    def interval(self) -> tuple[float, float]:
        """A 95% confidence interval for the mean, by the normal approximation; NaN for one run."""
        runs, mean = self.runs, self.mean
        if runs == 1:
            return math.nan, math.nan
        sizes = np.flatnonzero(self.sizes)
        variance = math.fsum((sizes - mean) ** 2 * self.sizes[sizes]) / (runs - 1)
        margin = _Z_95 * math.sqrt(variance / runs)
        return max(mean - margin, 0.0), min(mean + margin, float(len(self.reached)))
