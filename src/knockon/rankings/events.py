"""Splitting a table of matches into events, each of which is ranked apart."""

from collections.abc import Iterable, Sequence
from itertools import pairwise, starmap

import numpy as np

from knockon._data.arrays import Array, Int64s, group_edges
from knockon._data.columns import ColumnName, first_missing, to_list
from knockon._data.frame import Frame
from knockon._data.labels.interning import intern
from knockon._data.labels.labels import Labels
from knockon._support.messages import counted, option
from knockon.rankings.event import Event, within
from knockon.rankings.matches import Matches
from knockon.rankings.rounds import without_leg
from knockon.rankings.stages import Fixture, UnplacedRoundError, stages_of

_MARGIN_DECIMALS = 9  # of a sum of margins, so that 0.1 + 0.2 ties with 0.3


def events_of(
    matches: Matches, by: Sequence[ColumnName], round: ColumnName | None, groups: set[str], has_legs: bool
) -> tuple[list[Event], dict[str, Labels]]:
    """Split the matches into one event for each value of the columns `by`. Return the events and those values.

    Draws and the results of the rounds in `groups` are left out. With `has_legs`, the matches of two sides in one round
    count as one result.

    An entry, below, is one player within one event. Someone who only drew has one too.
    """
    event_ids, columns = _event_ids(matches.frame, by)
    count = int(event_ids.max()) + 1
    entries, sides = np.arange(len(matches.players)), matches.sides
    if by:
        entries, entry_ids = np.unique(event_ids * len(matches.players) + sides, return_inverse=True)
        sides = entry_ids.reshape(sides.shape)
    entry_events, players = np.divmod(entries, len(matches.players))
    entry_starts = np.searchsorted(entry_events, np.arange(count + 1))

    rounds = [] if round is None else round_names(matches.frame, round)
    exits = np.zeros(len(entries), np.int64)
    is_counted = np.ones(len(event_ids), bool)
    if groups and round is not None:
        is_counted = np.array([name not in groups for name in rounds])
        fixtures = _fixtures(matches, event_ids, by, round)
        own_players = np.split(players, entry_starts[1:-1])
        by_event = zip(_event_names(columns), own_players, fixtures, strict=True)
        exits = _group_exits(matches.frame, by_event, round, groups)
    leads = matches.outcomes.leads
    if has_legs:
        rounds = [without_leg(name) for name in rounds]
        leads, is_last_leg = _leads_on_aggregate(matches, sides, rounds)
        is_counted &= is_last_leg
    _notify_skipped(matches, int(np.count_nonzero(is_counted & (leads == 0))), has_legs)

    decided = np.flatnonzero(is_counted & (leads != 0)).astype(np.int32)
    result_starts, rows, _ = group_edges(count, (event_ids[decided].astype(np.int32), decided))
    firsts, seconds = (sides[:, rows] - entry_starts[event_ids[rows]]).astype(np.int32)
    winners, losers = np.where(leads[rows] > 0, [firsts, seconds], [seconds, firsts])
    if rounds:
        rounds = [rounds[row] for row in rows.tolist()]
    # Each event has one run of the entries, its field, and one run of the results.
    fields = starmap(slice, pairwise(entry_starts.tolist()))
    results = starmap(slice, pairwise(result_starts.tolist()))
    events = [
        Event(matches, name, players[field], exits[field], rows[own], winners[own], losers[own], rounds[own])
        for name, field, own in zip(_event_names(columns), fields, results, strict=True)
    ]
    return events, columns


def _event_names(columns: dict[str, Labels]) -> list[object]:
    """Name each event by its values in the columns that split the table. Without any, return [None]."""
    values = zip(*(labels.array.tolist() for labels in columns.values()), strict=True)
    return [own[0] if len(own) == 1 else ", ".join(map(str, own)) for own in values] or [None]


def _event_ids(frame: Frame, by: Sequence[ColumnName]) -> tuple[Int64s, dict[str, Labels]]:
    """Number the events in the order of their values in the columns `by`.

    Returns each row's event, and for each of those columns the value that each event has in it.
    """
    event_ids = np.zeros(len(frame.column(0)), np.int64)
    by_row = {}
    for name in by:
        column = frame.column(frame.index(name))
        if (row := first_missing(column)) is not None:
            raise frame.origin.error(row, f"{name!r} is empty, so this result belongs to no event")
        labels, (ids,) = intern([column])
        by_row[frame.names[frame.index(name)]] = labels, ids
        _, first_rows, event_ids = np.unique(event_ids * len(labels) + ids, return_index=True, return_inverse=True)
    return event_ids, {heading: labels.take(ids[first_rows]) for heading, (labels, ids) in by_row.items()}


def round_names(frame: Frame, column: ColumnName) -> list[str]:
    """Return each row's round as text, with "" for an empty cell."""
    return ["" if name is None else str(name) for name in to_list(frame.column(frame.index(column)))]


