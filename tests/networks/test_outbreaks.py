"""Latent periods, continuous lengths, contacts that last and the tables of single runs, against plain stepping."""

import itertools
import math
import random
from collections import Counter, defaultdict
from dataclasses import replace
from datetime import datetime, timedelta
from fractions import Fraction

import networkx as nx
import numpy as np
import pytest

from knockon import InputError, Network, choose_seeds, plot, simulate, spread
from knockon._kernels.diffusion.reverse import SetSampler
from knockon.networks.models.registry import make_model
from knockon.networks.models.spellings import simplest
from knockon.networks.network import labelled_graph
from knockon.networks.timing.contacts import Contacts
from tests.inputs import EITHER_KERNEL

NODES = range(4)
ROUNDS = 6
RUNS = 40_000
CLOSE = 0.012  # nearly five standard errors of a share of RUNS
MIDNIGHT = datetime(2024, 1, 1)


def lasting(spells, directed=False, weight=None, **keywords):
    """A network of (a, b, first round, last round), in rounds of an hour."""
    pairs = [spell[:2] for spell in spells]
    times = [MIDNIGHT] * len(spells)
    keywords |= {"time": times, "step": "1h", "start": MIDNIGHT, "directed": directed, "weight": weight}
    labelled = labelled_graph(Network.from_edges(pairs, nodes=NODES, **keywords))
    sources, targets, firsts, lasts = (np.array(column) for column in zip(*spells, strict=True))
    ends, weights = (sources.astype(np.int32), targets.astype(np.int32)), np.array(weight or [], float)
    contacts = Contacts.of(len(NODES), ends, directed, firsts, weights, labelled.graph.contacts.timeline, lasts)
    return Network(replace(labelled, graph=replace(labelled.graph, contacts=contacts)))


def moves_in_rounds(latent, recovery):
    """The chances of each state after a round. "new" stands for one who was infected in it."""
    onset = 1 / latent if latent else 1
    waits = {"E": {"E": 1 - onset, "I": onset}, "new": {"E" if latent else "I": 1}}
    return waits | {"I": {"I": 1 - recovery, "R": recovery}}


def moves_in_an_hour(latent, infectious):
    """The same for exponential waits with these different means, in hours."""
    spreading = {"I": math.exp(-1 / infectious), "R": -math.expm1(-1 / infectious)}
    if not latent:
        return {"I": spreading, "new": spreading}
    waiting = math.exp(-1 / latent)
    started = (waiting - spreading["I"]) * infectious / (latent - infectious)
    after_waiting = {"E": waiting, "I": started, "R": 1 - waiting - started}
    return {"I": spreading, "E": after_waiting, "new": after_waiting}


def enumerated(tries_by_round, seed, moves):
    """Each node's chance of infection, and the mean spreaders after each round. A try is (from, to, chance)."""
    states, spreading = {tuple("I" if node == seed else "S" for node in NODES): 1.0}, [1.0]
    for tries in tries_by_round:
        after = defaultdict(float)
        for state, weight in states.items():
            futures = [moves.get(own, {own: 1}) for own in state]
            for node in (node for node in NODES if state[node] == "S"):
                escape = math.prod(1 - chance for a, b, chance in tries if b == node and state[a] == "I")
                futures[node] = {"S": escape} | {own: (1 - escape) * odds for own, odds in moves["new"].items()}
            for future in itertools.product(*([item for item in own.items() if item[1]] for own in futures)):
                after[tuple(own for own, _ in future)] += weight * math.prod(odds for _, odds in future)
        states = after
        spreading.append(sum(weight * state.count("I") for state, weight in states.items()))
    return [sum(weight for state, weight in states.items() if state[node] != "S") for node in NODES], spreading


def made_up(kind, seed):
    """A small network, its keywords and its tries. Its edges are "static", or its contacts "brief" or "lasting"."""
    rng = random.Random(seed)
    directed, pairs = seed % 2 == 1, list(itertools.combinations(NODES, 2))
    pairs = rng.sample(pairs, 4) if kind == "static" else rng.choices(pairs, k=9)
    firsts = [1 if kind == "static" else rng.randint(1, ROUNDS) for _ in pairs]
    extra = {"static": [ROUNDS], "brief": [0], "lasting": [0, 2, 4]}[kind]
    spells = [(*pair, first, min(first + rng.choice(extra), ROUNDS)) for pair, first in zip(pairs, firsts, strict=True)]
    weight = [rng.choice([0, 0.3, 0.7, 1]) for _ in pairs] if seed % 3 == 0 else None
    tries = [[] for _ in range(ROUNDS)]
    for (a, b, first, last), chance in zip(spells, weight or [0.5] * len(pairs), strict=True):
        for own in tries[first - 1 : last]:
            own += [(a, b, chance)] + [(b, a, chance)] * (not directed)
    keywords = {"model": "sir", "probability": "weight" if weight else 0.5, "rounds": ROUNDS}
    if kind == "static":
        return Network.from_edges(pairs, nodes=NODES, directed=directed, weight=weight), keywords, tries
    return lasting(spells, directed, weight), keywords, tries


