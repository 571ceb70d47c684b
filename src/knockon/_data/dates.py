"""Dates as people write them."""

from collections.abc import Callable, Sequence
from datetime import UTC, date, datetime, time

import numpy as np
import pyarrow as pa

from knockon._data.arrays import first_true
from knockon.errors import InputError

_CLOCKS = ("", " %H:%M", " %H:%M:%S", " %I:%M %p", " %I:%M:%S %p")
# Beside ISO 8601. A whole column must fit one of these, and all that it fits must agree.
_CALENDARS = (
    *(mark.join(order) for mark in "/-" for year in ("%Y", "%y") for order in (("%d", "%m", year), ("%m", "%d", year))),
    *("%d.%m.%Y", "%d.%m.%y", "%Y/%m/%d", "%Y.%m.%d", "%Y-%m", "%Y/%m", "%m/%Y", "%m-%Y", "%m.%Y"),
    *("%d %b %Y", "%d %B %Y", "%d-%b-%Y", "%d-%b-%y", "%b %d, %Y", "%B %d, %Y", "%b %Y", "%B %Y", "%b-%Y"),
)
_FORMATS = [calendar + clock for calendar in _CALENDARS for clock in _CLOCKS]

# Callbacks that make the error for a row: Unreadable if it is no date, and Ambiguous if the formats disagree on it.
Unreadable = Callable[[int], InputError]
Ambiguous = Callable[[int, list[str]], InputError]


def parse_dates(
    values: Sequence[object], date_format: str | None, unreadable: Unreadable, ambiguous: Ambiguous
) -> pa.Array:
    """Parse the values as Arrow dates, or as timestamps if any has a time of day.

    Without a `date_format`, every known format is tried on the whole column. The error from `unreadable` is raised if
    none fits all the texts, and the one from `ambiguous` if those that fit give different dates.
    """
    cells = [value if isinstance(value, date) else str(value).strip() for value in values]
    texts = list(dict.fromkeys(cell for cell in cells if isinstance(cell, str)))
    formats = _FORMATS if date_format is None else [date_format]
    readings = {name: _read(texts, name) for name in formats}
    if date_format is None:
        iso = _read(texts, None)
        if len(iso) >= max(map(len, readings.values())):
            readings = {"ISO 8601": iso}
    longest = max(readings.values(), key=len)
    if len(longest) < len(texts):
        raise unreadable(cells.index(texts[len(longest)]))
    fitting = {name: moments for name, moments in readings.items() if len(moments) == len(texts)}
    for moments in fitting.values():
        if (at := first_true(np.array(moments) != np.array(longest))) is not None:
            raise ambiguous(cells.index(texts[at]), list(fitting))

    parsed = dict(zip(texts, longest, strict=True))
    read = [_moment(parsed[cell] if isinstance(cell, str) else cell) for cell in cells]
    if all(moment.time() == time.min for moment in read):
        return pa.array([moment.date() for moment in read])
    return pa.array(read, pa.timestamp("us" if any(moment.microsecond for moment in read) else "s"))


def _moment(value: date) -> datetime:
    """Convert a date or datetime to a datetime without a time zone. One that has a zone is moved to UTC first."""
    if not isinstance(value, datetime):
        return datetime.combine(value, time.min)
    return value if value.tzinfo is None else value.astimezone(UTC).replace(tzinfo=None)


def _read(texts: list[str], date_format: str | None) -> list[datetime]:
    """Parse the texts in order, and stop before the first that does not fit. A format of None means ISO 8601."""
    moments = []
    for text in texts:
        try:
            moments.append(
                datetime.fromisoformat(text) if date_format is None else datetime.strptime(text, date_format)
            )
        except ValueError:
            break
    return moments
