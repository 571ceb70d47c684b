"""From a table of matches to events: which rows count, and who won each."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np
import pyarrow.compute as pc

from knockon._arguments import option, phrased
from knockon._data.arrays import Array, Ids, first_true
from knockon._data.columns import Column, ColumnName, column_pair, first_missing, to_list
from knockon._data.frame import Frame, is_among
from knockon._data.interning import intern
from knockon._data.labels import Labels
from knockon._data.lookalikes import report_lookalikes
from knockon._data.origin import Origin
from knockon._wording import counted, listed
from knockon.errors import InputError
from knockon.rankings.event import Event
from knockon.rankings.outcomes import (
    NOBODY,
    Outcomes,
    Pair,
    outcomes_by_name,
    outcomes_by_position,
    outcomes_by_score,
    pair_indices,
)

WINNER_NAMES = ("winner", "winnername", "winningteam", "winnerteam", "wteam", "winnerid", "ganador")
LOSER_NAMES = ("loser", "losername", "losingteam", "loserteam", "lteam", "loserid", "perdedor")
_LIKE_NOBODY = r"(?i)^(n/?a|bye.?\d+)$"  # such as NA or Bye 2, which could yet be names
_SHOWN_COLUMNS = 60


@dataclass(frozen=True)
class MatchColumns:
    """The columns that tell who won, as `rank` was given them."""

    winner: ColumnName | None
    loser: ColumnName | None
    sides: Pair | None
    scores: Sequence[Pair]

    @property
    def are_named(self) -> bool:
        return any(column is not None for column in (self.winner, self.loser, self.sides))


@dataclass(frozen=True)
class Matches:
    """The rows that were played. Of a draw, `winners` and `losers` hold just the two sides."""

    frame: Frame
    players: Labels
    winners: Ids
    losers: Ids
    is_decided: Array


def read_matches(frame: Frame, columns: MatchColumns) -> Matches:
    _check_columns(columns)
    sides = [frame.column(index) for index in _side_indices(frame, columns)]
    outcomes = _outcomes(frame, columns, sides)
    _notify_skipped(outcomes, frame.origin)
    leads = outcomes.leads
    if not outcomes.is_played.all():
        rows = np.flatnonzero(outcomes.is_played)
        frame = frame.take(rows)
        sides = [side.take(rows) for side in sides]
        leads = leads[rows]
    if not len(leads):
        raise frame.origin.error(None, "there are no results to rank")

    players, (firsts, seconds) = intern(sides)
    if frame.origin.source:
        _notify_doubtful_names(players, frame.origin)
    row = first_true(firsts == seconds)
    if row is not None:
        raise frame.origin.error(row, f"{players[firsts[row]]!r} is on both sides; two players need two names")
    winners = np.where(leads < 0, seconds, firsts)
    losers = np.where(leads < 0, firsts, seconds)
    return Matches(frame, players, winners, losers, is_decided=leads != 0)


def _check_columns(columns: MatchColumns) -> None:
    has_scores = bool(columns.scores)
    has_winner = columns.winner is not None
    if columns.sides is None:
        if has_scores:
            raise InputError(f"{option('scores')} needs {option('sides')}, the columns of the two who scored")
    elif columns.loser is not None or has_scores == has_winner:
        either = f"{option('scores')}, or {option('winner')} for a column that names one of the two"
        raise InputError(f"{option('sides')} needs either {either}")


def _side_indices(frame: Frame, columns: MatchColumns) -> tuple[int, int]:
    """The columns of the two sides, or else of the winners and the losers."""
    if columns.sides is not None:
        return pair_indices(frame, columns.sides)
    wanted = (columns.winner, columns.loser)
    winner, loser, by_name = column_pair(frame.names, wanted, (WINNER_NAMES, LOSER_NAMES), frame.origin.source)
    # Two columns under other headings could as well be home and away.
    has_unknown_headings = frame.has_header and not columns.are_named
    if not by_name and (len(frame.names) > 2 or has_unknown_headings):
        ways = phrased(
            in_python="with `winner` and `loser` or with `sides` and `scores`",
            on_command_line="with --winner COL --loser COL or with --sides A,B --scores A,B",
        )
        raise frame.origin.error(None, f"say who won, {ways}; the columns are {listed(frame.names, _SHOWN_COLUMNS)}")
    return winner, loser


def _outcomes(frame: Frame, columns: MatchColumns, sides: Sequence[Column]) -> Outcomes:
    has_sides = ~is_among(sides[0], NOBODY) & ~is_among(sides[1], NOBODY)
    if columns.sides is None:
        return outcomes_by_position(sides[0], has_sides)
    if columns.winner is None:
        return outcomes_by_score(frame, columns.scores, has_sides)
    return outcomes_by_name(frame, columns.winner, sides, has_sides)


def _notify_skipped(outcomes: Outcomes, origin: Origin) -> None:
    skipped = {"draw": outcomes.is_played & (outcomes.leads == 0), "unplayed row": ~outcomes.is_played}
    counts = [counted(int(rows.sum()), kind) for kind, rows in skipped.items() if rows.any()]
    if counts:
        origin.notify(f"skipped {' and '.join(counts)}")


def _notify_doubtful_names(players: Labels, origin: Origin) -> None:
    report_lookalikes(players, origin)
    doubtful = first_true(np.asarray(pc.match_substring_regex(players.values, _LIKE_NOBODY)))
    if doubtful is not None:
        origin.notify(f"{players[doubtful]!r} was ranked as a player; leave the cell empty if nobody played")


def split_events(matches: Matches, by: ColumnName | None, round: ColumnName | None) -> Iterator[tuple[Event, Array]]:
    """Each event, with the ids of its players among all. Someone who only drew is still one of the field."""
    rounds = None if round is None else _round_names(matches.frame, round)
    id_in_event = np.empty(len(matches.players), np.int32)
    for name, rows, field in _groups(matches, by):
        id_in_event[field] = np.arange(len(field))
        decided = rows[matches.is_decided[rows]]
        event = Event(
            players=matches.players.take(field),
            winners=id_in_event[matches.winners[decided]],
            losers=id_in_event[matches.losers[decided]],
            origin=matches.frame.origin.subset(decided),
            rounds=None if rounds is None else [rounds[row] for row in decided],
            name=name,
        )
        yield event, field


def _round_names(frame: Frame, column: ColumnName) -> list[str]:
    return ["" if name is None else str(name) for name in to_list(frame.column(frame.index(column)))]


def _groups(matches: Matches, by: ColumnName | None) -> Iterator[tuple[object, Array, Array]]:
    """The name, the rows and the players of each event."""
    if by is None:
        yield None, np.arange(len(matches.winners)), np.arange(len(matches.players))
        return
    column = matches.frame.column(matches.frame.index(by))
    row = first_missing(column)
    if row is not None:
        raise matches.frame.origin.error(row, f"{by!r} is empty, so this result belongs to no event")
    names, (ids,) = intern([column])
    event_ends = np.cumsum(np.bincount(ids))
    rows_by_event = np.split(np.argsort(ids, kind="stable"), event_ends[:-1])
    for name, rows in zip(names.array.tolist(), rows_by_event, strict=True):
        yield name, rows, np.union1d(matches.winners[rows], matches.losers[rows])
