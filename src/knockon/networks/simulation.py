"""Many random cascades."""

import math
import threading
import time
from typing import Any

import numpy as np
import pyarrow as pa

from knockon._arguments import whole_number
from knockon._data.arrays import Array, Ids, Int64s, frozen
from knockon._data.facade import record_of
from knockon._data.labels import Labels
from knockon._data.results import Counts, Result
from knockon._progress import progress
from knockon._wording import counted
from knockon.errors import InputError
from knockon.networks.cascade import seeds_and_blocked
from knockon.networks.models import Model, RandomSeeds, RandomThresholds, Speakers, empty_tally, next_batch
from knockon.networks.network import Network, as_network
from knockon.networks.rule import needed_support
from knockon.networks.running import in_threads, random_key, random_seed, thread_count

_FEW_RUNS = 30  # below this, the normal approximation makes an interval too narrow


class Simulation(Result):
    """What many random cascades had in common. Its arrays are aligned with `nodes`."""

    def __init__(self, network: Network, tally: Int64s, rng: int) -> None:
        self._network, self._rng = network, rng
        hits, round_sums, by_size = tally.reshape(-1, 3).T
        self._sizes = np.flatnonzero(by_size)
        self._size_runs = by_size[self._sizes]
        self._probabilities = frozen(hits[:-1] / self.runs)
        self._mean_rounds = frozen(round_sums[:-1] / np.where(hits[:-1] > 0, hits[:-1], np.nan))

    @property
    def nodes(self) -> Array:
        return self._network.nodes

    @property
    def probabilities(self) -> Array:
        """The share of runs that reached each node."""
        return self._probabilities

    @property
    def mean_rounds(self) -> Array:
        """Each node's mean round over the runs that reached it; NaN if none did."""
        return self._mean_rounds

    @property
    def runs(self) -> int:
        return int(self._size_runs.sum())

    @property
    def rng(self) -> int:
        """The number that repeats this result."""
        return self._rng

    @property
    def mean(self) -> float:
        """The mean number of believers, seeds included."""
        return int(self._sizes @ self._size_runs) / self.runs

    @property
    def interval(self) -> tuple[float, float]:
        """A 95% confidence interval for the mean, by the normal approximation; NaN for one run."""
        squares = math.fsum((self._sizes - self.mean) ** 2 * self._size_runs)
        margin = 1.96 * math.sqrt(squares / (self.runs - 1) / self.runs) if self.runs > 1 else math.nan
        low, high = np.clip([self.mean - margin, self.mean + margin], 0, len(self._network)).tolist()
        return low, high

    def sizes(self) -> Result:
        """A table of each number of believers that occurred, and in how many runs."""
        return Counts(self.summary(), size=self._sizes, runs=self._size_runs)

    def summary(self) -> str:
        return f"{self._reach()}, over {counted(self.runs, 'run')} (rng {self._rng})"

    def _reach(self) -> str:
        return f"{self.mean:,.2f} of {counted(len(self._network), 'node')} believe on average{self._doubt(2)}"

    def _doubt(self, places: int) -> str:
        low, high = self.interval
        rough = "rough " * (self.runs < _FEW_RUNS)
        return f" ({rough}95% interval {low:,.{places}f} to {high:,.{places}f})" if self.runs > 1 else ""

    def _columns(self) -> dict[str, Labels | Array | pa.Array]:
        return {
            "node": record_of(self._network).labels,
            "probability": self._probabilities,
            "mean_round": self._mean_rounds,
        }


def simulate(
    network: Any,
    seeds: Any = None,
    *,
    runs: int = 1000,
    rng: int | np.random.Generator | None = None,
    jobs: int | None = None,
    cluster: Any = None,
    blocked: Any = (),
    random_seeds: int | None = None,
    threshold: Any = None,
    count: Any = None,
    more_than: bool = False,
) -> Simulation:
    """Run many cascades: from `seeds` under uniformly random thresholds, or from `random_seeds` under a fixed rule.

    The first is the linear threshold model (Kempe, Kleinberg and Tardos, 2003), and the second Watts's (2002),
    with the rule given as in `spread`. One `rng` gives the same result with any number of `jobs` (by default every
    core), and on a `cluster`, which is a Dask client or a scheduler's address. Memory does not grow with `runs`.

    >>> simulate([("a", "b")], ["a"], runs=10).mean
    2.0
    """
    network, rng = as_network(network), random_seed(rng)
    runs, jobs = whole_number(runs, "runs", 1, 10**12), thread_count(jobs)
    if (seeds is None) == (random_seeds is None):
        raise InputError("give either seeds, for random thresholds, or --random-seeds K, for a fixed rule")
    seed_ids, blocked_ids = seeds_and_blocked(network, seeds, blocked)
    model: Model
    if random_seeds is None:
        if threshold is not None or count is not None or more_than:
            raise InputError("fixed seeds under a fixed rule leave nothing to chance: use spread, or --random-seeds K")
        model = random_thresholds(network, seed_ids, blocked_ids, rng)
    else:
        needed = needed_support(network, threshold, count, more_than).for_kernels(network).astype(np.int64)
        needed[blocked_ids] = 0
        eligible = np.flatnonzero(needed).astype(np.int32)
        size = whole_number(random_seeds, "the number of random seeds", 0, len(eligible))
        model = RandomSeeds(record_of(network).graph, needed, eligible, size, random_key(rng))
    if cluster is None:
        return Simulation(network, tally_in_threads(model, runs, jobs), rng)
    from knockon.networks.cluster import tally_on_cluster

    return Simulation(network, tally_on_cluster(model, runs, cluster), rng)


def random_thresholds(network: Network, seeds: Ids, blocked: Ids, rng: int) -> RandomThresholds:
    speakers = Speakers.of(record_of(network).graph, np.concatenate([seeds, blocked]))
    return RandomThresholds(record_of(network).graph, speakers, seeds, random_key(rng))


def tally_in_threads(model: Model, runs: int, jobs: int) -> Int64s:
    """Threads take batches as they come free. Tallies are integers, so their sum is the same in any order."""
    lock, stop, taken = threading.Lock(), np.zeros(1, np.uint8), 0

    def work() -> Int64s:
        nonlocal taken
        tally, size = empty_tally(model), 1
        run = model.runner(tally)
        while taken < runs and not stop[0]:
            with lock:
                first, taken = taken, min(runs, taken + size)
                last = taken
            start = time.perf_counter()
            run(first, last)
            size = next_batch(size, time.perf_counter() - start, 0.02)
        return tally

    with progress("Simulating", runs) as report:
        total, *others = in_threads([work] * min(jobs, runs), jobs, stop, lambda: report(taken))
    for tally in others:
        total += tally
    return total
