"""Chosen seeds and blockers, as users see them."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from knockon._data.arrays import Array
from knockon._data.facade import Facade
from knockon._data.results import Counts, Result, ResultColumn
from knockon._support.messages import counted
from knockon.choosing.effort import Effort
from knockon.choosing.ranking import MEAN_DECIMALS, ranked
from knockon.choosing.record import ChoiceRecord
from knockon.choosing.replay import Replay
from knockon.choosing.summary import choice_sentences, remarks_on_groups
from knockon.errors import notify
from knockon.networks.by_group import GroupCounts, reported_groups
from knockon.networks.export import NetworkResult
from knockon.networks.labelled import LabelledGraph
from knockon.networks.node_columns import ByNode
from knockon.networks.simulation.experiment import SimulationRecord
from knockon.networks.simulation.intervals import FEW_RUNS, rough_means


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
        columns = self._group_column() | places | {"gain": ranking.gains, "total": ranking.totals}
        return Counts(self._sentences(), columns)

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
        It takes time linear in the nodes. Under a random model, the runs that scored the choice are run again
        for the intervals. After a search that `seconds` or Ctrl-C ended, only some are, and the intervals are wider.

        Examples
        --------
        >>> import knockon
        >>> knockon.choose_seeds([(1, 2), (1, 3), (4, 5)], 1).by_group(["a", "a", "a", "b", "b"]).to_dict()
        {'group': ['a', 'b'], 'nodes': [3, 2], 'reached': [3, 0], 'chosen': [1, 0]}
        """
        record, found = self._record, reported_groups(self._network(), groups, more_columns=("chosen", "before"))
        is_chosen = np.isin(self._network().everyone(), record.nodes)
        more: dict[str, ResultColumn] = {"chosen": np.array(found.totals(is_chosen))}
        if record.before is not None:
            before = np.array(found.totals(record.before.chances))
            more["before"] = (
                rough_means(before.round(MEAN_DECIMALS), record.before.runs) if record.plan.is_random else before
            )
        shares = record.replay.shares(found, is_hurried=record.was_timed)
        remarks = remarks_on_groups(record, shares, column=groups if isinstance(groups, str) else None)
        return GroupCounts(self, shares, remarks, more)

    def __iter__(self) -> Iterator[Any]:
        """The chosen nodes, so that a choice can be passed on as seeds or as blocked nodes."""
        yield from self._chosen.array.tolist()

    def _sentences(self) -> list[str]:
        return choice_sentences(self._record)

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


def _interval_of(replay: Replay) -> tuple[float, float]:
    return replay.interval.ends if isinstance(replay, SimulationRecord) else (replay.reached, replay.reached)
