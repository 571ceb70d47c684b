"""Candidates, costs, values, deadlines, groups and their mixes, under every model."""

import pickle
import re

import networkx as nx
import numpy as np
import pandas as pd
import pytest

from knockon import InputError, Network, Notice, choose_blockers, choose_seeds, simulate, spread
from knockon._parallel import threads
from knockon.choosing.solvers import exhaustive
from knockon.choosing.solvers.reductions import Core
from knockon.choosing.solvers.successive_halving import SuccessiveHalving
from tests.inputs import REPEATS_ARE_MEANT
from tests.networks.plans import Plan

pytestmark = [
    REPEATS_ARE_MEANT,
    pytest.mark.filterwarnings("ignore:the (reach is the same without|budget is):knockon.Notice"),
]
MODELS = ["fixed", "linear", "independent", "drawn"]
KEYWORDS = [{}, {"model": "linear"}, {"model": "independent"}, {"count": "normal(1.5,1)"}]
STAR = nx.relabel_nodes(nx.star_graph(3), dict(enumerate(["hub", "a", "b", "c"])))


@pytest.fixture(params=["all tried", "searched"])
def tries_all(request, monkeypatch):
    """On a small network every choice is tried, so switch that off to test the searches too."""
    if request.param == "searched":
        monkeypatch.setattr(exhaustive, "MOST_WORK", 0)
        monkeypatch.setattr(Core, "without_small_components", lambda core, *_: core)
        monkeypatch.setattr(SuccessiveHalving, "supports", lambda *_: False)
    return request.param == "all tried"


def seeds_for(model):
    return range(40 if model == "fixed" else 8)


@pytest.mark.parametrize("blocking", [False, True])
@pytest.mark.parametrize("model", MODELS)
def test_a_budget_against_every_choice(model, blocking, tries_all):
    misses = 0
    for seed in seeds_for(model):
        plan = Plan(seed, model, blocking)
        budget = plan.rng.randint(1, 5 if "cost" in plan.keywords else 3)
        if blocking:
            chosen = choose_blockers(plan.network, plan.seeds, budget, rng=seed, **plan.keywords)
        else:
            chosen = choose_seeds(plan.network, budget, already=plan.seeds, rng=seed, **plan.keywords)
        value, best = plan.value(tuple(chosen)), plan.best_within(budget)
        assert set(chosen) <= set(plan.candidates)
        assert chosen.cost == plan.cost(chosen) <= budget
        assert chosen.value == pytest.approx(value, abs=0 if model == "fixed" else 0.5)
        if chosen.optimal:
            assert value == pytest.approx(best)
        else:
            assert chosen.bound <= best + 1e-9 if blocking else chosen.bound >= best - 1e-9
        assert chosen.optimal or model != "fixed" or not tries_all
        misses += value != pytest.approx(best, rel=0.005)
    assert misses <= (0 if tries_all else 1)


@pytest.mark.parametrize("model", MODELS)
def test_a_reach_against_every_choice(model, tries_all):
    misses = 0
    for seed in seeds_for(model):
        plan = Plan(seed, model)
        percent = plan.rng.choice([37, 61, 83])
        target = percent * sum(plan.values) / 100
        keywords = {"reach": f"{percent}%", "already": plan.seeds, "rng": seed, **plan.keywords}
        if plan.value(tuple(plan.candidates)) < target:
            with pytest.raises(InputError, match="reach only"):
                choose_seeds(plan.network, **keywords)
            continue
        chosen = choose_seeds(plan.network, **keywords)
        assert plan.value(tuple(chosen)) >= target * (1 if model == "fixed" else 0.98)
        assert chosen.bound <= plan.cheapest_for(target)
        assert chosen.optimal or model != "fixed" or not tries_all
        assert not chosen.optimal or chosen.cost == plan.cheapest_for(target)
        misses += chosen.cost > plan.cheapest_for(target)
    assert misses <= (0 if tries_all else 2)


