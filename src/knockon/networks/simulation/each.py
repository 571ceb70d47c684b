"""Each node's reach as the only seed."""

from dataclasses import dataclass

import numpy as np

from knockon._data.arrays import Array, Ids, Int64s
from knockon._data.results import ResultColumn, interval_columns
from knockon._data.stated import Stated
from knockon._kernels.diffusion.each import EachByWords, EachSeed
from knockon._kernels.diffusion.each_within import EachWithin
from knockon._kernels.diffusion.runs import LiveEdgeRuns
from knockon._parallel.batches import tally_in_threads
from knockon._support.arguments import whole_number
from knockon._support.messages import counted, how_to_repeat, option
from knockon.errors import InputError
from knockon.networks.export import NetworkResult
from knockon.networks.labelled import LabelledGraph
from knockon.networks.models.base import Model, Setting, model_sentence
from knockon.networks.models.spellings import as_simple_contagion, simplest
from knockon.networks.simulation.experiment import Experiment, tally_of
from knockon.networks.simulation.extremes import ceilings, highs_from_anywhere, plausible_lows
from knockon.networks.simulation.intervals import Interval, Moments, interval_name
from knockon.networks.simulation.pilot import piloted_for_each

_PROBES_PER_RUN = 0.25  # the most that are made for the intervals,
_AMPLE_WORK = 2e7  # unless more fit in this many edges, which take some hundredths of a second
_SEED_WORK = 50  # to start a cascade takes as long as this many edges
_USUAL_SHARING = 8  # how many seeds share a look at an edge, where each reaches everyone


@dataclass(frozen=True)
class _Sizes:
    """Of each seed's cascades. They are whole numbers, and so add up to the same in any order."""

    sums: Int64s
    squares: Int64s
    smallest: Int64s
    largest: Int64s

    def add(self, other: "_Sizes") -> None:
        self.sums[:] += other.sums
        self.squares[:] += other.squares
        np.minimum(self.smallest, other.smallest, out=self.smallest)
        np.maximum(self.largest, other.largest, out=self.largest)

    def moments(self, runs: int, towards: Array) -> Moments:
        """Sums of cubes would overflow, so these take the most skew that runs as far out as `towards` could give."""
        means = self.sums / runs
        squares = np.maximum(self.squares - self.sums * means, 0)
        return Moments(runs, means, squares, squares * (towards - means), self.smallest, self.largest)


@dataclass(frozen=True)
class _Job:
    model: Model
    setting: Setting
    seeds: Ids

    @classmethod
    def of(cls, model: Model, setting: Setting, seeds: Ids) -> "_Job":
        """Take the spelling of the model, and the kernel, that serve many seeds best."""
        model = simplest(model)
        model = as_simple_contagion(model) or model
        job = cls(model, setting, seeds)
        return job if job.is_one_pass else cls(model, piloted_for_each(model, setting, seeds), seeds)

    @property
    def is_one_pass(self) -> bool:
        """Whether one pass over a run's live edges serves all the seeds."""
        return self.model.offers_worlds and self.model.deadline is None

    def empty_tally(self) -> _Sizes:
        sums, squares, largest = np.zeros((3, len(self.seeds)), np.int64)
        return _Sizes(sums, squares, np.full_like(sums, len(self.model.graph)), largest)

    def runner(self) -> EachSeed:
        model, setting = self.model, self.setting
        if self.is_one_pass:
            return model.worlds(setting, self.seeds, np.ones(len(model.graph), np.int64))
        if model.offers_worlds and setting.by_words:
            runs = model.runner(setting)
            assert isinstance(runs, LiveEdgeRuns)
            return EachWithin(runs, self.seeds, model.graph.arc_count)
        if setting.by_words:
            return EachByWords(model.word_runner(setting), self.seeds)
        return EachSeed(model.runner(setting), self.seeds)


