"""`walk` and `rank` from pairs in memory, beside the usual NetworkX recipe. Run with `make bench-trees`."""

import random
import sys
from collections import Counter
from functools import partial

import networkx as nx
import numpy as np

import knockon
from benchmarks.harness import KNOCKON, WORK, beside, calls_in_turn, duration, print_header, print_row, run
from knockon.practice.shapes import generated


def networkx_walk(edges: list, arrivals: list) -> list:
    tree, standing, passed = nx.bfs_tree(nx.Graph(edges), 1), Counter(), []
    for node in arrivals:
        passed.append(standing[node] + sum(standing[above] for above in nx.ancestors(tree, node)))
        standing[node] += 1
    return passed


def networkx_rank(results: list) -> dict:
    graph = nx.DiGraph(results)
    return {p: (1 + len(nx.ancestors(graph, p)), len(graph) - len(nx.descendants(graph, p))) for p in graph}


def tree_input(shape: str, size: int) -> tuple[list, list]:
    given = generated("slowdown", shape, size, rng=1)
    return list(map(tuple, given.edges.tolist())), given.destinations.tolist()


def bracket(players: int) -> list:
    winners = generated("knockout", "random", players, rng=1).cases[0].winners
    entries = [*range(1, players + 1), *winners]
    return [(winner, entries[2 * bout] + entries[2 * bout + 1] - winner) for bout, winner in enumerate(winners)]


def main() -> None:
    rng = random.Random(1)
    edges, arrivals = tree_input("random", 100_000)
    walk = partial(knockon.walk, root=1)
    if walk(edges, arrivals).totals.tolist() != networkx_walk(edges, arrivals):
        sys.exit("the totals differ")
    jobs = {"`walk`, random tree of 100,000": (partial(walk, edges, arrivals), partial(networkx_walk, edges, arrivals))}
    brackets = {"bracket of 65,536": bracket(65_536), "random tree of 100,000": list(nx.bfs_edges(nx.Graph(edges), 1))}
    for name, results in brackets.items():
        ranking = knockon.rank(results)
        if networkx_rank(results) != dict(
            zip(ranking.players, zip(ranking.best, ranking.worst, strict=True), strict=True)
        ):
            sys.exit("the ranks differ")
        jobs[f"`rank`, {name}"] = partial(knockon.rank, results), partial(networkx_rank, results)
    print_header("Job", "knockon", "NetworkX")
    for job, (ours, theirs) in jobs.items():
        times = calls_in_turn({"ours": ours, "theirs": theirs}, 3)
        print_row(job, duration(times["ours"]), beside(*times.values()))

    shapes = {"chain": tree_input("path", 10**6), "random": tree_input("random", 10**6)}
    print_header("1,000,000 nodes", "Chain", "Random tree")
    times = calls_in_turn({name: partial(walk, *given) for name, given in shapes.items()}, 5)
    print_row("`walk`", duration(times["chain"]), beside(*times.values()))
    calls = {name: partial(knockon.rank, list(nx.bfs_edges(nx.Graph(pairs), 1))) for name, (pairs, _) in shapes.items()}
    times = calls_in_turn(calls, 5)
    print_row("`rank`", duration(times["chain"]), beside(*times.values()))

    WORK.mkdir(parents=True, exist_ok=True)
    np.savetxt(WORK / "results.txt", [sorted(rng.sample(range(50_000), 2)) for _ in range(200_000)], "%d")
    cost = run([KNOCKON, "rank", str(WORK / "results.txt")])
    print(f"\n50,000 players, 200,000 acyclic results, from a file: {duration(cost.seconds)}, {cost.megabytes:.0f} MB")


if __name__ == "__main__":
    main()
