"""Cutting a problem down to what is hard in it, without losing the optimum.

In target set selection, some nodes must be seeds, and some need never be. Settling those settles others in turn, which
solves any forest (Chen, "On the approximability of influence in social networks", 2009). What is left falls into
components, of which the small ones are solved exactly.
"""

from dataclasses import dataclass, replace
from functools import partial

import numpy as np

from knockon._data.arrays import Array, Ids, Int64s
from knockon._kernels.search import pieces
from knockon._kernels.search.peeling import Peeler
from knockon.choosing.action import BLOCKING
from knockon.choosing.effort import CALL_WORK, Effort
from knockon.choosing.objective import Cheapest
from knockon.choosing.problem import Problem, Solution, Solve
from knockon.networks.graph import Components, Graph
from knockon.networks.models.threshold import ThresholdModel
from knockon.networks.rule import Needed


@dataclass(frozen=True)
class Core:
    """A problem of its own, on the ascending `members` of a larger network. The `sure` seeds lie outside it."""

    problem: Problem
    members: Ids
    sure: Ids

    @classmethod
    def of(cls, problem: Problem) -> "Core":
        """Settle the nodes that must be seeds or need never be, and return the problem on the others."""
        graph, needed = problem.graph, problem.residual.open_needs()
        is_open, seeds = np.ones(len(graph), bool), np.empty(len(graph), np.int32)
        count = Peeler(graph.links, needed, is_open.view(np.uint8), seeds).reduce()
        return cls._among(graph, needed, is_open, seeds[:count])

    @classmethod
    def _among(cls, graph: Graph, needed: Int64s, is_open: Array, sure: Ids) -> "Core":
        """Return the core on the open nodes, in which all must be reached, beside the `sure` seeds."""
        members = np.flatnonzero(is_open).astype(np.int32)
        model = ThresholdModel(graph.induced(is_open), None, Needed(needed[members]))
        return cls(Problem.plain(model, Cheapest(target=len(members))), members, sure)

    def without_small_components(self, most_work: int, effort: Effort) -> "Core":
        """Solve small components exactly, within `most_work` each, and return the core that is left."""
        graph, needed = self.problem.graph, self.problem.residual.open_needs()
        is_open, is_seed = np.ones(len(graph), bool), np.zeros(len(graph), np.uint8)
        components = Components.of(graph)
        sizes, degrees = np.diff(components.starts), graph.outgoing.lengths
        solver = pieces.Pieces(graph.links, needed)
        for number in np.argsort(sizes, kind="stable").tolist():
            if sizes[number] > pieces.MOST_NODES or effort.is_over:
                break
            members = components[number]
            _, is_solved = solver.solve(members[np.argsort(degrees[members], kind="stable")], most_work, is_seed)
            is_open[members] = not is_solved
            effort.spend(solver.take_work() + CALL_WORK)
        if is_open.all():
            return self
        rest = self._among(graph, needed, is_open, np.append(self.sure, self.members[is_seed.view(bool)]))
        return replace(rest, members=self.members[rest.members])


@dataclass(frozen=True)
class Kernelization:
    """Settles the easy nodes and small components, and runs the portfolio on the core that is left.

    Guarantee: what holds for the core holds for the whole. Cost: linear, and a limited search of each small component.
    """

    solve: Solve
    exact_share: float = 0.5  # of the effort, that small components may take; they seldom need much of it
    most_work: int = 60_000_000  # for one of them: under half a second

    def supports(self, problem: Problem) -> bool:
        return problem.is_target_set and not problem.is_reduced

    def __call__(self, problem: Problem, start: Solution, effort: Effort) -> Solution:
        solve_small = partial(Core.of(problem).without_small_components, self.most_work)
        (core,) = effort.part(self.exact_share).run([solve_small])
        sure = len(core.sure)
        assert isinstance(problem.objective, Cheapest)
        objective = Cheapest(target=len(core.members), enough=max(problem.objective.enough - sure, 0))
        inner = replace(core.problem, objective=objective, wants_proof=problem.wants_proof, is_reduced=True)
        found = self.solve(inner, effort) if len(core.members) else Solution(core.members, 0, 0)
        best = problem.with_cheapest(start, [np.append(core.sure, core.members[found.nodes])])
        return problem.bounded(best, sure + found.bound)


@dataclass(frozen=True)
class AmongBelievers:
    """Runs the portfolio with only those candidates who would believe, since no others are worth blocking.

    If the budget is a number of blockers, any that are left over are then made up with others.

    Guarantee: what holds among those holds among all. Cost: one cascade.
    """

    solve: Solve

    def supports(self, problem: Problem) -> bool:
        is_usual = problem.action is BLOCKING and problem.objective.fills_budget
        return is_usual and problem.has_fixed_rule and not problem.is_reduced

    def __call__(self, problem: Problem, start: Solution, effort: Effort) -> Solution:
        believes = problem.fixed_model.spread(problem.seeds).rounds[problem.candidates] > 0
        among_believers = replace(problem, candidates=problem.candidates[believes], scoring=None, is_reduced=True)
        best = self.solve(among_believers, effort)
        return replace(best, nodes=problem.filled_up(best.nodes)) if problem.has_unit_costs else best
