"""The reach in each group."""

import re

import networkx as nx
import numpy as np
import pytest

from knockon import Network, Notice, choose_blockers, choose_seeds, plot, simulate, spread

GRAPH = nx.gnm_random_graph(60, 90, seed=1)
GROUPS = np.arange(60) % 3


@pytest.mark.parametrize(
    "model",
    [
        {"seeds": [0, 1]},
        {"random_seeds": 2, "count": "normal(1,1)", "blocked": [5]},
        {"model": "sir", "probability": 0.2, "outside": 0.01, "rounds": 3},
    ],
)
def test_means_are_those_of_the_same_runs(model):
    result = simulate(GRAPH, rng=1, **model)
    assert result.by_group(GROUPS).to_dict()["mean"] == pytest.approx(np.bincount(GROUPS, result.probabilities))


def test_intervals_cover_even_for_a_group_that_is_seldom_reached():
    edges = [(0, 1, 0.5), (0, 2, 0.004), *((2, leaf, 1) for leaf in range(3, 22))]
    network, groups = Network.from_edges(edges, weight=True, directed=True), ["a"] * 2 + ["b"] * 20
    model = {"model": "independent", "probability": "weight", "runs": 200, "jobs": 1}
    tables = [simulate(network, [0], rng=rng, **model).by_group(groups).to_dict() for rng in range(200)]
    lows, highs = (np.array([table[end] for table in tables]) for end in ("low", "high"))
    assert ((lows <= [1.5, 0.08]) & (highs >= [1.5, 0.08])).mean(axis=0).min() >= 0.92


def test_nodes_without_a_group_are_counted_in_a_notice():
    with pytest.warns(Notice, match="left out 1 node without a group"):
        table = spread([(1, 2), (3, 4)], [1]).by_group({1: "a", 3: "a", 4: "b"})
    assert table.to_dict() == {"group": ["a", "b"], "nodes": [2, 1], "reached": [1, 0]}
    assert "Group b is worst off: 0 of 1 (0%)." in table.summary()
    assert [bar.get_width() for bar in plot(table).patches] == [0, 0.5]


def test_the_commands(command, saved):
    given = [saved("a b\nc d\n"), "--nodes", saved("node,team\na,x\nb,y\nc,y\nd,y\n", "nodes.csv"), "--seeds", "a"]
    assert command("spread", *given, "--by-group", "team").out == "team,nodes,reached\nx,1,1\ny,3,1\n"
    result = command("simulate", *given, "--by-group", "team")
    assert result.rows[:2] == [["team", "nodes", "mean", "low", "high"], ["x", "1", "1", "1", "1"]]
    assert "Team y is worst off: 1 of 3 (33.3%) on average." in result.err


def test_a_choice_of_seeds_counts_as_its_cascade_does():
    chosen = choose_seeds(GRAPH, 5, rng=1)
    table = chosen.by_group(GROUPS).to_dict()
    assert table["reached"] == np.bincount(GROUPS, spread(GRAPH, chosen).rounds >= 0).tolist()
    assert table["chosen"] == np.bincount(GROUPS[chosen.seeds], minlength=3).tolist()


def test_blockers_have_a_before_and_name_the_group_that_is_reached_most():
    chosen = choose_blockers(nx.path_graph(6), [0, 1], 1, count=1)
    table = chosen.by_group([*"aabbbb"])
    assert table.to_dict() == {
        "group": ["a", "b"],
        "nodes": [2, 4],
        "reached": [2, 0],
        "chosen": [0, 1],
        "before": [2, 4],
    }
    assert "Group a is worst off: 2 of 2 (100%) still reached." in table.summary()


def test_a_random_choice_has_the_means_of_fresh_runs():
    model = {"model": "independent", "probability": 0.3}
    chosen = choose_seeds(GRAPH, 3, rng=1, **model)
    table = chosen.by_group(GROUPS).to_dict()
    fresh = simulate(GRAPH, chosen, runs=20_000, rng=2, **model).by_group(GROUPS).to_dict()
    assert sum(table["mean"]) == pytest.approx(chosen.reached)
    assert table["mean"] == pytest.approx(fresh["mean"], rel=0.06)


@pytest.mark.parametrize(
    ("groups", "words"),
    [
        ("aaaaaa", "Group a is the only group: 2 of 6 (33.3%)."),
        ("ababab", "The 2 groups fare alike, each with 33.3%."),
        ("aabbcc", "Group b (0 of 2) and group c (0 of 2) are worst off, each with 0%."),
        ("aabcde", "4 of 5 groups are equally worst off, such as group b: 0 of 1 (0%)."),
    ],
)
def test_groups_that_tie_are_all_told(groups, words):
    assert words in spread([(0, 1), (2, 3), (4, 5)], [0]).by_group(list(groups)).summary()


def test_a_search_names_the_class_that_it_leaves_out_and_the_advice_helps(command, clone):
    plan = ["choose-seeds", "examples/school.csv", "--budget", 8, "--rng", 1, "--by-group", "Class"]
    widest, fair = command(*plan), command(*plan, "--fair", "Class")
    assert len(widest.rows) == 1 + 8
    assert "To reach the groups more evenly, pass --fair Class." in widest.err
    least = [float(re.search(r"Class \w+ is worst off: .*\((.*)%", done.err)[1]) for done in (widest, fair)]
    assert least[1] > least[0]


def test_a_groups_mean_has_at_most_two_decimals():
    result = simulate(nx.path_graph(3), [0], model="independent", probability=0.1, runs=100_000, rng=1)
    assert "Group b is worst off: 0.11 of 2 (5.5%) on average." in result.by_group([*"abb"]).summary()


@pytest.mark.parametrize("heading", ["chosen", "before"])
def test_groups_give_up_their_heading_only_where_a_choice_needs_it(heading):
    graph = nx.path_graph(4)
    nx.set_node_attributes(graph, dict(enumerate("aabb")), heading)
    assert spread(graph, [0]).by_group(heading).to_dict()[heading] == ["a", "b"]
    assert choose_blockers(graph, [0], 1).by_group(heading).to_dict()["group"] == ["a", "b"]
