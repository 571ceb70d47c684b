"""Times of day with their zones, and lengths of time, as people write them."""

import re
from dataclasses import dataclass
from datetime import datetime
from fractions import Fraction

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from dateutil import parser

from knockon._data.arrays import Array, Int64s, first_true
from knockon._data.times.column import Blame, Distinct
from knockon._data.times.units import DAY, HOUR, MINUTE, NANOSECOND, UNIT_OF_WORD

NANOSECONDS = NANOSECOND.denominator  # in a second
_SECONDS = r"(?::(?P<seconds>[0-5]\d)(?:[.,](?P<fraction>\d+))?)?"
# A text is cut around its time of day. The parts repeat far more often than the whole, so few need parsing.
_AROUND_A_CLOCK = (
    r"^(?P<before>|.*?\D)(?P<clock>\d\d?:\d\d)" + _SECONDS + r" ?(?P<half>(?i:[ap]\.? ?m\b\.?))?"
    r" *(?P<zone>(?:UTC|GMT)?[-+]\d\d?(?::?\d\d)?\b|Z\b|UTC\b|[A-Z]{1,3}[SDEM]T\b)?(?P<after>(?:[ ,].*)?)$"
)
_BARE_HOUR = r"(^| )(\d\d?) ?((?i:[ap]\.?m\b))"  # as in 3 PM
_ZONE_IN_BRACKETS = r"(\d) ?(\([A-Za-z ]+\)|\[[\w/]+\])$"  # JavaScript and Java add the name to the offset
_ELAPSED = r"^(?:(?P<days>\d{1,5})(?: days?,?)? )?(?P<hours>\d{1,5}):(?P<minutes>[0-5]\d)" + _SECONDS + "$"
_WITH_UNIT = re.compile(rf"(\d{{1,19}}(?:\.\d{{1,9}})?) *({'|'.join(UNIT_OF_WORD)})")
_UNIVERSAL = ("Z", "UTC", "GMT")
# Hours ahead of UTC. They are needed only where a column mixes names, as one does that runs into summer time.
_NAMED_ZONES = {
    **dict.fromkeys(_UNIVERSAL, 0),
    "EST": -5,
    "EDT": -4,
    "CST": -6,
    "CDT": -5,
    "MST": -7,
    "MDT": -6,
    "PST": -8,
    "PDT": -7,
    "WET": 0,
    "WEST": 1,
    "BST": 1,
    "CET": 1,
    "CEST": 2,
    "EET": 2,
    "EEST": 3,
    "AEST": 10,
    "AEDT": 11,
    "NZST": 12,
    "NZDT": 13,
}
_OFFSET = re.compile(r"(?:UTC|GMT)?([-+])(\d\d??):?(\d\d)?")


@dataclass(frozen=True)
class Clocks:
    """The time of day in each text, and the `dates` that are left without it. A text that has none is at midnight."""

    dates: pa.ChunkedArray
    nanoseconds: Int64s
    offsets: Int64s | None  # the seconds by which each zone is ahead of UTC


def split_clocks(texts: pa.ChunkedArray, blame: Blame) -> Clocks:
    """Take the time of day and the zone out of each text, wherever in it they stand."""
    texts = pc.replace_substring_regex(texts, r"[\x{a0}\x{202f}]", " ")
    texts = pc.replace_substring_regex(texts, _BARE_HOUR, r"\1\2:00 \3")
    texts = pc.replace_substring_regex(texts, _ZONE_IN_BRACKETS, r"\1")
    parts = pc.extract_regex(texts, _AROUND_A_CLOCK)
    before = pc.replace_substring_regex(pc.struct_field(parts, "before"), r"(\d)[T:_-]$| (at|-) $", r"\1")
    around = pc.binary_join_element_wise(before, pc.struct_field(parts, "after"), " ")
    dates = pc.utf8_trim(pc.coalesce(around, texts), " ,")

    clocks = Distinct(pc.binary_join_element_wise(_part(parts, "clock"), _part(parts, "half"), ""), blame)
    minutes = clocks.for_rows([_minute_of_day(clocks, at) for at in range(len(clocks.texts))])
    nanoseconds = minutes * int(MINUTE / NANOSECOND) + _within_minute(parts)
    return Clocks(dates, nanoseconds, _offsets(Distinct(_part(parts, "zone"), blame)))


