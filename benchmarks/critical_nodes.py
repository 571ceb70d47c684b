"""Blockers beside PyCNP on the critical node problem, and on outbreaks beside the highest degrees.

Run with `make bench-critical_nodes DATA=folder`; it takes 12 minutes. The folder holds networks/ and critical_nodes/,
with the files named below. As a module it takes `--no-peer` after the folder, which leaves PyCNP out.
"""

import sys
import time
import warnings
from pathlib import Path

import networkx as nx

import knockon
from benchmarks.harness import duration, print_header, print_row

SECONDS = 30
SCORING_RUNS = 100_000
# Each has its budget, and the fewest connected pairs known to Zhou, Li, Hao and Glover (INFORMS J. Computing, 2023).
CRITICAL_NODES = {
    "critical_nodes/ErdosRenyi_n941.csv": (140, 5012),
    "critical_nodes/WattsStrogatz_n1500.csv": (265, 13_098),
    "critical_nodes/openflights.csv": (186, 26_783),
    "critical_nodes/Hamilton2000.csv": (200, 1_242_739),
    "networks/out.opsahl-powergrid": (494, 15_862),
    "networks/ca-GrQc.txt": (524, 13_591),
    "networks/CA-HepTh.txt": (988, 106_276),
    "networks/facebook_combined.txt": (404, 420_334),
}
# `top` stands for that many known cases of the highest degrees.
OUTBREAKS = [
    ("CA-HepTh.txt", 60, {"top": 30, "threshold": "1/4"}),
    ("ca-GrQc.txt", 50, {"top": 100, "threshold": "1/4"}),
    ("CA-HepTh.txt", 500, {"random_seeds": 1, "model": "independent", "probability": 0.3}),
    ("CA-HepTh.txt", 500, {"random_seeds": 1, "model": "sir", "probability": 0.15, "recovery": 0.45}),
    ("facebook_combined.txt", 200, {"random_seeds": 1, "model": "independent", "probability": 0.1}),
]


def connected_pairs(graph: nx.Graph, blockers: list) -> int:
    sizes = map(len, nx.connected_components(nx.restricted_view(graph, blockers, [])))
    return sum(size * (size - 1) // 2 for size in sizes)


def by_knockon(graph: nx.Graph, budget: int, **effort: float) -> list:
    return list(knockon.choose_blockers(graph, budget=budget, random_seeds=1, count=1, rng=1, **effort))


def by_pycnp(graph: nx.Graph, budget: int) -> list:
    import pycnp

    model = pycnp.Model()
    for node in graph:
        model.add_node(node)
    for edge in graph.edges:
        model.add_edge(*edge)
    stop = pycnp.MaxRuntime(SECONDS)
    return list(
        model.solve(problem_type="CNP", budget=budget, stopping_criterion=stop, seed=1, display=False).best_solution
    )


def scored(choose, graph: nx.Graph, budget: int, best: int, **effort: float) -> str:
    start = time.perf_counter()
    blockers = choose(graph, budget, **effort)
    seconds, pairs = time.perf_counter() - start, connected_pairs(graph, blockers)
    assert len(blockers) <= budget
    return f"{pairs:,} ({pairs / best:.2f}×) in {duration(seconds)}"


def critical_nodes(folder: Path, has_peer: bool) -> None:
    print_header("Network", "Blockers", "Best known", "Default effort", f"`--seconds {SECONDS}`", "PyCNP")
    for name, (budget, best) in CRITICAL_NODES.items():
        edges = knockon.spread(knockon.read_network(folder / name), []).to_networkx().edges
        graph = nx.convert_node_labels_to_integers(nx.Graph(list(edges)))
        default = scored(by_knockon, graph, budget, best)
        by_clock = scored(by_knockon, graph, budget, best, seconds=SECONDS)
        peer = scored(by_pycnp, graph, budget, best) if has_peer else ""
        print_row(Path(name).name, budget, f"{best:,}", default, by_clock, peer)


def outbreaks(folder: Path) -> None:
    print_header(
        "Network", "Options", "Blockers", "Reach without", "With the highest degrees", "With the chosen", "Time"
    )
    for name, budget, options in OUTBREAKS:
        network, keywords = knockon.read_network(folder / "networks" / name), dict(options)
        seeds = network.top(keywords.pop("top")).tolist() if "top" in options else None
        start = time.perf_counter()
        chosen = knockon.choose_blockers(network, seeds, budget, rng=1, **keywords)
        seconds = time.perf_counter() - start
        hubs = network.top(len(seeds or []) + budget)[-budget:]
        if seeds:
            reaches = [knockon.spread(network, seeds, blocked=nodes, **keywords).reached for nodes in (hubs, chosen)]
        else:
            scoring = {"runs": SCORING_RUNS, "rng": 2, **keywords}
            reaches = [knockon.simulate(network, blocked=nodes, **scoring).mean for nodes in (hubs, chosen)]
        figures = [f"{reach:,.1f}" for reach in (chosen.reached_before, *reaches)]
        print_row(name, options, budget, *figures, duration(seconds))


if __name__ == "__main__":
    if len(sys.argv) < 2:
        sys.exit(__doc__)
    warnings.simplefilter("ignore", knockon.Notice)
    outbreaks(Path(sys.argv[1]))
    critical_nodes(Path(sys.argv[1]), has_peer="--no-peer" not in sys.argv)
