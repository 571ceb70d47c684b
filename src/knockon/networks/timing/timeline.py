"""From times to rounds and back, and lengths of time as the user gives them."""

import math
import re
from contextlib import suppress
from dataclasses import dataclass
from datetime import timedelta
from fractions import Fraction
from typing import TypeAlias

import numpy as np
import pyarrow as pa

from knockon._data.accepted import Number
from knockon._data.arrays import Array, Int64s
from knockon._data.columns import as_time_column
from knockon._data.decimals import exact
from knockon._data.origin import UNNUMBERED
from knockon._data.results import Estimates, ResultColumn
from knockon._data.times import MICROSECOND, Times, parse_times
from knockon._support.messages import option, shown
from knockon.errors import InputError, notify

Length: TypeAlias = Number | timedelta | np.timedelta64

_SECONDS: dict[str, Fraction | int] = {"ms": Fraction(1, 1000), "s": 1, "min": 60, "h": 3600, "d": 86_400, "w": 604_800}
_WITH_UNIT = re.compile(r"(.*?) *(ms|s|min|h|d|w)")
_LATEST_SECOND = 10**11  # since 1970, in the year 5138; a later time is more likely in milliseconds
_MOST_TICKS = 2**62
_MOST_ROUNDS = 2**53  # a float still tells each from the next


def duration(given: object) -> Fraction | None:
    """Return the seconds in a timedelta or in text such as "8h", or None if the value has no unit of time."""
    if isinstance(given, timedelta | np.timedelta64):
        return int(np.timedelta64(given, "us").astype(np.int64)) * MICROSECOND
    match = _WITH_UNIT.fullmatch(given.strip().lower()) if isinstance(given, str) else None
    if match is None:
        return None
    amount = exact(match[1])
    return None if amount is None else amount * _SECONDS[match[2]]


def unit_advice() -> str:
    return f"a length of time is a number and one of {', '.join(_SECONDS)}"


