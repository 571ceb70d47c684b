"""Choosing a result's picture, and putting it on axes or in a file."""

import warnings
from pathlib import Path
from typing import Any

from knockon._data.facade import record_of
from knockon._extras import missing_extra
from knockon._notices import notify
from knockon.errors import InputError

try:
    import matplotlib
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure
except ImportError as error:
    raise missing_extra("plot", "drawing") from error

from knockon._data.results import Result
from knockon.files.writer import replacing
from knockon.networks.cascade import Cascade
from knockon.networks.choosing.results import Blockers, SeedSet
from knockon.networks.models.threshold import CascadeRecord
from knockon.networks.simulation import Simulation
from knockon.plots.charts import AdoptionPicture, SizesPicture
from knockon.plots.network import MOST_NODES, NetworkPicture
from knockon.plots.ranking import RankingPicture
from knockon.plots.style import Picture, settings
from knockon.plots.tree import TreePicture
from knockon.rankings.ranking import Ranking
from knockon.trees.walking import Walk

_DOTS_PER_INCH = 200  # enough for print
_UNDATED: dict[str, dict[str, Any]] = {"png": {}, "svg": {"Date": None}, "pdf": {"CreationDate": None}}


def draw(result: Result, ax: Axes | None) -> Axes:
    picture = _picture(result)
    with matplotlib.rc_context(settings()):
        if ax is None:
            from matplotlib import pyplot

            ax = pyplot.figure(figsize=picture.inches, layout="constrained").add_subplot()
        picture.draw(ax)
    return ax


def save_plot(result: Result, path: Path) -> None:
    """Write a picture whose bytes depend on the result alone, with no display and no user's style."""
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph")  # from measuring labels; drawing them gives the one notice below
        picture = _picture(result)
    kind = path.suffix.lower().removeprefix(".")
    with matplotlib.rc_context(), warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        matplotlib.rcdefaults()
        matplotlib.rcParams.update(settings())
        figure = Figure(picture.inches, layout="constrained")
        picture.draw(figure.add_subplot())
        with replacing(path) as stream:
            figure.savefig(stream, format=kind, dpi=_DOTS_PER_INCH, metadata=_UNDATED[kind])
    if kind != "svg" and any("Glyph" in str(warning.message) for warning in caught):
        notify("no installed font has some of the labels' characters; an SVG file keeps them as text", str(path))


def _replay(choice: SeedSet | Blockers) -> Cascade | Simulation:
    record = record_of(choice)
    if isinstance(record.replay, CascadeRecord):
        return Cascade(record.replay, record.labels)
    return Simulation(record.replay, record.labels)


def _picture(result: Result) -> Picture:
    if isinstance(result, SeedSet | Blockers):
        result = _replay(result)
    if isinstance(result, Cascade):
        return NetworkPicture(result) if 0 < len(result.rounds) <= MOST_NODES else AdoptionPicture(result)
    if isinstance(result, Simulation):
        return SizesPicture(result)
    if isinstance(result, Walk) and len(record_of(result).tree):
        return TreePicture(result)
    if isinstance(result, Ranking):
        return RankingPicture(result)
    raise InputError("only a whole result can be drawn, such as that of spread, rank or a walk on a tree with nodes")
