"""Bytes as text. Plain ASCII loads no library."""

import codecs

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

WINDOWS_1252 = "cp1252"
_UNICODE = ["utf_8", "utf_16", "utf_32"]
# Almost any bytes are valid UTF-16, so it is a candidate without its mark only for text that has zero bytes.
_WITH_ZERO_BYTES = [*_UNICODE, "utf_16_le", "utf_16_be", WINDOWS_1252]
# Up to an ASCII byte that ends a group of four, since no Unicode form is in mid-character there.
_END_OF_CHARACTER = rb"(?s)(?:.{4})*?.{3}[\0-\x7f]|.*"


class Decoder:
    """Without an `encoding`, text is read in the Unicode form that it fits, or else in `code_page`."""

    def __init__(self, encoding: str | None = None, code_page: str = WINDOWS_1252, errors: str = "strict") -> None:
        self.encoding = encoding
        self._code_page = code_page
        self._errors = errors

    def decode(self, chunks: "Iterator[bytes]") -> "Iterator[str]":
        """The first chunk that is not plain ASCII decides. Each but the last must hold a multiple of four bytes."""
        for chunk in chunks:
            if self._is_plain(chunk):
                yield chunk.decode("ascii")
            else:
                yield from self._decode_rest(chunk, chunks)

    def as_utf8(self, chunks: "Iterator[bytes]") -> "Iterator[bytes]":
        """What `decode` gives, as UTF-8. Plain ASCII is not copied."""
        for chunk in chunks:
            if self._is_plain(chunk):
                yield chunk
            else:
                yield from map(str.encode, self._decode_rest(chunk, chunks))

    def _is_plain(self, chunk: bytes) -> bool:
        return self.encoding is None and chunk.isascii() and b"\0" not in chunk

    def _decode_rest(self, chunk: bytes, chunks: "Iterator[bytes]") -> "Iterator[str]":
        from itertools import chain

        following = next(chunks, b"")
        self.encoding = self.encoding or self._detect(chunk, following)
        return codecs.iterdecode(chain([chunk, following], chunks), self.encoding, self._errors)

    def _detect(self, chunk: bytes, following: bytes) -> str:
        import re

        from charset_normalizer import from_bytes

        sample = chunk + next(re.finditer(_END_OF_CHARACTER, following))[0]
        candidates = _WITH_ZERO_BYTES if b"\0" in chunk else _UNICODE
        # Tables are not prose, so no amount of "mess" may rule an encoding out.
        match = from_bytes(sample, cp_isolation=candidates, threshold=float("inf"), preemptive_behaviour=False).best()
        return match.encoding if match else self._code_page
