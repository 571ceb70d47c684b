"""Short tables about the nodes of a network or tree: a list of them, with or without a value each."""

import re
import sys
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import chain

import numpy as np
import pyarrow as pa

from knockon._data.arrays import Array
from knockon._data.columns import ColumnName, as_column, column_index, name_key, usual_column
from knockon._data.frame import Frame
from knockon._data.labels.labels import Labels, Located
from knockon._data.missing import is_among, whole_ids
from knockon._data.origin import Origin
from knockon._guessing.header import Expected
from knockon._support.messages import listed
from knockon.errors import InputError, notify
from knockon.files.io.options import FilePath, TableOptions
from knockon.files.io.source import Container, Source, open_source
from knockon.files.tables.delimited import open_lines
from knockon.files.tables.layout import text_table
from knockon.files.tables.opening import open_table
from knockon.files.tables.records import holds_records
from knockon.files.tables.table import Table
from knockon.networks.node_columns import NO, NodeColumn, keyed_column

NODE_NAMES = ("node", "nodes", "nodeid", "seed", "seeds", "id", "label", "name", "vertex", "person", "user")
_RANKED = ["rank", "node", "gain", "total"]  # the headings of knockon's own results
_EXPOSURE = ["node", "adopted", "exposure", "neighbours", "threshold"]
_WHOLE_LINES = "\x1f"  # a delimiter that no text holds, so that each line stays one cell
_PLAIN_DELIMITER = re.compile(r"[,;\t]")  # unlike a space, which many names hold


@dataclass(frozen=True)
class Wanted:
    """The columns to look for: `node` and `value` if the user named them, or else those with the usual names.

    Without `value_names`, no values are read. `advice` says how to choose other columns, if some go unused.
    """

    node_names: Sequence[str] = NODE_NAMES
    value_names: Sequence[str] = ()
    node: ColumnName | None = None
    value: ColumnName | None = None
    needs_values: bool = False
    advice: str = ""

    @property
    def names_columns(self) -> bool:
        return self.node is not None or self.value is not None

    @property
    def expected(self) -> Expected:
        """Return the column names by which the table reader is to recognise a header."""
        given = [name for name in (self.node, self.value) if isinstance(name, str) and not name.isdecimal()]
        return Expected([*self.node_names, *self.value_names, *map(name_key, given)], short=True)


@dataclass(frozen=True)
class NodeList:
    """The nodes, and their values as text if the file has any, from the column headed `value_name`."""

    nodes: Located
    values: pa.ChunkedArray | None = None
    value_name: str = ""
    is_exposure: bool = False  # `exposure` wrote the file, so those who never adopted have no threshold


def read_node_list(path: FilePath, known: Labels, wanted: Wanted, main: TableOptions) -> NodeList:
    """Read nodes and, if values are wanted, the column of them that the file may have.

    The known labels settle what a bare list leaves open, such as whether "Ana Ruiz" is one node or two.
    """
    with open_source(path, main, is_main=False) as source:
        if source.container is Container.TEXT and not holds_records(source.head):
            found = _from_text(source, known, wanted)
        else:
            found = _from_table(open_table(source, wanted.expected), known, wanted)
    return replace(found, nodes=Located(without_float_marks(found.nodes.column, known), found.nodes.origin))


def read_thresholds(path: FilePath, known: Labels, main: TableOptions) -> NodeColumn:
    """Read each node's value. A node whose cell is empty is left out, and so keeps the usual rule."""
    wanted = Wanted(value_names=("threshold", "thresholds", "count", "share", "value"), needs_values=True)
    found = read_node_list(path, known, wanted, main)
    frame = Frame([found.value_name], [found.values], origin=found.nodes.origin)
    filled = np.flatnonzero(~is_among(frame.column(0), ("",)))
    column = keyed_column(known, found.nodes.column.take(filled), frame.take(filled), "thresholds")
    return replace(column, expects_gaps=found.is_exposure)


def without_float_marks(cells: pa.ChunkedArray, known: Labels) -> pa.ChunkedArray:
    """Rewrite 12.0 as 12 if the known labels are numbers, since pandas writes ids so in a column with a gap."""
    return whole_ids(cells) if known.are_numbers else cells


def are_known(cells: pa.ChunkedArray, known: Labels) -> Array:
    """Return a mask of the cells that name a known node."""
    return known.find(without_float_marks(cells, known)) >= 0


def _from_text(source: Source, known: Labels, wanted: Wanted) -> NodeList:
    """Read nodes from text that may be a table, a node on each line, or a node in every cell.

    The known labels decide.
    """
    blocks = list(source.text.blocks())  # kept whole, to be split in more than one way
    table = text_table(source.name, blocks, wanted.expected, source.options)
    if _has_word_above_numbers(table, known):
        notify(f"{table.sample[0][0]!r} on top was taken as a heading, since the nodes are numbers", source.name)
        table = text_table(source.name, blocks, wanted.expected, source.options | {"header": True})
    has_named_columns = table.has_header and len(table.names) > 1
    if has_named_columns or wanted.names_columns:
        return _from_table(table, known, wanted)

    lines = text_table(source.name, blocks, wanted.expected, {"delimiter": _WHOLE_LINES, "header": table.has_header})
    if _is_node_per_line(lines, table, known):
        return _from_table(lines, known, wanted)
    if _is_node_per_cell(table, known, wanted):
        return NodeList(_every_cell(source.name, blocks))
    return _from_table(table, known, wanted)


def _has_word_above_numbers(table: Table, known: Labels) -> bool:
    """Tell whether a table that seemed to have no header starts with a word, though all the nodes are numbers."""
    if table.has_header or len(table.sample) < 2 or not known.are_numbers:
        return False
    top_cell = table.sample[0][0]
    return top_cell[:1].isalpha()


