"""Dropping the seeds without which the target is still reached, lowest degree first."""

from dataclasses import dataclass
from functools import partial

from knockon._data.arrays import Ids
from knockon.networks.choosing.closures import scoring_of
from knockon.networks.choosing.effort import Effort, Meter
from knockon.networks.choosing.problem import Problem, Solution
from knockon.networks.choosing.scoring import Scoring
from knockon.networks.choosing.selection import Selection


@dataclass(frozen=True)
class Pruning:
    """Testing a seed costs the part of the cascade that leant on it, which can be all of it."""

    def suits(self, problem: Problem, effort: Effort) -> bool:
        return problem.is_scored

    def __call__(self, problem: Problem, start: Solution, effort: Effort) -> Solution:
        return problem.with_cheapest(start, effort.run([partial(pruned, problem, scoring_of(problem), start.nodes)]))


def pruned(problem: Problem, scoring: Scoring, seeds: Ids, meter: Meter, until: float = 1.0) -> Ids:
    """It ends once every seed was tested, or once that share of the meter's allowance is used."""
    seeds = problem.by_falling_degree(seeds[::-1])[::-1].copy()
    selection = Selection(problem, scoring, seeds, meter)
    selection.drop_needless(seeds, until)
    return selection.nodes
