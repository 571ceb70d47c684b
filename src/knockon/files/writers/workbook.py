"""Writing a table as an Excel workbook, in which labels stay text.

A value that a spreadsheet would change, such as a whole number of 16 digits, is written as the text that CSV has.
"""

import io
import sys
from collections.abc import Callable, Iterable
from datetime import datetime
from pathlib import Path
from typing import IO, Any, NamedTuple

import pyarrow as pa
import pyarrow.compute as pc
from xlsxwriter import Workbook
from xlsxwriter.exceptions import FileCreateError

from knockon._support.messages import listed
from knockon.errors import InputError

# These are Excel's limits. XlsxWriter drops or cuts what lies beyond the first three, without an error.
MAX_ROWS = 1_048_575  # below the heading
MAX_COLUMNS = 16_384
MAX_CHARACTERS = 32_767
_WHOLE_NUMBERS_BELOW = 10**15  # a spreadsheet turns any digit after the fifteenth into 0
_FLOATS_BELOW = 1e308
# Spreadsheets disagree on earlier days, since Excel has a 29 February 1900.
_FIRST_DAY = pa.scalar(datetime(1900, 3, 1))
_LAST_MOMENT = pa.scalar(datetime.max)

_CREATED = datetime(1980, 1, 1)  # a fixed date, so that one result always gives the same bytes
_TEXT_FORMAT = "@"  # which keeps 007 as text even after someone edits the cell
_FLOAT_WIDTH = 12  # a spreadsheet shows no more of a float
_WIDEST = 100  # a wider column would fill the screen
_LETTER_WIDTH = 1.2  # of a capital or a bold letter, since widths are counted in digits
_MARGIN = 2

_WIDE_CHARACTER = r"[\x{2e80}-\x{10ffff}]"  # Chinese, Japanese, Korean and emoji take two places
_DOUBLE_CHARACTER = r"[\x{10000}-\x{10ffff}]"  # Excel counts each as two
# A workbook spells a control character as _x0001_. XlsxWriter guards text that looks so, unless two such spellings
# share an underscore.
_OVERLAPPING_ESCAPES = r"_x[[:xdigit:]]{4}(_x[[:xdigit:]]{4}_|[\x00-\x08\x0b-\x1f\x{fffe}\x{ffff}])"
# The reader takes one apostrophe off such a label, since the sheet may have been made from a CSV that guards formulas.
_LIKE_A_GUARDED_FORMULA = r"^('+[-=+@\t\r])"
_WAY_OUT = "write a .csv or .parquet file instead"


class _Style(NamedTuple):
    """How a column is written: its number format, and the test of whether a value can be more than text."""

    number_format: str
    holds: Callable[[Any], bool]


_TEXT = _Style(_TEXT_FORMAT, lambda value: False)
_WHOLE_NUMBERS = _Style("0", lambda value: abs(value) < _WHOLE_NUMBERS_BELOW)
_FLOATS = _Style("General", lambda value: value == 0 or sys.float_info.min <= abs(value) < _FLOATS_BELOW)
_DAYS = _Style("yyyy-mm-dd", lambda value: True)
_SECONDS = _Style("yyyy-mm-dd hh:mm:ss", lambda value: True)
_MILLISECONDS = _Style("yyyy-mm-dd hh:mm:ss.000", lambda value: True)


def check_fit(table: pa.Table, path: Path) -> None:
    """Raise InputError unless a sheet can hold the whole table."""
    for count, most, things in ((table.num_rows, MAX_ROWS, "rows"), (table.num_columns, MAX_COLUMNS, "columns")):
        if count > most:
            raise InputError(f"the table has {count:,} {things}, and a workbook holds {most:,}; {_WAY_OUT}", str(path))
    _check_texts(pa.array(table.column_names), path)
    for column in table.columns:
        if _style_of(column) is _TEXT:
            _check_texts(_as_text(column), path)


def _check_texts(texts: pa.ChunkedArray, path: Path) -> None:
    is_long = pc.greater(_lengths(texts, _DOUBLE_CHARACTER), MAX_CHARACTERS)
    if too_long := texts.filter(is_long):
        cause = f"{listed([too_long[0].as_py()])} is longer than the {MAX_CHARACTERS:,} characters that a cell holds"
        raise InputError(f"{cause}; {_WAY_OUT}", str(path))
    if garbled := texts.filter(pc.match_substring_regex(texts, _OVERLAPPING_ESCAPES)):
        raise InputError(f"a spreadsheet would misread {listed([garbled[0].as_py()])}; {_WAY_OUT}", str(path))


