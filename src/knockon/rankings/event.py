"""One event's results as a graph, and the bounds that they put on each player's rank."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from knockon._data.arrays import Array, Ids, Int64s, first_true, group_edges
from knockon._data.forest import Forest
from knockon._data.labels import Labels
from knockon._data.origin import Origin
from knockon._kernels import cascade, forest, reach
from knockon._progress import progress

_NO_WEIGHTS = np.empty(0, np.int64)


@dataclass(frozen=True)
class Event:
    """Result i is that winners[i] beat losers[i]. `rounds` names the round of each, if known."""

    players: Labels
    winners: Ids
    losers: Ids
    origin: Origin
    rounds: list[str] | None = None
    name: object = None

    @cached_property
    def _wins(self) -> tuple[Int64s, Ids, Int64s]:
        return group_edges(len(self.players), (self.winners, self.losers), with_rows=True)

    @cached_property
    def blocks(self) -> Ids:
        """Players who beat each other in a cycle share a block. Nobody beat a player of an earlier block."""
        size = len(self.players)
        blocks, lows, path, waiting = np.zeros((4, size), np.int32)
        reach.find_blocks(*self._wins[:2], blocks, lows, np.zeros(size, np.int64), path, waiting)
        return np.asarray(blocks)

    @cached_property
    def forest(self) -> Forest | None:
        """The results as a forest, if they are one once those that follow from others are left out."""
        size = len(self.players)
        losses = np.bincount(self.losers, minlength=size).astype(np.int32)
        order, depths = self._search(np.flatnonzero(losses == 0), losses)
        if len(order) < size:
            return None
        # Only the deepest of those who beat a player can be their parent, and the others must lie above that one.
        direct = depths[self.winners] + 1 == depths[self.losers]
        parents = np.full(size, -1, np.int32)
        parents[self.losers[direct]] = self.winners[direct]
        shape = Forest(parents, order[::-1].copy())
        starts, sizes = shape.layout
        below = starts[self.losers] - starts[self.winners]
        return shape if ((below > 0) & (below < sizes[self.winners])).all() else None

    @cached_property
    def bounds(self) -> tuple[Array, Array, Array]:
        """Each player's best, worst and expected rank; the last is NaN unless the results form a forest."""
        size = len(self.players)
        expected = np.full(size, np.nan)
        if shape := self.forest:
            best, worst = np.empty((2, size), np.int32)
            forest.rank_bounds(shape.parents, shape.order, best, worst)
            forest.expected_ranks(shape.parents, shape.order, shape.layout[1], expected)
            return best, worst, expected.round(12)  # so that 5.2 does not show as 5.199999999999999
        upside_down = self.blocks.max() - self.blocks
        above = _count_above(self.blocks, self.winners, self.losers)
        below = _count_above(upside_down, self.losers, self.winners)
        return 1 + above, size - below, expected

    def cycle(self) -> list[int]:
        """The results of one cycle, in order; none if there is no cycle."""
        row = None if self.forest else first_true(self.blocks[self.winners] == self.blocks[self.losers])
        return [] if row is None else [row, *self._chain(self.losers[row], self.winners[row])]

    def reached_by(self, top: int) -> Int64s:
        """For each player below `top`, the last result of a shortest chain of wins down to them; else -1."""
        steps = self._search(np.array([top]), np.ones(len(self.players), np.int32))[1]
        onward = np.flatnonzero((steps[self.winners] >= 0) & (steps[self.winners] + 1 == steps[self.losers]))[::-1]
        rows = np.full(len(self.players), -1)
        rows[self.losers[onward]] = onward
        return rows

    def _chain(self, top: int, bottom: int) -> list[int]:
        reached_by = self.reached_by(top)
        rows: list[int] = []
        while bottom != top:
            rows.append(int(reached_by[bottom]))
            bottom = self.winners[rows[-1]]
        return rows[::-1]

    def result(self, row: int) -> str:
        place = f" ({self.origin.place(row)})" if self.origin.numbered else ""
        return f"{self.players[self.winners[row]]} beat {self.players[self.losers[row]]}{place}"

    def _search(self, first: Array, needed: Ids) -> tuple[Ids, Ids]:
        """The cascade from `first` down the wins: who joins, in order, and at which step."""
        queue, steps = np.empty(len(needed) + 1, np.int32), np.empty(len(needed), np.int32)
        queue[: len(first)] = first
        return queue[: cascade.spread(*self._wins[:2], _NO_WEIGHTS, needed, queue, len(first), steps)], steps


def _count_above(blocks: Ids, winners: Ids, losers: Ids) -> Array:
    """How many players outside each one's block lead to them. O(players × results / 64), in linear memory."""
    across = blocks[winners] != blocks[losers]
    sizes = np.bincount(blocks)
    offsets, targets, _ = group_edges(len(sizes), (blocks[winners[across]], blocks[losers[across]]))
    in_order, bits, above = np.sort(blocks), np.zeros(8 * len(sizes), np.uint64), -sizes.astype(np.int64)
    with progress("Ranking", len(blocks)) as report:
        for first in range(0, len(blocks), reach.BATCH):
            reach.count_above(offsets, targets, in_order, first, bits, above)
            report(first)
    return np.asarray(above[blocks])
