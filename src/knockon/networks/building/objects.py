"""Edges from Python objects: tables and rows, NetworkX and igraph graphs, and matrices.

They are known by their methods, so that none of those libraries needs to be installed.
"""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import chain
from typing import Any, TypeGuard

import numpy as np
import pyarrow as pa

from knockon._data.accepted import IGraph, NetworkXGraph, Nodes, Numbers, SparseMatrix
from knockon._data.arrays import Array
from knockon._data.columns import (
    Column,
    ColumnName,
    as_column,
    as_time_column,
    first_missing,
    is_integer,
    name_key,
    to_list,
    whole_floats,
)
from knockon._data.decimals import Decimals, parse_decimals
from knockon._data.frame import Frame
from knockon._data.labels.interning import in_declared_order, intern_with_blanks, without_labels
from knockon._data.labels.labels import Labels
from knockon._data.labels.scores import given_nodes
from knockon._data.origin import UNNUMBERED, Origin
from knockon._data.rows import as_frame
from knockon._data.times.column import TimeColumn
from knockon._guessing.preview import FROM_EDGES, SAMPLE_ROWS, Preview
from knockon._guessing.vocabulary import SOURCE_NAMES, TARGET_NAMES
from knockon._support.messages import counted, described
from knockon.errors import InputError
from knockon.networks.building.attributes import filled_weights, weight_attribute
from knockon.networks.building.columns import Targets, edge_columns
from knockon.networks.building.edges import Edges, join_ends, rows_with_times
from knockon.networks.building.matrices import from_matrix
from knockon.networks.building.timing import TimeCells, TimeSource, Timing


def is_networkx(graph: object) -> TypeGuard[NetworkXGraph]:
    return hasattr(graph, "is_directed") and hasattr(graph, "adj")


def is_igraph(graph: object) -> TypeGuard[IGraph]:
    return hasattr(graph, "get_edgelist") and hasattr(graph, "vs")


def is_sparse_matrix(matrix: object) -> TypeGuard[SparseMatrix]:
    return hasattr(matrix, "tocoo")


def is_edge_view(edges: object) -> bool:
    """Tell whether this is what a NetworkX graph's `edges` gives, with or without data and keys."""
    return type(edges).__module__.startswith("networkx") and type(edges).__name__.endswith(("EdgeView", "EdgeDataView"))


def has_direction(edges: object) -> bool:
    """Tell whether this is a directed graph, or a view of the edges of one."""
    if is_networkx(edges) or is_igraph(edges):
        return bool(edges.is_directed())
    return is_edge_view(edges) and type(edges).__name__.startswith(("Out", "In"))


def table_edges(
    edges: object,
    source: ColumnName | None,
    target: Targets,
    weight: ColumnName | bool | Numbers | None,
    timing: Timing,
    nodes: Nodes | None,
    missing: Nodes,
) -> Edges:
    """Read undirected edges from rows or a table.

    `weight` and the columns of `timing` each name a column, or give a value for each row.
    """
    rows, own_nodes = _rows_and_nodes(edges)
    if nodes is None:
        nodes = own_nodes
    weight_name = weight if weight is None or isinstance(weight, ColumnName) else False
    ends, weights, named = _columns(rows, source, target, weight_name, timing)
    if weight_name is not weight:
        weights = as_column(weight)
    columns = [
        named.pop(0) if isinstance(given, ColumnName) else TimeColumn(as_time_column(given), Origin(), _name_of(given))
        for given in timing.columns
    ]
    times = TimeCells(columns, timing, to_list(as_column(missing))) if columns else None
    return _joined(ends, weights, nodes, missing, Origin(), times)


def time_sources(edges: object, time: TimeSource | Sequence[ColumnName] | None) -> tuple[TimeSource, ...]:
    """Tell a list that names the table's columns of dates and of clocks from one that holds each row's time."""
    if time is None:
        return ()
    names = edges if isinstance(edges, Mapping) else getattr(edges, "column_names", getattr(edges, "columns", ()))
    if isinstance(time, list | tuple) and time and all(isinstance(name, str) and name in names for name in time):
        return tuple(time)
    return (time,)


def _name_of(values: object) -> str:
    """Return the name of a Series, which may show its unit as a heading does."""
    return str(getattr(values, "name", None) or "")


def _rows_and_nodes(edges: object) -> tuple[object, Nodes | None]:
    """Return a graph's edges as rows, and its nodes if the rows alone might lose some.

    Anything that is not a graph is returned as it is, with None for the nodes.
    """
    if is_igraph(edges):
        labels = _igraph_labels(edges)
        return [(labels[edge.source], labels[edge.target], edge.attributes()) for edge in edges.es], labels.array
    if is_networkx(edges):
        has_lone_nodes = any(not degree for _, degree in edges.degree)
        return edges.edges(data=True), list(edges) if has_lone_nodes else None
    return edges, None


