"""The one table reader: delimited text, spreadsheets and Parquet, as columns of text."""

import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from knockon._data.arrays import Array, chunks_of, plain_integers, text_buffers
from knockon._data.decimals import with_decimal_points
from knockon._data.frame import Frame
from knockon._data.origin import Origin
from knockon.errors import InputError, counted, notify
from knockon.files.delimited import Batch, Lines, Row, to_batch, without_empty_rows
from knockon.files.dialect import BLANKS, is_numeral, sniff
from knockon.files.header import Expected, Start, find_start
from knockon.files.options import TableOptions
from knockon.files.source import Container, Source

SAMPLE_ROWS = 300


@dataclass
class Table:
    """An open table. `sample` holds its first rows of data, and `comments` the comment lines above them."""

    source: str
    names: list[str]
    has_header: bool
    sample: list[list[str]]
    comments: list[str]
    _batches: Callable[[Sequence[int]], Iterator[Batch]]
    _decimal: str | None = None
    doubt: str | None = None

    def read(self, columns: Sequence[int], labels: int = 0) -> tuple[list[pa.ChunkedArray], Origin]:
        """Read some columns, once. To save memory, the first `labels` come as integers where their text is one."""
        if self.doubt:
            notify(self.doubt, self.source)
        chunks: list[list[pa.Array]] = [[] for _ in columns]
        lines: list[range | Array] = []
        for batch in self._batches(columns):
            lines.append(batch.lines)
            for at, column in enumerate(batch.columns):
                chunks[at] += [_compact(chunk) if at < labels else chunk for chunk in chunks_of(column)]
        return [_joined(column) for column in chunks], Origin(self.source, lines)

    def frame(self) -> Frame:
        """Read every column, once."""
        columns, origin = self.read(range(len(self.names)))
        if (rows := len(columns[0])) and re.fullmatch(r"(grand )?totals?:?|sum:?", columns[0][-1].as_py(), re.I):
            origin.notify(f"{origin.place(rows - 1)} looks like a row of totals, but was read as data")
        return Frame(self.names, columns, self.has_header, origin, self._decimal)

    def numbers(self, cells: pa.ChunkedArray, origin: Origin) -> pa.ChunkedArray:
        """A column of numbers, with decimal points whatever the file used."""
        return with_decimal_points(cells, origin, self._decimal)


def open_table(source: Source, expected: Expected, options: TableOptions) -> Table:
    if source.container is Container.PARQUET:
        return _open_parquet(source)
    if source.container is Container.WORKBOOK:
        from knockon.files.workbook import read_sheet

        rows = read_sheet(source, options.get("sheet"))
        return _from_rows(source.name, rows, None, expected, options)
    return text_table(source.name, source.text.blocks(), expected, options)


def text_table(name: str, blocks: Iterator[bytes], expected: Expected, options: TableOptions) -> Table:
    first, line, delimiter = next(blocks, b""), 1, options.get("delimiter")
    if declared := re.match(rb'"?sep=(.)"?[,;]*\n', first, re.I):
        first, line, delimiter = first[declared.end() :], 2, delimiter or declared[1].decode()
    head = [text.decode() for text in first.split(b"\n", 2 * SAMPLE_ROWS)[:-1]]
    lines = Lines(name, chain([first], blocks), sniff(head, delimiter), line)
    rows = list(lines.rows(SAMPLE_ROWS))
    if rows and options.get("header") is not False:
        rows = _commented_header(lines, rows[0], expected) + rows
    return _from_rows(name, rows, lines, expected, options)


def _commented_header(lines: Lines, first: Row, expected: Expected) -> list[Row]:
    """SNAP and NumPy put the column names in the last comment above the data."""
    above = [comment for comment in lines.comments if comment[0] < first[0]]
    if not above or find_start([first[1]], expected, None).is_header:
        return []
    line, text = above[-1]
    readings = (lines.dialect.split(variant) for variant in (text.lstrip("#% \t") or text, text))
    cells = next((cells for cells in readings if len(cells) == len(first[1])), None)
    start = cells and find_start([cells, first[1]], expected, None)
    return [(line, cells)] if cells and start == Start(0, True) else []


