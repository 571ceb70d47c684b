"""Comparing a column of times with one that the user typed."""

import re

import numpy as np

from knockon._data.arrays import Array
from knockon._data.times.calendars import fits
from knockon._data.times.column import TimeColumn
from knockon._data.times.numbers import AS_NUMBERS, is_number, may_be_date
from knockon._data.times.reading import read_one, read_times
from knockon._data.times.values import in_one_tick
from knockon._support.messages import option

_CLOCK = re.compile(r"\d:\d\d|\dT\d")
_MONTH_WITH_SLASH = re.compile(r"\d\d?/(19|20)\d\d|(19|20)\d\d/\d\d?")  # which would pass for a fraction


def may_mean_date(number: str, column: TimeColumn, date_format: str | None) -> bool:
    """Tell whether a typed number such as 15012024 should be compared with this column as a time."""
    if date_format == AS_NUMBERS or not len(column):
        return False
    is_in_format = date_format is not None and fits(column.first_text, date_format)
    return is_in_format or may_be_date(number) or bool(_MONTH_WITH_SLASH.fullmatch(number))


def compared(column: TimeColumn, value: str, date_format: str | None) -> Array:
    """Return -1, 0 or 1 for each time, by whether it is before, at or after the value.

    A day equals every time in it, and so does a month. Unless both have a zone, times count as they are written.
    """
    if not len(column):
        return np.empty(0, np.int64)
    is_for_numbers = date_format == AS_NUMBERS and not is_number(value)  # it is then meant for another column
    times = read_times(column, None if is_for_numbers else date_format, only_order=True)
    limit = read_one(value, times, f"the value in {option('where', column.name)}")
    times, limit = in_one_tick(times, limit)
    if limit.are_months:
        differences = times.months() - limit.months()
    elif limit.are_whole_days and not _CLOCK.search(value):
        differences = times.days() - limit.days()
    elif limit.offsets is None:
        differences = times.local - limit.ticks
    else:
        differences = times.ticks - limit.ticks
    signs: Array = np.sign(differences)
    return signs
