"""The look that all pictures share."""

import math
from collections.abc import Callable, Sequence
from functools import cache
from typing import Any, NamedTuple

import numpy as np
from matplotlib import colormaps, font_manager
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.axis import Axis
from matplotlib.cm import ScalarMappable
from matplotlib.colors import ListedColormap, Normalize, SymLogNorm
from matplotlib.lines import Line2D
from matplotlib.text import Text
from matplotlib.textpath import TextToPath
from matplotlib.ticker import Locator, LogLocator, MaxNLocator, PercentFormatter
from matplotlib.typing import ColorType

from knockon._data.arrays import Array
from knockon._data.results import shown
from knockon._language import tr
from knockon.networks.graph import Graph

# Okabe and Ito's blue and vermilion, and viridis without its two ends: all safe for colour-blind readers.
BLUE = "#0072B2"
PALE_BLUE = "#A6CEE8"
RED = "#D55E00"
INK = "#222222"
SOFT_INK = "#666666"
GREY = "#B5B5B5"
SCALE = ListedColormap(colormaps["viridis"](np.linspace(0.12, 0.92, 256)))
# Chances run from pale to dark, so that less looks like less.
CHANCES = ListedColormap(colormaps["YlGnBu"](np.linspace(0.03, 0.85, 256)))

FONT_SIZE = 8.0
POINTS_PER_INCH = 72
_FALLBACK_FONTS = ("Noto Sans CJK JP", "Noto Sans CJK SC", "Arial Unicode MS", "Microsoft YaHei", "Noto Sans")
_LONGEST_LABEL = 32
_HEADING_SIZE = 10
_TEXT_SIZE = 9  # of notes, ticks and legends
_NOTE_LINE = 11  # points high
_MOST_KEYS = 8  # more distinct values than this get a colour bar
_KEYS_PER_ROW = 6
_BELOW_AXIS = 3.5  # lines that the ticks and the name of an axis take
_SKEWED = 20  # where the largest value is this many times the median, even colours would leave most of them alike
_LONE_SHADE = 0.4  # where on the scale a value lies if it is the only one


class Picture(NamedTuple):
    """A function that draws on given axes, and the size of figure that suits it."""

    draw: Callable[[Axes], None]
    inches: tuple[float, float] = (6.5, 4.2)


class Title(NamedTuple):
    """A picture's title: a heading with the finding, and below it a note in small print on what that rests on."""

    heading: str
    note: str = ""

    def noting(self, more: str) -> "Title":
        """Return the title with one more remark in its note."""
        return Title(self.heading, f"{self.note}; {more}" if self.note else more)

    def add_to(self, ax: Axes, room: float = 0) -> Text:
        """Put the title above the axes, `room` points higher than usual, and return the heading's Text.

        Its lines are wrapped to the width of the axes, so call this after whatever narrows those.
        """
        width, _ = points_of(ax)
        heading = _lines(self.heading, width, _HEADING_SIZE, "bold")
        note = _lines(self.note[:1].upper() + self.note[1:], width, _TEXT_SIZE, "normal")
        ax.annotate("\n".join(note), (0, 1), (0, room + 8), "axes fraction", "offset points", color=SOFT_INK)
        return ax.set_title("\n".join(heading), pad=room + 11 + _NOTE_LINE * len(note), weight="bold")


def _lines(text: str, width: float, size: float, weight: str) -> list[str]:
    """Break the text between words, into lines of at most `width` points.

    Matplotlib's own `wrap` gives each word a line while a text lies above the figure, as the title of a low one does
    at first. The layout then finds no room for it, and gives up.
    """
    lines: list[str] = []
    for word in text.split():
        if lines and width_of(f"{lines[-1]} {word}", size, weight) <= width:
            lines[-1] += f" {word}"
        else:
            lines.append(word)
    return lines


@cache
def _fonts() -> list[str]:
    """List the default font, and then the installed ones that can supply characters which it lacks."""
    installed = {font.name for font in font_manager.fontManager.ttflist}
    return ["DejaVu Sans", *(name for name in _FALLBACK_FONTS if name in installed)]


def settings() -> Any:
    """Return Matplotlib's rcParams for our pictures.

    Labels are never typeset as mathematics, and an SVG file keeps them as text, under fixed ids.
    """
    return {
        "font.family": [*_fonts(), "sans-serif"],
        "font.size": _TEXT_SIZE,
        "axes.titlesize": _HEADING_SIZE,
        "axes.titlelocation": "left",
        "axes.spines.top": False,
        "axes.spines.right": False,
        "date.converter": "concise",
        "legend.frameon": False,
        "legend.handletextpad": 0.4,
        "legend.columnspacing": 1,
        "text.parse_math": False,
        "text.usetex": False,
        "svg.fonttype": "none",
        "svg.hashsalt": "knockon",
        "pdf.fonttype": 42,  # TrueType
    }


