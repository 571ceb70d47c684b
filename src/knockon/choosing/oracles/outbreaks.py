"""Scoring blockers under a simple contagion, on runs that are made again at each look."""

import math
from dataclasses import dataclass
from fractions import Fraction
from itertools import count

from knockon._data.arrays import Ids
from knockon._kernels.diffusion.runs import LiveEdgeRuns
from knockon._kernels.oracles.outbreaks import Outbreaks
from knockon.choosing.objective import UNLIMITED
from knockon.choosing.oracles.margins import MarginSample
from knockon.choosing.problem import Problem
from knockon.networks.models.base import Model, Setting

_FEWEST_RUNS = 4
_MOST_RUNS = 20_000  # from known cases, which puts a mean within a percent or so
_MOST_FIRST_CASES = 200_000  # from random ones, in all runs together,
_CASES_PER_NODE = 4  # or this many for each node if that is more
_MEAN_SCALE = 2**20  # a mean is scored in parts of this; values under a random model leave room for it
_GOLDEN_SHARE = 0.618  # steps of this share of the nodes spread out evenly, however few are taken


@dataclass(frozen=True)
class Timing:
    """Whether it matters when a node is told, whether news comes at fixed contacts, and the last round that counts."""

    time_matters: bool
    has_contacts: bool
    last_round: int


class OutbreakSample(MarginSample):
    """A sample of as many runs of a simple contagion as take this `work`. To weigh all nodes costs a few times that."""

    def __init__(self, problem: Problem, model: Model, work: float, key: int) -> None:
        nodes, cases = len(problem.graph), problem.random_seeds
        self.problem = problem
        self.work = int(min(work, UNLIMITED))
        self.fewest_runs = self.most_runs = self.scale = 1
        if problem.is_random:
            self.fewest_runs, self.scale = _FEWEST_RUNS, _MEAN_SCALE
            self.most_runs = max(_MOST_FIRST_CASES, _CASES_PER_NODE * nodes) // cases if cases else _MOST_RUNS
        self.per_score = Fraction(1, self.scale)
        self.stride = next(step for step in count(int(_GOLDEN_SHARE * nodes)) if math.gcd(step, nodes) <= 1)
        has_contacts = model.graph.contacts is not None
        self.timing = Timing(has_contacts or model.deadline is not None, has_contacts, model.periods.horizon)
        self.most_news = model.graph.size
        self.try_work = math.ceil(model.run_work(1))
        self._model = model
        self._setting = Setting(key, problem.seeds, random_seeds=cases)

    def resized(self, work: float, key: int) -> "OutbreakSample":
        return OutbreakSample(self.problem, self._model, work, key)

    def scorer(self, chosen: Ids) -> Outbreaks:
        return self._scorer(chosen, with_margins=False)

    def scorer_with_margins(self, blocked: Ids) -> Outbreaks:
        return self._scorer(blocked, with_margins=True)

    def _scorer(self, blocked: Ids, with_margins: bool) -> Outbreaks:
        runs = self._model.runner(self._setting)
        assert isinstance(runs, LiveEdgeRuns)
        return Outbreaks(runs, self, self.problem.values, blocked, with_margins)
