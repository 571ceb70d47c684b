"""The best, worst and expected rank of each player, worked out for many small events in one pass."""

from collections.abc import Iterator
from contextlib import nullcontext
from dataclasses import replace
from functools import cached_property
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from knockon._data.arrays import Array, Ids, group_edges
from knockon._data.forest import Forest
from knockon._kernels.graph import reach
from knockon._kernels.trees import forest
from knockon._support.progress import progress
from knockon.rankings.event import Event
from knockon.rankings.expected import MOST_TANGLED, expected_ranks

_SMALL_EVENT = 128  # players; up to here, setting up the arrays for an event alone costs more than ranking it
_POOL_PLAYERS = 4096  # enough to share that cost, and few enough that the quadratic `_count_above` stays quick
# An expected rank keeps at most so many decimals and digits. The rest is the error of floats, as in 5.199999999999999.
_EXPECTED_DECIMALS = 12
_EXPECTED_DIGITS = 14


class RankBounds(NamedTuple):
    """Each player's ranks. `expected` is NaN if the results hold a cycle, or are too far from a bracket."""

    best: Array
    worst: Array
    expected: Array


class EventPool:
    """Events that are ranked together as one graph, in which the players are numbered event after event.

    No result joins two events, so the players above and below someone are the same as in their event alone.
    """

    def __init__(self, events: list[Event]) -> None:
        self._events = events
        self._sizes = np.array([len(event.ids) for event in events])
        self._starts = np.append(0, np.cumsum(self._sizes))
        self._graph = _as_one_event(events, self._starts[:-1])

    def events_with_cycles(self) -> list[Event]:
        return [self._events[number] for number in np.flatnonzero(self._has_cycle)]

    def bounds(self) -> RankBounds:
        """Return the ranks of all the pool's players, each within their own event."""
        bounds = self._graph_bounds() if self._forest is None else _forest_bounds(self._forest)
        for event, players in zip(self._events, self._slices, strict=True):
            if event.exits.any():
                _confine_to_stages(event, RankBounds(*(ranks[players] for ranks in bounds)))
        return bounds._replace(expected=_without_noise(bounds.expected))

    @cached_property
    def _slices(self) -> list[slice]:
        """The range of numbers that each event's players have in the pool."""
        return [slice(start, end) for start, end in pairwise(self._starts.tolist())]

    @cached_property
    def _forest(self) -> Forest | None:
        """The results as a forest, which takes only linear time, if they are one and belong to one large event."""
        return self._graph.forest if self._sizes[0] > _SMALL_EVENT else None

    @cached_property
    def _has_cycle(self) -> Array:
        """Whether each event's results hold a cycle of wins."""
        if self._forest is not None:
            return np.zeros(1, bool)
        blocks = self._graph.blocks
        is_in_cycle = np.bincount(blocks)[blocks] > 1
        return self._count_by_event(is_in_cycle) > 0

    def _graph_bounds(self) -> RankBounds:
        """Find the ranks from results of any shape, by counting who must stand above and below each player."""
        graph = self._graph
        upside_down = graph.blocks.max() - graph.blocks
        above = _count_above(graph.blocks, graph.winners, graph.losers)
        below = _count_above(upside_down, graph.losers, graph.winners)

        expected = np.full(len(graph.ids), np.nan)
        is_near_bracket = self._count_by_event(graph.count_losses() > 1) <= MOST_TANGLED
        for number in np.flatnonzero(is_near_bracket & ~self._has_cycle).tolist():
            event = self._events[number]
            results = zip(event.winners.tolist(), event.losers.tolist(), strict=True)
            expected[self._slices[number]] = expected_ranks(len(event.ids), results)
        field_sizes = np.repeat(self._sizes, self._sizes)
        return RankBounds(1 + above, field_sizes - below, expected)

    def _count_by_event(self, is_marked: Array) -> Array:
        """Count the marked players in each event."""
        return np.add.reduceat(is_marked, self._starts[:-1], dtype=np.int64)


