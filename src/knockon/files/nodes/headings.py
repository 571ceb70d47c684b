"""The rows of headings in a table of nodes. Published tables often have several: codes, descriptions and units."""

import re
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from knockon._data.columns import name_key, to_list
from knockon._data.frame import Frame
from knockon._data.labels.labels import Labels
from knockon._data.missing import NO_VALUE
from knockon._guessing.preview import SAMPLE_ROWS
from knockon._support.messages import counted
from knockon.files.nodes.lists import are_known

_MOST_FURTHER_ROWS = 5  # statistical offices use up to four
_FEWEST_SIGNS = 2  # one alone may be a node without edges whose value is a word such as "unknown"
_FIGURE = re.compile(r"[^\w\[]*\d[\d\W]*([TeE][\d\W]+Z?)?")  # a number, a sum of money, a date or a time
_UNIT_OR_TAG = re.compile(r".*(\(.+\)|\[.+\]|\{.+\})|#\w.*|%")
_NAMING_WORD = re.compile(r"\b(name|id|identifier|code|label|node|nombre|código|nom)\b", re.I)
_FEWEST_DESCRIBING_WORDS = 3  # "not known" is a value


def with_headings(frame: Frame, known: Labels) -> tuple[Frame, list[list[str]]]:
    """Take the rows of headings out of a table's data. Return the table, and its other rows of headings.

    The row that tells the most columns apart names them.
    """
    frame = _with_header(frame, known)
    if not frame.has_header:
        return frame, []
    sample = [to_list(frame.column(index)[:SAMPLE_ROWS]) for index in range(len(frame.names))]
    most = _rows_without_nodes(frame, known)
    count = 0
    while count < most and _is_heading(frame.names, sample, count, most):
        count += 1
    if not count:
        return frame, []
    rows = [frame.names, *([cells[row] for cells in sample] for row in range(count))]
    taken = counted(count, "further row")
    frame.origin.notify(f"took {taken} as headings, from {frame.origin.place(0)} ({', '.join(rows[1][:3])[:80]})")
    names = max(rows, key=lambda row: len(set(row) - {""}))
    return replace(_below(frame, count), names=names), [row for row in rows if row is not names]


def _with_header(frame: Frame, known: Labels) -> Frame:
    """Take the first row of a headerless table as its header, if it has several columns and names no known node."""
    columns = [frame.column(index) for index in range(len(frame.names))]
    if frame.has_header or len(columns) == 1 or len(columns[0]) < 2:
        return frame
    if any(are_known(column[:1], known).any() for column in columns):
        return frame
    return replace(_below(frame, 1), names=[column[0].as_py() for column in columns], has_header=True)


def _below(frame: Frame, rows: int) -> Frame:
    return frame.take(np.arange(rows, len(frame.column(0))))


def _rows_without_nodes(frame: Frame, known: Labels) -> int:
    """Count the first rows that name no known node, as far as headings may reach. The last row is never among them."""
    most = min(_MOST_FURTHER_ROWS, len(frame.column(0)) - 1)
    if most < 1:
        return 0
    names_node = np.any([are_known(frame.column(index)[:most], known) for index in range(len(frame.names))], axis=0)
    return int(names_node.argmax()) if names_node.any() else most


def _is_heading(names: Sequence[str], sample: list[list[str]], row: int, first_data: int) -> bool:
    """Tell whether a row of the sampled columns is one of headings, by how it differs from those from `first_data` on.

    Each cell that is like the data below it cancels a sign.
    """
    signs: set[tuple[str, str]] = set()
    like_data = 0
    for name, cells in zip(names, sample, strict=True):
        cell = cells[row]
        if cell.lower() in NO_VALUE:
            continue
        below = [other for other in cells[first_data:] if other.lower() not in NO_VALUE]
        is_above_figures = 2 * sum(bool(_FIGURE.fullmatch(other)) for other in below) > len(below)
        if cell in below or (is_above_figures and _FIGURE.fullmatch(cell)):
            like_data += 1
            continue
        own = _signs(name, cell).difference(*(_signs(name, other) for other in below))
        if is_above_figures:
            own.add("words above figures")
        else:
            own.discard("describes")  # so may a long name, or a remark
        signs.update((sign, cell) for sign in own)
    return len(signs) - like_data >= _FEWEST_SIGNS


def _signs(name: str, cell: str) -> set[str]:
    """Name the ways in which a cell in the column `name` reads like a heading."""
    key = name_key(name)
    holds = {
        "repeats the heading": len(key) > 1 and any(name_key(word).startswith(key) for word in [cell, *cell.split()]),
        "gives a unit": bool(_UNIT_OR_TAG.fullmatch(cell)),
        "names the labels": bool(_NAMING_WORD.search(cell)),
        "describes": len(cell.split()) >= _FEWEST_DESCRIBING_WORDS,
    }
    return {sign for sign, is_shown in holds.items() if is_shown}
