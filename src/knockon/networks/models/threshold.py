"""The threshold model: a node believes once it has the support that a fixed rule asks for (Granovetter, AJS 1978).

Only the seeds can be random. With those drawn afresh in each run, this is the model of Watts (PNAS 2002).
"""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, ClassVar, Self

import numpy as np
import pyarrow as pa

from knockon._data.arrays import Array, Ids, Int64s, frozen
from knockon._data.results import ResultColumn
from knockon._kernels.diffusion import cascade
from knockon._kernels.diffusion.runs import Runs
from knockon._kernels.diffusion.threshold import ThresholdRuns
from knockon._support.messages import counted
from knockon.errors import notify
from knockon.networks.graph import NOBODY, Graph
from knockon.networks.labelled import LabelledGraph
from knockon.networks.models.base import MOST_PERIODS, Model, Setting
from knockon.networks.models.drawn import DrawnThresholdModel, Draws, timed_runner, timed_work_factor
from knockon.networks.rule import Drawn, Needed
from knockon.networks.rule_arguments import as_rule


@dataclass(frozen=True)
class ThresholdModel(Model):
    needed: Needed
    rule_in_words: str = ""

    parameters = ("threshold", "count", "thresholds", "more_than")
    follows_times = True
    is_random = False

    @classmethod
    def of(cls, network: LabelledGraph, rounds: int | None, given: Mapping[str, Any]) -> Model:
        """A rule with a distribution makes a DrawnThresholdModel."""
        rule = as_rule(network, **given)
        if network.graph.contacts is not None and network.graph.weighted:
            notify("under a threshold, a pair has one weight from all its contacts, and it counts from the first")
        if isinstance(rule.usual, Drawn):
            return DrawnThresholdModel.under(rule, rule.usual, network.graph, rounds)
        return cls(network.graph, rounds, rule.needed(network.graph), rule.title)

    @property
    def description(self) -> str:
        return self.rule_in_words

    @property
    def offers_thresholds(self) -> bool:
        return self.graph.contacts is None

    def among(self, members: Ids) -> Self:
        return replace(super().among(members), needed=Needed(self.needed.least[members]))

    def runner(self, setting: Setting) -> Runs:
        if self.graph.contacts is not None:
            return timed_runner(self, self._as_draws(), setting)
        return ThresholdRuns(self.graph.outgoing, self._as_draws(), setting, self.deadline)

    def needs(self, runs: range, key: int) -> Int64s:
        return np.tile(self.needed.capped(np.int64), len(runs))

    def run_work(self, believers: float | None = None) -> float:
        return timed_work_factor(self.graph) * super().run_work(believers)

    def cautious_needs(self, risk: float) -> Int64s:
        return self.needed.capped(np.int64)

    def edge_chances(self) -> Array:
        lists = self.graph.sorted_outgoing
        return (lists.weights_or_ones() >= self.needed.capped(np.int64)[lists.neighbours]).astype(float)

    @cached_property
    def is_one_enough(self) -> bool:
        return bool(self.edge_chances().all())

    def spread(self, seeds: Ids, blocked: Ids = NOBODY) -> "CascadeRecord":
        """The one cascade from these seeds. Linear in the nodes and edges, or about so in the contacts."""
        rounds, reached = (
            self._spread(seeds, blocked) if self.graph.contacts is None else self._spread_in_time(seeds, blocked)
        )
        if self.deadline is None or rounds.max(initial=0) <= self.deadline:
            return CascadeRecord(self, seeds, blocked, frozen(rounds), reached, rounds)
        in_time = np.where(rounds <= self.deadline, rounds, -1)
        return CascadeRecord(self, seeds, blocked, frozen(in_time), int(np.count_nonzero(in_time >= 0)), rounds)

    def _spread(self, seeds: Ids, blocked: Ids) -> tuple[Array, int]:
        lists = self.graph.outgoing
        missing = self.needed.capped(np.int64 if len(lists.weights) else np.int32)
        missing[blocked] = 0
        rounds = np.empty(len(self.graph), np.int32)
        queue = np.empty(len(self.graph) + 1, np.int32)
        queue[: len(seeds)] = seeds
        return rounds, cascade.spread(
            lists.offsets, lists.neighbours, lists.weights, missing, queue, len(seeds), rounds
        )

    def _spread_in_time(self, seeds: Ids, blocked: Ids) -> tuple[Array, int]:
        rounds = np.full(len(self.graph), -1, np.int64)
        timed_runner(replace(self, rounds=None), self._as_draws(), Setting(0, seeds, blocked)).fill_rounds(rounds)
        return rounds, int(np.count_nonzero(rounds >= 0))

    def _as_draws(self) -> Draws:
        return Draws(np.zeros(1), np.zeros(len(self.graph)), self.needed.capped(np.int64), strict=False)