class OwnReaches(NetworkResult):
    """Each node's mean reach with a 95% interval. They are null for a blocked node."""

    def __init__(self, network: LabelledGraph, experiment: Experiment, runs: int, jobs: int, cluster: object) -> None:
        model, seeds = experiment.model, np.delete(network.everyone(), experiment.setting.blocked)
        if not len(seeds):
            raise InputError(f"{option('each', True)} needs a node that is not blocked")
        most_runs = np.iinfo(np.int64).max // len(seeds) ** 2  # the sums of squares must fit
        self._runs = whole_number(runs, "runs", 1, most_runs) if model.is_random else 1
        self._labelled = network
        self._experiment = experiment
        job = _Job.of(model, experiment.setting, seeds)
        sizes = tally_of(job, self._runs * len(seeds), jobs, cluster)
        self._table = np.full((3, len(model.graph)), np.nan)
        self._table[:, seeds] = (
            _estimates(experiment, seeds, sizes, self._runs, jobs) if model.is_random else sizes.sums
        )

    def _sentences(self) -> list[str]:
        model, means = self._experiment.model, self._table[0]
        best = int(np.nanargmax(means))
        mean, low, high = self._table[:, best].tolist()
        interval = Interval(low, high, self._runs)
        typical = Stated(float(np.nanmean(means)), interval).out_of(len(means), "node")
        seed, reaches = ("first case", "leads to the infection of") if model.is_outbreak else ("seed", "reaches")
        reach = [
            f"As the only {seed}, a node {reaches} {typical} on average.",
            f"The most is {Stated(mean, interval).out_of(len(means))}, from {self._labelled.labels[best]!r}.",
        ]
        if not model.is_random:
            return [*reach, model_sentence(model)]
        runs = f"Each node's mean and {interval_name(self._runs)} come from {counted(self._runs, 'run')}."
        return [*reach, runs, model_sentence(model), how_to_repeat(self._experiment.rng)]

    def _columns(self) -> dict[str, ResultColumn]:
        return {"node": self._labelled.labels, **interval_columns(self._table)}

    def _network(self) -> LabelledGraph:
        return self._labelled


def _estimates(experiment: Experiment, seeds: Ids, sizes: _Sizes, runs: int, jobs: int) -> tuple[Array, Array, Array]:
    """Return each seed's mean, and the ends of its interval. Where probes would take too long, it stays wider."""
    model, setting = experiment.model, experiment.setting
    run_work = model.run_work(sizes.sums.sum(dtype=float) / runs) + _SEED_WORK * len(seeds)
    most_run_work = model.run_work() * len(seeds) / _USUAL_SHARING
    is_certain = model.is_certain or not simplest(model).is_random
    work_left = max(_PROBES_PER_RUN * runs * run_work, _AMPLE_WORK)

    def rerun(other_model: Model, luck: float, probes: int) -> Moments | None:
        nonlocal work_left
        job = _Job.of(other_model, setting, seeds)
        probes = probes if simplest(other_model).is_random else 1
        may_be_larger = luck >= 1 and not is_certain
        work = 0 if job.is_one_pass else probes * (most_run_work if may_be_larger else run_work)
        if work > (max(work_left, _AMPLE_WORK) if luck >= 1 else work_left):  # so that what is certain can be shown
            return None
        work_left -= work
        other_sizes = tally_in_threads(job, probes * len(seeds), jobs, lambda _: None)
        return other_sizes.moments(probes, other_sizes.smallest)

    skewed_down, skewed_up = sizes.moments(runs, sizes.smallest), sizes.moments(runs, sizes.largest)
    lowest = plausible_lows(model, skewed_down, 1, rerun)
    ones = np.ones(len(model.graph), np.int64)
    anywhere = highs_from_anywhere(model, setting, ones, np.zeros(len(ones), np.int32), sizes.largest[:, None], runs)
    limits = [anywhere.ravel(), _within_components(model, seeds, sizes), ceilings(model, skewed_up, rerun)]
    return skewed_up.means, skewed_down.lows(lowest), skewed_up.highs(np.min(limits, axis=0))


def _within_components(model: Model, seeds: Ids, sizes: _Sizes) -> Array:
    """At most, a seed's largest cascade sets off the largest in its component, by a step too rare to have been seen."""
    components = model.graph.component_labels()[seeds] if model.needs_seeds else np.zeros_like(seeds)
    largest_within = np.zeros(len(model.graph), np.int64)
    np.maximum.at(largest_within, components, sizes.largest)
    highest: Array = np.minimum(sizes.largest + largest_within[components], np.bincount(components)[components])
    return highest
