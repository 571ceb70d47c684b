"""Who must stand above and below one player."""

from dataclasses import replace

import numpy as np

from knockon._data.arrays import Array
from knockon.rankings.event import Event


class Standing:
    """The players whom an event's results force above and below one player, and the ranks that this leaves.

    `above` and `below` run from the nearest player outwards, and `tied` are in a cycle of wins with this one.
    `results_above` and `results_below` hold the number of the result that puts each player there, and `results_among`
    those that join the cycle.
    """

    def __init__(self, event: Event, player: int) -> None:
        self._event = event
        self.player = player
        is_level = event.blocks == event.blocks[player]
        level = np.flatnonzero(is_level)
        top_down = np.argsort(event.blocks, kind="stable")
        self._others = others = top_down[~is_level[top_down]]
        upward = replace(event, winners=event.losers, losers=event.winners).reached_by(player)
        downward = event.reached_by(player)

        self.tied = level[level != player]
        self.above = others[upward[others] >= 0][::-1]
        self.below = others[downward[others] >= 0]
        self.results_above = upward[self.above]
        self.results_below = downward[self.below]
        self.results_among = np.union1d(upward[self.tied], downward[self.tied])
        self.best = 1 + len(self.above) + int(event.ahead[player])
        self.worst = int(np.count_nonzero(event.exits <= event.exits[player])) - len(self.below)

    def best_ranking(self) -> Array:
        """Return a valid ranking with the player right after all who must stand above."""
        return self._ranking(self.above, self.player, self.tied, np.setdiff1d(self._others, self.above))

    def worst_ranking(self) -> Array:
        """Return a valid ranking with the player right before all who must stand below."""
        return self._ranking(np.setdiff1d(self._others, self.below), self.tied, self.player, self.below)

    def _ranking(self, *parts: Array | int) -> Array:
        """Order all the players by stage, and then by which of the `parts` they are in, with winners on top in each."""
        part_of = np.empty(len(self._event.ids), int)
        for number, part in enumerate(parts):
            part_of[part] = number
        return np.lexsort((self._event.blocks, part_of, self._event.exits))