def _from_rows(name: str, rows: list[Row], rest: Lines | None, expected: Expected, options: TableOptions) -> Table:
    if rest is None:
        rows = [row for row in rows if not (row[1][0].startswith("# ") and not any(row[1][1:]))]
    if not rows:
        raise InputError("the file is empty, or holds only comments", name)
    start = find_start([cells for _, cells in rows[:SAMPLE_ROWS]], expected, options.get("header"))
    if start.first:
        notify(f"skipped {counted(start.first, 'row')} above the table, from {rows[0][1][0][:40]!r}", name)
    top_line, top = rows[start.first]
    body = rows[start.first + start.is_header :]
    widths = Counter(_filled_width(cells) for _, cells in body[:SAMPLE_ROWS])
    if start.is_header:
        # R leaves its row names without a heading.
        unheaded = list(widths) == [len(top) + 1] and len({cells[0] for _, cells in body}) == len(body)
        names = ["", *top] if unheaded and _has_row_names(top, body) else top[: max([_filled_width(top), *widths])]
        if len(body) > 1 and _is_units(body[0][1]):
            notify(f"skipped line {body.pop(0)[0]}, which gives units", name)
    else:
        names = [str(number + 1) for number in range(_headless_width(body[:SAMPLE_ROWS], widths))]

    def batches(columns: Sequence[int]) -> Iterator[Batch]:
        held = to_batch(body, len(names), name, rest.dialect.delimiter if rest else None)
        for batch in chain([held], rest.batches(len(names)) if rest else []):
            batch = _without_repeats_of(names, batch, name) if start.is_header else batch
            yield Batch([_unguarded(batch.columns[column]) for column in columns], batch.lines)
        if rest and (inside := [line for line, text in rest.comments if line > top_line and text != "```"]):
            notify(f"skipped {counted(len(inside), 'comment')} among the rows, the first on line {inside[0]}", name)

    comments = [text for line, text in rest.comments if line <= top_line] if rest else []
    sample = [cells for _, cells in body[:SAMPLE_ROWS]]
    table = Table(name, names, start.is_header, sample, comments, batches, options.get("decimal"))
    if start.doubt:
        taken, flag = ("column names", "--no-header") if start.is_header else ("data", "--header")
        table.doubt = f"line {top_line} ({', '.join(top[:3])}) was taken as {taken}; if it is not, pass {flag}"
    return table


def _filled_width(cells: list[str]) -> int:
    return max((at + 1 for at, cell in enumerate(cells) if cell), default=0)


def _has_row_names(top: list[str], body: list[Row]) -> bool:
    firsts = [cells[0] for _, cells in body[:SAMPLE_ROWS]]
    return firsts == top[: len(firsts)] or firsts == [str(number + 1) for number in range(len(firsts))]


def _headless_width(body: list[Row], widths: Counter[int]) -> int:
    """The widest row where the extra cells could be optional, else the usual one, so that the odd row is refused."""
    usual, widest = widths.most_common(1)[0][0], max(widths)
    if len({len(cells) for _, cells in body}) == 1:
        return widest
    optional = widest == 3 and all(is_numeral(cell) for _, cells in body for cell in cells[2:3] if cell)
    return widest if optional or widest == 2 else min(usual, max(min(widths), 2))


def _is_units(cells: list[str]) -> bool:
    return all(re.fullmatch(r"-*|\([^\d,]*\)|\[[^\d,]*\]", cell) for cell in cells)


def _without_repeats_of(names: list[str], batch: Batch, source: str) -> Batch:
    """Drop the further headers that joining files leaves."""
    repeats = np.full(len(batch.lines), len(names) > 1)
    for name, column in zip(names, batch.columns, strict=True):
        if not repeats.any():
            return batch
        repeats &= np.asarray(pc.equal(column, name))
    if not repeats.any():
        return batch
    lines = np.asarray(batch.lines)
    notify(f"skipped a repeat of the header, first on line {lines[repeats][0]}", source)
    return Batch([column.filter(~repeats) for column in batch.columns], lines[~repeats])


def _open_parquet(source: Source) -> Table:
    import pyarrow.parquet

    def refusal(error: Exception) -> InputError:
        return InputError(f"the Parquet file cannot be read: {error}", source.name)

    try:
        file = pyarrow.parquet.ParquetFile(source.seekable())
    except pa.ArrowException as error:
        raise refusal(error) from None
    names = file.schema_arrow.names

    def batches(columns: Sequence[int]) -> Iterator[Batch]:
        wanted, row = [names[column] for column in columns], 1
        try:
            for batch in file.iter_batches(1 << 20, columns=list(dict.fromkeys(wanted))):
                texts = (pc.utf8_trim(_as_text(batch[name]).fill_null(""), BLANKS) for name in wanted)
                yield without_empty_rows(
                    Batch([pa.chunked_array([text]) for text in texts], range(row, row + len(batch)))
                )
                row += len(batch)
        except (pa.ArrowException, KeyError) as error:
            raise refusal(error) from None

    return Table(source.name, names, True, [], [], batches, ".")


def _as_text(values: pa.Array) -> pa.Array:
    try:
        return values.cast(pa.string())
    except (pa.ArrowNotImplementedError, pa.ArrowInvalid):  # lists, structs and raw bytes
        return pa.array([None if value is None else str(value) for value in values.to_pylist()], pa.string())


def _compact(cells: pa.Array) -> pa.Array:
    values = plain_integers(cells)
    if values is None:
        return cells
    return pa.array(values).cast(pa.int32()) if values.max() < 2**31 else pa.array(values)


def _unguarded(cells: pa.ChunkedArray) -> pa.ChunkedArray:
    """Take off the apostrophe that keeps a spreadsheet from running a label as a formula."""
    if not any((text_buffers(chunk)[1] == ord("'")).any() for chunk in chunks_of(cells)):
        return cells
    return pc.replace_substring_regex(cells, r"^'('*[-=+@\t\r])", r"\1", max_replacements=1)


def _joined(chunks: list[pa.Array]) -> pa.ChunkedArray:
    kinds = {chunk.type for chunk in chunks}
    kind = next((kind for kind in (pa.string(), pa.int64(), pa.int32()) if kind in kinds), pa.string())
    return pa.chunked_array([chunk.cast(kind) for chunk in chunks], kind)
