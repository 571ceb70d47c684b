"""What the user asked about the times of contacts, and reading when each contact starts and ends."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import TypeAlias

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from knockon._data.arrays import Array, first_true
from knockon._data.columns import ColumnName, cell
from knockon._data.missing import NO_VALUE, as_word, is_among
from knockon._data.times.clocks import clock_format
from knockon._data.times.column import TimeColumn
from knockon._data.times.numbers import is_number
from knockon._data.times.reading import looks_like_time, read_amounts, read_dates_with_clocks, read_times, shown_format
from knockon._data.times.units import DAY, SECOND, named_unit
from knockon._data.times.values import Kind, Moment, Times, in_one_tick
from knockon._support.messages import counted, option, shown
from knockon.errors import InputError

TimeSource: TypeAlias = ColumnName | Iterable[Moment]  # a column, or in Python a value for each row

_NO_TIME = (*NO_VALUE, "nat")


@dataclass(frozen=True)
class Timing:
    """The keywords about times, as `read_network` and `Network.from_edges` take them.

    A `duration` of 0 names no column, and says that contacts have no length.
    """

    time: tuple[TimeSource, ...] = ()
    end: TimeSource | None = None
    duration: TimeSource | None = None
    time_unit: str | None = None
    date_format: str | None = None
    step: object = None
    start: object = None

    def check(self, *, has_conditions: bool = False) -> None:
        """Refuse keywords that do not fit together. Conditions on the rows have their own use for a `date_format`."""
        named_unit(self.time_unit)
        if len(self.time) > 2:
            raise InputError(f"{option('time')} takes one column, or a date and then its time of day")
        if self.end is not None and self.duration is not None:
            raise InputError(f"{option('end')} and {option('duration')} exclude each other")
        needing_times = ["start", "step", "end", "duration", "time_unit", *([] if has_conditions else ["date_format"])]
        for keyword in needing_times:
            if getattr(self, keyword) is not None and not self.time:
                raise InputError(f"{option(keyword)} needs contacts with {option('time')}")

    @property
    def span(self) -> TimeSource | None:
        """The column that says how long each contact lasts, by its end or by its duration."""
        if self.end is not None:
            return self.end
        is_zero = isinstance(self.duration, ColumnName) and str(self.duration) == "0"
        return None if is_zero else self.duration

    @property
    def columns(self) -> tuple[TimeSource, ...]:
        """The columns of `time`, followed by the `span` if there is one."""
        return self.time if self.span is None else (*self.time, self.span)

    @property
    def names(self) -> list[ColumnName]:
        """Those of the `columns` that are given by name or number, and not as values."""
        return [column for column in self.columns if isinstance(column, ColumnName)]


@dataclass(frozen=True)
class ContactTimes:
    """When each contact starts and, if contacts last, when it ends. Both are in the same tick.

    `of_all_rows` also has the rows that met nobody, if there are any. They too show when and how often people looked.
    """

    starts: Times
    ends: Times | None
    of_all_rows: "ContactTimes | None" = None

    def take(self, rows: Array) -> "ContactTimes":
        ends = None if self.ends is None else self.ends.take(rows)
        return ContactTimes(self.starts.take(rows), ends, self.of_all_rows)


@dataclass(frozen=True)
class TimeCells:
    """The cells of the columns that `timing.columns` names. `missing` holds the user's marks for no value."""

    columns: Sequence[TimeColumn]
    timing: Timing
    missing: Sequence[object]

    def take(self, rows: Array) -> "TimeCells":
        return replace(self, columns=[column.take(rows) for column in self.columns])

    def with_shown_format(self) -> "TimeCells":
        """Fix the format of the dates while all the rows are there to show it."""
        date_format = self.timing.date_format or shown_format(self.columns[0])
        return replace(self, timing=replace(self.timing, date_format=date_format))

    def without_time(self, makes_edge: Array) -> Array:
        """Return a mask of the rows whose time the user has marked as missing, and say how many there are.

        Any other row that `makes_edge` and has no time is an error. A number marks no time, since 0 may name nobody
        and still be a time.
        """
        marks = tuple(as_word(mark) for mark in self.missing if mark == "" or not is_number(mark))
        is_skipped = np.zeros(len(self.columns[0]), bool)
        for column in self.columns:
            is_skipped |= _is_marked(column, marks) & makes_edge
        nouns = [*["time"] * len(self.timing.time), "duration" if self.timing.end is None else "end"]
        for noun, column in zip(nouns, self.columns, strict=False):
            if (row := first_true(is_among(column.cells, _NO_TIME) & makes_edge & ~is_skipped)) is not None:
                mark = cell(column.cells, row)
                advice = f"{option('missing', mark if isinstance(mark, str) else '')} leaves such contacts out"
                raise column.origin.error(row, f"the {noun} is missing; {advice}")
        if is_skipped.any():
            self.columns[0].origin.notify(f"left out {counted(int(is_skipped.sum()), 'contact')} without a time")
        return is_skipped

    def read_rows(self, rows: Array, has_source: Array) -> ContactTimes:
        """Read the times of these rows, beside those of all the rows that have a source and a time."""
        is_timed = has_source & ~np.any([is_among(column.cells, _NO_TIME) for column in self.columns], axis=0)
        is_timed[rows] = True
        timed_rows = np.flatnonzero(is_timed)
        of_all_rows = self.take(timed_rows).read()
        return replace(of_all_rows.take(np.searchsorted(timed_rows, rows)), of_all_rows=of_all_rows)

    def read(self) -> ContactTimes:
        timing = self.timing
        first, last = self.columns[0], self.columns[-1]
        unit = named_unit(timing.time_unit)
        if len(timing.time) == 2:
            starts = read_dates_with_clocks(first, self.columns[1], timing.date_format)
        else:
            starts = read_times(first, timing.date_format)
            if starts.kind is Kind.CLOCKS and timing.date_format is None:
                _refuse_midnight(starts, first)
        if unit is not None and starts.kind is Kind.NUMBERS:
            starts = replace(starts, unit=unit)
        elif unit is not None and (timing.span is None or timing.end is not None):
            cause = f"{option('time_unit')} says what plain numbers count, but the times are not plain numbers"
            raise first.origin.error(None, f"{cause}; leave it out")
        if timing.span is None or not len(first):
            return ContactTimes(starts, None)
        if timing.end is not None:
            return _with_ends(starts, last, timing.date_format)
        return _with_durations(starts, last, unit)


