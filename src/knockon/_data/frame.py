"""A whole table of input, from memory or from a file."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

import numpy as np

from knockon._data.arrays import Array
from knockon._data.columns import Column, ColumnName, as_column, as_time_column, column_index
from knockon._data.decimals import Decimals, parse_decimals
from knockon._data.facade import Facade
from knockon._data.missing import NO_VALUE, is_among, is_listed
from knockon._data.notation import Notation
from knockon._data.origin import Origin


@dataclass(frozen=True, repr=False)
class Frame:
    """A table of input that is held in memory. Each column is converted once, when it is first used."""

    names: list[str]
    _columns: Sequence[object]
    has_header: bool = True
    origin: Origin = field(default_factory=Origin)
    notation: Notation = field(default_factory=Notation)
    _converted: dict[int, Column] = field(default_factory=dict, init=False, compare=False)

    def index(self, name: ColumnName) -> int:
        return column_index(self.names, name, self.origin.source)

    def column(self, index: int) -> Column:
        if index not in self._converted:
            self._converted[index] = as_column(self._columns[index])
        return self._converted[index]

    def time_column(self, index: int) -> Column:
        return as_time_column(self._columns[index])

    def take(self, rows: Array) -> "Frame":
        columns = [self.column(index).take(rows) for index in range(len(self.names))]
        return replace(self, _columns=columns, origin=self.origin.subset(rows))

    def numbers(self, index: int, what: str, missing: tuple[str, ...] = ()) -> tuple[Decimals, Array]:
        """Parse a column as signed numbers, with 0 where a cell has no value.

        Also return a mask of the cells that have one.

        `missing` holds further words for no value, from `missing_words`. Messages call a cell a `what`.
        """
        cells, filled = self.number_cells(index, missing)
        rows = np.flatnonzero(filled)
        parsed = parse_decimals(cells, what, self.origin.subset(rows), signed=True)
        numbers = Decimals(np.zeros(len(filled), np.int64), np.zeros(len(filled), np.int32))
        numbers.digits[rows] = parsed.digits
        numbers.exponents[rows] = parsed.exponents
        return numbers, filled

    def number_cells(self, index: int, missing: tuple[str, ...] = ()) -> tuple[Column, Array]:
        """Return the cells of a column that have a value, rewritten with decimal points, and a mask of their rows."""
        column = self.column(index)
        filled = ~is_among(column, NO_VALUE) & ~is_listed(column, missing)
        rows = np.flatnonzero(filled)
        cells = column.take(rows)
        if self.origin.source:  # only a file has a decimal mark of its own
            cells = self.notation.plain(cells, index, self.origin.subset(rows))
        return cells, filled


class MatchTable(Facade[Frame]):
    """A file of matches, to pass to `rank`. It remembers each row's line, so that an error can give it."""

    def __repr__(self) -> str:
        return f"<table of {', '.join(self._record.names)}>"
