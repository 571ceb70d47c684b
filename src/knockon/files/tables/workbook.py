"""A sheet of a workbook as a table: xlsx, xls or ods."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import dropwhile
from typing import IO, NamedTuple
from xml.etree.ElementTree import ParseError

import numpy as np
from python_calamine import CalamineError, CalamineSheet, CalamineWorkbook, SheetVisibleEnum

from knockon._data.columns import EXACT_FLOATS
from knockon._data.notation import Notation
from knockon._guessing.header import Expected, has_expected_columns
from knockon._guessing.preview import SAMPLE_ROWS
from knockon._support.messages import listed, option
from knockon.errors import InputError, notify
from knockon.files.io.foreign import refusing
from knockon.files.io.options import TableOptions
from knockon.files.io.source import Source
from knockon.files.io.text import Composer
from knockon.files.tables.delimited import NumberedRow
from knockon.files.tables.dialect import BLANKS
from knockon.files.tables.layout import table_from_rows
from knockon.files.tables.sheet_checks import check_sheet, check_workbook
from knockon.files.tables.table import Table

_SHOWN_DIGITS = 15  # what a spreadsheet shows, and so what was typed, even after a formula's rounding error
_NUMBER_TYPES = (int, float, bool)


class Sheet(NamedTuple):
    """The rows of a sheet that hold anything, as text."""

    name: str
    rows: list[NumberedRow]
    notation: Notation
    first_error: str | None  # the first cell with an error such as #REF!

    def suits(self, expected: Expected) -> bool | None:
        """Tell whether the sheet seems to hold what the reader expects, or return None if that is unclear."""
        sample = [cells for _, cells in self.rows[:SAMPLE_ROWS]]
        return has_expected_columns(sample, expected) or expected.suits(sample)

    def table(self, source: str, expected: Expected, options: TableOptions) -> Table:
        if self.first_error:
            notify(f"cells with errors were read as empty; the first is {self.first_error}", source)
        return replace(table_from_rows(source, self.rows, expected, options), notation=self.notation)


def open_sheet(source: Source, expected: Expected) -> Table:
    """Open a sheet as a table: the one that the user named, or else the first with rows.

    If that does not suit the reader, the first visible sheet that does is taken. Hidden sheets are tried last. The
    source's options then name the sheet that was read.
    """
    wanted = source.options.get("sheet")
    stream = source.seekable()
    with refusing("spreadsheet", source.name, CalamineError, ParseError, ValueError):
        workbook, hidden = _open_workbook(stream, source.name)
        names = workbook.sheet_names
        in_order = sorted(names, key=hidden.__contains__)
        candidates = in_order if wanted is None else [_sheet_name(names, str(wanted), source.name)]
        sheets = _filled_sheets(workbook, candidates, stream, source)
        sheet = next(sheets, None)
        if sheet is None:
            empty = "the spreadsheet" if wanted is None else f"sheet {wanted!r}"
            raise InputError(f"{empty} is empty", source.name)
        if sheet.suits(expected) is False:
            sheet = next((other for other in sheets if other.name not in hidden and other.suits(expected)), sheet)
    if wanted is None and len(names) > 1:
        notify(f"read sheet {sheet.name!r} of {listed(names)}; {option('sheet')} chooses another", source.name)
    source.options |= {"sheet": sheet.name}
    return sheet.table(source.name, expected, source.options)


def unread_sheets(source: Source, *, is_quiet: bool) -> list[Sheet]:
    """Read the visible sheets that have rows, but for the one that `open_sheet` took.

    One that cannot be read is passed over, since it may well not be wanted. That gets a notice unless `is_quiet`.
    """
    stream = source.seekable()
    sheets: list[Sheet] = []
    with refusing("spreadsheet", source.name, CalamineError, ParseError, ValueError):
        workbook, hidden = _open_workbook(stream, source.name)
    for name in workbook.sheet_names:
        if name not in hidden and name != source.options.get("sheet"):
            try:
                sheets += _filled_sheets(workbook, [name], stream, source)
            except (CalamineError, ParseError, ValueError) as error:
                if not is_quiet:
                    cause = error.cause if isinstance(error, InputError) else error
                    notify(f"passed over sheet {name!r}: {cause}", source.name)
    return sheets


def _open_workbook(stream: IO[bytes], source: str) -> tuple[CalamineWorkbook, set[str]]:
    """Open a workbook, and return it with the names of its hidden sheets."""
    check_workbook(stream, source)
    stream.seek(0)
    workbook = CalamineWorkbook.from_filelike(stream)
    return workbook, {sheet.name for sheet in workbook.sheets_metadata if sheet.visible != SheetVisibleEnum.Visible}


def _filled_sheets(workbook: CalamineWorkbook, names: list[str], stream: IO[bytes], source: Source) -> Iterator[Sheet]:
    """Read the named sheets one at a time, and yield those that have any rows."""
    for name in names:
        first_error = check_sheet(stream, name, source.name)
        rows, notation = _filled_rows(workbook.get_sheet_by_name(name, load_merged_cells=False), source)
        if rows:
            yield Sheet(name, rows, notation, first_error)


def _sheet_name(names: list[str], wanted: str, source: str) -> str:
    """Return the sheet that `wanted` means: by its name in any letter case, or by its number from 1."""
    numbered = {str(number): name for number, name in enumerate(names, 1)}
    by_key = numbered | {name.casefold(): name for name in names}
    if name := by_key.get(wanted.casefold()):
        return name
    raise InputError(f"there is no sheet {wanted!r}; the sheets are {listed(names)}", source)


def _filled_rows(sheet: CalamineSheet, source: Source) -> tuple[list[NumberedRow], Notation]:
    """Return a sheet's rows of data as text, and a Notation that says which cells it stores as numbers.

    The cells are converted column by column, which is quicker.
    """
    numbered = enumerate(sheet.iter_rows() if sheet.start else [], 1)
    stored = {line: values for line, values in numbered if values.count("") < len(values)}
    columns = list(zip(*stored.values(), strict=True))

    composer = Composer(source.name)
    texts = zip(*(_texts(column, composer) for column in columns), strict=True)
    rows = _without_comments([(line, list(cells)) for line, cells in zip(stored, texts, strict=True) if any(cells)])

    lines = np.array(list(stored))
    typed_lines = {at: lines[[type(value) in _NUMBER_TYPES for value in column]] for at, column in enumerate(columns)}
    written = [
        [cell for cell, value in zip(cells, stored[line], strict=True) if type(value) not in _NUMBER_TYPES]
        for line, cells in rows[:SAMPLE_ROWS]
    ]
    return rows, Notation(source.options.get("decimal"), None, written, typed_lines=typed_lines)


def _without_comments(rows: list[NumberedRow]) -> list[NumberedRow]:
    """Drop the comments, each of which stands alone in the first cell.

    In a sheet of one column every label stands alone, so only the rows at its top are comments.
    """

    def is_comment(row: NumberedRow) -> bool:
        _, (first, *others) = row
        return first.startswith("# ") and not any(others)

    if rows and len(rows[0][1]) == 1:
        return list(dropwhile(is_comment, rows))
    return [row for row in rows if not is_comment(row)]


def _texts(values: Iterable[object], composer: Composer) -> list[str]:
    texts = [_number_text(value) if isinstance(value, float) else str(value).strip(BLANKS) for value in values]
    return texts if all(map(str.isascii, texts)) else list(map(composer.composed, texts))


def _number_text(value: float) -> str:
    """Write a cell's number as text.

    A whole one may be an id, so it gets no exponent while its digits can be trusted.
    """
    if abs(value) > EXACT_FLOATS:
        return np.format_float_scientific(value)
    return str(int(value)) if value.is_integer() else f"{value:.{_SHOWN_DIGITS}g}"
