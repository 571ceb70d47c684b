"""64 runs at once. The tests of each model also set its words beside enumeration, through the fixture `kernel`."""

import random
from collections import Counter
from dataclasses import replace

import networkx as nx
import numpy as np
import pytest

from knockon import Network, simulate
from knockon._data.facade import record_of
from knockon._parallel import threads
from knockon.networks.models.base import Setting
from knockon.networks.models.registry import make_model
from knockon.networks.simulation import each, experiment
from knockon.networks.simulation.series import Series
from tests.inputs import REPEATS_ARE_MEANT

pytestmark = REPEATS_ARE_MEANT
WORDS = pytest.mark.parametrize("kernel", ["tossing words", "counting words"], indirect=True)
DENSE = Network.from_networkx(nx.gnm_random_graph(150, 3000, seed=1))
SPARSE = Network.from_networkx(nx.barabasi_albert_graph(700, 2, seed=1))
MODELS = [
    {"model": "independent", "probability": 0.05},
    {"model": "independent", "probability": 0.2, "rounds": 2},
    {"model": "sir", "probability": 0.02, "recovery": 0.3, "latent": 2},
    {"model": "sir", "probability": 0.01, "outside": 0.01, "rounds": 6},
    {"threshold": "normal(0.2,0.1)"},
]


def made_up(seed, **keywords):
    rng = random.Random(seed)
    nodes = rng.choice([12, 90, 400])
    edges = [rng.sample(range(nodes), 2) for _ in range(nodes * rng.choice([2, 20]))]
    edges += [(0, node) for node in range(1, nodes)]  # so that a counter may need a second block of digits
    if keywords.pop("timed", False):
        keywords |= {"time": [rng.randint(1, 300) for _ in edges], "step": 1}
    weights = [rng.choice([0, 0.1, 0.25, 0.9]) for _ in edges] if seed % 2 else None
    return Network.from_edges(edges, nodes=range(nodes), directed=seed % 3 == 0, weight=weights, **keywords)


def assert_words_make_the_single_runs(network, keywords, seed):
    model = make_model(record_of(network), keywords | {"rounds": [None, None, 3, 150][seed % 4]})
    setting = Setting.of(seed, len(network), np.int32([1, 2]), np.int32([3]), random_seeds=seed % 3 * 2)
    numbers = [range(1), range(63), range(64), range(130), range(50, 200)][seed % 5]
    tallies = []
    for by_words in (False, True):
        series = Series(model, replace(setting, by_words=by_words), numbers, kept_words=4)
        tallies.append(series.empty_tally())
        series.runner().run(0, series.steps, tallies[-1])
    assert np.isfinite(model.least_sharing)
    assert tallies[1].runs == len(numbers)
    np.testing.assert_equal(*({**vars(tally), "traces": None} for tally in tallies))


@pytest.mark.parametrize("rule", [{"threshold": "normal(0.25,0.2)"}, {"threshold": "uniform(0,1)"}, {"threshold": 0.1}])
@pytest.mark.parametrize("seed", range(20))
def test_words_of_thresholds_make_the_very_runs_that_single_ones_do(seed, rule):
    assert_words_make_the_single_runs(made_up(seed), rule, seed)


@pytest.mark.parametrize("course", [{}, {"recovery": 0.02}, {"recovery": 0.05, "latent": 9}])
@pytest.mark.parametrize("seed", range(20))
def test_words_along_contacts_make_the_very_runs_that_single_ones_do(seed, course):
    keywords = {"model": "sir", "probability": "weight" if seed % 2 else 0.4, **course}
    assert_words_make_the_single_runs(made_up(seed, timed=True), keywords, seed)


@WORDS
@pytest.mark.parametrize("tellers", [1, 7, 8, 9, 45, 300])
def test_many_tries_at_one_node_add_up(tellers, kernel):
    chance, runs = 0.7 / tellers, 40_000
    result = simulate(
        nx.star_graph(tellers), range(1, tellers + 1), model="independent", probability=chance, runs=runs, rng=1
    )
    assert result.probabilities[0] == pytest.approx(1 - (1 - chance) ** tellers, abs=0.01)


@WORDS
def test_neither_the_edges_nor_the_lanes_of_a_word_share_their_luck(kernel):
    chances = np.resize([0.001, 0.3, 0, 1 / 128, 1, 0.02, 0.999, 0.5, 0.1], 600)
    star = Network.from_edges([(0, leaf, chance) for leaf, chance in enumerate(chances, 1)], directed=True, weight=True)
    result = simulate(star, [0], model="independent", probability="weight", runs=64 * 300, rng=2)
    variances = chances * (1 - chances)
    assert (abs(result.probabilities[1:] - chances) <= 5 * np.sqrt(variances / result.runs)).all()
    sizes = np.reshape(result.by_run().to_dict()["reached"], (300, 64))
    assert sizes.var() == pytest.approx(variances.sum(), rel=0.05)
    assert sizes.sum(axis=1).var() == pytest.approx(64 * variances.sum(), rel=0.3)


