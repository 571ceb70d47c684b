"""A tree from left to right, coloured by its totals. Lengths are in points, unless their names say otherwise."""

from dataclasses import dataclass, replace

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection

from knockon._data.arrays import Array
from knockon._data.facade import record_of
from knockon._data.forest import Forest
from knockon._data.results import shown
from knockon._language import tr
from knockon._support.messages import joined, listed
from knockon.errors import notify
from knockon.plots import style
from knockon.plots.style import FONT_SIZE, GREY, INK, POINTS_PER_INCH, RED, Title, key, label, width_of
from knockon.trees.record import WalkRecord
from knockon.trees.walking import Walk

_MOST_NODES = 10_000
_MOST_LABELLED = 150
_MOST_MARKS = 100
_MOST_TOTALS = 3  # in the label of a node with many arrivals
_MANY_ARRIVALS = 300  # from here on, their dots are tiny
_FEW_ROWS = 30  # up to here, a tree without labels needs only a low figure

_ROW = 17.0
_TIP_ROW = 0.7 * _ROW  # a label beside a leaf needs less height than one above a branch
_TIGHTEST_ROW = 0.85 * _ROW  # in less than this, the labels above branches shrink
_SMALLEST_SCALE = 0.5  # shrunk further, they could not be read
_BRANCH_PADDING = 14
_TIP_PADDING = 8
_STEM_WIDTH = 2.5
_WIDEST_LABELLED = 10 * POINTS_PER_INCH
_LEAST_INCHES = 6.5  # of width, for the title
_COLOUR_BAR_INCHES = 1.2
_MOST_TIP_SHARE = 0.6  # of the width

_LEFT_MARGIN = 0.01  # as a share of the tree's width
_RIGHT_MARGIN = 0.02
_HEADROOM = 0.4  # in rows, for the labels above the top one

_TITLES = {
    "path": "Total{} on the path from the root",
    "subtree": "Total{} at or beneath each node",
    "product": "Product{} on the path from the root",
}
_FAINT = (0.75, 0.75, 0.75, 0.75)
_WHITE = (1.0, 1.0, 1.0, 1.0)


@dataclass(frozen=True)
class _Outline:
    """The nodes to draw, in preorder. Each leaf has a row, and other nodes are midway between their leaves."""

    nodes: Array
    parents: Array  # as positions in `nodes`, or -1
    depths: Array  # 1 for a root
    y: Array
    leaves: Array  # as positions in `nodes`
    rows: int


def _outline(shape: Forest) -> _Outline:
    """Choose the nodes of a forest to draw, and give each its depth and its height on the page."""
    starts, sizes = shape.layout
    # A parent's subtree is larger than its child's, so the largest ones form a forest of their own.
    kept = np.argsort(-sizes, kind="stable")[:_MOST_NODES]
    nodes = kept[np.argsort(starts[kept])]
    position = np.full(len(sizes) + 1, -1)  # a root's parent, -1, indexes the spare entry and so stays -1
    position[nodes] = np.arange(len(nodes))
    parents = position[shape.parents[nodes]]

    positions = np.arange(len(nodes))
    subtree_ends = np.searchsorted(starts[nodes], starts[nodes] + sizes[nodes])
    # In preorder, a node's ancestors are those before it whose subtrees have not ended.
    depths = 1 + positions - np.searchsorted(np.sort(subtree_ends), positions, "right")

    is_leaf = subtree_ends == positions + 1
    leaves_before = np.append(0, np.cumsum(is_leaf))
    first_rows = leaves_before[:-1]
    last_rows = leaves_before[subtree_ends] - 1
    return _Outline(nodes, parents, depths, (first_rows + last_rows) / 2, np.flatnonzero(is_leaf), int(is_leaf.sum()))


