"""`compare`: how far several ways of choosing seeds reach, for each budget."""

from dataclasses import dataclass
from typing import Unpack

import numpy as np
import pyarrow as pa

from knockon._data.accepted import Nodes, Number
from knockon._data.arrays import Array, Ids
from knockon._data.facade import Facade
from knockon._data.results import Result, ResultColumn, figure, interval_columns
from knockon._parallel.streams import random_seed
from knockon._support.arguments import whole_number
from knockon._support.keywords import spelt_out
from knockon._support.messages import counted, option
from knockon.choosing.compare.baselines import RANDOM_STRATEGIES
from knockon.choosing.compare.curves import MOST_SEARCHED_BUDGETS, Curves, curves
from knockon.choosing.effort import Effort
from knockon.choosing.objective import WidestReach
from knockon.choosing.plan import SEARCH_KEYWORDS, Plan, SearchKeywords
from knockon.choosing.problem import Problem
from knockon.errors import InputError, notify
from knockon.networks.arguments import ids_in_order
from knockon.networks.graph import NOBODY
from knockon.networks.models.base import with_model
from knockon.networks.models.probability import wants_weights
from knockon.networks.network import NetworkLike, labelled_graph
from knockon.networks.simulation.intervals import FEW_RUNS

_MOST_RUNS = 1_000_000


@dataclass(frozen=True)
class ComparisonRecord:
    """`budgets` are in units of cost."""

    plan: Plan
    strategies: list[str]
    budgets: Array
    curves: Curves
    rng: int

    @property
    def total(self) -> Curves:
        """Over all the groups."""
        groups = self.curves
        means = groups.means.sum(axis=2)
        below, above = np.linalg.norm([groups.means - groups.lows, groups.highs - groups.means], axis=3)
        return Curves(means, means - below, means + above, groups.runs)


class Comparison(Facade[ComparisonRecord], Result):
    """The mean reach of each strategy for each budget, with its 95% confidence interval."""

    @property
    def rng(self) -> int:
        """The number that repeats this result, unless the search was limited by `seconds`."""
        return self._record.rng

    def summary(self) -> str:
        record = self._record
        plan, total = record.plan, record.total
        means = plan.values.all_as_typed(total.means[:, -1])
        reaches = ", ".join(f"{record.strategies[at]} {figure(means[at])}" for at in np.argsort(-means, kind="stable"))
        budget = figure(plan.costs.as_typed(int(record.budgets[-1])))
        groups = f" in each of {counted(len(plan.groups), 'group')}" if plan.groups.were_given else ""
        measure = "value reached" if plan.values.was_given else "reach"
        runs = f"over {counted(total.runs, 'run')} (rng {self.rng})"
        if total.runs < FEW_RUNS:
            runs += ", so the intervals are rough"
        return with_model(f"mean {measure} for a budget of {budget}{groups}: {reaches}, {runs}", plan.model)

    def _columns(self) -> dict[str, ResultColumn]:
        record = self._record
        plan, groups = record.plan, len(record.plan.groups)
        figures = record.curves.means, record.curves.lows, record.curves.highs
        strategies = np.tile(np.arange(len(record.strategies)).repeat(len(record.budgets)), groups)
        return {
            **plan.groups.column([len(strategies) // groups] * groups),
            "strategy": pa.array(record.strategies).take(strategies),
            "budget": plan.costs.all_as_typed(np.tile(record.budgets, groups * len(record.strategies))),
            **interval_columns(plan.values.all_as_typed(np.moveaxis(array, 2, 0).ravel()) for array in figures),
        }


def checked_runs(runs: int) -> int:
    return whole_number(runs, "runs", 1, _MOST_RUNS)


@spelt_out(*SEARCH_KEYWORDS)
def compare(
    network: NetworkLike,
    budget: Number,
    *,
    seeds: Nodes | None = None,
    runs: int = 1000,
    **keywords: Unpack[SearchKeywords],
) -> Comparison:
    """Compare ways to choose seeds, for each budget up to one, on the same random runs.

    The strategies are "chosen" by knockon; "degree", by weight where there are weights; "random"; "friend", a random
    neighbour of a random node; and "cluster", a random node and its neighbours. The last three draw anew in each run.

    Parameters
    ----------
    network
        A `Network`, or anything that one of its constructors takes.
    budget
        The most seeds or, with `cost`, the most to spend, which is tried in up to 50 steps.
    seeds
        Your own list, best first, or a score for each node, highest first. It adds the strategy "own".
    runs
        How many cascades to run for each strategy and budget.

    Notes
    -----
    It takes about three times as long as `choose_seeds`, and then about `runs` cascades for each strategy. With
    `cost`, it takes that many for each budget too.

    Examples
    --------
    >>> table = compare([("hub", "a"), ("hub", "b"), ("hub", "c")], 1, rng=1).to_dict()
    >>> table["strategy"][:2], table["mean"][:2]
    (['chosen', 'degree'], [4.0, 4.0])
    """
    rng = random_seed(keywords["rng"])
    whole_job = Effort.of(keywords, rng)
    runs = checked_runs(runs)
    labelled = labelled_graph(network, wants_weights(keywords))
    own = None if seeds is None else ids_in_order(labelled.labels, seeds)
    plan = Plan.of(labelled, keywords, NOBODY, budget, priced=NOBODY if own is None else own)
    problems = plan.problems_within_budget(WidestReach)
    budgets = _budgets(plan, problems, NOBODY if own is None else own)
    if own is not None:
        _report_on_own_list(own, plan, int(budgets[-1]))

    with whole_job.searching("Comparing", plan.model.graph, len(plan.groups)) as effort:
        attempts = effort.attempts()
        found = curves(plan, problems, budgets, own, runs, next(attempts))
        for attempt in attempts:
            later = curves(plan, problems, budgets, own, runs, attempt)
            found = found if effort.is_interrupted else later
    if effort.is_interrupted:
        notify("the comparison was interrupted; it has the best seeds that were found, and may have fewer runs")
    strategies = ["chosen", "degree", *RANDOM_STRATEGIES, *([] if own is None else ["own"])]
    return Comparison(ComparisonRecord(plan, strategies, budgets, found, rng))


def _report_on_own_list(own: Ids, plan: Plan, budget: int) -> None:
    if not plan.groups.were_given and int(plan.costs.whole[own].sum()) < budget:
        notify(f"your list of {counted(len(own), 'seed')} does not use the whole budget, so its curve ends flat")
    if outsiders := len(np.setdiff1d(own, plan.candidates)):
        notify(f"your list has {counted(outsiders, 'non-candidate')}, whom the other strategies may not choose")


def _budgets(plan: Plan, problems: list[Problem], own: Ids) -> Array:
    """Every number of seeds, or amounts in steps of 1, 2 or 5 times a power of ten, as far as any can be spent."""
    assert plan.budget is not None
    rows = plan.groups.rows(own)
    own_cost = int(rows.running_totals(plan.costs.whole[rows.nodes]).max(initial=0))
    most = max(min(int(plan.budget / plan.costs.unit), own_cost), *(problem.budget for problem in problems))
    if most == 0:
        raise InputError(f"there is nothing to compare, since the {option('budget')} buys nobody who has a cost")
    steps = (factor * 10**power for power in range(len(str(most))) for factor in (1, 2, 5))
    step = next(step for step in steps if most <= MOST_SEARCHED_BUDGETS * step) if plan.costs.was_given else 1
    return np.append(np.arange(step, most, step), most)