@pytest.mark.parametrize("model", KEYWORDS)
def test_groups_are_planned_apart_on_any_threads(model, monkeypatch):
    monkeypatch.setattr(threads, "usable_cores", lambda: 3)
    stars = nx.disjoint_union_all([nx.star_graph(size) for size in (4, 9, 6)])
    towns = dict(enumerate(["west"] * 5 + ["east"] * 10 + ["north"] * 7))
    nx.set_node_attributes(stars, towns, "town")
    stars.add_edge(1, 6)
    with pytest.warns(Notice, match="left out 1 edge not within a group"):
        results = [choose_seeds(stars, 1, by="town", rng=1, jobs=jobs, **model) for jobs in (1, 3)]
    assert results[0].to_dict() == results[1].to_dict() == {"town": ["east", "north", "west"], "node": [5, 15, 0]}
    assert results[0].summary() == results[1].summary()
    assert list(results[0].ranked().to_dict()) == ["town", "rank", "node", "gain", "total"]


def test_own_thresholds_and_seeds_follow_their_nodes_into_groups():
    paths = nx.disjoint_union_all([nx.path_graph(4)] * 2)
    groups = [0] * 4 + [1] * 4
    blockers = choose_blockers(paths, [0, 7], 1, by=groups)
    assert blockers.to_dict() == {"group": [0, 1], "node": [1, 6]}
    assert choose_seeds(paths, by=groups, count=1, thresholds={5: 3}).seeds.tolist()[1:] == [5]


@pytest.mark.parametrize("model", KEYWORDS)
def test_ranked_puts_the_largest_gain_first(model):
    stars = nx.disjoint_union_all([nx.star_graph(size) for size in (4, 19, 10)])
    chosen = choose_seeds(stars, 3, rng=1, **model)
    table = chosen.ranked().to_dict()
    assert (table["rank"], table["node"]) == ([1, 2, 3], [5, 25, 0])
    assert np.cumsum(table["gain"]) == pytest.approx(table["total"])
    assert table["total"][-1] == pytest.approx(chosen.reached)


def test_ranked_blockers_say_what_each_saves():
    spider = [("s", "a"), ("a", "a2"), ("s", "b"), ("b", "b2"), ("b2", "b3")]
    table = choose_blockers(spider, ["s"], 2).ranked().to_dict()
    assert table == {"rank": [1, 2], "node": ["b", "a"], "gain": [3, 2], "total": [3, 1]}


@pytest.mark.parametrize(
    "candidates",
    [
        ["b"],
        {"b"},
        [0, 0, 1, 0],
        np.array([False, False, True, False]),
        {"b": "yes", "a": "No"},
        pd.Series({"a": 0, "b": 1}),
        pd.Series(["b"]),
        "willing",
    ],
)
def test_candidates_in_any_form(candidates):
    star = STAR.copy()
    star.nodes["b"].update(willing=True, note=lambda: "cannot be pickled")
    network = pickle.loads(pickle.dumps(Network.from_networkx(star)))
    assert choose_seeds(network, 1, candidates=candidates).seeds.tolist() == ["b"]


def test_labels_that_look_like_flags_are_labels():
    assert choose_seeds(nx.path_graph(5), 2, candidates=[0, 1]).seeds.tolist() == [0, 1]


def test_numbers_from_pandas_find_the_text_labels_of_a_file():
    with pytest.warns(Notice, match="skipped 1 label that is not in the network, such as 9"):
        chosen = choose_seeds([("1", "2"), ("2", "3")], 4, cost=pd.Series({1: 5, 2: 5, 3: 4, 9: 1}))
    assert chosen.seeds.tolist() == ["3"]


def test_costs_add_up_exactly():
    chosen = choose_seeds([(0, 1), (2, 3)], 0.3, cost=[0.1, 5, 0.2, 5])
    assert (chosen.reached, chosen.cost) == (4, 0.3)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ({"budget": 1, "cost": [1, -2, 1, 1]}, "-2 of node 'a' is negative"),
        ({"budget": 1, "cost": {"a": 1}}, "3 nodes have no `cost`"),
        ({"budget": 1, "cost": [1, 2]}, "2 values for 4 nodes"),
        ({"budget": 1, "cost": "fee"}, "this network has none"),
        ({"budget": -1, "cost": [1] * 4}, "an amount from 0 up"),
        ({"budget": 1.5}, "whole number"),
        ({"budget": 1, "value": [0] * 4}, "nothing to reach"),
        ({"budget": 1, "candidates": [False] * 4}, "marks nobody"),
        ({"budget": 1, "candidates": {"a": "maybe"}}, "neither yes nor no"),
        ({"budget": 1, "reach": "50%"}, "not both"),
        ({"reach": "120%"}, "must be a share"),
        ({"candidates": ["a"]}, "even all 1 candidate reach only 1 of 4 nodes; ask for reach='25%' or less"),
        ({"model": "independent"}, "needs a `budget`"),
    ],
)
def test_refusals(arguments, cause):
    with pytest.raises(InputError, match=cause):
        choose_seeds(STAR, **arguments)


