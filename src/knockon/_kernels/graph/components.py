"""Connected components, by Rem's union-find with splicing (Patwary, Blair and Manne, SEA 2010)."""

import cython
from cython.cimports.knockon._kernels._c import ConstI32s, I32s


def label_components(sources: ConstI32s, targets: ConstI32s, edges: ConstI32s, labels: I32s) -> None:
    """Label each node with the lowest id in its connected component, using only the given edges.

    `edges` holds positions in `sources` and `targets`.
    """
    with cython.nogil:
        for node in range(len(labels)):
            labels[node] = node
        for at in range(len(edges)):
            node, other = sources[edges[at]], targets[edges[at]]
            while labels[node] != labels[other]:
                if labels[node] < labels[other]:
                    node, other = other, node
                parent = labels[node]
                labels[node] = labels[other]
                node = parent
        for node in range(len(labels)):
            labels[node] = labels[labels[node]]  # a parent is never the greater, so it has its label by now
