"""Which sheet of a workbook is about the nodes, as the network's labels show."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass

import pyarrow as pa

from knockon._data.columns import name_key
from knockon._data.labels.labels import Labels
from knockon._support.messages import listed
from knockon.errors import InputError
from knockon.files.nodes.lists import NODE_NAMES, are_known
from knockon.files.tables.workbook import Sheet

_HEADING_ROWS = 10  # titles and headings end within these
_FEWEST_LINKED = 1 / 3  # of the nodes: a column of numbers that holds fewer may be ages or classes
_NEARLY_AS_MANY = 0.9  # of the best sheet's labels: a few absent people do not tell two sheets apart
_FEWEST_ACROSS = 3  # labels in a top row, from which it heads a matrix


@dataclass(frozen=True)
class _Fit:
    """How a sheet fits the network, judged by its column with the most of the network's labels."""

    sheet: Sheet
    nodes: int  # how many labels that column holds
    has_repeats: bool
    has_edges: bool  # whether another column or the top row holds labels too
    has_usual_heading: bool

    def has_columns(self, wanted: Collection[object]) -> bool:
        keys = {name_key(cell) for _, cells in self.sheet.rows[:_HEADING_ROWS] for cell in cells}
        return all(name_key(name) in keys for name in wanted if isinstance(name, str) and not name.isdecimal())


def named_sheet_of_people(sheets: Sequence[Sheet], known: Labels, wanted: Collection[object], source: str) -> Sheet:
    """Choose the sheet to read, in a workbook that was given as the table of nodes.

    Of those that hold many labels, it has the `wanted` columns, no edges, one row for each node and the most
    labels, in that order of importance. If several do as well, it is the workbook's first, or else an error.
    """
    fits = [_fit(sheet, known) for sheet in sheets]
    most = max(fit.nodes for fit in fits)

    def merits(fit: _Fit) -> tuple[bool, ...]:
        return (
            2 * fit.nodes >= most,
            fit.has_columns(wanted),
            not fit.has_edges,
            not fit.has_repeats,
            fit.has_usual_heading or not known.are_numbers,
            fit.nodes >= _NEARLY_AS_MANY * most,
        )

    highest = max(map(merits, fits))
    best = [fit.sheet for fit in fits if merits(fit) == highest]
    if len(best) > 1 and best[0] is not sheets[0]:
        cause = f"the sheets {listed([sheet.name for sheet in best])} could each be the table of nodes"
        raise InputError(f"{cause}; move the right one to the front, or save it as a file of its own", source)
    return best[0]


def plain_sheets_of_people(sheets: Sequence[Sheet], known: Labels) -> list[Sheet]:
    """Keep the sheets that plainly list the nodes: one row for each of most of them, few other rows, and no edges.

    Numbers need a heading such as "id", since any sheet may count its rows.
    """
    return [
        fit.sheet
        for fit in (_fit(sheet, known) for sheet in sheets)
        if 2 * fit.nodes > max(len(known), len(fit.sheet.rows) - 1)
        and not (fit.has_repeats or fit.has_edges)
        and (fit.has_usual_heading or not known.are_numbers)
    ]


def _fit(sheet: Sheet, known: Labels) -> _Fit:
    columns = [list(filter(None, cells)) for cells in zip(*(cells for _, cells in sheet.rows), strict=True)]
    found = [_labels_among(cells, known) for cells in columns]
    is_usual = [any(name_key(cell) in NODE_NAMES for cell in cells[:_HEADING_ROWS]) for cells in columns]
    best = max(range(len(columns)), key=lambda at: (len(set(found[at])), is_usual[at]))
    fewest = _FEWEST_LINKED * len(known) if known.are_numbers else 1
    has_second_end = any(
        labels != found[best] and 2 * len(labels) >= len(cells) and len(set(labels)) >= fewest
        for labels, cells in zip(found, columns, strict=True)
    )
    across = len(set(_labels_among(sheet.rows[0][1], known)))
    is_matrix = across >= _FEWEST_ACROSS and 2 * across > len(known)
    nodes = len(set(found[best]))
    return _Fit(sheet, nodes, nodes < len(found[best]), has_second_end or is_matrix, is_usual[best])


def _labels_among(cells: list[str], known: Labels) -> list[str]:
    if not cells:
        return []
    is_known = are_known(pa.chunked_array([cells], pa.string()), known)
    return [cell for cell, is_label in zip(cells, is_known, strict=True) if is_label]
