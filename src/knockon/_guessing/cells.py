"""What kind of thing one cell holds."""

import re
from functools import lru_cache

_DATE_OR_CLOCK = re.compile(
    r"(\d{4}[-/]\d\d?[-/]\d\d?|\d\d?[/.-]\d\d?[/.-]\d{4}|\d\d?/\d\d?/\d\d)([ T]\d\d?:.*)?"
    r"|\d\d?:\d\d(:[\d.]+)?(\s?[AaPp][Mm])?"
)
_NUMERAL = re.compile(r"[-+]?(?:\d[\d,.]*|\.\d+)(?:[eE][-+]?\d+)?%?|\d+/\d+|[-+]?(?:nan|inf|infinity)", re.I)
_MOST_DIGITS = 19  # of a number that fits 64 bits; a longer one is a code
_LONGEST_FORM = 80  # characters of a cell that its form is taken from


def is_date_or_clock(cell: str) -> bool:
    return bool(_DATE_OR_CLOCK.fullmatch(cell))


def is_whole(cell: str) -> bool:
    return cell.isascii() and cell.isdecimal() and len(cell) <= _MOST_DIGITS


def is_numeral(cell: str) -> bool:
    return bool(_NUMERAL.fullmatch(cell))


@lru_cache(maxsize=4096)
def form_of(cell: str) -> str:
    """Reduce a cell to its runs of capitals, small letters and digits, so that labels of one kind look the same.

    >>> form_of("José Ruiz"), form_of("user_17"), form_of("ana.ruiz@school.example")
    ('Aa Aa', 'a_9', '@')
    """
    if "@" in cell[1:]:
        return "@"
    kinds = ("9" if c.isdigit() else "A" if c.isupper() else "a" if c.isalpha() else c for c in cell[:_LONGEST_FORM])
    return re.sub(r"(.)\1+", r"\1", "".join(kinds))
