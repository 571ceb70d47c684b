"""Cells that list several names."""

from collections import Counter
from collections.abc import Collection

AROUND_A_NAME = " []'\""  # characters to strip from each name in a cell such as ['a', 'b']
_SEPARATORS = (";", "|", "\n", ",", " / ", " ")  # those that names are least likely to hold come first
_SURE_SEPARATORS = ";|\n"


def names_in(cell: str, mark: str | None) -> list[str]:
    parts = [cell] if mark is None else (part.strip(AROUND_A_NAME) for part in cell.split(mark))
    return [part for part in parts if part]


def list_separator(sources: Collection[str], cells: Collection[str]) -> str | None:
    """Return the mark that separates names within these distinct cells, or None if they are not lists.

    No source may hold the mark. Unless it is one that names do not hold, half of the parts must also be known as
    names: as sources, as whole cells, or from other lists of another length.
    """
    all_sources, all_cells = "".join(sources), "".join(cells)
    for mark in _SEPARATORS:
        if mark in all_sources or mark not in all_cells:
            continue
        lists = [names_in(cell, mark) for cell in cells if mark in cell]
        parts = Counter(name for names in lists for name in names)
        known = sum(name in sources or name in cells for name in parts)
        if mark == "," and len(set(map(len, lists))) > 1:
            known = sum(name in sources or name in cells or count > 1 for name, count in parts.items())
        if len(lists) == 1 and known == len(parts) > 0:
            return mark
        if len(lists) > 1 and (mark in _SURE_SEPARATORS or 2 * known >= len(parts)):
            return mark
    return None
