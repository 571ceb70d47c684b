"""Columns from Python objects, and finding a column by its name."""

import re
from collections.abc import Collection, Iterable, Sequence
from typing import Any, TypeAlias

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from knockon._data.arrays import MAX_TEXT, Array, chunks_of, objects
from knockon._support.messages import listed, shown
from knockon.errors import InputError

# Integers and text are Arrow columns, for speed; anything else is a NumPy array of objects.
Column: TypeAlias = pa.ChunkedArray | Array
ColumnName: TypeAlias = str | int

EXACT_FLOATS = 2**53  # up to here, a float holds every whole number
ROW_NUMBER_NAMES = ("", "Unnamed: 0")  # as R and pandas head them
_NUMERIC_KINDS = "iuf"  # NumPy's letters for signed, unsigned and floating types
_TEMPORAL_KINDS = ("M", "m")  # and for dates and lengths of time
_ARROW_TYPES = {int: pa.int64(), str: pa.string(), float: pa.float64()}
_MOST_LISTED_COLUMNS = 60


def as_column(values: Any) -> Column:
    """Make a column from one value, an iterable, or a NumPy, pandas, Polars or Arrow array.

    NaN, NA and NaT become None.
    """
    if hasattr(values, "columns") or getattr(values, "ndim", 1) > 1:
        raise InputError("expected one column of values, not a table; pick the column, as in table['node']")
    if isinstance(values, range):
        return _from_numpy(np.arange(values.start, values.stop, values.step))
    if isinstance(values, np.ndarray):
        return _from_numpy(np.atleast_1d(values))
    if _is_one_value(values):
        return _from_list([values])
    if hasattr(values, "iloc"):
        return _from_pandas(values)
    if isinstance(values, pa.Array | pa.ChunkedArray):
        return _from_arrow(_chunked(values))
    if hasattr(values, "__arrow_c_stream__"):
        return _from_arrow(pa.chunked_array(values))
    return _from_list(values.tolist() if hasattr(values, "tolist") else list(values))


def as_time_column(values: Any) -> Column:
    """Make a column as `as_column` does, but leave an array of dates, timestamps or lengths of time in Arrow."""
    if isinstance(values, np.ndarray) and values.dtype.kind in _TEMPORAL_KINDS:
        values = _in_arrow_units(values)
    if getattr(getattr(values, "dtype", None), "kind", None) in _TEMPORAL_KINDS or isinstance(values, pa.Array):
        values = _chunked(pa.array(values))
    elif hasattr(values, "__arrow_c_stream__") and not hasattr(values, "iloc") and not hasattr(values, "columns"):
        values = pa.chunked_array(values)
    is_temporal = isinstance(values, pa.ChunkedArray) and pa.types.is_temporal(values.type)
    return values if is_temporal else as_column(values)


def _in_arrow_units(times: Array) -> Array:
    """Convert NumPy's dates or lengths to a unit that Arrow has. Months and years become text, such as 2024-01."""
    unit, multiple = np.datetime_data(times.dtype)
    if unit in ("Y", "M"):
        return np.where(np.isnat(times), "", times.astype(str))
    if unit in ("s", "ms", "us", "ns") and multiple == 1:
        return times
    return times.astype(f"{times.dtype.kind}8[{'ns' if unit in ('ns', 'ps', 'fs', 'as') else 'us'}]")


def _as_python(value: np.generic) -> object:
    """Convert a NumPy value to Python's own. A time in nanoseconds becomes text, where `item` gives a bare number."""
    item = value.item()
    return str(value) if value.dtype.kind in _TEMPORAL_KINDS and isinstance(item, int) else item


def _is_one_value(values: object) -> bool:
    is_collection = isinstance(values, Iterable) or hasattr(values, "__arrow_c_stream__")
    return isinstance(values, str | bytes) or not is_collection


def _chunked(array: pa.Array | pa.ChunkedArray) -> pa.ChunkedArray:
    return array if isinstance(array, pa.ChunkedArray) else pa.chunked_array([array])


def _from_numpy(array: Array) -> Column:
    if array.dtype.kind in _TEMPORAL_KINDS:
        return _from_list(list(map(_as_python, array)))
    if array.dtype.kind not in _NUMERIC_KINDS:
        return _from_list(array.tolist())
    native = array.astype(array.dtype.newbyteorder("="), copy=False)
    return _from_arrow(_chunked(pa.array(native, from_pandas=True)))


