"""The options that settle what a table's content leaves open."""

import codecs
import os
from collections.abc import Collection
from dataclasses import dataclass
from typing import TypeAlias, TypedDict

from knockon._support.messages import shown
from knockon.errors import InputError

FilePath: TypeAlias = str | os.PathLike[str]
SPACES = " "  # as a delimiter: any run of spaces and tabs
_DELIMITER_NAMES = {"tab": "\t", "\\t": "\t", "space": SPACES, "comma": ",", "semicolon": ";"}


class TableOptions(TypedDict, total=False):
    header: bool | None
    delimiter: str | None
    decimal: str | None
    encoding: str | None
    sheet: str | int | None


@dataclass(frozen=True)
class NamedColumns:
    """A table's path, with the columns that the user named for a later step. They show which row is the header."""

    path: FilePath
    columns: Collection[object] = ()

    @classmethod
    def of(cls, path: FilePath) -> "NamedColumns":
        """Wrap a plain path, or return one that is wrapped already."""
        return path if isinstance(path, cls) else cls(path)

    def __fspath__(self) -> str:
        return os.fspath(self.path)


def checked(options: TableOptions) -> TableOptions:
    """Validate the options for reading a table, and return them with a delimiter's name replaced by its character."""
    if unknown := options.keys() - TableOptions.__annotations__.keys():
        raise TypeError(f"unexpected keyword argument {min(unknown)!r}")
    delimiter = options.get("delimiter")
    delimiter = _DELIMITER_NAMES.get(delimiter or "", delimiter)
    if delimiter is not None and (len(delimiter) != 1 or not delimiter.isascii() or delimiter in '"\r\n\0'):
        raise InputError(f"the delimiter must be one ASCII character, 'tab' or 'space', not {shown(delimiter)}")
    if options.get("decimal") not in (None, ".", ","):
        raise InputError("the decimal mark must be '.' or ','")
    if encoding := options.get("encoding"):
        check_encoding(encoding)
    return {**options, "delimiter": delimiter}


def check_encoding(name: str, source: str | None = None) -> None:
    """Raise InputError unless Python can decode text in the named encoding."""
    try:
        "".encode(name)  # refuses a codec that is not for text
        codecs.getincrementaldecoder(name)
    except (LookupError, UnicodeError):
        raise InputError(f"there is no encoding {shown(name)}; try utf-8, cp1251 or shift_jis", source) from None
