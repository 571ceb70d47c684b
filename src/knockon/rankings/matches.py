"""From a table of matches to events: which rows count, and who won each."""

import difflib
import re
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

import numpy as np
import pyarrow.compute as pc

from knockon._data.arrays import Array, Ids, first_true
from knockon._data.columns import Column, ColumnName, cell, column_pair, first_missing, to_list
from knockon._data.decimals import Decimals
from knockon._data.frame import NO_VALUE, Frame, is_among
from knockon._data.interning import intern
from knockon._data.labels import Labels
from knockon._data.lookalikes import report_lookalikes
from knockon._wording import counted, listed
from knockon.errors import InputError
from knockon.rankings.event import Event

Pair = Sequence[ColumnName]
WINNER_NAMES = ("winner", "winnername", "winningteam", "winnerteam", "wteam", "winnerid", "ganador")
LOSER_NAMES = ("loser", "losername", "losingteam", "loserteam", "lteam", "loserid", "perdedor")
_NOBODY = ("", "-", "bye", "(bye)", "tbd", "tba")
_DRAWN = ("draw", "tie", "drawn", "tied")


def filtered(frame: Frame, where: Mapping[ColumnName, Any]) -> Frame:
    """The rows in which each named column holds its value, or one of its list of values."""
    for name, wanted in where.items():
        texts = list(map(_as_typed, to_list(frame.column(frame.index(name)))))
        values = list(map(_as_typed, wanted if isinstance(wanted, list | tuple | set) else [wanted]))
        present = dict.fromkeys(texts)
        for value in values:
            if value not in present:
                near = difflib.get_close_matches(value, list(present)[:5000], 5)
                found = listed(list(dict.fromkeys([*near, *present])), 40) or "none"
                raise frame.origin.error(None, f"no row left has {name}={value}; its values are {found}")
        frame = frame.take(np.flatnonzero([text in values for text in texts]))
    return frame


def _as_typed(value: Any) -> str:
    return str(value) if isinstance(value, str) else str(value).removesuffix(".0").removesuffix(" 00:00:00")


def read_matches(
    frame: Frame, winner: ColumnName | None, loser: ColumnName | None, sides: Pair | None, scores: Sequence[Pair]
) -> tuple[Frame, Labels, Ids, Ids, Array]:
    """The rows that were played; their players; each row's winner and loser; and which rows were not drawn."""
    if sides is None and scores:
        raise InputError("--scores needs --sides, the columns of the two who scored")
    if sides is not None and (loser is not None or bool(scores) == (winner is not None)):
        raise InputError("--sides needs either --scores, or --winner for a column that names one of the two")
    first, second = _winner_and_loser(frame, winner, loser) if sides is None else _indices(frame, sides)
    columns = [frame.column(first), frame.column(second)]
    played = ~is_among(columns[0], _NOBODY) & ~is_among(columns[1], _NOBODY)
    if sides is None:
        played &= ~is_among(columns[0], _DRAWN)
        leads = np.ones(len(played), np.int64)
    else:
        leads = (
            _leads_by_score(frame, scores, played) if winner is None else _leads_by_name(frame, winner, columns, played)
        )

    skipped = {"draw": played & (leads == 0), "unplayed row": ~played}
    if counts := [counted(int(rows.sum()), kind) for kind, rows in skipped.items() if rows.any()]:
        frame.origin.notify(f"skipped {' and '.join(counts)}")
    if not played.all():
        rows = np.flatnonzero(played)
        frame, columns, leads = frame.take(rows), [column.take(rows) for column in columns], leads[rows]
    if not len(leads):
        raise frame.origin.error(None, "there are no results to rank")
    players, (one, other) = intern(columns)
    if frame.origin.source:
        report_lookalikes(players, frame.origin)
        if (
            odd := first_true(np.asarray(pc.match_substring_regex(players.values, r"(?i)^(n/?a|bye.?\d+)$")))
        ) is not None:
            frame.origin.notify(f"{players[odd]!r} was ranked as a player; leave the cell empty if nobody played")
    if (row := first_true(one == other)) is not None:
        raise frame.origin.error(row, f"{players[one[row]]!r} is on both sides; two players need two names")
    return frame, players, np.where(leads < 0, other, one), np.where(leads < 0, one, other), leads != 0


