"""Trying every choice, where there are few enough. This is what proves a small network's answer."""

from dataclasses import dataclass

import numpy as np

from knockon._data.arrays import Ids
from knockon._kernels.search.subsets import try_all
from knockon.choosing.action import BLOCKING
from knockon.choosing.effort import Effort
from knockon.choosing.oracles.trials import Trials, one_choice
from knockon.choosing.problem import Problem, Solution
from knockon.networks.graph import NOBODY
from knockon.networks.simulation.intervals import Z_SURE

MOST_WORK = 60_000_000  # under half a second, even if each choice took a whole pass over the network


@dataclass(frozen=True)
class ForcedChoice:
    """Answers a problem with nothing to decide: the seeds already meet the target, or all affordable nodes fit.

    Guarantee: optimal, as long as a further node never does harm. Cost: a cascade, or some runs for the bound.
    """

    runs: int = 1000

    def supports(self, problem: Problem) -> bool:
        is_sampled = problem.is_random and problem.can_be_scored
        return (problem.has_target or problem.objective.fills_budget) and problem.is_monotone and not is_sampled

    def __call__(self, problem: Problem, start: Solution, effort: Effort) -> Solution:
        if problem.has_target:
            return Solution(NOBODY, 0, 0) if problem.target <= problem.seeds_value else start
        affordable = problem.by_degree[problem.costs[problem.by_degree] <= problem.budget]
        if problem.cost_of(affordable) > problem.budget and problem.total_value > 0:
            return start
        nodes = problem.fitted(affordable)
        if not problem.is_random:
            return problem.improved(start, nodes).proved()
        trials = Trials(problem, [one_choice(nodes)], effort.key, effort)
        trials.run_until(min(self.runs, int(effort.work / problem.model.run_work())))
        low = trials.moments.lows(problem.seeds_value, Z_SURE).item()
        has_believers = len(nodes) or len(problem.seeds) or not problem.model.needs_seeds
        high = trials.moments.highs(problem.total_value if has_believers else 0, Z_SURE).item()
        bound, floor = (low, None) if problem.action is BLOCKING else (high, low)
        return Solution(nodes, trials.moments.means.item(), bound, is_estimate=True, floor=floor, is_forced=True)


@dataclass(frozen=True)
class EveryChoice:
    """The best choice for a budget, by a depth-first search.

    Guarantee: optimal. Cost: one change for each choice; it declines if that could be over MOST_WORK.
    """

    def supports(self, problem: Problem) -> bool:
        return problem.is_exact and problem.objective.fills_budget and problem.is_monotone

    def __call__(self, problem: Problem, start: Solution, effort: Effort) -> Solution:
        if not _can_try_all(problem, problem.budget):
            return start
        return problem.improved(start, *_best_within(problem, problem.budget)).proved()


@dataclass(frozen=True)
class CheaperSets:
    """Tries every set that costs less than the cheapest so far, for as long as that is quick.

    Guarantee: optimal, if it finishes. Cost: that of EveryChoice, for each improvement.
    """

    def supports(self, problem: Problem) -> bool:
        return problem.is_exact and problem.has_target and problem.is_monotone

    def __call__(self, problem: Problem, start: Solution, effort: Effort) -> Solution:
        best = start
        while not best.optimal and _can_try_all(problem, int(best.value) - 1) and not effort.is_interrupted:
            seeds, reach = _best_within(problem, int(best.value) - 1)
            if reach < problem.target:
                return best.proved()
            best = problem.with_cheapest(best, [seeds])
        return best


def _can_try_all(problem: Problem, budget: int) -> bool:
    """Tell whether every choice within this budget can be scored in no more than MOST_WORK."""
    passes = (problem.model.deadline or 1) if problem.has_fixed_rule else 1
    return problem.choices_within(budget) <= MOST_WORK / max(passes * problem.graph.size, 1)


def _best_within(problem: Problem, budget: int) -> tuple[Ids, int]:
    """Try every choice within this budget, and return the best with the value that it reaches."""
    pool = problem.by_degree[np.argsort(problem.costs[problem.by_degree], kind="stable")]
    best = np.empty(len(pool), np.int32)
    size, score = try_all(problem.oracle.scorer(NOBODY), pool, problem.costs[pool], budget, best)
    return best[:size], abs(score)