class TreePicture:
    """A drawing of a tree from left to right, coloured by the totals of a walk.

    Labels go on every branch if they fit, and else beside the leaves alone. A large tree has none.
    """

    def __init__(self, walk: Walk) -> None:
        """Choose the nodes to draw, their x and their labels, and size the figure to fit them."""
        self._walk = record_of(walk)
        if len(headings := list(self._walk.total_columns)) > 1:
            notify(f"drew {headings[0]!r} and not {listed(headings[1:])}, as a picture shows one total")
        self._outline = _outline(self._walk.tree.forest)
        self._x = self._outline.depths.astype(float)
        self._axis = _axis_name(self._walk)
        if self._axis is not None:
            self._x = self._walk.main.totals[self._outline.nodes].astype(float)
        self._branch_labels: list[str] = []
        self._tip_labels: list[str] = []
        if len(self._outline.nodes) <= _MOST_LABELLED:
            self.inches = self._make_room_for_labels()
        else:
            self.inches = (7.5, 3.5 if self._outline.rows <= _FEW_ROWS else 6.5)

    def _make_room_for_labels(self) -> tuple[float, float]:
        """Choose the labels and widen the levels to hold them. Returns the figure's size in inches."""
        outline = self._outline
        labels = [_node_label(self._walk, node) for node in outline.nodes]
        # Kept cells widen the picture, rather than cost the branches their labels.
        bare = [_node_label(replace(self._walk, kept={}), node) for node in outline.nodes]
        if self._level_widths(bare).sum() > _WIDEST_LABELLED or self._axis is not None:
            self._tip_labels = [labels[leaf] for leaf in outline.leaves]
            return 7.5, _inches_high(outline.rows * _TIP_ROW)
        level_widths = self._level_widths(labels)
        self._branch_labels = labels
        self._x = np.cumsum(level_widths)[outline.depths]
        inches_wide = level_widths.sum() / POINTS_PER_INCH + _COLOUR_BAR_INCHES
        return max(_LEAST_INCHES, inches_wide), _inches_high(outline.rows * _ROW)

    def _level_widths(self, labels: list[str]) -> Array:
        """Return the width that each level of the tree needs for the longest of its labels."""
        widths = np.zeros(self._outline.depths.max() + 1)
        np.maximum.at(widths, self._outline.depths, [width_of(text) + _BRANCH_PADDING for text in labels])
        return widths

    def draw(self, ax: Axes) -> None:
        if self._axis is None:
            ax.set_axis_off()
        else:
            ax.set(xlabel=self._axis, yticks=[])
            ax.spines["left"].set_visible(False)
        Title(self._title()).add_to(ax)
        is_marked = self._marks()
        totals, has_total = self._totals()
        colours = self._colour_nodes(ax, totals, has_total, is_marked)

        right = (1 + _RIGHT_MARGIN) * self._x.max()
        left = -_LEFT_MARGIN * self._x.max()
        ax.set(xlim=(left, right), ylim=(self._outline.rows - 0.5, -0.5 - _HEADROOM))
        width, height = style.points_of(ax)
        row_height = height / (self._outline.rows + _HEADROOM)
        scale = min(1.0, width / (right - left), row_height / _TIGHTEST_ROW)

        if self._tip_labels:
            self._label_tips(ax, width, height)
        if self._branch_labels and scale > _SMALLEST_SCALE:
            colours[~has_total] = _WHITE
            self._draw_labelled(ax, colours, scale)
        else:
            self._draw_plain(ax, colours, has_total, height)
        x, y = self._x[is_marked], self._outline.y[is_marked]
        ax.scatter(x, y, s=28, c=RED, marker="^", edgecolors="white", linewidths=0.4, zorder=3)

    def _title(self) -> str:
        main = self._walk.main
        if self._walk.arrivals is None:
            title = _TITLES[main.kind].format("" if main.source in (None, "count") else f" of {label(main.source)}")
        else:
            title = tr("What each arrival passed on its way from the root")
        drawn = len(self._outline.nodes)
        if drawn < len(self._walk.tree):
            title += tr(", for the {:,} main nodes of {:,}", drawn, len(self._walk.tree))
        return title

    def _marks(self) -> Array:
        """Tell which of the drawn nodes show a mark. None does, if there are too many to stand out."""
        is_marked = np.isin(self._outline.nodes, self._walk.main.marked)
        if is_marked.sum() > min(_MOST_MARKS, len(is_marked) / 2):
            return np.zeros(len(is_marked), bool)
        return is_marked

    def _totals(self) -> tuple[Array, Array]:
        """Return each drawn node's total, or that of its last arrival, and whether it has one."""
        walk = self._walk
        nodes = self._outline.nodes
        if walk.arrivals is None:
            return walk.main.totals[nodes], np.ones(len(nodes), bool)
        totals = np.zeros(len(walk.tree), walk.main.totals.dtype)
        totals[walk.arrivals] = walk.main.totals
        return totals[nodes], np.isin(nodes, walk.arrivals)

    def _colour_nodes(self, ax: Axes, totals: Array, has_total: Array, is_marked: Array) -> Array:
        """Add a legend or a colour bar to the axes, and return each drawn node's colour."""
        keys = []
        if is_marked.any():
            keys.append(key(f"has a value of {source}" if (source := self._walk.main.source) else "mark", "^", RED))
        if not has_total.all():
            keys.append(key(tr("no arrival"), "o", "white", GREY))
        measure = "product" if self._walk.main.kind == "product" else "total"
        if self._walk.arrivals is not None:
            measure = tr("passed")
        colours = np.full((len(totals), len(_FAINT)), _FAINT)
        colours[has_total] = style.colour_scale(ax, totals[has_total], measure, keys)
        return colours

    def _label_tips(self, ax: Axes, width: float, height: float) -> None:
        """Write each leaf's label to its right, and widen the x axis to make room."""
        size = min(FONT_SIZE, 0.8 * height / (self._outline.rows + _HEADROOM))
        longest = max(map(width_of, self._tip_labels)) * size / FONT_SIZE
        share = min(_MOST_TIP_SHARE, (longest + _TIP_PADDING) / width)
        _, right = ax.get_xlim()
        ax.set_xlim(right=right / (1 - share))
        for leaf, text in zip(self._outline.leaves, self._tip_labels, strict=True):
            place = (self._x[leaf], self._outline.y[leaf])
            ax.annotate(text, place, xytext=(4, 0), textcoords="offset points", va="center_baseline", size=size)

    def _draw_labelled(self, ax: Axes, colours: Array, scale: float) -> None:
        """Draw grey branches, each with its label and a coloured dot."""
        x, y = self._x, self._outline.y
        ax.add_collection(LineCollection(self._branches(), colors=GREY, linewidths=0.9, zorder=1))
        ax.scatter(x, y, s=45 * scale, c=colours, edgecolors=INK, linewidths=0.5, zorder=2, clip_on=False)
        for node, text in enumerate(self._branch_labels):
            place = (x[node], y[node])
            ax.annotate(text, place, xytext=(-5, 2), textcoords="offset points", ha="right", size=FONT_SIZE * scale)

    def _draw_plain(self, ax: Axes, colours: Array, has_total: Array, height: float) -> None:
        """Draw coloured branches without labels, with dots for the arrivals alone."""
        thickness = np.clip(0.55 * height / self._outline.rows, 0.35, 1.5)
        if self._walk.main.kind == "subtree":  # like a river, or the main stem is lost among its twigs
            sizes = self._walk.tree.forest.layout.sizes[self._outline.nodes]
            thickness = thickness + _STEM_WIDTH * np.sqrt(sizes / sizes.max())
        ax.add_collection(LineCollection(self._branches(), colors=colours, linewidths=thickness, zorder=1))
        if self._walk.arrivals is not None:
            area = 14 if has_total.sum() < _MANY_ARRIVALS else 2
            ax.scatter(self._x[has_total], self._outline.y[has_total], s=area, c=colours[has_total], zorder=2)

    def _branches(self) -> list[Array]:
        """Return each node's branch as three points: from its parent up or down to its row, and then across to it.

        A root's branch starts at the left edge.
        """
        x, y = self._x, self._outline.y
        parents = self._outline.parents
        fork_x = np.where(parents >= 0, x[parents], 0)
        fork_y = np.where(parents >= 0, y[parents], y)
        corners = [np.column_stack(corner) for corner in ((fork_x, fork_y), (fork_x, y), (x, y))]
        return list(np.stack(corners, axis=1))


