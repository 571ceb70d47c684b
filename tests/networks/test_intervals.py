"""Intervals and bounds under a random model, counted against means that are known."""

import math
import re

import networkx as nx
import numpy as np
import pytest
from scipy import stats

from knockon import Network, Result, choose_blockers, choose_seeds, compare, simulate
from knockon.networks.simulation.intervals import Interval, Moments

TRIALS = 100
WEIGHTS = {"model": "independent", "probability": "weight"}


def weighted(*edges):
    return Network.from_edges(edges, directed=True, weight=True)


def star(hub, leaves, chance=1):
    return [(hub, f"{hub}{leaf}", chance) for leaf in range(leaves)]


FUNNEL = [edge for node in range(50) for edge in (("s", f"f{node}", 1), (f"f{node}", "g", 0.5))]
MANY_TRIES = [edge for node in range(66) for edge in (("s", f"t{node}", 0.1), (f"t{node}", "h", 1))]
HUBS = Network.from_networkx(nx.barabasi_albert_graph(3000, 4, seed=1))

# Each has the seed "s", and its true mean.
HARD = {
    "a bridge": (weighted(("s", "h", 0.001), *star("h", 999)), 2),
    "a bridge beside small cascades": (weighted(*star("s", 6, 0.5), ("s", "h", 0.001), *star("h", 999)), 5),
    "a bridge beside large cascades": (weighted(*star("s", 300, 0.9), ("s", "h", 0.001), *star("h", 1999)), 273),
    "a long bridge": (weighted(("s", "a", 0.02), ("a", "b", 0.1), ("b", "h", 0.2), *star("h", 2499)), 2.022),
    "a rare die-out": (weighted(("s", "h", 0.999), *star("h", 199)), 200.8),
    "a rare die-out far from the seed": (weighted(*FUNNEL, ("g", "h", 0.999), *star("h", 500)), 52 + 0.999 * 501),
    "a rare die-out of many tries": (weighted(*MANY_TRIES, *star("h", 1000)), 1 + 6.6 + (1 - 0.9**66) * 1001),
    "a less rare die-out": (weighted(("s", "h", 0.98), *star("h", 199, 0.99)), 1 + 0.98 * 198.01),
}


def covered(intervals, mean):
    return np.mean([low <= mean <= high for low, high in intervals])


def printed_interval(summary):
    return tuple(float(end.replace(",", "")) for end in re.search(r"interval (\S+) to ([^\s)]+)", summary).groups())


@pytest.mark.parametrize("runs", [30, 1000])
@pytest.mark.parametrize("name", HARD)
def test_a_simulation_covers_the_mean_where_runs_miss_something(name, runs):
    network, mean = HARD[name]
    results = [simulate(network, ["s"], runs=runs, rng=rng, jobs=1, **WEIGHTS) for rng in range(TRIALS)]
    assert covered([result.interval for result in results], mean) >= 0.93


def test_a_rare_random_seed_that_sets_off_everyone_is_allowed_for():
    network = Network.from_edges([("h", leaf) for leaf in map(str, range(1999))], directed=True)
    results = [simulate(network, random_seeds=1, runs=300, rng=rng, jobs=1) for rng in range(TRIALS)]
    assert covered([result.interval for result in results], (2000 + 1999) / 2000) >= 0.93


@pytest.mark.parametrize("name", ["a bridge beside small cascades", "a rare die-out"])
def test_a_comparison_covers_the_mean_too(name):
    network, mean = HARD[name]
    options = {"candidates": ["s"], "runs": 40, "effort": 1e-3, "jobs": 1, **WEIGHTS}
    tables = [compare(network, 1, rng=rng, **options).to_dict() for rng in range(40)]
    assert covered([(table["low"][0], table["high"][0]) for table in tables], mean) >= 0.9


