"""A look at a zipped workbook before it is read.

The reader takes memory for the whole rectangle around a sheet's filled cells, and reads an error such as #REF! as
an empty cell.
"""

import io
import re
import zipfile
from contextlib import suppress
from math import prod
from string import ascii_uppercase
from typing import IO
from xml.etree import ElementTree
from xml.parsers import expat

import pyarrow as pa
import pyarrow.compute as pc

from knockon.errors import InputError
from knockon.files.io.text import MAX_WHOLE

MAX_CELLS = 100_000_000
MAX_SPARE_CELLS = 3_000_000  # in the rectangle's empty rows and columns; each takes about 40 bytes
_SPARE_PER_USED = 4  # more are allowed in a large table, which may have a gap after every row and column

_ADDRESS = r"^(?P<column>[A-Z]{1,3})(?P<row>[0-9]{1,9})$"  # such as B3
_RECTANGLE = re.compile(r"(?P<left>[A-Z]{1,3})(?P<top>[0-9]{1,9}):(?P<right>[A-Z]{1,3})(?P<bottom>[0-9]{1,9})")
_OPENING_BYTES = 4096  # of a sheet, which declares its rectangle before its cells
_VALUE_TAGS = ("v", "is")  # within a cell that is filled
_WORKBOOK = "xl/workbook.xml"
_LINKS = "xl/_rels/workbook.xml.rels"
_ODS_CONTENT = "content.xml"
_ODS = "{urn:oasis:names:tc:opendocument:xmlns:table:1.0}"


def check_workbook(stream: IO[bytes], source: str) -> None:
    """Refuse a zipped workbook that unpacks to too many bytes, or an ods file whose sheet spans too many cells."""
    if not zipfile.is_zipfile(stream):
        return
    with zipfile.ZipFile(stream) as archive:
        if sum(member.file_size for member in archive.infolist()) > MAX_WHOLE:
            raise InputError(f"the spreadsheet unpacks to over {MAX_WHOLE >> 30} GiB; save it as CSV", source)
        if _ODS_CONTENT in archive.namelist():  # all its sheets are loaded at once
            with archive.open(_ODS_CONTENT) as content:
                _check_ods_sheets(content, source)


def check_sheet(stream: IO[bytes], name: str, source: str) -> str | None:
    """Refuse an xlsx sheet that spans too many cells. Describe its first cell with an error such as #REF!, if any."""
    if not zipfile.is_zipfile(stream):
        return None
    with zipfile.ZipFile(stream) as archive:
        path = _sheet_path(archive, name)
        if path not in archive.namelist():
            return None
        sheet = archive.read(path)
    may_hold_errors = b'"e"' in sheet or b"'e'" in sheet  # the type of such a cell
    if may_hold_errors or not _fills_declared_rectangle(sheet):
        return _check_xlsx_sheet(sheet, name, source)
    return None


def _sheet_path(archive: zipfile.ZipFile, name: str) -> str:
    """Return the path of the named sheet within an xlsx file, or "" for another kind of workbook."""
    if not {_WORKBOOK, _LINKS} <= set(archive.namelist()):
        return ""
    workbook, links = (ElementTree.fromstring(archive.read(path)) for path in (_WORKBOOK, _LINKS))
    sheets = (sheet for sheet in workbook.iterfind(".//{*}sheet") if sheet.get("name") == name)
    ids = [value for sheet in sheets for key, value in sheet.items() if key.endswith("}id")]
    target = next((link.get("Target", "") for link in links if link.get("Id") in ids), "")
    return "xl/" + target.removeprefix("/").removeprefix("xl/")


def _fills_declared_rectangle(sheet: bytes) -> bool:
    """Tell whether a sheet has a value in every cell of the range that it declares, within the limit on cells.

    Such a sheet has no stray cell, and need not be parsed twice. Some writers declare A1 whatever they hold.
    """
    with suppress(ElementTree.ParseError):
        for _, element in ElementTree.iterparse(io.BytesIO(sheet[:_OPENING_BYTES])):
            if element.tag.endswith("dimension") and (corners := _RECTANGLE.fullmatch(element.get("ref", ""))):
                height = int(corners["bottom"]) - int(corners["top"]) + 1
                width = _column_number(corners["right"]) - _column_number(corners["left"]) + 1
                return sheet.count(b"</c>") == height * width <= MAX_CELLS
    return False


