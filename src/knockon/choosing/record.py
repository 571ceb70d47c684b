"""All that is known of a choice: each group's solution, and the replay of them all."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from knockon._data.arrays import Ids
from knockon._support.messages import counted
from knockon.choosing.action import BLOCKING
from knockon.choosing.effort import Effort
from knockon.choosing.objective import Objective
from knockon.choosing.oracles.factory import oracle_for
from knockon.choosing.plan import Plan, in_each_group
from knockon.choosing.portfolio import solve
from knockon.choosing.problem import Problem, Solution
from knockon.choosing.replay import FOR_OUTBREAK, FOR_TARGET, USUAL, Replay, replayed
from knockon.choosing.unsearched import at_once_in_groups
from knockon.errors import notify
from knockon.networks.groups import Groups
from knockon.networks.simulation.intervals import Z_SURE

_REPLAY_SHARE = 0.1  # of the time, under a random model
_AMPLE_REPLAY_SECONDS = 2  # a replay seldom needs more, however long the search is
_FLOAT_NOISE = 1e-12  # the share by which a sum of chances may be off


@dataclass(frozen=True)
class Fairness:
    """The groups that a choice is fair to, and what comes of the `widest` choice, which ignores them."""

    groups: Groups
    widest: Replay


@dataclass(frozen=True)
class ChoiceRecord:
    """A finished search. `replay` is the spread with the chosen nodes, and `before` is that without any blockers.

    A search `was_timed` if the clock or Ctrl-C ended it, so that its `rng` may not repeat it.
    """

    plan: Plan
    problems: list[Problem]
    solutions: list[Solution]
    replay: Replay
    before: Replay | None
    rng: int
    jobs: int
    fairness: Fairness | None = None
    was_timed: bool = False

    @property
    def objective(self) -> Objective:
        """The first group's objective. Those of the others differ only in their budget or target."""
        return self.problems[0].objective

    @cached_property
    def nodes(self) -> Ids:
        """All the chosen nodes, group after group, and within a group in the network's order."""
        return self.plan.groups.joined([np.sort(solution.nodes) for solution in self.solutions])

    @property
    def optimal(self) -> bool:
        """Whether every group's choice is proved best, and no rounding of costs or values undoes the proof."""
        costs_are_kept = self.plan.costs.allows_proof or not self.objective.counts_cost
        return costs_are_kept and self.plan.values.allows_proof and all(found.optimal for found in self.solutions)

    @property
    def missed_targets(self) -> int:
        """The number of groups whose replay falls short of their target.

        Among several groups under a random model, some would by chance, so only a clear shortfall counts there.
        """
        reaches = np.array(self.reaches(self.replay), float)
        targets = np.array([problem.objective.target or 0 for problem in self.problems], float)
        if len(targets) > 1 and self.plan.is_random:
            unreached = np.maximum([problem.total_value for problem in self.problems] - targets, 0)
            targets -= Z_SURE * np.sqrt(targets * unreached / self.replay.runs)  # no reach in that range varies more
        return int((reaches < targets * (1 - _FLOAT_NOISE)).sum())

    @property
    def cost(self) -> float:
        costs = self.plan.costs
        return costs.as_typed(costs.total(self.nodes) / costs.unit)

    def value_in(self, replay: Replay) -> float:
        """Return the believers' total value in a replay, or its mean, on the user's scale."""
        return self.plan.values.as_typed((self.plan.values.whole * replay.chances).sum().item())

    def reaches(self, replay: Replay) -> list[float]:
        """Return the value that a replay reaches in each group, in whole units of value."""
        return self.plan.groups.totals(self.plan.values.whole * replay.chances)

    @property
    def bound(self) -> float:
        """The cost or value that no choice can beat, over all groups and on the user's scale."""
        bounds = [solution.bound for solution in self.solutions]
        if not self.objective.counts_cost:
            beside_groups = (self.plan.values.whole * self.replay.chances)[self.plan.groups.of_node < 0].sum().item()
            return self.plan.values.as_typed(sum(bounds) + beside_groups)
        return self.cost if self.optimal else self.plan.costs.as_typed(sum(map(int, bounds)))

    @property
    def has_bound(self) -> bool:
        """Whether the bound says more than was plain without a search."""
        pairs = zip(self.problems, self.solutions, strict=True)
        return any(solution.bound != problem.unsolved().bound for problem, solution in pairs)

    @property
    def certified_ratio(self) -> float | None:
        """The share of the best possible reach that the choice has at least, with high confidence."""
        if any(solution.floor is None for solution in self.solutions) or not self.bound:
            return None
        floor = sum(solution.floor or 0 for solution in self.solutions)
        return min(1.0, self.plan.values.as_typed(floor) / self.bound)