def test_the_replay_of_a_choice_allows_for_die_outs():
    network = weighted(("s", "h", 0.98), *star("h", 1999))
    choices = [choose_seeds(network, 1, candidates=["s"], effort=1e-3, rng=rng, **WEIGHTS) for rng in range(100)]
    assert covered([printed_interval(chosen.summary()) for chosen in choices], 1961) >= 0.93


def test_an_ordinary_interval_is_about_as_narrow_as_the_normal_one():
    result = simulate(nx.barabasi_albert_graph(3000, 3, seed=1), range(10), model="independent", rng=1)
    sizes = np.repeat(*result.sizes().to_dict().values())
    assert "rough" not in result.summary()
    assert 1 < np.diff(result.interval) / (2 * 1.96 * stats.sem(sizes)) < 1.15


def test_a_comparison_of_one_run_is_rough_and_within_the_network():
    result = compare(nx.complete_graph(34), 3, runs=1, model="independent", probability=0.2, rng=1)
    table = result.to_dict()
    assert "rough" in result.summary()
    assert all(low < high <= 34 for low, high in zip(table["low"], table["high"], strict=True))


def test_the_bound_on_a_forced_choice_holds():
    network, options = weighted(("s", "b", 0.5), *star("s", 40, 0.5)), {"effort": 0.01, "jobs": 1, **WEIGHTS}
    for rng in range(30):
        seeds = choose_seeds(network, 1, candidates=["s"], rng=rng, **options)
        blockers = choose_blockers(network, ["s"], 1, candidates=["b"], rng=rng, **options)
        assert seeds.optimal
        assert 21.5 <= seeds.bound < 22.5
        assert 20 < blockers.bound <= 21


@pytest.mark.parametrize("successes", [0, 1, 3, 20, 197, 200])
def test_two_outcomes_give_about_the_interval_of_clopper_and_pearson(successes):
    moments = Moments.of(np.array([[1, 0]]), np.array([successes, 200 - successes]))
    low, high = stats.binomtest(successes, 200).proportion_ci()
    assert low - 0.006 <= moments.lows(0).item() <= low + 0.001
    assert high - 0.001 <= moments.highs(1).item() <= high + 0.006


def test_moments_add_up():
    outcomes = np.random.default_rng(1).geometric(0.1, (3, 50))
    added = Moments.of(outcomes[:, :7]) + Moments.of(outcomes[:, 7:])
    assert added.cubes == pytest.approx(50 * stats.moment(outcomes, 3, axis=1))
    assert added.errors == pytest.approx(stats.sem(outcomes, axis=1))


def test_an_interval_is_rounded_outward():
    assert Interval(1.009, 1.011, 100).in_words(2) == "95% interval 1.00 to 1.02"
    assert Interval(0.3, 1100.1, 5).in_words(1) == "rough 95% interval 0.3 to 1,100.1"
    assert math.isnan(simulate([(0, 1)], [0], runs=1).interval[0])


def test_a_rare_short_cut_before_a_deadline_is_allowed_for():
    network = weighted(("s", "a", 1), ("a", "h", 1), ("s", "h", 0.001), *star("h", 1000))
    assert covered([simulate(network, ["s"], rounds=2, rng=rng, **WEIGHTS).interval for rng in range(40)], 4) >= 0.9


def test_random_seeds_that_seldom_meet_are_allowed_for():
    network = Network.from_edges([(hub, str(leaf)) for hub in "ab" for leaf in range(100)], directed=True)
    intervals = [simulate(network, random_seeds=2, count=2, rng=rng).interval for rng in range(40)]
    assert covered(intervals, 2 + 100 / math.comb(102, 2)) >= 0.9


CERTAIN = [
    {"model": "independent", "probability": 1},
    {"model": "independent", "probability": 1, "rounds": 1},
    {"model": "independent", "probability": 0},
    {"model": "sir", "probability": 1, "recovery": 0.5},
    {"model": "sir", "probability": 0.1},
    {"threshold": "normal(0.3,0)"},
]


