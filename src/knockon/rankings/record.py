"""Ranking each event, and putting all their players in one table."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from knockon._arguments import option
from knockon._data.arrays import Array, frozen
from knockon._data.columns import ColumnName
from knockon._data.labels import Labels
from knockon._data.origin import Origin
from knockon._wording import listed
from knockon.rankings.event import Event
from knockon.rankings.matches import Matches, split_events
from knockon.rankings.places import NoPlacesError, places

NO_PLACE = -1
_SHOWN_EVENTS = 5
_SHOWN_RESULTS = 12
_SHOWN_UNBEATEN = 4


@dataclass(frozen=True)
class RankingRecord:
    """A row for each player of each event. The events come in order, and each one's players from the top down."""

    events: Sequence[Event]
    event_column: str | None  # the heading of the column that parted the events
    event_ids: Array
    players: Labels
    best: Array
    worst: Array
    expected: Array
    places: Array | None


def rank_events(
    matches: Matches, *, by: ColumnName | None, round: ColumnName | None, allows_cycles: bool
) -> RankingRecord:
    frame = matches.frame
    events, fields = zip(*split_events(matches, by, round), strict=True)
    if not allows_cycles:
        for event in events:
            _refuse_cycle(event)
    best = np.concatenate([event.bounds.best for event in events])
    worst = np.concatenate([event.bounds.worst for event in events])
    expected = np.concatenate([event.bounds.expected for event in events])
    _notify_unbeaten(events, frame.origin)
    official = None if round is None else _official_places(events, frame.origin)

    event_ids = np.repeat(np.arange(len(events)), [len(field) for field in fields])
    sort_keys = [event_ids, best, worst] if official is None else [event_ids, official, best, worst]
    order = np.lexsort(sort_keys[::-1])  # lexsort takes the main key last
    return RankingRecord(
        events=events,
        event_column=None if by is None else frame.names[frame.index(by)],
        event_ids=event_ids,
        players=matches.players.take(np.concatenate(fields)[order]),
        best=frozen(best[order]),
        worst=frozen(worst[order]),
        expected=frozen(expected[order]),
        places=None if official is None else frozen(official[order]),
    )


def _refuse_cycle(event: Event) -> None:
    rows = event.cycle()
    if not rows:
        return
    results = ", ".join(event.result(row) for row in rows[:_SHOWN_RESULTS])
    if len(rows) > _SHOWN_RESULTS:
        results += f" and {len(rows) - _SHOWN_RESULTS:,} more"
    advice = (
        f"Keep one stage with {option('where')}, part the events with {option('by')}, "
        f"or pass {option('cycles', 'tie')} to give a cycle's members one shared range"
    )
    raise event.origin.error(None, f"{_within(event.name)}no ranking fits this cycle: {results}. {advice}")


def _notify_unbeaten(events: Sequence[Event], origin: Origin) -> None:
    messages = {}
    for event in events:
        unbeaten = np.flatnonzero(event.count_losses() == 0)
        if len(unbeaten) > 1:
            names = listed(event.players.take(unbeaten).array.tolist(), _SHOWN_UNBEATEN)
            doubt = "a result may be missing or a name misspelt"
            messages[event.name] = f"{len(unbeaten):,} players are unbeaten ({names}); {doubt}"
    _notify_by_event(messages, origin)


def _official_places(events: Sequence[Event], origin: Origin) -> Array:
    """The places of all the events in a row, with a notice for each event where they cannot be told."""
    parts = []
    messages = {}
    for event in events:
        try:
            parts.append(places(event))
        except NoPlacesError as reason:
            parts.append(np.full(len(event.players), NO_PLACE, np.int32))
            messages[event.name] = f"the places cannot be told: {reason}"
    _notify_by_event(messages, origin)
    return np.concatenate(parts)


def _notify_by_event(messages: Mapping[object, str], origin: Origin) -> None:
    names = list(messages)
    for name in names[:_SHOWN_EVENTS]:
        origin.notify(_within(name) + messages[name])
    if len(names) > _SHOWN_EVENTS:
        origin.notify(f"the same goes for {listed(names[_SHOWN_EVENTS:])}")


def _within(event_name: object) -> str:
    return "" if event_name is None else f"in {event_name!r}, "
