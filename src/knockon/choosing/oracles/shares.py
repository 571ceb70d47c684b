"""The share of each group's value that seeds reach: exactly, or on a sample of a random model's runs."""

import math
from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from knockon._data.arrays import Array, Ids, Int64s
from knockon._kernels.oracles.scorer import Scorer
from knockon._parallel.batches import tally_in_threads
from knockon.choosing.effort import CALL_WORK, Effort
from knockon.choosing.oracles.rr_sets import MaxCoverage, RRSampler
from knockon.choosing.oracles.threshold import ThresholdOracle
from knockon.choosing.oracles.trials import Replayer
from knockon.choosing.problem import Problem
from knockon.networks.graph import NOBODY

_MOST_CELLS = 12_000_000  # members of all pools together, or nodes in all runs and rounds, which bounds memory
_AMPLE_SETS = 200_000  # for one group, which puts its share within a tenth of a point
_DRAWING_SHARE = 0.3  # of the effort, for reverse-reachable sets
_PILOT_SETS = 32  # to learn how large one is
_PILOT_RUNS = 8  # to learn how long one takes
_FEWEST_RUNS = 200  # with fewer, the least share is mostly luck
_MOST_RUNS = 20_000
_LOOK_CALLS = 8  # the steps in Python that a look takes for each group


class Shares(ABC):
    """Finds what share of each group some seeds reach, and charges that to an effort.

    `option_work` is about what it takes to try one further seed.
    """

    option_work: float

    def __init__(self, problem: Problem, groups: Ids, effort: Effort) -> None:
        self.problem = problem
        self.effort = effort
        self.bins = groups + 1  # those in no group come first
        self.group_values = np.append(np.bincount(self.bins, problem.values)[1:], problem.total_value)

    @abstractmethod
    def _values(self, seeds: Ids, options: Ids) -> Array:
        """Return the table that `look` does, but with the value reached in place of each share."""

    def look(self, seeds: Ids, options: Ids) -> Array:
        """Return a table of the shares reached: a row for the seeds alone, then one for the seeds plus each option.

        There is a column for each group's share, and a last one for the whole network's.
        """
        self.effort.spend(len(self.group_values) * (_LOOK_CALLS * CALL_WORK + len(options)))
        return np.asarray(self._values(seeds, options) / self.group_values)


