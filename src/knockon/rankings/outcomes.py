"""Who won each row of a table with two sides: by its scores, by a column that names the winner, or by both."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import TypeAlias

import numpy as np

from knockon._data.arrays import Array, first_true
from knockon._data.columns import Column, ColumnName, cell, column_pair, to_list
from knockon._data.decimals import Decimals, to_floats
from knockon._data.frame import Frame
from knockon._data.missing import NO_VALUE, as_word, is_among
from knockon._support.messages import option, shown
from knockon.errors import InputError
from knockon.rankings.scores import LETTERS, WALKOVER, Score, is_cut_short, parse_score

# Two columns; or for scores, one that holds both.
Pair: TypeAlias = Sequence[ColumnName]
Words: TypeAlias = tuple[str, ...]

NOBODY = ("", "-", "bye", "(bye)", "tbd", "tba")
DRAWN = ("draw", "tie", "drawn", "tied")
_UNFINISHED = "*"  # in chess
# What follows the winner's name in a remark such as "Bay win on penalties" or "Bay 4-3 pens". "Bay retired" is none.
_WINS = r"\W+(?:wins?|won|beats?|advance[sd]?|gan[aóo]|on pen|after extra|\d+\W+\d+\W*(?:on )?pen)"
_FLAGS = {"1": 1, "true": 1, "yes": 1, "0": -1, "false": -1, "no": -1}


@dataclass(frozen=True)
class Outcomes:
    """How each row of a table of matches ended.

    `margins` says by how much the first side won, and is negative if it lost. `tie_breaks` says the same of whatever
    settles a level score, such as a shoot-out.
    """

    is_played: Array
    margins: Array
    tie_breaks: Array

    @classmethod
    def of(cls, is_played: Array, margins: Array) -> "Outcomes":
        """Make outcomes that have no tie-breaks."""
        return cls(is_played, margins.astype(float), np.zeros(len(margins)))

    @property
    def leads(self) -> Array:
        """Return for each row 1 if the first side won, -1 if the second did, and else 0."""
        leads: Array = np.sign(np.where(self.margins != 0, self.margins, self.tie_breaks))
        return leads

    def take(self, rows: Array) -> "Outcomes":
        return Outcomes(self.is_played[rows], self.margins[rows], self.tie_breaks[rows])


@dataclass(frozen=True)
class MatchColumns:
    """The columns that tell who won, as `rank` was given them.

    `missing` are the user's own words for nobody and for no score, in lower case.
    """

    winner: ColumnName | None
    loser: ColumnName | None
    sides: Pair | None
    scores: Sequence[Pair]
    missing: Words
    has_legs: bool

    @property
    def are_named(self) -> bool:
        return any(column is not None for column in (self.winner, self.loser, self.sides))

    def check(self) -> None:
        """Raise an InputError if these options cannot be used together."""
        has_scores = bool(self.scores)
        has_winner = self.winner is not None
        if self.has_legs and not has_scores:
            raise InputError(
                f"{option('aggregate', True)} adds up scores, so it needs {option('sides')} and {option('scores')}"
            )
        if self.sides is None:
            if has_scores:
                raise InputError(f"{option('scores')} needs {option('sides')}, the columns of the two who scored")
        elif self.loser is not None or not (has_scores or has_winner):
            either = f"{option('scores')}, or {option('winner')} for a column that names one of the two"
            raise InputError(f"{option('sides')} needs either {either}")


def pair_indices(frame: Frame, pair: Pair) -> tuple[int, int]:
    """Return the indices of the two columns that `pair` names."""
    if isinstance(pair, str) or len(pair) != 2:
        raise InputError(f"{option('sides')} and {option('scores')} each name two columns, not {shown(pair)}")
    first, second, _ = column_pair(frame.names, (pair[0], pair[1]), ((), ()), frame.origin.source)
    return first, second


def outcomes_of(frame: Frame, columns: MatchColumns, sides: Sequence[Column]) -> Outcomes:
    """Work out who won each row, from its scores, its named winner or both. Every row must have two sides."""
    rows = len(sides[0])
    if columns.sides is None:
        # The first side is the winner. A row with "draw" there names only one player, and so counts as unplayed.
        return Outcomes.of(~is_among(sides[0], DRAWN), np.ones(rows))
    scored = _by_score(frame, columns) if columns.scores else Outcomes.of(np.zeros(rows, bool), np.zeros(rows))
    if columns.winner is None:
        return scored
    named = _by_name(frame, columns.winner, sides, columns.missing, needed=scored.leads == 0)
    return _settled_by_name(frame, scored, named, columns.has_legs)


def _by_name(frame: Frame, winner: ColumnName, sides: Sequence[Column], missing: Words, needed: Array) -> Outcomes:
    """Read the outcomes from the column `winner`.

    A cell names one of the two sides, or a draw, or nobody; or the column is 1 where the first side won. A cell may
    hold any other remark in a row that is not marked as `needed`.
    """
    named = frame.column(frame.index(winner))
    names = to_list(named)
    leads = np.array(list(map(_named_lead, names, to_list(sides[0]), to_list(sides[1]))))
    is_played = (leads != 0) | ~is_among(named, (*NOBODY, *NO_VALUE, *missing))
    is_decided = is_played & ~is_among(named, DRAWN)
    is_unknown = is_decided & (leads == 0)
    if is_unknown.any():
        flags = np.array([_FLAGS.get(as_word(name), 0) for name in names])
        if flags[is_decided].all():
            reading = f"took 1 or true in {winner!r} as a win for the first side, and 0 or false for the second"
            frame.origin.notify(reading)
            return Outcomes.of(is_played, flags * is_played)
    row = first_true(is_unknown & needed if leads.any() else is_unknown)
    if row is not None:
        raise frame.origin.error(row, f"the winner {cell(named, row)!r} is neither of the two sides, nor 'draw'")
    return Outcomes.of(is_played & ~is_unknown, leads)


def _named_lead(text: object, first: object, second: object) -> int:
    """Return 1 if a cell's text names the `first` side as the winner, -1 if the `second`, and else 0."""
    if text in (first, second) or not isinstance(text, str):
        return int(text == first) - int(text == second)
    # The longer name goes first, as "North Korea win" holds "Korea win".
    for side in sorted((first, second), key=lambda name: -len(str(name))):
        _, found, rest = f" {text}".partition(f" {side}")
        if found and re.match(_WINS, rest, re.I):
            return 1 if side == first else -1
    return 0


