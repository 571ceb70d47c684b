"""Tree files: a table of nodes and parents, a list of edges, or Newick."""

import re
from typing import Any, Unpack

from knockon._data.columns import ColumnName
from knockon._data.facade import record_of
from knockon._data.lookalikes import report_lookalikes
from knockon.errors import InputError
from knockon.files.options import FilePath, TableOptions, checked
from knockon.files.source import open_source
from knockon.files.tables import open_table
from knockon.files.tables.header import Expected
from knockon.networks.building.heading import SOURCE_NAMES, TARGET_NAMES
from knockon.trees.tree import NODE_NAMES, PARENT_NAMES, Tree

# A bracket opens the tree, and the first line does not close it with more to follow, as "(all),parent" would.
_NEWICK = r"(?:\s*+(?:\[[^\]]*+\]|#.*+\n))*+\s*+\((?![^(),\n]*\)[^\n;]*\n)"


def read_tree(
    path: FilePath,
    *,
    node: ColumnName | None = None,
    parent: ColumnName | None = None,
    root: Any = None,
    **options: Unpack[TableOptions],
) -> Tree:
    """Read a table of nodes and parents, Newick, or with `root` a list of edges. Labels are text.

    `header`, `delimiter`, `decimal`, `encoding` and `sheet` overrule what the content suggests.
    """
    options = checked(options)
    with open_source(path, options.get("encoding")) as source:
        if source.head.lstrip()[:6].upper() == "#NEXUS":
            raise InputError("NEXUS is not read; export the tree as Newick", source.name)
        if re.match(_NEWICK, source.head):
            from knockon.files.newick import read_newick

            if (node, parent, root) != (None, None, None):
                raise InputError("--node, --parent and --root do not apply to Newick, which is rooted", source.name)
            frame = read_newick(source)
        else:
            usual = (*NODE_NAMES, *PARENT_NAMES, *SOURCE_NAMES, *TARGET_NAMES)
            frame = open_table(source, Expected(usual, (node, parent)), options).frame()
    if not len(frame.column(0)):
        raise InputError("the file holds no nodes", source.name)
    if root is None:
        tree = Tree.from_parents(frame, node=node, parent=parent)
    else:
        tree = Tree.from_edges(frame, root, node=node, parent=parent)
    report_lookalikes(record_of(tree).labels, frame.origin)
    return tree
