"""`simulate`: many random cascades."""

from functools import cached_property
from typing import Literal, Protocol, Unpack, overload

import numpy as np
import pyarrow as pa

from knockon._data.accepted import Nodes, Rng
from knockon._data.arrays import Array, frozen
from knockon._data.facade import Facade
from knockon._data.results import Counts, Result, ResultColumn, percent
from knockon._parallel.streams import random_seed
from knockon._parallel.threads import thread_count
from knockon._support.arguments import whole_number
from knockon._support.keywords import spelt_out
from knockon._support.messages import how_to_repeat, option, sentence
from knockon.errors import InputError
from knockon.networks.arguments import check_one_start, given_seeds, random_seed_count, seed_and_blocked_ids
from knockon.networks.by_group import GroupCounts, reported_groups, worst_off_sentence
from knockon.networks.export import NetworkResult
from knockon.networks.labelled import LabelledGraph
from knockon.networks.models.base import model_sentence
from knockon.networks.models.probability import wants_weights
from knockon.networks.models.registry import THRESHOLD, ModelKeywords, RuleKeywords, make_model
from knockon.networks.network import NetworkLike, labelled_graph
from knockon.networks.node_columns import ByNode
from knockon.networks.simulation.each import OwnReaches
from knockon.networks.simulation.experiment import Experiment, SimulationRecord
from knockon.networks.simulation.histories import events_of, run_columns
from knockon.networks.simulation.intervals import rough_means
from knockon.networks.simulation.tally import Peaks

_MOST_RUNS = 10**12  # the tally's sums then stay well within 64 bits


class DaskClient(Protocol):
    def nthreads(self) -> object: ...


class DaskCluster(Protocol):
    def scale(self, n: int) -> object: ...


class Simulation(Facade[SimulationRecord], NetworkResult):
    """What many random cascades had in common. Its arrays are aligned with `nodes`."""

    def __init__(self, record: SimulationRecord, network: LabelledGraph) -> None:
        super().__init__(record)
        self._labelled = network
        self._labels = network.labels
        self._tally = record.tally

    @property
    def nodes(self) -> Array:
        """The network's labels."""
        return self._labels.array

    @cached_property
    def probabilities(self) -> Array:
        """The share of runs that reached each node."""
        return frozen(self._tally.probabilities)

    @cached_property
    def mean_rounds(self) -> Array:
        """Each node's mean round over the runs that reached it; NaN if none did."""
        return frozen(self._tally.mean_rounds)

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
        """A 95% confidence interval for the mean, allowing for rare cascades that no run showed; NaN for one run."""
        return self._record.interval.ends

    def sizes(self) -> Result:
        """A table of each number of believers that occurred, and in how many runs.

        Examples
        --------
        >>> simulate([("a", "b")], ["a"], runs=10).sizes().to_dict()
        {'size': [2], 'runs': [10]}
        """
        sizes = np.flatnonzero(self._tally.sizes)
        return Counts(self._sentences(), {"size": sizes, "runs": self._tally.sizes[sizes]})

    def by_round(self) -> Result:
        """A table of each round, the mean number of believers by then, and the 5% and 95% quantiles of that number.

        The mean is over all runs, and the quantiles are over the first 10,000. If the longest has over 2,000 rounds,
        they may be over fewer. Under "sir", `spreading` is the mean number who have started to
        spread and have not stopped.

        Examples
        --------
        >>> simulate([("a", "b")], ["a"], runs=10).by_round().to_dict()
        {'round': [0, 1], 'mean': [1.0, 2.0], 'low': [1, 2], 'high': [1, 2]}
        """
        (rounds, mean), (low, high) = self._record.adoption_curve(), self._record.band()
        columns = {"round": rounds, **self._record.model.graph.timed(rounds)}
        columns |= {"mean": rough_means(mean, self.runs), "low": low, "high": high}
        if self._record.model.counts_spreaders:
            changes = (self._tally.new_sums - self._tally.stop_sums)[: len(rounds)]
            columns["spreading"] = rough_means(np.cumsum(changes) / self.runs, self.runs)
        answer, *details = self._sentences()
        band = "By each round, about 9 in 10 runs have reached a number from 'low' to 'high'."
        return Counts([answer, band, *details], columns, whole=self)

    def by_run(self) -> Result:
        """A table of each `run` from 1, how many it `reached`, the `last_round` of those, and its `peak`.

        The peak is the most who were spreading at once, first in `peak_round`. Under a model other than "sir", it is
        the most new believers in one round. All the runs are run again.

        Examples
        --------
        >>> simulate([("a", "b"), ("a", "c")], ["a"], runs=1).by_run().to_dict()
        {'run': [1], 'reached': [3], 'last_round': [1], 'peak': [2], 'peak_round': [1]}
        """
        return Counts(self._sentences(), run_columns(self._record))

    def events(self) -> Result:
        """A table of who told whom: each `run`, each `node` that it reached, that node's `round`, and its `source`.

        A seed has no source, nor has a node that believed on its own. Where several told a node in its round, the
        source is a random one of them. The rows of one run are a forest, which `walk` reads. All the runs are run
        again.

        Examples
        --------
        >>> simulate([("a", "b")], ["a"], runs=1).events().to_dict()
        {'run': [1, 1], 'node': ['a', 'b'], 'round': [0, 1], 'source': [None, 'a']}
        """
        events, labels = events_of(self._record), self._labels
        names = labels.as_text() if isinstance(labels.values, np.ndarray) else labels.values
        sources = names.take(pa.array(events.sources, mask=events.sources < 0))
        columns = {"run": events.runs, "node": names.take(events.nodes), "round": events.rounds, "source": sources}
        return Counts(self._sentences(), columns)

    def by_group(self, groups: ByNode) -> Result:
        """A table of each group, its nodes, and the mean number of them who believe, with a 95% interval.

        Parameters
        ----------
        groups
            Each node's group: a mapping, a Series, an array aligned with `nodes`, or the name of a node attribute.

        Notes
        -----
        The mean is over all runs, and the interval is from the first 100,000. Those are run again if they were made
        on a cluster, if the runs times the nodes are above about 100,000,000, or if they were very quick.

        Examples
        --------
        >>> simulate([(1, 2), (3, 4)], [1], runs=10).by_group(["a", "a", "a", "b"]).to_dict()["mean"]
        [2.0, 0.0]
        """
        shares = self._record.shares(reported_groups(self._labelled, groups))
        return GroupCounts(self, shares, [worst_off_sentence(shares, self._record.model)])

    def _sentences(self) -> list[str]:
        record, peaks = self._record, self._tally.peaks()
        split = [] if peaks is None else [_peaks_sentence(peaks, record.kind_of_runs)]
        answer = sentence(record.in_words())
        return [answer, *split, record.runs_sentence, model_sentence(record.model), how_to_repeat(self.rng)]

    def _columns(self) -> dict[str, ResultColumn]:
        return {"node": self._labels, **self._record.columns()}

    def _network(self) -> LabelledGraph:
        return self._labelled


