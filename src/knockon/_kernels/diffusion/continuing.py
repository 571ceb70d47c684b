"""Going on with observed cascades under a model."""

import cython
from cython.cimports.knockon._kernels._c import ConstDoubles, ConstI32s, I32s, I64s, i32, i64, u64
from cython.cimports.knockon._kernels._random import draw, uniform
from cython.cimports.knockon._kernels.diffusion.runs import Runs

from knockon._kernels import buffers
from knockon._kernels.protocols import Cascades


class Continuer:
    """Runs each of the `known` cascades onward from its period in `known_until`, on one thread.

    The adopter at each place is still spreading then with its chance in `activity`. The `runs` have no seeds of their
    own, and count single rounds.
    """

    def __init__(self, runs: Runs, known: Cascades, known_until: ConstI32s, activity: ConstDoubles) -> None:
        self.runs = runs
        self.starts = known.starts
        self.nodes = known.nodes
        self.periods = known.periods
        self.known_until = known_until
        self.activity = activity
        self.spreaders = buffers.int32s(len(known.nodes))

    def fill(self, number: i64, first: i64, last_period: i32, sizes: I64s, nodes: I32s, periods: I32s) -> i64:
        """List the adopters of the cascades from the `first` on, in the study with this number, while there is room.

        Each cascade's number of them goes into `sizes`. Returns the first cascade that is left to do.
        """
        count: i64 = 0
        cascade: i64 = first
        with cython.nogil:
            while cascade < len(sizes) and count + len(self.runs.is_open) <= len(nodes):
                before = count
                for at in range(self.starts[cascade], self.starts[cascade + 1]):
                    nodes[count], periods[count] = self.nodes[at], self.periods[at]
                    count += 1
                for at in range(self._run(cascade, number * len(sizes) + cascade)):
                    nodes[count] = self.runs.believers[at]
                    periods[count] = self.known_until[cascade] + self.runs.rounds[at]
                    count += self.known_until[cascade] < periods[count] <= last_period
                sizes[cascade] = count - before
                cascade += 1
        return cascade

    def _run(self, cascade: i64, number: i64) -> i64:
        """Run one cascade from those who still spread, with the others closed, and return its number of believers."""
        start, end = self.starts[cascade], self.starts[cascade + 1]
        key: u64 = draw(~self.runs.key, number)
        for at in range(start, end):
            self.spreaders[at] = self.nodes[at] if uniform(draw(key, at)) < self.activity[at] else -1
            self.runs.is_open[self.nodes[at]] = False
        size = self.runs.run_with(self.spreaders, start, end, False, number)
        for at in range(start, end):
            self.runs.is_open[self.nodes[at]] = True
        return size
