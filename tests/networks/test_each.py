"""Each node's reach as the only seed, against listing every world."""

import itertools
import random
from fractions import Fraction
from types import SimpleNamespace

import networkx as nx
import numpy as np
import pytest
from scipy import stats

from knockon import InputError, Network, plot, simulate, spread
from knockon._data.facade import record_of
from knockon._parallel import threads
from knockon.networks.models.base import Setting
from knockon.networks.models.registry import make_model
from tests.inputs import EITHER_KERNEL, REPEATS_ARE_MEANT, arcs_of
from tests.networks.test_sir import NODES, Case, chances, stepped
from tests.oracles import by_live_edges, by_needs, coin_worlds, round_by_round, shares, threshold_worlds

pytestmark = [REPEATS_ARE_MEANT, pytest.mark.filterwarnings("ignore:.*weights were:knockon.Notice")]
RUNS = 20_000
MODELS = {
    "shares": {"model": "independent"},
    "one chance": {"model": "independent", "probability": 0.4},
    "weights": {"model": "independent", "probability": "weight"},
    "linear": {"model": "linear"},
    "drawn": {"threshold": "normal(0.4,0.3)"},
    "fixed": {"threshold": "1/3"},
}


def columns(network, **keywords):
    table = simulate(network, each=True, **keywords).to_dict()
    return np.array([table["mean"], table["low"], table["high"]], float)


def cascades(name, arcs):
    """(probability, a function from seeds and blocked nodes to rounds) for each world."""
    if name == "fixed":
        return [(1, lambda seeds, out: round_by_round(NODES, arcs, seeds, lambda _, got, of: 3 * got >= of, out))]
    if name in ("linear", "drawn"):
        cdf = float if name == "linear" else stats.norm(0.4, 0.3).cdf
        worlds = threshold_worlds(NODES, arcs, lambda amount, total: cdf(float(amount / total)))
        return [(chance, lambda *who, needs=needs: by_needs(NODES, arcs, needs, *who)) for chance, needs in worlds]
    coins = {"shares": shares(arcs), "one chance": dict.fromkeys(arcs, 0.4), "weights": arcs}[name]
    return [(chance, lambda *who, live=live: by_live_edges(live, *who)) for chance, live in coin_worlds(coins)]


@pytest.mark.parametrize("name", MODELS)
@pytest.mark.parametrize("seed", range(8))
@EITHER_KERNEL
def test_each_against_every_world(seed, name, kernel):
    rng, directed = random.Random(seed), seed % 2
    blocked, rounds = [4] * (seed % 3 == 0), [None, None, None, 1, None, None, 2, None][seed]
    edges = [(*rng.sample(NODES, 2), Fraction(rng.choice([1, 2, 4]), 4)) for _ in range(9 if directed else 5)]
    network = Network.from_edges(edges, nodes=NODES, directed=bool(directed), weight=True)
    worlds = cascades(name, arcs_of(network))

    def reach(node):
        sizes = (sum(since <= (rounds or 9) for since in cascade([node], blocked).values()) for _, cascade in worlds)
        return sum(float(chance) * size for (chance, _), size in zip(worlds, sizes, strict=True))

    means, _, _ = columns(network, blocked=blocked, rounds=rounds, runs=RUNS, rng=seed, jobs=1, **MODELS[name])
    assert means == pytest.approx([np.nan if node in blocked else reach(node) for node in NODES], abs=0.05, nan_ok=True)


@pytest.mark.parametrize("kind", ["timed", "deadline", "endless"])
@pytest.mark.parametrize("seed", range(6))
@EITHER_KERNEL
def test_each_under_sir_against_every_toss(seed, kind, kernel):
    case, blocked = Case(seed, timed=kind == "timed"), [4] * (seed % 3 == 0)
    tries, rates, keywords = case.tries, case.rates, case.keywords
    if kind == "endless":  # after 20 rounds, nobody is left spreading
        tries, rates = tries * 4, {"recovery": 0.6, "outside": 0}
        keywords = keywords | rates | {"rounds": None}
    exact = [
        np.nan if node in blocked else chances(stepped(tries, [node], blocked, **rates)[-1]).sum() for node in NODES
    ]
    means, _, _ = columns(case.network, blocked=blocked, runs=RUNS, jobs=1, **keywords)
    assert means == pytest.approx(exact, abs=0.05, nan_ok=True)


@pytest.mark.parametrize("seed", range(4))
def test_a_fixed_rule_along_contacts_is_exact(seed):
    network = Case(2 * seed, timed=True).network
    exact = [spread(network, [node], threshold=0.3).reached for node in NODES]
    assert columns(network, threshold=0.3).tolist() == [exact] * 3


@pytest.mark.parametrize("directed", [False, True])
@pytest.mark.parametrize("seed", range(10))
def test_sure_edges_give_each_node_its_descendants(seed, directed):
    graph = nx.gnm_random_graph(120, 60 + 20 * seed, seed=seed, directed=directed)
    open_part = graph.subgraph(range(5, 120))
    means, _, _ = columns(graph, model="independent", probability=1, blocked=range(5), runs=2)
    assert means[5:].tolist() == [1 + len(nx.descendants(open_part, node)) for node in range(5, 120)]


