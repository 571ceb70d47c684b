"""Delimited text as batches of columns.

A block of nothing but integers becomes numbers at once, and pyarrow reads one whose lines are rows of one width. Any
other block goes through the standard CSV parser, which is several times slower but copes with comments, short rows
and quoted line breaks, and knows its line.
"""

import io
import re
from collections.abc import Iterator
from itertools import chain

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.csv

from knockon._data.arrays import Array
from knockon._guessing.preview import SAMPLE_ROWS
from knockon._kernels.parse.text import scan_rows
from knockon._support.messages import option
from knockon.errors import InputError
from knockon.files.io.options import SPACES
from knockon.files.io.text import count_lines
from knockon.files.tables.dialect import BLANKS, Dialect, csv, sniff
from knockon.files.tables.table import RowBatch

NumberedRow = tuple[int, list[str]]  # a line number and the cells

_DECLARED_DELIMITER = re.compile(rb'"?sep=(.)"?[,;]*\n', re.I)  # Excel's convention
_COMMENT = re.compile(rb"^ *([#%]|// |```)", re.M)
_BLANK_LINES = re.compile(rb"(?:[ \t]*+\n)*+")


class Lines:
    """A reader of delimited text, row by row or in batches. It keeps the comments that it skips in `comments`.

    `advice` ends the error message for a row that is too long.
    """

    def __init__(self, name: str, blocks: Iterator[bytes], dialect: Dialect, line: int) -> None:
        self.name = name
        self.dialect = dialect
        self.comments: list[tuple[int, str]] = []
        holds = "a space" if dialect.delimiter == SPACES else repr(dialect.delimiter)
        self.advice = f"; quote a value that holds {holds}, or name the {option('delimiter')}"
        self._blocks = blocks
        self._pending = io.BytesIO()
        self._line = line
        self._empty_rows = re.compile(rb"(?:[ \t%b]*+\n)*+" % re.escape(dialect.delimiter.encode()))

    def rows(self, most: int | None = None) -> Iterator[NumberedRow]:
        """Yield the next `most` rows, or without it those left in the current block.

        Comments and empty rows are skipped.
        """
        while most != 0:
            text = self._next_line(onward=most is not None)
            if not text:
                return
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
                if most is not None:
                    most -= 1
            else:
                self._skip_empty_rows()

    def batches(self, width: int) -> Iterator[RowBatch]:
        """Yield all the rows that are left, as one batch of `width` columns for each block of text."""
        for block in filter(None, chain([self._pending.read()], self._blocks)):
            if batch := self._regular(block, width):
                yield batch
            else:
                self._pending = io.BytesIO(block)
                yield to_batch(list(self.rows()), width, self.name, self.advice)

    def _next_line(self, onward: bool) -> str:
        """Return the next line, or "" at the end of the block. With `onward`, go on into the next block."""
        line = self._pending.readline()
        if not line and onward:
            self._pending = io.BytesIO(next(self._blocks, b""))
            line = self._pending.readline()
        if line:
            self._line += 1
        return line.decode()

    def _continuation(self, line: int) -> Iterator[str]:
        """Yield further lines for a quoted cell that opened on `line`. Reaching the end of the file is an error."""
        while text := self._next_line(onward=True):
            yield text
        raise InputError("a quote opens here and is never closed", self.name, line)

    def _skip_empty_rows(self) -> None:
        """Skip the empty rows that come next, in one step, since a spreadsheet may save a million of them."""
        empty = self._empty_rows.match(self._pending.getvalue(), self._pending.tell())
        assert empty is not None
        self._line += empty[0].count(b"\n")
        self._pending.seek(empty.end())

    def _regular(self, block: bytes, width: int) -> RowBatch | None:
        """Parse a block in one go with the fast parsers, or return None if it must be read row by row."""
        count = count_lines(block)
        columns = _parse_integers(block, count, width, self.dialect.delimiter) or self._parse_text(block, width)
        if columns is None:
            return None
        lines = range(self._line, self._line + count) if len(columns[0]) == count else self._filled_lines(block)
        if len(lines) != len(columns[0]):
            return None  # a quoted cell spans lines
        self._line += count
        absent = [pa.chunked_array([pa.repeat("", len(lines))]) for _ in range(width - len(columns))]
        return RowBatch(columns + absent, lines).without_empty_rows()

    def _parse_text(self, block: bytes, width: int) -> list[pa.ChunkedArray] | None:
        """Split a block into columns of text with pyarrow, or return None if it has comments or is irregular."""
        if any(mark in block for mark in b"#%/`") and _COMMENT.search(block):
            return None
        if self.dialect.delimiter == SPACES:
            return _parse_words(block, width)
        return _parse_cells(block, width, self.dialect.delimiter)

    def _filled_lines(self, block: bytes) -> Array:
        """Return the numbers of the block's lines that are not empty, which are those that pyarrow reads."""
        if self.dialect.delimiter == SPACES:
            block = block.translate(None, b" \t")
        ends = np.flatnonzero(np.frombuffer(block, np.uint8) == ord("\n"))
        return self._line + np.flatnonzero(np.diff(ends, prepend=-1) > 1)


