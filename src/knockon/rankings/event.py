"""One event's results as a graph, with an edge from each winner to their loser."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from knockon._data.arrays import Array, Ids, Int64s, first_true, group_edges
from knockon._data.forest import Forest
from knockon._data.labels.labels import Labels
from knockon._kernels.diffusion import cascade
from knockon._kernels.graph import reach
from knockon.rankings.matches import Matches

_NO_WEIGHTS = np.empty(0, np.int64)


@dataclass(frozen=True, eq=False)
class Event:
    """The decided matches of one tournament, as a graph of who beat whom.

    Result i is that winners[i] beat losers[i]. It stands in rows[i] of the `matches` and, if rounds are known, was
    played in rounds[i]. Players count from 0 within the event, and `ids` gives their numbers in `matches`.

    `exits` gives the stage at which each player went out: 0 for those who went on from the groups to play for the
    title, and higher numbers for earlier stages.
    """

    matches: Matches
    name: object
    ids: Array
    exits: Array
    rows: Array
    winners: Ids
    losers: Ids
    rounds: list[str]

    @cached_property
    def players(self) -> Labels:
        return self.matches.players.take(self.ids)

    @cached_property
    def ahead(self) -> Array:
        """Count, for each player, the players who reached a later stage."""
        return np.searchsorted(np.sort(self.exits), self.exits)

    @cached_property
    def blocks(self) -> Ids:
        """Give each player the number of their block, which is the set of players in a cycle of wins with them.

        A player in no cycle is a block alone. The numbers run from the top down: nobody beat a player of an earlier
        block.
        """
        blocks = np.zeros(len(self.ids), np.int32)
        reach.StrongComponents(*self._wins).fill(blocks)
        return blocks

    @cached_property
    def forest(self) -> Forest | None:
        """Return the results as a forest in which a winner is their loser's parent, or None if they form none.

        Results that follow from others, such as A over C beside A over B over C, are left out first.
        """
        losses = self.count_losses()
        top_down, depths = self._search(np.flatnonzero(losses == 0), losses)
        if len(top_down) < len(self.ids):
            return None  # the others are in a cycle, or below one
        # Only the deepest of those who beat a player can be their parent, and the others must lie above that one.
        is_direct = depths[self.winners] + 1 == depths[self.losers]
        parents = np.full(len(self.ids), -1, np.int32)
        parents[self.losers[is_direct]] = self.winners[is_direct]
        shape = Forest(parents, top_down[::-1].copy())
        starts, sizes = shape.layout
        gaps = starts[self.losers] - starts[self.winners]
        is_in_winners_subtree = (gaps > 0) & (gaps < sizes[self.winners])
        return shape if is_in_winners_subtree.all() else None

    def count_losses(self) -> Ids:
        return np.bincount(self.losers, minlength=len(self.ids)).astype(np.int32)

    def cycle(self) -> list[int]:
        """Return the numbers of the results that form one cycle of wins, in order, or [] if there is no cycle."""
        if self.forest is not None:
            return []
        row = first_true(self.blocks[self.winners] == self.blocks[self.losers])
        if row is None:
            return []
        return [row, *self._chain(self.losers[row], self.winners[row])]

    def reached_by(self, top: int) -> Int64s:
        """Find, for each player, the last result in a shortest chain of wins from player `top` down to them.

        The entry is -1 for a player to whom no such chain leads.
        """
        _, steps = self._search(np.array([top]), np.ones(len(self.ids), np.int32))
        winner_steps = steps[self.winners]
        is_onward = (winner_steps >= 0) & (winner_steps + 1 == steps[self.losers])
        onward = np.flatnonzero(is_onward)[::-1]  # backwards, so that the earliest result is written last
        rows = np.full(len(self.ids), -1)
        rows[self.losers[onward]] = onward
        return rows

    def result(self, row: int) -> str:
        """Describe one result in words, with its place in the input."""
        origin = self.matches.frame.origin
        place = f" ({origin.place(int(self.rows[row]))})" if origin.numbered else ""
        return f"{self.players[self.winners[row]]} beat {self.players[self.losers[row]]}{place}"

    @cached_property
    def _wins(self) -> tuple[Int64s, Ids]:
        """List whom each player beat: those of p are targets[offsets[p]:offsets[p + 1]]."""
        offsets, targets, _ = group_edges(len(self.ids), (self.winners, self.losers))
        return offsets, targets

    def _chain(self, top: int, bottom: int) -> list[int]:
        """Return the numbers of the results in a shortest chain of wins from player `top` down to `bottom`."""
        reached_by = self.reached_by(top)
        rows = []
        player = bottom
        while player != top:
            row = int(reached_by[player])
            rows.append(row)
            player = self.winners[row]
        return rows[::-1]

    def _search(self, first: Array, needed: Ids) -> tuple[Ids, Ids]:
        """Search breadth first from the players `first`, along the edges from winners to losers.

        Player p is reached once needed[p] of those who beat them are. The search overwrites `needed`. It returns the
        players reached, in order, and the step at which each player was reached, or -1.
        """
        offsets, targets = self._wins
        queue = np.empty(len(self.ids) + 1, np.int32)
        queue[: len(first)] = first
        steps = np.empty(len(self.ids), np.int32)
        joined = cascade.spread(offsets, targets, _NO_WEIGHTS, needed, queue, len(first), steps)
        return queue[:joined], steps


def within(event_name: object) -> str:
    """Return "in 'name', " to open a message about one event, or "" if the event has no name."""
    return "" if event_name is None else f"in {event_name!r}, "
