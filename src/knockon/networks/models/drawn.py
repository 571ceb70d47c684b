"""The threshold model with thresholds that each run draws from a distribution.

Granovetter, "Threshold models of collective behavior", AJS 1978; Watts, "A simple model of global cascades on random
networks", PNAS 2002.
"""

import math
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self

import numpy as np

from knockon._data.arrays import Array, Ids, Int64s
from knockon._kernels.diffusion.runs import Runs
from knockon._kernels.diffusion.threshold import ThresholdRuns
from knockon._kernels.diffusion.threshold_words import ThresholdWords
from knockon._kernels.diffusion.timed_threshold import TimedThresholdRuns
from knockon.networks.graph import Graph
from knockon.networks.models.base import Model, Setting
from knockon.networks.models.timed_weights import chances_by_weight
from knockon.networks.rule import Drawn, Rule

_NEWS_WORK = 6  # to put one piece of news through the heap takes as long as this many edges
_MOST_DIGITS = 30_000_000  # of all the nodes' counters; each is a word in every thread
_LEAST_SHARING = 2.0  # a word takes as long over an edge as this many single runs do,
_SHARING_PER_DIGIT = 0.1  # and this much longer for each digit of the longest counter


@dataclass(frozen=True)
class Draws:
    """A node needs a random one of the `quantiles` times its scale, unless its `fixed` need is above 0."""

    quantiles: Array
    scales: Array
    fixed: Int64s
    strict: bool

    def with_luck(self, luck: float) -> "Draws":
        """Raise the chance that a draw is above any given amount to the power of `luck`."""
        count = len(self.quantiles)
        chances_above = (np.arange(count, 0, -1) - 0.5) / count
        places = (count * (1 - chances_above ** (1 / luck))).astype(np.int64)
        return replace(self, quantiles=self.quantiles[np.minimum(places, count - 1)])


def timed_work_factor(graph: Graph) -> float:
    """Return how many times longer a run of thresholds takes along contacts, whose news waits in a heap."""
    if graph.contacts is None:
        return 1
    news = len(graph.contacts.rounds) if graph.repeats_add_up else graph.arc_count
    return 1 + _NEWS_WORK * news / max(graph.size, 1)


def timed_runner(model: Model, draws: Draws, setting: Setting) -> TimedThresholdRuns:
    graph = model.graph
    assert graph.contacts is not None
    return TimedThresholdRuns(
        graph.contacts, graph.contact_amounts, graph.repeats_add_up, draws, setting, model.periods
    )


def threshold_sharing(graph: Graph) -> float:
    """Return the `least_sharing` of thresholds. A word changes a counter digit by digit."""
    digits = _counter_digits(graph)
    if graph.contacts is not None or len(graph) * digits > _MOST_DIGITS:
        return math.inf
    return _LEAST_SHARING + digits * _SHARING_PER_DIGIT


def threshold_words(model: Model, draws: Draws, setting: Setting) -> ThresholdWords:
    graph = model.graph
    runs = ThresholdRuns(graph.outgoing, draws, setting, model.deadline)
    return ThresholdWords(runs, graph.incoming, graph.totals.astype(np.int64, copy=False), _counter_digits(graph))


def _counter_digits(graph: Graph) -> int:
    return int(graph.totals.max(initial=1)).bit_length()


@dataclass(frozen=True)
class DrawnThresholdModel(Model):
    draws: Draws
    rule_in_words: str
    rule_as_clause: str = ""

    follows_times = True

    @classmethod
    def under(cls, rule: Rule, drawn: Drawn, graph: Graph, rounds: int | None) -> Self:
        fixed = np.zeros(len(graph), np.int64)
        if rule.own is not None:
            fixed[rule.own.nodes] = rule.needed(graph).capped(np.int64)[rule.own.nodes]
        draws = Draws(drawn.distribution.quantiles, drawn.scales(graph), fixed, rule.strict)
        return cls(graph, rounds, draws, rule.title, rule.behaviour)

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
        draws = replace(self.draws, scales=self.draws.scales[members], fixed=self.draws.fixed[members])
        return replace(super().among(members), draws=draws)

    def with_luck(self, luck: float) -> Self:
        return replace(self, draws=self.draws.with_luck(luck))

    def runner(self, setting: Setting) -> Runs:
        if self.graph.contacts is not None:
            return timed_runner(self, self.draws, setting)
        return ThresholdRuns(self.graph.outgoing, self.draws, setting, self.deadline)

    @cached_property
    def least_sharing(self) -> float:
        return threshold_sharing(self.graph)

    def word_runner(self, setting: Setting) -> ThresholdWords:
        return threshold_words(self, self.draws, setting)

    def needs(self, runs: range, key: int) -> Int64s:
        needs = np.empty(len(runs) * len(self.graph), np.int64)
        ThresholdRuns(self.graph.outgoing, self.draws, Setting(key), None).fill_needs(runs.start, needs)
        return needs

    def run_work(self, believers: float | None = None) -> float:
        return timed_work_factor(self.graph) * super().run_work(believers)

    def cautious_needs(self, risk: float) -> Int64s:
        quantiles = self.draws.quantiles
        one_quantile = quantiles[[min(int(risk * len(quantiles)), len(quantiles) - 1)]]
        return replace(self, draws=replace(self.draws, quantiles=one_quantile)).needs(range(1), key=0)

    def edge_chances(self) -> Array:
        return chances_by_weight(self.graph, self._chances_of)

    def _chances_of(self, weights: Int64s, targets: Ids) -> Array:
        """Return the chance that each weight is enough for its target."""
        draws, fixed = self.draws, self.draws.fixed[targets]
        as_draws = weights / np.maximum(draws.scales[targets], np.finfo(float).tiny * weights.max(initial=1))
        chances = np.searchsorted(draws.quantiles, as_draws, "right") / len(draws.quantiles)
        return np.where(fixed > 0, weights >= fixed, chances * (weights > 0))
