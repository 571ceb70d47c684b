"""Counting the reverse-reachable sets that some seeds meet."""

import cython
from cython.cimports.knockon._kernels._c import i32, i64, u8
from cython.cimports.knockon._kernels.oracles._roles import FREE, NODE_WORK
from cython.cimports.knockon._kernels.oracles.scorer import Scorer

from knockon._kernels import buffers
from knockon._kernels.protocols import Sets


class Coverage(Scorer):
    """Scores seeds by the number of sets that they meet. Every free node's gain is kept ready."""

    def __init__(self, sample: Sets) -> None:
        super().__init__(len(sample.alone), None)
        self.set_starts = sample.set_starts
        self.members = sample.members
        self.node_starts = sample.node_starts
        self.sets = sample.sets
        self.alone = sample.alone
        self.weights = sample.weights
        self.gains = buffers.int64s(len(self.alone))
        self.chosen_members = buffers.int32s(len(self.set_starts) - 1)
        self.score = sample.met
        for node in range(len(self.alone)):
            self.gains[node] = self.alone[node]
            for at in range(self.node_starts[node], self.node_starts[node + 1]):
                self.gains[node] += self._weight(self.sets[at])

    def would_matter(self, node: i32) -> cython.bint:
        return self.roles[node] == FREE and self.gains[node] > 0

    def change(self, node: i32) -> i64:
        """Return a free node's gain or, for a chosen node, minus the weight of the sets that only it meets."""
        loss: i64 = self.alone[node]
        if self.roles[node] == FREE:
            return self.gains[node]
        for at in range(self.node_starts[node], self.node_starts[node + 1]):
            loss += self._weight(self.sets[at]) * (self.chosen_members[self.sets[at]] == 1)
        return -loss

    def assign(self, node: i32, role: u8) -> None:
        """Choose or release a node, and update the score and the gains of all who share a set with it."""
        sign: i64 = -1 if role == FREE else 1
        self.roles[node] = role
        self.score += sign * self.alone[node]
        for at in range(self.node_starts[node], self.node_starts[node + 1]):
            one_set = self.sets[at]
            self.chosen_members[one_set] += sign
            self.work += NODE_WORK
            if self.chosen_members[one_set] == (role != FREE):  # it was the first to meet the set, or the last
                weight = sign * self._weight(one_set)
                self.score += weight
                self.work += self.set_starts[one_set + 1] - self.set_starts[one_set]
                for member in range(self.set_starts[one_set], self.set_starts[one_set + 1]):
                    self.gains[self.members[member]] -= weight

    def _weight(self, one_set: i32) -> i64:
        return self.weights[one_set] if len(self.weights) else 1
