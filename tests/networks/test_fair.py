"""`choose_seeds(fair=...)`: the largest share for the worst-off group, and among equals the widest reach."""

import random
from dataclasses import replace
from fractions import Fraction
from itertools import combinations, count, permutations, product

import networkx as nx
import numpy as np
import pytest

import knockon
from knockon import InputError, Network, choose_seeds
from knockon.choosing.portfolio import PORTFOLIO
from knockon.choosing.solvers import maximin
from tests.conftest import ROOT
from tests.oracles import by_live_edges, coin_worlds, round_by_round, threshold_model

pytestmark = pytest.mark.filterwarnings("ignore::knockon.Notice")

FRIENDS = [ROOT / "examples/friends.csv", "--nodes", ROOT / "examples/people.csv"]


def subsets(nodes, budget, cost=None):
    choices = (some for size in range(len(nodes) + 1) for some in combinations(nodes, size))
    return [some for some in choices if sum(cost[node] if cost else 1 for node in some) <= budget]


def merit(worlds, groups, value):
    """The least share and the total, over (probability, believers) pairs."""
    reached = {node: value[node] * sum(chance for chance, believers in worlds if node in believers) for node in value}
    members = [[node for node in groups if groups[node] == name] for name in set(groups.values()) - {None}]
    shares = [Fraction(sum(map(reached.get, some))) / sum(map(value.get, some)) for some in members]
    return min(shares), sum(reached.values())


def stars(large, small):
    """Hubs that tell 9 each in the group "large", and 3 each in the group "small"."""
    hubs = {f"L{at}": 9 for at in range(large)} | {f"S{at}": 3 for at in range(small)}
    edges = [(hub, f"{hub}-{leaf}") for hub, leaves in hubs.items() for leaf in range(leaves)]
    groups = {node: "large" if node[0] == "L" else "small" for edge in edges for node in edge}
    return Network.from_edges(edges, directed=True), groups


def tune_maximin(monkeypatch, **tuning):
    stages = [replace(one, solver=maximin.Maximin(**tuning)) if one.name == "Maximin" else one for one in PORTFOLIO]
    monkeypatch.setattr("knockon.choosing.portfolio.PORTFOLIO", stages)


@pytest.mark.parametrize(
    ("case", "is_annealed"), [*((case, False) for case in range(60)), *((case, True) for case in range(0, 60, 2))]
)
def test_a_fixed_rule_equals_brute_force(monkeypatch, case, is_annealed):
    if is_annealed:
        tune_maximin(monkeypatch, most_choices=0, sharings=0, levels=0, patience_per_seed=0)
    draw = random.Random(case)
    nodes = list(range(8))
    arcs = dict.fromkeys(draw.sample(list(permutations(nodes, 2)), 13), 1)
    groups = {node: draw.choice(["a", "b", "c", None]) for node in nodes} | {0: "a"}
    cost = {node: draw.randint(0, 3) for node in nodes} if case % 2 else None
    value = {node: draw.randint(1, 5) if case % 3 == 0 else 1 for node in nodes}
    already = [7] if case % 5 == 0 else []
    candidates, budget, rounds = draw.sample(nodes[:7], 6), draw.randint(0, 3), draw.choice([None, 1, 2])

    def true_merit(seeds):
        believers = round_by_round(nodes, arcs, [*seeds, *already], lambda _, support, total: 2 * support >= total)
        return merit([(1, [node for node, at in believers.items() if at <= (rounds or 8)])], groups, value)

    network = Network.from_edges(list(arcs), nodes=nodes, directed=True)
    plan = {"cost": cost, "value": value, "candidates": candidates, "already": already, "rounds": rounds}
    chosen = choose_seeds(network, budget, fair=groups, rng=case, **plan)
    allowed = subsets(sorted(candidates), budget, cost)
    assert tuple(sorted(chosen)) in allowed
    assert true_merit(chosen) == max(map(true_merit, allowed))
    assert chosen.optimal or is_annealed
    assert chosen.bound >= max(true_merit(seeds)[1] for seeds in allowed)


