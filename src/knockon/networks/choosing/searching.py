"""From a campaign's problems to a record of the choice: search each part, and then replay the whole."""

import math
import time
from dataclasses import dataclass
from functools import cached_property, partial

import numpy as np

from knockon._data.arrays import Array, Ids
from knockon._notices import notify
from knockon.networks.choosing.campaign import Allowance, Campaign
from knockon.networks.choosing.effort import Effort
from knockon.networks.choosing.problem import Goal, Problem, Solution
from knockon.networks.choosing.schedule import solve
from knockon.networks.experiment import Experiment, SimulationRecord
from knockon.networks.graph import NOBODY
from knockon.networks.models.threshold import CascadeRecord, ThresholdModel
from knockon.networks.tally import Tally

Replay = CascadeRecord | SimulationRecord

# A replay under a random model.
_FIRST_RUNS = 50
_MOST_RUNS = 1000
_LARGE_CASCADE = 1000  # believers on average
_ENOUGH_PRECISION = 0.015  # half the width of the 95% interval, as a share of the mean
_REPLAY_SHARE = 0.1  # of the time
_GRACE_SECONDS = 0.1  # that a replay gets even when time is up


@dataclass(frozen=True)
class ChoiceRecord:
    """`replay` is what comes of the choice, found apart from the search. `before` is that without blockers."""

    campaign: Campaign
    problems: list[Problem]
    solutions: list[Solution]
    replay: Replay
    before: Replay | None
    allowance: Allowance

    @property
    def goal(self) -> Goal:
        return self.problems[0].goal

    @cached_property
    def nodes(self) -> Ids:
        """By part, and within one in the network's order."""
        return self.campaign.whole([np.sort(solution.nodes) for solution in self.solutions])

    @property
    def runs(self) -> int:
        return 1 if isinstance(self.replay, CascadeRecord) else self.replay.tally.runs

    @property
    def optimal(self) -> bool:
        return all(solution.optimal for solution in self.solutions)

    @property
    def cost(self) -> float:
        costs = self.campaign.plan.costs
        return costs.as_typed(int(costs.whole[self.nodes].sum()))

    @property
    def value(self) -> float:
        return self.value_in(self.replay)

    def value_in(self, replay: Replay) -> float:
        return self.campaign.plan.values.as_typed(sum(self.values_by_part(replay)))

    def values_by_part(self, replay: Replay) -> list[float]:
        """The value that is reached, in its units."""
        values = self.campaign.plan.values.whole * chances(replay)
        return [values[part.members].sum().item() for part in self.campaign.parts]

    @property
    def bound(self) -> float:
        plan = self.campaign.plan
        if self.goal is Goal.CHEAPEST:
            return plan.costs.as_typed(sum(int(solution.bound) for solution in self.solutions))
        return plan.values.as_typed(sum(self._proved_or([solution.bound for solution in self.solutions])))

    @property
    def certified_ratio(self) -> float | None:
        """The share of the best possible reach that the choice has at least, with high confidence."""
        if not all(solution.optimal or solution.floor is not None for solution in self.solutions) or not self.bound:
            return None
        floor = sum(self._proved_or([solution.floor or 0 for solution in self.solutions]))
        return min(1.0, self.campaign.plan.values.as_typed(floor) / self.bound)

    def _proved_or(self, figures: list[float]) -> list[float]:
        """For each part, the value of a choice that is proved the best, and else this figure."""
        parts = zip(self.solutions, self.values_by_part(self.replay), figures, strict=True)
        return [value if solution.optimal else figure for solution, value, figure in parts]


def chances(replay: Replay) -> Array:
    """Each node's chance of believing."""
    return replay.rounds >= 0 if isinstance(replay, CascadeRecord) else replay.tally.probabilities


def search(campaign: Campaign, problems: list[Problem], allowance: Allowance, effort: Effort) -> ChoiceRecord:
    searching = effort.part(1 if campaign.is_exact else 1 - _REPLAY_SHARE)
    solutions = campaign.in_each_part([partial(solve, problem) for problem in problems], searching)
    if effort.stop.is_set():
        notify("the search was interrupted; this is the best that it had found")
    chosen = campaign.whole([solution.nodes for solution in solutions])
    if problems[0].is_blocking:
        before = replayed(campaign, campaign.seeds, NOBODY, allowance, effort.part(effort.left / 2))
        replay = replayed(campaign, campaign.seeds, chosen, allowance, effort, like=before)
    else:
        before = None
        replay = replayed(campaign, np.append(campaign.seeds, chosen), NOBODY, allowance, effort)
    record = ChoiceRecord(campaign, problems, solutions, replay, before, allowance)
    if campaign.is_exact:
        _check_replay(record)
    return record


def replayed(
    campaign: Campaign, seeds: Ids, blocked: Ids, allowance: Allowance, effort: Effort, like: Replay | None = None
) -> Replay:
    """Under a random model, it has the runs of the replay that it is to be `like`; and fewer if time is up."""
    if isinstance(campaign.model, ThresholdModel):
        return campaign.model.spread(seeds, blocked)
    experiment = Experiment.of(campaign.model, allowance.rng, seeds, blocked)
    grace_ends = time.monotonic() + _GRACE_SECONDS

    def is_over() -> bool:
        return effort.is_out_of_time and time.monotonic() > grace_ends

    if isinstance(like, SimulationRecord):
        return experiment.run(like.tally.runs, effort.jobs, is_over=is_over)
    record = experiment.run(_FIRST_RUNS, effort.jobs, is_over=is_over)
    if record.tally.runs == _FIRST_RUNS and (more := _runs_for(record.tally) - _FIRST_RUNS) > 0:
        record.tally.add(experiment.run(more, effort.jobs, is_over=is_over, first_run=_FIRST_RUNS).tally)
    return record


def _runs_for(first: Tally) -> int:
    """Large cascades are slow to run, and often so alike that few are needed."""
    if first.mean < _LARGE_CASCADE:
        return _MOST_RUNS
    margin = (first.mean - first.interval[0]) / first.mean
    return min(_MOST_RUNS, _FIRST_RUNS * math.ceil((margin / _ENOUGH_PRECISION) ** 2))


def _check_replay(record: ChoiceRecord) -> None:
    """The replay shares no code with the searches, so it catches a fault in any of them."""
    values = record.values_by_part(record.replay)
    for problem, solution, value in zip(record.problems, record.solutions, values, strict=True):
        holds = value >= problem.target if problem.goal is Goal.CHEAPEST else value == solution.value
        if not holds:
            raise RuntimeError("the chosen nodes failed their replay, which is a fault in knockon")
