import itertools

import networkx as nx
import numpy as np
import pytest

from knockon import InputError, Network, Notice, compare, spread
from knockon._parallel import threads

KITE = nx.krackhardt_kite_graph()
NO_SPREAD = {"model": "independent", "probability": 0}


def curves(result):
    table, found = result.to_dict(), {}
    for strategy, mean in zip(table["strategy"], table["mean"], strict=True):
        found.setdefault(strategy, []).append(mean)
    return found


def test_each_strategy_under_a_fixed_rule():
    result = compare(KITE, 3, seeds=[9, 0, 5], runs=4000, rng=1)
    means = curves(result)
    assert list(result.to_dict()) == ["strategy", "budget", "mean", "low", "high"]
    assert list(means) == ["chosen", "degree", "random", "friend", "cluster", "own"]
    for at, size in enumerate((1, 2, 3)):
        reaches = [spread(KITE, seeds).reached for seeds in itertools.combinations(KITE, size)]
        assert means["chosen"][at] == max(reaches)
        assert means["random"][at] == pytest.approx(np.mean(reaches), abs=0.15)
        assert means["degree"][at] == spread(KITE, [3, 5, 6][:size]).reached
        assert means["own"][at] == spread(KITE, [9, 0, 5][:size]).reached


def test_who_is_a_friend_and_who_is_in_a_cluster():
    """Without any spread, the mean value reached is the chance that the one node of value is a seed."""
    value = [node == 3 for node in KITE]
    means = curves(compare(KITE, 2, value=np.int64(value), runs=20_000, rng=1, **NO_SPREAD))
    named = sum(1 / KITE.degree[other] for other in KITE[3]) / len(KITE)
    assert means["random"] == pytest.approx([0.1, 0.2], abs=0.01)
    assert means["friend"][0] == pytest.approx(named, abs=0.01)
    assert means["cluster"] == pytest.approx([0.1, 0.1 + named], abs=0.01)


def test_degree_goes_by_weight():
    network = Network.from_edges([("a", "b", 1), ("a", "c", 1), ("d", "e", 9)], directed=True, weight=True)
    assert curves(compare(network, 1))["degree"] == [2]


def test_the_same_seeds_get_the_same_luck_on_any_threads(monkeypatch):
    monkeypatch.setattr(threads, "usable_cores", lambda: 3)
    one, three = (compare(KITE, 3, seeds=[3, 5, 6], model="independent", rng=1, jobs=jobs) for jobs in (1, 3))
    assert one.to_dict() == three.to_dict()
    assert curves(one)["own"] == curves(one)["degree"]


def test_the_interval_covers_the_mean():
    tables = [
        compare(nx.path_graph(3), 1, seeds=[0], model="linear", runs=100, rng=rng, effort=0.01).to_dict()
        for rng in range(60)
    ]
    assert 52 <= sum(table["low"][-1] <= 2 <= table["high"][-1] for table in tables) <= 59


def test_every_strategy_keeps_to_candidates_and_costs():
    costs = [5, 10, 10, 20, 10, 10, 10, 10, 10, 10]
    result = compare(KITE, 120, cost=costs, value=costs, candidates=[0, 1, 2, 3], runs=50, rng=1, **NO_SPREAD)
    table = result.to_dict()
    assert all(mean <= budget for mean, budget in zip(table["mean"], table["budget"], strict=True))
    assert {means[-1] for means in curves(result).values()} == {45}


def test_groups_come_first(command, saved):
    network, people = (
        saved("source,target\na,b\nc,d\nd,e\n"),
        saved("node,town\na,x\nb,x\nc,y\nd,y\ne,y\n", "people.csv"),
    )
    rows = command("compare", network, "--nodes", people, "--by", "town", "--budget", 1).rows
    assert rows[0] == ["town", "strategy", "budget", "mean", "low", "high"]
    assert [row for row in rows if row[1] == "chosen"] == [
        ["x", "chosen", "1", "2", "2", "2"],
        ["y", "chosen", "1", "3", "3", "3"],
    ]


def test_a_short_list_and_no_budget():
    with pytest.warns(Notice, match="ends flat"):
        assert curves(compare(KITE, 2, seeds=[0], runs=1, **NO_SPREAD))["own"] == [1, 1]
    with pytest.raises(InputError, match="nothing to compare"):
        compare(KITE, 0)


def test_an_own_list_may_go_beyond_the_candidates_with_a_notice():
    star = [("hub", leaf) for leaf in "abc"]
    with pytest.warns(Notice, match="your list has 1 non-candidate"):
        table = compare(star, 1, seeds=["hub"], candidates=["a", "b"], rng=1).to_dict()
    means = dict(zip(table["strategy"], table["mean"], strict=True))
    assert (means["own"], means["chosen"]) == (4, 1)
