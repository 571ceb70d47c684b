"""Why a player's bounds are what they are."""

from dataclasses import replace

import numpy as np

from knockon._data.arrays import Array
from knockon._data.prose import joined, page, wrapped
from knockon._wording import counted
from knockon.rankings.event import Event

_MOST_RESULTS = 130
_LONGEST_RANKING = 1024


class Standing:
    """Who must stand above and below one player, nearest first, with the result that puts each there."""

    def __init__(self, event: Event, player: int) -> None:
        self._blocks, self._player = event.blocks, player
        level = event.blocks == event.blocks[player]
        self.tied = np.flatnonzero(level & (np.arange(len(level)) != player))
        upward = replace(event, winners=event.losers, losers=event.winners).reached_by(player)
        downward = event.reached_by(player)
        top_down = np.argsort(event.blocks, kind="stable")
        self.above = top_down[((upward >= 0) & ~level)[top_down]][::-1]
        self.below = top_down[((downward >= 0) & ~level)[top_down]]
        self.results_above, self.results_below = upward[self.above], downward[self.below]
        self.results_among = np.union1d(upward[self.tied], downward[self.tied])

    def rankings(self) -> tuple[Array, Array]:
        """The player right after all who must stand above, and right before all who must stand below."""
        best, worst = np.full(len(self._blocks), 3), np.zeros(len(self._blocks), int)
        best[self.above], best[self._player], best[self.tied] = 0, 1, 2
        worst[self.tied], worst[self._player], worst[self.below] = 1, 2, 3
        return np.lexsort((self._blocks, best)), np.lexsort((self._blocks, worst))


def explain_player(event: Event, player: int) -> str:
    standing, name, size = Standing(event, player), event.players[player], len(event.players)
    best, worst = (int(bound[player]) for bound in event.bounds[:2])
    within = "" if event.name is None else f"In {event.name}, "
    lines = [f"{within}{name} can rank as high as {best:,} or as low as {worst:,}, of {size:,}."]
    for side, rows in (("above", standing.results_above), ("below", standing.results_below)):
        if not len(rows):
            lines.append(f"Nobody must stand {side}.")
            continue
        lines.append(f"{counted(len(rows), 'player')} must stand {side}:")
        lines += _cited(event, rows)
    if len(standing.tied):
        tied = joined(event.players.take(standing.tied).array.tolist())
        lines.append(f"Wins run in a cycle with {tied}, so among them any order counts:")
        lines += _cited(event, standing.results_among)
    if size > _LONGEST_RANKING:
        return page([*lines, "Full rankings are too long to show; in Python, `attaining` gives them."])
    for bound, order in dict(zip((best, worst), standing.rankings(), strict=True)).items():
        lines.append(f"A valid ranking with {name} at {bound:,}:")
        lines += wrapped([f"{at}. {event.players[other]}" for at, other in enumerate(order, 1)])
    return page(lines)


def _cited(event: Event, rows: Array) -> list[str]:
    more = [f"  and {len(rows) - _MOST_RESULTS:,} more"] * (len(rows) > _MOST_RESULTS)
    return [*(f"  {event.result(row)}" for row in rows[:_MOST_RESULTS]), *more]
