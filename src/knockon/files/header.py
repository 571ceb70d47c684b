"""Which of a table's first rows are titles, column names and data."""

import re
from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from itertools import zip_longest

from knockon._data.columns import name_key
from knockon.files.dialect import is_numeral

_VOCABULARY = """actor alter ancestor arrival author away boss character child cited citing col column contact count
    dest destination downstream dst edge ego employee end first follower followed followee friend from gene head home id
    item label leaf left loser manager member name neighbor neighbour node num number origin page parent person player
    protein receiver recipient right round score second seed sender source src start student tail target team
    threshold time to type user v value vertex weight winner"""
_WORDS = frozenset(_VOCABULARY.split())
_NOT_NAMES = ("", "na", "null", "none")


@dataclass(frozen=True)
class Expected:
    """What a reader hopes to find: `usual` names as `name_key` gives them, and the names that the user gave.

    A `short` table, such as a list of seeds, may have one column, and has a header only if it uses those names.
    """

    usual: Collection[str] = ()
    given: Collection[object] = ()
    short: bool = False


@dataclass(frozen=True)
class Start:
    """Rows before `first` are titles. `doubt` says that the content did not settle whether `first` is a header."""

    first: int
    is_header: bool
    doubt: bool = False


def find_start(rows: Sequence[list[str]], expected: Expected, header: bool | None) -> Start:
    counts = Counter(cell for row in rows for cell in set(row) if cell)

    def stands_apart(row: list[str]) -> bool:
        return all(counts[cell] == 1 for cell in row if cell)

    if header is not False:
        for at, row in enumerate(rows[:30]):
            if _names_expected_columns(row, expected, stands_apart(row)):
                return Start(at, True)
            if any(counts[cell] > 2 and not is_numeral(cell) for cell in row[:2]):
                break
    if expected.short:
        return Start(0, bool(header) or (header is None and not rows[0][0]))

    # A title fills one cell, or is a sentence above rows of numbers.
    first = 0
    usual_width = Counter(map(len, rows)).most_common(1)[0][0]
    while first + 1 < len(rows) and first < 30 and usual_width > 1 and stands_apart(rows[first]):
        filled = [cell for cell in rows[first] if cell]
        sentence = abs(len(rows[first]) - usual_width) > 1 and not any(map(is_numeral, filled))
        if len(filled) > 1 and not (sentence and all(map(is_numeral, rows[-1][:2]))):
            break
        first += 1
    if header is not None:
        return Start(first, header)

    row, body = rows[first], rows[first + 1 :]
    if not row[0] and len(row) > 2 and all(row[1:]) and all(other[0] for other in body):
        return Start(first, True)  # the corner of a matrix, or above row numbers
    if len(row) > 1 and row[: len(body)] == [other[0] for other in body] and {*map(len, body)} == {len(row) + 1}:
        return Start(first, True)  # R gives a matrix's corner no cell
    if row == [str(at) for at in range(len(row))] and body and not any(is_numeral(other[0]) for other in body):
        return Start(first, True, doubt=True)  # the names that pandas gives to columns without any
    if any(map(is_numeral, row)) or not stands_apart(row):
        return Start(first, False)
    if _is_wordy(row) and 2 * sum(map(_is_wordy, body)) <= len(body) - bool(body):
        return Start(first, True)
    columns = list(zip_longest(*body, fillvalue=""))
    over_numbers = any(
        name_key(name) not in _NOT_NAMES and any(cells) and all(is_numeral(cell) for cell in cells if cell)
        for name, cells in zip(row, columns, strict=False)
    )
    return Start(first, over_numbers, doubt=bool(body))


def _names_expected_columns(row: list[str], expected: Expected, stands_apart: bool) -> bool:
    keys = {name_key(cell) for cell in row}
    given = {name_key(str(name)) for name in expected.given if name is not None and not str(name).isdecimal()}
    if given and given <= keys and (len(given) > 1 or sum(map(bool, row)) > 1):
        return True
    usual = keys.intersection(expected.usual)
    if expected.short:
        return bool(usual)
    # "node1,node2" may be an edge, and is left to the tests that look at the rows below.
    return len([key for key in usual if not key[-1].isdigit()]) > 1 and (stands_apart or len(usual) == len(row))


def _is_wordy(row: list[str]) -> bool:
    """Whether most cells read like column names, such as "Person A" or "fromNodeId"."""

    def is_name(cell: str) -> bool:
        words = [word.lower() for word in re.findall(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])", cell)]
        long_words = [word for word in words if len(word) > 1] or (words if cell[-1:].isdigit() else [])
        return bool(long_words) and all(word in _WORDS or word.removesuffix("s") in _WORDS for word in long_words)

    return sum(map(is_name, row)) >= max(2, len(row) / 2) or [cell.lower() for cell in row[:2]] == ["u", "v"]