def shares_for(problem: Problem, groups: Ids, typical: Ids, tries: int, effort: Effort) -> Shares:
    """Return the best way to estimate each group's share under this model.

    Its sample is small enough for the effort to score `tries` choices like the `typical` one.
    """
    model, nodes = problem.model, len(problem.graph)
    if model.offers_reverse_samples and (groups.max() + 2) * nodes <= _MOST_CELLS:
        return _CoveredShares(problem, groups, effort)
    reach = Replayer(problem, effort.next_key()).values(typical, range(_PILOT_RUNS)).mean()
    run_work = model.run_work(problem.believers_for(reach)) + groups.max() + 2

    def runs_at(work: float) -> int:
        """Return how many runs are affordable if each try takes this much work in each run."""
        return int(np.clip(effort.work / tries / work, _FEWEST_RUNS, _MOST_RUNS)) if problem.is_random else 1

    cells = nodes * max(model.deadline or 1, 1)
    if model.offers_thresholds and cells * runs_at(math.inf) <= _MOST_CELLS:
        # To add a seed and take it away again costs about twice its part of a cascade.
        change_work = max(model.deadline or 1, 1) * (model.run_work(1) + 2 * run_work / max(len(typical), 1))
        return _UpdatedShares(problem, groups, min(runs_at(change_work), _MOST_CELLS // cells), change_work, effort)
    return _ReplayedShares(problem, groups, runs_at(run_work), run_work, effort)


class _CoveredShares(Shares):
    """Finds shares from a pool of reverse-reachable sets for each group, so a small one is known as well as a large."""

    def __init__(self, problem: Problem, groups: Ids, effort: Effort) -> None:
        super().__init__(problem, groups, effort)
        parts = [*(problem.values * (groups == group) for group in range(groups.max() + 1)), problem.values]
        drawing = effort.part(_DRAWING_SHARE)
        members = min(drawing.work / problem.model.run_work(1), _MOST_CELLS) / len(parts)
        pools = [self._pool(values, members, drawing) for values in parts]
        self.option_work = len(parts)
        self._per_score = self.group_values * [float(pool.per_score) for pool in pools]
        self._scorers = [pool.scorer(NOBODY) for pool in pools]
        self._chosen = NOBODY

    def _pool(self, values: Int64s, members: float, effort: Effort) -> MaxCoverage:
        """Draw sets with about that many members in all, from roots that are drawn by these values."""
        problem = self.problem
        sampler = RRSampler(replace(problem, values=values), effort.next_key(), 1, problem.candidates)
        sets = math.ceil(min(members * _PILOT_SETS / sampler.pilot(_PILOT_SETS).steps, _AMPLE_SETS * effort.multiple))
        job = replace(sampler, strata=min(int(np.count_nonzero(values)), sets))
        pool = tally_in_threads(job, sets // job.strata, effort.jobs, lambda _: None, lambda: effort.is_out_of_time)
        effort.spend(problem.model.run_work(pool.steps))
        return MaxCoverage(pool, total_value=1)

    def _values(self, seeds: Ids, options: Ids) -> Array:
        _change_to(self._scorers, self._chosen, seeds, self.effort)
        self._chosen = seeds
        scores = np.zeros((len(self._scorers), 1 + len(options)), np.int64)
        for scorer, row in zip(self._scorers, scores, strict=True):
            scorer.changes(options, row[1:], len(options), self.effort.stop.flag)
            scorer.take_work()
            row += scorer.score
        return np.asarray(scores.T * self._per_score)


class _UpdatedShares(Shares):
    """Finds shares by keeping some threshold cascades up to date, so that a change costs only what it unsettles."""

    def __init__(self, problem: Problem, groups: Ids, runs: int, change_work: float, effort: Effort) -> None:
        super().__init__(problem, groups, effort)
        self.option_work = runs * change_work
        self._runs = runs
        self._scorer = group_scorer(problem, self.bins, range(runs), effort.next_key())
        self._chosen = NOBODY

    def _values(self, seeds: Ids, options: Ids) -> Array:
        _change_to([self._scorer], self._chosen, seeds, self.effort)
        self._chosen = seeds
        by_bin = np.empty((1 + len(options), len(self.group_values)), np.int64)
        self._scorer.fill_group_scores(options, by_bin.ravel(), self.effort.stop.flag)
        self.effort.spend(self._scorer.take_work())
        return _with_whole(by_bin) / self._runs


class _ReplayedShares(Shares):
    """Finds shares under any model, by repeating the same runs. Once time is up, an option reaches nobody."""

    def __init__(self, problem: Problem, groups: Ids, runs: int, run_work: float, effort: Effort) -> None:
        super().__init__(problem, groups, effort)
        self.option_work = runs * run_work + 2 * CALL_WORK
        self._runs = range(runs)
        self._replayer = Replayer(problem, effort.next_key())

    def _values(self, seeds: Ids, options: Ids) -> Array:
        by_bin = np.zeros((1 + len(options), len(self.group_values)), np.int64)
        for row, option in zip(by_bin, np.insert(options, 0, -1), strict=True):
            if option < 0 or not self.effort.is_out_of_time:
                row += self._replayer.values(np.append(seeds, option), self._runs, self.bins, len(row)).sum(axis=1)
        self.effort.spend(len(by_bin) * self.option_work)
        return _with_whole(by_bin) / len(self._runs)


def group_scorer(problem: Problem, bins: Ids, runs: range = range(1), key: int = 0) -> Scorer:
    """Return a scorer of some threshold cascades from the given seeds, which keeps the score of each bin of nodes."""
    scorer = ThresholdOracle(replace(problem, seeds=NOBODY), runs, key).scorer(NOBODY)
    scorer.track_groups(bins, int(bins.max()) + 1)
    scorer.choose_all(problem.seeds)
    return scorer


def _change_to(scorers: Sequence[Scorer], chosen: Ids, seeds: Ids, effort: Effort) -> None:
    """Toggle nodes in each scorer, so that its choice goes from `chosen` to `seeds`."""
    for scorer in scorers:
        for node in np.setxor1d(chosen, seeds).tolist():
            scorer.toggle(node)
        effort.spend(scorer.take_work())


def _with_whole(by_bin: Array) -> Array:
    """Drop the first column, of those in no group, and add a last one with the total of all."""
    return np.column_stack([by_bin[:, 1:], by_bin.sum(axis=1)])
