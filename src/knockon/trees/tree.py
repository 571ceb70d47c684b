"""The Tree class, and the checks that make a table one."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from knockon._data.arrays import Array, Ids, first_true
from knockon._data.columns import (
    Column,
    ColumnName,
    as_column,
    cell,
    column_pair,
    first_missing,
    is_integer,
    is_text,
    whole_floats,
)
from knockon._data.facade import Facade
from knockon._data.forest import Forest, rooted
from knockon._data.frame import NO_VALUE, Frame, is_among
from knockon._data.interning import in_declared_order, intern
from knockon._data.labels import Labels
from knockon._data.origin import Origin
from knockon._data.rows import as_frame
from knockon._kernels import forest
from knockon._wording import counted, listed
from knockon.errors import InputError

NODE_NAMES = ("node", "nodeid", "child", "childid", "id", "hyrivid", "taxid", "employeeid", "employee", "name")
PARENT_NAMES = ("parent", "parentid", "nextdown", "downstream", "parenttaxid", "managerid", "manager", "reportsto")
_ROOT_MARKS = (*(mark for mark in NO_VALUE if mark != "#n/a"), "0", "-1", "-999", "-9999", "0.0", "-1.0")


@dataclass(frozen=True)
class LabelledForest:
    """`frame` is the table that the tree came from. `row_nodes` says which node each of its rows describes."""

    labels: Labels
    forest: Forest
    frame: Frame
    row_nodes: Ids
    node_column: str


class Tree(Facade[LabelledForest]):
    """A rooted tree or forest, with the other columns of its table. Building one takes linear time.

    Make one with `from_parents`, `from_edges` or `knockon.read_tree`.
    """

    @classmethod
    def from_parents(cls, rows: Any, *, node: ColumnName | None = None, parent: ColumnName | None = None) -> "Tree":
        """From (node, parent) pairs, a dict from node to parent, or a table.

        A root's parent is None, empty, or a marker such as 0 or -1 that names no node.

        >>> Tree.from_parents([("sea", None), ("lake", "sea")])
        <Tree: 2 nodes, 1 root>
        """
        if isinstance(rows, Mapping) and not any(isinstance(value, list | np.ndarray) for value in rows.values()):
            rows = rows.items()
        elif getattr(rows, "ndim", 0) == 1:  # each node's parent, by position or by a Series' index
            rows = {"node": getattr(rows, "index", range(len(rows))), "parent": rows}
        elif hasattr(rows, "adj"):
            raise InputError("a graph needs its root: pass root=, or use Tree.from_edges")
        frame = as_frame(rows, "(node, parent) pairs", are_columns_named=(node, parent) != (None, None))
        first, nodes, parent_labels = _two_columns(frame, node, parent)
        origin = frame.origin
        _require_filled(nodes, origin)
        labels, (ids,) = intern([nodes])
        labels, (row_nodes,) = in_declared_order(labels, ids, ids)
        row_parents = _parent_ids(labels, row_nodes, parent_labels, origin)

        parents = np.empty(len(labels), np.int32)
        parents[row_nodes[::-1]] = row_parents[::-1]
        if (row := first_true(parents[row_nodes] != row_parents)) is not None:
            earlier = int((row_nodes == row_nodes[row]).argmax())
            both = f"{cell(parent_labels, earlier)!r} ({origin.place(earlier)}) and {cell(parent_labels, row)!r}"
            raise origin.error(row, f"node {cell(nodes, row)!r} has two parents, {both}; a tree allows one")
        if len(labels) < len(row_nodes):
            origin.notify(f"merged {counted(len(row_nodes) - len(labels), 'repeated row')}")

        children, order = np.zeros(len(labels), np.int32), np.empty(len(labels) + 1, np.int32)
        if forest.order_parents(parents, children, order) < len(labels):
            raise _cycle_error(labels, parents, int(children.argmax()), row_nodes, origin)
        return cls(LabelledForest(labels, Forest(parents, order), frame, row_nodes, frame.names[first]))

    @classmethod
    def from_edges(
        cls, edges: Any, root: Any, *, node: ColumnName | None = None, parent: ColumnName | None = None
    ) -> "Tree":
        """From pairs or a table of edges in either direction. For a forest, `root` is a list with one per tree.

        `node` and `parent` name the two columns. An edge's other columns belong to its end further from the root.
        """
        frame = as_frame(edges, "pairs of nodes", are_columns_named=(node, parent) != (None, None))
        first, *columns = _two_columns(frame, node, parent)
        origin = frame.origin
        for column in columns:
            _require_filled(column, origin)
        given = root if isinstance(root, list | set | np.ndarray) else [root]
        labels, ids = (
            intern(columns) if len(columns[0]) else (intern([as_column(given)])[0], [np.empty(0, np.int32)] * 2)
        )
        roots = np.unique(labels.require(given, "root", "the tree"))
        ends = np.column_stack(ids)
        shape = rooted(ends, roots, len(labels))
        if shape is None:
            keys = ends.min(axis=1).astype(np.int64) * len(labels) + ends.max(axis=1)
            rows = np.sort(np.unique(keys, return_index=True)[1])
            shape = rooted(ends[rows], roots, len(labels))
            if shape is None:
                raise _no_forest_error(labels, ends[rows], roots, origin.subset(rows))
            origin.notify(f"merged {counted(len(ends) - len(rows), 'repeated edge')}")
        row_nodes = np.where(shape.parents[ids[0]] == ids[1], ids[0], ids[1])
        return cls(LabelledForest(labels, shape, frame, row_nodes, frame.names[first]))

    @property
    def nodes(self) -> Array:
        return self._record.labels.array

    @property
    def parents(self) -> Array:
        """The position in `nodes` of each node's parent, or -1 for a root."""
        return self._record.forest.parents

    def __len__(self) -> int:
        return len(self._record.labels)

    def __repr__(self) -> str:
        return f"<Tree: {counted(len(self), 'node')}, {counted(int((self.parents < 0).sum()), 'root')}>"


