"""The text of a file, as UTF-8 with LF for every line end."""

import codecs
import io
import re
import unicodedata
from collections.abc import Iterable, Iterator
from itertools import chain

import numpy as np

from knockon._support.messages import option
from knockon.errors import InputError, notify
from knockon.files.io.encoding import WINDOWS_1252, declared_encoding, unicode_form
from knockon.files.io.options import check_encoding

HEAD = 1 << 16  # bytes that are looked at to tell formats apart
MAX_LINE = 1 << 26
MAX_WHOLE = 1 << 31  # for formats that cannot be read in pieces

_CONTROL_CHARACTER = re.compile(r"[\x00-\x08\x0e-\x19]")
_MOST_CONTROLS = 8  # among the first characters of a text
_FIRST_CHARACTERS = 1024
_GARBLED_ACCENT = re.compile("Ã[¡-¿]")  # what Windows-1252 makes of á to ÿ in UTF-8
_DOS_END_MARK = b"\x1a"


class Text:
    """The text of a file, recoded as UTF-8 with LF for every line end.

    `head` is its start. The whole can be read once, by `chunks`, `blocks` or `read`. A given `encoding` is obeyed.
    Without one, text that is not Unicode is read in `code_page`, in what its XML declares, or in Windows-1252.
    """

    def __init__(self, name: str, chunks: Iterator[bytes], encoding: str | None, code_page: str | None) -> None:
        self._name = name
        self._composer = Composer(name)
        self._line = 1
        first = next(chunks)
        self._encoding = encoding
        self._code_page = code_page or declared_encoding(first)
        self._rest = self._as_utf8(chain([first], chunks))
        self._first = next(self._rest).removeprefix(codecs.BOM_UTF8)
        self.head = self._first[:HEAD].decode(errors="ignore")
        self.head_is_all = len(self._first) < HEAD
        if len(_CONTROL_CHARACTER.findall(self.head[:_FIRST_CHARACTERS].rstrip("\0"))) > _MOST_CONTROLS:
            raise InputError("this is not text, a spreadsheet or Parquet; save it as CSV", name)

    def chunks(self) -> Iterator[bytes]:
        """Return the text in pieces that may end anywhere in a line."""
        return chain([self._first], self._rest)

    def blocks(self) -> Iterator[bytes]:
        """Yield the text in blocks of whole lines, with accents joined to their letters."""
        carried = b""
        for chunk in self.chunks():
            cut = chunk.rfind(b"\n") + 1
            if cut:
                yield self._tidy(b"".join([carried, memoryview(chunk)[:cut]]))
                carried = b""
            carried += chunk[cut:]
            if len(carried) > MAX_LINE:
                raise InputError(f"a line is longer than the limit of {MAX_LINE >> 20} MiB", self._name, self._line)
        if carried := carried.rstrip(_DOS_END_MARK):
            yield self._tidy(carried + b"\n")

    def read(self) -> str:
        """Return the whole text, with accents joined to their letters and a final line end.

        Lines may be of any length.
        """
        text = self._tidy(whole(self.chunks(), self._name).rstrip(_DOS_END_MARK)).decode()
        return text if text.endswith("\n") else text + "\n"

    def _as_utf8(self, chunks: Iterator[bytes]) -> Iterator[bytes]:
        """Yield the chunks recoded as UTF-8 with LF line ends.

        Bytes that cannot be decoded are an error with their line.
        """
        line_ends = io.IncrementalNewlineDecoder(None, translate=True)
        try:
            for text in self._decoded(chunks):
                chunk = line_ends.decode(text).encode()
                self._line += count_lines(chunk)
                yield chunk
        except UnicodeError as error:
            cause = f"this is not text, or not valid {self._encoding} throughout"
            above = error.object.count(b"\n", 0, error.start) if isinstance(error, UnicodeDecodeError) else 0
            advice = f"save it as UTF-8, or name its {option('encoding')}"
            raise InputError(f"{cause}; {advice}", self._name, self._line + above) from None
        yield line_ends.decode("", final=True).encode()

    def _decoded(self, chunks: Iterator[bytes]) -> Iterator[str]:
        """Yield the chunks as text. Plain ASCII needs no encoding, so the first chunk that holds more decides it."""
        for chunk in chunks:
            if self._encoding is None and chunk.isascii() and b"\0" not in chunk:
                yield chunk.decode()
                continue
            following = next(chunks, b"")  # the chunk may end in mid-character
            known = self._encoding or unicode_form(chunk + following) or self._code_page
            self._encoding = known or WINDOWS_1252
            check_encoding(self._encoding, self._name)
            texts = codecs.iterdecode(chain([chunk, following], chunks), self._encoding)
            yield from texts if known else self._announced(texts)

    def _announced(self, texts: Iterator[str]) -> Iterator[str]:
        """Yield text that is assumed to be Windows-1252, with a notice once its start has been decoded.

        Text that is partly in UTF-8 is refused, since it could split one person into José and JosÃ©.
        """
        first = next(texts)
        notify(f"the text is not UTF-8, so it was read as Windows-1252; {option('encoding')} names another", self._name)
        for text in chain([first], texts):
            if garbled := _GARBLED_ACCENT.search(text):
                advice = f"save it all as UTF-8, or name its {option('encoding')}"
                line = self._line + text.count("\n", 0, garbled.start())
                raise InputError(f"this line is in UTF-8, but others are not; {advice}", self._name, line)
            yield text

    def _tidy(self, block: bytes) -> bytes:
        """Remove byte order marks from a block of UTF-8, and join its accents to their letters."""
        if block.isascii():
            return block
        return self._composer.composed(block.decode().replace("\ufeff", "")).encode()


class Composer:
    """A converter to Unicode's composed form (NFC), so that names which look the same are the same.

    It gives a notice the first time that it changes a text.
    """

    def __init__(self, source: str) -> None:
        self._source = source
        self._has_told = False

    def composed(self, text: str) -> str:
        normal = unicodedata.normalize("NFC", text)
        if normal != text and not self._has_told:
            self._has_told = True
            notify("accents typed as separate characters were joined to their letters", self._source)
        return normal


def count_lines(block: bytes) -> int:
    return int(np.count_nonzero(np.frombuffer(block, np.uint8) == ord("\n")))


def whole(pieces: Iterable[bytes], source: str) -> bytes:
    """Join the pieces of a file, and refuse one that is too large to hold in memory."""
    joined = io.BytesIO()
    for piece in pieces:
        if joined.tell() + len(piece) > MAX_WHOLE:
            raise InputError(f"this format is read whole, up to {MAX_WHOLE >> 30} GiB; use a CSV file", source)
        joined.write(piece)
    return joined.getvalue()