def _is_node_per_line(lines: Table, table: Table, known: Labels) -> bool:
    """Tell whether the text makes more sense as whole `lines` than split into the cells of `table`."""
    if table.has_header:
        return lines.names == table.names
    known_lines = _count_known(lines.first_cells(0), known)
    known_first_cells = _count_known(table.first_cells(0), known)
    if known_lines or known_first_cells:
        return known_lines >= known_first_cells
    return not _PLAIN_DELIMITER.search(lines.sample[0][0])


def _is_node_per_cell(table: Table, known: Labels, wanted: Wanted) -> bool:
    """Tell whether every cell of the table is a node, rather than one column holding the nodes."""
    if table.has_header:
        return False
    if not wanted.value_names:
        return True
    # Two cells may be a node and its value, even where the value is a label too.
    if max(map(len, table.sample)) <= 2:
        return False
    cells = [cell for row in table.sample for cell in row if cell]
    return _count_known(cells, known) == len(cells)


def _count_known(cells: list[str], known: Labels) -> int:
    return int(np.count_nonzero(known.find(as_column(cells)) >= 0))


def _every_cell(name: str, blocks: list[bytes]) -> Located:
    """Read every cell of a text as a node, where the lines may hold different numbers of them."""
    numbered_rows = list(open_lines(name, iter(blocks), None).rows(sys.maxsize))
    line_numbers = [number for number, _ in numbered_rows]
    rows = [[cell for cell in cells if cell] for _, cells in numbered_rows]
    widths = [len(row) for row in rows]
    looks_like_table = len(rows) > 1 and len(set(widths)) == 1 and widths[0] > 1
    if looks_like_table:
        notify("every cell was taken as a node; if only one column holds nodes, head it 'node'", name)
    origin = Origin(name, [np.repeat(line_numbers, widths)])
    return Located(as_column(list(chain.from_iterable(rows))), origin)


def _from_table(table: Table, known: Labels, wanted: Wanted) -> NodeList:
    """Read a table's column of nodes, and its column of values if one is wanted and found."""
    node_column, value_column = _choose_columns(table, wanted)
    if table.has_header and len(table.names) == 1 and _count_known(table.names, known):
        message = f"{table.names[0]!r} on top was taken as a heading, not as a node; list it again to mean it"
        notify(message, table.source)
    if value_column is None:
        (nodes,), origin = table.read([node_column])
        return NodeList(Located(nodes, origin))
    (nodes, cells), origin = table.read([node_column, value_column])
    values = table.notation.plain(cells, value_column, origin)
    return NodeList(Located(nodes, origin), values, table.names[value_column], table.names == _EXPOSURE)


def _choose_columns(table: Table, wanted: Wanted) -> tuple[int, int | None]:
    """Return the indices of the columns of nodes and of values, the latter None if there is none.

    They are found by name where possible, and otherwise among those left over. Unused columns get a notice.
    """
    names = table.names
    nodes, values = _columns_by_name(table, wanted)
    spare = _spare_columns(names, nodes, values, wanted)
    if nodes is None:
        if not spare:
            raise InputError(f"no column holds nodes; there is only {listed(names)}", table.source)
        nodes = spare.pop(0)

    # Under a header, an optional value must have one of its names.
    may_guess_values = wanted.needs_values or not table.has_header
    if values is None and wanted.value_names and may_guess_values and len(spare) == 1:
        values = spare.pop()
        notify(f"column {names[values]!r} was taken as each node's {wanted.value_names[0]}", table.source)
    if values is None and wanted.needs_values:
        raise InputError(f"a column called {wanted.value_names[0]!r} is needed; there is {listed(names)}", table.source)

    if spare and not _is_own_result(table, wanted):
        unused = listed([names[column] for column in spare])
        message = f"took every row's {names[nodes]!r} as a node, and did not use {unused}"
        notify(f"{message}; {wanted.advice}" if wanted.advice else message, table.source)
    return nodes, values


def _is_own_result(table: Table, wanted: Wanted) -> bool:
    """Tell whether knockon itself wrote the table for this use, so that its unused columns need no notice.

    A table of chosen nodes may start with a column of groups, but not one with a 0 or a no, which may reject the node.
    """
    if wanted.needs_values:
        return table.names == _EXPOSURE
    has_groups = table.names[1:] in (["node"], _RANKED) and not {cell.lower() for cell in table.first_cells(0)} & {*NO}
    return has_groups or table.names == _RANKED


def _columns_by_name(table: Table, wanted: Wanted) -> tuple[int | None, int | None]:
    """Find the columns of nodes and of values by name, with None for one that is not found.

    The user's names come first, so that a usual name cannot take a column that they gave to the other role.
    """
    nodes = None if wanted.node is None else column_index(table.names, wanted.node, table.source)
    values = None if wanted.value is None else column_index(table.names, wanted.value, table.source)
    if values is None:
        values = usual_column(table.names, wanted.value_names, [nodes])
    if nodes is None:
        nodes = usual_column(table.names, wanted.node_names, [values])
    return nodes, values


def _spare_columns(names: list[str], nodes: int | None, values: int | None, wanted: Wanted) -> list[int]:
    """Return the indices of the columns that are not yet taken for the nodes or the values.

    pandas and R save their row labels under an empty heading, so such a column counts only if a role needs it.
    """
    spare = [column for column in range(len(names)) if column not in (nodes, values)]
    lacks_nodes = nodes is None
    lacks_values = values is None and wanted.needs_values
    if len(spare) <= [lacks_nodes, lacks_values].count(True):
        return spare
    headed = [column for column in spare if names[column]]
    if lacks_nodes and not headed:
        return spare[:1]
    return headed
