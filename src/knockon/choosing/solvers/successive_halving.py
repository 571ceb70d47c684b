"""Few choices under a random model: try them all on the same runs, and give the runs to those still in the race.

Jamieson and Talwalkar, "Non-stochastic best arm identification and hyperparameter optimization", AISTATS 2016.
"""

import math
from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np

from knockon._data.arrays import Array, Ids, first_true
from knockon.choosing.effort import Effort
from knockon.choosing.oracles.trials import Trials, one_choice
from knockon.choosing.problem import Problem, Solution
from knockon.choosing.solvers.fresh_runs import likely_floors
from knockon.networks.simulation.intervals import FEW_RUNS, Moments


@dataclass(frozen=True)
class SuccessiveHalving:
    """Races all the choices in heats, and drops the worse ones after each.

    A run is reckoned as a whole pass over the network. It seldom is one, so a race may plan for more work.

    Guarantee: the best choice, with a chance that grows with the runs. Cost: log2(choices) heats of equal work.
    """

    work_factor: float = 4
    least_work: float = 100_000_000  # at the default effort, so that close choices on a tiny network are told apart
    most_choices: int = 20_000  # beyond these, Python's part outweighs the runs
    fewest_runs: int = 8  # for each choice, in the first heat
    most_runs: int = 100_000  # in all
    errors: float = 3.5  # standard errors by which a choice must be behind to drop out early

    def supports(self, problem: Problem) -> bool:
        is_usual = problem.has_target or problem.objective.fills_budget
        is_unsampled = problem.is_random and not problem.can_be_scored
        return is_usual and is_unsampled and self._choice_count(problem) <= self.most_choices

    def __call__(self, problem: Problem, start: Solution, effort: Effort) -> Solution:
        count = self._choice_count(problem)
        if self._heat_runs(problem, effort, count, count) < self.fewest_runs:
            return start
        is_for_target = problem.has_target
        budget = int(start.value) if is_for_target else problem.budget
        choices = list(_choices(problem, budget, only_full=not is_for_target and problem.model.is_monotone))
        if not is_for_target and not problem.model.is_monotone:
            choices.sort(key=len, reverse=True)  # a budget is left unspent only where that is better
        trials = Trials(problem, list(map(one_choice, choices)), effort.key, effort)
        entrants = len(choices)
        heats = math.ceil(math.log2(entrants + 1))
        for heat in range(heats):
            heat_runs = self._heat_runs(problem, effort, entrants, len(choices))
            trials.run_until(min(trials.runs + heat_runs, self.most_runs))
            effort.report((heat + 1) / heats)
            if is_for_target:
                kept = self._near_target(problem, choices, trials.moments)
            else:
                kept = self._leaders(problem, trials.moments)
            trials.keep(kept)
            choices = [choices[at] for at in kept]
            if len(choices) <= 1 or effort.is_out_of_time:
                break
        if trials.runs < FEW_RUNS and effort.is_out_of_time and start.exists:
            return start
        if not is_for_target:
            return replace(start, nodes=choices[0], value=float(trials.moments.means[0]), floor=None)
        enough = first_true(likely_floors(problem, trials.moments, 0) >= problem.target)
        if enough is None:
            return start
        return replace(start, nodes=choices[enough], value=problem.cost_of(choices[enough]))

    def _choice_count(self, problem: Problem) -> float:
        """Return an upper limit on the choices that would race. It stops counting once they are far too many."""
        candidates, too_many = len(problem.candidates), self.most_choices.bit_length()
        if problem.has_target:
            return 1 << min(candidates, too_many)
        if problem.model.is_monotone:
            return problem.choices_within(problem.budget)
        largest = min(problem.most_within(problem.budget), too_many)
        return sum(math.comb(candidates, size) for size in range(largest + 1))

    def _heat_runs(self, problem: Problem, effort: Effort, choices: float, left: float) -> int:
        """Return how many runs each of the `left` choices gets in a heat, if all heats of the race get equal work."""
        work = effort.work * self.work_factor
        if effort.seconds is None:
            work = max(work, self.least_work * effort.multiple)
        heat_work = work / math.ceil(math.log2(choices + 1))
        return max(1, int(heat_work / left / problem.model.run_work()))

    def _doubts(self, moments: Moments) -> Array:
        """Return how far off each mean might be, which is infinite while the runs are few."""
        return np.full(len(moments.means), math.inf) if moments.runs < FEW_RUNS else self.errors * moments.errors

    def _leaders(self, problem: Problem, moments: Moments) -> Array:
        """Return the indexes of the better half of the choices, best first, without those that are surely behind."""
        scores, doubts = problem.objective.sign * moments.means, self._doubts(moments)
        order = np.argsort(-scores, kind="stable")[: (len(scores) + 1) // 2]
        return np.compress((scores + doubts)[order] >= (scores - doubts)[order[0]], order)

    def _near_target(self, problem: Problem, choices: list[Ids], moments: Moments) -> Array:
        """Return the indexes of choices that may reach the target, cheapest first, up to one that surely does."""
        order = np.lexsort((-moments.means, np.array(list(map(problem.cost_of, choices)))))
        order = order[(moments.means + self._doubts(moments))[order] >= problem.target]
        sure = first_true(moments.lows(0, self.errors)[order] >= problem.target)
        return order if sure is None else order[: sure + 1]


def _choices(problem: Problem, budget: int, only_full: bool) -> Iterator[Ids]:
    """Yield every choice within the budget or, if `only_full`, those beside which no other candidate would fit."""
    pool = problem.by_degree.tolist()
    costs = problem.costs[problem.by_degree].tolist()
    cost_from = np.append(np.cumsum(costs[::-1])[::-1], 0).tolist()
    # A partial choice is its nodes, the next place in the pool, what is left to spend, and the least cost passed over.
    partial: list[tuple[list[int], int, int, float]] = [([], 0, budget, math.inf)]
    while partial:
        nodes, first, room, passed_over = partial.pop()
        for at in range(first, len(pool)):
            if only_full and cost_from[at] + passed_over <= room:
                break
            if costs[at] <= room:
                partial.append(([*nodes, pool[at]], at + 1, room - costs[at], passed_over))
            passed_over = min(passed_over, costs[at])
        if not only_full or passed_over > room:
            yield np.array(nodes, np.int32)
