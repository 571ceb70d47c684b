import pickle
from concurrent.futures import ThreadPoolExecutor
from fractions import Fraction

import networkx as nx
import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest
from scipy import sparse

from knockon import InputError, Network, Notice, spread
from knockon._data.facade import record_of
from tests.files.notices import allowing
from tests.inputs import arcs_of, both_ways

COLUMNS = {"Weight": [0.1, 2.0], "target": ["b", "c"], "source": ["a", "b"]}


@pytest.mark.parametrize(
    "table",
    [
        COLUMNS,
        pd.DataFrame(COLUMNS),
        pd.DataFrame(COLUMNS).astype({"source": "category"}),
        pl.DataFrame(COLUMNS),
        pl.DataFrame(COLUMNS).cast({"source": pl.Categorical}),
        pa.table(COLUMNS),
    ],
    ids=lambda table: type(table).__module__,
)
def test_tables(table):
    network = Network.from_edges(table, directed=True, weight="weight")
    assert arcs_of(network) == {("a", "b"): Fraction(1, 10), ("b", "c"): 2}
    with pytest.warns(Notice, match="'Weight' was not used"):
        assert arcs_of(Network.from_edges(table)) == both_ways(["ab", "bc"])


@pytest.mark.parametrize(
    "labels",
    [
        [5, -3, 0],
        [10**12, 7, 2**62],
        [2**70, 1, 2],
        ["007", "7", "NA"],
        [(0, 1), (1, 0), (2, 2)],
        [1, "1", 1.5],
        [0.5, 1.0, 2.0],
    ],
    ids=str,
)
@allowing("are two nodes")
def test_labels_keep_their_type(labels):
    pairs = [labels[:2], labels[1:]]
    cascade = spread(iter(pairs), [labels[0]])
    assert sorted(map(repr, cascade.to_dict()["node"])) == sorted(map(repr, labels))
    assert dict(zip(cascade.nodes.tolist(), cascade.rounds, strict=True)) == dict(zip(labels, range(3), strict=True))


@pytest.mark.parametrize("kind", ["i1", "u1", ">i4", "i8", "u8"])
def test_integer_arrays(kind):
    assert arcs_of(Network.from_edges(np.array([[127, 125], [125, 124]], kind))) == both_ways([(127, 125), (125, 124)])


@allowing("got a weight of 1", "merged")
def test_networkx_keeps_direction_order_and_isolated_nodes():
    graph = nx.MultiDiGraph([("b", "a", {"cost": 2}), ("b", "a", {"cost": 3}), ("a", "b", {})])
    graph.add_node("alone")
    network = Network.from_networkx(graph, weight="cost")
    assert network.nodes.tolist() == ["b", "a", "alone"]
    assert arcs_of(network) == {("b", "a"): 3, ("a", "b"): 1}
    assert spread(graph, ["b"]).rounds.tolist() == [0, 1, -1]


@pytest.mark.parametrize("form", [np.array, sparse.csr_array, sparse.coo_matrix, sparse.lil_array])
def test_matrices(form):
    assert arcs_of(Network.from_scipy(form([[0, 1, 0], [1, 0, 0], [0, 0, 0]]))) == both_ways([(0, 1)])
    with pytest.warns(Notice, match="taken as directed"):
        network = Network.from_scipy(form([[0, 2], [3, 0]]), nodes=["z", "a"], weight=True)
    assert arcs_of(network) == {("z", "a"): 2, ("a", "z"): 3}


def test_opposite_edges_stay_apart_only_when_directed():
    edges = [("a", "b", 0.5), ("b", "a", 2)]
    assert arcs_of(Network.from_edges(edges, directed=True, weight=True)) == {("a", "b"): 0.5, ("b", "a"): 2}
    with pytest.warns(Notice, match="merged 1 repeated edge; .* largest"):
        assert arcs_of(Network.from_edges(edges, weight=True)) == both_ways({("a", "b"): 2})


def test_a_self_loop_is_dropped_with_a_notice_at_the_callers_line():
    with pytest.warns(Notice, match="dropped 1 self-loop,") as caught:
        assert spread([(1, 1), (1, 2)], [2]).rounds.tolist() == [1, 0]
    assert caught[0].filename == __file__


@pytest.mark.parametrize(
    ("edges", "options", "cause"),
    [
        ([(1, 2, -1)], {"weight": True}, "row 0: the weight -1 is negative"),
        ([(1, 2, 1), (2, 3, float("nan"))], {"weight": True}, "row 1: .*NaN"),
        ([(1, 2, float("inf"))], {"weight": True}, "not a number"),
        ([(1, 2)], {"weight": [1, 2]}, "2 weights for 1 edge"),
        ([(1, 2), (3,)], {}, "row 1: this row has 1 item"),
        (["ab", "cd"], {}, "not a string"),
        (nx.to_pandas_adjacency(nx.path_graph(4)), {}, "adjacency matrix"),
        (nx.to_dict_of_lists(nx.cycle_graph(4)), {}, "lists of neighbours"),
        (np.array([[0, 1, 2, 3], [1, 2, 3, 4]]), {}, "transpose"),
        ([1, 2], {}, "each a tuple"),
        ([([], 1)], {}, "hashable"),
        ("friends.csv", {}, "not a file name"),
        (COLUMNS, {"source": "from"}, "no column 'from'; the columns are 'Weight'"),
    ],
)
def test_bad_edges(edges, options, cause):
    with pytest.raises(InputError, match=cause):
        Network.from_edges(edges, **options)


def test_an_empty_network():
    assert spread([], []).reached == 0


def test_immutable_also_after_pickling():
    original = Network.from_edges([("a", "b", 0.5)], weight=True)
    for network in (original, pickle.loads(pickle.dumps(original))):
        assert arcs_of(network) == both_ways({("a", "b"): 0.5})
        with pytest.raises(AttributeError):
            network.directed = True
        for array in (network.nodes, record_of(network).graph.outgoing.neighbours, spread(network, ["a"]).rounds):
            with pytest.raises(ValueError, match="read-only"):
                array[0] = 0


def test_changing_the_input_afterwards_changes_nothing():
    pairs, nodes = np.array([[0, 1], [1, 2]], np.int32), np.arange(3)
    network = Network.from_edges(pairs, nodes=nodes)
    pairs[:] = nodes[:] = 9
    assert arcs_of(network) == both_ways([(0, 1), (1, 2)])


@allowing("self-loop", "merged")
def test_threads_share_a_network():
    network = Network.from_edges(np.random.default_rng(1).integers(5000, size=(20_000, 2)))

    def reach(count):
        return spread(network, network.top(count)).rounds.tolist()

    counts = range(100, 1700, 100)
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(reach, counts)) == list(map(reach, counts))
