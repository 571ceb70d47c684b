"""A panel: a table with several rows for each node, such as one for each year."""

import numpy as np
import pyarrow.compute as pc

from knockon._data.arrays import Array, Ids, first_true
from knockon._data.columns import Column, cell
from knockon._data.frame import Frame
from knockon._data.labels.labels import first_repeat
from knockon._data.missing import NO_VALUE, is_among, whole_ids
from knockon._support.messages import option
from knockon.networks.labelled import Clash, NodeTable


def by_node(frame: Frame, index: int, ids: Ids) -> NodeTable:
    """Make a table with each node's first row, and note the columns in which a node's rows differ.

    Row r is about node ids[r], whose label is in column `index`. It is an error if they differ in every other column.
    """
    repeat = first_repeat(ids)
    if repeat is None:
        return NodeTable(ids, frame)
    _, first_rows, node_of_row = np.unique(ids, return_index=True, return_inverse=True)
    earlier = first_rows[node_of_row]
    clashes = {}
    for at in range(len(frame.names)):
        values = _value_numbers(frame.column(at))
        if (row := first_true(values != values[earlier])) is not None:
            clashes[at] = _clash(frame, index, at, row, int(earlier[row]))
    if clashes and len(clashes) == len(frame.names) - 1:
        cause = f"node {cell(frame.column(index), repeat)!r} has a second row, and no column is constant for each node"
        raise frame.origin.error(repeat, f"{cause}; keep one, or name another column with {option('node_column')}")
    kept = np.sort(first_rows)
    return NodeTable(ids[kept], frame.take(kept), clashes=clashes)


def _value_numbers(cells: Column) -> Array:
    """Number a column's distinct values. All words for no value are one, and so are 12 and 12.0."""
    values = whole_ids(cells)
    return np.where(is_among(cells, NO_VALUE), -1, np.asarray(pc.index_in(values, pc.unique(values))))


def _clash(frame: Frame, index: int, column: int, row: int, earlier: int) -> Clash:
    """Describe how a node's value in `row` differs from that in its `earlier` row."""
    cells = frame.column(column)
    values = f"{cell(cells, earlier)!r} ({frame.origin.place(earlier)}) and {cell(cells, row)!r}"
    cause = f"node {cell(frame.column(index), row)!r} has more than one value of {frame.names[column]!r}, {values}"
    return Clash(cause, frame.origin.subset(np.array([row])))
