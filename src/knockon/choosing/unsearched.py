"""The answer for when no time is left to search: the highest degrees."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from knockon._data.arrays import Ids
from knockon.choosing.bounds.counting import sure_seeds
from knockon.choosing.effort import Effort
from knockon.choosing.oracles.factory import oracle_for
from knockon.choosing.problem import Problem, Solution
from knockon.choosing.selection import greedy
from knockon.choosing.solvers.degree import enough_by_degree
from knockon.networks.graph import NOBODY
from knockon.networks.groups import Groups

_AMPLE_LAYERED_NODES = 10_000_000  # nodes times rounds, whose oracle takes 80 MB


def at_once(problem: Problem, hint: Ids) -> Solution:
    """Return a solution without searching: the highest degrees, or a greedy choice where that is as quick.

    Under a random model without a sample, only the seeds themselves are counted as believers.
    """
    start = replace(problem.unsolved(), is_unsearched=True)
    if not problem.can_be_scored and not problem.is_random:
        problem = problem.scored_by(oracle_for(problem, Effort()))
    if problem.can_be_scored and problem.oracle.is_submodular:  # then greedy choice takes only a moment
        return greedy(problem, Effort()).offered_to(start)
    if not problem.has_target:
        nodes = problem.filled_up(hint)
        nodes = nodes[problem.objective.are_worth_adding(np.zeros(len(nodes)), problem.costs[nodes])]
        return problem.improved(start, nodes, None if problem.can_be_scored else 0)
    if problem.can_be_scored:
        return problem.with_cheapest(start, [enough_by_degree(problem, problem.target)])
    own_values = np.cumsum(np.append(problem.seeds_value, problem.values[problem.by_degree]))
    return problem.with_cheapest(start, [problem.by_degree[: np.searchsorted(own_values, problem.target)]])


def at_once_in_groups(whole: Problem, groups: Groups, problems: Sequence[Problem]) -> list[Solution] | None:
    """Do what `at_once` would for each group's problem, but in one pass, since thousands would take seconds.

    Returns None where the whole network is the harder to score: along contacts, or with a far deadline.
    """
    is_easy = whole.has_fixed_rule and len(whole.graph) * (whole.model.deadline or 0) <= _AMPLE_LAYERED_NODES
    if not (whole.is_random or is_easy):
        return None
    if not whole.has_target:
        order = groups.lists(whole.by_degree)
        is_worth_it = whole.objective.are_worth_adding(np.zeros(len(order.nodes)), whole.costs[order.nodes])
        chosen = order.where(order.fitting(whole.costs, max(problem.budget for problem in problems)) & is_worth_it)
        reaches = _sure_reaches(whole, groups, chosen.nodes)
        choices = chosen.split()
    else:
        reaches = [problem.target for problem in problems]
        choices = _enough_in_groups(whole, groups, reaches)
    return [
        problem.improved(replace(problem.unsolved(), is_unsearched=True), groups.places[nodes], reach)
        for problem, nodes, reach in zip(problems, choices, reaches, strict=True)
    ]


def _enough_in_groups(whole: Problem, groups: Groups, targets: list[float]) -> list[Ids]:
    """Return seeds for each group, taken by falling degree until its target is met.

    No edge joins two groups, so one cascade serves them all: each adds to the score what it still lacks.
    """
    lacking = np.subtract(targets, _sure_reaches(whole, groups, NOBODY))
    order = groups.lists(whole.followed_by_others(sure_seeds(whole, sum(targets))))
    if whole.is_random:
        values = whole.values[order.nodes]
        return order.where(order.running_totals(values) - values < lacking[order.numbers]).split()
    scorer = oracle_for(whole, Effort()).scorer(NOBODY)
    lists = zip(order.split(), lacking.tolist(), strict=True)
    return [nodes[: scorer.fill(nodes, scorer.score + more)] for nodes, more in lists]


def _sure_reaches(whole: Problem, groups: Groups, chosen: Ids) -> list[float]:
    """Return the value that each group surely reaches with these nodes chosen. Under chance, only seeds are sure."""
    seeds, blocked = whole.action.applied(whole.seeds, chosen)
    if whole.is_random:
        return groups.totals(whole.values * np.isin(np.arange(len(whole.graph)), seeds))
    return groups.totals(whole.values * whole.fixed_model.spread(seeds, blocked).chances)
