"""Networks from other libraries' objects."""

from fractions import Fraction

import igraph
import networkx as nx
import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest

from knockon import InputError, Network, choose_seeds, rank, simulate, spread, walk
from tests.files.notices import allowing
from tests.inputs import arcs_of, both_ways

MULTI = nx.MultiDiGraph([("a", "b", {"weight": 0.1}), ("a", "b", {"weight": 0.2}), ("b", "c", {"weight": 5})])
SUMS = {("a", "b"): Fraction(3, 10), ("b", "c"): 5}
TABLE = nx.to_pandas_edgelist(MULTI)


@pytest.mark.parametrize("weight", [True, "weight"])
@pytest.mark.parametrize(
    "edges",
    [
        MULTI,
        MULTI.edges,
        MULTI.edges(keys=True),
        MULTI.edges(data=True),
        MULTI.edges(data="weight"),
        MULTI.edges(keys=True, data=True),
        MULTI.edges(keys=True, data="weight"),
        list(MULTI.edges(data=True)),
        igraph.Graph.TupleList(MULTI.edges(data="weight"), directed=True, weights=True),
        pl.DataFrame(TABLE.to_dict("list")).lazy(),
        TABLE.set_index("source"),
        TABLE.to_records(index=False),
        list(TABLE.itertuples()),
    ],
    ids=lambda edges: type(edges).__name__,
)
@allowing("merged")
def test_repeats_are_summed_from_any_object(edges, weight):
    assert arcs_of(Network.from_edges(edges, directed=True, weight=weight, repeats="sum")) == SUMS


@allowing("taken as undirected")
def test_a_key_is_no_weight():
    with pytest.raises(InputError, match="weight"):
        Network.from_edges(MULTI.edges(["a"], keys=True), weight=True)


@allowing("was not used", "merged")
def test_a_multigraph():
    assert arcs_of(Network.from_networkx(MULTI, weight=True, repeats="sum")) == SUMS
    assert arcs_of(Network.from_networkx(MULTI, reverse=True, repeats="sum")) == {("b", "a"): 2, ("c", "b"): 1}
    with pytest.raises(InputError, match="'max' or 'sum'"):
        Network.from_networkx(MULTI, repeats="mean")


@allowing("share a name")
def test_igraph_keeps_direction_order_and_isolated_nodes():
    graph = igraph.Graph(3, [(1, 0)], directed=True, edge_attrs={"cost": [0.5]})
    assert spread(graph, [1]).to_dict()["round"] == [1, 0, None]
    graph.vs["name"] = ["z", "y", "x"]
    network = Network.from_igraph(graph, weight="cost")
    assert (network.nodes.tolist(), arcs_of(network)) == (["z", "y", "x"], {("y", "z"): 0.5})
    graph.vs["name"] = ["z", "z", None]
    assert Network.from_igraph(graph).nodes.tolist() == [0, 1, 2]


def test_edges_of_a_graph_keep_lone_nodes_and_tell_of_a_lost_direction(noticed):
    network, notices = noticed(Network.from_edges, nx.DiGraph({1: [2], 3: []}))
    assert (network.nodes.tolist(), arcs_of(network)) == ([1, 3, 2], both_ways([(1, 2)]))
    assert "taken as undirected" in notices
    assert "taken as undirected" in noticed(spread, MULTI.edges, ["a"])[1]


@pytest.mark.parametrize("absent", [None, float("nan"), pd.NA, pd.NaT, ""], ids=repr)
@allowing("unplayed")
def test_an_absent_end_is_no_node(noticed, absent):
    rows = [("a", "b"), ("c", absent)]
    for edges in (rows, pd.DataFrame(rows, dtype=object), np.array(rows, object)):
        network, notices = noticed(Network.from_edges, edges)
        assert (network.nodes.tolist(), network.edge_count) == (["a", "b", "c"], 1)
        assert "1 cell names nobody, on row 1" in notices
    assert rank([*rows, ("b", "c")]).players.tolist() == ["a", "b", "c"]


@allowing("edges join column", "makes no edge")
def test_a_survey_whose_gaps_made_floats_of_the_ids():
    survey = pd.DataFrame({"id": [1, 2, 3], "friend1": [2, 4, None], "friend2": [-9, None, None]})
    network = Network.from_edges(survey, directed=True, missing=[-9])
    assert (list(map(repr, network.nodes.tolist())), set(arcs_of(network))) == (list("1234"), {(1, 2), (2, 4)})


def test_a_number_and_its_text_are_told_apart(noticed):
    assert "the number 1 and the text '1'" in noticed(Network.from_edges, [(1, "2"), (3, "1")])[1]


@pytest.mark.parametrize(
    "odd",
    [
        None,
        3,
        object(),
        len,
        dict,
        pd.DataFrame({"a": [1, 2]}),
        pd.Series([1, 2]),
        pa.array([1]),
        np.zeros((2, 2, 2)),
        {1: 2, 3: [4, 5]},
        igraph.Graph([(0, 1)]).es,
    ],
    ids=lambda odd: type(odd).__name__,
)
def test_any_other_object_is_an_input_error(odd):
    makers = Network.from_edges, Network.from_networkx, Network.from_igraph, Network.from_scipy, rank
    for make in (*makers, lambda edges: spread(edges, []), lambda tree: walk(tree, [], root=1)):
        with pytest.raises(InputError):
            make(odd)


@allowing("was not used", "edges join column")
def test_valid_rows_are_not_taken_for_a_matrix():
    rows = [(1, 2, 3, 0), (2, 3, 1, 0)]
    square = [*rows, (3, 4, 2, 1), (4, 5, 9, 1)]
    assert rank(rows, sides=(1, 2), scores=(3, 4)).best.tolist() == [1, 2, 3]
    assert arcs_of(Network.from_edges(rows)) == both_ways([(1, 2), (2, 3)])
    assert Network.from_edges(np.array(rows), source=1, target=2).edge_count == 2
    for form in (list, np.array, pd.DataFrame):
        assert spread(form(square), [1]).reached == 5


@pytest.mark.parametrize("size", [3, 4, 8])
def test_a_matrix_is_not_taken_for_rows(size):
    matrix = nx.to_numpy_array(nx.path_graph(size))
    for form in (np.array, pd.DataFrame):
        with pytest.raises(InputError, match="matrix"):
            spread(form(matrix), [0])


@allowing("self-loop")
def test_weights_without_any_edge():
    network = Network.from_edges([(1, 1, 2), (2, 2, 3)], weight=True)
    assert spread(network, [1]).reached == simulate(network, [1]).mean == simulate(network, random_seeds=1).mean == 1
    assert choose_seeds(network).seeds.tolist() == [1, 2]
