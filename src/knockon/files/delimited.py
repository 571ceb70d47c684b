"""Delimited text as batches of columns.

pyarrow reads a block in which every line is one full row. Any other block goes through the csv module, which
is several times slower but copes with comments, short rows and quoted line breaks, and knows its line.
"""

import io
import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import chain

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.csv

from knockon._data.arrays import Array
from knockon.errors import InputError
from knockon.files.dialect import BLANKS, Dialect, csv
from knockon.files.options import SPACES
from knockon.files.text import count_lines

Row = tuple[int, list[str]]  # a line number and the cells


@dataclass(frozen=True)
class Batch:
    columns: list[pa.ChunkedArray]
    lines: range | Array


class Lines:
    """Reads blocks of lines as rows or batches, and keeps what it skips in `comments`."""

    def __init__(self, name: str, blocks: Iterator[bytes], dialect: Dialect, line: int = 1) -> None:
        self.name, self.dialect = name, dialect
        self.comments: list[tuple[int, str]] = []
        self._blocks = blocks
        self._pending = io.BytesIO()
        self._line = line

    def rows(self, most: int | None = None) -> Iterator[Row]:
        """The rows left in the current block, or the next `most` rows."""
        while most != 0 and (text := self._next_line(onward=most is not None)):
            line = self._line - 1
            if self.dialect.is_comment(text):
                self.comments.append((line, text.strip()))
                continue
            try:
                cells = self.dialect.cells(chain([text], self._continuation(line)))
            except csv.Error as error:
                raise InputError(f"a quote is never closed, or a cell is too long: {error}", self.name, line) from None
            if any(cells):
                yield line, cells
                most = most and most - 1

    def batches(self, width: int) -> Iterator[Batch]:
        """All the rows that are left."""
        for block in chain([self._pending.read()], self._blocks):
            if not block:
                continue
            if batch := self._regular(block, width):
                yield batch
                continue
            self._pending = io.BytesIO(block)
            yield to_batch(list(self.rows()), width, self.name, self.dialect.delimiter)

    def _next_line(self, onward: bool) -> str:
        line = self._pending.readline()
        if not line and onward:
            self._pending = io.BytesIO(next(self._blocks, b""))
            line = self._pending.readline()
        self._line += bool(line)
        return line.decode()

    def _continuation(self, line: int) -> Iterator[str]:
        while text := self._next_line(onward=True):
            yield text
        raise InputError("a quote opens here and is never closed", self.name, line)

    def _regular(self, block: bytes, width: int) -> Batch | None:
        delimiter = self.dialect.delimiter
        if any(mark in block for mark in b"#%/`") and re.search(rb"^ *([#%]|// |```)", block, re.M):
            return None
        if delimiter == SPACES:
            if any(mark in block for mark in b'"#{\0\xa0'):
                return None
            block = block.replace(b"\t", b" ")
            columns = _parse(block, width, delimiter)
            if columns is None or not all(pc.min(pc.binary_length(column)).as_py() for column in columns):
                while b"  " in block:
                    block = block.replace(b"  ", b" ")
                columns = _parse(block.replace(b" \n", b"\n").replace(b"\n ", b"\n").lstrip(b" "), width, delimiter)
        else:
            if b'"' in block and (b' "' in block or block.count(b'"', block.rfind(b"\n", 0, -1) + 1) % 2):
                return None
            columns = _parse(block, width, delimiter)
            if columns and any(blank in block for blank in b" \t\0\xa0" if blank != ord(delimiter)):
                columns = [pc.utf8_trim(column, BLANKS) for column in columns]
        if columns is None or len(columns[0]) != count_lines(block):
            return None
        lines = range(self._line, self._line + len(columns[0]))
        self._line = lines.stop
        return without_empty_rows(Batch(columns, lines))


def _parse(block: bytes, width: int, delimiter: str) -> list[pa.ChunkedArray] | None:
    names = [str(index) for index in range(width)]
    try:
        table = pyarrow.csv.read_csv(
            pa.BufferReader(block),
            pyarrow.csv.ReadOptions(column_names=names),
            pyarrow.csv.ParseOptions(delimiter=delimiter, ignore_empty_lines=False, newlines_in_values=b'"' in block),
            pyarrow.csv.ConvertOptions(column_types=dict.fromkeys(names, pa.string()), check_utf8=False),
        )
    except pa.ArrowInvalid:
        return None
    return list(table.columns)


def without_empty_rows(batch: Batch) -> Batch:
    empty = np.ones(len(batch.lines), bool)
    for column in batch.columns:
        empty &= np.asarray(pc.binary_length(column)) == 0
        if not empty.any():
            return batch
    return Batch([column.filter(~empty) for column in batch.columns], np.asarray(batch.lines)[~empty])


def to_batch(rows: list[Row], width: int, name: str, delimiter: str | None = None) -> Batch:
    """Columns from rows. A short row is padded; a long one is an error, as its cells may have shifted."""
    for line, cells in rows:
        if any(cells[width:]):
            holds = "a space" if delimiter == SPACES else repr(delimiter)
            advice = f"; quote a value that holds {holds}, or name the --delimiter" if delimiter else ""
            raise InputError(f"this row has {len(cells)} cells, but the table has {width} columns{advice}", name, line)
    columns = [[cells[at] if at < len(cells) else "" for _, cells in rows] for at in range(width)]
    lines = np.array([line for line, _ in rows], np.int64)
    return Batch([pa.chunked_array([pa.array(column, pa.string())]) for column in columns], lines)