def read_lengths(texts: pa.ChunkedArray, blame: Blame) -> Int64s | None:
    """Read texts such as 09:30, 26:00:00, "1 day, 2:00:00" or "90 min" as nanoseconds. Return None for other texts."""
    if _WITH_UNIT.fullmatch(texts[0].as_py()):
        lengths = Distinct(texts, blame)
        return lengths.for_rows([_with_unit(lengths, at) for at in range(len(lengths.texts))])
    if not re.match(_ELAPSED, texts[0].as_py()):
        return None
    parts = pc.extract_regex(texts, _ELAPSED)
    if parts.null_count:
        return None
    units = {"days": DAY, "hours": HOUR, "minutes": MINUTE}
    whole = sum(_whole(_part(parts, name)) * int(unit / NANOSECOND) for name, unit in units.items())
    nanoseconds: Int64s = whole + _within_minute(parts)
    return nanoseconds


def clock_format(clock: str) -> str:
    """Return the format in which a time of day is written, for a message."""
    seconds = ":%S" if clock.count(":") > 1 else ""
    fraction = ".%f" if "." in clock else ""
    return f"%I:%M{seconds}{fraction} %p" if clock.upper().endswith("M") else f"%H:%M{seconds}{fraction}"


def require_zones_on_all_or_none(has_zone: Array, blame: Blame) -> None:
    if (row := first_true(has_zone != has_zone[0])) is not None:
        raise blame(row, "is unlike the first: some times have a zone and others have none; give one to all, or none")


def _with_unit(lengths: Distinct, at: int) -> int:
    match = _WITH_UNIT.fullmatch(lengths.texts[at])
    nanoseconds = None if match is None else int(Fraction(match[1]) * UNIT_OF_WORD[match[2]] / NANOSECOND)
    if nanoseconds is None or nanoseconds > np.iinfo(np.int64).max:
        raise lengths.error(at, "is no length of time like the others, or is out of range; write it like 90min")
    return nanoseconds


def _part(parts: pa.ChunkedArray, name: str) -> pa.ChunkedArray:
    return pc.struct_field(parts, name).fill_null("")


def _whole(digits: pa.ChunkedArray) -> Int64s:
    """Convert digits to numbers, with 0 for an empty text."""
    return np.asarray(pc.utf8_lpad(digits, 1, "0").cast(pa.int64()))


def _within_minute(parts: pa.ChunkedArray) -> Int64s:
    """Return the nanoseconds that the seconds and their fraction stand for."""
    digits = len(str(NANOSECONDS)) - 1
    fraction = pc.utf8_slice_codeunits(pc.utf8_rpad(_part(parts, "fraction"), digits, "0"), 0, digits)
    return _whole(_part(parts, "seconds")) * NANOSECONDS + _whole(fraction)


def _minute_of_day(clocks: Distinct, at: int) -> int:
    text = re.sub("[. ]", "", clocks.texts[at])
    if text == "24:00":  # the end of the day
        return int(DAY / MINUTE)
    try:
        clock: datetime = parser.parse(text or "0:00")
    except ValueError:
        raise clocks.error(at, "has no valid time of day; write it like 14:30 or 2:30 PM") from None
    return 60 * clock.hour + clock.minute


def _offsets(zones: Distinct) -> Int64s | None:
    """Return the seconds by which each row's zone is ahead of UTC, or None if the times can stay as they are written.

    They can if they have no zone, or all have the same name of one. A name such as CST stands for several zones.
    """
    first = zones.texts[0]
    if len(zones.texts) == 1 and first not in _UNIVERSAL and not _OFFSET.fullmatch(first):
        return None
    require_zones_on_all_or_none(np.array(list(map(bool, zones.texts))), zones.error)
    return zones.for_rows([_offset(zones, at) for at in range(len(zones.texts))])


def _offset(zones: Distinct, at: int) -> int:
    text = zones.texts[at]
    if text in _NAMED_ZONES:
        return int(_NAMED_ZONES[text] * HOUR)
    match = _OFFSET.fullmatch(text)
    if match is None:
        raise zones.error(at, f"has the unknown zone {text}; write it as an offset, such as +02:00")
    sign, hours, minutes = match.groups("0")
    seconds = int(int(hours) * HOUR + int(minutes) * MINUTE)
    return -seconds if sign == "-" else seconds