def _fixtures(matches: Matches, event_ids: Array, by: Sequence[ColumnName], round: ColumnName) -> list[list[Fixture]]:
    """List the matches of each event. One that is yet to be played shows who went on, as much as a result does."""
    fixtures: list[list[Fixture]] = [[] for _ in range(event_ids.max() + 1)]
    played = zip(
        event_ids, round_names(matches.frame, round), matches.sides.T.tolist(), matches.outcomes.leads, strict=True
    )
    for event, name, (first, second), lead in played:
        loser = {1: second, -1: first}.get(lead)
        fixtures[event].append(Fixture(name, (first, second), loser))

    event_of = dict(zip(_event_keys(matches.frame, by), event_ids, strict=True))
    keys, names = _event_keys(matches.unplayed, by), round_names(matches.unplayed, round)
    for key, name, sides in zip(keys, names, matches.unplayed_sides.T.tolist(), strict=True):
        if name and key in event_of:
            event = event_of[key]
            fixtures[event].append(Fixture(name, tuple(sides)))
    return fixtures


def _event_keys(frame: Frame, by: Sequence[ColumnName]) -> list[tuple[object, ...]]:
    """Return each row's values in the columns `by`, as a tuple that identifies its event."""
    columns = [to_list(frame.column(frame.index(name))) for name in by]
    return list(zip(*columns, strict=True)) if by else [()] * len(frame.column(0))


def _group_exits(
    frame: Frame, events: Iterable[tuple[object, Array, list[Fixture]]], round: ColumnName, groups: set[str]
) -> Array:
    """Count, for each player of each event in turn, the stages that rank above the one that they reached.

    An event comes as its name, its players and its fixtures. `groups` names the rounds that are group stages.
    """
    exits = []
    open_events = []
    for name, players, fixtures in events:
        try:
            stages = stages_of(_among(set(players.tolist()), fixtures), groups)
        except UnplacedRoundError as error:
            cause = f"nothing tells who of those out in the groups stand above the players of {str(error)!r}"
            advice = f"leave that round out with {option('where', f'{round}!={error}')}"
            raise frame.origin.error(None, f"{within(name)}{cause}; {advice}") from None
        exit_of = {player: number for number, stage in enumerate(stages.players) for player in stage}
        exits += [exit_of[player] for player in players.tolist()]
        if stages.is_open:
            open_events.append(name)
    if open_events:
        cause = "the knockout has room for more teams than are listed, so anyone in the last groups may yet go on"
        frame.origin.notify(f"{within(open_events[0])}{cause}; list its other matches, even without a result")
    return np.array(exits)


def _among(players: set[int], fixtures: list[Fixture]) -> list[Fixture]:
    """Leave out the sides that have not played in this event, and then the fixtures that name nobody."""
    known = [fixture._replace(players=tuple(filter(players.__contains__, fixture.players))) for fixture in fixtures]
    return [fixture for fixture in known if fixture.players]


def _notify_skipped(matches: Matches, level: int, has_legs: bool) -> None:
    """Tell the user how many rows gave no result, because they ended `level` or were not played."""
    kinds = {"level tie" if has_legs else "draw": level, "unplayed row": matches.unplayed_sides.shape[1]}
    skipped = [counted(count, kind) for kind, count in kinds.items() if count]
    remark = "; on aggregate, away goals do not count extra" if has_legs and level else ""
    if skipped:
        matches.frame.origin.notify(f"skipped {' and '.join(skipped)}{remark}")


def _leads_on_aggregate(matches: Matches, sides: Array, rounds: list[str]) -> tuple[Array, Array]:
    """Decide each tie by adding up the scores of its legs, which are the rows with the same two sides in one round.

    Returns two arrays by row. The first is 1 if the row's first side won the tie, -1 if the second did, and else 0. The
    second says whether the row is the last leg of its tie.
    """
    round_ids = np.unique(rounds or [""] * sides.shape[1], return_inverse=True)[1]
    ties = np.unique([*np.sort(sides, axis=0), round_ids], axis=1, return_inverse=True)[1].ravel()
    facing = np.where(sides[0] < sides[1], 1, -1)  # so that the margins of all legs are from one side's view
    outcomes = matches.outcomes
    totals = np.bincount(ties, facing * outcomes.margins).round(_MARGIN_DECIMALS)
    tie_breaks, last_legs = np.zeros(len(totals)), np.zeros(len(totals), np.int64)
    broken = np.flatnonzero(outcomes.tie_breaks)
    tie_breaks[ties[broken]] = (facing * outcomes.tie_breaks)[broken]  # the last write stays
    last_legs[ties] = np.arange(len(ties))
    if len(totals) == len(ties):
        matches.frame.origin.notify(f"{option('aggregate', True)} found no two sides that met twice in a round")
    leads = np.sign(np.where(totals != 0, totals, tie_breaks))[ties] * facing
    return leads, last_legs[ties] == np.arange(len(ties))
