"""Who must stand above and below one player."""

from dataclasses import dataclass

import numpy as np

from knockon._data.arrays import Array, Ids
from knockon.rankings.event import Event


@dataclass(frozen=True)
class Standing:
    """`above` and `below` run from the nearest player outwards, and `tied` are in a cycle with this one.

    The results are rows of the event: the one that puts each player above or below, and those that join the cycle.
    """

    player: int
    blocks: Ids
    above: Array
    below: Array
    tied: Array
    results_above: Array
    results_below: Array
    results_among: Array

    @property
    def best(self) -> int:
        return 1 + len(self.above)

    @property
    def worst(self) -> int:
        return len(self.blocks) - len(self.below)

    def best_ranking(self) -> Array:
        """A valid ranking with the player right after all who must stand above."""
        return self._ranking(self.above, self.player, self.tied, self._all_but(self.above))

    def worst_ranking(self) -> Array:
        """A valid ranking with the player right before all who must stand below."""
        return self._ranking(self._all_but(self.below), self.tied, self.player, self.below)

    def _all_but(self, side: Array) -> Array:
        """The players who are not on that side, nor level with this one."""
        is_left = self.blocks != self.blocks[self.player]
        is_left[side] = False
        return np.flatnonzero(is_left)

    def _ranking(self, *groups: Array | int) -> Array:
        """All the players, group after group. Within a group, the order of the blocks keeps winners on top."""
        group_of = np.empty(len(self.blocks), int)
        for number, group in enumerate(groups):
            group_of[group] = number
        return np.lexsort((self.blocks, group_of))


def standing_of(event: Event, player: int) -> Standing:
    is_level = event.blocks == event.blocks[player]
    level = np.flatnonzero(is_level)
    tied = level[level != player]
    top_down = np.argsort(event.blocks, kind="stable")
    others = top_down[~is_level[top_down]]
    upward = event.reversed().reached_by(player)
    downward = event.reached_by(player)
    above = others[upward[others] >= 0][::-1]
    below = others[downward[others] >= 0]
    return Standing(
        player=player,
        blocks=event.blocks,
        above=above,
        below=below,
        tied=tied,
        results_above=upward[above],
        results_below=downward[below],
        results_among=np.union1d(upward[tied], downward[tied]),
    )
