"""Scoring seeds by how far the groups fall short of their quotas."""

import cython
from cython.cimports.knockon._kernels._c import ConstI64s, i32, i64, u8
from cython.cimports.knockon._kernels.oracles.scorer import Scorer


class Quotas(Scorer):
    """Scores the seeds of `reach`, a scorer that tracks groups, and passes every change on to it.

    The score is `reward` times the total reach, less `penalty` times all that the groups lack of their `quotas`.
    A change costs what it does in `reach`, and a step for each group.
    """

    def __init__(self, reach: Scorer, quotas: ConstI64s, reward: i64, penalty: i64) -> None:
        super().__init__(0, None)
        self.roles = reach.roles
        self.reach = reach
        self.quotas = quotas
        self.reward = reward
        self.penalty = penalty
        self._rescore()

    def assign(self, node: i32, role: u8) -> None:
        self.reach.assign(node, role)
        self._rescore()

    def would_matter(self, node: i32) -> cython.bint:
        return self.reach.would_matter(node)

    def _rescore(self) -> None:
        """Set the score from the groups' reach, and take over the work that it took to find that."""
        shortfall: i64 = 0
        for group in range(len(self.quotas)):
            shortfall += max(self.quotas[group] - self.reach.group_scores[group], 0)
        self.score = self.reward * self.reach.score - self.penalty * shortfall
        self.work += self.reach.work + len(self.quotas)
        self.reach.work = 0
