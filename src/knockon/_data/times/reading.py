"""The one reader of times: a whole column, a date beside its clock, or one time that the user typed."""

import re
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from knockon._data.columns import as_time_column, cell, is_text
from knockon._data.decimals import exact
from knockon._data.times.calendars import read_calendar
from knockon._data.times.column import Distinct, TimeColumn
from knockon._data.times.dates import from_arrow, from_texts
from knockon._data.times.numbers import AS_NUMBERS, is_number, numbers_or_dates, read_numbers
from knockon._data.times.units import unit_in_heading, unit_of_unix_times
from knockon._data.times.values import Kind, Times
from knockon._support.messages import option, shown
from knockon.errors import InputError

_MIDNIGHT = r"[ T]00:00:00(\.0+)?$"  # which a typed date brings along
_DAY_ZERO = r"^(1899-12-3[01]|1900-01-01|1970-01-01)[ T]"  # which a typed time of day brings along
_YEAR_LAST = r"^(?P<date>\d\d?[/-]\d\d?[/-](?:\d{4}|\d\d))\b"
_FIRST_CELLS = 300  # enough to see whether a column holds such dates, which spares a scan of any other
_DATE_OR_CLOCK = re.compile(
    r"\d[-/.]\d\d?[-/.]\d|\d:\d\d|^\d{8}T|^\d{4}-W\d\d|\d[ -][A-Za-z]{3,9}\.?,?[ -]\d|[A-Za-z]{3} \d\d?, \d{4}"
)


def read_times(column: TimeColumn, date_format: str | None = None, *, only_order: bool = False) -> Times:
    """Read a column in which every cell has a value: numbers, dates, timestamps, times of day or lengths of time.

    `date_format` is a format of `strptime`, or "number". Without it, a doubt about the format is an error. A caller
    that uses `only_order` is spared the doubts that leave the order as it is.
    """
    cells = column.cells
    if not len(cells):
        return Times(np.empty(0, np.int64), Fraction(1), Kind.NUMBERS, unit=None)
    if isinstance(cells, pa.ChunkedArray) and pa.types.is_temporal(cells.type):
        return from_arrow(cells)
    if column.unit is not None:
        return read_amounts(column)
    if date_format == AS_NUMBERS:
        return _with_unit(read_numbers(column), column)
    if date_format is None and is_number(cell(cells, 0)):
        times = numbers_or_dates(column, only_order=only_order)
        return _with_unit(times, column) if times.kind is Kind.NUMBERS else times
    return from_texts(column.texts, date_format, column.error)


def read_amounts(column: TimeColumn) -> Times:
    """Read a column in which no number is a date, such as one of lengths of time."""
    if column.unit is not None:
        lengths = read_numbers(column)
        return Times(lengths.ticks, lengths.tick * column.unit, Kind.CLOCKS)
    if len(column) and is_number(cell(column.cells, 0)):
        return _with_unit(read_numbers(column), column)
    return read_times(column)


def read_dates_with_clocks(dates: TimeColumn, clocks: TimeColumn, date_format: str | None) -> Times:
    """Read a column of dates beside one of times of day. A `date_format` covers the dates, or both with a space."""
    if not len(dates):
        return read_times(dates)
    days = pc.replace_substring_regex(dates.texts, _MIDNIGHT, "")
    hours = pc.replace_substring_regex(clocks.texts, _DAY_ZERO, "")
    if in_digits := re.search(" %H%M(%S)?$", date_format or ""):  # 0930 loses its zero when it is stored as a number
        hours = pc.utf8_lpad(hours, len(in_digits[0].strip()), "0")
    joined = TimeColumn(pc.binary_join_element_wise(days, hours, " "), dates.origin)
    return from_texts(joined.texts, date_format, joined.error)


def shown_format(column: TimeColumn) -> str | None:
    """Return the format of dates such as 28/06/2021, if the column holds those and shows whether the day comes first.

    A caller asks before it leaves out rows, since those may be the only ones that show it.
    """
    if (
        not is_text(column.cells)
        or not pc.any(pc.match_substring_regex(column.cells[:_FIRST_CELLS], _YEAR_LAST)).as_py()
    ):
        return None
    dates = pc.struct_field(pc.extract_regex(column.cells, _YEAR_LAST), "date").drop_null()
    with suppress(InputError):
        return read_calendar(Distinct(dates, column.error), None).date_format
    return None


def _with_unit(numbers: Times, column: TimeColumn) -> Times:
    return replace(numbers, unit=unit_in_heading(column.name) or unit_of_unix_times(numbers.ticks, numbers.tick))


def looks_like_time(text: str) -> bool:
    """Tell whether a text seems to hold a date or a time of day, without asking whether it is a valid one."""
    return bool(_DATE_OR_CLOCK.search(text)) and not is_number(text)


def read_one(given: object, like: Times, subject: str) -> Times:
    """Read one time that the user typed, to compare with the times `like`. An error calls it `subject`.

    It may be written as those are, or in any way that leaves no doubt.
    """
    if like.kind is Kind.NUMBERS and exact(given) is not None:
        return read_numbers(TimeColumn(as_time_column([given])))
    cells = as_time_column(np.array([given]) if isinstance(given, np.datetime64 | np.timedelta64) else [given])
    for date_format in (like.date_format, None):
        with suppress(InputError):
            time = read_times(TimeColumn(cells), date_format)
            if time.kind is like.kind:
                return time if like.offsets is not None else replace(time, ticks=time.local, offsets=None)
    raise InputError(f"{subject} must be {like.kind.value}, as the times are, not {shown(given)}")


def moment(given: object, like: Times, keyword: str) -> Fraction:
    """Read the time that was given as `keyword`, on the scale of the times `like`."""
    if not like.are_dates and (number := exact(given)) is not None:
        return number
    time = read_one(given, like, option(keyword))
    return int(time.ticks[0]) * time.tick
