"""The mean reach of each strategy for each budget. No edge joins two groups, so one run serves them all."""

import math
from dataclasses import dataclass, replace
from functools import lru_cache, partial

import numpy as np

from knockon._data.arrays import Array, Ids, Int64s
from knockon._parallel.streams import random_key
from knockon.choosing.compare.baselines import RANDOM_STRATEGIES, Draws, RandomOrders, by_degree
from knockon.choosing.effort import Effort
from knockon.choosing.groups import Groups
from knockon.choosing.node_lists import NodeLists
from knockon.choosing.objective import WidestReach
from knockon.choosing.oracles.trials import Contestant, Replayer, Trials
from knockon.choosing.plan import Plan, in_each_group
from knockon.choosing.portfolio import solve
from knockon.choosing.problem import FREE_COST, Problem
from knockon.choosing.ranking import greedy_order
from knockon.networks.graph import NOBODY
from knockon.networks.models.base import Model, Setting
from knockon.networks.simulation.extremes import ceilings, highs_from_anywhere, plausible_lows
from knockon.networks.simulation.intervals import Moments

MOST_SEARCHED_BUDGETS = 50
_CHOOSING_SHARE = 0.6  # of the time; the rest is for the runs
_SEARCHES = 3  # the budgets share the fixed effort of this many searches
_BLOCK_NODES = 20_000  # random orders are drawn for several runs at a time, up to this many nodes,
_BLOCK_RUNS = 250  # and this many runs
_NOBODY = -1
_PROBING_SHARE = 0.06  # of the time, for the probes that the intervals need
_DRAWN = slice(2, 2 + len(RANDOM_STRATEGIES))  # the places of the random strategies among all
_UNLUCKY_DEVIATIONS = 3  # of k random seeds, up to this many times the root of k may be useless


@dataclass(frozen=True)
class Curves:
    """By strategy, then by budget, then by group, in units of value; with the ends of a 95% interval."""

    means: Array
    lows: Array
    highs: Array
    runs: int


def curves(plan: Plan, problems: list[Problem], budgets: Int64s, own: Ids | None, runs: int, effort: Effort) -> Curves:
    """The strategies are the chosen seeds, the highest degrees, the RANDOM_STRATEGIES, and perhaps one's `own` list."""
    whole = plan.whole_problem(WidestReach(int(budgets[-1])))
    scoring = _Scoring(whole, plan.groups)
    stretches = np.array_split(budgets, 1 if _is_nested(whole) else min(len(budgets), MOST_SEARCHED_BUDGETS))
    chosen = zip(*in_each_group(partial(_chosen, stretches), problems, effort.part(_CHOOSING_SHARE)), strict=True)

    orders = RandomOrders(plan.groups, whole)
    strategies = [
        *(scoring.fixed(plan.groups.joined(seeds), stretch) for seeds, stretch in zip(chosen, stretches, strict=True)),
        scoring.fixed(by_degree(whole), budgets),
        *(
            scoring.drawn(orders, draws, budgets, random_key(effort.key, 1, at))
            for at, draws in enumerate(RANDOM_STRATEGIES.values())
        ),
        *([] if own is None else [scoring.fixed(own, budgets)]),
    ]
    trials = Trials(whole, strategies, random_key(effort.key, 0), effort.part(effort.left - _PROBING_SHARE))
    trials.run_until(runs)

    def rerun(model: Model, luck: float, runs: int) -> Moments | None:
        if effort.is_out_of_time:
            return None
        probes = Trials(replace(whole, model=model), strategies, random_key(effort.key, 2), effort)
        probes.run_until(runs)
        return probes.moments if probes.runs == runs else None

    moments = trials.moments
    means = moments.means.reshape(-1, len(budgets), len(problems))
    sure = np.zeros(means.shape)
    if whole.has_unit_costs:  # the seeds believe; one's own list may have fewer
        sure[: _DRAWN.stop] = np.minimum(budgets[:, None], orders.widths) * whole.values.min()
    lowest = plausible_lows(whole.model, moments, sure.ravel(), rerun).reshape(means.shape)
    fewer = _after_unlucky_draws(whole, budgets, moments.smallest.reshape(means.shape)[_DRAWN])
    lowest[_DRAWN] = np.maximum(np.minimum(lowest[_DRAWN], fewer), sure[_DRAWN])

    largest = moments.largest.reshape(means.shape).astype(float)
    limits = ceilings(whole.model, moments, rerun).reshape(means.shape)
    largest[_DRAWN], limits[_DRAWN] = largest.max(axis=0), math.inf  # a draw might do as well as any strategy did
    highest = highs_from_anywhere(
        whole.model, Setting(effort.key), whole.values, plan.groups.of_node, largest, trials.runs
    )
    highest = np.minimum(np.minimum(highest, limits), plan.groups.totals(whole.values))
    lows, highs = moments.lows(lowest.ravel()), moments.highs(highest.ravel())
    return Curves(means, lows.reshape(means.shape), highs.reshape(means.shape), trials.runs)


