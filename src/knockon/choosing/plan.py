"""The gate for a planner's keywords: who may be chosen, at what cost, who counts for how much, and in which group."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property, partial
from typing import TypedDict, TypeVar

import numpy as np

from knockon._data.accepted import Nodes, Number
from knockon._data.arrays import Ids, first_true
from knockon._data.fractions import Fractions, as_fraction
from knockon._support.arguments import whole_number
from knockon._support.messages import counted, option
from knockon.choosing.action import SEEDING, Action
from knockon.choosing.amounts import Amounts
from knockon.choosing.effort import Effort, EffortKeywords
from knockon.choosing.objective import Objective
from knockon.choosing.problem import Problem
from knockon.errors import InputError, notify
from knockon.networks.graph import NOBODY
from knockon.networks.groups import Groups
from knockon.networks.labelled import LabelledGraph
from knockon.networks.models.base import Model
from knockon.networks.models.registry import ModelKeywords, RuleKeywords, make_model
from knockon.networks.models.spellings import simplest
from knockon.networks.node_columns import ByNode, NodeColumn, marked_nodes, node_column
from knockon.networks.simulation.experiment import Experiment

T = TypeVar("T")


class PlanKeywords(TypedDict, total=False):
    """What a planner knows of the nodes.

    candidates
        Who may be chosen: their labels, or a yes or no for each node in any form that `cost` takes.
    cost
        What each node costs to choose: a mapping, a Series, an array aligned with `network.nodes`, or the name of a
        node attribute.
    value
        What each believer is worth, in the same forms. The total value then counts in place of the number of believers.
    by
        Each node's group, in the same forms. Every group is then planned apart, with the whole budget or reach, and
        without the edges that leave it.
    """

    candidates: ByNode | Nodes | None
    cost: ByNode | None
    value: ByNode | None
    by: ByNode | None


class SearchKeywords(ModelKeywords, PlanKeywords, EffortKeywords, total=False):
    """All the keywords that searches share."""


SEARCH_KEYWORDS = (RuleKeywords, ModelKeywords, PlanKeywords, EffortKeywords)


@dataclass(frozen=True)
class Plan:
    """All that the user asked of a search, apart from its objective.

    `model` is on the whole network, without any edges between groups. `seeds` believe whatever is chosen.
    """

    network: LabelledGraph
    model: Model
    seeds: Ids
    candidates: Ids
    costs: Amounts
    values: Amounts
    groups: Groups
    budget: Fraction | None
    random_seeds: int = 0
    action: Action = SEEDING
    fair_groups: Groups | None = None  # those whose shares are compared, as opposed to planned apart

    @property
    def is_random(self) -> bool:
        return self.model.is_random or self.random_seeds > 0

    @cached_property
    def simplest_model(self) -> Model:
        """The model as the search sees it, so that two spellings of one model are searched alike."""
        return simplest(self.model)

    def experiment(self, rng: int, chosen: Ids = NOBODY) -> Experiment:
        """Return the experiment in which these nodes are chosen, under the model as the user spelt it."""
        return Experiment.of(self.model, rng, *self.action.applied(self.seeds, chosen), self.random_seeds)

    @classmethod
    def of(
        cls, network: LabelledGraph, keywords: SearchKeywords, seeds: Ids, budget: Number | None, priced: Ids = NOBODY
    ) -> "Plan":
        """Check the keywords against the network, and make a plan of them.

        The `seeds` are left out of the candidates. The `priced` nodes must have a cost even if they are no candidates.
        """
        marked, cost, value, by = keywords["candidates"], keywords["cost"], keywords["value"], keywords["by"]
        everyone = network.everyone()
        candidates = everyone if marked is None else marked_nodes(network, marked, "candidates")
        if not len(candidates) and len(everyone):
            raise InputError(f"{option('candidates')} marks nobody; mark those who may be chosen with 1 or yes")
        groups = Groups(np.zeros_like(everyone)) if by is None else Groups.of(node_column(network, by, "by"))
        candidates = candidates[(groups.of_node[candidates] >= 0) & ~np.isin(candidates, seeds)]

        amount = None if budget is None else checked_budget(budget, has_costs=cost is not None)
        costs = values = Amounts(np.ones(len(everyone), np.int64))
        if cost is not None:
            costs = _costs(node_column(network, cost, "cost"), np.union1d(candidates, priced), amount)
        if value is not None:
            values = _values(node_column(network, value, "value"))
        model = make_model(replace(network, graph=groups.apart(network.graph)), keywords)
        return cls(
            network, model, seeds, candidates, costs, values.coarse() if model.is_random else values, groups, amount
        )

    def whole_problem(self, objective: Objective) -> Problem:
        """Return one problem on the whole network, for what is quicker to do in all groups at once."""
        amounts = self.costs.whole, self.values.whole
        start = self.seeds, self.random_seeds
        return Problem(self.simplest_model, objective, self.candidates, *amounts, *start, self.action)

    def problems(self, objective: Objective) -> list[Problem]:
        """Return a problem for each group, in which its nodes are numbered from 0."""
        if not self.groups.were_given:
            return [self.whole_problem(objective)]
        is_candidate, is_seed = np.zeros((2, len(self.model.graph)), bool)
        is_candidate[self.candidates] = is_seed[self.seeds] = True

        def among(members: Ids) -> Problem:
            candidates = np.flatnonzero(is_candidate[members]).astype(np.int32)
            seeds = np.flatnonzero(is_seed[members]).astype(np.int32)
            costs, values = self.costs.whole[members], self.values.whole[members]
            model = self.simplest_model.among(members)
            return Problem(model, objective, candidates, costs, values, seeds, action=self.action)

        return list(map(among, self.groups.members))

    def problems_within_budget(self, kind: type[Objective]) -> list[Problem]:
        """Return a problem for each group, with this kind of objective and the plan's budget.

        A budget is cut down to what all the group's candidates cost. Without costs, the user is told of that.
        """
        assert self.budget is not None
        budget = math.floor(self.budget / self.costs.unit)
        problems = self.problems(kind(budget))
        short = [at for at, problem in enumerate(problems) if problem.cost_of(problem.candidates) < budget]
        for at in short:
            problems[at] = replace(problems[at], objective=kind(problems[at].cost_of(problems[at].candidates)))
        if short and not self.costs.was_given:
            count, noun = len(problems[short[0]].candidates), self.action.candidate_noun
            available = f"no more than {counted(count, noun)} to choose" if count else "nobody to choose"
            others = f", and too few in {counted(len(short) - 1, 'other group')}" if len(short) > 1 else ""
            notify(f"the budget is {budget:,}, but there is {available}{self.groups.where(short[0])}{others}")
        return problems


def in_each_group(task: Callable[[Problem, Effort], T], problems: Sequence[Problem], effort: Effort) -> list[T]:
    """Run a task on each group's problem, and return the results.

    A single group gets all the threads. Several get one each, and parts of the effort that follow their sizes.
    """
    if len(problems) == 1:
        return [task(problems[0], effort)]
    return effort.run([partial(task, problem) for problem in problems], sizes=[one.graph.size for one in problems])


def checked_budget(budget: Number, has_costs: bool) -> Fraction:
    """Return a budget as a fraction. It must be from 0 up, and a whole number of nodes unless there are costs."""
    amount = as_fraction(budget)
    if not has_costs:
        count = int(amount) if amount is not None and amount.denominator == 1 else budget
        return Fraction(whole_number(count, "budget", 0))
    if amount is None or amount < 0 or str(budget).strip().endswith("%"):
        raise InputError(f"{option('budget')} must be an amount from 0 up, not {budget!r}")
    return amount


def _costs(column: NodeColumn, priced: Ids, budget: Fraction | None) -> Amounts:
    """Read the costs of the `priced` nodes from a column, and raise InputError if one has none.

    They are rounded down if need be, so that no choice within the budget is lost, and every bound holds.
    """
    amounts, has_amount = column.amounts()
    if (at := first_true(~has_amount[priced])) is not None:
        lacking = counted(int((~has_amount[priced]).sum()), "node has", "nodes have")
        cause = f"{lacking} no {option('cost')}, such as {column.labels[priced[at]]!r}"
        raise column.frame.origin.error(None, f"{cause}; give each one, or leave them out with {option('candidates')}")
    is_priced = np.zeros(len(has_amount), bool)
    is_priced[priced] = True
    used = Fractions(np.where(is_priced, amounts.numerators, 0), np.where(is_priced, amounts.denominators, 1))
    return Amounts.of(used, round_up=False, ceiling=budget)


def _values(column: NodeColumn) -> Amounts:
    """Read the nodes' values from a column. An empty one counts as 0, but not all may be 0."""
    amounts, has_amount = column.amounts()
    if not amounts.numerators.any():
        raise column.frame.origin.error(None, f"every {option('value')} is 0 or empty, so there is nothing to reach")
    if not has_amount.all():
        column.frame.origin.notify(f"{counted(int((~has_amount).sum()), 'node')} without a value counted as 0")
    return Amounts.of(amounts, round_up=True)