@pytest.mark.parametrize("model", ["independent", "linear"])
@pytest.mark.parametrize("case", range(6))
def test_a_random_model_equals_brute_force(model, case):
    draw = random.Random(case)
    nodes = list(range(6))
    arcs = dict.fromkeys(draw.sample(list(permutations(nodes, 2)), 7), 1)
    groups = dict(zip(nodes, "aaabbb", strict=True))
    coins = list(coin_worlds(dict.fromkeys(arcs, Fraction(1, 2))))

    def least_share(seeds):
        worlds = [(chance, by_live_edges(live, seeds)) for chance, live in coins]
        if model == "linear":
            worlds = list(threshold_model(nodes, arcs, seeds))
        return merit(worlds, groups, dict.fromkeys(nodes, 1))[0]

    network = Network.from_edges(list(arcs), nodes=nodes, directed=True)
    chance = {"probability": 0.5} if model == "independent" else {}
    chosen = choose_seeds(network, 2, fair=groups, model=model, rng=case, **chance)
    assert least_share(list(chosen)) == max(map(least_share, subsets(nodes, 2)))
    assert not chosen.optimal


MODELS = [
    {},
    {"model": "linear"},
    {"model": "independent", "probability": 0.8},
    {"model": "sir", "probability": 0.8, "recovery": 0.5, "rounds": 2},
]


@pytest.mark.parametrize("model", MODELS)
def test_too_many_choices_to_try_are_shared_out(model):
    network, groups = stars(6, 6)
    assert {seed[0] for seed in choose_seeds(network, 6, rng=1, effort=0.2, **model)} == {"L"}
    chosen = choose_seeds(network, 6, fair=groups, rng=1, effort=0.2, **model)
    assert [seed[0] for seed in chosen if "-" not in seed] == list("LLLSSS")
    assert "proved" not in chosen.summary()


def test_among_equals_the_search_takes_the_wider_reach():
    network, groups = stars(6, 6)
    assert [seed[0] for seed in choose_seeds(network, 5, fair=groups, rng=1)] == list("LLLSS")


def test_the_search_keeps_to_costs_and_candidates():
    network, groups = stars(6, 6)
    cost = {node: 2 if group == "large" else 1 for node, group in groups.items()}
    chosen = choose_seeds(network, 9, fair=groups, cost=cost, candidates=sorted(set(groups) - {"L0", "S0"}), rng=1)
    assert (chosen.cost, chosen.reached) == (9, 42)
    assert not {"L0", "S0"} & set(chosen)


@pytest.mark.parametrize("model", MODELS)
def test_threads_do_not_change_the_result(model):
    network, groups = stars(6, 6)
    one, three = (choose_seeds(network, 5, fair=groups, rng=3, effort=0.1, jobs=jobs, **model) for jobs in (1, 3))
    assert (list(one), one.summary()) == (list(three), three.summary())


@pytest.mark.parametrize("model", MODELS)
@pytest.mark.parametrize("seconds", [1e-6, 0.1])
def test_a_search_by_the_clock_spends_the_budget(model, seconds):
    network, groups = stars(6, 6)
    chosen = choose_seeds(network, 5, fair=groups, seconds=seconds, **model)
    assert len(chosen.ranked().to_dict()["node"]) == 5
    assert not chosen.optimal


def test_the_summary_names_the_group_its_share_and_the_price():
    network, groups = stars(2, 2)
    summary = choose_seeds(network, 2, fair=groups).summary()
    assert "The 2 groups fare alike, each with 50%." in summary
    assert "A choice that ignores fairness reaches 20, which is 6 more." in summary
    assert "proved the fairest possible" in summary


def test_nodes_without_a_group_may_be_chosen_and_count_for_the_reach(noticed):
    edges = [("x", "a"), ("y", "a"), ("y", "z")]
    network = Network.from_edges(edges, directed=True)
    chosen, notices = noticed(choose_seeds, network, 1, fair={"a": "only"})
    assert (list(chosen), chosen.reached) == (["y"], 3)
    assert "counted 3 nodes without a group only in the total reach" in notices


def test_a_group_without_value_has_no_share(noticed):
    network, groups = stars(2, 2)
    value = {node: int(group == "small") for node, group in groups.items()}
    chosen, notices = noticed(choose_seeds, network, 2, fair=groups, value=value)
    assert list(chosen) == ["S0", "S1"]
    assert "1 group has no value" in notices
    with pytest.raises(InputError, match="no shares to compare"):
        choose_seeds(network, 2, fair={"L0": "large"}, value=value)