def _peaks_sentence(peaks: Peaks, kind_of_runs: str) -> str:
    large = f"{percent(peaks.chance_of_large, 1)} of runs become large {kind_of_runs} of about {peaks.large_mean:,.0f}"
    return sentence(f"{large}, and the rest stop at about {peaks.small_mean:,.0f}")


def checked_runs(runs: int) -> int:
    return whole_number(runs, "runs", 1, _MOST_RUNS)


class _RunKeywords(ModelKeywords, total=False):
    """Those of `simulate` that do not decide the type of its result."""

    seeds_column: ByNode | None
    runs: int
    rng: Rng | None
    jobs: int | None
    cluster: str | DaskClient | DaskCluster | None
    blocked: Nodes
    random_seeds: int | float | str | None


@overload
def simulate(network: NetworkLike, *, each: Literal[True], **keywords: Unpack[_RunKeywords]) -> Result: ...
@overload
def simulate(
    network: NetworkLike, seeds: Nodes | None = None, *, each: Literal[False] = False, **keywords: Unpack[_RunKeywords]
) -> Simulation: ...
@spelt_out(RuleKeywords, ModelKeywords)
def simulate(
    network: NetworkLike,
    seeds: Nodes | None = None,
    *,
    seeds_column: ByNode | None = None,
    each: bool = False,
    runs: int = 1000,
    rng: Rng | None = None,
    jobs: int | None = None,
    cluster: str | DaskClient | DaskCluster | None = None,
    blocked: Nodes = (),
    random_seeds: int | float | str | None = None,
    **keywords: Unpack[ModelKeywords],
) -> Simulation | Result:
    """Run many random cascades, from given or from random seeds.

    Parameters
    ----------
    network
        A `Network`, or anything that one of its constructors takes.
    seeds
        Those who believe in round 0. With `outside`, there need be none.
    seeds_column
        In place of `seeds`, the name of a node attribute with a yes or no for each node.
    each
        In place of `seeds`, make every node the only seed in turn. The result is then a table of each `node`, its
        `mean` reach, and a 95% interval from `low` to `high`.
    runs
        How many cascades to run; with `each`, for every node.
    rng
        A number that repeats the result, on any number of threads and on a cluster, or a NumPy generator.
    jobs
        The most threads to use; by default, one for each core.
    cluster
        A Dask client, a Dask cluster or a scheduler's address, to run on in place of threads.
    blocked
        Those who never believe. They still count as neighbours.
    random_seeds
        In place of `seeds`, how many to draw for each run, or a share of the nodes such as "10%".

    Notes
    -----
    After a linear set-up, a run costs about the edges that leave its believers. Where cascades are large, 64 runs
    share each look at an edge. Beyond some tens of megabytes, memory does not grow with `runs`.
    With `each` and no deadline, one pass serves all the nodes of a run, except under thresholds or with times.

    Examples
    --------
    >>> simulate([("a", "b")], ["a"], runs=10).mean
    2.0
    """
    if each and not (seeds is None and seeds_column is None and random_seeds is None):
        raise InputError(f"{option('each', True)} makes every node the only seed in turn; give no other seeds")
    labelled = labelled_graph(network, wants_weights(keywords))
    rng = random_seed(rng)
    runs = checked_runs(runs)
    jobs = thread_count(jobs)
    if seeds_column is not None:
        seeds = given_seeds(labelled, seeds, seeds_column)
    seed_ids, blocked_ids = seed_and_blocked_ids(labelled.labels, seeds, blocked)
    drawn = 0 if random_seeds is None else random_seed_count(random_seeds, len(labelled.graph), len(blocked_ids))

    model = make_model(labelled, keywords, default="linear" if random_seeds is None else THRESHOLD)
    if each:
        return OwnReaches(labelled, Experiment.of(model, rng, seed_ids, blocked_ids), runs, jobs, cluster)
    check_one_start(seeds, random_seeds, model.needs_seeds)
    if not model.is_random and random_seeds is None:
        advice = (
            f"use spread, {option('random_seeds')}, or a distribution such as {option('threshold', 'normal(0.5,0.1)')}"
        )
        raise InputError(f"fixed seeds under a fixed rule leave nothing to chance: {advice}")
    experiment = Experiment.of(model, rng, seed_ids, blocked_ids, drawn)
    return Simulation(experiment.piloted(runs).run_in_detail(runs, jobs, cluster), labelled)
