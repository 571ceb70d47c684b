"""Values among times that are more likely codes for never, such as 0 among years or 99 among waves."""

from collections.abc import Collection

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from knockon._data.arrays import Array, first_true
from knockon._data.missing import whole_ids
from knockon._data.times.column import TimeColumn
from knockon._data.times.numbers import is_number
from knockon._data.times.reading import read_times
from knockon.errors import InputError

_NUMBER_CODE = r"^(0|-[178]|-?9+|-?9+[78]|-?88+|-?77+)$"  # as surveys and statistics packages use them
_DATE_CODE = r"^(9999-|2999-|2099-12-31|0001-01-01|1899-12-3[01]|1900-01-01|1970-01-01)|[/.-]9999$"
_FAR = 3  # times the widest gap among the real times


def first_code(column: TimeColumn, date_format: str | None, real_times: Collection[str] = ()) -> int | None:
    """Return the first row whose value is a usual code and stands apart from the other times, or None.

    A negative code stands apart if no other time is negative. The `real_times` are above suspicion.
    """
    texts = whole_ids(column.texts)
    suspects = pc.unique(texts.filter(pc.match_substring_regex(texts, f"{_NUMBER_CODE}|{_DATE_CODE}"))).to_pylist()
    suspects = [text for text in suspects if text not in real_times]
    is_suspect = np.asarray(pc.is_in(texts, pa.array(suspects, pa.string())))
    if is_suspect.all() or not is_suspect.any():
        return None
    try:
        others = read_times(column.take(np.flatnonzero(~is_suspect)), date_format, only_order=True)
    except InputError:
        return None  # the caller meets the same fault, and words it better
    real = np.unique(others.ticks) * float(others.tick)
    if others.are_dates:
        codes = [text for text in suspects if is_number(text) or _is_far_date(text, real)]
    else:
        numbers = {text: float(text) for text in suspects if is_number(text)}
        codes = [text for text, number in numbers.items() if _is_lone_negative(number, real) or _is_far(number, real)]
    return first_true(np.asarray(pc.is_in(texts, pa.array(codes, pa.string()))))


def _is_lone_negative(number: float, real: Array) -> bool:
    return bool(number < 0 <= real[0])


def _is_far(number: float, real: Array) -> bool:
    return bool(max(real[0] - number, number - real[-1]) > _FAR * _widest_gap(real))


def _widest_gap(real: Array) -> float:
    """Return the widest gap between these times. Two or three times say little, so the gap is at least 1."""
    return float(np.diff(real).max(initial=1))


def _is_far_date(text: str, real: Array) -> bool:
    """Tell whether a date that programs use for "none" is a code here. Only the first day of 1970 may well be real."""
    return not text.startswith("1970") or _is_far(0, real)
