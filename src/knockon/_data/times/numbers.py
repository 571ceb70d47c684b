"""Times that are plain numbers, and dates that pass for numbers."""

import re
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction
from itertools import takewhile
from numbers import Number

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from knockon._data.arrays import Array, first_true
from knockon._data.columns import is_integer, is_text, to_list
from knockon._data.decimals import parse_decimals
from knockon._data.missing import whole_ids
from knockon._data.times.column import Distinct, TimeColumn
from knockon._data.times.dates import from_texts
from knockon._data.times.values import Kind, Times
from knockon._support.messages import option
from knockon.errors import InputError

AS_NUMBERS = "number"  # the `date_format` that says that the times are no dates

_NUMBER = re.compile(r"[-+\u2212]?([\d\s']*([.,]\d*)?(e[-+]?\d+)?|\d{1,3}([.,]\d{3})+([.,]\d*)?)", re.I)
_DAY, _MONTH, _YEAR = r"(?P<day>0?[1-9]|[12]\d|3[01])", r"(?P<month>0[1-9]|1[0-2])", r"(?P<year>(19|20)\d\d)"
_SHORT_MONTH = r"(?P<month>0?[1-9]|1[0-2])"
# Dates that pass for numbers, but may sort otherwise.
_SORTING_OTHERWISE = {
    "%m.%Y": rf"{_SHORT_MONTH}\.(?P<year>19\d\d?|20?|20\d\d?)",  # a spreadsheet shortens 1.2020 to 1.202
    "%m.%y": rf"{_MONTH}\.(?P<year>\d\d)",
    "%Y.%m": rf"{_YEAR}\.(?P<month>[1-9]|1[0-2])",
    "%m%Y": _SHORT_MONTH + _YEAR,
    "%d%m%Y": _DAY + _MONTH + _YEAR,
    "%m%d%Y": rf"{_SHORT_MONTH}(?P<day>[0-3]\d){_YEAR}",
}
# So many numbers fit these that it takes a leading zero to raise the doubt.
_IN_SIX_DIGITS = {
    "%d%m%y": rf"(?P<day>[0-3]\d){_MONTH}(?P<year>\d\d)",
    "%m%d%y": rf"{_MONTH}(?P<day>[0-3]\d)(?P<year>\d\d)",
}
# Months that sort as the numbers do, but lie at other distances: 202401 comes right after 202312.
_SORTING_ALIKE = {"%Y%m": _YEAR + _MONTH, "%Y.%m": rf"{_YEAR}\.(?P<month>0[1-9]|1[012]?)"}
_SIGN_OF_A_DATE = re.compile(r"^0\d|\d{4}")  # without one, 10.25 and 11.50 are plainly numbers
_PADDED_MONTH = re.compile(r"0\d\.(19|20)\d\d")  # nobody writes the number 1.2024 as 01.2024
_COMPACT_DATE = re.compile(r"(19|20)\d\d(0[1-9]|1[0-2])[0-3]\d([0-2]\d([0-5]\d){0,2})?")
_COMPACT_PARTS = r"(\d{4})(\d\d)(\d\d)(\d\d)(\d\d)(\d\d)"
_COMPACT_LENGTH = len("20240131093000")


def is_number(value: object) -> bool:
    """Tell whether a cell is a number, with any marks for decimals and thousands."""
    return isinstance(value, Number) or bool(_NUMBER.fullmatch(str(value).strip()))


def may_be_date(number: str) -> bool:
    """Tell whether a number such as 15012024, 20240115 or 2023.11 could be a date."""
    return bool(_fitting([number], _SORTING_OTHERWISE) or _COMPACT_DATE.fullmatch(number))


def read_numbers(column: TimeColumn) -> Times:
    """Read a column as exact numbers."""
    cells = column.cells
    if is_text(cells) and not pc.any(pc.match_substring(cells, "x", ignore_case=True)).as_py():  # Arrow takes 0x1F
        with suppress(pa.ArrowInvalid):  # a decimal holds 18 digits, and Unix time in nanoseconds has 19
            cells = pc.cast(cells, pa.int64())
    if is_integer(cells):
        return Times(np.asarray(cells).astype(np.int64, copy=False), Fraction(1), Kind.NUMBERS, unit=None)
    try:
        plain = cells if column.notation is None else column.notation.plain(cells, column.index, column.origin)
        ticks, exponent = parse_decimals(plain, "time", column.origin, signed=True).each_in_one_unit()
    except InputError:
        if (row := first_true(np.array([not is_number(value) for value in to_list(cells)]))) is None:
            raise
        raise column.error(row, "is not a number, as the first time is" if row else "is not a number") from None
    return Times(ticks, Fraction(10) ** exponent, Kind.NUMBERS, unit=None)


