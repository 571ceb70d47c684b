"""Who won each row of a table with two sides: by its scores, or by a column that names the winner."""

import re
from collections.abc import Sequence
from typing import NamedTuple, TypeAlias

import numpy as np

from knockon._arguments import option
from knockon._data.arrays import Array, first_true
from knockon._data.columns import Column, ColumnName, cell, column_pair, to_list
from knockon._data.decimals import Decimals
from knockon._data.frame import NO_VALUE, Frame, is_among
from knockon.errors import InputError

# Two columns; or for scores, one that holds both.
Pair: TypeAlias = Sequence[ColumnName]

NOBODY = ("", "-", "bye", "(bye)", "tbd", "tba")
DRAWN = ("draw", "tie", "drawn", "tied")
_BOTH_SCORES = re.compile(r"(\d+) *[-–:] *(\d+)")


class Outcomes(NamedTuple):
    """For each row, whether it was played; and a lead of 1 if the first side won, -1 if the second did, else 0."""

    is_played: Array
    leads: Array


def pair_indices(frame: Frame, pair: Pair) -> tuple[int, int]:
    if isinstance(pair, str) or len(pair) != 2:
        raise InputError(f"{option('sides')} and {option('scores')} each name two columns, not {pair!r}")
    first, second, _ = column_pair(frame.names, (pair[0], pair[1]), ((), ()), frame.origin.source)
    return first, second


def outcomes_by_position(winners: Column, has_sides: Array) -> Outcomes:
    """The first side is the winner. A row with "draw" there names only one player, and so counts as unplayed."""
    return Outcomes(has_sides & ~is_among(winners, DRAWN), np.ones(len(has_sides), np.int64))


def outcomes_by_name(frame: Frame, winner: ColumnName, sides: Sequence[Column], has_sides: Array) -> Outcomes:
    """The column `winner` names one of the two sides, or a draw, or nobody if the row was not played."""
    named = frame.column(frame.index(winner))
    rows = zip(to_list(named), to_list(sides[0]), to_list(sides[1]), strict=True)
    leads = np.array([int(name == first) - int(name == second) for name, first, second in rows])
    names_a_side = leads != 0
    is_played = has_sides & (names_a_side | ~is_among(named, (*NOBODY, *NO_VALUE)))
    row = first_true(is_played & ~names_a_side & ~is_among(named, DRAWN))
    if row is not None:
        raise frame.origin.error(row, f"the winner {cell(named, row)!r} is neither of the two sides, nor 'draw'")
    return Outcomes(is_played, leads)


def outcomes_by_score(frame: Frame, scores: Sequence[Pair], has_sides: Array) -> Outcomes:
    """A row was played if it has the first pair of scores. Each later pair breaks the ties that are left."""
    main_score, *tie_breaks = scores
    is_played = np.zeros(len(has_sides), bool)
    leads = np.zeros(len(has_sides), np.int64)
    rows = np.flatnonzero(has_sides)
    is_played[rows], leads[rows] = _compare_scores(frame.take(rows), main_score)
    for tie_break in tie_breaks:
        rows = np.flatnonzero(is_played & (leads == 0))
        leads[rows] = _compare_scores(frame.take(rows), tie_break).leads
    return Outcomes(is_played, leads)


def _compare_scores(frame: Frame, pair: Pair) -> Outcomes:
    if len(pair) == 1:
        frame = _split_scores(frame, pair[0])
        pair = frame.names
    first_index, second_index = pair_indices(frame, pair)
    first, has_first = frame.numbers(first_index, "score")
    second, has_second = frame.numbers(second_index, "score")
    row = first_true(has_first != has_second)
    if row is not None:
        raise frame.origin.error(row, "only one side has a score; fill in the other, or empty both")
    return Outcomes(has_first, _signs_of_differences(first, second))


def _signs_of_differences(first: Decimals, second: Decimals) -> Array:
    """Exact, as the two numbers of each row become whole numbers of a unit of their own."""
    both = Decimals(np.append(first.digits, second.digits), np.append(first.exponents, second.exponents))
    rows = np.arange(len(first), dtype=np.int32)
    amounts, _, _ = both.in_units(np.append(rows, rows), len(rows))
    first_amounts, second_amounts = np.split(amounts, 2)
    return np.asarray(np.sign(first_amounts - second_amounts))


def _split_scores(frame: Frame, name: ColumnName) -> Frame:
    """Two columns from one that holds scores such as 2-1."""
    column = frame.column(frame.index(name))
    found = [_BOTH_SCORES.fullmatch(str(score)) for score in to_list(column)]
    is_unread = np.array([match is None for match in found], bool)
    row = first_true(is_unread & ~is_among(column, NO_VALUE))
    if row is not None:
        raise frame.origin.error(row, f"the score {cell(column, row)!r} is not like 2-1; empty it if nobody played")
    firsts = [match[1] if match else "" for match in found]
    seconds = [match[2] if match else "" for match in found]
    return Frame(["first", "second"], [firsts, seconds], origin=frame.origin)
