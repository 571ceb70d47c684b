"""Each player's range of ranks, beside the bracket where the results form one. Lengths are in points."""

from pathlib import Path

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection
from matplotlib.patches import Patch
from matplotlib.transforms import blended_transform_factory

from knockon._data.arrays import Array
from knockon._data.columns import as_column
from knockon._data.facade import record_of
from knockon._language import tr
from knockon._support.messages import option
from knockon.errors import notify
from knockon.plots.bracket import BracketLayout, bracket_of
from knockon.plots.style import FONT_SIZE, GREY, INK, PALE_BLUE, RED, Title, key, label, name_axis, points_of, width_of
from knockon.rankings.event import Event
from knockon.rankings.ranking import Ranking
from knockon.rankings.record import NO_PLACE, RankingRecord

_MOST_PLAYERS = 256  # of a larger field, only the top is drawn
_TOP_PLAYERS = 64
_MOST_ROOMY_ROWS = 32  # more rows than this are half as high
_ROOMY_ROW_INCHES = 0.21
_FRAME_INCHES = 1.5  # for the title, the legend and the axis

_BRACKET_SHARE = 0.3  # of the width
_MOST_NAME_SHARE = 0.4
_AXIS_HEIGHT = 35
_ROUND_NAMES_HEIGHT = 28
_NAME_GAP = 4  # before a name, after it, and again before the bars
_MARGIN_ROWS = 0.6
_BAR_ROWS = 0.68
_NOTE_SIZE = 0.85 * FONT_SIZE
_GRID = "#EBEBEB"


