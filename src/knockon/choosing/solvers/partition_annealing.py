"""The critical node problem: blockers that leave the fewest pairs connected, by annealing a partition.

The moves are those of searches for a vertex separator (Benlic and Hao, IJCAI 2013), with any number of parts.
"""

import math
from dataclasses import dataclass
from functools import partial
from itertools import cycle, islice

import numpy as np

from knockon._data.arrays import Ids
from knockon._kernels.search.partition import PartitionAnnealer
from knockon.choosing.effort import CALL_WORK, SLICE, Effort
from knockon.choosing.oracles.clusters import ClusterSample
from knockon.choosing.problem import Problem, Solution
from knockon.choosing.solvers.pricing import Pricing


@dataclass(frozen=True)
class PartitionAnnealing:
    """Runs short coolings from several heats, and then long ones from the heat that did best.

    Guarantee: none beyond the start. Cost: a move costs one node's edges, and a sweep about two passes over the
    network.
    """

    heats: tuple[float, ...] = (0.2, 0.35, 0.6, 1.0)  # first temperatures, as shares of a blocker's price
    last_heat: float = 0.06
    steering: float = 0.01  # the share by which the price moves in a sweep
    trial_share: float = 0.25  # of the effort
    end: float = 0.97  # the share of a cooling at which moving ends; the rest fits the blockers to the budget
    fewest_steps: int = 50  # temperatures in one cooling
    tasks: int = 2  # side by side

    def supports(self, problem: Problem) -> bool:
        oracle = problem.scoring
        is_one_world = isinstance(oracle, ClusterSample) and oracle.edges.are_certain
        return is_one_world and problem.objective.fills_budget and problem.model.is_one_enough

    def __call__(self, problem: Problem, start: Solution, effort: Effort) -> Solution:
        def cool(best: Solution, heats: list[float], share: float) -> tuple[Solution, list[float]]:
            found = effort.run([partial(self._cool, problem, best.nodes, heat) for heat in heats], share)
            reaches = list(map(problem.oracle.reach_of, found))
            return problem.improved(best, found[int(np.argmin(reaches))], min(reaches)), reaches

        best, reaches = cool(start, list(self.heats), self.trial_share)
        ranked = [self.heats[at] for at in np.argsort(reaches, kind="stable")]
        return cool(best, list(islice(cycle(ranked[:2]), effort.task_count(self.tasks))), effort.left)[0]

    def _cool(self, problem: Problem, start: Ids, heat: float, effort: Effort) -> Ids:
        sample = problem.oracle
        assert isinstance(sample, ClusterSample)
        harms = -sample.look(start, effort).changes[start]
        pricing = Pricing.of(problem, max(float(np.quantile(harms, 0.1)), 1) if len(start) else 1, effort)
        is_blocked = np.zeros(len(problem.graph), np.uint8)
        is_blocked[start] = True
        annealer = PartitionAnnealer(problem.graph.sorted_outgoing, sample.exposures, start, pricing, is_blocked)
        annealer.record = math.inf
        step_work = int(min(SLICE, 1 + effort.work / self.fewest_steps))
        while effort.used < self.end:
            annealer.anneal(heat * (self.last_heat / heat) ** (effort.used / self.end), self.steering, step_work)
            effort.spend(annealer.take_work() + CALL_WORK)
        return sample.grown(np.flatnonzero(is_blocked).astype(np.int32), effort)
