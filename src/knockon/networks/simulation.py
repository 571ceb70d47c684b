"""`simulate`: many random cascades."""

from functools import cached_property
from typing import Protocol

import numpy as np
import pyarrow as pa

from knockon._arguments import option, whole_number
from knockon._data.accepted import Nodes, Rng
from knockon._data.arrays import Array, frozen
from knockon._data.facade import Facade
from knockon._data.labels import Labels
from knockon._data.results import Counts, Result
from knockon._parallel.streams import random_seed
from knockon._parallel.threads import thread_count
from knockon._wording import counted
from knockon.errors import InputError
from knockon.networks.arguments import RuleValue, as_rule, seed_and_blocked_ids
from knockon.networks.experiment import Experiment, SimulationRecord
from knockon.networks.models.linear import LinearModel
from knockon.networks.models.threshold import ThresholdModel
from knockon.networks.network import NetworkLike, labelled_graph
from knockon.networks.tally import Tally

_FEW_RUNS = 30  # below this, the normal approximation makes an interval too narrow
_MOST_RUNS = 10**12  # the tally's sums then stay well within 64 bits


class DaskClient(Protocol):
    def nthreads(self) -> object: ...


class Simulation(Facade[SimulationRecord], Result):
    """What many random cascades had in common. Its arrays are aligned with `nodes`."""

    def __init__(self, record: SimulationRecord, labels: Labels) -> None:
        super().__init__(record)
        self._labels = labels
        self._tally = record.tally

    @property
    def nodes(self) -> Array:
        """The network's labels."""
        return self._labels.array

    @cached_property
    def probabilities(self) -> Array:
        """The share of runs that reached each node."""
        return frozen(self._tally.reached / self.runs)

    @cached_property
    def mean_rounds(self) -> Array:
        """Each node's mean round over the runs that reached it; NaN if none did."""
        reached = self._tally.reached
        return frozen(self._tally.round_sums / np.where(reached > 0, reached, np.nan))

    @property
    def runs(self) -> int:
        """How many cascades were run."""
        return self._tally.runs

    @property
    def rng(self) -> int:
        """The number that repeats this result."""
        return self._record.rng

    @property
    def mean(self) -> float:
        """The mean number of believers, seeds included."""
        return self._tally.mean

    @property
    def interval(self) -> tuple[float, float]:
        """A 95% confidence interval for the mean, by the normal approximation; NaN for one run."""
        return self._tally.interval

    def sizes(self) -> Result:
        """A table of each number of believers that occurred, and in how many runs.

        Examples
        --------
        >>> simulate([("a", "b")], ["a"], runs=10).sizes().to_dict()
        {'size': [2], 'runs': [10]}
        """
        sizes = np.flatnonzero(self._tally.sizes)
        return Counts(self.summary(), size=sizes, runs=self._tally.sizes[sizes])

    def summary(self) -> str:
        return f"{describe_reach(self._tally)}, over {counted(self.runs, 'run')} (rng {self.rng})"

    def _columns(self) -> dict[str, Labels | Array | pa.Array]:
        return {"node": self._labels, "probability": self.probabilities, "mean_round": self.mean_rounds}


def describe_reach(tally: Tally) -> str:
    nodes = counted(len(tally.reached), "node")
    return with_interval(f"{tally.mean:,.2f} of {nodes} believe on average", tally, places=2)


def with_interval(text: str, tally: Tally, places: int) -> str:
    if tally.runs == 1:
        return text
    low, high = tally.interval
    kind = "rough 95% interval" if tally.runs < _FEW_RUNS else "95% interval"
    return f"{text} ({kind} {low:,.{places}f} to {high:,.{places}f})"


def simulate(
    network: NetworkLike,
    seeds: Nodes | None = None,
    *,
    runs: int = 1000,
    rng: Rng | None = None,
    jobs: int | None = None,
    cluster: str | DaskClient | None = None,
    blocked: Nodes = (),
    random_seeds: int | None = None,
    threshold: RuleValue | None = None,
    count: RuleValue | None = None,
    more_than: bool = False,
) -> Simulation:
    """Run many cascades: from given seeds under random thresholds, or from random seeds under a fixed rule.

    Parameters
    ----------
    network
        A `Network`, or anything that one of its constructors takes.
    seeds
        Those who believe in round 0. Each run then draws every node's threshold uniformly, which is the linear
        threshold model of Kempe, Kleinberg and Tardos (2003).
    runs
        How many cascades to run.
    rng
        A number that repeats the result, on any number of threads and on a cluster, or a NumPy generator.
    jobs
        The most threads to use; by default, one for each core.
    cluster
        A Dask client or a scheduler's address, to run on in place of threads.
    blocked
        Those who never believe. They still count as neighbours.
    random_seeds
        In place of `seeds`, how many to draw for each run. The rule is then fixed, as in the model of Watts (2002).
    threshold, count, more_than
        That rule, as in `spread`.

    Notes
    -----
    After a linear set-up, a run costs about the edges that leave its believers. Memory does not grow with `runs`.

    Examples
    --------
    >>> simulate([("a", "b")], ["a"], runs=10).mean
    2.0
    """
    labelled = labelled_graph(network)
    graph, labels = labelled.graph, labelled.labels
    rng = random_seed(rng)
    runs = whole_number(runs, "runs", 1, _MOST_RUNS)
    jobs = thread_count(jobs)
    if (seeds is None) == (random_seeds is None):
        either = f"{option('seeds')}, for random thresholds, or {option('random_seeds')}, for a fixed rule"
        raise InputError(f"give either {either}")
    seed_ids, blocked_ids = seed_and_blocked_ids(labels, seeds, blocked)
    if random_seeds is not None:
        drawn = whole_number(random_seeds, "random_seeds", 0, len(graph) - len(blocked_ids))
        model = ThresholdModel(graph, as_rule(labels, threshold, count, more_than).needed(graph))
        experiment = Experiment.of(model, rng, seed_ids, blocked_ids, drawn)
    elif threshold is None and count is None and not more_than:
        experiment = Experiment.of(LinearModel(graph), rng, seed_ids, blocked_ids)
    else:
        advice = f"use spread, or {option('random_seeds')}"
        raise InputError(f"fixed seeds under a fixed rule leave nothing to chance: {advice}")
    return Simulation(experiment.run(runs, jobs, cluster), labels)
