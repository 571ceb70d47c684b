"""Matrix Market: a banner, a line of sizes, then entries by coordinate or column by column."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import chain

import numpy as np

from knockon._data.decimals import parse_decimals
from knockon.errors import InputError, counted
from knockon.files.networks.request import Request, check_declared, node_numbers, numbered
from knockon.files.source import Source
from knockon.files.tables.header import Expected
from knockon.files.tables.layout import text_table
from knockon.networks.edges import Edges

_OPENING = re.compile(
    rb"\s*%%?MatrixMarket +matrix +(coordinate|array) +(\w+) +([\w-]+)[ \t]*\n(?:[ \t]*(?:%.*)?\n)*+"
    rb"[ \t]*(\d{1,18})[ \t]+(\d{1,18})(?:[ \t]+(\d{1,18}))?[ \t]*\n",
    re.I,
)


def read_matrix_market(source: Source, request: Request) -> Edges:
    """A general matrix is directed, from row to column; a symmetric one is undirected."""
    blocks = source.text.blocks()
    first = next(blocks, b"")
    opening = _OPENING.match(first)
    if not opening:
        example = "'%%MatrixMarket matrix coordinate pattern symmetric'"
        raise InputError(f"expected a banner such as {example}, then rows, columns and entries", source.name, 1)
    layout, field, symmetry = (word.decode().lower() for word in opening.group(1, 2, 3))
    line, nodes = opening[0].count(b"\n"), int(opening[4])
    if nodes != int(opening[5]):
        raise InputError(f"the matrix must be square, but is {nodes} by {int(opening[5])}", source.name, line)
    if request.weight and field in ("pattern", "complex"):
        raise InputError(f"a {field} matrix has no weights", source.name, 1)

    by_coordinate, directed = layout == "coordinate", symmetry == "general"
    skipped_diagonals = int(symmetry == "skew-symmetric")
    announced = nodes * nodes if directed else nodes * (nodes + 1 - 2 * skipped_diagonals) // 2
    announced = int(opening[6] or 0) if by_coordinate else announced
    # Blank lines stand in for the opening, so that errors keep their line numbers.
    body: Iterator[bytes] = chain([b"\n" * line + first[opening.end() :]], blocks)
    if not announced and not first[opening.end() :].strip():
        check_declared(nodes, 0, source.name, line)
        return Edges(numbered(nodes, 1), np.empty(0, np.int32), np.empty(0, np.int32), directed=directed)
    table = text_table(source.name, body, Expected(short=True), {"delimiter": " ", "header": False})
    ends, has_values = 2 * by_coordinate, field not in ("pattern", "complex")
    if len(table.names) < ends + has_values:
        raise InputError(f"each entry of this matrix needs {ends + has_values} numbers", source.name, line + 1)
    columns, origin = table.read(range(ends + has_values), labels=ends)
    if not columns or len(columns[0]) != announced:
        found = len(columns[0]) if columns else 0
        raise InputError(f"{counted(announced, 'entry', 'entries')} announced, but {found:,} follow", source.name, line)
    check_declared(nodes, 2 * announced, source.name, line)

    if by_coordinate:
        sources, targets = (node_numbers(column, nodes, origin) for column in columns[:2])
    else:
        places = np.divmod(np.arange(announced), nodes) if directed else np.triu_indices(nodes, skipped_diagonals)
        targets, sources = (place.astype(np.int32) for place in places)
    edges = Edges(numbered(nodes, 1), sources, targets, directed=directed, origin=origin)
    if not has_values:
        return edges
    values = parse_decimals(table.notation.plain(columns[-1], ends, origin), "entry", origin, signed=not request.weight)
    filled = np.flatnonzero(values.digits)
    if by_coordinate and len(filled) < announced:
        origin.notify(f"{counted(announced - len(filled), 'entry', 'entries')} of 0 made no edge")
    if request.weight is None:
        origin.notify("the matrix's values were not used; pass --weight weight to use them")
    return replace(edges, weights=values if request.weight else None).take(filled)
