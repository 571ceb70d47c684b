"""The observed cascades run again under the fitted model."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import TypeVar

import numpy as np

from knockon._data.arrays import Array
from knockon._kernels.diffusion.continuing import Continuer
from knockon._parallel.numbered import in_order
from knockon._parallel.streams import random_key
from knockon.networks.graph import Graph
from knockon.networks.models.base import Setting
from knockon.networks.models.sir import SirModel
from knockon.networks.observed.cascades import Cascades
from knockon.networks.simulation.experiment import BAND, MOST_TRACED_RUNS

T = TypeVar("T")
FEWEST_REPLICAS = 50  # of many cascades, however few runs that makes of each
_SPARE_ROWS = 1 << 16  # beyond those of one cascade, so that the kernel lists many small ones in a call
_MOST_TRACED_PERIODS = 5_000_000  # of all the replicas that give a band, which bounds memory


@dataclass(frozen=True)
class Replicas:
    """Replicas of cascades that are `known` up to the period `known_until`, and simulated after it.

    A cascade that began later starts from its first adopters. Each known adopter is still spreading with its chance in
    `activity`. `rates` are the fitted chances by name, and a replica takes about that much `work` in edges.
    """

    graph: Graph
    known: Cascades
    known_until: int
    activity: Array
    rates: dict[str, float]
    work: int
    rng: int
    jobs: int

    def measured(self, count: int, measurer: Callable[[], Callable[[Cascades], T]]) -> Iterator[T]:
        """Yield a measure of each of that many replicas. `measurer` makes the function with which a thread takes it."""
        known = self.known
        known_until = np.maximum(known.first_periods, self.known_until)
        rates = {"recovery": 0.0, **self.rates}
        rounds = known.last - int(known_until.min())
        model = SirModel(self.graph, rounds, rates["probability"], rates["recovery"], rates["outside"])
        setting = Setting(random_key(self.rng))

        def worker() -> Callable[[int], T]:
            continuer, measure = Continuer(model.runner(setting), known, known_until, self.activity), measurer()
            rows = np.empty((2, len(self.graph) + _SPARE_ROWS), np.int32)
            return lambda number: measure(_replica(continuer, number, known, rows))

        return in_order(worker, count, self.jobs, self.work, "Simulating")

    def curves(self, runs: int) -> Array:
        """Return a column for each period with the mean adoptions by its end, and the ends of their band.

        The replicas hold about that many `runs` of a cascade.
        """
        count = max(runs // len(self.known), min(runs, FEWEST_REPLICAS))
        periods = self.known.last + 1
        sums = np.zeros(periods)
        traced: list[Array] = []
        for curve in self.measured(count, lambda: lambda replica: replica.curve):
            sums += curve
            if len(traced) < min(MOST_TRACED_RUNS, _MOST_TRACED_PERIODS // periods):
                traced.append(curve)
        return np.vstack([sums / count, np.quantile(traced, BAND, axis=0, method="inverted_cdf")])


def _replica(continuer: Continuer, number: int, known: Cascades, rows: Array) -> Cascades:
    """Make the replica with this number. `rows` is scratch space for the nodes and periods of some cascades."""
    sizes, parts, done = np.zeros(len(known), np.int64), [], 0
    while done < len(known):
        first, done = done, continuer.fill(number, done, known.last, sizes, rows[0], rows[1])
        parts.append(rows[:, : sizes[first:done].sum()].copy())
    nodes, periods = np.hstack(parts)
    return Cascades(np.append(0, np.cumsum(sizes)), nodes, periods, known.last)
