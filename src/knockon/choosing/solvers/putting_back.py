"""Blockers by working backwards from dismantling: block everyone, and put back whoever adds least to the clusters.

This is the greedy reinsertion of Braunstein, Dall'Asta, Semerjian and Zdeborová ("Network dismantling", PNAS 2016), on
several sampled worlds at once.
"""

from dataclasses import dataclass
from functools import partial

from knockon._data.arrays import Array, Ids
from knockon.choosing.action import BLOCKING
from knockon.choosing.effort import Effort
from knockon.choosing.oracles.clusters import ClusterSample, Exposures, UndirectedEdges
from knockon.choosing.problem import Problem, Solution
from knockon.networks.models.probability import under_luck


@dataclass(frozen=True)
class PuttingBack:
    """Blocks every candidate, and releases the least harmful until the budget is kept.

    Clusters know nothing of directions, deadlines or thresholds, so it tries several stand-ins and keeps the best.

    Guarantee: none. Cost: about ten passes over the worlds for each try.
    """

    luck: tuple[float, ...] = (1, 0.6, 1.6, 0.3)  # powers of each edge's chance of failure, one for each try
    strays: float = 1  # first cases anywhere beside the known ones, which keep far clusters from growing unseen
    worlds: int = 32
    passes: int = 12  # over its worlds, that the effort of a try should allow

    def supports(self, problem: Problem) -> bool:
        return problem.action is BLOCKING and problem.objective.fills_budget and problem.can_be_scored

    def __call__(self, problem: Problem, start: Solution, effort: Effort) -> Solution:
        chances = problem.model.edge_chances()
        is_certain = bool(((chances == 0) | (chances == 1)).all())
        lucks = self.luck[:1] if is_certain or ClusterSample.is_exact_for(problem) else self.luck
        tasks = [partial(self._try, problem, under_luck(chances, luck)) for luck in lucks]
        return problem.with_best(start, effort.run(tasks), effort)

    def _try(self, problem: Problem, chances: Array, effort: Effort) -> Ids:
        """Return the blockers left after releasing the least harmful, if the edges are live with these chances."""
        if effort.is_out_of_time:
            return problem.fitted(problem.by_degree)
        edges = UndirectedEdges.of(problem.graph, chances)
        work = min(effort.work / self.passes, self.worlds * effort.scale * edges.world_work(len(problem.graph)))
        sample = ClusterSample(problem, edges, Exposures.of(problem, self.strays), work, effort.next_key())
        return problem.filled_up(sample.cut_down(problem.by_degree[::-1].copy(), effort))
