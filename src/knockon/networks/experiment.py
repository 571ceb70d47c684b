"""A model with its setting: the job that threads or a cluster's workers repeat."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from knockon._data.arrays import Ids
from knockon._parallel.batches import Runner, never, tally_in_threads
from knockon._parallel.streams import random_key
from knockon._progress import progress
from knockon.networks.graph import NOBODY
from knockon.networks.models.protocol import Model, Setting
from knockon.networks.tally import Tally


@dataclass(frozen=True)
class SimulationRecord:
    tally: Tally
    rng: int
    model: Model
    setting: Setting


@dataclass(frozen=True)
class Experiment:
    model: Model
    setting: Setting
    rng: int

    @classmethod
    def of(cls, model: Model, rng: int, seeds: Ids, blocked: Ids = NOBODY, random_seeds: int = 0) -> "Experiment":
        eligible = NOBODY
        if random_seeds:
            eligible = np.delete(np.arange(len(model.graph), dtype=np.int32), np.append(seeds, blocked))
        return cls(model, Setting(random_key(rng), seeds, blocked, random_seeds, eligible), rng)

    def empty_tally(self) -> Tally:
        return Tally.empty(len(self.model.graph))

    def runner(self) -> Runner[Tally]:
        return self.model.runner(self.setting)

    def run(
        self, runs: int, jobs: int, cluster: object = None, is_over: Callable[[], bool] = never, first_run: int = 0
    ) -> SimulationRecord:
        """On a cluster if one is given. The last two arguments are for threads, as in `tally_in_threads`."""
        with progress("Simulating", runs) as report:
            if cluster is None:
                tally = tally_in_threads(self, runs, jobs, report, is_over, first_run)
            else:
                from knockon._parallel.cluster import tally_on_cluster

                tally = tally_on_cluster(self, runs, cluster, report)
        return SimulationRecord(tally, self.rng, self.model, self.setting)
