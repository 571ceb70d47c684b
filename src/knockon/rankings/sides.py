"""Finding the two sides in a table of matches, from a column that names one of them as the winner."""

import re
from itertools import combinations

import numpy as np

from knockon._data.arrays import Array, objects
from knockon._data.columns import name_key, to_list
from knockon._data.frame import Frame
from knockon._data.missing import NO_VALUE, is_among
from knockon.rankings.outcomes import DRAWN, NOBODY

_TRIED_ROWS = 5000  # of those with a winner: enough for each side to win some
_MOST_ALIKE = 0.1  # the share of rows with one name on both sides that may be slips, to be refused by their line
_WHICH_SIDE = re.compile(r"\d+|home|away|white|black|[ab]$")  # what tells the headings of two sides apart


def sides_beside(frame: Frame, winner: int, missing: tuple[str, ...]) -> tuple[int, int] | None:
    """Return the indices of the two columns that hold the winners between them, or None unless one pair does so best.

    The pair must hold most winners. The others are left for the reader of outcomes, which knows remarks and slips.
    """
    rows = np.flatnonzero(~is_among(frame.column(winner), (*NOBODY, *NO_VALUE, *DRAWN, *missing)))[:_TRIED_ROWS]
    cells = {at: objects(to_list(frame.column(at).take(rows))) for at in range(len(frame.names))}
    winners = cells.pop(winner)
    wins = {at: column == winners for at, column in cells.items()}
    held = {
        (first, second): int((wins[first] | wins[second]).sum())
        for first, second in combinations(cells, 2)
        if _may_be_sides((frame.names[first], frame.names[second]), (wins[first], wins[second]))
        and (cells[first] == cells[second]).mean() <= _MOST_ALIKE
    }
    most = max(held.values(), default=0)
    best = [pair for pair, count in held.items() if count == most]
    return best[0] if len(best) == 1 and 2 * most > len(rows) else None


def _may_be_sides(headings: tuple[str, str], wins: tuple[Array, Array]) -> bool:
    """Tell whether each of two columns holds some winners, or one does and they are headed like Team A and Team B."""
    winning = sum(bool(mask.any()) for mask in wins)
    if winning != 1:
        return winning == 2
    first, second = (_WHICH_SIDE.sub("", name_key(heading)) for heading in headings)
    return first == second and all(heading and not heading.isdecimal() for heading in headings)
