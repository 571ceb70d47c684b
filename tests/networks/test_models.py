"""The random models, against enumeration of everything that chance could do."""

import random
import re
import runpy
from fractions import Fraction

import networkx as nx
import numpy as np
import pytest
from scipy import stats

from knockon import InputError, Network, Notice, simulate, spread
from knockon._parallel import threads
from knockon.networks.distributions import as_distribution
from knockon.networks.models import independent
from tests.conftest import ROOT
from tests.inputs import EITHER_KERNEL, REPEATS_ARE_MEANT, arcs_of
from tests.oracles import by_live_edges, by_needs, coin_worlds, round_by_round, shares, threshold_worlds

pytestmark = REPEATS_ARE_MEANT
NODES = range(5)
RUNS = 100_000


def tiny(seed, weighted=True):
    rng = random.Random(seed)
    directed = seed % 2 == 1
    edges = [(*rng.sample(NODES, 2), rng.choice([0, 0.05, 0.2, 0.25])) for _ in range(9 if directed else 5)]
    edges[0] = 0, 1, 0.25
    return Network.from_edges(edges, nodes=NODES, directed=directed, weight=weighted), [4] * (seed % 3 == 0)


def check(network, blocked, outcomes, deadline, **model):
    result = simulate(network, [0], blocked=blocked, runs=RUNS, rng=1, rounds=deadline, **model)
    last = 9 if deadline is None else deadline
    outcomes = [(float(chance), {node: at for node, at in rounds.items() if at <= last}) for chance, rounds in outcomes]
    chances = [sum(chance for chance, rounds in outcomes if node in rounds) for node in NODES]
    assert result.probabilities == pytest.approx(chances, abs=0.007)
    sizes = dict(zip(*result.sizes().to_dict().values(), strict=True))
    for size in range(6):
        exact = sum(chance for chance, rounds in outcomes if len(rounds) == size)
        assert sizes.get(size, 0) / RUNS == pytest.approx(exact, abs=0.007 if exact else 0)
    curve = result.by_round().to_dict()
    for now, mean, low, high in zip(*curve.values(), strict=True):
        so_far = [(chance, sum(at <= now for at in rounds.values())) for chance, rounds in outcomes]
        assert mean == pytest.approx(sum(chance * size for chance, size in so_far), abs=0.02)
        for level, quantile in ((0.05, low), (0.95, high)):
            assert sum(chance for chance, size in so_far if size < quantile) < level + 0.01
            assert sum(chance for chance, size in so_far if size <= quantile) > level - 0.01
    assert curve["mean"][-1] == pytest.approx(result.mean)


@pytest.mark.filterwarnings("ignore:each node's weights were scaled:knockon.Notice")
@pytest.mark.parametrize("probability", [None, 0.4, 1, "weight"])
@pytest.mark.parametrize(("seed", "deadline"), [(0, None), (1, None), (2, 1), (3, 2), (5, 0)])
def test_independent_cascade(seed, deadline, probability, kernel):
    network, blocked = tiny(seed, weighted=probability in (None, "weight"))
    arcs = arcs_of(network)
    chances = {None: shares(arcs), "weight": arcs}.get(probability, dict.fromkeys(arcs, probability))
    outcomes = [(chance, by_live_edges(live, [0], blocked)) for chance, live in coin_worlds(chances)]
    check(network, blocked, outcomes, deadline, model="independent", probability=probability)