def _winner_and_loser(frame: Frame, winner: ColumnName | None, loser: ColumnName | None) -> tuple[int, int]:
    first, second, by_name = column_pair(frame.names, (winner, loser), (WINNER_NAMES, LOSER_NAMES), frame.origin.source)
    if not by_name and (len(frame.names) > 2 or (frame.has_header and winner is None and loser is None)):
        raise frame.origin.error(
            None,
            "say who won, with --winner COL --loser COL or with --sides A,B --scores A,B; "
            f"the columns are {listed(frame.names, 60)}",
        )
    return first, second


def _indices(frame: Frame, pair: Pair) -> tuple[int, int]:
    if isinstance(pair, str) or len(pair) != 2:
        raise InputError(f"sides and scores each name two columns, not {pair!r}")
    return column_pair(frame.names, (pair[0], pair[1]), ((), ()), frame.origin.source)[:2]


def _leads_by_score(frame: Frame, scores: Sequence[Pair], played: Array) -> Array:
    """1 where the first side won, -1 where the second did and 0 for a draw. Rows with no score leave `played`."""
    leads = np.zeros(len(played), np.int64)
    for level, pair in enumerate(scores):
        rows = np.flatnonzero(played & (leads == 0))
        tied = frame.take(rows)
        if len(pair) == 1:
            tied, pair = _split_scores(tied, pair[0]), (1, 2)
        (one, has_one), (other, has_other) = (tied.numbers(index, "score") for index in _indices(tied, pair))
        if (row := first_true(has_one != has_other)) is not None:
            raise tied.origin.error(row, "only one side has a score; fill in the other, or empty both")
        both = Decimals(np.append(one.digits, other.digits), np.append(one.exponents, other.exponents))
        amounts = both.in_units(np.tile(np.arange(len(rows), dtype=np.int32), 2), len(rows))[0]
        leads[rows] = np.sign(amounts[: len(rows)] - amounts[len(rows) :])
        if level == 0:
            played[rows] = has_one
    return leads


def _split_scores(frame: Frame, name: ColumnName) -> Frame:
    """Two columns from one that holds scores such as 2-1."""
    column = frame.column(frame.index(name))
    found = [re.fullmatch(r"(\d+) *[-–:] *(\d+)", str(score)) for score in to_list(column)]
    if (row := first_true(np.array([not match for match in found], bool) & ~is_among(column, NO_VALUE))) is not None:
        raise frame.origin.error(row, f"the score {cell(column, row)!r} is not like 2-1; empty it if nobody played")
    return Frame(
        ["1", "2"], [[match[side] if match else "" for match in found] for side in (1, 2)], origin=frame.origin
    )


def _leads_by_name(frame: Frame, winner: ColumnName, sides: list[Column], played: Array) -> Array:
    named = frame.column(frame.index(winner))
    leads = np.array(
        [(name == one) - (name == other) for name, one, other in zip(*map(to_list, (named, *sides)), strict=True)]
    )
    played &= (leads != 0) | ~is_among(named, (*_NOBODY, *NO_VALUE))
    if (row := first_true(played & (leads == 0) & ~is_among(named, _DRAWN))) is not None:
        raise frame.origin.error(row, f"the winner {cell(named, row)!r} is neither of the two sides, nor 'draw'")
    return leads


def split_events(
    matches: tuple[Frame, Labels, Ids, Ids, Array], by: ColumnName | None, round: ColumnName | None
) -> Iterator[tuple[Event, Array]]:
    """Each event, with the ids of its players among all. Someone who only drew is still one of the field."""
    frame, players, winners, losers, decided = matches
    rounds = None if round is None else to_list(frame.column(frame.index(round)))
    groups: list[tuple[object, Array]] = [(None, np.arange(len(decided)))]
    if by is not None:
        column = frame.column(frame.index(by))
        if (row := first_missing(column)) is not None:
            raise frame.origin.error(row, f"{by!r} is empty, so this result belongs to no event")
        names, (ids,) = intern([column])
        parts = np.split(np.argsort(ids, kind="stable"), np.cumsum(np.bincount(ids))[:-1])
        groups = list(zip(names.array.tolist(), parts, strict=True))
    local = np.empty(len(players), np.int32)
    for name, rows in groups:
        field = np.arange(len(players)) if by is None else np.union1d(winners[rows], losers[rows])
        local[field] = np.arange(len(field))
        rows = rows[decided[rows]]
        named = None if rounds is None else ["" if rounds[row] is None else str(rounds[row]) for row in rows]
        origin = frame.origin.subset(rows)
        yield Event(players.take(field), local[winners[rows]], local[losers[rows]], origin, named, name), field