def _settled_by_name(frame: Frame, scored: Outcomes, named: Outcomes, has_legs: bool) -> Outcomes:
    """Combine the outcomes by score with those by named winner, which settle what the scores leave open.

    It is an error if the two disagree, except with legs, since the winner of a tie may lose one leg.
    """
    row = first_true(scored.leads * named.leads < 0)
    if row is not None and not has_legs:
        raise frame.origin.error(row, f"the named winner lost by the score; mend one, or leave out {option('scores')}")
    is_news = (named.leads != 0) & (named.leads != np.sign(scored.margins))
    tie_breaks = np.where(is_news, named.leads, scored.tie_breaks)
    return Outcomes(scored.is_played | named.is_played, scored.margins, tie_breaks)


def _by_score(frame: Frame, columns: MatchColumns) -> Outcomes:
    """Read the outcomes from the columns of scores.

    A row was played if it has the first pair of scores. Each later pair breaks the ties that are left.
    """
    outcomes = _compare_scores(frame, columns.scores[0], columns)
    for tie_break in columns.scores[1:]:
        is_open = (outcomes.tie_breaks if columns.has_legs else outcomes.leads) == 0
        rows = np.flatnonzero(outcomes.is_played & is_open)
        outcomes.tie_breaks[rows] = _compare_scores(frame.take(rows), tie_break, columns).leads
    return outcomes


