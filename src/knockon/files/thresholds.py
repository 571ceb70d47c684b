"""Files that give nodes their own thresholds, as shares of their neighbours or as counts."""

from dataclasses import dataclass

import numpy as np

from knockon._data.columns import Column, as_column, name_key, to_list
from knockon._data.decimals import exact
from knockon._data.frame import is_among
from knockon._data.labels import Labels, Located
from knockon._notices import notify
from knockon.files.node_lists import Wanted, read_node_list
from knockon.files.options import TableOptions
from knockon.networks.rule import PerNode

_WANTED = Wanted(value_names=("threshold", "thresholds", "count", "share", "value"), needs_values=True)


@dataclass(frozen=True)
class Thresholds:
    """The values of a file, which are shares unless they `are_counts`."""

    per_node: PerNode
    are_counts: bool


def read_thresholds(path: str, known: Labels, main: TableOptions) -> Thresholds:
    """Read each node's value. A node whose cell is empty is left out, and so keeps the usual rule."""
    listed = read_node_list(path, known, _WANTED, main)
    assert listed.values is not None
    filled = np.flatnonzero(~is_among(listed.values, ("",)))
    nodes = Located(listed.nodes.column.take(filled), listed.nodes.origin.subset(filled))
    values = listed.values.take(filled)
    if "%" in listed.value_name:
        values = as_column([text.removesuffix("%") + "%" for text in to_list(values)])
    return Thresholds(PerNode(nodes, values), _are_counts(listed.value_name, values, path))


def _are_counts(heading: str, values: Column, path: str) -> bool:
    """The heading decides if it can. Otherwise the values do, since no share is above 1."""
    if name_key(heading) in ("count", "share"):
        return name_key(heading) == "count"
    distinct = [exact(text) for text in set(to_list(values))]
    whole = [value for value in distinct if value is not None and value.denominator == 1]
    if len(whole) < len(distinct) or max(whole, default=0) <= 1:
        return False
    notify("the values are whole numbers, some above 1, so they were taken as counts", path)
    return True