def label(value: object) -> str:
    """Turn a name into text, cut to a length that fits. A float is a name too, and so is not rounded."""
    text = str(value) if isinstance(value, float) else shown(value)
    return text if len(text) <= _LONGEST_LABEL else text[: _LONGEST_LABEL - 1] + "…"


def width_of(text: str, size: float = FONT_SIZE, weight: str = "normal") -> float:
    """Measure the width of a text in points."""
    font = font_manager.FontProperties(family=_fonts(), size=size, weight=weight)
    width, _, _ = TextToPath().get_text_width_height_descent(text, font, ismath=False)
    return float(width)


def points_of(ax: Axes) -> tuple[float, float]:
    """Return the width and height of the axes in points, once the figure has made room for what they hold so far."""
    figure = ax.figure.figure  # the whole figure, even if the axes are in a subfigure
    engine = figure.get_layout_engine()
    if engine is not None:
        engine.execute(figure)
    box = ax.get_window_extent()
    return box.width * POINTS_PER_INCH / figure.dpi, box.height * POINTS_PER_INCH / figure.dpi


def name_axis(axis: Axis, name: str, whole: bool = True) -> None:
    """Label an axis, and tick it at round numbers, `whole` ones if it counts things. Dates keep their own ticks."""
    axis.set_label_text(name)
    if axis.get_converter() is None:
        axis.set_major_locator(MaxNLocator("auto", integer=whole, steps=[1, 2, 5, 10], min_n_ticks=1))
        axis.set_major_formatter(tr("{x:,.12g}"))


def places_in_time(graph: Graph, rounds: Array) -> Array:
    """Return the x at which to draw each round: its number or, where contacts have times, its time."""
    places: Array = graph.timed(rounds)["time"].to_numpy(zero_copy_only=False) if graph.contacts else rounds
    return places


def name_axes_over_time(ax: Axes, graph: Graph, y: str) -> None:
    """Label the x axis "round", or "time" where contacts have times, and label the y axis `y`."""
    name_axis(ax.xaxis, "time" if graph.contacts else tr("round"), whole=not graph.contacts)
    name_axis(ax.yaxis, y)


def key(text: str, marker: str, face: ColorType, edge: ColorType = INK) -> Line2D:
    """Make an entry for a legend: a marker with its text."""
    return Line2D([], [], ls="", marker=marker, markersize=7, mfc=face, mec=edge, mew=0.7, label=text)


def colour_scale(ax: Axes, values: Array, title: str, keys: list[Line2D]) -> Array:
    """Return a colour for each value, and explain the colours on the axes.

    A few distinct values join the `keys` in the legend, and more get a colour bar.
    """
    distinct = np.unique(values)
    if len(distinct) > _MOST_KEYS:
        add_legend(ax, keys)
        return _add_colour_bar(ax, values, title)
    shades = np.array([_LONE_SHADE]) if len(distinct) == 1 else np.linspace(0, 1, len(distinct))
    palette = SCALE(shades)
    value_keys = [
        key(f"{title} {shown(value)}", "o", colour) for value, colour in zip(distinct.tolist(), palette, strict=True)
    ]
    add_legend(ax, keys + value_keys)
    return np.asarray(palette[np.searchsorted(distinct, values)])


def _add_colour_bar(ax: Axes, values: Array, title: str) -> Array:
    """Add a colour bar for the values, on a log scale if they are skewed, and return each value's colour."""
    norm = Normalize(values.min(), values.max())
    ticks: Locator = MaxNLocator(6, integer=values.dtype.kind == "i")
    if values.min() >= 0 and values.max() > _SKEWED * np.median(values):
        norm = SymLogNorm(values[values > 0].min(), vmin=values.min(), vmax=values.max())
        ticks = LogLocator(subs=(1, 3))
    scale = ScalarMappable(norm, SCALE)
    ax.figure.colorbar(scale, ax=ax, label=title, ticks=ticks, format=tr("{x:,.12g}"), shrink=0.6, aspect=30)
    return np.asarray(scale.to_rgba(values))


def chance_scale(ax: Axes, chances: Array, keys: list[Line2D]) -> Array:
    """Add a colour bar for chances and a legend of the `keys`, and return each chance's colour.

    The scale ends at the highest chance, or small ones would all look alike.
    """
    scale = ScalarMappable(Normalize(0, chances.max(initial=0) or 1), CHANCES)
    ax.figure.colorbar(scale, ax=ax, label="chance of believing", format=PercentFormatter(1), shrink=0.6, aspect=30)
    add_legend(ax, keys)
    return np.asarray(scale.to_rgba(chances))


def add_legend(ax: Axes, keys: Sequence[Artist]) -> None:
    """Put a legend of the keys below the axes and their labels, in rows of even length."""
    if keys:
        rows = math.ceil(len(keys) / _KEYS_PER_ROW)
        columns = math.ceil(len(keys) / rows)
        drop = _BELOW_AXIS if ax.axison else 0.5
        ax.legend(handles=keys, loc="upper center", bbox_to_anchor=(0.5, 0), ncols=columns, borderaxespad=drop)