def _after_unlucky_draws(problem: Problem, budgets: Int64s, smallest: Array) -> Array:
    """Return how low a random strategy may fall if a plausible number of the seeds that it draws are of no use.

    That is the `smallest` outcome that it had on a budget without them, or 0 if they could be all of its seeds.
    """
    seeds = budgets / max(float(problem.costs[problem.candidates].mean()), FREE_COST)
    useful_budgets = budgets * (1 - _UNLUCKY_DEVIATIONS / np.sqrt(seeds))
    from_nobody = np.insert(smallest, 0, 0, axis=1)
    return from_nobody[:, np.searchsorted(budgets, useful_budgets, "right")]


@dataclass(frozen=True)
class _Scoring:
    """Makes trials whose choices go by budget, and then by group. Each takes every node that a budget still allows."""

    problem: Problem
    groups: Groups

    def fixed(self, nodes: Ids, budgets: Int64s) -> Contestant:
        order = self.groups.rows(nodes)
        if (self.problem.costs[order.nodes] == 1).all():
            order = order.where(order.places < budgets[-1])
            if len(budgets) > 1:
                return partial(self._by_prefixes, order.nodes, order.starts, budgets)
        choices = [order.nodes[order.fitting(self.problem.costs, budget)] for budget in budgets.tolist()]
        return lambda replayer, runs: np.concatenate([self._by_group(nodes, replayer, runs) for nodes in choices])

    def drawn(self, orders: RandomOrders, draws: Draws, budgets: Int64s, key: int) -> Contestant:
        block_runs = int(np.clip(_BLOCK_NODES // max(orders.widths.sum(), 1), 1, _BLOCK_RUNS))

        @lru_cache(maxsize=2)
        def block(number: int) -> Ids:
            return orders.orders(draws, block_runs, np.random.default_rng([key, number]))

        def trial(replayer: Replayer, runs: range) -> Int64s:
            nodes = np.array([block(run // block_runs)[run % block_runs] for run in runs])
            if self.problem.has_unit_costs:
                return self._by_prefixes(nodes, np.append(0, np.cumsum(orders.widths)), budgets, replayer, runs)
            widths = np.tile(orders.widths, len(runs))
            rows = NodeLists(nodes.ravel(), np.arange(len(widths)).repeat(widths), len(widths))
            marks = (rows.fitting(self.problem.costs, budget).reshape(nodes.shape) for budget in budgets.tolist())
            return np.concatenate([self._by_group(np.where(fits, nodes, _NOBODY), replayer, runs) for fits in marks])

        return trial

    def _by_group(self, nodes: Ids, replayer: Replayer, runs: range) -> Int64s:
        return replayer.values(nodes, runs, self.groups.of_node, len(self.groups))

    def _by_prefixes(self, order: Ids, starts: Int64s, budgets: Int64s, replayer: Replayer, runs: range) -> Int64s:
        """A group's seeds add the same whatever those of the groups before it have reached."""
        lengths = np.minimum(starts[:-1] + np.append(0, budgets)[:, None], starts[1:])
        values = replayer.prefix_values(order, runs, lengths.ravel()).reshape(*lengths.shape, len(runs))
        return np.reshape(values[1:] - values[0], (-1, len(runs)))


def _is_nested(problem: Problem) -> bool:
    """With reverse samples and equal costs, more seeds only add to the fewer, so one search serves all budgets."""
    return problem.model.offers_reverse_samples and problem.has_unit_costs


def _chosen(stretches: list[Int64s], problem: Problem, effort: Effort) -> list[Ids]:
    """For each stretch of budgets, the seeds for its last budget, the best first."""
    if effort.is_out_of_time:
        return [problem.fitted(problem.by_degree)] * len(stretches)
    if _is_nested(problem):
        return [greedy_order(problem, effort)] * len(stretches)
    if effort.seconds is None:
        effort = replace(effort, work=effort.work * min(_SEARCHES, len(stretches)))
    orders = [NOBODY]
    for done, stretch in enumerate(stretches):
        part = effort.part(effort.left / (len(stretches) - done))
        own_problem = replace(problem, objective=WidestReach(min(int(stretch[-1]), problem.budget)))
        seeds = solve(own_problem, part.part(1 if len(stretch) == 1 else _CHOOSING_SHARE), hint=orders[-1]).nodes
        orders.append(
            seeds if len(stretch) == 1 else greedy_order(replace(own_problem, candidates=np.sort(seeds)), part)
        )
    return orders[1:]