def reaches_by_reverse_sets(network, keywords):
    model = make_model(labelled_graph(network), keywords)
    nobody, counts = np.zeros(len(NODES), np.uint8), np.zeros(len(NODES), np.int64)
    sampler = SetSampler(model.reverse_sampler(), 7, model.reverse_rounds or 99, np.empty(0), 4, nobody, nobody)
    sampler.sample(0, RUNS, counts, np.zeros_like(counts), *np.zeros((2, 1000), np.int32))
    return len(NODES) * counts / RUNS


IN_ROUNDS = [({"latent": a, "recovery": b}, moves_in_rounds(a, b)) for a, b in [(0, 0.3), (1, 1), (2, 0), (1.5, 0.3)]]
IN_HOURS = [({"latent": f"{a}h", "recovery": f"{b}h"}, moves_in_an_hour(a, b)) for a, b in [(0, 2), (0.5, 3), (2, 0.7)]]
COURSES = [(kind, *course) for kind in ("static", "brief", "lasting") for course in IN_ROUNDS]
COURSES += [(kind, *course) for kind in ("brief", "lasting") for course in IN_HOURS]


@pytest.mark.parametrize(("kind", "course", "moves"), COURSES)
@pytest.mark.parametrize("seed", range(3))
@EITHER_KERNEL
def test_runs_and_reverse_sets_agree_with_enumeration(kind, course, moves, seed, kernel):
    network, keywords, tries = made_up(kind, seed)
    exact = [enumerated(tries, node, moves) for node in NODES]
    result = simulate(network, [0], runs=RUNS, rng=seed, **keywords, **course)
    assert result.probabilities == pytest.approx(exact[0][0], abs=CLOSE)
    spreading = result.by_round().to_dict()["spreading"]
    assert spreading == pytest.approx(exact[0][1][: len(spreading)], abs=2 * CLOSE)

    excess = reaches_by_reverse_sets(network, keywords | course) - [sum(chances) for chances, _ in exact]
    assert excess.min() > -len(NODES) * CLOSE
    if kind == "static" or not course["recovery"]:
        assert excess.max() < len(NODES) * CLOSE


@pytest.mark.parametrize(("course", "moves"), IN_ROUNDS + IN_HOURS)
def test_reverse_sets_are_exact_under_recovery_where_nobody_can_be_infected_at_two_times(course, moves):
    spells = [(0, 1, 1, 1), (1, 2, 3, 3), (2, 3, 2, 6)]
    tries = [[(a, b, 0.8) for a, b, first, last in spells if first <= now <= last] for now in range(1, ROUNDS + 1)]
    reaches = reaches_by_reverse_sets(lasting(spells, directed=True), {"model": "sir", "probability": 0.8, **course})
    assert reaches == pytest.approx([sum(enumerated(tries, node, moves)[0]) for node in NODES], abs=len(NODES) * CLOSE)


@pytest.mark.parametrize("step", [None, "1s", "20min", "1h"])
def test_a_length_of_time_means_the_same_at_any_step(step):
    times = [MIDNIGHT + timedelta(hours=hour) for hour in range(4)]
    chain = Network.from_edges(list(itertools.pairwise("abcde")), time=times, step=step)
    result = simulate(chain, ["a"], model="sir", probability=1, recovery=timedelta(hours=1), runs=RUNS, rng=1)
    assert result.mean == pytest.approx(1 + sum(math.exp(-hours) for hours in range(4)), abs=2 * CLOSE)
    assert "are infected" in result.summary()
    assert "recovery 1h" in result.summary()


@pytest.mark.parametrize("keywords", [{"recovery": 0.1}, {"latent": 2}, {"outside": 0.1, "rounds": 2}])
def test_what_counts_in_rounds_needs_a_chosen_step(keywords):
    network = Network.from_edges([("a", "b"), ("b", "c")], time=[MIDNIGHT, MIDNIGHT + timedelta(hours=1)])
    with pytest.raises(InputError, match="step"):
        simulate(network, ["a"], model="sir", probability=1, **keywords)