def _columns(
    rows: Any, source: ColumnName | None, target: Targets, weight: ColumnName | bool | None, timing: Timing
) -> tuple[list[Column], Column | None, list[TimeColumn]]:
    """Pick out of the rows the columns of the ends, the column of weights or None, and the named ones of times."""
    are_columns_named = source is not None or target is not None
    if not are_columns_named:
        if hasattr(rows, "reset_index") and _has_end_in_index(rows):
            rows = rows.reset_index(allow_duplicates=True)
        elif is_edge_view(rows):
            rows = _view_as_rows(rows, weight)
        if _carries_attributes(rows):
            attributes = [row[-1] for row in rows]
            times = [
                TimeColumn(as_column([data.get(name) for data in attributes]), Origin(), str(name))
                for name in timing.names
            ]
            return _first_two_columns(rows), _attribute_weights(attributes, {}, weight, FROM_EDGES), times
    frame = as_frame(rows, "pairs of nodes", are_columns_named=are_columns_named)
    chosen = edge_columns(_preview(frame), source, target, weight, timing)
    ends = [frame.column(column) for column in chosen.ends]
    weights = None if chosen.weight is None else frame.column(chosen.weight)
    return ends, weights, [TimeColumn.of(frame, column) for column in chosen.times]


def _first_two_columns(rows: Sequence[Sequence[object]]) -> list[Column]:
    return [as_column([row[end] for row in rows]) for end in (0, 1)]


def networkx_edges(graph: object, weight: str | bool | None) -> Edges:
    if not is_networkx(graph):
        raise InputError(f"expected a NetworkX graph, not {described(graph)}")
    rows = list(graph.edges(data=True))
    defaults = graph.graph.get("edge_default") or {}
    weights = _attribute_weights([data for *_, data in rows], defaults, weight, "Network.from_networkx")
    edges = _joined(_first_two_columns(rows), weights, list(graph), (), UNNUMBERED)
    return replace(edges, directed=graph.is_directed())


def igraph_edges(graph: object, weight: str | bool | None) -> Edges:
    if not is_igraph(graph):
        raise InputError(f"expected an igraph graph, not {described(graph)}")
    sources, targets = np.array(graph.get_edgelist(), np.int32).reshape(-1, 2).T.copy()
    weights = _igraph_weights(graph, weight) if len(sources) else None
    return Edges(_igraph_labels(graph), sources, targets, weights, graph.is_directed(), UNNUMBERED)


def _igraph_weights(graph: IGraph, weight: str | bool | None) -> Decimals | None:
    name = weight_attribute(graph.es.attribute_names(), weight, UNNUMBERED, "Network.from_igraph")
    if not name:
        return None
    return parse_decimals(filled_weights(graph.es[name], None, name, UNNUMBERED), "weight", Origin())


def matrix_edges(matrix: Any, nodes: Nodes | None, directed: bool | None, weight: bool | None) -> Edges:
    """Read the edges of a square adjacency matrix, which may be sparse, dense or a pandas table."""
    size = _side_of_square(matrix)
    if nodes is None and hasattr(matrix, "iloc"):
        nodes = matrix.index
        if set(matrix.index) == set(matrix.columns):
            matrix = matrix[matrix.index]  # the columns in the order of the rows
    rows, columns, values = _stored_entries(matrix)
    labels = _distinct_labels(range(size) if nodes is None else nodes, size)
    if labels is None:
        raise InputError(f"nodes must hold {counted(size, 'distinct label')}, one for each row")
    parsed = parse_decimals(as_column(values), "entry", UNNUMBERED, signed=not weight)
    entries = Edges(labels, rows.astype(np.int32), columns.astype(np.int32), parsed, origin=UNNUMBERED)
    return from_matrix(entries, directed, weight, "Network.from_scipy")


def _side_of_square(matrix: Any) -> int:
    try:
        shape = np.shape(matrix)
    except ValueError:
        raise InputError("the matrix must be square, but its rows differ in length") from None
    if len(shape) != 2 or shape[0] != shape[1]:
        raise InputError(f"the matrix must be square, but its shape is {shape}")
    return int(shape[0])


def _stored_entries(matrix: Any) -> tuple[Array, Array, Array]:
    """Return the rows, columns and values of a sparse matrix's stored entries, or a dense one's non-zeros."""
    if hasattr(matrix, "tocoo"):
        entries = matrix.tocoo(copy=True)
        entries.sum_duplicates()
        return entries.row, entries.col, entries.data
    dense = np.asarray(matrix)
    rows, columns = np.nonzero(dense)
    return rows, columns, dense[rows, columns]


def _distinct_labels(nodes: Nodes, count: int) -> Labels | None:
    """Return the nodes as labels in the same order, or None unless they are exactly `count` distinct ones."""
    labels, (ids,) = intern_with_blanks([as_column(nodes)])
    return labels.take(ids) if len(labels) == len(ids) == count else None


