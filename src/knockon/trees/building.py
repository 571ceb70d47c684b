"""From a table of parents or of edges to a forest, or to an error that says why it is none."""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from knockon._data.accepted import Node
from knockon._data.arrays import Array, Ids, first_true
from knockon._data.columns import (
    Column,
    ColumnName,
    as_column,
    cell,
    first_missing,
    is_integer,
    is_text,
    to_list,
    whole_floats,
)
from knockon._data.forest import Forest, rooted
from knockon._data.frame import Frame
from knockon._data.labels.interning import in_declared_order, intern
from knockon._data.labels.labels import Labels
from knockon._data.missing import MISSING_WORDS, NO_DATA_CODES, as_word, is_listed, whole_ids
from knockon._data.origin import Origin
from knockon._kernels.trees import forest
from knockon._support.messages import counted, listed, phrased
from knockon.errors import InputError
from knockon.trees.outsiders import Outsiders, unknown_parent, with_outsiders

_ROOT_MARKS = tuple(map(as_word, (*MISSING_WORDS, *NO_DATA_CODES, 0, -1)))  # a failed look-up is no sign of a root
_TRIED_PARENTS = 300  # enough to tell a column of parents from any other
_DISTINCT_NODES = 0.75  # as a share of the rows, since a few may be repeated


@dataclass(frozen=True)
class LabelledForest:
    """A forest with its nodes' labels, and the table (`frame`) that it came from.

    `row_nodes` says which node each row of that table describes.
    """

    labels: Labels
    forest: Forest
    frame: Frame
    row_nodes: Ids
    node_column: str

    def __len__(self) -> int:
        return len(self.labels)

    def heading(self, name: ColumnName) -> str:
        """Return the heading of the column that the user gave by name or by number."""
        return self.frame.names[self.frame.index(name)]


def forest_from_parents(
    frame: Frame, node_index: int, parent_index: int, missing: tuple[str, ...], *, outside_parents: bool = False
) -> LabelledForest:
    """Build a forest from a table's column of nodes and its column of their parents.

    The nodes keep the order of their rows. A node with two parents, or a cycle, is an error. So is a parent without a
    row, unless `outside_parents` makes it a root, after the other nodes.
    """
    origin = frame.origin
    node_column = frame.column(node_index)
    parent_column = frame.column(parent_index)
    _require_filled(node_column, origin)
    labels, (ids,) = intern([node_column])
    labels, (row_nodes,) = in_declared_order(labels, ids, ids)
    described = len(labels)
    parent_labels = _without_decimal_points(parent_column, labels)
    row_parents = labels.find(parent_labels)
    if outsiders := _outsiders(parent_labels, row_parents, missing):
        if not outside_parents:
            row = next(iter(outsiders.values()))
            raise origin.error(row, unknown_parent(labels, labels[row_nodes[row]], outsiders))
        labels = with_outsiders(labels, outsiders, origin)
        row_parents = labels.find(parent_labels)

    parents, clash = by_node(_with_roots(row_parents, row_nodes, origin), row_nodes, len(labels))
    parents[described:] = -1
    if clash is not None:
        earlier = _first_row(row_nodes, row_nodes[clash])
        both = f"{cell(parent_column, earlier)!r} ({origin.place(earlier)}) and {cell(parent_column, clash)!r}"
        raise origin.error(clash, f"node {cell(node_column, clash)!r} has two parents, {both}; a tree allows one")
    if described < len(row_nodes):
        origin.notify(f"merged {counted(len(row_nodes) - described, 'repeated row')}")

    children_left = np.zeros(len(labels), np.int32)
    order = np.empty(len(labels) + 1, np.int32)  # the kernel needs a spare entry
    if forest.order_parents(parents, children_left, order) < len(labels):
        raise _cycle_error(labels, parents, int(children_left.argmax()), row_nodes, origin)
    return LabelledForest(labels, Forest(parents, order), frame, row_nodes, frame.names[node_index])


def forest_from_edges(frame: Frame, first_index: int, second_index: int, roots: Iterable[Node]) -> LabelledForest:
    """Build a forest from a table's two columns of edge ends, in either direction, and its roots.

    A row describes the end of its edge that is further from the root.
    """
    columns = [frame.column(first_index), frame.column(second_index)]
    for column in columns:
        _require_filled(column, frame.origin)
    if len(columns[0]):
        labels, (firsts, seconds) = intern(columns)
    else:  # without edges, the roots are all the nodes
        labels, _ = intern([as_column(roots)])
        firsts = seconds = np.empty(0, np.int32)
    root_ids = np.unique(labels.require(roots, "root", "the tree"))
    ends = np.column_stack([firsts, seconds])
    shape = rooted(ends, root_ids, len(labels))
    if shape is None:
        shape = _rooted_without_repeats(labels, ends, root_ids, frame.origin)
    row_nodes = np.where(shape.parents[firsts] == seconds, firsts, seconds)
    return LabelledForest(labels, shape, frame, row_nodes, frame.names[first_index])


def are_linked(frame: Frame, node_index: int, parent_index: int, missing: tuple[str, ...]) -> bool:
    """Tell whether most values in the column of parents are nodes too, as they are even if some are misspelt.

    Only columns of text are tried; any others give False.
    """
    nodes, parents = frame.column(node_index), frame.column(parent_index)
    if not is_text(nodes) or not is_text(parents):
        return False
    tried = pc.unique(parents)[:_TRIED_PARENTS]
    named = tried.filter(~is_listed(tried, (*_ROOT_MARKS, *missing)))
    found = pc.unique(pc.filter(nodes, pc.is_in(nodes, pa.concat_arrays([named, whole_ids(named)]))))
    return 2 * len(found) > len(named) and nodes != parents


