"""Edges as they were listed, from columns of labels or from a matrix."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

import numpy as np

from knockon._data.arrays import Array, Ids, first_true
from knockon._data.columns import Column
from knockon._data.decimals import Decimals, parse_decimals
from knockon._data.interning import BLANK
from knockon._data.labels import Labels
from knockon._data.origin import Origin
from knockon._wording import counted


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

    def reversed(self) -> "Edges":
        if not self.directed:
            raise self.origin.error(
                None, "--reverse turns directed edges around, but these are undirected; see --directed"
            )
        return replace(self, sources=self.targets, targets=self.sources)

    def with_arrows(self, one_way: Array, *, keep_directed: bool = False) -> "Edges":
        """Direct the marked edges. If there are any, or with `keep_directed`, each of the others becomes two."""
        if not one_way.any() and not keep_directed:
            return replace(self, directed=False)
        two_way = np.flatnonzero(~one_way & (self.sources != self.targets))
        doubled = self.take(np.concatenate([np.arange(len(one_way)), two_way]))
        doubled.sources[len(one_way) :] = self.targets[two_way]
        doubled.targets[len(one_way) :] = self.sources[two_way]
        return replace(doubled, directed=True)


def join_ends(
    labels: Labels, ends: Sequence[Ids], weights: Column | None, origin: Origin, *, expects_blanks: bool = False
) -> Edges:
    """Undirected edges from each row's first end to each of its others. A BLANK end makes no edge."""
    sources, targets = ends[0], ends[1]
    weight_origin = origin
    if len(ends) > 2 or has_blanks(ends):
        if not expects_blanks:
            _report_blanks(ends, origin)
        rows, columns = np.nonzero(_are_whole(ends))
        sources, targets = sources[rows], np.stack(ends[1:])[columns, rows]
        if weights is not None:
            weights, weight_origin = weights.take(rows), origin.subset(rows)
    parsed = None if weights is None else parse_decimals(weights, "weight", weight_origin)
    return Edges(labels, sources, targets, parsed, origin=origin)


def has_blanks(ends: Sequence[Ids]) -> bool:
    return any(column.min(initial=0) == BLANK for column in ends)


def whole_rows(ends: Sequence[Ids]) -> Array:
    """The row of each edge that `join_ends` makes."""
    return np.nonzero(_are_whole(ends))[0]


def _are_whole(ends: Sequence[Ids]) -> Array:
    return np.column_stack([(ends[0] != BLANK) & (targets != BLANK) for targets in ends[1:]])


def _report_blanks(ends: Sequence[Ids], origin: Origin) -> None:
    blanks = np.sum([column == BLANK for column in ends], axis=0)
    if (row := first_true(blanks > 0)) is not None:
        where = f", the first on {origin.place(row)}" if origin.numbered else ""
        origin.notify(f"skipped {counted(int(blanks.sum()), 'blank end')}{where}; the other ends stay as nodes")


def from_matrix(
    labels: Labels, rows: Ids, columns: Ids, values: Decimals, origin: Origin, directed: bool | None, weight: object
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