@WORDS
@pytest.mark.parametrize("model", MODELS)
def test_a_run_is_the_same_however_many_are_made_on_however_many_threads(model, kernel, monkeypatch):
    monkeypatch.setattr(threads, "usable_cores", lambda: 3)
    keywords = {"random_seeds": 5, "blocked": [7], "rng": 1, **model}
    longest = simulate(DENSE, runs=200, jobs=1, **keywords).by_run().to_dict()["reached"]
    for runs in (1, 2, 63, 64, 65, 200):
        result = simulate(DENSE, runs=runs, jobs=3, **keywords)
        assert Counter(longest[:runs]) == dict(zip(*result.sizes().to_dict().values(), strict=True))


@pytest.mark.parametrize("model", MODELS)
def test_the_band_and_the_groups_are_those_of_the_events_whether_kept_or_run_again(model, kernel, monkeypatch):
    groups = np.arange(150) % 4

    def tables():
        result = simulate(DENSE, range(5), runs=150, rng=1, **model)
        return result.by_round().to_dict(), result.by_group(groups).to_dict(), result.events().to_dict()

    curve, by_group, events = tables()
    runs, nodes, rounds = (np.array(events[name], int) for name in ("run", "node", "round"))
    so_far = [np.bincount(runs[rounds <= now] - 1, minlength=150) for now in curve["round"]]
    assert [curve["low"], curve["high"]] == np.quantile(so_far, [0.05, 0.95], 1, method="inverted_cdf").tolist()
    assert by_group["mean"] == pytest.approx(np.bincount(groups[np.argsort(DENSE.nodes)][nodes]) / 150)

    monkeypatch.setattr(experiment, "_MOST_KEPT_ROUNDS", 150)
    monkeypatch.setattr(experiment, "_MOST_KEPT_WORDS", 0)
    assert tables() == (curve, by_group, events)


def test_the_band_needs_no_second_pass(monkeypatch):
    result = simulate(DENSE, range(5), rng=1, **MODELS[2])
    result.summary()  # whose interval makes runs of its own
    monkeypatch.delattr(Series, "runner")
    assert result.by_round().to_dict()["low"][0] == 5


def test_a_source_was_spreading_and_one_from_outside_has_none(kernel):
    keywords = {"model": "sir", "probability": 0.5, "recovery": 1, "outside": 0.2, "rounds": 2}
    events = simulate([("a", "b")], ["a"], runs=20_000, rng=1, **keywords).events().to_dict()
    ways = Counter(zip(events["round"], events["source"], strict=True))
    expected = {(0, None): 1, (1, "a"): 0.5, (1, None): 0.1, (2, None): 0.08}
    assert {way: count / 20_000 for way, count in ways.items()} == pytest.approx(expected, abs=0.015)


@pytest.mark.parametrize(
    "model",
    [
        {"model": "independent", "probability": 0.4, "rounds": 4},
        {"model": "linear", "rounds": 3},
        {"count": 1, "rounds": 2},
        {"threshold": "normal(0.2,0.1)"},
        {"threshold": 0.2, "rounds": 5},
    ],
)
def test_seeds_that_share_words_reach_what_they_would_alone(model, monkeypatch):
    def means(by_words):
        monkeypatch.setattr(each, "piloted_for_each", lambda _, setting, seeds: replace(setting, by_words=by_words))
        return simulate(SPARSE, each=True, blocked=[0, 300], runs=3, rng=1, **model).to_dict()["mean"]

    assert means(by_words=True) == means(by_words=False)


def test_where_one_neighbour_is_enough_each_node_reaches_its_component():
    graph = nx.gnm_random_graph(100_000, 150_000, seed=1)  # a cascade from each would take minutes
    sizes = {node: len(part) for part in nx.connected_components(graph) for node in part}
    table = simulate(graph, each=True, count=1).to_dict()
    assert table["mean"] == [sizes[node] for node in table["node"]]


@pytest.mark.parametrize(
    ("network", "keywords", "by_words"),
    [
        (DENSE, {"model": "independent", "probability": 0.3}, True),
        (SPARSE, {"model": "independent", "probability": 0.7}, True),
        (DENSE, {"model": "sir", "probability": 0.1, "recovery": 0.3}, True),
        (DENSE, {"threshold": "normal(0.1,0.1)"}, True),
        (DENSE, {"model": "independent", "probability": 0.3, "runs": 3}, False),
        (DENSE, {"model": "sir", "probability": 0.002, "recovery": 0.01}, False),
        (DENSE, {"model": "sir", "probability": 1e-9}, False),
        (SPARSE, {"model": "independent", "probability": 0.05, "seeds": None, "random_seeds": 1}, False),
    ],
)
def test_the_pilot_takes_words_where_runs_share_their_work(network, keywords, by_words):
    result = simulate(network, **{"seeds": range(5), "rng": 1} | keywords)
    assert record_of(result).setting.by_words == by_words
