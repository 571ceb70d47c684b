"""A network, coloured by round or by chance. In a large one, only the chosen nodes are named. Lengths are in points."""

from collections.abc import Iterator
from typing import Any

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection

from knockon._data.arrays import Array
from knockon._language import tr
from knockon.networks.models.threshold import CascadeRecord
from knockon.plots import style, titles
from knockon.plots.placing import fitted, label_spots, parted
from knockon.plots.scene import Panel, Scene
from knockon.plots.style import FONT_SIZE, GREY, INK, RED, SOFT_INK, Title, key, width_of

MOST_NAMED = 80  # nodes, in all the panels together
_MOST_LABELS = 30  # in a larger network, where more would hide it
_MOST_ARROWS = 600
_ARROW_SHARE = 0.62  # of an edge, where its head is: clear of both nodes' labels, and of the head of the way back
_ARROW_HEAD: dict[str, Any] = {"headwidth": 7, "headlength": 9, "headaxislength": 8}  # in widths of the line
_DARK_EDGES = 0.14  # edges fade beyond this length per square point, so that the nodes stay the darkest thing
_FAINTEST = 0.03  # an opacity below this would round to none

_CIRCLE, _SQUARE, _DIAMOND, _OCTAGON, _CROSS = "o", "s", "D", "8", "X"
_NODE = 17.0  # a node's diameter, where all are named
_INK_AREA = 9000  # where they are not, all the nodes share this area
_NODE_AREAS = (7, 80)  # the least and the most of that area for one node
_CHOSEN = 9.0  # the least diameter of a seed or a blocker, so that a few of them stand out
_ANGULAR_SCALE = 0.88  # squares and diamonds look larger than circles of their size
_PADDING = 8  # around a node's box, both sides together
_LINE = 11  # the height of a label
_PANEL_TITLE = 18  # the height that "before" and "after" take

_ASPECT = 1.25  # of a panel, wide to high
_AMPLE_ROOM = 5  # a figure of our own has this many times the area of all the boxes
_LEAST_ROOM = 3  # and on axes with less than this, the nodes shrink
_SHRINKING = 0.85  # the factor by which nodes shrink each time that their boxes cannot be parted
_EDGE_LAYER = 1  # the zorder of the edges and their arrows, which is below all else
_LUMINANCE = (0.3, 0.6, 0.1, 0)  # of red, green, blue and opacity
_DARK = 0.55  # a colour of less luminance needs white text
_CENTRED: dict[str, Any] = {"ha": "center", "va": "center_baseline", "zorder": 4}
_BACKING = {"facecolor": "white", "edgecolor": "none", "pad": 0.8, "alpha": 0.85}


