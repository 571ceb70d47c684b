import itertools
import math

import networkx as nx
import numpy as np
import pytest

from knockon import InputError, Network, Notice, choose_blockers, compare, compare_blockers, simulate, spread
from knockon._parallel import threads
from knockon.choosing.compare import chosen
from knockon.choosing.problem import Solution
from tests.networks.plans import Plan

KITE = nx.krackhardt_kite_graph()
BRIEF = {"effort": 0.05, "rng": 1}


def figures(result):
    """Map each row's group, if it has one, its strategy and its budget to its low end, mean and high end."""
    *keys, means, lows, highs = result.to_dict().values()
    return dict(zip(zip(*keys, strict=True), zip(lows, means, highs, strict=True), strict=True))


def affordable(plan, order, budget):
    taken = []
    for node in order:
        if plan.cost([*taken, node]) <= budget:
            taken.append(node)
    return tuple(taken)


@pytest.mark.filterwarnings("ignore::knockon.Notice")
@pytest.mark.parametrize("model", ["fixed", "independent", "linear", "drawn"])
@pytest.mark.parametrize("seed", range(6))
def test_against_brute_force(seed, model):
    plan = Plan(seed, model, blocking=True)
    scores = {node: plan.rng.uniform(-1, 1) for node in plan.nodes}
    order = sorted(plan.candidates, key=scores.get, reverse=True)
    options = {"rankings": {"mine": scores}, "runs": 4000, "rng": 1}
    found = figures(compare_blockers(plan.network, plan.seeds, 3, **options, **plan.keywords))
    for (strategy, budget), (low, mean, high) in found.items():
        if budget == 0:
            truth = plan.value(())
        elif strategy == "chosen":
            truth = plan.best_within(budget)
        elif strategy == "mine":
            truth = plan.value(affordable(plan, order, budget))
        else:
            continue
        if model == "fixed":
            assert low == mean == high == truth
        else:
            assert mean == pytest.approx(truth, abs=high - low + 1e-9, rel=0.02)


def test_each_baseline_under_a_fixed_rule():
    """Nodes 0, 1 and 2 have five edges each. Node 1 loses one when node 0 is blocked, so adaptive degree takes 2."""
    graph = nx.empty_graph(12)
    graph.add_edges_from([(0, 1), *itertools.product([0, 1], [3, 4, 5, 6])])
    graph.add_edges_from((2, leaf) for leaf in range(6, 11))
    graph.add_edges_from([(11, 3), (11, 10)])
    found = figures(compare_blockers(graph, [11], 2, count=1, runs=5000, **BRIEF))

    def reach(*blocked):
        return spread(graph, [11], blocked=blocked, count=1).reached

    strategies = [strategy for strategy, budget in found if not budget]
    assert strategies == ["chosen", "degree", "adaptive", "random", "friend"]
    assert found["degree", 2] == (reach(0, 1),) * 3
    assert found["adaptive", 2] == (reach(0, 2),) * 3 != found["degree", 2]
    assert found["random", 0] == (12, 12, 12)
    pairs = itertools.combinations(range(11), 2)
    assert found["random", 2][1] == pytest.approx(np.mean([reach(*pair) for pair in pairs]), abs=0.08)
    named = [sum(1 / graph.degree[asked] for asked in graph[node]) for node in range(11)]
    assert found["friend", 1][1] == pytest.approx(np.average(list(map(reach, range(11))), weights=named), abs=0.08)


def test_random_seeds_differ_from_run_to_run_under_a_fixed_rule():
    found = figures(compare_blockers(nx.path_graph(6), budget=1, random_seeds=1, count=1, runs=4000, **BRIEF))
    assert found["chosen", 1][1] == pytest.approx((2**2 + 3**2) / 5, abs=0.05)
    assert found["degree", 1][1] == pytest.approx((1**2 + 4**2) / 5, abs=0.1)


