"""Files of arrivals or marks: nodes of a tree, in order, each with an optional weight."""

from knockon._arguments import option
from knockon._data.columns import ColumnName, name_key
from knockon._data.facade import record_of
from knockon.files.node_lists import NODE_NAMES, NodeList, Wanted, read_node_list
from knockon.files.options import FilePath, TableOptions
from knockon.trees.tree import Tree

_ARRIVAL_NAMES = (*NODE_NAMES, "destination", "arrival", "arrivals", "mark", "marks")
_WEIGHT_NAMES = ("weight", "amount", "count", "value")


def read_arrivals(
    path: FilePath, tree: Tree, main: TableOptions, *, at: ColumnName | None, weight: ColumnName | None
) -> NodeList:
    """Read the nodes from the column `at` and the weights from `weight`, or else from those with the usual names."""
    wanted = Wanted(
        node_names=_node_names(record_of(tree).node_column),
        value_names=_WEIGHT_NAMES,
        node=at,
        value=weight,
        advice=f"{option('at')} and {option('weight')} choose the columns",
    )
    return read_node_list(path, record_of(tree).labels, wanted, main)


def _node_names(tree_heading: str) -> tuple[str, ...]:
    """The heading of the tree's own nodes is the likeliest, unless it is just a column's number."""
    if tree_heading.isdecimal():
        return _ARRIVAL_NAMES
    return (name_key(tree_heading), *_ARRIVAL_NAMES)