def _axis_name(walk: WalkRecord) -> str | None:
    """Return a name for the x axis if the totals can serve as x, and else None.

    They can if they sum a column and never fall along a path, as with branch lengths.
    """
    measure, parents = walk.main, walk.tree.forest.parents
    if measure.source is None or measure.kind != "path" or not measure.totals.any():
        return None
    grows = (measure.totals >= np.where(parents >= 0, measure.totals[parents], 0)).all()
    return f"{label(measure.source)}, from the root" if grows else None


def _node_label(walk: WalkRecord, node: int) -> str:
    """Return a node's name and kept cells, with its total or with what its first few arrivals passed."""
    name = label(walk.tree.labels[node])
    kept = [label(cells[node].as_py()) for cells in walk.kept.values() if cells[node].is_valid]
    if kept:
        name += f" ({', '.join(kept)})"
    if walk.arrivals is None:
        return f"{name}: {shown(walk.main.totals[node].item())}"
    passed = walk.main.totals[walk.arrivals == node].tolist()
    if not passed:
        return name
    first_few = [shown(total) for total in passed[:_MOST_TOTALS]]
    return tr("{}: passed {}", name, joined(first_few, len(passed)))


def _inches_high(tree_height: float) -> float:
    """Return the figure's height in inches, for a tree that is this many points high.

    It leaves room for the title and the legend, and is at least enough for a colour bar.
    """
    return max(2.6, tree_height / POINTS_PER_INCH + 1.1)
