"""A small network, coloured by round."""

from typing import Any

import networkx as nx
import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection
from matplotlib.patches import FancyArrowPatch

from knockon._data.arrays import Array, edge_sources
from knockon._data.facade import record_of
from knockon.networks.cascade import Cascade
from knockon.plots.style import FONT_SIZE, GREY, INK, RED, colour_scale, key, label, points_of, width_of

MOST_NODES = 80
_MOST_ARROWS = 600
_NODE = 17.0  # points across
_LABEL_DROP = _NODE / 2 + 8  # from a node's middle to its label's


class NetworkPicture:
    def __init__(self, cascade: Cascade) -> None:
        self._cascade, adjacency = cascade, record_of(cascade._network).graph
        self._edges = np.column_stack([edge_sources(adjacency.outgoing.offsets), adjacency.outgoing.neighbours])
        self._names = [label(node) for node in cascade.nodes.tolist()]
        self._widths = widths = np.array([width_of(name) for name in self._names])
        self._inside = bool(widths.max() <= _NODE - 3)
        self._boxes = np.column_stack(
            [np.maximum(widths, _NODE) + 8, np.full(len(widths), _NODE + (8 if self._inside else 20))]
        )
        side = float(np.sqrt(5 * self._boxes.prod(axis=1).sum())) / 72
        self.inches = (max(6.5, 1.25 * side), max(3.4, side / 1.25 + 1))

    def draw(self, ax: Axes) -> None:
        rounds = self._cascade.rounds
        blocked = np.isin(np.arange(len(rounds)), self._cascade._blocked)
        kinds: dict[str, tuple[Array, str, Any]] = {
            "seed": (rounds == 0, "s", INK),
            "never": ((rounds < 0) & ~blocked, "D", "white"),
            "blocked": (blocked, "8" if self._inside else "X", RED),
        }
        ax.set_axis_off()
        ax.set_title(self._cascade.summary())
        keys = [key(name, marker, colour) for name, (members, marker, colour) in kinds.items() if members.any()]
        colours = colour_scale(ax, rounds[rounds > 0], "round", keys, after=int((rounds == 0).any()))

        size = np.array(points_of(ax))
        scale = min(1.0, float(np.sqrt(size.prod() / (3 * self._boxes.prod(axis=1).sum()))))
        layout = _layout(len(rounds), self._edges)
        while (places := _parted(layout, self._boxes * scale, size)) is None:
            scale *= 0.85
        places[:, 1] += 0 if self._inside else 6 * scale
        self._draw_edges(ax, places, scale)
        for members, marker, colour in [*kinds.values(), (rounds > 0, "o", colours)]:
            area = (_NODE * scale * (0.88 if marker in "sD" else 1)) ** 2
            x, y = places[members].T
            ax.scatter(x, y, s=area, c=colour, marker=marker, edgecolors=INK, linewidths=0.7, zorder=3)

        is_dark = (rounds == 0) | blocked
        is_dark[rounds > 0] = colours[:, :3] @ [0.3, 0.6, 0.1] < 0.55
        backing = {"facecolor": "white", "edgecolor": "none", "pad": 0.5, "alpha": 0.85}
        for name, (x, y), dark in zip(self._names, places, is_dark, strict=True):
            text = ax.text(x, y, name, size=FONT_SIZE * scale, ha="center", va="center_baseline", color=INK, zorder=4)
            if self._inside:
                text.set_color("white" if dark else INK)
            else:
                text.set(y=y - _LABEL_DROP * scale, bbox=backing)
        ax.set(xlim=(0, size[0]), ylim=(0, size[1]))

    def _draw_edges(self, ax: Axes, places: Array, scale: float) -> None:
        edges, directed = self._edges, self._cascade._network.directed
        if directed and len(edges) <= _MOST_ARROWS:
            for (start, end), target in zip(places[edges], edges[:, 1], strict=True):
                gap = self._clearance(target, (start - end) / scale) * scale + 1
                arrow = FancyArrowPatch(start, end, arrowstyle="-|>", shrinkA=_NODE / 2 * scale, shrinkB=gap)
                arrow.set(mutation_scale=9, color="grey", linewidth=0.7)
                ax.add_artist(arrow)
        else:
            lines = places[edges if directed else edges[edges[:, 0] < edges[:, 1]]]
            ax.add_collection(LineCollection(list(lines), colors=GREY, linewidths=0.8, zorder=1))

    def _clearance(self, node: int, back: Array) -> float:
        """How far from a node an arrow from `back` stops: at its edge, or past a label that would hide the head."""
        length = float(np.hypot(*back))
        across, down = max(abs(back[0]) / length, 1e-9), -back[1] / length
        if self._inside or down <= 0:
            return _NODE / 2
        enters = (_LABEL_DROP - 5) / down
        leaves = min((_LABEL_DROP + 5) / down, (self._widths[node] / 2 + 2) / across)
        return float(min(leaves, max(length - _NODE, _NODE / 2))) if enters < min(leaves, _NODE + 2) else _NODE / 2


