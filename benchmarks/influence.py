"""The random models beside CyNetDiff and PyNetIM: simulating, and choosing seeds.

Run with `make bench-influence DATA=folder`. The folder holds networks/, with the files named below.
"""

import sys
import warnings
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import networkx as nx
import numpy as np
import pynetim
from cynetdiff.utils import networkx_to_ic_model, networkx_to_lt_model

import knockon
from benchmarks.harness import KNOCKON, WORK, beside, calls_in_turn, duration, print_header, print_row, run
from benchmarks.spread import random_edges

FILES = {"NetHEPT": ("NetHEPT.txt", True), "facebook": ("facebook_combined.txt", False)}
SEEDS = 50
RUNS = 1000  # that are timed
COMPARED_RUNS = 10_000
JUDGING_RUNS = 100_000
MOST_ERRORS = 4  # standard errors by which two means may differ


@dataclass(frozen=True)
class Case:
    """One network for every program. Each edge's chance is its share of its target's neighbours."""

    name: str
    network: knockon.Network
    graph: nx.DiGraph
    im_graph: pynetim.IMGraph

    @classmethod
    def load(cls, folder: Path, name: str) -> "Case":
        file, directed = FILES[name]
        read = knockon.spread(knockon.read_network(folder / "networks" / file, directed=directed), []).to_networkx()
        graph = nx.DiGraph(nx.convert_node_labels_to_integers(read))
        for _, target, edge in graph.edges(data=True):
            edge["activation_prob"] = edge["influence"] = 1 / graph.in_degree[target]
        arcs = list(graph.edges)
        im_graph = pynetim.IMGraph(arcs, [graph.edges[arc]["influence"] for arc in arcs], renumber=False)
        return cls(name, knockon.Network.from_networkx(graph), graph, im_graph)


def simulating(case: Case, model: str) -> None:
    seeds = case.network.top(SEEDS).tolist()
    ours = partial(knockon.simulate, case.network, seeds, model=model, rng=1, jobs=1)
    cynetdiff, _ = (networkx_to_ic_model if model == "independent" else networkx_to_lt_model)(case.graph, rng=1)
    cynetdiff.set_seeds(seeds)
    im_model = pynetim.IndependentCascadeModel if model == "independent" else pynetim.LinearThresholdModel

    def cynetdiff_sizes(runs: int) -> list[int]:
        sizes = []
        for _ in range(runs):
            cynetdiff.reset_model()
            cynetdiff.advance_until_completion()
            sizes.append(cynetdiff.get_num_activated_nodes())
        return sizes

    mean, sizes = ours(runs=JUDGING_RUNS).mean, cynetdiff_sizes(COMPARED_RUNS)
    if abs(mean - np.mean(sizes)) > MOST_ERRORS * np.std(sizes) / COMPARED_RUNS**0.5:
        sys.exit(f"{case.name}, {model}: the mean is {mean}, and CyNetDiff's is {np.mean(sizes)}")
    calls = {
        "ours": partial(ours, runs=RUNS),
        "CyNetDiff": partial(cynetdiff_sizes, RUNS),
        "PyNetIM": partial(im_model(case.im_graph, set(seeds)).run_monte_carlo_diffusion, RUNS, 1),
    }
    own_time, *peer_times = calls_in_turn(calls, 5).values()
    peers = [beside(own_time, seconds) for seconds in peer_times]
    print_row(case.name, model, f"{mean:,.1f}", f"{np.mean(sizes):,.1f}", duration(own_time), *peers)


def scaling(case: Case) -> None:
    ours = partial(knockon.simulate, case.network, case.network.top(SEEDS), runs=50_000, rng=1)
    print_header("Job", "Time", "Against", "Its time")
    times = calls_in_turn({str(jobs): partial(ours, jobs=jobs) for jobs in (2, 1)}, 5)
    print_row(f"50,000 runs on {case.name}, two threads", duration(times["2"]), "one thread", beside(*times.values()))
    calls = {}
    for nodes in (1_000_000, 10_000):
        ring = knockon.Network.from_edges(np.column_stack([np.arange(nodes), np.roll(np.arange(nodes), 1)]))
        calls[str(nodes)] = partial(knockon.simulate, ring, [0], runs=10**7, rng=1, jobs=1)
    times = calls_in_turn(calls, 3)
    job = "10,000,000 runs from one seed on a ring of 1,000,000"
    print_row(job, duration(times["1000000"]), "a ring of 10,000", beside(*times.values()))


def choosing(case: Case, model: str) -> None:
    peer_model = "IC" if model == "independent" else "LT"
    calls = {
        "knockon": lambda: knockon.choose_seeds(case.network, SEEDS, model=model, rng=1, jobs=1),
        "IMM": lambda: pynetim.IMMAlgorithm(case.im_graph, peer_model, epsilon=0.1, random_seed=1).run(SEEDS),
        "OPIM-C": lambda: pynetim.OPIMCAlgorithm(case.im_graph, peer_model, random_seed=1).run(SEEDS, epsilon=0.1),
    }
    choices = [call() for call in calls.values()]
    reaches = [knockon.simulate(case.network, seeds, model=model, runs=JUDGING_RUNS, rng=2).mean for seeds in choices]
    own_time, *peer_times = calls_in_turn(calls, 3).values()
    cells = [f"{reaches[0]:,.1f}", f"{choices[0].bound:,.0f}", duration(own_time)]
    for reach, seconds in zip(reaches[1:], peer_times, strict=True):
        cells += [f"{reach:,.1f}", beside(own_time, seconds)]
    print_row(case.name, model, *cells)


def at_the_extremes() -> None:
    WORK.mkdir(parents=True, exist_ok=True)
    print_header("Network", "Whole process", "Peak memory")
    networks = {"1,000,000 random edges": random_edges(), "5,000 separate pairs": np.arange(10_000).reshape(-1, 2)}
    for name, edges in networks.items():
        np.savetxt(WORK / "edges.txt", edges, "%d")
        cost = run([KNOCKON, "choose-seeds", str(WORK / "edges.txt"), "--budget", str(SEEDS), "--model", "linear"])
        print_row(name, duration(cost.seconds), f"{cost.megabytes:.0f} MB")


def main(folder: Path) -> None:
    warnings.simplefilter("ignore", knockon.Notice)
    cases = [Case.load(folder, name) for name in FILES]
    pairs = [(case, model) for case in cases for model in ("independent", "linear")]
    print_header("Network", "Model", "Mean reach", "CyNetDiff's", "Time", "CyNetDiff's time", "PyNetIM's time")
    for pair in pairs:
        simulating(*pair)
    scaling(cases[-1])
    print_header("Network", "Model", "Reach", "Bound", "Time", "IMM's reach", "Its time", "OPIM-C's reach", "Its time")
    for pair in pairs:
        choosing(*pair)
    at_the_extremes()


if __name__ == "__main__":
    main(Path(sys.argv[1]) if len(sys.argv) == 2 else sys.exit(__doc__))
