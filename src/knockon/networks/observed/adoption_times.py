"""Observed times of adoption, which may be numbers or dates."""

import re
from collections.abc import Mapping
from datetime import date

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from knockon._data.accepted import Nodes
from knockon._data.arrays import Array, Ids, first_true
from knockon._data.columns import as_column, to_list
from knockon._data.dates import parse_dates
from knockon._data.decimals import LARGEST_SUM, exact, to_floats
from knockon._data.missing import NO_VALUE, as_word
from knockon._support.messages import option
from knockon.errors import InputError, notify
from knockon.networks.labelled import LabelledGraph
from knockon.networks.node_columns import NO, YES, ByNode, NodeColumn, node_column

_NEVER = (*NO_VALUE, "never", "inf", "nat")
_NUMBER = re.compile(r"[-+]?[\d\s']*([.,]\d*)?(e[-+]?\d+)?|\d{1,3}(,\d{3})+(\.\d*)?")

_AS_NUMBERS = "number"  # the `date_format` that says that the times are no dates
_FEW_ZEROS = 10  # so many may well have adopted at time 0, in a small example that ends at time 1
_DAY, _MONTH, _YEAR = r"(?P<day>[0-3]?\d)", r"(?P<month>0[1-9]|1[0-2])", r"(?P<year>(19|20)\d\d)"
_SHORT_MONTH = r"(?P<month>0?[1-9]|1[0-2])"
# Dates that pass for numbers, but may sort otherwise. Padded ones with the year first, such as 2023.09, sort alike.
_LIKE_NUMBERS = {
    "%m.%Y": rf"{_SHORT_MONTH}\.(?P<year>19\d\d?|20?|20\d\d?)",  # a spreadsheet shortens 1.2020 to 1.202
    "%m.%y": rf"{_MONTH}\.(?P<year>\d\d)",
    "%Y.%m": rf"{_YEAR}\.(?P<month>[1-9]|1[0-2])",
    "%m%Y": _SHORT_MONTH + _YEAR,
    "%d%m%Y": _DAY + _MONTH + _YEAR,
    "%m%d%Y": rf"{_SHORT_MONTH}(?P<day>[0-3]\d){_YEAR}",
}
_SIGN_OF_A_DATE = re.compile(r"^0\d|\d{4}")  # without one, 10.25 and 11.50 are plainly numbers


def observed_adoptions(
    network: LabelledGraph, adopted: ByNode, never: Nodes, date_format: str | None
) -> tuple[pa.Array, Ids, Ids]:
    """Read when each node adopted, from the argument `adopted`.

    Returns each node's time or null; the rank of that time among the distinct ones, or -1; and the ids of the nodes
    that have no row in the table of times.
    """
    if network.graph.contacts is not None:
        raise InputError(f"here neighbours count whenever they met; read the network without {option('time')}")
    column = node_column(network, adopted, "adopted")
    listed = network.everyone() if isinstance(adopted, Mapping) else column.nodes  # a mapping may hold just adopters
    return *_times_and_ranks(column, never, date_format), np.setdiff1d(network.everyone(), listed)


def _times_and_ranks(column: NodeColumn, never: Nodes, date_format: str | None) -> tuple[pa.Array, Ids]:
    """Return each node's time of adoption or null, and the rank of that time among the distinct ones or -1."""
    cells = to_list(column.cells)
    nevers = {_key(str(word)) for word in to_list(as_column(never))}
    texts = list(map(str, cells))
    keys = {text: _key(text) for text in set(texts)}  # a long column repeats a few times, and parsing one is slow
    is_time = {text: key not in nevers and key not in _NEVER for text, key in keys.items()}
    rows = np.flatnonzero([is_time[text] for text in texts])
    if not len(rows):
        raise column.frame.origin.error(None, f"nobody has a time in {option('adopted')}")
    if "" not in nevers:
        _check_for_yes_or_no(column, [keys[texts[row]] for row in rows])
    filled = NodeColumn(column.keyword, column.labels, column.nodes[rows], column.frame.take(rows), column.index)
    values = [cells[row] for row in rows]
    times = _times(filled, values, date_format)
    ranks = _ranks(times)
    if len(rows) > 1 and ranks.min() == ranks.max():
        notify(f"all who adopted have the same time in {option('adopted')}, so nobody followed a neighbour")
    places = filled.for_all(np.arange(len(rows)), absent=-1)
    return times.take(pa.array(places, mask=places < 0)), filled.for_all(ranks, absent=-1)


def _key(text: str) -> object:
    """Return a value that is the same for every spelling of a number or a word, such as "1" and "1.0"."""
    number = exact(text)
    return as_word(text) if number is None else number


