"""`simulate` and budgeted choices beside PyNetIM and the nodes of highest degree.

Run with `make bench-influence DATA=folder`. The folder holds networks/, with the SNAP files named below.
"""

import sys
import warnings
from functools import partial
from pathlib import Path

import networkx as nx
import numpy as np
import pynetim

import knockon
from benchmarks.harness import KNOCKON, WORK, beside, calls_in_turn, duration, print_header, print_row, run
from benchmarks.spread import random_edges

FILES = {"facebook": "facebook_combined.txt", "GrQc": "ca-GrQc.txt"}


def load(path: Path) -> tuple[knockon.Network, pynetim.IMGraph]:
    graph = nx.convert_node_labels_to_integers(nx.read_edgelist(path))
    graph.remove_edges_from(list(nx.selfloop_edges(graph)))
    arcs = list(graph.to_directed().edges)
    peer = pynetim.IMGraph(arcs, [1 / graph.degree[target] for _, target in arcs], renumber=False)
    return knockon.Network.from_networkx(graph), peer


def simulation(network: knockon.Network, peer: pynetim.IMGraph) -> None:
    seeds = network.top(50).tolist()
    ours = partial(knockon.simulate, network, seeds, rng=1)
    theirs = partial(pynetim.LinearThresholdModel(peer, set(seeds)).run_monte_carlo_diffusion, 1000, 1)
    print(
        f"\nMean reach of facebook's top 50: {ours(runs=100_000).mean:.1f}; PyNetIM's, over 1,000 runs: {theirs():.1f}"
    )
    print_header("Job", "Time", "Against", "Its time")
    times = calls_in_turn({"ours": partial(ours, jobs=1), "theirs": theirs}, 5)
    print_row("1,000 runs, one thread", duration(times["ours"]), "PyNetIM", beside(*times.values()))
    times = calls_in_turn({str(jobs): partial(ours, runs=50_000, jobs=jobs) for jobs in (2, 1)}, 5)
    print_row("50,000 runs, two threads", duration(times["2"]), "one thread", beside(*times.values()))
    calls = {}
    for nodes in (1_000_000, 10_000):
        ring = knockon.Network.from_edges(np.column_stack([np.arange(nodes), np.roll(np.arange(nodes), 1)]))
        calls[str(nodes)] = partial(knockon.simulate, ring, [0], runs=10**7, rng=1, jobs=1)
    times = calls_in_turn(calls, 3)
    job = "10,000,000 runs from one seed on a ring of 1,000,000"
    print_row(job, duration(times["1000000"]), "a ring of 10,000", beside(*times.values()))


def random_thresholds(name: str, network: knockon.Network, peer: pynetim.IMGraph) -> None:
    calls = {
        "ours": lambda: knockon.choose_seeds(network, 20, random_thresholds=True, rng=1, jobs=1).seeds,
        "theirs": lambda: pynetim.IMMAlgorithm(peer, "LT", epsilon=0.1, random_seed=1).run(20),
    }
    ours, theirs = (knockon.simulate(network, call(), runs=100_000, rng=2).mean for call in calls.values())
    times = calls_in_turn(calls, 5)
    reach = f"{theirs:.1f} ({ours / theirs:.1%})"
    print_row(name, f"{ours:.1f}", reach, duration(times["ours"]), beside(*times.values()))


def fixed_rule(name: str, network: knockon.Network) -> None:
    top = network.top(220)
    blockers = knockon.choose_blockers(network, top[:200], 20, rng=1)
    chosen, plain = knockon.choose_seeds(network, 20, rng=1).reached, knockon.spread(network, top[:20]).reached
    plain_blocked = knockon.spread(network, top[:200], blocked=top[200:]).reached
    print_row(name, chosen, plain, blockers.reached_before, blockers.reached, plain_blocked)


def main(folder: Path) -> None:
    warnings.simplefilter("ignore", knockon.Notice)
    networks = {name: load(folder / "networks" / file) for name, file in FILES.items()}
    simulation(*networks["facebook"])
    print_header("Network", "Mean reach", "IMM's", "Time", "IMM's time")
    for name, pair in networks.items():
        random_thresholds(name, *pair)
    print_header(
        "Network", "20 chosen seeds", "Top 20", "Top 200", "With 20 chosen blockers", "With the next 20 blocked"
    )
    for name, (network, _) in networks.items():
        fixed_rule(name, network)

    WORK.mkdir(parents=True, exist_ok=True)
    np.savetxt(WORK / "edges.txt", random_edges(), "%d")
    cost = run([KNOCKON, "choose-seeds", str(WORK / "edges.txt"), "--rng", "1"], stdout=WORK / "output")
    size = len((WORK / "output").read_text().split()) - 1
    print(f"\n1,000,000 random edges: {size:,} seeds in {duration(cost.seconds)} and {cost.megabytes:.0f} MB")


if __name__ == "__main__":
    main(Path(sys.argv[1]) if len(sys.argv) == 2 else sys.exit(__doc__))
