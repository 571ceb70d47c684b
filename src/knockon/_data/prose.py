"""Pieces of the explanations."""

import textwrap
from collections.abc import Iterable, Sequence

from knockon._wording import printable

MOST_NAMES = 20
_LINE_WIDTH = 100
_UNBREAKABLE_SPACE = "\0"  # no printable text holds it


def joined(items: Sequence[object], total: int | None = None) -> str:
    """A list in words, of bounded length. `total` counts items that the caller left out too.

    >>> joined(["a"]), joined([1, 2, 3]), joined([1, 2], total=9)
    ('a', '1, 2 and 3', '1, 2 and 7 more')
    """
    words = [str(item) for item in items[:MOST_NAMES]]
    if total is None:
        total = len(items)
    if total > len(words):
        words.append(f"{total - len(words):,} more")
    if len(words) < 2:
        return "".join(words)
    return f"{', '.join(words[:-1])} and {words[-1]}"


def page(lines: Iterable[str]) -> str:
    """Lines as safe text for a terminal."""
    return "".join(printable(line) + "\n" for line in lines)


def wrapped(items: Sequence[str], indent: str = "  ") -> list[str]:
    """Items between commas, on lines that never break one."""
    text = ", ".join(printable(item).replace(" ", _UNBREAKABLE_SPACE) for item in items)
    lines = textwrap.wrap(text, _LINE_WIDTH, break_long_words=False, break_on_hyphens=False)
    return [indent + line.replace(_UNBREAKABLE_SPACE, " ") for line in lines]
