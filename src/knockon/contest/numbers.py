"""A contest file as a flat array of integers that remembers their lines, and integers as contest output."""

import codecs
import os

from knockon._kernels import buffers
from knockon._kernels.parse import text
from knockon._language import tr
from knockon._support.messages import counted
from knockon._support.streams import read_chunks
from knockon.errors import InputError

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import BinaryIO

MAX_NUMBERS = 2**31 - 1
_CHUNK = 1 << 16  # stays in the processor's cache from read to scan
_LARGEST_FIRST_GUESS = 1 << 28  # bytes of a file for which room is made before any is read
_WIDEST_NUMBER = 11  # bytes: a sign and ten digits
_SHOWN_BYTES = 24  # of a word in an error
_NON_BLANKS = bytes(byte for byte in range(256) if byte not in b" \t\n\v\f")
# What editors and web pages leave between numbers: a BOM, a no-break space in UTF-8 or a code page, DOS's end mark.
_STRAY_BLANKS = (codecs.BOM_UTF8, b"\xc2\xa0", b"\xa0", b"\x1a")


class _Scanner:
    """Parses text into integers, piece by piece.

    They gather in `values[:count]`, and `line_ends[:lines]` holds how many had been read at the end of each line.
    """

    def __init__(self, expected_bytes: int, source: str | None) -> None:
        self.values = buffers.int32s(_most_numbers(expected_bytes) + 1)
        self.line_ends = buffers.int32s(0)
        self.count = 0
        self.lines = 0
        self._source = source

    def add(self, piece: bytes) -> None:
        """Take in a piece of text that ends in a blank."""
        if self.count + len(piece) // 2 > MAX_NUMBERS:
            raise self._error(tr("the input is past the limit of {:,} numbers", MAX_NUMBERS))
        self.values = _with_room(self.values, self.count, _most_numbers(len(piece)))
        self.line_ends = _with_room(self.line_ends, self.lines, len(piece))
        unread = self._scan(piece)
        if unread:
            unread = self._scan(_with_plain_blanks(unread))
        if unread:
            word = unread.split(maxsplit=1)[0]
            raise self._error(_why_unreadable(word))

    def _scan(self, piece: bytes) -> bytes:
        """Append the piece's integers, and return the rest of it from the first word that is no integer."""
        self.count, self.lines, stop = text.scan_integers(piece, self.values, self.count, self.line_ends, self.lines)
        return piece[stop:]

    def _error(self, cause: str) -> InputError:
        return InputError(cause, self._source, self.lines + 1)


class ContestNumbers:
    """Every integer of an input, in `values`. The text is streamed and never held whole."""

    def __init__(self, stream: "BinaryIO", source: str | None) -> None:
        scanner = _Scanner(_size_of(stream), source)
        for piece in _whole_words(_with_ascii_digits(read_chunks(stream, _CHUNK))):
            scanner.add(piece)
        if not scanner.count:
            # Only `knockon.solve` has no source. `phrased` cannot tell, as a plain `knockon solve` skips the app.
            manual = "`knockon solve --help`" if source else "docs/problems.md"
            raise InputError(tr("the input is empty; {} shows each format", manual), source)
        self.source = source
        self.values = scanner.values[: scanner.count]
        self._line_ends = scanner.line_ends[: scanner.lines]

    def __len__(self) -> int:
        return len(self.values)

    def line(self, position: int) -> int:
        """Return the line of the number at `position`, or that of the last number if the position is past the end."""
        from bisect import bisect_right

        return bisect_right(self._line_ends, min(position, len(self) - 1)) + 1

    def line_end(self, position: int) -> int:
        """Return the position just past the last number on the same line as the one at `position`."""
        return self._line_ends[self.line(position) - 1]

    def error(self, position: int, cause: str) -> InputError:
        return InputError(cause, self.source, self.line(position))

    def cut_short(self, missing: str) -> InputError:
        return self.error(len(self), tr("the input is cut short: {}", missing))

    def one(self, position: int, what: str, lowest: int, highest: int = MAX_NUMBERS) -> int:
        """Return the number at `position`, and check that it lies in lowest..highest. An error calls it `what`."""
        if position >= len(self):
            raise self.cut_short(tr("{} is missing", what))
        value = self.values[position]
        if value < lowest:
            raise self.error(position, tr("{} is {}, but must be at least {}", what, value, lowest))
        if value > highest:
            raise self.error(position, tr("{} is {}, but must be at most {}", what, value, highest))
        return value

    def ids(self, position: int, count: int, what: str, highest: int) -> memoryview:
        """Return the `count` numbers from `position`, and check that each lies in 1..highest.

        An error calls one a `what`, which must be given in English.
        """
        ids = self.values[position : position + count]
        outside = text.first_outside(ids, 1, highest)
        if outside >= 0:
            raise self.out_of_range(position + outside, tr(what), highest)
        if len(ids) < count:
            raise self.cut_short(tr("expected {}, found {:,}", counted(count, what), len(ids)))
        return ids

    def out_of_range(self, position: int, what: str, highest: int) -> InputError:
        cause = tr("{} {} is out of range: ids run from 1 to {}", what, self.values[position], highest)
        return self.error(position, cause)

    def expect_end(self, position: int, after: str) -> None:
        """Raise InputError if the input has numbers from `position` on. `after` names what should have come last."""
        if position < len(self):
            extra = counted(len(self) - position, "number")
            raise self.error(position, tr("data is left over after {}: {}; check the counts above", after, extra))


