"""Reductions and bounds under a fixed rule, against trying every set."""

import random
from itertools import combinations

import highspy
import networkx as nx
import numpy as np
import pytest

from knockon import InputError, Network, choose_blockers, choose_seeds
from knockon._data.facade import record_of
from knockon.choosing.action import BLOCKING
from knockon.choosing.bounds.counting import EdgeCount, SureBelievers
from knockon.choosing.bounds.cuts import Forts, PieceSolver
from knockon.choosing.bounds.disjoint_forts import DisjointForts
from knockon.choosing.effort import Effort
from knockon.choosing.objective import Cheapest, LowestReach, WidestReach
from knockon.choosing.oracles.factory import with_exact_oracle
from knockon.choosing.problem import Problem
from knockon.choosing.solvers.cutting_planes import CuttingPlanes
from knockon.choosing.solvers.degree import EnoughByDegree
from knockon.choosing.solvers.reductions import Core
from knockon.networks.models.threshold import ThresholdModel
from knockon.networks.rule import Needed

pytestmark = pytest.mark.filterwarnings("ignore:edge attribute .w. was not used:knockon.Notice")


class Small:
    """A random network of up to nine nodes, which may be directed and weighted, and the reach of every set of seeds."""

    def __init__(self, seed):
        self.rng = rng = random.Random(seed)
        self.nodes = rng.randint(2, 9)
        drawn = nx.gnp_random_graph(self.nodes, rng.uniform(0.2, 0.9), seed, directed=rng.random() < 0.4)
        heaviest = rng.choice([1, 1, 4])
        for _, _, edge in drawn.edges(data=True):
            edge["w"] = rng.randint(1, heaviest)
        self.arcs = list(drawn.to_directed().edges(data="w"))
        totals = [sum(weight for _, target, weight in self.arcs if target == node) for node in range(self.nodes)]
        self.needs = [rng.randint(1, total + 1) for total in totals]
        network = Network.from_networkx(drawn, weight="w" if heaviest > 1 and self.arcs else None)
        self.model = ThresholdModel(record_of(network).graph, None, Needed(np.array(self.needs)))

    def believers(self, seeds, blocked=()):
        believers = set(seeds)
        while True:
            support = [0] * self.nodes
            for source, target, weight in self.arcs:
                support[target] += weight * (source in believers)
            tipped = {node for node in range(self.nodes) if support[node] >= self.needs[node]} - set(blocked)
            if tipped <= believers:
                return believers
            believers |= tipped

    def sets(self, most=9):
        return (chosen for size in range(most + 1) for chosen in combinations(range(self.nodes), size))

    def optimum(self):
        return next(len(seeds) for seeds in self.sets() if len(self.believers(seeds)) == self.nodes)


def bound(method, problem):
    problem = with_exact_oracle(problem)
    with Effort().searching("", problem.graph) as effort:
        return method(problem, effort)


def run(solver, problem, start=None):
    problem = with_exact_oracle(problem)
    with Effort().searching("", problem.graph) as effort:
        return solver(problem, start or problem.unsolved(), effort)


@pytest.mark.parametrize("first", range(0, 2000, 500))
def test_no_bound_passes_the_optimum_and_reductions_keep_it(first):
    exact = 0
    for seed in range(first, first + 500):
        small = Small(seed)
        problem, optimum = Problem.plain(small.model, Cheapest(target=small.nodes)), small.optimum()
        tightest = max(bound(EdgeCount(), problem), bound(DisjointForts(), problem))
        assert tightest <= optimum, seed
        exact += tightest == optimum
        core = Core.of(problem).without_small_components(10**7, Effort())
        assert (len(core.members), len(core.sure), len(small.believers(core.sure))) == (0, optimum, small.nodes), seed
        assert PieceSolver(problem).least_seeds(problem.candidates, 10**7, Effort()) == optimum, seed
    assert exact > 300


def test_every_solution_satisfies_every_fort():
    levels = set()
    for seed in range(200):
        small = Small(seed)
        forts = Forts(Problem.plain(small.model, Cheapest(target=small.nodes)))
        solutions = [set(seeds) for seeds in small.sets() if len(small.believers(seeds)) == small.nodes]
        for cut in forts.find(np.zeros(small.nodes), 0, 1, 1e6, Effort()):
            assert min(len(seeds.intersection(cut.members)) for seeds in solutions) >= cut.seeds, seed
            levels.add(cut.seeds)
    assert levels >= {1, 2, 3}


