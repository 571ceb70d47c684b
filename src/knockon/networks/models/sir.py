"""The SIR model in rounds: a spreader tries each neighbour, or each contact, and then may stop for good.

Kermack and McKendrick, 1927. The parameters are those of NDlib's SIR and SEIR, and `outside` is the innovation of
Bass (1969).
"""

import math
from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, Literal, Self

import numpy as np

from knockon._data.arrays import Array, Ids, Int64s, edge_sources
from knockon._kernels.diffusion.contact_words import ContactWords
from knockon._kernels.diffusion.reverse import ReverseSampler
from knockon._kernels.diffusion.sir import SirReverseSampler, SirRuns
from knockon._kernels.diffusion.sir_words import SirWords
from knockon._kernels.diffusion.timed_reverse import TimedSirReverseSampler
from knockon._kernels.diffusion.words import Words
from knockon._support.messages import option
from knockon.errors import InputError
from knockon.networks.graph import CSR, Graph
from knockon.networks.labelled import LabelledGraph
from knockon.networks.models.base import MOST_PERIODS, Model, Periods, Setting
from knockon.networks.models.probability import (
    AS_THEY_STAND,
    Rates,
    as_hazards,
    chance,
    chance_in_words,
    check_weights,
    checked_probability,
    each_neighbour,
    kept_between_calls,
    under_luck,
    with_probability,
)
from knockon.networks.models.waits import LONGEST_RUN, in_rounds, latent_rounds, length_in_words, recovery_chance
from knockon.networks.timing.contacts import Contacts
from knockon.networks.timing.timeline import duration

_BELIEVER_WORK = 10  # its place in the heap takes as long as this many edges of a threshold cascade,
_DRAW_WORK = 4  # and each draw as long as this many
_DENSE_HAZARD = 0.02  # of a contact; from here, a look at each is quicker than a logarithm for each success
_MOST_SWEPT_NODES = 250_000  # each takes a kilobyte in every thread
_LONGEST_WAIT = 1000  # rounds, on average
_ROUND_SHARING = 0.9  # to count a neighbour takes a word less time than an edge takes one run
_SWEEP_SHARING = 8.0  # single runs look at a believer's contacts only while it spreads, and a sweep at all of them


@dataclass(frozen=True)
class Tries:
    """Lists of contacts, or of edges without `rounds`. `hazards` is empty if each is its list's highest, the peak."""

    offsets: Int64s
    neighbours: Ids
    rounds: Int64s
    last_rounds: Int64s
    hazards: Array
    peaks: Array

    @cached_property
    def are_contacts_dense(self) -> bool:
        """Whether these are contacts that do not last, of which too many succeed for skipping to gain anything."""
        if not len(self.rounds) or len(self.last_rounds):
            return False
        return bool(np.average(self.peaks, weights=np.diff(self.offsets)) >= _DENSE_HAZARD)


