"""Where the nodes of a small network go in a picture."""

import math

import networkx as nx
import numpy as np

from knockon._data.arrays import Array

_NARROWEST_MARGIN = 0.18  # the share of the width for isolated nodes, if there are any
_FLATTEST = 0.25  # a layout that is flatter than this is not stretched to the full height
_MOST_PUSHES = 500
_PUSH_SHARE = 0.4  # of an overlap, by which each of two boxes gives way in one push
_PUSH_POINTS = 0.3  # and this much more, so that the overlap does come to an end
_NUDGE = 1e-6  # parts nodes that lie on one spot


def layout(nodes: int, edges: Array) -> Array:
    """Places in the unit square, with isolated nodes in columns on the right."""
    joined, ends = np.unique(edges, return_inverse=True)
    alone = np.setdiff1d(np.arange(nodes), joined)
    places = np.ones((nodes, 2))
    margin = 0.0
    if len(alone):
        margin = max(_NARROWEST_MARGIN, len(alone) / nodes)
        columns = max(1, round(len(alone) / nodes**0.5 * 0.9))
        rows = math.ceil(len(alone) / columns)
        column, row = np.divmod(np.arange(len(alone)), rows)
        places[alone] = np.column_stack([1 - margin * (column + 0.5) / columns, 1 - (row + 0.5) / rows])
    if len(joined):
        places[joined] = _levelled(_by_distance(len(joined), ends.reshape(-1, 2))) * [1 - margin, 1]
    return places


def _by_distance(nodes: int, edges: Array) -> Array:
    """Places at which distances follow path lengths (Kamada and Kawai, 1989)."""
    graph = nx.empty_graph(nodes)
    graph.add_edges_from(sorted(edges.tolist()))
    lengths = dict(nx.shortest_path_length(graph))
    diameter = max(max(row.values()) for row in lengths.values())
    apart = 1.5 + 0.6 * diameter  # keeps separate parts close by
    distances = {node: {other: row.get(other, apart) for other in graph} for node, row in lengths.items()}
    places = nx.kamada_kawai_layout(graph, distances, nx.spring_layout(graph, seed=1))
    return np.array([places[node] for node in graph])


def _levelled(places: Array) -> Array:
    """Turned so that the long axis is level and the first node is to the lower left, and fitted to the unit square."""
    places = places - places.mean(axis=0)
    axes = np.linalg.eigh(places.T @ places)[1][:, ::-1]
    places = places @ axes
    places *= np.where(places[0] > 0, -1, 1)
    middle = (places.max(axis=0) + places.min(axis=0)) / 2
    extent = np.maximum(np.ptp(places, axis=0), _FLATTEST * np.ptp(places) + 1e-9)
    return np.asarray(0.5 + (places - middle) / extent)


def parted(places: Array, boxes: Array, size: Array) -> Array | None:
    """Stretch the places over `size`, and push nodes apart until their boxes no longer overlap, if that works."""
    low, high = boxes / 2, size - boxes / 2
    places = low + places * (high - low)
    # The arrays below have a row and a column for each node, and then x and y.
    room = (boxes[:, None] + boxes) / 2
    numbers = np.arange(len(places))
    order = numbers[:, None] - numbers
    for _ in range(_MOST_PUSHES):
        gaps = places[:, None] - places + _NUDGE * order[..., None]
        overlaps = room - np.abs(gaps)
        clash = (overlaps > 0).all(axis=2) & (order != 0)
        if not clash.any():
            return places
        is_way_out = clash[..., None] & (overlaps == overlaps.min(axis=2, keepdims=True))
        pushes = np.where(is_way_out, np.sign(gaps) * (_PUSH_SHARE * overlaps + _PUSH_POINTS), 0)
        places = np.clip(places + pushes.sum(axis=1), low, high)
    return None
