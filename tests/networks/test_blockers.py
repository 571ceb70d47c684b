"""The solvers for blockers: against every choice on small networks, and each where the search needs it."""

import itertools

import networkx as nx
import numpy as np
import pytest

from benchmarks.ablation import without
from knockon import InputError, Network, choose_blockers, simulate, spread

pytestmark = pytest.mark.filterwarnings("ignore:the reach is the same:knockon.Notice")
HUBS = Network.from_networkx(nx.powerlaw_cluster_graph(1000, 2, 0.5, seed=1))
ROADS = Network.from_networkx(nx.random_geometric_graph(900, 0.05, seed=1))
RING = Network.from_networkx(nx.watts_strogatz_graph(400, 6, 0.05, seed=1))
ANYWHERE = {"random_seeds": 1, "model": "independent"}


def connected_pairs(graph, blocked):
    return sum(
        len(nodes) * (len(nodes) - 1) // 2 for nodes in nx.connected_components(graph.subgraph(graph.nodes - blocked))
    )


@pytest.mark.parametrize("seed", range(6))
def test_the_fewest_pairs_stay_connected(seed):
    graph, rng = nx.gnm_random_graph(16, 26, seed=seed), np.random.default_rng(seed)
    candidates = rng.choice(16, 12, replace=False).tolist()
    best = min(connected_pairs(graph, set(some)) for some in itertools.combinations(candidates, 4))
    with without("SuccessiveHalving"):
        chosen = choose_blockers(graph, budget=4, random_seeds=1, count=1, candidates=candidates, rng=seed)
    assert connected_pairs(graph, set(chosen)) == best


@pytest.mark.parametrize("seed", range(8))
def test_a_ring_alone_finds_the_best_cut(seed):
    graph, rng = nx.gnm_random_graph(18, 36, seed=seed, directed=seed % 2), np.random.default_rng(seed)
    network, costs = Network.from_networkx(graph), rng.integers(1, 3, 18)
    choices = (some for size in range(4) for some in itertools.combinations(range(3, 18), size))
    best = min(
        spread(network, range(3), blocked=some, threshold="1/3").reached
        for some in choices
        if costs[list(some)].sum() <= 3
    )
    with without("EveryChoice", "PuttingBack", "LazyGreedy", "RuinAndRecreate"):
        assert choose_blockers(network, range(3), 3, cost=costs, threshold="1/3", rng=seed).reached == best


@pytest.mark.parametrize(
    "model", [{"count": 1}, {"model": "independent", "probability": 0.9}, {"threshold": "uniform(0,0.05)"}], ids=str
)
def test_a_cut_is_found_where_no_single_blocker_gains_anything(model):
    """Twenty neighbours of the seed lead through six narrow gates into a large and dense rest."""
    graph = nx.gnm_random_graph(300, 3000, seed=1)
    graph.add_edges_from((300, near) for near in range(301, 321))
    graph.add_edges_from((near, 321 + (near + step) % 6) for near in range(301, 321) for step in range(2))
    graph.add_edges_from((321 + gate, 10 * gate + step) for gate in range(6) for step in range(4))
    assert set(choose_blockers(graph, [300], 6, effort=0.1, rng=1, **model)) == set(range(321, 327))


@pytest.mark.parametrize(
    ("solvers", "network", "options"),
    [
        (["Containment"], HUBS, {"seeds": range(200, 240), "budget": 30, "threshold": "1/4"}),
        (["PuttingBack"], ROADS, {"budget": 90, "random_seeds": 1, "threshold": "1/8"}),
        (["Exchange"], ROADS, {"budget": 80, "probability": 0.6, **ANYWHERE}),
        (["PartitionAnnealing"], RING, {"budget": 60, "random_seeds": 1, "count": 1}),
    ],
    ids=lambda value: value[0] if isinstance(value, list) else "",
)
def test_the_search_does_worse_without_each_solver(solvers, network, options):
    def reach():
        chosen = choose_blockers(network, rng=1, effort=0.1, **options)
        if "seeds" in options:
            return chosen.reached
        model = {name: value for name, value in options.items() if name != "budget"}
        return simulate(network, blocked=chosen, runs=10_000, rng=2, **model).mean

    with_it = reach()
    with without(*solvers):
        assert reach() > 1.03 * with_it


@pytest.mark.parametrize(
    "options",
    [{"probability": 0.5, **ANYWHERE}, {"random_seeds": 1, "count": 1}, {"seeds": [0, 9], "model": "linear"}],
    ids=str,
)
def test_one_rng_gives_the_same_blockers_on_any_threads(options):
    one, two = (choose_blockers(RING, budget=8, effort=0.05, rng=1, jobs=jobs, **options) for jobs in (1, 2))
    assert list(one) == list(two)


@pytest.mark.parametrize("graph", [nx.empty_graph(4), nx.Graph([(0, 1), (2, 3), (4, 5), (6, 7)])])
def test_the_search_ends_when_a_blocker_has_no_free_neighbour(graph):
    chosen = choose_blockers(graph, budget=len(graph) - 2, random_seeds=1, count=1, rng=1, effort=0.1)
    assert connected_pairs(graph, set(chosen)) == 0


def test_a_budget_that_leaves_no_first_case_is_named_as_the_cause():
    with pytest.raises(InputError, match="`budget` could block 3 of the 3 nodes"):
        choose_blockers(nx.path_graph(3), budget=5, random_seeds=1, count=1)


def test_a_run_starts_from_the_same_case_whoever_else_is_blocked():
    graph = nx.gnm_random_graph(5000, 2500, seed=1)
    loners = list(nx.isolates(graph))[:10]
    options = {"random_seeds": 1, "count": 1, "runs": 20, "rng": 1}
    assert simulate(graph, blocked=loners, **options).mean == simulate(graph, **options).mean
