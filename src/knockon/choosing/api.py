"""`choose_seeds` and `choose_blockers`: from their keywords to a Problem for each group."""

import math
from collections.abc import Mapping
from dataclasses import replace
from fractions import Fraction
from typing import Any, Unpack, cast

import numpy as np

from knockon._data.accepted import Nodes, Number
from knockon._data.fractions import as_fraction
from knockon._data.labels.interning import BLANK
from knockon._data.results import figure
from knockon._parallel.streams import random_seed
from knockon._support.keywords import spelt_out
from knockon._support.messages import counted, listed, option
from knockon.choosing.action import BLOCKING
from knockon.choosing.effort import Effort, EffortKeywords
from knockon.choosing.objective import UNLIMITED, Cheapest, FairestReach, LowestReach, WidestReach
from knockon.choosing.plan import SEARCH_KEYWORDS, Plan, SearchKeywords, checked_budget
from knockon.choosing.problem import Problem
from knockon.choosing.record import ChoiceRecord, search
from knockon.choosing.replay import replayed
from knockon.choosing.results import Blockers, SeedSet
from knockon.errors import InputError, notify
from knockon.networks.arguments import check_one_start, given_seeds, random_seed_count, seed_ids
from knockon.networks.groups import Groups
from knockon.networks.models.probability import wants_weights
from knockon.networks.models.registry import check_model
from knockon.networks.models.threshold import CascadeRecord
from knockon.networks.network import NetworkLike, labelled_graph
from knockon.networks.node_columns import ByNode, node_column

_ATTAINING_SHARE = 0.05  # of the time, for finding what all the candidates together reach


@spelt_out(*SEARCH_KEYWORDS)
def choose_seeds(
    network: NetworkLike,
    budget: Number | None = None,
    *,
    reach: Number | None = None,
    already: Nodes = (),
    fair: ByNode | None = None,
    prove: bool = False,
    **keywords: Unpack[SearchKeywords],
) -> SeedSet:
    """Find the seeds that reach most for a budget or, without one, the cheapest that reach everyone or a share.

    Parameters
    ----------
    network
        A `Network`, or anything that one of its constructors takes.
    budget
        How many seeds to choose or, with `cost`, the most to spend.
    reach
        In place of a budget, what to reach: a share such as "80%" or 0.8, or above 1 a number of nodes or an amount of
        value. Under a random model it is a mean, and either this or a budget is needed.
    already
        Nodes that are seeds already. They cost nothing, and the result holds only those that are added.
    fair
        Each node's group, in any form that `by` takes. The one budget then goes to the largest share for the worst-off
        group, and among equals to the widest reach. With `value`, a share is that of the group's value.
    prove
        Spend about half of the effort on a stronger `bound`. It is for seeds that reach everyone under a fixed rule.

    Notes
    -----
    The problem is NP-hard, so the answer is the best that was found unless `optimal` is true, and `bound` says how far
    off it can be. The default effort is that of 100,000 passes over the network, and at most about a billion edges,
    which takes seconds. Memory is linear in the nodes and edges, beside a sample of at most a few hundred MB under a
    random model. Ctrl-C ends the search and returns the best so far.

    Examples
    --------
    >>> choose_seeds([("hub", "a"), ("hub", "b"), ("hub", "c")]).seeds.tolist()
    ['hub']
    >>> choose_seeds([("hub", "a"), ("hub", "b")], 5, cost={"hub": 9, "a": 4, "b": 6}).seeds.tolist()
    ['a']
    """
    _check_fair({**keywords, "fair": fair, "budget": budget, "reach": reach, "prove": prove})
    if budget is not None and reach is not None:
        raise InputError(f"give {option('budget')} or {option('reach')}, not both")
    rng = random_seed(keywords["rng"])
    whole_job = Effort.of(keywords, rng)
    labelled = labelled_graph(network, wants_weights(keywords))
    plan = Plan.of(labelled, keywords, seed_ids(labelled.labels, already, "already"), budget)

    with whole_job.searching("Choosing seeds", plan.model.graph, len(plan.groups)) as effort:
        if fair is not None:
            groups = Groups.of(node_column(labelled, fair, "fair"), fate="counted {} only in the total reach")
            plan = replace(plan, fair_groups=groups)
            problems = [_fair_problem(plan, groups)]
        elif budget is None:
            problems = _aimed_at(plan, reach, rng, effort)
        else:
            problems = plan.problems_within_budget(WidestReach)
        if prove:
            problems = list(map(_with_proof, problems))
        return SeedSet(search(plan, problems, rng, effort))


