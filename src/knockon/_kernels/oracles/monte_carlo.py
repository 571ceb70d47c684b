"""Scoring a choice under any model, by running the same numbered cascades again after each change."""

import cython
from cython.cimports.knockon._kernels._bits import trailing_zeros
from cython.cimports.knockon._kernels._c import ConstI32s, ConstI64s, I32s, i32, i64, u8, u64
from cython.cimports.knockon._kernels.diffusion.runs import Runs
from cython.cimports.knockon._kernels.oracles._roles import FREE
from cython.cimports.knockon._kernels.oracles.scorer import Scorer

from knockon._kernels import buffers


class MonteCarloScorer(Scorer):
    """Scores a choice by the believers' total value in the first `count` runs, or by minus that if it is `blocking`.

    To block a node changes only the runs in which it believes, so only those are made again to weigh it. Its `promise`
    is a rough guess at that weight: on average, the kth believer of a run leads on to one kth of it.
    """

    def __init__(
        self,
        runs: Runs,
        count: i64,
        values: ConstI64s,
        chosen: ConstI32s,
        blocking: bool,
        run_work: float,
        believer_work: float,
    ) -> None:
        super().__init__(len(values), chosen if blocking else None)
        self.runs = runs
        self.count = count
        self.values = values
        self.chosen = buffers.int32s(len(values) + 1)
        self.size = len(chosen)
        self.blocking = blocking
        self.run_work = run_work
        self.believer_work = believer_work
        self.promise = buffers.doubles(len(values))
        self.run_values = buffers.int64s(count)
        self.words = (count + 63) >> 6 if blocking else 0
        self.believes_in = buffers.uint64s(self.words * len(values))
        with cython.nogil:
            for at in range(len(chosen)):
                self.chosen[at] = chosen[at]
                self.roles[chosen[at]] = self.chosen_role
            self._rescore()

    def change(self, node: i32) -> i64:
        if self.roles[node] != FREE:
            return Scorer.change(self, node)
        self.chosen[self.size] = node
        return self._saving(node) if self.blocking else self._score_of(self.size + 1) - self.score

    def _saving(self, node: i32) -> i64:
        """Return the value that blocking this node would save. The caller has put it at chosen[size]."""
        saving: i64 = 0
        self.work += self.words
        for word in range(self.words):
            runs: u64 = self.believes_in[node * self.words + word]
            while runs:
                number: i64 = 64 * word + trailing_zeros(runs)
                saving += self.run_values[number] - self._value(self._run(self.size + 1, number))
                runs &= runs - 1
        return saving

    def assign(self, node: i32, role: u8) -> None:
        """Add a node to the chosen ones or take it out, and make all the runs again."""
        at: i64 = 0
        self.roles[node] = role
        if role == FREE:
            while self.chosen[at] != node:
                at += 1
            self.size -= 1
            self.chosen[at] = self.chosen[self.size]
        else:
            self.chosen[self.size] = node
            self.size += 1
        self._rescore()

    def _rescore(self) -> None:
        """Make all the runs with the chosen nodes, and note who believes in which."""
        self.score = 0
        self.believes_in[:] = 0  # type: ignore[call-overload]
        self.promise[:] = 0  # type: ignore[call-overload]
        self.work += len(self.believes_in) >> 3
        for number in range(self.count):
            believers = self._run(self.size, number)
            self.run_values[number] = self._value(believers)
            self.score += -self.run_values[number] if self.blocking else self.run_values[number]
            for at in range(believers if self.blocking else 0):
                word = self.runs.believers[at] * self.words + (number >> 6)
                self.believes_in[word] |= cython.cast(u64, 1) << (number & 63)
                self.promise[self.runs.believers[at]] += self.run_values[number] / (1.0 + at)

    def _score_of(self, size: i64) -> i64:
        """Return the score if the first so many of `chosen` were the seeds."""
        total: i64 = 0
        for number in range(self.count):
            total += self._value(self._run(size, number))
        return total

    def _run(self, size: i64, number: i64) -> i64:
        """Make one run with the first so many of `chosen`, and return how many believe."""
        believers: i64 = self.runs.run_with(self.chosen, 0, size, self.blocking, number)
        self.work += cython.cast(i64, 1 + self.run_work + self.believer_work * believers) + (size >> 1)
        return believers

    def _value(self, believers: i64) -> i64:
        """Return the total value of the last run's believers, given their number."""
        total: i64 = 0
        for at in range(believers):
            total += self.values[self.runs.believers[at]]
        return total

    def fill(self, order: I32s, goal: i64) -> int:
        """Add seeds as a Scorer does, but find their number by bisection, since each one would cost all the runs."""
        low: i64 = 0
        high: i64 = len(order)
        with cython.nogil:
            for middle in range(high):
                self.chosen[self.size + middle] = order[middle]
            while low < high:
                middle = (low + high) >> 1
                if self._score_of(self.size + middle) < goal:
                    low = middle + 1
                else:
                    high = middle
            for middle in range(high):
                self.roles[order[middle]] = self.chosen_role
            self.size += high
            self.score = self._score_of(self.size)
        return high
