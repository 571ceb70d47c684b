import networkx as nx
import numpy as np
import pandas as pd
import pytest
from matplotlib.figure import Figure

import knockon
from knockon import InputError, Notice, compare, compare_blockers

NODES = "abcd"
SCORES = [-2.5, 7, -1e-9, 0]


def network():
    graph = nx.path_graph(NODES)
    nx.set_node_attributes(graph, dict(zip(NODES, SCORES, strict=True)), "merit")
    return graph


def order_taken(scores, **keywords):
    """Nothing spreads and each node is worth another power of two, so each step of the curve names its seed."""
    options = {"model": "independent", "probability": 0, "value": [1, 2, 4, 8], "runs": 1, "effort": 0.01}
    table = compare(network(), keywords.pop("budget", 4), rankings={"mine": scores}, **options, **keywords).to_dict()
    means = [mean for name, mean in zip(table["strategy"], table["mean"], strict=True) if name == "mine"]
    return "".join(NODES[int(gain).bit_length() - 1] for gain in np.diff([0, *means]) if gain)


@pytest.mark.parametrize(
    "scores",
    [
        "merit",
        SCORES,
        np.array(SCORES),
        dict(zip(NODES, SCORES, strict=True)),
        pd.Series(SCORES, list(NODES))[::-1],
        ["-1/2", "30%", "-1/3", "0"],
        [-np.inf, np.inf, -1, 0],
        [-(10**30), 10**400, -1, 0],
    ],
)
def test_every_form_goes_highest_first(scores):
    assert order_taken(scores) == "bdca"


def test_ties_keep_the_networks_order():
    assert order_taken({"d": 1, "c": 5, "b": 1, "a": 1}) == "cabd"
    with pytest.warns(Notice, match="the same score"):
        assert order_taken([3, 3, 3, 3]) == "abcd"


@pytest.mark.parametrize("scores", [{"d": -1, "a": -2}, [-2, None, np.nan, -1], ["-2", "", "NA", "-1"]])
def test_a_node_without_a_score_is_never_chosen(scores):
    with pytest.warns(Notice, match="no score for 2 candidates"):
        assert order_taken(scores) == "da"


def test_non_candidates_and_seeds_are_passed_over():
    assert order_taken({"b": 9, "a": 1, "c": 5}, candidates=["a", "c"], budget=2) == "ca"
    table = compare_blockers(network(), ["b"], 1, count=1, rankings={"mine": "merit"}, runs=1).to_dict()
    assert table["mean"][-2:] == [4, 3]


def test_numbers_that_may_be_places_get_a_notice():
    with pytest.warns(Notice, match="as places do"):
        assert order_taken([2, 1, 4, 3]) == "cdab"


@pytest.mark.parametrize(
    ("rankings", "message"),
    [
        ({"degree": SCORES}, "has the name of a strategy"),
        ({"chosen": SCORES}, "has the name of a strategy"),
        ({"": SCORES}, "some text for its name"),
        ({"a": 0.5, "b": 0.2}, "each with a score for every node"),
        (["merit"], "takes a mapping from names to scores"),
        ({"mine": "worth"}, "no column 'worth'"),
        ({"mine": [1, 2]}, "has 2 values for 4 nodes"),
        ({"mine": ["1", "high", "2", "3"]}, "'high' of node 'b' is not a number"),
        ({"mine": [None] * 4}, "no score for any node"),
        ({"mine": list("dcba")}, "may be an order of nodes"),
    ],
)
def test_bad_rankings(rankings, message):
    with pytest.raises(InputError, match=message):
        compare(network(), 1, rankings=rankings)


def test_a_list_of_numbered_nodes_is_not_taken_for_scores():
    with pytest.raises(InputError, match="may be an order of nodes"):
        compare(nx.path_graph(4), 1, rankings={"mine": [2, 1, 3, 0]})


@pytest.mark.parametrize(
    ("words", "means"), [(["compare"], ["3", "3"]), (["compare-blockers", "--seeds", "a"], ["2", "1"])]
)
def test_columns_from_the_command_line(command, saved, words, means):
    edges = saved("source,target\na,b\nb,c\n")
    people = saved("node;risk;age;degree\na;9;9;1\nb;-0,5;40;2\nc;-0,25;30;1\n", "people.csv")
    arguments = *words, edges, "--nodes", people, "--budget", 1, "--count", 1
    rows = command(*arguments, "--ranking", "risk", "--ranking", "age").rows
    assert [[row[0], row[2]] for row in rows if row[1] == "1"][-2:] == [["risk", means[0]], ["age", means[1]]]
    with pytest.raises(InputError, match="give the column another heading"):
        command(*arguments, "--ranking", "degree")


def test_every_ranking_has_its_own_look_and_its_name_in_the_legend():
    rng = np.random.default_rng(1)
    rankings = {f"_method {number}": rng.random(41) for number in range(20)}
    result = compare_blockers(nx.star_graph(40), [1], 2, count=1, rankings=rankings, runs=5, rng=1)
    ax = knockon.plot(result, Figure().add_subplot())
    assert len({(line.get_color(), line.get_marker()) for line in ax.lines}) == 25
    assert {text.get_text() for text in ax.get_legend().get_texts()} >= set(rankings)
    assert next(line for line in ax.lines if line.get_label() == "chosen").get_ydata().tolist() == [41, 1, 1]
    assert ax.get_yscale() == "log"
