"""The independent cascade model: each new believer gets one chance to convince each of its neighbours.

Kempe, Kleinberg and Tardos, "Maximizing the spread of influence through a social network", KDD 2003. Where an edge's
chance is its share of its target's weight, this is their weighted cascade.
"""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, Self

import numpy as np

from knockon._data.arrays import Array, Ids, Int64s, spans
from knockon._kernels.diffusion.each import UndirectedWorlds, Worlds
from knockon._kernels.diffusion.independent import SHORT_LIST, IndependentReverseSampler, IndependentRuns
from knockon._kernels.diffusion.runs import Runs
from knockon.networks.graph import CSR
from knockon.networks.labelled import LabelledGraph
from knockon.networks.models.base import Model, Setting
from knockon.networks.models.probability import (
    AS_THEY_STAND,
    Probability,
    as_hazards,
    check_weights,
    checked_probability,
    kept_between_calls,
    under_luck,
    with_probability,
)

_EDGES_PER_SKIP = 80  # one skip takes about as long as sieving this many edges
_GRAINS = 128  # the sieve draws one of this many numbers for each edge
_SPARE_MESHES = 7  # the sieve reads eight at a time


@dataclass(frozen=True)
class LiveEdgeLists:
    """Lists whose edges are live by chance. There are three ways to find the live ones, and all are exact.

    In a short list, a coin with the edge's chance is tossed for each edge.
    A longer one is sieved first. An edge passes with the chance (mesh + 1) / 128, which is its own chance rounded up.
    Only then is its coin tossed, and `chances` holds what makes up for that rounding.
    A long list of tiny chances `is_skipped` through, and its `running_hazards` add up -log(1 - chance).
    """

    offsets: Int64s
    neighbours: Ids
    chances: Array
    meshes: Array
    running_hazards: Array
    is_skipped: Array

    @classmethod
    def of(cls, lists: CSR, chances: Array) -> "LiveEdgeLists":
        expected_skips = 1 + np.bincount(lists.owners, chances, minlength=len(lists.lengths))
        is_long = lists.lengths > SHORT_LIST
        is_skipped = is_long & (lists.lengths > _EDGES_PER_SKIP * expected_skips)
        grains = chances * _GRAINS
        meshes = np.minimum(grains.astype(np.uint8), _GRAINS - 1)
        meshes[np.repeat(~is_long, lists.lengths)] = _GRAINS - 1  # no sieve, so nothing to make up for
        coins = np.divide(grains, meshes + 1, out=grains)

        lengths = lists.lengths[is_skipped]
        skipped = spans(lists.offsets[:-1][is_skipped], lengths)
        totals = np.append(0, np.cumsum(as_hazards(chances[skipped])))
        running_hazards = np.zeros(len(chances))
        running_hazards[skipped] = totals[1:] - np.repeat(totals[np.cumsum(lengths) - lengths], lengths)
        coins[skipped] = 1
        meshes = np.pad(meshes, (0, _SPARE_MESHES))
        return cls(lists.offsets, lists.neighbours, coins, meshes, running_hazards, is_skipped.view(np.uint8))

    @classmethod
    def of_one_list(cls, chances: Array) -> "LiveEdgeLists":
        """Make a single list whose entries are the numbers from 0, for drawing all the edges of a world at once."""
        numbers = np.arange(len(chances), dtype=np.int32)
        return cls.of(CSR(np.array([0, len(chances)]), numbers, np.empty(0, np.int64)), chances)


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
    def may_have_large_components(self) -> bool:
        """Under shares a node has one live edge into it on average, which is too few for large components."""
        return self.probability is not None and self.deadline is None

    def with_luck(self, luck: float) -> Self:
        return replace(self, luck=luck)

    def edge_chances(self) -> Array:
        lists = self.graph.sorted_outgoing
        return self._chances(lists, lists.neighbours)

    def runner(self, setting: Setting) -> IndependentRuns:
        return IndependentRuns(self._forward, setting, self.deadline)

    def reverse_sampler(self) -> IndependentReverseSampler:
        return IndependentReverseSampler(self._backward, int(self.graph.incoming.lengths.max(initial=0)))

    def worlds(self, setting: Setting, seeds: Ids, values: Int64s) -> Worlds:
        if self.graph.directed or self.probability is None:
            return super().worlds(setting, seeds, values)
        lists, is_open = self.graph.sorted_outgoing, np.isin(np.arange(len(values)), setting.blocked, invert=True)
        sources, targets = lists.owners, lists.neighbours
        edges = np.flatnonzero((sources < targets) & is_open[sources] & is_open[targets])
        coins = LiveEdgeLists.of_one_list(self.edge_chances()[edges])
        runs = Runs(len(values), setting, None)
        return UndirectedWorlds(runs, seeds, values, coins, sources[edges], targets[edges])

    @cached_property
    @kept_between_calls
    def _forward(self) -> LiveEdgeLists:
        lists = self.graph.sorted_outgoing
        return LiveEdgeLists.of(lists, self._chances(lists, lists.neighbours))

    @cached_property
    def _backward(self) -> LiveEdgeLists:
        lists = self.graph.incoming
        return LiveEdgeLists.of(lists, self._chances(lists, lists.owners))

    def _chances(self, lists: CSR, targets: Ids) -> Array:
        return under_luck(self._stated_chances(lists, targets), self.luck)

    def _stated_chances(self, lists: CSR, targets: Ids) -> Array:
        if self.probability is None:
            return (lists.weights if len(lists.weights) else 1) / np.maximum(self.graph.totals, 1.0).take(targets)
        if self.probability == AS_THEY_STAND:
            return self.graph.typed_weights(lists.weights, targets)
        return np.full(len(targets), self.probability)
