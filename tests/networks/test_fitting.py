"""`fit`, against the likelihood counted period by period, and on adoption whose true rates are known."""

import math
import random
from datetime import date

import networkx as nx
import numpy as np
import pytest

from knockon import InputError, Network, Notice, choose_seeds, fit, plot, simulate

GRAPH = nx.gnm_random_graph(300, 750, seed=1)
NETWORK = Network.from_networkx(GRAPH)
PATH = [("a", "b"), ("b", "c"), ("c", "d"), ("d", "e")]


def adoption(graph, outside, probability, seed, periods=8, first=None):
    rng = random.Random(seed)
    times = dict.fromkeys(first or rng.sample(list(graph), 8), 1)
    influencers = graph.pred if graph.is_directed() else graph.adj
    for period in range(2, periods + 1):
        stays = {node: (1 - outside) * (1 - probability) ** len(times.keys() & influencers[node]) for node in graph}
        times |= {node: period for node in graph if node not in times and rng.random() > stays[node]}
    return times


def log_likelihood(graph, times, outside, probability):
    total = 0
    for node in graph:
        for period in range(2, min(times.get(node, math.inf), max(times.values())) + 1):
            earlier = sum(times.get(other, math.inf) < period for other in graph.pred[node])
            stays = (1 - outside) * (1 - probability) ** earlier
            total = total + np.log(1 - stays if times.get(node) == period else stays)
    return total


@pytest.mark.parametrize("seed", range(6))
def test_estimates_and_intervals_against_a_grid(seed):
    graph = nx.gnm_random_graph(40, 120, seed=seed, directed=True)
    times = adoption(graph, 0.1, 0.1 * (seed % 3), seed, periods=6)
    rates = np.linspace(1e-9, 0.6, 301)
    surface = log_likelihood(graph, times, rates[:, None], rates)
    fitted = fit(graph, times, shuffles=0)
    assert log_likelihood(graph, times, fitted.outside, fitted.probability) >= surface.max() - 1e-6
    table = fitted.to_dict()
    for term, profile in enumerate([surface.max(axis=1), surface.max(axis=0)]):
        inside = rates[profile >= surface.max() - 3.8415 / 2]
        assert [table["low"][term], table["high"][term]] == pytest.approx([inside[0], inside[-1]], abs=0.003)


def test_intervals_cover_and_a_peer_effect_is_found():
    fits = [fit(NETWORK, adoption(GRAPH, 0.02, 0.1, seed), shuffles=19, rng=seed, jobs=1) for seed in range(150)]
    lows, highs = (np.array([fitted.to_dict()[end] for fitted in fits]) for end in ("low", "high"))
    assert ((lows <= [0.02, 0.1]) & (highs >= [0.02, 0.1])).mean(axis=0) == pytest.approx([0.95, 0.95], abs=0.04)
    assert np.mean([fitted.p_value <= 0.05 for fitted in fits]) > 0.9


def test_without_a_peer_effect_the_test_seldom_rejects_even_if_hubs_came_first():
    hubs = NETWORK.top(8).tolist()
    adoptions = [adoption(GRAPH, 0.08, 0, seed, first=hubs) for seed in range(200)]
    fits = [fit(NETWORK, times, shuffles=19, rng=seed, jobs=1) for seed, times in enumerate(adoptions)]
    assert 0.02 <= np.mean([fitted.p_value <= 0.05 for fitted in fits]) <= 0.085
    assert np.mean([fitted.to_dict()["low"][1] == 0 for fitted in fits]) >= 0.94


def test_one_rng_gives_one_p_value():
    times = adoption(GRAPH, 0.08, 0, 1)
    assert fit(NETWORK, times, rng=1, jobs=1).p_value == fit(NETWORK, times, rng=1, jobs=2).p_value


