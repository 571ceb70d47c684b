"""A model with its setting, and the record of its runs."""

import math
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property, partial, reduce
from operator import add

import numpy as np

from knockon._data.arrays import Array, Ids, Int64s
from knockon._data.labels.interning import BLANK
from knockon._data.results import Estimates, ResultColumn
from knockon._data.stated import SURE_DECIMALS, Stated, in_brackets
from knockon._kernels.diffusion.runs import LANES
from knockon._kernels.diffusion.words import score_outcomes
from knockon._parallel.batches import Job, Total, never, tally_in_threads
from knockon._parallel.streams import random_key
from knockon._support.messages import counted, option
from knockon._support.progress import progress
from knockon.errors import InputError
from knockon.networks.graph import NOBODY
from knockon.networks.groups import Groups
from knockon.networks.models.base import Model, Setting
from knockon.networks.simulation.extremes import ceilings, highs_beyond, plausible_lows
from knockon.networks.simulation.intervals import FEW_RUNS, Z_95, Interval, Moments, rough_means
from knockon.networks.simulation.pilot import piloted
from knockon.networks.simulation.series import Series
from knockon.networks.simulation.tally import Tally, Traces
from knockon.networks.worst_off import Shares

BAND = (0.05, 0.95)  # the quantiles around a mean adoption curve
_LUCKY_SEEDS = 3  # that more of the random seeds fall on the highest degrees is too rare to matter
_MOST_GROUPED_RUNS = 100_000  # these may have to be run again, on one thread
_HURRIED_WORK = 2e7  # edges, which take about a tenth of a second
_MOST_GROUPED_CELLS = 1_000_000  # groups times runs at once, which bounds memory
MOST_TRACED_RUNS = 10_000
_MOST_TRACED_ROUNDS = 20_000_000  # of all those runs together, which bounds memory,
_FEWEST_TRACED_RUNS = 20  # unless that would leave too few for the quantiles
_MOST_KEPT_ROUNDS = 4_000_000  # of all the runs that are traced before anybody asks: 16 MB, if they last so long
_MOST_KEPT_WORDS = 2_000_000  # of outcomes, which take 16 MB in each thread


