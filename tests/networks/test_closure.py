"""The incremental cascade, against running the cascade again by brute force after every change."""

import itertools
import random

import numpy as np
import pytest

from knockon import Network
from knockon._data.facade import record_of
from knockon._kernels.closure import Closure
from knockon._kernels.subsets import try_all
from tests.inputs import REPEATS_ARE_MEANT, arcs_of
from tests.oracles import round_by_round

pytestmark = REPEATS_ARE_MEANT
NODES = range(14)


class Case:
    def __init__(self, seed, blocking):
        self.rng = rng = random.Random(seed)
        edges = [(*rng.sample(NODES, 2), rng.choice([0, 1, 2, 3])) for _ in range(rng.randint(14, 50))]
        network = Network.from_edges(edges, nodes=NODES, directed=seed % 2, weight=seed % 4 > 1)
        self.arcs = arcs_of(network)
        self.needed = np.array([rng.randint(1, 3) for _ in NODES])
        self.worth = np.array([rng.randint(1, 9) for _ in NODES]) * (-1 if blocking else 1)
        self.seeds = rng.sample(NODES, 3 if blocking else 1)
        self.free = [node for node in NODES if node not in self.seeds]
        self.blocking = blocking
        lists = record_of(network).graph.outgoing
        self.closure = Closure(lists, self.needed, self.worth, np.int32(self.seeds), blocking)

    def believers(self, chosen):
        seeds, blocked = (self.seeds, chosen) if self.blocking else ([*self.seeds, *chosen], [])
        return set(round_by_round(NODES, self.arcs, seeds, lambda at, support, _: support >= self.needed[at], blocked))

    def score(self, chosen):
        return sum(self.worth[node] for node in self.believers(chosen))


@pytest.mark.parametrize("blocking", [False, True])
@pytest.mark.parametrize("seed", range(20))
def test_every_change_matches_a_fresh_cascade(seed, blocking):
    case = Case(seed, blocking)
    chosen, stamps = set(), np.empty(len(NODES), np.int64)
    for _ in range(60):
        node = case.rng.choice(sorted(chosen) if len(chosen) > 3 else case.free)
        change = case.closure.release_all if node in chosen else case.closure.choose_all
        change(np.int32([node]))
        chosen ^= {node}

        case.closure.copy_stamps(stamps)
        assert set(np.flatnonzero(stamps)) == case.believers(chosen)
        assert case.closure.score == case.score(chosen)
        for believer in set(np.flatnonzero(stamps)) - chosen - set(case.seeds):
            earlier = [other for other in NODES if 0 < stamps[other] < stamps[believer]]
            assert sum(case.arcs.get((other, believer), 0) for other in earlier) >= case.needed[believer]


@pytest.mark.parametrize("blocking", [False, True])
@pytest.mark.parametrize("seed", range(8))
def test_trying_all_finds_the_best_choice(seed, blocking):
    case, best = Case(seed, blocking), np.empty(seed % 4, np.int32)
    record = max(map(case.score, itertools.combinations(case.free, len(best))))
    assert try_all(case.closure, np.int32(case.free), best) == record == case.score(best.tolist())
