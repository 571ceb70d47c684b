"""A table with a row for each node, joined to a network."""

from dataclasses import replace

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from knockon._data.arrays import Array
from knockon._data.columns import Column, ColumnName, blank_rows, name_key, usual_column
from knockon._data.frame import Frame
from knockon._data.labels.labels import Labels, first_repeat
from knockon._guessing.header import Expected
from knockon._support.messages import counted, listed, option
from knockon._support.progress import announce
from knockon.files.io.options import FilePath, NamedColumns, TableOptions
from knockon.files.io.source import open_source
from knockon.files.nodes.lists import NODE_NAMES, without_float_marks
from knockon.files.tables.opening import open_table
from knockon.networks.labelled import LabelledGraph, NodeTable

_RIVAL_SHARE = 0.9  # of the best column's matches, from which another column might be the one that was meant


def with_node_table(
    network: LabelledGraph, path: FilePath, column: ColumnName | None, main: TableOptions
) -> LabelledGraph:
    """Read a table about the nodes, and return the network with it attached.

    `column` holds their labels. Nodes that only the table names are added to the network, without edges.
    """
    known = network.labels
    file = NamedColumns.of(path)
    with open_source(file.path, main, is_main=False) as source:
        table = open_table(source, Expected(NODE_NAMES, [column, *file.columns]))
        table.doubt = None  # the network's labels show what the first row is
        frame = _with_header(table.frame(), known)
    index = _node_column(frame, known) if column is None else frame.index(column)
    frame = _without_blank_rows(frame, index)

    cells = without_float_marks(frame.column(index), known)
    ids = known.find(cells).copy()
    is_new = ids < 0
    new_labels = pc.dictionary_encode(pa.chunked_array(cells).filter(is_new).combine_chunks())
    ids[is_new] = len(known) + new_labels.indices.to_numpy()
    if (row := first_repeat(ids)) is not None:
        advice = f"keep one, or name another column with {option('node_column')}"
        raise frame.origin.error(row, f"node {cells[row].as_py()!r} has a second row; {advice}")
    _report_one_sided(frame, known, ids, new_labels.dictionary)

    labels = Labels(pa.concat_arrays([known.values, new_labels.dictionary])) if is_new.any() else known
    added = f", and added the {is_new.sum():,} without edges to the network" if is_new.any() else ""
    announce(f"{frame.origin.source}: read {counted(len(ids), 'node')}, from column {frame.names[index]!r}{added}")
    graph = network.graph.with_lone_nodes(len(labels) - len(known))
    return replace(network, graph=graph, labels=labels, table=NodeTable(ids, frame))


def _with_header(frame: Frame, known: Labels) -> Frame:
    """Take the first row of a headerless table as its header, if it has several columns and names no known node."""
    columns = [frame.column(index) for index in range(len(frame.names))]
    if frame.has_header or len(columns) == 1 or len(columns[0]) < 2:
        return frame
    if any(_matches(column[:1], known).any() for column in columns):
        return frame
    names = [column[0].as_py() for column in columns]
    return replace(frame.take(np.arange(1, len(columns[0]))), names=names, has_header=True)


def _matches(cells: Column, known: Labels) -> Array:
    """Return a mask of the cells that name a known node."""
    return known.find(without_float_marks(cells, known)) >= 0


def _node_column(frame: Frame, known: Labels) -> int:
    """Return the index of the column called node, or else of the one that holds the most of the network's labels.

    It is an error if no column holds enough of them, or if several could be meant.
    """
    named = usual_column(frame.names, ["node"])
    if named is not None:
        return named
    columns = [pa.chunked_array(frame.column(index)) for index in range(len(frame.names))]
    counts = np.array([_matches(pa.chunked_array([pc.unique(column)]), known).sum() for column in columns])
    best = int(counts.argmax())
    advice = f"name the column of nodes with {option('node_column')}"
    if 2 * counts[best] < min(len(columns[0]), len(known)) or counts[best] == 0:
        raise frame.origin.error(None, f"no column holds the network's labels, such as {known[0]!r}; {advice}")
    rivals = [
        at for at in range(len(columns)) if counts[at] >= _RIVAL_SHARE * counts[best] and columns[at] != columns[best]
    ]
    if not rivals:
        return best
    usual = [at for at in (best, *rivals) if name_key(frame.names[at]) in NODE_NAMES]
    if len(usual) == 1:
        return usual[0]
    names = listed([frame.names[at] for at in sorted((best, *rivals))])
    raise frame.origin.error(None, f"the columns {names} could each hold the network's labels; {advice}")


def _without_blank_rows(frame: Frame, index: int) -> Frame:
    """Drop the rows whose cell in column `index` is empty, with a notice."""
    cells = frame.column(index)
    blanks = blank_rows(cells)
    if not len(blanks):
        return frame
    frame.origin.notify(
        f"skipped {counted(len(blanks), 'row')} without a node, the first on {frame.origin.place(blanks[0])}"
    )
    return frame.take(np.delete(np.arange(len(cells)), blanks))


def _report_one_sided(frame: Frame, known: Labels, ids: Array, new_labels: pa.Array) -> None:
    """Give a notice if some of the network's nodes have no row in the table, and raise InputError if none has."""
    if len(new_labels) == len(ids):
        cause = "none of these nodes is in the network"
        first = new_labels[0].as_py() if len(ids) else ""
        raise frame.origin.error(None, f"{cause}; {known.suggestion(first)}")
    unlisted = np.setdiff1d(np.arange(len(known)), ids)
    if len(unlisted):
        lacking = counted(len(unlisted), "node of the network has", "nodes of the network have")
        # Labels on both sides alone may be the same people, spelt in two ways.
        others = f"; among the rows without edges is {new_labels[0].as_py()!r}" if len(new_labels) else ""
        frame.origin.notify(f"{lacking} no row here, such as {known[unlisted[0]]!r}{others}")
