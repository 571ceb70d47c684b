"""This module finds the lowest and the highest outcome that are plausible for each mean of a comparison.

An interval allows for one more run at each of them; networks/simulation/intervals.py says why. Arrays here go by
strategy, then by budget, then by group.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from knockon._data.arrays import Array, Ids, Int64s
from knockon._parallel.streams import random_key
from knockon.choosing.compare.scoring import Scoring
from knockon.choosing.effort import Effort
from knockon.choosing.oracles.trials import Contestant, moments_under
from knockon.choosing.problem import FREE_COST, Problem
from knockon.networks.graph import NOBODY
from knockon.networks.models.base import Model, Setting
from knockon.networks.simulation.extremes import ceilings, highs_from_anywhere, luckiest_outcomes, plausible_lows
from knockon.networks.simulation.intervals import Moments

_UNLUCKY_DEVIATIONS = 3  # of k random seeds, up to this many times the root of k may be useless
_PROBING_STREAM = 2  # of the effort's random numbers; the runs and the random orders have the first two


@dataclass(frozen=True)
class Outcomes:
    """These are the `moments` of what the contestants reached, with the means to probe for what the runs missed.

    `is_drawn` tells for each strategy whether it draws its nodes at random.
    """

    scoring: Scoring
    contestants: list[Contestant]
    budgets: Int64s
    is_drawn: Array
    moments: Moments
    effort: Effort

    @property
    def problem(self) -> Problem:
        return self.scoring.problem

    def shaped(self, figures: Array) -> Array:
        """Arrange a figure for each of the moments' means by strategy, budget and group."""
        return figures.reshape(len(self.is_drawn), len(self.budgets), len(self.scoring.groups))

    @cached_property
    def choice_varies(self) -> Array:
        """This marks the means whose nodes differ from run to run. A budget that buys everyone leaves no choice."""
        candidates = self.problem.candidates
        costs = np.zeros_like(self.problem.costs)
        costs[candidates] = self.problem.costs[candidates]
        leaves_some_out = self.budgets[:, None] < np.array(self.scoring.groups.totals(costs))
        varies: Array = self.is_drawn[:, None, None] & leaves_some_out
        return varies

    @cached_property
    def is_certain(self) -> Array:
        """This marks the means in which nothing is left to chance."""
        runs_are_alike = self.problem.model.is_certain and not self.problem.random_seeds
        return runs_are_alike & ~self.choice_varies

    @property
    def least_value(self) -> int:
        """The least that a believer in any group is worth."""
        return int(self.problem.values[self.scoring.groups.of_node >= 0].min())

    def rerun(self, model: Model, luck: float, runs: int) -> Moments | None:
        """Try the contestants under another model, or return None if there is no time for all those runs."""
        key = random_key(self.effort.key, _PROBING_STREAM)
        return moments_under(self.problem, self.contestants, key, self.effort, model, luck, runs)

    def probed_lows(self, sure: Array) -> Array:
        """Return how low bad luck may bring each outcome, of which some value is `sure`."""
        return self.shaped(plausible_lows(self.problem.model, self.moments, sure.ravel(), self.rerun))

    def probed_highs(self, largest: Array, blocked: Ids = NOBODY) -> Array:
        """Return how far above the `largest` outcomes a run may go, if a rare step leads to any node not blocked."""
        problem, scoring = self.problem, self.scoring
        setting = Setting(self.effort.key, problem.seeds, blocked)
        runs = self.moments.runs
        highs = highs_from_anywhere(problem.model, setting, problem.values, scoring.counted_in, largest, runs)
        return np.minimum(highs, scoring.groups.totals(problem.values))


