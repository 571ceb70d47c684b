"""Observed times of adoption, which may be numbers or dates."""

import re
from collections.abc import Callable
from datetime import UTC, date, datetime, time
from functools import partial

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from knockon._arguments import option
from knockon._data.accepted import Nodes
from knockon._data.arrays import Array, Ids, first_true
from knockon._data.columns import as_column, to_list
from knockon._data.decimals import LARGEST_SUM, exact, to_floats
from knockon._data.frame import NO_VALUE
from knockon.networks.node_columns import NodeColumn

_NEVER = (*NO_VALUE, "never", "inf", "nat")
_NUMBER = re.compile(r"[-+]?[\d\s']*([.,]\d*)?(e[-+]?\d+)?|\d{1,3}(,\d{3})+(\.\d*)?")
_CLOCKS = ("", " %H:%M", " %H:%M:%S", " %I:%M %p", " %I:%M:%S %p")
# Beside ISO 8601. A whole column must fit one of these, and all that it fits must agree.
_CALENDARS = (
    *(mark.join(order) for mark in "/-" for year in ("%Y", "%y") for order in (("%d", "%m", year), ("%m", "%d", year))),
    *("%d.%m.%Y", "%d.%m.%y", "%Y/%m/%d", "%Y.%m.%d", "%Y-%m", "%Y/%m", "%m/%Y"),
    *("%d %b %Y", "%d %B %Y", "%d-%b-%Y", "%d-%b-%y", "%b %d, %Y", "%B %d, %Y", "%b %Y", "%B %Y"),
)
_FORMATS = [calendar + clock for calendar in _CALENDARS for clock in _CLOCKS]


def adoption_times(column: NodeColumn, never: Nodes, date_format: str | None) -> tuple[pa.Array, Ids]:
    """Each node's time, or null; and the rank of that time among the distinct ones, or -1."""
    cells = to_list(column.cells)
    rows = _rows_with_time(cells, never)
    if not len(rows):
        raise column.frame.origin.error(None, f"nobody has a time in {option('adopted')}")
    filled = NodeColumn(column.keyword, column.labels, column.nodes[rows], column.frame.take(rows), column.index)
    values = [cells[row] for row in rows]
    times = _numbers(filled) if _is_number(values[0]) and date_format is None else _dates(filled, values, date_format)
    ranks = pc.rank(times, tiebreaker="dense").to_numpy().astype(np.int32)
    places = filled.for_all(np.arange(len(rows)), absent=-1)
    return times.take(pa.array(places, mask=places < 0)), filled.for_all(ranks, absent=-1)


def _rows_with_time(cells: list[object], never: Nodes) -> Array:
    def key(value: object) -> object:
        number = exact(value)
        return str(value).strip().lower() if number is None else number

    nevers = {*_NEVER, *map(key, to_list(as_column(never)))}
    return np.flatnonzero([key(value) not in nevers for value in cells])


def _is_number(value: object) -> bool:
    return not isinstance(value, date) and _NUMBER.fullmatch(str(value).strip().lower()) is not None


def _numbers(column: NodeColumn) -> pa.Array:
    if (row := first_true(np.array([not _is_number(value) for value in to_list(column.cells)]))) is not None:
        raise column.error(row, f"is not a number, as the first time is; if it means never, see {option('never')}")
    numbers, _ = column.frame.numbers(column.index, "time")
    floats = to_floats(numbers.digits, numbers.exponents)
    if (numbers.exponents >= 0).all() and (np.abs(floats) < LARGEST_SUM).all():
        return pa.array(numbers.digits * 10 ** numbers.exponents.astype(np.int64))
    return pa.array(floats)


def _dates(column: NodeColumn, values: list[object], date_format: str | None) -> pa.Array:
    texts = list(dict.fromkeys(str(value).strip() for value in values if not isinstance(value, date)))
    moments = _parsed(column, values, texts, date_format)
    read = [_moment(value if isinstance(value, date) else moments[str(value).strip()]) for value in values]
    if all(moment.time() == time.min for moment in read):
        return pa.array([moment.date() for moment in read])
    return pa.array(read, pa.timestamp("us" if any(moment.microsecond for moment in read) else "s"))


def _moment(value: date) -> datetime:
    """Without a zone: in UTC, if it had one."""
    if not isinstance(value, datetime):
        return datetime.combine(value, time.min)
    return value if value.tzinfo is None else value.astimezone(UTC).replace(tzinfo=None)


def _parsed(column: NodeColumn, values: list[object], texts: list[str], date_format: str | None) -> dict[str, datetime]:
    """The distinct texts as moments, in the one way that they can all be read."""

    def row_of(text: str) -> int:
        return next(row for row, value in enumerate(values) if str(value).strip() == text)

    formats = _FORMATS if date_format is None else [date_format]
    readings = {name: _read(texts, partial(_strptime, name)) for name in formats}
    if date_format is None and len(iso := _read(texts, datetime.fromisoformat)) >= max(map(len, readings.values())):
        readings = {"ISO 8601": iso}
    longest = max(readings.values(), key=len)
    if len(longest) < len(texts):
        advice = f"write it like 2024-01-31, or see {option('date_format')} and {option('never')}"
        raise column.error(row_of(texts[len(longest)]), f"is no number, nor a date like the others; {advice}")
    fitting = {name: moments for name, moments in readings.items() if len(moments) == len(texts)}
    for moments in fitting.values():
        if (at := first_true(np.array(moments) != np.array(longest))) is not None:
            choices = " or ".join(option("date_format", name) for name in fitting)
            raise column.error(row_of(texts[at]), f"may have the day or the month first; pass {choices}")
    return dict(zip(texts, longest, strict=True))


def _strptime(date_format: str, text: str) -> datetime:
    return datetime.strptime(text, date_format)


def _read(texts: list[str], parse: Callable[[str], datetime]) -> list[datetime]:
    """As many as can be parsed, from the first on."""
    moments = []
    for text in texts:
        try:
            moments.append(parse(text))
        except ValueError:
            break
    return moments
