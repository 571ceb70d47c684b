"""Times that have been read, as whole numbers of a common tick."""

import math
from dataclasses import dataclass, replace
from datetime import date, time, timedelta
from enum import Enum
from fractions import Fraction
from typing import TypeAlias

import numpy as np
import pyarrow as pa

from knockon._data.accepted import Number
from knockon._data.arrays import Array, Int64s
from knockon._data.times.units import DAY, MICROSECOND
from knockon.errors import InputError

Moment: TypeAlias = Number | date | time | timedelta | np.datetime64

MOST_TICKS = 2**62  # the sum of two such times still fits 64 bits


class Kind(Enum):
    """What a column of times holds. The value describes one such time, for a message."""

    NUMBERS = "a number"
    DATES = "a date such as 2024-01-31 09:30"
    CLOCKS = "a time of day such as 09:30, or a length such as 2h"


@dataclass(frozen=True)
class Times:
    """A column of times, each a whole number of `tick`s.

    Dates count seconds from 1970, in UTC if they have a zone. Times of day and lengths of time count seconds from 0.
    """

    ticks: Int64s
    tick: Fraction
    kind: Kind
    unit: Fraction | None = Fraction(1)  # the seconds that a time of 1 stands for, if that is known
    offsets: Int64s | None = None  # the ticks by which each time's zone is ahead of UTC
    are_months: bool = False  # the dates were written without a day
    date_format: str | None = None  # how the dates were written, unless that is ISO 8601 or in words
    remark: str = ""  # how the times were read, if that could surprise the user

    @property
    def are_dates(self) -> bool:
        return self.kind is Kind.DATES

    @property
    def local(self) -> Int64s:
        """The ticks as the clocks showed them, each in its own zone."""
        return self.ticks if self.offsets is None else self.ticks + self.offsets

    @property
    def are_whole_days(self) -> bool:
        return self.are_dates and not (self.local % int(DAY / self.tick)).any()

    @property
    def are_whole_numbers(self) -> bool:
        return self.kind is Kind.NUMBERS and int(np.gcd.reduce(self.ticks)) * self.tick % 1 == 0

    def days(self) -> Int64s:
        """Return the day of each date in its own zone, counted from 1 January 1970."""
        return self.local // int(DAY / self.tick)

    def months(self) -> Int64s:
        """Return the month of each date in its own zone, counted from January 1970."""
        return self.days().astype("datetime64[D]").astype("datetime64[M]").astype(np.int64)

    def open_months(self) -> Array:
        """Return a mask of the dates that are the very start of a month."""
        is_first: Array = self.months() != self.moved(-1).months()
        return is_first

    def moved(self, ticks: int) -> "Times":
        return replace(self, ticks=self.ticks + ticks)

    def ranks(self) -> Array:
        """Return the place of each time among the distinct ones, counted from 1."""
        return np.unique(self.ticks, return_inverse=True)[1].astype(np.int32) + 1

    def take(self, rows: Array) -> "Times":
        return replace(self, ticks=self.ticks[rows], offsets=None if self.offsets is None else self.offsets[rows])

    def in_ticks_of(self, tick: Fraction) -> "Times":
        """Express the same times in a finer tick, which must divide the present one."""
        factor = int(self.tick / tick)
        if factor == 1:
            return self
        if int(np.abs(self.ticks).max(initial=1)) * factor >= MOST_TICKS:
            raise InputError("the times have too many digits; round them")
        offsets = None if self.offsets is None else self.offsets * factor
        return replace(self, ticks=self.ticks * factor, tick=tick, offsets=offsets)

    def to_arrow(self) -> pa.Array:
        """Convert the times to a column of a result: numbers, seconds, dates or timestamps."""
        if not self.are_dates:
            if not (self.ticks % self.tick.denominator).any() and self.tick <= 1:
                return pa.array(self.ticks // self.tick.denominator * self.tick.numerator)
            return pa.array(self.ticks * float(self.tick.numerator) / float(self.tick.denominator))
        if self.are_whole_days:
            return pa.array(self.days().astype("datetime64[D]"))
        microseconds = self.ticks // int(MICROSECOND / self.tick)
        stamps = pa.array(microseconds, pa.timestamp("us"))
        return stamps if (microseconds % MICROSECOND.denominator).any() else stamps.cast(pa.timestamp("s"))


def common_divisor(*lengths: Fraction) -> Fraction:
    """Return the longest length of which each of these is a whole multiple."""
    parts = math.lcm(*(length.denominator for length in lengths))
    return Fraction(math.gcd(*(int(length * parts) for length in lengths)), parts)


def in_one_tick(first: Times, second: Times) -> tuple[Times, Times]:
    """Express two columns of times in the same tick, so that their ticks can be compared and added."""
    tick = common_divisor(first.tick, second.tick)
    return first.in_ticks_of(tick), second.in_ticks_of(tick)
