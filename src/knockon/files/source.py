"""A file or stdin, uncompressed, as bytes or as blocks of tidy UTF-8 lines."""

import bz2
import codecs
import gzip
import io
import lzma
import os
import re
import unicodedata
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from functools import cached_property
from typing import IO, Any

import numpy as np

from knockon._encoding import wide_encoding
from knockon._progress import Report, progress
from knockon.errors import InputError, notify, unreadable
from knockon.files.options import FilePath

BLOCK = 1 << 22
MAX_LINE = 1 << 26
MAX_WHOLE = 1 << 31  # for formats that cannot be read in pieces
_DECOMPRESSORS: dict[bytes, Any] = {rb"\x1f\x8b": gzip.open, rb"BZh\d1AY&SY": bz2.open, rb"\xfd7zXZ": lzma.open}
_DAMAGE = (EOFError, gzip.BadGzipFile, zlib.error, lzma.LZMAError, zipfile.BadZipFile)


class Source:
    """`kind` is "text", "workbook" or "parquet", by content. Text can be read once, after a look at `head`."""

    def __init__(self, name: str, raw: IO[bytes], encoding: str | None, report: Report, stack: ExitStack) -> None:
        self.name = name
        self._raw = self._stream = raw
        self._encoding = encoding
        self._report = report
        self._seen_utf8 = self._composed = False
        self._first = raw.read(BLOCK)
        for magic, decompressor in _DECOMPRESSORS.items():
            if re.match(magic, self._first):
                self._switch_to(stack.enter_context(decompressor(self.seekable())))
                break
        self.kind = "text"
        if self._first.startswith(b"PK\x03\x04"):
            self._open_zip(stack)
        if self._first.startswith(b"\xd0\xcf\x11\xe0"):
            self.kind = "workbook"
        elif re.match(rb"PAR1[\x00-\x1f]", self._first) and not re.match(rb"PAR1[\t\r\n]", self._first):
            self.kind = "parquet"

    def _switch_to(self, stream: IO[bytes]) -> None:
        self._stream, self._first = stream, stream.read(BLOCK)

    def _open_zip(self, stack: ExitStack) -> None:
        self._stream = self.seekable()
        archive = stack.enter_context(zipfile.ZipFile(self._stream))
        names = archive.namelist()
        if "[Content_Types].xml" in names or "mimetype" in names:
            self.kind = "workbook"
            return
        files = [name for name in names if not re.search(r"/$|^__MACOSX/|(^|/)readme[^/]*$", name, re.I)]
        if len(files) != 1 or archive.getinfo(files[0]).flag_bits & 1:
            raise InputError("this archive must be unpacked first: it has several files, or a password", self.name)
        self._switch_to(stack.enter_context(archive.open(files[0])))

    def seekable(self) -> IO[bytes]:
        """All the bytes, from the start."""
        if self._raw.seekable():
            self._stream.seek(0)
            return self._stream
        return io.BytesIO(self._whole(self._chunks()))

    @cached_property
    def head(self) -> str:
        """The start of the text, to tell formats apart."""
        codec = self._encoding or wide_encoding(self._first) or "utf-8"
        text = self._first[: 1 << 16].decode(codec, "replace").removeprefix("\ufeff")
        return text.replace("\r\n", "\n").replace("\r", "\n")

    def text(self) -> str:
        return self._whole(self.blocks()).decode()

    def blocks(self) -> Iterator[bytes]:
        """Whole lines, in UTF-8 with composed accents, each ending in LF."""
        codec = self._encoding or wide_encoding(self._first)
        if not codec and len(re.findall(rb"[\x00-\x08\x0e-\x19]", self._first[:1024])) > 8:
            raise InputError("this is not text, a spreadsheet or Parquet; save it as CSV", self.name)
        self._first = self._first.removeprefix(codecs.BOM_UTF8)
        line = 1
        for block in self._whole_lines(self._decoded(codec) if codec else self._chunks()):
            yield block if block.isascii() else self._tidy_unicode(block, line)
            line += count_lines(block)

    def _chunks(self) -> Iterator[bytes]:
        chunk = self._first
        while True:
            yield chunk
            if len(chunk) < BLOCK:
                return
            chunk = self._stream.read(BLOCK)
            if self._raw.seekable():
                self._report(self._raw.tell())

    def _whole(self, pieces: Iterator[bytes]) -> bytes:
        whole = io.BytesIO()
        for piece in pieces:
            if whole.tell() + len(piece) > MAX_WHOLE:
                raise InputError(f"this format is read whole, up to {MAX_WHOLE >> 30} GiB; use a CSV file", self.name)
            whole.write(piece)
        return whole.getvalue()

    def _decoded(self, codec: str) -> Iterator[bytes]:
        decoder = codecs.getincrementaldecoder(codec)()
        try:
            for chunk in self._chunks():
                yield decoder.decode(chunk, len(chunk) < BLOCK).encode()
        except UnicodeError:
            raise InputError(f"the text is not valid {codec}; name its --encoding", self.name) from None

    def _whole_lines(self, chunks: Iterator[bytes]) -> Iterator[bytes]:
        carried = b""
        for chunk in chunks:
            chunk = carried + chunk
            cut = max(chunk.rfind(b"\n"), chunk.rfind(b"\r", 0, -1)) + 1
            carried = chunk[cut:]
            if len(carried) > MAX_LINE:
                raise InputError(f"a line is longer than the limit of {MAX_LINE >> 20} MiB", self.name)
            if cut:
                yield _with_line_feeds(chunk[:cut])
        if carried := carried.rstrip(b"\x1a"):
            yield _with_line_feeds(carried + b"\n")

    def _tidy_unicode(self, block: bytes, line: int) -> bytes:
        try:
            text = block.decode("cp1252" if self._encoding == "" else "utf-8")
            self._seen_utf8 = self._encoding != ""
        except UnicodeDecodeError as error:
            valid = block.decode(errors="ignore")
            mixed = len(valid.encode()) - len(valid) >= len(block) - len(valid.encode())
            if self._seen_utf8 or mixed or re.search(rb"[\x81\x8d\x8f\x90\x9d]", block):
                cause = "the text is neither UTF-8 nor Windows-1252 throughout; save it as UTF-8 or name its --encoding"
                raise InputError(cause, self.name, line + block.count(b"\n", 0, error.start)) from None
            notify("the text is not UTF-8, so it was read as Windows-1252; --encoding names another", self.name)
            self._encoding = ""
            text = block.decode("cp1252")
        text = text.replace("\ufeff", "")
        return self.composed(text).encode()

    def composed(self, text: str) -> str:
        """Text in Unicode's composed form, so that names which look the same are the same."""
        normal = unicodedata.normalize("NFC", text)
        if normal != text and not self._composed:
            self._composed = True
            notify("accents typed as separate characters were joined to their letters", self.name)
        return normal


def count_lines(block: bytes) -> int:
    return int(np.count_nonzero(np.frombuffer(block, np.uint8) == 10))


def _with_line_feeds(block: bytes) -> bytes:
    return block.replace(b"\r\n", b"\n").replace(b"\r", b"\n") if b"\r" in block else block


@contextmanager
def open_source(path: FilePath, encoding: str | None = None) -> Iterator[Source]:
    """Open a file, or stdin for "-". A failure to read it, then or later, becomes an `InputError`."""
    from_stdin = path == "-"
    name = "stdin" if from_stdin else os.fspath(path)
    try:
        with ExitStack() as stack:
            raw = stack.enter_context(open(0 if from_stdin else path, "rb", closefd=not from_stdin))
            if raw.isatty():
                raise InputError("nothing is piped in; name a file, or pipe one", name)
            report = stack.enter_context(progress(f"Reading {name}", os.fstat(raw.fileno()).st_size or None))
            yield Source(name, raw, encoding, report, stack)
    except _DAMAGE as error:
        raise InputError(f"the file is damaged or cut short: {error}", name) from None
    except OSError as error:
        raise unreadable(name, error) from None