def _two_columns(frame: Frame, node: ColumnName | None, parent: ColumnName | None) -> tuple[int, Column, Column]:
    usual = NODE_NAMES, PARENT_NAMES
    first, second, by_name = column_pair(frame.names, (node, parent), usual, frame.origin.source)
    if frame.has_header and not by_name and len(frame.names) > 2:
        taken = f"{frame.names[first]!r} as the node and {frame.names[second]!r} as its parent"
        frame.origin.notify(f"took {taken}; --node and --parent choose other columns")
    return first, frame.column(first), frame.column(second)


def _require_filled(nodes: Column, origin: Origin) -> None:
    if (row := first_missing(nodes)) is not None:
        raise origin.error(row, "the node is missing; fill it in or remove the row")


def _parent_ids(labels: Labels, row_nodes: Ids, parents: Column, origin: Origin) -> Ids:
    # An empty cell makes pandas turn a column of whole numbers into floats, in memory and in the files it saves.
    if is_text(parents) and labels.are_numbers:
        parents = pc.replace_substring_regex(parents, r"^(\d+)\.0$", r"\1")
    elif is_integer(labels.values):
        parents = whole_floats(parents)
    ids = labels.find(parents)
    rows = np.flatnonzero(ids < 0)
    unknown = parents.take(rows)
    texts = [None if value is None else str(value) for value in unknown] if isinstance(unknown, np.ndarray) else None
    marks = is_among(
        as_column(texts) if texts is not None else pa.chunked_array(unknown).cast(pa.string()), _ROOT_MARKS
    )
    if (at := first_true(~marks)) is not None:
        row, name = int(rows[at]), cell(unknown, at)
        raise origin.error(
            row,
            f"the parent {name!r} of node {labels[row_nodes[row]]!r} is not a node; {labels.suggestion(name)} "
            "(a root needs a row with an empty parent; for a list of edges, pass --root)",
        )
    if not len(rows) and (own := ids == row_nodes).any():
        origin.notify(f"{counted(int(own.sum()), 'node')} with itself as parent became a root")
        return np.where(own, np.int32(-1), ids)
    return ids


def _cycle_error(labels: Labels, parents: Ids, node: int, row_nodes: Ids, origin: Origin) -> InputError:
    cycle = [node]
    while parents[cycle[-1]] != node:
        cycle.append(int(parents[cycle[-1]]))
    through = f", through {listed(labels.take(np.array(cycle[1:])).array.tolist())}" if len(cycle) > 1 else ""
    cause = f"node {labels[node]!r} is its own ancestor{through}; a tree has no cycle, so mend one of the parents"
    return origin.error(int((row_nodes == node).argmax()), cause)


def _no_forest_error(labels: Labels, ends: Ids, roots: Ids, origin: Origin) -> InputError:
    # With the roots joined first, an edge that connects two of their trees closes a cycle too.
    joined = np.concatenate([np.column_stack([roots[:-1], roots[1:]]), ends])
    leaders = np.empty(len(labels), np.int32)
    row = forest.find_closing_edge(joined.ravel(), leaders) - max(len(roots) - 1, 0)
    if row >= 0:
        first, second = (labels[end] for end in ends[row])
        fault = "closes a cycle" if len(roots) == 1 else "closes a cycle, or joins the trees of two roots"
        return origin.error(row, f"the edge between {first!r} and {second!r} {fault}; a tree has no such edge")
    while (leaders[leaders] != leaders).any():
        leaders = leaders[leaders]
    row = int(np.isin(leaders[ends[:, 0]], leaders[roots], invert=True).argmax())
    return origin.error(
        row, f"node {labels[ends[row, 0]]!r} is not connected to a root; give --root once for each tree"
    )