@pytest.mark.parametrize("latent", [-1, 0.5, "soon", "2d"])
def test_a_latent_period_that_cannot_be_is_refused(latent):
    with pytest.raises(InputError, match="latent"):
        simulate([(1, 2)], [1], model="sir", probability=1, latent=latent)


def test_contacts_of_a_trillion_rounds_are_not_stepped_through():
    network = lasting([(0, 1, 1, 10**12), (1, 2, 1, 10**12), (2, 0, 1, 10**12), (2, 3, 10**12, 10**12)])
    keywords = {"model": "sir", "probability": 1, "recovery": 0.5}
    assert simulate(network, [0], rng=1, **keywords).mean == 3
    assert reaches_by_reverse_sets(network, {**keywords, "recovery": 1})[0] >= 2.9
    assert spread(network, [0], count=1).rounds.tolist() == [0, 1, 1, 10**12]


def test_seeds_are_not_chosen_as_if_a_long_contact_kept_an_infection_alive():
    network = lasting([(0, 1, 1, 1000), (1, 0, 1, 1000), (1, 2, 1000, 1000), (1, 3, 1000, 1000)], directed=True)
    keywords = {"model": "sir", "probability": 1, "recovery": 0.5}
    assert not make_model(labelled_graph(network), keywords).offers_reverse_samples
    assert set(choose_seeds(network, budget=3, rng=1, **keywords).seeds) > {2, 3}


def test_the_search_minds_a_latent_period_only_under_a_deadline():
    edges = [("deep", "a"), *(("a", leaf) for leaf in "bc"), ("deep", "d"), *(("d", leaf) for leaf in "ef")]
    network = Network.from_edges(edges + [("wide", leaf) for leaf in "xyz"], directed=True)
    keywords = {"model": "sir", "probability": 1, "rounds": 2}
    assert list(choose_seeds(network, budget=1, rng=1, **keywords).seeds) == ["deep"]
    assert list(choose_seeds(network, budget=1, rng=1, latent=1, **keywords).seeds) == ["wide"]
    assert simplest(make_model(labelled_graph(network), keywords | {"latent": 1, "rounds": None})).is_one_enough


@pytest.mark.parametrize("repeats", ["max", "sum"])
@pytest.mark.parametrize("seed", range(25))
def test_a_neighbour_weighs_what_its_contacts_so_far_as_a_believer_weigh(repeats, seed):
    rng = random.Random(seed)
    firsts = [rng.randint(1, ROUNDS) for _ in range(12)]
    spells = [(*rng.sample(NODES, 2), first, first + rng.choice([0, 0, seed % 4])) for first in firsts]
    weights = [rng.choice(["0", "0.1", "0.7", "1"]) for _ in spells]
    count, merge = rng.choice(["0.8", "1", "1.4"]), {"max": max, "sum": sum}[repeats]

    rounds, support, met = {0: 0}, dict.fromkeys(NODES, 0), defaultdict(dict)
    for now in range(1, 2 * ROUNDS):
        for row, (*pair, first, last) in enumerate(spells):
            for a, b in (pair, pair[::-1]):
                if first <= now <= last and a in rounds:
                    met[a, b][row] = Fraction(weights[row])
        for node in set(NODES) - set(rounds):
            support[node] = sum(merge(own.values()) for (_, b), own in met.items() if b == node)
        rounds = {node: now for node in NODES if support[node] >= Fraction(count)} | rounds

    cascade = spread(lasting(spells, weight=list(map(float, weights)), repeats=repeats), [0], count=count)
    assert cascade.rounds.tolist() == [rounds.get(node, -1) for node in NODES]
    assert cascade.support.tolist() == [float(support[node]) for node in NODES]
    for node in set(rounds) - {0}:
        assert f"weighed {float(support[node]):g} out of" in cascade.why(node)
        assert "Convinced on meeting" in cascade.why(node)


@pytest.mark.parametrize(("repeats", "chance"), [("max", 2 / 4), ("sum", 3 / 4)])
def test_an_edge_is_enough_only_from_some_of_its_contacts_on(repeats, chance):
    spells = [(0, 1, now, now) for now in (1, 2, 3, 4)]
    network = lasting(spells, directed=True, weight=[1, 5, 2, 2], repeats=repeats)
    model = make_model(labelled_graph(network), {"count": 4})
    assert model.edge_chances().tolist() == [chance]
    assert not model.is_one_enough


def timed_karate():
    rng = random.Random(1)
    pairs = list(nx.karate_club_graph().edges) * 4
    return Network.from_edges(pairs, time=[rng.randint(1, 40) for _ in pairs], step=1)


