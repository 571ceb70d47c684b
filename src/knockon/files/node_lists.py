"""Short tables about the nodes of a network or tree: a list of them, with or without a value each."""

import re
import sys
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import chain

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from knockon._data.columns import ColumnName, as_column, column_index, name_key, usual_column
from knockon._data.labels import Labels, Located
from knockon._data.origin import Origin
from knockon._notices import notify
from knockon._wording import listed
from knockon.errors import InputError
from knockon.files.options import FilePath, TableOptions
from knockon.files.source import Container, open_source
from knockon.files.tables import open_table
from knockon.files.tables.delimited import open_lines
from knockon.files.tables.header import Expected
from knockon.files.tables.layout import text_table
from knockon.files.tables.records import holds_records
from knockon.files.tables.table import Table

NODE_NAMES = ("node", "nodes", "nodeid", "seed", "seeds", "id", "label", "name", "vertex", "person", "user")
_WHOLE_LINES = "\x1f"  # as a delimiter: none that occurs


@dataclass(frozen=True)
class Wanted:
    """The columns to look for: those that the user named, or else those with the usual names."""

    node_names: Sequence[str] = NODE_NAMES
    value_names: Sequence[str] = ()
    node: ColumnName | None = None
    value: ColumnName | None = None
    needs_values: bool = False
    advice: str = ""


@dataclass(frozen=True)
class NodeList:
    nodes: Located
    values: pa.ChunkedArray | None = None
    value_name: str = ""


def read_node_list(path: FilePath, known: Labels, wanted: Wanted, main: TableOptions) -> NodeList:
    """Read nodes and, if values are wanted, the column of them that the file may have.

    The known labels settle what a bare list leaves open, such as whether "Ana Ruiz" is one node or two. Of the
    `main` file's options, the decimal mark applies, and so does the encoding unless this file is in Unicode.
    """
    found = _read(path, known, wanted, main)
    if not known.are_numbers:
        return found
    # pandas writes the id 12 as 12.0 in a column that has had a gap.
    nodes = pc.replace_substring_regex(found.nodes.column, r"^(\d+)\.0$", r"\1")
    return replace(found, nodes=Located(nodes, found.nodes.origin))


def _read(path: FilePath, known: Labels, wanted: Wanted, main: TableOptions) -> NodeList:
    named = [name_key(name) for name in (wanted.node, wanted.value) if isinstance(name, str) and not name.isdecimal()]
    expected = Expected([*wanted.node_names, *wanted.value_names, *named], short=True)
    options: TableOptions = {"decimal": main.get("decimal")}
    with open_source(path, code_page=main.get("encoding")) as source:
        if source.container is not Container.TEXT or holds_records(source.head):
            return _from_table(open_table(source, expected, options), known, wanted)
        blocks = list(source.text.blocks())
    table = text_table(source.name, iter(blocks), expected, options)
    if not table.has_header and len(table.sample) > 1 and known.are_numbers and table.sample[0][0][:1].isalpha():
        notify(f"{table.sample[0][0]!r} on top was taken as a heading, since the nodes are numbers", source.name)
        table = text_table(source.name, iter(blocks), expected, options | {"header": True})
    if wanted.node is not None or wanted.value is not None or (table.has_header and len(table.names) > 1):
        return _from_table(table, known, wanted)

    lines = text_table(source.name, iter(blocks), expected, {"delimiter": _WHOLE_LINES, "header": table.has_header})
    whole, firsts = (_count_known([row[0] for row in one.sample], known) for one in (lines, table))
    if table.has_header:
        table = lines if lines.names == table.names else table
    elif whole >= firsts and (whole or not re.search(r"[,;\t]", lines.sample[0][0])):
        table = lines
    else:
        cells = [cell for row in table.sample for cell in row if cell]
        if not wanted.value_names or (max(map(len, table.sample)) > 2 and _count_known(cells, known) == len(cells)):
            return NodeList(_every_cell(source.name, blocks))
    return _from_table(table, known, wanted)


def _count_known(cells: list[str], known: Labels) -> int:
    return int(np.count_nonzero(known.find(as_column(cells)) >= 0))


def _every_cell(name: str, blocks: list[bytes]) -> Located:
    """A list with several nodes on a line, where the lines may differ in length."""
    lines, cells = zip(*open_lines(name, iter(blocks), None).rows(sys.maxsize), strict=True)
    rows = [list(filter(None, row)) for row in cells]
    if len(rows) > 1 and len(set(map(len, rows))) == 1 < len(rows[0]):
        notify("every cell was taken as a node; if only one column holds nodes, head it 'node'", name)
    origin = Origin(name, [np.repeat(lines, list(map(len, rows)))])
    return Located(as_column(list(chain(*rows))), origin)


def _from_table(table: Table, known: Labels, wanted: Wanted) -> NodeList:
    names, source = table.names, table.source
    nodes, values = (
        None if name is None else column_index(names, name, source) for name in (wanted.node, wanted.value)
    )
    values = usual_column(names, wanted.value_names, [nodes]) if values is None else values
    nodes = usual_column(names, wanted.node_names, [values]) if nodes is None else nodes
    others = [at for at in range(len(names)) if at not in (nodes, values)]
    # pandas and R save their row labels under an empty heading: those are the nodes only if nothing else can be.
    if len(others) > (nodes is None) + (values is None and wanted.needs_values):
        others = [at for at in others if names[at]] or others[:1] * (nodes is None)
    if nodes is None:
        if not others:
            raise InputError(f"no column holds nodes; there is only {listed(names)}", source)
        nodes = others.pop(0)
    if wanted.value_names and values is None and len(others) == 1 and (wanted.needs_values or not table.has_header):
        values = others.pop()
        notify(f"column {names[values]!r} was taken as each node's {wanted.value_names[0]}", source)
    if values is None and wanted.needs_values:
        raise InputError(f"a column called {wanted.value_names[0]!r} is needed; there is {listed(names)}", source)
    if others:
        unused = listed([names[at] for at in others])
        notify(f"took every row's {names[nodes]!r} as a node, and did not use {unused}{wanted.advice}", source)
    if table.has_header and len(names) == 1 and _count_known(names, known):
        notify(f"{names[0]!r} on top was taken as a heading, not as a node; list it again to mean it", source)
    columns, origin = table.read([nodes] if values is None else [nodes, values])
    if values is None:
        return NodeList(Located(columns[0], origin))
    return NodeList(Located(columns[0], origin), table.notation.plain(columns[1], values, origin), names[values])
