"""Totals along the paths from a tree's roots."""

from collections.abc import Sequence

import numpy as np
import pyarrow as pa

from knockon._data.accepted import Nodes
from knockon._data.arrays import Array
from knockon._data.columns import Column, ColumnName, as_names, blank_rows
from knockon._data.decimals import Decimals
from knockon._data.facade import Facade
from knockon._data.labels.labels import Labels
from knockon._data.missing import missing_words
from knockon._data.results import Result
from knockon._kernels.trees import forest, paths
from knockon._support.messages import joined, option
from knockon.errors import InputError
from knockon.trees.building import LabelledForest
from knockon.trees.products import path_products
from knockon.trees.record import TotalColumn, WalkRecord
from knockon.trees.summary import sentences
from knockon.trees.tree import TreeLike, labelled_forest
from knockon.trees.weights import (
    Places,
    WeightedNodes,
    Weights,
    column_factors,
    column_weights,
    in_turn,
    listed_weights,
)


class Walk(Facade[WalkRecord], Result):
    """A total for each arrival (the column `passed`), or for each node of the tree (`total`)."""

    @property
    def nodes(self) -> Array:
        """The node of each arrival in order, or else all the nodes of the tree, or its tips."""
        return self._record.labels.array

    @property
    def totals(self) -> Array:
        """The total for each of `nodes`, as floats if some weight has decimals. Of several columns, it is the first."""
        return self._record.in_rows(self._record.main.totals)

    def _sentences(self) -> list[str]:
        return sentences(self._record)

    def _columns(self) -> dict[str, Labels | Array | pa.Array]:
        record = self._record
        columns: dict[str, Labels | Array | pa.Array] = {"node": record.labels}
        columns |= {name: cells.take(record.rows) for name, cells in record.kept.items()}
        columns |= {name: record.in_rows(column.totals) for name, column in record.total_columns.items()}
        if record.nearest is not None:
            columns["nearest"] = record.nearest.take(record.rows)
        return columns


