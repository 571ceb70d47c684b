"""Swapping one chosen node for another, by the heat-bath rule: each option is taken with its Boltzmann odds."""

import cython
from cython.cimports.knockon._kernels._c import ConstI32s, ConstU8s, I32s, i32, i64, u64
from cython.cimports.knockon._kernels._random import below, draw, log, uniform
from cython.cimports.knockon._kernels.oracles.scorer import Scorer

from knockon._kernels import buffers
from knockon._kernels.protocols import CSR

_RIVALS = cython.declare(i64, 16)  # drawn for each swap; releasing a node is dear, so it should face several
_DRAW_WORK = cython.declare(i64, 8)  # drawing a rival takes about as long as this many edges


class Swapper:
    """Changes `chosen`, which the scorer has chosen, and copies the highest-scoring choice so far to `best`.

    `pool` holds the nodes that may be chosen, the most promising first. A search ends early once stop[0] is set.
    """

    def __init__(
        self, scorer: Scorer, outgoing: CSR, pool: ConstI32s, chosen: I32s, best: I32s, stop: ConstU8s
    ) -> None:
        self.scorer = scorer
        self.offsets = outgoing.offsets
        self.targets = outgoing.neighbours
        self.pool = pool
        self.is_in_pool = buffers.raw(len(self.offsets))
        for at in range(len(pool)):
            self.is_in_pool[pool[at]] = True
        self.chosen = chosen
        self.best = best
        self.stop = stop
        self.draws = 0
        self._keep_as_best()

    def swap(self, temperature: cython.double, goal: i64, work: i64, key: u64) -> None:
        """Make swaps for about `work`, or until the record reaches the goal."""
        self.key = key
        with cython.nogil:
            while self.scorer.work < work and self.record < goal and not self.stop[0]:
                self._swap_one(below(self._word(), len(self.chosen)), temperature)
                if self.scorer.score > self.record:
                    self._keep_as_best()

    def _swap_one(self, slot: i64, temperature: cython.double) -> None:
        """Replace chosen[slot] by one of some random rivals, or keep it. Higher scores have the better odds."""
        holder: i32 = self.chosen[slot]
        winner: i32 = holder
        top_merit: cython.double = self._merit(temperature)
        self.scorer.release(holder)
        for _ in range(_RIVALS):
            rival = self._rival()
            self.scorer.work += _DRAW_WORK
            if rival != holder and self.is_in_pool[rival] and self.scorer.would_matter(rival) and not self.stop[0]:
                self.scorer.choose(rival)
                merit = self._merit(temperature)
                if merit > top_merit:
                    top_merit = merit
                    winner = rival
                self.scorer.release(rival)
        self.scorer.choose(winner)
        self.chosen[slot] = winner

    def _merit(self, temperature: cython.double) -> cython.double:
        """Return the score with Gumbel noise. Taking the highest of such merits is a draw with Boltzmann odds."""
        return self.scorer.score - temperature * log(-log(uniform(self._word())))

    def _rival(self) -> i32:
        """Draw a node to try. With equal odds it is any of the pool, one near its front, or one near a chosen node."""
        way: i64 = below(self._word(), 3)
        place: cython.double = uniform(self._word())
        if way == 0:
            return self.pool[cython.cast(i64, len(self.pool) * place)]
        if way == 1:
            return self.pool[cython.cast(i64, len(self.pool) * place * place * place)]
        node = self._neighbour(self.chosen[cython.cast(i64, len(self.chosen) * place)])
        return self._neighbour(node) if self._word() & 1 else node

    def _neighbour(self, node: i32) -> i32:
        """Return a random node that this one influences, or itself if there is none."""
        first: i64 = self.offsets[node]
        degree: i64 = self.offsets[node + 1] - first
        return self.targets[first + below(self._word(), degree)] if degree else node

    def _word(self) -> u64:
        """Draw the next 64 random bits."""
        self.draws += 1
        return draw(self.key, self.draws)

    def _keep_as_best(self) -> None:
        self.record = self.scorer.score
        for slot in range(len(self.chosen)):
            self.best[slot] = self.chosen[slot]