def _igraph_labels(graph: IGraph) -> Labels:
    """Label the vertices by their names if all have distinct ones, and else by their numbers."""
    count = len(graph.vs)
    if "name" in graph.vs.attribute_names():
        names = _distinct_labels(graph.vs["name"], count)
        if names is not None:
            return names
        UNNUMBERED.notify("some vertices share a name or have none, so all go by their numbers")
    return Labels(pa.array(np.arange(count)))


def _has_end_in_index(table: Any) -> bool:
    """Tell whether a pandas table keeps a source or a target in its index, judging by the index's names."""
    keys = {name_key(str(name)) for name in table.index.names}
    return table.ndim == 2 and not keys.isdisjoint([*SOURCE_NAMES, *TARGET_NAMES])


def _view_as_rows(edges: Any, weight: ColumnName | bool | None) -> Sequence[Sequence[object]]:
    """Turn a NetworkX edge view into rows, such that a multigraph's key cannot pass for a weight."""
    if hasattr(edges, "data"):  # a view without data, which can still give it
        return list(edges.data())
    rows = list(edges)
    has_keys = getattr(edges, "keys", False)
    if not rows or _carries_attributes(rows):
        return rows
    width_without_data = 3 if has_keys else 2
    if len(rows[0]) == width_without_data:
        return [row[:2] for row in rows]
    # The view holds one attribute, and not its name.
    name = "weight" if weight is None or isinstance(weight, bool) else str(weight)
    return [(row[0], row[1], {name: row[-1]}) for row in rows]


def _carries_attributes(edges: object) -> bool:
    """Tell whether each edge ends in a dict of its attributes, as in NetworkX."""
    if not isinstance(edges, list) or not edges:
        return False
    return all(isinstance(edge, tuple | list) and len(edge) > 2 and isinstance(edge[-1], Mapping) for edge in edges)


def _attribute_weights(
    attributes: Sequence[Mapping[object, object]],
    defaults: Mapping[str, object],
    weight: ColumnName | bool | None,
    constructor: str,
) -> Column | None:
    """Take the weights from each edge's dict of attributes, or return None if none are wanted."""
    keys = {str(key): key for key in chain(defaults, *attributes)}
    name = weight_attribute(keys, weight, UNNUMBERED, constructor) if attributes else None
    if name is None:
        return None
    return filled_weights([data.get(keys[name]) for data in attributes], defaults.get(name), name, UNNUMBERED)


def _preview(frame: Frame) -> Preview:
    """Make the preview of a table from which its end columns are chosen."""

    def first_cells(column: int) -> list[object]:
        return to_list(frame.column(column)[:SAMPLE_ROWS])

    numbers = [str(number) for number in range(len(frame.names) + 1)]
    is_numbered = frame.names in (numbers[1:], numbers[:-1])
    return Preview(frame.names, frame.has_header and not is_numbered, first_cells)


def _joined(
    ends: list[Column],
    weights: Column | None,
    nodes: Nodes | None,
    missing: Nodes,
    origin: Origin,
    times: TimeCells | None = None,
) -> Edges:
    """Number the nodes in the columns `ends`, and make edges from each row's first end to its others.

    `nodes` fixes the order of the nodes, and may add isolated ones. A value in `missing` names nobody.
    """
    time_columns = [] if times is None else [("time", column.cells) for column in times.columns]
    for noun, column in (("weight", weights), *time_columns):
        if column is not None and len(column) != len(ends[0]):
            raise origin.error(None, f"got {counted(len(column), noun)} for {counted(len(ends[0]), 'edge')}")
    if any(is_integer(column) or getattr(column, "null_count", 0) for column in ends):
        ends = [whole_floats(column) for column in ends]
    if nodes is None:
        labels, ids = intern_with_blanks(ends)
    else:
        if hasattr(nodes, "iloc"):  # a Series may hold the nodes in its index
            nodes = given_nodes(intern_with_blanks(ends)[0], nodes, "nodes").labels
        declared = as_column(nodes)
        if first_missing(declared) is not None:
            raise origin.error(None, "a node has no label: it is None, NaN or empty")
        labels, ids = intern_with_blanks([declared, *ends])
        labels, ids = in_declared_order(labels, *ids)
    nobodies = as_column(missing)
    if len(nobodies):
        labels, ids = without_labels(labels, labels.find(nobodies), ids)
    if isinstance(labels.values, np.ndarray):
        _report_numbers_as_text(labels, origin)
    if times is not None and (kept := rows_with_times(ids, times)) is not None:
        ids, times, origin = [column[kept] for column in ids], times.take(kept), origin.subset(kept)
        weights = None if weights is None else weights.take(kept)
    return join_ends(labels, ids, weights, origin, times=times)


def _report_numbers_as_text(labels: Labels, origin: Origin) -> None:
    """Warn if a number such as 1 and the text "1" have become two nodes."""
    texts = {label for label in labels.array if isinstance(label, str)}
    if twins := [label for label in labels.array if isinstance(label, int) and str(label) in texts]:
        origin.notify(f"the number {twins[0]} and the text '{twins[0]}' are two nodes; give the columns one type")
