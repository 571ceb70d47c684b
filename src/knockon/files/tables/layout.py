"""From rows of cells to a table: its titles, header, width and repeated headers."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import chain

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from knockon._data.arrays import chunks_of, text_buffers
from knockon._data.columns import is_text
from knockon._data.notation import Notation
from knockon._guessing.cells import is_numeral
from knockon._guessing.header import Evidence, Expected, Start, find_start, has_expected_columns
from knockon._guessing.header_signs import reads_like_headings
from knockon._guessing.preview import SAMPLE_ROWS
from knockon._guessing.questions import question
from knockon._support.messages import counted, option
from knockon.errors import InputError, notify
from knockon.files.io.options import SPACES, TableOptions
from knockon.files.tables.delimited import Lines, NumberedRow, open_lines, to_batch
from knockon.files.tables.dialect import Dialect
from knockon.files.tables.table import RowBatch, Table

_UNIT = re.compile(r"-*|\([^\d,]*\)|\[[^\d,]*\]")


def text_table(name: str, blocks: Iterable[bytes], expected: Expected, options: TableOptions) -> Table:
    """Open delimited text as a table. Its header may also stand in the last comment above the data."""
    lines = open_lines(name, iter(blocks), options.get("delimiter"))
    rows = list(lines.rows(SAMPLE_ROWS))
    may_have_header = bool(rows) and options.get("header") is not False
    header = _commented_header(lines, rows[0], expected) if may_have_header else None
    if header is None:
        return table_from_rows(name, rows, expected, options, lines)
    return table_from_rows(name, [header, *rows], expected, options | {"header": True}, lines)


def table_from_rows(
    name: str, rows: list[NumberedRow], expected: Expected, options: TableOptions, rest: Lines | None = None
) -> Table:
    """Make a table from rows of cells, by finding its titles, its header and its width.

    `rows` are all those of a sheet, or the first ones of a text whose other lines are in `rest`.
    """
    if not rows:
        raise InputError("the file is empty, or holds only comments", name)
    start = find_start([cells for _, cells in rows[:SAMPLE_ROWS]], expected, options.get("header"))
    if start.first:
        _, title = rows[0]
        notify(f"skipped {counted(start.first, 'row')} above the table, from {next(filter(None, title))[:40]!r}", name)
    top_line, top = rows[start.first]
    body = rows[start.first + 1 :] if start.is_header else rows[start.first :]
    if start.is_header:
        names = _column_names(top, body, rest, name)
        body = _without_units(body, name)
    else:
        width = expected.width or _headless_width([cells for _, cells in body[:SAMPLE_ROWS]])
        names = [str(number + 1) for number in range(width)]
        if rest:
            rest.advice += expected.advice
    sample = [cells for _, cells in body[:SAMPLE_ROWS]]
    # A row of numbers that equals a header of numbers is data.
    may_repeat_header = start.is_header and not all(map(is_numeral, chain(top, *sample[:1])))

    def batches(columns: Sequence[int]) -> Iterator[RowBatch]:
        held = to_batch(body, len(names), name, rest.advice if rest else "")
        for batch in chain([held], rest.batches(len(names)) if rest else []):
            if may_repeat_header and batch.is_text:
                batch = _without_repeats_of(names, batch, name)
            yield replace(batch, columns=[_unguarded(batch.columns[column]) for column in columns])
        if rest:
            _report_comments_below(top_line, rest)

    notation = Notation(options.get("decimal"), rest.dialect.delimiter if rest else None, sample)
    table = Table(name, names, start.is_header, sample, notation, batches)
    if rest:
        table.comments = [text for line, text in rest.comments if line <= top_line]
    if start.evidence is not Evidence.PLAIN:
        table.doubt = _doubt_about(rows[start.first :], start, name)
    return table


def _without_units(body: list[NumberedRow], source: str) -> list[NumberedRow]:
    """Drop the first row of data, with a notice, if it only gives units such as "(km)"."""
    if len(body) < 2:
        return body
    line, cells = body[0]
    if not all(map(_UNIT.fullmatch, cells)):
        return body
    notify(f"skipped line {line}, which gives units", source)
    return body[1:]


def _report_comments_below(top_line: int, lines: Lines) -> None:
    """Give a notice if comments were skipped among the rows, below the table's first line."""
    inside = [line for line, text in lines.comments if line > top_line and text != "```"]
    if inside:
        notify(f"skipped {counted(len(inside), 'comment')} among the rows, the first on line {inside[0]}", lines.name)


