"""The independent cascade model: each new believer gets one chance to convince each of its neighbours.

Kempe, Kleinberg and Tardos, "Maximizing the spread of influence through a social network", KDD 2003. Where an edge's
chance is its share of its target's weight, this is their weighted cascade.
"""

import math
from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, Self

import numpy as np

from knockon._data.arrays import Array, Ids, Int64s, spans
from knockon._kernels.diffusion.each import UndirectedWorlds, Worlds
from knockon._kernels.diffusion.edge_words import CoinWords
from knockon._kernels.diffusion.independent import SHORT_LIST, IndependentReverseSampler, IndependentRuns
from knockon._kernels.diffusion.runs import Runs
from knockon._kernels.diffusion.sir_words import SirWords
from knockon._kernels.diffusion.words import Words
from knockon.networks.graph import CSR
from knockon.networks.labelled import LabelledGraph
from knockon.networks.models.base import Model, Setting
from knockon.networks.models.probability import (
    AS_THEY_STAND,
    SURE_HAZARD,
    Probability,
    Rates,
    as_hazards,
    chance_in_words,
    check_weights,
    checked_probability,
    each_neighbour,
    kept_between_calls,
    under_luck,
    with_probability,
)

_EDGES_PER_SKIP = 80  # one skip takes about as long as sieving this many edges
_GRAINS = 128  # the sieve draws one of this many numbers for each edge
_SPARE_MESHES = 7  # the sieve reads eight at a time
_COUNTED_DEGREE = 25  # on average; see `_counts_tries`
# These take as long as one run does to sieve so many edges.
_LIVE_EDGE_WORK = 12.0  # a live edge in one run
_TOSSED_EDGE_WORK = 13.0  # an edge in a word that tosses coins for it
_COUNTED_EDGE_WORK = 4.5  # and in one that counts it


@dataclass(frozen=True)
class LiveEdgeLists:
    """Lists whose edges are live by chance. There are three ways to find the live ones, and all are exact.

    In a short list, a coin with the edge's chance is tossed for each edge.
    A longer one is sieved first. An edge passes with the chance (mesh + 1) / 128, which is its own chance rounded up.
    Only then is its coin tossed, and `coins` holds what makes up for that rounding.
    A long list of tiny chances `is_skipped` through, and its `running_hazards` add up -log(1 - chance).

    Where the chance `is_uniform`, no array has an entry for each edge. `coins` then has one for each of the three ways.
    """

    offsets: Int64s
    neighbours: Ids
    is_uniform: bool
    coins: Array
    meshes: Array
    running_hazards: Array
    is_skipped: Array

    @classmethod
    def of(cls, lists: CSR, chances: Array) -> "LiveEdgeLists":
        """Prepare lists with a chance for each edge, or with just one for all."""
        is_uniform = len(chances) == 1
        live = lists.lengths * chances if is_uniform else np.bincount(lists.owners, chances, len(lists.lengths))
        is_skipped = lists.lengths > np.maximum(SHORT_LIST, _EDGES_PER_SKIP * (1 + live))
        meshes = np.minimum((chances * _GRAINS).astype(np.uint8), _GRAINS - 1)
        coins = chances * _GRAINS / (meshes + 1)
        if is_uniform:
            coins, running_hazards = np.array([chances[0], coins[0], 1]), as_hazards(chances)
        else:
            np.copyto(coins, chances, where=np.repeat(lists.lengths <= SHORT_LIST, lists.lengths))
            coins[np.repeat(is_skipped, lists.lengths)] = 1
            running_hazards = _running_hazards(lists, chances, is_skipped)
        meshes = np.pad(meshes, (0, _SPARE_MESHES), "edge" if is_uniform else "constant")
        marks = is_skipped.view(np.uint8)
        return cls(lists.offsets, lists.neighbours, is_uniform, coins, meshes, running_hazards, marks)

    @classmethod
    def of_one_list(cls, edges: int, chances: Array) -> "LiveEdgeLists":
        """Make a single list whose entries are the numbers from 0, for drawing all the edges of a world at once."""
        numbers = np.arange(edges, dtype=np.int32)
        return cls.of(CSR(np.array([0, edges]), numbers, np.empty(0, np.int64)), chances)


def _running_hazards(lists: CSR, chances: Array, is_skipped: Array) -> Array:
    lengths = lists.lengths[is_skipped]
    skipped = spans(lists.offsets[:-1][is_skipped], lengths)
    totals = np.append(0, np.cumsum(as_hazards(chances[skipped])))
    running_hazards = np.zeros(len(chances))
    running_hazards[skipped] = totals[1:] - np.repeat(totals[np.cumsum(lengths) - lengths], lengths)
    return running_hazards