def walk(
    tree: TreeLike,
    arrivals: Places | None = None,
    *,
    marks: Places | None = None,
    weights: Weights | None = None,
    sum: ColumnName | Sequence[ColumnName] | None = None,
    root: Nodes | None = None,
    product: ColumnName | None = None,
    subtree: bool = False,
    nearest: bool = False,
    tips: bool = False,
    missing: Nodes = (),
    order: ColumnName | None = None,
    count: bool = False,
    keep: ColumnName | Sequence[ColumnName] | None = None,
    date_format: str | None = None,
) -> Walk:
    """Total what stands on the path from the root to a node, the node included.

    Give `arrivals`, or `order`, or `marks`, or any of `sum`, `product` and `count`.

    Parameters
    ----------
    tree
        A `Tree`, or what `Tree.from_parents` takes, or with `root` what `Tree.from_edges` takes.
    arrivals
        Nodes in order, which may repeat, or a dict, a Series or pairs from node to weight. Each gets the total of the
        earlier ones on its path.
    marks
        The same, but every node of the tree gets the total of all of them on its path.
    weights
        A number for each arrival or mark, or a dict by node. By default each counts 1. A negative one is a departure.
    sum
        One of the tree's own columns, by name or by number from 1, to total as marks are. An empty cell counts 0.
        A list of them gives a column for each, named as in the tree's table.
    root
        The root of a tree that is given as edges, or a list with one for each tree of a forest.
    product
        A column to multiply along each path. An empty cell counts 1.
    subtree
        Whether to total what lies at or beneath each node, in place of what lies on its path.
    nearest
        With `marks`, whether to add the column `nearest`: the first marked node from each one up to the root.
    tips
        Whether to keep only the rows of the leaves.
    missing
        Further values that mean no value or no parent, such as -9999.
    order
        A column of numbers or dates at which the nodes arrive. An empty cell never does. A tie is not passed.
    count
        Whether to count the nodes: 1 for a root on its own path, and with `subtree` 1 for a leaf.
    keep
        A column of the tree, or a list of them, to carry into the result and its picture.
    date_format
        How the dates of `order` are written, such as "%d/%m/%Y", where they do not show it themselves; or "number".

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
    sums = as_names(sum)
    has_columns = bool(sums) or product is not None or count
    has_arrivals = arrivals is not None or order is not None
    if (arrivals is not None) + (order is not None) + (marks is not None) + has_columns != 1:
        own = f"{option('sum')}, {option('product')} and {option('count')}"
        raise InputError(f"give one of {option('arrivals')}, {option('order')} and {option('marks')}, or any of {own}")
    _refuse(weights is not None and arrivals is None and marks is None, "weights", "arrivals", "marks")
    _refuse(subtree and (has_arrivals or product is not None), "subtree", "marks", "sum", "count")
    _refuse(date_format is not None and order is None, "date_format", "order")
    _refuse(nearest and marks is None, "nearest", "marks")
    _refuse(tips and has_arrivals, "tips", "marks", "sum", "product", "count")

    whole, words = labelled_forest(tree, root, missing), missing_words(missing)
    rows = np.arange(len(whole), dtype=np.int32)
    total_columns = [_summed(whole, column_weights(whole, name, words), subtree, whole.heading(name)) for name in sums]
    if product is not None:
        total_columns.append(_multiplied(whole, column_factors(whole, product, words), whole.heading(product)))
    if count:
        total_columns.append(_summed(whole, WeightedNodes.once(rows), subtree, "count"))
    if marks is not None:
        total_columns.append(_summed(whole, listed_weights(whole.labels, marks, weights, "marks"), subtree, None))
    if has_arrivals:
        if order is None:
            arriving = listed_weights(whole.labels, arrivals, weights, "arrivals")
        else:
            arriving = in_turn(whole, order, words, date_format)
        rows, total_columns = arriving.nodes, [_passed(whole, arriving)]
    if tips:
        rows = rows[whole.forest.layout.sizes == 1]

    kept = {whole.heading(name): _kept(whole, name) for name in as_names(keep)}
    if len(total_columns) > 1:
        headings = [str(column.source) for column in total_columns]
    else:
        headings = ["passed" if has_arrivals else "total"]
    every = ["node", *kept, *headings, *(["nearest"] if nearest else [])]
    if len(set(every)) < len(every):
        raise InputError(f"the result would have the columns {joined(every)}; each name may occur only once")
    by_heading = dict(zip(headings, total_columns, strict=True))
    closest = _nearest(whole, total_columns[0].marked) if nearest else None
    return Walk(WalkRecord(whole, rows if has_arrivals else None, rows, by_heading, kept, closest))


def _refuse(is_misplaced: bool, keyword: str, *partners: str) -> None:
    """Raise an error if `is_misplaced`, saying that the keyword can only go with one of its partners."""
    if is_misplaced:
        raise InputError(f"{option(keyword)} can only go with {' or '.join(map(option, partners))}")


def _passed(tree: LabelledForest, arrivals: WeightedNodes) -> TotalColumn:
    """Total, for each arrival, the weights of the earlier arrivals on its path from the root."""
    passed = np.zeros(len(arrivals.nodes), np.int64)
    forest.count_passed(*tree.forest.layout, arrivals.nodes, arrivals.amounts, passed)
    return TotalColumn(arrivals.as_numbers(passed), None, "path", marked=np.arange(0), is_count=arrivals.is_count)


def _summed(tree: LabelledForest, marks: WeightedNodes, subtree: bool, source: str | None) -> TotalColumn:
    """Total, for each node, the marks on its path from the root, or with `subtree` those at or beneath it."""
    amounts = np.zeros(len(tree), np.int64)
    np.add.at(amounts, marks.nodes, marks.amounts)
    marked = np.flatnonzero(amounts)
    if not subtree:
        forest.sum_paths(tree.forest.parents, tree.forest.order, amounts)
        return TotalColumn(marks.as_numbers(amounts), source, "path", marked, marks.is_count)
    starts, sizes = tree.forest.layout  # in preorder, a subtree is a range
    running = np.zeros(len(tree) + 1, np.int64)
    running[starts + 1] = amounts
    np.cumsum(running, out=running)
    totals = marks.as_numbers(running[starts + sizes] - running[starts])
    return TotalColumn(totals, source, "subtree", marked, marks.is_count)


def _multiplied(tree: LabelledForest, factors: Decimals, source: str) -> TotalColumn:
    """Multiply the factors on each node's path from the root."""
    marked = np.flatnonzero((factors.digits != 1) | (factors.exponents != 0))
    return TotalColumn(path_products(tree.forest, factors), source, "product", marked)


def _nearest(tree: LabelledForest, marked: Array) -> pa.Array:
    """Return, for each node, the label of the first marked node from it up to the root, or null."""
    nearest = np.full(len(tree), -1, np.int32)
    nearest[marked] = marked
    paths.inherit(tree.forest.parents, tree.forest.order, nearest)
    return _picked(tree.labels.values, nearest)


def _kept(tree: LabelledForest, name: ColumnName) -> pa.Array:
    """Return a column of the tree's table in the order of the nodes, with null where a node has no value."""
    cells = tree.frame.column(tree.frame.index(name))
    rows = np.full(len(tree), -1)  # the root of a tree of edges has no row
    rows[tree.row_nodes] = np.arange(len(cells))
    rows[tree.row_nodes[blank_rows(cells)]] = -1
    return _picked(cells, rows)


def _picked(cells: Column, rows: Array) -> pa.Array:
    """Return the cells in these rows as an Arrow array, with null for the row -1."""
    known = Labels(cells).as_text() if isinstance(cells, np.ndarray) else cells
    return known.take(pa.array(rows, mask=rows < 0))
