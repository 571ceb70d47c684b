"""This is the result of a comparison, as users see it."""

from dataclasses import dataclass

import numpy as np
import pyarrow as pa

from knockon._data.arrays import Array
from knockon._data.facade import Facade
from knockon._data.results import Result, ResultColumn, figure, interval_columns
from knockon._support.messages import counted
from knockon.choosing.action import BLOCKING
from knockon.choosing.compare.curves import Curves
from knockon.choosing.plan import Plan
from knockon.networks.models.base import with_model
from knockon.networks.simulation.intervals import FEW_RUNS


@dataclass(frozen=True)
class ComparisonRecord:
    """This holds the curves of a comparison, with the names of their `strategies`."""

    plan: Plan
    strategies: list[str]
    curves: Curves
    rng: int

    @property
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


class Comparison(Facade[ComparisonRecord], Result):
    """The mean reach of each strategy for each budget, with its 95% confidence interval."""

    @property
    def rng(self) -> int:
        """The number that repeats this result, unless the search was limited by `seconds`."""
        return self._record.rng

    def summary(self) -> str:
        record = self._record
        plan, total = record.plan, record.total
        means = plan.values.all_as_typed(total.means)
        reaches = ", ".join(f"{record.strategies[at]} {figure(means[at, -1])}" for at in record.best_first)
        if plan.action is BLOCKING:
            reaches += f", against {figure(means[0, 0])} with nobody blocked"

        subject = "mean value reached" if plan.values.was_given else "mean reach"
        if plan.random_seeds:
            subject += f" from {counted(plan.random_seeds, 'random seed')}"
        subject += f" for a budget of {figure(plan.costs.as_typed(int(total.budgets[-1])))}"
        if plan.groups.were_given:
            subject += f" in each of {counted(len(plan.groups), 'group')}"

        runs = f"over {counted(total.runs, 'run')} (rng {self.rng})"
        if total.runs < FEW_RUNS:
            runs += ", so the intervals are rough"
        return with_model(f"{subject}: {reaches}, {runs}", plan.model)

    def _columns(self) -> dict[str, ResultColumn]:
        """The rows go by group, then by strategy, then by budget."""
        record = self._record
        plan, curves = record.plan, record.curves
        strategy_count, budget_count, group_count = curves.means.shape

        def in_rows(figures: Array) -> Array:
            return plan.values.all_as_typed(np.moveaxis(figures, 2, 0).ravel())

        strategies = np.tile(np.arange(strategy_count).repeat(budget_count), group_count)
        budgets = np.tile(curves.budgets, group_count * strategy_count)
        return {
            **plan.groups.column([strategy_count * budget_count] * group_count),
            "strategy": pa.array(record.strategies).take(strategies),
            "budget": plan.costs.all_as_typed(budgets),
            **interval_columns(map(in_rows, (curves.means, curves.lows, curves.highs))),
        }
