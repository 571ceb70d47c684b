"""A rooted forest over ids, as the forest kernels take it."""

from functools import cached_property
from typing import NamedTuple

import numpy as np

from knockon._data.arrays import Ids, frozen
from knockon._kernels.trees import forest


class Layout(NamedTuple):
    """Each node's place in preorder, and the size of its subtree, which takes the places from there on."""

    starts: Ids
    sizes: Ids


class Forest:
    """A forest stored as each node's parent, with -1 for a root. `order` lists every node before its parent."""

    def __init__(self, parents: Ids, order: Ids) -> None:
        self.parents = frozen(parents)
        self.order = frozen(order[: len(parents)])

    @cached_property
    def layout(self) -> Layout:
        starts, sizes = np.empty((2, len(self.parents)), np.int32)
        forest.lay_out(self.parents, self.order, starts, sizes)
        return Layout(frozen(starts), frozen(sizes))

    def path(self, node: int) -> list[int]:
        """Return the nodes from the root down to this one."""
        nodes = [node]
        while self.parents[nodes[-1]] >= 0:
            nodes.append(int(self.parents[nodes[-1]]))
        return nodes[::-1]


def rooted(ends: Ids, roots: Ids, nodes: int) -> Forest | None:
    """Build a forest from undirected edges and its roots.

    Return None unless the edges form trees with one root each.
    """
    parents = np.empty(nodes, np.int32)
    order = np.empty(nodes + 1, np.int32)  # the kernel needs a spare entry
    is_forest = forest.root_edges(ends.ravel(), roots, parents, order)
    return Forest(parents, order) if is_forest else None
