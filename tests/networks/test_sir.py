"""The SIR model and contacts with times, against stepping through every round and every toss."""

import itertools
import random
import re
from collections import defaultdict
from functools import cache

import networkx as nx
import numpy as np
import pytest

from knockon import InputError, Network, choose_blockers, choose_seeds, compare, simulate, spread
from knockon._parallel import threads
from tests.inputs import EITHER_KERNEL

pytestmark = pytest.mark.filterwarnings("ignore:(the reach is the same|the weights were not used):knockon.Notice")
NODES = range(5)
RUNS = 100_000


def tosses(chances):
    """Each set of the keys that can come up, with its probability."""
    outcomes = [(1.0, frozenset())]
    for key, chance in chances.items():
        heads = [(weight * chance, keys | {key}) for weight, keys in outcomes if chance > 0]
        outcomes = heads + [(weight * (1 - chance), keys) for weight, keys in outcomes if chance < 1]
    return outcomes


def stepped(tries_by_round, seeds, blocked=(), recovery=0, outside=0):
    """After each round, the probability of each pair of believers and spreaders. A try is (from, to, chance)."""
    history = [{(frozenset(seeds), frozenset(seeds)): 1.0}]
    for tries in tries_by_round:
        after = defaultdict(float)
        for (believers, spreaders), weight in history[-1].items():
            escapes = {node: 1 - outside for node in NODES if node not in believers and node not in blocked}
            for source, target, chance in tries:
                if source in spreaders and target in escapes:
                    escapes[target] *= 1 - chance
            for told_weight, told in tosses({node: 1 - escape for node, escape in escapes.items()}):
                for stop_weight, stopped in tosses(dict.fromkeys(spreaders, recovery)):
                    after[believers | told, (spreaders - stopped) | told] += weight * told_weight * stop_weight
        history.append(after)
    return history


def chances(states):
    return np.array([sum(weight for (believers, _), weight in states.items() if node in believers) for node in NODES])


class Case:
    def __init__(self, seed, timed, rounds=5):
        rng = random.Random(seed)
        directed, weighted = rng.random() < 0.5, rng.random() < 0.5
        pairs = list(itertools.combinations(NODES, 2))
        pairs = rng.choices(pairs, k=14) if timed else rng.sample(pairs, 7)
        pairs = [pair[:: rng.choice([1, 1, -1])] for pair in pairs]
        odds = [rng.choice([0, 0.2, 0.7, 1]) if weighted else 0.4 for _ in pairs]
        times = [rng.randint(1, rounds) for _ in pairs]
        timing = {"time": times, "step": 1, "start": 1} if timed else {}
        weight = odds if weighted else None
        self.network = Network.from_edges(pairs, nodes=NODES, directed=directed, weight=weight, **timing)
        self.tries = [[] for _ in range(rounds)]
        for (source, target), chance, time in zip(pairs, odds, times, strict=True):
            for tries in [self.tries[time - 1]] if timed else self.tries:
                tries += [(source, target, chance)] + [(target, source, chance)] * (not directed)
        self.rates = {"recovery": rng.choice([0, 0.3, 1]), "outside": rng.choice([0, 0, 0.05])}
        self.keywords = {"model": "sir", "probability": "weight" if weighted else 0.4, "rounds": rounds, "rng": seed}
        self.keywords |= self.rates
        self.reach = cache(self._reach)

    def _reach(self, seeds, blocked=()):
        return chances(stepped(self.tries, seeds, blocked, **self.rates)[-1]).sum()