@pytest.mark.parametrize("kernel", ["single runs"], indirect=True)
@pytest.mark.parametrize("skipping", [False, True])
@pytest.mark.parametrize("leaves", [8, 9, 64, 65, 150])
def test_each_edge_of_a_long_list_is_live_by_its_own_chance(leaves, skipping, monkeypatch, kernel):
    monkeypatch.setattr(independent, "_EDGES_PER_SKIP", 0 if skipping else 1000)
    chances = np.resize([0.001, 0.3, 0, 1 / 128, 1, 0.02, 0.999, 0.5, 0.1], leaves)
    edges = [(0, leaf, chance) for leaf, chance in enumerate(chances, 1)]
    next_list = [(leaves + 1, leaf, 1) for leaf in range(1, leaves + 1)]  # which the sieve must not run into
    star = Network.from_edges(edges + next_list, directed=True, weight=True)
    result = simulate(star, [0], model="independent", probability="weight", runs=RUNS, rng=1)
    variances = chances * (1 - chances)
    assert (abs(result.probabilities[1:-1] - chances) <= 4.5 * np.sqrt(variances / RUNS)).all()
    sizes, runs = result.sizes().to_dict().values()
    assert np.cov(sizes, fweights=runs) == pytest.approx(variances.sum(), rel=0.03)  # so the edges are independent


@pytest.mark.parametrize("kernel", ["single runs"], indirect=True)
@pytest.mark.parametrize("skipping", [False, True])
@pytest.mark.parametrize("chance", [0, 0.003, 0.3, 1])
def test_a_long_list_with_one_chance_gives_a_binomial_number(chance, skipping, monkeypatch, kernel):
    monkeypatch.setattr(independent, "_EDGES_PER_SKIP", 0 if skipping else 1000)
    result = simulate(nx.star_graph(70), [0], model="independent", probability=chance, runs=RUNS, rng=1)
    variance = chance * (1 - chance)
    assert (abs(result.probabilities[1:] - chance) <= 4.5 * np.sqrt(variance / RUNS)).all()
    sizes, runs = result.sizes().to_dict().values()
    assert np.cov(sizes, fweights=runs) == pytest.approx(70 * variance, rel=0.04)


@pytest.mark.filterwarnings("ignore:each node's weights were scaled:knockon.Notice")
@pytest.mark.parametrize("probability", [None, 0.25, "weight"])
@pytest.mark.parametrize(("seed", "deadline"), [(0, None), (1, None), (2, 1), (3, 2), (5, 0)])
def test_linear_threshold(seed, deadline, probability):
    network, blocked = tiny(seed, weighted=probability != 0.25)
    arcs = arcs_of(network)
    scale = {"weight": 1, 0.25: Fraction(1, 4)}.get(probability)
    worlds = threshold_worlds(NODES, arcs, lambda amount, total: amount * scale if scale else amount / total)
    outcomes = [(chance, by_needs(NODES, arcs, needs, [0], blocked)) for chance, needs in worlds]
    check(network, blocked, outcomes, deadline, model="linear", probability=probability)


@pytest.mark.parametrize(
    ("rule", "chance_up_to"),
    [
        ({"threshold": "normal(0.3,0.4)"}, lambda amount, total: stats.norm(0.3, 0.4).cdf(float(amount / total))),
        ({"threshold": "Beta(0.5, 2)"}, lambda amount, total: stats.beta(0.5, 2).cdf(float(amount / total))),
        ({"count": "uniform(-1,2.5)"}, lambda amount, _: stats.uniform(-1, 3.5).cdf(float(amount))),
        ({"count": stats.poisson(1)}, lambda amount, _: stats.poisson(1).cdf(float(amount))),
        ({"count": stats.poisson(1), "more_than": True}, lambda amount, _: stats.poisson(1).cdf(float(amount) - 1e-9)),
    ],
)
@pytest.mark.parametrize(("seed", "deadline"), [(0, None), (1, 1), (2, 2), (3, None)])
@EITHER_KERNEL
def test_drawn_thresholds(seed, deadline, rule, chance_up_to, kernel):
    network, blocked = tiny(seed, weighted=seed > 1)
    arcs = arcs_of(network)
    worlds = threshold_worlds(NODES, arcs, chance_up_to)
    outcomes = [(chance, by_needs(NODES, arcs, needs, [0], blocked)) for chance, needs in worlds]
    check(network, blocked, outcomes, deadline, **rule)


