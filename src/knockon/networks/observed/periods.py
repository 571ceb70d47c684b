"""From times of adoption to equal periods."""

from dataclasses import dataclass, replace

import numpy as np
import pyarrow as pa

from knockon._data.arrays import Int64s
from knockon._data.times.reading import read_one
from knockon._data.times.units import named_unit
from knockon._data.times.values import Kind, Times
from knockon._support.messages import option
from knockon.errors import InputError
from knockon.networks.timing.timeline import Timeline

_MOST_PERIODS = 10_000  # more mean that the times are exact ones, with no periods in them


@dataclass(frozen=True)
class StudyPeriods:
    """The equal periods of a study, from period 0 with the first adoption.

    `starts` says when each begins, and `length` how long they are, unless that is the times' own unit. The periods
    after `last_fitted` are left for the forecast. Unless the user named an end, it is the last adoption.
    """

    starts: pa.Array
    length: str
    last_fitted: int
    is_end_named: bool

    @property
    def last(self) -> int:
        return len(self.starts) - 1


def cut_into_periods(times: Times, step: object, until: object, time_unit: str | None) -> tuple[StudyPeriods, Int64s]:
    """Cut times of adoption into periods of length `step`, and also return the period of each time.

    By default, the step is the longest that loses no order. The period that holds `until` is the last to be fitted.
    """
    times = _on_own_scale(times, time_unit)
    timeline = Timeline.of(times, step, None)
    periods = timeline.rounds(times) - 1
    last_fitted = last_adoption = int(periods.max())
    if last_adoption == 0:
        raise InputError("all adoptions are in one period, so there is nothing to learn about what followed what")
    if until is not None:
        last_fitted = int(timeline.rounds(read_one(until, times, option("until")))[0]) - 1
    if last_fitted < 1:
        first = timeline.times(np.array([1]))[0]
        raise InputError(f"{option('until')} must be after the first period, {first}, to leave some to fit")
    count = max(last_adoption, last_fitted) + 1
    if count > _MOST_PERIODS:
        raise InputError(f"the times make {count:,} periods; give a longer {option('step')}, such as 1mo for dates")
    length = "" if timeline.step_in_words == "1" else timeline.step_in_words
    return StudyPeriods(timeline.times(np.arange(count) + 1), length, last_fitted, until is not None), periods


def _on_own_scale(times: Times, time_unit: str | None) -> Times:
    """Give plain numbers the user's unit, and take dates as months if each is the first of one."""
    if (unit := named_unit(time_unit)) is not None:
        if times.kind is not Kind.NUMBERS:
            raise InputError(f"{option('time_unit')} says what plain numbers count, but the times are not such numbers")
        return replace(times, unit=unit)
    return replace(times, are_months=times.are_dates and bool(times.open_months().all()))