def formatted(values: memoryview, *gaps: bytes) -> memoryview:
    """Write the integers as text, each followed by the next of `gaps` in rotation."""
    out = buffers.raw(len(values) * (_WIDEST_NUMBER + max(map(len, gaps))))
    return out[: text.format_integers(values, list(gaps), out)]


def _size_of(stream: "BinaryIO") -> int:
    """Return the length of a regular file, or 0 for another stream. It is capped, as it only sizes the first array."""
    try:
        return min(os.fstat(stream.fileno()).st_size, _LARGEST_FIRST_GUESS)
    except OSError:
        return 0


def _most_numbers(size: int) -> int:
    """Return the most numbers that `size` bytes can hold, given that each takes a digit and a blank."""
    return size // 2 + 1


def _with_plain_blanks(piece: bytes) -> bytes:
    for blank in _STRAY_BLANKS:
        piece = piece.replace(blank, b" ")
    return piece


def _with_room(array: memoryview, used: int, room: int) -> memoryview:
    """Return the array if it has `room` free entries after the `used` ones, or else a larger copy."""
    if used + room <= len(array):
        return array
    larger = buffers.int32s(2 * (used + room))
    larger[:used] = array[:used]
    return larger


def _with_ascii_digits(chunks: "Iterator[bytes]") -> "Iterator[bytes]":
    """Yield the chunks, recoded as UTF-8 if they are in UTF-16 or UTF-32.

    Other encodings have ASCII digits already. An input opens with ASCII, as JSON does, so JSON's test tells the
    encoding.
    """
    first = next(chunks, b"")
    if b"\0" not in first and not first.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        yield first
        yield from chunks
        return
    from itertools import chain
    from json import detect_encoding

    yield from map(str.encode, codecs.iterdecode(chain([first], chunks), detect_encoding(first), "replace"))


def _whole_words(chunks: "Iterator[bytes]") -> "Iterator[bytes]":
    """Recut chunks so that each ends in a blank, and none between CR and LF. The last ends a line."""
    carried = b""
    for chunk in chunks:
        chunk = carried + chunk
        after_blank = len(chunk.rstrip(_NON_BLANKS))
        after_return = chunk.rfind(b"\r", 0, -1) + 1  # not one at the very end, whose LF may be yet to come
        cut = max(after_blank, after_return)
        if len(chunk) - cut > _CHUNK:  # an endless word: let the scan refuse it
            chunk += b" "
            cut = len(chunk)
        carried = chunk[cut:]
        yield chunk[:cut]
    yield carried + b"\n"


def _why_unreadable(word: bytes) -> str:
    """Word the error for a word that the scanner refused: it is too large, or no whole number."""
    shown = word[:_SHOWN_BYTES].decode(errors="replace")
    if len(word) > _SHOWN_BYTES:
        shown += "..."
    digits = word.removeprefix(b"-")
    if digits.isdigit() and digits.strip(b"0"):
        return tr("the number {} is too large; the limit is {:,}", shown, MAX_NUMBERS)
    return tr("{!r} is not a whole number; this format holds only whole numbers between blanks", shown)
