"""Each player's range of ranks, beside the bracket where the results form one."""

from dataclasses import replace

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection
from matplotlib.patches import Patch

from knockon._data.arrays import Array
from knockon._data.columns import as_column, is_integer
from knockon._notices import notify
from knockon.plots.style import FONT_SIZE, GREY, INK, PALE_BLUE, RED, key, label, points_of, tidy, width_of
from knockon.rankings.event import Event
from knockon.rankings.places import third_place_row
from knockon.rankings.ranking import Ranking

_MOST_PLAYERS = 256
_TOP_PLAYERS = 64


class RankingPicture:
    def __init__(self, ranking: Ranking) -> None:
        event = ranking._events[0]
        if len(ranking._events) > 1:
            notify(f"drew {event.name!r}, the first of {len(ranking._events)} events; --where chooses another")
        self._ranking, self._field = ranking, len(event.players)
        self._rows = np.arange(self._field if self._field <= _MOST_PLAYERS else _TOP_PLAYERS)
        self._lines: list[tuple[Array, bool]] = []
        if self._field <= _MOST_PLAYERS:
            row_of = np.argsort(event.players.find(as_column(ranking._players.values[: self._field])))
            places = None if ranking.places is None else ranking.places[row_of]
            if bracket := _bracket(event, places):
                self._rows, self._lines = row_of[bracket[0]], bracket[1]
        self._names = [label(ranking._players[row]) for row in self._rows]
        self._title = ("" if event.name is None else f"{label(event.name)}: ") + "Ranks that the results allow"
        self._title += f", for the top {len(self._rows)} of {self._field:,}" * (len(self._rows) < self._field)
        self.inches = (7.0, 1.5 + len(self._rows) * (0.21 if len(self._rows) <= 32 else 0.105))

    def draw(self, ax: Axes) -> None:
        best, worst, expected = (getattr(self._ranking, name)[self._rows] for name in ("best", "worst", "expected"))
        ax.set_axis_off()
        ax.set_title(self._title, pad=20)
        keys = [Patch(color=PALE_BLUE, label="best to worst"), key("expected", "o", RED, RED)][: 1 + (expected[0] > 0)]
        ax.legend(handles=keys, loc="lower right", bbox_to_anchor=(1, 1), ncols=2, borderaxespad=0, handletextpad=0.4)
        width, height = points_of(ax)
        rows, limits = np.arange(len(best)), (len(best) - 0.4, -0.6)
        widths = list(map(width_of, self._names))
        size = min(FONT_SIZE, 0.82 * (height - 35) / len(rows), 0.4 * width / max(widths) * FONT_SIZE)
        split = 0.3 if self._lines else 0.0
        left = split + (max(widths) * size / FONT_SIZE + 12) / width

        bars = ax.inset_axes((left, 0, 1 - left, 1), xlim=(0.5, self._field + 0.5), ylim=limits)
        bars.barh(rows, worst - best + 1, 0.68, best - 0.5, color=PALE_BLUE)
        bars.scatter(expected, rows, (0.55 * size) ** 2, RED, zorder=3, clip_on=False)
        tidy(bars, "rank", "")
        ticks = [1, *(tick for tick in bars.get_xticks() if 1 + self._field / 20 < tick <= self._field)]
        bars.set(xticks=ticks, yticks=[], axisbelow=True)
        bars.grid(axis="x", color="#EBEBEB")
        for row, name in enumerate(self._names):
            # A faint line leads the eye from each name to its bar.
            start = (split - left) / (1 - left) + (widths[row] * size / FONT_SIZE + 8) / width / (1 - left)
            bars.axhline(row, start, (best[row] - 1) / self._field, color=GREY, ls=":", lw=0.5, clip_on=False, zorder=0)
            place = ax.transAxes, bars.transData
            bars.annotate(
                name,
                (split, row),
                (4, 0),
                place,
                "offset points",
                va="center_baseline",
                size=size,
                annotation_clip=False,
            )
        if self._lines:
            tree = ax.inset_axes((0, 0, split, 1), ylim=limits)
            tree.set_axis_off()
            for won, colour, thickness in ((False, GREY, 0.7), (True, INK, 1.1)):
                lines = [line for line, is_win in self._lines if is_win == won]
                tree.add_collection(LineCollection(lines, colors=colour, linewidths=thickness))
            tree.set_xlim(-0.6, max(line[:, 0].max() for line, _ in self._lines))


def _bracket(event: Event, places: Array | None) -> tuple[list[int], list[tuple[Array, bool]]] | None:
    """The players from top to bottom, and the line of each side into each match, with whether it won."""
    if (third := third_place_row(event)) is not None:
        event = replace(event, winners=np.delete(event.winners, third), losers=np.delete(event.losers, third))
    shape, size = event.forest, len(event.players)
    if shape is None or len(event.winners) != size - 1 or np.count_nonzero(shape.parents < 0) != 1:
        return None
    # A player's victims, in the order of play: by their places, or else the one with the smaller following first.
    victims: list[list[int]] = [[] for _ in range(size)]
    for player in np.lexsort((shape.layout[1], np.zeros(size) if places is None else -places)).tolist():
        victims[shape.parents[player]] += [player] * bool(shape.parents[player] >= 0)
    order: list[int] = []
    lines: list[tuple[Array, bool]] = []
    keep_numbers = is_integer(event.players.values)

    def side(player: int, wins: int, x: int) -> tuple[float, bool]:
        """Lay out a player's first `wins` matches, the last at `x`: its height, and whether there is one."""
        if not wins:
            order.append(player)
            return len(order) - 1, False
        loser = victims[player][wins - 1]
        both = [(player, wins - 1), (loser, len(victims[loser]))]
        ends = {who: side(who, count, x + 1) for who, count in (sorted(both) if keep_numbers else both)}
        middle = sum(height for height, _ in ends.values()) / 2
        for who, (height, played) in ends.items():
            lines.append((np.array([[x + 1 if played else np.inf, height], [x, height], [x, middle]]), who == player))
        return middle, True

    champion = int(shape.parents.argmin())
    middle, _ = side(champion, len(victims[champion]), 0)
    rounds = 0.6 + max(line[1, 0] for line, _ in lines)
    lines.append((np.array([[-0.6, middle], [0, middle]]), True))
    return order, [(np.where(np.isinf(line), rounds, line), won) for line, won in lines]