def test_the_intervals_cover_a_rare_large_outbreak():
    """One first case in 41 is in the clique, so a quarter of the comparisons see no large outbreak."""
    graph = nx.complete_graph(21)
    graph.add_nodes_from(range(21, 821))
    network, covered = Network.from_networkx(graph), 0
    for rng in range(30):
        result = compare_blockers(network, budget=1, random_seeds=1, count=1, runs=55, effort=0.001, rng=rng)
        low, _, high = figures(result)["degree", 1]
        covered += low <= (20**2 + 800) / 820 <= high
    assert covered >= 28


def test_an_interval_allows_only_for_the_outbreaks_that_the_blockers_leave():
    found = figures(compare_blockers(nx.star_graph(500), budget=1, random_seeds=1, count=1, runs=100, **BRIEF))
    assert found["degree", 1] == pytest.approx((1, 1, 1), abs=0.5)


@pytest.mark.parametrize("model", [{"model": "linear"}, {"model": "independent"}, {"model": "sir", "recovery": 0.5}])
def test_a_whole_cut_leaves_nothing_to_chance(model):
    chance = {"probability": 0.5} if model["model"] == "sir" else {}
    found = figures(compare_blockers(KITE, [9], 1, runs=50, **model, **chance, **BRIEF))
    assert found["chosen", 1] == (1, 1, 1)


def test_blocking_every_candidate_leaves_nothing_to_draw():
    with pytest.warns(Notice, match="no more than 2 non-seeds"):
        found = figures(compare_blockers(KITE, [0], 5, candidates=[5, 6], count=1, runs=20, **BRIEF))
    assert found["random", 2] == found["friend", 2] == (5, 5, 5)


def test_the_budget_rises_in_round_steps():
    table = compare_blockers(nx.path_graph(99), [0], 83, runs=2, **BRIEF).to_dict()
    assert table["budget"][:11] == [*range(0, 90, 10), 83, 0]


def test_the_cut_for_a_larger_budget_need_not_hold_that_for_a_smaller():
    """Node 1 guards three nodes, and nodes 2 and 3 together guard six."""
    edges = [(0, 1), (0, 2), (0, 3), *itertools.product([1], range(4, 7)), *itertools.product([2, 3], range(7, 13))]
    found = figures(compare_blockers(edges, [0], 2, count=1, runs=1, **BRIEF))
    assert [found["chosen", budget][1] for budget in range(3)] == [13, 9, 5]
    assert choose_blockers(edges, [0], 2, count=1).reached == 5


@pytest.mark.parametrize("answers", [{2: [1, 8]}, {2: [8, 1]}, {2: [7, 8], 1: [1]}])
@pytest.mark.parametrize("model", [{"count": 1}, {"model": "independent", "probability": 0.9}])
def test_a_good_cut_serves_the_budgets_around_it(monkeypatch, answers, model):
    """The search is replaced by one that has an answer for some budgets, and otherwise returns what it is offered."""

    def solve(problem, effort, hint=()):
        return Solution(np.array(answers.get(problem.budget, hint), np.int32), 0, 0)

    monkeypatch.setattr(chosen, "solve", solve)
    found = figures(compare_blockers(nx.path_graph(10), [0], 2, runs=20, **model, **BRIEF))
    assert [found["chosen", budget][1] for budget in (1, 2)] == [1, 1]


@pytest.mark.parametrize("costs", [{}, {"cost": [2] * 9}])
@pytest.mark.parametrize("model", [{"count": 1}, {"model": "independent", "probability": 1}])
def test_each_group_has_its_own_curves_and_a_seed_may_be_in_none(model, costs):
    graph = nx.disjoint_union_all([nx.path_graph(3), nx.path_graph(5), nx.path_graph(1)])
    options = {"by": [*"xxxyyyyy", None], "rankings": {"far": [0, 1, 5, 0, 1, 2, 3, 4, 0]}, "runs": 20}
    price = 2 if costs else 1
    with pytest.warns(Notice, match="without a group"):
        found = figures(compare_blockers(graph, [0, 3, 8], 2 * price, **options, **model, **costs, **BRIEF))
    assert [found["x", "far", count * price] for count in range(3)] == [(3, 3, 3), (2, 2, 2), (1, 1, 1)]
    assert [found["y", "far", count * price] for count in range(3)] == [(5, 5, 5), (4, 4, 4), (3, 3, 3)]