@pytest.mark.parametrize("deadline", [0, 1, 2])
@pytest.mark.parametrize("seed", range(6))
def test_a_fixed_rule_with_a_deadline(seed, deadline):
    network, _ = tiny(seed, weighted=seed > 2)
    rounds = [round_by_round(NODES, arcs_of(network), [node], lambda _, got, total: 3 * got >= total) for node in NODES]
    in_time = [{node: at for node, at in one.items() if at <= deadline} for one in rounds]
    cascade = spread(network, [0], threshold="1/3", rounds=deadline)
    assert cascade.rounds.tolist() == [in_time[0].get(node, -1) for node in NODES]
    assert ((cascade.support >= cascade.needed) & (cascade.support > 0))[1:].tolist() == (
        cascade.rounds[1:] > 0
    ).tolist()
    result = simulate(network, random_seeds=1, threshold="1/3", rounds=deadline, runs=RUNS, rng=1)
    assert result.probabilities == pytest.approx(
        [np.mean([node in one for one in in_time]) for node in NODES], abs=0.007
    )


def test_why_tells_of_the_deadline():
    assert "With more time, 2 would believe from round 2." in spread(nx.path_graph(4), [0], rounds=1).why(2)


@pytest.mark.parametrize(("a", "b"), [(2, 5), (0.5, 0.5), (0.02, 3), (300, 4000), (1, 1)])
def test_the_quantiles_of_beta(a, b):
    quantiles = as_distribution(f"beta({a},{b})", InputError).quantiles
    assert quantiles == pytest.approx(
        stats.beta(a, b).ppf((np.arange(len(quantiles)) + 0.5) / len(quantiles)), abs=1e-5
    )


def test_a_draw_without_spread_keeps_exact_ties():
    star = nx.star_graph(30)
    for seeds, more_than, chance in ((3, False, 1), (2, False, 0), (3, True, 0), (4, True, 1)):
        result = simulate(star, range(1, seeds + 1), threshold="normal(0.1,0)", more_than=more_than, runs=5)
        assert result.probabilities[0] == chance


def test_own_values_leave_the_plain_rule_for_the_others(command, saved):
    star = nx.star_graph(4)
    assert spread(star, [1], threshold=1, thresholds={0: "1/4"}).reached == 5
    assert simulate(star, [1], count="uniform(1.5,9)", thresholds={0: 1, 2: 1}).mean == 3
    network, own = saved("source,target\nhub,a\nhub,b\nhub,c\n"), saved("node,threshold\nhub,1/3\n", "own.csv")
    result = command("spread", network, "--seeds", "a", "--thresholds", own, "--count", 2)
    assert [row[3] for row in result.rows[1:]] == ["2", "2", "2", "1"]
    assert "Model: own thresholds, and count 2 for 3 nodes without one." in result.err


@pytest.mark.parametrize(
    "model", [{"model": "independent"}, {"model": "independent", "probability": 0.03}, {"count": "normal(2,1)"}]
)
def test_one_rng_gives_one_result_on_any_threads_and_edge_order(model, monkeypatch):
    monkeypatch.setattr(threads, "usable_cores", lambda: 5)
    edges = list(nx.barabasi_albert_graph(300, 9, seed=1).edges)
    results = [
        simulate(edges[::step], [0, 1], runs=12_000, rng=7, jobs=jobs, **model) for jobs, step in ((1, 1), (5, -1))
    ]
    assert results[0].to_dict() == results[1].to_dict()
    assert results[0].by_round().to_dict() == results[1].by_round().to_dict()


@pytest.mark.parametrize(("share", "seeds"), [("10%", 3), (0.5, 13), ("100%", 25), ("2", 2), (1.0, 1)])
def test_a_share_of_random_seeds(share, seeds):
    assert simulate(nx.path_graph(25), random_seeds=share, model="independent", probability=0).mean == seeds


