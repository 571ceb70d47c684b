"""Square adjacency tables, and telling them from edge lists."""

from collections.abc import Sequence
from functools import cache

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from knockon._data.arrays import Array, Ids
from knockon._data.columns import usual_column
from knockon._data.decimals import Decimals, exact, parse_decimals
from knockon._data.labels.labels import Labels
from knockon._data.missing import NOT_APPLICABLE, as_word
from knockon._data.origin import Origin
from knockon._guessing.cells import is_numeral
from knockon._guessing.preview import SAMPLE_ROWS
from knockon._guessing.vocabulary import SOURCE_NAMES, WEIGHT_NAMES
from knockon._support.messages import counted, option
from knockon.errors import InputError
from knockon.files.networks.numbering import numbered
from knockon.files.networks.request import Request
from knockon.files.nodes.offsets import Positions
from knockon.files.tables.table import Table
from knockon.networks.building.edges import Edges
from knockon.networks.building.matrices import from_matrix

_NO_EDGE = [*NOT_APPLICABLE, "0", "–", "—", "False", "FALSE"]
_ANY_EDGE = ["True", "TRUE", "x", "X"]
_WIDEST_EDGE = 4  # two ends, a weight and a time


def is_matrix(table: Table) -> bool:
    """Tell from its first rows whether a table is an adjacency matrix rather than a list of edges."""
    if not table.sample:
        return False
    if _names_rows_and_columns(table):
        return _holds_mostly_entries(table)
    rows = table.sample
    width = len(table.names)
    if width > 2 and len(rows) == width + 1 and rows[0] == [str(at) for at in range(width)]:
        return _has_zero_diagonal(rows[1:])  # as pandas heads one
    if width > 3 and len(rows) == min(width + 1, SAMPLE_ROWS) and _heads_with_numbers(rows):
        return True
    return _is_square_of_numbers(table) and _is_bare_matrix(table)


def _top_and_body(table: Table) -> tuple[list[str], list[list[str]]]:
    """Return the first row, whether or not it was taken for a header, and the sampled rows below it."""
    if table.has_header:
        return table.names, table.sample
    return table.sample[0], table.sample[1:]


def _holds_mostly_entries(table: Table) -> bool:
    """Tell whether two thirds of the cells beside the row names are numbers, or marks for an edge or for none.

    A few odd cells are mistakes to be named later, not a reason to read the entries as nodes.
    """
    _, body = _top_and_body(table)
    cells = [cell for row in body for cell in row[1:]]
    entries = sum(cell in _NO_EDGE or cell in _ANY_EDGE or is_numeral(cell) for cell in cells)
    return 3 * entries >= 2 * len(cells)


def _has_zero_diagonal(square: list[list[str]]) -> bool:
    return all(at < len(row) and as_word(row[at]) == "0" for at, row in enumerate(square))


def _is_square_of_numbers(table: Table) -> bool:
    width = len(table.names)
    if width < 3 or len(table.sample) != min(width, SAMPLE_ROWS):
        return False
    return all(len(row) >= width and all(map(is_numeral, row[:width])) for row in table.sample)


def _is_bare_matrix(table: Table) -> bool:
    """Tell whether a square of numbers without names is a matrix rather than an edge list. Doubt is an error."""
    if table.has_header and usual_column(table.names, (*SOURCE_NAMES, *WEIGHT_NAMES)) is not None:
        return False
    width = len(table.names)
    number = cache(lambda cell: exact(cell.replace(",", ".")))
    cells = [list(map(number, row[:width])) for row in table.sample]
    is_binary = {cell for row in cells for cell in row} <= {0, 1}
    is_hollow = all(row[at] == 0 for at, row in enumerate(cells))
    is_symmetric = all(row[at] == cells[at][line] for line, row in enumerate(cells) for at in range(len(cells)))
    is_wide = width > _WIDEST_EDGE
    if is_binary or (is_hollow and (is_symmetric or is_wide)):
        return True
    if is_hollow or is_symmetric or is_wide:
        cause = "this square of numbers could be an edge list or an adjacency matrix"
        raise InputError(f"{cause}; pass {option('format', 'edges')} or {option('format', 'matrix')}", table.source)
    return False


def _heads_with_numbers(rows: list[list[str]]) -> bool:
    """Tell whether a row of distinct whole numbers stands above a square with a zero diagonal."""
    top, *square = rows
    are_labels = len(set(top)) == len(top) and all(map(str.isdecimal, top))
    return are_labels and _has_zero_diagonal(square)


