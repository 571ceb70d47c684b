"""Trying several choices on the same random runs, so that luck falls on all alike."""

import math
import threading
import time
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cached_property, partial
from typing import TypeAlias

import numpy as np

from knockon._data.arrays import Array, Ids, Int64s
from knockon._kernels.diffusion.prefixes import Prefixes
from knockon._kernels.diffusion.runs import LANES, LiveEdgeRuns
from knockon._parallel.threads import in_threads
from knockon.choosing.action import BLOCKING
from knockon.choosing.effort import Effort
from knockon.choosing.oracles.threshold import ThresholdOracle
from knockon.choosing.problem import Problem
from knockon.networks.graph import NOBODY
from knockon.networks.models.base import Model
from knockon.networks.simulation.intervals import Moments
from knockon.networks.simulation.pilot import piloted

_STEP_WORK = 30_000_000  # the most for one choice between looks at the clock, even if each run took a whole pass
_STEP_OUTCOMES = 2_000_000  # that are held at a time
_WORLD_OVERHEAD = 3000  # Python's part of preparing a world takes as long as this many believers
_STEP_GROWTH = 3  # a step has at most this many times the runs before it
_USUAL_RUNS = 256  # of each contestant, which a pilot reckons with


class Replayer:
    """Finds the value that choices reach in numbered runs, on one thread: a row for each choice, a column for each run.

    Nodes that differ from run to run come as a row for each run.
    """

    def __init__(self, problem: Problem, key: int, by_words: bool = False) -> None:
        self._problem = problem
        self._key = key
        self._runner = problem.model.runner_of_many(replace(problem.setting(key), by_words=by_words))

    def values(self, nodes: Ids, runs: range, groups: Ids = NOBODY, group_count: int = 1) -> Int64s:
        """Return the value that one choice reaches, with a column for each run. A node of -1 stands for nobody.

        There is one row, or one for each group if `groups` gives each node's group.
        """
        problem, count = self._problem, len(self._distinct(nodes, runs))
        values = np.zeros((group_count, count), np.int64)
        self._runner.score(
            nodes.ravel(),
            nodes.shape[-1],
            problem.action is BLOCKING,
            problem.values,
            groups,
            runs.start,
            values.ravel(),
            count,
        )
        return np.broadcast_to(values, (group_count, len(runs)))

    def prefix_values(self, order: Ids, runs: range, lengths: Int64s) -> Int64s:
        """Return what each prefix of an order reaches: a row for each of the `lengths`, a column for each run.

        Under most models this costs about as much as the runs of one choice.
        """
        lengths = np.minimum(lengths, order.shape[-1])
        if not self._can_go_along(order, runs, len(lengths)):
            return np.concatenate([self.values(order[..., :length], runs) for length in lengths.tolist()])
        columns = []
        for at, run in enumerate(self._distinct(order, runs)):
            columns.append(self._along(order if order.ndim == 1 else order[at], run)[lengths])
        return np.broadcast_to(np.transpose(columns), (len(lengths), len(runs)))

    def _distinct(self, nodes: Ids, runs: range) -> range:
        """Return the runs that must be made: only the first, if they would all come out the same."""
        return runs[:1] if not self._problem.is_random and nodes.ndim == 1 else runs

    def _can_go_along(self, order: Ids, runs: range, prefixes: int) -> bool:
        """Whether the model has a way to score all prefixes at once, and that is quicker than a cascade for each."""
        problem = self._problem
        if problem.random_seeds:
            return False
        if not problem.model.offers_thresholds:
            return problem.model.offers_worlds
        first_order = order if order.ndim == 1 else order[0]
        most_value = self.values(NOBODY if problem.action is BLOCKING else first_order, runs[:1]).item()
        believers = len(first_order) + problem.believers_for(most_value)
        return bool(prefixes * believers > max(len(problem.graph), _WORLD_OVERHEAD))

    def _along(self, order: Ids, run: int) -> Int64s:
        """Return the value that every prefix of the order reaches in one run, starting with the empty one."""
        problem, values = self._problem, np.empty(len(order) + 1, np.int64)
        if problem.model.offers_worlds:
            self._prefixes.score(order, problem.action is BLOCKING, run, values)
            return values
        oracle = ThresholdOracle(problem, range(run, run + 1), self._key)
        if problem.action is BLOCKING:  # to let a blocker go is far quicker than to add one
            oracle.scorer(order).toggle_in_turn(order[::-1].copy(), values)
            return -values[::-1]
        oracle.scorer(NOBODY).toggle_in_turn(order, values)
        return values

    @cached_property
    def _prefixes(self) -> Prefixes:
        runs = self._problem.runner(self._key)
        assert isinstance(runs, LiveEdgeRuns)
        return Prefixes(runs, self._problem.values)