def write_workbook(table: pa.Table, batches: Iterable[pa.RecordBatch], stream: IO[bytes], scratch: Path) -> None:
    """Write a table that has passed `check_fit` as one sheet. Its rows are taken from `batches`.

    Each finished row goes to a file in the folder `scratch`, so memory holds only one batch and the packed workbook.
    """
    packed = io.BytesIO()  # after an error XlsxWriter leaves its zip open, and would write to a closed stream at exit
    workbook = Workbook(packed, {"constant_memory": True, "tmpdir": scratch, "use_zip64": True})
    workbook.set_properties({"created": _CREATED})
    styles = [_style_of(column) for column in table.columns]
    sheet = _add_sheet(workbook, table, styles)
    row = 1
    for batch in batches:
        _write_rows(sheet, row, batch, styles)
        row += len(batch)
    try:
        workbook.close()
    except FileCreateError as error:
        raise error.args[0] from None  # the OSError
    stream.write(packed.getbuffer())


def _add_sheet(workbook: Workbook, table: pa.Table, styles: list[_Style]) -> Any:
    """Add a sheet with the table's heading, and give each column its width and format."""
    sheet = workbook.add_worksheet()
    sheet.freeze_panes(1, 0)
    # Otherwise Excel marks a label such as 007, and offers to turn it into 7.
    sheet.ignore_errors({"number_stored_as_text": "A1:XFD1048576"})
    for at, (name, column, style) in enumerate(zip(table.column_names, table.columns, styles, strict=True)):
        side = "left" if style is _TEXT else "right"
        cell_format = workbook.add_format({"num_format": style.number_format, "align": side})
        sheet.set_column(at, at, _width(name, column), cell_format)
        sheet.write_string(0, at, name, workbook.add_format({"bold": True, "align": side}))
    return sheet


def _write_rows(sheet: Any, first_row: int, batch: pa.RecordBatch, styles: list[_Style]) -> None:
    """Write a batch of rows. A null leaves its cell empty."""
    columns = [
        (_as_text(column) if style is _TEXT else column).to_pylist()
        for column, style in zip(batch.columns, styles, strict=True)
    ]
    for row, values in enumerate(zip(*columns, strict=True), first_row):
        for at, value in enumerate(values):
            if value is None:
                continue
            if styles[at].holds(value):
                sheet.write(row, at, value)
            else:
                sheet.write_string(row, at, str(value))


def _style_of(column: pa.ChunkedArray) -> _Style:
    if pa.types.is_integer(column.type):
        return _WHOLE_NUMBERS
    if pa.types.is_floating(column.type):
        return _FLOATS
    if pa.types.is_date(column.type) or pa.types.is_timestamp(column.type):
        return _style_of_dates(column)
    return _TEXT


def _style_of_dates(column: pa.ChunkedArray) -> _Style:
    """Choose real dates if a spreadsheet holds all of the column's exactly. A mix with text would not sort by time."""
    moments = column.cast(pa.timestamp("us"))
    if not _all(pc.and_(pc.greater_equal(moments, _FIRST_DAY), pc.less_equal(moments, _LAST_MOMENT))):
        return _TEXT
    if pa.types.is_date(column.type):
        return _DAYS
    for unit, style in (("second", _SECONDS), ("millisecond", _MILLISECONDS)):
        if _all(pc.equal(pc.floor_temporal(moments, unit=unit), moments)):
            return style
    return _TEXT


def _all(conditions: pa.ChunkedArray) -> bool:
    return bool(pc.all(conditions, min_count=0).as_py())


def _as_text(column: pa.ChunkedArray) -> pa.ChunkedArray:
    """Convert a column to the text of its cells, which knockon reads back as the same labels."""
    return pc.replace_substring_regex(column.cast(pa.string()), _LIKE_A_GUARDED_FORMULA, r"'\1", max_replacements=1)


def _width(name: str, column: pa.ChunkedArray) -> float:
    """Return the width that shows a column's heading and its longest cell."""
    cells = _longest(column.cast(pa.string()))
    if pa.types.is_floating(column.type):
        cells = min(cells, _FLOAT_WIDTH)
    heading = _longest(pa.array([name]))
    return min(max(heading, cells) * _LETTER_WIDTH + _MARGIN, _WIDEST)


def _longest(texts: pa.ChunkedArray) -> int:
    return pc.max(_lengths(texts, _WIDE_CHARACTER)).as_py() or 0


def _lengths(texts: pa.ChunkedArray, counted_twice: str) -> pa.ChunkedArray:
    """Count each text's characters. Those that match the pattern `counted_twice` count as two."""
    return pc.add(pc.utf8_length(texts), pc.count_substring_regex(texts, counted_twice))
