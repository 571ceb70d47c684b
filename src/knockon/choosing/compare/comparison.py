"""This is the result of a comparison, as users see it."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pyarrow as pa

from knockon._data.arrays import Array
from knockon._data.facade import Facade
from knockon._data.results import Result, ResultColumn, figure, interval_columns
from knockon._data.stated import SURE_DECIMALS, Stated, in_brackets, rounded_alike
from knockon._support.messages import counted, how_to_repeat, joined
from knockon.choosing.action import BLOCKING
from knockon.choosing.compare.curves import Curves
from knockon.choosing.plan import Plan
from knockon.networks.models.base import model_sentence
from knockon.networks.simulation.intervals import FEW_RUNS, Interval


@dataclass(frozen=True)
class ComparisonRecord:
    """This holds the curves of a comparison, with the names of their `strategies` and any `meanings` of those.

    A comparison `was_timed` if the clock or Ctrl-C ended it, so that its `rng` may not repeat it.
    """

    plan: Plan
    strategies: list[str]
    meanings: list[str]
    curves: Curves
    rng: int
    was_timed: bool

    @cached_property
    def total(self) -> Curves:
        """The curves of all the groups together. Groups are independent, so their margins add up as squares."""
        groups = self.curves
        means = groups.means.sum(axis=2)
        below = np.linalg.norm(groups.means - groups.lows, axis=2)
        above = np.linalg.norm(groups.highs - groups.means, axis=2)
        return Curves(groups.budgets, means, means - below, means + above, groups.runs)

    @property
    def best_first(self) -> Array:
        """The places of the strategies, from the one that does best with the full budget down."""
        scores = self.plan.action.sign * self.total.means[:, -1]
        return np.argsort(-scores, kind="stable")

    def reach_of(self, strategy: int, budget: int) -> Stated:
        """Return what a strategy reaches with the budget at that place, on the user's scale."""
        total = self.total
        mean, low, high = (
            self.plan.values.as_typed(figures[strategy, budget].item())
            for figures in (total.means, total.lows, total.highs)
        )
        return Stated(mean, Interval(low, high, total.runs))

    def do_intervals_overlap(self, one: int, other: int) -> bool:
        """Tell whether two strategies' intervals overlap at the full budget."""
        pair = [one, other]
        return bool(self.total.lows[pair, -1].max() <= self.total.highs[pair, -1].min())


class Comparison(Facade[ComparisonRecord], Result):
    """The mean reach of each strategy for each budget, with its 95% confidence interval."""

    @property
    def rng(self) -> int:
        """The number that repeats this result, unless the search was limited by `seconds`."""
        return self._record.rng

    def _sentences(self) -> list[str]:
        record = self._record
        names = list(map(repr, record.strategies))
        with_full_budget = [record.reach_of(strategy, budget=-1) for strategy in range(len(names))]
        without_budget, *reaches = rounded_alike(record.reach_of(strategy=0, budget=0), *with_full_budget)
        best, *rest = record.best_first.tolist()
        winners = [best, *(at for at in rest if reaches[at].value == reaches[best].value)]
        others = [at for at in rest if at not in winners]
        sentences = [self._answer([names[at] for at in winners], reaches[best], without_budget)]
        sentences += [f"Strategy {names[at]}{in_brackets(record.meanings[at])} gives {reaches[at]}." for at in others]
        if close := [names[at] for at in others if record.do_intervals_overlap(best, at)]:
            sentences.append(f"The lead over {joined(close)} may be chance, since the 95% intervals overlap.")
        runs = record.curves.runs
        rough = ", so the intervals are rough" if runs < FEW_RUNS else ""
        sentences.append(f"Averages are over {counted(runs, 'run')}{rough}.")
        return [*sentences, model_sentence(record.plan.model), how_to_repeat(self.rng, record.was_timed)]

    def _answer(self, winners: list[str], reach: Stated, without_budget: Stated) -> str:
        """Name the strategies that do best with the whole budget, and say what they reach."""
        plan, total = self._record.plan, self._record.total
        budget = f"a budget of {figure(plan.costs.as_typed(int(total.budgets[-1])))}"
        if plan.groups.were_given:
            budget += f" in each of {counted(len(plan.groups), 'group')}"
        if plan.random_seeds:
            budget += f" against {plan.model.seeds_in_words(plan.random_seeds, are_random=True)}"
        best = f"strategy {winners[0]} does" if len(winners) == 1 else f"strategies {joined(winners)} do"
        whole = plan.values.as_typed(int(plan.values.whole.sum()))
        outcome = f"a value of {reach.out_of(whole)}" if plan.values.was_given else reach.out_of(whole, "node")
        outcome += " infected" if plan.model.is_outbreak else " reached"
        if plan.is_random or (reach.interval is not None and reach.interval.has_width):
            outcome += " on average"
        if plan.action is BLOCKING:
            outcome += f", against {without_budget} with nobody blocked"
        return f"For {budget}, the {best} best, with {outcome}."

    def _columns(self) -> dict[str, ResultColumn]:
        """The rows go by group, then by strategy, then by budget."""
        record = self._record
        plan, curves = record.plan, record.curves
        strategy_count, budget_count, group_count = curves.means.shape

        def in_rows(figures: Array) -> Array:
            return plan.values.all_as_typed(np.moveaxis(figures, 2, 0).ravel().round(SURE_DECIMALS))

        strategies = np.tile(np.arange(strategy_count).repeat(budget_count), group_count)
        budgets = np.tile(curves.budgets, group_count * strategy_count)
        return {
            **plan.groups.column([strategy_count * budget_count] * group_count),
            "strategy": pa.array(record.strategies).take(strategies),
            "budget": plan.costs.all_as_typed(budgets),
            **interval_columns(map(in_rows, (curves.means, curves.lows, curves.highs))),
        }
