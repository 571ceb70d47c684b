"""What stands on a tree's nodes, as whole numbers that add up exactly."""

from collections.abc import Mapping
from dataclasses import dataclass
from decimal import Decimal
from typing import Any, TypeAlias

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from knockon._data.accepted import Nodes, Numbers, NumbersByNode
from knockon._data.arrays import Array, Ids, Int64s, first_true
from knockon._data.columns import ColumnName, as_column
from knockon._data.decimals import LARGEST_SUM, Decimals, parse_decimals
from knockon._data.labels.labels import Labels, Located
from knockon._data.labels.scores import given_nodes, has_labels_in_index
from knockon._data.missing import NO_DATA_CODES, NO_VALUE, is_among, is_listed
from knockon._data.origin import Origin
from knockon._data.times.codes import first_code
from knockon._data.times.column import TimeColumn
from knockon._data.times.reading import read_times
from knockon._support.messages import counted, option
from knockon.errors import InputError
from knockon.trees.building import LabelledForest, by_node

Places: TypeAlias = Nodes | NumbersByNode | Located
Weights: TypeAlias = Numbers | NumbersByNode

_SUM_DIGITS = len(str(LARGEST_SUM))


@dataclass(frozen=True)
class WeightedNodes:
    """A list of weights on nodes: entry i puts amounts[i] × 10**exponent on nodes[i]. Nodes may repeat."""

    nodes: Ids
    amounts: Int64s
    exponent: int = 0

    @classmethod
    def once(cls, nodes: Ids) -> "WeightedNodes":
        """Give each of these nodes a weight of 1."""
        return cls(nodes, np.ones(len(nodes), np.int64))

    @property
    def is_count(self) -> bool:
        """Whether every weight is 1."""
        return self.exponent == 0 and bool((self.amounts == 1).all())

    def as_numbers(self, amounts: Int64s) -> Array:
        """Convert these whole amounts, or sums of them, back to the scale of the user's weights."""
        if not self.exponent:
            return amounts
        # Parsing gives the nearest float. Scaling does not, since a power of ten past 1e22 is no exact float.
        texts = pc.binary_join_element_wise(pc.cast(amounts, pa.string()), str(self.exponent), "e")
        floats: Array = texts.cast(pa.float64()).to_numpy()
        return floats


def listed_weights(labels: Labels, nodes: Places | None, weights: Any, keyword: str) -> WeightedNodes:
    """Read a list of arrivals or marks, with a weight for each.

    Without `weights`, each counts as the number that it came with, or else as 1.
    """
    if isinstance(nodes, Mapping) and weights is None:
        weights = nodes
    origin = nodes.origin if isinstance(nodes, Located) else Origin()
    given = given_nodes(labels, nodes, keyword)
    ids = labels.require(given.labels, "node", "the tree", origin)
    if weights is None:
        weights = given.scores
    elif has_labels_in_index(labels, weights) and weights.index.is_unique:
        weights = dict(weights)
    if weights is None:
        return WeightedNodes.once(ids)
    if isinstance(weights, Mapping):
        column = as_column([weights.get(node) for node in labels.array[ids].tolist()])
    else:
        column = as_column(weights)
    if len(column) != len(ids):
        raise InputError(f"got {counted(len(column), 'weight')} for {counted(len(ids), 'node')}")
    amounts, exponent = _in_one_unit(parse_decimals(column, "weight", origin, signed=True), origin)
    return WeightedNodes(ids, amounts, exponent)


def column_weights(tree: LabelledForest, name: ColumnName, missing: tuple[str, ...]) -> WeightedNodes:
    """Read a weight for each node from a column of the tree's own table. An empty cell counts 0."""
    origin = tree.frame.origin
    numbers, _ = _numbers(tree, name, missing, when_empty=0)
    row_amounts, exponent = _in_one_unit(numbers, origin)
    amounts = _by_node(tree, name, row_amounts)
    if tree.heading(name) == "length":
        root = first_true((tree.forest.parents < 0) & (amounts != 0))
        if root is not None:
            origin.notify(f"the root {tree.labels[root]!r} has a branch length of its own, which is counted")
    return WeightedNodes(np.arange(len(tree), dtype=np.int32), amounts, exponent)


