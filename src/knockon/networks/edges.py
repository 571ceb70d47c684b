"""Edge lists from any source, and the one gate that turns them into adjacency arrays."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np

from knockon._data.arrays import Array, Ids, Int64s, frozen, group_edges
from knockon._data.columns import Column, ColumnName, as_column, column_index, column_pair, first_missing, usual_column
from knockon._data.decimals import Decimals, parse_decimals
from knockon._data.interning import in_declared_order, intern
from knockon._data.labels import Labels
from knockon._data.origin import Origin
from knockon._kernels import adjacency
from knockon.errors import InputError, counted, notify

SOURCE_NAMES = ("source", "from", "src", "sourceid", "fromid", "fromnodeid", "fromnode", "sourcenode", "sender")
TARGET_NAMES = ("target", "to", "dst", "targetid", "toid", "tonodeid", "tonode", "targetnode", "receiver")
_MORE_SOURCE_NAMES = ("origin", "node1", "nodea", "id1", "user1", "vertex1", "origen")
_MORE_TARGET_NAMES = ("destination", "dest", "recipient", "node2", "nodeb", "id2", "user2", "vertex2", "destino")
WEIGHT_NAMES = ("weight", "weights", "value", "strength", "influence", "w", "peso")


@dataclass(frozen=True)
class Edges:
    """Edges as they were listed, repeats and self-loops included."""

    labels: Labels
    sources: Ids
    targets: Ids
    weights: Decimals | None = None
    directed: bool = False
    origin: Origin = field(default_factory=Origin)

    def take(self, rows: Array) -> "Edges":
        weights = None if self.weights is None else self.weights.take(rows)
        return replace(self, sources=self.sources[rows], targets=self.targets[rows], weights=weights)

    def with_arrows(self, one_way: Array) -> "Edges":
        """Direct the marked edges. If there are any, each of the others becomes two."""
        if not one_way.any():
            return replace(self, directed=False)
        two_way = np.flatnonzero(~one_way & (self.sources != self.targets))
        doubled = self.take(np.concatenate([np.arange(len(one_way)), two_way]))
        doubled.sources[len(one_way) :] = self.targets[two_way]
        doubled.targets[len(one_way) :] = self.sources[two_way]
        return replace(doubled, directed=True)


@dataclass(frozen=True)
class Adjacency:
    """Node v influences targets[offsets[v]:offsets[v + 1]].

    An edge's weight is a whole number of 10**units[its target]; `weights` is empty without weights. `totals` is
    all the support that each node could get, in the same unit.
    """

    offsets: Int64s
    targets: Ids
    weights: Int64s
    totals: Int64s
    units: Ids | None

    def __post_init__(self) -> None:
        for array in vars(self).values():
            if array is not None:
                frozen(array)

    def __reduce__(self) -> tuple[Any, ...]:
        return Adjacency, tuple(vars(self).values())


def edge_columns(
    names: Sequence[str],
    source: ColumnName | None,
    target: ColumnName | None,
    weight: ColumnName | bool | None,
    file: str | None = None,
) -> tuple[int, int, int | None]:
    """Choose the source, target and weight columns. True takes the weight by its usual name, or else the third."""
    weights = None if weight is None or isinstance(weight, bool) else column_index(names, weight, file)
    usual = (*SOURCE_NAMES, *_MORE_SOURCE_NAMES), (*TARGET_NAMES, *_MORE_TARGET_NAMES)
    named_weights = usual_column(names, WEIGHT_NAMES) if len(names) > 2 else None
    first, second, by_name = column_pair(names, (source, target), usual, file, [weights, named_weights])
    if weights in (first, second):
        raise InputError(f"column {names[weights or 0]!r} was chosen twice", file)
    headless = list(names) == [str(number) for number in range(1, len(names) + 1)]
    if not by_name and not headless and len(names) > 2:
        notify(f"edges join {names[first]!r} to {names[second]!r}; --source and --target choose other columns", file)
    likely = 2 if headless and len(names) > 2 and 2 not in (first, second) else named_weights
    if weight is True:
        if likely is None:
            raise InputError("no column looks like weights; name one with --weight COL", file)
        weights = likely
    elif weight is None and likely is not None and likely not in (first, second):
        notify(f"column {names[likely]!r} was not used; pass --weight {names[likely]} if it holds weights", file)
    return first, second, weights


def from_columns(
    sources: Column,
    targets: Column,
    weights: Column | None,
    origin: Origin,
    *,
    nodes: Any = None,
    as_text: bool = False,
) -> Edges:
    """Undirected edges from columns of labels. `nodes` fixes the order, and may add isolated ones."""
    for column, end in ((sources, "source"), (targets, "target")):
        if (row := first_missing(column)) is not None:
            raise origin.error(row, f"the {end} is missing; remove the row, or give a lone node as its own {end}")
    if weights is not None and len(weights) != len(sources):
        raise origin.error(None, f"got {counted(len(weights), 'weight')} for {counted(len(sources), 'edge')}")
    if nodes is None:
        labels, ends = intern([sources, targets], as_text=as_text)
    else:
        declared = as_column(nodes)
        if first_missing(declared) is not None:
            raise origin.error(None, "a node has no label: it is None, NaN or empty")
        labels, ids = intern([declared, sources, targets], as_text=as_text)
        labels, ends = in_declared_order(labels, *ids)
    parsed = None if weights is None else parse_decimals(weights, "weight", origin)
    return Edges(labels, ends[0], ends[1], parsed, origin=origin)


def from_matrix(
    labels: Labels, rows: Ids, columns: Ids, values: Decimals, origin: Origin, directed: bool | None, weight: Any
) -> Edges:
    """Edges from a matrix's entries. Unless `directed` says, a symmetric or triangular one is undirected."""
    edges = Edges(labels, rows, columns, values, origin=origin).take(np.flatnonzero(values.digits))
    assert edges.weights is not None
    rows, columns, values = edges.sources, edges.targets, edges.weights
    forward, backward = np.lexsort((columns, rows)), np.lexsort((rows, columns))
    mirrored = ((rows, columns), (values.digits, values.digits), (values.exponents, values.exponents))
    symmetric = all(np.array_equal(one[forward], other[backward]) for one, other in (*mirrored, (columns, rows)))
    if directed is None and not symmetric:
        directed = not ((rows <= columns).all() or (rows >= columns).all())
        origin.notify(
            "the matrix is not symmetric, so it was taken as directed: a row influences its columns"
            if directed
            else "the matrix is triangular, so it was taken as undirected; with --directed a row influences its columns"
        )
    if weight is None and ((values.digits != 1) | (values.exponents != 0)).any():
        origin.notify("the matrix's values were not used; pass --weight weight to use them")
    if symmetric and not directed:
        edges = edges.take(np.flatnonzero(rows <= columns))
    return replace(edges, directed=bool(directed), weights=edges.weights if weight else None)