@pytest.mark.parametrize("timed", [False, True])
@pytest.mark.parametrize("seed", range(14))
@EITHER_KERNEL
def test_sir_against_every_toss(seed, timed, kernel):
    case = Case(seed, timed)
    blocked = [4] * (seed % 3 == 0)
    history = stepped(case.tries, [0], blocked, **case.rates)
    result = simulate(case.network, [0], blocked=blocked, runs=RUNS, **case.keywords)
    assert result.probabilities == pytest.approx(chances(history[-1]), abs=0.007)
    sizes = dict(zip(*result.sizes().to_dict().values(), strict=True))
    for size in range(6):
        exact = sum(weight for (believers, _), weight in history[-1].items() if len(believers) == size)
        assert sizes.get(size, 0) / RUNS == pytest.approx(exact, abs=0.007)
    round_sums = sum(at * (chances(history[at]) - chances(history[at - 1])) for at in range(1, 6))
    assert np.nan_to_num(result.mean_rounds * result.probabilities) == pytest.approx(round_sums, abs=0.03)
    curve = result.by_round().to_dict()
    for at, states in enumerate(history[: len(curve["round"])]):
        spreading = sum(weight * len(spreaders) for (_, spreaders), weight in states.items())
        assert curve["mean"][at] == pytest.approx(chances(states).sum(), abs=0.02)
        assert curve["spreading"][at] == pytest.approx(spreading, abs=0.02)


def test_recovery_after_one_round_is_independent_cascade():
    graph = nx.barabasi_albert_graph(200, 3, seed=1)
    sir = simulate(graph, [0], model="sir", probability=0.15, recovery=1, runs=20_000, rng=1)
    independent = simulate(graph, [0], model="independent", probability=0.15, runs=20_000, rng=2)
    assert sir.probabilities == pytest.approx(independent.probabilities, abs=0.025)
    assert sir.mean_rounds[:20] == pytest.approx(independent.mean_rounds[:20], rel=0.06)


def test_empty_rounds_cost_nothing():
    options = {"model": "sir", "probability": 1e-9, "rng": 1}
    result = simulate([(0, 1)], [0], runs=20_000, **options)
    assert (result.mean, result.mean_rounds[1]) == (2, pytest.approx(1e9, rel=0.03))
    with pytest.raises(InputError, match="too many to list; give `rounds`"):
        result.by_round()
    assert simulate([(0, 1)], [0], rounds=10**10, runs=50, **options).by_round().to_dict()["mean"][-1] == 2


@pytest.mark.parametrize("timed", [False, True])
def test_one_rng_gives_one_result_on_any_threads(timed, monkeypatch):
    monkeypatch.setattr(threads, "usable_cores", lambda: 3)
    case = Case(1, timed)
    one, three = (simulate(case.network, random_seeds=1, jobs=jobs, runs=5000, **case.keywords) for jobs in (1, 3))
    assert (one.to_dict(), one.by_round().to_dict()) == (three.to_dict(), three.by_round().to_dict())


@pytest.mark.parametrize("timed", [False, True])
@pytest.mark.parametrize("seed", range(5))
def test_seeds_and_blockers_against_every_choice(seed, timed):
    case = Case(seed, timed)
    options = {"effort": 0.1, **case.keywords}
    seeds = choose_seeds(case.network, 2, **options)
    best = max(map(case.reach, itertools.combinations(NODES, 2)))
    assert case.reach(tuple(seeds)) == pytest.approx(best, abs=0.04)
    assert seeds.bound >= best - 1e-9

    def left(blocked):
        return np.mean([case.reach((first,), blocked) for first in NODES if first not in blocked])

    blockers = choose_blockers(case.network, budget=2, random_seeds=1, **options)
    assert left(tuple(blockers)) == pytest.approx(min(map(left, itertools.combinations(NODES, 2))), abs=0.03)
    assert blockers.reached == pytest.approx(left(tuple(blockers)), abs=0.15)
    assert blockers.ranked().to_dict()["total"][-1] == pytest.approx(blockers.reached, abs=0.1)


STARS = nx.disjoint_union_all([nx.star_graph(leaves) for leaves in [*range(3, 23), 60, 80]])
LARGEST_HUBS = [270, 331]


