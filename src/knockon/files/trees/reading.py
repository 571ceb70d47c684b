"""`read_tree`, and the reader of the arrivals or marks on a tree."""

import re
from typing import Unpack

from knockon._data.accepted import Nodes
from knockon._data.columns import ColumnName, name_key
from knockon._data.facade import record_of
from knockon._data.labels.lookalikes import report_lookalikes
from knockon._guessing.header import Expected
from knockon._guessing.vocabulary import SOURCE_NAMES, TARGET_NAMES
from knockon._support.messages import option
from knockon.errors import InputError
from knockon.files.io.options import FilePath, TableOptions
from knockon.files.io.source import open_source
from knockon.files.nodes import lists as node_lists
from knockon.files.nodes.lists import NodeList, Wanted, read_node_list
from knockon.files.tables.opening import open_table
from knockon.files.trees.newick import read_newick, read_nexus
from knockon.trees.tree import NODE_NAMES, PARENT_NAMES, Tree

# A bracket opens the tree, and the first line does not close it with more to follow, as "(all),parent" would.
_NEWICK = r"(?:\s*+(?:\[[^\]]*+\]|#.*+\n))*+\s*+\((?![^(),\n]*\)[^\n;]*\n)"
_NCBI_DUMP = r"\d+\t\|\t\d+\t\|"  # nodes.dmp, whose bars have a tab on each side
_ARRIVAL_NAMES = (*node_lists.NODE_NAMES, "destination", "arrival", "arrivals", "mark", "marks")
_WEIGHT_NAMES = ("weight", "amount", "count", "value")


def read_tree(
    path: FilePath,
    *,
    node: ColumnName | None = None,
    parent: ColumnName | None = None,
    root: Nodes | None = None,
    missing: Nodes = (),
    outside_parents: bool = False,
    **options: Unpack[TableOptions],
) -> Tree:
    """Read a tree or a forest from a file. Labels are text.

    Parameters
    ----------
    path
        A table of nodes and parents, a list of edges, Newick or NEXUS. It may be compressed, and "-" stands for stdin.
    node, parent
        The two columns, by name or by number from 1. By default those that make a tree, usual names first.
    root
        The root, or a list with one for each tree. With it, the rows are edges in either direction.
    missing
        Further values that mean no parent, such as the id of a reach outside the basin.
    outside_parents
        Whether a parent without a row becomes a root, as for infectors from outside a line list. Otherwise it is an
        error. Such roots come after the other nodes, and have no values.
    **options
        `header`, `delimiter`, `decimal`, `encoding` and `sheet`, as in `read_network`.

    Returns
    -------
    Tree
        It keeps the table's other columns, or Newick's "length", for `walk` to add up.

    Notes
    -----
    It takes time linear in the size of the file, apart from sorting the labels.

    Examples
    --------
    >>> read_tree("examples/river.csv")
    <Tree: 6 nodes, 1 root>
    """
    if outside_parents and root is not None:
        raise InputError(
            f"{option('outside_parents')} is for a table of parents, and {option('root')} for one of edges"
        )
    with open_source(path, options) as source:
        is_nexus = source.head.lstrip().upper().startswith("#NEXUS")
        if is_nexus or re.match(_NEWICK, source.head):
            if node is not None or parent is not None or root is not None:
                arguments = f"{option('node')}, {option('parent')} and {option('root')}"
                raise InputError(f"{arguments} do not apply to Newick, which is rooted", source.name)
            if outside_parents:
                raise InputError(f"{option('outside_parents')} does not apply to Newick, which is rooted", source.name)
            text = source.text.read()
            frame = read_nexus(text, source.name) if is_nexus else read_newick(text, source.name, {})
        else:
            if re.match(_NCBI_DUMP, source.head):
                source.options |= {"delimiter": "|", "header": False}
            usual = (*NODE_NAMES, *PARENT_NAMES, *SOURCE_NAMES, *TARGET_NAMES)
            frame = open_table(source, Expected(usual, (node, parent))).frame()
    if not len(frame.column(0)):
        raise InputError("the file holds no nodes", source.name)
    if root is None:
        tree = Tree.from_parents(frame, node=node, parent=parent, missing=missing, outside_parents=outside_parents)
    else:
        tree = Tree.from_edges(frame, root, node=node, parent=parent)
    if len(tree) > 1 and (tree.parents < 0).all():
        frame.origin.notify(f"no node has a parent; {option('node')} and {option('parent')} choose other columns")
    report_lookalikes(record_of(tree).labels, frame.origin)
    return tree


def read_arrivals(
    path: FilePath, tree: Tree, main: TableOptions, *, at: ColumnName | None, weight: ColumnName | None
) -> NodeList:
    """Read a file that lists nodes of a tree, perhaps with weights.

    The nodes come from the column `at` and the weights from `weight`, or else from columns with the usual names.
    `main` holds the options of the tree's own file, of which only the decimal mark and the encoding apply here.
    """
    # The heading of the tree's own nodes is the likeliest, unless it is just a column's number.
    heading = record_of(tree).node_column
    wanted = Wanted(
        node_names=_ARRIVAL_NAMES if heading.isdecimal() else (name_key(heading), *_ARRIVAL_NAMES),
        value_names=_WEIGHT_NAMES,
        node=at,
        value=weight,
        advice=f"{option('at')} and {option('weight')} choose the columns",
    )
    return read_node_list(path, record_of(tree).labels, wanted, main)
