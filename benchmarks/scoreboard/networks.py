"""Made-up networks of four shapes, with a cost, a group and some contact times."""

from dataclasses import dataclass
from functools import cache

import networkx as nx
import numpy as np

import knockon

CONTACT_ROUNDS = 40
CONTACTS_PER_EDGE = 4


def with_hubs(nodes):
    return nx.powerlaw_cluster_graph(nodes, 3, 0.3, seed=1)


def with_communities(nodes):
    sizes = [nodes * part // 50 for part in (1, 1, 2, 2, 3, 3, 4, 4, 5, 7, 8, 10)]
    chances = np.diag([min(1, 6 / size) for size in sizes]) + 0.3 / nodes
    return nx.Graph(nx.stochastic_block_model(sizes, np.minimum(chances, 1), seed=1).edges)


def like_a_road_map(nodes):
    """Each town is joined to its four nearest."""
    places = np.random.default_rng(1).random((nodes, 2))
    distances = np.linalg.norm(places[:, None] - places, axis=2)
    return nx.Graph((town, near) for town in range(nodes) for near in np.argsort(distances[town])[1:5].tolist())


def directed(nodes):
    """Some nodes have many followers, and a few ties are returned."""
    rng = np.random.default_rng(1)
    fame = (1 + np.arange(nodes)) ** -0.6
    edges = np.column_stack([rng.choice(nodes, 5 * nodes, p=fame / fame.sum()), rng.integers(nodes, size=5 * nodes)])
    edges = np.concatenate([edges, edges[: nodes // 2, ::-1]])
    return nx.DiGraph(edge for edge in edges.tolist() if edge[0] != edge[1])


SHAPES = {"hubs": with_hubs, "communities": with_communities, "roads": like_a_road_map, "directed": directed}


@dataclass(frozen=True)
class MadeUp:
    """`graph` is for the plain methods, and `network` is the same for knockon. The nodes are numbered from 0."""

    graph: nx.Graph
    network: knockon.Network
    fees: np.ndarray
    groups: np.ndarray


@cache
def made_up(shape, nodes, has_times):
    graph = nx.convert_node_labels_to_integers(SHAPES[shape](nodes), ordering="sorted")
    rng, edges, times = np.random.default_rng(2), list(graph.edges), None
    if has_times:
        edges *= CONTACTS_PER_EDGE
        times = rng.integers(1, CONTACT_ROUNDS + 1, len(edges)).tolist()
    network = knockon.Network.from_edges(edges, nodes=range(len(graph)), directed=graph.is_directed(), time=times)
    # The nodes' order follows their age, fame or community, so these groups are unlike each other.
    groups = np.searchsorted([0.5, 0.8, 0.94], np.arange(len(graph)) / len(graph))
    return MadeUp(graph, network, rng.integers(1, 10, len(graph)), groups)
