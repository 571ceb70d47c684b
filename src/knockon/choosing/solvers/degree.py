"""The choices that anyone would think of, by degree. No search may do worse, and several start from them."""

from dataclasses import dataclass

import numpy as np

from knockon._data.arrays import Ids
from knockon._kernels.search.adaptive_degree import fill_by_adaptive_degree
from knockon.choosing.action import SEEDING
from knockon.choosing.bounds.counting import sure_seeds
from knockon.choosing.effort import Effort
from knockon.choosing.problem import Problem, Solution
from knockon.networks.graph import NOBODY


@dataclass(frozen=True)
class EnoughByDegree:
    """A first set that reaches the target: by falling degree, seed whoever does not believe yet.

    Guarantee: it meets the target. Cost: one cascade.
    """

    def supports(self, problem: Problem) -> bool:
        """Accept a target, unless gains never rise: greedy choice is then as quick and far better."""
        return problem.has_target and problem.can_be_scored and not problem.oracle.is_submodular

    def __call__(self, problem: Problem, start: Solution, effort: Effort) -> Solution:
        sets = [enough_by_degree(problem, problem.target)]
        if not problem.must_reach_all:
            sets.append(_enough_of(problem, adaptive_order(problem, len(problem.candidates)), problem.target))
        return problem.with_cheapest(start, sets)


@dataclass(frozen=True)
class TopDegrees:
    """The best of the `plain_choices` for a budget, and of the start filled up.

    Guarantee: it is no worse than the highest degrees. Cost: a few cascades.
    """

    def supports(self, problem: Problem) -> bool:
        """Accept a budget, unless gains never rise: greedy choice is then as quick and far better."""
        return not problem.has_target and problem.can_be_scored and not problem.oracle.is_submodular

    def __call__(self, problem: Problem, start: Solution, effort: Effort) -> Solution:
        return problem.with_best(start, [problem.filled_up(start.nodes), *plain_choices(problem)], effort)


def enough_by_degree(problem: Problem, target: float) -> Ids:
    """Return seeds that meet the target, taken by falling degree.

    Those who must be seeds anyway come first, since they may spare others.
    """
    return _enough_of(problem, problem.followed_by_others(sure_seeds(problem, target)), target)


def _enough_of(problem: Problem, order: Ids, target: float) -> Ids:
    """Seed each node in turn that does not believe yet, until the target is met."""
    return order[: problem.oracle.scorer(NOBODY).fill(order, problem.oracle.score_for(target))]


def top_degrees(problem: Problem) -> list[Ids]:
    """Return a choice of the highest degrees for their cost and, if costs differ, one of the highest outright."""
    orders = [problem.by_degree]
    if not problem.has_unit_costs:
        degrees = problem.graph.outgoing.lengths[problem.candidates]
        orders.append(problem.candidates[np.argsort(-degrees, kind="stable")])
    return [problem.fitted(order) for order in orders]


def adaptive_degrees(problem: Problem) -> Ids:
    """Take the highest degree for its cost again and again, and count no edge to a node that was taken."""
    return problem.fitted(adaptive_order(problem, 2 * problem.most_within(problem.budget)))


def adaptive_order(problem: Problem, count: int) -> Ids:
    """Return `count` candidates, each with the highest degree for its cost once edges to earlier ones are ignored."""
    favour = np.zeros(len(problem.graph))
    favour[problem.candidates] = problem.per_cost(np.ones(len(problem.candidates)), problem.candidates)
    order = np.empty(min(count, len(problem.candidates)), np.int32)
    fill_by_adaptive_degree(problem.graph.incoming, problem.graph.outgoing.lengths, favour, order)
    return order


def plain_choices(problem: Problem) -> list[Ids]:
    """Return some simple choices for the budget, by degree and by adaptive degree.

    A fixed rule adds one more: seeds that skip whoever believes already, or the earliest believers as blockers.
    """
    choices = [*top_degrees(problem), adaptive_degrees(problem)]
    if not problem.has_fixed_rule:
        return choices
    if problem.action is SEEDING:
        return [*choices, problem.filled_up(enough_by_degree(problem, problem.total_value))]
    rounds = problem.fixed_model.spread(problem.seeds).rounds
    by_round = problem.by_degree[np.argsort(rounds[problem.by_degree], kind="stable")]
    return [*choices, problem.fitted(by_round)]