@spelt_out(*SEARCH_KEYWORDS)
def choose_blockers(
    network: NetworkLike,
    seeds: Nodes | None = None,
    budget: Number | None = None,
    *,
    seeds_column: ByNode | None = None,
    random_seeds: int | float | str | None = None,
    **keywords: Unpack[SearchKeywords],
) -> Blockers:
    """Find the nodes whose refusal to believe leaves the fewest believers.

    Parameters
    ----------
    network
        A `Network`, or anything that one of its constructors takes.
    seeds
        Those who believe in round 0. They cannot be blocked.
    budget
        How many blockers to choose or, with `cost`, the most to spend. It must be given.
    seeds_column
        In place of `seeds`, the name of a node attribute with a yes or no for each node.
    random_seeds
        In place of `seeds`, how many each run draws among those who are not blocked, or a share such as "1%".

    Notes
    -----
    The problem is NP-hard, and the search costs what that of `choose_seeds` does.

    Examples
    --------
    >>> choose_blockers([("a", "b"), ("b", "c")], ["a"], budget=1).blockers.tolist()
    ['b']
    """
    if budget is None:
        raise InputError(f"give a {option('budget')}: how many blockers to choose")
    rng = random_seed(keywords["rng"])
    whole_job = Effort.of(keywords, rng)
    plan = blocking_plan(network, seeds, budget, seeds_column, random_seeds, keywords)

    with whole_job.searching("Choosing blockers", plan.model.graph, len(plan.groups)) as effort:
        record = search(plan, plan.problems_within_budget(LowestReach), rng, effort)
    _report_idle_blockers(record)
    return Blockers(record)


def blocking_plan(
    network: NetworkLike,
    seeds: Nodes | None,
    budget: Number,
    seeds_column: ByNode | None,
    random_seeds: object,
    keywords: SearchKeywords,
) -> Plan:
    """Make the plan for choosing blockers, from the arguments of `choose_blockers`."""
    labelled = labelled_graph(network, wants_weights(keywords))
    if seeds_column is not None:
        seeds = given_seeds(labelled, seeds, seeds_column)
    plan = replace(Plan.of(labelled, keywords, seed_ids(labelled.labels, seeds), budget), action=BLOCKING)
    check_one_start(seeds, random_seeds, plan.model.needs_seeds)
    return plan if random_seeds is None else _with_random_seeds(plan, random_seeds)


def check_search(keywords: Mapping[str, Any]) -> None:
    """Raise InputError for keywords that no network could make valid, so that none need be read first."""
    check_model(keywords)
    Effort.of(cast(EffortKeywords, keywords), rng=0)
    if keywords["budget"] is not None:
        checked_budget(keywords["budget"], has_costs=keywords["cost"] is not None)
    _checked_reach(keywords.get("reach"))
    _check_fair(keywords)


def _check_fair(keywords: Mapping[str, Any]) -> None:
    """Raise InputError if `fair` is given without a budget, or with a keyword that it does not go with."""
    if keywords.get("fair") is None:
        return
    cause = f"{option('fair')} spends one budget on the whole network"
    for name in ("by", "reach"):
        if keywords[name] is not None:
            raise InputError(f"{cause}, so it does not go with {option(name)}; leave one out")
    if keywords["prove"]:
        raise InputError(f"{option('prove', True)} has no bound for {option('fair')}; leave it out")
    if keywords["budget"] is None:
        raise InputError(f"{cause}; give a {option('budget')}")


def _fair_problem(plan: Plan, groups: Groups) -> Problem:
    """Make the problem of raising the least share. A group without any value has no share, and is left out."""
    has_value = np.array(groups.totals(plan.values.whole)) > 0
    if not has_value.any():
        raise InputError(f"no group of {option('fair')} has any {option('value')}, so there are no shares to compare")
    if not has_value.all():
        groups_lack = counted(int((~has_value).sum()), "group has", "groups have")
        notify(f"{groups_lack} no value, and so no share that {option('fair')} could raise")
    new_numbers = np.where(has_value, np.cumsum(has_value) - 1, BLANK)
    of_node = np.append(new_numbers, BLANK).astype(np.int32)[groups.of_node]
    (problem,) = plan.problems_within_budget(WidestReach)
    return replace(problem, objective=FairestReach(problem.budget, groups=of_node))


