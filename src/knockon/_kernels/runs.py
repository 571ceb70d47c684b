"""The base of every model's kernel: it starts each run and tallies it. runs.pxd declares the C types."""

import cython
from cython.cimports.knockon._kernels._c import I32s, I64s, U8s, below, draw, i32, i64, u64

from knockon._kernels import buffers
from knockon._kernels.protocols import Setting, Tally


class Runs:
    """Numbered runs of one model, on one thread. A run's result depends only on the key and on its number.

    A model supplies `cascade`. It finds the seeds in `believers[:seeds]`, and appends those whom they reach.
    `rounds` is aligned with `believers`, and both have a spare entry at the end. A node that is not
    open is a seed or is blocked, and must not be appended.
    """

    def __init__(self, nodes: int, setting: Setting) -> None:
        self.believers: I32s = buffers.int32s(nodes + 1)
        self.rounds: I32s = buffers.int32s(nodes + 1)
        self.is_open: U8s = bytearray(b"\1") * nodes
        self.eligible = setting.eligible
        self.fixed_seeds = len(setting.seeds)
        self.seeds = self.fixed_seeds + setting.random_seeds
        self.key = setting.key
        for at, node in enumerate(setting.seeds.tolist()):
            self.believers[at] = node
            self.is_open[node] = False
        for node in setting.blocked.tolist():
            self.is_open[node] = False

    def cascade(self, key: u64) -> i64:
        """Run one cascade with the random numbers of this key, and return how many believe."""
        with cython.gil:
            raise NotImplementedError

    def run(self, first: i64, last: i64, tally: Tally) -> None:
        """Add the runs first..last - 1 to the tally. Each costs what its cascade does."""
        reached: I64s = tally.reached
        round_sums: I64s = tally.round_sums
        sizes: I64s = tally.sizes
        number: i64
        size: i64
        at: i64
        key: u64
        with cython.nogil:
            for number in range(first, last):
                key = draw(self.key, number)
                self._draw_seeds(key)
                size = self.cascade(key)
                sizes[size] += 1
                for at in range(size):
                    reached[self.believers[at]] += 1
                    round_sums[self.believers[at]] += self.rounds[at]
                for at in range(self.fixed_seeds, self.seeds):
                    self.is_open[self.believers[at]] = True

    def _draw_seeds(self, key: u64) -> int:
        count: i64 = self.fixed_seeds
        draws: u64 = 0
        node: i32
        while count < self.seeds:
            node = self.eligible[below(draw(key, draws), len(self.eligible))]
            draws += 1
            if self.is_open[node]:
                self.is_open[node] = False
                self.believers[count] = node
                count += 1
        return 0
