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
from knockon.networks.observed.adoption_times import Adoptions
from knockon.networks.timing.timeline import Timeline

_MOST_PERIODS = 10_000  # more mean that the times are exact ones, with no periods in them


@dataclass(frozen=True)
class AdoptionPeriods:
    """Times of adoption, cut into equal periods. Period 0 holds the first adoption.

    `of_node` is the period in which each node adopted, or -1 for never. `starts` says when each period begins. The
    periods after `last_fitted` are left for the forecast.
    """

    of_node: Int64s
    starts: pa.Array
    last_fitted: int

    @property
    def last(self) -> int:
        return len(self.starts) - 1

    @classmethod
    def of(cls, adoptions: Adoptions, step: object, until: object, time_unit: str | None) -> "AdoptionPeriods":
        """Cut the times of adoption into periods of length `step`.

        By default, the step is the longest that loses no order. The period that holds `until` is the last to be fitted.
        """
        times = _on_own_scale(adoptions.times, time_unit)
        timeline = Timeline.of(times, step, None)
        numbers = timeline.rounds(times) - 1
        count = int(numbers.max()) + 1
        if count == 1:
            raise InputError("all adoptions are in one period, so there is nothing to learn about what followed what")
        if count > _MOST_PERIODS:
            raise InputError(f"the times make {count:,} periods; give a longer {option('step')}, such as 1mo for dates")
        starts = timeline.times(np.arange(count) + 1)

        last_fitted = count - 1
        if until is not None:
            last_fitted = int(timeline.rounds(read_one(until, times, option("until")))[0]) - 1
            if not 0 < last_fitted < count - 1:
                between = f"after the first period, {starts[0]}, and before the last, {starts[-1]}"
                raise InputError(f"{option('until')} must be {between}, to leave some to fit and some to forecast")
        return cls(adoptions.by_node(numbers), starts, last_fitted)


def _on_own_scale(times: Times, time_unit: str | None) -> Times:
    """Give plain numbers the user's unit, and take dates as months if each is the first of one."""
    if (unit := named_unit(time_unit)) is not None:
        if times.kind is not Kind.NUMBERS:
            raise InputError(f"{option('time_unit')} says what plain numbers count, but the times are not such numbers")
        return replace(times, unit=unit)
    return replace(times, are_months=times.are_dates and bool(times.open_months().all()))