@dataclass(frozen=True)
class IndependentModel(Model):
    probability: Probability
    luck: float = 1

    parameters = ("probability",)
    offers_reverse_samples = True
    offers_worlds = True
    is_simple_contagion = True

    @classmethod
    def of(cls, network: LabelledGraph, rounds: int | None, given: Mapping[str, Any]) -> Self:
        probability = checked_probability(network.graph, given, "independent")
        if probability == AS_THEY_STAND:
            lists = network.graph.outgoing
            check_weights(
                network, lists.owners, lists.neighbours, network.graph.typed_weights(lists.weights, lists.neighbours)
            )
        return cls(network.graph, rounds, probability)

    @property
    def description(self) -> str:
        if self.probability is None:
            return "independent cascade with shares as probabilities"
        return with_probability("independent cascade", self.probability)

    @property
    def behaviour(self) -> str:
        tries = f"a new believer gets one try at convincing {each_neighbour(self.graph)}"
        if self.probability is not None:
            return f"{tries}, {chance_in_words(self.probability)}"
        if self.graph.weighted:
            return f"{tries}, with the edge's share of all the weight into that node as the chance"
        edges = "n edges into it" if self.graph.directed else "n neighbours"
        return f"{tries}, with a chance of 1 in n if that node has {edges}"

    @property
    def may_have_large_components(self) -> bool:
        """Under shares a node has one live edge into it on average, which is too few for large components."""
        return self.probability is not None and self.deadline is None

    def with_luck(self, luck: float) -> Self:
        return replace(self, luck=luck)

    def edge_chances(self) -> Array:
        lists = self.graph.sorted_outgoing
        return np.broadcast_to(self._chances(lists), len(lists.neighbours)).copy()

    def runner(self, setting: Setting) -> IndependentRuns:
        return IndependentRuns(self._forward, setting, self.deadline)

    @cached_property
    def least_sharing(self) -> float:
        """The fewer edges are live, the quicker single runs are. Under shares, too few are for runs to share much."""
        if self.probability is None:
            return math.inf
        chances = self._forward_chances
        word_work = _COUNTED_EDGE_WORK if self._counts_tries else _TOSSED_EDGE_WORK
        return word_work / (1 + _LIVE_EDGE_WORK * float(chances.sum()) / max(len(chances), 1))

    @property
    def _counts_tries(self) -> bool:
        """Whether a node gets so many tries of one chance that its words had better count them than toss for each."""
        return self._forward.is_uniform and self.graph.arc_count > _COUNTED_DEGREE * len(self.graph)

    @property
    def are_words_paired(self) -> bool:
        return not self._counts_tries

    def word_runner(self, setting: Setting) -> Words:
        graph, chances = self.graph, self._forward_chances
        if not self._counts_tries:
            return CoinWords(Runs(len(graph), setting, self.deadline), graph.sorted_outgoing, chances)
        runs = Runs(len(graph), setting, None)
        one_try = Rates(onset=0, recovery=SURE_HAZARD, outside=0)
        return SirWords(runs, graph.outgoing, graph.incoming, as_hazards(chances).item(), one_try, self.periods.horizon)

    def reverse_sampler(self) -> IndependentReverseSampler:
        return IndependentReverseSampler(self._backward, int(self.graph.incoming.lengths.max(initial=0)))

    def worlds(self, setting: Setting, seeds: Ids, values: Int64s) -> Worlds:
        if self.graph.directed or self.probability is None:
            return super().worlds(setting, seeds, values)
        lists, is_open = self.graph.sorted_outgoing, np.isin(np.arange(len(values)), setting.blocked, invert=True)
        sources, targets = lists.owners, lists.neighbours
        edges = np.flatnonzero((sources < targets) & is_open[sources] & is_open[targets])
        chances = self._chances(lists)
        coins = LiveEdgeLists.of_one_list(len(edges), chances if len(chances) == 1 else chances[edges])
        runs = Runs(len(values), setting, None)
        return UndirectedWorlds(runs, seeds, values, coins, sources[edges], targets[edges])

    @cached_property
    @kept_between_calls
    def _forward(self) -> LiveEdgeLists:
        lists = self.graph.sorted_outgoing
        return LiveEdgeLists.of(lists, self._chances(lists))

    @cached_property
    @kept_between_calls
    def _forward_chances(self) -> Array:
        return self._chances(self.graph.sorted_outgoing)

    @cached_property
    def _backward(self) -> LiveEdgeLists:
        lists = self.graph.incoming
        return LiveEdgeLists.of(lists, self._chances(lists, are_incoming=True))

    def _chances(self, lists: CSR, are_incoming: bool = False) -> Array:
        """Return each edge's chance, or just one if all have the same."""
        if self.probability is not None and self.probability != AS_THEY_STAND:
            return under_luck(np.array([self.probability], float), self.luck)
        targets = lists.owners if are_incoming else lists.neighbours
        if self.probability == AS_THEY_STAND:
            return under_luck(self.graph.typed_weights(lists.weights, targets), self.luck)
        shares = (lists.weights if len(lists.weights) else 1) / np.maximum(self.graph.totals, 1.0).take(targets)
        return under_luck(shares, self.luck)
