"""This module decides at which budgets the strategies are compared."""

from collections.abc import Iterator
from itertools import count

import numpy as np

from knockon._data.arrays import Ids, Int64s
from knockon._support.messages import option
from knockon.choosing.action import BLOCKING
from knockon.choosing.plan import Plan
from knockon.choosing.problem import Problem
from knockon.errors import InputError
from knockon.networks.graph import NOBODY

MOST_SEED_STEPS = 50  # about as many points as a chart can show
_MOST_BLOCKER_STEPS = 10  # each takes a search of its own, and from random first cases runs of its own too
_ROUND_FACTORS = (1, 2, 5)


def compared_budgets(plan: Plan, problems: list[Problem], own: Ids = NOBODY) -> Int64s:
    """Return rising budgets above 0, in units of cost, up to the most that any group or the `own` list can spend.

    Seeds without costs get every whole number. Otherwise the budgets rise in round steps, and the last may be shorter.
    """
    most = max(_most_for_own_list(plan, own), *(problem.budget for problem in problems))
    if most == 0:
        raise InputError(f"there is nothing to compare, since the {option('budget')} buys nobody who has a cost")
    if plan.action is BLOCKING:
        step = _round_step(most, _MOST_BLOCKER_STEPS)
    elif plan.costs.was_given:
        step = _round_step(most, MOST_SEED_STEPS)
    else:
        step = 1
    return np.append(np.arange(step, most, step), most)


def _most_for_own_list(plan: Plan, own: Ids) -> int:
    """Return the most of the budget that the user's list can spend in one group. It may hold non-candidates."""
    assert plan.budget is not None
    rows = plan.groups.lists(own)
    spent = rows.running_totals(plan.costs.whole[rows.nodes])
    return min(int(plan.budget / plan.costs.unit), int(spent.max(initial=0)))


def _round_step(total: int, most_steps: int) -> int:
    """Return the smallest of 1, 2, 5, 10, 20 and so on that covers the total in no more than that many steps."""
    steps: Iterator[int] = (factor * 10**power for power in count() for factor in _ROUND_FACTORS)
    return next(step for step in steps if total <= most_steps * step)