def _is_marked(column: TimeColumn, marks: tuple[str, ...]) -> Array:
    """Return a mask of the cells that hold one of the marks. The mark "" stands for None, NaN and NaT as well."""
    if not marks:
        return np.zeros(len(column), bool)
    return np.asarray(pc.is_in(pc.utf8_lower(column.texts), pa.array(marks)))


def _refuse_midnight(clocks: Times, column: TimeColumn) -> None:
    """Raise an error if times of day are listed in order, except that they fall back by over half a day."""
    gaps = np.diff(clocks.ticks)
    day = int(DAY / clocks.tick)
    falls = gaps < 0
    is_of_one_day = clocks.ticks.max() < day and looks_like_time(column.texts[0].as_py())
    if is_of_one_day and falls.any() and (gaps[falls] < -day // 2).all():
        one_day = option("date_format", clock_format(column.texts[0].as_py()))
        advice = f"name a column of dates with a further {option('time')}, or pass {one_day} if all are on one day"
        raise column.error(int(falls.argmax()) + 1, f"seems to be on the next day; {advice}")


def _with_ends(starts: Times, column: TimeColumn, date_format: str | None) -> ContactTimes:
    """Read the ends of the contacts. Beside a date, a time of day is the first such time from the start on."""
    if starts.kind is Kind.NUMBERS:
        ends = read_amounts(column)
    else:
        ends = read_times(column, date_format or starts.date_format)  # the starts settle any doubt about the format
    starts, ends = in_one_tick(starts, ends)
    if starts.are_dates and ends.kind is Kind.CLOCKS:
        lengths = (ends.ticks - starts.local) % int(DAY / starts.tick)
        ends = replace(starts, ticks=starts.ticks + lengths, are_months=False)
    if ends.kind is not starts.kind:
        raise column.error(0, f"is an end, and must be {starts.kind.value}, as the start is")
    if (ends.offsets is None) != (starts.offsets is None):
        raise column.error(0, "is an end, and must have a zone if the start has one, and none otherwise")
    if (row := first_true(ends.ticks < starts.ticks)) is not None:
        advice = f"if column {column.name!r} holds lengths, name it with {option('duration')}"
        raise column.error(row, f"ends its contact before the start; {advice}")
    return ContactTimes(starts, ends)


def _with_durations(starts: Times, column: TimeColumn, unit: Fraction | None) -> ContactTimes:
    """Read how long the contacts last, and add that to their starts."""

    def no_length(row: int, _: str = "") -> InputError:
        cause = f"the duration {shown(cell(column.cells, row))} is no length of time like the others, or is below 0"
        return column.origin.error(row, f"{cause}; write them all like 90, like 90min or like 1:30:00")

    lengths = read_amounts(replace(column, blame=no_length))
    if lengths.are_dates:
        raise column.error(0, f"is a date and no length; name column {column.name!r} with {option('end')}")
    if (row := first_true(lengths.ticks < 0)) is not None:
        raise no_length(row)
    scale = _scale(starts, lengths.unit or unit, column)
    starts, lengths = in_one_tick(starts, replace(lengths, tick=lengths.tick * scale))
    return ContactTimes(starts, replace(starts, ticks=starts.ticks + lengths.ticks, are_months=False))


def _scale(starts: Times, unit: Fraction | None, column: TimeColumn) -> Fraction:
    """Return what a duration of 1, which is `unit` seconds, comes to on the scale of the starts.

    Durations of no known unit count as plain starts do, unless those count days or the like, which few contacts last.
    """
    if unit is not None and starts.unit is not None:
        return unit / starts.unit
    if unit is None and starts.kind is Kind.NUMBERS and starts.unit in (None, SECOND):
        return Fraction(1)
    if unit is not None:
        cause = f"column {column.name!r} holds lengths of time, but the times are plain numbers"
        raise column.origin.error(None, f"{cause}; say what they count with {option('time_unit')}")
    advice = (
        f"give its unit in the heading, as in duration_min, or that of all plain numbers with {option('time_unit')}"
    )
    raise column.origin.error(None, f"nothing shows what column {column.name!r} counts; {advice}")
