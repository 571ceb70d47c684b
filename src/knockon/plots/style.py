"""The look that all pictures share."""

from functools import cache
from typing import Any, Protocol

import numpy as np
from matplotlib import colormaps, font_manager
from matplotlib.axes import Axes
from matplotlib.cm import ScalarMappable
from matplotlib.colors import ListedColormap, Normalize
from matplotlib.lines import Line2D
from matplotlib.textpath import TextToPath
from matplotlib.ticker import FuncFormatter, MaxNLocator

from knockon._data.arrays import Array
from knockon._data.results import shown

# Okabe and Ito's blue and vermilion, and viridis without its two ends: all safe for colour-blind readers.
BLUE, PALE_BLUE, RED, INK, GREY = "#0072B2", "#A6CEE8", "#D55E00", "#222222", "#B5B5B5"
SCALE = ListedColormap(colormaps["viridis"](np.linspace(0.12, 0.92, 256)))
FONT_SIZE = 8.0
_FALLBACK_FONTS = ("Noto Sans CJK JP", "Noto Sans CJK SC", "Arial Unicode MS", "Microsoft YaHei", "Noto Sans")
_LONGEST_LABEL = 32
_MOST_KEYS = 8


class Picture(Protocol):
    inches: tuple[float, float]

    def draw(self, ax: Axes) -> None: ...


@cache
def _fonts() -> list[str]:
    installed = {font.name for font in font_manager.fontManager.ttflist}
    return ["DejaVu Sans", *(name for name in _FALLBACK_FONTS if name in installed)]


def settings() -> Any:
    return {
        "font.family": [*_fonts(), "sans-serif"],
        "font.size": 9,
        "axes.titlesize": 10,
        "axes.titlelocation": "left",
        "legend.frameon": False,
        "text.parse_math": False,
        "text.usetex": False,
        "svg.fonttype": "none",
        "svg.hashsalt": "knockon",
        "pdf.fonttype": 42,
    }


def label(value: Any) -> str:
    text = shown(value) if not isinstance(value, float) else str(value)
    return text if len(text) <= _LONGEST_LABEL else text[: _LONGEST_LABEL - 1] + "…"


def width_of(text: str) -> float:
    """In points, at FONT_SIZE."""
    font = font_manager.FontProperties(family=_fonts(), size=FONT_SIZE)
    return float(TextToPath().get_text_width_height_descent(text, font, False)[0])


def points_of(ax: Axes) -> tuple[float, float]:
    """The width and height that the axes will have, once the figure has made room for what they hold so far."""
    figure: Any = ax.figure.figure
    if figure.get_layout_engine():
        figure.get_layout_engine().execute(figure)
    box = ax.get_window_extent()
    return box.width * 72 / figure.dpi, box.height * 72 / figure.dpi


def tidy(ax: Axes, x: str, y: str) -> None:
    """Name the axes, which count things."""
    ax.set(xlabel=x, ylabel=y)
    ax.spines[["top", "right"]].set_visible(False)
    for axis in (ax.xaxis, ax.yaxis):
        axis.set_major_locator(MaxNLocator("auto", integer=True, steps=[1, 2, 5, 10], min_n_ticks=1))
        axis.set_major_formatter(FuncFormatter(lambda value, _: f"{value:,.0f}"))


def key(text: str, marker: str, face: Any, edge: Any = INK) -> Line2D:
    return Line2D([], [], ls="", marker=marker, markersize=7, mfc=face, mec=edge, mew=0.7, label=text)


def colour_scale(ax: Axes, values: Array, title: str, keys: list[Line2D], after: int = 0) -> Array:
    """Each value's colour. A few distinct values join the legend after that many `keys`; more get a colour bar."""
    distinct = np.unique(values)
    if len(distinct) <= _MOST_KEYS:
        palette = SCALE(np.linspace(0, 1, len(distinct)) if len(distinct) > 1 else np.full(len(distinct), 0.4))
        named = [
            key(f"{title} {shown(value)}", "o", colour)
            for value, colour in zip(distinct.tolist(), palette, strict=True)
        ]
        keys, colours = keys[:after] + named + keys[after:], palette[np.searchsorted(distinct, values)]
    else:
        scale = ScalarMappable(Normalize(distinct[0], distinct[-1]), SCALE)
        ticks = MaxNLocator(6, integer=values.dtype.kind == "i")
        ax.figure.colorbar(scale, ax=ax, label=title, ticks=ticks, shrink=0.6, aspect=30)
        colours = scale.to_rgba(values)
    if keys:
        columns = -(-len(keys) // -(-len(keys) // 6))
        ax.legend(
            handles=keys, loc="upper center", bbox_to_anchor=(0.5, 0), ncols=columns, handletextpad=0.1, columnspacing=1
        )
    return np.asarray(colours)