def test_a_forecast_knows_nothing_of_later_periods():
    times = adoption(GRAPH, 0.01, 0.1, 3)
    early = {node: time for node, time in times.items() if time <= 4}
    fitted = fit(NETWORK, times, until=4, rng=1)
    assert fitted.to_dict() == fit(NETWORK, early).to_dict()
    curve = fitted.by_round().to_pandas()
    assert curve.observed.tolist() == [sum(time <= end for time in times.values()) for end in range(1, 9)]
    onward = simulate(NETWORK, list(early), rounds=4, rng=1, **fitted.options).by_round().to_dict()
    assert curve["mean"][4:].tolist() == onward["mean"][1:]

    chance = (len(early) - 8) / sum(300 - curve.observed[:3])
    constant = 300 - (300 - len(early)) * (1 - chance) ** np.arange(1, 5)
    errors = [abs(forecast - curve.observed[4:]).mean() for forecast in (curve["mean"][4:], constant)]
    assert fitted.forecast_errors == pytest.approx(errors)
    assert len(choose_seeds(NETWORK, 2, rounds=3, effort=0.05, **fitted.options).seeds) == 2


@pytest.mark.parametrize(
    ("times", "options", "second"),
    [
        ([1990, 1995, 2005], {}, 1995),
        ([0.5, 2.7, 7], {"step": 2}, 2.5),
        (["2023-11", "2023-12", "2024-02"], {}, date(2023, 12, 1)),
        (["2023-11-30", "2023-12-01", "2024-02-29"], {"step": "1mo"}, date(2023, 12, 1)),
        (["2020-12-31", "2021-01-01", "2023-06-01"], {"step": "1y"}, date(2021, 1, 1)),
        (["2024-01-01", "2024-01-14", "2024-01-22"], {"step": "1w"}, date(2024, 1, 8)),
        ([202311, 202312, 202402], {"date_format": "%Y%m"}, date(2023, 12, 1)),
    ],
)
def test_periods(times, options, second):
    fitted = fit(PATH, dict(zip("abc", times, strict=True)), shuffles=0, **options)
    assert fitted.to_dict() == fit(PATH, {"a": 1, "b": 2, "c": 4}).to_dict()
    assert fitted.by_round().to_dict()["time"][1] == second


@pytest.mark.filterwarnings("ignore:all who adopted")
@pytest.mark.parametrize(
    ("network", "times", "options", "cause"),
    [
        (PATH, {"a": 3, "b": 3}, {}, "one period"),
        (PATH, {"a": "yes", "b": "no"}, {}, "but not when"),
        (PATH, {"a": 1, "b": 2, "c": 3}, {"until": 3}, "before the last"),
        (PATH, {"a": 1, "b": 3, "c": 4}, {"until": 2}, "nothing to fit"),
        (PATH, {"a": 202312, "b": 202401}, {}, "a date or a number"),
        (PATH, {"a": 1, "b": 2}, {"step": "1mo"}, "needs dates"),
        (PATH, {"a": 1, "b": 2, "c": 10**6}, {}, "longer `step`"),
        ([("a", "b"), ("c", "d")], {"a": 1, "b": 1, "c": 2}, {}, "had an adopting neighbour"),
        (nx.star_graph(3), {0: 1, 1: 2}, {}, "nothing tells"),
    ],
)
def test_nothing_to_learn(network, times, options, cause):
    with pytest.raises(InputError, match=cause):
        fit(network, times, **options)


def test_weights_are_said_to_be_unused():
    with pytest.warns(Notice, match="weights were not used"):
        fit(Network.from_edges(PATH, weight=[1, 2, 3, 4]), {"a": 1, "b": 2})


def test_the_flags_can_be_pasted(command, saved):
    edges = saved("".join(f"{a} {b}\n" for a, b in PATH))
    nodes = saved("node,when\na,2024-01-05\nb,2024-02-20\nc,2024-04-01\nd,\ne,2024-03-09\n", "nodes.csv")
    options = [edges, "--nodes", nodes, "--adopted", "when", "--step", "1mo"]
    result = command("fit", *options, "--until", "2024-03")
    assert [row[0] for row in result.rows] == ["term", "outside", "probability"]
    assert "the forecast of 1 later period" in result.err
    assert "for 3 rounds" in command("simulate", edges, "--seeds", "a", *result.err.split("to use it:")[1].split()).err
    assert command("fit", *options, "--by-round").rows[0] == ["time", "observed", "mean", "low", "high"]


def test_the_picture_shows_the_chance_by_neighbours():
    _, chances = plot(fit(PATH, {"a": 1, "b": 2, "c": 4})).child_axes
    assert chances.collections[0].get_offsets().tolist() == [[0, 0], [1, pytest.approx(2 / 3)]]