@pytest.mark.parametrize("model", [MODELS["one chance"], {"model": "sir", "probability": 0.2, "recovery": 0.5}, {}])
def test_a_world_gives_what_its_run_would_from_every_seed(model):
    network = record_of(Network.from_networkx(nx.gnm_random_graph(200, 900, seed=1, directed=True)))
    made, nodes = make_model(network, model, "linear"), network.everyone()
    values = np.random.default_rng(1).integers(0, 5, 200)
    sums, squares, largest = np.zeros((3, 200), np.int64)
    tally = SimpleNamespace(sums=sums, squares=squares, smallest=np.full(200, 10**6), largest=largest)
    made.worlds(Setting(7), nodes, values).run(0, 200 * 6, tally)
    for node in nodes:
        reaches = np.zeros(6, np.int64)
        made.runner(Setting(7)).score(nodes[node : node + 1], 1, False, values, nodes[:0], 0, reaches, 6)
        assert (tally.sums[node], tally.largest[node]) == (reaches.sum(), reaches.max())
        assert tally.smallest[node] == reaches.min()


def two_cliques(bridge):
    edges = [(first, second, 1) for start in (0, 40) for first, second in nx.path_graph(range(start, start + 40)).edges]
    return [*edges, (0, 40, bridge)]


@pytest.mark.parametrize(
    ("edges", "exact"),
    [
        (two_cliques(0.005), 40.2),
        ([(0, 1, 0.005), *((1, leaf, 1) for leaf in range(2, 101))], 1.5),
        ([(0, 1, 0.995), *((1, leaf, 1) for leaf in range(2, 101))], 100.5),
        ([(0, leaf, 0.5) for leaf in range(1, 9)], 5),
    ],
    ids=["a rare bridge", "a rare large cascade", "a rare die-out", "nothing rare"],
)
def test_the_intervals_cover(edges, exact):
    network = Network.from_edges(edges, weight=True)
    _, lows, highs = np.transpose(
        [columns(network, runs=200, rng=rng, **MODELS["weights"])[:, 0] for rng in range(200)]
    )
    assert np.mean((lows <= exact) & (exact <= highs)) >= 0.93


def test_an_ordinary_interval_is_narrow_and_a_lone_node_needs_none():
    network = Network.from_edges([(0, leaf) for leaf in range(1, 9)], nodes=range(10))
    _, lows, highs = columns(network, model="independent", probability=0.5, rng=1)
    assert highs[0] - lows[0] < 1.15 * 2 * 1.96 * (2 / 1000) ** 0.5
    assert lows[9] == highs[9] == 1


@pytest.mark.parametrize("model", [MODELS["one chance"], MODELS["linear"], MODELS["drawn"], {"rounds": 2}])
def test_one_rng_gives_one_result_on_any_number_of_threads(model, monkeypatch):
    monkeypatch.setattr(threads, "usable_cores", lambda: 3)
    network = Network.from_networkx(nx.barabasi_albert_graph(300, 2, seed=1))
    assert np.array_equal(*(columns(network, runs=100, rng=1, jobs=jobs, **model) for jobs in (1, 3)))


@pytest.mark.parametrize(
    ("keywords", "message"),
    [
        ({"seeds": [0]}, "no other seeds"),
        ({"random_seeds": 1}, "no other seeds"),
        ({"seeds_column": [1, 0]}, "no other seeds"),
        ({"blocked": [0, 1]}, "needs a node that is not blocked"),
        ({"runs": 0}, "runs"),
    ],
)
def test_what_does_not_fit_is_refused(keywords, message):
    with pytest.raises(InputError, match=message):
        simulate([(0, 1)], each=True, **keywords)


def test_it_cannot_be_drawn():
    with pytest.raises(InputError, match="can be drawn"):
        plot(simulate([(0, 1)], each=True))


def test_the_command_prints_a_row_for_each_node(command, saved):
    network = saved("from,to\na,b\nb,c\nc,d\n", "path.csv")
    done = command("simulate", network, "--each", "--count", 1, "--blocked", "c")
    assert done.out == "node,mean,low,high\na,2,2,2\nb,2,2,2\nc,,,\nd,1,1,1\n"
    command("simulate", network, "--each", "--count", 1, "-o", "reach.graphml")
    assert nx.read_graphml("reach.graphml").nodes["a"]["mean"] == 4


@pytest.mark.parametrize(
    "flags",
    ["--seeds a", "--top 1", "--random-seeds 1", "--sizes", "--by-round", "--by-group team", "--plot reach.png"],
)
def test_the_command_refuses_flags_that_do_not_fit(flags, process, saved):
    done = process("simulate", saved("a b\n"), "--each", *flags.split())
    assert (done.returncode, done.stdout) == (2, b"")
    assert b"exclude each other" in done.stderr


def test_lists_that_are_kept_between_calls_follow_the_probability():
    network = Network.from_networkx(nx.path_graph(30))
    for model in ("independent", "sir"):
        assert [simulate(network, [0], model=model, probability=chance, runs=3).mean for chance in (0, 1, 0)] == [
            1,
            30,
            1,
        ]


@pytest.mark.filterwarnings("ignore::knockon.Notice")
@pytest.mark.parametrize("seed", range(3))
def test_drawn_thresholds_along_contacts_against_every_draw(seed):
    rng = random.Random(seed)
    pairs = [rng.sample(NODES, 2) for _ in range(14)]
    network = Network.from_edges(pairs, nodes=NODES, time=rng.choices(range(6), k=len(pairs)))
    every_draw = list(itertools.product([1, 2], repeat=len(NODES)))
    reaches = [[spread(network, [node], count=list(counts)).reached for node in NODES] for counts in every_draw]
    means, _, _ = columns(network, count="uniform(0,2)", runs=RUNS, rng=seed)
    assert means == pytest.approx(np.mean(reaches, axis=0), abs=0.05)
