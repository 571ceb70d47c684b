"""Edge lists and square adjacency tables."""

import re
from dataclasses import replace

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from knockon._data.arrays import first_true
from knockon._data.columns import is_integer, usual_column
from knockon._data.decimals import parse_decimals
from knockon._data.labels import Labels
from knockon._data.origin import Origin
from knockon.errors import InputError, counted
from knockon.files.dialect import is_numeral
from knockon.files.header import Expected
from knockon.files.networks.request import Request, check_declared, numbered
from knockon.files.source import Source
from knockon.files.table import SAMPLE_ROWS, Table, open_table
from knockon.networks.edges import (
    SOURCE_NAMES,
    TARGET_NAMES,
    WEIGHT_NAMES,
    Edges,
    edge_columns,
    from_columns,
    from_matrix,
)

_NO_EDGE = ["", "0", "-", "NA", "False", "FALSE"]
_ANY_EDGE = ["True", "TRUE", "x", "X"]


def read_tabular(source: Source, request: Request) -> Edges:
    given = [name for name in (request.source, request.target, request.weight) if isinstance(name, str)]
    table = open_table(source, Expected((*SOURCE_NAMES, *TARGET_NAMES, *WEIGHT_NAMES), given), request.options)
    chose_columns = request.source is not None or request.target is not None
    if request.format == "matrix" or (request.format is None and not chose_columns and _is_matrix(table)):
        return _read_matrix(table, request)
    return _read_edge_list(table, request)


def _read_edge_list(table: Table, request: Request) -> Edges:
    konect = re.match(r"% *(sym|asym|bip)\b *(unweighted)?", table.comments[0]) if table.comments else None
    weight = request.weight
    if weight is None and konect and konect[2]:
        weight = False
    elif isinstance(weight, str) and weight.casefold() == "weight" and not table.has_header:
        weight = True
    if request.source is None and request.target is None and _names_a_relation(table):
        raise InputError("the middle column seems to name a relation; pass --source 1 --target 3", table.source)
    first, second, third = edge_columns(table.names, request.source, request.target, weight, table.source)
    kinds = _gephi_type_column(table, (first, second, third))
    wanted = [column for column in (first, second, third, kinds) if column is not None]
    (sources, targets, *others), origin = table.read(wanted, labels=2)
    weights = None if third is None else table.numbers(_without_dicts(others[0]), origin)
    if table.sample and all(re.fullmatch(r"\d\.\d{18}e\+\d\d", cell) for cell in table.sample[0][:2]):
        sources, targets = (_whole_labels(ends, origin) for ends in (sources, targets))

    nodes = None
    if konect and konect[1] == "bip":
        origin.notify("the two sides of this bipartite network share their numbers, so they are named L1, R1 and so on")
        sides = ((sources, "L"), (targets, "R"))
        sources, targets = (pc.binary_join_element_wise(side, ends.cast(pa.string()), "") for ends, side in sides)
    elif konect:
        nodes = _konect_nodes(table, sources, targets, origin)
    edges = from_columns(sources, targets, weights, origin, nodes=nodes, as_text=True)

    if kinds is not None:
        return edges.with_arrows(_arrows(others[-1], bool(request.directed), origin))
    if konect:
        return replace(edges, directed=konect[1] == "asym")
    if request.directed is None and any(re.match(r"#\s*directed", comment, re.I) for comment in table.comments):
        origin.notify("a comment calls the network directed; it was taken as undirected, as --directed was not given")
    return replace(edges, directed=bool(request.directed))


def _names_a_relation(table: Table) -> bool:
    """Whether the rows are like "a -> b", or like Cytoscape's "a pp b"."""
    if table.has_header or not table.sample or any(len(row) != 3 for row in table.sample):
        return False
    return {row[1] for row in table.sample} <= {"->", "--", "<->", "=>", "pp", "pd"}


def _without_dicts(weights: pa.ChunkedArray) -> pa.ChunkedArray:
    """NetworkX writes a weight as {'weight': 2}."""
    if not len(weights) or not weights[0].as_py().startswith("{"):
        return weights
    return pc.replace_substring_regex(weights, r"^\{.*'weight': *([^,}]+).*$", r"\1")


def _whole_labels(ends: pa.ChunkedArray, origin: Origin) -> pa.ChunkedArray:
    """NumPy saves node 1 as 1.000000000000000000e+00."""
    numbers = parse_decimals(ends, "node", origin)
    if numbers.exponents.min() < 0 or (numbers.digits * 10.0**numbers.exponents).max() >= 10**9:
        return ends
    return pa.chunked_array([pa.array(numbers.in_one_unit()[0])])


def _gephi_type_column(table: Table, taken: tuple[int | None, ...]) -> int | None:
    column = usual_column(table.names, ["type"], taken)
    if column is None:
        return None
    values = {row[column].lower() for row in table.sample if column < len(row)} - {""}
    return column if values and values <= {"directed", "undirected", "mutual"} else None


def _arrows(kinds: pa.ChunkedArray, default: bool, origin: Origin) -> np.ndarray:
    codes = np.asarray(
        pc.index_in(pc.utf8_lower(kinds), pa.array(["directed", "", "undirected", "mutual"])).fill_null(-1)
    )
    if (row := first_true(codes < 0)) is not None:
        raise origin.error(row, f"the type {kinds[row].as_py()!r} is neither Directed nor Undirected")
    return codes <= int(default)


