"""Seeds that must reach everyone by a deadline, as a covering problem: each row needs an amount from its members."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from knockon._data.arrays import Array, Ids, Int64s, group_edges
from knockon._kernels.covering.dominance import Reducer
from knockon._kernels.covering.rows import RowTracer
from knockon.choosing.effort import SLICE, Effort
from knockon.choosing.problem import Problem
from knockon.networks.graph import CSR
from knockon.networks.models.threshold import ThresholdModel

_WHOLE = 1 << 16  # a row's need, where amounts are shares of shares
_MOST_ENTRIES = 2_000_000  # in one batch of rows, beyond the network's own size, which bounds memory
_DOUBT = 1e-6  # of a bound is given up, which is ten times HiGHS's tolerances,
_RELATIVE_DOUBT = 2e-7  # and this share of it


@dataclass(frozen=True)
class Cover:
    """A covering problem: each row must get its need from those of its members that are chosen.

    `rows` lists each row's nodes, and its weights are what each supplies, from 1 up to the row's need.
    """

    rows: CSR
    needs: Int64s

    @classmethod
    def of(cls, lengths: Array, members: Array, amounts: Array, needs: Array) -> "Cover":
        """Make a cover from each row's length and need, and the members and amounts of all rows end to end."""
        offsets = np.append(0, np.cumsum(lengths, dtype=np.int64))
        return cls(CSR(offsets, members.astype(np.int32), amounts.astype(np.int64)), needs.astype(np.int64))

    @classmethod
    def joined(cls, covers: Sequence["Cover"]) -> "Cover":
        """Return one cover that has the rows of all these."""
        parts = [(cover.rows.lengths, cover.rows.neighbours, cover.rows.weights, cover.needs) for cover in covers]
        return cls.of(*map(np.concatenate, zip(*parts, strict=True)))

    def __len__(self) -> int:
        return len(self.needs)

    @property
    def size(self) -> int:
        """The number of members in all the rows together."""
        return len(self.rows.neighbours)

    @cached_property
    def row_of_entry(self) -> Ids:
        return self.rows.owners

    def columns(self, nodes: int) -> CSR:
        """Return, for each node, the rows that it is in and what it supplies to each."""
        offsets, rows, entries = group_edges(nodes, (self.rows.neighbours, self.row_of_entry), with_rows=True)
        return CSR(offsets, rows, self.rows.weights[entries])

    def narrowed(self, is_taken: Array, is_open: Array, is_wanted: Array | bool = True) -> "Cover":
        """Return the cover that is left once the taken nodes are chosen.

        It keeps the wanted rows that still need something, and of their members only the open ones.
        """
        members, rows = self.rows.neighbours, self.row_of_entry
        needs = self.needs.copy()
        np.subtract.at(needs, rows[is_taken[members]], self.rows.weights[is_taken[members]])
        is_left = (needs > 0) & is_wanted
        is_kept = is_left[rows] & (is_open & ~is_taken)[members]
        lengths = np.bincount(rows[is_kept], minlength=len(self))
        amounts = np.minimum(self.rows.weights, needs[rows])
        return Cover.of(lengths[is_left], members[is_kept], amounts[is_kept], needs[is_left])

    def loads(self, weights: Array, nodes: int) -> Array:
        """Return, for each node, the sum over its rows of what it supplies times the row's weight."""
        return np.bincount(self.rows.neighbours, weights.repeat(self.rows.lengths) * self.rows.weights, nodes)

    def supplies(self, amounts: Array) -> Array:
        """Return what each row gets if each node is chosen to the extent in `amounts`. No row may be empty."""
        return np.add.reduceat(amounts[self.rows.neighbours] * self.rows.weights, self.rows.offsets[:-1])

    def dual_bound(self, weights: Array, costs: Array) -> float:
        """Return a lower bound on the cost of meeting all rows. Any weights from 0 up on the rows give a true one."""
        excess = np.maximum(self.loads(weights, len(costs)) - costs, 0)
        return float((weights * self.needs).sum() - excess.sum())

    def coarse(self, largest_need: int) -> "Cover":
        """Return the cover scaled down so that no need is above `largest_need`.

        Whatever meets the true rows meets these.
        """
        scales = -(-self.needs // largest_need)
        amounts = -(-self.rows.weights // scales[self.row_of_entry])
        return Cover(replace(self.rows, weights=amounts), self.needs // scales)


@dataclass(frozen=True)
class CoverCore:
    """What is hard in a cover. Its nodes are numbered within `nodes`, and the `sure` seeds lie outside it."""

    cover: Cover
    nodes: Ids
    costs: Int64s
    sure: Ids

    @classmethod
    def of(cls, problem: Problem, cover: Cover, effort: Effort) -> "CoverCore":
        """Settle the easy parts of a cover, and return the rest.

        Free nodes are taken, so all costs left are above 0.
        """
        everyone = np.arange(len(problem.graph))
        is_candidate = np.isin(everyone, problem.candidates)
        is_free = is_candidate & (problem.costs == 0)
        cover = cover.narrowed(is_free | np.isin(everyone, problem.seeds), is_candidate)
        cover, is_taken = _reduced(cover, problem.costs, effort)
        is_in = np.bincount(cover.rows.neighbours, minlength=len(everyone)) > 0
        members = (np.cumsum(is_in, dtype=np.int32) - 1)[cover.rows.neighbours]
        nodes, sure = (np.flatnonzero(marks).astype(np.int32) for marks in (is_in, is_free | is_taken))
        return cls(replace(cover, rows=replace(cover.rows, neighbours=members)), nodes, problem.costs[nodes], sure)


def _reduced(cover: Cover, costs: Int64s, effort: Effort) -> tuple[Cover, Array]:
    """Apply the reduction rules of set cover, and return the smaller cover and a mask of the nodes that they took.

    The rules hold only for rows that any one member meets, so the members of other rows are left as they are.
    """
    nodes, members, rows = len(costs), cover.rows.neighbours, cover.row_of_entry
    takes_several = np.bincount(rows[cover.rows.weights < cover.needs[rows]], minlength=len(cover))[rows] > 0
    is_pinned = np.bincount(members[takes_several], minlength=nodes) > 0
    members, items = members[~takes_several], rows[~takes_several] + np.int32(nodes)
    lists = CSR(*group_edges(nodes + len(cover), (members, items), (items, members))).transposed()
    is_live, is_taken = np.ones(nodes + len(cover), bool), np.zeros(nodes, bool)
    reducer = Reducer(lists, costs, is_pinned.view(np.uint8), is_live.view(np.uint8), is_taken.view(np.uint8))
    while reducer.reduce(SLICE) and not effort.is_over:
        effort.spend(reducer.take_work())
    return cover.narrowed(is_taken, is_live[:nodes], is_live[nodes:]), is_taken


def whole_bound(bound: float, unit: float = 1) -> int:
    """Round a lower bound up to a whole cost, after allowing for the error of floats that were in this `unit`."""
    return math.ceil(bound - unit * _DOUBT - bound * _RELATIVE_DOUBT) if 0 < bound < math.inf else 0


def is_cover(model: ThresholdModel) -> bool:
    """Tell whether seeds that meet the rows of `rows_for` do reach everyone. If not, the rows give only a bound."""
    if model.deadline is None:
        return _is_vertex_cover(model)
    graph, needs = model.graph, model.needed.capped(np.int64)
    takes_one = (needs <= graph.lightest_weights) | (needs > graph.totals)
    return model.deadline <= 1 or bool(takes_one.all()) or _is_vertex_cover(model)


def rows_for(model: ThresholdModel, roots: Ids, effort: Effort) -> tuple[Cover, bool]:
    """Return covering rows that seeds must meet for the `roots` to believe in time, and whether all roots got theirs.

    Roots are taken in order, for as long as memory and the effort allow.
    """
    graph, needs = model.graph, model.needed.capped(np.int64)
    rounds = 1 if _is_vertex_cover(model) else model.deadline
    assert rounds is not None
    is_paired = _needs_all(model)[roots] & (needs[roots] <= graph.totals[roots]) & (rounds == 1)
    pairs, roots = _pairs(model, roots[is_paired]), roots[~is_paired]

    wholes = needs if rounds == 1 else np.full(len(graph), _WHOLE)
    room = graph.size + len(graph) + _MOST_ENTRIES
    members, amounts, ends = np.empty(room, np.int32), np.empty(room, np.int64), np.zeros(len(roots), np.int64)
    tracer = RowTracer(graph.incoming, np.where(needs > graph.totals, 0, needs), rounds, members, amounts)
    done = 0
    while (rounds == 1 or not effort.is_over) and (step := tracer.trace(roots[done:], wholes, ends[done:], SLICE)):
        done += step
        effort.spend(tracer.take_work())
    lengths = np.diff(ends[:done], prepend=0)
    traced = Cover.of(lengths, members[: tracer.used], amounts[: tracer.used], wholes[roots[:done]])
    return Cover.joined([traced, pairs]), done == len(roots)


def _needs_all(model: ThresholdModel) -> Array:
    """Return a mask of the nodes that cannot do without the support of any one of their neighbours."""
    needs_all: Array = model.needed.capped(np.int64) > model.graph.totals - model.graph.lightest_weights
    return needs_all


def _is_vertex_cover(model: ThresholdModel) -> bool:
    """Tell whether reaching everyone means seeding one end of every edge.

    That is so if all nodes need all their neighbours: two who each wait for the other never believe.
    """
    return not model.graph.directed and model.deadline != 0 and bool(_needs_all(model).all())


def _pairs(model: ThresholdModel, roots: Ids) -> Cover:
    """Return a row for each edge into one of the roots, which says that one of its two ends must be a seed.

    The roots need all their neighbours. These rows give a stronger bound than one row for each root would.
    """
    nodes, incoming = len(model.graph), model.graph.incoming
    edges = np.stack([incoming.owners, incoming.neighbours])[:, np.isin(incoming.owners, roots)].astype(np.int64)
    distinct = np.unique(edges.min(axis=0) * nodes + edges.max(axis=0))
    members = np.column_stack(np.divmod(distinct, nodes)).ravel()
    return Cover.of(np.full(len(distinct), 2), members, np.ones(len(members)), np.ones(len(distinct)))
