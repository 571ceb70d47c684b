import pickle
import random

import pytest

from knockon import Network, choose_blockers, choose_seeds, simulate, spread
from knockon._data.facade import record_of
from knockon.networks.graph import CSR
from tests.inputs import REPEATS_ARE_MEANT

pytestmark = REPEATS_ARE_MEANT


def random_network(seed):
    rng = random.Random(seed)
    edges = [(*rng.sample(range(30), 2), rng.choice([0, 0.5, 7])) for _ in range(90)]
    return Network.from_edges(edges, nodes=range(30), directed=seed % 2, weight=seed % 4 > 1)


def entries(lists):
    return list(zip(lists.owners.tolist(), lists.neighbours.tolist(), lists.weights_or_ones().tolist(), strict=True))


@pytest.mark.parametrize("seed", range(8))
def test_derived_lists_hold_the_same_edges_in_order(seed):
    graph = record_of(random_network(seed)).graph
    assert entries(graph.sorted_outgoing) == sorted(entries(graph.outgoing))
    assert entries(graph.incoming) == sorted((end, start, weight) for start, end, weight in entries(graph.outgoing))


def test_incoming_lists_are_built_once_and_never_pickled(monkeypatch):
    network = random_network(3)
    size = len(pickle.dumps(network))

    def use():
        simulate(network, [0], runs=5)
        spread(network, [0]).why(1)
        choose_seeds(network, effort=0.01)
        choose_seeds(network, 2, model="linear", effort=0.01)
        choose_blockers(network, range(10), 1, effort=0.01)

    use()
    monkeypatch.delattr(CSR, "transposed")
    use()
    assert len(pickle.dumps(network)) == size