@dataclass(frozen=True)
class SirModel(Model):
    """`recovery` and `outside` are chances in each round, and `latent` is the mean wait in rounds before spreading.

    A wait that was given as a length of time is continuous, and keeps that length in words. `recovery` is then a rate:
    one over the mean number of rounds.
    """

    probability: float | Literal["weight"]
    recovery: float
    outside: float
    latent: float = 0
    recovery_length: str = ""
    latent_length: str = ""
    luck: float = 1

    parameters = ("probability", "recovery", "latent", "outside")
    follows_times = True
    is_simple_contagion = True

    @classmethod
    def of(cls, network: LabelledGraph, rounds: int | None, given: Mapping[str, Any]) -> Self:
        graph = network.graph
        probability = checked_probability(graph, given, "sir") if "probability" in given else None
        if probability is None:
            meaning = "the chance of passing it to a neighbour at each try, such as 0.1, or 'weight'"
            raise InputError(f"the sir model needs a {option('probability')}: {meaning}")
        if probability == AS_THEY_STAND:
            lists = graph.contacts or graph.outgoing
            check_weights(
                network, edge_sources(lists.offsets), lists.neighbours, _weights(graph, lists, lists.neighbours)
            )
        outside = chance(given.get("outside", 0), "outside")
        if outside and rounds is None:
            raise InputError(f"with {option('outside')} everyone believes in the end; give {option('rounds')}")
        recovery, latent = given.get("recovery", 0), given.get("latent", 0)
        model = cls(
            graph,
            rounds,
            probability,
            recovery_chance(recovery) if duration(recovery) is None else 1 / in_rounds(graph, recovery, "recovery"),
            outside,
            latent_rounds(latent) if duration(latent) is None else in_rounds(graph, latent, "latent"),
            length_in_words(recovery),
            length_in_words(latent),
        )
        cls._check_step(model)
        return model

    def _check_step(self) -> None:
        """Refuse whatever counts in rounds, along contacts whose rounds the user did not choose."""
        if (contacts := self.graph.contacts) is None:
            return
        counts_rounds = {
            "recovery": self.recovery and not self.recovery_length,
            "latent": self.latent and not self.latent_length,
            "outside": self.outside,
            "probability": contacts.is_lasting,
        }
        for keyword, needs_step in counts_rounds.items():
            if needs_step:
                contacts.timeline.require_step(keyword)

    @property
    def description(self) -> str:
        figures = {"latent": self.latent, "recovery": self.recovery, "outside": self.outside}
        lengths = {"latent": self.latent_length, "recovery": self.recovery_length}
        others = [f"{name} {lengths.get(name) or format(figure, '.4g')}" for name, figure in figures.items() if figure]
        return " and ".join([with_probability("SEIR" if self.latent else "SIR", self.probability), *others])

    @property
    def behaviour(self) -> str:
        clauses = [f"{self._tries_in_words}, and {self._recovery_in_words}"]
        if self.latent:
            wait = self.latent_length or f"{self.latent:g} round{'' if self.latent == 1 else 's'}"
            clauses.append(f"a new case waits {wait} on average before it is infectious")
        if self.outside:
            alone = "be infected from outside" if self.is_outbreak else "come to believe on its own"
            clauses.append(f"in each round, any node may also {alone}, {chance_in_words(self.outside)}")
        return "; ".join(clauses)

    @property
    def _tries_in_words(self) -> str:
        contacts, odds = self.graph.contacts, chance_in_words(self.probability)
        spreads = "an infectious node infects" if self.is_outbreak else "a believer convinces"
        if contacts is None:
            return f"in each round, {spreads} {each_neighbour(self.graph)} {odds}"
        when = "in each round of a contact" if contacts.is_lasting else "at each contact"
        return f"{when}, {spreads} {'its target' if self.graph.directed else 'the other'} {odds}"

    @property
    def _recovery_in_words(self) -> str:
        if self.recovery_length:
            return f"recovers for good after {self.recovery_length} on average"
        if self.recovery:
            return f"recovers for good {chance_in_words(self.recovery)} a round"
        return "never recovers" if self.is_outbreak else "never stops trying"

    @property
    def is_outbreak(self) -> bool:
        return bool(self.recovery or self.latent)

    @cached_property
    def offers_reverse_samples(self) -> bool:
        """A reverse set may use a node at two times, so contacts that outlast an infection make it far too large.

        Two people would pass the infection to and fro for as long as they are together.
        """
        contacts = self.graph.contacts
        if contacts is None or not contacts.is_lasting:
            return True
        lengths = (contacts.last_rounds - contacts.rounds + 1).astype(float)
        length_around_a_try = np.average(lengths, weights=lengths)
        return bool(length_around_a_try * self.recovery <= 1)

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
        is_continuous = bool(self.recovery_length or self.latent_length)
        return not is_continuous and {self.probability, self.recovery, self.latent, self.outside} <= {0, 1}

    def with_luck(self, luck: float) -> Self:
        """To stop spreading counts as a failure too, and so does to go on waiting."""
        recovery, latent = self.recovery**luck, self.latent
        if self.recovery_length:
            recovery = as_hazards((-np.expm1(-self.recovery)) ** luck).item()
        if self.latent:
            latent = self.latent / luck if self.latent_length else 1 / under_luck(1 / self.latent, luck).item()
        return replace(self, luck=luck, recovery=recovery, latent=latent, outside=under_luck(self.outside, luck).item())

    @property
    def needs_seeds(self) -> bool:
        return not self.outside

    @property
    def counts_spreaders(self) -> bool:
        return True

    @property
    def longest_run(self) -> int:
        return LONGEST_RUN if self.graph.contacts is None or self.outside else super().longest_run

    @property
    def periods(self) -> Periods:
        """Without any end in sight, each round is a period for as long as there is room."""
        periods = super().periods
        return periods if periods.horizon != LONGEST_RUN else Periods(LONGEST_RUN, 1, MOST_PERIODS + len(self.graph))

    def runner(self, setting: Setting) -> SirRuns:
        return SirRuns(self._forward, self._rates, setting, self.periods)

    @property
    def least_sharing(self) -> float:
        if self.graph.contacts is None:
            return _ROUND_SHARING if self._can_go_by_rounds else math.inf
        can_sweep = self._forward.are_contacts_dense and not self.outside and len(self.graph) <= _MOST_SWEPT_NODES
        return _SWEEP_SHARING if can_sweep else math.inf

    @property
    def _can_go_by_rounds(self) -> bool:
        """Whether all tries have one chance, and no wait is so long that going through every round could take ages."""
        if self.probability == AS_THEY_STAND or not len(self.graph):
            return False
        hazards = self._forward.peaks[0], self._rates.onset, self._rates.recovery
        return self.periods.horizon <= _LONGEST_WAIT or not any(0 < hazard < 1 / _LONGEST_WAIT for hazard in hazards)

    @property
    def are_words_paired(self) -> bool:
        return self.graph.contacts is not None

    def word_runner(self, setting: Setting) -> Words:
        if self.graph.contacts is None:
            lists, hazard = (self.graph.outgoing, self.graph.incoming), self._forward.peaks[0]
            return SirWords(self.runner(setting), *lists, hazard, self._rates, self.periods.horizon)
        return ContactWords(self.runner(setting), self.graph.contacts.sweep)

    def reverse_sampler(self) -> ReverseSampler:
        if self.offers_worlds:
            longest_list = int(self.graph.incoming.lengths.max(initial=0))
            return SirReverseSampler(self._backward, self._rates.recovery, longest_list)
        return TimedSirReverseSampler(self._backward, self._rates, self.periods.horizon)

    @property
    def reverse_rounds(self) -> int | None:
        """Where time matters, its sampler minds the deadline itself and finishes a set in one step."""
        return None if self.offers_worlds else 1

    def edge_chances(self) -> Array:
        """A node that is infected at a random time has about half of the rounds left, and may wait through them all."""
        tries, graph = self._forward, self.graph
        hazards = tries.hazards if len(tries.hazards) else tries.peaks.repeat(np.diff(tries.offsets))
        stopping = min(1, max(self.recovery, 2 / max(self.periods.horizon, 1)))
        if graph.contacts is not None:
            lengths = graph.contacts.ending_rounds - graph.contacts.rounds + 1
            totals = np.bincount(graph.arcs_of(np.arange(len(hazards))), hazards * lengths, graph.arc_count)
            hazards = totals / max(graph.contacts.last_round, 1)
        chances = -np.expm1(-hazards)
        transmissibilities: Array = chances / (chances + stopping - chances * stopping)
        rounds_left = max(self.periods.horizon / 2, 1)
        return transmissibilities if self.offers_worlds else transmissibilities / (1 + self.latent / rounds_left)

    def run_work(self, believers: float | None = None) -> float:
        return self._work_per_believer * (max(len(self.graph), 1) if believers is None else believers)

    @cached_property
    def _work_per_believer(self) -> float:
        tries = self._forward
        rounds = 1 if len(tries.rounds) else min(1 / max(self.recovery, 1 / LONGEST_RUN), self.periods.horizon)
        draws = np.diff(tries.offsets) * np.minimum(tries.peaks * rounds, 1)
        if len(tries.last_rounds):
            draws = np.diff(tries.offsets) / _DRAW_WORK  # every contact is looked at, but few need a logarithm
        return _BELIEVER_WORK + _DRAW_WORK * float(draws.sum()) / max(len(draws), 1)

    @cached_property
    def _rates(self) -> Rates:
        def hazard(rate: float, length: str = "") -> float:
            return rate if length else as_hazards(np.array(rate, float)).item()

        onset = hazard(1 / self.latent, self.latent_length) if self.latent else 0
        recovery = hazard(self.recovery, self.recovery_length)
        return Rates(onset, recovery, hazard(self.outside), bool(self.latent_length), bool(self.recovery_length))

    @cached_property
    @kept_between_calls
    def _forward(self) -> Tries:
        contacts = self.graph.contacts
        if contacts is None:
            lists = self.graph.sorted_outgoing
            return self._tries(lists, lists.neighbours)
        return self._tries(contacts, contacts.neighbours)

    @cached_property
    def _backward(self) -> Tries:
        graph = self.graph
        if graph.contacts is None:
            return self._tries(graph.incoming, graph.incoming.owners)
        contacts = graph.contacts.reversed() if graph.directed else graph.contacts
        return self._tries(contacts, edge_sources(contacts.offsets))

    def _tries(self, lists: CSR | Contacts, targets: Ids) -> Tries:
        no_rounds = np.empty(0, np.int64)
        rounds, last_rounds = (no_rounds, no_rounds) if isinstance(lists, CSR) else (lists.rounds, lists.last_rounds)
        if self.probability != AS_THEY_STAND:
            peaks = np.full(len(self.graph), as_hazards(under_luck(self.probability, self.luck)))
            return Tries(lists.offsets, lists.neighbours, rounds, last_rounds, np.empty(0), peaks)
        hazards = as_hazards(under_luck(_weights(self.graph, lists, targets), self.luck))
        peaks = np.zeros(len(self.graph))
        np.maximum.at(peaks, edge_sources(lists.offsets), hazards)
        return Tries(lists.offsets, lists.neighbours, rounds, last_rounds, hazards, peaks)


def _weights(graph: Graph, lists: CSR | Contacts, targets: Ids) -> Array:
    if isinstance(lists, CSR):
        return graph.typed_weights(lists.weights, targets)
    return lists.weights if len(lists.weights) else np.ones(len(targets))