def open_lines(name: str, blocks: Iterator[bytes], delimiter: str | None) -> Lines:
    """Start reading delimited text, in the dialect that its first lines show.

    A given `delimiter` overrules the guess.
    """
    first = next(blocks, b"")
    line = 1
    while first and _BLANK_LINES.fullmatch(first):
        line += count_lines(first)
        first = next(blocks, b"")
    if declared := _DECLARED_DELIMITER.match(first):
        delimiter = delimiter or declared[1].decode()
        first = first[declared.end() :]
        line += 1
    head = [text.decode() for text in first.lstrip(b"\n").split(b"\n", 2 * SAMPLE_ROWS)[:-1]]
    return Lines(name, chain([first], blocks), sniff(head, delimiter), line)


def to_batch(rows: list[NumberedRow], width: int, name: str, advice: str) -> RowBatch:
    """Turn rows into `width` columns. A short row is padded; a long one is an error, as its cells may have shifted."""
    for line, cells in rows:
        if any(cells[width:]):
            raise InputError(f"this row has {len(cells)} cells, but the table has {width} columns{advice}", name, line)
    columns = [[cells[at] if at < len(cells) else "" for _, cells in rows] for at in range(width)]
    lines = np.array([line for line, _ in rows], np.int64)
    return RowBatch([pa.chunked_array([pa.array(column, pa.string())]) for column in columns], lines)


def _parse_integers(block: bytes, lines: int, width: int, delimiter: str) -> list[pa.ChunkedArray] | None:
    """Parse a block straight into integer columns, or return None unless every line is `width` plain integers."""
    if 2 * lines * width > len(block):  # each cell takes a digit and a delimiter
        return None
    # Arrow's allocator can hand this memory back to the system before the network is built.
    columns = np.frombuffer(pa.allocate_buffer(4 * width * lines), np.int32).reshape(width, lines)
    if not scan_rows(block, ord(delimiter), lines, columns.ravel()):
        return None
    return [pa.chunked_array([column]) for column in columns]


def _parse_words(block: bytes, width: int) -> list[pa.ChunkedArray] | None:
    """Split a block into columns at spaces and tabs, or return None if it needs the slow parser.

    Single blanks are tried first. An empty cell shows a run of them, and then all runs are squeezed.
    """
    if any(mark in block for mark in b'"#{\0\xa0'):
        return None
    block = block.replace(b"\t", b" ")
    columns = _parse(block, width, " ")
    if columns and all(pc.min(pc.binary_length(column)).as_py() for column in columns):
        return columns
    while b"  " in block:
        block = block.replace(b"  ", b" ")
    return _parse(block.replace(b" \n", b"\n").replace(b"\n ", b"\n").lstrip(b" "), width, " ")


def _parse_cells(block: bytes, width: int, delimiter: str) -> list[pa.ChunkedArray] | None:
    """Split a block into trimmed columns at the delimiter, or return None if it needs the slow parser."""
    if b'"' in block:
        last_line = block[block.rstrip(b"\n").rfind(b"\n") + 1 :]
        if b' "' in block or last_line.count(b'"') % 2:
            return None  # pyarrow would keep a quote after a space, and close one that runs into the next block
    columns = _parse(block, width, delimiter)
    if columns and any(blank in block for blank in b" \t\0\xa0" if blank != ord(delimiter)):
        return [pc.utf8_trim(column, BLANKS) for column in columns]
    return columns


def _parse(block: bytes, width: int, delimiter: str) -> list[pa.ChunkedArray] | None:
    """Parse a block with pyarrow. Return None unless all filled lines have the same number of cells, up to `width`."""
    types = {f"f{column}": pa.string() for column in range(width)}
    try:
        table = pyarrow.csv.read_csv(
            pa.BufferReader(block),
            pyarrow.csv.ReadOptions(autogenerate_column_names=True),
            pyarrow.csv.ParseOptions(delimiter=delimiter, newlines_in_values=b'"' in block),
            pyarrow.csv.ConvertOptions(column_types=types, check_utf8=False),
        )
    except pa.ArrowInvalid:
        return None
    return list(table.columns) if table.num_columns <= width else None
