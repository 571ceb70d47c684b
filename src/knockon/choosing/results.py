"""Chosen seeds and blockers, as users see them."""

import math
from collections.abc import Iterator
from typing import Any

import numpy as np

from knockon._data.arrays import Array
from knockon._data.facade import Facade
from knockon._data.results import Counts, Result, ResultColumn, figure
from knockon._support.messages import counted
from knockon.choosing.effort import Effort
from knockon.choosing.ranking import MEAN_DECIMALS, ranked
from knockon.choosing.record import ChoiceRecord, Fairness
from knockon.choosing.replay import Replay
from knockon.errors import notify
from knockon.networks.by_group import GroupCounts, reported_groups
from knockon.networks.export import NetworkResult
from knockon.networks.labelled import LabelledGraph
from knockon.networks.models.base import with_model
from knockon.networks.node_columns import ByNode
from knockon.networks.simulation.experiment import SimulationRecord
from knockon.networks.simulation.intervals import FEW_RUNS, Interval, rough_means


class _Choice(Facade[ChoiceRecord], NetworkResult):
    def __init__(self, record: ChoiceRecord) -> None:
        super().__init__(record)
        self._chosen = record.plan.network.labels.take(record.nodes)

    @property
    def reached(self) -> float:
        """How many believe in the end. Under a random model, the mean of fresh runs."""
        return self._record.replay.reached

    @property
    def interval(self) -> tuple[float, float]:
        """A 95% confidence interval for `reached`. It has no width under a fixed rule."""
        return _interval_of(self._record.replay)

    @property
    def value(self) -> float:
        """The total `value` of those who believe, or its mean. Without values, each counts 1."""
        return self._record.value_in(self._record.replay)

    @property
    def cost(self) -> float:
        """The total `cost` of the chosen nodes. Without costs, each counts 1."""
        return self._record.cost

    @property
    def bound(self) -> float:
        """What no choice can beat. With a budget it limits the `value`, and otherwise the `cost`.

        Under a random model it holds with a confidence of 99.9% in each group.
        """
        return self._record.bound

    @property
    def optimal(self) -> bool:
        """Whether it is proved that no choice does better."""
        return self._record.optimal

    @property
    def rng(self) -> int:
        """The number that repeats this result, unless the search was limited by `seconds`."""
        return self._record.rng

    def ranked(self, *, seconds: float | None = None) -> Result:
        """A table of the chosen nodes, in which each adds the most to those above it.

        `gain` is the value that a seed adds or a blocker saves, and `total` is the value reached with the nodes so far.

        Parameters
        ----------
        seconds
            The most time to take, in place of a fixed effort.

        Notes
        -----
        It costs at most about what the search did.

        Examples
        --------
        >>> import knockon
        >>> knockon.choose_seeds([("a", "b"), ("c", "d"), ("d", "e")], 2, threshold=1).ranked().to_dict()["gain"]
        [3, 2]
        """
        record = self._record
        plan = record.plan
        whole_job = Effort.of({"seconds": seconds, "effort": 1, "jobs": record.jobs}, record.rng)
        with whole_job.searching("Ranking", plan.model.graph, len(plan.groups)) as effort:
            ranking = ranked(record, effort)
        if ranking.runs < min(record.replay.runs, FEW_RUNS):
            notify(f"time ran out, so the gains and totals are rough means of {counted(ranking.runs, 'run')}")
        places = {"rank": 1 + ranking.order.places, "node": plan.network.labels.take(ranking.order.nodes)}
        return Counts(self.summary(), self._group_column() | places | {"gain": ranking.gains, "total": ranking.totals})

    def by_group(self, groups: ByNode) -> Result:
        """A table of each group, its nodes, how many of them believe, and how many of them were `chosen`.

        Under a random model the reach is a mean with a 95% interval. For blockers, `before` is the reach without them.

        Parameters
        ----------
        groups
            Each node's group: a mapping, a Series, an array aligned with the network's nodes, or the name of a node
            attribute.

        Notes
        -----
        It takes time linear in the nodes. Under a random model, the runs that scored the choice are run again.

        Examples
        --------
        >>> import knockon
        >>> knockon.choose_seeds([(1, 2), (1, 3), (4, 5)], 1).by_group(["a", "a", "a", "b", "b"]).to_dict()
        {'group': ['a', 'b'], 'nodes': [3, 2], 'reached': [3, 0], 'chosen': [1, 0]}
        """
        record, found = self._record, reported_groups(self._network(), groups)
        is_chosen = np.isin(self._network().everyone(), record.nodes)
        more: dict[str, ResultColumn] = {"chosen": np.array(found.totals(is_chosen))}
        if record.before is not None:
            before = np.array(found.totals(record.before.chances))
            more["before"] = (
                rough_means(before.round(MEAN_DECIMALS), record.before.runs) if record.plan.is_random else before
            )
        return GroupCounts(self, found, record.replay, more, is_reach_harm=record.before is not None)

    def __iter__(self) -> Iterator[Any]:
        """The chosen nodes, so that a choice can be passed on as seeds or as blocked nodes."""
        yield from self._chosen.array.tolist()

    def _summary(self, reach: str) -> str:
        """Return the summary sentence: the words for the `reach`, then any value, cost and groups, then the verdict."""
        record = self._record
        plan = record.plan
        details = [reach]
        if plan.values.was_given:
            before = "" if record.before is None else f"from {_value_in_words(record, record.before)} to "
            total = plan.values.as_typed(int(plan.values.whole.sum()))
            details.append(f"in value {before}{_value_in_words(record, record.replay)} of {figure(total)}")
        if plan.costs.was_given:
            details.append(f"at a cost of {figure(self.cost)}")
        if plan.groups.were_given:
            details.append(f"along the edges within {counted(len(plan.groups), 'group')}")
        if record.fairness is not None:
            details.append(_fairness_in_words(record, record.fairness))
        if missed := record.missed_targets:
            where = f" in {counted(missed, 'group')}" if plan.groups.were_given else ""
            details.append(f"which misses the target{where}")
        return with_model(f"{', '.join(details)}; {_verdict(record)}", record.plan.model)

    def _group_column(self) -> dict[str, ResultColumn]:
        return self._record.plan.groups.column([len(solution.nodes) for solution in self._record.solutions])

    def _columns(self) -> dict[str, ResultColumn]:
        return self._group_column() | {"node": self._chosen}

    def _network(self) -> LabelledGraph:
        return self._record.plan.network

    def _attributes(self) -> dict[str, ResultColumn]:
        return {"chosen": np.isin(self._network().everyone(), self._record.nodes), **self._record.replay.columns()}