def test_weights_that_look_like_probabilities_get_a_notice_and_can_stand(command, saved):
    path = saved("source,target,weight\na,b,0.1\n")
    scaled = command("simulate", path, "--seeds", "a", "--weight", "weight")
    assert "--model linear with --probability weight" in scaled.err
    assert scaled.rows[2][1] == "1"
    standing = command("simulate", path, "--seeds", "a", "--model", "linear", "--probability", "weight", "--rng", 1)
    assert float(standing.rows[2][1]) == pytest.approx(0.1, abs=0.03)
    assert "Model: linear threshold with the weights as probabilities." in standing.err
    with pytest.warns(Notice, match="weights were not used"):
        simulate(Network.from_edges([(0, 1, 5)], weight=True), [0], model="independent", probability=0.5)


def test_rounded_weights_may_total_a_little_over_1():
    def into_hub(weight):
        return Network.from_edges([(leaf, "hub", weight) for leaf in "abcdef"], directed=True, weight=True)

    assert simulate(into_hub(0.167), list("abcdef"), model="linear", probability="weight").mean == 7
    with pytest.raises(InputError, match=r"into node 'hub' total 1\.2"):
        simulate(into_hub(0.2), ["a"], model="linear", probability="weight")


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ({"model": "sis"}, "no model 'sis'"),
        ({"probability": 0.1}, "needs model='independent'"),
        ({"model": "independent", "probability": 2}, "from 0 to 1"),
        ({"model": "independent", "count": 2}, "`count` needs model=.threshold."),
        ({"model": "linear", "probability": 0.6}, "into node 1 total 1.2"),
        ({"model": "independent", "probability": "weight", "network": [(0, 1, 3)]}, "from 0 to 1 weighs 3"),
        ({"model": "independent", "probability": "weight", "network": Network.from_edges([(0, 1)])}, "with weights"),
        ({"threshold": "gamma(1,2)"}, "no known distribution"),
        ({"threshold": "normal(0,18,0,1)"}, r"must be normal\(mean,sd\)"),
        ({"threshold": "normal(0.2,-1)"}, "sd from 0 up"),
        ({"threshold": "normal(2,0.5)"}, "mostly draws more than all"),
        ({"threshold": stats.norm(0, -1)}, "valid parameters"),
        ({"rounds": -1}, "`rounds` must be"),
        ({"seeds": None, "random_seeds": "10%"}, "rounds to nobody"),
        ({"seeds": None, "random_seeds": "200%"}, "only 3 can be seeds"),
        ({"thresholds": 0.5}, "a value for each node"),
    ],
)
def test_refusals(arguments, cause):
    with pytest.raises(InputError, match=cause):
        simulate(**{"network": [(0, 1), (1, 2)], "seeds": [0]} | arguments)


def test_spread_refuses_a_distribution():
    with pytest.raises(InputError, match="use simulate"):
        spread([(0, 1)], [0], count="normal(2,1)")


def test_two_peaks_are_told_and_one_is_not():
    cliques = nx.disjoint_union_all([nx.complete_graph(50), *[nx.path_graph(2)] * 75])
    result = simulate(cliques, random_seeds=1, count=1, runs=4000, rng=1)
    told = re.search(
        r"(\S+)% of runs become large cascades of about 50, and the rest stop at about 2", result.summary()
    )
    assert float(told[1]) == pytest.approx(100 * result.probabilities[0], abs=0.051)
    assert "large" not in simulate(nx.path_graph(200), random_seeds=20, model="linear", rng=1).summary()


def test_mixed_thresholds_set_off_cascades_where_a_fixed_one_does_not(capsys):
    runpy.run_path(ROOT / "examples/watts_mixed.py")
    fixed, mixed = (float(line.split()[-1].rstrip("%")) for line in capsys.readouterr().out.splitlines()[1:])
    assert fixed == 0
    assert mixed > 50


def test_the_summary_of_each_names_the_node_that_reaches_most():
    summary = simulate([("a", "hub"), ("b", "hub"), ("c", "hub")], each=True, threshold="1/2").summary()
    assert "The most is 4 of 4 (100%), from 'hub'." in summary