def _do_words_pay(problem: Problem, key: int, effort: Effort) -> bool:
    """Tell whether words would try choices sooner, and on the same luck. Half a choice by degree stands for them all.

    Where `Prefixes` may be used beside them, they would give one choice other luck than the next.
    """
    model = problem.model
    may_go_along = model.offers_worlds and not problem.random_seeds
    if not problem.is_random or not model.are_words_paired or may_go_along:
        return False
    typical = problem.fitted(problem.by_degree)
    setting = problem.setting(key, typical[: (len(typical) + 1) // 2])
    return piloted(model, setting, _USUAL_RUNS, is_urgent=effort.seconds is not None).by_words


Contestant: TypeAlias = Callable[[Replayer, range], Int64s]  # gives the values of one choice, or of several


def one_choice(nodes: Ids) -> Contestant:
    """Return a contestant that scores this one choice."""
    return lambda replayer, runs: replayer.values(nodes, runs)


def prefixes(order: Ids, lengths: Int64s) -> Contestant:
    """Return a contestant that scores the prefixes of an order that have these lengths."""
    return lambda replayer, runs: replayer.prefix_values(order, runs, lengths)


class Trials:
    """Scores contestants on the same runs, and keeps the mean and spread of each choice's reach in `moments`.

    There is always a first run, even if time is up.
    """

    def __init__(self, problem: Problem, contestants: Sequence[Contestant], key: int, effort: Effort) -> None:
        self._contestants = list(contestants)
        self._problem = problem
        self._key = key
        self._effort = effort
        self._idle: list[Replayer] = []
        self._lock = threading.Lock()
        self._seconds_per_run = 0.0
        self._by_words = _do_words_pay(problem, key, effort)
        self.moments = Moments.of(np.concatenate([self._replayed(contestant, range(1)) for contestant in contestants]))

    @property
    def runs(self) -> int:
        return self.moments.runs

    def keep(self, places: Array) -> None:
        """Go on with only these contestants, each of which has one choice."""
        self._contestants = [self._contestants[at] for at in places]
        self.moments = self.moments.take(places)

    def run_until(self, runs: int) -> None:
        """Make further runs until there are this many in all, or until time is up."""
        longest = min(_STEP_WORK / self._problem.model.run_work(), _STEP_OUTCOMES // max(len(self.moments.means), 1))
        while self.runs < runs and not self._effort.is_out_of_time:
            step = min(runs - self.runs, longest, _STEP_GROWTH * self.runs, self._runs_in_time())
            self._step(range(self.runs, min(self._rounded_up(self.runs + max(int(step), 1)), runs)))

    def run_regardless(self, runs: int) -> None:
        """Make further runs until there are this many in all, even if time is up."""
        if runs > self.runs:
            more = range(self.runs, runs)
            self.moments += Moments.of(
                np.concatenate([self._replayed(contestant, more) for contestant in self._contestants])
            )

    def _rounded_up(self, runs: int) -> int:
        """Round a number of runs up to whole words, if the runs are made by words."""
        return LANES * math.ceil(runs / LANES) if self._by_words else runs

    def _runs_in_time(self) -> float:
        """Return half the number of runs that should fit in the time left, or infinity if that is not known."""
        effort = self._effort
        if effort.seconds is None or not self._seconds_per_run:
            return math.inf
        return effort.seconds * effort.left / self._seconds_per_run / 2

    def _step(self, runs: range) -> None:
        """Score all contestants on these runs, in threads, and add that to the moments.

        A step cut short is discarded.
        """
        effort, start = self._effort, time.monotonic()
        length = self._rounded_up(math.ceil(len(runs) / effort.jobs))

        def try_all(some_runs: range) -> list[Int64s]:
            return [
                self._replayed(contestant, some_runs) for contestant in self._contestants if not effort.is_out_of_time
            ]

        tasks = [partial(try_all, runs[first : first + length]) for first in range(0, len(runs), length)]
        outcomes = in_threads(tasks, effort.jobs, effort.stop, lambda: None)
        if all(len(found) == len(self._contestants) for found in outcomes):
            self.moments += Moments.of(np.ascontiguousarray(np.hstack(list(map(np.concatenate, outcomes)))))
        effort.spend(len(runs) * len(self._contestants) * self._problem.model.run_work())
        self._seconds_per_run = (time.monotonic() - start) / len(runs)

    def _replayed(self, contestant: Contestant, runs: range) -> Int64s:
        """Return a contestant's values in these runs, using a replayer that no other thread is using."""
        with self._lock:  # so that what the replayers share is built once
            replayer = self._idle.pop() if self._idle else Replayer(self._problem, self._key, self._by_words)
        values = contestant(replayer, runs)
        self._idle.append(replayer)
        return values


def moments_under(
    problem: Problem, contestants: Sequence[Contestant], key: int, effort: Effort, model: Model, luck: float, runs: int
) -> Moments | None:
    """Make some runs of the contestants under a model with other `luck`, as a probe. Return None if time runs out."""
    if effort.is_out_of_time:
        return None
    trials = Trials(replace(problem, model=model), contestants, key, effort)
    trials.run_until(runs)
    return trials.moments if trials.runs == runs else None
