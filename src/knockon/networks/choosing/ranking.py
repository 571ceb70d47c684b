"""Putting chosen nodes in order of what each adds to those before it."""

from dataclasses import dataclass, replace

import numpy as np

from knockon._data.arrays import Array, Ids
from knockon.networks.choosing.closures import Closures
from knockon.networks.choosing.effort import Effort, Meter
from knockon.networks.choosing.problem import Goal, Problem
from knockon.networks.choosing.selection import Selection
from knockon.networks.choosing.solvers.reverse_sampling import ReverseSampling
from knockon.networks.choosing.trials import Trials
from knockon.networks.choosing.worlds import Sampling
from knockon.networks.graph import NOBODY

_ORDERING_SHARE = 0.5  # of the effort; the rest is for the totals
_MOST_WORK = 2e10  # for the totals, if each run took a whole pass; a long list gets fewer runs,
_FEWEST_RUNS = 20  # but this many


@dataclass(frozen=True)
class Ranked:
    """totals[k] is the value that is reached with the first k of the `nodes`."""

    nodes: Ids
    totals: Array


def ranked(problem: Problem, chosen: Ids, key: int, runs: int, effort: Effort) -> Ranked:
    """Under a random model, the totals are means over that many runs of this key."""
    goal = Goal.LOWEST_REACH if problem.is_blocking else Goal.WIDEST_REACH
    among_chosen = replace(problem, goal=goal, candidates=np.sort(chosen), costs=np.ones_like(problem.costs))
    order = greedy_order(replace(among_chosen, budget=len(chosen)), effort.part(_ORDERING_SHARE))
    if problem.is_exact:
        scorer = Closures(problem).of(NOBODY)
        totals = [abs(scorer.score)]
        for node in order.tolist():
            scorer.toggle(node)
            totals.append(abs(scorer.score))
        return Ranked(order, np.array(totals))
    trials = Trials(problem, [order[:length] for length in range(len(order) + 1)], key, effort)
    affordable = int(_MOST_WORK / (len(trials.choices) * problem.graph.size))
    trials.run_until(min(runs, max(_FEWEST_RUNS, affordable)))
    return Ranked(order, trials.means)


def greedy_order(problem: Problem, effort: Effort) -> Ids:
    """The nodes that greedy choice takes for the problem's budget, in the order in which it takes them."""
    if not len(problem.candidates) or not problem.total_value:
        return problem.fitted(problem.by_degree)
    if ReverseSampling().suits(problem, effort):
        return ReverseSampling().select(problem, effort).selection.nodes
    scoring = Closures(problem) if problem.is_exact else Sampling().draw(problem, effort)

    def take(meter: Meter) -> Ids:
        selection = Selection(problem, scoring, NOBODY, meter)
        selection.add_best()
        return selection.nodes

    return effort.run([take])[0]
