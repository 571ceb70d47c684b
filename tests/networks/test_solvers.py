"""Each stage of the search, on a network where the search falls short without it.

The efforts are fixed, so the results repeat.
"""

import networkx as nx
import numpy as np
import pytest

from benchmarks.ablation import stages_in, without
from knockon import InputError, Network, choose_blockers, choose_seeds, simulate, spread
from knockon.choosing import portfolio
from knockon.choosing.effort import Effort
from knockon.choosing.portfolio import Stage
from knockon.choosing.solvers.degree import EnoughByDegree, TopDegrees
from knockon.choosing.solvers.reseeding import GreedyStarts

HUBS = Network.from_networkx(nx.powerlaw_cluster_graph(1500, 3, 0.5, seed=1))
REGULAR = Network.from_networkx(nx.random_regular_graph(4, 1200, seed=1))
LEAGUES = Network.from_networkx(nx.planted_partition_graph(10, 12, 0.7, 0.04, seed=1))
TOWNS = Network.from_networkx(nx.planted_partition_graph(6, 100, 0.2, 0.004, seed=1))
CITIES = Network.from_networkx(nx.planted_partition_graph(8, 150, 0.2, 0.006, seed=1))
RING = Network.from_networkx(nx.watts_strogatz_graph(1200, 6, 0.1, seed=1))
RNGS = (1, 2, 3)


class Anywhere:
    """A function as a solver that supports every problem, or none."""

    def __init__(self, call, is_supported=True):
        self.call, self.is_supported = call, is_supported

    def supports(self, problem):
        return self.is_supported

    def __call__(self, problem, start, effort):
        return self.call(problem, start, effort)


@pytest.fixture
def only(monkeypatch):
    return lambda *stages: monkeypatch.setattr(portfolio, "PORTFOLIO", stages)


def mean_size(network, effort):
    return np.mean([len(choose_seeds(network, rng=rng, effort=effort).seeds) for rng in RNGS])


def fees(network):
    return np.random.default_rng(1).integers(1, 10, len(network))