def seeding_extremes(outcomes: Outcomes, is_given: Array) -> tuple[Array, Array]:
    """Return the lowest and highest plausible outcomes of seeds. `is_given` marks the user's own strategies."""
    problem, moments, is_drawn = outcomes.problem, outcomes.moments, outcomes.is_drawn

    # The seeds themselves believe, but the user's strategies may have fewer than the budget allows.
    sure = outcomes.shaped(np.zeros(len(moments.means)))
    if problem.has_unit_costs:
        seed_counts = np.minimum(outcomes.budgets[:, None], outcomes.scoring.random_orders.widths)
        sure[~is_given] = seed_counts * outcomes.least_value
    lowest = outcomes.probed_lows(sure)
    unlucky = _after_unlucky_draws(problem, outcomes.budgets, outcomes.shaped(moments.smallest)[is_drawn])
    lowest[is_drawn] = np.maximum(np.minimum(lowest[is_drawn], unlucky), sure[is_drawn])

    # A lucky draw might do as well as any strategy did.
    largest = outcomes.shaped(moments.largest).astype(float)
    largest[is_drawn] = largest.max(axis=0)
    limits = outcomes.shaped(ceilings(problem.model, moments, outcomes.rerun))
    limits[is_drawn] = math.inf
    return lowest, np.minimum(outcomes.probed_highs(largest), limits)


def _after_unlucky_draws(problem: Problem, budgets: Int64s, smallest: Array) -> Array:
    """Return how low a random strategy may fall if a plausible number of the seeds that it draws are of no use.

    That is the `smallest` outcome that it had on a budget without them, or 0 if they could be all of its seeds.
    """
    mean_cost = max(float(problem.costs[problem.candidates].mean()), FREE_COST)
    seeds = budgets / mean_cost
    useful_budgets = budgets * (1 - _UNLUCKY_DEVIATIONS / np.sqrt(seeds))
    from_nobody = np.insert(smallest, 0, 0, axis=1)
    return from_nobody[:, np.searchsorted(budgets, useful_budgets, "right")]


def blocking_extremes(outcomes: Outcomes, blockers: Sequence[Sequence[Ids]]) -> tuple[Array, Array]:
    """Return the lowest and highest plausible outcomes with blockers.

    The last strategy must be the one that blocks nobody. `blockers` holds each strategy's nodes for each budget, or no
    entries for a strategy that draws them.
    """
    return _lowest_with_blockers(outcomes), _highest_with_blockers(outcomes, blockers)


def _lowest_with_blockers(outcomes: Outcomes) -> Array:
    problem = outcomes.problem
    sure = outcomes.shaped(np.zeros(len(outcomes.moments.means)))
    if problem.random_seeds:  # they may all fall where they convince nobody
        return sure + problem.random_seeds * outcomes.least_value
    seed_groups = outcomes.scoring.counted_in[problem.seeds]
    sure += np.bincount(seed_groups, problem.values[problem.seeds], len(outcomes.scoring.groups))
    lowest = outcomes.probed_lows(sure)
    # A lucky draw might do as well as any strategy did.
    return np.where(outcomes.choice_varies, lowest.min(axis=0), lowest)


def _highest_with_blockers(outcomes: Outcomes, blockers: Sequence[Sequence[Ids]]) -> Array:
    largest = outcomes.shaped(outcomes.moments.largest).astype(float)
    limits = _limits_with_blockers(outcomes)

    # An unlucky draw might do as badly as blocking nobody.
    highest = outcomes.probed_highs(np.where(outcomes.choice_varies, largest.max(axis=(0, 1)), largest))

    # Good blockers leave no room for the large cascades that those probes found, so probe again with them in place.
    for strategy, choices in enumerate(blockers):
        for budget, blocked in enumerate(choices):
            at = strategy, budget
            is_settled = (limits[at] <= largest[at]).all()
            if not is_settled and not outcomes.effort.is_out_of_time:
                highest[at] = outcomes.probed_highs(largest[at], blocked)
    return np.minimum(highest, limits)


def _limits_with_blockers(outcomes: Outcomes) -> Array:
    """Return what no run can exceed, or infinity where that is not known."""
    problem = outcomes.problem
    limits = np.full(len(outcomes.moments.means), math.inf)
    if not problem.random_seeds:
        limits[:] = luckiest_outcomes(problem.model, outcomes.rerun)
    limits = outcomes.shaped(limits)
    limits_of_draws = limits[-1] if problem.is_monotone else math.inf
    return np.where(outcomes.choice_varies, limits_of_draws, limits)