@pytest.mark.parametrize(
    "model",
    [
        {"model": "sir", "probability": 0.2, "recovery": 0.3},
        {"model": "sir", "probability": 0.2, "rounds": 4},
        {"model": "independent", "probability": 0.6},
        {"model": "linear"},
        {"count": 1},
        {"count": "uniform(0,1.2)"},
    ],
)
def test_blockers_against_random_first_cases_under_every_model(model):
    """Nobody can tell the node of second highest degree, so to block it would save little."""
    edges = [*STARS.to_directed().edges, *((499, leaf) for leaf in range(500, 565))]
    network = Network.from_edges(edges, directed=True)
    assert list(choose_blockers(network, budget=2, random_seeds=1, effort=0.3, rng=1, **model)) == LARGEST_HUBS


@pytest.mark.parametrize("probability", [0.2, "weight"])
def test_reverse_sampling_under_sir_bounds_the_true_reach(probability):
    network = Network.from_edges([(*edge, 0.2) for edge in STARS.edges], weight=True)
    chosen = choose_seeds(network, 2, model="sir", probability=probability, recovery=0.3, rng=1)
    exact = 2 + 140 * 0.2 / (1 - 0.8 * 0.7)
    assert list(chosen) == LARGEST_HUBS
    assert exact <= chosen.bound < 1.1 * exact


def test_with_recovery_and_times_a_further_seed_can_do_harm_so_nothing_is_proved():
    contacts = [("a", "b", 1), ("b", "c", 2), *(("c", f"leaf {leaf}", 3) for leaf in range(9))]
    network = Network.from_edges(contacts, directed=True, time=3)
    options = {"model": "sir", "probability": 1, "recovery": 1, "rng": 1}
    assert simulate(network, ["a"], **options).mean > simulate(network, ["a", "c"], **options).mean
    chosen = choose_seeds(network, 2, candidates=["a", "c"], **options)
    assert not chosen.optimal
    assert chosen.bound >= 12


def by_contacts(contacts, needs, seeds, blocked=()):
    """Each believer's round, and who counted for each node. A contact is (from, to, round, weight)."""
    rounds, counted = dict.fromkeys(seeds, 0), defaultdict(dict)
    for now in range(1, 9):
        for source, target, time, weight in contacts:
            if time == now and rounds.get(source, now) < now and target not in rounds:
                counted[target][source] = weight
        doubters = [node for node in counted if node not in rounds and node not in blocked]
        rounds |= {node: now for node in doubters if sum(counted[node].values()) >= needs[node]}
    return rounds, counted


@pytest.mark.parametrize("seed", range(30))
@pytest.mark.filterwarnings("ignore:under a threshold, a pair")
def test_thresholds_along_contacts_against_stepping(seed):
    rng, nodes = random.Random(seed), range(8)
    directed, weighted, deadline = rng.random() < 0.5, rng.random() < 0.5, rng.choice([8, 8, 4])
    rows = [(*rng.sample(nodes, 2), rng.randint(1, 8)) for _ in range(45)]
    weights = [1 + (source + target) % 3 * weighted for source, target, _ in rows]
    timing = {"time": 3, "step": 1, "start": 1}
    network = Network.from_edges(rows, nodes=nodes, directed=directed, weight=weights if weighted else None, **timing)
    contacts = [(*row, weight) for row, weight in zip(rows, weights, strict=True)]
    contacts += [] if directed else [(target, source, *rest) for source, target, *rest in contacts]
    arcs = {(source, target): weight for source, target, _, weight in contacts}
    needs = [sum(weight for (_, target), weight in arcs.items() if target == node) / 3 for node in nodes]
    contacts = [contact for contact in contacts if contact[2] <= deadline]
    rule = {"threshold": "1/3", "rounds": deadline}

    rounds, counted = by_contacts(contacts, needs, [0, 1], [7])
    cascade = spread(network, [0, 1], blocked=[7], **rule)
    assert cascade.rounds.tolist() == [rounds.get(node, -1) for node in nodes]
    assert cascade.support.tolist() == [sum(counted[node].values()) for node in nodes]
    for node in filter(needs.__getitem__, nodes[2:]):
        assert re.search(rf"(had met|weighed) {cascade.support[node]:g} (out )?of", cascade.why(node))

    choices = [some for size in range(9) for some in itertools.combinations(nodes, size)]
    reaches = {some: len(by_contacts(contacts, needs, some)[0]) for some in choices}
    widest, fewest = choose_seeds(network, 2, **rule), choose_seeds(network, **rule)
    assert (widest.reached, widest.optimal) == (max(reaches[some] for some in choices if len(some) == 2), True)
    assert (len(fewest.seeds), fewest.optimal) == (min(len(some) for some in choices if reaches[some] == 8), True)
    lowest = min(len(by_contacts(contacts, needs, [0, 1], [node])[0]) for node in nodes[2:])
    assert choose_blockers(network, [0, 1], 1, **rule).reached == lowest
    assert compare(network, 2, runs=3, **rule).to_dict()["mean"][1] == widest.reached


