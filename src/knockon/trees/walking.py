"""Totals along the paths from a tree's roots."""

from collections.abc import Mapping
from typing import Any

import numpy as np
import pyarrow as pa

from knockon._data.arrays import Array, Ids, Int64s, first_true, frozen
from knockon._data.columns import ColumnName, as_column
from knockon._data.decimals import Decimals, parse_decimals, to_floats
from knockon._data.facade import record_of
from knockon._data.labels import Labels, Located
from knockon._data.origin import Origin
from knockon._data.results import Result
from knockon._kernels import forest
from knockon._wording import counted
from knockon.errors import InputError
from knockon.trees.tree import Tree


class Walk(Result):
    """A total for each arrival (the column `passed`), or for each node of the tree (`total`)."""

    def __init__(self, tree: Tree, arrivals: Ids | None, weights: Array, totals: Array) -> None:
        self._tree, self._arrivals, self._weights = tree, arrivals, weights
        self._labels = record_of(tree).labels if arrivals is None else record_of(tree).labels.take(arrivals)
        self._totals = frozen(totals)

    @property
    def nodes(self) -> Array:
        return self._labels.array

    @property
    def totals(self) -> Array:
        """Aligned with `nodes`: integers, or floats if some weight has decimals."""
        return self._totals

    def summary(self) -> str:
        rows = counted(len(self._totals), "node" if self._arrivals is None else "arrival")
        if not len(self._totals):
            return rows
        most = int(self._totals.argmax())
        what = "the largest total is" if self._arrivals is None else "the most that one passes is"
        return f"{rows}; {what} {self._totals[most]:,}, at {self._labels[most]!r}"

    def _columns(self) -> dict[str, Labels | Array | pa.Array]:
        return {"node": self._labels, "total" if self._arrivals is None else "passed": self._totals}


def walk(
    tree: Any,
    arrivals: Any = None,
    *,
    marks: Any = None,
    weights: Any = None,
    sum: ColumnName | None = None,
    root: Any = None,
) -> Walk:
    """Total what stands on the path from the root to a node, the node included. Give one of three things.

    `arrivals`: nodes in order; each gets the total of the earlier ones on its path, in O(log nodes).
    `marks`: nodes, or a dict from node to weight; every node gets the total of all of them on its path.
    `sum`: one of the tree's own columns, totalled in the same way.

    Nodes may repeat. `weights` has a number for each arrival or mark, or is a dict by node; a negative one is a
    departure, and sums are exact.
    `tree` is a `Tree`, or what `Tree.from_parents` takes, or with `root` what `Tree.from_edges` takes.

    >>> walk([(1, 2), (2, 3)], [2, 2, 3], root=1).totals.tolist()
    [0, 1, 2]
    """
    if [arrivals is None, marks is None, sum is None].count(False) != 1:
        raise InputError("give exactly one of arrivals, marks and sum")
    if not isinstance(tree, Tree):
        tree = Tree.from_parents(tree) if root is None else Tree.from_edges(tree, root)
    elif root is not None:
        raise InputError("a Tree has its roots already")
    if sum is not None and weights is not None:
        raise InputError("weights go with arrivals or marks, not with sum")
    if sum is None:
        ids, amounts, unit = _placed(tree, marks if arrivals is None else arrivals, weights)
    else:
        ids, amounts, unit = _own_column(tree, sum)

    shape = record_of(tree).forest
    totals = np.zeros(len(tree if arrivals is None else ids), np.int64)
    if arrivals is None:
        np.add.at(totals, ids, amounts)
        amounts = totals.copy()
        forest.sum_paths(shape.parents, shape.order, totals)
    else:
        starts, sizes = shape.layout
        forest.count_passed(starts, sizes, ids, amounts, np.zeros(len(tree) + 1, np.int64), totals)
    shown = (to_floats(values, unit) if unit else values for values in (amounts, totals))
    return Walk(tree, None if arrivals is None else ids, *shown)


def _placed(tree: Tree, nodes: Any, weights: Any) -> tuple[Ids, Int64s, int]:
    if isinstance(nodes, Mapping) and weights is None:
        nodes, weights = list(nodes), nodes
    origin = nodes.origin if isinstance(nodes, Located) else Origin()
    ids = record_of(tree).labels.require(nodes, "node", "the tree", origin)
    if weights is None:
        return ids, np.ones(len(ids), np.int64), 0
    if isinstance(weights, Mapping):
        weights = [weights.get(node) for node in tree.nodes[ids].tolist()]
    column = as_column(weights)
    if len(column) != len(ids):
        raise InputError(f"got {counted(len(column), 'weight')} for {counted(len(ids), 'node')}")
    return ids, *_whole(parse_decimals(column, "weight", origin, signed=True), origin)


def _own_column(tree: Tree, name: ColumnName) -> tuple[Ids, Int64s, int]:
    frame, row_nodes = record_of(tree).frame, record_of(tree).row_nodes
    numbers, filled = frame.numbers(frame.index(name), "value")
    if not filled.all():
        frame.origin.notify(f"{counted(int((~filled).sum()), 'node')} with no {name!r} counted as 0")
    amounts, unit = _whole(numbers, frame.origin)
    own = np.zeros(len(tree), np.int64)
    own[row_nodes[::-1]] = amounts[::-1]
    if (row := first_true(own[row_nodes] != amounts)) is not None:
        raise frame.origin.error(
            row, f"node {record_of(tree).labels[row_nodes[row]]!r} has a second value of {name!r}; keep one"
        )
    return np.arange(len(tree), dtype=np.int32), own, unit


def _whole(numbers: Decimals, origin: Origin) -> tuple[Int64s, int]:
    amounts, unit, rounded = numbers.in_one_unit()
    if rounded:
        origin.notify(f"rounded {counted(rounded, 'value')} to a multiple of 1e{unit}, as sums keep 18 digits")
    return amounts, unit
