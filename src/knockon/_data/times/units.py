"""Units of time, and the evidence for what a column of plain numbers counts."""

import re
from fractions import Fraction

from knockon._data.arrays import Int64s
from knockon._support.messages import option, shown
from knockon.errors import InputError

NANOSECOND = Fraction(1, 10**9)
MICROSECOND = Fraction(1, 10**6)
MILLISECOND = Fraction(1, 1000)
SECOND = Fraction(1)
MINUTE = 60 * SECOND
HOUR = 60 * MINUTE
DAY = 24 * HOUR
WEEK = 7 * DAY
MEAN_MONTH = Fraction("365.2425") * DAY / 12

# The seconds in each unit that a user may type, from the shortest to the longest.
UNITS = {"ms": MILLISECOND, "s": SECOND, "min": MINUTE, "h": HOUR, "d": DAY, "w": WEEK}
ARROW_UNITS = {"s": SECOND, "ms": MILLISECOND, "us": MICROSECOND, "ns": NANOSECOND}

_WORDS = {
    NANOSECOND: "ns nanosecond nanoseconds",
    MICROSECOND: "microsecond microseconds",
    MILLISECOND: "ms msec millis millisecond milliseconds",
    SECOND: "s sec secs second seconds",
    MINUTE: "min mins minute minutes",
    HOUR: "h hr hrs hour hours",
    DAY: "d day days",
    WEEK: "w wk week weeks",
}
UNIT_OF_WORD = {word: unit for unit, words in _WORDS.items() for word in words.split()}
_COUNTER_WORDS = ("number", "num", "no", "nr", "index", "idx", "id")  # as in day_number
_UNIX_SECONDS = (6 * 10**8, 22 * 10**8)  # from 1989 to 2039; no other count is likely to stay in this range


def named_unit(name: object) -> Fraction | None:
    """Return the seconds in the unit that was given as `time_unit`, or None if none was."""
    if name is not None and name not in list(UNITS):
        raise InputError(f"{option('time_unit')} must be one of {', '.join(UNITS)}, not {shown(name)}")
    return UNITS.get(str(name))


def words_of(heading: str) -> list[str]:
    """Split a heading into words in lower case.

    >>> words_of("endTime (UTC)"), words_of("t_2")
    (['end', 'time', 'utc'], ['t', '2'])
    """
    return re.findall(r"[^\W\d_]+|\d+", re.sub(r"(?<=[a-z])(?=[A-Z])", " ", heading).lower())


def unit_in_heading(heading: str) -> Fraction | None:
    """Return the seconds in the unit that a heading names, or None if it does not plainly name one.

    >>> [unit_in_heading(name) for name in ("duration_s", "hours since start", "time_of_day", "second_visit", "d")]
    [Fraction(1, 1), Fraction(3600, 1), None, None, None]
    """
    words = [word for word in words_of(heading) if word not in _COUNTER_WORDS]
    if not words or len(heading) == 1 or words[-2:-1] in (["of"], ["per"]):
        return None
    opens_with_plural = len(words[0]) > len("ms") and words[0].endswith("s")
    return UNIT_OF_WORD.get(words[-1]) or (UNIT_OF_WORD.get(words[0]) if opens_with_plural else None)


def unit_of_unix_times(ticks: Int64s, tick: Fraction) -> Fraction | None:
    """Return the unit in which all these numbers would be recent Unix times, or None if there is no such unit."""
    if not len(ticks):
        return None
    first, last = int(ticks.min()) * tick, int(ticks.max()) * tick
    earliest, latest = _UNIX_SECONDS
    return next((unit for unit in ARROW_UNITS.values() if earliest <= first * unit and last * unit <= latest), None)