def test_cutting_planes_prove_the_optimum_at_any_costs():
    for seed in range(60):
        small = Small(seed)
        costs = np.array([small.rng.randint(0, 5) for _ in range(small.nodes)])
        everyone, ones = np.arange(small.nodes, dtype=np.int32), np.ones(small.nodes, np.int64)
        problem = Problem(small.model, Cheapest(target=small.nodes), everyone, costs, ones, wants_proof=True)
        cheapest = min(costs[list(seeds)].sum() for seeds in small.sets() if len(small.believers(seeds)) == small.nodes)
        found = run(CuttingPlanes(), problem, run(EnoughByDegree(), problem))
        assert (found.value, found.bound) == (cheapest, cheapest), seed


def test_bounds_for_budgets_targets_and_blockers():
    tighter = 0
    for seed in range(300):
        small = Small(seed)
        costs, values = (np.array([small.rng.randint(0, 3) for _ in range(small.nodes)]) for _ in range(2))
        everyone, budget = np.arange(small.nodes, dtype=np.int32), small.rng.randint(0, 3)
        outcomes = [(costs[list(seeds)].sum(), values[list(small.believers(seeds))].sum()) for seeds in small.sets()]

        widest = bound(DisjointForts(), Problem(small.model, WidestReach(budget), everyone, costs, values))
        assert widest >= max(value for cost, value in outcomes if cost <= budget), seed
        target = small.rng.randint(0, values.sum())
        cheapest = bound(DisjointForts(), Problem(small.model, Cheapest(target=target), everyone, costs, values))
        assert cheapest <= min(cost for cost, value in outcomes if value >= target), seed

        blocking = Problem(
            small.model, LowestReach(budget), everyone[2:], costs, values, seeds=everyone[:2], action=BLOCKING
        )
        affordable = [some for some in small.sets() if min(some, default=2) >= 2 and costs[list(some)].sum() <= budget]
        lowest = bound(SureBelievers(), blocking)
        assert lowest <= min(values[list(small.believers([0, 1], some))].sum() for some in affordable), seed
        tighter += np.array([widest < values.sum(), cheapest > 0, lowest > values[:2].sum()])
    assert min(tighter) > 10


@pytest.mark.parametrize(
    ("network", "rule", "seeds"),
    [
        (nx.path_graph(20_001), {"count": 2}, 10_001),
        (nx.balanced_tree(3, 8), {"threshold": 1}, 2460),
        (nx.convert_node_labels_to_integers(nx.grid_2d_graph(40, 40)), {"count": 2}, 40),
        (nx.disjoint_union_all([nx.petersen_graph()] * 300), {}, 900),
        (nx.complete_graph(120), {}, 60),
    ],
    ids=["path", "tree", "grid", "components", "clique"],
)
def test_plain_shapes_are_proved_by_default(network, rule, seeds):
    chosen = choose_seeds(network, **rule)
    assert (len(chosen.seeds), chosen.optimal) == (seeds, True)


def test_a_proof_raises_the_bound_and_the_summary_gives_it():
    ring = Network.from_networkx(nx.watts_strogatz_graph(200, 4, 0.1, seed=1))
    cheap, strong = (choose_seeds(ring, rng=1, prove=prove) for prove in (False, True))
    assert cheap.bound < strong.bound <= min(len(cheap.seeds), len(strong.seeds))
    assert f"at least {cheap.bound} are needed" in cheap.summary()


def test_highs_starts_no_threads_beyond_jobs(monkeypatch):
    solvers, make = [], highspy.Highs
    monkeypatch.setattr(highspy, "Highs", lambda: solvers.append(make()) or solvers[-1])
    choose_seeds(nx.watts_strogatz_graph(200, 4, 0.1, seed=1), rng=1, prove=True, jobs=1, effort=0.1)
    assert {solver.getOptions().threads for solver in solvers} == {1}


def test_a_proof_counts_from_the_seeds_that_exist(command, saved):
    edges = "".join(f"{a} {b}\n" for a, b in nx.cycle_graph(100).edges)
    result = command("choose-seeds", saved(edges), "--count", 2, "--prove", "--already", saved("0\n1\n", "have"))
    assert "With 49 added to the 2 given" in result.err
    assert "proved the smallest" in result.err


@pytest.mark.parametrize("options", [{"budget": 1}, {"reach": "50%"}, {"reach": "100%", "model": "linear"}])
def test_a_proof_is_for_reaching_everyone(options):
    with pytest.raises(InputError, match="reach every node under a fixed rule"):
        choose_seeds(nx.path_graph(4), prove=True, **options)


def test_blockers_get_a_bound():
    chosen = choose_blockers(nx.star_graph(300), [0], 40)
    assert (chosen.reached, chosen.optimal) == (261, True)
