"""The samples that give every blocker's margin, and reverse sets where time matters, against plain runs."""

import itertools
import random
from dataclasses import replace

import networkx as nx
import numpy as np
import pytest

from knockon import Network, simulate
from knockon._data.facade import record_of
from knockon.choosing.action import BLOCKING
from knockon.choosing.effort import Effort
from knockon.choosing.objective import LowestReach, WidestReach
from knockon.choosing.oracles.clusters import ClusterSample, Exposures, UndirectedEdges
from knockon.choosing.oracles.factory import oracle_for
from knockon.choosing.oracles.margins import best_to_add
from knockon.choosing.oracles.outbreaks import OutbreakSample
from knockon.choosing.oracles.rr_sets import MaxCoverage, RRSampler
from knockon.choosing.oracles.threshold import ThresholdOracle
from knockon.choosing.oracles.trials import Replayer
from knockon.choosing.problem import Problem
from knockon.networks.graph import NOBODY
from knockon.networks.models.registry import make_model
from tests.inputs import REPEATS_ARE_MEANT

pytestmark = REPEATS_ARE_MEANT
NODES = 20
SIR = {"model": "sir", "probability": 0.35}
# Each has whether its contacts have times.
CONTAGIONS = [
    ({"model": "independent", "probability": 0.5}, False),
    ({"model": "independent", "probability": 0.6, "rounds": 3}, False),
    ({"model": "linear", "rounds": 2}, False),
    (SIR | {"recovery": 0.4}, False),
    (SIR | {"recovery": 0.3, "rounds": 5}, False),
    (SIR | {"recovery": 0.3, "rounds": 4, "outside": 0.02}, False),
    (SIR | {"probability": 0.7}, True),
    (SIR | {"rounds": 6, "outside": 0.02}, True),
]


def small_network(seed, has_times):
    rng = random.Random(seed)
    edges = [rng.sample(range(NODES), 2) for _ in range(120 if has_times else 45)]
    times = [rng.randint(1, 9) for _ in edges] if has_times else None
    return Network.from_edges(edges, nodes=range(NODES), directed=bool(seed % 2), time=times)


def blocking(network, model, budget=3, **changes):
    return replace(Problem.plain(make_model(record_of(network), model), LowestReach(budget), BLOCKING), **changes)


@pytest.mark.parametrize(("model", "has_times"), CONTAGIONS, ids=str)
@pytest.mark.parametrize("seed", range(4))
def test_an_outbreak_gives_what_each_change_would(seed, model, has_times):
    rng, runs = random.Random(seed), 16
    values = np.array([rng.randint(0, 5) for _ in range(NODES)])
    problem = blocking(small_network(seed, has_times), model, seeds=np.int32([0, 1]), values=values)
    sample = OutbreakSample(problem, problem.model, 0, seed)
    sample.fewest_runs = sample.scale = runs
    scorer, blocked = sample.scorer(NOBODY), set()

    def total(nodes):
        return Replayer(problem, seed).values(np.int32(list(nodes)), range(runs)).sum()

    for node in rng.choices(range(2, NODES), k=6):
        assert scorer.score == -total(blocked)
        assert [scorer.change_of(one) for one in range(2, NODES)] == [
            total(blocked) - total(blocked ^ {one}) for one in range(2, NODES)
        ]
        scorer.toggle(node)
        blocked ^= {node}


def test_a_contained_outbreak_gets_the_runs_that_show_a_rare_escape():
    graph = nx.star_graph(2000)
    nx.add_path(graph, [0, -1, -2, -3, -4])
    network = Network.from_networkx(graph)
    problem = blocking(network, {"model": "independent", "probability": 0.25}, seeds=np.int32([2004]))
    sample, gate = OutbreakSample(problem, problem.model, 1e6, 1), np.int32([2003])
    assert sample.scorer(gate).count > 10 * sample.scorer(NOBODY).count or sample.scorer(gate).count == sample.most_runs
    # Most escapes are not followed to their end, and yet count in full.
    harm = -sample.look(gate, Effort()).changes[2003] * float(sample.per_score)
    assert harm == pytest.approx(0.25 + 0.25**2 + 0.25**3 + 0.25**4 * 501, rel=0.25)


@pytest.mark.parametrize("cases", [1, 3])
def test_random_first_cases_give_the_mean_reach(cases):
    network, model = small_network(1, has_times=False), {"model": "independent", "probability": 0.4}
    problem = blocking(network, model, random_seeds=cases)
    mean = simulate(network, random_seeds=cases, runs=20_000, rng=1, **model).mean
    assert OutbreakSample(problem, problem.model, 1e7, 1).reach_of(NOBODY) == pytest.approx(mean, rel=0.05)


