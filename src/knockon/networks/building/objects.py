"""Edges from Python objects: tables and rows, NetworkX and igraph graphs, and matrices.

They are known by their methods, so that none of those libraries needs to be installed.
"""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any, TypeGuard

import numpy as np
import pyarrow as pa

from knockon._data.accepted import IGraph, NetworkXGraph, SparseMatrix
from knockon._data.columns import (
    Column,
    ColumnName,
    as_column,
    first_missing,
    is_integer,
    name_key,
    to_list,
    whole_floats,
)
from knockon._data.decimals import parse_decimals
from knockon._data.frame import Frame
from knockon._data.interning import in_declared_order, intern_with_blanks, without_labels
from knockon._data.labels import Labels
from knockon._data.origin import UNNUMBERED, Origin
from knockon._data.rows import as_frame
from knockon._wording import counted, described
from knockon.errors import InputError
from knockon.networks.building.attributes import filled_weights, weight_attribute
from knockon.networks.building.columns import Targets, edge_columns
from knockon.networks.building.edges import Edges, from_matrix, join_ends
from knockon.networks.building.heading import SOURCE_NAMES, TARGET_NAMES, Heading

_FIRST_CELLS = 300  # enough to tell which column holds the respondents


def is_networkx(graph: object) -> TypeGuard[NetworkXGraph]:
    return hasattr(graph, "is_directed") and hasattr(graph, "adj")


def is_igraph(graph: object) -> TypeGuard[IGraph]:
    return hasattr(graph, "get_edgelist") and hasattr(graph, "vs")


def is_sparse_matrix(matrix: object) -> TypeGuard[SparseMatrix]:
    return hasattr(matrix, "tocoo")


def is_edge_view(edges: object) -> bool:
    """Whether this is what a NetworkX graph's `edges` gives, with or without data and keys."""
    return type(edges).__module__.startswith("networkx") and type(edges).__name__.endswith(("EdgeView", "EdgeDataView"))


def has_direction(edges: Any) -> bool:
    """Whether this is a directed graph, or a view of the edges of one."""
    if is_networkx(edges) or is_igraph(edges):
        return bool(edges.is_directed())
    return is_edge_view(edges) and type(edges).__name__.startswith(("Out", "In"))


def table_edges(edges: Any, source: ColumnName | None, target: Targets, weight: Any, nodes: Any, missing: Any) -> Edges:
    """Undirected edges from rows or a table. `weight` is a column, or one number for each row."""
    if is_igraph(edges):
        labels = _igraph_labels(edges)
        nodes = labels.array if nodes is None else nodes
        edges = [(labels[edge.source], labels[edge.target], edge.attributes()) for edge in edges.es]
    elif is_networkx(edges):
        has_lone_nodes = any(not degree for _, degree in edges.degree)
        nodes = list(edges) if nodes is None and has_lone_nodes else nodes
        edges = edges.edges(data=True)
    elif hasattr(edges, "reset_index") and (source, target) == (None, None) and _has_end_in_index(edges):
        edges = edges.reset_index(allow_duplicates=True)
    is_apart = weight is not None and not isinstance(weight, ColumnName)
    column_weight = False if is_apart else weight
    if source is None and target is None and _carries_attributes(edges := _listed(edges, weight)):
        ends = [as_column([edge[end] for edge in edges]) for end in (0, 1)]
        weights = _attribute_weights([edge[-1] for edge in edges], {}, column_weight)
    else:
        frame = as_frame(edges, "pairs of nodes", are_columns_named=(source, target) != (None, None))
        chosen = edge_columns(_heading(frame), source, target, column_weight)
        ends = [frame.column(column) for column in chosen.ends]
        weights = None if chosen.weight is None else frame.column(chosen.weight)
    return _joined(ends, as_column(weight) if is_apart else weights, nodes, missing, Origin())


def networkx_edges(graph: Any, weight: str | bool | None) -> Edges:
    if not is_networkx(graph):
        raise InputError(f"expected a NetworkX graph, not {described(graph)}")
    rows = list(graph.edges(data=True))
    weights = _attribute_weights([data for *_, data in rows], graph.graph.get("edge_default") or {}, weight)
    ends = [as_column([row[end] for row in rows]) for end in (0, 1)]
    return replace(_joined(ends, weights, list(graph), (), UNNUMBERED), directed=graph.is_directed())


def igraph_edges(graph: Any, weight: str | bool | None) -> Edges:
    if not is_igraph(graph):
        raise InputError(f"expected an igraph graph, not {described(graph)}")
    sources, targets = np.array(graph.get_edgelist(), np.int32).reshape(-1, 2).T.copy()
    weights = None
    if len(sources) and (name := weight_attribute(graph.es.attribute_names(), weight, UNNUMBERED)):
        weights = parse_decimals(filled_weights(graph.es[name], None, name, UNNUMBERED), "weight", Origin())
    return Edges(_igraph_labels(graph), sources, targets, weights, graph.is_directed(), UNNUMBERED)


