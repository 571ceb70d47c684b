"""A contest file as a flat array of integers that remembers their lines, and integers as contest output."""

import codecs
import os

from knockon._encoding import Decoder
from knockon._kernels import buffers, text
from knockon._streams import read_chunks
from knockon._wording import counted
from knockon.errors import InputError

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import BinaryIO

MAX_NUMBERS = 2**31 - 1
_CHUNK = 1 << 16  # stays in the processor's cache from read to scan
_NON_BLANKS = bytes(byte for byte in range(256) if byte not in b" \t\n\v\f")
# What editors and web pages leave between numbers: a BOM, a no-break space, DOS's end-of-file mark.
_STRAY_BLANKS = (codecs.BOM_UTF8, b"\xc2\xa0", b"\x1a")


class Numbers:
    """Every integer of an input, in `values`. The text is streamed and never held whole."""

    def __init__(self, stream: "BinaryIO", source: str | None) -> None:
        self.source = source
        size = _size_of(stream)
        values, line_ends = buffers.int32s(size // 2 + 2), buffers.int32s(0)
        count = lines = 0
        texts = Decoder(errors="replace").decode(read_chunks(stream, _CHUNK))
        for piece in _whole_words(map(str.encode, texts)):
            if count + len(piece) // 2 > MAX_NUMBERS:
                raise InputError(f"the input is past the limit of {MAX_NUMBERS:,} numbers", source, lines + 1)
            values = _with_room(values, count, len(piece) // 2 + 1)
            line_ends = _with_room(line_ends, lines, len(piece))
            count, lines, stop = text.scan_integers(piece, values, count, line_ends, lines)
            if stop < len(piece):
                rest = piece[stop:]
                for blank in _STRAY_BLANKS:
                    rest = rest.replace(blank, b" ")
                count, lines, stop = text.scan_integers(rest, values, count, line_ends, lines)
                if stop < len(rest):
                    raise InputError(_why_unreadable(rest[stop:].split(None, 1)[0]), source, lines + 1)
        if not count:
            raise InputError("the input is empty; `knockon solve --help` shows each format", source)
        self.values = values[:count]
        self._line_ends = line_ends[:lines]

    def __len__(self) -> int:
        return len(self.values)

    def line(self, position: int) -> int:
        """The line of the number at `position`; past the end, that of the last number."""
        from bisect import bisect_right

        return bisect_right(self._line_ends, min(position, len(self) - 1)) + 1

    def line_end(self, position: int) -> int:
        """The position just past the last number on the line of the one at `position`."""
        return self._line_ends[self.line(position) - 1]

    def error(self, position: int, cause: str) -> InputError:
        return InputError(cause, self.source, self.line(position))

    def cut_short(self, missing: str) -> InputError:
        return self.error(len(self), f"the input is cut short: {missing}")

    def one(self, position: int, what: str, lowest: int, highest: int = MAX_NUMBERS) -> int:
        """The number at `position`, which is `what` and must lie in lowest..highest."""
        if position >= len(self):
            raise self.cut_short(f"{what} is missing")
        value = self.values[position]
        if value < lowest:
            raise self.error(position, f"{what} is {value}, but must be at least {lowest}")
        if value > highest:
            raise self.error(position, f"{what} is {value}, but must be at most {highest}")
        return value

    def ids(self, position: int, count: int, what: str, highest: int) -> memoryview:
        """The `count` numbers from `position`, each a `what` in 1..highest."""
        ids = self.values[position : position + count]
        if (outside := text.first_outside(ids, 1, highest)) >= 0:
            raise self.out_of_range(position + outside, what, highest)
        if len(ids) < count:
            raise self.cut_short(f"expected {counted(count, what)}, found {len(ids):,}")
        return ids

    def out_of_range(self, position: int, what: str, highest: int) -> InputError:
        return self.error(position, f"{what} {self.values[position]} is out of range: ids run from 1 to {highest}")

    def expect_end(self, position: int, after: str) -> None:
        if position < len(self):
            extra = counted(len(self) - position, "number")
            raise self.error(position, f"data is left over after {after}: {extra}; check the counts above")


def formatted(values: memoryview, *gaps: bytes) -> memoryview:
    """Each value as text, followed by the next of `gaps` in rotation."""
    out = buffers.raw(len(values) * (11 + max(map(len, gaps))))
    return out[: text.format_integers(values, list(gaps), out)]


def _size_of(stream: "BinaryIO") -> int:
    """The length of a regular file, else 0. It only sizes the first array, so it is capped."""
    try:
        return min(os.fstat(stream.fileno()).st_size, 1 << 28)
    except OSError:
        return 0


def _with_room(array: memoryview, used: int, room: int) -> memoryview:
    if used + room <= len(array):
        return array
    larger = buffers.int32s(2 * (used + room))
    larger[:used] = array[:used]
    return larger


def _whole_words(chunks: "Iterator[bytes]") -> "Iterator[bytes]":
    """Recut chunks so that each ends in a blank, and none between CR and LF. The last ends a line."""
    carried = b""
    for chunk in chunks:
        chunk = carried + chunk
        cut = max(len(chunk.rstrip(_NON_BLANKS)), chunk.rfind(b"\r", 0, -1) + 1)
        if len(chunk) - cut > _CHUNK:
            chunk, cut = chunk + b" ", len(chunk) + 1  # an endless word: let the scan refuse it
        carried = chunk[cut:]
        yield chunk[:cut]
    yield carried + b"\n"


def _why_unreadable(word: bytes) -> str:
    shown = word[:24].decode(errors="replace") + ("..." if len(word) > 24 else "")
    digits = word.removeprefix(b"-")
    if digits.isdigit() and digits.strip(b"0"):
        return f"the number {shown} is too large; the limit is {MAX_NUMBERS:,}"
    return f"{shown!r} is not a whole number; this format holds only whole numbers between blanks"
