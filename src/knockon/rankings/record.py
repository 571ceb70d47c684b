"""Ranking each event, and putting all their players in one table."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from knockon._data.arrays import Array, frozen
from knockon._data.labels.labels import Labels
from knockon._support.messages import counted, listed, option
from knockon.errors import InputError
from knockon.rankings.bounds import pools_of
from knockon.rankings.event import Event, within
from knockon.rankings.places import places
from knockon.rankings.rounds import NoPlacesError

NO_PLACE = -1
_SHOWN_RESULTS = 12
_SHOWN_UNBEATEN = 4


@dataclass(frozen=True)
class RankingRecord:
    """A row for each player of each event. The events come in order, and each one's players from the top down."""

    events: list[Event]
    columns: dict[str, Labels]  # those that parted the events, with a value for each row
    title: str  # the values that picked the rows, if any
    players: Labels
    best: Array
    worst: Array
    expected: Array
    places: Array | None


def rank_events(
    events: list[Event], columns: dict[str, Labels], title: str, *, has_rounds: bool, allows_cycles: bool
) -> RankingRecord:
    """Rank the players of every event, and sort them all into one table.

    `columns` holds each event's values in the columns that split the events. With `has_rounds`, official places are
    added. A cycle of wins is an error unless `allows_cycles`.
    """
    pools = list(pools_of(events))
    if not allows_cycles:
        for pool in pools:
            if with_cycles := pool.events_with_cycles():
                raise _cycle_error(with_cycles[0])
    best, worst, expected = map(np.concatenate, zip(*(pool.bounds() for pool in pools), strict=True))
    official, unplaced = _official_places(events) if has_rounds else (None, events)
    # With places, nothing is amiss: a final and a third-place match alone leave two unbeaten.
    _notify([event for event in unplaced if len(_unbeaten(event)) > 1], _about_unbeaten)
    event_ids = np.repeat(np.arange(len(events)), [len(event.ids) for event in events])
    without_expected = np.unique(event_ids[np.isnan(expected)])
    _notify([events[number] for number in without_expected], _about_expected)

    sort_keys = [event_ids, best, worst] if official is None else [event_ids, official, best, worst]
    order = np.lexsort(sort_keys[::-1])  # lexsort takes the main key last
    return RankingRecord(
        events=events,
        columns={name: values.take(event_ids) for name, values in columns.items()},
        title=title,
        players=events[0].matches.players.take(np.concatenate([event.ids for event in events])[order]),
        best=frozen(best[order].astype(np.int32)),
        worst=frozen(worst[order].astype(np.int32)),
        expected=frozen(expected[order]),
        places=None if official is None else frozen(official[order]),
    )


def _cycle_error(event: Event) -> InputError:
    """Make the error that cites the results of one cycle of wins in the event."""
    rows = event.cycle()
    results = ", ".join(event.result(row) for row in rows[:_SHOWN_RESULTS])
    if len(rows) > _SHOWN_RESULTS:
        results += f" and {len(rows) - _SHOWN_RESULTS:,} more"
    advice = (
        f"Name a group stage with {option('group_stage')}, keep one stage with {option('where')}, separate the events "
        f"with {option('by')}, or pass {option('cycles', 'tie')} to let these players rank in any order"
    )
    cause = f"{within(event.name)}no ranking fits this cycle: {results}"
    return event.matches.frame.origin.error(None, f"{cause}. {advice}")


def _official_places(events: list[Event]) -> tuple[Array, list[Event]]:
    """Return every player's official place, event after event, and the events whose places cannot be told.

    The players of those events get NO_PLACE, and the user gets a notice.
    """
    official: list[int] = []
    reasons = {}
    for event in events:
        try:
            official += places(event)
        except NoPlacesError as reason:
            official += [NO_PLACE] * len(event.ids)
            reasons[event] = str(reason)
    _notify(list(reasons), lambda event: f"the places are left empty, because {reasons[event]}")
    return np.array(official, np.int32), list(reasons)


def _unbeaten(event: Event) -> Array:
    """Return the players who neither lost a match nor went out in a group."""
    return np.flatnonzero(event.count_losses() + event.exits == 0)


def _about_unbeaten(event: Event) -> str:
    unbeaten = event.players.take(_unbeaten(event))
    names = listed(unbeaten.array.tolist(), _SHOWN_UNBEATEN)
    return f"{len(unbeaten):,} players are unbeaten ({names}); a result may be missing or a name misspelt"


def _about_expected(event: Event) -> str:
    cause = "some players beat one another in a cycle" if event.cycle() else "too many players lost more than once"
    return f"expected ranks are left empty, because {cause}"


def _notify(events: list[Event], message: Callable[[Event], str]) -> None:
    """Give one notice for all these events: the message about the first, and a count of the others."""
    if events:
        first = events[0]
        others = f" (the same goes for {counted(len(events) - 1, 'other event')})" if len(events) > 1 else ""
        first.matches.frame.origin.notify(within(first.name) + message(first) + others)
