"""The chance that each adopter is still spreading, followed from period to period.

Nobody sees a spreader stop, but each neighbour who adopts or holds out is evidence. This is the filter of Boyen and
Koller, "Tractable inference for complex stochastic processes", UAI 1998: each piece of evidence is taken in exactly,
and the spreaders are then treated as independent again. It is exact at recovery 0 and 1, and where no follower has
two earlier neighbours.
"""

import cython
from cython.cimports.knockon._kernels._c import ConstI32s, Doubles, i32, i64, poll
from cython.cimports.knockon._kernels._random import exp, expm1, log, log1p

from knockon._kernels import buffers
from knockon._kernels.protocols import CSR, Cascades

_TINY = cython.declare(cython.double, 1e-100)  # a smaller chance is as good as 0, and would slow the arithmetic


class ActivityFilter:
    """Adopters go by their places among the `cascades`, and `earlier` lists each one's earlier neighbours.

    `holding_out` counts each adopter's neighbours who were still at risk after its first tries.
    """

    def __init__(self, cascades: Cascades, earlier: CSR, holding_out: ConstI32s) -> None:
        count = len(holding_out)
        self.periods = cascades.periods
        self.last = cascades.last
        self.offsets = earlier.offsets
        self.sources = earlier.neighbours
        self.holding_out = holding_out
        self.active = buffers.doubles(count)
        self.stopped = buffers.doubles(count)
        self.failing = buffers.doubles(count)
        self.before = buffers.doubles(count)
        self.known_until = buffers.int32s(count)
        self.waiting = buffers.int32s(count)
        self.adopting = buffers.int32s(count)
        self.hazard = self.chance = self.recovery = self.failed = self.scale = 0.0

    def run(self, outside: cython.double, hazard: cython.double, recovery: cython.double, chances: Doubles) -> float:
        """Fill in each adopter's chance of adopting as it did, given all that came before.

        Returns minus the logarithm of the chance that all the other tries failed. `outside` and `recovery` are
        chances, and `hazard` is that of a try.
        """
        self.hazard, self.chance, self.recovery = hazard, -expm1(-hazard), recovery
        self.failed, self.scale = 0, 1
        start: i64 = 0
        with cython.nogil:
            for place in range(len(chances)):
                self._begin(place)
            while start < len(chances):
                end = self._count_adopting(start)
                for place in range(start, end):
                    poll(place)
                    chances[place] = self._adopt(place, outside)
                start = end
            for place in range(len(chances)):
                if self.known_until[place] <= self.last:
                    self._advance(place, self.last + 1)
        return self.failed - log(self.scale)

    def fill_activity(self, out: Doubles) -> None:
        """Fill in the chance, by the last `run`, that each adopter still spreads after the last period."""
        for place in range(len(out)):
            out[place] = self.active[place]

    def _begin(self, place: i64) -> None:
        """An adopter is sure to make its first tries, so their failures say nothing about it."""
        self.active[place] = self.failing[place] = 1
        self.stopped[place] = 0
        self.known_until[place] = self.periods[place] + 1
        self.waiting[place] = self.holding_out[place]
        self.adopting[place] = 0
        self.failed += self.hazard * self.holding_out[place]

    def _count_adopting(self, start: i64) -> i64:
        """Count for each source its followers in the period of the place `start`, and return where that period ends."""
        end: i64 = start
        while end < len(self.periods) and self.periods[end] == self.periods[start]:
            end += 1
        for link in range(self.offsets[start], self.offsets[end]):
            self.adopting[self.sources[link]] += 1
        return end

    def _adopt(self, place: i64, outside: cython.double) -> cython.double:
        """Take in that one node adopted, and return the chance that it had."""
        first, end = self.offsets[place], self.offsets[place + 1]
        chance: cython.double = outside
        for link in range(first, end):
            source = self.sources[link]
            self._open_period(source, self.periods[place])
            self._observe(source, self.active[source] * self.failing[source], self.stopped[source])
            self.before[link - first] = chance
            chance += (1 - chance) * self.chance * self.active[source]
        after: cython.double = 0
        for link in range(end - 1, first - 1, -1):
            source = self.sources[link]
            without = self.before[link - first] + after - self.before[link - first] * after
            after += (1 - after) * self.chance * self.active[source]
            self.active[source] *= (without + (1 - without) * self.chance) / chance
            self.stopped[source] *= without / chance
        return chance

    def _open_period(self, source: i32, period: i32) -> None:
        """Bring a source up to a period in which it has followers.

        Its failures in that period are shared out among them. Taken all at once, they would make it seem to have
        stopped, and the filter would not recover from that.
        """
        if self.known_until[source] < period:
            self._advance(source, period)
            self.waiting[source] -= self.adopting[source]
            self.failing[source] = exp(-self.hazard * self.waiting[source] / self.adopting[source])
        self.adopting[source] = 0

    def _advance(self, source: i64, period: i32) -> None:
        """Go on to the start of a period. In the quiet ones before it, all who are waiting held out."""
        quiet: i32 = period - self.known_until[source] - 1
        self.known_until[source] = period
        self.stopped[source] += self.active[source] * self.recovery
        self.active[source] *= 1 - self.recovery
        if quiet:
            all_fail = exp(-self.hazard * self.waiting[source])
            ending = -expm1(-self.hazard * self.waiting[source]) + all_fail * self.recovery
            decay = quiet * (log1p(-self.recovery) - self.hazard * self.waiting[source])
            stopping = all_fail * self.recovery * -expm1(decay) / ending
            active = self.active[source]
            self._observe(source, active * exp(decay), self.stopped[source] + active * stopping)

    def _observe(self, source: i64, active: cython.double, stopped: cython.double) -> None:
        """Take in some failures, given the chances of those together with each of the source's two states."""
        total = active + stopped + _TINY
        self.active[source] = (active + _TINY) / total
        self.stopped[source] = stopped / total
        self.scale *= total
        if self.scale < _TINY:
            self.failed -= log(self.scale)
            self.scale = 1
