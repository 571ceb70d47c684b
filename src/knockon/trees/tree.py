"""The Tree class, and its constructors from Python objects."""

from collections.abc import Iterable, Mapping
from itertools import product
from typing import Any, TypeAlias, cast

import numpy as np

from knockon._data.accepted import NetworkXGraph, Node, Nodes, Rows
from knockon._data.arrays import Array
from knockon._data.columns import ColumnName, column_pair, is_text, name_key
from knockon._data.facade import Facade, record_of
from knockon._data.frame import Frame
from knockon._data.missing import missing_words
from knockon._data.rows import as_frame
from knockon._support.messages import counted, option
from knockon.errors import InputError
from knockon.trees.building import LabelledForest, are_linked, forest_from_edges, forest_from_parents, linked_pairs

NODE_NAMES = (
    "node",
    "nodeid",
    "child",
    "childid",
    "id",
    "hyrivid",
    "taxid",
    "employeeid",
    "employee",
    "name",
    "caseid",
    "case",
)
PARENT_NAMES = (
    "parent",
    "parentid",
    "nextdown",
    "downstream",
    "parenttaxid",
    "managerid",
    "manager",
    "reportsto",
    "infector",
    "infectorid",
    "infectedby",
)

# Rows, which include a dict from node to parent; a table from a file; or an array or Series of parents.
ParentRows: TypeAlias = Rows | Frame | Iterable[Node]
EdgeRows: TypeAlias = Rows | Frame | NetworkXGraph

_EVENT_COLUMNS = ("run", "node", "round", "source")  # as simulate lists who told whom


class Tree(Facade[LabelledForest]):
    """A rooted tree or forest, with the other columns of its table.

    Make one with `from_parents`, `from_edges` or `knockon.read_tree`.
    """

    @classmethod
    def from_parents(
        cls,
        rows: ParentRows,
        *,
        node: ColumnName | None = None,
        parent: ColumnName | None = None,
        missing: Nodes = (),
        outside_parents: bool = False,
    ) -> "Tree":
        """Make a tree from each node's parent. The nodes keep their order, and labels keep their type.

        Parameters
        ----------
        rows
            (node, parent) pairs, a dict from node to parent, a pandas, Polars or Arrow table, or an array of parents
            by position. A root's parent is None, empty, or a marker such as 0 or -1 that names no node.
        node, parent
            The two columns, by name or by number from 1. By default, those that make a tree, usual names first.
        missing
            Further values that mean no parent, such as the id of a reach outside the basin.
        outside_parents
            Whether a parent without a row becomes a root, as for infectors from outside a line list. Otherwise it is an
            error. Such roots come after the other nodes, and have no values.

        Notes
        -----
        It takes time linear in the rows, apart from sorting the labels.

        Examples
        --------
        >>> Tree.from_parents([("sea", None), ("lake", "sea")])
        <Tree: 2 nodes, 1 root>
        """
        frame = as_frame(_as_pairs(rows), "(node, parent) pairs", are_columns_named=(node, parent) != (None, None))
        words = missing_words(missing)
        columns = _two_columns(frame, node, parent, words)
        return cls(forest_from_parents(frame, *columns, words, outside_parents=outside_parents))

    @classmethod
    def from_edges(
        cls, edges: EdgeRows, root: Nodes, *, node: ColumnName | None = None, parent: ColumnName | None = None
    ) -> "Tree":
        """Make a tree from its edges, each in either direction. Labels keep their type.

        Parameters
        ----------
        edges
            Pairs, a NetworkX graph, or a pandas, Polars or Arrow table. An edge's other columns belong to its end
            further from the root.
        root
            The root, or for a forest a list with one for each tree.
        node, parent
            The columns of the two ends, as in `from_parents`.

        Notes
        -----
        It takes time linear in the edges, apart from sorting the labels, and the edges too if some repeat.

        Examples
        --------
        >>> Tree.from_edges([("sea", "lake"), ("pond", "well")], ["sea", "well"])
        <Tree: 4 nodes, 2 roots>
        """
        frame = as_frame(edges, "pairs of nodes", are_columns_named=(node, parent) != (None, None))
        return cls(forest_from_edges(frame, *_two_columns(frame, node, parent, None), _as_roots(root)))

    @property
    def nodes(self) -> Array:
        """The labels. Every array about the nodes is in this order."""
        return self._record.labels.array

    @property
    def parents(self) -> Array:
        """The position in `nodes` of each node's parent, or -1 for a root."""
        return self._record.forest.parents

    def __len__(self) -> int:
        return len(self._record)

    def __repr__(self) -> str:
        roots = int(np.count_nonzero(self.parents < 0))
        return f"<Tree: {counted(len(self), 'node')}, {counted(roots, 'root')}>"


