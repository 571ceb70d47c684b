"""Short tables about the nodes of a network or tree: a list of them, with or without a value each."""

import re
import sys
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain

import numpy as np
import pyarrow as pa

from knockon._data.columns import as_column, name_key, usual_column
from knockon._data.labels import Labels, Located
from knockon._data.origin import Origin
from knockon.errors import InputError, listed, notify
from knockon.files.delimited import Lines
from knockon.files.dialect import sniff
from knockon.files.header import Expected
from knockon.files.options import FilePath, TableOptions
from knockon.files.source import open_source
from knockon.files.table import SAMPLE_ROWS, Table, open_table, text_table

NODE_NAMES = ("node", "nodes", "nodeid", "seed", "seeds", "id", "label", "name", "vertex", "person", "user")
_WHOLE_LINES = "\x1f"  # as a delimiter: none that occurs


@dataclass(frozen=True)
class NodeList:
    nodes: Located
    values: pa.ChunkedArray | None = None
    value_name: str = ""


def read_node_list(
    path: FilePath,
    known: Labels,
    value_names: Sequence[str] = (),
    node_names: Sequence[str] = NODE_NAMES,
    decimal: str | None = None,
) -> NodeList:
    """Read nodes and, if `value_names` are given, the value column that the file may have.

    The known labels settle what a bare list leaves open, such as whether "Ana Ruiz" is one node or two.
    """
    expected = Expected([*node_names, *value_names], short=True)
    options: TableOptions = {"decimal": decimal}
    with open_source(path) as source:
        if source.kind != "text":
            return _from_table(open_table(source, expected, options), known, node_names, value_names)
        blocks = list(source.blocks())
    table = text_table(source.name, iter(blocks), expected, options)
    if (
        not table.has_header
        and len(table.sample) > 1
        and known.are_numbers
        and re.match(r"[^\W\d]", table.sample[0][0])
    ):
        notify(f"{table.sample[0][0]!r} on top was taken as a heading, since the nodes are numbers", source.name)
        table = text_table(source.name, iter(blocks), expected, options | {"header": True})
    whole_lines = text_table(
        source.name, iter(blocks), expected, {"delimiter": _WHOLE_LINES, "header": table.has_header}
    )
    if table.has_header:
        table = whole_lines if whole_lines.names == table.names else table
    elif _count_known(whole_lines.sample, known) >= max(1, _count_known(table.sample, known)):
        table = whole_lines
    elif not value_names or (len(table.sample) == 1 and len(table.names) > 2):
        return NodeList(_every_cell(source.name, blocks))
    return _from_table(table, known, node_names, value_names)


def _count_known(sample: list[list[str]], known: Labels) -> int:
    return int(np.count_nonzero(known.find(as_column([row[0] for row in sample])) >= 0))


def _every_cell(name: str, blocks: list[bytes]) -> Located:
    """A list with several nodes on a line, where the lines may differ in length."""
    dialect = sniff(blocks[0].decode().split("\n", SAMPLE_ROWS)[:-1], None)
    lines, cells = zip(*Lines(name, iter(blocks), dialect).rows(sys.maxsize), strict=True)
    rows = [list(filter(None, row)) for row in cells]
    if len(rows) > 1 and len(set(map(len, rows))) == 1 < len(rows[0]):
        notify("every cell was taken as a node; if only one column holds nodes, head it 'node'", name)
    origin = Origin(name, [np.repeat(lines, list(map(len, rows)))])
    return Located(as_column(list(chain(*rows))), origin)


def _from_table(table: Table, known: Labels, node_names: Sequence[str], value_names: Sequence[str]) -> NodeList:
    values = usual_column(table.names, value_names)
    nodes = usual_column(table.names, node_names, [values])
    others = [at for at, name in enumerate(table.names) if at not in (nodes, values) and name]
    if nodes is None:
        if not others:
            raise InputError(f"no column holds nodes; there is only {listed(table.names)}", table.source)
        nodes = others.pop(0)
    if value_names and values is None and others:
        if table.has_header or len(others) > 1:
            unused = listed([table.names[at] for at in others])
            notify(f"only the nodes were used, not {unused}; to use a column, head it {value_names[0]!r}", table.source)
        else:
            notify(f"the second column was taken as each node's {value_names[0]}", table.source)
            values = others[0]
    if table.has_header and len(table.names) == 1 and _count_known([table.names], known):
        notify(
            f"{table.names[0]!r} on top was taken as a heading, not as a node; list it again to mean it", table.source
        )
    columns, origin = table.read([nodes] if values is None else [nodes, values])
    if values is None:
        return NodeList(Located(columns[0], origin))
    return NodeList(Located(columns[0], origin), table.numbers(columns[1], origin), name_key(table.names[values]))