def _checked_reach(reach: Number | None) -> Fraction:
    """Return `reach` as a fraction: a share up to 1, or an amount above it. None means everyone."""
    amount = Fraction(1) if reach is None else as_fraction(reach)
    is_percentage = str(reach).strip().endswith("%")
    if amount is None or amount <= 0 or (is_percentage and amount > 1):
        raise InputError(f"{option('reach')} must be a share such as 80%, or a number of nodes above 1, not {reach!r}")
    return amount


def _with_random_seeds(plan: Plan, given: object) -> Plan:
    """Return the plan in which each run starts from random seeds, whose number or share is `given`."""
    if plan.groups.were_given:
        raise InputError(f"{option('random_seeds')} are drawn from the whole network; leave out {option('by')}")
    assert plan.budget is not None
    most_blockers = plan.whole_problem(LowestReach()).most_within(min(int(plan.budget / plan.costs.unit), UNLIMITED))
    nodes = len(plan.model.graph)
    count = random_seed_count(given, nodes, blocked=0)
    if count > nodes - most_blockers:
        cause = f"the {option('budget')} could block {most_blockers:,} of the {counted(nodes, 'node')}"
        raise InputError(f"{cause}, which leaves too few for {option('random_seeds', given)}; lower one of them")
    return replace(plan, values=plan.values.coarse(), random_seeds=count)


def _with_proof(problem: Problem) -> Problem:
    """Return the problem marked as wanting a strong bound, or raise InputError if it can have none."""
    if not problem.must_reach_all:
        cause = f"{option('prove', True)} bounds the seeds that reach every node under a fixed rule"
        others = f"{option('budget')}, {option('reach')}, values of 0, {option('time')} or a random model"
        raise InputError(f"{cause}, so it does not go with {others}; leave it out")
    return replace(problem, wants_proof=True)


def _aimed_at(plan: Plan, reach: Number | None, rng: int, effort: Effort) -> list[Problem]:
    """Return each group's problem of finding the cheapest seeds that attain `reach`.

    Raises InputError if even all the candidates together would miss that target.
    """
    if reach is None and plan.is_random:
        raise InputError(f"a random model needs a {option('budget')}, or a {option('reach')} such as 80%")
    amount = _checked_reach(reach)
    values, everyone = plan.values, np.append(plan.seeds, plan.candidates)
    reached, sampled = values.whole, ""
    if len(everyone) < len(reached):
        replay = replayed(plan.experiment(rng, plan.candidates), effort.part(_ATTAINING_SHARE))
        reached = reached * replay.chances
        sampled = f" on average, as far as {counted(replay.runs, 'run')} show" if plan.is_random else ""

    problems = plan.problems(Cheapest())
    for at, (problem, attainable) in enumerate(zip(problems, plan.groups.totals(reached), strict=True)):
        target = amount * problem.total_value if amount <= 1 else amount / values.unit
        if target > attainable:
            share = math.floor(1000 * attainable / max(problem.total_value, 1)) / 10
            total = figure(values.as_typed(problem.total_value))
            most = f"{figure(values.as_typed(attainable))} of {total} {'in value' if values.was_given else 'nodes'}"
            cause = f"even all {counted(len(problem.candidates), 'candidate')}{plan.groups.where(at)} reach only {most}"
            less = f"ask for {option('reach', f'{share:g}%')} or less, or " if share else ""
            fewer = "" if plan.model.is_monotone else "; with recovery and times, fewer of them may reach more"
            raise InputError(f"{cause}{sampled}{fewer}; {less}give a {option('budget')}")
        objective = Cheapest(target=float(target) if problem.is_random else math.ceil(target))
        problems[at] = replace(problem, objective=objective)
    return problems


def _report_idle_blockers(record: ChoiceRecord) -> None:
    """Tell the user of any chosen blockers who get too little support to believe anyway."""
    cascade = record.replay
    if not isinstance(cascade, CascadeRecord):
        return
    blockers = np.sort(cascade.blocked)
    idle = blockers[cascade.support()[blockers] < cascade.model.needed.least[blockers]]
    if len(idle):
        names = listed(record.plan.network.labels.take(idle).array.tolist())
        notify(f"the reach is the same without {counted(len(idle), 'blocker')} who would not believe anyway: {names}")
