"""The node with the highest score, while scores change."""

import cython
from cython.cimports.knockon._kernels._c import i32, i64

from knockon._kernels import buffers


class WinnerTree:
    """A binary tree in which each entry is the higher of the two below it. Only a score above 0 takes part.

    Most changes stop after a level or two, which makes it quicker than a heap.
    """

    def __init__(self, nodes: int) -> None:
        self.leaves = 1 << nodes.bit_length()
        self.best = buffers.doubles(2 * self.leaves)

    def enter(self, node: i64, score: cython.double) -> None:
        """Set a node's score, and update the maxima above it. A score of 0 takes the node out."""
        at: i64 = self.leaves + node
        while at and self.best[at] != score:
            self.best[at] = score
            score = max(score, self.best[at ^ 1])
            at >>= 1

    def winner(self) -> i32:
        """Return the node with the highest score, or the first of equals, or -1 if no score is above 0."""
        at: i64 = 1
        if self.best[1] <= 0:
            return -1
        while at < self.leaves:
            at = 2 * at + (self.best[2 * at + 1] > self.best[2 * at])
        return at - self.leaves
