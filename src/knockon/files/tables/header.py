"""Which of a table's first rows are titles, column names and data."""

import re
from collections import Counter
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from itertools import zip_longest

from knockon._data.columns import name_key
from knockon._data.missing import NO_VALUE
from knockon.files.tables.dialect import is_date_or_clock, is_numeral

_MOST_TITLES = 30
_MOST_UPPER_HEADINGS = 2  # rows above a header that is known only by sight
_YEAR = re.compile(r"(19|20)\d\d")
# Words that head columns. They can be labels too, so a header that is known by these alone gets a notice.
_VOCABULARY = """actor alter ancestor arrival author away boss character child cited citing col column contact count
    dest destination downstream dst edge ego employee end first follower followed followee friend from gene head home id
    item label leaf left loser manager member name neighbor neighbour node num number object origin page parent person
    player protein receiver recipient right round score second seed sender source src start student subject tail target
    team threshold time to type user v value vertex weight winner"""
_WORDS = frozenset(_VOCABULARY.split())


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
    """How sure the guess about a header is. Anything less than PLAIN gets a notice."""

    PLAIN = auto()
    WORDS = auto()  # the row reads like column names
    WEAK = auto()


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
    return Start(first, *_judge(rows[first], rows[first + 1 :], expected, stands_apart[first]))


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


def _judge(row: list[str], body: Sequence[list[str]], expected: Expected, stands_apart: bool) -> tuple[bool, Evidence]:
    """Decide whether a row without the expected names is the header of `body`. Return that, and how sure it is."""
    firsts = [cells[0] for cells in body]
    if not row[0] and len(row) > 2 and all(row[1:]) and all(firsts):
        return True, Evidence.PLAIN  # the corner of a matrix, or above row numbers
    if len(row) > 1 and row[: len(body)] == firsts and {*map(len, body)} == {len(row) + 1}:
        return True, Evidence.PLAIN  # R gives a matrix's corner no cell
    if row == [str(at) for at in range(len(row))] and body and not any(map(is_numeral, firsts)):
        return True, Evidence.WEAK  # the names that pandas gives to columns without any
    if stands_apart and _heads_years(row, body):
        return True, Evidence.WEAK
    if any(map(is_numeral, row)) or not stands_apart:
        return False, Evidence.PLAIN

    is_over_numbers = _is_over_numbers(row, body)
    has_wordy_labels = bool(body) and 2 * sum(map(_is_wordy, body)) >= len(body)
    is_wordy = _is_wordy(row) and not has_wordy_labels and not _are_serial_labels(row)
    if (is_wordy and is_over_numbers) or expected.is_header(row):
        return True, Evidence.PLAIN
    if is_wordy:
        return True, Evidence.WORDS
    is_above_row_names = {*map(len, body)} == {len(row) + 1} and not any(is_numeral(cells[-1]) for cells in body)
    evidence = Evidence.WEAK if body else Evidence.PLAIN
    return is_over_numbers or is_above_row_names, evidence


def _heads_years(row: list[str], body: Sequence[list[str]]) -> bool:
    """Tell whether a row heads columns by year: its only numbers are several years, and no cell below them is one."""
    numeric = [column for column, cell in enumerate(row) if is_numeral(cell)]
    below = [cells[column] for cells in body for column in numeric if column < len(cells)]
    are_years = len(numeric) > 1 and numeric[0] > 1 and all(_YEAR.fullmatch(row[column]) for column in numeric)
    return are_years and bool(below) and not any(map(_YEAR.fullmatch, below))


def _is_over_numbers(row: list[str], body: Sequence[list[str]]) -> bool:
    """Tell whether some cell of the row is a word above a column of nothing but numbers or dates."""
    return any(
        name_key(name) not in NO_VALUE and _is_text_over_figures(name, cells)
        for name, cells in zip(row, zip_longest(*body, fillvalue=""), strict=False)
    )


def _is_text_over_figures(name: str, cells: Sequence[str]) -> bool:
    """Tell whether the filled cells are all numbers, or are all dates below a name that starts with no digit."""
    filled = list(filter(None, cells))
    are_dates = all(map(is_date_or_clock, filled)) and not name[:1].isdigit()
    return bool(filled) and (are_dates or all(map(is_numeral, filled)))


def _is_wordy(row: list[str]) -> bool:
    """Tell whether at least half of a row's cells read like column names, such as "Person A" or "fromNodeId"."""

    def is_name(cell: str) -> bool:
        words = [word.lower() for word in re.findall(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])", cell)]
        long_words = [word for word in words if len(word) > 1]
        if not long_words and cell[-1:].isdigit():
            long_words = words  # as in V1
        return bool(long_words) and all(word in _WORDS or word.removesuffix("s") in _WORDS for word in long_words)

    return sum(map(is_name, row)) >= max(2, len(row) / 2) or [cell.lower() for cell in row[:2]] == ["u", "v"]


def _are_serial_labels(row: list[str]) -> bool:
    """Tell whether a row starts with numbered nodes, such as user_17 and user_42, rather than column names.

    Numbered columns count from 0 or 1, as user1 and user2 do.
    """
    serials = [re.fullmatch(r"(\D+)(\d{1,18})", cell) for cell in row[:2]]
    stems = {serial[1] if serial else None for serial in serials}
    return len(stems) == 1 and any(serial and int(serial[2]) > len(row) for serial in serials)
