"""A target is met, "proved" is true, and large jobs stay in proportion."""

import itertools
import random
import tracemalloc
from dataclasses import replace
from fractions import Fraction

import networkx as nx
import numpy as np
import pytest

from knockon import Network, Notice, choose_blockers, choose_seeds, compare, simulate, spread
from knockon._data.facade import record_of
from knockon._parallel.stopping import stopping_on_ctrl_c
from knockon.choosing import record
from knockon.choosing.action import BLOCKING, SEEDING
from knockon.choosing.objective import Cheapest, LowestReach, WidestReach
from knockon.choosing.oracles.trials import Replayer
from knockon.choosing.problem import Problem
from knockon.networks.models.registry import make_model
from knockon.networks.node_lists import NodeLists

MODELS = [
    {"model": "independent", "probability": 0.3},
    {"model": "linear"},
    {"threshold": "uniform(0.2,1)"},
]
SHAPES = {
    "path": Network.from_networkx(nx.path_graph(3000)),
    "power law": Network.from_networkx(nx.barabasi_albert_graph(2000, 2, seed=1)),
}


@pytest.mark.parametrize("effort", [0.002, 0.05])
@pytest.mark.parametrize("model", MODELS)
@pytest.mark.parametrize("shape", SHAPES)
def test_a_target_is_met_on_fresh_runs_without_waste(shape, model, effort):
    network = SHAPES[shape]
    chosen = choose_seeds(network, reach="60%", effort=effort, rng=1, **model)
    assert 0.6 <= simulate(network, chosen, runs=3000, rng=2, **model).mean / len(network) <= 0.62
    assert "misses" not in chosen.summary()


def test_a_target_of_everyone_needs_no_margin_where_nothing_can_fail():
    assert len(choose_seeds(nx.path_graph(40), reach="100%", model="independent", probability=1, rng=1).seeds) == 1


def test_a_missed_target_is_said(monkeypatch):
    solve = record.solve
    monkeypatch.setattr(
        record, "solve", lambda problem, effort: solve(replace(problem, objective=Cheapest(target=10)), effort)
    )
    assert "which misses the target" in choose_seeds(nx.path_graph(99), reach="50%", effort=0.01, **MODELS[0]).summary()


def lone(count):
    return Network.from_edges([], nodes=range(count))


@pytest.mark.parametrize(("cost", "budget"), [("1/3", 1), (1 / 3, 1), (Fraction(1, 7), "3/7"), (2 / 9, 2 / 3)])
def test_fractions_of_a_cost_add_up_exactly(cost, budget):
    chosen = choose_seeds(lone(40), budget, cost=[cost] * 40)
    assert (chosen.reached, chosen.optimal, chosen.cost) == (3, True, float(Fraction(budget)))


def test_a_huge_cost_does_not_hide_the_tiny_ones():
    chosen = choose_seeds(lone(3), 1e-10, cost=[1e12, 2e-10, 1e-10])
    assert (list(chosen), chosen.optimal) == ([2], True)


def test_a_cost_that_is_rounded_away_breaks_no_budget_and_proves_nothing():
    within = choose_seeds(lone(2), 1, cost=[1, 1e-30])
    assert (len(within.seeds), within.optimal) == (1, False)
    assert not choose_seeds(Network.from_edges([(1, 2)], nodes=range(3)), cost=[1e12, 2e-10, 1e-10]).optimal
    assert not choose_seeds(lone(3), 2, value=[1e12, 2e-10, 1e-10]).optimal


@pytest.mark.parametrize("seed", range(30))
def test_awkward_costs_against_every_choice(seed):
    rng = random.Random(seed)
    forms = [lambda: Fraction(1, rng.choice([3, 7, 10007, 99991, 999983])), lambda: Fraction(str(rng.random()))]
    costs = [rng.choice(forms)() * 10 ** rng.choice([0, 0, 0, 15]) for _ in range(7)]
    graph = nx.gnm_random_graph(7, 6, seed=seed)
    budget = sum(rng.sample(costs, 3))
    choices = [some for size in range(8) for some in itertools.combinations(graph, size)]
    best = max(spread(graph, some).reached for some in choices if sum(costs[node] for node in some) <= budget)
    chosen = choose_seeds(graph, budget, cost=costs)
    assert sum(costs[node] for node in chosen) <= budget
    assert chosen.reached <= best <= chosen.bound
    assert chosen.reached == best or not chosen.optimal