class _FilledCells:
    """The addresses of an xlsx sheet's filled cells. Building no elements makes this pass much quicker."""

    def __init__(self, sheet: bytes) -> None:
        self.addresses: list[str] = []
        self.first_error: str | None = None
        self._cell = {"r": ""}  # the attributes of the latest
        self._parser = expat.ParserCreate()
        self._parser.StartElementHandler = self._start
        with suppress(expat.ExpatError):  # the reader is more lenient, and has the last word
            self._parser.Parse(sheet, True)

    def _start(self, tag: str, attributes: dict[str, str]) -> None:
        if "r" in attributes:
            self._cell = attributes
        elif tag.rpartition(":")[2] in _VALUE_TAGS:
            self.addresses.append(self._cell["r"])
            if self._cell.get("t") == "e" and self.first_error is None:
                self._parser.CharacterDataHandler = self._note_error

    def _note_error(self, text: str) -> None:
        self.first_error = f"{self.addresses[-1]}, with {text}"
        self._parser.CharacterDataHandler = None


def _check_xlsx_sheet(sheet: bytes, name: str, source: str) -> str | None:
    """Scan a sheet's XML, refuse it if its filled cells span too much, and describe its first error cell, if any."""
    cells = _FilledCells(sheet)
    letters, digits = pc.extract_regex(pa.array(cells.addresses, pa.string()), _ADDRESS).drop_null().flatten()
    rows = {range(row, row + 1) for row in pc.unique(digits.cast(pa.int64())).to_pylist()}
    columns = {range(column, column + 1) for column in map(_column_number, pc.unique(letters).to_pylist())}
    _check_extent(rows, columns, name, source)
    return cells.first_error


def _check_ods_sheets(content: IO[bytes], source: str) -> None:
    """Refuse an ods file if the filled cells of any sheet span too much.

    Such a file gives no addresses, so they are counted up from how often each row and cell repeats.
    """
    rows: set[range] = set()
    columns: set[range] = set()
    next_row = 1
    for _, element in ElementTree.iterparse(content):
        if element.tag == f"{_ODS}table-row":
            these_rows = range(next_row, next_row + int(element.get(f"{_ODS}number-rows-repeated", 1)))
            next_row = these_rows.stop
            next_column = 1
            for cell in element:
                these_columns = range(next_column, next_column + int(cell.get(f"{_ODS}number-columns-repeated", 1)))
                next_column = these_columns.stop
                if len(cell):
                    rows.add(these_rows)
                    columns.add(these_columns)
            element.clear()
        elif element.tag == f"{_ODS}table":
            _check_extent(rows, columns, element.get(f"{_ODS}name", ""), source)
            rows.clear()
            columns.clear()
            next_row = 1


def _check_extent(rows: set[range], columns: set[range], name: str, source: str) -> None:
    """Refuse a sheet if the rectangle around its filled cells is too large, or is large and mostly empty.

    `rows` and `columns` hold the ranges of those that have a filled cell, counted from 1.
    """
    if not rows:
        return
    last_row, last_column = (max(run.stop for run in runs) - 1 for runs in (rows, columns))
    first_row, first_column = (min(run.start for run in runs) for runs in (rows, columns))
    cells = (last_row - first_row + 1) * (last_column - first_column + 1)
    used = prod(sum(run.stop - run.start for run in runs) for runs in (rows, columns))
    corner = f"sheet {name!r} reaches cell {_column_letters(last_column)}{last_row}"
    if cells - used > MAX_SPARE_CELLS + _SPARE_PER_USED * used:
        raise InputError(f"{corner}, far from its other cells; clear the stray cell, or save the table as CSV", source)
    if cells > MAX_CELLS:
        raise InputError(f"{corner}, past the limit of {MAX_CELLS:,} cells; save it as CSV", source)


def _column_number(letters: str) -> int:
    """Convert a spreadsheet column's letters to its number: A is 1, and AA is 27."""
    return sum((ord(letter) - ord("A") + 1) * 26**place for place, letter in enumerate(reversed(letters)))


def _column_letters(number: int) -> str:
    """Convert a spreadsheet column's number to its letters: 1 is A, and 27 is AA."""
    letters = ""
    while number > 0:
        number, letter = divmod(number - 1, 26)
        letters = ascii_uppercase[letter] + letters
    return letters
