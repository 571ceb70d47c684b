"""Scoring choices under thresholds, by a cascade that is updated rather than run again."""

from fractions import Fraction

import numpy as np

from knockon._data.arrays import Ids
from knockon._kernels.oracles.closure import Closure
from knockon._kernels.oracles.scorer import Scorer
from knockon._kernels.oracles.timed import TimedClosure
from knockon._support.messages import option
from knockon.choosing.action import BLOCKING
from knockon.choosing.effort import Effort
from knockon.choosing.oracles.sample import Sample
from knockon.choosing.problem import Problem
from knockon.errors import InputError

MOST_LAYERED_NODES = 250_000_000  # nodes times rounds, at 8 bytes each for every thread


class ThresholdOracle(Sample):
    """An oracle on the thresholds of some runs. A change costs the edges of those it unsettles, in each run and round.

    Random seeds need a model without a deadline. One that is blocked is not drawn again.
    """

    def __init__(self, problem: Problem, runs: range = range(1), key: int = 0) -> None:
        if len(problem.graph) * (problem.model.deadline or 0) > MOST_LAYERED_NODES:
            cause = f"a search takes at most {MOST_LAYERED_NODES:,} nodes times rounds"
            raise InputError(f"{cause}; lower {option('rounds')}, or leave it out")
        self.problem = problem
        self.per_score = Fraction(1, len(runs))
        self._runs = runs
        self._needed = problem.model.needs(runs, key)
        if problem.random_seeds:
            rng, nodes = np.random.default_rng(key), len(problem.graph)
            for needs in self._needed.reshape(len(runs), nodes):
                needs[rng.choice(nodes, problem.random_seeds, replace=False)] = 0
        self._worth = problem.action.sign * problem.values

    def another(self, effort: Effort) -> "ThresholdOracle":
        return ThresholdOracle(self.problem, self._runs, effort.next_key())

    def scorer(self, chosen: Ids) -> Scorer:
        problem, lists = self.problem, self.problem.graph.sorted_outgoing
        seeds, blocked = problem.action.applied(problem.seeds, chosen)
        blockers = blocked if problem.action is BLOCKING else None
        if problem.model.deadline is None:
            return Closure(lists, self._needed, self._worth, seeds, blockers)
        return TimedClosure(lists, self._needed, self._worth, seeds, blockers, problem.model.deadline)