def test_drawn_thresholds_follow_contacts_too():
    network = Network.from_edges([("a", "c", 1), ("b", "c", 2), ("c", "d", 2)], directed=True, time=3)
    result = simulate(network, ["a", "b"], count="uniform(0,2)", runs=20_000, rng=1)
    assert result.probabilities == pytest.approx([1, 1, 1, 0.25], abs=0.01)
    assert result.mean_rounds[2] == pytest.approx(1.5, abs=0.02)


def test_groups_keep_their_own_contacts():
    rows = [(0, 1, 1), (1, 2, 2), (2, 3, 3), (5, 4, 1), (4, 3, 2)]
    with pytest.warns(match="left out 1 edge"):
        chosen = choose_seeds(Network.from_edges(rows, time=3, directed=True), 1, count=1, by=[0, 0, 0, 1, 1, 1])
    assert (list(chosen), chosen.reached) == ([0, 5], 6)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ({"model": "sir"}, "needs a `probability`"),
        ({"model": "sir", "probability": 0.1, "outside": 0.1}, "give `rounds`"),
        ({"model": "sir", "probability": 0.1, "recovery": 2}, "from 0 to 1"),
        ({"model": "sir", "probability": 0.1, "recovery": "8h"}, "needs contacts with `time`"),
        ({"model": "independent", "recovery": 0.5}, "needs model='sir'"),
        ({"rounds": "2d"}, "needs contacts with `time`"),
    ],
)
def test_refusals(arguments, cause):
    with pytest.raises(InputError, match=cause):
        simulate([(0, 1)], [0], **arguments)


def test_outside_influence_needs_no_seeds():
    result = simulate(nx.empty_graph(100), model="sir", probability=0, outside=0.1, rounds=3, rng=1)
    assert result.interval[0] < 100 * (1 - 0.9**3) < result.interval[1]


BRIEF = {"model": "sir", "probability": 1, "recovery": 1, "rng": 1}


def test_a_seed_that_does_harm_is_left_out_even_if_it_is_free():
    """As a seed, b has stopped before it meets the others."""
    network = Network.from_edges([("a", "b"), ("b", "c"), ("b", "d"), ("b", "e")], time=[1, 2, 2, 2])
    assert list(choose_seeds(network, budget=2, candidates=["a", "b"], **BRIEF)) == ["a"]
    assert list(choose_seeds(network, budget=1, cost=dict.fromkeys("acde", 1) | {"b": 0}, **BRIEF)) == ["a"]
    with pytest.raises(InputError, match="fewer of them may reach more"):
        choose_seeds(network, reach="80%", candidates=["a", "b"], **BRIEF)


def test_a_blocker_that_does_harm_is_left_out_or_shows_a_loss():
    """Without a, b hears later, and still spreads when it meets four others."""
    contacts = [("s", "a", 1), ("s", "x", 1), ("x", "y", 2), ("a", "b", 2), ("y", "b", 3)]
    network = Network.from_edges(contacts + [("b", other, 4) for other in "cdef"], time=3)
    assert list(choose_blockers(network, ["s"], 1, candidates=["a"], **BRIEF)) == []
    ranked = choose_blockers(network, ["s"], 2, **BRIEF).ranked().to_pandas()
    assert ranked.gain.tolist() == (-np.diff([5, *ranked.total])).tolist()
