"""Large cascades, which are made 64 at a time, beside peers. Run with `make bench-words DATA=folder`.

The folder holds networks/, with facebook_combined.txt.
"""

import sys
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

import networkx as nx
import numpy as np
import pynetim
from cynetdiff.utils import networkx_to_ic_model
from ndlib.models.epidemics import SIModel, SIRModel, ThresholdModel
from ndlib.models.ModelConfig import Configuration

import knockon
from benchmarks.harness import calls_in_turn, print_header, print_row

RUNS = 10_000
COMPILED_RUNS = 500  # of a peer
PYTHON_RUNS = 10
MOST_ERRORS = 4  # standard errors by which two means may differ
SI_ROUNDS = 30

Peer = Callable[[], list[float]]  # makes some runs, and gives the size of each, or their mean for each


def cynetdiff(graph: nx.Graph, seeds: list[int], chance: float) -> Peer:
    model, _ = networkx_to_ic_model(nx.DiGraph(graph), activation_prob=chance, rng=1)
    model.set_seeds(seeds)

    def size() -> int:
        model.reset_model()
        model.advance_until_completion()
        return model.get_num_activated_nodes()

    return lambda: [size() for _ in range(COMPILED_RUNS)]


def netim(graph: nx.Graph, seeds: list[int], chance: float) -> Peer:
    arcs = list(nx.DiGraph(graph).edges)
    model = pynetim.IndependentCascadeModel(pynetim.IMGraph(arcs, [chance] * len(arcs), renumber=False), set(seeds))
    return lambda: [model.run_monte_carlo_diffusion(COMPILED_RUNS, 1)] * COMPILED_RUNS


def ndlib(graph: nx.Graph, seeds: list[int], kind: type, **parameters: float) -> Peer:
    rng = np.random.default_rng(1)

    def size() -> int:
        configuration, model = Configuration(), kind(graph)
        configuration.add_model_initial_configuration("Infected", seeds)
        for name, value in parameters.items():
            configuration.add_model_parameter(name, value)
        if kind is ThresholdModel:  # there, a threshold of 0 needs no believing neighbour at all
            for node, threshold in zip(graph, rng.normal(0.18, 0.1, len(graph)).clip(1e-9), strict=True):
                configuration.add_node_configuration("threshold", node, threshold)
        model.set_initial_status(configuration)
        counts = [model.iteration(node_status=False)["node_count"]]
        while not has_ended(kind, counts):
            counts.append(model.iteration(node_status=False)["node_count"])
        return len(graph) - counts[-1][0]

    return lambda: [size() for _ in range(PYTHON_RUNS)]


def has_ended(kind: type, counts: list[dict[int, int]]) -> bool:
    if kind is SIModel:
        return len(counts) > SI_ROUNDS
    return not counts[-1][1] if kind is SIRModel else len(counts) > 1 and counts[-1] == counts[-2]


def compare(title: str, ours: Callable[[], knockon.Simulation], name: str, peer: Peer) -> None:
    result, sizes = ours(), peer()
    own_sizes, runs = result.sizes().to_dict().values()
    error = (np.cov(own_sizes, fweights=runs) / len(sizes)) ** 0.5
    if abs(result.mean - np.mean(sizes)) > MOST_ERRORS * error:
        sys.exit(f"{title}: the mean is {result.mean}, and {name}'s is {np.mean(sizes)}")
    own_time, their_time = calls_in_turn({"ours": ours, name: peer}, 1, time.process_time).values()
    own_time, their_time = 1000 * own_time / RUNS, 1000 * their_time / len(sizes)
    theirs = f"{their_time:.3g} ms ({own_time / their_time:.2g}×)"
    print_row(title, f"{result.mean:,.0f}", f"{own_time:.2g} ms", name, f"{np.mean(sizes):,.0f}", theirs)


def main(folder: Path) -> None:
    graph = nx.convert_node_labels_to_integers(nx.read_edgelist(folder / "networks/facebook_combined.txt"))
    network = knockon.Network.from_networkx(graph)
    seeds = network.top(10).tolist()

    def ours(**model: object) -> Callable[[], knockon.Simulation]:
        return partial(knockon.simulate, network, seeds, runs=RUNS, rng=1, jobs=1, **model)

    print_header("Model", "Mean reach", "A run", "Peer", "Its mean reach", "Its run")
    for chance in (0.1, 0.5):
        title, job = f"`independent` at {chance}", ours(model="independent", probability=chance)
        compare(title, job, "CyNetDiff", cynetdiff(graph, seeds, chance))
        compare(title, job, "PyNetIM", netim(graph, seeds, chance))
    job = ours(threshold="normal(0.18,0.1)")
    compare("`--threshold 'normal(0.18,0.1)'`", job, "NDlib", ndlib(graph, seeds, ThresholdModel))
    job = ours(model="sir", probability=0.05, recovery=0.2)
    compare("`sir` at 0.05, recovery 0.2", job, "NDlib", ndlib(graph, seeds, SIRModel, beta=0.05, gamma=0.2))
    job = ours(model="sir", probability=0.05, rounds=SI_ROUNDS)
    compare(f"`sir` at 0.05, for {SI_ROUNDS} rounds", job, "NDlib", ndlib(graph, seeds, SIModel, beta=0.05))


if __name__ == "__main__":
    main(Path(sys.argv[1]) if len(sys.argv) == 2 else sys.exit(__doc__))