@pytest.mark.parametrize("groups", [{}, {"by": [0] * 10}, {"by": [0] * 10 + [1] * 10}])
def test_those_who_believe_on_their_own_count(groups):
    graph = nx.disjoint_union(KITE, KITE) if len(groups.get("by", ())) > 10 else KITE
    model = {"model": "sir", "probability": 0.2, "recovery": 0.5, "outside": 0.1, "rounds": 3, "rng": 1}
    key = (0, "degree", 2) if groups else ("degree", 2)
    blocking = figures(compare_blockers(graph, budget=2, effort=0.05, **groups, **model))
    seeding = figures(compare(graph, 2, effort=0.05, **groups, **model))
    assert blocking[key][1] == pytest.approx(simulate(KITE, blocked=[3, 5], **model).mean, abs=0.3)
    assert seeding[key][1] == pytest.approx(simulate(KITE, [3, 5], **model).mean, abs=0.3)


def test_one_rng_gives_one_result_on_any_threads(monkeypatch):
    monkeypatch.setattr(threads, "usable_cores", lambda: 3)
    options = {"budget": 3, "random_seeds": 1, "model": "independent", **BRIEF}
    assert figures(compare_blockers(KITE, jobs=1, **options)) == figures(compare_blockers(KITE, jobs=3, **options))


def test_without_any_time_there_is_still_an_exact_table():
    result = compare_blockers(KITE, [0], 3, count=1, seconds=1e-9)
    assert "the intervals are rough" in result.summary()
    assert figures(result)["degree", 3] == (spread(KITE, [0], blocked=[3, 5, 6], count=1).reached,) * 3
    assert all(math.isfinite(high) for _, _, high in figures(result).values())


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"seeds": [0]}, "give a `budget`"),
        ({"budget": 1}, "give either `seeds` or `random_seeds`"),
        ({"seeds": [0], "budget": 0}, "nothing to compare"),
        ({"seeds": [0], "budget": 1, "runs": 0}, "`runs` must be"),
        ({"random_seeds": 1, "budget": 1, "by": [0] * 10}, "leave out `by`"),
    ],
)
def test_bad_arguments(arguments, message):
    with pytest.raises(InputError, match=message):
        compare_blockers(KITE, **arguments)


def test_along_contacts_from_the_command_line(command, saved):
    """The hub's contacts are over before it can hear, so to block it saves only itself."""
    contacts = saved("from,to,day\nhub,x,1\nhub,y,1\nhub,z,1\na,hub,2\na,b,2\nb,c,3\n")
    model = "--time", "day", "--model", "sir", "--probability", 1
    done = command("compare-blockers", contacts, *model, "--seeds", "a", "--budget", 1, "--runs", 30)
    assert done.rows[0] == ["strategy", "budget", "mean", "low", "high"]
    assert [done.rows[at] for at in (1, 2, 4)] == [
        ["chosen", "0", "4", "4", "4"],
        ["chosen", "1", "2", "2", "2"],
        ["degree", "1", "3", "3", "3"],
    ]
    assert "For a budget of 1, the strategy 'chosen' does best, with 2 of 7 nodes" in done.err
    assert "against 4 with nobody blocked" in done.err


def test_the_summary_says_whom_each_strategy_takes_and_the_means_have_no_noise():
    model = {"model": "independent", "probability": 0.8, "rng": 1}
    result = compare_blockers(
        list(nx.karate_club_graph().edges), [5], 2, rankings={"cluster": np.arange(34) / 7}, **model
    )
    assert "Strategy 'friend' (neighbours of random nodes) gives " in result.summary()
    assert "Strategy 'cluster' gives " in result.summary()
    assert all(mean == round(mean, 3) for mean in result.to_dict()["mean"])
