"""Square adjacency tables, and telling them from edge lists."""

import re

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from knockon._data.columns import usual_column
from knockon._data.decimals import parse_decimals
from knockon._data.labels import Labels
from knockon._wording import counted
from knockon.errors import InputError
from knockon.files.networks.numbering import numbered
from knockon.files.networks.request import Request
from knockon.files.tables.dialect import is_numeral
from knockon.files.tables.table import SAMPLE_ROWS, Table
from knockon.networks.building.edges import Edges, from_matrix
from knockon.networks.building.heading import SOURCE_NAMES, WEIGHT_NAMES

_NO_EDGE = ["", "0", "-", "–", "—", "NA", "N/A", "n/a", "False", "FALSE"]
_ANY_EDGE = ["True", "TRUE", "x", "X"]


def is_matrix(table: Table) -> bool:
    rows, width = table.sample, len(table.names)
    if not rows:
        return False
    if _names_rows_and_columns(table):
        # A few odd cells are mistakes to be named, not a reason to read the entries as nodes.
        entries = [cell for row in rows[not table.has_header :] for cell in row[1:]]
        return 3 * sum(cell in _NO_EDGE + _ANY_EDGE or is_numeral(cell) for cell in entries) >= 2 * len(entries)
    if width > 2 and len(rows) == width + 1 and rows[0] == [str(at) for at in range(width)]:
        return all(row[at : at + 1] in (["0"], ["0.0"]) for at, row in enumerate(rows[1:]))  # as pandas heads one
    if width > 3 and len(rows) == min(width + 1, SAMPLE_ROWS) and _heads_with_numbers(rows):
        return True
    square = len(rows) == min(width, SAMPLE_ROWS)
    if not square or width < 3 or not all(len(row) >= width and all(map(is_numeral, row[:width])) for row in rows):
        return False
    if table.has_header and usual_column(table.names, (*SOURCE_NAMES, *WEIGHT_NAMES)) is not None:
        return False
    cells = [[re.sub(r"[.,]0*(e[-+]0+)?$", "", cell) for cell in row[:width]] for row in rows]
    hollow = all(row[at] == "0" for at, row in enumerate(cells))
    symmetric = all(row[at] == cells[at][line] for line, row in enumerate(cells) for at in range(len(cells)))
    if {cell for row in cells for cell in row} <= {"0", "1"} or (hollow and (symmetric or width > 4)):
        return True
    if hollow or symmetric or width > 4:
        cause = "this square of numbers could be an edge list or an adjacency matrix"
        raise InputError(f"{cause}; pass --format edges or --format matrix", table.source)
    return False


def is_incidence_table(table: Table) -> bool:
    """Whether each row has a name of its own, and then only 0 and 1: people by events, for one."""
    rows, firsts = table.sample, table.first_cells(0)
    is_wide = table.has_header and (len(table.names) > 3 or (len(table.names) == 3 and not table.names[0]))
    has_names = len(set(firsts)) == len(rows) > 2 and not any(map(is_numeral, firsts))
    return is_wide and has_names and {cell for row in rows for cell in row[1:]} <= {"", "0", "1"}


def _heads_with_numbers(rows: list[list[str]]) -> bool:
    """Whether a row of distinct numbers stands above a square with a zero diagonal."""
    top, *square = rows
    are_labels = len(set(top)) == len(top) and all(map(str.isdecimal, top))
    return are_labels and all(row[at : at + 1] in (["0"], ["0.0"]) for at, row in enumerate(square))


def _names_rows_and_columns(table: Table) -> bool:
    """Whether the top row and the first column hold the same names."""
    top, rows = (table.names, table.sample) if table.has_header else (table.sample[0], table.sample[1:])
    across, down = {name.casefold() for name in top[1:] if name}, {row[0].casefold() for row in rows}
    if _has_own_column_names(table):
        return True
    if not table.has_header and is_numeral(top[0]):
        return False
    mostly_alike = len(across) > 2 and 2 * len(across & down) > len(across) and 2 < len(down) < 2 * len(across)
    if table.has_header and not top[0] and mostly_alike:
        return True  # a matrix with a mistake, to be named when it is read
    return len(down) == len(rows) == min(len(across), SAMPLE_ROWS - (not table.has_header)) > 1 and down <= across


def _has_own_column_names(table: Table) -> bool:
    """A square with a zero diagonal whose columns are not named as its rows are: R writes V1, V2 or Ana.Ruiz."""
    rows, names = table.sample, table.names
    return (
        not names[0]
        and len(rows) == min(len(names) - 1, SAMPLE_ROWS) > 2
        and all(len(row) > at + 1 and row[at + 1] in _NO_EDGE for at, row in enumerate(rows))
        and not {name.casefold() for name in names} >= {row[0].casefold() for row in rows}
    )


def read_matrix(table: Table, request: Request) -> Edges:
    named_rows = bool(table.sample) and (
        _names_rows_and_columns(table) or not all(is_numeral(row[0]) for row in table.sample) or not table.names[0]
    )
    table.doubt, by_position = None, _has_own_column_names(table)
    columns, origin = table.read(range(len(table.names)))
    names = table.names if table.has_header else None
    if names is None and len(columns[0]) == len(columns) + (not named_rows):
        names = [column[0].as_py() for column in columns]
        columns, origin = [column[1:] for column in columns], origin.subset(np.arange(1, len(columns[0])))
    if by_position:
        origin.notify("the columns are not named as the rows are, so they were taken in the same order")
        names = None
    row_names = columns.pop(0) if named_rows else None
    size = len(columns)
    if not size or len(columns[0]) != size:
        rows = counted(len(columns[0]) if size else 0, "row")
        raise origin.error(
            None, f"an adjacency table must be square, but this has {rows} and {counted(size, 'column')}"
        )

    if names is None and row_names is None:
        origin.notify("read as an adjacency matrix, with nodes numbered from 0")
        labels = numbered(size, 0)
    else:
        labels = Labels(pa.array(names[-size:]) if names else pa.chunked_array(row_names).combine_chunks())
    row_ids = np.arange(size, dtype=np.int32)
    if row_names is not None:
        row_ids = labels.require(row_names, "row", "the top row", origin)
    if len(np.unique(row_ids)) < size or len(pc.unique(labels.values)) < size:
        raise origin.error(None, "two rows or two columns of the adjacency table have the same name")

    filled = [
        np.flatnonzero(~np.asarray(pc.is_in(column, pa.array([*_NO_EDGE, *request.missing])))) for column in columns
    ]
    rows_filled = np.concatenate(filled)
    chunks = [chunk for column, rows in zip(columns, filled, strict=True) for chunk in column.take(rows).chunks]
    at_cells = origin.subset(rows_filled)
    cells = pa.chunked_array(chunks, pa.string())
    first = len(table.names) - size
    typed = np.concatenate([table.notation.typed(first + at, size, origin)[rows] for at, rows in enumerate(filled)])
    cells = table.notation.plain_except(pc.if_else(pc.is_in(cells, pa.array(_ANY_EDGE)), "1", cells), typed, at_cells)
    values = parse_decimals(cells, "entry", at_cells, signed=not request.weight)
    column_ids = np.repeat(np.arange(size, dtype=np.int32), [len(rows) for rows in filled])
    return from_matrix(labels, row_ids[rows_filled], column_ids, values, origin, request.directed, request.weight)