def linked_pairs(frame: Frame, pairs: Iterable[tuple[int, int]], missing: tuple[str, ...]) -> list[tuple[int, int]]:
    """Keep the (node, parent) pairs of columns that could make a tree.

    If some of those mark a root, such as by an empty parent, only they are kept.
    """
    linked = [pair for pair in pairs if are_linked(frame, *pair, missing) and _names_each_row(frame.column(pair[0]))]
    return [pair for pair in linked if is_listed(frame.column(pair[1]), (*_ROOT_MARKS, *missing)).any()] or linked


def _names_each_row(nodes: Column) -> bool:
    """Tell whether most rows have a value of their own, as in a column of nodes."""
    return len(pc.unique(nodes)) >= _DISTINCT_NODES * len(nodes)


def by_node(row_values: Array, row_nodes: Ids, nodes: int) -> tuple[Array, int | None]:
    """Turn values by row into values by node, and find the first row that contradicts an earlier one, or None.

    A node gets the value in its first row, or 0 if it has no row.
    """
    values = np.zeros(nodes, row_values.dtype)
    values[row_nodes[::-1]] = row_values[::-1]  # backwards, as the last write stays
    return values, first_true(values[row_nodes] != row_values)


def _first_row(row_nodes: Ids, node: int) -> int:
    return int((row_nodes == node).argmax())


def _require_filled(nodes: Column, origin: Origin) -> None:
    row = first_missing(nodes)
    if row is not None:
        raise origin.error(row, "the node is missing; fill it in or remove the row")


def _outsiders(parents: Column, ids: Ids, missing: tuple[str, ...]) -> Outsiders:
    """Find the parents that are no node, as their `ids` show, and no mark of a root either."""
    rows = np.flatnonzero(ids < 0)
    rows = rows[~is_listed(parents.take(rows), (*_ROOT_MARKS, *missing))]
    outsiders: Outsiders = {}
    for parent, row in zip(to_list(parents.take(rows)), rows.tolist(), strict=True):
        outsiders.setdefault(parent, row)
    return outsiders


def _with_roots(ids: Ids, row_nodes: Ids, origin: Origin) -> Ids:
    """Return the id of each row's parent, or -1 for a root. If no row marks one, a node that is its own parent is."""
    if (ids < 0).any():
        return ids
    is_own_parent = ids == row_nodes
    if is_own_parent.any():
        roots = (
            "node is its own parent, and was taken as a root",
            "nodes are their own parents, and were taken as roots",
        )
        origin.notify(counted(int(is_own_parent.sum()), *roots))
    return np.where(is_own_parent, np.int32(-1), ids)


def _without_decimal_points(parents: Column, labels: Labels) -> Column:
    """Turn parents such as 12.0 back into 12, where the nodes' labels are whole numbers.

    An empty cell makes pandas turn a column of whole numbers into floats, in memory and in the files it saves.
    """
    if is_text(parents) and labels.are_numbers:
        return whole_ids(parents)
    if is_integer(labels.values):
        return whole_floats(parents)
    return parents


def _cycle_error(labels: Labels, parents: Ids, node: int, row_nodes: Ids, origin: Origin) -> InputError:
    """Make the error that lists the cycle of parents on which `node` lies."""
    others = []
    ancestor = int(parents[node])
    while ancestor != node:
        others.append(ancestor)
        ancestor = int(parents[ancestor])
    cause = f"node {labels[node]!r} is its own ancestor"
    if others:
        cause += f", through {listed(labels.take(np.array(others)).array.tolist())}"
    return origin.error(_first_row(row_nodes, node), f"{cause}; a tree has no cycle, so mend one of the parents")


def _rooted_without_repeats(labels: Labels, ends: Ids, roots: Ids, origin: Origin) -> Forest:
    """Build the forest after merging repeated edges, or raise an error that says why there is none.

    Finding repeats takes a sort, so this is called only once the edges as given have failed to be a forest.
    """
    keys = ends.min(axis=1).astype(np.int64) * len(labels) + ends.max(axis=1)
    _, first_rows = np.unique(keys, return_index=True)
    rows = np.sort(first_rows)
    shape = rooted(ends[rows], roots, len(labels))
    if shape is None:
        raise _no_forest_error(labels, ends[rows], roots, origin.subset(rows))
    origin.notify(f"merged {counted(len(ends) - len(rows), 'repeated edge')}")
    return shape


def _no_forest_error(labels: Labels, ends: Ids, roots: Ids, origin: Origin) -> InputError:
    """Make the error that names an edge which closes a cycle, or else a node that is joined to no root."""
    # With the roots joined first, an edge that connects two of their trees closes a cycle too.
    between_roots = np.column_stack([roots[:-1], roots[1:]])
    leaders = np.empty(len(labels), np.int32)
    closing = forest.find_closing_edge(np.concatenate([between_roots, ends]).ravel(), leaders)
    if closing >= 0:
        row = closing - len(between_roots)
        first, second = (labels[end] for end in ends[row])
        fault = "closes a cycle" if len(roots) == 1 else "closes a cycle, or joins the trees of two roots"
        return origin.error(row, f"the edge between {first!r} and {second!r} {fault}; a tree has no such edge")
    trees = _last_leaders(leaders)
    row = int(np.isin(trees[ends[:, 0]], trees[roots], invert=True).argmax())
    advice = phrased(in_python="give `root` a list with one", on_command_line="give --root once")
    return origin.error(row, f"node {labels[ends[row, 0]]!r} is not connected to a root; {advice} for each tree")


def _last_leaders(leaders: Ids) -> Ids:
    """Follow each node's union-find pointers to their end, which is the same for all the nodes of one tree."""
    while (leaders[leaders] != leaders).any():
        leaders = leaders[leaders]
    return leaders
