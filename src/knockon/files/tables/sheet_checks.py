"""A look at a zipped workbook before it is read.

The reader takes memory for the whole rectangle around a sheet's filled cells, and reads an error such as #REF! as
an empty cell.
"""

import re
import zipfile
from typing import IO
from xml.etree import ElementTree

from knockon.errors import InputError, notify
from knockon.files.text import MAX_WHOLE

MAX_CELLS = 100_000_000
MAX_SPARE_CELLS = 3_000_000  # in the rectangle's empty rows and columns; each takes about 40 bytes
_SPARE_PER_USED = 4  # more are allowed in a large table, which may have a gap after every row and column

_FILLED_CELL = re.compile(rb'<(?:\w+:)?c\s[^>]*?\br="([A-Z]{1,3})(\d{1,9})"[^>]*+(?<!/)>(?!\s*</)')
_ERROR_CELL = re.compile(rb'<c r="(\w+)"[^>]* t="e"[^>]*>.{0,999}?<v>(#[^<]*)')
_WORKBOOK, _LINKS = "xl/workbook.xml", "xl/_rels/workbook.xml.rels"


def check_workbook(stream: IO[bytes], source: str) -> None:
    if zipfile.is_zipfile(stream):
        with zipfile.ZipFile(stream) as archive:
            if sum(member.file_size for member in archive.infolist()) > MAX_WHOLE:
                raise InputError(f"the spreadsheet unpacks to over {MAX_WHOLE >> 30} GiB; save it as CSV", source)


def check_sheet(stream: IO[bytes], name: str, source: str) -> None:
    if not zipfile.is_zipfile(stream):
        return
    with zipfile.ZipFile(stream) as archive:
        path = _sheet_path(archive, name, source)
        sheet = archive.read(path) if path in archive.namelist() else b""
    _check_extent(sheet, name, source)
    if b't="e"' in sheet and (cell := _ERROR_CELL.search(sheet)):
        where, error = (part.decode(errors="replace") for part in cell.groups())
        notify(f"cells with errors were read as empty; the first is {where}, with {error}", source)


def _sheet_path(archive: zipfile.ZipFile, name: str, source: str) -> str:
    """Where an xlsx file keeps the sheet of this name; nothing for another kind of workbook."""
    if not {_WORKBOOK, _LINKS} <= set(archive.namelist()):
        return ""
    try:
        workbook, links = (ElementTree.fromstring(archive.read(path)) for path in (_WORKBOOK, _LINKS))
    except ElementTree.ParseError as error:
        raise InputError(f"the spreadsheet cannot be read: {error}", source) from None
    sheets = (sheet for sheet in workbook.iterfind(".//{*}sheet") if sheet.get("name") == name)
    ids = [value for sheet in sheets for key, value in sheet.items() if key.endswith("}id")]
    target = next((link.get("Target", "") for link in links if link.get("Id") in ids), "")
    return "xl/" + target.removeprefix("/").removeprefix("xl/")


def _check_extent(sheet: bytes, name: str, source: str) -> None:
    letters, digits = set(), set()
    for cell in _FILLED_CELL.finditer(sheet):
        letters.add(cell[1])
        digits.add(cell[2])
    if not letters:
        return
    columns, rows = list(map(_column_number, letters)), list(map(int, digits))
    cells = (max(columns) - min(columns) + 1) * (max(rows) - min(rows) + 1)
    corner = f"sheet {name!r} reaches cell {max(letters, key=_column_number).decode()}{max(rows)}"
    if cells - len(columns) * len(rows) > MAX_SPARE_CELLS + _SPARE_PER_USED * len(columns) * len(rows):
        raise InputError(f"{corner}, far from its other cells; clear the stray cell, or save the table as CSV", source)
    if cells > MAX_CELLS:
        raise InputError(f"{corner}, past the limit of {MAX_CELLS:,} cells; save it as CSV", source)


def _column_number(letters: bytes) -> int:
    return sum((letter - ord("A") + 1) * 26**place for place, letter in enumerate(reversed(letters)))
