"""From times to rounds and back, and lengths of time as the user gives them."""

import math
import re
from dataclasses import dataclass
from datetime import timedelta
from fractions import Fraction
from typing import TypeAlias

import numpy as np
import pyarrow as pa

from knockon._data.accepted import Number
from knockon._data.arrays import Array, Int64s
from knockon._data.decimals import exact
from knockon._data.results import Estimates, ResultColumn
from knockon._data.times.reading import moment, read_one
from knockon._data.times.units import DAY, MEAN_MONTH, MICROSECOND, SECOND, UNITS
from knockon._data.times.values import MOST_TICKS, Kind, Times, common_divisor
from knockon._support.messages import option, shown
from knockon.errors import InputError

Length: TypeAlias = Number | timedelta | np.timedelta64

_WITH_UNIT = re.compile(rf"(.*?) *({'|'.join(UNITS)})")
_MONTHS_OR_YEARS = re.compile(r"([1-9]\d{0,5}) *(mo|y)")
_MONTHS = {"mo": 1, "y": 12}
_MOST_ROUNDS = 2**53  # a float still tells each from the next


def duration(given: object) -> Fraction | None:
    """Return the seconds in a timedelta or in text such as "8h", or None if the value has no unit of time."""
    if isinstance(given, timedelta | np.timedelta64):
        return int(np.timedelta64(given, "us").astype(np.int64)) * MICROSECOND
    match = _WITH_UNIT.fullmatch(given.strip().lower()) if isinstance(given, str) else None
    if match is None:
        return None
    amount = exact(match[1])
    return None if amount is None else amount * UNITS[match[2]]


def unit_advice() -> str:
    return f"a length of time is a number and one of {', '.join(UNITS)}"


def is_whole_days(step: object) -> bool:
    """Tell whether a step is some days, weeks, months or years, so that no time of day can change a round."""
    seconds = duration(step)
    return _calendar_step(step) is not None or (seconds is not None and seconds % DAY == 0)


