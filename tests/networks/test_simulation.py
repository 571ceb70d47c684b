import itertools
import random
import runpy
import threading
from fractions import Fraction

import networkx as nx
import numpy as np
import pytest

from knockon import InputError, Network, simulate
from knockon._data.facade import record_of
from knockon._parallel import threads
from knockon.networks.models.registry import make_model
from knockon.networks.simulation.experiment import Experiment
from knockon.networks.simulation.series import Series
from tests.conftest import ROOT
from tests.inputs import REPEATS_ARE_MEANT, arcs_of
from tests.oracles import round_by_round, threshold_model

RUNS = 200_000
pytestmark = REPEATS_ARE_MEANT


def tiny(seed):
    rng = random.Random(seed)
    edges = [(*rng.sample(range(5), 2), rng.choice([0, 1, 2, 5])) for _ in range(7)]
    return Network.from_edges(edges, nodes=range(5), directed=seed % 2, weight=seed % 4 > 1), [4] * (seed % 3 == 0)


def check(result, outcomes):
    sizes = dict(zip(*result.sizes().to_dict().values(), strict=True))
    for size in range(6):
        exact = sum(chance for chance, rounds in outcomes if len(rounds) == size)
        assert sizes.get(size, 0) / RUNS == pytest.approx(float(exact), abs=0.006 if exact else 0)
    for node in range(5):
        exact = sum(chance for chance, rounds in outcomes if node in rounds)
        assert result.probabilities[node] == pytest.approx(float(exact), abs=0.006)
        mean_round = sum(chance * rounds.get(node, 0) for chance, rounds in outcomes) / exact if exact else np.nan
        assert result.mean_rounds[node] == pytest.approx(float(mean_round), abs=0.04, nan_ok=True)
    assert result.mean == pytest.approx(float(sum(chance * len(rounds) for chance, rounds in outcomes)), abs=0.02)


@pytest.mark.parametrize("seed", range(16))
def test_random_thresholds_against_enumeration(seed):
    network, blocked = tiny(seed)
    outcomes = list(threshold_model(range(5), arcs_of(network), [0], blocked))
    check(simulate(network, [0], blocked=blocked, runs=RUNS, rng=seed), outcomes)


@pytest.mark.parametrize("seed", range(8))
def test_random_seeds_against_enumeration(seed):
    network, blocked = tiny(seed)
    pairs = list(itertools.combinations(set(range(5)) - set(blocked), 2))
    outcomes = [
        (
            Fraction(1, len(pairs)),
            round_by_round(range(5), arcs_of(network), pair, lambda _, s, t: 3 * s >= 2 * t, blocked),
        )
        for pair in pairs
    ]
    check(simulate(network, random_seeds=2, threshold="2/3", blocked=blocked, runs=RUNS, rng=seed), outcomes)


@pytest.mark.parametrize("model", [{"seeds": [0, 1, 2]}, {"random_seeds": 3, "threshold": 0.2}])
def test_one_rng_gives_one_result_on_any_threads_and_edge_order(model, monkeypatch):
    monkeypatch.setattr(threads, "usable_cores", lambda: 5)
    edges = list(nx.barabasi_albert_graph(300, 3, seed=1).edges)
    results = [
        simulate(edges[::step], runs=3000, rng=7, jobs=jobs, **model) for jobs, step in ((1, 1), (2, -1), (5, 1))
    ]
    assert all(result.to_dict() == results[0].to_dict() and result.mean == results[0].mean for result in results)
    assert simulate(edges, runs=3000, rng=8, **model).mean != results[0].mean


def test_the_interval_covers_the_true_mean_about_95_times_in_100():
    network = Network.from_edges([(0, 1), (1, 2)])
    intervals = [simulate(network, [0], runs=400, rng=rng, jobs=1).interval for rng in range(400)]
    assert 368 <= sum(low <= 2 <= high for low, high in intervals) <= 392


def test_a_fresh_rng_is_reported_and_repeats():
    first = simulate(nx.path_graph(9), [4])
    assert simulate(nx.path_graph(9), [4], rng=first.rng).to_dict() == first.to_dict()


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ({}, "either `seeds`"),
        ({"seeds": [0], "threshold": 0.2}, "nothing to chance"),
        ({"random_seeds": 3}, "from 0 to 2"),
        ({"seeds": [0], "runs": 0}, "`runs` must be"),
        ({"seeds": [0], "jobs": 0}, "`jobs` must be"),
        ({"seeds": [0], "rng": -1}, "`rng` must be"),
    ],
)
def test_refusals(arguments, cause):
    with pytest.raises(InputError, match=cause):
        simulate([(0, 1)], **arguments)


def test_the_command(command, saved):
    path = saved("source,target\na,b\nc,d\n")
    assert command("simulate", path, "--seeds", "a").out == "node,probability,mean_round\na,1,0\nb,1,1\nc,0,\nd,0,\n"
    assert command("simulate", path, "--random-seeds", 1, "--sizes", "--runs", 5).out == "size,runs\n2,5\n"


def test_watts_window(capsys):
    runpy.run_path(ROOT / "examples/watts_window.py")
    shares = dict(map(str.split, capsys.readouterr().out.splitlines()[1:]))
    assert [degree for degree, share in shares.items() if share == "0%"] == ["0.5", "0.8", "7", "8"]
    assert [degree for degree, share in shares.items() if share != "0%"] == ["1.5", "2", "3", "4", "5", "5.5"]


def test_an_interval_from_few_runs_is_possible_and_called_rough():
    results = [simulate([(0, 1), (1, 2)], [0], runs=2, rng=rng) for rng in range(10)]
    assert max(result.interval[1] for result in results) == 3
    assert all("rough 95% interval" in result.summary() for result in results)


def test_large_and_small_cascades_are_drawn_alike():
    """A run reads the forest of live edges after a large cascade, and follows edges after a small one."""
    network = Network.from_networkx(nx.barabasi_albert_graph(200, 3, seed=1))
    experiment = Experiment.of(
        make_model(record_of(network), {"model": "linear"}), 1, np.array([0, 9], np.int32), np.int32([4])
    )
    series = Series(experiment.model, experiment.setting, range(300))
    together, apart = series.empty_tally(), series.empty_tally()
    series.runner().run(0, 300, together)
    for run in range(300):
        series.runner().run(run, run + 1, apart)
    assert together.sizes[:20].sum() > 10
    assert together.sizes[60:].sum() > 10
    np.testing.assert_equal(vars(together), vars(apart))


def test_a_thread_that_cannot_start_is_a_clear_error(monkeypatch):
    def refuse(thread):
        raise RuntimeError("can't start new thread")

    network = Network.from_edges([(0, 1)])
    monkeypatch.setattr(threading.Thread, "start", refuse)
    with pytest.raises(InputError, match="lower `jobs`"):
        simulate(network, [0])


def test_there_are_never_more_threads_than_cores():
    assert threads.thread_count(1000) == threads.thread_count(None) == threads.usable_cores()
    assert threads.thread_count(1) == 1
