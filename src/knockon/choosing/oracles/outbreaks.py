"""Scoring blockers under a simple contagion, on runs that are made again at each look."""

import math
from dataclasses import dataclass
from fractions import Fraction

import numpy as np

from knockon._data.arrays import Ids
from knockon._kernels.diffusion.runs import LiveEdgeRuns
from knockon._kernels.oracles.outbreaks import Outbreaks
from knockon.choosing.oracles.margins import MarginSample
from knockon.choosing.problem import Problem
from knockon.networks.graph import NOBODY
from knockon.networks.models.base import Model, Setting

_FEWEST_RUNS = 8
_MOST_RUNS = 20_000  # from known cases, which puts a mean within a percent or so
_MOST_FIRST_CASES = 200_000  # from random ones, in all runs together, or a few for each node if that is more
_CASES_PER_NODE = 4


@dataclass(frozen=True)
class Timing:
    """Whether it matters when a node is told, whether news comes at fixed contacts, and the last round that counts."""

    time_matters: bool
    has_contacts: bool
    last_round: int


class OutbreakSample(MarginSample):
    """A sample of the runs of a `model` that is a simple contagion. A look costs about a few times their cascades.

    Random first cases go through the nodes in a shuffled order, so that each has its turn equally often.
    """

    def __init__(self, problem: Problem, model: Model, runs: float, key: int) -> None:
        nodes, cases = len(problem.graph), problem.random_seeds
        most_runs = max(_MOST_FIRST_CASES, _CASES_PER_NODE * nodes) // cases if cases else _MOST_RUNS
        self.problem = problem
        self.size = int(max(min(runs, most_runs), _FEWEST_RUNS)) if problem.is_random else 1
        self.per_score = Fraction(1, self.size)
        has_contacts = model.graph.contacts is not None
        self.timing = Timing(has_contacts or model.deadline is not None, has_contacts, model.periods.horizon)
        self.most_news = model.graph.size
        self.try_work = math.ceil(model.run_work(1))
        rng = np.random.default_rng(key)
        turns = [rng.permutation(nodes) for _ in range(math.ceil(self.size * cases / max(nodes, 1)))]
        self.first_cases = np.concatenate([NOBODY, *turns], dtype=np.int32)
        self._model = model
        self._setting = Setting(key, problem.seeds, random_seeds=cases)

    def resized(self, size: float, key: int) -> "OutbreakSample":
        return OutbreakSample(self.problem, self._model, size, key)

    def scorer(self, chosen: Ids) -> Outbreaks:
        return self._scorer(chosen, with_margins=False)

    def scorer_with_margins(self, blocked: Ids) -> Outbreaks:
        return self._scorer(blocked, with_margins=True)

    def _scorer(self, blocked: Ids, with_margins: bool) -> Outbreaks:
        runs = self._model.runner(self._setting)
        assert isinstance(runs, LiveEdgeRuns)
        return Outbreaks(runs, self, self.problem.values, blocked, with_margins)
