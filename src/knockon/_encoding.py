"""Telling a file's Unicode form from its first bytes."""

import codecs


def wide_encoding(head: bytes) -> str | None:
    """The codec for text that starts with `head`, if it is UTF-16 or UTF-32."""
    if head.startswith((codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE)):
        return "utf-32"
    if head.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return "utf-16"
    # Without a mark, ASCII characters leave a zero in every other byte.
    even, odd = head[0:64:2], head[1:64:2]
    if 0 not in even and 2 * odd.count(0) > len(odd):
        return "utf-16-le"
    if 0 not in odd and 2 * even.count(0) > len(even):
        return "utf-16-be"
    return None
