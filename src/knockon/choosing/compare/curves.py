"""This module finds the mean reach of each strategy for each budget, on the same random runs."""

from dataclasses import dataclass, replace

import numpy as np

from knockon._data.arrays import Array, Ids, Int64s
from knockon._parallel.streams import random_key
from knockon.choosing.action import BLOCKING
from knockon.choosing.compare.chosen import CHOOSING_SHARE, Stretch, chosen_stretches
from knockon.choosing.compare.extremes import Outcomes, blocking_extremes, seeding_extremes
from knockon.choosing.compare.scoring import Scoring
from knockon.choosing.compare.strategies import Drawn, Ordered, Strategy
from knockon.choosing.effort import Effort
from knockon.choosing.oracles.trials import Contestant, Trials
from knockon.choosing.plan import Plan
from knockon.choosing.problem import Problem

_PROBING_SHARE = 0.06  # of the time, for the probes that the intervals need
_RUNS_STREAM = 0  # of the effort's random numbers
_ORDERS_STREAM = 1


@dataclass(frozen=True)
class Curves:
    """These are the mean reaches with the ends of their 95% intervals, by strategy, then by budget, then by group.

    The reaches are in units of value, and the `budgets` in units of cost.
    """

    budgets: Int64s
    means: Array
    lows: Array
    highs: Array
    runs: int


@dataclass(frozen=True)
class Contest:
    """This is what is to be compared. `problems` has one for each group, and the chosen nodes precede the `others`."""

    plan: Plan
    problems: list[Problem]
    budgets: Int64s
    others: list[Strategy]
    runs: int

    def curves(self, effort: Effort) -> Curves:
        """Choose, run and put intervals around the means. Curves for blockers start with nobody blocked, at 0."""
        objective = replace(self.problems[0].objective, budget=int(self.budgets[-1]))
        whole = self.plan.whole_problem(objective)
        chosen = chosen_stretches(self.plan, whole, self.problems, self.budgets, effort.part(CHOOSING_SHARE))
        scoring = Scoring.of(whole, self.plan.groups)
        outcomes = self._outcomes(scoring, chosen, effort)
        if whole.action is BLOCKING:
            extremes = blocking_extremes(outcomes, self._blockers(scoring, chosen))
            return _starting_from_nobody(_with_intervals(outcomes, *extremes))
        is_given = [isinstance(other, Ordered) and other.is_given for other in self.others]
        return _with_intervals(outcomes, *seeding_extremes(outcomes, np.array([False, *is_given])))

    def _outcomes(self, scoring: Scoring, chosen: list[Stretch], effort: Effort) -> Outcomes:
        """Try all the strategies on the same runs. For blockers, a last one blocks nobody."""
        contestants: list[Contestant] = [scoring.ordered(*stretch) for stretch in chosen]
        is_drawn = [False]
        for other in self.others:
            if isinstance(other, Drawn):
                key = random_key(effort.key, _ORDERS_STREAM, sum(is_drawn))
                contestants.append(scoring.drawn(other.draws, self.budgets, key))
            else:
                contestants.append(scoring.ordered(other.order, self.budgets))
            is_drawn.append(isinstance(other, Drawn))
        if self.plan.action is BLOCKING:
            contestants.append(scoring.nobody(self.budgets))
            is_drawn.append(False)

        running = effort.part(effort.left - _PROBING_SHARE)
        trials = Trials(scoring.problem, contestants, random_key(effort.key, _RUNS_STREAM), running)
        trials.run_until(self.runs)
        return Outcomes(scoring, contestants, self.budgets, np.array(is_drawn), trials.moments, effort)

    def _blockers(self, scoring: Scoring, chosen: list[Stretch]) -> list[list[Ids]]:
        """Return each strategy's nodes for each budget, or no entries for one that draws them."""
        blockers = [[nodes for stretch in chosen for nodes in scoring.choices(*stretch)]]
        for other in self.others:
            blockers.append(scoring.choices(other.order, self.budgets) if isinstance(other, Ordered) else [])
        return blockers


def _with_intervals(outcomes: Outcomes, lowest: Array, highest: Array) -> Curves:
    """Put an interval around each mean, given the extreme outcomes that are plausible for it."""
    moments = outcomes.moments
    means = outcomes.shaped(moments.means)
    lowest = np.where(outcomes.is_certain, means, lowest)
    highest = np.where(outcomes.is_certain, means, highest)
    lows = outcomes.shaped(moments.lows(lowest.ravel()))
    highs = outcomes.shaped(moments.highs(highest.ravel()))
    return Curves(outcomes.budgets, means, lows, highs, moments.runs)


def _starting_from_nobody(curves: Curves) -> Curves:
    """Take out the last strategy, which blocks nobody, and give its figures to all the others for a budget of 0."""

    def moved(figures: Array) -> Array:
        with_nobody = figures[-1, 0]
        return np.insert(figures[:-1], 0, with_nobody, axis=1)

    budgets = np.append(0, curves.budgets)
    return Curves(budgets, moved(curves.means), moved(curves.lows), moved(curves.highs), curves.runs)