def _ranks(times: pa.Array) -> Array:
    return np.asarray(pc.rank(times, tiebreaker="dense"), np.int32)


def _check_for_yes_or_no(column: NodeColumn, keys: list[object]) -> None:
    """Refuse a column that says whether each node adopted, but not when.

    `keys` are the values of the cells that do not say never. If they are all 0 and 1 they could still be times, so a
    doubtful case gets only a notice.
    """
    flags = {0, 1, *YES, *NO}
    if not all(key in flags for key in keys):
        return
    subject = f"in {option('adopted')}, column {column.name!r}"
    whether = "whether each node adopted, but not when; give a column of times"
    if not set(keys) <= {0, 1}:
        raise column.frame.origin.error(None, f"{subject} says {whether}")
    zeros, nevers = keys.count(0), len(column.nodes) - len(keys)
    doubt = f"{subject} holds only 0 and 1, which seem to say {whether}"
    if_times = f"If they are times, and only an empty cell means never, pass {option('never', '')}"
    if zeros > max(nevers, _FEW_ZEROS):
        raise column.frame.origin.error(None, f"{doubt}. {if_times}")
    if 0 < zeros < len(keys):
        notify(f"{doubt}. They were read as times, so 0 counts as having adopted; {option('never', '')} confirms that")


def _times(column: NodeColumn, values: list[object], date_format: str | None) -> pa.Array:
    """Parse the cells as numbers or as dates. Numbers that would sort otherwise if they were dates are an error."""
    if date_format == _AS_NUMBERS:
        return _numbers(column)
    if date_format is not None or not _is_number(values[0]):
        return _dates(column, values, date_format)
    texts = [str(value).strip() for value in values]
    calendars = _calendars_like_numbers(texts)
    if "%m.%Y" in calendars and any(text.startswith("0") for text in texts):
        return _dates(column, values, None)  # nobody writes the number 1.2024 as 01.2024
    numbers = _numbers(column)
    for ranks in calendars.values():
        if (row := first_true(ranks != _ranks(numbers))) is not None:
            choices = " or ".join(option("date_format", name) for name in (*calendars, _AS_NUMBERS))
            raise column.error(row, f"may be a date or a number, which changes who came first; pass {choices}")
    return numbers


def _calendars_like_numbers(texts: list[str]) -> dict[str, Array]:
    """Find the date formats that all these numbers fit, and map each to the ranks that it would give them."""
    if not any(map(_SIGN_OF_A_DATE.search, texts)):
        return {}
    mark = "," if "," in texts[0] else "."
    with_points = [text.replace(mark, ".") for text in texts]
    calendars = {}
    for name, pattern in _LIKE_NUMBERS.items():
        matches = map(re.compile(pattern).fullmatch, with_points)
        keys = [_sorting_key(match) for match in matches if match]
        if len(keys) == len(texts):
            calendars[name.replace(".", mark)] = _ranks(pa.array(keys))
    return calendars


def _sorting_key(match: re.Match[str]) -> str:
    """Write a matched date as YYYYMMDD, which sorts in the order of time."""
    parts = match.groupdict()
    return f"{parts['year']:0<4}{parts['month']:0>2}{parts.get('day', ''):0>2}"


def _is_number(value: object) -> bool:
    return not isinstance(value, date) and _NUMBER.fullmatch(str(value).strip().lower()) is not None


def _numbers(column: NodeColumn) -> pa.Array:
    """Parse the times as integers if all are whole and fit, and else as floats."""
    if (row := first_true(np.array([not _is_number(value) for value in to_list(column.cells)]))) is not None:
        raise column.error(row, f"is not a number, as the first time is; if it means never, see {option('never')}")
    numbers, _ = column.frame.numbers(column.index, "time")
    floats = to_floats(numbers.digits, numbers.exponents)
    if (numbers.exponents >= 0).all() and (np.abs(floats) < LARGEST_SUM).all():
        return pa.array(numbers.digits * 10 ** numbers.exponents.astype(np.int64))
    return pa.array(floats)


def _dates(column: NodeColumn, values: list[object], date_format: str | None) -> pa.Array:
    """Parse the times as dates, with errors that name the node whose date is unreadable or ambiguous."""

    def unreadable(row: int) -> InputError:
        advice = f"write it like 2024-01-31, or see {option('date_format')} and {option('never')}"
        return column.error(row, f"is no number, nor a date like the others; {advice}")

    def ambiguous(row: int, formats: list[str]) -> InputError:
        choices = " or ".join(option("date_format", name) for name in formats)
        return column.error(row, f"may have the day or the month first; pass {choices}")

    return parse_dates(values, date_format, unreadable, ambiguous)
