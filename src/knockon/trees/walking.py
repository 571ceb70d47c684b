"""Totals along the paths from a tree's roots."""

from dataclasses import dataclass

import numpy as np
import pyarrow as pa

from knockon._arguments import option
from knockon._data.accepted import Nodes
from knockon._data.arrays import Array, Ids, frozen
from knockon._data.columns import ColumnName
from knockon._data.facade import Facade
from knockon._data.labels import Labels
from knockon._data.results import Result
from knockon._kernels import forest
from knockon._wording import counted
from knockon.errors import InputError
from knockon.trees.building import LabelledForest
from knockon.trees.tree import TreeLike, labelled_forest
from knockon.trees.weights import Places, WeightedNodes, Weights, column_weights, listed_weights


@dataclass(frozen=True)
class WalkRecord:
    """A row for each of `arrivals`, or where that is None for each node of the tree."""

    tree: LabelledForest
    arrivals: Ids | None
    labels: Labels
    totals: Array
    is_marked: Array  # for each node of the tree, whether it holds marks that do not cancel out


class Walk(Facade[WalkRecord], Result):
    """A total for each arrival (the column `passed`), or for each node of the tree (`total`)."""

    @property
    def nodes(self) -> Array:
        """The node of each arrival in order, or else all the nodes of the tree."""
        return self._record.labels.array

    @property
    def totals(self) -> Array:
        """Aligned with `nodes`: integers, or floats if some weight has decimals."""
        return self._record.totals

    def summary(self) -> str:
        """The result in one line."""
        if self._record.arrivals is None:
            rows = counted(len(self.totals), "node")
            largest = "the largest total"
        else:
            rows = counted(len(self.totals), "arrival")
            largest = "the most that one passes"
        if not len(self.totals):
            return rows
        row = int(self.totals.argmax())
        return f"{rows}; {largest} is {self.totals[row]:,}, at {self._record.labels[row]!r}"

    def _columns(self) -> dict[str, Labels | Array | pa.Array]:
        heading = "total" if self._record.arrivals is None else "passed"
        return {"node": self._record.labels, heading: self.totals}


def walk(
    tree: TreeLike,
    arrivals: Places | None = None,
    *,
    marks: Places | None = None,
    weights: Weights | None = None,
    sum: ColumnName | None = None,
    root: Nodes | None = None,
) -> Walk:
    """Total what stands on the path from the root to a node, the node included.

    Give exactly one of `arrivals`, `marks` and `sum`.

    Parameters
    ----------
    tree
        A `Tree`, or what `Tree.from_parents` takes, or with `root` what `Tree.from_edges` takes.
    arrivals
        Nodes in order, which may repeat, or a dict from node to weight. Each gets the total of the earlier ones on
        its path.
    marks
        The same, but every node of the tree gets the total of all of them on its path.
    weights
        A number for each arrival or mark, or a dict by node. By default each counts 1. A negative one is a departure.
    sum
        One of the tree's own columns, by name or by number from 1, to total as marks are. An empty cell counts 0.
    root
        The root of a tree that is given as edges, or a list with one for each tree of a forest.

    Returns
    -------
    Walk
        A total for each arrival, or else for each node. Decimals add up exactly, to 18 digits of their total.

    Notes
    -----
    An arrival takes O(log nodes) time on a tree of any depth. The rest is linear.

    Examples
    --------
    >>> walk([(1, 2), (2, 3)], [2, 2, 3], root=1).totals.tolist()
    [0, 1, 2]
    >>> walk({"sea": None, "lake": "sea"}, marks={"sea": 0.1, "lake": 0.2}).to_dict()
    {'node': ['sea', 'lake'], 'total': [0.1, 0.3]}
    """
    given = [argument for argument in (arrivals, marks, sum) if argument is not None]
    if len(given) != 1:
        raise InputError(f"give exactly one of {option('arrivals')}, {option('marks')} and {option('sum')}")
    labelled = labelled_forest(tree, root)
    if arrivals is not None:
        return Walk(_totals_by_arrival(labelled, listed_weights(labelled.labels, arrivals, weights)))
    if sum is None:
        return Walk(_totals_by_node(labelled, listed_weights(labelled.labels, marks, weights)))
    if weights is not None:
        raise InputError(f"weights go with {option('arrivals')} or {option('marks')}, not with {option('sum')}")
    return Walk(_totals_by_node(labelled, column_weights(labelled, sum)))


def _totals_by_arrival(tree: LabelledForest, arrivals: WeightedNodes) -> WalkRecord:
    starts, sizes = tree.forest.layout
    passed = np.zeros(len(arrivals.nodes), np.int64)
    forest.count_passed(starts, sizes, arrivals.nodes, arrivals.amounts, passed)
    return WalkRecord(
        tree=tree,
        arrivals=arrivals.nodes,
        labels=tree.labels.take(arrivals.nodes),
        totals=frozen(arrivals.as_numbers(passed)),
        is_marked=np.zeros(len(tree), bool),
    )


def _totals_by_node(tree: LabelledForest, marks: WeightedNodes) -> WalkRecord:
    amounts = np.zeros(len(tree), np.int64)
    np.add.at(amounts, marks.nodes, marks.amounts)
    is_marked = amounts != 0
    forest.sum_paths(tree.forest.parents, tree.forest.order, amounts)
    totals = frozen(marks.as_numbers(amounts))
    return WalkRecord(tree=tree, arrivals=None, labels=tree.labels, totals=totals, is_marked=is_marked)