@pytest.mark.parametrize(
    ("flags", "words"),
    [
        ([], "give a --budget"),
        (["--budget", 2, "--by", "team"], "does not go with --by"),
        (["--reach", "50%"], "does not go with --reach"),
        (["--budget", 2, "--prove"], "--prove has no bound for --fair"),
    ],
)
def test_options_that_do_not_fit_are_refused(process, flags, words):
    done = process("choose-seeds", *FRIENDS, "--fair", "team", *flags)
    assert done.returncode
    assert words in done.stderr.decode()


def test_python_refuses_them_too():
    network, groups = stars(1, 1)
    with pytest.raises(InputError, match=r"give a `?budget"):
        choose_seeds(network, fair=groups)
    with pytest.raises(InputError, match=r"every cell of `?fair`? is empty"):
        choose_seeds(network, 1, fair=dict.fromkeys(groups))


def test_the_command_agrees_with_python(command):
    done = command("choose-seeds", *FRIENDS, "--fair", "team", "--budget", 2, "--rounds", 1)
    network = knockon.read_network(FRIENDS[0], nodes=FRIENDS[2])
    assert [node for (node,) in done.rows[1:]] == list(choose_seeds(network, 2, fair="team", rounds=1))


@pytest.mark.parametrize("model", MODELS)
@pytest.mark.parametrize("looks", range(2, 6))
def test_a_search_that_is_cut_short_spends_the_budget(monkeypatch, model, looks):
    look, counter = maximin._Search._look, count(1)

    def look_and_stop(search, seeds, options):
        if next(counter) == looks:
            search._effort.stop.set()
        return look(search, seeds, options)

    monkeypatch.setattr(maximin._Search, "_look", look_and_stop)
    network, groups = stars(6, 6)
    with pytest.warns(knockon.Notice, match="interrupted"):
        assert len(choose_seeds(network, 5, fair=groups, effort=0.1, rng=1, **model).seeds) == 5


TOWNS = nx.random_geometric_graph(400, 0.06, seed=1)
QUARTERS = np.searchsorted([200, 320, 380], np.arange(400), "right")


def least_share(budget, model, effort):
    chosen = choose_seeds(TOWNS, budget, fair=QUARTERS, effort=effort, rng=1, **model)
    chances = knockon.simulate(TOWNS, chosen, runs=10_000, rng=2, **model).probabilities
    return (np.bincount(QUARTERS, chances) / np.bincount(QUARTERS)).min()


@pytest.mark.parametrize(
    ("switched_off", "job"),
    [
        ({"patience_per_seed": 0}, (4, {"model": "independent"}, 0.5)),
        ({"sharings": 0}, (40, {"threshold": "normal(0.7,0.2)"}, 0.02)),
    ],
    ids=["replacing", "sharing out"],
)
def test_each_part_of_the_search_raises_the_least_share(monkeypatch, switched_off, job):
    with_it = least_share(*job)
    tune_maximin(monkeypatch, **switched_off)
    assert least_share(*job) < 0.98 * with_it


@pytest.mark.parametrize("case", range(4))
def test_a_search_over_separate_classes_equals_brute_force(case):
    """There are too many choices to try, but the classes are apart, so each can be solved by brute force."""
    classes = [nx.gnm_random_graph(14, 30, seed=10 * case + at) for at in range(4)]

    def most_reached(graph, count):
        arcs = dict.fromkeys(graph.to_directed().edges, 1)
        rule = lambda _, support, total: 2 * support > total  # noqa: E731
        return max(len(round_by_round(list(graph), arcs, seeds, rule)) for seeds in combinations(graph, count))

    table = [[most_reached(graph, count) for count in range(5)] for graph in classes]
    splits = [split for split in product(range(5), repeat=4) if sum(split) == 9]
    fairest = max(min(row[count] for row, count in zip(table, split, strict=True)) for split in splits)

    groups = np.arange(4).repeat(14)
    chosen = choose_seeds(nx.disjoint_union_all(classes), 9, fair=groups, more_than=True, rng=case)
    assert min(chosen.by_group(groups).to_dict()["reached"]) == fairest


@pytest.mark.parametrize("rng", range(3))
def test_the_fairest_plan_for_a_school_does_not_depend_on_luck(rng):
    """A greedy search finds 4 or 5 in each class. A separate annealer found no more than 6 in millions of tries."""
    chosen = choose_seeds(knockon.read_network(ROOT / "examples/school.csv"), 8, fair="Class", rng=rng)
    assert min(chosen.by_group("Class").to_dict()["reached"]) >= 6
