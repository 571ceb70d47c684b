"""Settling a network's nodes one by one, for a set of seeds that reaches everyone.

A node is settled as early if it will believe before all the open nodes, and as late if it will believe after them.
Cordasco, Gargano, Mecchia, Rescigno and Vaccaro, "Discovering small target sets in social networks", Algorithmica 2018.
"""

import cython
from cython.cimports.knockon._kernels._c import ConstDoubles, I32s, I64s, U8s, i32, i64
from cython.cimports.knockon._kernels.search.winner_tree import WinnerTree

from knockon._kernels import buffers
from knockon._kernels.protocols import Links


class Peeler:
    """Finds seeds that reach everyone, by settling the nodes one by one as believing early or late.

    It lowers `deficits`, the support that each node still needs, as nodes are settled early. It clears `is_open` for
    each settled node, and appends to `seeds`.
    """

    def __init__(self, links: Links, deficits: I64s, is_open: U8s, seeds: I32s) -> None:
        nodes: i64 = len(deficits)
        self.offsets = links.offsets
        self.neighbours = links.neighbours
        self.gives = links.gives
        self.gets = links.gets
        self.deficits = deficits
        self.is_open = is_open
        self.seeds = seeds
        self.seed_count = 0
        self.available = buffers.int64s(nodes)
        self.listeners = buffers.int32s(nodes)
        self.listeners_support = buffers.int64s(nodes)
        self.pending = buffers.int32s(nodes)
        self.pending_count = 0
        self.is_pending = buffers.raw(nodes)
        with cython.nogil:
            for node in range(nodes):
                self._mark(node)
                for link in range(self.offsets[node], self.offsets[node + 1]):
                    self.available[node] += self.gets[link]
                    if self.gives[link]:
                        self.listeners[node] += 1
                        self.listeners_support[node] += self.gets[link]

    def reduce(self) -> int:
        """Settle every node that can be settled without losing the optimum. Returns the number of seeds."""
        with cython.nogil:
            while self.pending_count:
                self._settle_if_plain(self._next_pending())
        return self.seed_count

    def peel(self, per_weight: ConstDoubles) -> int:
        """Settle every node. Where no safe rule applies, the one that needs most of the fewest neighbours is made late.

        `per_weight` turns each node's support into a number of neighbours. Returns the number of seeds.
        """
        tournament: WinnerTree = WinnerTree(len(self.deficits))
        with cython.nogil:
            while True:
                while self.pending_count:
                    node = self._next_pending()
                    self._settle_if_plain(node)
                    degree = self.available[node] * per_weight[node]
                    if self.is_open[node]:
                        tournament.enter(node, self.deficits[node] * per_weight[node] / (degree * (degree + 1)))
                    else:
                        tournament.enter(node, 0)
                node = tournament.winner()
                if node < 0:
                    break
                tournament.enter(node, 0)
                self._settle(node, False)
        return self.seed_count

    def _settle_if_plain(self, node: i32) -> None:
        """Settle a node if a rule that cannot lose the optimum applies to it.

        It is early if it needs no more support, and a seed if its open neighbours cannot give enough. It is late if it
        could be of no help to any open node.
        """
        deficit: i64 = self.deficits[node]
        waits_for_listeners: cython.bint = self.available[node] - self.listeners_support[node] < deficit
        if deficit <= 0:
            self._settle(node, True)
        elif deficit > self.available[node]:
            self.seeds[self.seed_count] = node
            self.seed_count += 1
            self._settle(node, True)
        # If it cannot believe before the one node that it influences, then that node would be the better seed.
        elif self.listeners[node] == 0 or (self.listeners[node] == 1 and waits_for_listeners):
            self._settle(node, False)

    def _settle(self, node: i32, is_early: cython.bint) -> None:
        """Take a node out of the open ones, and queue its neighbours. Only an early node lowers what they need."""
        self.is_open[node] = False
        for link in range(self.offsets[node], self.offsets[node + 1]):
            other = self.neighbours[link]
            if self.is_open[other]:
                self._mark(other)
                self.available[other] -= self.gives[link]
                if is_early:
                    self.deficits[other] -= self.gives[link]
                if self.gets[link]:
                    self.listeners[other] -= 1
                    self.listeners_support[other] -= self.gives[link]

    def _mark(self, node: i64) -> None:
        """Put a node on the stack of those to be examined, unless it is there already."""
        if not self.is_pending[node]:
            self.is_pending[node] = True
            self.pending[self.pending_count] = node
            self.pending_count += 1

    def _next_pending(self) -> i32:
        self.pending_count -= 1
        self.is_pending[self.pending[self.pending_count]] = False
        return self.pending[self.pending_count]
