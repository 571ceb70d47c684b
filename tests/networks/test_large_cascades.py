"""Seeds chosen on sampled worlds, against brute force and against reverse-reachable sets."""

import random
from dataclasses import replace

import networkx as nx
import numpy as np
import pytest

from benchmarks.ablation import without
from knockon import Network, choose_seeds, simulate
from knockon._data.facade import record_of
from knockon._parallel import threads
from knockon.choosing.effort import Effort
from knockon.choosing.objective import WidestReach
from knockon.choosing.oracles.factory import oracle_for
from knockon.choosing.oracles.worlds import WorldSample, WorldSampling
from knockon.choosing.problem import Problem
from knockon.networks.models.registry import make_model
from tests.inputs import REPEATS_ARE_MEANT, arcs_of
from tests.networks.plans import Plan
from tests.oracles import by_live_edges, coin_worlds

pytestmark = [REPEATS_ARE_MEANT, pytest.mark.filterwarnings("ignore:the weights were not used:knockon.Notice")]
CHANCE = {"model": "independent", "probability": 0.3}
NETWORKS = {
    "undirected": Network.from_networkx(nx.powerlaw_cluster_graph(600, 3, 0.5, seed=1)),
    "directed": Network.from_networkx(nx.gnm_random_graph(600, 3600, seed=1, directed=True)),
}


class ChancePlan(Plan):
    """With one chance for every edge, and no deadline."""

    def _worlds(self, model, arcs):
        self.keywords = {"rounds": None, "model": "independent", "probability": 0.6}
        worlds = coin_worlds(dict.fromkeys(arcs, 0.6))
        return [(chance, lambda *who, live=live: by_live_edges(live, *who)) for chance, live in worlds]


@pytest.fixture
def only_worlds(monkeypatch):
    monkeypatch.setattr(WorldSampling, "suits", lambda _, problem: problem.most_within(problem.budget) > 0)
    with without("SuccessiveHalving"):
        yield


def uses_worlds(network, **model):
    problem = Problem.plain(make_model(record_of(network), model), WidestReach(budget=10))
    return isinstance(oracle_for(problem, Effort(multiple=0.01)), WorldSample)


@pytest.mark.usefixtures("only_worlds")
@pytest.mark.parametrize("seed", range(40))
def test_the_choice_and_its_bound_against_every_choice(seed):
    plan = ChancePlan(seed, "independent")
    budget = min(2, plan.cost(plan.candidates))
    chosen = choose_seeds(plan.network, budget, already=plan.seeds, rng=seed, effort=0.5, jobs=1, **plan.keywords)
    best = plan.best_within(budget)
    assert plan.cost(chosen) <= budget
    assert set(chosen) <= set(plan.candidates)
    assert 0.8 * best <= plan.value(tuple(chosen))
    assert chosen.optimal or best <= chosen.bound + 1e-9


@pytest.mark.usefixtures("only_worlds")
def test_the_bound_covers_where_it_is_not_plain():
    """Eight separate stars, of which the hubs that help the bound are only some."""
    leaves = np.array([3, 4, 5, 6, 7, 8, 9, 10] * 4)
    network = Network.from_networkx(nx.disjoint_union_all([nx.star_graph(count) for count in leaves]))
    best = np.sort(1 + 0.3 * leaves)[-3:].sum()
    bounds = [choose_seeds(network, 3, rng=rng, effort=0.01, jobs=1, **CHANCE).bound for rng in range(30)]
    assert best <= min(bounds) <= max(bounds) < len(network) / 2


@pytest.mark.parametrize("seed", range(10))
def test_a_sample_scores_seeds_as_every_world_does(seed):
    rng = random.Random(seed)
    network = Network.from_edges([rng.sample(range(7), 2) for _ in range(5)], nodes=range(7))
    values = np.array([rng.randint(1, 4) for _ in range(7)])
    problem = Problem.plain(make_model(record_of(network), CHANCE), WidestReach(budget=3))
    problem = replace(problem, seeds=np.int32([0]), candidates=np.arange(1, 7, dtype=np.int32), values=values)
    sample = WorldSampling().sample(problem, Effort(key=seed, multiple=4))
    worlds = list(coin_worlds(dict.fromkeys(arcs_of(network), 0.3)))
    for size in range(4):
        seeds = rng.sample(range(1, 7), size)
        exact = sum(chance * values[list(by_live_edges(live, [0, *seeds]))].sum() for chance, live in worlds)
        assert sample.reach_of(np.int32(seeds)) == pytest.approx(exact, abs=0.25)


def test_the_pilot_picks_the_method():
    network = NETWORKS["undirected"]
    assert uses_worlds(network, **CHANCE)
    for model in (CHANCE | {"probability": 0.02}, CHANCE | {"rounds": 3}, {"model": "independent"}):
        assert not uses_worlds(network, **model)


@pytest.mark.parametrize("name", NETWORKS)
@pytest.mark.parametrize("extra", ["nothing", "cost", "value", "candidates", "already"])
def test_worlds_choose_as_well_as_reverse_reachable_sets(name, extra, monkeypatch):
    network, luck = NETWORKS[name], np.random.default_rng(1)
    given = {"cost": luck.integers(1, 9, 600), "value": luck.integers(0, 9, 600), "already": [0, 1, 500]}
    given["candidates"] = luck.random(600) < 0.3
    keywords = CHANCE | {key: given[key] for key in given.keys() & {extra}}

    def value(chosen):
        reached = simulate(network, {*chosen, *keywords.get("already", [])}, rng=2, **CHANCE).probabilities
        return (reached * keywords.get("value", 1)).sum()

    assert uses_worlds(network, **CHANCE)
    chosen = choose_seeds(network, 20, rng=1, effort=0.5, **keywords)
    monkeypatch.setattr(WorldSampling, "suits", lambda *_: False)
    assert 0.99 * value(choose_seeds(network, 20, rng=1, effort=0.1, **keywords)) <= value(chosen) <= chosen.bound


def test_hubs_beyond_the_budget_do_not_hide_the_large_component():
    graph = nx.disjoint_union(nx.complete_graph(200), nx.path_graph(5))
    graph.add_edge(0, 205)
    costs = [2] * 200 + [1] * 6
    assert list(choose_seeds(graph, 1, cost=costs, model="independent", probability=0.99, effort=0.01, rng=1)) == [205]


@pytest.mark.parametrize("name", NETWORKS)
def test_a_target_is_met_and_ranked(name, monkeypatch):
    monkeypatch.setattr(threads, "usable_cores", lambda: 3)
    chosen, again = (choose_seeds(NETWORKS[name], reach="85%", rng=1, effort=0.1, jobs=j, **CHANCE) for j in (1, 3))
    assert list(chosen) == list(again)
    assert chosen.bound <= chosen.cost
    assert 510 <= simulate(NETWORKS[name], chosen, runs=20_000, rng=2, **CHANCE).mean <= 520
    assert chosen.ranked().to_dict()["gain"][0] > 300
