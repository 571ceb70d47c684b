"""A table with a row for each node, joined to a network."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from knockon._data.arrays import Array
from knockon._data.columns import ColumnName, blank_rows, name_key, usual_column
from knockon._data.frame import Frame
from knockon._data.labels.labels import Labels
from knockon._data.labels.lookalikes import report_lookalikes
from knockon._guessing.header import Expected
from knockon._support.messages import counted, listed, option
from knockon._support.progress import announce
from knockon.errors import InputError, notify
from knockon.files.io.options import FilePath, NamedColumns, TableOptions
from knockon.files.io.source import Container, Source, open_source
from knockon.files.nodes.headings import with_headings
from knockon.files.nodes.lists import NODE_NAMES, are_known, without_float_marks
from knockon.files.nodes.offsets import aligned
from knockon.files.nodes.panels import by_node
from knockon.files.tables.opening import open_table
from knockon.files.tables.table import Table
from knockon.networks.labelled import LabelledGraph

_RIVAL_SHARE = 0.9  # of the best column's matches, from which another column might be the one that was meant


class NamedSheet(NamedTuple):
    name: str
    frame: Frame


def with_node_table(
    network: LabelledGraph, path: FilePath, column: ColumnName | None, main: TableOptions
) -> LabelledGraph:
    """Read a table about the nodes, and return the network with it attached.

    `column` holds their labels. Nodes that only the table names are added to the network, without edges.
    """
    file = NamedColumns.of(path)
    with open_source(file.path, main, is_main=False) as source:
        frame = _frame(_open(source, network.labels, Expected(NODE_NAMES, [column, *file.columns])))
    return _joined(network, frame, column)


def sheet_of_people(source: Source, known: Labels) -> NamedSheet | None:
    """Read the one other sheet that plainly lists the nodes, if the network's file is a workbook and has one.

    Call it once the edges are read, while the file is still open.
    """
    if source.container is not Container.WORKBOOK:
        return None
    from knockon.files.nodes.sheets import plain_sheets_of_people
    from knockon.files.tables.workbook import unread_sheets

    sheets = plain_sheets_of_people(unread_sheets(source, is_quiet=True), known)
    if len(sheets) > 1:
        names = listed([sheet.name for sheet in sheets])
        notify(f"the sheets {names} each list the nodes, so none was used; see {option('nodes')}", source.name)
    if len(sheets) != 1:
        return None
    return NamedSheet(sheets[0].name, _frame(sheets[0].table(source.name, Expected(NODE_NAMES), {})))


def with_sheet_of_people(network: LabelledGraph, sheet: NamedSheet) -> LabelledGraph:
    """Return the network with the sheet attached as its table of nodes.

    Nobody asked for it, so a sheet that does not fit is passed over with a notice.
    """
    origin = sheet.frame.origin
    try:
        joined = _joined(network, sheet.frame, None)
    except InputError as error:
        origin.notify(f"sheet {sheet.name!r} was not used as the table of {option('nodes')}: {error.cause}")
        return network
    taken = f"took sheet {sheet.name!r} as the table of nodes"
    if lone := len(joined.labels) - len(network.labels):
        origin.notify(f"{taken}, which adds {counted(lone, 'node')} without edges; {option('nodes')} names another")
    else:
        announce(f"{origin.source}: {taken}")
    return joined


def _open(source: Source, known: Labels, expected: Expected) -> Table:
    """Open a table of nodes. In a workbook, the network's labels show which sheet that is."""
    if source.container is not Container.WORKBOOK:
        return open_table(source, expected)
    from knockon.files.nodes.sheets import named_sheet_of_people
    from knockon.files.tables.workbook import unread_sheets

    sheets = unread_sheets(source, is_quiet=False)
    if not sheets:
        return open_table(source, expected)  # which tries hidden sheets, and says what is wrong
    sheet = named_sheet_of_people(sheets, known, expected.given, source.name)
    if len(sheets) > 1:
        notify(
            f"took sheet {sheet.name!r} of {listed([one.name for one in sheets])} as the table of nodes", source.name
        )
    return sheet.table(source.name, expected, source.options)


def _frame(table: Table) -> Frame:
    table.doubt = None  # the network's labels show what the first row is
    return table.frame()


def _joined(network: LabelledGraph, frame: Frame, column: ColumnName | None) -> LabelledGraph:
    """Return the network with this table attached, and with the nodes that only the table names."""
    frame, other_headings = with_headings(frame, network.labels)
    index = _node_column(frame, network.labels) if column is None else frame.index(column)
    frame = _without_blank_rows(frame, index)
    known = aligned(network.labels, frame.column(index), frame.origin)

    cells = without_float_marks(frame.column(index), known)
    ids = known.find(cells).copy()
    is_new = ids < 0
    new_labels = pc.dictionary_encode(pa.chunked_array(cells).filter(is_new).combine_chunks())
    ids[is_new] = len(known) + new_labels.indices.to_numpy()
    table = replace(by_node(frame, index, ids), other_headings=other_headings)
    _report_one_sided(frame, known, table.nodes, new_labels.dictionary)

    labels = Labels(pa.concat_arrays([known.values, new_labels.dictionary])) if is_new.any() else known
    lone = len(labels) - len(known)
    is_panel = len(ids) > len(table.nodes)
    if is_panel and lone:  # a slip in one of a node's rows leaves no node without a row, which would show it
        report_lookalikes(labels, frame.origin)
    rows = f" in {len(ids):,} rows" if is_panel else ""
    added = f", and added the {lone:,} without edges to the network" if lone else ""
    nodes = counted(len(table.nodes), "node")
    announce(f"{frame.origin.source}: read {nodes}{rows}, from column {frame.names[index]!r}{added}")
    return replace(network, graph=network.graph.with_lone_nodes(lone), labels=labels, table=table)


def _node_column(frame: Frame, known: Labels) -> int:
    """Return the index of the column called node, or else of the one that holds the most of the network's labels.

    It is an error if no column holds enough of them, or if several could be meant.
    """
    named = usual_column(frame.names, ["node"])
    if named is not None:
        return named
    columns = [pa.chunked_array(frame.column(index)) for index in range(len(frame.names))]
    counts = np.array([are_known(pa.chunked_array([pc.unique(column)]), known).sum() for column in columns])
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
