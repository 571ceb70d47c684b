"""The data behind the result of a walk."""

from dataclasses import dataclass
from functools import cached_property
from typing import Literal

import pyarrow as pa

from knockon._data.arrays import Array, Ids, frozen
from knockon._data.labels.labels import Labels
from knockon.trees.building import LabelledForest


@dataclass(frozen=True)
class TotalColumn:
    """One column of totals. `source` is the tree's column that it came from, if any."""

    totals: Array
    source: str | None
    kind: Literal["path", "subtree", "product"]
    marked: Array  # the nodes that hold weights which do not cancel out
    is_count: bool = False  # whether every weight was 1


@dataclass(frozen=True)
class WalkRecord:
    """The data behind a Walk. Its table has a row for each node in `rows`.

    Each of the `total_columns` has a total for each arrival or, where `arrivals` is None, for each node of the tree.
    """

    tree: LabelledForest
    arrivals: Ids | None
    rows: Ids
    total_columns: dict[str, TotalColumn]  # by their headings
    kept: dict[str, pa.Array]  # columns of the tree's table, by node
    nearest: pa.Array | None  # for each node, the first marked one on its way to the root

    @property
    def main(self) -> TotalColumn:
        return next(iter(self.total_columns.values()))

    @cached_property
    def labels(self) -> Labels:
        return self.tree.labels.take(self.rows)

    def in_rows(self, values: Array) -> Array:
        """Return the values in the order of the result's rows. Those by arrival are in that order already."""
        return frozen(values[self.rows] if self.arrivals is None else values)