class NetworkPicture:
    """A drawing of a network, with one panel for each outcome, such as before and after blocking.

    The panels stand side by side, with one layout and one scale of colours.
    """

    def __init__(self, scene: Scene, title: Title) -> None:
        """Work out each drawn node's state in each panel, whether all can be named, and the size of the figure."""
        self._scene = scene
        self._panels = panels = scene.panels
        self.replay = panels[0].replay
        drawn, nodes = len(scene.nodes), len(self.replay.model.graph)
        self._title = title.noting(tr("only the {:,} nodes at its heart are drawn", drawn)) if drawn < nodes else title
        self._shades = np.array([panel.shades[scene.nodes] for panel in panels])
        self._is_seed = np.array([np.isin(scene.nodes, panel.replay.seeds) for panel in panels])
        self._is_blocked = np.array([np.isin(scene.nodes, panel.replay.blocked) for panel in panels])

        self._names_all = self._shades.size <= MOST_NAMED
        self._names_fit_inside = False
        self.inches = (7.5, 5.2) if len(panels) == 1 else (10.0, 4.6)
        if self._names_all:
            widths = np.array([width_of(name) for name in scene.names])
            self._names_fit_inside = bool(widths.max() <= _NODE - 3)
            height = _NODE if self._names_fit_inside else _NODE + _LINE
            self._boxes = np.column_stack([np.maximum(widths, _NODE), np.full(drawn, height)]) + _PADDING
            side = (_AMPLE_ROOM * self._boxes.prod(axis=1).sum()) ** 0.5 / style.POINTS_PER_INCH
            self.inches = (max(6.5, len(panels) * side * _ASPECT), max(3.6, side / _ASPECT + 1.2))

    def draw(self, ax: Axes) -> None:
        ax.set_axis_off()
        self._colours = self._add_colours(ax)
        self._heading = self._title.add_to(ax, _PANEL_TITLE if len(self._panels) > 1 else 0)
        share = 1 / len(self._panels)
        self._size = np.array(style.points_of(ax)) * (share, 1)
        self._places, self._across = self._place_all() if self._names_all else self._place_marked()
        self._axes = [ax.inset_axes((at * share, 0, share, 1)) for at in range(len(self._panels))]
        self._states: list[Artist] = []  # all that shows who believes
        for at, shades in enumerate(self._shades):
            self._draw_panel(at, ~np.isnan(shades))

    def show_round(self, number: int, heading: str) -> None:
        """Turn a drawn cascade back to how it stood after that round."""
        self._heading.set_text(heading)
        while self._states:
            self._states.pop().remove()
        self._draw_states(0, self._shades[0] <= number)

    def foreground(self) -> list[Artist]:
        """List what `show_round` changes and what lies over that, from the bottom up. The edges are not among it."""
        ax = self._axes[0]
        over_edges = [artist for artist in (*ax.collections, *ax.lines, *ax.texts) if artist.zorder > _EDGE_LAYER]
        return [*sorted(over_edges, key=Artist.get_zorder), self._heading]

    def _kinds(self, at: int, believes: Array) -> Iterator[tuple[str, Array, str, str]]:
        """Yield the name, mask, marker and colour of the seeds, the blocked and the unreached nodes in panel `at`.

        These are the kinds of node that the scale does not colour.
        """
        yield tr("seed"), self._is_seed[at], _SQUARE, INK
        yield "blocked", self._is_blocked[at], _OCTAGON if self._names_fit_inside else _CROSS, RED
        yield tr("not reached"), ~believes & ~self._is_blocked[at], _DIAMOND if self._names_all else _CIRCLE, "white"

    def _add_colours(self, ax: Axes) -> Array:
        """Add a legend or a colour bar to the axes, and return each node's colour in each panel."""
        believes = ~np.isnan(self._shades)
        kinds = self._kinds(-1, believes[-1])
        keys = [key(name, marker, colour) for name, members, marker, colour in kinds if members.any()]
        is_convert = believes & ~self._is_seed
        shades = self._shades[is_convert]
        colours = np.ones((*believes.shape, 4))
        if isinstance(self.replay, CascadeRecord):
            colours[is_convert] = style.colour_scale(ax, shades.astype(int), tr("round"), keys)
        else:
            colours[is_convert] = style.chance_scale(ax, shades, keys)
        return colours

    def _place_all(self) -> tuple[Array, float]:
        """Place the nodes so that no two nodes or names overlap. Return their places and their diameter."""
        scale = min(1.0, float(self._size.prod() / (_LEAST_ROOM * self._boxes.prod(axis=1).sum())) ** 0.5)
        margins = self._boxes.max(axis=0) + np.array([0, 2 * _LINE if self._scene.members else 0])
        rough = fitted(self._scene.places, self._size, margins * scale, self._scene.most_stretch)
        while (places := parted(rough, self._boxes * scale, self._size)) is None:
            scale *= _SHRINKING
        if not self._names_fit_inside:
            places[:, 1] += _LINE / 2 * scale
        return places, _NODE * scale

    def _place_marked(self) -> tuple[Array, float]:
        """Place the nodes so that the seeds and blockers do not overlap. Return the places and a node's diameter.

        Seeds and blockers are often hubs, which lie close together.
        """
        places = fitted(self._scene.places, self._size, np.array([2 * _LINE, 3 * _LINE]), self._scene.most_stretch)
        marked = np.flatnonzero(self._is_seed[-1] | self._is_blocked[-1])
        if len(marked) <= 2 * _MOST_LABELS:
            apart = parted(places[marked], np.full((len(marked), 2), _CHOSEN + 1), self._size)
            places[marked] = places[marked] if apart is None else apart
        return places, float(np.clip(_INK_AREA / self._shades.size, *_NODE_AREAS)) ** 0.5

    def _draw_panel(self, at: int, believes: Array) -> None:
        """Draw the edges, nodes and names of panel `at`, in which `believes` marks the nodes that were reached."""
        ax = self._axes[at]
        ax.set_axis_off()
        ax.set_title(self._panels[at].title, loc="center", weight="normal", size=FONT_SIZE + 2, pad=0)
        ax.set(xlim=(0, self._size[0]), ylim=(0, self._size[1]))
        self._draw_edges(ax)
        group_names = [self._name_group(ax, self._panels[at], group) for group in self._scene.members]
        self._draw_states(at, believes)
        if not self._names_all and len(self._panels[at].chosen) <= _MOST_LABELS:
            marked = self._places[self._is_seed[at] | self._is_blocked[at]]
            self._name_chosen(ax, self._panels[at], marks=np.vstack([marked, *group_names]))

    def _draw_states(self, at: int, believes: Array) -> None:
        """Draw the part of panel `at` that depends on who believes: the nodes, and their names if all have one."""
        ax = self._axes[at]
        for _, members, marker, colour in reversed(list(self._kinds(at, believes))):
            self._draw_nodes(ax, members, marker, colour)
        is_marked = self._is_seed[at] | self._is_blocked[at]
        self._draw_nodes(ax, believes & ~is_marked, _CIRCLE, self._colours[at][believes & ~is_marked])
        if self._names_all:
            has_dark_colour = self._colours[at] @ _LUMINANCE < _DARK
            self._name_all(ax, is_dark=is_marked | (believes & has_dark_colour))

    def _draw_edges(self, ax: Axes) -> None:
        """Draw the edges, more faintly the more there are, and with arrows in a small directed network."""
        lines = self._places[self._scene.edges]
        length = np.linalg.norm(lines[:, 1] - lines[:, 0], axis=1).sum()
        opacity = np.clip(_DARK_EDGES * self._size.prod() / max(length, 1), _FAINTEST, 1)
        width = 0.8 if self._names_all else 0.5
        ax.add_collection(LineCollection(list(lines), colors=GREY, alpha=opacity, linewidths=width, zorder=_EDGE_LAYER))
        if self._names_all and self.replay.model.graph.directed and 0 < len(lines) <= _MOST_ARROWS:
            starts, steps = lines[:, 0], _ARROW_SHARE * (lines[:, 1] - lines[:, 0])
            ax.quiver(*starts.T, *steps.T, units="xy", scale=1, width=width, color=GREY, **_ARROW_HEAD)

    def _draw_nodes(self, ax: Axes, members: Array, marker: str, colour: str | Array) -> None:
        """Draw the nodes marked in `members`. In a large network, a few seeds or blockers are enlarged."""
        is_mark = marker not in (_CIRCLE, _DIAMOND)
        stands_out = is_mark and not self._names_all and members.sum() <= _MOST_LABELS
        across = max(self._across, _CHOSEN) if stands_out else self._across
        area = (across * (_ANGULAR_SCALE if marker in (_SQUARE, _DIAMOND) else 1)) ** 2
        rim = "white" if stands_out else SOFT_INK
        x, y = self._places[members].T
        dots = ax.scatter(x, y, area, colour, marker=marker, edgecolors=rim, linewidths=across / 20, zorder=2 + is_mark)
        self._states.append(dots)

    def _name_all(self, ax: Axes, is_dark: Array) -> None:
        """Write each node's name inside it if all the names fit, and else below it."""
        scale = self._across / _NODE
        for name, (x, y), dark in zip(self._scene.names, self._places, is_dark, strict=True):
            text = ax.text(x, y, name, size=FONT_SIZE * scale, **_CENTRED)
            self._states.append(text)
            if self._names_fit_inside:
                text.set_color("white" if dark else INK)
            else:
                text.set(y=y - (_NODE + _LINE + 2) / 2 * scale, bbox=_BACKING)

    def _name_group(self, ax: Axes, panel: Panel, group: int) -> Array:
        """Write a group's name and reach above its nodes. Return three points along that, for other labels to avoid."""
        groups, members = self._scene.groups, self._scene.members[group]
        assert groups is not None
        name = titles.of_group(panel.replay, groups, group)
        x, y = np.median(self._places[members, 0]), self._places[members, 1].max() + (self._across + _LINE) / 2
        ax.text(x, y, name, size=FONT_SIZE, color=SOFT_INK, style="italic", bbox=_BACKING, **_CENTRED)
        return np.linspace((x - width_of(name) / 3, y), (x + width_of(name) / 3, y), 3)

    def _name_chosen(self, ax: Axes, panel: Panel, marks: Array) -> None:
        """Write the names of the panel's chosen nodes near them, with a thin line from each name to its node."""
        chosen = np.flatnonzero(np.isin(self._scene.nodes, panel.chosen))
        names, anchors = [self._scene.names[node] for node in chosen], self._places[chosen]
        boxes = np.array([(width_of(name) + 3, _LINE) for name in names])
        for at, (x, y) in label_spots(anchors, boxes, self._places, marks, self._size):
            ax.text(x, y, names[at], size=FONT_SIZE, bbox=_BACKING, **_CENTRED)
            ax.plot((anchors[at, 0], x), (anchors[at, 1], y), color=INK, linewidth=0.6, zorder=2.5)