@pytest.mark.parametrize(
    ("solver", "network", "options"),
    [
        ("GreedyStarts", CITIES, {"effort": 1e-4}),
        ("Reseeding", RING, {"cost": fees(RING), "effort": 0.05}),
        ("OrderAnnealing", RING, {"effort": 0.1}),
        ("RowWeighting", HUBS, {"rounds": 1, "effort": 0.01}),
        ("Pruning", HUBS, {"rounds": 5, "effort": 0.003}),
        ("LazyGreedy", HUBS, {"budget": 40, "cost": fees(HUBS), "effort": 0.003}),
        ("RuinAndRecreate", HUBS, {"budget": 60, "cost": fees(HUBS), "effort": 0.1}),
        ("Trimming", TOWNS, {"budget": 150, "cost": fees(TOWNS), "effort": 0.1}),
        ("PartialOrderAnnealing", CITIES, {"budget": 45, "effort": 0.15}),
        ("SwapAnnealing", REGULAR, {"budget": 60, "rounds": 3, "effort": 0.1}),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_the_search_does_worse_without_each_solver(solver, network, options):
    def merit():
        choices = [choose_seeds(network, rng=rng, **options) for rng in RNGS[:2]]
        return sum(chosen.value if "budget" in options else -chosen.cost for chosen in choices)

    with_it = merit()
    with without(solver):
        assert merit() < with_it


def test_peeling_suits_a_sparse_network_where_greedy_sets_do_not(only):
    points = np.random.default_rng(1).random((1500, 2))
    sparse = Network.from_networkx(nx.random_geometric_graph(1500, 0.025, pos=dict(enumerate(points))))
    stages = [Stage(EnoughByDegree()), Stage(GreedyStarts(own_weights=()), 1)]
    only(*stages)
    assert stages_in(lambda: choose_seeds(sparse))[1].gain > 0


def test_the_greedy_set_skips_those_who_believe_already(only):
    stars = nx.disjoint_union_all([nx.star_graph(leaves) for leaves in range(3, 43)])
    only(Stage(EnoughByDegree()))
    assert len(choose_seeds(stars).seeds) == 40


def test_a_problem_that_no_solver_suits_is_an_error(only):
    only(Stage(EnoughByDegree()))
    with pytest.raises(InputError, match="no solver found a choice"):
        choose_seeds(LEAGUES, 3)


def test_the_log_gives_each_stage_with_its_work_and_gain(caplog):
    caplog.set_level("INFO", "knockon.choosing")
    chosen = choose_seeds(REGULAR, 20, rng=1, effort=0.05)
    first, *reports = [record for record in caplog.records if record.stage.name != "ForcedChoice"]
    assert first.stage.name == "TopDegrees"
    assert sum(record.stage.gain for record in reports) == chosen.reached - first.args[3] > 0
    assert sum(record.stage.work for record in reports) == pytest.approx(0.05 * 100_000 * 6001, rel=0.2)


def test_nodes_that_are_beyond_help_prove_a_bound():
    chosen = choose_seeds(nx.disjoint_union_all([nx.path_graph(3)] * 200), count=2)
    assert (len(chosen.seeds), chosen.optimal) == (400, True)


def test_a_tiny_network_is_solved_without_any_annealing(monkeypatch):
    monkeypatch.delattr(Effort, "run")
    assert choose_seeds(nx.petersen_graph(), rounds=3).optimal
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


def test_the_plain_choices_include_the_top_degrees(only):
    only(Stage(TopDegrees()))
    assert choose_seeds(HUBS, 15).reached >= spread(HUBS, HUBS.top(15)).reached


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


def test_a_budget_that_could_reach_everyone_does():
    assert [choose_seeds(RING, 117, rng=rng, effort=0.15).reached for rng in RNGS] == [1200] * 3


def test_reverse_sampling_beats_the_top_degrees():
    """The highest degrees are all in one clique, where further seeds add little."""
    network = Network.from_networkx(nx.disjoint_union_all([nx.complete_graph(60), *[nx.star_graph(40)] * 30]))
    chosen = choose_seeds(network, 10, model="linear", rng=1)
    assert simulate(network, network.top(10), rng=1).mean < 60
    assert chosen.reached == pytest.approx(410, rel=0.03)


def test_stages_share_what_is_left_by_weight_and_stop_at_the_bound(only):
    works = []

    def spending(problem, start, effort):
        works.append(effort.work)
        effort.spend(2 * effort.work)  # an overrun takes nothing from the later stages
        return start.proved() if len(works) == 2 else start

    spends, idles = Anywhere(spending), Anywhere(lambda problem, start, effort: start)
    unsupported = Anywhere(spending, is_supported=False)
    weighted = [(idles, 8), (spends, 1), (unsupported, 50), (spends, 3), (spends, 4)]
    only(Stage(EnoughByDegree()), Stage(idles, share=0.5), *(Stage(*entry) for entry in weighted))
    choose_seeds(LEAGUES)
    whole = 100_000 * (len(LEAGUES) + 2 * LEAGUES.edge_count + 1)
    assert works == pytest.approx([whole / 8, whole * 3 / 8], rel=1e-4)


def test_only_quick_stages_follow_a_final_one(only):
    idles = Anywhere(lambda problem, start, effort: start)
    only(Stage(idles, is_final=True), Stage(idles, weight=1), Stage(idles, share=0.5), Stage(TopDegrees()))
    assert [stage.name for stage in stages_in(lambda: choose_seeds(LEAGUES, 3))] == ["Anywhere", "TopDegrees"]


def test_a_solver_that_claims_too_much_is_caught_by_the_replay(only):
    only(Stage(Anywhere(lambda problem, start, effort: problem.improved(start, problem.candidates[:3], reach=120))))
    with pytest.raises(RuntimeError, match="failed their replay"):
        choose_seeds(LEAGUES, 3)


def test_the_plain_choices_include_seeds_that_do_not_overlap(monkeypatch):
    monkeypatch.delattr(Effort, "run")
    cliques = nx.disjoint_union_all([nx.complete_graph(size) for size in range(20, 40)])
    assert choose_seeds(cliques, 20, count=1).reached == len(cliques)


@pytest.mark.parametrize("effort", [0.001, 0.01])
@pytest.mark.parametrize("model", ["independent", "linear"])
def test_many_blockers_are_chosen_by_what_they_save_and_not_by_degree(model, effort):
    gates = range(1, 101)
    reached = [edge for gate in gates for edge in ((0, gate), (gate, gate + 100), (gate + 100, gate + 200))]
    out_of_reach = [(hub, leaf) for hub in range(400, 500) for leaf in range(500, 505)]
    network = Network.from_edges(reached + out_of_reach, directed=True)
    assert set(choose_blockers(network, [0], 100, model=model, effort=effort, rng=1)) == set(gates)