def search(plan: Plan, problems: list[Problem], rng: int, effort: Effort) -> ChoiceRecord:
    """Solve each group's problem, replay the chosen nodes, and return the record.

    Under a time limit it makes ever longer attempts and keeps the best, unless one is proved optimal.
    """
    best = None
    for attempt in effort.attempts():
        found = _solved(plan, problems, attempt.part(1 - _replay_share(plan, attempt)))
        groups = zip(plan.groups.members, problems, found, strict=True)
        latest = _with_replay(plan, problems, [_truly_affordable(plan, *group) for group in groups], rng, attempt)
        best = latest if best is None else _better_of(best, latest, attempt)
        if best.optimal:
            break
    assert best is not None
    unsearched = sum(solution.is_unsearched for solution in best.solutions)
    if effort.is_interrupted:
        notify("the search was interrupted; this is the best that it had found")
    elif len(best.solutions) > 1 and unsearched:
        notify(f"there was no time to search {counted(unsearched, 'group')}, where the best-connected were taken")
    return replace(best, was_timed=effort.is_timed)


def _replay_share(plan: Plan, effort: Effort) -> float:
    """Return the share of the effort that is kept back for the replay."""
    if not plan.is_random:
        return 0
    return _REPLAY_SHARE if effort.seconds is None else min(_REPLAY_SHARE, _AMPLE_REPLAY_SECONDS / effort.seconds)


def _better_of(earlier: ChoiceRecord, later: ChoiceRecord, effort: Effort) -> ChoiceRecord:
    """Return a record with each group's better solution from two attempts.

    Where values cannot be compared exactly, the later and longer attempt wins, unless it was cut short.
    """
    if later.plan.is_random or later.fairness is not None:
        return earlier if effort.is_interrupted else later
    groups = zip(later.problems, later.solutions, earlier.solutions, strict=True)
    solutions = [problem.better_of(one, other) for problem, one, other in groups]
    return _with_replay(later.plan, later.problems, solutions, later.rng, effort)


def _with_replay(
    plan: Plan, problems: list[Problem], solutions: list[Solution], rng: int, effort: Effort
) -> ChoiceRecord:
    """Run the spread again with the chosen nodes, and return the record of the choice.

    Blockers are also compared with blocking nobody, and a fair choice with the one that reaches most.
    """
    chosen, objective = plan.groups.joined([solution.nodes for solution in solutions]), problems[0].objective
    before = fairness = None
    if plan.action is BLOCKING:
        before = replayed(plan.experiment(rng), effort.part(effort.left / 2), FOR_OUTBREAK)
        replay = replayed(plan.experiment(rng, chosen), effort, FOR_OUTBREAK)
    elif plan.fair_groups is not None:
        replay = replayed(plan.experiment(rng, chosen), effort.part(effort.left / 2), FOR_TARGET)
        widest = chosen if solutions[0].widest is None else _within_budget(plan, solutions[0].widest)
        fairness = Fairness(plan.fair_groups, replayed(plan.experiment(rng, widest), effort, runs=replay.runs))
    else:
        replay = replayed(plan.experiment(rng, chosen), effort, USUAL if objective.target is None else FOR_TARGET)
    record = ChoiceRecord(plan, problems, solutions, replay, before, rng, effort.jobs, fairness)
    if not plan.is_random:
        _check_replay(record)
    return record


def _solved(plan: Plan, problems: list[Problem], effort: Effort) -> list[Solution]:
    """Return a solution for each group. A group that there is no time to search gets its highest degrees.

    Those are found first, so that little is left to do when time is up.
    """
    whole = plan.whole_problem(problems[0].objective)
    by_degree = at_once_in_groups(whole, plan.groups, problems) if len(problems) > 1 else None
    if by_degree is None:
        return in_each_group(solve, problems, effort)
    found = in_each_group(lambda problem, own: None if own.is_out_of_time else solve(problem, own), problems, effort)
    return [searched or unsearched for searched, unsearched in zip(found, by_degree, strict=True)]


def _within_budget(plan: Plan, nodes: Ids) -> Ids:
    """Return these nodes, less as many as it takes to keep the budget at the exact costs.

    Costs that were rounded down may hide that a choice is just over it. The cheapest rounded nodes go first.
    """
    costs = plan.costs
    while costs.is_rounded is not None and plan.budget is not None and costs.total(nodes) > plan.budget:
        rounded = nodes[costs.is_rounded[nodes]]
        nodes = nodes[nodes != rounded[costs.whole[rounded].argmin()]]
    return nodes


def _truly_affordable(plan: Plan, members: Ids, problem: Problem, found: Solution) -> Solution:
    """Return a group's solution, cut down to the budget at the costs that were given, and then scored again."""
    kept = _within_budget(plan, members[found.nodes])
    if len(kept) == len(found.nodes):
        return found
    nodes = plan.groups.places[kept]
    value = found.value
    if not problem.is_random:
        value = problem.objective.value(problem.cost_of(nodes), oracle_for(problem, Effort()).reach_of(nodes))
    return Solution(nodes, value, found.bound, is_estimate=problem.is_random, widest=found.widest)


def _check_replay(record: ChoiceRecord) -> None:
    """Raise RuntimeError if the replay does not confirm a solution's value, or shows it to be infeasible.

    The replay shares no code with the searches, so it catches a fault in any of them.
    """
    for problem, solution, reach in zip(record.problems, record.solutions, record.reaches(record.replay), strict=True):
        cost, objective = problem.cost_of(solution.nodes), problem.objective
        if not objective.is_feasible(cost, reach) or objective.value(cost, reach) != solution.value:
            raise RuntimeError("the chosen nodes failed their replay, which is a fault in knockon")
