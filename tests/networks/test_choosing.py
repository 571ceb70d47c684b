import _thread
import itertools
import random
import signal
import threading

import networkx as nx
import numpy as np
import pytest

from knockon import InputError, Network, Notice, choose_blockers, choose_seeds, simulate, spread
from knockon.choosing.solvers import exhaustive as exhaustive_module
from knockon.choosing.solvers.reductions import Core
from knockon.networks.models.threshold import ThresholdModel
from knockon.networks.simulation.experiment import Experiment
from tests.inputs import REPEATS_ARE_MEANT, arcs_of
from tests.oracles import threshold_model

pytestmark = REPEATS_ARE_MEANT
RULES = [{}, {"threshold": "1/3", "more_than": True}, {"count": 2}, {"threshold": 1}]


def small(seed):
    rng = random.Random(seed)
    size = rng.randint(5, 10)
    edges = [(*rng.sample(range(size), 2), rng.choice([0, 0.5, 1, 3])) for _ in range(rng.randint(size, 3 * size))]
    return Network.from_edges(edges, nodes=range(size), directed=seed % 3 == 0, weight=seed % 5 < 2), RULES[seed % 4]


@pytest.fixture(params=["exhaustive", "heuristic"])
def exhaustive(request, monkeypatch):
    """Small networks are solved by trying everything, so switch that off to test the searches too."""
    if request.param == "heuristic":
        monkeypatch.setattr(exhaustive_module, "MOST_WORK", 0)
        monkeypatch.setattr(Core, "without_small_components", lambda core, *_: core)
    return request.param == "exhaustive"


@pytest.mark.filterwarnings("ignore:the reach is the same without:knockon.Notice")
@pytest.mark.parametrize("seed", range(30))
def test_against_every_subset(seed, exhaustive):
    network, rule = small(seed)
    nodes = range(len(network))

    def reaches(size):
        return [spread(network, seeds, **rule).reached for seeds in itertools.combinations(nodes, size)]

    cover = choose_seeds(network, rng=seed, **rule)
    assert spread(network, cover.seeds, **rule).reached == cover.reached == len(network)
    assert max(reaches(len(cover.seeds) - 1)) < len(network)

    pair = choose_seeds(network, 2, rng=seed, **rule)
    assert (len(set(pair.seeds)), pair.reached) == (2, max(reaches(2)))

    blockers = choose_blockers(network, pair.seeds, 2, rng=seed, **rule)
    others = set(nodes) - set(pair.seeds)
    fewest = min(spread(network, pair.seeds, blocked=two, **rule).reached for two in itertools.combinations(others, 2))
    assert (len(others & set(blockers.blockers)), blockers.reached_before, blockers.reached) == (
        2,
        pair.reached,
        fewest,
    )
    assert not exhaustive or (cover.optimal and pair.optimal and blockers.optimal)


def test_separate_small_parts_are_proved_together():
    parts = nx.disjoint_union_all([nx.petersen_graph()] * 20)
    one, all_parts = choose_seeds(nx.petersen_graph()), choose_seeds(parts, rng=1)
    assert (len(all_parts.seeds), one.optimal, all_parts.optimal) == (20 * len(one.seeds), True, True)
    assert "proved the smallest" in all_parts.summary()


@pytest.mark.parametrize(
    "choose",
    [
        choose_seeds,
        lambda network, **options: choose_seeds(network, 8, **options),
        lambda network, **options: choose_seeds(network, 8, model="linear", **options),
        lambda network, **options: choose_blockers(network, range(12), 6, **options),
    ],
)
def test_one_rng_gives_one_set_on_any_threads_and_edge_order(choose):
    edges = list(nx.powerlaw_cluster_graph(300, 3, 0.5, seed=1).edges)
    runs = [choose(edges[::step], rng=3, jobs=jobs, effort=0.2).to_dict() for jobs, step in ((1, 1), (2, -1), (5, 1))]
    assert runs[0] == runs[1] == runs[2]


@pytest.mark.parametrize("seed", range(6))
def test_random_thresholds_find_the_best_single_seed(seed):
    rng = random.Random(seed)
    edges = [(*rng.sample(range(5), 2), rng.choice([1, 4])) for _ in range(6)]
    network = Network.from_edges(edges, nodes=range(5), directed=True, weight=True)
    means = [
        sum(p * len(rounds) for p, rounds in threshold_model(range(5), arcs_of(network), [node])) for node in range(5)
    ]
    chosen = choose_seeds(network, 1, model="linear", rng=seed)
    assert means[chosen.seeds[0]] >= 0.98 * max(means)
    assert chosen.reached == simulate(network, chosen.seeds, rng=seed).mean


