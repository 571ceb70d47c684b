"""From times of adoption to equal periods."""

import re
from dataclasses import dataclass

import numpy as np
import pyarrow as pa

from knockon._data.arrays import Array, Int64s
from knockon._data.origin import UNNUMBERED
from knockon._data.times import Times, parse_times
from knockon._support.messages import option
from knockon.errors import InputError, notify
from knockon.networks.timing.timeline import Timeline, moment

_MOST_PERIODS = 10_000  # more mean that the times are exact ones, with no periods in them
_MONTHS_OR_YEARS = re.compile(r"([1-9]\d*) *(mo|y)")
_UNITS = {"mo": "M", "y": "Y"}  # as NumPy calls them
_YEAR_AND_MONTH = re.compile(r"(19|20)\d\d(0[1-9]|1[0-2]|\.(0[1-9]|1[12]?))")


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
    def of(cls, adopted: pa.Array, step: object, until: object, date_format: str | None) -> "AdoptionPeriods":
        """Cut the times `adopted`, which are null for never, into periods of length `step`.

        By default, the step is the longest that loses no order. The period that holds `until` is the last to be fitted.
        """
        known = adopted.drop_null()
        if date_format is None and all(_YEAR_AND_MONTH.fullmatch(str(time)) for time in known.unique()):
            formats = f"{option('date_format', '%Y%m')}, or '%Y.%m', or 'number'"
            raise InputError(f"times such as {known[0]} may be months or numbers; pass {formats}")
        times = parse_times(pa.chunked_array([known]), UNNUMBERED)
        if times.remark:
            notify(times.remark)
        end = times.ticks.max() if until is None else int(moment(times, until, "until") // times.tick)
        with_end = Times(np.append(times.ticks, end), times.tick, times.are_dates)
        numbers, starts = _by_calendar(times, with_end, step) or _by_length(times, with_end, step)
        of_node = np.full(len(adopted), -1)
        of_node[np.asarray(adopted.is_valid())] = numbers[:-1]
        periods = cls(of_node, starts, int(numbers[-1]))

        if not periods.last:
            raise InputError("all adoptions are in one period, so there is nothing to learn about what followed what")
        if until is not None and not 0 < periods.last_fitted < periods.last:
            between = f"after the first period, {starts[0]}, and before the last, {starts[-1]}"
            raise InputError(f"{option('until')} must be {between}, to leave some to fit and some to forecast")
        return periods


def _by_calendar(times: Times, placed: Times, step: object) -> tuple[Int64s, pa.Array] | None:
    """Cut `times` into calendar months or years, whose lengths vary. Return None if the periods are neither.

    Otherwise it returns the period of each of the `placed` times, and the date on which each period starts.
    """
    asked = _MONTHS_OR_YEARS.fullmatch(str(step).strip().lower())
    if asked and not times.are_dates:
        raise InputError(f"{option('step', step)} needs dates, but the times are numbers")
    if not times.are_dates or (step is not None and not asked):
        return None
    unit = _UNITS[asked[2] if asked else "mo"]
    rounded = f"datetime64[{unit}]"
    moments = times.ticks.astype("datetime64[us]")
    if not asked and (moments.astype(rounded) != moments).any():
        return None
    first = moments.min().astype(rounded)
    elapsed = (placed.ticks.astype("datetime64[us]").astype(rounded) - first).astype(np.int64)
    length = int(asked[1]) if asked else max(int(np.gcd.reduce(elapsed[:-1])), 1)
    numbers = elapsed // length
    starts = first + (length * _all_periods(numbers)).astype(f"timedelta64[{unit}]")
    return numbers, pa.array(starts.astype("datetime64[D]"))


def _by_length(times: Times, placed: Times, step: object) -> tuple[Int64s, pa.Array]:
    """Cut `times` into periods of one length. Return the period of each `placed` time, and each period's start."""
    timeline = Timeline.of(times, step, None)
    numbers = timeline.rounds(placed) - 1
    return numbers, timeline.times(_all_periods(numbers) + 1)


def _all_periods(numbers: Int64s) -> Array:
    """Return 0, 1, 2 and so on up to the last period of an adoption, or raise an error if that is too many.

    The last of `numbers` is no adoption, but marks where the fit ends.
    """
    count = int(numbers[:-1].max()) + 1
    if count > _MOST_PERIODS:
        raise InputError(f"the times make {count:,} periods; give a longer {option('step')}, such as 1mo for dates")
    return np.arange(count)
