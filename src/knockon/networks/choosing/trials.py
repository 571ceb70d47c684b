"""Trying several choices on the same random runs, so that luck falls on all alike."""

import threading
from collections.abc import Sequence
from functools import partial

import numpy as np

from knockon._data.arrays import Array, Ids
from knockon._kernels.runs import Runs
from knockon._parallel.threads import in_threads
from knockon.networks.choosing.effort import Effort
from knockon.networks.choosing.problem import Problem
from knockon.networks.models.protocol import Setting
from knockon.networks.tally import Z_95

_FIRST_RUNS = 2
_STEP_WORK = 30_000_000  # the most for one choice between looks at the clock, even if each run took a whole pass


class Trials:
    """The values that choices reach, over the runs so far.

    A choice is its nodes or, if they differ from run to run, a row of them for each, in which -1 stands for nobody.
    """

    def __init__(self, problem: Problem, choices: Sequence[Ids], key: int, effort: Effort) -> None:
        self.choices = list(choices)
        self.runs = 0
        self._problem = problem
        self._effort = effort
        self._setting = Setting(key, problem.seeds)
        self._sums = np.zeros(len(choices))
        self._squares = np.zeros(len(choices))
        self._runners: list[Runs] = []
        self._lock = threading.Lock()

    @property
    def means(self) -> Array:
        return self._sums / self.runs

    @property
    def errors(self) -> Array:
        """The standard error of each mean."""
        variances = np.maximum(self._squares - self._sums * self.means, 0) / max(self.runs - 1, 1)
        errors: Array = np.sqrt(variances / self.runs)
        return errors

    @property
    def margins(self) -> Array:
        """Half the width of each mean's 95% confidence interval."""
        return Z_95 * self.errors

    def keep(self, places: Array) -> None:
        self.choices = [self.choices[at] for at in places]
        self._sums = self._sums[places]
        self._squares = self._squares[places]

    def run_until(self, runs: int) -> None:
        """Go on to this many runs, or to fewer if time is up, but to at least one."""
        longest_step = max(1, _STEP_WORK // max(self._problem.graph.size, 1))
        while self.runs < runs and not (self.runs and self._effort.is_out_of_time):
            self._step(min(runs - self.runs, longest_step, max(3 * self.runs, _FIRST_RUNS)))

    def _step(self, runs: int) -> None:
        """A step that is cut short counts for no choice."""
        effort = self._effort
        sums, squares = np.full((2, len(self.choices)), np.nan)

        def try_some(places: range) -> None:
            with self._lock:
                runner = self._runners.pop() if self._runners else self._problem.model.runner(self._setting)
            values = np.empty(runs, np.int64)
            for at in places:
                if self.runs and effort.is_out_of_time:
                    break
                self._score(runner, self.choices[at], values)
                floats = values.astype(float)
                sums[at], squares[at] = floats.sum(), np.square(floats).sum()
            self._runners.append(runner)

        threads = range(min(effort.jobs, len(self.choices)))
        tasks = [partial(try_some, range(first, len(self.choices), len(threads))) for first in threads]
        in_threads(tasks, effort.jobs, effort.stop, lambda: None)
        if not np.isnan(sums).any():
            self._sums += sums
            self._squares += squares
            self.runs += runs

    def _score(self, runner: Runs, choice: Ids, values: Array) -> None:
        rows = choice if choice.ndim == 1 else choice[self.runs : self.runs + len(values)]
        problem = self._problem
        runner.score(rows.ravel(), choice.shape[-1], problem.is_blocking, problem.values, self.runs, values)