def _layout(nodes: int, edges: Array) -> Array:
    """Places in the unit square, with isolated nodes in columns on the right."""
    joined, ends = np.unique(edges, return_inverse=True)
    places, alone = np.ones((nodes, 2)), np.setdiff1d(np.arange(nodes), joined)
    columns = max(1, round(len(alone) / nodes**0.5 * 0.9))
    rows, share = -(-len(alone) // columns), max(0.18, len(alone) / nodes) * bool(len(alone))
    column, row = np.divmod(np.arange(len(alone)), max(rows, 1))
    places[alone] = np.column_stack([1 - share * (column + 0.5) / columns, 1 - (row + 0.5) / max(rows, 1)])
    if len(joined):
        places[joined] = _by_distance(len(joined), ends.reshape(-1, 2)) * [1 - share, 1]
    return places


def _by_distance(nodes: int, edges: Array) -> Array:
    """Places in the unit square at which distances follow path lengths, with the long axis level."""
    graph = nx.empty_graph(nodes)
    graph.add_edges_from(sorted(edges.tolist()))
    lengths = dict(nx.shortest_path_length(graph))
    apart = 1.5 + 0.6 * max(max(row.values()) for row in lengths.values())  # keeps separate parts close by
    distances = {node: {other: row.get(other, apart) for other in graph} for node, row in lengths.items()}
    layout = nx.kamada_kawai_layout(graph, distances, nx.spring_layout(graph, seed=1))
    places = np.array([layout[node] for node in graph])
    places -= places.mean(axis=0)
    places = places @ np.linalg.eigh(places.T @ places)[1][:, ::-1]
    places *= np.where(places[0] > 0, -1, 1)
    middle = (places.max(axis=0) + places.min(axis=0)) / 2
    return np.asarray(0.5 + (places - middle) / np.maximum(np.ptp(places, axis=0), 0.25 * np.ptp(places) + 1e-9))


def _parted(places: Array, boxes: Array, size: Array) -> Array | None:
    """Stretch the places over `size`, and push nodes apart until their boxes no longer overlap, if that works."""
    low, high = boxes / 2, size - boxes / 2
    places = low + places * (high - low)
    room, order = (boxes[:, None] + boxes) / 2, np.subtract.outer(*[np.arange(len(places))] * 2)
    for _ in range(500):
        gaps = places[:, None] - places + 1e-6 * order[..., None]
        overlaps = room - np.abs(gaps)
        clash = (overlaps > 0).all(axis=2) & (order != 0)
        if not clash.any():
            return places
        shallower = overlaps == overlaps.min(axis=2, keepdims=True)
        places = np.clip(
            places + (np.sign(gaps) * (0.4 * overlaps + 0.3) * (shallower & clash[..., None])).sum(axis=1), low, high
        )
    return None