@pytest.mark.parametrize(
    ("is_timed", "keywords"),
    [
        (False, {"model": "linear"}),
        (False, {"model": "independent", "probability": 0.3, "rounds": 3}),
        (False, {"threshold": "uniform(0,0.6)"}),
        (False, {"model": "sir", "probability": 0.2, "recovery": 0.4, "latent": 3}),
        (True, {"model": "sir", "probability": 0.7, "recovery": 0.1, "latent": 2}),
        (True, {"count": "uniform(0,2)"}),
    ],
)
def test_all_tables_of_one_result_agree(is_timed, keywords, kernel):
    graph = nx.karate_club_graph()
    network = timed_karate() if is_timed else Network.from_edges(list(graph.edges))
    result = simulate(network, random_seeds=2, blocked=[5], runs=300, rng=3, jobs=2, **keywords)
    runs, events, sizes = result.by_run().to_dict(), result.events().to_dict(), result.sizes().to_dict()
    assert (
        events == simulate(network, random_seeds=2, blocked=[5], runs=300, rng=3, jobs=1, **keywords).events().to_dict()
    )
    assert Counter(runs["reached"]) == dict(zip(sizes["size"], sizes["runs"], strict=True))
    assert Counter(events["run"]) == dict(zip(runs["run"], runs["reached"], strict=True))
    assert [events["node"].count(node) / 300 for node in result.nodes] == result.probabilities.tolist()
    curve = result.by_round().to_dict()
    assert [sum(own <= now for own in events["round"]) / 300 for now in curve["round"]] == curve["mean"]

    rounds = defaultdict(dict)
    for run, node, now, source in zip(*events.values(), strict=True):
        assert (source is None) == (now == 0)
        if source is not None:
            assert graph.has_edge(source, node)
            assert rounds[run][source] < now
        rounds[run][node] = now
    assert [max(own.values()) for own in rounds.values()] == runs["last_round"]
    if "latent" not in keywords:
        assert [max(Counter(own.values()).values()) for own in rounds.values()] == runs["peak"]


@pytest.mark.parametrize("rng", range(5))
@EITHER_KERNEL
def test_the_peak_of_a_run_is_that_of_its_spreaders(rng, kernel):
    keywords = {"model": "sir", "probability": 0.3, "recovery": 0.2, "latent": 2}
    network = timed_karate() if rng % 2 else list(nx.karate_club_graph().edges)
    result = simulate(network, [0, 33], runs=1, rng=rng, **keywords)
    spreading, run = result.by_round().to_dict()["spreading"], result.by_run().to_dict()
    assert (run["peak"], run["peak_round"]) == ([max(spreading)], [spreading.index(max(spreading))])


def test_of_two_tellers_in_one_round_each_is_the_source_as_often(kernel):
    events = simulate(
        [("a", "c"), ("b", "c")], ["a", "b"], model="independent", probability=1, runs=RUNS, rng=1
    ).events()
    assert events.to_dict()["source"].count("a") / RUNS == pytest.approx(0.5, abs=CLOSE)


def test_the_groups_add_up_to_the_mean_of_very_many_runs():
    result = simulate([(1, 2), (2, 3)], [1], runs=150_000, rng=1)
    assert sum(result.by_group(["a", "b", "b"]).to_dict()["mean"]) == pytest.approx(result.mean, rel=1e-9)


def test_the_events_of_one_run_feed_walk(command, saved):
    sir = ["--model", "sir", "--probability", 1, "--latent", 1, "--seeds", "a", "--runs", 1]
    chain = saved("a b\nb c\n", "chain.txt")
    assert command("simulate", chain, *sir, "--by-run").rows[1] == ["1", "3", "3", "3", "4"]
    events = command("simulate", chain, *sir, "--events").out
    assert events == "run,node,round,source\n1,a,0,\n1,b,1,a\n1,c,3,b\n"
    walked = command("walk", saved(events, "events.csv"), "--count", "--subtree")
    assert walked.rows[1:] == [["a", "3"], ["b", "2"], ["c", "1"]]
    assert "note" not in walked.err


def test_an_outbreak_is_drawn_as_its_infectious_over_days():
    figure = pytest.importorskip("matplotlib.figure").Figure()
    network = lasting([(0, 1, 1, 240), (1, 2, 1, 240)])
    result = simulate(network, [0], model="sir", probability=0.1, latent="1d", recovery="4d", runs=50, rng=1)
    ax = plot(result.by_round(), ax=figure.add_subplot())
    assert (ax.get_xlabel(), ax.get_ylabel()) == ("days since the start", "infectious, of 4")
