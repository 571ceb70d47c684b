"""A first line that gives the numbers of nodes and edges, as contests and research code write one."""

import re
from collections.abc import Sequence

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from knockon._data.columns import is_integer
from knockon._data.labels.interning import intern_with_blanks
from knockon._data.origin import Origin
from knockon._support.messages import counted, option
from knockon.files.networks.numbering import check_declared
from knockon.files.tables.table import Table
from knockon.networks.building.matrices import are_mutual

_SPARSEST = 10  # counts are believed only if the edges reach at least a tenth of the way to the last node
_FEW_ROWS = 2  # in a file this short, an edge often looks like counts by chance
_MANY_ROWS = 10  # in a longer one, a number that equals the count of rows is no accident


def declared_nodes(table: Table, ends: Sequence[pa.ChunkedArray], origin: Origin) -> range | None:
    """Decide whether the first row counts the nodes and edges, and return the node numbers that it declares.

    Returns None if the row is an edge, and an empty range if it holds counts but the nodes are not simply numbered.
    `ends` are the columns of sources and targets without that row.
    """
    rows = len(ends[0])
    counts = _as_counts(table.sample[0], rows)
    if counts is None:
        return None
    nodes, edges = counts
    numbers = _numbering(ends, nodes)
    if numbers is None:
        are_counts = edges == rows and _has_own_labels(ends, nodes, edges)
        is_doubtful = edges == rows and nodes >= _largest(ends)
    else:
        counts_pairs_once = 2 * edges == rows and are_mutual(np.asarray(ends[0]), np.asarray(ends[1]))
        are_counts = edges == rows or counts_pairs_once or _is_no_edge(table, nodes, edges, rows)
        is_doubtful = edges > nodes

    first = f"{origin.place(0)} ({' '.join(table.sample[0]).strip()})"
    if not are_counts:
        if is_doubtful:
            advice = f"if it counts the nodes and edges, pass {option('header', True)}"
            origin.notify(f"{first} was taken as an edge; {advice}")
        return None
    check_declared(nodes, 2 * rows, table.source, origin.line(0))
    advice = f"if it is an edge, pass {option('header', False)}"
    origin.notify(f"{first} was taken as the counts of nodes and edges; {advice}")
    if rows not in (edges, 2 * edges, edges / 2):
        origin.notify(f"the first line announces {counted(edges, 'edge')}, but the file holds {rows:,}")
    return range(0) if numbers is None else numbers


def edge_width(table: Table) -> int:
    """Return the number of the table's columns, without a third that only a first line such as "4 4 2" fills."""
    has_long_counts = not table.has_header and len(table.sample) > 1 and _as_counts(table.sample[0], 1)
    return 2 if has_long_counts and not any(any(row[2:]) for row in table.sample[1:]) else len(table.names)


def _as_counts(row: list[str], rows_below: int) -> tuple[int, int] | None:
    """Read a row as the numbers of nodes and of edges, or return None if it does not have that form."""
    cells = [cell for cell in row if cell]
    if len(cells) == 3 and cells[0] == cells[1]:
        del cells[0]  # rows, columns and entries, as above a matrix
    if len(cells) != 2 or not rows_below or not all(re.fullmatch(r"[1-9][0-9]{0,17}", cell) for cell in cells):
        return None
    first, second = map(int, cells)
    gives_edges_first = first == rows_below > _MANY_ROWS and second != rows_below
    return (second, first) if gives_edges_first else (first, second)


def _largest(ends: Sequence[pa.ChunkedArray]) -> float:
    """Return the largest node number among the ends, or infinity if a column does not hold integers."""
    return max(pc.max(column).as_py() if is_integer(column) else np.inf for column in ends)


def _numbering(ends: Sequence[pa.ChunkedArray], nodes: int) -> range | None:
    """Return the numbers of that many nodes, from 1 or else from 0, if the ends fit them; otherwise None."""
    largest = _largest(ends)
    rows = len(ends[0])
    most = _SPARSEST * (largest + 1) if rows > _FEW_ROWS else largest + rows - 1
    if not largest <= nodes <= most:
        return None
    if min(pc.min(column).as_py() for column in ends) > 0:
        return range(1, nodes + 1)
    return range(nodes) if largest < nodes else None


def _is_no_edge(table: Table, nodes: int, edges: int, rows: int) -> bool:
    """Tell whether a first line is counts even though its count of edges is wrong.

    It is if it is shorter than the other rows, or if that count is far past every node and near the number of rows.
    """
    is_shorter = rows > _FEW_ROWS and all(len(row) > len(table.sample[0]) for row in table.sample[1:])
    return is_shorter or (edges > 2 * nodes and rows / 2 <= edges <= 2 * rows)


def _has_own_labels(ends: Sequence[pa.ChunkedArray], nodes: int, edges: int) -> bool:
    """Tell whether the ends, which are names or scattered numbers, agree with the first line's count of nodes."""
    labels, _ = intern_with_blanks(ends, as_text=True)
    if labels.are_numbers:
        return len(labels) == nodes and edges > _MANY_ROWS
    are_counts_labels = (labels.find(pa.chunked_array([[str(nodes), str(edges)]])) >= 0).any()
    return len(labels) <= nodes and not are_counts_labels