def _doubt_about(rows: list[NumberedRow], start: Start, source: str) -> str | InputError:
    """Ask whether the top row is the header, or word the notice that says how it was taken and how to overrule that."""
    line, cells = rows[0]
    top = f"line {line} ({', '.join(cells[:3])[:80]})"
    if start.evidence is Evidence.OPEN:
        readings = [{"header": True}, {"header": False}]
        return question(f"{top} may be the header or data", readings, source, [row for _, row in rows[:SAMPLE_ROWS]])
    taken = "the header" if start.is_header else "data"
    return f"{top} was taken as {taken}; if it is not, pass {option('header', not start.is_header)}"


def _commented_header(lines: Lines, first: NumberedRow, expected: Expected) -> NumberedRow | None:
    """Return the last comment above the data as a row, if it names the columns as SNAP and NumPy do; or else None."""
    first_line, first_cells = first
    above = [comment for comment in lines.comments if comment[0] < first_line]
    if not above or find_start([first_cells], expected, None).is_header:
        return None
    line, text = above[-1]
    readings = (lines.dialect.split(variant) for variant in (text.lstrip("#% \t") or text, text))
    cells = next((cells for cells in readings if len(cells) == len(first_cells)), None)
    if not cells:
        return None
    start = find_start([cells, first_cells], expected, None)
    is_sure = reads_like_headings(cells) or expected.is_header(cells) or has_expected_columns([cells], expected)
    return (line, cells) if start.first == 0 and start.is_header and is_sure else None


def _column_names(top: list[str], body: list[NumberedRow], rest: Lines | None, source: str) -> list[str]:
    """Return the names in a header, without empty columns at its end. If it lacks a cell for the row names, add ""."""
    widths = {_filled_width(cells) for _, cells in body[:SAMPLE_ROWS]}
    if widths == {len(top) + 1} and _has_row_names(top, body, rest.dialect if rest else None):
        notify("the header is one cell short, so the first column was taken as row names, as R writes them", source)
        return ["", *top]
    return top[: max([_filled_width(top), *widths])]


def _has_row_names(top: list[str], body: list[NumberedRow], dialect: Dialect | None) -> bool:
    """Tell whether the first column holds row names, for which R writes no heading.

    R quotes them. Unquoted ones are known if they count the rows, or name a matrix's columns.
    """
    firsts = [cells[0] for _, cells in body]
    if len(set(firsts)) < len(firsts):
        return False
    firsts = firsts[:SAMPLE_ROWS]
    if dialect and dialect.quotes_firsts and (dialect.delimiter == SPACES or all(map(str.isdecimal, firsts))):
        return True
    counting = [str(number + 1) for number in range(len(firsts))]
    is_reordered = sorted(firsts) == sorted(counting) and (len(top) > 2 or not is_numeral(body[0][1][-1]))
    return is_reordered or firsts in (top[: len(firsts)], counting)


def _filled_width(cells: list[str]) -> int:
    """Count a row's cells up to the last that is not empty."""
    return max((at + 1 for at, cell in enumerate(cells) if cell), default=0)


def _headless_width(rows: list[list[str]]) -> int:
    """Choose the number of columns for a table without a header.

    It is that of the widest row if the extra cells could be optional. Otherwise it is narrower, so that a long row is
    refused.
    """
    widths = Counter(map(_filled_width, rows))
    usual, _ = widths.most_common(1)[0]
    widest = max(widths)
    may_open_with_counts = len(rows) > 2 and len(rows[0]) == 2 and all(map(str.isdecimal, rows[0]))
    body = rows[1:] if may_open_with_counts else rows
    if len(set(map(len, body))) == 1:
        return widest
    has_optional_weights = widest == 3 and all(is_numeral(cell) for cells in rows for cell in cells[2:3] if cell)
    if has_optional_weights or widest == 2:
        return widest
    narrowest = max(min(widths), 2)
    return min(usual, narrowest)


def _without_repeats_of(names: list[str], batch: RowBatch, source: str) -> RowBatch:
    """Drop the rows that repeat the header, which are left when files are joined, and give a notice."""
    repeats = np.full(len(batch.lines), len(names) > 1)
    for name, column in zip(names, batch.columns, strict=True):
        repeats &= np.asarray(pc.equal(column, name))
        if not repeats.any():
            return batch
    notify(f"skipped a repeat of the header, first on line {batch.lines[int(repeats.argmax())]}", source)
    return batch.without(repeats)


def _unguarded(cells: pa.ChunkedArray) -> pa.ChunkedArray:
    """Take off the apostrophe that keeps a spreadsheet from running a label as a formula."""
    if not is_text(cells) or not any((text_buffers(chunk)[1] == ord("'")).any() for chunk in chunks_of(cells)):
        return cells
    return pc.replace_substring_regex(cells, r"^'('*[-=+@\t\r])", r"\1", max_replacements=1)
