"""One event's results as a graph, and the bounds that they put on each player's rank."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from knockon._data.arrays import Array, Ids, Int64s, first_true, group_edges
from knockon._data.forest import Forest
from knockon._data.labels.labels import Labels
from knockon._kernels.diffusion import cascade
from knockon._kernels.graph import reach
from knockon._kernels.trees import forest
from knockon._support.progress import progress
from knockon.rankings.matches import Matches
from knockon.rankings.small import MOST_TANGLED, Results, expected_ranks, small_bounds

_SMALL_EVENT = 128  # players, up to which plain Python is quicker than setting up NumPy
_NO_WEIGHTS = np.empty(0, np.int64)
_EXPECTED_DECIMALS = 12  # so that 5.2 does not show as 5.199999999999999


class Bounds(NamedTuple):
    """Each player's ranks. `expected` is NaN if the results hold a cycle, or are too far from a bracket."""

    best: Array
    worst: Array
    expected: Array


@dataclass(frozen=True, eq=False)
class Event:
    """Result i is that winners[i] beat losers[i], in rows[i] of the matches and, if rounds are known, in rounds[i].

    Players count from 0 within the event. `ids` are theirs in the matches, and `exits` number the stages that they
    reached, from 0 for those who went on from the groups to play for the title.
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
        """For each player, how many reached a later stage."""
        return np.searchsorted(np.sort(self.exits), self.exits)

    @cached_property
    def blocks(self) -> Ids:
        """Players who beat each other in a cycle share a block. Nobody beat a player of an earlier block."""
        blocks = np.zeros(len(self.ids), np.int32)
        reach.StrongComponents(*self._wins).fill(blocks)
        return blocks

    @cached_property
    def forest(self) -> Forest | None:
        """The results as a forest, if they are one once those that follow from others are left out."""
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

    @cached_property
    def bounds(self) -> Bounds:
        best, worst, expected = self._small_bounds or self._large_bounds()
        if self.exits.any():
            # No result joins players of different stages, so each stage's ranks shrink evenly into their own range.
            size, level = len(self.ids), np.bincount(self.exits)[self.exits]
            best, worst = best + self.ahead, worst - (size - level - self.ahead)
            expected = self.ahead + expected * (level + 1) / (size + 1)
        return Bounds(best, worst, expected.round(_EXPECTED_DECIMALS))

    @cached_property
    def _small_bounds(self) -> Bounds | None:
        """None for a large event, and for one with a cycle."""
        bounds = small_bounds(len(self.ids), self._results()) if len(self.ids) <= _SMALL_EVENT else None
        return bounds and Bounds(*map(np.array, bounds))

    def _results(self) -> Results:
        return zip(self.winners.tolist(), self.losers.tolist(), strict=True)

    def _large_bounds(self) -> Bounds:
        if self.forest is not None:
            return _forest_bounds(self.forest)
        size = len(self.ids)
        upside_down = self.blocks.max() - self.blocks
        above = _count_above(self.blocks, self.winners, self.losers)
        below = _count_above(upside_down, self.losers, self.winners)
        expected = np.full(size, np.nan)
        if not self.cycle() and np.count_nonzero(self.count_losses() > 1) <= MOST_TANGLED:
            expected[:] = expected_ranks(size, self._results())
        return Bounds(1 + above, size - below, expected)

    def count_losses(self) -> Ids:
        return np.bincount(self.losers, minlength=len(self.ids)).astype(np.int32)

    def cycle(self) -> list[int]:
        """The results of one cycle, in order; none if there is no cycle."""
        if self._small_bounds or self.forest is not None:
            return []
        row = first_true(self.blocks[self.winners] == self.blocks[self.losers])
        if row is None:
            return []
        return [row, *self._chain(self.losers[row], self.winners[row])]

    def reached_by(self, top: int) -> Int64s:
        """For each player below `top`, the last result of a shortest chain of wins down to them; else -1."""
        _, steps = self._search(np.array([top]), np.ones(len(self.ids), np.int32))
        winner_steps = steps[self.winners]
        is_onward = (winner_steps >= 0) & (winner_steps + 1 == steps[self.losers])
        onward = np.flatnonzero(is_onward)[::-1]  # backwards, so that the earliest result is written last
        rows = np.full(len(self.ids), -1)
        rows[self.losers[onward]] = onward
        return rows

    def result(self, row: int) -> str:
        """One result in words, with its place in the input."""
        origin = self.matches.frame.origin
        place = f" ({origin.place(int(self.rows[row]))})" if origin.numbered else ""
        return f"{self.players[self.winners[row]]} beat {self.players[self.losers[row]]}{place}"

    @cached_property
    def _wins(self) -> tuple[Int64s, Ids]:
        """Whom each player beat, as offsets and targets."""
        offsets, targets, _ = group_edges(len(self.ids), (self.winners, self.losers))
        return offsets, targets

    def _chain(self, top: int, bottom: int) -> list[int]:
        """The results of a shortest chain of wins from `top` down to `bottom`."""
        reached_by = self.reached_by(top)
        rows = []
        player = bottom
        while player != top:
            row = int(reached_by[player])
            rows.append(row)
            player = self.winners[row]
        return rows[::-1]

    def _search(self, first: Array, needed: Ids) -> tuple[Ids, Ids]:
        """Go down the wins from `first`. A player joins once `needed` of those who beat them have; it is used up.

        Returns those who join, in order, and each player's step, or -1.
        """
        offsets, targets = self._wins
        queue = np.empty(len(self.ids) + 1, np.int32)
        queue[: len(first)] = first
        steps = np.empty(len(self.ids), np.int32)
        joined = cascade.spread(offsets, targets, _NO_WEIGHTS, needed, queue, len(first), steps)
        return queue[:joined], steps


def within(event_name: object) -> str:
    """The opening of a message about one event, if the events have names."""
    return "" if event_name is None else f"in {event_name!r}, "


def _forest_bounds(shape: Forest) -> Bounds:
    best, worst = np.empty((2, len(shape.parents)), np.int32)
    forest.rank_bounds(shape.parents, shape.order, best, worst)
    expected = np.empty(len(shape.parents))
    forest.expected_ranks(shape.parents, shape.order, shape.layout.sizes, expected)
    return Bounds(best, worst, expected)


def _count_above(blocks: Ids, winners: Ids, losers: Ids) -> Array:
    """How many players outside each one's block lead to them. O(players × results / 64), in linear memory."""
    sizes = np.bincount(blocks)
    is_across = blocks[winners] != blocks[losers]
    offsets, targets, _ = group_edges(len(sizes), (blocks[winners[is_across]], blocks[losers[is_across]]))
    counter = reach.AncestorCounter(offsets, targets, np.sort(blocks))
    in_or_above = np.zeros(len(sizes), np.int64)
    with progress("Ranking", len(blocks)) as report:
        for first in range(0, len(blocks), reach.BATCH):
            counter.add_batch(first, in_or_above)
            report(first)
    above = in_or_above - sizes
    return np.asarray(above[blocks])
