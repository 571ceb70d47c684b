"""The fewest seeds for a small piece of a network, when everyone outside it believes. A set of nodes is one word.

A fort is a set of doubters who would go on doubting even if all others believed, so every solution has a seed in it.
The search branches on the members of a small fort, and counts disjoint forts for a bound.
"""

import cython
from cython.cimports.knockon._kernels._bits import count_bits, trailing_zeros
from cython.cimports.knockon._kernels._c import ConstI32s, ConstI64s, U8s, i64, u64
from cython.cimports.knockon._kernels.metered import Metered

from knockon._kernels import buffers
from knockon._kernels.protocols import Links

MOST_NODES = 64
_ROW = cython.declare(i64, MOST_NODES)
_ONE = cython.declare(u64, 1)


class Pieces(Metered):
    """Finds exactly the fewest seeds for a piece of up to 64 nodes, when everyone outside the piece believes.

    `deficits` is the support that each node needs. `work` counts the times that a node's support was added up.
    """

    def __init__(self, links: Links, deficits: ConstI64s) -> None:
        super().__init__()
        self.offsets = links.offsets
        self.neighbours = links.neighbours
        self.gets = links.gets
        self.all_deficits = deficits
        self.places = buffers.int32s(len(deficits))
        self.deficits = buffers.int64s(MOST_NODES)
        self.heaviest = buffers.int64s(MOST_NODES)
        self.is_even = buffers.raw(MOST_NODES)
        self.weights = buffers.int64s(MOST_NODES * MOST_NODES)
        self.sources = buffers.uint64s(MOST_NODES)
        self.listeners = buffers.uint64s(MOST_NODES)

    def solve(self, members: ConstI32s, work: i64, is_seed: U8s) -> tuple[int, bool]:
        """Return a lower bound on the seeds that the piece needs, and whether that many were found within about `work`.

        If so, they are marked in `is_seed`. The search is quickest with the members in order of rising degree. Work
        that was not taken since the last call counts too.
        """
        least: i64 = 0
        is_solved: cython.bint = False
        with cython.nogil:
            self.most_work = work
            self._load(members)
            believers = self._flood(0, self.everyone)
            while True:
                self.found = 0
                is_solved = self._search(believers, 0, least)
                if is_solved or self.work > self.most_work:
                    break
                least += 1
            for at in range(len(members)):
                is_seed[members[at]] = self.found >> at & 1
        return least, is_solved

    def _load(self, members: ConstI32s) -> None:
        """Number the piece's members from 0, store their edges as bit sets, and credit the support from outside."""
        self.everyone = 0
        for at in range(len(members)):
            self.places[members[at]] = at + 1
            self.everyone |= _ONE << at
            self.listeners[at] = 0
        for at in range(len(members)):
            self.deficits[at] = self.all_deficits[members[at]]
            self.sources[at] = 0
            self.heaviest[at] = 0
            self.is_even[at] = True
            self.work += self.offsets[members[at] + 1] - self.offsets[members[at]]
            for link in range(self.offsets[members[at]], self.offsets[members[at] + 1]):
                source: i64 = self.places[self.neighbours[link]] - 1
                if source < 0:
                    self.deficits[at] -= self.gets[link]
                elif self.gets[link]:
                    self.is_even[at] &= self.sources[at] == 0 or self.gets[link] == self.heaviest[at]
                    self.heaviest[at] = max(self.heaviest[at], self.gets[link])
                    self.weights[at * _ROW + source] = self.gets[link]
                    self.sources[at] |= _ONE << source
                    self.listeners[source] |= _ONE << at
        for at in range(len(members)):
            self.places[members[at]] = 0

    def _search(self, believers: u64, barred: u64, seeds: i64) -> cython.bint:
        """Tell whether `seeds` more seeds, none of them barred, can reach everyone. If so, they are put in `found`.

        It branches on the members of a fort, a set that must hold a seed, and gives up on finding more disjoint forts
        than seeds. Each set of nodes is a word with a bit for each.
        """
        options: u64 = self.everyone
        forts: i64 = 0
        covered: u64 = believers
        if believers == self.everyone:
            return True
        if self.work > self.most_work or not self._could_start(believers, seeds):
            return False
        while covered != self.everyone:
            fort = self._small_fort(covered, barred)
            forts += 1
            if forts > seeds:
                return False
            if count_bits(fort & ~barred) < count_bits(options):
                options = fort & ~barred
            covered = self._flood(covered | fort, self.everyone)
        while options:
            bit = options & (~options + 1)
            if self._search(self._with(believers, trailing_zeros(bit)), barred, seeds - 1):
                self.found |= bit
                return True
            options ^= bit
            barred |= bit
        return False

    def _could_start(self, believers: u64, seeds: i64) -> cython.bint:
        """Tell whether that many more seeds could tip any doubter at all, or could be all the doubters."""
        doubters: u64 = self.everyone & ~believers
        if count_bits(doubters) <= seeds:
            return True
        while doubters:
            node = trailing_zeros(doubters)
            doubters &= doubters - 1
            if self.heaviest[node] and (self._deficit(node, believers) - 1) // self.heaviest[node] < seeds:
                return True
        return False

    def _small_fort(self, believers: u64, barred: u64) -> u64:
        """Return a small fort: a set of doubters, as bits, who go on doubting even if all the others believe.

        It makes believers of all who can become one without tipping everyone, and tries the barred nodes last.
        """
        left: u64 = self.everyone & ~believers
        while left:
            node = trailing_zeros(left & ~barred if left & ~barred else left)
            wider = self._with(believers, node)
            if wider != self.everyone:
                believers = wider
            left &= ~(believers | _ONE << node)
        return self.everyone & ~believers

    def _with(self, believers: u64, node: i64) -> u64:
        """Return the final set of believers, as bits, once `node` is added to them."""
        return self._flood(believers | _ONE << node, self.listeners[node])

    def _flood(self, believers: u64, touched: u64) -> u64:
        """Spread the rumour to its end, and return the believers as bits.

        At first, only the `touched` can be tipped.
        """
        touched &= ~believers
        while touched:
            node = trailing_zeros(touched)
            touched &= touched - 1
            if self._deficit(node, believers) <= 0:
                believers |= _ONE << node
                touched |= self.listeners[node] & ~believers
        return believers

    def _deficit(self, node: i64, believers: u64) -> i64:
        """Return the support that a node still lacks, given this set of believers as bits."""
        supporters: u64 = self.sources[node] & believers
        deficit: i64 = self.deficits[node]
        self.work += 1
        if self.is_even[node]:
            return deficit - count_bits(supporters) * self.heaviest[node]
        while supporters:
            deficit -= self.weights[node * _ROW + trailing_zeros(supporters)]
            supporters &= supporters - 1
        return deficit
