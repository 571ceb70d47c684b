import operator
import random
from fractions import Fraction

import networkx as nx
import numpy as np
import pandas as pd
import pytest

import knockon
from knockon import InputError, Network, Notice, spread
from tests.inputs import REPEATS_ARE_MEANT
from tests.oracles import round_by_round

pytestmark = REPEATS_ARE_MEANT


def rounds(network, seeds, **rule):
    cascade = spread(network, seeds, **rule)
    return dict(zip(cascade.nodes.tolist(), cascade.rounds.tolist(), strict=True))


def weighted(*edges, directed=True):
    return Network.from_edges(edges, directed=directed, weight=True)


def hub(size, weight=None):
    return Network.from_edges([(0, leaf) for leaf in range(1, size + 1)], weight=weight and [weight] * size)


@pytest.mark.parametrize("seed", range(300))
def test_against_brute_force_in_fractions(seed):
    rng = random.Random(seed)
    nodes = range(rng.randint(2, 12))
    directed, has_weights, more_than, is_share, per_node = (rng.random() < 0.5 for _ in range(5))
    weights = ["0", "0.1", "0.2", "0.3", "0.7", "1", "2.5", "1e-3", "1e2"] if has_weights else ["1"]
    edges = [(rng.choice(nodes), rng.choice(nodes), rng.choice(weights)) for _ in range(rng.randint(0, 40))]
    arcs = {}
    for source, target, weight in sorted(edges, key=lambda edge: Fraction(edge[2])):
        if source != target:
            arcs.update(dict.fromkeys([(source, target), (target, source)][: 2 - directed], Fraction(weight)))
    choices = ["0", "1/3", "1/2", "0.25", "2/3", "1"] if is_share else ["0", "0.3", "1", "2", "2.5", "200"]
    values = dict(zip(nodes, rng.choices(choices, k=12) if per_node else [rng.choice(choices)] * 12, strict=False))
    seeds = rng.sample(nodes, rng.randint(0, len(nodes) // 2))
    blocked = [node for node in nodes if node not in seeds and rng.random() < 0.1]
    compare = operator.gt if more_than else operator.ge

    def suffices(node, support, total):
        return compare(support, Fraction(values[node]) * (total if is_share else 1))

    network = Network.from_edges(edges, directed=directed, nodes=nodes, weight=has_weights and bool(edges))
    rule = {"threshold" if is_share else "count": values if per_node else values[0]}
    cascade = spread(network, seeds, more_than=more_than, blocked=blocked, **rule)
    expected = round_by_round(nodes, arcs, seeds, suffices, blocked)
    assert cascade.rounds.tolist() == [expected.get(node, -1) for node in nodes]
    assert cascade.reached == len(expected)
    for node in nodes:
        earlier = {other for other, since in expected.items() if since < expected.get(node, 99)}
        support = sum(weight for (source, target), weight in arcs.items() if target == node and source in earlier)
        assert cascade.support[node] == float(support)
        if node not in seeds and node not in blocked:
            assert (cascade.support[node] >= cascade.needed[node]) == (node in expected)


@pytest.mark.parametrize("size", range(2, 201, 2))
@pytest.mark.filterwarnings("ignore:.*weights (had more than 18|were rounded up):knockon.Notice")
def test_equal_weights_tie_at_half(size):
    for weight in (1 / size, Fraction(1, size), np.float32(1 / size), 1e-300 / size, 7e300 / size):
        network, half = hub(size, weight), range(1, size // 2 + 1)
        assert rounds(network, half)[0] == 1
        assert rounds(network, half, more_than=True)[0] == -1


@pytest.mark.parametrize("seeds", ["ab", "c"])
def test_decimals_add_up_as_typed(seeds):
    assert rounds(weighted(("a", "z", 0.1), ("b", "z", 0.2), ("c", "z", 0.3)), list(seeds))["z"] == 1


@pytest.mark.filterwarnings("ignore:2 nodes without a value:knockon.Notice")
def test_weighted_results_show_the_rules_own_figure():
    network = weighted(("a", "z", 0.5), ("b", "z", 2))
    for rule, needed in [({}, 1.25), ({"threshold": {"z": "1/8"}}, 0.3125), ({"count": 0.55}, 0.55)]:
        assert spread(network, [], **rule).needed[2] == needed


def test_weights_decide():
    network = weighted(("a", "c", 0.7), ("b", "c", 0.1))
    assert (rounds(network, ["a"])["c"], rounds(network, ["b"])["c"]) == (1, -1)


def test_eighteen_digits_are_exact_and_more_are_noticed():
    close = weighted(("a", "z", "0.999999999999999999"), ("b", "z", "0.999999999999999998"))
    assert (rounds(close, ["a"], more_than=True)["z"], rounds(close, ["b"])["z"]) == (1, -1)
    with pytest.warns(Notice, match="rounded"):
        wide = weighted(("a", "z", 1e30), ("b", "z", 1e30), ("c", "z", 1e-30))
    assert (rounds(wide, ["a"])["z"], rounds(wide, ["a", "c"])["z"]) == (-1, 1)


def test_each_node_has_its_own_scale():
    network = weighted(("a", "y", 1e-200), ("b", "y", 2e-200), ("a", "z", 2e200), ("b", "z", 1e200))
    assert rounds(network, ["a"]) == {"a": 0, "b": -1, "y": -1, "z": 1}
    assert rounds(network, ["a"], count=1) == {"a": 0, "b": -1, "y": -1, "z": 1}


@pytest.mark.filterwarnings("ignore:some weights were rounded up:knockon.Notice")
def test_the_order_of_edges_never_matters():
    rng = random.Random(1)
    edges = [(f"n{rng.randrange(30)}", f"n{rng.randrange(30)}", rng.random()) for _ in range(200)]
    networks = [weighted(*rng.sample(edges, 200), directed=False) for _ in range(3)]
    first, *others = (spread(network, network.top(6)).to_dict() for network in networks)
    assert others == [first, first]


@pytest.mark.parametrize("share", ["0.18", "18%", "9/50", 0.18, Fraction(9, 50), np.float32(0.18), [0.18] * 51])
def test_ways_to_write_a_share(share):
    assert spread(hub(50), [], threshold=share).needed[0] == 9
    assert spread(hub(50), [], threshold=share, more_than=True).needed[0] == 10


def test_a_python_quotient_means_its_fraction():
    for size in range(2, 40):
        network = hub(size)
        for part in range(1, size + 1):
            assert spread(network, [], threshold=part / size).needed[0] == part
    assert spread(hub(6), [], threshold="0.8333333333333334").needed[0] == 6


def test_nobody_believes_alone_even_at_threshold_zero():
    assert rounds([(1, 2), (3, 4)], [1], threshold=0) == {1: 0, 2: 1, 3: -1, 4: -1}


def test_an_isolated_seed_with_the_highest_id():
    assert rounds(Network.from_edges([(0, 1)], nodes=range(3)), [2]) == {0: -1, 1: -1, 2: 0}


def test_blocked_nodes_still_count_as_neighbours():
    assert rounds(hub(3), [1], blocked=[2, 3])[0] == -1


def test_nodes_without_a_value_get_half():
    with pytest.warns(Notice, match="4 nodes without a value"):
        assert spread(hub(4), [], count=pd.Series({1: 7})).needed.tolist() == [2, 7, 1, 1, 1]


def test_thresholds_are_keyed_as_costs_are():
    with pytest.warns(Notice, match="skipped 1 label that is not in the network, such as 9"):
        cascade = spread([("1", "2"), ("2", "3")], [], count=pd.Series({1: 1, 9: 5, 2: 2, 3: 4}))
    assert cascade.needed.tolist() == [1, 2, 4]


def test_a_file_of_thresholds_keeps_its_lines_past_a_skipped_node(command, saved):
    network = saved("a b\nb c\n")
    done = command("spread", network, "--top", 0, "--thresholds", saved("node,count\nz,9\nb,2\n", "own.csv"))
    assert [row[-1] for row in done.rows] == ["needed", "1", "2", "1"]
    assert "skipped 1 label that is not in the network, such as 'z'" in done.err
    with pytest.raises(InputError, match=r"line 4: .* node 'b' has a second value"):
        command("spread", network, "--top", 0, "--thresholds", saved("node,count\nz,9\nb,2\nb,1\n", "own.csv"))


@pytest.mark.parametrize("seeds", [np.array([1, 2]), [np.int64(1), np.uint8(2)], {1, 2}, pd.Series([1, 2])])
def test_ways_to_give_seeds(seeds):
    assert spread(hub(4), seeds).rounds.tolist() == [1, 0, 0, 2, 2]


@pytest.mark.parametrize(
    ("seeds", "notice"), [([1, 2, 1], "merged 1 repeated seed"), ({1: 3, 2: 5}, "every key of `seeds`.*not used")]
)
def test_what_is_dropped_from_the_seeds_is_noticed(seeds, notice):
    with pytest.warns(Notice, match=notice):
        assert spread(hub(4), seeds).rounds.tolist() == [1, 0, 0, 2, 2]


def test_the_command_line_names_flags(command, saved):
    with pytest.raises(InputError, match=r"^--threshold 18 is more than all; write --threshold 18% .* use --count"):
        command("spread", saved("1 2\n"), "--seeds", 1, "--threshold", 18)


@pytest.mark.parametrize(
    ("edges", "seed", "advice"),
    [
        ([(0, 1)], "0", "did you mean 0\\? It is of type int"),
        ([("0", "1")], 0, "did you mean '0'\\? It is of type str"),
        ([("Alice", "Bob")], "Alcie", "did you mean 'Alice'"),
        ([("Alice", "Bob")], "bob", "did you mean 'Bob'"),
        ([(0, 1)], 7, "labels run from 0 to 1"),
        (nx.path_graph([1, 34, 0, 2]), 99, "labels run from 0 to 34"),
        (nx.path_graph(["10", "100", "9", "20"]), "999", "labels run from '9' to '100'"),
    ],
)
def test_an_unknown_seed_gets_a_suggestion(edges, seed, advice):
    with pytest.raises(InputError, match=advice):
        spread(edges, [seed])


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ({"threshold": 18}, "^threshold=18 is more than all; write threshold='18%' for a percentage, or use `count`"),
        ({"threshold": "120%"}, "a share runs from 0 to 1"),
        ({"threshold": np.array([0.5, 1.1, 1])}, "value 1.1 of node 1 is more than all; a share runs from 0 to 1"),
        ({"threshold": -0.5}, "^threshold=-0.5 is negative"),
        ({"threshold": {1: "1/2", 2: -0.5}}, "^in `threshold`, the value -0.5 of node 2 is negative"),
        ({"threshold": {1: [1]}}, r"^in `threshold`, the value \[1\] of node 1 is not a number"),
        ({"count": {1: ([1],)}}, "^in `count`, the value .* is not a number"),
        ({"count": float("inf")}, "^count=inf is not a number"),
        ({"threshold": "half"}, "not a number"),
        ({"threshold": "1/0"}, "not a number"),
        ({"threshold": float("nan")}, "NaN"),
        ({"threshold": [0.5]}, "1 value for 3 nodes"),
        ({"threshold": {9: 0.5}}, "node 9 is not in"),
        ({"threshold": 0.5, "count": 1}, "not both"),
        ({"count": -1}, "from 0 up"),
        ({"blocked": np.array([False, False, True])}, "for a mask"),
        ({"threshold": pd.DataFrame({"node": [1], "threshold": [0.9]})}, "not a table"),
        ({"blocked": [1]}, "both a seed and blocked"),
    ],
)
def test_bad_rules(arguments, cause):
    with pytest.raises(InputError, match=cause):
        spread(hub(2), [1], **arguments)


def test_conversions_agree():
    cascade = spread([("a", "b"), ("c", "d")], "a")
    table = {"node": list("abcd"), "round": [0, 1, None, None], "support": [0, 1, 0, 0], "needed": [1] * 4}
    assert cascade.to_dict() == cascade.to_arrow().to_pydict() == cascade.to_polars().to_dict(as_series=False) == table
    assert cascade.to_pandas()["round"].tolist() == [0, 1, pd.NA, pd.NA]
    assert cascade.by_round().to_dict() == {"round": [0, 1], "new": [1, 1], "total": [1, 2]}
    assert cascade.summary().startswith("1 seed reaches 2 of 4 nodes (50%), the last in round 1. Model: threshold 1/2.")
    assert isinstance(cascade, knockon.Cascade)


@pytest.mark.parametrize(("needed", "believing"), [(1, 70_000), (65_535, 65_535), (65_536, 65_535), (65_536, 65_536)])
def test_counts_around_the_width_of_a_short_counter(needed, believing):
    star = np.column_stack([np.zeros(70_000, int), np.arange(1, 70_001)])
    cascade = spread(Network.from_edges(star), np.arange(1, believing + 1), count=needed)
    assert cascade.rounds[0] == (1 if believing >= needed else -1)
    assert cascade.reached == believing + (believing >= needed)
