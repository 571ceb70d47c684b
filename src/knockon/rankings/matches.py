"""A table of matches: which rows count, and who won each."""

from dataclasses import dataclass, replace

import numpy as np
import pyarrow.compute as pc

from knockon._data.arrays import Array, first_true
from knockon._data.columns import ColumnName, column_pair, columns_in_words, usual_column
from knockon._data.frame import Frame
from knockon._data.labels.interning import intern
from knockon._data.labels.labels import Labels
from knockon._data.labels.lookalikes import report_lookalikes
from knockon._data.missing import is_among, is_listed
from knockon._data.origin import Origin
from knockon._support.messages import option, phrased
from knockon._support.progress import announce
from knockon.rankings.outcomes import NOBODY, MatchColumns, Outcomes, outcomes_of, pair_indices
from knockon.rankings.sides import sides_beside

WINNER_NAMES = ("winner", "winnername", "winningteam", "winnerteam", "wteam", "winnerid", "ganador")
LOSER_NAMES = ("loser", "losername", "losingteam", "loserteam", "lteam", "loserid", "perdedor")
_LIKE_NOBODY = r"(?i)^(n/?a|bye.?\d+)$"  # such as NA or Bye 2, which could yet be names


@dataclass(frozen=True)
class Matches:
    """A table of matches, split into the rows that were played (`frame`) and the `unplayed` ones.

    sides[0] and sides[1] hold the two opponents of each played row, as ids of `players`. `unplayed_sides` does so for
    the other rows, with -1 for a side that is none of the players.
    """

    frame: Frame
    players: Labels
    sides: Array
    outcomes: Outcomes
    unplayed: Frame
    unplayed_sides: Array


def read_matches(listed: Frame, columns: MatchColumns) -> Matches:
    """Find which rows of a table were played, who met in them and who won. Byes count as unplayed."""
    columns.check()
    columns = _with_sides(listed, columns)
    indices = _side_indices(listed, columns)
    is_played = np.ones(len(listed.column(0)), bool)
    for index in indices:
        is_played &= ~is_among(listed.column(index), NOBODY) & ~is_listed(listed.column(index), columns.missing)
    frame = _only(listed, is_played)
    outcomes = outcomes_of(frame, columns, [frame.column(index) for index in indices])
    if not outcomes.is_played.any():
        raise frame.origin.error(None, "there are no results to rank")
    is_played[np.flatnonzero(is_played)] = outcomes.is_played
    frame, outcomes = _only(frame, outcomes.is_played), outcomes.take(outcomes.is_played)

    players, (firsts, seconds) = intern([frame.column(index) for index in indices])
    if frame.origin.source:
        _notify_doubtful_names(players, frame.origin)
    row = first_true(firsts == seconds)
    if row is not None:
        raise frame.origin.error(row, f"{players[firsts[row]]!r} is on both sides; two players need two names")
    unplayed = listed.take(np.flatnonzero(~is_played))
    unplayed_sides = np.array([players.find(unplayed.column(index)) for index in indices])
    return Matches(frame, players, np.array([firsts, seconds]), outcomes, unplayed, unplayed_sides)


def _only(frame: Frame, is_kept: Array) -> Frame:
    return frame if is_kept.all() else frame.take(np.flatnonzero(is_kept))


def _with_sides(frame: Frame, columns: MatchColumns) -> MatchColumns:
    """Fill in the columns of the sides, if the table has winners but no losers, and two columns plainly hold them."""
    if columns.sides is not None or columns.loser is not None or usual_column(frame.names, LOSER_NAMES) is not None:
        return columns
    winner = usual_column(frame.names, WINNER_NAMES) if columns.winner is None else frame.index(columns.winner)
    if winner is None or (sides := sides_beside(frame, winner, columns.missing)) is None:
        return columns
    first, second, won = (frame.names[index] for index in (*sides, winner))
    if frame.origin.source:
        announce(f"{frame.origin.source}: read matches between {first!r} and {second!r}, won by {won!r}")
    return replace(columns, winner=_name_of(frame, winner), sides=[_name_of(frame, index) for index in sides])


def _name_of(frame: Frame, index: int) -> ColumnName:
    """Return a column's heading, or its number if the heading does not tell it from the others."""
    name = frame.names[index]
    return name if name and frame.names.count(name) == 1 else index + 1


def _side_indices(frame: Frame, columns: MatchColumns) -> tuple[int, int]:
    """Return the indices of the two sides' columns, or else of the winners' and the losers'."""
    if columns.sides is not None:
        return pair_indices(frame, columns.sides)
    wanted = (columns.winner, columns.loser)
    winner, loser, by_name = column_pair(frame.names, wanted, (WINNER_NAMES, LOSER_NAMES), frame.origin.source)
    # Two columns under other headings could as well be home and away.
    has_unknown_headings = frame.has_header and not columns.are_named
    if not by_name and (len(frame.names) > 2 or has_unknown_headings):
        ways = phrased(
            in_python="with `winner` and `loser` or with `sides` and `scores`, or with `sides` and `winner`",
            on_command_line="with --winner COL --loser COL or with --sides A,B --scores A,B, "
            "or with --sides A,B --winner COL",
        )
        raise frame.origin.error(None, f"say who won, {ways}; {columns_in_words(frame.names)}")
    return winner, loser


def _notify_doubtful_names(players: Labels, origin: Origin) -> None:
    """Warn of names that look like misspellings of each other, or like a word for nobody."""
    report_lookalikes(players, origin)
    doubtful = first_true(np.asarray(pc.match_substring_regex(players.values, _LIKE_NOBODY)))
    if doubtful is not None:
        name = players[doubtful]
        origin.notify(f"{name!r} was ranked as a player; if it means nobody, pass {option('missing', name)}")
