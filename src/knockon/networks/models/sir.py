"""The SIR model in rounds: a spreader tries each neighbour, or each contact, and then may stop for good.

Kermack and McKendrick, 1927. The parameters are those of NDlib's SIR, and `outside` is the innovation of Bass (1969).
"""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, Literal, Self

import numpy as np

from knockon._data.arrays import Array, Ids, Int64s, edge_sources
from knockon._kernels.diffusion.reverse import ReverseSampler
from knockon._kernels.diffusion.sir import SirReverseSampler, SirRuns
from knockon._kernels.diffusion.timed_reverse import TimedSirReverseSampler
from knockon._support.messages import option
from knockon.errors import InputError
from knockon.networks.graph import CSR, Graph
from knockon.networks.labelled import LabelledGraph
from knockon.networks.models.base import MOST_PERIODS, Model, Periods, Setting
from knockon.networks.models.probability import (
    AS_THEY_STAND,
    as_hazards,
    chance,
    check_weights,
    checked_probability,
    kept_between_calls,
    under_luck,
    with_probability,
)
from knockon.networks.timing.contacts import Contacts, in_rounds
from knockon.networks.timing.timeline import duration, unit_advice

_LONGEST_RUN = 10**12  # rounds; a sum of them over millions of runs still fits 64 bits
_BELIEVER_WORK = 10  # its place in the heap takes as long as this many edges of a threshold cascade,
_DRAW_WORK = 4  # and each draw as long as this many


@dataclass(frozen=True)
class Tries:
    """Lists of contacts, or of edges without `rounds`. `hazards` is empty if each is its list's highest, the peak."""

    offsets: Int64s
    neighbours: Ids
    rounds: Int64s
    hazards: Array
    peaks: Array


