"""The rows of a spreadsheet: xlsx, xls or ods."""

import re
import zipfile
from typing import IO

from python_calamine import CalamineError, CalamineWorkbook

from knockon.errors import InputError, listed, notify
from knockon.files.delimited import Row
from knockon.files.dialect import BLANKS
from knockon.files.source import Source
from knockon.files.text import MAX_WHOLE, Composer

MAX_CELLS = 100_000_000


def read_sheet(source: Source, wanted: str | int | None) -> list[Row]:
    """The filled rows of the wanted sheet, or of the first sheet that has any."""
    stream = source.seekable()
    _inspect(stream, source.name)
    stream.seek(0)
    composer = Composer(source.name)
    try:
        workbook = CalamineWorkbook.from_filelike(stream)
        names = workbook.sheet_names
        for name in names if wanted is None else [_sheet_name(names, str(wanted), source.name)]:
            sheet = workbook.get_sheet_by_name(name)
            top = (sheet.start or (0, 0))[0] + 1
            rows = ([composer.composed(_text(value)) for value in values] for values in sheet.to_python())
            if filled := [(line, cells) for line, cells in enumerate(rows, top) if any(cells)]:
                if wanted is None and len(names) > 1:
                    notify(f"read sheet {name!r} of {listed(names)}; --sheet chooses another", source.name)
                return filled
    except CalamineError as error:
        raise InputError(f"the spreadsheet cannot be read: {error}", source.name) from None
    return []


def _sheet_name(names: list[str], wanted: str, source: str) -> str:
    numbered = {str(number): name for number, name in enumerate(names, 1)}
    if name := (numbered | {name.casefold(): name for name in names}).get(wanted.casefold()):
        return name
    raise InputError(f"there is no sheet {wanted!r}; the sheets are {listed(names)}", source)


def _text(value: object) -> str:
    if isinstance(value, float):
        # A spreadsheet shows 15 digits, and so what was typed, even after a formula's rounding error.
        return str(int(value)) if value.is_integer() and abs(value) < 1e18 else f"{value:.15g}"
    return str(value).strip(BLANKS)


def _inspect(stream: IO[bytes], source: str) -> None:
    """The reader allocates a sheet's whole rectangle, and reads an error such as #REF! as empty, so look first."""
    if not zipfile.is_zipfile(stream):
        return
    with zipfile.ZipFile(stream) as archive:
        if sum(member.file_size for member in archive.infolist()) > MAX_WHOLE:
            raise InputError(f"the spreadsheet unpacks to over {MAX_WHOLE >> 30} GiB; save it as CSV", source)
        for name in archive.namelist():
            with archive.open(name) as member:
                corner = re.search(rb'<dimension ref="\w+:([A-Z]{1,3})(\d{1,9})"', head := member.read(4096))
                if name.startswith("xl/worksheets/"):
                    _report_error_cell(head + member.read(), source)
            if corner:
                columns = sum((letter - 64) * 26**place for place, letter in enumerate(reversed(corner[1])))
                if columns * int(corner[2]) > MAX_CELLS:
                    reach = (corner[1] + corner[2]).decode()
                    raise InputError(f"a sheet reaches cell {reach}, past the limit of {MAX_CELLS:,} cells", source)


def _report_error_cell(sheet: bytes, source: str) -> None:
    if b't="e"' in sheet and (cell := re.search(rb'<c r="(\w+)"[^>]* t="e"[^>]*>.{0,999}?<v>(#[^<]*)', sheet)):
        where, error = (part.decode(errors="replace") for part in cell.groups())
        notify(f"cells with errors were read as empty; the first is {where}, with {error}", source)
