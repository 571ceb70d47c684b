"""`compare` and `compare_blockers` turn their keywords into a contest of strategies, and hold it."""

from collections.abc import Mapping
from typing import Unpack

from knockon._data.accepted import Nodes, Number
from knockon._parallel.streams import random_seed
from knockon._support.arguments import whole_number
from knockon._support.keywords import spelt_out
from knockon._support.messages import option
from knockon.choosing.api import blocking_plan
from knockon.choosing.compare.budgets import compared_budgets
from knockon.choosing.compare.comparison import Comparison, ComparisonRecord
from knockon.choosing.compare.curves import Contest
from knockon.choosing.compare.own import own_list, own_rankings
from knockon.choosing.compare.strategies import CHOSEN, Strategy, baselines
from knockon.choosing.effort import Effort
from knockon.choosing.objective import LowestReach, WidestReach
from knockon.choosing.plan import SEARCH_KEYWORDS, Plan, SearchKeywords
from knockon.errors import InputError, notify
from knockon.networks.arguments import ids_in_order
from knockon.networks.graph import NOBODY
from knockon.networks.models.probability import wants_weights
from knockon.networks.network import NetworkLike, labelled_graph
from knockon.networks.node_columns import ByNode

_MOST_RUNS = 1_000_000


@spelt_out(*SEARCH_KEYWORDS)
def compare(
    network: NetworkLike,
    budget: Number,
    *,
    seeds: Nodes | None = None,
    rankings: Mapping[str, ByNode] | None = None,
    runs: int = 1000,
    **keywords: Unpack[SearchKeywords],
) -> Comparison:
    """Compare ways to choose seeds, for each budget up to one, on the same random runs.

    The strategies are "chosen" by knockon; "degree", by weight where there are weights; "random"; "friend", a random
    neighbour of a random node; and "cluster", a random node and its neighbours. The last three draw anew in each run.

    Parameters
    ----------
    network
        A `Network`, or anything that one of its constructors takes.
    budget
        The most seeds or, with `cost`, the most to spend, which is tried in up to 50 steps.
    seeds
        Your own list, best first, or a score for each node, highest first. It adds the strategy "own".
    rankings
        Further strategies by name, each with a score for every node in any form that `cost` takes. Each takes the
        candidates from the highest score down, ties in the network's order, and never one that has no score.
    runs
        How many cascades to run for each strategy and budget.

    Notes
    -----
    It takes about three times as long as `choose_seeds`, and then about `runs` cascades for each strategy. With
    `cost`, it takes that many for each budget too.

    Examples
    --------
    >>> table = compare([("hub", "a"), ("hub", "b"), ("hub", "c")], 1, rng=1).to_dict()
    >>> table["strategy"][:2], table["mean"][:2]
    (['chosen', 'degree'], [4.0, 4.0])
    """
    rng = random_seed(keywords["rng"])
    whole_job = Effort.of(keywords, rng)
    runs = checked_runs(runs)
    labelled = labelled_graph(network, wants_weights(keywords))
    own = NOBODY if seeds is None else ids_in_order(labelled.labels, seeds)
    plan = Plan.of(labelled, keywords, NOBODY, budget, priced=own)
    problems = plan.problems_within_budget(WidestReach)
    budgets = compared_budgets(plan, problems, own)

    others = baselines(plan.whole_problem(WidestReach()))
    if seeds is not None:
        others.append(own_list(own, plan, int(budgets[-1])))
    others += own_rankings(rankings, plan, _names(others))
    return _held(Contest(plan, problems, budgets, others, runs), whole_job, rng, "seeds")


@spelt_out(*SEARCH_KEYWORDS)
def compare_blockers(
    network: NetworkLike,
    seeds: Nodes | None = None,
    budget: Number | None = None,
    *,
    seeds_column: ByNode | None = None,
    random_seeds: int | float | str | None = None,
    rankings: Mapping[str, ByNode] | None = None,
    runs: int = 1000,
    **keywords: Unpack[SearchKeywords],
) -> Comparison:
    """Compare ways to choose blockers, for budgets up to one, on the same random runs.

    The strategies are "chosen" by knockon; "degree", by weight where there are weights; "adaptive", the most edges to
    nodes that are not blocked yet; "random"; and "friend", a random neighbour of a random node. The last two draw anew
    in each run. The rows for a budget of 0 give the reach with nobody blocked.

    Parameters
    ----------
    network
        A `Network`, or anything that one of its constructors takes.
    seeds
        Those who believe in round 0. They cannot be blocked.
    budget
        The most blockers or, with `cost`, the most to spend, which is tried in up to 10 steps. It must be given.
    seeds_column
        In place of `seeds`, the name of a node attribute with a yes or no for each node.
    random_seeds
        In place of `seeds`, how many each run draws among those who are not blocked, or a share such as "1%".
    rankings
        Further strategies by name, each with a score for every node in any form that `cost` takes. Each takes the
        candidates from the highest score down, ties in the network's order, and never one that has no score.
    runs
        How many cascades to run for each strategy and budget.

    Notes
    -----
    It takes about twice as long as `choose_blockers`, and then up to `runs` cascades for each strategy and budget.

    Examples
    --------
    >>> table = compare_blockers([("a", "b"), ("b", "c")], ["a"], budget=1, rng=1).to_dict()
    >>> table["strategy"][:2], table["budget"][:2], table["mean"][:2]
    (['chosen', 'chosen'], [0, 1], [3.0, 1.0])
    """
    if budget is None:
        raise InputError(f"give a {option('budget')}: the most blockers to compare")
    rng = random_seed(keywords["rng"])
    whole_job = Effort.of(keywords, rng)
    runs = checked_runs(runs)
    plan = blocking_plan(network, seeds, budget, seeds_column, random_seeds, keywords)
    problems = plan.problems_within_budget(LowestReach)
    budgets = compared_budgets(plan, problems)

    others = baselines(plan.whole_problem(LowestReach()))
    others += own_rankings(rankings, plan, _names(others))
    return _held(Contest(plan, problems, budgets, others, runs), whole_job, rng, "blockers")


def checked_runs(runs: int) -> int:
    """Refuse a number of runs that is not a whole number within reason."""
    return whole_number(runs, "runs", 1, _MOST_RUNS)


def _names(others: list[Strategy]) -> list[str]:
    """Return the names of all strategies, in the order of the table."""
    return [CHOSEN, *(other.name for other in others)]


def _held(contest: Contest, whole_job: Effort, rng: int, chosen_noun: str) -> Comparison:
    """Hold the contest in each of the effort's attempts, and keep the last that Ctrl-C did not cut short."""
    plan = contest.plan
    with whole_job.searching("Comparing", plan.model.graph, len(plan.groups)) as effort:
        attempts = effort.attempts()
        curves = contest.curves(next(attempts))
        for attempt in attempts:
            later = contest.curves(attempt)
            if not effort.is_interrupted:
                curves = later
    if effort.is_interrupted:
        state = f"it has the best {chosen_noun} that were found, and may have fewer runs"
        notify(f"the comparison was interrupted; {state}")
    meanings = ["knockon's choice", *(other.meaning for other in contest.others)]
    return Comparison(ComparisonRecord(plan, _names(contest.others), meanings, curves, rng, effort.is_timed))
