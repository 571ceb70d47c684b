"""Dropping the seeds of a target set that the others would reach anyway, lowest degree first."""

from dataclasses import dataclass
from functools import partial

import numpy as np

from knockon._data.arrays import Ids
from knockon.networks.choosing.closures import Closures, has_fixed_rule
from knockon.networks.choosing.effort import SLICE, Effort, Meter
from knockon.networks.choosing.problem import Problem, Solution


@dataclass(frozen=True)
class Pruning:
    """Testing a seed costs the part of the cascade that leant on it, which can be all of it."""

    def suits(self, problem: Problem, effort: Effort) -> bool:
        return has_fixed_rule(problem)

    def __call__(self, problem: Problem, start: Solution, effort: Effort) -> Solution:
        (seeds,) = effort.run([partial(pruned, Closures(problem), start.nodes)])
        return problem.improved(start, seeds, len(seeds))


def pruned(closures: Closures, seeds: Ids, meter: Meter, until: float = 1.0) -> Ids:
    """It ends once every seed was tested, or once that share of the meter's allowance is used."""
    degrees = closures.problem.graph.outgoing.lengths
    seeds = seeds[np.argsort(degrees[seeds], kind="stable")]
    closure = closures.of(seeds)
    tested = 0
    while tested < len(seeds) and meter.used < until:
        tested = closure.prune(seeds, tested, SLICE, meter.stop.flag)
        meter.spent += closure.take_work()
    return seeds[seeds >= 0]
