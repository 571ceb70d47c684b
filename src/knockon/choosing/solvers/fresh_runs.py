"""Meeting a target under a random model.

Seeds look better on the sample that they were chosen on than they are. So they are put in an order with further good
ones, and fresh runs, which had no say in that order, decide how many of it are needed.
"""

import math
from dataclasses import replace
from functools import partial

import numpy as np

from knockon._data.arrays import Array, Ids, Int64s, first_true
from knockon._parallel.streams import random_key
from knockon.choosing.effort import Effort
from knockon.choosing.objective import Cheapest
from knockon.choosing.oracles.trials import Replayer, Trials, moments_under, prefixes
from knockon.choosing.problem import Problem
from knockon.choosing.selection import Selection
from knockon.choosing.solvers.degree import adaptive_order
from knockon.choosing.spread_oracle import SpreadOracle
from knockon.networks.simulation.extremes import plausible_lows
from knockon.networks.simulation.intervals import FEW_RUNS, Z_SURE, Moments

MOST_RUNS = 10_000
_FEWEST_RUNS = 256  # however slight the effort
_GRACE_WORK = 20_000_000  # that those may take even when time is up; without them, every seed must count alone
_WORK_FACTOR = 4  # a run is reckoned as a whole pass over the network, and seldom is one
_EXTENDING_SHARE = 0.25  # of the effort
_OVERSHOOT = 0.03  # of all the value: how far beyond the target the order goes, beside what the seeds fell short by
_MOST_LENGTHS = 1000  # of an order that are tried
_LOCATING_RUNS = 60  # that find about the right length, where each length takes runs of its own
_NEARBY_FACTORS = (0.8, 0.92, 0.97, 0.99, 1, 1.01, 1.02, 1.04, 1.07, 1.12, 1.25, 1.6)  # of that, which are then tried
_WASTE = 0.01  # of the cost, and of all the value, that the margin may add


def enough_on_fresh_runs(problem: Problem, seeds: Ids, sample: SpreadOracle, effort: Effort) -> Ids:
    """Return these seeds, with as many more or fewer as surely meet the target on fresh runs.

    Further seeds are picked on the `sample`, which must be independent of the one that chose these.
    """

    def extended(effort: Effort) -> Ids:
        """Return the seeds followed by greedy additions, which go somewhat beyond the target on the sample."""
        aim = problem.target + max(problem.target - sample.reach_of(seeds), 0) + _OVERSHOOT * problem.total_value
        selection = Selection(replace(problem, objective=Cheapest(target=aim)).scored_by(sample), seeds, effort)
        selection.add_best()
        return selection.nodes

    (good_seeds,) = effort.run([extended], _EXTENDING_SHARE)
    enough = _enough_from(problem, good_seeds, effort)
    if problem.is_monotone:
        return enough
    # Seeds that stop early can shield others, which a sample of reverse sets does not see.
    by_degree = _enough_from(problem, adaptive_order(problem, min(2 * len(enough), len(problem.candidates))), effort)
    return min(enough, by_degree, key=problem.cost_of)


def _enough_from(problem: Problem, good_seeds: Ids, effort: Effort) -> Ids:
    """Return as many of these seeds as surely meet the target, followed by other candidates if they are too few."""
    everyone = problem.followed_by_others(good_seeds)
    for order in (good_seeds, everyone):
        if (length := _enough_of(problem, order, effort)) is not None:
            return order[:length]
    return everyone


def likely_floors(problem: Problem, moments: Moments, lowest: Array | float) -> Array:
    """Return a likely lower limit for each mean reach, for when there will be no more runs.

    What is set aside for die-outs that no run showed is limited here, or few runs would cost many seeds. Runs that are
    all alike are believed, or no seeds short of everyone could meet a target of 100%.
    """
    if moments.runs < FEW_RUNS:
        return moments.lows(lowest, Z_SURE)
    lowest = np.where(moments.squares > 0, lowest, moments.means)
    limited = moments.means - Z_SURE * moments.errors - _WASTE * problem.total_value
    floors: Array = np.maximum(moments.lows(lowest, Z_SURE), limited)
    return floors


def _lengths_to_try(problem: Problem, order: Ids, effort: Effort) -> tuple[Int64s, int]:
    """Return the lengths of an order that fresh runs are to try, and how many cascades one run of them all costs.

    Most models score every length for the price of one. Under the others, a few runs first find about the right length.
    """
    if not problem.random_seeds and (problem.model.offers_worlds or problem.model.offers_thresholds):
        return np.linspace(0, len(order), min(len(order), _MOST_LENGTHS) + 1).round().astype(np.int64), 1
    replayer, too_few, enough = Replayer(problem, effort.next_key()), 0, len(order)
    while enough - too_few > 1 + _WASTE * too_few and not effort.is_out_of_time:
        middle = (too_few + enough) // 2
        is_enough = replayer.values(order[:middle], range(_LOCATING_RUNS)).mean() >= problem.target
        too_few, enough = (too_few, middle) if is_enough else (middle, enough)
    nearby = np.concatenate([np.ceil(enough * np.array(_NEARBY_FACTORS)), [enough - 1, enough + 1, len(order)]])
    lengths = np.unique(nearby.clip(0, len(order))).astype(np.int64)
    return lengths, len(lengths)


def _enough_of(problem: Problem, order: Ids, effort: Effort) -> int | None:
    """Return the length of the shortest prefix of an order that surely meets the target, or None if none does.

    The runs double until the margin of safety costs little.
    """
    lengths, cascades = _lengths_to_try(problem, order, effort)
    costs = np.append(0, np.cumsum(problem.costs[order]))[lengths]
    own_values = np.append(0, np.cumsum(problem.values[order]))[lengths] + problem.seeds_value
    run_work = cascades * problem.model.run_work(None if cascades == 1 else problem.believers_for(problem.target))
    work = (_WORK_FACTOR if cascades == 1 else 1 / 2) * effort.work
    most_runs = min(MOST_RUNS, max(_FEWEST_RUNS, math.ceil(work / run_work)))
    contestants, key = [prefixes(order, lengths)], random_key(effort.key, len(order))
    trials = Trials(problem, contestants, key, effort)
    trials.run_regardless(min(_FEWEST_RUNS, int(_GRACE_WORK / run_work)))
    lowest, has_probed = own_values, False
    while trials.runs < most_runs and not effort.is_out_of_time:
        trials.run_until(min(max(2 * trials.runs, FEW_RUNS), most_runs))
        means = trials.moments.means
        if means[-1] + Z_SURE * trials.moments.errors[-1] < problem.target:
            return None
        bare = first_true(means >= problem.target)
        if cascades == 1 and not has_probed and trials.runs >= _FEWEST_RUNS:
            # To allow for all the seeds dying out at once could take ten times the runs.
            rerun = partial(moments_under, problem, contestants, key, effort)
            lowest, has_probed = plausible_lows(problem.model, trials.moments, own_values, rerun), True
        lowest = np.minimum(lowest, trials.moments.smallest)
        sure = first_true(trials.moments.lows(lowest, Z_SURE) >= problem.target)
        if sure is None or bare is None:
            continue
        if costs[sure] <= (1 + _WASTE) * costs[bare] and means[sure] <= means[bare] + _WASTE * problem.total_value:
            return int(lengths[sure])
    likely = first_true(likely_floors(problem, trials.moments, lowest) >= problem.target)
    return None if likely is None else int(lengths[likely])
