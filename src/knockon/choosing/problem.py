"""What a search is asked, what it answers, and what a solver or a bound must do."""

import math
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Protocol

import numpy as np

from knockon._data.arrays import Array, Ids, Int64s
from knockon.choosing.effort import Effort
from knockon.choosing.objective import Objective
from knockon.choosing.oracles.base import Scenario, SpreadOracle
from knockon.choosing.oracles.monte_carlo import MonteCarloOracle
from knockon.choosing.oracles.residual import ResidualThresholds
from knockon.choosing.oracles.sampling import draw_sample
from knockon.choosing.oracles.threshold import ThresholdOracle
from knockon.choosing.rows import Rows
from knockon.networks.graph import NOBODY, Graph
from knockon.networks.models.base import Model, Oracle
from knockon.networks.models.threshold import ThresholdModel

FREE_COST = 1e-9  # what a node that is free counts as costing, where a gain is divided by a cost
_HOPELESS_SIZE = 30  # there are far too many ways to choose and to leave more than this many, even to count them


@dataclass(frozen=True)
class Solution:
    """`value` is the objective's. No choice has a better one than `bound`.

    A solution `is_estimate` if it was judged on random runs. Its bound then holds with high confidence, and so does
    its `floor`, if it has one: the least that its true value can be.
    """

    nodes: Ids
    value: float
    bound: float
    is_estimate: bool = False
    floor: float | None = None
    is_forced: bool = False  # there was nothing to decide
    is_unsearched: bool = False  # there was no time to
    is_exhaustive: bool = False  # every choice was tried, for an objective that asks for more than the `value`

    @property
    def exists(self) -> bool:
        return not math.isinf(self.value)

    @property
    def optimal(self) -> bool:
        return self.is_forced or self.is_exhaustive or (self.value == self.bound and not self.is_estimate)

    def proved(self) -> "Solution":
        """The same choice, now known to be the best."""
        return replace(self, bound=self.value, is_estimate=False)