class SeedSet(_Choice):
    """Chosen seeds, and how far they reach when the cascade is replayed."""

    @property
    def seeds(self) -> Array:
        """Their labels, in the network's order; with `by`, group after group."""
        return self._chosen.array

    def summary(self) -> str:
        replay = self._record.replay
        already = len(self._record.plan.seeds)
        reach = replay.in_words()
        if self._record.plan.is_random:
            reach = f"with {counted(len(replay.seeds), 'seed')}, {reach}"
        reach += self._unreachable_in_words()
        return self._summary(f"{len(self._chosen):,} added to {already:,}: {reach}" if already else reach)

    def _unreachable_in_words(self) -> str:
        """Tell of the seeds that nobody has influence on, where they had to be chosen so that everyone believes."""
        record = self._record
        graph = record.plan.model.graph
        count = int((graph.in_degrees[record.nodes] == 0).sum())
        if not count or not graph.directed or record.replay.reached < len(graph):
            return ""
        were_needed = counted(count, "seed was", "seeds were") + " needed only because nobody influences"
        return f"; {were_needed} {'it' if count == 1 else 'them'}, as when a respondent names nobody"


class Blockers(_Choice):
    """Chosen blockers, with the reach before and after blocking them."""

    @property
    def blockers(self) -> Array:
        """Their labels, in the network's order; with `by`, group after group."""
        return self._chosen.array

    @property
    def reached_before(self) -> float:
        """How many believe in the end without the blockers. Under a random model, the mean of fresh runs."""
        return self._before.reached

    @property
    def interval_before(self) -> tuple[float, float]:
        """A 95% confidence interval for `reached_before`."""
        return _interval_of(self._before)

    @property
    def _before(self) -> Replay:
        assert self._record.before is not None
        return self._record.before

    def summary(self) -> str:
        blockers_take = counted(len(self._chosen), "blocker takes", "blockers take")
        before, after = self._before, self._record.replay
        nodes = counted(len(self._network().graph), "node")
        if drawn := self._record.plan.random_seeds:
            nodes += f", from {counted(drawn, 'random seed')}"
        fall = f"from {_reach_in_words(before)} to {_reach_in_words(after)} of {nodes}"
        if not self._record.plan.is_random:
            return self._summary(f"{blockers_take} the reach {fall}")
        runs = counted(min(before.runs, after.runs), "run") + ("" if before.runs == after.runs else " or more")
        return self._summary(f"{blockers_take} the mean reach {fall}, over {runs}")


