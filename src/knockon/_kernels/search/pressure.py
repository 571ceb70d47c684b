"""Seeds that reach everyone, chosen greedily by the pressure that each would put on those who still doubt."""

import cython
from cython.cimports.knockon._kernels._c import ConstDoubles, I32s, I64s, i32, i64
from cython.cimports.knockon._kernels.metered import Metered
from cython.cimports.knockon._kernels.oracles._roles import NODE_WORK
from cython.cimports.knockon._kernels.search.winner_tree import WinnerTree

from knockon._kernels import buffers
from knockon._kernels.protocols import Links

_TOLERANCE = cython.declare(cython.double, 0.1)  # a smaller change of a stake is not passed on, which spares hubs
_LEAST_SCORE = cython.declare(cython.double, 1e-9)  # so that rounding puts nobody out of the tournament


class Greedy(Metered):
    """Chooses seeds one by one until everyone believes, each time the doubter with the highest score.

    A doubter's deficit is the support that it still needs. Its stake is the number of doubters that it influences,
    divided by its deficit.

    A node's score is its own deficit times `own_weight`, plus the stakes of the doubters that it influences, all times
    its `favour`: some noise over its cost, or 0 for one who may not be chosen. `per_weight` turns each node's support
    into a number of neighbours. `work` counts the links visited.
    """

    def __init__(self, links: Links, per_weight: ConstDoubles) -> None:
        nodes: i64 = len(per_weight)
        super().__init__()
        self.offsets = links.offsets
        self.neighbours = links.neighbours
        self.gives = links.gives
        self.gets = links.gets
        self.per_weight = per_weight
        self.listeners = buffers.int32s(nodes)
        self.stakes = buffers.doubles(nodes)
        self.pressures = buffers.doubles(nodes)
        self.queue = buffers.int32s(nodes)
        self.touched = buffers.int32s(nodes + 1)
        self.touched_count = 0
        self.is_touched = buffers.raw(nodes)
        self.tournament = WinnerTree(nodes)

    def start(self, deficits: I64s, own_weight: cython.double, favour: ConstDoubles) -> None:
        """Begin a new choice of seeds, which will lower these deficits. Any earlier choice must have run to its end.

        `own_weight` is how much a node's own deficit counts in its score. `favour` multiplies each score, and is 0 for
        a node that may not be chosen.
        """
        self.deficits = deficits
        self.own_weight = own_weight
        self.favour = favour
        self.is_done = False
        with cython.nogil:
            for node in range(len(deficits)):
                self.listeners[node] = 0
                self.pressures[node] = 0
                if deficits[node] > 0:
                    self._touch(node)
                    self.work += self.offsets[node + 1] - self.offsets[node]
                    for link in range(self.offsets[node], self.offsets[node + 1]):
                        self.listeners[node] += (self.gives[link] > 0) & (deficits[self.neighbours[link]] > 0)

    def choose(self, seeds: I32s, count: i64, work: i64) -> int:
        """Append to seeds[:count] until everyone believes or `work` is reached, and return the new count."""
        with cython.nogil:
            while True:
                self._pass_on_stakes()
                node = self.tournament.winner()
                if node < 0:
                    self.is_done = True
                    break
                seeds[count] = node
                count += 1
                self._flood(node)
                if self.work >= work:
                    break
        return count

    def _flood(self, seed: i32) -> None:
        """Make a node a seed and spread the rumour from it, lowering deficits and listing the nodes that it affects."""
        tail: i64 = 1
        self.queue[0] = seed
        self.deficits[seed] = 0
        self._touch(seed)
        while tail:
            tail -= 1
            node = self.queue[tail]
            self.work += self.offsets[node + 1] - self.offsets[node]
            for link in range(self.offsets[node], self.offsets[node + 1]):
                other = self.neighbours[link]
                if self.deficits[other] > 0:
                    self._touch(other)
                    self.listeners[other] -= self.gets[link] > 0
                    self.deficits[other] -= self.gives[link]
                    self.queue[tail] = other
                    tail += self.deficits[other] <= 0

    def _pass_on_stakes(self) -> None:
        """Bring the stakes of the touched nodes up to date, and then the scores that these enter into."""
        for at in range(self.touched_count):
            node = self.touched[at]
            stake = 0.0
            if self.deficits[node] > 0:
                stake = self.listeners[node] / max(self.deficits[node], 1 / self.per_weight[node])
            change = stake - self.stakes[node]
            if abs(change) > _TOLERANCE * stake:
                self.stakes[node] = stake
                self.work += self.offsets[node + 1] - self.offsets[node]
                for link in range(self.offsets[node], self.offsets[node + 1]):
                    self.pressures[self.neighbours[link]] += self.gets[link] * change
                    self._touch(self.neighbours[link])
        for at in range(self.touched_count):
            self.is_touched[self.touched[at]] = False
            self._enter(self.touched[at])
        self.work += NODE_WORK * self.touched_count
        self.touched_count = 0

    def _enter(self, node: i32) -> None:
        """Update a node's score in the contest to be the next seed. A believer scores 0, and so takes no part."""
        score: cython.double = self.own_weight * self.deficits[node] * self.per_weight[node] + self.pressures[node]
        self.tournament.enter(node, max(score, _LEAST_SCORE) * self.favour[node] if self.deficits[node] > 0 else 0)

    def _touch(self, node: i64) -> None:
        """List a node among those whose stake and score need updating, unless it is listed already."""
        self.touched[self.touched_count] = node  # always written, and kept only if it is new
        self.touched_count += 1 - self.is_touched[node]
        self.is_touched[node] = True
