"""Parsing a column of times: numbers, dates or timestamps."""

import re
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import date
from fractions import Fraction
from typing import TypeAlias

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from knockon._data.accepted import Number
from knockon._data.arrays import Array, Int64s, first_true
from knockon._data.columns import Column, cell, first_missing, to_list
from knockon._data.dates import parse_dates
from knockon._data.decimals import exact, parse_decimals
from knockon._data.origin import Origin
from knockon._support.messages import option
from knockon.errors import InputError

Moment: TypeAlias = Number | date | np.datetime64

MICROSECOND = Fraction(1, 10**6)
_MONTH_WITH_YEAR = re.compile(r"0\d\.(19|20)\d\d")  # nobody writes the number 1.2024 as 01.2024
_COMPACT_DATE = re.compile(r"(19|20)\d\d(0[1-9]|1[0-2])[0-3]\d(?P<clock>[0-2]\d[0-5]\d[0-5]\d)?")
_SHORT_YEAR = re.compile(r"\d\d([/.-])\d\d?\1\d\d(?!\d)")
_ZONE = re.compile(r"\d:\d\d(:[\d.]+)? ?(Z|[-+]\d\d(:?\d\d)?)$")


@dataclass(frozen=True)
class Times:
    """A column of times, each a whole number of `tick`s.

    Dates count microseconds from 1970. `remark` tells the user how they were read, if that needs saying.
    """

    ticks: Int64s
    tick: Fraction
    are_dates: bool
    remark: str = ""

    def take(self, rows: Array) -> "Times":
        return replace(self, ticks=self.ticks[rows])


def parse_times(column: Column, origin: Origin) -> Times:
    """Parse a column as numbers or as dates, whichever its first cell is. Numbers such as 20240131 count as dates."""
    first = cell(column, 0) if len(column) else 0
    if exact(first) is None or _MONTH_WITH_YEAR.fullmatch(str(first)):
        dates = _dates(column, origin)
        return _as_times(dates, _remark_on_dates(str(first), dates))
    times = _numbers(column, origin)
    compact = _COMPACT_DATE.fullmatch(str(first))
    if compact and _COMPACT_DATE.fullmatch(str(times.ticks.min())) and _COMPACT_DATE.fullmatch(str(times.ticks.max())):
        date_format = "%Y%m%d%H%M%S" if compact["clock"] else "%Y%m%d"
        return _compact_dates(times, date_format, origin)
    return times


def _remark_on_dates(first: str, dates: pa.Array | pa.ChunkedArray) -> str:
    """Word a remark on how dates with a time zone or a two-digit year were read, or return "" for others."""
    if _ZONE.search(first):
        return f"times with a zone are shown in UTC, and a {option('start')} without one is taken as UTC"
    return f"{first!r} was read as {dates[0]}, with the year last" if _SHORT_YEAR.match(first) else ""


def _compact_dates(numbers: Times, date_format: str, origin: Origin) -> Times:
    """Read numbers such as 20240131 as dates in this format. One that is no date is an error."""
    texts = pa.array(numbers.ticks).cast(pa.string())
    dates = pc.strptime(texts, date_format, "s", error_is_null=True)
    is_date = pc.equal(pc.strftime(dates, date_format), texts).fill_null(False)  # Arrow takes 31 February for 2 March
    if (row := first_true(~np.asarray(is_date))) is not None:
        raise origin.error(row, f"the time {texts[row]} is no date, though the others are")
    return _as_times(dates, f"times such as {texts[0]} were read as dates")


def _numbers(column: Column, origin: Origin) -> Times:
    if isinstance(column, pa.ChunkedArray) and pa.types.is_integer(column.type) and not column.null_count:
        return Times(column.to_numpy().astype(np.int64, copy=False), Fraction(1), are_dates=False)
    numbers = parse_decimals(column, "time", origin, signed=True)
    ticks, exponent = numbers.each_in_one_unit()
    return Times(ticks, Fraction(10) ** exponent, are_dates=False)


def _dates(column: Column, origin: Origin) -> pa.Array | pa.ChunkedArray:
    """Parse a column as Arrow dates or timestamps. It is an error if only some of them have a time zone."""
    if isinstance(column, pa.ChunkedArray) and not column.null_count:
        if pa.types.is_timestamp(column.type) or pa.types.is_date(column.type):
            return column
        for zone in (None, "UTC"):  # Arrow reads ISO 8601 a hundred times as quickly
            with suppress(pa.ArrowInvalid, pa.ArrowNotImplementedError):
                return column.cast(pa.timestamp("us", zone))

    def unreadable(row: int) -> InputError:
        if row == first_missing(column):
            return origin.error(row, "the time is missing")
        wanted = "a date like the others" if row else "a date"
        cause = f"the time {cell(column, row)!r} is no number, nor {wanted}"
        return origin.error(row, f"{cause}; write it like 2024-01-31 or 2024-01-31 09:30")

    def ambiguous(row: int, formats: list[str]) -> InputError:
        cause = f"the time {cell(column, row)!r} may have the day or the month first"
        return origin.error(row, f"{cause}; write the dates like 2024-01-31")

    values = to_list(column)
    dates = parse_dates(values, None, unreadable, ambiguous)
    has_zone = np.array([bool(_ZONE.search(str(value))) for value in values])
    if (row := first_true(has_zone != has_zone[0])) is not None:
        raise origin.error(row, "some times have a zone and others have none; give one to all, or to none")
    return dates


def _as_times(dates: pa.Array | pa.ChunkedArray, remark: str) -> Times:
    ticks = dates.cast(pa.timestamp("us"), safe=False).cast(pa.int64())
    return Times(np.asarray(ticks), MICROSECOND, are_dates=True, remark=remark)
