"""Times that are not plain numbers: dates, timestamps, times of day and lengths of time."""

import re
from contextlib import suppress
from dataclasses import replace
from datetime import datetime, timedelta

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from knockon._data.arrays import Int64s
from knockon._data.times.calendars import Calendar, fits, read_calendar
from knockon._data.times.clocks import NANOSECONDS, read_lengths, require_zones_on_all_or_none, split_clocks
from knockon._data.times.column import Blame, Distinct
from knockon._data.times.units import ARROW_UNITS, DAY, MICROSECOND, NANOSECOND
from knockon._data.times.values import MOST_TICKS, Kind, Times
from knockon._support.messages import option

_EPOCH = datetime(1970, 1, 1)
_ISO_ZONE = r"(Z|[-+]\d\d(:?\d\d)?)$"
_DATE_WITH_ZONE = r"^(\d{4}-\d\d-\d\d)(Z|\+\d\d:\d\d)$"  # as XML writes it
_ISO_START = re.compile(r"\d{4}-\d\d-\d\d([ T]|$)|\d{8}T|\d{4}-?W\d\d")
_CLOCK_PART = re.compile("%[HIMSXc]")
_DATE_PART = re.compile("%[dmyYbBjxcG]")
_PER_MICROSECOND = int(MICROSECOND / NANOSECOND)


def from_arrow(cells: pa.ChunkedArray) -> Times:
    """Read a column whose type says that it holds dates, timestamps, times of day or lengths of time."""
    if pa.types.is_date(cells.type):
        cells = cells.cast(pa.timestamp("us"))
    if not pa.types.is_timestamp(cells.type):
        as_whole = pa.int32() if pa.types.is_time32(cells.type) else pa.int64()
        return Times(np.asarray(cells.cast(as_whole), np.int64), ARROW_UNITS[cells.type.unit], Kind.CLOCKS)
    return _timestamps(cells, None if cells.type.tz is None else pc.local_timestamp(cells))


def from_texts(texts: pa.ChunkedArray, date_format: str | None, blame: Blame) -> Times:
    """Read texts in this format, or else in the one that they show.

    ISO 8601 is read even beside another format, since that is how the typed cells of a workbook arrive.
    """
    first = texts[0].as_py()
    if re.match(_DATE_WITH_ZONE, first):
        texts = pc.replace_substring_regex(texts, _DATE_WITH_ZONE, r"\1")
    iso = _ISO_START.match(first)
    if iso and not (date_format and (fits(first, date_format) or fits(iso[0].strip(" T"), date_format))):
        return _iso_by_arrow(texts) or _iso_by_python(texts, blame) or _in_parts(texts, None, blame)
    if date_format is not None and _CLOCK_PART.search(date_format):
        return _in_full_format(texts, date_format, blame)
    if (lengths := read_lengths(texts, blame)) is not None:
        return _clocks(lengths)
    return _in_parts(texts, date_format, blame)


def _iso_by_arrow(texts: pa.ChunkedArray) -> Times | None:
    """Read the usual forms of ISO 8601, which Arrow does a hundred times as quickly. Return None for any others."""
    for unit in ("us", "ns"):
        with suppress(pa.ArrowInvalid):
            return _timestamps(texts.cast(pa.timestamp(unit)), None)
        with suppress(pa.ArrowInvalid):
            universal = texts.cast(pa.timestamp(unit, "UTC"))
            return _timestamps(universal, pc.replace_substring_regex(texts, _ISO_ZONE, "").cast(pa.timestamp(unit)))
    return None


def _iso_by_python(texts: pa.ChunkedArray, blame: Blame) -> Times | None:
    """Read the rarer forms of ISO 8601, such as 20240131T0930 and 2024-W05-3. Return None for any others."""
    distinct = Distinct(texts, blame)
    try:
        moments = list(map(datetime.fromisoformat, distinct.texts))
    except ValueError:
        return None
    return _from_moments(moments, distinct)