@dataclass(frozen=True)
class SimulationRecord:
    """A run depends only on its number, so what few callers need is found by running some again."""

    tally: Tally
    rng: int
    model: Model
    setting: Setting
    jobs: int

    @property
    def seeds(self) -> Ids:
        return self.setting.seeds

    @property
    def blocked(self) -> Ids:
        return self.setting.blocked

    @property
    def runs(self) -> int:
        return self.tally.runs

    @property
    def reached(self) -> float:
        return self.tally.mean

    @property
    def chances(self) -> Array:
        return self.tally.probabilities

    def adoption_curve(self) -> tuple[Int64s, Array]:
        """The last round of each period, and the mean number of believers by then, for as long as anything happens."""
        periods, tally = self.model.periods, self.tally
        count = 1 + max(np.flatnonzero(sums).max(initial=0) for sums in (tally.new_sums, tally.stop_sums))
        if count == periods.count and (count - 1) * periods.stride < periods.horizon:
            raise InputError(f"some runs last over {count:,} rounds, too many to list; give {option('rounds')}")
        return np.minimum(np.arange(count) * periods.stride, periods.horizon), np.cumsum(
            tally.new_sums[:count]
        ) / self.runs

    def columns(self) -> dict[str, ResultColumn]:
        chances, contacts = self.chances, self.model.graph.contacts
        rounds = rough_means(self.tally.mean_rounds, self.tally.reached)
        times = {} if contacts is None else {"mean_time": contacts.timeline.mean_times(rounds)}
        margins = Z_95 * np.sqrt(chances * (1 - chances) / self.runs)
        return {"probability": Estimates(chances, margins), "mean_round": rounds, **times}

    @property
    def reach(self) -> Stated:
        return Stated(self.reached, self.interval)

    def in_words(self) -> str:
        """Return a clause that says how many the seeds reach on average."""
        model, drawn = self.model, self.setting.random_seeds
        count = drawn or len(self.seeds)
        seeds = model.seeds_in_words(count, are_random=drawn > 0)
        reach = self.reach.out_of(len(model.graph), "node")
        if model.is_outbreak:
            return f"from {seeds}, {reach} are infected on average"
        if not model.needs_seeds:
            return f"with {seeds}, {reach} believe on average"
        return f"{seeds} {'reaches' if count == 1 else 'reach'} {reach} on average"

    @property
    def runs_sentence(self) -> str:
        """The sentence that says how well the mean reach is known."""
        if self.runs == 1:
            return "That is only 1 run, and another may differ widely."
        return f"The average is over {counted(self.runs, 'run')}{in_brackets(self.reach.margin())}."

    @property
    def kind_of_runs(self) -> str:
        """What the runs are called, in the plural."""
        return "outbreaks" if self.model.is_outbreak else "cascades"

    def with_interval(self, text: str, places: int) -> str:
        return text if self.runs == 1 else f"{text} ({self.interval.in_words(places)})"

    @cached_property
    def interval(self) -> Interval:
        """The interval for the mean number of believers."""

        def believers(experiment: Experiment, runs: int) -> Moments:
            series = Series(experiment.model, experiment.setting, range(runs))
            return tally_in_threads(series, series.steps, self.jobs, lambda _: None).moments

        ones = np.ones(len(self.model.graph), np.int64)
        lows, highs = self._limits(self.tally.moments, believers, ones, np.zeros(len(ones), np.int32))
        return Interval(lows.item(), highs.item(), self.runs)

    def shares(self, groups: Groups, is_hurried: bool = False) -> Shares:
        """Return the mean number of believers in each group, with the two ends of its interval."""
        numbers = np.where(groups.of_node == BLANK, len(groups), groups.of_node).astype(np.int32)
        count = len(groups) + 1  # the last is for the nodes without a group
        figures = self.group_means(numbers, count, is_hurried=is_hurried)
        means, lows, highs = (column[:-1].round(SURE_DECIMALS) for column in figures)
        return Shares(groups, means, groups.sizes, self.interval, (lows, highs))

    def group_means(
        self, groups: Ids, count: int, values: Int64s | None = None, is_hurried: bool = False
    ) -> tuple[Array, Array, Array]:
        """Return each group's mean number of believers, or their mean value, and the ends of an interval for it.

        If it `is_hurried`, only a moment's worth of runs is made again, which widens the intervals.
        """
        worth = np.ones(len(groups), np.int64) if values is None else values
        step = LANES * max(1, _MOST_GROUPED_CELLS // count // LANES)

        def moments_by(score: Callable[[int, Int64s, int], None], runs: int) -> Moments:
            def moments_from(first: int) -> Moments:
                reached = np.zeros((count, min(step, runs - first)), np.int64)
                score(first, reached.ravel(), reached.shape[1])
                return Moments.of(reached)

            return reduce(add, map(moments_from, range(0, runs, step)))

        def by_group(experiment: Experiment, runs: int) -> Moments:
            runner = experiment.model.runner_of_many(experiment.setting)
            return moments_by(partial(runner.score, NOBODY, 0, False, worth, groups), runs)

        if len(self.tally.outcomes):
            moments = moments_by(partial(score_outcomes, self.tally.outcomes, worth, groups), self.runs)
        else:
            moments = by_group(Experiment(self.model, self.setting, self.rng), self._grouped_runs(is_hurried))
        lows, highs = self._limits(moments, by_group, worth, groups)
        if moments.runs == self.runs and not is_hurried:  # runs that were cut short need not be the first ones
            return moments.means, lows, highs
        means = np.bincount(groups, self.chances * worth, count)  # of all the runs, as in every other table
        return means, np.minimum(lows, means), np.maximum(highs, means)

    def _grouped_runs(self, is_hurried: bool) -> int:
        """Return how many runs to make again for the intervals of groups."""
        affordable = max(FEW_RUNS, int(_HURRIED_WORK / self.model.run_work(max(self.reached, 1))))
        return min(self.runs, _MOST_GROUPED_RUNS, affordable if is_hurried else self.runs)

    def _limits(
        self, moments: Moments, measure: Callable[["Experiment", int], Moments], values: Int64s, groups: Ids
    ) -> tuple[Array, Array]:
        """Return the ends of each group's interval. `measure` gives the same moments for some runs of an experiment."""
        model, setting, count = self.model, self.setting, len(moments.means)

        def rerun(other_model: Model, luck: float, runs: int) -> Moments:
            fewer_seeds = replace(setting, random_seeds=int(luck * setting.random_seeds))
            return measure(Experiment(other_model, fewer_seeds, self.rng), runs)

        seeds_values = np.bincount(groups[self.seeds], values[self.seeds], count)
        lowest = plausible_lows(model, moments, seeds_values, rerun)
        probed = highs_beyond(model, setting, self._suspects(), self.reached, moments.runs, values, groups, count)
        highest = np.maximum(moments.largest, probed)
        if setting.random_seeds:
            highest = np.maximum(highest, measure(self._from_the_luckiest_seeds(), 1).largest)
            if count == 1:
                lowest = np.maximum(lowest, seeds_values + setting.random_seeds * values.min())
        else:
            highest = np.minimum(highest, ceilings(model, moments, rerun))
        return moments.lows(lowest), moments.highs(highest)

    def band(self) -> Int64s:
        """A row for each quantile of BAND, with the number of believers by each round."""
        rounds = len(self.adoption_curve()[0])
        traces = self.tally.traces
        if len(traces.by_period) < rounds:
            runs = min(self.runs, MOST_TRACED_RUNS, max(_FEWEST_TRACED_RUNS, _MOST_TRACED_ROUNDS // rounds))
            series = Series(self.model, self.setting, range(runs), Traces.empty(runs, rounds))
            traces = tally_of(series, series.steps, self.jobs, None).traces
        totals = np.cumsum(traces.by_period[:rounds], axis=0, dtype=np.int32)
        return np.quantile(totals, BAND, axis=1, method="inverted_cdf", overwrite_input=True).astype(np.int64)

    def _suspects(self) -> Ids:
        """Those who heard the rumour or could be seeds, but were never reached or, under a deadline, not at once."""
        tally, lists, deadline = self.tally, self.model.graph.outgoing, self.model.deadline
        have_spoken = tally.reached > 0 if deadline is None else tally.mean_rounds < deadline
        is_near = np.zeros(len(have_spoken), bool)
        is_near[lists.neighbours[np.repeat(have_spoken, lists.lengths)]] = True
        is_near[self.setting.eligible if self.model.needs_seeds else slice(None)] = True
        is_near[self.setting.blocked] = False
        is_late = tally.reached == 0 if deadline is None else tally.round_sums >= tally.reached
        return np.flatnonzero(is_near & is_late).astype(np.int32)

    def _from_the_luckiest_seeds(self) -> "Experiment":
        """Let some random seeds fall on the highest degrees, which may need each other to tip anyone."""
        setting, count = self.setting, min(self.setting.random_seeds, _LUCKY_SEEDS)
        hubs = setting.eligible[np.argsort(-self.model.graph.outgoing.lengths[setting.eligible])[:count]]
        lucky = replace(setting, seeds=np.append(setting.seeds, hubs), random_seeds=setting.random_seeds - count)
        return Experiment(self.model, lucky, self.rng)


@dataclass(frozen=True)
class Experiment:
    model: Model
    setting: Setting
    rng: int

    @classmethod
    def of(cls, model: Model, rng: int, seeds: Ids, blocked: Ids = NOBODY, random_seeds: int = 0) -> "Experiment":
        return cls(model, Setting.of(random_key(rng), len(model.graph), seeds, blocked, random_seeds), rng)

    def piloted(self, runs: int, is_urgent: bool = False) -> "Experiment":
        """Return this experiment with the kernel that makes so many runs sooner."""
        return replace(self, setting=piloted(self.model, self.setting, runs, is_urgent))

    def run(
        self, runs: int, jobs: int, cluster: object = None, is_over: Callable[[], bool] = never, first_run: int = 0
    ) -> SimulationRecord:
        series = Series(self.model, self.setting, range(first_run, first_run + runs))
        return self._record(series, jobs, cluster, is_over)

    def run_in_detail(self, runs: int, jobs: int, cluster: object) -> SimulationRecord:
        """Also keep what `band` and `group_means` need of each run, as far as that is cheap."""
        series = Series(self.model, self.setting, range(runs))
        if cluster is None:
            traced = min(runs, MOST_TRACED_RUNS)
            traces = Traces.empty(traced, min(self.model.periods.count, _MOST_KEPT_ROUNDS // traced))
            series = replace(series, traces=traces, kept_words=self._kept_words(runs))
        return self._record(series, jobs, cluster, never)

    def _kept_words(self, runs: int) -> int:
        """Return how many words the outcomes of all the runs take, or 0 if they are not to be kept.

        Single runs along live edges are so quick that to keep theirs would slow every call by a twentieth.
        """
        model, words = self.model, math.ceil(runs / LANES)
        is_quick = model.offers_worlds and not model.counts_spreaders and not self.setting.by_words
        is_room = runs <= _MOST_GROUPED_RUNS and words * len(model.graph) <= _MOST_KEPT_WORDS
        return words if is_room and not is_quick else 0

    def _record(self, series: Series, jobs: int, cluster: object, is_over: Callable[[], bool]) -> SimulationRecord:
        tally = tally_of(series, series.steps, jobs, cluster, is_over)
        return SimulationRecord(tally, self.rng, self.model, self.setting, jobs)


def tally_of(job: Job[Total], runs: int, jobs: int, cluster: object, is_over: Callable[[], bool] = never) -> Total:
    """Carry out a job on a cluster if one is given. Only threads heed `is_over`."""
    with progress("Simulating", runs) as report:
        if cluster is None:
            return tally_in_threads(job, runs, jobs, report, is_over)
        from knockon._parallel.cluster import tally_on_cluster

        return tally_on_cluster(job, runs, cluster, report)