@dataclass(frozen=True)
class Problem:
    """To choose among `candidates`, beside the `seeds` that are there already. `costs` and `values` are by node.

    A `sample` of a random model's runs takes the model's place while a search works on it.
    """

    model: Model
    objective: Objective
    candidates: Ids
    costs: Int64s
    values: Int64s
    seeds: Ids = field(default_factory=lambda: NOBODY)
    random_seeds: int = 0
    sample: SpreadOracle | None = None
    wants_proof: bool = False
    is_reduced: bool = False  # what is plain has been settled, in solvers/reductions.py

    @classmethod
    def plain(cls, model: Model, objective: Objective) -> "Problem":
        """Anyone may be chosen, all cost the same, and all count the same."""
        ones = np.ones(len(model.graph), np.int64)
        return cls(model, objective, np.arange(len(ones), dtype=np.int32), ones, ones)

    def draw_sample(self, effort: Effort) -> SpreadOracle:
        """Of a random model's runs, as large as suits a search with this effort."""
        return draw_sample(self.scenario, self.fitted(self.by_degree), len(self.candidates), effort)

    def on_sample(self, sample: SpreadOracle) -> "Problem":
        """By chance, a target that can just be reached may be out of reach on a sample."""
        objective = self.objective
        if objective.target is not None:
            objective = replace(objective, target=min(objective.target, sample.reach_of(self.candidates)))
        return replace(self, objective=objective, sample=sample)

    @property
    def graph(self) -> Graph:
        return self.model.graph

    @property
    def budget(self) -> int:
        return self.objective.budget

    @property
    def target(self) -> float:
        """For an objective that has one."""
        assert self.objective.target is not None
        return self.objective.target

    @property
    def total_value(self) -> int:
        return self.scenario.total_value

    @cached_property
    def scenario(self) -> Scenario:
        return Scenario(self.model, self.seeds, self.values, self.objective.blocks, self.random_seeds)

    @property
    def is_random(self) -> bool:
        return self.scenario.is_random

    @property
    def has_fixed_rule(self) -> bool:
        """Whether nothing is left to chance or to the times of contacts, which most solvers and bounds rely on."""
        return not self.is_random and Oracle.THRESHOLD in self.model.oracles

    @property
    def can_be_scored(self) -> bool:
        """Whether there is an `oracle` already. A random model has none until a sample is drawn."""
        return not self.is_random or self.sample is not None

    @cached_property
    def oracle(self) -> SpreadOracle:
        """Exact if nothing is left to chance, and otherwise the sample."""
        assert self.can_be_scored
        if self.sample is not None:
            return self.sample
        return ThresholdOracle(self.scenario) if self.has_fixed_rule else MonteCarloOracle(self.scenario, 1, key=0)

    @property
    def fixed_model(self) -> ThresholdModel:
        """The model, where it is not random."""
        assert isinstance(self.model, ThresholdModel)
        return self.model

    @cached_property
    def residual(self) -> ResidualThresholds:
        """Under a fixed rule, what is left to do beside the seeds that are there already."""
        return ResidualThresholds.of(self.graph, self.fixed_model.needed.capped(np.int64)).after(self.seeds)

    @cached_property
    def has_unit_costs(self) -> bool:
        return bool((self.costs[self.candidates] == 1).all())

    @cached_property
    def must_reach_all(self) -> bool:
        """Whether every node must believe, under a fixed rule."""
        wants_all_value = self.objective.target is not None and self.objective.target >= self.total_value
        return self.has_fixed_rule and wants_all_value and bool(self.values.all())

    @cached_property
    def has_free_choice(self) -> bool:
        """Whether any node may be chosen, at the same cost, under a fixed rule without a deadline."""
        are_all_candidates = len(self.candidates) + len(self.seeds) == len(self.graph)
        return self.has_fixed_rule and self.model.deadline is None and are_all_candidates and self.has_unit_costs

    @property
    def is_target_set(self) -> bool:
        """Whether this is plain target set selection: the fewest of all nodes that reach all, under a fixed rule."""
        return self.must_reach_all and self.has_free_choice

    @cached_property
    def by_degree(self) -> Ids:
        """The candidates, from the highest degree for its cost down."""
        return self.by_falling_degree(self.candidates)

    def by_falling_degree(self, nodes: Ids) -> Ids:
        merits = self.per_cost(self.graph.outgoing.lengths[nodes], nodes)
        return nodes[np.argsort(-merits, kind="stable")]

    def followed_by_others(self, nodes: Ids) -> Ids:
        """These nodes, and then the other candidates by degree."""
        is_other = np.ones(len(self.graph), bool)
        is_other[nodes] = False
        return np.append(nodes, self.by_degree[is_other[self.by_degree]])

    def per_cost(self, amounts: Array, nodes: Ids) -> Array:
        return amounts / np.maximum(self.costs[nodes], FREE_COST)

    def cost_of(self, nodes: Ids) -> int:
        return int(self.costs[nodes].sum())

    def fitted(self, order: Ids, spent: int = 0) -> Ids:
        """Take each of these nodes in turn that the budget still allows."""
        if self.has_unit_costs:
            return order[: self.budget - spent]
        return np.compress(Rows(order, np.zeros_like(order), 1).fitting(self.costs, self.budget - spent), order)

    def filled_up(self, nodes: Ids) -> Ids:
        """These nodes, cut or filled up to the budget by degree."""
        return self.fitted(self.followed_by_others(self.by_falling_degree(nodes)))

    def most_within(self, budget: int) -> int:
        """The most candidates that a budget allows."""
        return int(np.searchsorted(np.cumsum(np.sort(self.costs[self.candidates])), budget, "right"))

    def choices_within(self, budget: int) -> float:
        """At most this many choices, the partial ones included, lie on the way to those that use up a budget."""
        candidates = len(self.candidates)
        size = self.most_within(budget)
        if self.has_unit_costs and min(size, candidates - size) <= _HOPELESS_SIZE:
            return math.comb(candidates + 1, size)
        return math.inf if size > _HOPELESS_SIZE else sum(math.comb(candidates, some) for some in range(size + 1))

    def unsolved(self) -> Solution:
        """A start that any choice improves on, with the objective's plain bound."""
        bound = self.objective.plain_bound(self.scenario.seeds_value, self.total_value)
        return Solution(NOBODY, -self.objective.sign * math.inf, bound, is_estimate=self.is_random)

    def improved(self, best: Solution, nodes: Ids, reach: float) -> Solution:
        """These nodes if they are feasible and better, and else the best so far."""
        cost, objective = self.cost_of(nodes), self.objective
        value = objective.value(cost, reach)
        if objective.is_feasible(cost, reach) and objective.is_better(value, best.value):
            return replace(best, nodes=nodes, value=value, floor=None)
        return best

    def with_cheapest(self, best: Solution, sets: list[Ids]) -> Solution:
        """The best so far, or the cheapest of some sets that reach the target."""
        return self.improved(best, min(sets, key=self.cost_of), self.target)

    def bounded(self, best: Solution, bound: float) -> Solution:
        """The best so far, with this bound if it is the tighter."""
        return replace(best, bound=bound) if self.objective.is_better(best.bound, bound) else best

    def better_of(self, one: Solution, other: Solution) -> Solution:
        """Return the better of two exact solutions, with the tighter of their bounds."""
        better, worse = (other, one) if self.objective.is_better(other.value, one.value) else (one, other)
        return replace(self.bounded(better, worse.bound), is_unsearched=one.is_unsearched and other.is_unsearched)

    def is_settled(self, best: Solution) -> bool:
        """Whether there is no point in searching on."""
        return best.optimal or self.objective.is_enough(best.value)


class Solver(Protocol):
    """One method. Its docstring gives its guarantee and its cost, and its fields are its tuning."""

    def __call__(self, problem: Problem, start: Solution, effort: Effort) -> Solution | None:
        """A solution that is no worse than `start`; once time is up, it comes at once.

        None if a first look shows that there is nothing for it to do. Its effort then goes to the later stages.
        """


class Bound(Protocol):
    def __call__(self, problem: Problem, effort: Effort) -> float:
        """A value that no choice can beat."""


class Solve(Protocol):
    """The whole portfolio, for a solver that turns its problem into another."""

    def __call__(self, problem: Problem, effort: Effort) -> Solution: ...
