"""Which encoding a text is in: charset-normalizer tells the forms of Unicode, and expat what XML declares."""

import re
from contextlib import suppress
from xml.parsers import expat

WINDOWS_1252 = "cp1252"

_UNICODE = ["utf_8", "utf_16", "utf_32"]
_UNMARKED = ["utf_16_le", "utf_16_be"]
_LONGEST_DECLARATION = 256
_SAMPLE = re.compile(
    rb"""
    (?:[\0-\x7f]{4})*+                    # ASCII, in groups of four bytes so as not to cut UTF-16 or UTF-32
    (?:[^\n]{4})*+                        # the rest of that line
    (?:.{4})*? ..[^\xd8-\xdb][\0-\x7f]    # up to where no form of Unicode is in mid-character
    | .*
    """,
    re.DOTALL | re.VERBOSE,
)


def unicode_form(start: bytes) -> str | None:
    """Return the form of Unicode that a text starts in, such as "utf_16", or None if it is in none.

    The sample ends with the first line beyond ASCII. Stray bytes further down a file in UTF-8 are then an error with
    their line, and do not make the whole file pass for a code page.

    The library ranks encodings as it would for prose, and takes many a short table for the wrong one. So it is not
    offered those that fit almost any bytes: a code page, or UTF-16 with neither a byte order mark nor zero bytes.
    """
    from charset_normalizer import from_bytes

    sample = next(_SAMPLE.finditer(start))[0]
    candidates = _UNICODE + _UNMARKED if sample.count(0) > 1 else _UNICODE
    match = from_bytes(sample, cp_isolation=candidates, threshold=float("inf"), preemptive_behaviour=False).best()
    return match.encoding if match else None


def declared_encoding(start: bytes) -> str | None:
    """Return the encoding that an XML declaration at the start of a text names, or None if there is none.

    The parser is not left to decode the document, since it refuses Shift JIS and the like, and any file that an editor
    has saved as Unicode under its old declaration.
    """
    names: list[str | None] = []
    parser = expat.ParserCreate("iso-8859-1")
    parser.XmlDeclHandler = lambda _version, name, _standalone: names.append(name)
    with suppress(expat.ExpatError):
        parser.Parse(start[:_LONGEST_DECLARATION].lstrip())
    return names[0] if names else None