def _from_pandas(series: Any) -> Column:
    if series.dtype.kind in _NUMERIC_KINDS:
        return _from_arrow(_chunked(pa.array(series)))
    # A column of objects need not fit one Arrow type.
    return _from_list(series.astype(object).where(series.notna(), None).tolist())


def _from_arrow(column: pa.ChunkedArray) -> Column:
    """Keep text and numbers in Arrow, with null for NaN, and turn any other type into Python objects."""
    if pa.types.is_dictionary(column.type):
        return _from_categories(column)
    if pa.types.is_large_string(column.type) or pa.types.is_string_view(column.type):
        return pa.chunked_array([part for chunk in chunks_of(column) for part in as_strings(chunk)], pa.string())
    if pa.types.is_floating(column.type):
        return pc.if_else(column.is_null(nan_is_null=True), None, column)
    if pa.types.is_string(column.type) or pa.types.is_integer(column.type):
        return column
    return objects(column.to_pylist())


def _from_categories(column: pa.ChunkedArray) -> Column:
    """Decode a dictionary-encoded column into a plain column of its values."""
    categories = [_from_arrow(_chunked(chunk.dictionary)) for chunk in column.chunks]
    if not categories or any(isinstance(values, np.ndarray) for values in categories):
        return objects(column.to_pylist())
    parts = (values.take(chunk.indices) for values, chunk in zip(categories, column.chunks, strict=True))
    return pa.chunked_array([chunk for part in parts for chunk in part.chunks])


def as_strings(texts: pa.Array) -> list[pa.Array]:
    """Cast Arrow text of any kind to plain strings, split into as many arrays as their 32-bit offsets need."""
    texts = texts.cast(pa.large_string())
    if texts.get_total_buffer_size() <= MAX_TEXT:
        return [texts.cast(pa.string())]
    if len(texts) == 1:
        raise InputError(f"a cell is longer than the limit of {MAX_TEXT:,} bytes")
    halves = np.array_split(np.arange(len(texts)), 2)
    return [part for rows in halves for part in as_strings(texts.take(rows))]


def _from_list(values: Sequence[object]) -> Column:
    """Make an Arrow column if the values are all int, all str or all float, and fit; otherwise an array of objects."""
    kinds = set(map(type, values))
    if any(issubclass(kind, np.generic) for kind in kinds):
        if len(kinds) == 1 and isinstance(values[0], np.number) and values[0].dtype.kind != "m":
            return as_column(np.array(values))
        values = [_as_python(value) if isinstance(value, np.generic) else value for value in values]
        kinds = set(map(type, values))
    kinds.discard(type(None))
    if len(kinds) > 1 or not kinds <= {int, str, float, tuple}:
        values = [None if _is_absent(value) else value for value in values]
        kinds = set(map(type, values)) - {type(None)}
    for kind, arrow_type in _ARROW_TYPES.items():
        if kinds <= {kind}:
            try:
                return _chunked(pa.array(values, arrow_type, from_pandas=kind is float))
            except (OverflowError, UnicodeError, pa.ArrowInvalid):
                break
    return objects(values)


def _is_absent(value: object) -> bool:
    """Tell whether a value is NaN, NaT or pandas' NA, which are the values that do not equal themselves."""
    same = value == value
    is_na = same is value and value is not True  # comparing NA gives NA
    return same is False or is_na


def to_list(column: Column) -> list[Any]:
    values: list[Any] = column.tolist() if isinstance(column, np.ndarray) else column.to_pylist()
    return values


def cell(column: Column, row: int) -> Any:
    return column[row] if isinstance(column, np.ndarray) else column[row].as_py()


def is_text(column: Column) -> bool:
    return not isinstance(column, np.ndarray) and bool(pa.types.is_string(column.type))


def is_integer(column: Column) -> bool:
    return not isinstance(column, np.ndarray) and bool(pa.types.is_integer(column.type))


def whole_floats(column: Column) -> Column:
    """Cast a column of floats to integers if all are whole, and return any other column as it is.

    One empty cell is enough to make pandas turn a column of ids into floats.
    """
    if isinstance(column, np.ndarray) or not pa.types.is_floating(column.type):
        return column
    values = np.asarray(column.fill_null(0))
    are_whole = ((values == values.round()) & (abs(values) <= EXACT_FLOATS)).all()
    return column.cast(pa.int64()) if are_whole else column


