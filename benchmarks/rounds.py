"""Every node's round beside NDlib's ThresholdModel. Run with `make bench-rounds DATA=folder`.

The folder holds networks/, with the SNAP files named below.
"""

import sys
import warnings
from pathlib import Path

import networkx as nx
from ndlib.models.epidemics import ThresholdModel
from ndlib.models.ModelConfig import Configuration

import knockon
from benchmarks.harness import print_header, print_row

FILES = ("facebook_combined.txt", "ca-GrQc.txt", "CA-HepTh.txt")


def ndlib_rounds(graph: nx.Graph, seeds: list[str]) -> dict[str, int]:
    configuration, model = Configuration(), ThresholdModel(graph)
    configuration.add_model_initial_configuration("Infected", seeds)
    for node in graph:
        configuration.add_node_configuration("threshold", node, 0.5)
    model.set_initial_status(configuration)
    rounds = {}
    while new := [node for node, status in model.iteration()["status"].items() if status]:
        rounds |= dict.fromkeys(new, model.actual_iteration - 1)
    return {node: rounds.get(node, -1) for node in graph}


def main(folder: Path) -> None:
    warnings.simplefilter("ignore", knockon.Notice)
    print_header("Network", "Seeds", "Reached", "Last round", "Rounds that differ from NDlib's")
    for name in FILES:
        network, graph = knockon.read_network(folder / "networks" / name), nx.read_edgelist(folder / "networks" / name)
        graph.remove_edges_from(list(nx.selfloop_edges(graph)))
        seeds = network.top(len(network) // 10).tolist()
        cascade, theirs = knockon.spread(network, seeds), ndlib_rounds(graph, seeds)
        differing = sum(theirs[node] != ours for node, ours in zip(cascade.nodes, cascade.rounds, strict=True))
        print_row(name, len(seeds), cascade.reached, cascade.rounds.max(), differing)
        if differing:
            sys.exit("the rounds differ")


if __name__ == "__main__":
    main(Path(sys.argv[1]) if len(sys.argv) == 2 else sys.exit(__doc__))
