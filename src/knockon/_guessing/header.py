"""Which of a table's first rows are titles, column names and data."""

from collections import Counter
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from enum import Enum, auto

from knockon._data.columns import name_key
from knockon._guessing import header_signs
from knockon._guessing.cells import is_numeral
from knockon._guessing.header_signs import TopRow
from knockon._guessing.scoring import CLEAR_LEAD, score

_MOST_TITLES = 30
_MOST_UPPER_HEADINGS = 2  # rows above a header that is known only by sight
_SURE_POINTS = 7  # for or against a header, from which the user is not told how the first row was taken


@dataclass(frozen=True)
class Expected:
    """A reader's hints for finding a table's header.

    `usual` holds likely column names, as `name_key` gives them, and `given` those that the user gave. `is_header`
    recognises further headers. A `short` table, such as a list of seeds, may have one column, and has a header only if
    it uses those names.

    `width` is the number of columns, if the format fixes it for rows that may be shorter. `advice` is added to the
    error for a row that is too long, in a table without a header. `suits` tells from a sheet's first rows whether it is
    the one to read, with None if it cannot tell.
    """

    usual: Collection[str] = ()
    given: Collection[object] = ()
    is_header: Callable[[list[str]], bool] = lambda row: False
    short: bool = False
    width: int | None = None
    advice: str = ""
    suits: Callable[[list[list[str]]], bool | None] = lambda rows: None


class Evidence(Enum):
    """How sure the guess about a header is."""

    PLAIN = auto()
    LIKELY = auto()  # which gets a notice
    OPEN = auto()  # which is asked about


@dataclass(frozen=True)
class Start:
    """Where a table begins: at row `first`, below any titles, and whether that row is a header.

    Unless the evidence is plain, the user is told how the row was taken.
    """

    first: int
    is_header: bool
    evidence: Evidence = Evidence.PLAIN


def find_start(rows: Sequence[list[str]], expected: Expected, header: bool | None) -> Start:
    """Find the row at which a table begins, below any titles, and decide whether it is a header.

    `header` is what the user said of that, or None. A row "stands apart" if none of its cells recurs in another row.
    """
    counts = Counter(cell for row in rows for cell in set(row) if cell)
    stands_apart = [all(counts[cell] == 1 for cell in row if cell) for row in rows[: _MOST_TITLES + 1]]
    if header is not False:
        for at, row in enumerate(rows[:_MOST_TITLES]):
            opens_apart = all(counts[cell] == 1 for cell in row[:3] if cell)
            is_known = at <= _MOST_UPPER_HEADINGS and len(row) > 2 and opens_apart and expected.is_header(row)
            if is_known or _names_expected_columns(row, expected, stands_apart[at] or _heads(row, rows[at + 1 :])):
                return Start(at, True)
            if any(counts[cell] > 2 and not is_numeral(cell) for cell in row[:2]):
                break  # labels that recur: the data has begun
    if expected.short:
        return Start(0, _heads_row_names(rows) if header is None else header)
    first = _count_titles(rows, stands_apart)
    if header is not None:
        return Start(first, header)
    return Start(first, *_judge(TopRow(rows[first], rows[first + 1 :], expected.is_header(rows[first]))))


def has_expected_columns(rows: Sequence[list[str]], expected: Expected) -> bool:
    """Tell whether one of the first rows holds the column names that the reader expects."""
    return any(_names_expected_columns(row, expected, stands_apart=True) for row in rows[:_MOST_TITLES])


def _names_expected_columns(row: list[str], expected: Expected, stands_apart: bool) -> bool:
    """Tell whether a row holds the column names that the user gave, or enough of the usual ones to be a header.

    `stands_apart` says that its cells do not recur as data.
    """
    keys = {name_key(cell) for cell in row}
    given = {name_key(str(name)) for name in expected.given if name is not None and not str(name).isdecimal()}
    if given and given <= keys and (len(given) > 1 or sum(map(bool, row)) > 1):
        return True
    usual = keys.intersection(expected.usual)
    if expected.short:
        return bool(usual)
    # "node1,node2" may be an edge, and is left to the tests that look at the rows below.
    return len([key for key in usual if not key[-1].isdigit()]) > 1 and (stands_apart or len(usual) == len(row))


def _heads(row: list[str], body: Sequence[list[str]]) -> bool:
    """Tell whether a row could head `body`: it has no number, and no cell of it recurs in its own column.

    A heading may well be a value in another column, as "draw" or "manager" often is.
    """
    recurs = any(name == cell != "" for cells in body for name, cell in zip(row, cells, strict=False))
    return not recurs and not any(map(is_numeral, row))


def _heads_row_names(rows: Sequence[list[str]]) -> bool:
    """Tell whether the first row is a header above a column of row numbers.

    R leaves out the heading of that column, and pandas leaves it empty.
    """
    top, *body = rows
    counts_rows = [cells[0] for cells in body] == [str(number + 1) for number in range(len(body))]
    return not top[0] or (counts_rows and {*map(len, body)} == {len(top) + 1} and not is_numeral(top[0]))


def _count_titles(rows: Sequence[list[str]], stands_apart: list[bool]) -> int:
    """Count the rows of titles above a table.

    A title fills one cell, is a sentence above rows of numbers, or names groups of the headings below it.
    """
    usual_width = Counter(map(len, rows)).most_common(1)[0][0]
    ends_in_numbers = all(map(is_numeral, rows[-1][:2]))

    def is_title(at: int) -> bool:
        row, below = rows[at : at + 2]
        filled = [cell for cell in row if cell]
        is_sentence = abs(len(row) - usual_width) > 1 and not any(map(is_numeral, filled))
        is_above_headings = all(below) and stands_apart[at + 1] and not any(map(is_numeral, [*row, *below]))
        names_groups = is_above_headings and not all(row[:2]) and len(filled) < len(below) - 1
        return len(filled) == 1 or names_groups or (is_sentence and ends_in_numbers)

    most = min(len(rows) - 1, _MOST_TITLES) if usual_width > 1 else 0
    return next((at for at in range(most) if not (stands_apart[at] and is_title(at))), most)


def _judge(top: TopRow) -> tuple[bool, Evidence]:
    """Decide whether a row without the expected names is a header, and how sure that is.

    A row for which nothing speaks is data, as most are.
    """
    points = score(top, header_signs.SIGNS)
    if abs(points) >= _SURE_POINTS or (points <= 0 and not top.body):
        return points > 0, Evidence.PLAIN
    if 0 < points < CLEAR_LEAD:
        return True, Evidence.OPEN
    return points > 0, Evidence.LIKELY
