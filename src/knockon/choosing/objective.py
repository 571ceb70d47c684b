"""What a search is for: which of two choices is better, whether one is allowed, and how to say so.

Costs and reaches are in the units of amounts.py. A reach is the total value of the believers, or its mean.
"""

import math
from abc import ABC, abstractmethod
from dataclasses import dataclass, field
from typing import ClassVar

import numpy as np

from knockon._data.arrays import Array, Ids
from knockon._data.results import figure
from knockon._support.messages import counted

UNLIMITED = 2**62  # a budget above any total cost


@dataclass(frozen=True)
class Objective(ABC):
    """A choice may cost at most the `budget`, and must reach the `target` if there is one."""

    budget: int = UNLIMITED
    target: float | None = None

    sign: ClassVar[int] = 1  # 1 if a higher value is better, and a bound is an upper one; -1 for the reverse
    fills_budget: ClassVar[bool] = False  # whether the reach alone is the value, so that the whole budget may be spent
    looks_at_groups: ClassVar[bool] = False  # whether it compares choices by more than their total reach and cost
    counts_cost: ClassVar[bool] = False  # whether a value is in the units of costs, and not of reaches

    @abstractmethod
    def value(self, cost: int, reach: float) -> float:
        """Return the number that is to be made highest or lowest, for a choice with this cost and reach."""

    @abstractmethod
    def plain_bound(self, least_reach: int, most_reach: int) -> float:
        """Return a value that no choice can beat, and that takes no search to find.

        `least_reach` is the value of the given seeds alone, and `most_reach` that of all nodes together.
        """

    @abstractmethod
    def superlative(self, has_costs: bool) -> str:
        """Return the words for the best choice, to fill the gap in "proved the ... possible"."""

    @abstractmethod
    def bound_in_words(self, bound: float, has_costs: bool) -> str:
        """Return a clause that states a bound, which is already on the user's scale."""

    def is_feasible(self, cost: int, reach: float) -> bool:
        return cost <= self.budget and (self.target is None or reach >= self.target)

    def is_better(self, value: float, than: float) -> bool:
        return self.sign * value > self.sign * than

    def is_enough(self, value: float) -> bool:
        """Whether a search may end at this value, though a better one may exist."""
        return False

    def are_worth_adding(self, gains: Array, costs: Array) -> Array:
        """Return a mask of the nodes that a greedy search may add, given their gains and costs. By default all may."""
        return np.full(costs.shape, True)


class WidestReach(Objective):
    """Seeds within the budget, to reach the most."""

    fills_budget = True

    def value(self, cost: int, reach: float) -> float:
        return reach

    def plain_bound(self, least_reach: int, most_reach: int) -> float:
        return most_reach

    def superlative(self, has_costs: bool) -> str:
        return "best"

    def bound_in_words(self, bound: float, has_costs: bool) -> str:
        return f"none reaches more than {figure(bound, math.ceil)}"


@dataclass(frozen=True)
class FairestReach(WidestReach):
    """Seeds within the budget, for the largest share of the worst-off group, and among equals the widest reach.

    `groups` numbers each node's group, or is BLANK. A `value` is only the reach, which does not settle which of two
    choices is the fairer.
    """

    groups: Ids = field(kw_only=True)

    fills_budget = False
    looks_at_groups = True

    def superlative(self, has_costs: bool) -> str:
        return "fairest"


class LowestReach(Objective):
    """Blockers within the budget, to leave the fewest believers."""

    sign = -1
    fills_budget = True

    def value(self, cost: int, reach: float) -> float:
        return reach

    def plain_bound(self, least_reach: int, most_reach: int) -> float:
        return least_reach

    def superlative(self, has_costs: bool) -> str:
        return "best"

    def bound_in_words(self, bound: float, has_costs: bool) -> str:
        return f"none brings the reach below {figure(bound, math.floor)}"


@dataclass(frozen=True)
class Cheapest(Objective):
    """Seeds that reach the target, for the least cost. One that costs no more than `enough` ends the search."""

    enough: int = 0

    sign = -1
    counts_cost = True

    def value(self, cost: int, reach: float) -> float:
        return cost

    def plain_bound(self, least_reach: int, most_reach: int) -> float:
        return 0

    def is_enough(self, value: float) -> bool:
        return value <= self.enough

    def superlative(self, has_costs: bool) -> str:
        return "cheapest" if has_costs else "smallest"

    def bound_in_words(self, bound: float, has_costs: bool) -> str:
        if has_costs:
            return f"a cost of at least {figure(bound, math.floor)} is needed"
        return f"at least {counted(int(bound), 'is', 'are')} needed"