@dataclass(frozen=True)
class Timeline:
    """The way in which time is cut into rounds.

    Round r holds the contacts from start + (r - 1) × step up to start + r × step. Dates count seconds from 1970, or
    calendar months if the timeline is `in_months`. Times of day count seconds from midnight.
    """

    start: Fraction
    step: Fraction
    kind: Kind
    is_step_chosen: bool  # by the user, or by the column, whose own unit it is
    unit: Fraction | None  # the seconds that 1 stands for in `start` and `step`, if that is known
    in_months: bool = False

    @classmethod
    def of(cls, times: Times, step: object, start: object, ends: Times | None = None) -> "Timeline":
        """Make the timeline for these times, with the user's `step` and `start` if they are given.

        By default it starts with the first contact, and its step is the longest that loses no order. The `ends` of
        contacts that last are in the same tick as the times.
        """
        columns = [times] if ends is None else [times, ends]
        are_months = all(column.are_months for column in columns)
        if _calendar_step(step) is not None or (are_months and duration(step) is None):
            return cls._of_months(columns, step, start)
        earliest = int(times.ticks.min()) if len(times.ticks) else 0
        first = earliest * times.tick if start is None else moment(start, times, "start")
        if step is not None:
            return cls(first, _given_step(step, times), times.kind, True, times.unit)
        gaps = [int(np.gcd.reduce(column.ticks - earliest)) * times.tick for column in columns]
        own_step = _own_step(columns)
        longest = common_divisor(*gaps, earliest * times.tick - first) or own_step or SECOND
        return cls(first, longest, times.kind, longest == own_step, times.unit)

    @classmethod
    def _of_months(cls, columns: list[Times], step: object, start: object) -> "Timeline":
        """Make a timeline whose rounds are calendar months or years, and so differ in length."""
        times = columns[0]
        if not times.are_dates:
            raise InputError(f"{option('step', step)} needs dates, but the times have none")
        first = int(times.months().min())
        if start is not None:
            first = _first_month(start, times)
        elif str(step).strip().lower().endswith("y"):
            first -= first % _MONTHS["y"]
        if step is None:
            length = math.gcd(*(int(np.gcd.reduce(column.months() - first)) for column in columns)) or 1
            return cls(Fraction(first), Fraction(length), Kind.DATES, length == 1, MEAN_MONTH, in_months=True)
        months = _calendar_step(step) or exact(step)
        if months is None or months <= 0 or months % 1:
            raise InputError(f"{option('step')} must be whole months, such as 3mo, or a length, not {shown(step)}")
        return cls(Fraction(first), Fraction(months), Kind.DATES, True, MEAN_MONTH, in_months=True)

    @property
    def are_dates(self) -> bool:
        return self.kind is Kind.DATES

    def require_step(self, keyword: str) -> None:
        """Raise an error unless the step is chosen, because what was given as `keyword` depends on it."""
        if not self.is_step_chosen:
            cause = f"with {option(keyword)}, the answer depends on how long a round is"
            advice = f"say so with {option('step')}; the longest that loses no order is {self.step_in_words}"
            raise InputError(f"{cause}; {advice}")

    def in_rounds(self, length: object, keyword: str) -> Fraction:
        """Convert a length of time such as "8h", which was given as `keyword`, to a number of rounds."""
        return _on_scale(length, self.unit, keyword) / self.step

    def rounds_within(self, length: object, keyword: str) -> int:
        """Count the rounds that meet a deadline such as "2d" from the start.

        Of a chosen step, only whole rounds count. Under any other, each contact is at the very start of its round, so
        the round in which the deadline falls counts too.
        """
        if self.in_months:
            raise InputError(f"the rounds are months, which differ in length; give {option(keyword)} as a number")
        rounds = self.in_rounds(length, keyword)
        if not self.is_step_chosen:
            return math.ceil(rounds)
        if rounds < 1:
            raise InputError(f"{option(keyword, length)} is shorter than a round; give a shorter {option('step')}")
        return math.floor(rounds)

    def rounds(self, times: Times) -> Int64s:
        """Return the round that each time falls in, which is 0 or less for a time before the start."""
        return self._rounds(times, earlier_by=0)

    def rounds_before(self, ends: Times) -> Int64s:
        """Return the round of the last instant before each time."""
        return self._rounds(ends, earlier_by=1)

    def _rounds(self, times: Times, earlier_by: int) -> Int64s:
        """Return the round of each time, after moving it back by so many of the finest ticks that matter."""
        if self.in_months:
            months = times.moved(-earlier_by).months()
            return (months - int(self.start)) // int(self.step) + 1
        start, step = self.start / times.tick, self.step / times.tick
        finer = math.lcm(start.denominator, step.denominator)
        largest = max(int(times.ticks.max(initial=0)), -int(times.ticks.min(initial=0)), math.ceil(abs(start) + step))
        if largest * max(finer, math.ceil(times.tick)) >= MOST_TICKS:
            raise InputError(f"the times, {option('start')} and {option('step')} have too many digits; round them")
        rounds = times.ticks * finer
        rounds -= int((start - step) * finer) + earlier_by
        rounds //= int(step * finer)
        if rounds.max(initial=0) > _MOST_ROUNDS:
            raise InputError(f"the times make over {_MOST_ROUNDS:.0e} rounds; give a longer {option('step')}")
        return rounds

    def times(self, rounds: Array) -> pa.Array:
        """Return the time at which each round begins, or null for -1 and NaN. Round 0 begins with round 1."""
        is_never = ~(rounds >= 0)
        steps = np.where(is_never, 0, np.maximum(rounds - 1, 0))
        if self.in_months:
            return self._first_days(steps, is_never)
        if self.are_dates:
            return self._dates(steps, is_never)
        parts = math.lcm(self.start.denominator, self.step.denominator)
        whole = int(self.start * parts) + steps * int(self.step * parts)
        return pa.array(whole if parts == 1 else whole / parts, mask=is_never)

    def _dates(self, steps: Array, is_never: Array) -> pa.Array:
        """Return the date or timestamp that lies so many steps after the start, to the microsecond."""
        tick = common_divisor(self.start, self.step, MICROSECOND)
        ticks = int(self.start / tick) + (steps * int(self.step / tick)).astype(np.int64)
        moments = pa.array(ticks // int(MICROSECOND / tick), pa.timestamp("us"), mask=is_never)
        if steps.dtype.kind == "i" and self.start % DAY == 0 and self.step % DAY == 0:
            return moments.cast(pa.date32())
        return moments if self.start % 1 or self.step % 1 else moments.cast(pa.timestamp("s"), safe=False)

    def _first_days(self, steps: Array, is_never: Array) -> pa.Array:
        """Return the day that lies so many steps of months after the start. A mean may fall within a month."""
        months = int(self.start) + steps * int(self.step)
        whole = np.floor(months).astype(np.int64)
        first, following = (month.astype("datetime64[M]").astype("datetime64[D]") for month in (whole, whole + 1))
        return pa.array(first + (following - first) * (months - whole), pa.date32(), mask=is_never)

    def mean_times(self, rounds: Estimates) -> ResultColumn:
        """Convert estimated mean rounds to times. Numbers keep their margins of error, and dates have none."""
        times = self.times(rounds.values)
        return times if self.are_dates else Estimates(np.asarray(times), rounds.margins * float(self.step))

    @property
    def step_in_words(self) -> str:
        """The step as the user could type it."""
        if self.in_months:
            return f"{self.step}mo"
        if self.kind is Kind.NUMBERS:
            return _decimal(self.step)
        unit = next((unit for unit in reversed(UNITS) if not self.step % UNITS[unit]), "s")
        return f"{_decimal(self.step / UNITS[unit])}{unit}"

    @property
    def round_length(self) -> str:
        """The length of a round, for a reader who has not seen the file."""
        if self.kind is not Kind.NUMBERS or self.in_months:
            return self.step_in_words
        unit = next((name for name, seconds in UNITS.items() if seconds == self.unit), " in the units of the times")
        return self.step_in_words + unit

    @property
    def in_words(self) -> str:
        start = timedelta(seconds=float(self.start)) if self.kind is Kind.CLOCKS else self.times(np.array([1]))[0]
        return f"rounds of {self.step_in_words} from {start}"


def _decimal(number: Fraction) -> str:
    return np.format_float_positional(float(number), trim="-")


def _calendar_step(step: object) -> int | None:
    """Return the months in a step such as "3mo" or "1y", or None for any other step."""
    match = _MONTHS_OR_YEARS.fullmatch(str(step).strip().lower())
    return None if match is None else int(match[1]) * _MONTHS[match[2]]


def _first_month(start: object, times: Times) -> int:
    given = read_one(start, times, option("start"))
    if not given.open_months()[0]:
        raise InputError(f"the rounds are months, so {option('start')} must be the first of one, not {shown(start)}")
    return int(given.months()[0])


def _own_step(columns: list[Times]) -> Fraction | None:
    """Return the unit in which the times are written: 1 for whole numbers and a day for dates. Others have none."""
    if all(column.are_whole_numbers for column in columns):
        return Fraction(1)
    return DAY if all(column.are_whole_days and column.offsets is None for column in columns) else None


def _given_step(step: object, times: Times) -> Fraction:
    """Convert the user's step to the scale of the times. It may be a plain number only if they are."""
    length = duration(step) or exact(step)
    if length is None or length <= 0:
        raise InputError(f"{option('step')} must be above 0, such as 20 or 1h, not {shown(step)}; {unit_advice()}")
    if duration(step) is not None:
        return _on_scale(step, times.unit, "step")
    if times.kind is not Kind.NUMBERS:
        raise InputError(f"{option('step', step)} needs a unit, as in {step}s or {step}d; {unit_advice()}")
    return length


def _on_scale(length: object, unit: Fraction | None, keyword: str) -> Fraction:
    """Convert a length of time to the scale of times in which 1 stands for `unit` seconds."""
    seconds = duration(length)
    if seconds is None:
        raise InputError(f"{option(keyword, length)} is no length of time; {unit_advice()}")
    if unit is None:
        cause = f"{option(keyword, length)} is a length of time, but the times are plain numbers"
        raise InputError(f"{cause}; say what they count with {option('time_unit')}, such as {option('time_unit', 's')}")
    return seconds / unit
