"""Putting chosen nodes in order of what each adds to those before it."""

from dataclasses import dataclass, replace

import numpy as np

from knockon._data.arrays import Ids, Int64s
from knockon._data.results import Estimates
from knockon._parallel.streams import random_key
from knockon.choosing.action import BLOCKING
from knockon.choosing.effort import Effort
from knockon.choosing.objective import LowestReach, WidestReach
from knockon.choosing.oracles.factory import oracle_for
from knockon.choosing.oracles.trials import Replayer, Trials
from knockon.choosing.problem import Problem
from knockon.choosing.record import ChoiceRecord
from knockon.networks.graph import NOBODY
from knockon.networks.node_lists import NodeLists
from knockon.networks.simulation.intervals import Z_95

MEAN_DECIMALS = 9  # a mean has noise beyond these
_SURE_RUNS = 1000  # of the replay are made again whatever they cost; the rest only if the effort allows
_DRAWING_SHARE = 0.75  # of the time for ordering, that drawing a sample may take
_ORDERING_SHARE = 0.5  # of the effort; the rest is for the totals


@dataclass(frozen=True)
class Ranked:
    """Chosen nodes in order, with the value that each adds to its group or saves there, and the group's value then."""

    order: NodeLists
    gains: Estimates
    totals: Estimates
    runs: int


def ranked(record: ChoiceRecord, effort: Effort) -> Ranked:
    """Put a record's chosen nodes in greedy order, and measure what each adds to those before it.

    Under a random model, the totals are means over the replay's runs, or the first of them if they take long. No edge
    joins two groups, so all are ranked at once.
    """
    plan, groups = record.plan, record.plan.groups
    objective = (LowestReach if plan.action is BLOCKING else WidestReach)(budget=len(record.nodes))
    problem = replace(
        plan.whole_problem(objective), candidates=np.sort(record.nodes), costs=np.ones_like(plan.costs.whole)
    )
    order = groups.lists(greedy_order(problem, effort.part(_ORDERING_SHARE)))

    def changes_then_totals(replayer: Replayer, runs: range) -> Int64s:
        """Return a row for each node's change in reach, then one for its group's total. Columns are runs."""
        changes = np.diff(replayer.prefix_values(order.nodes, runs, np.arange(len(order.nodes) + 1)), axis=0)
        starts = replayer.values(NOBODY, runs, groups.of_node + 1, order.count + 1)[1:]  # a seed may be in none
        totals = starts[order.numbers] + np.transpose([order.running_totals(column) for column in changes.T])
        return np.concatenate([changes, totals])

    trials = Trials(problem, [changes_then_totals], random_key(record.rng), effort)
    affordable = int(effort.work / plan.model.run_work())
    trials.run_until(min(record.replay.runs, max(affordable, _SURE_RUNS)))
    means = (trials.moments.means if problem.is_random else trials.moments.largest).round(MEAN_DECIMALS)
    changes, totals = np.split(plan.values.all_as_typed(means), 2)
    gains = 0 + plan.action.sign * changes  # adding 0 turns -0.0 into 0.0
    gain_margins, total_margins = np.split(plan.values.all_as_typed(Z_95 * trials.moments.errors), 2)
    return Ranked(order, Estimates(gains, gain_margins), Estimates(totals, total_margins), trials.runs)


def greedy_order(problem: Problem, effort: Effort) -> Ids:
    """Return the nodes that greedy choice takes for the problem's budget, in the order in which it takes them."""
    if not len(problem.candidates) or not problem.total_value or effort.is_out_of_time:
        return problem.fitted(problem.by_degree)
    return effort.run([oracle_for(problem, effort, _DRAWING_SHARE).greedy], effort.left)[0]
