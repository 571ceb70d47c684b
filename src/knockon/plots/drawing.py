"""Choosing a result's picture, and putting it on axes or in a file."""

import warnings
from functools import partial
from pathlib import Path
from typing import Any, cast

from knockon._data.facade import Facade, record_of
from knockon._support.messages import joined, missing_extra
from knockon.errors import InputError, notify

try:
    import matplotlib
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure
except ImportError as error:
    raise missing_extra("plot", "drawing") from error

from knockon._data.results import Counts, Result
from knockon.choosing.compare.comparison import Comparison
from knockon.choosing.record import ChoiceRecord
from knockon.choosing.replay import Replay
from knockon.choosing.results import Blockers, SeedSet
from knockon.files.writers.table import replacing
from knockon.networks.by_group import GroupCounts, groups_of
from knockon.networks.cascade import Cascade
from knockon.networks.export import network_of
from knockon.networks.groups import Groups
from knockon.networks.models.threshold import CascadeRecord
from knockon.networks.observed.exposure import Exposure
from knockon.networks.observed.fitted import Fit
from knockon.networks.simulation.simulate import Simulation
from knockon.plots import charts, checks, comparisons, outbreak, studies, titles
from knockon.plots.animation import write_gif
from knockon.plots.network import MOST_NAMED, NetworkPicture
from knockon.plots.ranking import RankingPicture
from knockon.plots.scene import MOST_GROUPS, PICTURE_ROOM, Scene, panel_of, panels_of, shown_groups
from knockon.plots.style import Picture, Title, label, settings
from knockon.plots.tree import TreePicture
from knockon.rankings.ranking import Ranking
from knockon.trees.walking import Walk

AnyPicture = Picture | NetworkPicture | TreePicture | RankingPicture

_DOTS_PER_INCH = 200  # enough for print
_WIDE = (9.0, 4.0)  # inches, for two charts side by side
_MOST_LISTED = 4  # chosen nodes beside a group's bar
_MOST_SEEDS = PICTURE_ROOM.excerpt // 2  # with more, an excerpt would show little else
_UNDATED: dict[str, dict[str, Any]] = {"png": {}, "svg": {"Date": None}, "pdf": {"CreationDate": None}}


def draw(result: Result, ax: Axes | None) -> Axes:
    """Draw a result on the axes, or on a new pyplot figure if they are None, and return the axes."""
    picture = _picture(result)
    if ax is None:
        from matplotlib import pyplot

        # The first figure starts the backend. A notebook's changes rcParams, which leaving `rc_context` would undo.
        figure = pyplot.figure(figsize=picture.inches, layout="constrained")
    with matplotlib.rc_context(settings()):
        if ax is None:
            ax = figure.add_subplot()
        picture.draw(ax)
    return ax


def save_plot(result: Result, path: Path, cascade_heading: str | None = None) -> None:
    """Write a picture whose bytes depend on the result alone, with no display and no user's style."""
    kind = path.suffix.lower().removeprefix(".")
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph")  # from measuring labels; drawing them gives the one notice below
        picture = _picture(result, cascade_heading, plays=kind == "gif")
    with matplotlib.rc_context(), warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        matplotlib.rcdefaults()
        matplotlib.rcParams.update(settings())
        figure = Figure(picture.inches, layout="constrained")
        picture.draw(figure.add_subplot())
        with replacing(path) as stream:
            if kind == "gif" and isinstance(picture, NetworkPicture):
                write_gif(figure, picture, stream)
            else:
                figure.savefig(stream, format=kind, dpi=_DOTS_PER_INCH, metadata=_UNDATED[kind])
    if kind != "svg" and any("Glyph" in str(warning.message) for warning in caught):
        notify("no installed font has some of the labels' characters; an SVG file keeps them as text", str(path))


def _picture(result: Result, cascade_heading: str | None = None, plays: bool = False) -> AnyPicture:
    """Choose the picture that suits a result's type and size. `plays` asks for one that can be animated."""
    whole = record_of(result) if isinstance(result, Counts) else result
    if isinstance(whole, SeedSet | Blockers):
        choice = record_of(whole)
        return _choice_picture(choice, groups_of(result) if isinstance(result, GroupCounts) else shown_groups(choice))
    if isinstance(result, GroupCounts) and isinstance(whole, Cascade | Simulation) and not plays:
        table, replay = result.to_dict(), record_of(cast(Facade[Replay], whole))
        is_harm = replay.model.is_outbreak
        return checks.groups_picture(next(iter(table)), table.values(), titles.of_reach(replay), is_reach_harm=is_harm)
    if isinstance(whole, Cascade):
        record = record_of(whole)
        title = titles.of_reach(record) if cascade_heading is None else Title(cascade_heading)
        most_nodes = PICTURE_ROOM.most_nodes if record.graph.contacts is None else MOST_NAMED  # a chart has the times
        if plays or (result is whole and 0 < len(record.graph) <= most_nodes):
            return NetworkPicture(Scene(network_of(whole), [panel_of(record)]), title)
        return Picture(partial(charts.draw_adoption, record, title))
    if isinstance(result, Simulation):
        return Picture(partial(charts.draw_sizes, record_of(result)))
    if isinstance(whole, Simulation) and record_of(whole).model.is_outbreak:
        return Picture(partial(outbreak.draw_outbreak, record_of(whole)))
    if isinstance(whole, Simulation):
        return Picture(partial(charts.draw_mean_adoption, record_of(whole), result))
    if isinstance(whole, Fit):
        return Picture(partial(checks.draw_fit, whole), _WIDE)
    if isinstance(result, Comparison):
        return comparisons.picture(result)
    if isinstance(result, Exposure):
        return Picture(partial(studies.draw_exposure, result))
    if isinstance(result, Walk) and len(record_of(result).tree):
        return TreePicture(result)
    if isinstance(result, Ranking):
        return RankingPicture(result)
    raise InputError("only a whole result can be drawn, such as that of spread, rank or a walk on a tree with nodes")


def _choice_picture(choice: ChoiceRecord, groups: Groups | None) -> Picture | NetworkPicture:
    """Choose the picture for chosen seeds or blockers: mostly the network, or a chart if that would show more."""
    before, after, title = choice.before, choice.replay, titles.of_choice(choice)
    graph = choice.plan.model.graph
    fits = 0 < len(graph) <= PICTURE_ROOM.most_nodes and (before is None or graph.contacts is None)
    if groups is not None and (not fits or len(groups) > MOST_GROUPS):
        return _choice_by_group(choice, groups, title)
    if not fits and before is not None:
        return Picture(partial(studies.draw_before_and_after, before, after, title))
    if not fits and isinstance(after, CascadeRecord) and not 0 < len(after.seeds) <= _MOST_SEEDS:
        return Picture(partial(charts.draw_adoption, after, title))
    return NetworkPicture(Scene(choice.plan.network, panels_of(choice), groups), title)


def _choice_by_group(choice: ChoiceRecord, groups: Groups, title: Title) -> Picture:
    """Make a bar chart of the reach in each group, with the group's chosen nodes named beside its bar."""
    assert groups.labels is not None
    labels, are_blockers = choice.plan.network.labels, choice.before is not None
    columns = groups.labels.array.tolist(), groups.sizes.tolist(), groups.totals(choice.replay.chances)
    chosen = groups.lists(choice.nodes).split()
    remarks = [joined([label(labels[node]) for node in own[:_MOST_LISTED]], len(own)) for own in chosen]
    title = title.noting(f"each bar has its {'blockers' if are_blockers else 'seeds'} beside it")
    return checks.groups_picture(groups.name, columns, title, remarks, is_reach_harm=are_blockers)
