"""Refusing a file that is in a format which knockon does not read, or that its library cannot."""

import re
from collections.abc import Iterator
from contextlib import contextmanager

from knockon._support.messages import option
from knockon.errors import InputError

_BY_FIRST_BYTES = {
    rb"%PDF-\d": "a PDF document",
    rb"\x93NUMPY": "a NumPy array",
    rb"\x80[\x02-\x05]": "a Python pickle",
    rb"RD[XAB][23]\n|X\n\0\0\0[\x02\x03]\0": "an R data file",
    rb"ARROW1\0\0|FEA1\0": "a Feather file",
    rb"SQLite format 3\0": "an SQLite database",
    rb"\x89HDF\r\n": "an HDF5 file",
    rb"MATLAB \d\.\d MAT-file": "a MATLAB file",
    rb"<stata_dta>": "a Stata file",
    rb"\$FL[23]@\(#\)": "an SPSS file",
    rb"7z\xbc\xaf\x27\x1c": "a 7-Zip archive",
    rb"Rar!\x1a\x07": "a RAR archive",
    rb"(?s).{257}ustar(\0|  \0)": "a tar archive",
}
_COMMENTS = r"(?:\s++|(?:[#%]|//|```).*+|/\*(?s:.*?)\*/)*+"
_OBJECT = r"""\{\s*(?:["'}]|\w+: )"""
_ARRAY = r"""\[(?:\s*\{|\s*\[\s*["'\d-]| *\n|[^][\n]*,[^][\n]*\],? *(?:\n|\Z))"""  # unlike a label in brackets
_BY_FIRST_TEXT = {
    rf"(?:(?:var|let|const) \w+ *= *)?(?:{_OBJECT}|{_ARRAY})": "JSON or JSON Lines",
    r'<(?:[?!][\w-]|[\w:.-]+(?:\s+[\w:.-]+\s*=|/>|>(?s:.*?)(?:</\w|" ?/?>)))': "XML or HTML",
}


def refuse_markup(head: str, source: str) -> None:
    """Raise InputError if a text starts like JSON, XML or HTML.

    Split at its commas or spaces, such text would otherwise pass for a table.
    """
    for signature, kind in _BY_FIRST_TEXT.items():
        if re.match(_COMMENTS + signature, head):
            way_out = f"remove any comment above it, save it as CSV, or name the {option('delimiter')} if it is a table"
            raise InputError(f"this is {kind} in a form that is not read; {way_out}", source)


def refuse_foreign_bytes(first: bytes, source: str) -> None:
    """Raise InputError, naming the format, if a file's first bytes show one that is not read, such as PDF."""
    for signature, kind in _BY_FIRST_BYTES.items():
        if re.match(signature, first):
            way_out = "unpack it first" if kind.endswith("archive") else "save the table as CSV or Parquet"
            raise InputError(f"this is {kind}, which is not read; {way_out}", source)


@contextmanager
def refusing(kind: str, source: str, *errors: type[Exception]) -> Iterator[None]:
    """Turn these errors of a library into an InputError that says that this `kind` of file cannot be read."""
    try:
        yield
    except InputError:
        raise
    except errors as error:
        raise InputError(f"the {kind} cannot be read: {str(error) or 'it is cut short'}", source) from None
