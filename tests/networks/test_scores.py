"""Nodes that come with their scores, where a score such as a degree could pass for a label."""

from collections import Counter

import networkx as nx
import pandas as pd
import polars as pl
import pytest

from knockon import InputError, Network, choose_blockers, choose_seeds, compare, simulate, spread, walk

pytestmark = pytest.mark.filterwarnings("ignore::knockon.Notice")
CLUB = nx.Graph(nx.karate_club_graph().edges)
NAMED = nx.relabel_nodes(CLUB, "n{}".format)
DEGREES = pd.Series(dict(CLUB.degree))
PEOPLE = pd.DataFrame({"id": range(33, -1, -1)}).assign(
    pupil=lambda table: table["id"],
    degree=lambda table: table["id"].map(DEGREES),
    followers=lambda table: table["degree"],
)
HUBS = [0, 32, 33]
BRIEF = {"effort": 1e-3, "rng": 1}


def seeded(network, seeds):
    cascade = spread(network, seeds)
    return sorted(cascade.nodes[cascade.rounds == 0].tolist())


@pytest.mark.parametrize(
    "seeds",
    [
        DEGREES.nlargest(3).to_dict(),
        DEGREES.nlargest(3).to_dict().items(),
        Counter(dict(CLUB.degree)).most_common(3),
        CLUB.degree(HUBS),
        pd.Series(nx.pagerank(CLUB)).nlargest(3),
        PEOPLE.set_index("id")["degree"].nlargest(3),
        pd.Series([end for edge in CLUB.edges for end in edge], name="end").value_counts().head(3),
        {node: node in HUBS for node in CLUB},
    ],
)
def test_the_nodes_beside_the_scores_are_used(seeds):
    assert seeded(CLUB, seeds) == HUBS
    assert sorted(choose_seeds(CLUB, 5, candidates=seeds, count=9, **BRIEF)) == HUBS


def test_an_index_of_names_holds_the_nodes():
    assert seeded(NAMED, pd.Series(dict(NAMED.degree)).nlargest(3)) == ["n0", "n32", "n33"]


@pytest.mark.parametrize(
    "seeds",
    [
        pd.Series(HUBS),
        PEOPLE.nlargest(3, "degree")["id"],
        PEOPLE.nlargest(3, "degree")["pupil"],
        PEOPLE[PEOPLE["degree"] > 11]["id"],
        PEOPLE[PEOPLE["degree"] > 11]["id"].astype(float),
        PEOPLE[PEOPLE["degree"] > 11]["pupil"].sort_values(),
        PEOPLE.set_index("id", drop=False).nlargest(3, "degree")["id"],
        DEGREES.nlargest(3).index,
        pl.from_pandas(PEOPLE).top_k(3, by="degree")["pupil"],
    ],
)
def test_a_column_of_labels_gives_its_values(seeds):
    assert seeded(CLUB, seeds) == HUBS


def test_the_nodes_of_a_grid_are_no_pairs_of_node_and_score():
    grid = nx.grid_2d_graph(3, 3)
    grid.add_edge(0, (0, 1))
    assert seeded(grid, [(0, 1)]) == [(0, 1)]
    assert seeded(grid, [((0, 1), 4)]) == [(0, 1)]


@pytest.mark.parametrize(
    "call",
    [
        lambda nodes: spread(CLUB, nodes),
        lambda nodes: simulate(CLUB, [20], blocked=nodes),
        lambda nodes: choose_seeds(CLUB, 1, already=nodes),
        lambda nodes: choose_seeds(CLUB, 1, candidates=nodes),
        lambda nodes: choose_blockers(CLUB, nodes, 1),
    ],
)
@pytest.mark.parametrize(
    ("nodes", "cause"),
    [
        (DEGREES.nlargest(5), "pass series.index if"),
        (DEGREES[DEGREES > 9], "pass series.index if"),
        (pd.Series({0: 9, 2: 1, 1: 5, 3: 1}).nlargest(1), "pass series.index if"),
        (DEGREES, "pass series.index if"),
        (pd.Series([9, 7, 4]), "pass series.index if"),
        (PEOPLE["degree"].nlargest(1), "may be their scores"),
        (PEOPLE["followers"].nlargest(5), "may be their scores"),
        (PEOPLE.groupby("degree")["id"].count().nlargest(2), "may be their scores"),
        (pl.from_pandas(PEOPLE)["degree"].top_k(5), "pass the column that holds the nodes"),
        (nx.pagerank(CLUB), "a number for every node"),
        (CLUB.degree, "a number for every node"),
        ({1: 0, 2: 5}, "a 0 may mean no"),
        ([(0, 1), (0, 2)], "begin with the same node"),
    ],
)
def test_a_doubt_is_refused(call, nodes, cause):
    with pytest.raises(InputError, match=cause):
        call(nodes)


def test_an_array_of_scores_marks_no_candidates():
    with pytest.raises(InputError, match="so they may be scores"):
        choose_seeds(CLUB, 1, candidates=DEGREES.to_numpy())


def own_curve(seeds):
    table = compare(CLUB, 3, seeds=seeds, runs=1, rounds=1, count=1, **BRIEF).to_dict()
    return [mean for strategy, mean in zip(table["strategy"], table["mean"], strict=True) if strategy == "own"]


@pytest.mark.parametrize("scores", [nx.pagerank(CLUB), CLUB.degree, pd.Series(nx.pagerank(CLUB)), {0: 5, 32: 2, 33: 8}])
def test_compare_takes_the_highest_score_first(scores):
    assert own_curve(scores) == [18, 31, 31]


def test_compare_refuses_what_may_be_places():
    with pytest.raises(InputError, match="could be places"):
        own_curve({33: 1, 0: 2, 32: 3})


@pytest.mark.parametrize("marks", [pd.Series({"lake": 2, "sea": 5}), [("lake", 2), ("sea", 5)]])
def test_a_walk_takes_scores_as_weights(marks):
    assert walk({"sea": None, "lake": "sea"}, marks=marks).totals.tolist() == [5, 7]


def test_weights_in_a_series_go_by_node():
    weights = pd.Series({"lake": 2, "sea": 5})
    assert walk({"sea": None, "lake": "sea"}, marks=["sea", "lake"], weights=weights).totals.tolist() == [5, 7]


def test_a_walk_refuses_weights_that_could_be_nodes():
    with pytest.raises(InputError, match="`marks` takes nodes"):
        walk([(1, 2), (2, 3)], marks=pd.Series({3: 1, 2: 1}), root=1)


def test_scores_declare_the_nodes_of_their_index():
    assert Network.from_edges([("a", "b")], nodes=pd.Series({"c": 0, "b": 1, "a": 1})).nodes.tolist() == ["c", "b", "a"]
