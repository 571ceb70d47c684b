"""Scoring choices under any model, by running the same cascades again (Kempe, Kleinberg and Tardos, 2003)."""

from fractions import Fraction

import numpy as np

from knockon._data.arrays import Ids
from knockon._kernels.oracles.monte_carlo import MonteCarloScorer
from knockon._kernels.oracles.scorer import Scorer
from knockon.choosing.action import BLOCKING
from knockon.choosing.effort import Effort
from knockon.choosing.oracles.sample import Sample
from knockon.choosing.problem import Problem


class MonteCarloOracle(Sample):
    """An oracle that repeats a fixed set of runs for every choice, and so serves any model. A change costs them all."""

    def __init__(self, problem: Problem, runs: int, key: int) -> None:
        self.problem = problem
        self.per_score = Fraction(1, runs)
        self._runs = runs
        self._key = key

    def another(self, effort: Effort) -> "MonteCarloOracle":
        return MonteCarloOracle(self.problem, self._runs, effort.next_key())

    def promising_first(self, nodes: Ids, scorer: Scorer) -> Ids:
        """Sort nodes by the scorer's rough guess at their worth, times their degree, for their cost."""
        assert isinstance(scorer, MonteCarloScorer)
        promise = np.asarray(scorer.promise)[nodes] * self.problem.graph.outgoing.lengths[nodes]
        return nodes[np.argsort(-self.problem.per_cost(promise, nodes), kind="stable")]

    def scorer(self, chosen: Ids) -> MonteCarloScorer:
        problem, model = self.problem, self.problem.model
        work = model.run_work(0), model.run_work(1) - model.run_work(0)
        runs = problem.runner(self._key)
        return MonteCarloScorer(runs, self._runs, problem.values, chosen, problem.action is BLOCKING, *work)