@dataclass(frozen=True)
class Timeline:
    """The way in which time is cut into rounds of equal length.

    Round r holds the contacts from start + (r - 1) × step up to start + r × step. Dates count seconds from 1970.
    """

    start: Fraction
    step: Fraction
    are_dates: bool
    is_step_chosen: bool = True  # by the user, or by the column, whose own unit it is
    unit: Fraction | None = None  # the seconds that 1 stands for in `start` and `step`, if that is known

    @classmethod
    def of(cls, times: Times, step: object, start: object) -> "Timeline":
        """Make the timeline for these times, with the user's `step` and `start` if they are given.

        By default it starts with the first contact, and its step is the longest that loses no order.
        """
        earliest = int(times.ticks.min()) if len(times.ticks) else 0
        first = earliest * times.tick if start is None else moment(times, start, "start")
        unit = Fraction(1) if times.are_dates else None
        if step is None:
            own_step = Fraction(_SECONDS["d"] if times.are_dates else 1)
            longest = int(np.gcd.reduce(times.ticks - earliest)) * times.tick or own_step
            return cls(first, longest, times.are_dates, longest == own_step, unit)
        length = duration(step) or exact(step)
        if length is None or length <= 0:
            raise InputError(f"{option('step')} must be above 0, such as 20 or 1h, not {shown(step)}; {unit_advice()}")
        timeline = cls(first, length, times.are_dates, True, unit)
        timeline.check_unit(step, (int(times.ticks.max(initial=earliest)) - earliest) * times.tick)
        return timeline

    def require_step(self, keyword: str) -> None:
        """Raise an error unless the step is chosen, because what was given as `keyword` depends on it."""
        if not self.is_step_chosen:
            cause = f"with {option(keyword)}, the answer depends on how long a round is"
            advice = f"say so with {option('step')}; the longest that loses no order is {self.step_in_words}"
            raise InputError(f"{cause}; {advice}")

    def in_rounds(self, length: object, keyword: str) -> Fraction:
        """Convert a length of time such as "8h", which was given as `keyword`, to a number of rounds."""
        seconds = duration(length)
        if seconds is None:
            raise InputError(f"{option(keyword, length)} is no length of time; {unit_advice()}")
        if self.unit is None:
            cause = f"{option(keyword, length)} is a length of time, but the times are plain numbers"
            raise InputError(f"{cause}; say what they count with {option('time_unit')}")
        return seconds / self.unit / self.step

    def rounds(self, times: Times) -> Int64s:
        """Return the round that each time falls in, which is 0 or less for a time before the start."""
        start, step = self.start / times.tick, self.step / times.tick
        finer = math.lcm(start.denominator, step.denominator)
        largest = max(int(times.ticks.max(initial=0)), -int(times.ticks.min(initial=0)), math.ceil(abs(start) + step))
        if largest * finer >= _MOST_TICKS:
            raise InputError(f"the times, {option('start')} and {option('step')} have too many digits; round them")
        rounds = times.ticks * finer
        rounds -= int((start - step) * finer)
        rounds //= int(step * finer)
        if rounds.max(initial=0) > _MOST_ROUNDS:
            raise InputError(f"the times make over {_MOST_ROUNDS:.0e} rounds; give a longer {option('step')}")
        return rounds

    def times(self, rounds: Array) -> pa.Array:
        """Return the time at which each round begins, or null for -1 and NaN. Round 0 begins with round 1."""
        is_never = ~(rounds >= 0)
        steps = np.where(is_never, 0, np.maximum(rounds - 1, 0))
        if self.are_dates:
            ticks = int(self.start / MICROSECOND) + (steps * int(self.step / MICROSECOND)).astype(np.int64)
            moments = pa.array(ticks, pa.timestamp("us"), mask=is_never)
            are_whole_days = self.start % _SECONDS["d"] == 0 and self.step % _SECONDS["d"] == 0
            if steps.dtype.kind == "i" and are_whole_days:
                return moments.cast(pa.date32())
            return moments if self.start % 1 or self.step % 1 else moments.cast(pa.timestamp("s"), safe=False)
        parts = math.lcm(self.start.denominator, self.step.denominator)
        whole = int(self.start * parts) + steps * int(self.step * parts)
        return pa.array(whole if parts == 1 else whole / parts, mask=is_never)

    def mean_times(self, rounds: Estimates) -> ResultColumn:
        """Convert estimated mean rounds to times. Numbers keep their margins of error, and dates have none."""
        times = self.times(rounds.values)
        return times if self.are_dates else Estimates(np.asarray(times), rounds.margins * float(self.step))

    def check_unit(self, given: object, span: Fraction) -> None:
        """Warn if the times are plain numbers that do not seem to be seconds, though `given` is a length like "1h".

        Beside such a length, they count as seconds. `span` is the time from the first contact to the last.
        """
        seconds = duration(given)
        if seconds is None or self.are_dates:
            return
        if self.start > _LATEST_SECOND:
            notify(f"beside {given}, the times count as seconds, though they look like milliseconds")
        elif seconds > span:
            notify(f"beside {given}, the times count as seconds, so all the contacts take less; give a plain number")

    @property
    def step_in_words(self) -> str:
        step = f"{float(self.step):g}"
        if self.are_dates:
            unit = next((unit for unit in reversed(_SECONDS) if not self.step % _SECONDS[unit]), "s")
            step = f"{float(self.step / _SECONDS[unit]):g}{unit}"
        return step

    @property
    def in_words(self) -> str:
        return f"rounds of {self.step_in_words} from {self.times(np.array([1]))[0]}"


def moment(times: Times, given: object, keyword: str) -> Fraction:
    """Parse a point in time that was given as `keyword`. It must be a date if `times` are, and else a number."""
    if not times.are_dates and (number := exact(given)) is not None:
        return number
    column = as_time_column(np.array([given]) if isinstance(given, np.datetime64) else [given])
    with suppress(InputError):
        parsed = parse_times(column, UNNUMBERED)
        if parsed.are_dates and times.are_dates:
            return int(parsed.ticks[0]) * parsed.tick
    kind = "a date such as 2024-01-31 09:30" if times.are_dates else "a number"
    raise InputError(f"{option(keyword)} must be {kind}, as the times are, not {shown(given)}")