def _names_rows_and_columns(table: Table) -> bool:
    """Tell whether the top row and the first column both name the nodes, as in a labelled matrix."""
    top, rows = _top_and_body(table)
    across = {name.casefold() for name in top[1:] if name}
    down = {row[0].casefold() for row in rows}
    if _has_own_column_names(table):
        return True
    if not table.has_header and is_numeral(top[0]):
        return False
    mostly_alike = len(across) > 2 and 2 * len(across & down) > len(across) and 2 < len(down) < 2 * len(across)
    if table.has_header and not top[0] and mostly_alike:
        return True  # a matrix with a mistake, to be named when it is read
    most_rows = SAMPLE_ROWS if table.has_header else SAMPLE_ROWS - 1
    is_square = len(down) == len(rows) == min(len(across), most_rows)
    return is_square and len(rows) > 1 and down <= across


def _has_own_column_names(table: Table) -> bool:
    """Tell whether the table is a square with a zero diagonal whose columns are not named as its rows are.

    R writes such names, as V1, V2 or Ana.Ruiz.
    """
    rows = table.sample
    names = table.names
    return (
        not names[0]
        and len(rows) == min(len(names) - 1, SAMPLE_ROWS) > 2
        and all(len(row) > at + 1 and row[at + 1] in _NO_EDGE for at, row in enumerate(rows))
        and not {name.casefold() for name in names} >= {row[0].casefold() for row in rows}
    )


def read_matrix(table: Table, request: Request) -> Edges:
    """Read an adjacency table as edges from row to column.

    The nodes' names may stand on top, at the left, or nowhere.
    """
    has_row_names = _has_row_names(table)
    table.doubt = None  # the shape shows whether the first row holds names
    columns, origin = table.read(range(len(table.names)))
    names = table.names if table.has_header else None
    height_with_names = len(columns) if has_row_names else len(columns) + 1
    if names is None and len(columns[0]) == height_with_names:
        names = [column[0].as_py() for column in columns]
        origin = origin.subset(np.arange(1, len(columns[0])))
        columns = [column[1:] for column in columns]
    if _has_own_column_names(table):
        origin.notify("the columns are not named as the rows are, so they were taken in the same order")
        names = None
    row_names = columns.pop(0) if has_row_names else None
    _check_square(columns, origin)

    labels, row_ids = _nodes(names, row_names, len(columns), origin)
    filled = [_filled_rows(column, request.missing) for column in columns]
    sources = row_ids[np.concatenate(filled)]
    targets = np.repeat(np.arange(len(columns), dtype=np.int32), [len(rows) for rows in filled])
    values = _values(table, columns, filled, origin, signed=not request.weight)
    return from_matrix(Edges(labels, sources, targets, values, origin=origin), request.directed, request.weight)


def _has_row_names(table: Table) -> bool:
    if not table.sample:
        return False
    return _names_rows_and_columns(table) or not all(map(is_numeral, table.first_cells(0))) or not table.names[0]


def _check_square(columns: list[pa.ChunkedArray], origin: Origin) -> None:
    height = len(columns[0]) if columns else 0
    if not columns or height != len(columns):
        shape = f"{counted(height, 'row')} and {counted(len(columns), 'column')}"
        raise origin.error(None, f"an adjacency table must be square, but this has {shape}")


def _nodes(names: list[str] | None, row_names: pa.ChunkedArray | None, size: int, origin: Origin) -> tuple[Labels, Ids]:
    """Return the labels in the order of the columns, and the id of each row.

    Nodes without names are numbered from 0.
    """
    if names:
        labels = Labels(pa.array(names[-size:]))
    elif row_names is not None:
        labels = Labels(pa.chunked_array(row_names).combine_chunks())
    else:
        labels = Positions(numbered(size, 0).values)
    row_ids = np.arange(size, dtype=np.int32)
    if row_names is not None:
        row_ids = labels.require(row_names, "row", "the top row", origin)
    if len(np.unique(row_ids)) < size or len(pc.unique(labels.values)) < size:
        raise origin.error(None, "two rows or two columns of the adjacency table have the same name")
    return labels, row_ids


def _filled_rows(column: pa.ChunkedArray, missing: Sequence[str]) -> Array:
    """Return the indices of the cells in a column of the matrix that stand for an edge."""
    is_empty = np.asarray(pc.is_in(column, pa.array([*_NO_EDGE, *missing])))
    return np.flatnonzero(~is_empty)


def _values(
    table: Table, columns: list[pa.ChunkedArray], filled: list[Array], origin: Origin, *, signed: bool
) -> Decimals:
    """Parse the numbers in the `filled` rows of each column. They are parsed together, as they share a decimal mark."""
    size = len(columns)
    chunks = [chunk for column, rows in zip(columns, filled, strict=True) for chunk in column.take(rows).chunks]
    cells = pa.chunked_array(chunks, pa.string())
    cells = pc.if_else(pc.is_in(cells, pa.array(_ANY_EDGE)), "1", cells)
    first = len(table.names) - size
    typed = np.concatenate([table.notation.typed(at, size, origin)[rows] for at, rows in enumerate(filled, first)])
    at_cells = origin.subset(np.concatenate(filled))
    return parse_decimals(table.notation.plain_except(cells, typed, at_cells), "entry", at_cells, signed=signed)
