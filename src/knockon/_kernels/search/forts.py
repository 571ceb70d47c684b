"""Growing cheap forts. A fort is a set of doubters who would go on doubting even if all others believed."""

import cython
from cython.cimports.knockon._kernels._c import ConstDoubles, ConstI32s, ConstI64s, I32s, I64s, i32, i64, u64
from cython.cimports.knockon._kernels._random import draw, uniform
from cython.cimports.knockon._kernels.metered import Metered

from knockon._kernels import buffers
from knockon._kernels.protocols import Links


class Grower(Metered):
    """Grows cheap forts: sets of nodes that would go on doubting even if all the others believed.

    A member is held once the weight on it from other members reaches `wanted`, and is loose until then. A set is a fort
    when all its members are held. A node that wants 0 or less can be in no fort.

    A fort has at most `most_members`. `per_weight` turns a node's support into a number of neighbours. `work` counts
    the links visited.
    """

    def __init__(self, links: Links, per_weight: ConstDoubles, most_members: i64) -> None:
        nodes: i64 = len(per_weight)
        super().__init__()
        self.offsets = links.offsets
        self.neighbours = links.neighbours
        self.gives = links.gives
        self.gets = links.gets
        self.per_weight = per_weight
        self.most_members = most_members
        self.members = buffers.int32s(most_members)
        self.size = 0
        self.leavers = buffers.int32s(most_members)
        self.is_member = buffers.raw(nodes)
        self.inner = buffers.int64s(nodes)
        self.holds = buffers.int32s(nodes)

    def aim(self, wanted: ConstI64s, prices: ConstDoubles, size_price: cython.double, key: u64) -> None:
        """Set the weight that holds each node, the prices and the random key for the forts to be grown next.

        Each member costs its own price plus `size_price`, and the search tries to keep the total low.
        """
        self.wanted = wanted
        self.prices = prices
        self.size_price = size_price
        self.key = key

    def grow(self, roots: ConstI32s, limit: cython.double, work: i64, out: I32s, starts: I64s) -> tuple[int, int]:
        """Grow a fort from each root, and keep those whose prices total less than `limit`, while there is room.

        Fort f is out[starts[f]:starts[f + 1]]. Returns their number, and how many roots were tried within `work`.
        """
        forts: i64 = 0
        tried: i64 = 0
        with cython.nogil:
            starts[0] = 0
            while tried < len(roots) and self.work < work and starts[forts] + self.most_members <= len(out):
                self.key = draw(self.key, 1)
                if self._grow(roots[tried], 2 * limit):  # trimming often halves the price
                    self._trim()
                    end = starts[forts]
                    price = 0.0
                    for at in range(self.size):
                        if self.is_member[self.members[at]]:
                            out[end] = self.members[at]
                            end += 1
                            price += self.prices[self.members[at]]
                    if price < limit:
                        forts += 1
                        starts[forts] = end
                self._clear()
                tried += 1
        return forts, tried

    def _grow(self, root: i32, limit: cython.double) -> cython.bint:
        """Grow a fort from `root`, adding neighbours until each member has enough weight from the others.

        Returns False if no neighbour is left, or if the set grows too large or dearer than `limit`.
        """
        price: cython.double = self.prices[root]
        at: i64 = 0
        self._add(root)
        while at < self.size:
            if self.inner[self.members[at]] >= self.wanted[self.members[at]]:
                at += 1
                continue
            node = self._best_neighbour(self.members[at])
            if node < 0 or self.size == self.most_members or price > limit:
                return False
            price += self.prices[node]
            self._add(node)
        return True

    def _best_neighbour(self, member: i32) -> i32:
        """Choose the neighbour to add to the fort for a member that lacks weight, or return -1 if there is none.

        It is the cheapest for each member that it helps to hold, counting those that it would bring in too, with some
        noise.
        """
        best: i32 = -1
        lowest: cython.double = 0
        self.work += self.offsets[member + 1] - self.offsets[member]
        for link in range(self.offsets[member], self.offsets[member + 1]):
            node = self.neighbours[link]
            if self.gets[link] and self.wanted[node] > 0 and not self.is_member[node]:
                brought = max(self.wanted[node] - self.inner[node], 0) * self.per_weight[node]
                cost = (self.prices[node] + self.size_price * (0.5 + brought)) / self.holds[node]
                cost *= 1 + 0.5 * uniform(draw(self.key, node))
                if best < 0 or cost < lowest:
                    best = node
                    lowest = cost
        return best

    def _add(self, node: i32) -> None:
        """Add a node to the fort, and update the weight that members put on its neighbours, and whom that holds."""
        self.members[self.size] = node
        self.size += 1
        self.is_member[node] = True
        if self.inner[node] < self.wanted[node]:
            self._count_holds(node, 1)
        self.work += self.offsets[node + 1] - self.offsets[node]
        for link in range(self.offsets[node], self.offsets[node + 1]):
            other = self.neighbours[link]
            was_loose: cython.bint = self.is_member[other] != 0 and self.inner[other] < self.wanted[other]
            self.inner[other] += self.gives[link]
            if was_loose and self.inner[other] >= self.wanted[other]:
                self._count_holds(other, -1)

    def _count_holds(self, member: i32, step: i32) -> None:
        """Add `step` to `holds` for each node that influences this member.

        `holds` counts, for each node, the members that still lack weight and would get some from it.
        """
        self.work += self.offsets[member + 1] - self.offsets[member]
        for link in range(self.offsets[member], self.offsets[member + 1]):
            self.holds[self.neighbours[link]] += step * (self.gets[link] > 0)

    def _trim(self) -> None:
        """Shrink the fort, by trying to drop each member from the dearest down.

        All who then lack weight go with it. The drop is undone if nobody would be left.
        """
        left: i64 = self.size
        for at in range(1, self.size):
            node = self.members[at]
            place = at
            while place and self.prices[self.members[place - 1]] <= self.prices[node]:
                self.members[place] = self.members[place - 1]
                place -= 1
            self.members[place] = node
        for at in range(self.size):
            if self.is_member[self.members[at]]:
                count = self._drop(self.members[at])
                if count < left:
                    left -= count
                    continue
                for place in range(count):
                    self.is_member[self.leavers[place]] = True
                    self._shift_weight(self.leavers[place], 1)

    def _drop(self, node: i32) -> i64:
        """Remove a member, and in turn all who then lack weight. List them in `leavers`, and return their number."""
        head: i64 = 0
        tail: i64 = 1
        self.leavers[0] = node
        self.is_member[node] = False
        while head < tail:
            node = self.leavers[head]
            head += 1
            self.work += self.offsets[node + 1] - self.offsets[node]
            for link in range(self.offsets[node], self.offsets[node + 1]):
                other = self.neighbours[link]
                self.inner[other] -= self.gives[link]
                if self.is_member[other] and self.inner[other] < self.wanted[other]:
                    self.is_member[other] = False
                    self.leavers[tail] = other
                    tail += 1
        return tail

    def _shift_weight(self, node: i32, sign: i64) -> None:
        """Add a node's weight to what its neighbours get from the fort, or take it away if `sign` is -1."""
        self.work += self.offsets[node + 1] - self.offsets[node]
        for link in range(self.offsets[node], self.offsets[node + 1]):
            self.inner[self.neighbours[link]] += sign * self.gives[link]

    def _clear(self) -> None:
        """Empty the fort, and reset the counts of its members' neighbours for the next one."""
        for at in range(self.size):
            self.is_member[self.members[at]] = False
            self.work += self.offsets[self.members[at] + 1] - self.offsets[self.members[at]]
            for link in range(self.offsets[self.members[at]], self.offsets[self.members[at] + 1]):
                self.inner[self.neighbours[link]] = 0
                self.holds[self.neighbours[link]] = 0
        self.size = 0
