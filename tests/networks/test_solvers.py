"""Each stage of the search, on a network where the search falls short without it.

The efforts are fixed, so the results repeat. Each limit lies between what the search finds with and without the stage.
"""

import dataclasses

import networkx as nx
import numpy as np
import pytest

from knockon import Network, choose_blockers, choose_seeds, simulate, spread
from knockon._data.facade import record_of
from knockon.networks.choosing.effort import Effort, searching
from knockon.networks.choosing.problem import Goal, Problem
from knockon.networks.choosing.schedule import Schedule, Stage
from knockon.networks.choosing.solvers.greedy import ByDegree
from knockon.networks.choosing.solvers.orders import OrderAnnealing
from knockon.networks.choosing.solvers.plain import PlainChoices
from knockon.networks.models.threshold import ThresholdModel
from knockon.networks.rule import Rule

HUBS = Network.from_networkx(nx.powerlaw_cluster_graph(1500, 3, 0.5, seed=1))
REGULAR = Network.from_networkx(nx.random_regular_graph(4, 1200, seed=1))
LEAGUES = Network.from_networkx(nx.planted_partition_graph(10, 12, 0.7, 0.04, seed=1))
RNGS = (1, 2, 3)


def solved(network, stages, goal=Goal.CHEAPEST, budget=0, effort=0.1):
    graph = record_of(network).graph
    problem = Problem.plain(ThresholdModel(graph, Rule().needed(graph)), goal, budget)
    with searching("", graph, effort, None, 1, 1) as allowance:
        return Schedule(tuple(stages))(problem, problem.unsolved(), allowance)


def mean_size(network, effort):
    return np.mean([len(choose_seeds(network, rng=rng, effort=effort).seeds) for rng in RNGS])


def test_the_greedy_set_skips_those_who_believe_already():
    stars = nx.disjoint_union_all([nx.star_graph(leaves) for leaves in range(3, 43)])
    assert solved(Network.from_networkx(stars), [Stage("", ByDegree())]).value == 40


def test_nodes_that_are_beyond_help_prove_a_bound():
    chosen = choose_seeds(nx.disjoint_union_all([nx.path_graph(3)] * 200), count=2)
    assert (len(chosen.seeds), chosen.optimal) == (400, True)


def test_a_tiny_network_is_solved_without_any_annealing(monkeypatch):
    monkeypatch.delattr(Effort, "run")
    assert choose_seeds(nx.petersen_graph()).optimal
    assert choose_seeds(nx.cycle_graph(12), 2, threshold=1).optimal


def test_a_set_that_annealing_found_can_still_be_proved():
    chosen = choose_seeds(nx.barabasi_albert_graph(50, 3, seed=1), rng=1)
    assert chosen.optimal


def test_pruning_makes_the_most_of_a_slight_effort():
    assert mean_size(HUBS, effort=0.002) <= 51.5


def test_annealing_an_order_beats_pruning():
    assert mean_size(REGULAR, effort=0.1) <= 100


def test_annealing_an_order_on_a_directed_weighted_network():
    rng = np.random.default_rng(1)
    edges = list(nx.gnm_random_graph(1100, 5000, seed=1, directed=True).edges)
    network = Network.from_edges(edges, directed=True, weight=rng.integers(1, 5, len(edges)))
    assert mean_size(network, effort=0.1) <= 30


def test_a_cooling_prunes_as_it_goes():
    stages = [Stage("", ByDegree()), Stage("", OrderAnnealing(), 1)]
    assert solved(HUBS, stages).value <= 52


def test_trials_choose_the_stiffnesses_of_the_first_coolings():
    used = []

    class Scripted:
        def run(self, orders, start, stiffness, meter):
            used.append(stiffness)
            return start[: {1.0: 50, 0.5: 40, 1.7: 20, 0.7: 30}[stiffness]]

    solved(REGULAR, [Stage("", ByDegree()), Stage("", OrderAnnealing(Scripted()), 1)])
    assert used == [1.0, 0.5, 1.7, 0.7, 1.7, 0.7]


def test_shrinking_helps_on_a_small_dense_network():
    assert mean_size(LEAGUES, effort=0.5) <= 16.5


def test_the_plain_choices_include_the_top_degrees():
    found = solved(HUBS, [Stage("", PlainChoices())], Goal.WIDEST_REACH, budget=15)
    assert found.value >= spread(HUBS, HUBS.top(15)).reached


def test_the_plain_choices_include_the_earliest_believers(monkeypatch):
    monkeypatch.delattr(Effort, "run")
    lollipop = nx.lollipop_graph(60, 30)
    lollipop.add_edges_from((90, node) for node in range(91, 96))
    lollipop.add_edges_from((89, node) for node in range(91, 96))
    chosen = choose_blockers(lollipop, [90], 5, count=1)
    assert (chosen.reached, chosen.optimal) == (1, True)


def test_swapping_beats_the_plain_seeds():
    assert choose_seeds(REGULAR, 60, rng=1, effort=0.1).reached >= 220


def test_swapping_beats_the_plain_blockers():
    assert choose_blockers(HUBS, HUBS.top(25), 10, rng=1, effort=0.1).reached <= 125


def test_a_trimmed_target_set_reaches_everyone_on_a_tight_budget():
    ring = Network.from_networkx(nx.watts_strogatz_graph(1200, 6, 0.1, seed=1))
    assert [choose_seeds(ring, 117, rng=rng, effort=0.15).reached for rng in RNGS] == [1200] * 3


def test_reverse_sampling_beats_the_top_degrees():
    """The highest degrees are all in one clique, where further seeds add little."""
    network = Network.from_networkx(nx.disjoint_union_all([nx.complete_graph(60), *[nx.star_graph(40)] * 30]))
    chosen = choose_seeds(network, 10, random_thresholds=True, rng=1)
    assert simulate(network, network.top(10), rng=1).mean < 60
    assert chosen.reached == pytest.approx(410, rel=0.03)


def test_stages_share_the_effort_by_weight_and_stop_at_the_bound():
    works = []

    @dataclasses.dataclass
    class Recording:
        is_suited: bool = True
        proves: bool = False

        def suits(self, problem, effort):
            return self.is_suited

        def __call__(self, problem, start, effort):
            works.append(effort.work)
            return start.proved() if self.proves else start

    solvers = [(Recording(), 1), (Recording(is_suited=False), 50), (Recording(proves=True), 3), (Recording(), 4)]
    solved(LEAGUES, [Stage("", ByDegree()), *(Stage("", *solver) for solver in solvers)], effort=1)
    whole = 50_000 * (len(LEAGUES) + 2 * LEAGUES.edge_count + 1)
    assert works == pytest.approx([whole / 8, whole * 3 / 8], rel=1e-4)