def to_adjacency(edges: Edges) -> Adjacency:
    """Merge repeats, drop self-loops, and scale each node's incoming weights to whole numbers."""
    nodes, copies = len(edges.labels), 1 if edges.directed else 2
    lists = [(edges.sources, edges.targets), (edges.targets, edges.sources)][:copies]
    offsets, targets, rows = group_edges(nodes, *lists, with_rows=edges.weights is not None)
    weights = Decimals(rows, rows.astype(np.int32)) if edges.weights is None else edges.weights.take(rows)
    places = np.zeros(nodes, np.int32)
    loops, conflicts = adjacency.simplify(offsets, targets, weights.digits, weights.exponents, places, False)
    repeats = len(targets) - loops - int(offsets[-1])
    targets = targets[: offsets[-1]]
    if loops:
        edges.origin.notify(f"dropped {counted(loops // copies, 'self-loop')}")
    if repeats:
        largest = "; where their weights differ, the largest is kept" if conflicts else ""
        edges.origin.notify(f"merged {counted(repeats // copies, 'repeated edge')}{largest}")

    totals = np.zeros(nodes, np.int64)
    if edges.weights is None:
        if edges.directed:
            adjacency.count_ends(targets, totals)
        return Adjacency(offsets, targets, rows, totals if edges.directed else np.diff(offsets), None)
    amounts, units, rounded = weights.take(np.arange(len(targets))).in_units(targets, nodes)
    if rounded:
        edges.origin.notify(
            "some weights were rounded up, in the 18th significant digit of their node's total or later"
        )
    np.add.at(totals, targets, amounts)
    return Adjacency(offsets, targets, amounts, totals, units)
