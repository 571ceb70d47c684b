"""Watts's mixed thresholds (PNAS, 2002): people who differ make a dense network easier to tip.

At a mean degree of 7, almost nobody with a threshold of 0.18 is swayed by one neighbour. Where thresholds vary around
0.18, enough are, and a single seed can reach nearly everyone.
"""

import networkx as nx

import knockon

NODES = 10_000
MEAN_DEGREE = 7
RUNS = 500

network = knockon.Network.from_networkx(nx.gnm_random_graph(NODES, NODES * MEAN_DEGREE // 2, seed=1))
print("threshold         global cascades")
for threshold in ("0.18", "normal(0.18,0.1)"):
    sizes = knockon.simulate(network, random_seeds=1, threshold=threshold, runs=RUNS, rng=1).sizes().to_dict()
    runs = sum(runs for size, runs in zip(sizes["size"], sizes["runs"], strict=True) if size > NODES / 10)
    print(f"{threshold:16}  {runs / RUNS:.0%}")