def _konect_nodes(table: Table, sources: pa.ChunkedArray, targets: pa.ChunkedArray, origin: Origin) -> range | None:
    """KONECT's second comment counts the edges and nodes, which shows isolated nodes and a broken download."""
    counts = re.fullmatch(r"% *(\d{1,18}) +(\d{1,18}) +\2", table.comments[1]) if len(table.comments) > 1 else None
    if not counts or not is_integer(sources) or not is_integer(targets):
        return None
    edges, nodes = int(counts[1]), int(counts[2])
    if edges != len(sources):
        origin.notify(f"the header announces {counted(edges, 'edge')}, but the file holds {len(sources):,}")
    check_declared(nodes, 2 * len(sources), table.source, 2)
    fits = all(pc.min(ends).as_py() >= 1 and pc.max(ends).as_py() <= nodes for ends in (sources, targets))
    return range(1, nodes + 1) if fits else None


def _is_matrix(table: Table) -> bool:
    rows, width = table.sample, len(table.names)
    if not rows:
        return False
    if _names_rows_and_columns(table):
        return all(
            cell in _NO_EDGE + _ANY_EDGE or is_numeral(cell) for row in rows[not table.has_header :] for cell in row[1:]
        )
    if width > 2 and len(rows) == width + 1 and rows[0] == [str(at) for at in range(width)]:
        return all(row[at : at + 1] in (["0"], ["0.0"]) for at, row in enumerate(rows[1:]))  # as pandas heads one
    square = len(rows) == min(width, SAMPLE_ROWS)
    if not square or width < 3 or not all(len(row) >= width and all(map(is_numeral, row[:width])) for row in rows):
        return False
    if table.has_header and usual_column(table.names, (*SOURCE_NAMES, *WEIGHT_NAMES)) is not None:
        return False
    cells = [[re.sub(r"[.,]0*(e[-+]0+)?$", "", cell) for cell in row[:width]] for row in rows]
    hollow = all(row[at] == "0" for at, row in enumerate(cells))
    symmetric = all(row[at] == cells[at][line] for line, row in enumerate(cells) for at in range(len(cells)))
    if {cell for row in cells for cell in row} <= {"0", "1"} or (hollow and (symmetric or width > 4)):
        return True
    if hollow or symmetric or width > 4:
        cause = "this square of numbers could be an edge list or an adjacency matrix"
        raise InputError(f"{cause}; pass --format edges or --format matrix", table.source)
    return False


def _names_rows_and_columns(table: Table) -> bool:
    """Whether the top row and the first column hold the same names."""
    top, rows = (table.names, table.sample) if table.has_header else (table.sample[0], table.sample[1:])
    across, down = set(filter(None, top[1:])), {row[0] for row in rows}
    if _has_own_column_names(table):
        return True
    if not table.has_header and is_numeral(top[0]):
        return False
    if (
        not top[0]
        and table.has_header
        and 2 * len(across & down) > len(across)
        and 2 * len(across) > len(down) > 2 < len(across)
    ):
        return True  # a near miss is a matrix with a mistake, to be named when it is read
    return len(down) == len(rows) == min(len(across), SAMPLE_ROWS - (not table.has_header)) > 1 and down <= across


def _has_own_column_names(table: Table) -> bool:
    """A square with a zero diagonal whose columns are not named as its rows are: R writes V1, V2 or Ana.Ruiz."""
    rows, names = table.sample, table.names
    return (
        not names[0]
        and len(rows) == min(len(names) - 1, SAMPLE_ROWS) > 2
        and all(len(row) > at + 1 and row[at + 1] in _NO_EDGE for at, row in enumerate(rows))
        and not {name.casefold() for name in names} >= {row[0].casefold() for row in rows}
    )


def _read_matrix(table: Table, request: Request) -> Edges:
    named_rows = bool(table.sample) and (
        _names_rows_and_columns(table) or not all(is_numeral(row[0]) for row in table.sample) or not table.names[0]
    )
    table.doubt, by_position = None, _has_own_column_names(table)
    columns, origin = table.read(range(len(table.names)))
    names = table.names if table.has_header else None
    if names is None and len(columns[0]) == len(columns) + (not named_rows):
        names = [column[0].as_py() for column in columns]
        columns, origin = [column[1:] for column in columns], origin.subset(np.arange(1, len(columns[0])))
    if by_position:
        origin.notify("the columns are not named as the rows are, so they were taken in the same order")
        names = None
    row_names = columns.pop(0) if named_rows else None
    size = len(columns)
    if not size or len(columns[0]) != size:
        rows = counted(len(columns[0]) if size else 0, "row")
        raise origin.error(
            None, f"an adjacency table must be square, but this has {rows} and {counted(size, 'column')}"
        )

    if names is None and row_names is None:
        origin.notify("read as an adjacency matrix, with nodes numbered from 0")
        labels = numbered(size, 0)
    else:
        labels = Labels(pa.array(names[-size:]) if names else pa.chunked_array(row_names).combine_chunks())
    row_ids = np.arange(size, dtype=np.int32)
    if row_names is not None:
        row_ids = labels.require(row_names, "row", "the top row", origin)
    if len(np.unique(row_ids)) < size or len(pc.unique(labels.values)) < size:
        raise origin.error(None, "two rows or two columns of the adjacency table have the same name")

    filled = [np.flatnonzero(~np.asarray(pc.is_in(column, pa.array(_NO_EDGE)))) for column in columns]
    rows_filled = np.concatenate(filled)
    chunks = [chunk for column, rows in zip(columns, filled, strict=True) for chunk in column.take(rows).chunks]
    at_cells = origin.subset(rows_filled)
    cells = pa.chunked_array(chunks, pa.string())
    cells = table.numbers(pc.if_else(pc.is_in(cells, pa.array(_ANY_EDGE)), "1", cells), at_cells)
    values = parse_decimals(cells, "entry", at_cells, signed=not request.weight)
    column_ids = np.repeat(np.arange(size, dtype=np.int32), [len(rows) for rows in filled])
    return from_matrix(labels, row_ids[rows_filled], column_ids, values, origin, request.directed, request.weight)
