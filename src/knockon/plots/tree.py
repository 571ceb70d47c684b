"""A tree from left to right, coloured by its totals."""

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection

from knockon._data.arrays import Array
from knockon._data.facade import record_of
from knockon._data.prose import joined
from knockon._data.results import shown
from knockon.plots.style import FONT_SIZE, GREY, INK, RED, colour_scale, key, label, points_of, width_of
from knockon.trees.walking import Walk

_MOST_NODES = 10_000
_MOST_LABELLED = 150
_MOST_MARKS = 100
_ROW = 17.0  # points


class TreePicture:
    def __init__(self, walk: Walk) -> None:
        self._walk, shape = walk, record_of(walk._tree).forest
        starts, sizes = shape.layout
        # A parent's subtree is larger than its child's, so the largest ones form a forest of their own.
        kept = np.argsort(-sizes, kind="stable")[:_MOST_NODES]
        self._nodes = nodes = kept[np.argsort(starts[kept])]
        position = np.full(len(sizes) + 1, -1)
        position[nodes] = np.arange(len(nodes))
        self._parents = position[shape.parents[nodes]]
        self._x = np.zeros(len(nodes))
        for node, parent in enumerate(self._parents):
            self._x[node] = 1 + (self._x[parent] if parent >= 0 else 0)
        leaves = np.append(0, np.cumsum(~np.isin(np.arange(len(nodes)), self._parents)))
        ends = np.searchsorted(starts[nodes], starts[nodes] + sizes[nodes])
        self._y, self._rows = (leaves[:-1] + leaves[ends] - 1) / 2, int(leaves[-1])

        self._names = [self._name(node) for node in nodes] if len(nodes) <= _MOST_LABELLED else []
        widths = np.zeros(int(self._x.max()) + 1)
        np.maximum.at(widths, self._x[: len(self._names)].astype(int), [width_of(name) + 14 for name in self._names])
        self._tips: dict[int, str] = {}
        if self._names and widths.sum() <= 10 * 72:
            self._x = np.cumsum(widths)[self._x.astype(int)]
            self.inches = (max(6.5, widths.sum() / 72 + 1.2), max(2.6, self._rows * _ROW / 72 + 1.1))
        elif self._names:  # too deep for a label on every branch, but the leaves have room beside them
            self._tips = {node: self._names[node] for node in np.flatnonzero(np.diff(leaves)).tolist()}
            self._names, self.inches = [], (7.5, max(2.6, self._rows * 0.7 * _ROW / 72 + 1.1))
        else:
            self.inches = (7.5, 6.5 if self._rows > 30 else 3.5)

    def _name(self, node: int) -> str:
        walk = self._walk
        totals = walk.totals[[node] if walk._arrivals is None else walk._arrivals == node]
        name = label(record_of(walk._tree).labels[node])
        verb = "" if walk._arrivals is None else "passed "
        return f"{name}: {verb}{joined(list(map(shown, totals[:3].tolist())), len(totals))}" if len(totals) else name

    def draw(self, ax: Axes) -> None:
        walk, x, y, nodes = self._walk, self._x, self._y, self._nodes
        values, marked = np.zeros(len(walk._tree), walk.totals.dtype), np.zeros(len(nodes), bool)
        if walk._arrivals is None:
            values, coloured = walk.totals, np.ones(len(nodes), bool)
            marked = walk._weights[nodes] != 0
            marked &= marked.sum() <= min(_MOST_MARKS, len(nodes) / 2)
            title, measure = "Total on the path from the root", "total"
        else:
            values[walk._arrivals], coloured = walk.totals, np.isin(nodes, walk._arrivals)
            title, measure = "What each arrival passed on its way from the root", "passed"
        part = f", for the {len(nodes):,} main nodes of {len(values):,}" if len(nodes) < len(values) else ""
        ax.set_axis_off()
        ax.set_title(title + part)
        keys = [key("mark", "^", RED)] * bool(marked.any()) + [key("no arrival", "o", "white", GREY)] * (
            not coloured.all()
        )
        colours = np.full((len(nodes), 4), 0.75)
        colours[coloured] = colour_scale(ax, values[nodes[coloured]], measure, keys)

        parents = np.where(self._parents >= 0, self._parents, np.arange(len(nodes)))
        fork = np.where(self._parents >= 0, x[parents], 0)
        ax.set(xlim=(-0.01 * x.max(), 1.02 * x.max()), ylim=(self._rows - 0.5, -0.9))
        width, height = points_of(ax)
        scale = min(1.0, width / (1.03 * x.max()), height / (self._rows + 0.4) / (0.85 * _ROW))
        labelled = bool(self._names) and scale > 0.5
        if self._tips:
            size = min(FONT_SIZE, 0.8 * height / (self._rows + 0.4))
            room = min(0.6, (max(map(width_of, self._tips.values())) * size / FONT_SIZE + 8) / width)
            ax.set_xlim(right=1.02 * x.max() / (1 - room))
            for node, name in self._tips.items():
                ax.annotate(
                    name, (x[node], y[node]), (4, 0), textcoords="offset points", va="center_baseline", size=size
                )
        elbows = _elbows(fork, y[parents], x, y)
        thickness = 0.9 if labelled else float(np.clip(0.55 * height / self._rows, 0.35, 1.5))
        ax.add_collection(LineCollection(elbows, colors=GREY if labelled else colours, linewidths=thickness, zorder=1))
        if labelled:
            colours[~coloured] = 1
            ax.scatter(x, y, 45 * scale, colours, edgecolors=INK, linewidths=0.5, zorder=2, clip_on=False)
            for name, place in zip(self._names, zip(x, y, strict=True), strict=True):
                ax.annotate(name, place, (-5, 2), textcoords="offset points", ha="right", size=FONT_SIZE * scale)
        elif walk._arrivals is not None:
            ax.scatter(x[coloured], y[coloured], 14 if coloured.sum() < 300 else 2, colours[coloured], zorder=2)
        ax.scatter(x[marked], y[marked], 28, RED, marker="^", edgecolors="white", linewidths=0.4, zorder=3)


def _elbows(start_x: Array, start_y: Array, end_x: Array, end_y: Array) -> list[Array]:
    return list(np.stack([[start_x, start_y], [start_x, end_y], [end_x, end_y]]).transpose(2, 0, 1))