def test_the_certificate_holds():
    """The best pair of stars reaches 1 + 0.3 × 20 and 1 + 0.3 × 19 on average."""
    stars = nx.disjoint_union_all([nx.star_graph(size) for size in range(2, 21)] * 1 + [nx.path_graph(2)] * 100)
    network = Network.from_networkx(stars)
    for rng in range(10):
        chosen = choose_seeds(network, 2, model="independent", probability=0.3, rng=rng, effort=0.3)
        ratio = int(chosen.summary().split("at least ")[1].split("%")[0]) / 100
        assert 13.7 <= chosen.bound < 13.7 * 1.3
        assert 0.63 < ratio <= sum(1 + 0.3 * stars.degree[hub] for hub in chosen) / 13.7


def test_a_giant_cascade_needs_one_seed_and_the_rest_go_elsewhere():
    parts = nx.disjoint_union_all([nx.gnm_random_graph(1000, 8000, seed=1), *[nx.star_graph(12)] * 5])
    chosen = choose_seeds(parts, 6, model="independent", probability=0.5, rng=1)
    assert chosen.seeds.tolist()[1:] == [1000, 1013, 1026, 1039, 1052]
    assert chosen.bound >= simulate(parts, chosen, model="independent", probability=0.5, rng=1).interval[0]


def test_a_slight_effort_still_gets_the_top_degrees():
    network = Network.from_networkx(nx.disjoint_union_all([nx.star_graph(size) for size in range(1, 80)]))
    chosen = choose_seeds(network, 10, model="independent", probability=0.1, effort=1e-9, rng=1)
    assert network.degrees[chosen.seeds].sum() >= 0.97 * np.sort(network.degrees)[-10:].sum()


def test_already_adds_to_seeds_that_exist(command, saved):
    network, have = saved("source,target\na,b\nc,d\n"), saved("node\na\n", "have.csv")
    result = command("choose-seeds", network, "--already", have)
    assert result.rows == [["node"], ["c"]]
    assert "With 1 added to the 1 given, 2 seeds reach all 4 nodes" in result.err
    assert spread(STAR, choose_seeds(STAR, already=["hub"])).reached == 0


@pytest.mark.parametrize("model", [{"count": 1}, {"model": "sir", "probability": 0.5, "rng": 1}])
def test_blockers_that_only_fill_the_budget_are_told_of(model):
    ring = nx.cycle_graph(12)
    assert re.search("2 blockers are enough: .* near the other 3", choose_blockers(ring, [0], 5, **model).summary())
    assert "enough" not in choose_blockers(ring, [0], 2, **model).summary()
    assert "enough" not in choose_blockers(ring, budget=5, random_seeds=1, effort=0.01, **model).summary()


def test_a_form_with_its_timestamp_and_a_spanish_consent(command, saved):
    rows = ["Ana,Sí,Bea,Cruz", "Bea,No,Ana,Dan", "Cruz,si,Ana,", "Dan,No,Bea,Cruz"]
    stamped = [f"2024-03-04 09:1{at}:07,{row}" for at, row in enumerate(rows)]
    form = saved("\n".join(["Timestamp,Name,Consent,Friend 1,Friend 2", *stamped]))
    done = command("choose-seeds", form, "--budget", 2, "--candidates", "Consent")
    assert done.rows[1:] == [["Ana"], ["Cruz"]]
    assert "note:" not in done.err


def test_only_commands_with_random_seeds_offer_them(process, saved):
    edges = saved("source,target\na,b\n")
    assert b"--random-seeds K" in process("choose-blockers", edges, "--budget", 1).stderr
    assert b"--random-seeds" not in process("spread", edges).stderr
