"""What many runs add up to."""

from dataclasses import dataclass

import numpy as np

from knockon._data.arrays import Array, Int64s
from knockon.networks.simulation.intervals import FEW_RUNS, Moments

_PEAKS_VARIANCE = 0.9  # the share of the variance that two peaks explain; cutting an even spread in two explains 0.75
_PEAKS_APART = 10  # believers at least, so that a run of 1 and a run of 2 are no peaks


@dataclass(frozen=True)
class Peaks:
    """Runs that fall into small and large cascades. The large have at least `least_large` believers."""

    least_large: int
    chance_of_large: float
    small_mean: float
    large_mean: float


@dataclass(frozen=True)
class Traces:
    """The new believers of each of the first `runs` in each of the first periods.

    Each run has places of its own in the `curves`, so all the threads write to the same traces.
    """

    runs: int
    curves: Array

    @classmethod
    def empty(cls, runs: int = 0, periods: int = 0) -> "Traces":
        return cls(runs, np.zeros(periods * runs, np.int32))

    @property
    def by_period(self) -> Array:
        """A row for each period, and a column for each run."""
        return self.curves.reshape(-1, max(self.runs, 1))


@dataclass(frozen=True)
class Tally:
    """`reached` counts the runs that reached each node, and `round_sums` adds up its rounds in those.

    sizes[k] counts the runs that ended with k believers, new_sums[t] adds up their new believers in period t, and
    stop_sums[t] those who stopped spreading. One who must wait first is added when infected, and taken off at its
    onset.

    `outcomes` says whom the first runs reached: bit r of outcomes[w × nodes + v] is set if run 64w + r reached node v.
    """

    reached: Int64s
    round_sums: Int64s
    sizes: Int64s
    new_sums: Int64s
    stop_sums: Int64s
    outcomes: Array
    traces: Traces

    @classmethod
    def empty(cls, nodes: int, periods: int, has_stops: bool, kept_words: int, traces: Traces) -> "Tally":
        reached, round_sums = np.zeros((2, nodes), np.int64)
        sizes, new_sums = np.zeros(nodes + 1, np.int64), np.zeros(periods, np.int64)
        stop_sums = np.zeros(periods if has_stops else 0, np.int64)
        return cls(reached, round_sums, sizes, new_sums, stop_sums, np.zeros(kept_words * nodes, np.uint64), traces)

    def add(self, other: "Tally") -> None:
        self.reached[:] += other.reached
        self.round_sums[:] += other.round_sums
        self.sizes[:] += other.sizes
        self.new_sums[:] += other.new_sums
        self.stop_sums[:] += other.stop_sums
        self.outcomes[:] |= other.outcomes

    @property
    def runs(self) -> int:
        return int(self.sizes.sum())

    @property
    def probabilities(self) -> Array:
        return self.reached / self.runs

    @property
    def mean_rounds(self) -> Array:
        """NaN for a node that no run reached."""
        return self.round_sums / np.where(self.reached > 0, self.reached, np.nan)

    @property
    def mean(self) -> float:
        """The mean number of believers."""
        return int(self.reached.sum()) / self.runs

    @property
    def moments(self) -> Moments:
        """Of the number of believers."""
        sizes = np.flatnonzero(self.sizes)
        return Moments.of(sizes[None], self.sizes[sizes])

    def peaks(self, least_explained: float = _PEAKS_VARIANCE) -> Peaks | None:
        """The split that explains most of the sizes' variance (Otsu, 1979), if it explains at least that share.

        The default share leaves the mean in a valley.
        """
        sizes = np.flatnonzero(self.sizes)
        if self.runs < FEW_RUNS or len(sizes) < 2:
            return None
        counts = self.sizes[sizes].astype(float)
        small_runs = np.cumsum(counts)[:-1]
        large_runs = self.runs - small_runs
        small_means = np.cumsum(counts * sizes)[:-1] / small_runs
        large_means = (self.mean * self.runs - small_means * small_runs) / large_runs
        explained = small_runs * large_runs / self.runs * (large_means - small_means) ** 2
        split = int(explained.argmax())
        small, large = float(small_means[split]), float(large_means[split])
        are_apart = large >= max(2 * small, small + _PEAKS_APART)
        if not are_apart or explained[split] < least_explained * self.moments.squares.item():
            return None
        return Peaks(int(sizes[split + 1]), float(large_runs[split]) / self.runs, small, large)
