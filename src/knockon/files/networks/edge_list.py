"""Edge lists, with what KONECT, Gephi, NetworkX and NumPy add to them."""

import re
from dataclasses import replace

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from knockon._data.arrays import first_true
from knockon._data.columns import is_integer, usual_column
from knockon._data.decimals import parse_decimals
from knockon._data.origin import Origin
from knockon.errors import InputError, counted
from knockon.files.networks.request import Request, check_declared
from knockon.files.tables.table import Table
from knockon.networks.edges import (
    Edges,
    edge_columns,
    from_columns,
)


def read_edge_list(table: Table, request: Request) -> Edges:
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
    weights = None if third is None else table.notation.plain(_without_dicts(others[0]), third, origin)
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
