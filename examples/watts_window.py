"""Watts's cascade window (PNAS, 2002): when can a single seed set off a global cascade?

At a threshold of 0.18, a network that is too sparse cannot carry a cascade, and in one that is too dense each node
has too many neighbours for one believer to sway it.
"""

import networkx as nx

import knockon

NODES = 10_000

print("mean degree  global cascades")
for degree in (0.5, 0.8, 1.5, 2, 3, 4, 5, 5.5, 7, 8):
    network = nx.gnm_random_graph(NODES, round(NODES * degree / 2), seed=1)
    sizes = knockon.simulate(network, random_seeds=1, threshold=0.18, runs=500, rng=1).sizes().to_dict()
    runs = sum(runs for size, runs in zip(sizes["size"], sizes["runs"], strict=True) if size > NODES / 10)
    print(f"{degree:11}  {runs / 500:.0%}")
