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

HEAD = 1 << 16  # bytes that are looked at to tell formats apart
MAX_LINE = 1 << 26
MAX_WHOLE = 1 << 31  # for formats that cannot be read in pieces

_WINDOWS_1252 = "cp1252"
_UNICODE = ["utf_8", "utf_16", "utf_32"]
_UNMARKED = ["utf_16_le", "utf_16_be"]
# Up to an ASCII byte that ends a group of four, since no Unicode form is in mid-character there.
_END_OF_CHARACTER = re.compile(rb"(?:.{4})*?.{3}[\0-\x7f]|.*", re.S)
_XML_DECLARATION = re.compile(rb"""\s*<\?xml[^>]*encoding\s*=\s*["']([\w.-]+)""")
_CONTROL_CHARACTER = re.compile(r"[\x00-\x08\x0e-\x19]")
_MOST_CONTROLS = 8  # among the first characters of a text
_FIRST_CHARACTERS = 1024
_GARBLED_ACCENT = re.compile("Ã[¡-¿]")  # what Windows-1252 makes of á to ÿ in UTF-8
_DOS_END_MARK = b"\x1a"


class Text:
    """The text of a file, recoded as UTF-8 with LF for every line end.

    `head` is its start. The whole can be read once, by `chunks`, `blocks` or `read`. A given `encoding` is obeyed.
    Without one, text that is not Unicode is taken to be in `code_page`, or in what its XML declares.
    """

    def __init__(self, name: str, chunks: Iterator[bytes], encoding: str | None, code_page: str | None) -> None:
        self._name = name
        self._composer = Composer(name)
        self._line = 1
        self._told_of_guess = False
        first = next(chunks)
        declaration = _XML_DECLARATION.match(first)
        self._encoding = encoding
        self._code_page = _code_page(code_page or (declaration and declaration[1].decode()))
        self._is_encoding_named = bool(encoding) or self._code_page != _WINDOWS_1252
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
                self._check_guess(text)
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
        """Yield the chunks as text.

        Unless the encoding is known, the first chunk that is not plain ASCII decides it.
        """
        for chunk in chunks:
            if self._encoding is None and chunk.isascii() and b"\0" not in chunk:
                yield chunk.decode()
                continue
            following = next(chunks, b"")
            sample = chunk + next(_END_OF_CHARACTER.finditer(following))[0]
            self._encoding = self._encoding or _unicode_form(sample) or self._code_page
            yield from codecs.iterdecode(chain([chunk, following], chunks), self._encoding)

    def _check_guess(self, text: str) -> None:
        """Give a notice if the encoding was guessed to be Windows-1252, and refuse text that is partly in UTF-8.

        That code page fits nearly any bytes, so it could split one person into José and JosÃ©.
        """
        if self._is_encoding_named or self._encoding != _WINDOWS_1252:
            return
        if garbled := _GARBLED_ACCENT.search(text):
            cause = f"this line is in UTF-8, but others are not; save it all as UTF-8, or name its {option('encoding')}"
            raise InputError(cause, self._name, self._line + text.count("\n", 0, garbled.start()))
        if not self._told_of_guess:
            self._told_of_guess = True
            advice = f"{option('encoding')} names another"
            notify(f"the text is not UTF-8, so it was read as Windows-1252; {advice}", self._name)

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


def _unicode_form(sample: bytes) -> str | None:
    """Return the Unicode encoding that the bytes are in, such as "utf_16", or None if they are in none.

    The library judges text as prose, and among all encodings would take many a short table for the wrong one. So no
    amount of "mess" rules a candidate out, and UTF-16 without its mark, which fits almost any bytes, needs a zero byte.
    """
    from charset_normalizer import from_bytes

    candidates = [*_UNICODE, *_UNMARKED, _WINDOWS_1252] if b"\0" in sample else _UNICODE
    match = from_bytes(sample, cp_isolation=candidates, threshold=float("inf"), preemptive_behaviour=False).best()
    return match.encoding if match and match.encoding != _WINDOWS_1252 else None


def _code_page(name: str | None) -> str:
    """Return the codec for text that turns out not to be Unicode: the named one, or else Windows-1252.

    Files that are said to be Unicode, ASCII or Latin-1, and are not, come from Windows.
    """
    try:
        codec = codecs.lookup(name or _WINDOWS_1252).name
        "".encode(codec)  # refuses a codec that is not for text
    except (LookupError, UnicodeError):
        return _WINDOWS_1252
    return _WINDOWS_1252 if codec.startswith("utf") or codec in ("ascii", "iso8859-1") else codec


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
