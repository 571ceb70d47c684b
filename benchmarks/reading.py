"""Loading network files, beside NetworKit and NetworkX. Run with `make bench-reading`; it takes seven minutes.

`make bench-reading DATA=path/to/python` adds rows for the knockon that is installed beside that Python.
"""

import statistics
import sys
from pathlib import Path

import networkx as nx

from benchmarks.harness import WORK, beside, duration, print_header, print_row, run
from benchmarks.scale import edge_file

EDGES, GRAPHML_EDGES = 5_000_000, 100_000
REPEATS = 9  # with fewer, the medians move by a fifth from one run to the next
SCRIPT = """
import sys, time
{setup}
path, start = sys.argv[1], time.perf_counter()
graph = {call}
print(time.perf_counter() - start, {edges})
"""
KNOCKON = SCRIPT.format(setup="from knockon import read_network", call="read_network(path)", edges="graph.edge_count")
NETWORKX = SCRIPT.format(setup="import networkx", call="networkx.read_graphml(path)", edges="graph.size()")


def networkit_script(has_integer_labels: bool) -> str:
    return SCRIPT.format(
        setup="from networkit.graphio import EdgeListReader",
        call=f"EdgeListReader(',', 0, commentPrefix='source', continuous={has_integer_labels}).read(path)",
        edges="graph.numberOfEdges() - graph.numberOfSelfLoops()",
    )


def graphml_file() -> Path:
    path = WORK / f"edges-{GRAPHML_EDGES}.graphml"
    if not path.exists():
        graph = nx.gnm_random_graph(GRAPHML_EDGES // 5, GRAPHML_EDGES, seed=1)
        nx.set_edge_attributes(graph, 1.5, "weight")
        nx.write_graphml(graph, path)
    return path


def compare(title: str, path: Path, readers: dict[str, tuple[str, str]]) -> None:
    """Each reader is a Python and a script for it. knockon comes first."""
    measured: dict[str, list[tuple[float, float, float]]] = {name: [] for name in readers}
    edge_counts = set()
    for _ in range(REPEATS):
        for name, (python, script) in readers.items():
            cost = run([python, "-W", "ignore", "-c", script, str(path)], stdout=WORK / "output")
            seconds, edges = (WORK / "output").read_text().split()
            edge_counts.add(edges)
            if len(edge_counts) > 1:
                sys.exit(f"{name} finds another number of edges in {path}: {edge_counts}")
            measured[name].append((float(seconds), *cost))
    medians = {name: list(map(statistics.median, zip(*runs, strict=True))) for name, runs in measured.items()}
    our_call, our_process, our_megabytes = medians.pop("knockon")
    print_row(title, "knockon", duration(our_call), duration(our_process), f"{our_megabytes:,.0f} MB")
    for name, (call, process, megabytes) in medians.items():
        print_row("", name, beside(our_call, call), beside(our_process, process), f"{megabytes:,.0f} MB")


def main(other_python: str | None = None) -> None:
    ours = {"knockon": (sys.executable, KNOCKON)}
    if other_python:
        ours["the other knockon"] = other_python, KNOCKON
    print_header("File", "Reader", "The call", "The whole process", "Peak memory")
    for kind, prefix in (("integer", ""), ("text", "user")):
        peer = {"NetworKit": (sys.executable, networkit_script(not prefix))}
        compare(f"{EDGES:,} edges, {kind} labels", edge_file(EDGES, prefix), ours | peer)
    compare(f"GraphML of {GRAPHML_EDGES:,} edges", graphml_file(), ours | {"NetworkX": (sys.executable, NETWORKX)})


if __name__ == "__main__":
    main(*sys.argv[1:])
