"""Tables from Python objects."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import chain
from numbers import Number
from typing import Any

import numpy as np
import pyarrow as pa

from knockon._data.arrays import Array
from knockon._data.columns import as_column, cell
from knockon._data.facade import record_of
from knockon._data.frame import Frame, MatchTable
from knockon._support.messages import counted, described
from knockon.errors import InputError

_WIDEST_ROW = 5  # two ends, a weight, a time and one more; a square that is wider is a matrix


def as_frame(rows: Any, what: str, *, are_columns_named: bool = False) -> Frame:
    """Make a Frame from tuples, a two-dimensional array, a dict of columns, or a pandas, Polars or Arrow table.

    Unless the caller has named the columns to use, an adjacency matrix is refused rather than read as rows.
    """
    if isinstance(rows, Frame):
        return rows
    if isinstance(rows, MatchTable):
        return record_of(rows)
    if isinstance(rows, str | bytes) or hasattr(rows, "__fspath__"):
        raise InputError(f"expected {what}, not a file name; the read_ functions open files")
    if isinstance(rows, type):
        raise InputError(f"expected {what}, not the class {rows.__name__}")
    if hasattr(rows, "collect_schema") and hasattr(rows, "collect"):
        rows = rows.collect()  # a Polars LazyFrame
    if isinstance(rows, Iterator) and not isinstance(rows, pa.RecordBatchReader):
        rows = list(rows)
    frame = _named_columns(rows, what)
    if frame is None:
        return _numbered_columns(rows, what, are_columns_named)
    if not are_columns_named and hasattr(rows, "iloc") and _is_labelled_matrix(rows):
        raise InputError(f"expected {what}, but this is an adjacency matrix; Network.from_scipy takes one")
    return frame


def _numbered_columns(rows: object, what: str, are_columns_named: bool) -> Frame:
    """Make a Frame from rows without a header, with columns called "1", "2" and so on. A matrix is refused."""
    columns = list(rows.T) if isinstance(rows, np.ndarray) and rows.ndim == 2 else _transposed(rows, what)
    if not are_columns_named and _is_matrix(columns, isinstance(rows, np.ndarray)):
        shape = f"{len(columns[0])} by {len(columns)}"
        advice = "transpose it, use Network.from_scipy, or name the columns to use"
        raise InputError(f"expected {what}, not a matrix of {shape}; {advice}")
    return Frame([str(number + 1) for number in range(len(columns))], columns, has_header=False)


def _named_columns(table: Any, what: str) -> Frame | None:
    """Make a Frame from a kind of table that names its columns, or return None for any other object."""
    if hasattr(table, "iloc") and hasattr(table, "to_numpy") and table.ndim == 2:  # pandas
        return Frame(list(map(str, table.columns)), [table.iloc[:, at] for at in range(table.shape[1])])
    if hasattr(table, "get_columns"):  # Polars
        return Frame(table.columns, table.get_columns())
    if isinstance(table, list) and table and getattr(table[0], "_fields", ())[:1] == ("Index",):
        return Frame(list(table[0]._fields[1:]), _transposed(table, what)[1:])  # pandas' itertuples
    if isinstance(table, np.ndarray) and table.dtype.names:
        return Frame(list(table.dtype.names), [table[name] for name in table.dtype.names])
    if hasattr(table, "__arrow_c_stream__") and (hasattr(table, "columns") or isinstance(table, pa.RecordBatchReader)):
        table = pa.table(table)
        return Frame(table.column_names, table.columns)
    if isinstance(table, Mapping) and not type(table).__name__.endswith("EdgeView"):
        return _dict_of_columns(table, what)
    return None


def _dict_of_columns(table: Mapping[object, object], what: str) -> Frame:
    names = list(table)
    columns = [as_column(column) for column in table.values()]
    is_ragged = len(set(map(len, columns))) > 1
    if is_ragged or any(len(column) and cell(column, 0) in names for column in columns):
        raise InputError(f"expected {what}, or a dict of equally long columns; not lists of neighbours")
    return Frame(list(map(str, names)), columns)


def _transposed(rows: Any, what: str) -> list[Any]:
    """Turn equally long rows into columns, and refuse anything else. No rows give two empty columns."""
    try:
        iterable = rows.edges if hasattr(rows, "adj") else rows  # a NetworkX graph iterates over its nodes
        listed = iterable if isinstance(iterable, list) else list(iterable)
    except TypeError:
        raise InputError(f"expected {what}, not {described(rows)}") from None
    try:
        widths = set(map(len, listed))
        flat = list(chain.from_iterable(listed))
    except TypeError:
        raise InputError(f"expected {what}, each a tuple or list") from None
    if any(issubclass(kind, str | bytes | Mapping) for kind in set(map(type, listed))):
        raise InputError(f"expected {what}, each a tuple or list, not a string or dict")
    if len(widths) > 1:
        row = next(at for at, cells in enumerate(listed) if len(cells) != len(listed[0]))
        cause = f"this row has {counted(len(listed[row]), 'item')}, but the first has {len(listed[0])}"
        raise InputError(cause, f"row {row}")
    width = widths.pop() if listed else 2
    return [flat[at::width] for at in range(width)]


def _is_matrix(columns: Sequence[Any], is_array: bool) -> bool:
    """Tell whether these columns are a matrix rather than rows of edges.

    That is an adjacency matrix, or all the sources in one row above all the targets in another.
    """
    width = len(columns)
    if width <= 3:
        return False
    height = len(columns[0])
    if not 0 < height <= width or not all(isinstance(column[0], Number) for column in columns):
        return False
    if height == width:
        return looks_like_adjacency(np.array(columns, object))
    return height in (2, 3) and (width > _WIDEST_ROW or (is_array and height == 2))


def _is_labelled_matrix(table: Any) -> bool:
    """Tell whether a pandas table is an adjacency matrix, which names its rows as it does its columns."""
    if len(table.columns) < 2 or not table.index.equals(table.columns):
        return False
    size = len(table.columns)
    has_default_names = list(table.columns) == list(range(size))
    if not has_default_names:
        return True
    if size > 3:
        return looks_like_adjacency(table.to_numpy(object))
    return size == 3 and bool(table.equals(table.T)) and all(table.iat[at, at] == 0 for at in range(size))


def looks_like_adjacency(square: Array) -> bool:
    """Tell whether a square array is an adjacency matrix rather than rows of edges.

    It is if it is too wide for such rows, or holds numbers that are symmetric, all 0 or 1, or 0 on the diagonal.
    """
    if len(square) > _WIDEST_ROW:
        return True
    rows = square.tolist()
    if not all(isinstance(value, Number) for row in rows for value in row):
        return False
    is_binary = all(value in (0, 1) for row in rows for value in row)
    return is_binary or rows == square.T.tolist() or not any(square.diagonal())