class RankingPicture:
    """A chart with a bar from each player's best rank to their worst, beside the bracket if there is one.

    Only the first event is drawn. Its players have the first rows of the ranking.
    """

    def __init__(self, ranking: Ranking) -> None:
        """Choose the players to draw and their order, and size the figure to fit them."""
        record = record_of(ranking)
        self._event = record.events[0]
        self._chosen = record.title
        if len(record.events) > 1:
            drawn = f"{self._event.name!r}, the first of {len(record.events)} events"
            notify(f"drew {drawn}; {option('where')} chooses another")
        self._field = len(self._event.players)
        rows, self._bracket = _arrange(record, self._event)
        self._has_places = record.places is not None and record.places[0] != NO_PLACE
        self._names = [label(record.players[row]) for row in rows]
        if record.places is not None and self._has_places:
            self._names = [f"{name} ({place})" for name, place in zip(self._names, record.places[rows], strict=True)]
        self._best = record.best[rows]
        self._worst = record.worst[rows]
        self._expected = record.expected[rows]
        row_inches = _ROOMY_ROW_INCHES if len(rows) <= _MOST_ROOMY_ROWS else _ROOMY_ROW_INCHES / 2
        self.inches = (7.0, _FRAME_INCHES + len(rows) * row_inches)

    def draw(self, ax: Axes) -> None:
        ax.set_axis_off()
        self._title().add_to(ax, _ROUND_NAMES_HEIGHT)
        self._add_legend(ax)

        width, height = points_of(ax)
        full_widths = np.array([width_of(name) for name in self._names])
        row_height = (height - _AXIS_HEIGHT) / len(self._names)
        size = min(FONT_SIZE, 0.82 * row_height, _MOST_NAME_SHARE * width / full_widths.max() * FONT_SIZE)
        name_widths = full_widths * size / FONT_SIZE

        # From left to right, as shares of the width: the bracket, the names and the bars.
        names_left = 0.0 if self._bracket is None else _BRACKET_SHARE
        name_ends = names_left + (name_widths + 2 * _NAME_GAP) / width
        bars_left = names_left + (name_widths.max() + 3 * _NAME_GAP) / width

        y_limits = len(self._names) - 1 + _MARGIN_ROWS, -_MARGIN_ROWS
        bars = ax.inset_axes((bars_left, 0, 1 - bars_left, 1), xlim=(0.5, self._field + 0.5), ylim=y_limits)
        self._draw_bars(bars, size)
        beside_bars = blended_transform_factory(ax.transAxes, bars.transData)
        # A faint line leads the eye from each name to its bar.
        bar_starts = bars_left + (1 - bars_left) * (self._best - 1) / self._field
        rows = range(len(self._names))
        bars.hlines(rows, name_ends, bar_starts, GREY, ":", lw=0.5, transform=beside_bars, clip_on=False, zorder=0)
        for row, name in enumerate(self._names):
            bars.text(names_left + _NAME_GAP / width, row, name, transform=beside_bars, va="center_baseline", size=size)
        if self._bracket is not None:
            _draw_bracket(ax.inset_axes((0, 0, names_left, 1), ylim=y_limits), self._bracket)

    def _title(self) -> Title:
        heading = tr("Ranks that the results allow")
        if len(self._names) < self._field:
            heading += tr(", for the top {} of {:,}", len(self._names), self._field)
        source = Path(self._event.matches.frame.origin.source or "").name
        event = self._chosen if self._event.name is None else label(self._event.name)
        title = Title(heading, f"for {event}" if event else "")
        title = title.noting(f"from {source}") if source else title
        return title.noting("official places in brackets") if self._has_places else title

    def _add_legend(self, ax: Axes) -> None:
        keys: list[Artist] = [Patch(color=PALE_BLUE, label=tr("best to worst"))]
        if not np.isnan(self._expected).all():
            keys.append(key(tr("expected"), "o", RED, RED))
        ax.legend(handles=keys, loc="lower right", bbox_to_anchor=(1, 1), ncols=2, borderaxespad=0)

    def _draw_bars(self, bars: Axes, size: float) -> None:
        """Draw each player's range of ranks as a bar, with a dot at the expected rank. `size` is that of the font."""
        rows = np.arange(len(self._names))
        bars.barh(rows, width=self._worst - self._best + 1, height=_BAR_ROWS, left=self._best - 0.5, color=PALE_BLUE)
        dot_width = 0.55 * size
        bars.scatter(self._expected, rows, s=dot_width**2, c=RED, zorder=3, clip_on=False)
        name_axis(bars.xaxis, tr("rank"))
        clear_of_first = 1 + self._field / 20  # rank 1 always has a tick, which the next must not crowd
        ticks = [tick for tick in bars.get_xticks() if clear_of_first < tick <= self._field]
        bars.set(xticks=[1, *ticks], yticks=[], axisbelow=True)
        bars.grid(axis="x", color=_GRID)


def _arrange(record: RankingRecord, event: Event) -> tuple[Array, BracketLayout | None]:
    """Return the rows of the ranking to draw, from top to bottom, and the bracket that orders them so, or None."""
    field = len(event.players)
    if field > _MOST_PLAYERS:
        return np.arange(_TOP_PLAYERS), None
    player_in_row = event.players.find(as_column(record.players.values[:field]))
    row_of_player = np.argsort(player_in_row)
    places = None if record.places is None else record.places[row_of_player]
    bracket = bracket_of(event, places)
    if bracket is None:
        return np.arange(field), None
    out_in_groups = np.arange(len(bracket.players), field)
    return np.append(row_of_player[bracket.players], out_in_groups), bracket


def _draw_bracket(ax: Axes, bracket: BracketLayout) -> None:
    ax.set_axis_off()
    ax.add_collection(LineCollection(bracket.losing_lines, colors=GREY, linewidths=0.7))
    ax.add_collection(LineCollection(bracket.winning_lines, colors=INK, linewidths=1.1))
    ax.set_xlim(bracket.x_limits)
    top = ax.get_xaxis_transform()
    for x, name in bracket.rounds.items():
        ax.text(x, 1, label(name), transform=top, size=_NOTE_SIZE, rotation=25, rotation_mode="anchor", va="bottom")
