"""Matrix Market: a banner, a line of sizes, then entries by coordinate or column by column.

A general matrix is directed, from row to column; a symmetric one is undirected.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import chain

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from knockon._data.arrays import Ids
from knockon._data.decimals import parse_decimals
from knockon._data.origin import Origin
from knockon._guessing.header import Expected
from knockon._support.messages import counted
from knockon.errors import InputError
from knockon.files.io.options import SPACES
from knockon.files.io.source import Source
from knockon.files.networks.numbering import check_declared, node_numbers, numbered
from knockon.files.networks.request import Format, Listing, Request
from knockon.files.tables.layout import text_table
from knockon.networks.building.edges import Edges, unused_values

_BANNER = re.compile(
    rb"\s*%%?MatrixMarket[ \t]+matrix[ \t]+(coordinate|array)[ \t]+(\w+)[ \t]+([\w-]+)[ \t]*\n(?:[ \t]*(?:%.*)?\n)*+",
    re.I,
)
_SIZES = re.compile(rb"[ \t]*(\d{1,18})[ \t]+(\d{1,18})(?:[ \t]+(\d{1,18}))?[ \t]*\n")
# The Network Repository puts the sizes in the last comment.
_COMMENTED_SIZES = re.compile(rb"%[ \t]*(\d{1,18})[ \t]+(\1)[ \t]+(\d{1,18})\s*\Z")


@dataclass(frozen=True)
class _Opening:
    """What the banner and the sizes say. They take `length` bytes, and end on `line`."""

    is_sparse: bool
    field: str
    symmetry: str
    nodes: int
    listed_entries: int
    length: int
    line: int

    @property
    def has_values(self) -> bool:
        return self.field not in ("pattern", "complex")

    @property
    def has_diagonal(self) -> bool:
        return self.symmetry != "skew-symmetric"

    @property
    def entries(self) -> int:
        """Return how many entries the file must list."""
        if self.is_sparse:
            return self.listed_entries
        if self.symmetry == "general":
            return self.nodes**2
        below_diagonal = self.nodes * (self.nodes - 1) // 2
        return below_diagonal + self.nodes if self.has_diagonal else below_diagonal

    def dense_ends(self) -> tuple[Ids, Ids]:
        """Return the row and column of each entry of a dense matrix. A symmetric one lists only its lower triangle."""
        if self.symmetry == "general":
            columns, rows = np.divmod(np.arange(self.entries), self.nodes)
        else:
            columns, rows = np.triu_indices(self.nodes, 0 if self.has_diagonal else 1)
        return rows.astype(np.int32), columns.astype(np.int32)


def _read(source: Source, request: Request) -> Listing:
    """Read a Matrix Market file as a network, with an edge from row to column for each entry that is not 0."""
    blocks = source.text.blocks()
    first = next(blocks, b"")
    opening = _parse_opening(first, source.name)
    if request.weight and not opening.has_values:
        raise InputError(f"a {opening.field} matrix has no weights", source.name, 1)
    check_declared(opening.nodes, 2 * opening.entries, source.name, opening.line)
    columns, origin = _entries(first[opening.length :], blocks, opening, source.name)

    if opening.is_sparse:
        sources, targets = (node_numbers(column, opening.nodes, origin) for column in columns[:2])
    else:
        sources, targets = opening.dense_ends()
    edges = Edges(numbered(opening.nodes, 1), sources, targets, directed=opening.symmetry == "general", origin=origin)
    if not opening.has_values or not opening.entries:
        return Listing(edges)
    values = parse_decimals(columns[-1], "entry", origin, signed=not request.weight)
    filled = np.flatnonzero(values.digits)
    if opening.is_sparse and len(filled) < opening.entries:
        origin.notify(f"{counted(opening.entries - len(filled), 'entry', 'entries')} of 0 made no edge")
    if request.weight is None:
        origin.notify(unused_values("the matrix's"))
    return Listing(replace(edges, weights=values if request.weight else None).take(filled))


def _parse_opening(block: bytes, source: str) -> _Opening:
    """Parse the banner and the line of sizes at the start of a file. The matrix must be square."""
    banner = _BANNER.match(block)
    sizes = _find_sizes(block, banner) if banner else None
    if not banner or not sizes:
        example = "'%%MatrixMarket matrix coordinate pattern symmetric'"
        raise InputError(f"expected a banner such as {example}, then rows, columns and entries", source, 1)
    layout, field, symmetry = (word.decode().lower() for word in banner.groups())
    rows, columns, entries = (int(size or 0) for size in sizes.groups())
    line = block.count(b"\n", 0, sizes.end())
    if rows != columns:
        raise InputError(f"the matrix must be square, but is {rows} by {columns}", source, line)
    return _Opening(layout == "coordinate", field, symmetry, rows, entries, sizes.end(), line)


def _find_sizes(block: bytes, banner: re.Match[bytes]) -> re.Match[bytes] | None:
    """Match the sizes on the line after the banner's comments, or in the last comment if that line is an entry."""
    sizes = _SIZES.match(block, banner.end())
    is_square_triple = sizes and sizes[1] == sizes[2] and sizes[3]
    if is_square_triple or banner[1].lower() != b"coordinate":
        return sizes
    return _COMMENTED_SIZES.search(banner[0]) or sizes


def _entries(
    first: bytes, rest: Iterator[bytes], opening: _Opening, source: str
) -> tuple[list[pa.ChunkedArray], Origin]:
    """Read the entries as columns: the row and column numbers if the matrix is sparse, and then any values."""
    ends = 2 if opening.is_sparse else 0
    width = ends + 1 if opening.has_values else ends
    if not opening.entries and not first.strip():
        return [pa.chunked_array([], pa.int32())] * width, Origin(source)
    # Blank lines stand in for the opening, so that errors keep their line numbers.
    body = chain([b"\n" * opening.line + first], rest)
    table = text_table(source, body, Expected(short=True), {"delimiter": SPACES, "header": False})
    if len(table.names) < width:
        raise InputError(f"each entry of this matrix needs {width} numbers", source, opening.line + 1)
    columns, origin = table.read(range(width), labels=ends)
    found = len(columns[0]) if columns else 0
    if found != opening.entries:
        cause = f"{counted(opening.entries, 'entry', 'entries')} announced, but {found:,} follow"
        raise InputError(cause, source, opening.line)
    if opening.has_values:
        notation = replace(table.notation, delimiter=",")  # the format's numbers have no marks for thousands
        columns[-1] = notation.plain(_without_fortran_exponents(columns[-1]), ends, origin)
    return columns, origin


def _without_fortran_exponents(values: pa.ChunkedArray) -> pa.ChunkedArray:
    """Rewrite Fortran's 1.0D+00 as 1.0E+00."""
    return pc.replace_substring(pc.replace_substring(values, "D", "E"), "d", "e")


def _recognises(source: Source) -> bool:
    return bool(re.match(r"\s*%%?MatrixMarket", source.head, re.I))


FORMAT = Format("Matrix Market", _recognises, _read, ("weight",))
