"""A whole table of input, from memory or from a file."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from itertools import chain
from numbers import Number
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from knockon._data.arrays import Array
from knockon._data.columns import Column, ColumnName, as_column, cell, column_index, is_text
from knockon._data.decimals import Decimals, parse_decimals
from knockon._data.notation import Notation
from knockon._data.origin import Origin
from knockon.errors import InputError, counted

NO_VALUE = ("", "-", "na", "n/a", "#n/a", "nan", "none", "null", "\\n")


@dataclass(frozen=True, repr=False)
class Frame:
    """Named columns, converted only when they are used."""

    names: list[str]
    _columns: list[Any]
    has_header: bool = True
    origin: Origin = field(default_factory=Origin)
    notation: Notation = field(default_factory=Notation)

    def __repr__(self) -> str:
        return f"<table of {', '.join(self.names)}>"

    def index(self, name: ColumnName) -> int:
        return column_index(self.names, name, self.origin.source)

    def column(self, index: int) -> Column:
        return as_column(self._columns[index])

    def take(self, rows: Array) -> "Frame":
        columns = [self.column(index).take(rows) for index in range(len(self.names))]
        return replace(self, _columns=columns, origin=self.origin.subset(rows))

    def numbers(self, index: int, what: str) -> tuple[Decimals, Array]:
        """A column of signed numbers, with 0 where a cell has no value; and which cells have one."""
        column = self.column(index)
        rows = np.flatnonzero(filled := ~is_among(column, NO_VALUE))
        column, origin = column.take(rows), self.origin.subset(rows)
        if origin.source:
            column = self.notation.plain(column, index, origin)
        parsed = parse_decimals(column, what, origin, signed=True)
        numbers = Decimals(np.zeros(len(filled), np.int64), np.zeros(len(filled), np.int32))
        numbers.digits[rows], numbers.exponents[rows] = parsed.digits, parsed.exponents
        return numbers, filled


def is_among(column: Column, words: tuple[str, ...]) -> Array:
    """Which cells are None, NaN, or text that is one of these lower-case words."""
    if isinstance(column, np.ndarray):
        return np.array([x is None or (isinstance(x, str) and x.lower() in words) for x in column], bool)
    if is_text(column):
        return np.array(pc.is_in(pc.utf8_lower(column.fill_null("")), pa.array(words)), bool)
    return np.array(column.is_null(nan_is_null=True), bool)


def as_frame(rows: Any, what: str) -> Frame:
    """From tuples, a two-dimensional array, a dict of columns, or a pandas, Polars or Arrow table."""
    if isinstance(rows, Frame):
        return rows
    if isinstance(rows, str | bytes) or hasattr(rows, "__fspath__"):
        raise InputError(f"expected {what}, not a file name; the read_ functions open files")
    if hasattr(rows, "columns"):
        names = list(getattr(rows, "column_names", None) or rows.columns)
        if len(names) > (3 if names[:1] == [0] else 1) and hasattr(rows, "iloc") and rows.index.equals(rows.columns):
            raise InputError(f"expected {what}, but this is an adjacency matrix; Network.from_scipy takes one")
        columns = [rows.iloc[:, at] if hasattr(rows, "iloc") else rows[name] for at, name in enumerate(names)]
        return Frame(list(map(str, names)), columns)
    rows = rows.edges if hasattr(rows, "adj") else rows
    if isinstance(rows, Mapping) and hasattr(rows, "data"):
        rows = list(rows)  # NetworkX's view of its edges
    if isinstance(rows, Mapping):
        columns = [as_column(column) for column in rows.values()]
        if len(set(map(len, columns))) > 1 or any(len(column) and cell(column, 0) in list(rows) for column in columns):
            raise InputError(f"expected {what}, or a dict of equally long columns; not lists of neighbours")
        return Frame(list(map(str, rows)), columns)
    columns = list(rows.T) if isinstance(rows, np.ndarray) and rows.ndim == 2 else _transposed(rows, what)
    if len(columns) > 3 and len(columns[0]) <= len(columns) and all(isinstance(c[0], Number) for c in columns):
        shape = f"{len(columns[0])} by {len(columns)}"
        raise InputError(f"expected {what}, not a matrix of {shape}; transpose it, or use Network.from_scipy")
    return Frame([str(number + 1) for number in range(len(columns))], columns, has_header=False)


def _transposed(rows: Any, what: str) -> list[Any]:
    try:
        rows = rows if isinstance(rows, list) else list(rows)
        widths = set(map(len, rows))
    except TypeError:
        raise InputError(f"expected {what}, each a tuple or list") from None
    if any(issubclass(kind, str | bytes | Mapping) for kind in set(map(type, rows))):
        raise InputError(f"expected {what}, each a tuple or list, not a string or dict")
    if len(widths) > 1:
        row = next(at for at, cells in enumerate(rows) if len(cells) != len(rows[0]))
        raise InputError(
            f"this row has {counted(len(rows[row]), 'item')}, but the first has {len(rows[0])}", f"row {row}"
        )
    width = widths.pop() if rows else 2
    flat = list(chain.from_iterable(rows))
    return [flat[at::width] for at in range(width)]