def blank_rows(column: Column) -> Array:
    """Return the indices of the cells that are None or empty text. `as_column` has already turned NaN into None."""
    if isinstance(column, np.ndarray):
        return np.flatnonzero([label is None or (isinstance(label, str) and not label) for label in column])
    if is_text(column) and (column.null_count or pc.min(pc.binary_length(column)).as_py() == 0):
        return np.flatnonzero(np.asarray(pc.binary_length(column).fill_null(0)) == 0)
    return np.flatnonzero(column.is_null()) if column.null_count else np.arange(0)


def first_missing(column: Column) -> int | None:
    """Return the index of the first cell that is None or empty text, or None if there is no such cell."""
    rows = blank_rows(column)
    return int(rows[0]) if len(rows) else None


def as_names(names: ColumnName | Sequence[ColumnName] | None) -> list[ColumnName]:
    """Turn an argument that may be None, one column name or several into a list of names."""
    if names is None:
        return []
    return list(names) if isinstance(names, Iterable) and not isinstance(names, str) else [names]


def name_key(name: str) -> str:
    """Reduce a column name to lower-case letters and digits, so that "Node ID" matches "node_id"."""
    return re.sub(r"[\W_]+", "", name.casefold())


def column_index(names: Sequence[str], wanted: ColumnName, source: str | None = None) -> int:
    """Return the index of the wanted column, as `find_column` finds it. Raise InputError if there is none."""
    index = find_column(names, wanted, source)
    if index is None:
        raise InputError(f"there is no column {shown(str(wanted).strip())}; {columns_in_words(names)}", source)
    return index


def columns_in_words(names: Sequence[str]) -> str:
    return f"the columns are {listed(names, _MOST_LISTED_COLUMNS)}"


def find_column(names: Sequence[str], wanted: ColumnName, source: str | None = None) -> int | None:
    """Return the index of the wanted column, or None if there is no such column.

    The name is matched exactly, then in any letter case, and then without punctuation. Failing that, it is taken as the
    column's number, counted from 1. A name that matches several columns is an error.
    """
    text = str(wanted).strip()
    for simplified in (str, str.casefold, name_key):
        key = simplified(text)
        matches = [at for at, name in enumerate(names) if key and simplified(name) == key]
        if len(matches) > 1:
            raise InputError(f"{len(matches)} columns are called {text!r}; give the number of one instead", source)
        if matches:
            return matches[0]
    if text.isdecimal() and 1 <= int(text) <= len(names):
        return int(text) - 1
    return None


def usual_column(names: Sequence[str], usual: Iterable[str], taken: Collection[int | None] = ()) -> int | None:
    """Return the index of the column with the earliest of the `usual` names, or None. `taken` columns are skipped."""
    keys = [None if at in taken else name_key(name) for at, name in enumerate(names)]
    return next((keys.index(key) for key in usual if key in keys), None)


def column_pair(
    names: Sequence[str],
    wanted: tuple[ColumnName | None, ColumnName | None],
    usual: tuple[Sequence[str], Sequence[str]],
    source: str | None,
    taken: Collection[int | None] = (),
) -> tuple[int, int, bool]:
    """Choose two columns, such as the winner and the loser.

    Each is the `wanted` one if the user named it, or else one with a `usual` name, or else the first that is still
    free. Returns the two indices, and whether both were found by name.
    """
    pair = [None if name is None else column_index(names, name, source) for name in wanted]
    for side in (0, 1):
        if pair[side] is None:
            pair[side] = usual_column(names, usual[side], [*pair, *taken])
    by_name = None not in pair
    free = [at for at in range(len(names)) if at not in pair and at not in taken]
    if len(names) > 2 and free and names[free[0]] in ROW_NUMBER_NAMES:
        del free[0]
    if len(free) < pair.count(None):
        found = f"only {listed(names)}" if names else "none"
        raise InputError(f"two columns are needed, but there is {found}", source)
    first, second = (free.pop(0) if index is None else index for index in pair)
    if first == second:
        raise InputError(f"column {names[first]!r} was chosen twice", source)
    return first, second, by_name
