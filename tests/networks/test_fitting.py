"""`fit`, against the likelihood counted period by period, and on adoption whose true rates are known."""

import itertools
import math
import random
from datetime import date

import networkx as nx
import numpy as np
import pytest

from knockon import InputError, Network, Notice, choose_seeds, fit, plot, simulate
from knockon._data.facade import record_of
from knockon.networks.observed.cascades import Cascades
from knockon.networks.observed.likelihood import HIGHEST, LOWEST, WithRecovery
from knockon.networks.observed.risk import RiskTabulator

GRAPH = nx.gnm_random_graph(300, 750, seed=1)
NETWORK = Network.from_networkx(GRAPH)
HUBS = nx.powerlaw_cluster_graph(400, 4, 0.6, seed=1)
PATH = [("a", "b"), ("b", "c"), ("c", "d"), ("d", "e")]


def adoption(graph, outside, probability, seed, periods=8, first=None, recovery=0):
    rng = random.Random(seed)
    times = dict.fromkeys(first or rng.sample(list(graph), 8), 1)
    influencers, spreaders = graph.pred if graph.is_directed() else graph.adj, set(times)
    for period in range(2, periods + 1):
        stays = {
            node: (1 - outside) * (1 - probability) ** len(spreaders.intersection(influencers[node])) for node in graph
        }
        new = [node for node in graph if node not in times and rng.random() > stays[node]]
        times |= dict.fromkeys(new, period)
        spreaders = {*new, *(node for node in sorted(spreaders) if not recovery or rng.random() >= recovery)}
    return times


def complex_adoption(graph, seed):
    times = dict.fromkeys(random.Random(seed).sample(list(graph), 12), 1)
    for period in range(2, 12):
        times |= {node: period for node in graph if node not in times and len(times.keys() & graph[node]) >= 2}
    return times


def as_events(cascades):
    return [(run, node, time) for run, times in enumerate(cascades) for node, time in times.items()]


def intervals(fitted):
    table = fitted.to_dict()
    return dict(zip(table["term"], zip(table["low"], table["high"], strict=True), strict=True))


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
    lows, highs = (np.array([fitted.to_dict()[end][:2] for fitted in fits]) for end in ("low", "high"))
    assert sum(fitted.recovery > 0 for fitted in fits) <= 2
    assert ((lows <= [0.02, 0.1]) & (highs >= [0.02, 0.1])).mean(axis=0) == pytest.approx([0.95, 0.95], abs=0.04)
    assert np.mean([fitted.p_value <= 0.05 for fitted in fits]) > 0.9


@pytest.mark.parametrize("graph", [GRAPH, HUBS], ids=["even", "hubs"])
def test_without_a_peer_effect_the_test_seldom_rejects_even_if_hubs_came_first(graph):
    network = Network.from_networkx(graph)
    adoptions = [adoption(graph, 0.08, 0, seed, first=network.top(8).tolist()) for seed in range(200)]
    fits = [fit(network, times, shuffles=19, rng=seed, jobs=1) for seed, times in enumerate(adoptions)]
    assert 0.02 <= np.mean([fitted.p_value <= 0.05 for fitted in fits]) <= 0.085
    assert np.mean([intervals(fitted)["probability"][0] == 0 for fitted in fits]) >= 0.94


@pytest.mark.parametrize(("probability", "recovery"), [(0.04, 0), (0.08, 0.3), (0.2, 1)])
def test_contagion_from_one_seed_is_found_among_hubs_and_passes_the_check(probability, recovery):
    cascades = (adoption(HUBS, 0, probability, seed, 12, [seed + 50], recovery) for seed in itertools.count())
    large = itertools.islice((times for times in cascades if len(times) >= 50 and max(times.values()) >= 5), 12)
    fits = [fit(HUBS, times, until=12, shuffles=39, rng=1) for times in large]
    assert all(fitted.p_value <= 0.05 for fitted in fits)
    assert sum(bool(fitted.misfits) for fitted in fits) <= 1
    assert np.median([fitted.recovery for fitted in fits]) == pytest.approx(recovery, abs=0.1)


def test_the_p_value_is_the_share_of_orders_that_are_as_likely():
    graph = nx.DiGraph([(0, 1), (1, 2), (0, 2), (2, 3), (3, 4), (1, 5), (4, 5), (5, 6), (2, 6), (0, 7)])
    rates = np.linspace(1e-9, 1 - 1e-9, 201)

    def likeliest(later):
        return log_likelihood(graph, {0: 1, **dict(enumerate(later, 1))}, rates[:, None], rates).max()

    observed = (2, 3, 4, 4, 3)
    share = np.mean([likeliest(order) >= likeliest(observed) - 1e-3 for order in set(itertools.permutations(observed))])
    times = {0: 1, **dict(enumerate(observed, 1))}
    p_values = [fit(graph, times, rng=seed).p_value for seed in range(20)]
    assert 0.03 < share < 0.5
    assert np.mean(p_values) == pytest.approx(share, rel=0.2)