def _in_full_format(texts: pa.ChunkedArray, date_format: str, blame: Blame) -> Times:
    """Read texts in a format that covers their time of day."""
    distinct = Distinct(texts, blame)
    times = _from_moments(read_calendar(distinct, date_format).dates, distinct)
    if _DATE_PART.search(date_format):
        return replace(times, date_format=date_format)
    return Times(times.local % int(DAY / times.tick), times.tick, Kind.CLOCKS, date_format=date_format)


def _in_parts(texts: pa.ChunkedArray, date_format: str | None, blame: Blame) -> Times:
    """Read the time of day and the date of each text apart, and add them up."""
    clocks = split_clocks(texts, blame)
    dates = Distinct(clocks.dates, blame)
    if dates.texts == [""]:
        return _clocks(
            clocks.nanoseconds if clocks.offsets is None else clocks.nanoseconds - clocks.offsets * NANOSECONDS
        )
    calendar = read_calendar(dates, date_format)
    local = dates.for_rows(list(map(_microseconds, calendar.dates))) + clocks.nanoseconds // _PER_MICROSECOND
    times = Times(local, MICROSECOND, Kind.DATES)
    finer = clocks.nanoseconds % _PER_MICROSECOND
    if finer.any() and int(np.abs(local).max()) * _PER_MICROSECOND < MOST_TICKS:
        times = Times(local * _PER_MICROSECOND + finer, NANOSECOND, Kind.DATES)
    times = replace(
        times,
        are_months=calendar.are_months and times.are_whole_days,
        date_format=calendar.date_format,
        remark=_remark_on_years(dates.texts[0], calendar) if date_format is None else "",
    )
    return times if clocks.offsets is None else _in_zones(times, clocks.offsets * times.tick.denominator)


def _remark_on_years(first: str, calendar: Calendar) -> str:
    return f"{first!r} was read as {calendar.dates[0].date()}, with the year last" if calendar.has_short_years else ""


def _clocks(nanoseconds: Int64s) -> Times:
    """Make times of day or lengths, in microseconds unless that would lose a digit."""
    if (nanoseconds % _PER_MICROSECOND).any():
        return Times(nanoseconds, NANOSECOND, Kind.CLOCKS)
    return Times(nanoseconds // _PER_MICROSECOND, MICROSECOND, Kind.CLOCKS)


def _timestamps(universal: pa.ChunkedArray, local: pa.ChunkedArray | None) -> Times:
    """Convert Arrow timestamps. Those that have a zone come with the `local` times that the clocks showed."""
    ticks = np.asarray(universal.cast(pa.int64()))
    tick = ARROW_UNITS[universal.type.unit]
    local_ticks = ticks if local is None else np.asarray(local.cast(pa.int64()))
    offsets = local_ticks - ticks
    if tick == NANOSECOND and not (ticks % _PER_MICROSECOND).any():
        local_ticks, offsets, tick = local_ticks // _PER_MICROSECOND, offsets // _PER_MICROSECOND, MICROSECOND
    times = Times(local_ticks, tick, Kind.DATES)
    return (times if local is None else _in_zones(times, offsets)).in_ticks_of(min(tick, MICROSECOND))


def _from_moments(moments: list[datetime], distinct: Distinct) -> Times:
    times = Times(distinct.for_rows(list(map(_microseconds, moments))), MICROSECOND, Kind.DATES)
    offsets = [moment.utcoffset() for moment in moments]
    require_zones_on_all_or_none(np.array([offset is not None for offset in offsets]), distinct.error)
    if offsets[0] is None:
        return times
    return _in_zones(times, distinct.for_rows([(offset or timedelta()) // timedelta.resolution for offset in offsets]))


def _microseconds(moment: datetime) -> int:
    """Count the microseconds from 1970 to a time as it is written, whatever its zone."""
    return (moment.replace(tzinfo=None) - _EPOCH) // timedelta.resolution


def _in_zones(local: Times, offsets: Int64s) -> Times:
    """Move times from their own zones to UTC. Dates without a time of day stay the days that they are."""
    if local.are_whole_days and len(local.ticks) > 1:
        return local
    remark = f"times with a zone are shown in UTC, and a {option('start')} without one is taken as UTC"
    return replace(local, ticks=local.ticks - offsets, offsets=offsets, remark=remark)
