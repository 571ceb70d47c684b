"""Bounds that come from counting, in about the time of a cascade."""

from dataclasses import dataclass

import numpy as np

from knockon._data.arrays import Ids, edge_sources
from knockon.choosing.action import BLOCKING
from knockon.choosing.effort import Effort
from knockon.choosing.problem import Problem
from knockon.choosing.residual import ResidualThresholds
from knockon.networks.graph import NOBODY, Components


@dataclass(frozen=True)
class SureSeeds:
    """A lower bound on the cost of a target: the cost of the nodes that must be seeds."""

    def supports(self, problem: Problem) -> bool:
        return problem.has_target and problem.has_fixed_rule

    def __call__(self, problem: Problem, effort: Effort) -> float:
        return problem.cost_of(sure_seeds(problem, problem.target))


def sure_seeds(problem: Problem, target: float) -> Ids:
    """Return the candidates who must believe for this target to be met, and can do so only as seeds."""
    if not problem.has_fixed_rule:
        return NOBODY
    is_sure = problem.residual.are_beyond_help & (problem.values > problem.total_value - target)
    return problem.by_degree[is_sure[problem.by_degree]]


@dataclass(frozen=True)
class EdgeCount:
    """A lower bound on the number of seeds that reach everyone, from counting edges.

    An edge helps only the later of its two ends. So the seeds must make up for what all nodes need beyond the edges.
    It is for a core, in which every component needs a seed.

    Ackerman, Ben-Zwi and Wolfovitz, "Combinatorial model and bounds for target set selection", 2010.
    """

    def supports(self, problem: Problem) -> bool:
        return problem.is_target_set and problem.is_reduced

    def __call__(self, problem: Problem, effort: Effort) -> float:
        graph = problem.graph
        needs = -(-problem.residual.deficits // np.maximum(graph.heaviest_weights, 1))  # in neighbours
        needs = np.minimum(needs, len(graph))
        components = Components.of(graph)
        lacking = components.totals(needs) - components.totals(np.diff(graph.links.offsets)) // 2
        numbers = edge_sources(components.starts)
        neediest_first = needs[components.members][np.lexsort((-needs[components.members], numbers))]
        before = np.cumsum(neediest_first) - neediest_first
        is_needed = before - before[components.starts[numbers]] < np.maximum(lacking, 1)[numbers]
        return int(is_needed.sum())


@dataclass(frozen=True)
class SureBelievers:
    """A lower bound on the reach that blockers leave, from the nodes that believe unless they are blocked themselves.

    Those are the nodes that the seeds convince directly, and those who would still have enough support from such nodes
    if every blocker took their heaviest neighbour away.
    """

    def supports(self, problem: Problem) -> bool:
        return problem.action is BLOCKING and problem.has_fixed_rule and problem.objective.fills_budget

    def __call__(self, problem: Problem, effort: Effort) -> float:
        model = problem.fixed_model
        graph, blockers = problem.graph, problem.most_within(problem.budget)
        rounds = model.spread(problem.seeds).rounds
        is_sure = (rounds == 0) | (rounds == 1)
        if model.deadline is None:
            lost = np.minimum(blockers, graph.totals // np.maximum(graph.heaviest_weights, 1) + 1)
            cautious = ResidualThresholds.of(graph, model.needed.capped(np.int64) + lost * graph.heaviest_weights)
            is_sure = cautious.after(np.flatnonzero(is_sure).astype(np.int32)).deficits <= 0
        blockable = np.sort(problem.values[problem.candidates[is_sure[problem.candidates]]])[::-1]
        return int(problem.values[is_sure].sum() - blockable[:blockers].sum())