def mean_reach(graph, values, blocked, cases):
    """A first case that is blocked is not drawn again."""
    clusters = nx.connected_components(nx.restricted_view(graph, blocked, []))
    return sum(values[list(nodes)].sum() * (1 - (1 - len(nodes) / len(graph)) ** cases) for nodes in clusters)


@pytest.mark.parametrize("cases", [1, 3])
@pytest.mark.parametrize("seed", range(5))
def test_clusters_give_what_each_change_would(seed, cases):
    graph, rng = nx.gnm_random_graph(30, 36, seed=seed), np.random.default_rng(seed)
    values = rng.integers(0, 5, 30)
    sample = oracle_for(
        blocking(Network.from_networkx(graph), {"count": 1}, values=values, random_seeds=cases), Effort()
    )
    scorer, blocked = sample.scorer(NOBODY), set()
    for node in rng.choice(8, 12).tolist():
        reach = mean_reach(graph, values, blocked, cases)
        changes = [reach - mean_reach(graph, values, blocked ^ {one}, cases) for one in graph]
        assert sample.reach(scorer.score) == pytest.approx(reach)
        assert [scorer.change_of(one) * sample.per_score for one in graph] == pytest.approx(changes, abs=1e-9)
        scorer.toggle(node)
        blocked ^= {node}


def test_sampled_clusters_give_the_mean_of_every_world():
    graph, values = nx.gnm_random_graph(7, 9, seed=1), np.ones(7)
    exact = 0
    for live in itertools.product([False, True], repeat=9):
        world = nx.restricted_view(graph, [], list(itertools.compress(graph.edges, np.logical_not(live))))
        exact += 0.4 ** sum(live) * 0.6 ** (9 - sum(live)) * mean_reach(world, values, [2], 1)
    problem = blocking(Network.from_networkx(graph), {"model": "independent", "probability": 0.4}, random_seeds=1)
    edges = UndirectedEdges.of(problem.graph, problem.model.edge_chances())
    assert ClusterSample(problem, edges, Exposures.of(problem), 1e9, 1).reach_of(np.int32([2])) == pytest.approx(
        exact, 0.04
    )


def test_a_batch_holds_no_two_neighbours_while_others_will_do():
    problem = blocking(Network.from_networkx(nx.path_graph(9)), {"count": 1})
    savings = np.array([0, 9, 8, 0, 0, 7, 0, 6, 0])
    assert best_to_add(problem, NOBODY, savings, room=2, wanted=2).tolist() == [1, 5]


def test_stored_thresholds_take_many_random_cases():
    network, model = Network.from_networkx(nx.gnm_random_graph(200, 500, seed=1)), {"threshold": "2/5"}
    problem, hubs = blocking(network, model, random_seeds=10), network.top(4).astype(np.int32)
    scorer = ThresholdOracle(problem, range(3000), 1).scorer(hubs[:3])
    scorer.toggle(int(hubs[3]))
    scorer.toggle(int(hubs[0]))
    mean = simulate(network, random_seeds=10, blocked=hubs[1:], runs=5000, rng=1, **model).mean
    assert -scorer.score / 3000 == pytest.approx(mean, rel=0.06)


def share_of_sets_and_of_runs(network, model, seeds):
    problem = Problem.plain(make_model(record_of(network), model), WidestReach())
    sampler = RRSampler(replace(problem, seeds=seeds[:1]), 1, NODES, problem.candidates[1:])
    pool = sampler.empty_tally()
    sampler.runner().run(0, 3000, pool)
    return MaxCoverage(pool, NODES).reach_of(seeds[1:]), simulate(network, seeds, runs=20_000, rng=1, **model).mean


@pytest.mark.parametrize(("model", "has_times"), CONTAGIONS[4:], ids=str)
@pytest.mark.parametrize("seed", range(4))
def test_reverse_sets_mind_delays_and_contacts(seed, model, has_times):
    by_sets, by_runs = share_of_sets_and_of_runs(small_network(seed, has_times), model, np.int32([0, 3, 7]))
    assert by_sets == pytest.approx(by_runs, abs=0.16)


@pytest.mark.parametrize("seed", range(4))
def test_with_recovery_along_contacts_they_are_somewhat_too_large(seed):
    by_sets, by_runs = share_of_sets_and_of_runs(small_network(seed, True), SIR | {"recovery": 0.4}, np.int32([0, 3]))
    assert by_runs - 0.1 < by_sets < 1.2 * by_runs
