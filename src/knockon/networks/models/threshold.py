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
from knockon._data.labels.interning import BLANK
from knockon._data.results import ResultColumn
from knockon._data.stated import Stated
from knockon._kernels.diffusion import cascade
from knockon._kernels.diffusion.runs import Runs
from knockon._kernels.diffusion.threshold import ThresholdRuns
from knockon._kernels.diffusion.words import Words
from knockon._support.messages import counted
from knockon.networks.graph import NOBODY, Graph
from knockon.networks.groups import Groups
from knockon.networks.labelled import LabelledGraph
from knockon.networks.models.base import MOST_PERIODS, Model, Setting
from knockon.networks.models.drawn import (
    DrawnThresholdModel,
    Draws,
    threshold_sharing,
    threshold_words,
    timed_runner,
    timed_work_factor,
)
from knockon.networks.models.timed_weights import chances_by_weight
from knockon.networks.rule import Drawn, Needed
from knockon.networks.rule_arguments import as_rule
from knockon.networks.worst_off import Shares


@dataclass(frozen=True)
class ThresholdModel(Model):
    needed: Needed
    rule_in_words: str = ""
    rule_as_clause: str = ""

    parameters = ("threshold", "count", "thresholds", "more_than")
    follows_times = True
    is_random = False

    @classmethod
    def of(cls, network: LabelledGraph, rounds: int | None, given: Mapping[str, Any]) -> Model:
        """A rule with a distribution makes a DrawnThresholdModel."""
        rule = as_rule(network, **given)
        if isinstance(rule.usual, Drawn):
            return DrawnThresholdModel.under(rule, rule.usual, network.graph, rounds)
        return cls(network.graph, rounds, rule.needed(network.graph), rule.title, rule.behaviour)

    @property
    def description(self) -> str:
        return self.rule_in_words

    @property
    def behaviour(self) -> str:
        return self.rule_as_clause

    @property
    def offers_thresholds(self) -> bool:
        return self.graph.contacts is None

    def among(self, members: Ids) -> Self:
        return replace(super().among(members), needed=Needed(self.needed.least[members]))

    def runner(self, setting: Setting) -> Runs:
        if self.graph.contacts is not None:
            return timed_runner(self, self._as_draws(), setting)
        return ThresholdRuns(self.graph.outgoing, self._as_draws(), setting, self.deadline)

    @cached_property
    def least_sharing(self) -> float:
        return threshold_sharing(self.graph)

    def word_runner(self, setting: Setting) -> Words:
        return threshold_words(self, self._as_draws(), setting)

    def needs(self, runs: range, key: int) -> Int64s:
        return np.tile(self.needed.capped(np.int64), len(runs))

    def run_work(self, believers: float | None = None) -> float:
        return timed_work_factor(self.graph) * super().run_work(believers)

    def cautious_needs(self, risk: float) -> Int64s:
        return self.needed.capped(np.int64)

    def edge_chances(self) -> Array:
        needed = self.needed.capped(np.int64)
        return chances_by_weight(self.graph, lambda weights, targets: weights >= needed[targets])

    @cached_property
    def is_one_enough(self) -> bool:
        graph = self.graph
        if graph.contacts is not None and graph.weighted:
            return bool((graph.contact_amounts >= self.needed.capped(np.int64)[graph.contacts.neighbours]).all())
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

    @property
    def reach(self) -> Stated:
        return Stated(self.reached)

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
            support = np.zeros(len(graph), np.int64)
            np.add.at(support, graph.sorted_outgoing.neighbours, self.weights_met())
            return support
        if self.model.deadline is None:
            return graph.earlier_support(self.rounds)
        return graph.earlier_support(np.where(self.rounds < 0, self.model.deadline, self.rounds))

    def weights_met(self, rounds_earlier: int = 0) -> Int64s:
        """Return what each edge of `sorted_outgoing` had given along its contacts, once its target came to believe.

        For a target that never does, it is what the edge gave in the end. `rounds_earlier` looks back from then.
        """
        graph, contacts = self.graph, self.graph.contacts
        assert contacts is not None
        horizon = self.model.periods.horizon
        believed = np.where(self.rounds < 0, horizon, self.rounds)
        dues = np.maximum(contacts.rounds, believed.repeat(np.diff(contacts.offsets)) + 1)
        last_chances = np.minimum(contacts.ending_rounds, believed[contacts.neighbours] - rounds_earlier)
        return graph.weights_from(np.flatnonzero(dues <= last_chances))

    def columns(self) -> dict[str, ResultColumn]:
        return {
            "round": pa.array(self.rounds, mask=self.rounds < 0),
            **self.graph.timed(self.rounds),
            "support": self.graph.as_typed(self.support()),
            "needed": self.model.needed.as_typed(self.graph),
        }

    def shares(self, groups: Groups, is_hurried: bool = False) -> Shares:
        """Count the believers in each group, which is always quick."""
        numbers = groups.of_node[self.chances]
        return Shares(groups, np.bincount(numbers[numbers != BLANK], minlength=len(groups)), groups.sizes)

    def in_words(self) -> str:
        nodes = len(self.graph)
        seeds_reach = counted(len(self.seeds), "seed reaches", "seeds reach")
        if self.reached == nodes:
            reach = f"{seeds_reach} all {counted(nodes, 'node')}"
        else:
            reach = f"{seeds_reach} {self.reach.out_of(nodes, 'node')}"
        last_round = int(self.rounds.max(initial=0))
        if last_round > 0:
            return f"{reach}, the last in round {last_round:,}{self.graph.time_in_words(last_round)}"
        if 0 < self.reached < nodes:
            return f"{reach}, and nobody else believes"
        return reach
