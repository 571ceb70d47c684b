"""The best, worst and expected rank of each player."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
import pyarrow as pa

from knockon._data.arrays import Array, frozen
from knockon._data.columns import ColumnName, as_column
from knockon._data.interning import intern
from knockon._data.labels import Labels
from knockon._data.origin import Origin
from knockon._data.results import Result
from knockon._data.rows import as_frame
from knockon._wording import counted, listed
from knockon.errors import InputError
from knockon.rankings.event import Event
from knockon.rankings.matches import Pair, filtered, read_matches, split_events
from knockon.rankings.places import NoPlacesError, places
from knockon.rankings.why import Standing, explain_player

_SHOWN_EVENTS = 5
_SHOWN_RESULTS = 12


class Ranking(Result):
    """A row for each player of each event, from the top down. Its arrays are aligned with `players`."""

    def __init__(self, events: list[Event], by: str | None, players: Labels, columns: dict[str, Array]) -> None:
        self._events, self._by = events, by
        event_ids = np.repeat(np.arange(len(events)), [len(event.players) for event in events])
        order = np.lexsort((columns["worst"], columns["best"], columns.get("place", event_ids), event_ids))
        self._players, self._event_ids = players.take(order), event_ids
        self._table = {name: frozen(column[order]) for name, column in columns.items()}

    @property
    def players(self) -> Array:
        return self._players.array

    @property
    def best(self) -> Array:
        return self._table["best"]

    @property
    def worst(self) -> Array:
        return self._table["worst"]

    @property
    def expected(self) -> Array:
        """The mean rank over all valid rankings; NaN unless the event's results reduce to a forest."""
        return self._table["expected"]

    @property
    def places(self) -> Array | None:
        """The official places, if a round column was named; -1 where they cannot be told."""
        return self._table.get("place")

    def why(self, player: Any) -> str:
        """In words, who must stand above and below this player, and a ranking that attains each bound."""
        return "\n".join(explain_player(event, index) for event, index in self._entries(player))

    def attaining(self, player: Any) -> tuple[list[Any], list[Any]]:
        """Two valid rankings of all players, which give this one their best and their worst rank."""
        (event, index), *others = self._entries(player)
        if others:
            raise InputError(f"{player!r} is in {len(others) + 1} events; rank one of them alone")
        best, worst = (event.players.take(order).array.tolist() for order in Standing(event, index).rankings())
        return best, worst

    def _entries(self, player: Any) -> list[tuple[Event, int]]:
        intern([as_column(self._players.values)])[0].require([player], "player", "the results")
        found = ((event, int(event.players.find(as_column([player]))[0])) for event in self._events)
        return [(event, index) for event, index in found if index >= 0]

    def summary(self) -> str:
        results = counted(sum(len(event.winners) for event in self._events), "result")
        fixed = int(np.count_nonzero(self.best == self.worst))
        field = counted(len(self.best), "player") if self._by is None else counted(len(self._events), "event")
        return f"{field}, {results}; {counted(fixed, 'rank is', 'ranks are')} certain"

    def _columns(self) -> dict[str, Labels | Array | pa.Array]:
        columns: dict[str, Labels | Array | pa.Array] = {"player": self._players, **self._table}
        if self.places is not None:
            columns["place"] = pa.array(self.places, mask=self.places < 0)
        if self._by is None:
            return columns
        names, (ids,) = intern([as_column([event.name for event in self._events])])
        return {"event" if self._by in columns else self._by: names.take(ids[self._event_ids]), **columns}


def rank(
    results: Any,
    *,
    winner: ColumnName | None = None,
    loser: ColumnName | None = None,
    sides: Pair | None = None,
    scores: Pair | Sequence[Pair] = (),
    round: ColumnName | None = None,
    where: Mapping[ColumnName, Any] | None = None,
    by: ColumnName | None = None,
    cycles: str = "error",
) -> Ranking:
    """The best and worst rank of each player, over all rankings that put every winner above their loser.

    `results` is (winner, loser) pairs, a table, or what `knockon.read_results` gives. A table has `winner` and
    `loser` columns, or two `sides` with a pair of `scores`; of several pairs, each breaks the ties of the one before.
    `where` maps columns to the value, or list of values, that a row must have. `by` ranks each event apart.
    `round` adds official places. A cycle is an error, unless `cycles="tie"` gives its members one shared range.

    Linear where the results reduce to a forest, and otherwise O(players × results / 64) in linear memory.

    >>> ranking = rank([("Ana", "Bea"), ("Ana", "Cruz")])
    >>> ranking.best.tolist(), ranking.worst.tolist(), ranking.expected.tolist()
    ([1, 2, 2], [1, 3, 3], [1.0, 2.5, 2.5])
    """
    if cycles not in ("error", "tie"):
        raise InputError(f"cycles must be 'error' or 'tie', not {cycles!r}")
    are_columns_named = any(column is not None for column in (winner, loser, sides))
    frame = filtered(as_frame(results, "(winner, loser) pairs", are_columns_named=are_columns_named), where or {})
    given: Any = [scores] if isinstance(scores, str) else scores
    pairs = [given] if given and isinstance(given[0], ColumnName) else given
    matches = read_matches(frame, winner, loser, sides, pairs)
    events, fields = zip(*split_events(matches, by, round), strict=True)
    if cycles == "error":
        for event in events:
            _refuse_cycle(event)
    bounds = zip(*(event.bounds for event in events), strict=True)
    columns = dict(zip(("best", "worst", "expected"), map(np.concatenate, bounds), strict=True))
    _notify_events(frame.origin, {event.name: _unbeaten(event) for event in events})
    if round is not None:
        found, reasons = zip(*map(_places, events), strict=True)
        columns["place"] = np.concatenate(found)
        _notify_events(frame.origin, dict(zip((event.name for event in events), reasons, strict=True)))
    by_name = None if by is None else frame.names[frame.index(by)]
    return Ranking(list(events), by_name, matches[1].take(np.concatenate(fields)), columns)


def _refuse_cycle(event: Event) -> None:
    if rows := event.cycle():
        shown = ", ".join(map(event.result, rows[:_SHOWN_RESULTS]))
        more = f" and {len(rows) - _SHOWN_RESULTS:,} more" if len(rows) > _SHOWN_RESULTS else ""
        raise event.origin.error(
            None,
            f"{_within(event.name)}no ranking fits this cycle: {shown}{more}. Keep one stage with --where, part the "
            "events with --by, or pass --cycles tie to give a cycle's members one shared range",
        )


def _unbeaten(event: Event) -> str:
    ids = np.flatnonzero(np.bincount(event.losers, minlength=len(event.players)) == 0)
    if len(ids) < 2:
        return ""
    names = listed(event.players.take(ids).array.tolist(), 4)
    return f"{len(ids):,} players are unbeaten ({names}); a result may be missing or a name misspelt"


def _places(event: Event) -> tuple[Array, str]:
    try:
        return places(event), ""
    except NoPlacesError as reason:
        return np.full(len(event.players), -1, np.int32), f"the places cannot be told: {reason}"


def _notify_events(origin: Origin, messages: dict[object, str]) -> None:
    names = [name for name, message in messages.items() if message]
    for name in names[:_SHOWN_EVENTS]:
        origin.notify(_within(name) + messages[name])
    if rest := names[_SHOWN_EVENTS:]:
        origin.notify(f"the same goes for {listed(rest)}")


def _within(name: object) -> str:
    return "" if name is None else f"in {name!r}, "