def test_shuffling_stops_once_the_verdict_is_settled(monkeypatch):
    assert fit(NETWORK, adoption(GRAPH, 0.08, 0, 1), shuffles=10**9, rng=1).p_value > 0.05
    contagious = adoption(GRAPH, 0, 0.2, 1)
    assert fit(NETWORK, contagious, shuffles=399, rng=1).p_value == 1 / 400
    monkeypatch.setattr("knockon.networks.observed.shuffle_test._CHEAP_EDGES", 1)
    assert fit(NETWORK, contagious, shuffles=399, rng=1).p_value == 1 / 200


def test_a_test_that_does_not_reject_claims_nothing():
    assert "could not tell" in fit(NETWORK, adoption(GRAPH, 0.08, 0, 1), rng=1).summary()


def test_one_rng_gives_one_answer_on_any_number_of_threads(monkeypatch):
    monkeypatch.setattr("knockon._parallel.numbered._LEAST_THREADED_WORK", 0)
    one, two = (fit(NETWORK, adoption(GRAPH, 0.08, 0, 1), runs=100, rng=1, jobs=jobs) for jobs in (1, 2))
    assert (one.summary(), one.by_round().to_dict()) == (two.summary(), two.by_round().to_dict())


def log_likelihood_with_recovery(graph, times, last, outside, probability, recovery):
    """Add up over every number of periods for which each adopter could have spread."""
    total = 0
    for lengths in itertools.product(*(range(1, max(last - time, 1) + 1) for time in times.values())):
        ends = {node: times[node] + length for node, length in zip(times, lengths, strict=True)}
        chance = 1
        for node, end in ends.items():
            chance = chance * (1 - recovery) ** (end - times[node] - 1) * (recovery if end < last else 1)
        for node in graph:
            for period in range(2, times.get(node, last) + 1):
                spreading = sum(times[other] < period <= ends[other] for other in graph.pred[node] if other in times)
                stays = (1 - outside) * (1 - probability) ** spreading
                chance = chance * (1 - stays if times.get(node) == period else stays)
        total = total + chance
    return np.log(total)


@pytest.mark.parametrize(
    ("has_shared_followers", "recovery", "error"),
    [(False, 0.3, 1e-9), (True, 0, 1e-9), (True, 1, 1e-9), (True, 0.3, 0.1)],
)
@pytest.mark.parametrize("seed", range(4))
def test_the_likelihood_with_recovery_against_every_length_of_spreading(seed, has_shared_followers, recovery, error):
    rng = random.Random(seed)
    graph = nx.DiGraph([(rng.randrange(min(node, 4)), node) for node in range(1, 12)])
    if has_shared_followers:
        graph.add_edges_from(nx.gnm_random_graph(12, 25, seed=seed, directed=True).edges)
    times = {0: 1, **{node: rng.randint(2, 6) for node in range(1, 6)}}
    network = record_of(Network.from_edges(list(graph.edges), directed=True, nodes=range(12))).graph
    cascades = Cascades.of(np.zeros(6, int), np.array(list(times)), np.array(list(times.values())) - 1, last=6)
    likelihood = WithRecovery(network, cascades, RiskTabulator(network).table(cascades))
    terms = np.array([-math.log(0.95), -math.log(0.7), recovery]).clip(LOWEST, HIGHEST)
    expected = log_likelihood_with_recovery(graph, times, 7, 0.05, 0.3, recovery)
    assert likelihood.at(terms).value == pytest.approx(expected, abs=error)


@pytest.mark.parametrize(("probability", "recovery"), [(0.02, 0), (0.05, 0.3), (0.12, 1)])
def test_many_cascades_give_intervals_that_cover_and_the_right_reach(probability, recovery):
    graph = nx.powerlaw_cluster_graph(60, 6, 0.8, seed=1)
    true = {"model": "sir", "probability": probability, "recovery": recovery}
    studies = [simulate(graph, random_seeds=1, rounds=10, runs=100, rng=seed, **true).events() for seed in range(20)]
    fits = [fit(graph, events=events, until=10, shuffles=0) for events in studies]
    for term in ("probability", "recovery"):
        ends = [intervals(fitted).get(term, (0, 0)) for fitted in fits]
        assert sum(low <= true[term] <= high for low, high in ends) >= 16
    reaches = [
        simulate(graph, random_seeds=1, rounds=10, runs=4000, rng=1, **model).mean for model in (true, fits[0].options)
    ]
    assert reaches[1] == pytest.approx(reaches[0], rel=0.1)


