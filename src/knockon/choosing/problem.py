"""What a search is asked, what it answers, and what a solver or a bound must do."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Protocol

import numpy as np

from knockon._data.arrays import Array, Ids, Int64s
from knockon._kernels.diffusion.runs import Runs
from knockon.choosing.action import SEEDING, Action
from knockon.choosing.effort import Effort
from knockon.choosing.objective import Objective
from knockon.choosing.residual import ResidualThresholds
from knockon.choosing.spread_oracle import SpreadOracle
from knockon.networks.graph import NOBODY, Graph
from knockon.networks.models.base import Model, Setting
from knockon.networks.models.threshold import ThresholdModel
from knockon.networks.node_lists import NodeLists

FREE_COST = 1e-9  # what a node that is free counts as costing, where a gain is divided by a cost
_HOPELESS_SIZE = 30  # there are far too many ways to choose and to leave more than this many, even to count them


@dataclass(frozen=True)
class Solution:
    """A choice of nodes with the objective's `value` for it. No choice has a better value than `bound`.

    A solution `is_estimate` if it was judged on random runs. Its bound then holds with high confidence, and so does
    its `floor`, if it has one: the least that its true value can be.
    """

    nodes: Ids
    value: float
    bound: float
    is_estimate: bool = False
    floor: float | None = None
    is_forced: bool = False  # there was nothing to decide
    is_unsearched: bool = False  # there was no time to search
    is_exhaustive: bool = False  # every choice was tried, for an objective that asks for more than the `value`
    earlier: tuple[Ids, ...] = ()  # choices that this one beat on a sample, and may not beat on fresh runs
    widest: Ids | None = None  # for such an objective, the choice that reached most, to show what is given up

    @property
    def exists(self) -> bool:
        """Whether it holds a real choice, and is not the placeholder that a search starts from."""
        return not math.isinf(self.value)

    @property
    def optimal(self) -> bool:
        return self.is_forced or self.is_exhaustive or (self.value == self.bound and not self.is_estimate)

    def proved(self) -> "Solution":
        """Return the same choice, now known to be the best."""
        return replace(self, bound=self.value, is_estimate=False)


@dataclass(frozen=True)
class Problem:
    """The task of choosing among `candidates`, beside the `seeds` that are there already.

    `costs` and `values` are by node, and a reach is the believers' total value. Each run also draws `random_seeds`
    among those who are not blocked. The `scoring` oracle is exact, or a sample if the problem is random.
    """

    model: Model
    objective: Objective
    candidates: Ids
    costs: Int64s
    values: Int64s
    seeds: Ids = field(default_factory=lambda: NOBODY)
    random_seeds: int = 0
    action: Action = SEEDING
    scoring: SpreadOracle | None = None
    wants_proof: bool = False
    is_reduced: bool = False  # what is plain has been settled, in solvers/reductions.py

    @classmethod
    def plain(cls, model: Model, objective: Objective, action: Action = SEEDING) -> "Problem":
        """Make a problem in which anyone may be chosen, all cost the same, and all count the same."""
        ones = np.ones(len(model.graph), np.int64)
        return cls(model, objective, np.arange(len(ones), dtype=np.int32), ones, ones, action=action)

    def scored_by(self, oracle: SpreadOracle) -> "Problem":
        """Return this problem with an oracle. A target is lowered if, by chance, it is out of reach on a sample."""
        objective = self.objective
        if self.is_random and self.has_target:
            objective = replace(objective, target=min(self.target, oracle.reach_of(self.candidates)))
        return replace(self, objective=objective, scoring=oracle)

    def runner(self, key: int) -> Runs:
        """Return a kernel for numbered runs in which nothing is chosen yet."""
        return self.model.runner(self.setting(key))

    def setting(self, key: int, chosen: Ids = NOBODY) -> Setting:
        """Return how each run starts once these nodes are chosen."""
        return Setting.of(key, len(self.graph), *self.action.applied(self.seeds, chosen), self.random_seeds)

    @property
    def graph(self) -> Graph:
        return self.model.graph

    @property
    def budget(self) -> int:
        return self.objective.budget

    @property
    def has_target(self) -> bool:
        return self.objective.target is not None

    @property
    def target(self) -> float:
        assert self.objective.target is not None
        return self.objective.target

    @cached_property
    def total_value(self) -> int:
        return int(self.values.sum())

    @property
    def seeds_value(self) -> int:
        return int(self.values[self.seeds].sum())

    def believers_for(self, reach: float) -> float:
        """Return about how many believers make up this reach."""
        return len(self.graph) * reach / max(self.total_value, 1)

    @property
    def can_be_scored(self) -> bool:
        """Whether it has an `oracle`. A random problem has none until a sample is drawn."""
        return self.scoring is not None

    @property
    def oracle(self) -> SpreadOracle:
        assert self.scoring is not None
        return self.scoring

    @property
    def is_random(self) -> bool:
        return self.model.is_random or self.random_seeds > 0

    @property
    def is_exact(self) -> bool:
        """Whether it has an oracle that leaves nothing to chance."""
        return self.can_be_scored and not self.is_random

    @property
    def is_monotone(self) -> bool:
        """Whether a further chosen node never does harm. A blocker may, if it moves a random seed to a worse place."""
        return self.model.is_monotone and not self.random_seeds

    @property
    def has_fixed_rule(self) -> bool:
        """Whether nothing is left to chance or to the times of contacts, which most solvers and bounds rely on."""
        return not self.is_random and self.model.offers_thresholds

    @property
    def is_seeding_by_fixed_rule(self) -> bool:
        """Whether seeds are sought under a fixed rule, for the widest reach or for a target."""
        is_usual_goal = self.has_target or self.objective.fills_budget
        return self.action is SEEDING and self.has_fixed_rule and is_usual_goal

    @property
    def fixed_model(self) -> ThresholdModel:
        """The model of a problem that has a fixed rule."""
        assert isinstance(self.model, ThresholdModel)
        return self.model

    @cached_property
    def residual(self) -> ResidualThresholds:
        """What is left to do under a fixed rule, beside the seeds that are there already."""
        return ResidualThresholds.of(self.graph, self.fixed_model.needed.capped(np.int64)).after(self.seeds)

    @cached_property
    def has_unit_costs(self) -> bool:
        return bool((self.costs[self.candidates] == 1).all())

    @cached_property
    def must_reach_all(self) -> bool:
        """Whether every node must believe, under a fixed rule."""
        wants_all_value = self.has_target and self.target >= self.total_value
        return self.has_fixed_rule and wants_all_value and bool(self.values.all())

    @property
    def must_reach_all_in_the_end(self) -> bool:
        """Whether every node must believe under a fixed rule, with no deadline."""
        return self.must_reach_all and self.model.deadline is None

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
        """The candidates, sorted by their degree divided by their cost, highest first."""
        return self.by_falling_degree(self.candidates)

    def by_falling_degree(self, nodes: Ids) -> Ids:
        """Sort nodes from the highest degree for its cost down."""
        merits = self.per_cost(self.graph.outgoing.lengths[nodes], nodes)
        return nodes[np.argsort(-merits, kind="stable")]

    def followed_by_others(self, nodes: Ids) -> Ids:
        """Return these nodes, and then the other candidates by degree."""
        is_other = np.ones(len(self.graph), bool)
        is_other[nodes] = False
        return np.append(nodes, self.by_degree[is_other[self.by_degree]])

    def per_cost(self, amounts: Array, nodes: Ids) -> Array:
        """Divide an amount for each of these nodes by its cost."""
        return amounts / np.maximum(self.costs[nodes], FREE_COST)

    def cost_of(self, nodes: Ids) -> int:
        return int(self.costs[nodes].sum())

    def fitted(self, order: Ids, spent: int = 0) -> Ids:
        """Return the nodes that the budget buys, going in this order and skipping any too dear.

        Some is `spent` already.
        """
        if self.has_unit_costs:
            return order[: self.budget - spent]
        one_list = NodeLists(order, np.zeros_like(order), 1)
        return np.compress(one_list.fitting(self.costs, self.budget - spent), order)

    def filled_up(self, nodes: Ids) -> Ids:
        """Return these nodes, cut down or filled up to the budget by degree."""
        return self.fitted(self.followed_by_others(self.by_falling_degree(nodes)))

    def most_within(self, budget: int) -> int:
        """Return the largest number of candidates that a budget allows."""
        return int(np.searchsorted(np.cumsum(np.sort(self.costs[self.candidates])), budget, "right"))

    def choices_within(self, budget: int) -> float:
        """Return an upper limit on how many choices, partial ones included, an exhaustive search of a budget visits."""
        candidates = len(self.candidates)
        size = self.most_within(budget)
        if self.has_unit_costs and min(size, candidates - size) <= _HOPELESS_SIZE:
            return math.comb(candidates + 1, size)
        return math.inf if size > _HOPELESS_SIZE else sum(math.comb(candidates, some) for some in range(size + 1))

    def unsolved(self) -> Solution:
        """Return a start that any choice improves on, with the objective's plain bound."""
        bound = self.objective.plain_bound(self.seeds_value, self.total_value)
        return Solution(NOBODY, -self.objective.sign * math.inf, bound, is_estimate=self.is_random)

    def improved(self, best: Solution, nodes: Ids, reach: float | None = None) -> Solution:
        """Return these nodes if they are feasible and better, and else the best so far.

        The oracle gives their reach, unless the caller knows it.
        """
        cost, objective = self.cost_of(nodes), self.objective
        reach = self.oracle.reach_of(nodes) if reach is None else reach
        value = objective.value(cost, reach)
        if objective.is_feasible(cost, reach) and objective.is_better(value, best.value):
            return replace(best, nodes=nodes, value=value, floor=None)
        return best

    def with_best(self, best: Solution, choices: Sequence[Ids], effort: Effort) -> Solution:
        """Return the best of some choices and the best so far. Once time is up, no more of them are scored."""
        for nodes in choices:
            if best.exists and effort.is_out_of_time:
                break
            best = self.improved(best, nodes)
        return best

    def with_cheapest(self, best: Solution, sets: list[Ids]) -> Solution:
        """Return the best so far, or the cheapest of some sets that reach the target if that is better."""
        return self.improved(best, min(sets, key=self.cost_of), self.target)

    def bounded(self, best: Solution, bound: float) -> Solution:
        """Return the best so far, with this bound if it is the tighter."""
        return replace(best, bound=bound) if self.objective.is_better(best.bound, bound) else best

    def better_of(self, one: Solution, other: Solution) -> Solution:
        """Return the better of two exact solutions, with the tighter of their bounds."""
        better, worse = (other, one) if self.objective.is_better(other.value, one.value) else (one, other)
        return replace(self.bounded(better, worse.bound), is_unsearched=one.is_unsearched and other.is_unsearched)

    def is_settled(self, best: Solution) -> bool:
        """Tell whether there is no point in searching on."""
        return best.optimal or best.value == best.bound or self.objective.is_enough(best.value)


class Solver(Protocol):
    """One method. Its docstring gives its guarantee and its cost, and its fields are its tuning."""

    def supports(self, problem: Problem) -> bool:
        """Tell whether the method applies to this problem, and is of use on it."""

    def __call__(self, problem: Problem, start: Solution, effort: Effort) -> Solution:
        """Return a solution that is no worse than `start`. Once time is up, return at once.

        Effort that it does not spend goes to the later solvers.
        """


class Bound(Protocol):
    """One way to show how good a choice can be at best."""

    def supports(self, problem: Problem) -> bool:
        """Tell whether the bound holds for this problem, and is of use on it."""

    def __call__(self, problem: Problem, effort: Effort) -> float:
        """Return a value that no choice can beat."""


class Solve(Protocol):
    """The whole portfolio, for a solver that turns its problem into another."""

    def __call__(self, problem: Problem, effort: Effort) -> Solution: ...