def column_factors(tree: LabelledForest, name: ColumnName, missing: tuple[str, ...]) -> Decimals:
    """Read a factor for each node from a column of the tree's own table.

    An empty cell counts 1, and so does a root that has no row.
    """
    numbers, is_filled = _numbers(tree, name, missing, when_empty=1)
    digits = np.ones(len(tree), np.int64)
    digits[tree.row_nodes] = _by_node(tree, name, np.where(is_filled, numbers.digits, 1))[tree.row_nodes]
    return Decimals(digits, _by_node(tree, name, np.where(is_filled, numbers.exponents, 0)))


def in_turn(tree: LabelledForest, name: ColumnName, missing: tuple[str, ...], date_format: str | None) -> WeightedNodes:
    """List the nodes in the order of their numbers or dates in a column, each with a weight of 1.

    A node without a value is left out. Among equal values, a node comes after its descendants.
    """
    frame, index = tree.frame, tree.frame.index(name)
    rows = np.flatnonzero(~is_among(frame.column(index), NO_VALUE) & ~is_listed(frame.column(index), missing))
    column = TimeColumn.of(frame, index).take(rows)
    if "" not in missing and (row := first_code(column, date_format)) is not None:
        if_code, if_time = option("missing", column.texts[row].as_py()), option("missing", "")
        raise column.error(
            row, f"seems to be a code for no time; pass {if_code} if it is, or {if_time} if it is a time"
        )
    turns = np.zeros(len(tree.row_nodes), np.int64)
    turns[rows] = read_times(column, date_format, only_order=True).ranks()
    turns = _by_node(tree, name, turns)
    order = np.lexsort((-tree.forest.layout.starts, turns)).astype(np.int32)
    return WeightedNodes.once(order[turns[order] > 0])


def _numbers(
    tree: LabelledForest, name: ColumnName, missing: tuple[str, ...], when_empty: int
) -> tuple[Decimals, Array]:
    """Parse a column of the tree's table, and return its numbers and which cells are filled.

    A notice says that empty cells count as `when_empty`; it is the caller that makes them so.
    """
    origin = tree.frame.origin
    numbers, is_filled = tree.frame.numbers(tree.frame.index(name), "value", missing)
    if empty := int(np.count_nonzero(~is_filled)):
        origin.notify(
            f"{tree.heading(name)!r} is empty for {counted(empty, 'node')}, and was counted as {when_empty} there"
        )
    _notify_codes(tree, name, numbers.digits[numbers.exponents == 0])
    return numbers, is_filled


def _notify_codes(tree: LabelledForest, name: ColumnName, whole_numbers: Array) -> None:
    """Warn if a column holds a number such as -9999, which often stands for no data."""
    codes = whole_numbers[np.isin(whole_numbers, NO_DATA_CODES)]
    if len(codes):
        doubt = f"{name!r} is {codes[0]} for {counted(len(codes), 'node')}, and was used as a number"
        tree.frame.origin.notify(f"{doubt}; if it means no data, pass {option('missing', str(codes[0]))}")


def _by_node(tree: LabelledForest, name: ColumnName, row_values: Array) -> Array:
    """Turn a column's values by row into values by node. A node with two different values is an error."""
    values, clash = by_node(row_values, tree.row_nodes, len(tree))
    if clash is not None:
        node = tree.labels[tree.row_nodes[clash]]
        raise tree.frame.origin.error(clash, f"node {node!r} has a second value of {name!r}; keep one")
    return values


def _in_one_unit(numbers: Decimals, origin: Origin) -> tuple[Int64s, int]:
    """Express the numbers as whole multiples of one power of ten, and return those and the exponent.

    Whole numbers get the exponent 0 if their sum fits.
    """
    amounts, exponent, rounded = numbers.in_one_unit()
    if rounded:
        step = f"{Decimal(1).scaleb(exponent):,g}"
        origin.notify(f"rounded {counted(rounded, 'value')} to the nearest {step}, since a total keeps only 18 digits")
    is_whole_and_fits = 0 < exponent < _SUM_DIGITS and int(np.abs(amounts).sum()) * 10**exponent <= LARGEST_SUM
    return (amounts * 10**exponent, 0) if is_whole_and_fits else (amounts, exponent)
