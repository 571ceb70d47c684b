"""Random moves within an order of the nodes, in which a node is a seed if too little of its support precedes it.

A node's deficit is the support that it needs, less what it gets from the nodes before it.
"""

import cython
from cython.cimports.knockon._kernels._c import ConstDoubles, ConstI64s, ConstU8s, I32s, I64s, i32, i64, u64
from cython.cimports.knockon._kernels._random import below, draw, exp, uniform

from knockon._kernels import buffers
from knockon._kernels.protocols import Links

PLACES = 1 << 30  # places lie below this, far enough apart for nodes to move in between
OUT = PLACES - 1  # the place of a node that need not believe
_OUT = cython.declare(i64, OUT)
_SHORT_LIST = cython.declare(i64, 12)  # neighbours, up to which buckets do not pay
_PLACE_BITS = cython.declare(i64, 30)
_NEGLIGIBLE = cython.declare(cython.double, 1e-60)  # odds from which the later gaps cannot recover
_MOST_LOG_ODDS = cython.declare(cython.double, 50)  # so that negligible odds stay so
_JUST_BELOW_ONE = cython.declare(cython.double, 0.999999)  # so that rounding up leaves a whole number as it is
_LOW_HALF = cython.declare(i64, 0x7FFFFFFF)


def _short_by(deficit: i64, per_weight: cython.double, most: i64) -> i64:
    """Convert a lack of support to a number of neighbours of average weight, rounded up and at most `most`."""
    neighbours: cython.double = deficit * per_weight
    if deficit <= 0:
        return 0
    return most if neighbours >= most else 1 + cython.cast(i64, neighbours * _JUST_BELOW_ONE)


