"""Laying out an event as a bracket. The final is at x = 0, earlier rounds are to its right, and y counts rows."""

from collections import defaultdict
from dataclasses import dataclass, replace
from statistics import mode

import numpy as np

from knockon._data.arrays import Array
from knockon._data.columns import is_integer
from knockon._data.forest import Forest
from knockon.rankings.event import Event
from knockon.rankings.places import rows_among_the_beaten

_STUB = 0.6  # in rounds: the champion's line out of the final, and the lines into the earliest round


@dataclass(frozen=True)
class BracketLayout:
    """The layout of a drawn bracket: the players from top to bottom, and the line of each side into each match."""

    players: list[int]
    winning_lines: list[Array]
    losing_lines: list[Array]
    x_limits: tuple[float, float]
    rounds: dict[int, str]  # the name of the round at each x, if known


def bracket_of(event: Event, places: Array | None) -> BracketLayout | None:
    """Lay out an event as a knockout bracket, or return None if it is not one.

    It is one if all but one player lost exactly once, leaving aside groups and the matches for lower places.
    """
    aside = rows_among_the_beaten(event)
    rounds = [name for row, name in enumerate(event.rounds) if row not in aside]
    event = replace(event, winners=np.delete(event.winners, aside), losers=np.delete(event.losers, aside))
    shape = event.forest
    if shape is None or not 0 < len(event.winners) == np.count_nonzero(event.exits == 0) - 1:
        return None
    builder = _BracketBuilder(_victims(shape, places), keeps_numbers=is_integer(event.players.values))
    champion = int(shape.layout.sizes.argmax())
    return builder.bracket(champion, lost_in=dict(zip(event.losers.tolist(), rounds, strict=False)))


def _victims(shape: Forest, places: Array | None) -> list[list[int]]:
    """List whom each player beat, in the order of play.

    That order follows the losers' official places if they are known. Otherwise a loser with fewer players below them
    was met earlier.
    """
    sizes = shape.layout.sizes
    earliest_first = np.argsort(sizes, kind="stable") if places is None else np.lexsort((sizes, -places))
    victims: list[list[int]] = [[] for _ in sizes]
    for player in earliest_first.tolist():
        winner = shape.parents[player]
        if winner >= 0:
            victims[winner].append(player)
    return victims


class _BracketBuilder:
    """Lays out a bracket, giving the players their rows from the top down.

    With `keeps_numbers`, the lower-numbered side of a match is on top. Otherwise the winner is.
    """

    def __init__(self, victims: list[list[int]], keeps_numbers: bool) -> None:
        self._victims = victims
        self._keeps_numbers = keeps_numbers
        self._players: list[int] = []
        self._winning_lines: list[Array] = []
        self._losing_lines: list[Array] = []
        self._losers_at: dict[int, list[int]] = defaultdict(list)

    def bracket(self, champion: int, lost_in: dict[int, str]) -> BracketLayout:
        """Lay out all the matches that lead to the champion. `lost_in` names the round in which each player lost."""
        final_y = self._place(champion, len(self._victims[champion]), x=0)
        self._winning_lines.append(np.array([[-_STUB, final_y], [0, final_y]]))
        x_limits = -_STUB, max(self._losers_at) + _STUB
        rounds = {x: mode(lost_in[loser] for loser in losers) for x, losers in self._losers_at.items() if lost_in}
        return BracketLayout(self._players, self._winning_lines, self._losing_lines, x_limits, rounds)

    def _place(self, player: int, wins: int, x: int) -> float:
        """Lay out a player's first `wins` matches, the last of them at `x`. Returns the y at which they leave it."""
        if wins == 0:
            self._players.append(player)
            return len(self._players) - 1
        loser = self._victims[player][wins - 1]
        self._losers_at[x].append(loser)
        earlier_wins = {player: wins - 1, loser: len(self._victims[loser])}
        top_down = sorted(earlier_wins) if self._keeps_numbers else list(earlier_wins)
        ys = {side: self._place(side, earlier_wins[side], x + 1) for side in top_down}
        match_y = (ys[player] + ys[loser]) / 2
        for side, y in ys.items():
            start = x + 1 if earlier_wins[side] else len(self._victims)  # past the limit, so that it ends at the name
            lines = self._winning_lines if side == player else self._losing_lines
            lines.append(np.array([[start, y], [x, y], [x, match_y]]))
        return match_y