@dataclass(frozen=True)
class CascadeRecord:
    """`rounds` is 0 for a seed and -1 for a node that never believes. `reached` counts the believers.

    `eventual_rounds` are those that there would be without a deadline.
    """

    model: ThresholdModel
    seeds: Ids
    blocked: Ids
    rounds: Array
    reached: int
    eventual_rounds: Array

    runs: ClassVar[int] = 1

    @property
    def graph(self) -> Graph:
        return self.model.graph

    @property
    def chances(self) -> Array:
        return self.rounds >= 0

    def adoption_curve(self) -> tuple[Int64s, Array]:
        """Each round, and the believers by then. Of very many rounds, those in which nothing happens are left out."""
        believed = self.rounds[self.rounds >= 0]
        if believed.max(initial=0) <= max(MOST_PERIODS, len(believed)):
            new = np.bincount(believed)
            return np.arange(len(new)), np.cumsum(new)
        rounds, new = np.unique(believed, return_counts=True)
        return rounds, np.cumsum(new)

    def support(self) -> Int64s:
        """What each node had, in its unit, from those who believed before it did, or before its last chance to."""
        graph = self.graph
        if graph.contacts is not None:
            support, is_counted = np.zeros(len(graph), np.int64), self.counting_rounds() >= 0
            lists = graph.sorted_outgoing
            np.add.at(support, lists.neighbours[is_counted], lists.weights_or_ones()[is_counted])
            return support
        if self.model.deadline is None:
            return graph.earlier_support(self.rounds)
        return graph.earlier_support(np.where(self.rounds < 0, self.model.deadline, self.rounds))

    def counting_rounds(self) -> Int64s:
        """With times: the round from which each of `sorted_outgoing` counts in its target's support, or -1."""
        graph, contacts = self.graph, self.graph.contacts
        assert contacts is not None
        never = self.model.periods.horizon + 1
        believed = np.where(self.rounds < 0, never, self.rounds)
        in_time = believed.repeat(np.diff(contacts.offsets)) < contacts.rounds
        in_time &= contacts.rounds <= np.minimum(believed, never - 1)[contacts.neighbours]
        firsts = np.full(graph.arc_count, never)
        np.minimum.at(firsts, graph.arcs_of(np.flatnonzero(in_time)), contacts.rounds[in_time])
        return np.where(firsts < never, firsts, -1)

    def columns(self) -> dict[str, ResultColumn]:
        return {
            "round": pa.array(self.rounds, mask=self.rounds < 0),
            **self.graph.timed(self.rounds),
            "support": self.graph.as_typed(self.support()),
            "needed": self.model.needed.as_typed(self.graph),
        }

    def in_words(self) -> str:
        nodes = len(self.graph)
        seeds_reach = counted(len(self.seeds), "seed reaches", "seeds reach")
        if self.reached == nodes:
            reach = f"{seeds_reach} all {counted(nodes, 'node')}"
        else:
            percent = 1000 * self.reached // nodes / 10  # rounded down, so that nearly all never reads as 100%
            reach = f"{seeds_reach} {self.reached:,} of {counted(nodes, 'node')} ({percent:g}%)"
        last_round = int(self.rounds.max(initial=0))
        if last_round > 0:
            return f"{reach}, the last in round {last_round:,}{self.graph.time_in_words(last_round)}"
        if 0 < self.reached < nodes:
            return f"{reach}, and nobody else believes"
        return reach