def test_a_hint_of_recovery_makes_the_intervals_rough():
    fits = [fit(NETWORK, adoption(GRAPH, 0, 0.1, seed, recovery=0.15), shuffles=0) for seed in range(12)]
    rough = [fitted for fitted in fits if "rough" in fitted.summary()]
    assert rough
    assert not any(fitted.recovery for fitted in rough)
    assert "rough" not in fit(NETWORK, adoption(GRAPH, 0, 0.1, 1), shuffles=0).summary()


def test_a_later_end_counts_the_quiet_periods():
    times = adoption(GRAPH, 0, 0.2, 1, periods=4, first=[0])
    assumed, named = fit(NETWORK, times, rng=1), fit(NETWORK, times, until=24, rng=1)
    assert "taken to end with the last adoption, at 4" in assumed.summary()
    assert "end with 24" in named.summary()
    assert named.forecast_errors is None
    assert named.by_round().to_dict()["observed"][3:] == [len(times)] * 21
    first, second = (simulate(NETWORK, [0], rounds=23, rng=1, **fitted.options).mean for fitted in (assumed, named))
    assert first > 200
    assert second < 5 * len(times)


def test_the_check_objects_to_complex_contagion_and_withholds_the_model():
    fits = [fit(HUBS, complex_adoption(HUBS, seed), shuffles=0, rng=1) for seed in range(5)]
    assert all(any("of those with" in misfit for misfit in fitted.misfits) for fitted in fits)
    assert "to use it" not in fits[0].summary()
    assert fits[0].misfits[0] in fits[0].summary()


def test_the_check_objects_to_a_curve_with_a_burst():
    times = adoption(GRAPH, 0.01, 0, 1, periods=10)
    times |= {node: 10 for node in range(150) if node not in times}
    (misfit,) = fit(NETWORK, times, shuffles=0, rng=1).misfits
    assert misfit.startswith("there were")


def test_a_forecast_knows_nothing_of_later_periods():
    times = adoption(GRAPH, 0.01, 0.1, 3)
    early = {node: time for node, time in times.items() if time <= 4}
    fitted = fit(NETWORK, times, until=4, rng=1)
    assert fitted.to_dict() == fit(NETWORK, early).to_dict()
    curve = fitted.by_round().to_pandas()
    assert curve.observed.tolist() == [sum(time <= end for time in times.values()) for end in range(1, 9)]
    onward = simulate(NETWORK, list(early), rounds=4, rng=1, **fitted.options).by_round().to_dict()
    assert curve["mean"][4:].tolist() == pytest.approx(onward["mean"][1:], rel=0.02)

    chance = (len(early) - 8) / sum(300 - curve.observed[:3])
    constant = 300 - (300 - len(early)) * (1 - chance) ** np.arange(1, 5)
    errors = [abs(forecast - curve.observed[4:]).mean() for forecast in (curve["mean"][4:], constant)]
    assert fitted.forecast_errors == pytest.approx(errors)
    assert len(choose_seeds(NETWORK, 2, rounds=3, effort=0.05, **fitted.options).seeds) == 2


def test_a_forecast_leaves_out_those_who_have_stopped_spreading():
    events = simulate(NETWORK, random_seeds=2, model="sir", probability=0.15, recovery=0.5, runs=1500, rng=1).events()
    curve = fit(NETWORK, events=events, until=5, shuffles=0, rng=1).by_round().to_pandas()
    assert (curve["mean"] / curve.observed)[6:9].tolist() == pytest.approx([1, 1, 1], abs=0.04)


def test_cascades_that_start_at_different_times_are_each_watched_to_the_same_end():
    graph = nx.gnm_random_graph(40, 120, seed=1, directed=True)
    first, second = adoption(graph, 0.1, 0.1, 1, periods=6), adoption(graph, 0.1, 0.1, 2, periods=3)
    fitted = fit(graph, events=as_events([first, {node: time + 3 for node, time in second.items()}]), shuffles=0, rng=1)
    rates = np.linspace(1e-9, 0.4, 401)
    surface = sum(log_likelihood(graph, times, rates[:, None], rates) for times in (first, second))
    best = rates[list(np.unravel_index(surface.argmax(), surface.shape))]
    assert [fitted.outside, fitted.probability] == pytest.approx(best, abs=0.002)
    curve = fitted.by_round().to_pandas()
    assert curve.observed.iloc[-1] == len(first) + len(second)
    assert curve["mean"].tolist() == pytest.approx(curve.observed.tolist(), rel=0.3)


