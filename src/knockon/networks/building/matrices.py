"""Edges from the entries of an adjacency matrix, whether it is in memory or in a file."""

from dataclasses import replace

import numpy as np

from knockon._data.arrays import Array
from knockon._data.columns import ColumnName
from knockon._support.messages import option
from knockon.networks.building.edges import Edges, in_call, unused_values


def from_matrix(
    entries: Edges, directed: bool | None, weight: ColumnName | bool | None, constructor: str | None = None
) -> Edges:
    """Turn the entries of an adjacency matrix into edges. An entry of 0 makes none.

    `entries` lead from row to column, and weigh what the matrix holds there. Unless `directed` says otherwise, a
    symmetric or triangular matrix is undirected.
    """
    assert entries.weights is not None
    filled = np.flatnonzero(entries.weights.digits)
    edges = entries.take(filled)
    values = entries.weights.take(filled)
    is_symmetric = are_mutual(edges.sources, edges.targets, values.digits, values.exponents)
    if directed is None and not is_symmetric:
        directed = _guess_direction(edges, constructor)
    are_all_ones = (values.digits == 1).all() and (values.exponents == 0).all()
    if weight is None and not are_all_ones:
        edges.origin.notify(unused_values("the matrix's", constructor))
    if is_symmetric and not directed:
        edges = edges.take(np.flatnonzero(edges.sources <= edges.targets))
    return replace(edges, directed=bool(directed), weights=edges.weights if weight else None)


def are_mutual(sources: Array, targets: Array, *values: Array) -> bool:
    """Tell whether each edge is listed in both directions, with the same values."""
    forward = np.lexsort((targets, sources))
    backward = np.lexsort((sources, targets))
    mirrored = [(sources, targets), (targets, sources), *zip(values, values, strict=True)]
    return all(np.array_equal(one[forward], other[backward]) for one, other in mirrored)


def _guess_direction(entries: Edges, constructor: str | None) -> bool:
    """Guess whether a matrix that is not symmetric is directed, and tell the user. A triangular one is not."""
    rows, columns = entries.sources, entries.targets
    if (rows <= columns).all() or (rows >= columns).all():
        otherwise = f"with {in_call(option('directed', True), constructor)} a row influences its columns"
        entries.origin.notify(f"the matrix is triangular, so it was taken as undirected; {otherwise}")
        return False
    entries.origin.notify("the matrix is not symmetric, so it was taken as directed: a row influences its columns")
    return True
