"""The gate for a planner's keywords: who may be chosen, at what cost, who counts for how much, and in which group."""

import math
from dataclasses import dataclass
from fractions import Fraction

import numpy as np

from knockon._arguments import option, whole_number
from knockon._data.accepted import Nodes, Number
from knockon._data.arrays import Array, Ids, Int64s, first_true
from knockon._data.columns import whole_floats
from knockon._data.decimals import exact, to_floats
from knockon._data.interning import BLANK, intern_with_blanks
from knockon._data.labels import Labels
from knockon._notices import notify
from knockon._wording import counted
from knockon.errors import InputError
from knockon.networks.labelled import LabelledGraph
from knockon.networks.node_columns import ByNode, NodeColumn, marked_nodes, node_column

_SAMPLED_DIGITS = 12  # of all values together, so that their sum over a million runs fits 64 bits
_RESULT_COLUMNS = ("by", "node", "rank", "gain", "total", "strategy", "budget", "mean", "low", "high")


@dataclass(frozen=True)
class Amounts:
    """Each node's amount as a whole number of 10**unit. Unless it `was_given`, that is 1."""

    whole: Int64s
    unit: int = 0
    was_given: bool = False

    def as_typed(self, amount: float) -> float:
        """From units to the scale that was given. A whole number stays one."""
        if isinstance(amount, int) and self.unit >= 0:
            return int(amount * 10**self.unit)
        return float(Fraction(amount) * Fraction(10) ** self.unit)

    def all_as_typed(self, amounts: Array) -> Array:
        return amounts if self.unit == 0 else to_floats(amounts, self.unit)

    def in_units(self, typed: Fraction) -> Fraction:
        return typed / Fraction(10) ** self.unit

    def coarse(self) -> "Amounts":
        """With few enough digits to be added up over many random runs."""
        excess = max(0, len(str(int(self.whole.sum()))) - _SAMPLED_DIGITS)
        return Amounts((self.whole + 10**excess // 2) // 10**excess, self.unit + excess, self.was_given)


@dataclass(frozen=True)
class Groups:
    """`of_node` is each node's place among the `labels`, or BLANK. `name` heads their column in a result."""

    name: str
    labels: Labels
    of_node: Ids


@dataclass(frozen=True)
class Plan:
    candidates: Ids
    costs: Amounts
    values: Amounts
    groups: Groups | None

    def budget_in_units(self, budget: Number) -> int:
        """A number of nodes or, with costs, an amount."""
        amount = exact(budget)
        if not self.costs.was_given:
            return whole_number(int(amount) if amount is not None and amount.denominator == 1 else budget, "budget", 0)
        if amount is None or amount < 0 or str(budget).strip().endswith("%"):
            raise InputError(f"{option('budget')} must be an amount from 0 up, not {budget!r}")
        return math.floor(self.costs.in_units(amount))


@dataclass(frozen=True)
class PlanKeywords:
    """The keywords about the plan, as the user gave them."""

    candidates: ByNode | Nodes | None
    cost: ByNode | None
    value: ByNode | None
    by: ByNode | None

    def checked(self, network: LabelledGraph, seeds: Ids, priced_too: Ids | None = None) -> Plan:
        """The `seeds` are no candidates. The nodes in `priced_too` need a cost even if they are none."""
        everyone = network.everyone()
        candidates = everyone if self.candidates is None else marked_nodes(network, self.candidates, "candidates")
        if not len(candidates) and len(everyone):
            raise InputError(f"{option('candidates')} marks nobody; mark those who may be chosen with 1 or yes")
        candidates = candidates[~np.isin(candidates, seeds)]
        groups = None if self.by is None else _groups(node_column(network, self.by, "by"))
        if groups is not None:
            candidates = candidates[groups.of_node[candidates] != BLANK]

        ones = Amounts(np.ones(len(everyone), np.int64))
        priced = candidates if priced_too is None else np.union1d(candidates, priced_too)
        costs = ones if self.cost is None else _costs(node_column(network, self.cost, "cost"), priced)
        values = ones if self.value is None else _values(node_column(network, self.value, "value"))
        return Plan(candidates, costs, values, groups)


def _costs(column: NodeColumn, priced: Ids) -> Amounts:
    amounts, has_amount = column.amounts()
    if (at := first_true(~has_amount[priced])) is not None:
        lacking = counted(int((~has_amount[priced]).sum()), "node has", "nodes have")
        cause = f"{lacking} no {option('cost')}, such as {column.labels[priced[at]]!r}"
        raise column.frame.origin.error(None, f"{cause}; give each one, or leave them out with {option('candidates')}")
    whole, unit, _ = amounts.in_one_unit()
    return Amounts(whole, unit, was_given=True)


def _values(column: NodeColumn) -> Amounts:
    amounts, has_amount = column.amounts()
    if not amounts.digits.any():
        raise column.frame.origin.error(None, f"every {option('value')} is 0 or empty, so there is nothing to reach")
    if not has_amount.all():
        column.frame.origin.notify(f"{counted(int((~has_amount).sum()), 'node')} without a value counted as 0")
    whole, unit, _ = amounts.in_one_unit()
    return Amounts(whole, unit, was_given=True)


def _groups(column: NodeColumn) -> Groups:
    labels, (ids,) = intern_with_blanks([whole_floats(column.cells)])
    if not len(labels):
        raise column.frame.origin.error(None, f"every cell of {option('by')} is empty, so there are no groups")
    of_node = column.for_all(ids, absent=BLANK)
    if ungrouped := int((of_node == BLANK).sum()):
        notify(f"left out {counted(ungrouped, 'node')} without a group", column.frame.origin.source)
    return Groups("group" if column.name in _RESULT_COLUMNS else column.name, labels, of_node)