def pools_of(events: list[Event]) -> Iterator[EventPool]:
    """Gather the events, in their order, into pools. Small neighbours share one, and a large event is alone in its."""
    waiting: list[Event] = []
    players = 0
    for event in events:
        is_large = len(event.ids) > _SMALL_EVENT
        if waiting and (is_large or players >= _POOL_PLAYERS):
            yield EventPool(waiting)
            waiting, players = [], 0
        if is_large:
            yield EventPool([event])
        else:
            waiting.append(event)
            players += len(event.ids)
    if waiting:
        yield EventPool(waiting)


def _as_one_event(events: list[Event], first_players: Array) -> Event:
    """Join the events' players and results, with each event's players numbered from its entry in `first_players`."""
    if len(events) == 1:
        return events[0]
    result_counts = [len(event.winners) for event in events]
    shifts = np.repeat(first_players, result_counts).astype(np.int32)
    return replace(
        events[0],
        name=None,
        ids=np.concatenate([event.ids for event in events]),
        exits=np.concatenate([event.exits for event in events]),
        rows=np.concatenate([event.rows for event in events]),
        winners=np.concatenate([event.winners for event in events]) + shifts,
        losers=np.concatenate([event.losers for event in events]) + shifts,
        rounds=[],
    )


def _confine_to_stages(event: Event, bounds: RankBounds) -> None:
    """Narrow an event's ranks in place, so that everyone stands below those who reached a later stage.

    No result joins players of different stages, so each stage's ranks shrink evenly into their own range.
    """
    size = len(event.ids)
    in_same_stage = np.bincount(event.exits)[event.exits]
    behind = size - in_same_stage - event.ahead
    bounds.best[:] += event.ahead
    bounds.worst[:] -= behind
    bounds.expected[:] = event.ahead + bounds.expected * (in_same_stage + 1) / (size + 1)


def _without_noise(expected: Array) -> Array:
    """Round expected ranks to the digits that are sure. A larger rank has fewer sure decimals."""
    whole_digits = np.floor(np.log10(expected)) + 1
    scale = 10.0 ** np.minimum(_EXPECTED_DECIMALS, _EXPECTED_DIGITS - whole_digits)
    rounded: Array = np.rint(expected * scale) / scale
    return rounded


def _forest_bounds(shape: Forest) -> RankBounds:
    """Find the ranks in linear time, where each player's parent is the one who beat them."""
    best, worst = np.empty((2, len(shape.parents)), np.int32)
    forest.rank_bounds(shape.parents, shape.order, best, worst)
    expected = np.empty(len(shape.parents))
    forest.expected_ranks(shape.parents, shape.order, shape.layout.sizes, expected)
    return RankBounds(best, worst, expected)


def _count_above(blocks: Ids, winners: Ids, losers: Ids) -> Array:
    """Count, for each player, the players with a chain of wins down to them, apart from those in a cycle with them.

    `blocks` numbers the strongly connected components from the top down. It takes O(players × results / 64) time, in
    linear memory.
    """
    sizes = np.bincount(blocks)
    is_across = blocks[winners] != blocks[losers]
    offsets, targets, _ = group_edges(len(sizes), (blocks[winners[is_across]], blocks[losers[is_across]]))
    counter = reach.AncestorCounter(offsets, targets, np.sort(blocks))
    in_or_above = np.zeros(len(sizes), np.int64)
    is_quick = len(blocks) <= _POOL_PLAYERS + _SMALL_EVENT  # a progress bar for each pool would only flicker
    display = nullcontext(lambda done: None) if is_quick else progress("Ranking", len(blocks))
    with display as report:
        for first in range(0, len(blocks), reach.BATCH):
            counter.add_batch(first, in_or_above)
            report(first)
    above = in_or_above - sizes
    return np.asarray(above[blocks])