def _compare_scores(frame: Frame, pair: Pair, columns: MatchColumns) -> Outcomes:
    """Read the outcomes from one column of scores like "2-1", or from two columns with one side's score each.

    Letters such as W and FF in place of numbers mark a walkover.
    """
    if len(pair) == 1:
        return _written_scores(frame, frame.column(frame.index(pair[0])), columns)
    indices = pair_indices(frame, pair)
    has_letter = [is_among(frame.column(index), tuple(LETTERS)) for index in indices]
    is_walkover = has_letter[0] | has_letter[1]
    outcomes = Outcomes.of(is_walkover.copy(), np.zeros(len(is_walkover)))
    for row in np.flatnonzero(is_walkover).tolist():
        first, second = (LETTERS.get(str(cell(frame.column(index), row)).lower(), 0.5) for index in indices)
        outcomes.margins[row] = WALKOVER * np.sign(first - second)
    rows = np.flatnonzero(~is_walkover)
    outcomes.is_played[rows], outcomes.margins[rows] = _numeric_scores(frame.take(rows), indices, columns)
    return outcomes


def _numeric_scores(frame: Frame, indices: tuple[int, int], columns: MatchColumns) -> tuple[Array, Array]:
    """Return which rows have scores in the two columns, and the first score less the second.

    The sign of that margin is exact, since each row's scores are subtracted as whole numbers of a common unit.
    """
    (first, has_first), (second, has_second) = (frame.numbers(index, "score", columns.missing) for index in indices)
    row = first_true(has_first != has_second)
    if row is not None:
        raise frame.origin.error(row, "only one side has a score; fill in the other, or empty both")
    both = Decimals(np.append(first.digits, second.digits), np.append(first.exponents, second.exponents))
    rows = np.arange(len(first), dtype=np.int32)
    amounts, units, _ = both.in_units(np.append(rows, rows), len(rows))
    first_amounts, second_amounts = np.split(amounts, 2)
    return has_first, to_floats(first_amounts - second_amounts, np.where(first_amounts != second_amounts, units, 0))


def _written_scores(frame: Frame, column: Column, columns: MatchColumns) -> Outcomes:
    """Read the outcomes from one column of scores such as "2-1" or "1-1 (4-3)".

    Brackets that could hold either a shoot-out or a half-time score are refused, unless other rows or a named winner
    settle the doubt.
    """
    is_played = ~is_among(column, (*NO_VALUE, _UNFINISHED, *columns.missing))
    texts = [str(text) if played else "0-0" for text, played in zip(to_list(column), is_played, strict=True)]
    scores = {text: _score(frame, texts, text, columns) for text in dict.fromkeys(texts)}
    if not any(score.has_half_time for score in scores.values()) and columns.winner is None:
        for text in (text for text, score in scores.items() if score.bracketed):
            cause = f"the brackets in {text!r} may hold a shoot-out or the score at half-time"
            raise frame.origin.error(texts.index(text), f"{cause}; add 'pens' within them, or take them out")
    margins = np.array([scores[text].margin for text in texts], float)
    return Outcomes(is_played, margins, np.array([scores[text].shoot_out for text in texts], float))


def _score(frame: Frame, texts: list[str], text: str, columns: MatchColumns) -> Score:
    """Parse the score `text`, or raise an error that points to its first row among `texts`.

    A match that was cut short counts as level, provided that another column names its winner.
    """
    if (score := parse_score(text)) is not None:
        return score
    if not is_cut_short(text):
        advice = f"empty it if nobody played, or see {option('missing')}"
        raise frame.origin.error(texts.index(text), f"the score {text!r} is not like 2-1 or 6-4 6-3; {advice}")
    if columns.winner is None:
        raise frame.origin.error(texts.index(text), f"the score {text!r} does not say who won; add {option('winner')}")
    return Score(0)
