"""A file or stdin, uncompressed: a workbook, Parquet or text."""

import io
import os
import re
import zipfile
import zlib
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager
from enum import Enum, auto
from functools import cached_property
from itertools import chain
from typing import IO, Literal

from xopen import xopen

from knockon._support.messages import described, option
from knockon._support.progress import Report, progress
from knockon._support.streams import input_name, open_input, read_chunks, unreadable
from knockon.errors import InputError, notify
from knockon.files.io.foreign import refuse_foreign_bytes
from knockon.files.io.options import FilePath, TableOptions, checked
from knockon.files.io.text import Text, whole

BLOCK = 1 << 22  # bytes read at a time: enough to keep pyarrow's threads busy

_ZIP = b"PK\x03\x04"
_PZSTD = b"P*M\x18"  # a skippable frame, which xopen does not know to be zstd
_OLD_EXCEL = b"\xd0\xcf\x11\xe0"
_PARQUET = re.compile(rb"PAR1[\x00-\x08\x0b\x0c\x0e-\x1f]")
_WORKBOOK_MEMBERS = {"[Content_Types].xml", "mimetype"}
_NOT_DATA = re.compile(r"/$|^__MACOSX/|(^|/)readme[^/]*$", re.I)
_ENCRYPTED = 1  # a bit of a zip member's flags
_DAMAGED_ZIP = (zipfile.BadZipFile, zlib.error, EOFError, NotImplementedError)


class Container(Enum):
    TEXT = auto()
    WORKBOOK = auto()
    PARQUET = auto()


class Source:
    """An open and decompressed input file, which can be read once.

    `container` says whether its content is text, a workbook or Parquet. `options` are those that the user gave.
    """

    _stream: IO[bytes]
    _first: bytes
    _rest: Iterator[bytes]

    def __init__(
        self,
        name: str,
        file: io.BufferedReader,
        options: TableOptions,
        code_page: str | None,
        report: Report,
        stack: ExitStack,
    ) -> None:
        self.name = name
        self.options = options
        self._file = file
        self._code_page = code_page
        self._report = report
        compression: Literal["zst"] | None = "zst" if file.peek().startswith(_PZSTD) else None
        self._start(stack.enter_context(xopen(file, "rb", threads=0, format=compression)))
        self.container = Container.TEXT
        if self._first.startswith(_ZIP):
            self._open_zip(stack)
        if self._first.startswith(_OLD_EXCEL):
            self.container = Container.WORKBOOK
        elif _PARQUET.match(self._first):
            self.container = Container.PARQUET
        refuse_foreign_bytes(self._first, name)

    @cached_property
    def text(self) -> Text:
        return Text(self.name, self._chunks(), self.options.get("encoding"), self._code_page)

    @property
    def head(self) -> str:
        """Return the start of the text, or "" if the file is not text."""
        return self.text.head if self.container is Container.TEXT else ""

    def first_words(self) -> list[list[str]]:
        """Split each whole line at the start of the text into words, and leave out blank lines."""
        whole_lines = self.head.split("\n")[:-1]
        return [words for words in map(str.split, whole_lines) if words]

    def seekable(self) -> IO[bytes]:
        """Return a seekable stream of the whole content, at its start.

        A pipe or compressed file is read into memory.
        """
        is_plain_file = self._stream is self._file and self._file.seekable()
        if not is_plain_file and not isinstance(self._stream, io.BytesIO):
            self._stream = io.BytesIO(whole(self._chunks(), self.name))
        self._stream.seek(0)
        return self._stream

    def has_extension(self, *extensions: str) -> bool:
        """Tell whether the file's name ends in one of these, not counting an extension of compression such as .gz."""
        return re.sub(r"\.(gz|bz2|xz|zst|zip)$", "", self.name.lower()).endswith(extensions)

    def report_unused(self, options: Iterable[str], kind: str) -> None:
        """Give a notice for each of these options that was given, since this kind of file has no use for it."""
        for name in options:
            if self.options.get(name) is not None:
                notify(f"{option(name)} does not apply to {kind}, and was not used", self.name)

    def _start(self, stream: IO[bytes]) -> None:
        """Take `stream` as the content from now on, and read its first block, by which the format is told."""
        self._stream = stream
        self._rest = self._read(stream)
        self._first = next(self._rest, b"")

    def _read(self, stream: IO[bytes]) -> Iterator[bytes]:
        """Yield the stream's blocks, and report any error of a decompressor as a damaged file."""
        try:
            yield from read_chunks(stream, BLOCK)
        except Exception as error:  # each decompressor has an error class of its own
            if stream is self._file or isinstance(error, MemoryError):
                raise
            raise _damaged(self.name, error) from None

    def _chunks(self) -> Iterator[bytes]:
        """Yield every block from the first on, and report the progress through the file."""
        for chunk in chain([self._first], self._rest):
            if self._file.seekable():
                self._report(self._file.tell())
            yield chunk

    def _open_zip(self, stack: ExitStack) -> None:
        """Mark a zip file as a workbook if it is one, or else go on with the one data file in it."""
        archive = stack.enter_context(zipfile.ZipFile(self.seekable()))
        if _WORKBOOK_MEMBERS.intersection(archive.namelist()):
            self.container = Container.WORKBOOK
            return
        members = [member for member in archive.infolist() if not _NOT_DATA.search(member.filename)]
        if len(members) != 1 or members[0].flag_bits & _ENCRYPTED:
            raise InputError("this archive must be unpacked first: it has several files, or a password", self.name)
        self._start(stack.enter_context(archive.open(members[0])))


@contextmanager
def open_source(path: FilePath, options: TableOptions, *, is_main: bool = True) -> Iterator[Source]:
    """Open a file, or stdin for "-". A failure to read it, then or later, becomes an `InputError`.

    `options` are those given for a command's main file. If `is_main` is False, only the decimal mark applies, and so
    does the encoding unless this file is in Unicode.
    """
    options = checked(options)
    code_page = options.get("encoding")
    if not is_main:
        options = {"decimal": options.get("decimal")}
    if not isinstance(path, str | bytes | os.PathLike):
        raise InputError(f"expected the name of a file, not {described(path)}")
    name = input_name(path)
    try:
        with ExitStack() as stack:
            file = stack.enter_context(open_input(path))
            if file.isatty():
                raise InputError("nothing is piped in; name a file, or pipe one", name)
            report = stack.enter_context(progress(f"Reading {name}", os.fstat(file.fileno()).st_size or None))
            # A second buffer makes xopen's peek wait for enough bytes, however slowly a pipe delivers them.
            yield Source(name, io.BufferedReader(file), options, code_page, report, stack)
    except _DAMAGED_ZIP as error:
        raise _damaged(name, error) from None
    except OSError as error:
        raise unreadable(name, error) from None


def _damaged(name: str, error: Exception) -> InputError:
    return InputError(f"the file is damaged or cut short: {error}", name)
