"""The best choice for a budget, by simulated annealing of swaps: one chosen node makes way for another."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from itertools import cycle, islice
from typing import NamedTuple

from knockon._data.arrays import Ids
from knockon._kernels.oracles.scorer import Scorer
from knockon._kernels.search.swaps import Swapper
from knockon.choosing.effort import SLICE, Effort
from knockon.choosing.problem import Problem, Solution
from knockon.choosing.solvers.degree import plain_choices
from knockon.networks.graph import NOBODY

_TEMPERATURE_FALL = 10  # over one annealing
_FEWEST_STEPS = 50  # temperatures in one annealing, however short


class Scored(NamedTuple):
    score: int
    nodes: Ids


@dataclass(frozen=True)
class SwapAnnealing:
    """A first batch of annealings explores from every start, and a second refines the best that it found.

    The starts are the best solution so far and the plain choices, since the best start need not end best.
    Guarantee: none beyond the start. Cost: a swap costs the edges of the nodes that it unsettles.
    """

    heats: tuple[float, ...] = (0.2, 0.6, 0.05, 1.5)  # first temperatures, as shares of a chosen node's mean gain
    exploring_share: float = 0.4  # of the effort, for the first batch
    leaders: int = 2  # how many choices the second batch starts from

    def supports(self, problem: Problem) -> bool:
        return problem.has_fixed_rule and problem.objective.fills_budget and problem.has_unit_costs

    def __call__(self, problem: Problem, start: Solution, effort: Effort) -> Solution:
        goal = problem.objective.sign * int(start.bound)
        baseline = problem.oracle.scorer(NOBODY).score

        def batch(starts: list[Scored], tasks: int, share: float) -> list[Scored]:
            plans = islice(zip(cycle(starts), cycle(self.heats)), tasks)
            return effort.run(
                [partial(_anneal, problem, one.nodes, baseline, goal, heat) for one, heat in plans], share
            )

        distinct = {tuple(sorted(nodes.tolist())): nodes for nodes in [start.nodes, *plain_choices(problem)]}
        found = _best_first([Scored(problem.oracle.scorer(nodes).score, nodes) for nodes in distinct.values()])
        tasks = effort.task_count(len(self.heats))
        found = _best_first(found + batch(found, max(tasks, len(self.heats)), self.exploring_share))
        if found[0].score < goal:
            found = _best_first(found + batch(found[: self.leaders], tasks, effort.left))
        return problem.improved(start, found[0].nodes, abs(found[0].score))


def _anneal(problem: Problem, start: Ids, baseline: int, goal: int, heat: float, effort: Effort) -> Scored:
    """Return the best choice met while cooling over the allowance, or the first that scores the goal.

    The first temperature is `heat` times what a chosen node adds on average to the `baseline` score.
    """
    chosen, best = start.copy(), start.copy()
    closure = problem.oracle.scorer(start)
    swapper = Swapper(closure, problem.graph.sorted_outgoing, problem.by_degree, chosen, best, effort.stop.flag)

    def temperature() -> float:
        mean_gain = max(swapper.record - baseline, 1) / len(chosen)
        return float(heat * mean_gain / _TEMPERATURE_FALL**effort.used)

    effort.spend(problem.graph.size)
    swap_until(goal, swapper, closure, temperature, effort)
    return Scored(swapper.record, best)


def swap_until(goal: int, swapper: Swapper, scorer: Scorer, temperature: Callable[[], float], effort: Effort) -> None:
    """Swap until the swapper's record is the goal or the effort is over. The temperature is asked for at each step."""
    step_work = int(min(SLICE, 1 + effort.work / _FEWEST_STEPS))
    while not effort.is_over and swapper.record < goal:
        swapper.swap(temperature(), goal, step_work, effort.next_key())
        effort.spend(scorer.take_work())


def _best_first(found: list[Scored]) -> list[Scored]:
    return sorted(found, key=lambda one: -one.score)