TreeLike: TypeAlias = Tree | ParentRows | EdgeRows


def labelled_forest(tree: TreeLike, root: Nodes | None, missing: Nodes) -> LabelledForest:
    """Return the forest inside a Tree, first making one from parents or, if `root` is given, from edges."""
    if isinstance(tree, Tree):
        if root is not None:
            raise InputError("a Tree has its roots already")
        return record_of(tree)
    if root is None:
        return record_of(Tree.from_parents(tree, missing=missing))
    return record_of(Tree.from_edges(cast(EdgeRows, tree), root))


def _as_pairs(rows: Any) -> object:
    """Turn a dict, an array or a Series of parents into (node, parent) pairs or a table. Leave the rest as it is."""
    if isinstance(rows, Mapping):
        holds_columns = any(isinstance(value, list | np.ndarray) for value in rows.values())
        return rows if holds_columns else rows.items()
    if getattr(rows, "ndim", 0) == 1:  # by position, or by a Series' index
        return {"node": getattr(rows, "index", range(len(rows))), "parent": rows}
    if hasattr(rows, "adj"):
        raise InputError(f"a graph needs its root: pass {option('root')}, or use Tree.from_edges")
    return rows


def _as_roots(root: Nodes) -> Iterable[Node]:
    if isinstance(root, list | set | np.ndarray):
        return root
    return [cast(Node, root)]  # even a tuple is one label


def _two_columns(
    frame: Frame, node: ColumnName | None, parent: ColumnName | None, missing: tuple[str, ...] | None
) -> tuple[int, int]:
    """Choose the column of nodes and that of parents, and return their indices, with a notice if they are a guess.

    `missing` holds further words for no parent. It is None for a table of edges, whose columns are not tested against
    each other.
    """
    if node is None and parent is None and tuple(frame.names) == _EVENT_COLUMNS:
        return _EVENT_COLUMNS.index("node"), _EVENT_COLUMNS.index("source")
    first, second, by_name = column_pair(frame.names, (node, parent), (NODE_NAMES, PARENT_NAMES), frame.origin.source)
    is_guess = frame.has_header and not by_name and len(frame.names) > 2
    advice = f"{option('node')} and {option('parent')} choose"
    are_texts = is_text(frame.column(first)) and is_text(frame.column(second))
    if missing is not None and are_texts and not are_linked(frame, first, second, missing):
        every = range(len(frame.names))
        is_parent_known = parent is not None or name_key(frame.names[second]) in PARENT_NAMES
        node_columns = every if node is None else [first]
        parent_columns = [second] if is_parent_known else every
        tried = product(node_columns, parent_columns)
        pairs = linked_pairs(frame, tried, missing)
        if len(pairs) > 1:
            choices = " or ".join(f"{frame.names[below]!r} and {frame.names[above]!r}" for below, above in pairs)
            raise frame.origin.error(None, f"the nodes and their parents may be {choices}; {advice} the columns")
        if pairs:
            (first, second), is_guess = pairs[0], True
    if is_guess:
        taken = f"{frame.names[first]!r} as the node and {frame.names[second]!r} as its parent"
        frame.origin.notify(f"took {taken}; {advice} other columns")
    return first, second