def numbers_or_dates(column: TimeColumn, *, only_order: bool) -> Times:
    """Read a column whose first cell is a number. It is an error if dates fit as well, and would change the answer."""
    first = whole_ids(pa.array([column.first_text]))[0].as_py()
    all_patterns = _SORTING_OTHERWISE, _IN_SIX_DIGITS, _SORTING_ALIKE
    if not any(_fitting([first], patterns, needs_sign=False) for patterns in all_patterns):
        numbers = read_numbers(column)
        return _compact_dates(numbers, column) or numbers
    distinct = Distinct(whole_ids(column.texts), column.error)
    calendars = _fitting(distinct.texts, _SORTING_OTHERWISE)
    if "%m.%Y" in calendars and any(map(_PADDED_MONTH.fullmatch, distinct.texts)):
        return from_texts(column.texts, None, column.error)
    if not calendars and any(text.startswith("0") for text in distinct.texts):
        calendars = _fitting(distinct.texts, _IN_SIX_DIGITS)
    numbers = read_numbers(column)
    if dates := _compact_dates(numbers, column):
        return dates
    for ranks in calendars.values():
        if (row := first_true(ranks[distinct.of_row] != numbers.ranks())) is not None:
            problem = "may be a date or a number, which changes who came first"
            raise column.error(row, f"{problem}; pass {_choices(calendars)}")
    calendars |= _fitting(distinct.texts, _SORTING_ALIKE)
    if calendars and not only_order and len(distinct.texts) > 1:
        problem = "may be a date or a number, which changes how far apart the times are"
        raise column.error(0, f"{problem}; pass {_choices(calendars)}")
    return numbers


def _choices(calendars: dict[str, Array]) -> str:
    return " or ".join(option("date_format", name) for name in (*calendars, AS_NUMBERS))


def _compact_dates(numbers: Times, column: TimeColumn) -> Times | None:
    """Read numbers such as 20240131 as dates, or return None if they are not like that. One bad date is an error."""
    first, last = str(numbers.ticks.min()), str(numbers.ticks.max())
    are_compact = len(first) == len(last) and _COMPACT_DATE.fullmatch(first) and _COMPACT_DATE.fullmatch(last)
    if numbers.tick != 1 or not are_compact:
        return None

    def no_date(row: int, _: str) -> InputError:
        return column.error(row, f"is no date, though the others are; or pass {option('date_format', AS_NUMBERS)}")

    texts = pa.chunked_array([numbers.ticks]).cast(pa.string())
    in_iso = pc.replace_substring_regex(pc.utf8_rpad(texts, _COMPACT_LENGTH, "0"), _COMPACT_PARTS, r"\1-\2-\3 \4:\5:\6")
    dates = from_texts(in_iso, None, no_date)
    return replace(dates, remark=f"times such as {texts[0]} were read as dates")


def _fitting(texts: list[str], patterns: dict[str, str], *, needs_sign: bool = True) -> dict[str, Array]:
    """Find the date formats that all these numbers fit, and map each to the ranks that it would give them."""
    if needs_sign and not any(map(_SIGN_OF_A_DATE.search, texts)):
        return {}
    mark = "," if "," in texts[0] else "."
    with_points = [text.replace(mark, ".") for text in texts]
    calendars = {}
    for name, pattern in patterns.items():
        matches = takewhile(bool, map(re.compile(pattern).fullmatch, with_points))
        keys = [_sorting_key(match) for match in matches if match]
        if len(keys) == len(texts):
            calendars[name.replace(".", mark)] = np.unique(keys, return_inverse=True)[1] + 1
    return calendars


def _sorting_key(match: re.Match[str]) -> str:
    """Write a matched date as YYYYMMDD, which sorts in the order of time."""
    parts = match.groupdict()
    return f"{parts['year']:0<4}{parts['month']:0>2}{parts.get('day', ''):0>2}"