@pytest.mark.parametrize("options", [{}, {"budget": 5}, {"budget": 5, "model": "linear"}])
def test_ctrl_c_returns_the_best_so_far(request, options):
    interrupt = threading.Timer(0.3, _thread.interrupt_main)
    inherited = signal.signal(signal.SIGINT, signal.default_int_handler)  # a background job starts with it ignored
    request.addfinalizer(lambda: signal.signal(signal.SIGINT, inherited))
    network = Network.from_networkx(nx.gnm_random_graph(2000, 9000, seed=1))
    interrupt.start()
    with pytest.warns(Notice, match="interrupted"):
        result = choose_seeds(network, seconds=600, **options)
    assert len(result.seeds) == 5 if options else result.reached == 2000


def test_searching_by_the_clock_ends():
    assert choose_seeds(nx.gnm_random_graph(200, 900, seed=1), seconds=0.2).reached == 200


def test_budgets_at_the_extremes():
    path = nx.path_graph(3)
    assert choose_seeds(path, 0).reached == 0
    assert choose_seeds([]).seeds.tolist() == []
    assert choose_blockers(path, [0], 0).reached == 3
    with pytest.warns(Notice, match="no more than 3 nodes"):
        everyone = choose_seeds(path, 9, model="linear")
    assert (everyone.seeds.tolist(), everyone.optimal) == ([0, 1, 2], True)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ({"budget": -1}, "`budget` must be"),
        ({"model": "linear"}, "needs a `budget`"),
        ({"seconds": 0}, "above 0"),
        ({"seconds": 1, "effort": 2}, "not both"),
    ],
)
def test_refusals(arguments, cause):
    with pytest.raises(InputError, match=cause):
        choose_seeds([(0, 1)], **arguments)


def test_one_commands_output_feeds_the_next(command, saved):
    path = saved("source,target\nAna Ruiz,=b\n=b,c\nc,d\n")
    command("choose-seeds", path, "--count", 2, "-o", "seeds.csv")
    assert "all 4 nodes" in command("spread", path, "--count", 2, "--seeds-file", "seeds.csv").err
    assert "from 4 to 1" in command("choose-blockers", path, "--seeds", "Ana Ruiz", "--budget", 1, "-o", "stop.csv").err
    assert "1 of 4" in command("spread", path, "--seeds", "Ana Ruiz", "--blocked-file", "stop.csv").err


def test_blockers_that_add_nothing_are_named():
    with pytest.warns(Notice, match="same without 1 blocker who would not believe anyway"):
        result = choose_blockers(nx.path_graph(4), [0], 2)
    assert (result.reached, result.optimal) == (1, True)


def test_a_choice_serves_as_seeds_or_blocked_nodes():
    path = nx.path_graph(["a", "b", "c", "d"])
    assert spread(path, choose_seeds(path)).reached == 4
    assert spread(path, ["a"], blocked=choose_blockers(path, ["a"], 1)).reached == 1


def test_numbers_of_any_type_serve_as_options():
    path = nx.path_graph(3)
    assert choose_seeds(path, 1.0, effort=np.int64(2), jobs=np.int8(1), rng=1e3).rng == 1000
    assert choose_seeds(path, seconds=np.float32(0.1)).reached == 3
    assert simulate(path, [0], runs=1e4).runs == 10_000
    with pytest.raises(InputError, match="whole number"):
        simulate(path, [0], runs=2.5)


@pytest.mark.parametrize("allowance", [{"seconds": 1e-320}, {"effort": 1e-320}])
@pytest.mark.parametrize("job", [{}, {"budget": 5}, {"budget": 5, "model": "linear"}])
def test_the_least_allowance_still_gives_an_answer(allowance, job):
    result = choose_seeds(nx.gnm_random_graph(200, 900, seed=1), **allowance, **job)
    assert len(result.seeds) == 5 if job else result.reached == 200


def test_showing_a_result_runs_no_cascade(monkeypatch):
    path = nx.path_graph(5)
    results = [choose_seeds(path), choose_seeds(path, 1, model="linear"), choose_blockers(path, [0], 1)]
    results += [spread(path, [0]), simulate(path, [0])]
    monkeypatch.delattr(ThresholdModel, "spread")
    monkeypatch.delattr(Experiment, "run")
    assert all(repr(result).startswith(f"<{type(result).__name__}: ") and result._repr_html_() for result in results)
