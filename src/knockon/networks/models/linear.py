"""The linear threshold model: each run draws every node's threshold uniformly from 0 to 1.

Kempe, Kleinberg and Tardos, "Maximizing the spread of influence through a social network", KDD 2003.
"""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, Self

import numpy as np

from knockon._data.arrays import Array, first_true
from knockon._data.labels.labels import Labels
from knockon._data.results import exact_percent
from knockon._kernels.diffusion.linear import LinearReverseSampler, LinearRuns, LiveEdges
from knockon._support.messages import option
from knockon.errors import InputError
from knockon.networks.distributions import uniform_levels
from knockon.networks.labelled import LabelledGraph
from knockon.networks.models.base import Model, Setting
from knockon.networks.models.drawn import DrawnThresholdModel, Draws
from knockon.networks.models.independent import IndependentModel
from knockon.networks.models.probability import (
    AS_THEY_STAND,
    Probability,
    checked_probability,
    each_neighbour,
    with_probability,
)

_ALWAYS_ROUNDING = 1e-4  # a total may pass 1 by this much, however its weights were written
_COARSEST_ROUNDING = -3  # a weight with fewer than three decimals is taken at its word


@dataclass(frozen=True)
class LinearModel(Model):
    probability: Probability

    parameters = ("probability",)
    offers_reverse_samples = True
    offers_worlds = True
    is_simple_contagion = True

    @classmethod
    def of(cls, network: LabelledGraph, rounds: int | None, given: Mapping[str, Any]) -> Self:
        model = cls(network.graph, rounds, checked_probability(network.graph, given, "linear"))
        if model.probability is not None:
            cls._check_totals(model, network.labels)
        return model

    @property
    def description(self) -> str:
        return with_probability("linear threshold", self.probability)

    @property
    def behaviour(self) -> str:
        if self.probability is not None:
            amount = "the edge's weight" if self.probability == AS_THEY_STAND else exact_percent(self.probability)
            return f"a believer adds {amount} to the chance that {each_neighbour(self.graph)} believes"
        neighbours = "those who influence it" if self.graph.directed else "its neighbours"
        by_weight = ", counted by weight" if self.graph.weighted else ""
        return f"a node's chance of believing is the share of {neighbours} who do{by_weight}"

    def with_luck(self, luck: float) -> Model:
        """Luck acts on the thresholds, since to draw a live edge is no try that can fail."""
        graph = self.graph.without_weights() if isinstance(self.probability, float) else self.graph
        whole_chances = self._totals if len(self._totals) else np.ones(len(graph))
        # A threshold of 1 asks for the weight that would make the node's chance 1.
        scales = np.divide(graph.totals, whole_chances, out=np.full(len(graph), np.inf), where=whole_chances > 0)
        draws = Draws(uniform_levels(), scales, np.zeros(len(graph), np.int64), strict=False)
        return DrawnThresholdModel(graph, self.rounds, draws.with_luck(luck), self.description)

    def edge_chances(self) -> Array:
        return IndependentModel(self.graph, self.rounds, self.probability).edge_chances()

    def runner(self, setting: Setting) -> LinearRuns:
        return LinearRuns(self.graph.outgoing, self._live_edges(), setting, self.deadline)

    def reverse_sampler(self) -> LinearReverseSampler:
        return LinearReverseSampler(self._live_edges())

    def _live_edges(self) -> LiveEdges:
        incoming = self.graph.incoming
        if isinstance(self.probability, float):
            incoming = replace(incoming, weights=incoming.weights[:0])
        return LiveEdges(incoming, np.minimum(self._totals, 1))

    @cached_property
    def _totals(self) -> Array:
        """Of the chances of the edges into each node; empty if they are shares, which total 1."""
        if self.probability is None:
            return np.empty(0)
        if self.probability == AS_THEY_STAND:
            return self.graph.as_typed(self.graph.totals)
        return self.graph.in_degrees * self.probability

    def _check_totals(self, labels: Labels) -> None:
        graph, most = self.graph, np.full(len(self.graph), 1 + _ALWAYS_ROUNDING)
        if self.probability == AS_THEY_STAND and graph.units is not None:
            most += graph.in_degrees * 10.0 ** np.minimum(graph.units, _COARSEST_ROUNDING) / 2
        if (node := first_true(self._totals > most)) is not None:
            cause = f"the probabilities of the edges into node {labels[node]!r} total {self._totals[node]:.6g}"
            advice = f"leave out {option('probability')} to scale them, or use {option('model', 'independent')}"
            raise InputError(f"{cause}, but the linear model allows at most 1; {advice}")
