"""Seeds under a deadline, as a covering problem, against trying every set."""

import math
import random
from dataclasses import replace

import networkx as nx
import numpy as np
import pytest

from benchmarks.ablation import without
from knockon import choose_seeds, spread
from knockon.choosing import cover
from knockon.choosing.bounds.covering import DeadlineRows, linear_bound
from knockon.choosing.cover import CoverCore, is_cover, rows_for
from knockon.choosing.effort import Effort
from knockon.choosing.objective import Cheapest
from knockon.choosing.oracles.factory import with_exact_oracle
from knockon.choosing.problem import Problem
from knockon.choosing.solvers import row_weighting
from knockon.choosing.solvers.degree import EnoughByDegree
from knockon.choosing.solvers.row_weighting import RowWeighting
from knockon.networks.rule import Needed
from tests.networks.test_bounds import Small, bound, run

pytestmark = pytest.mark.filterwarnings("ignore:edge attribute .w. was not used:knockon.Notice")
KINDS = ["one round", "one neighbour", "all neighbours", "another deadline"]


class Timed(Small):
    """With a deadline, costs, and perhaps a seed and a node that is no candidate. It lists all `solutions`."""

    def __init__(self, seed, kind):
        super().__init__(seed)
        rng, totals = self.rng, self.model.graph.totals.tolist()
        self.rounds = 1 if kind == "one round" else rng.choice([1, 2, 3] if kind == "all neighbours" else [2, 3])
        self.rounds = min(self.rounds, self.nodes - 1)  # any more would be no deadline
        if kind in ("one neighbour", "all neighbours"):
            self.needs = [max(total, 1) if kind == "all neighbours" else 1 for total in totals]
        model = replace(self.model, rounds=self.rounds, needed=Needed(np.array(self.needs)))
        seeds, barred = [0][: rng.random() < 0.3], [1][: rng.random() < 0.3]
        if not self.all_believe(set(range(self.nodes)) - set(barred)):
            barred = []
        candidates = [node for node in range(self.nodes) if node not in seeds + barred]
        costs = np.array([rng.randint(0, 6) if seed % 2 else 1 for _ in totals])
        ids = np.array(candidates, np.int32), np.array(seeds, np.int32)
        problem = Problem(model, Cheapest(target=self.nodes), ids[0], costs, np.ones_like(costs), ids[1])
        self.problem = with_exact_oracle(problem)
        self.choices = [some for some in self.sets() if set(some) <= set(candidates)]
        self.solutions = {some for some in self.choices if self.all_believe({*some, *seeds})}
        self.cheapest = min(costs[list(some)].sum() for some in self.solutions)

    def all_believe(self, believers):
        for _ in range(self.rounds):
            support = [0] * self.nodes
            for source, target, weight in self.arcs:
                support[target] += weight * (source in believers)
            believers = believers | {node for node in range(self.nodes) if support[node] >= self.needs[node]}
        return len(believers) == self.nodes


@pytest.mark.parametrize("kind", KINDS)
def test_every_solution_meets_the_rows_and_in_a_cover_nothing_else_does(kind):
    covers = 0
    for seed in range(100):
        timed = Timed(seed, kind)
        problem, everyone = timed.problem, np.arange(timed.nodes, dtype=np.int32)
        rows, has_all = rows_for(problem.model, everyone, Effort())
        meeting = {
            some
            for some in timed.choices
            if (rows.supplies(np.isin(everyone, [*some, *problem.seeds])) >= rows.needs).all()
        }
        assert has_all
        assert meeting == timed.solutions if is_cover(problem.model) else meeting >= timed.solutions, seed
        covers += is_cover(problem.model)
    assert covers == 100 if kind in ("one round", "one neighbour") else 0 < covers < 100


@pytest.mark.parametrize("kind", KINDS)
def test_no_bound_passes_the_optimum(kind):
    exact = 0
    for seed in range(100):
        timed = Timed(seed, kind)
        found = bound(DeadlineRows(), timed.problem)
        assert found <= timed.cheapest, seed
        exact += found == timed.cheapest
    assert exact > 60


@pytest.mark.parametrize("has_program", [True, False])
@pytest.mark.parametrize("kind", KINDS[:3])
def test_the_optimum_is_found_and_the_program_proves_it(kind, has_program, monkeypatch):
    monkeypatch.setattr(row_weighting, "suits_a_program", lambda cover, work: has_program)
    for seed in range(100):
        timed = Timed(seed, kind)
        if is_cover(timed.problem.model):
            start = run(EnoughByDegree(), timed.problem)
            found = RowWeighting()(timed.problem, start, Effort(1e7 if has_program else 1e5))
            assert tuple(sorted(found.nodes.tolist())) in timed.solutions, seed
            assert found.bound <= found.value == timed.cheapest, seed
            assert found.optimal or not has_program, seed


def test_the_reductions_alone_dominate_a_long_path():
    chosen = choose_seeds(nx.path_graph(random.Random(1).sample(range(30_000), 30_000)), count=1, rounds=2)
    assert (len(chosen.seeds), chosen.optimal) == (30_000 // 5, True)


def test_the_linear_bound_is_near_that_of_the_linear_program():
    model = choose_seeds(nx.cycle_graph(300), count=1, rounds=1)._record.problems[0].model
    problem = Problem.plain(model, Cheapest(target=300))
    core = CoverCore.of(problem, rows_for(model, problem.candidates, Effort())[0], Effort())
    assert linear_bound(core, Effort()) == 100


def test_rows_that_do_not_fit_come_in_batches(monkeypatch):
    network = nx.random_geometric_graph(300, 0.09, seed=1)
    whole = choose_seeds(network, count=1, rounds=4, rng=1)
    monkeypatch.setattr(cover, "_MOST_ENTRIES", 0)
    in_batches = choose_seeds(network, count=1, rounds=4, rng=1)
    assert whole.optimal
    assert (len(in_batches.seeds), in_batches.optimal) == (len(whole.seeds), True)


def test_free_seeds_are_taken_only_where_they_are_needed():
    network = nx.disjoint_union_all([nx.star_graph(5)] * 30)
    chosen = choose_seeds(network, count=1, rounds=1, cost=[int(node > 5 and node % 6 > 0) for node in network])
    assert (len(chosen.seeds), chosen.cost) == (30, 0)


def test_a_hidden_vertex_cover_is_found():
    """Cliques with random edges between them, which spare the first node of each."""
    cliques, size, rng = 15, 8, random.Random(1)
    network = nx.disjoint_union_all([nx.complete_graph(size)] * cliques)
    pairs = (rng.sample(range(cliques * size), 2) for _ in range(1500))
    network.add_edges_from((one, other) for one, other in pairs if one % size or other % size)
    chosen = choose_seeds(network, threshold=1, rng=1, effort=0.1)
    assert len(chosen.seeds) == cliques * (size - 1)


def test_one_rng_gives_one_result_on_any_number_of_threads():
    network = nx.random_regular_graph(4, 120, seed=1)
    one, two = (choose_seeds(network, count=1, rounds=1, rng=3, jobs=jobs) for jobs in (1, 2))
    assert (list(one), one.bound) == (list(two), two.bound)
    assert spread(network, one, count=1, rounds=1).reached == 120


def test_another_deadline_gets_a_bound_from_the_rows():
    network = nx.watts_strogatz_graph(400, 4, 0.1, seed=1)
    chosen = choose_seeds(network, rounds=2, rng=1, effort=0.2)
    with without("DeadlineRows"):
        assert chosen.bound >= math.ceil(1.5 * choose_seeds(network, rounds=2, rng=1, effort=0.2).bound)