@pytest.mark.parametrize("is_needed", [False, True])
def test_one_dear_node_leaves_the_proof_as_strong(is_needed):
    graph = nx.Graph(list(nx.karate_club_graph().edges))
    costs = np.random.default_rng(1).integers(1, 50, 35)
    graph.add_edges_from([] if is_needed else [(34, 0)])
    graph.add_node(34)
    costs[34] = 1_000_000
    chosen = choose_seeds(graph, cost=costs, threshold="2/3", prove=True, rng=1)
    assert choose_seeds(graph, cost=costs, threshold="2/3", rng=1).bound + 10 < chosen.bound <= chosen.cost


def test_what_fits_a_budget_is_taken_in_turn():
    costs = np.random.default_rng(1).integers(0, 9, (50, 12))
    marks = NodeLists(np.arange(600), np.arange(600) // 12, 50).fitting(costs.ravel(), 17)
    for row, is_taken in zip(costs, marks.reshape(50, 12), strict=True):
        room = 17
        for cost, taken in zip(row, is_taken, strict=True):
            assert taken == (cost <= room)
            room -= cost * taken


@pytest.mark.parametrize("goal", [(WidestReach(), SEEDING), (LowestReach(), BLOCKING)])
@pytest.mark.parametrize("rounds", [None, 0, 2])
@pytest.mark.parametrize("model", [*MODELS, {"threshold": "1/3"}])
def test_every_prefix_at_once_equals_each_by_itself(model, rounds, goal):
    rng = np.random.default_rng(1)
    network = record_of(Network.from_networkx(nx.gnm_random_graph(150, 400, seed=1)))
    made = make_model(network, {"rounds": rounds, **model})
    nodes = rng.permutation(150).astype(np.int32)
    problem = replace(Problem.plain(made, *goal), seeds=nodes[:12], values=rng.integers(0, 5, 150))
    replayer, order, runs = Replayer(problem, 7), nodes[12:100], range(3, 8)
    each = np.concatenate([replayer.values(order[:length], runs) for length in range(89)])
    np.testing.assert_array_equal(replayer.prefix_values(order, runs, lengths=np.arange(89)), each)


def megabytes(job):
    tracemalloc.start()
    try:
        job()
        return tracemalloc.get_traced_memory()[1] / 1e6
    finally:
        tracemalloc.stop()


def test_long_cascades_take_no_memory_for_each_run():
    """What is kept for `by_round` has a limit of 16 MB."""
    assert megabytes(lambda: simulate(SHAPES["path"], random_seeds=1, runs=3000).summary()) < 16 + 5


def test_a_comparison_takes_no_memory_for_each_pair_of_budget_and_seed():
    assert megabytes(lambda: compare(SHAPES["path"], 500, runs=100, effort=0.01, **MODELS[0])) < 40


def test_budgets_between_those_that_are_searched_get_good_seeds():
    stars = nx.disjoint_union_all([nx.star_graph(leaves) for leaves in range(2, 122)])
    table = compare(stars, 120, runs=2, effort=0.01, threshold=1, rng=1).to_dict()
    assert table["mean"][:120] == np.cumsum(range(122, 2, -1)).tolist()


@pytest.mark.filterwarnings("ignore:(the reach is the same|time ran out):knockon.Notice")
@pytest.mark.parametrize("model", [*MODELS, {}])
def test_one_interruption_ends_every_step_with_a_valid_choice(model):
    network, groups = SHAPES["path"], np.arange(3000) // 30
    with stopping_on_ctrl_c() as stop, pytest.warns(Notice, match="interrupted|left out"):  # noqa: PT031
        stop.set()
        seeds = choose_seeds(network, reach="50%", by=groups, **model)
        blockers = choose_blockers(network, [5], 200, **model)
        assert len(blockers.ranked().to_dict()["node"]) == 200
    assert seeds.reached >= 1500


@pytest.mark.parametrize("costs", [{}, {"cost": np.arange(30) % 3 + 1}])
@pytest.mark.parametrize("model", [MODELS[0], {"threshold": "1/3"}])
def test_groups_that_are_compared_at_once_get_what_each_would_alone(model, costs):
    graphs = [nx.path_graph(6), nx.wheel_graph(9), nx.star_graph(14)]
    options = {"runs": 4000, "effort": 0.02, "rng": 1, **model}
    table = compare(nx.disjoint_union_all(graphs), 5, by=[0] * 6 + [1] * 9 + [2] * 15, **options, **costs).to_pandas()
    for group, graph in enumerate(graphs):
        own_costs = {name: by_node[: len(graph)] for name, by_node in costs.items()}
        alone = compare(graph, 5, **options, **own_costs).to_pandas()
        assert table[table["group"] == group]["mean"].tolist() == pytest.approx(alone["mean"].tolist(), abs=0.4)


def test_groups_that_meet_their_target_are_not_said_to_miss_it_by_chance():
    towns = nx.disjoint_union_all([nx.gnm_random_graph(30, 60, seed=seed) for seed in range(60)])
    chosen = choose_seeds(towns, reach="60%", by=np.arange(1800) // 30, model="independent", effort=0.01, rng=1)
    chances = simulate(towns, chosen, model="independent", runs=10_000, rng=2).probabilities
    assert chances.reshape(60, 30).mean(axis=1).min() >= 0.598
    assert "misses" not in chosen.summary()


def test_a_seed_outside_every_group_counts_in_the_value_and_the_bound():
    with pytest.warns(Notice, match="left out"):
        chosen = choose_seeds(nx.path_graph(6), 1, by={0: "a", 1: "a", 2: "a", 3: "b"}, already=[5])
    assert chosen.reached == chosen.value == chosen.bound == 5


def test_an_own_list_is_compared_to_its_end():
    with pytest.warns(Notice):
        table = compare(lone(4), 3, candidates=[0], seeds=[3, 2, 1], runs=2).to_dict()
    assert table["mean"][-3:] == [1, 2, 3]


def test_a_tiny_value_still_counts_towards_everyone():
    assert len(choose_seeds(lone(3), reach="100%", value=[1e13, 1, 4], model="independent").seeds) == 3


@pytest.mark.filterwarnings("ignore::knockon.Notice")
@pytest.mark.parametrize("model", [{"threshold": "2/3"}, {"threshold": "1/3", "rounds": 2}, {"model": "linear"}])
@pytest.mark.parametrize("seed", range(8))
def test_groups_without_time_get_at_once_what_each_would_alone(monkeypatch, noticed, seed, model):
    rng, graph = np.random.default_rng(seed), nx.gnm_random_graph(60, 300, seed=seed, directed=seed % 2)
    amounts = {name: rng.integers(1, 5, 60) for name in ["cost", "value"][: seed % 3]}
    options = {"by": rng.integers(5, size=60), "seconds": 1e-9, **amounts, **model}
    seeds = range(3 * (seed % 4))

    def choices():
        aims = [{"budget": 4}, {"budget": 13}, {"reach": "60%"}, {"reach": "100%"}]
        chosen = [choose_seeds(graph, already=seeds, **aim, **options) for aim in aims]
        return [list(choice) for choice in [*chosen, choose_blockers(graph, range(12), 3, **options)]]

    with monkeypatch.context() as patch:
        patch.delattr(record, "solve")  # so that no group can be solved alone
        together, notices = noticed(choices)
    monkeypatch.setattr("knockon.choosing.record.at_once_in_groups", lambda *_: None)
    assert notices.count("no time to search 5 groups") == 5
    assert together == choices()
