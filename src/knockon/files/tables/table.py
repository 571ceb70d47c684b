"""An open table, whatever it was stored in."""

import re
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from knockon._data.arrays import Array, chunks_of, plain_integers
from knockon._data.columns import is_text
from knockon._data.frame import Frame
from knockon._data.notation import Notation
from knockon._data.origin import Origin
from knockon.errors import InputError, notify

TOTAL = re.compile(r"(grand )?totals?:?|sum:?", re.I)


@dataclass(frozen=True)
class RowBatch:
    """Some rows, and the line of each. The columns are text, or else all integers that stand for their digits."""

    columns: list[pa.ChunkedArray]
    lines: range | Array

    @property
    def is_text(self) -> bool:
        return is_text(self.columns[0])

    def without(self, unwanted: Array) -> "RowBatch":
        return RowBatch([column.filter(~unwanted) for column in self.columns], np.asarray(self.lines)[~unwanted])

    def without_empty_rows(self) -> "RowBatch":
        if not self.is_text:
            return self
        empty = np.ones(len(self.lines), bool)
        for column in self.columns:
            empty &= np.asarray(pc.binary_length(column)) == 0
            if not empty.any():
                return self
        return self.without(empty)


@dataclass
class Table:
    """An open table of any format, whose rows can be read once.

    `sample` holds the first rows of data, and `comments` the comment lines above them. `doubt` is a notice or a
    question about the header, which comes once the table is read. The `nested` columns hold lists or records,
    spelt out as text.
    """

    source: str
    names: list[str]
    has_header: bool
    sample: list[list[str]]
    notation: Notation
    _batches: Callable[[Sequence[int]], Iterator[RowBatch]]
    comments: list[str] = field(default_factory=list)
    doubt: str | InputError | None = None
    nested: Collection[int] = ()
    unit: str = "line"  # what the rows' numbers count
    time_units: Mapping[int, Fraction] = field(
        default_factory=dict
    )  # in seconds, for columns stored as lengths of time

    def first_cells(self, column: int) -> list[str]:
        """Return a column's cells in the sampled first rows, with "" where a row is too short."""
        return [row[column] if column < len(row) else "" for row in self.sample]

    def read(self, columns: Sequence[int], labels: int = 0) -> tuple[list[pa.ChunkedArray], Origin]:
        """Read these columns as text, and return them with the origin of their rows.

        This can be done only once. To save memory, the first `labels` of them come as integers if all their cells spell
        one.
        """
        if isinstance(self.doubt, InputError):
            raise self.doubt
        if self.doubt:
            notify(self.doubt, self.source)
        chunks: list[list[pa.Array]] = [[] for _ in columns]
        lines: list[range | Array] = []
        for batch in self._batches(columns):
            lines.append(batch.lines)
            for at, column in enumerate(batch.columns):
                for chunk in chunks_of(column):
                    chunks[at].append(_compact(chunk) if at < labels else chunk.cast(pa.string()))
        return [_joined(column) for column in chunks], Origin(self.source, lines, unit=self.unit)

    def frame(self) -> Frame:
        """Read every column into memory. This can be done only once."""
        columns, origin = self.read(range(len(self.names)))
        rows = len(columns[0])
        if rows and TOTAL.fullmatch(columns[0][-1].as_py()):
            origin.notify(f"{origin.place(rows - 1)} looks like a row of totals, but was read as data")
        return Frame(self.names, columns, self.has_header, origin, self.notation)


def _compact(cells: pa.Array) -> pa.Array:
    """Convert text cells to 32-bit or 64-bit integers if all spell one, and otherwise return them as they are."""
    values = plain_integers(cells) if is_text(cells) else None
    if values is None:
        return cells
    return pa.array(values).cast(pa.int32(), safe=False) if values.max() < 2**31 else pa.array(values)


def _joined(chunks: list[pa.Array]) -> pa.ChunkedArray:
    """Join the chunks into one column of the widest type among them: text, or else 64-bit or 32-bit integers."""
    kinds = {chunk.type for chunk in chunks}
    kind = next((kind for kind in (pa.string(), pa.int64(), pa.int32()) if kind in kinds), pa.string())
    return pa.chunked_array([chunk.cast(kind) for chunk in chunks], kind)
