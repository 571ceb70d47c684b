"""A column of times that is yet to be read."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from knockon._data.arrays import Array
from knockon._data.columns import Column, cell, whole_floats
from knockon._data.frame import Frame
from knockon._data.notation import Notation
from knockon._data.origin import UNNUMBERED, Origin
from knockon._support.messages import shown
from knockon.errors import InputError

# It makes the error for a row, from a problem such as "is not a number".
Blame = Callable[[int, str], InputError]


@dataclass(frozen=True)
class TimeColumn:
    """The cells of a column of times, with what their table knows about them."""

    cells: Column
    origin: Origin = UNNUMBERED
    name: str = ""
    notation: Notation | None = None  # only a file has a decimal mark of its own
    index: int = 0  # by which the notation knows the column
    unit: Fraction | None = None  # the seconds that 1 stands for, if the file declares the cells to be lengths
    blame: Blame | None = None  # words an error in the caller's own way

    @classmethod
    def of(cls, frame: Frame, index: int) -> "TimeColumn":
        notation = frame.notation if frame.origin.source else None
        return cls(frame.time_column(index), frame.origin, frame.names[index], notation, index)

    def __len__(self) -> int:
        return len(self.cells)

    def take(self, rows: Array) -> "TimeColumn":
        return replace(self, cells=self.cells.take(rows), origin=self.origin.subset(rows))

    @cached_property
    def texts(self) -> pa.ChunkedArray:
        """The cells as text without spaces around it, and with "" where there is no value."""
        if isinstance(self.cells, np.ndarray):
            written = pa.chunked_array([list(map(_as_bytes, self.cells))], pa.string())
        else:
            written = pc.cast(whole_floats(self.cells), pa.string()).fill_null("")
        return pc.utf8_trim_whitespace(written)

    @property
    def first_text(self) -> str:
        text: str = replace(self, cells=self.cells[:1]).texts[0].as_py()
        return text

    def error(self, row: int, problem: str) -> InputError:
        """Make an error about the time in one row."""
        if self.blame is not None:
            return self.blame(row, problem)
        return self.origin.error(row, f"the time {shown(cell(self.cells, row))} {problem}")


def _as_bytes(value: object) -> bytes:
    return b"" if value is None else str(value).encode(errors="replace")


class Distinct:
    """The distinct texts of a column, in the order in which they first occur, so that each is parsed only once."""

    def __init__(self, texts: pa.Array | pa.ChunkedArray, blame: Blame) -> None:
        encoded = pc.dictionary_encode(texts.combine_chunks() if isinstance(texts, pa.ChunkedArray) else texts)
        self.texts: list[str] = encoded.dictionary.to_pylist()
        self.of_row: Array = np.asarray(encoded.indices)
        self._blame = blame

    def error(self, at: int, problem: str) -> InputError:
        """Make an error about the first row that holds the text `texts[at]`."""
        return self._blame(int(np.argmax(self.of_row == at)), problem)

    def for_rows(self, values: list[int]) -> Array:
        """Expand one whole number for each distinct text into one for each row."""
        by_row: Array = np.array(values, np.int64)[self.of_row]
        return by_row
