"""What many runs add up to."""

import math
from dataclasses import dataclass, field

import numpy as np

from knockon._data.arrays import Array, Int64s

Z_95 = 1.96  # standard errors on each side of a 95% interval
BAND = (0.05, 0.95)  # the quantiles around a mean adoption curve
FEW_RUNS = 30  # below this, the normal approximation makes an interval too narrow, and a histogram has no shape

_LOOSE_POINTS = 1 << 20  # gathered before equal ones are merged
_PEAKS_VARIANCE = 0.9  # the share of the variance that two peaks explain; cutting an even spread in two explains 0.75
_PEAKS_APART = 10  # believers at least, so that a run of 1 and a run of 2 are no peaks


class Curves:
    """How many runs had each number of believers in each round, over the first `most_runs`, which bounds memory.

    A point is round << 32 | believers so far << 1 | whether the run ends here.
    """

    most_runs = 10_000

    def __init__(self) -> None:
        self._points = np.empty(0, np.int64)
        self._counts = np.empty(0, np.int64)
        self._loose: list[Int64s] = []
        self._loose_points = 0

    def add_points(self, points: Array, count: int) -> None:
        self._loose.append(np.asarray(points)[:count].copy())
        self._loose_points += count
        if self._loose_points > _LOOSE_POINTS:
            self._merge(np.empty(0, np.int64), np.empty(0, np.int64))

    def add(self, other: "Curves") -> None:
        self._merge(*other.counted())

    def counted(self) -> tuple[Int64s, Int64s]:
        """The distinct points in ascending order, and how many runs passed through each."""
        points = np.concatenate([self._points, *self._loose])
        return _totalled(points, np.append(self._counts, np.ones(self._loose_points, np.int64)))

    def quantiles(self, levels: tuple[float, ...], rounds: int) -> Int64s:
        """A row for each round, with the number of believers at each level. A run that has ended keeps its size."""
        points, counts = self.counted()
        starts = np.searchsorted(points, np.arange(rounds + 1) << 32)
        totals, ends_here = (points & 0xFFFFFFFF) >> 1, (points & 1) == 1
        ranks = np.ceil(np.array(levels) * counts[ends_here].sum())
        ended_sizes = ended_counts = np.empty(0, np.int64)
        rows = []
        for now in map(slice, starts[:-1], starts[1:]):
            sizes, runs = _totalled(np.append(ended_sizes, totals[now]), np.append(ended_counts, counts[now]))
            rows.append(sizes[np.searchsorted(np.cumsum(runs), ranks)])
            ending = ends_here[now]
            ended_sizes, ended_counts = _totalled(
                np.append(ended_sizes, totals[now][ending]), np.append(ended_counts, counts[now][ending])
            )
        return np.array(rows)

    def _merge(self, points: Int64s, counts: Int64s) -> None:
        own_points, own_counts = self.counted()
        self._points, self._counts = _totalled(np.append(own_points, points), np.append(own_counts, counts))
        self._loose = []
        self._loose_points = 0


def _totalled(keys: Int64s, counts: Int64s) -> tuple[Int64s, Int64s]:
    distinct, places = np.unique(keys, return_inverse=True)
    return distinct, np.bincount(places, counts, len(distinct)).astype(np.int64)


@dataclass(frozen=True)
class Peaks:
    """Runs that fall into small and large cascades. The large have at least `least_large` believers."""

    least_large: int
    chance_of_large: float
    small_mean: float
    large_mean: float


@dataclass(frozen=True)
class Tally:
    """`reached` counts the runs that reached each node, and `round_sums` adds up its rounds in those.

    sizes[k] counts the runs that ended with k believers, and new_sums[t] adds up their new believers in round t.
    """

    reached: Int64s
    round_sums: Int64s
    sizes: Int64s
    new_sums: Int64s
    curves: Curves = field(default_factory=Curves)

    @classmethod
    def empty(cls, nodes: int) -> "Tally":
        reached, round_sums = np.zeros((2, nodes), np.int64)
        sizes, new_sums = np.zeros((2, nodes + 1), np.int64)
        return cls(reached, round_sums, sizes, new_sums)

    def add(self, other: "Tally") -> None:
        self.reached[:] += other.reached
        self.round_sums[:] += other.round_sums
        self.sizes[:] += other.sizes
        self.new_sums[:] += other.new_sums
        self.curves.add(other.curves)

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
    def interval(self) -> tuple[float, float]:
        """A 95% confidence interval for the mean, by the normal approximation; NaN for one run."""
        runs, mean = self.runs, self.mean
        if runs == 1:
            return math.nan, math.nan
        margin = Z_95 * math.sqrt(self._squared_deviations() / (runs - 1) / runs)
        return max(mean - margin, 0.0), min(mean + margin, float(len(self.reached)))

    def by_round(self) -> dict[str, Array]:
        """The mean adoption curve and its band, up to the last round in which any run gained a believer."""
        rounds = max(1, int(np.count_nonzero(self.new_sums)))
        low, high = self.curves.quantiles(BAND, rounds).T
        mean = np.cumsum(self.new_sums[:rounds]) / self.runs
        return {"round": np.arange(rounds), "mean": mean, "low": low, "high": high}

    def peaks(self) -> Peaks | None:
        """The split that explains most of the sizes' variance (Otsu, 1979), if it leaves the mean in a valley."""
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
        if not are_apart or explained[split] < _PEAKS_VARIANCE * self._squared_deviations():
            return None
        return Peaks(int(sizes[split + 1]), float(large_runs[split]) / self.runs, small, large)

    def _squared_deviations(self) -> float:
        sizes = np.flatnonzero(self.sizes)
        return math.fsum((sizes - self.mean) ** 2 * self.sizes[sizes])
