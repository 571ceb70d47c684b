"""One budget for the whole network, and the largest share for the worst-off group."""

from dataclasses import replace

import numpy as np

from knockon._data.labels.interning import BLANK
from knockon._support.messages import counted, option
from knockon.choosing.effort import Effort
from knockon.choosing.groups import Groups
from knockon.choosing.objective import FairestReach, WidestReach
from knockon.choosing.plan import Plan
from knockon.choosing.portfolio import solve
from knockon.choosing.record import ChoiceRecord, Fairness, best_of_attempts, search, truly_affordable
from knockon.choosing.replay import replayed
from knockon.errors import InputError, notify

_WIDEST_SHARE = 0.3  # of the effort, for the choice that ignores the groups: the start, and the yardstick
_REPLAY_SHARE = 0.05  # of the time, for replaying that choice


def search_fairly(plan: Plan, groups: Groups, rng: int, effort: Effort) -> ChoiceRecord:
    """The widest choice is replayed on the same runs as the fair one, to show what is given up."""
    has_value = np.array(groups.totals(plan.values.whole)) > 0
    if not has_value.any():
        raise InputError(f"no group of {option('fair')} has any {option('value')}, so there are no shares to compare")
    if not has_value.all():
        groups_lack = counted(int((~has_value).sum()), "group has", "groups have")
        notify(f"{groups_lack} no value, and so no share that {option('fair')} could raise")
    numbers = np.append(np.where(has_value, np.cumsum(has_value) - 1, BLANK), BLANK).astype(np.int32)

    (problem,) = plan.problems_within_budget(WidestReach)
    fair_problem = replace(problem, objective=FairestReach(problem.budget, groups=numbers[groups.of_node]))

    def attempt(effort: Effort) -> ChoiceRecord:
        found = solve(problem, effort.part(_WIDEST_SHARE))
        widest = truly_affordable(plan, plan.network.everyone(), problem, found).nodes
        record = search(plan, [fair_problem], rng, effort.part(effort.left - _REPLAY_SHARE), hint=widest)
        yardstick = replayed(plan.experiment(rng, widest), effort, runs=record.replay.runs)
        return replace(record, fairness=Fairness(groups, yardstick))

    return best_of_attempts(attempt, effort)
