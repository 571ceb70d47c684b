"""This module has the search choose seeds or blockers for each budget of a comparison."""

from dataclasses import replace
from functools import partial
from typing import NamedTuple

import numpy as np

from knockon._data.arrays import Ids, Int64s
from knockon.choosing.action import BLOCKING, SEEDING
from knockon.choosing.compare.budgets import MOST_SEED_STEPS
from knockon.choosing.effort import Effort
from knockon.choosing.oracles.factory import oracle_for
from knockon.choosing.oracles.trials import Trials, one_choice
from knockon.choosing.plan import Plan, in_each_group
from knockon.choosing.portfolio import solve
from knockon.choosing.problem import Problem
from knockon.choosing.ranking import greedy_order
from knockon.networks.graph import NOBODY
from knockon.networks.simulation.intervals import FEW_RUNS

CHOOSING_SHARE = 0.6  # of a comparison's time; the rest is for the runs
_SOLVING_SHARE = 0.6  # of a stretch's effort, where its seeds must be put in order too
_RELEASING_SHARE = 0.25  # of a smaller budget's effort, for cutting the blockers of the next one down to it
_CHECKING_SHARE = 0.05  # of the effort for blockers, to check that no budget does worse than a smaller one
_CHECKING_RUNS = 300  # enough to show a rise that would stand out in the chart
_MOST_ALLOWANCES = 3  # all budgets together get up to this many times the fixed effort that is handed in
# Blockers for the full budget get this share of those allowances, which is the effort of `choose_blockers`.
_FULL_BUDGET_SHARE = 1 / (_MOST_ALLOWANCES * CHOOSING_SHARE)


class Stretch(NamedTuple):
    """Some budgets in a row, and one order of nodes that serves them all. Each budget takes the start of it."""

    order: Ids
    budgets: Int64s


def chosen_stretches(
    plan: Plan, whole: Problem, problems: list[Problem], budgets: Int64s, effort: Effort
) -> list[Stretch]:
    """Search in each group, and return what was chosen in all of them. Blockers get one stretch for each budget."""
    stretch_count = 1 if _is_nested(whole) else min(len(budgets), MOST_SEED_STEPS)
    stretches = np.array_split(budgets, stretch_count)
    by_group = in_each_group(partial(_orders, stretches), problems, effort)
    by_stretch = zip(*by_group, strict=True)
    return [Stretch(plan.groups.joined(orders), own) for orders, own in zip(by_stretch, stretches, strict=True)]


def _is_nested(problem: Problem) -> bool:
    """Tell whether the choice for a larger budget only adds to that for a smaller, so that one search serves all.

    That holds for seeds of equal cost that are chosen greedily on reverse samples. It never holds for blockers, since
    the best cut for one budget need share no node with the best cut for the next.
    """
    return problem.action is SEEDING and problem.model.offers_reverse_samples and problem.has_unit_costs


def _orders(stretches: list[Int64s], problem: Problem, effort: Effort) -> list[Ids]:
    """Return one group's nodes for the last budget of each stretch."""
    if effort.is_out_of_time:
        return [problem.fitted(problem.by_degree)] * len(stretches)
    if _is_nested(problem):
        return [greedy_order(problem, effort)] * len(stretches)
    if problem.action is BLOCKING:
        return _blockers_downwards(stretches, problem, _multiplied(effort, _MOST_ALLOWANCES))
    return _seeds_upwards(stretches, problem, _multiplied(effort, min(_MOST_ALLOWANCES, len(stretches))))


def _multiplied(effort: Effort, allowances: int) -> Effort:
    """Return that many times a fixed effort. A limit on the time stays as it is."""
    return replace(effort, work=effort.work * allowances) if effort.seconds is None else effort


def _seeds_upwards(stretches: list[Int64s], problem: Problem, effort: Effort) -> list[Ids]:
    """Search from the smallest budget up, with equal efforts. Each search may start from the seeds before it."""
    orders = []
    seeds = NOBODY
    for done, stretch in enumerate(stretches):
        part = effort.part(effort.left / (len(stretches) - done))
        within = _at_end_of(stretch, problem)
        if len(stretch) == 1:
            seeds = solve(within, part.part(1), hint=seeds).nodes
        else:  # the smaller budgets take the start of the order, so the best seeds must come first
            seeds = solve(within, part.part(_SOLVING_SHARE), hint=seeds).nodes
            seeds = greedy_order(replace(within, candidates=np.sort(seeds)), part)
        orders.append(seeds)
    return orders


def _blockers_downwards(stretches: list[Int64s], problem: Problem, effort: Effort) -> list[Ids]:
    """Search thoroughly for the full budget, and then briefly for each smaller one.

    A brief search seldom finds a good cut by itself, so it is also offered the best part of the cut before it.
    """
    *smaller, full = stretches
    choices = [solve(_at_end_of(full, problem), effort.part(_FULL_BUDGET_SHARE)).nodes]
    for done, stretch in enumerate(reversed(smaller)):
        part = effort.part((effort.left - _CHECKING_SHARE) / (len(smaller) - done))
        within = _at_end_of(stretch, problem)
        hint = _cut_down(choices[-1], within, part)
        choices.append(solve(within, part.part(part.left), hint).nodes)
    return _never_worse(choices[::-1], problem, effort)


def _cut_down(blockers: Ids, problem: Problem, effort: Effort) -> Ids:
    """Release the blockers that do least good until the budget is kept. Without time, leave that to the search."""
    if effort.is_out_of_time or problem.cost_of(blockers) <= problem.budget:
        return blockers
    sample = oracle_for(problem, effort, _RELEASING_SHARE)
    return sample.cut_down(blockers, effort.part(_RELEASING_SHARE))


def _never_worse(choices: list[Ids], problem: Problem, effort: Effort) -> list[Ids]:
    """Let each budget keep the blockers of a smaller one, if those leave fewer by more than a standard error.

    They are judged on runs of their own, so that the runs which the table reports favour neither.
    """
    if len(choices) == 1 or effort.is_out_of_time:
        return choices
    trials = Trials(problem, list(map(one_choice, choices)), effort.next_key(), effort)
    if problem.is_random:
        trials.run_until(_CHECKING_RUNS)
        if trials.runs < FEW_RUNS:
            return choices
    means, errors = trials.moments.means, trials.moments.errors
    kept = []
    best = 0
    for own in range(len(choices)):
        if means[own] <= means[best] + errors[best]:
            best = own
        kept.append(choices[best])
    return kept


def _at_end_of(stretch: Int64s, problem: Problem) -> Problem:
    """Return the problem with the last budget of a stretch, or with as much of that as it can spend."""
    budget = min(int(stretch[-1]), problem.budget)
    return replace(problem, objective=replace(problem.objective, budget=budget))