TWO_CASCADES = [("x", "a", 2001), ("x", "b", 2002), ("x", "c", 2004), ("y", "c", 2002), ("y", "d", 2003)]


@pytest.mark.parametrize(
    ("header", "order", "flags"),
    [
        ("run,node,round", (0, 1, 2), []),
        ("user,item,year", (1, 0, 2), []),
        ("state,law,year", (1, 0, 2), []),
        ("passed,law,state", (2, 0, 1), ["--adopted", "passed"]),
    ],
)
def test_events_are_read_under_usual_and_other_headings(command, saved, header, order, flags):
    edges = saved("".join(f"{a} {b}\n" for a, b in PATH))
    events = saved("\n".join([header, *(",".join(str(row[at]) for at in order) for row in TWO_CASCADES)]), "events.csv")
    result = command("fit", edges, "--events", events, *flags)
    assert "5 events in 2 cascades" in result.err
    assert float(result.rows[2][1]) == pytest.approx(fit(PATH, events=TWO_CASCADES).probability)


def test_events_that_simulate_wrote_are_read(command, saved, tmp_path):
    edges, events = saved("".join(f"{a} {b}\n" for a, b in GRAPH.edges)), tmp_path / "events.csv"
    model = ["--model", "independent", "--probability", "0.2"]
    command("simulate", edges, "--random-seeds", "1", *model, "--runs", "200", "--rng", "1", "--events", "-o", events)
    result = command("fit", edges, "--events", events, "--shuffles", "19", "--rng", "1")
    assert [row[0] for row in result.rows] == ["term", "outside", "probability", "recovery"]
    assert [float(row[1]) for row in result.rows[1:]] == pytest.approx([0, 0.2, 1], abs=0.015)
    assert "--recovery 1.0" in result.err


@pytest.mark.parametrize(
    ("extra", "notice"), [(("x", "a", 2003), "had already adopted"), (("x", "z", 2000), "not in the")]
)
def test_a_repeat_or_a_stranger_among_the_events_is_skipped_with_a_notice(extra, notice):
    with pytest.warns(Notice, match=notice):
        fitted = fit(PATH, events=[extra, *TWO_CASCADES])
    assert fitted.to_dict() == fit(PATH, events=TWO_CASCADES).to_dict()


def test_a_table_in_which_no_node_repeats_is_one_cascade():
    table = {"node": list("abc"), "round": [0, 1, 3], "source": [None, "a", "b"]}
    assert fit(PATH, events=table).to_dict() == fit(PATH, {"a": 1, "b": 2, "c": 4}).to_dict()


@pytest.mark.parametrize(
    ("events", "cause"),
    [
        ("events.csv", "not a file name"),
        ({"run": [], "node": [], "time": []}, "no events"),
        ({"run": [1, 1], "node": ["a", "b"], "when": [1, 2]}, "plainly their time"),
        ({"run": [1, 1], "p": ["a", "b"], "q": ["c", "d"], "time": [1, 2]}, "holds the nodes"),
        ({"node": ["a", "a"], "p": [1, 2], "q": [1, 2], "time": [1, 2]}, "holds the cascades"),
        ({"run": [1, None], "node": ["a", "b"], "time": [1, 2]}, "is empty"),
        ({"run": [1, 1, 1, 1], "node": list("abcd"), "time": [1, 2, 3, 9999]}, "code for never"),
        ({"run": [1, 2], "node": ["a", "b"], "time": [1, 2]}, "after a cascade's first period"),
        (None, "say when each node adopted"),
    ],
)
def test_events_that_cannot_be_used(events, cause):
    with pytest.raises(InputError, match=cause):
        fit(PATH, events=events)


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
        (PATH, {"a": 1, "b": 2, "c": 3}, {"until": 1}, "after the first period"),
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
    assert "The forecast of 1 later period" in result.err
    flags = result.err.partition("\nPass ")[2].partition(" to plan")[0].split()
    assert "after 3 rounds" in command("simulate", edges, "--seeds", "a", *flags).err
    assert command("fit", *options, "--by-round").rows[0] == ["time", "observed", "mean", "low", "high"]


def test_the_picture_shows_the_chance_by_neighbours():
    _, chances = plot(fit(PATH, {"a": 1, "b": 2, "c": 4})).child_axes
    assert chances.collections[0].get_offsets().tolist() == [[0, 0], [1, pytest.approx(2 / 3)]]
