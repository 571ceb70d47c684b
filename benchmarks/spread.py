"""One cascade beside CyNetDiff, and file to CSV beside NetworkX's reader. Run with `make bench-spread`."""

import array
import sys

import numpy as np
from cynetdiff.models import LinearThresholdModel
from scipy import sparse

import knockon
from benchmarks.harness import KNOCKON, WORK, beside, calls_in_turn, duration, in_turn, print_header, print_row
from knockon.practice.shapes import generated

NODES, EDGES, SEEDS = 200_000, 1_000_000, 60_000


def random_edges() -> np.ndarray:
    return generated("rumor", "random", NODES, rng=1).pairs - 1


def main() -> None:
    rng = np.random.default_rng(1)
    edges = random_edges()
    seeds = rng.choice(np.unique(edges), SEEDS, replace=False).tolist()
    network = knockon.Network.from_edges(edges)

    matrix = sparse.csr_array((np.ones(EDGES), edges.T), (NODES, NODES))
    matrix += matrix.T
    model = LinearThresholdModel(array.array("I", matrix.indptr[:-1]), array.array("I", matrix.indices))
    model.set_seeds(seeds)

    def peer() -> None:
        """Its usual run, with random thresholds, which takes less time than one with fixed thresholds."""
        model.reset_model()
        model.advance_until_completion()

    # Just under a half, so that its sums of floats do not miss ties and the answers can be compared.
    model._assign_thresholds(array.array("f", [0.4999]) * NODES)
    model.advance_until_completion()
    cascade = knockon.spread(network, seeds)
    if set(cascade.nodes[cascade.rounds >= 0].tolist()) != set(model.get_activated_nodes()):
        sys.exit("the believers differ")
    calls = {
        "`spread`": lambda: knockon.spread(network, seeds).rounds,
        "`Network.from_edges` and `spread`": lambda: knockon.spread(knockon.Network.from_edges(edges), seeds).rounds,
        "peer": peer,
    }
    times = calls_in_turn(calls, 15)
    theirs = times.pop("peer")
    print_header("Job", "knockon", "Peer", "Peer's time")
    for job, ours in times.items():
        print_row(job, duration(ours), "one CyNetDiff run", beside(ours, theirs))

    WORK.mkdir(parents=True, exist_ok=True)
    np.savetxt(WORK / "edges.txt", edges, "%d")
    np.savetxt(WORK / "seeds.txt", seeds, "%d")
    commands = {
        "knockon": [KNOCKON, "spread", f"{WORK}/edges.txt", "--seeds-file", f"{WORK}/seeds.txt"],
        "peer": [sys.executable, "-c", f"import networkx; networkx.read_edgelist('{WORK}/edges.txt')"],
    }
    cost, peer_cost = in_turn(commands, 5).values()
    ratio = beside(cost.seconds, peer_cost.seconds)
    print_row("`knockon spread`, file to CSV", duration(cost.seconds), "a process that calls `read_edgelist`", ratio)


if __name__ == "__main__":
    main()
