"""The base of every model's kernel: it starts each run and tallies it. runs.pxd declares the C types."""

import cython
from cython.cimports.knockon._kernels._c import ConstI32s, ConstI64s, I32s, I64s, U8s, below, draw, i32, i64, u64

from knockon._kernels import buffers
from knockon._kernels.protocols import Setting, Tally

NO_DEADLINE = 2**31 - 1
_SPARE_POINTS = cython.declare(i64, 1 << 15)  # points of adoption curves that are gathered before Python takes them


class Runs:
    """Numbered runs of one model, on one thread. A run's result depends only on the key and on its number.

    A model supplies `cascade`. It finds the seeds in `believers[:seeds]`, and appends those whom they reach by the
    `deadline`. `rounds` is aligned with `believers`, and both have a spare entry at the end. A node that is not open is
    a seed or is blocked, and must not be appended. A key must settle every node's and edge's luck whoever the seeds
    are, so that choices can be compared on common random numbers.
    """

    def __init__(self, nodes: int, setting: Setting, deadline: int | None) -> None:
        self.believers: I32s = buffers.int32s(nodes + 1)
        self.rounds: I32s = buffers.int32s(nodes + 1)
        self.is_open: U8s = bytearray(b"\1") * nodes
        self.new_by_round: I32s = buffers.int32s(nodes + 1)
        self.points: I64s = buffers.int64s(nodes + 1 + _SPARE_POINTS)
        self.eligible = setting.eligible
        self.deadline = NO_DEADLINE if deadline is None else min(deadline, NO_DEADLINE)
        self.key = setting.key
        self.seeds = 0
        for node in setting.seeds.tolist():
            self.add_seed(node)
        self.fixed_seeds = self.seeds
        for node in setting.blocked.tolist():
            self.is_open[node] = False
        self.random_seeds = setting.random_seeds

    def cascade(self, key: u64) -> i64:
        """Run one cascade with the random numbers of this key, and return how many believe."""
        with cython.gil:
            raise NotImplementedError

    def run(self, first: i64, last: i64, tally: Tally) -> None:
        """Add the runs first..last - 1 to the tally. Each costs what its cascade does."""
        reached: I64s = tally.reached
        round_sums: I64s = tally.round_sums
        sizes: I64s = tally.sizes
        new_sums: I64s = tally.new_sums
        traced_runs: i64 = tally.curves.most_runs
        points: i64 = 0
        number: i64
        size: i64
        at: i64
        key: u64
        with cython.nogil:
            for number in range(first, last):
                key = draw(self.key, number)
                self._draw_seeds(~key, self.random_seeds)
                size = self.cascade(key)
                sizes[size] += 1
                for at in range(size):
                    reached[self.believers[at]] += 1
                    round_sums[self.believers[at]] += self.rounds[at]
                    self.new_by_round[self.rounds[at]] += 1
                points = self._add_curve(size, new_sums, points, number < traced_runs)
                self.drop_added_seeds()
                if points > _SPARE_POINTS or (points and number == last - 1):
                    with cython.gil:
                        tally.curves.add_points(self.points, points)
                    points = 0

    def score(
        self, choices: ConstI32s, width: i64, blocking: cython.bint, values: ConstI64s, first: i64, out: I64s
    ) -> None:
        """Fill `out` with the total value of the believers in each run from number `first`.

        `choices` holds a row of `width` further seeds, or blockers, for each run; or one row for all. A row's nodes
        are distinct and open, and -1 stands for nobody.
        """
        stride: i64 = width if len(choices) > width else 0
        run: i64
        at: i64
        size: i64
        node: i32
        with cython.nogil:
            for run in range(len(out)):
                for at in range(run * stride, run * stride + width):
                    node = choices[at]
                    if node >= 0 and blocking:
                        self.is_open[node] = False
                    elif node >= 0:
                        self.add_seed(node)
                size = self.cascade(draw(self.key, first + run))
                out[run] = 0
                for at in range(size):
                    out[run] += values[self.believers[at]]
                for at in range(run * stride, run * stride + width):
                    if choices[at] >= 0:
                        self.is_open[choices[at]] = True
                self.seeds = self.fixed_seeds

    def add_seed(self, node: i32) -> int:
        self.is_open[node] = False
        self.believers[self.seeds] = node
        self.rounds[self.seeds] = 0
        self.seeds += 1
        return 0

    def drop_added_seeds(self) -> int:
        while self.seeds > self.fixed_seeds:
            self.seeds -= 1
            self.is_open[self.believers[self.seeds]] = True
        return 0

    def _draw_seeds(self, key: u64, count: i64) -> int:
        draws: u64 = 0
        node: i32
        while self.seeds < self.fixed_seeds + count:
            node = self.eligible[below(draw(key, draws), len(self.eligible))]
            draws += 1
            if self.is_open[node]:
                self.add_seed(node)
        return 0

    def _add_curve(self, size: i64, new_sums: I64s, points: i64, is_traced: cython.bint) -> i64:
        """Move a run's new believers to `new_sums` and, if it is traced, append its curve to the first `points`.

        A point is round << 32 | believers so far << 1 | whether the run ends here. Returns how many there now are.
        """
        total: i64 = 0
        current: i64 = 0
        while True:
            total += self.new_by_round[current]
            new_sums[current] += self.new_by_round[current]
            self.new_by_round[current] = 0
            self.points[points] = current << 32 | total << 1 | (total == size)
            points += is_traced
            if total == size:
                return points
            current += 1


class LiveEdgeRuns(Runs):
    """A model in which chance makes some edges live, and the believers are those whom live edges lead to."""

    def append_live(self, node: i32, key: u64, out: I32s, tail: i64) -> i64:
        """Append the targets of a node's live edges to out[:tail], and return the new length.

        `out` has room for all of the node's neighbours, and one more.
        """
        with cython.gil:
            raise NotImplementedError