class Mover:
    """Changes an order of the nodes at random, by re-inserting one node at a time among its neighbours.

    A move takes O(d log d) time for d neighbours. A gap is a position between two of them that are next in the order.

    `per_weight` turns each node's deficit into a number of neighbours. A sweep ends early once stop[0] is set.
    """

    def __init__(self, links: Links, needed: ConstI64s, per_weight: ConstDoubles, stop: ConstU8s) -> None:
        most_gaps = links.longest_list + 1
        self.offsets = links.offsets
        self.neighbours = links.neighbours
        self.gives = links.gives
        self.gets = links.gets
        self.needed = needed
        self.per_weight = per_weight
        self.stop = stop
        self.lined_up = buffers.int64s(most_gaps)
        self.running_odds = buffers.doubles(most_gaps)
        self.unsorted = buffers.int64s(most_gaps)
        self.bucket_starts = buffers.int32s(2 * most_gaps + 1)

    def allow_out(self, values: ConstDoubles, surplus: cython.double, spring: cython.double) -> None:
        """Let nodes leave the order, which so far holds `surplus` more value than it should.

        The log of the odds of leaving is spring × surplus × the node's value.
        """
        self.values = values
        self.surplus = surplus
        self.spring = spring

    def sweep(self, places: I32s, deficits: I64s, odds: ConstDoubles, sweeps: i64, key: u64) -> None:
        """Move every node that many times, changing `places`, and fill `deficits`.

        A gap is drawn with the product of odds[k] over the node and its neighbours, where k is how many neighbours
        short each would fall.
        """
        moves: u64 = 0
        self.places = places
        self.deficits = deficits
        with cython.nogil:
            for node in range(len(places)):
                self._count_deficit(node)
            for _ in range(sweeps):
                for node in range(len(places)):
                    if self.stop[0]:
                        break
                    moves += 1
                    self._move_to_front(node)
                    gaps = self._weigh_gaps(node, odds)
                    if self.spring and self._leaves(node, gaps, draw(~key, moves)):
                        continue
                    gap = self._draw_gap(gaps, draw(key, 2 * moves))
                    self._move_to_gap(node, gap, draw(key, 2 * moves + 1))

    def _count_deficit(self, node: i64) -> None:
        """Work out a node's deficit: the support that it needs, less what it gets from the nodes before it."""
        deficit: i64 = self.needed[node]
        for edge in range(self.offsets[node], self.offsets[node + 1]):
            deficit -= self.gets[edge] * (self.places[self.neighbours[edge]] < self.places[node])
        self.deficits[node] = deficit

    def _move_to_front(self, node: i64) -> None:
        """Update the neighbours' deficits as if the node came before them all, and sort them by place in `lined_up`."""
        first: i64 = self.offsets[node]
        end: i64 = self.offsets[node + 1]
        own_place: i32 = self.places[node]
        for edge in range(first, end):
            other = self.neighbours[edge]
            self.deficits[other] -= self.gives[edge] * (self.places[other] <= own_place)
            self.unsorted[edge - first] = cython.cast(i64, self.places[other]) << 32 | edge - first
        if end - first <= _SHORT_LIST:
            self._line_up_few(end - first)
        else:
            self._line_up(end - first)

    def _line_up_few(self, count: i64) -> None:
        """Sort a short `unsorted` into `lined_up`, by counting the keys that are lower than each."""
        for at in range(count):
            key = self.unsorted[at]
            lower: i64 = 0
            for other in range(count):
                lower += self.unsorted[other] < key
            self.lined_up[lower] = key

    def _line_up(self, count: i64) -> None:
        """Sort `unsorted` into `lined_up`: roughly by buckets, and then by insertion."""
        buckets: i64 = 2 * count
        for bucket in range(buckets + 1):
            self.bucket_starts[bucket] = 0
        for at in range(count):
            self.bucket_starts[((self.unsorted[at] >> 32) * buckets >> _PLACE_BITS) + 1] += 1
        for bucket in range(buckets):
            self.bucket_starts[bucket + 1] += self.bucket_starts[bucket]
        for at in range(count):
            bucket = (self.unsorted[at] >> 32) * buckets >> _PLACE_BITS
            self.lined_up[self.bucket_starts[bucket]] = self.unsorted[at]
            self.bucket_starts[bucket] += 1
        for start in range(1, count):
            key = self.lined_up[start]
            at = start
            while at and self.lined_up[at - 1] > key:
                self.lined_up[at] = self.lined_up[at - 1]
                at -= 1
            self.lined_up[at] = key

    def _weigh_gaps(self, node: i64, odds: ConstDoubles) -> i64:
        """Fill `running_odds` with the cumulative odds of putting the node in each gap between its sorted neighbours.

        Returns how many gaps were weighed. It stops early once the odds are negligible, or at a neighbour that is out
        of the order.
        """
        first: i64 = self.offsets[node]
        degree: i64 = self.offsets[node + 1] - first
        most: i64 = len(odds) - 1
        deficit: i64 = self.needed[node]
        neighbours_odds: cython.double = 1
        total: cython.double = 0
        gap: i64 = 0
        while True:
            total += neighbours_odds * odds[_short_by(deficit, self.per_weight[node], most)]
            self.running_odds[gap] = total
            if gap == degree or neighbours_odds < _NEGLIGIBLE or self.lined_up[gap] >> 32 == _OUT:
                self.odds_of_last = neighbours_odds
                return gap + 1
            # Passing a neighbour gains its support, and takes the node's own away from it.
            edge = first + (self.lined_up[gap] & _LOW_HALF)
            other = self.neighbours[edge]
            deficit -= self.gets[edge]
            short_with = _short_by(self.deficits[other], self.per_weight[other], most)
            short_without = _short_by(self.deficits[other] + self.gives[edge], self.per_weight[other], most)
            neighbours_odds *= odds[short_without] / odds[short_with]
            gap += 1

    def _leaves(self, node: i64, gaps: i64, word: u64) -> cython.bint:
        """Decide at random whether the node drops out of the order, and so need not believe. If so, move it out.

        The node must have been moved to the front, and its gaps weighed. `word` holds the random bits.
        """
        if self.places[node] == _OUT:
            self.surplus += self.values[node]
        odds: cython.double = self.odds_of_last * exp(
            min(self.spring * self.surplus * self.values[node], _MOST_LOG_ODDS)
        )
        if uniform(word) * (odds + self.running_odds[gaps - 1]) >= odds:
            return False
        self.surplus -= self.values[node]
        self.places[node] = _OUT
        for edge in range(self.offsets[node], self.offsets[node + 1]):
            self.deficits[self.neighbours[edge]] += self.gives[edge]
        self._count_deficit(node)
        return True

    def _draw_gap(self, gaps: i64, word: u64) -> i64:
        """Draw one of the first `gaps` gaps in proportion to its odds, using the random bits in `word`."""
        point: cython.double = self.running_odds[gaps - 1] * uniform(word)
        gap: i64 = 0
        while gap < gaps - 1 and self.running_odds[gap] <= point:
            gap += 1
        return gap

    def _move_to_gap(self, node: i64, gap: i64, word: u64) -> None:
        """Move the node from the front to a random place in the middle half of the gap, and update the deficits."""
        first: i64 = self.offsets[node]
        end: i64 = self.offsets[node + 1]
        low: i64 = self.lined_up[gap - 1] >> 32 if gap else 0
        high: i64 = self.lined_up[gap] >> 32 if gap < end - first else _OUT
        own_place: i32 = low + (high - low + 3) // 4 + below(word, (high - low) // 2)
        deficit: i64 = self.needed[node]
        for edge in range(first, end):
            other = self.neighbours[edge]
            self.deficits[other] += self.gives[edge] * (self.places[other] <= own_place)
            deficit -= self.gets[edge] * (self.places[other] < own_place)
        self.places[node] = own_place
        self.deficits[node] = deficit