@pytest.mark.parametrize("model", CERTAIN, ids=str)
def test_an_interval_has_no_width_where_the_reach_is_certain(model):
    network = Network.from_networkx(nx.barabasi_albert_graph(300, 3, seed=1))
    result = simulate(network, network.top(5), runs=100, rng=1, **model)
    assert result.interval == (result.mean, result.mean)
    tables = [result.by_group(np.arange(300) % 3), simulate(network, each=True, runs=40, rng=1, **model)]
    for table in map(Result.to_dict, tables):
        assert table["low"] == table["high"]
    compared = compare(network, 3, runs=40, effort=0.01, rng=1, **model).to_dict()
    assert compared["low"][:6] == compared["high"][:6]


def test_linear_thresholds_down_a_tree_leave_nothing_to_chance():
    assert simulate(nx.balanced_tree(3, 4, nx.DiGraph), [0], rng=1).interval == (121, 121)


def normal_width(result):
    return 2 * 1.96 * stats.sem(np.repeat(*result.sizes().to_dict().values()))


STEADY = [
    {"model": "independent", "probability": 0.3},
    {"model": "independent", "probability": 0.6},
    {"model": "independent", "probability": 0.1, "rounds": 2},
    {"model": "linear"},
    {"model": "sir", "probability": 0.1, "recovery": 0.3},
    {"threshold": "normal(0.6,0.2)"},
]


@pytest.mark.parametrize("start", [{"seeds": HUBS.top(50)}, {"random_seeds": 300}], ids=["hubs", "random"])
@pytest.mark.parametrize("model", STEADY, ids=str)
def test_many_seeds_are_not_allowed_to_die_out_together(model, start):
    result = simulate(HUBS, rng=1, **start, **model)
    assert 1 < np.diff(result.interval) / normal_width(result) < 1.3


def test_nor_are_they_in_a_comparison_or_one_by_one():
    options = {"rng": 1, **STEADY[1]}
    width = normal_width(simulate(HUBS, HUBS.top(50), **options))
    compared = compare(HUBS, 50, effort=0.01, **options).to_pandas().query("budget == 50")
    each = simulate(HUBS, each=True, **options).to_pandas().set_index("node").loc[HUBS.top(1)]
    for table in (compared, each):
        assert (table["high"] - table["low"]).max() < 1.5 * width


def test_a_rare_stall_below_the_critical_mass_is_allowed_for():
    """The hub needs a share of its 40 seeds that is beyond them once in 1,000 runs."""
    network = Network.from_edges(
        [*((seed, -1) for seed in range(40)), *((-1, 99 + leaf) for leaf in range(500))], directed=True
    )
    rule = {"count": "normal(30.73,3)", "thresholds": dict.fromkeys(range(99, 599), 1)}
    mean = 40 + 501 * stats.norm(30.73, 3).cdf(40)
    assert covered([simulate(network, range(40), rng=rng, **rule).interval for rng in range(40)], mean) >= 0.9


def test_blockers_come_with_precise_means_and_their_intervals():
    """A tenth of the first cases are in the clique, which one blocker shrinks by one."""
    graph = nx.complete_graph(40)
    graph.add_nodes_from(range(400))
    truths = (40 * 40 + 360) / 400, (39 * 39 + 360) / 399
    choices = [choose_blockers(graph, budget=1, random_seeds=1, count=1, effort=0.01, rng=rng) for rng in range(20)]
    assert covered([chosen.interval_before for chosen in choices], truths[0]) >= 0.85
    assert covered([chosen.interval for chosen in choices], truths[1]) >= 0.85
    assert [chosen.reached_before for chosen in choices] == pytest.approx([truths[0]] * 20, rel=0.03)
    assert choices[0].summary().count("95% interval") == 2


def test_a_mean_value_has_an_interval_too():
    chosen = choose_blockers(nx.star_graph(20), [0], 2, value=[3] * 21, model="independent", probability=0.5, rng=1)
    low, high = printed_interval(chosen.summary().partition("The value reached")[2])
    assert low < 33 < high < low + 1.2