def matrix_edges(matrix: Any, nodes: Any, directed: bool | None, weight: bool | None) -> Edges:
    try:
        shape = np.shape(matrix)
    except ValueError:
        raise InputError("the matrix must be square, but its rows differ in length") from None
    if len(shape) != 2 or shape[0] != shape[1]:
        raise InputError(f"the matrix must be square, but its shape is {shape}")
    if nodes is None and hasattr(matrix, "iloc"):
        nodes, matrix = matrix.index, matrix[matrix.index] if set(matrix.index) == set(matrix.columns) else matrix
    if hasattr(matrix, "tocoo"):
        entries = matrix.tocoo(copy=True)
        entries.sum_duplicates()
        rows, columns, values = entries.row, entries.col, entries.data
    else:
        rows, columns = np.nonzero(matrix := np.asarray(matrix))
        values = matrix[rows, columns]
    labels = _distinct_labels(range(shape[0]) if nodes is None else nodes, shape[0])
    if labels is None:
        raise InputError(f"nodes must hold {counted(shape[0], 'distinct label')}, one for each row")
    parsed = parse_decimals(as_column(values), "entry", UNNUMBERED, signed=not weight)
    return from_matrix(labels, rows.astype(np.int32), columns.astype(np.int32), parsed, UNNUMBERED, directed, weight)


def _distinct_labels(nodes: Any, count: int) -> Labels | None:
    """The labels in their order, if they tell `count` nodes apart."""
    labels, (ids,) = intern_with_blanks([as_column(nodes)])
    return labels.take(ids) if len(labels) == len(ids) == count else None


def _igraph_labels(graph: Any) -> Labels:
    count = graph.vcount()
    if "name" in graph.vs.attribute_names():
        if (names := _distinct_labels(graph.vs["name"], count)) is not None:
            return names
        UNNUMBERED.notify("some vertices share a name or have none, so all go by their numbers")
    return Labels(pa.array(np.arange(count)))


def _has_end_in_index(table: Any) -> bool:
    keys = {name_key(str(name)) for name in table.index.names}
    return table.ndim == 2 and not keys.isdisjoint([*SOURCE_NAMES, *TARGET_NAMES])


def _listed(edges: Any, weight: Any) -> Any:
    """A NetworkX view as rows in which a multigraph's key cannot pass for a weight. Anything else stays as it is."""
    if not is_edge_view(edges):
        return edges
    if hasattr(edges, "data"):  # a view without data, which can still give it
        return list(edges.data())
    rows = list(edges)
    has_keys = getattr(edges, "keys", False)
    if not rows or _carries_attributes(rows):
        return rows
    if len(rows[0]) == (3 if has_keys else 2):
        return [row[:2] for row in rows]
    # The view holds one attribute, and not its name.
    name = str(weight) if isinstance(weight, ColumnName) and not isinstance(weight, bool) else "weight"
    return [(row[0], row[1], {name: row[-1]}) for row in rows]


def _carries_attributes(edges: Any) -> bool:
    """Whether each edge ends in a dict of its attributes, as in NetworkX."""
    if not isinstance(edges, list) or not edges:
        return False
    return all(isinstance(edge, tuple | list) and len(edge) > 2 and isinstance(edge[-1], Mapping) for edge in edges)


def _attribute_weights(
    attributes: Sequence[Mapping[Any, Any]], defaults: Mapping[str, Any], weight: ColumnName | bool | None
) -> Column | None:
    keys = {str(key): key for data in (defaults, *attributes) for key in data}
    name = weight_attribute(keys, weight, UNNUMBERED) if attributes else None
    if name is None:
        return None
    return filled_weights([data.get(keys[name]) for data in attributes], defaults.get(name), name, UNNUMBERED)


def _heading(frame: Frame) -> Heading:
    def first_cells(column: int) -> list[object]:
        return to_list(frame.column(column)[:_FIRST_CELLS])

    is_numbered = frame.names == [str(number + 1) for number in range(len(frame.names))]
    return Heading(frame.names, frame.has_header and not is_numbered, first_cells)


def _joined(ends: list[Column], weights: Column | None, nodes: Any, missing: Any, origin: Origin) -> Edges:
    """`nodes` fixes the order, and may add isolated ones."""
    if weights is not None and len(weights) != len(ends[0]):
        raise origin.error(None, f"got {counted(len(weights), 'weight')} for {counted(len(ends[0]), 'edge')}")
    if any(is_integer(column) or getattr(column, "null_count", 0) for column in ends):
        ends = [whole_floats(column) for column in ends]
    if nodes is None:
        labels, ids = intern_with_blanks(ends)
    else:
        declared = as_column(nodes)
        if first_missing(declared) is not None:
            raise origin.error(None, "a node has no label: it is None, NaN or empty")
        labels, ids = intern_with_blanks([declared, *ends])
        labels, ids = in_declared_order(labels, *ids)
    if len(nobodies := as_column(missing)):
        labels, ids = without_labels(labels, labels.find(nobodies), ids)
    if isinstance(labels.values, np.ndarray):
        _report_numbers_as_text(labels, origin)
    return join_ends(labels, ids, weights, origin)


def _report_numbers_as_text(labels: Labels, origin: Origin) -> None:
    texts = {label for label in labels.array if isinstance(label, str)}
    if twins := [label for label in labels.array if isinstance(label, int) and str(label) in texts]:
        origin.notify(f"the number {twins[0]} and the text '{twins[0]}' are two nodes; give the columns one type")