@dataclass(frozen=True)
class SirModel(Model):
    """`recovery` and `outside` are chances in each round."""

    probability: float | Literal["weight"]
    recovery: float
    outside: float
    luck: float = 1

    parameters = ("probability", "recovery", "outside")
    follows_times = True
    offers_reverse_samples = True
    is_simple_contagion = True

    @classmethod
    def of(cls, network: LabelledGraph, rounds: int | None, given: Mapping[str, Any]) -> Self:
        graph = network.graph
        probability = checked_probability(graph, given, "sir") if "probability" in given else None
        if probability is None:
            raise InputError(f"the sir model needs a {option('probability')}: the chance of each try, or 'weight'")
        if probability == AS_THEY_STAND:
            lists = graph.contacts or graph.outgoing
            check_weights(
                network, edge_sources(lists.offsets), lists.neighbours, _weights(graph, lists, lists.neighbours)
            )
        outside = chance(given.get("outside", 0), "outside")
        if outside and rounds is None:
            raise InputError(f"with {option('outside')} everyone believes in the end; give {option('rounds')}")
        return cls(graph, rounds, probability, _recovery(graph, given.get("recovery", 0)), outside)

    @property
    def description(self) -> str:
        rates = {"recovery": self.recovery, "outside": self.outside}
        others = [f"{name} {rate:.4g}" for name, rate in rates.items() if rate]
        return " and ".join([with_probability("SIR", self.probability), *others])

    @property
    def offers_worlds(self) -> bool:
        """Where it does not matter when a node is told, only which edges are live does."""
        return self.graph.contacts is None and self.rounds is None

    @property
    def may_have_large_components(self) -> bool:
        return self.offers_worlds

    @property
    def is_monotone(self) -> bool:
        """One who is told earlier may have stopped by the time of the contact that mattered."""
        return self.graph.contacts is None or not self.recovery

    @property
    def is_certain(self) -> bool:
        return {self.probability, self.recovery, self.outside} <= {0, 1}

    def with_luck(self, luck: float) -> Self:
        """To stop spreading counts as a failure too."""
        return replace(self, luck=luck, recovery=self.recovery**luck, outside=under_luck(self.outside, luck).item())

    @property
    def needs_seeds(self) -> bool:
        return not self.outside

    @property
    def counts_spreaders(self) -> bool:
        return True

    @property
    def longest_run(self) -> int:
        return _LONGEST_RUN if self.graph.contacts is None or self.outside else super().longest_run

    @property
    def periods(self) -> Periods:
        """Without any end in sight, each round is a period for as long as there is room."""
        periods = super().periods
        return periods if periods.horizon != _LONGEST_RUN else Periods(_LONGEST_RUN, 1, MOST_PERIODS + len(self.graph))

    def runner(self, setting: Setting) -> SirRuns:
        recovery, outside = as_hazards(np.array([self.recovery, self.outside]))
        return SirRuns(self._forward, recovery, outside, setting, self.periods)

    def reverse_sampler(self) -> ReverseSampler:
        recovery, outside = as_hazards(np.array([self.recovery, self.outside]))
        if self.offers_worlds:
            return SirReverseSampler(self._backward, recovery, int(self.graph.incoming.lengths.max(initial=0)))
        return TimedSirReverseSampler(self._backward, recovery, outside, self.periods.horizon)

    @property
    def reverse_rounds(self) -> int | None:
        """Where time matters, its sampler minds the deadline itself and finishes a set in one step."""
        return None if self.offers_worlds else 1

    def edge_chances(self) -> Array:
        """A node that is infected at a random time has about half of the rounds left."""
        tries, graph = self._forward, self.graph
        hazards = tries.hazards if len(tries.hazards) else tries.peaks.repeat(np.diff(tries.offsets))
        stopping = min(1, max(self.recovery, 2 / max(self.periods.horizon, 1)))
        if graph.contacts is not None:
            totals = np.bincount(graph.arcs_of(np.arange(len(hazards))), hazards, graph.arc_count)
            hazards = totals / max(graph.contacts.last_round, 1)
        chances = -np.expm1(-hazards)
        transmissibilities: Array = chances / (chances + stopping - chances * stopping)
        return transmissibilities

    def run_work(self, believers: float | None = None) -> float:
        return self._work_per_believer * (max(len(self.graph), 1) if believers is None else believers)

    @cached_property
    def _work_per_believer(self) -> float:
        tries = self._forward
        rounds = 1 if len(tries.rounds) else min(1 / max(self.recovery, 1 / _LONGEST_RUN), self.periods.horizon)
        draws = np.diff(tries.offsets) * np.minimum(tries.peaks * rounds, 1)
        return _BELIEVER_WORK + _DRAW_WORK * float(draws.sum()) / max(len(draws), 1)

    @cached_property
    @kept_between_calls
    def _forward(self) -> Tries:
        contacts = self.graph.contacts
        if contacts is None:
            lists = self.graph.sorted_outgoing
            return self._tries(lists, np.empty(0, np.int64), lists.neighbours)
        return self._tries(contacts, contacts.rounds, contacts.neighbours)

    @cached_property
    def _backward(self) -> Tries:
        graph = self.graph
        if graph.contacts is None:
            return self._tries(graph.incoming, np.empty(0, np.int64), graph.incoming.owners)
        contacts = graph.contacts.reversed() if graph.directed else graph.contacts
        return self._tries(contacts, contacts.rounds, edge_sources(contacts.offsets))

    def _tries(self, lists: CSR | Contacts, rounds: Int64s, targets: Ids) -> Tries:
        if self.probability != AS_THEY_STAND:
            peaks = as_hazards(np.full(len(self.graph), under_luck(self.probability, self.luck)))
            return Tries(lists.offsets, lists.neighbours, rounds, np.empty(0), peaks)
        hazards = as_hazards(under_luck(_weights(self.graph, lists, targets), self.luck))
        peaks = np.zeros(len(self.graph))
        np.maximum.at(peaks, edge_sources(lists.offsets), hazards)
        return Tries(lists.offsets, lists.neighbours, rounds, hazards, peaks)


def _weights(graph: Graph, lists: CSR | Contacts, targets: Ids) -> Array:
    if isinstance(lists, CSR):
        return graph.typed_weights(lists.weights, targets)
    return lists.weights if len(lists.weights) else np.ones(len(targets))


def recovery_chance(given: object) -> float:
    return chance(given, "recovery", f", or with times a mean length of time such as 8h ({unit_advice()})")


def _recovery(graph: Graph, given: object) -> float:
    """From a chance, or from a mean length of time."""
    if duration(given) is None:
        return recovery_chance(given)
    return float(1 / in_rounds(graph.contacts, given, "recovery"))