def _interval_of(replay: Replay) -> tuple[float, float]:
    return replay.interval.ends if isinstance(replay, SimulationRecord) else (replay.reached, replay.reached)


def _reach_in_words(replay: Replay) -> str:
    return _estimate_in_words(replay.reached, replay.interval if isinstance(replay, SimulationRecord) else None)


def _value_in_words(record: ChoiceRecord, replay: Replay) -> str:
    """Write the value that a replay reaches, with its confidence interval if the runs were random."""
    interval = None
    if isinstance(replay, SimulationRecord):
        values = record.plan.values
        _, low, high = replay.group_means(np.zeros(len(values.whole), np.int32), 1, values.whole)
        interval = Interval(values.as_typed(low.item()), values.as_typed(high.item()), replay.runs)
    return _estimate_in_words(record.value_in(replay), interval)


def _estimate_in_words(mean: float, interval: Interval | None) -> str:
    """Write a mean with its interval, both to the decimal places that the interval has earned."""
    if interval is None or interval.runs == 1:
        return figure(mean)
    places = interval.earned_places
    return f"{mean:,.{places}f} ({interval.in_words(places)})"


def _fairness_in_words(record: ChoiceRecord, fairness: Fairness) -> str:
    """Write the worst-off group's share, and how much reach was given up for the sake of fairness."""
    groups, values = fairness.groups, record.plan.values
    pairs = zip(groups.totals(values.whole * record.replay.chances), groups.totals(values.whole), strict=True)
    share, worst = min((reach / total, at) for at, (reach, total) in enumerate(pairs) if total)
    widest = record.value_in(fairness.widest)
    loss = round(widest - record.value_in(record.replay), MEAN_DECIMALS)
    price = f"{figure(loss) if loss > 0 else 'none'} of the widest {'value' if values.was_given else 'reach'} found"
    return f"and the worst-off share is {figure(100 * share)}%{groups.where(worst)}; gives up {price}, {figure(widest)}"


def _verdict(record: ChoiceRecord) -> str:
    """Say how good the choice is known to be: proved best, certified within a ratio, or only the best found."""
    has_costs = record.plan.costs.was_given
    best = record.objective.superlative(has_costs)
    if record.optimal:
        return f"proved the {best} possible"
    found = f"the {best} found (rng {record.rng})"
    if (ratio := record.certified_ratio) is not None:
        return f"{found}, certified to be at least {math.floor(100 * ratio)}% of the best possible"
    return f"{found}, and {record.objective.bound_in_words(record.bound, has_costs)}" if record.has_bound else found
