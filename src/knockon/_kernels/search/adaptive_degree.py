"""The order of adaptive degree: take the highest degree, remove that node from the network, and repeat."""

import cython
from cython.cimports.knockon._kernels._c import ConstDoubles, ConstI32s, ConstI64s, I32s, I64s
from cython.cimports.knockon._kernels.search.winner_tree import WinnerTree

from knockon._kernels.protocols import CSR

_TRACE = cython.declare(cython.double, 1e-6)  # of an edge, which keeps a node without any in the running


def fill_by_adaptive_degree(incoming: CSR, degrees: I64s, favour: ConstDoubles, order: I32s) -> None:
    """Fill `order` by each node's outgoing `degrees` times its favour. Enough nodes must have a favour above 0.

    The degrees are used up. Each edge into a node that is taken costs a step in a winner tree.
    """
    offsets: ConstI64s = incoming.offsets
    tellers: ConstI32s = incoming.neighbours
    tree: WinnerTree = WinnerTree(len(degrees))
    with cython.nogil:
        for node in range(len(degrees)):
            tree.enter(node, (degrees[node] + _TRACE) * favour[node])
        for at in range(len(order)):
            order[at] = tree.winner()
            degrees[order[at]] = -1
            tree.enter(order[at], 0)
            for edge in range(offsets[order[at]], offsets[order[at] + 1]):
                teller = tellers[edge]
                if degrees[teller] > 0:
                    degrees[teller] -= 1
                    tree.enter(teller, (degrees[teller] + _TRACE) * favour[teller])
