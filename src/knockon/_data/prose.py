"""Pieces of the explanations."""

import textwrap
from collections.abc import Iterable, Sequence
from typing import Any

from knockon._wording import printable

MOST_NAMES = 20


def joined(items: Sequence[Any], total: int | None = None) -> str:
    """A list in words, of bounded length. `total` counts items that the caller left out too.

    >>> joined(["a"]), joined([1, 2, 3]), joined([1, 2], total=9)
    ('a', '1, 2 and 3', '1, 2 and 7 more')
    """
    words = [str(item) for item in items[:MOST_NAMES]]
    if (more := (len(items) if total is None else total) - len(words)) > 0:
        words.append(f"{more:,} more")
    return " and ".join(filter(None, [", ".join(words[:-1]), *words[-1:]]))


def page(lines: Iterable[str]) -> str:
    """Lines as safe text for a terminal."""
    return "".join(printable(line) + "\n" for line in lines)


def wrapped(items: Sequence[str], indent: str = "  ") -> list[str]:
    """Items between commas, on lines that never break one."""
    text = ", ".join(printable(item).replace(" ", "\0") for item in items)
    lines = textwrap.wrap(text, 100, break_long_words=False, break_on_hyphens=False)
    return [indent + line.replace("\0", " ") for line in lines]
