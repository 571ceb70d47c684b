"""The independent cascade model: each edge is live with its own chance, whatever the others do."""

import cython
from cython.cimports.knockon._kernels._bisect import first_above
from cython.cimports.knockon._kernels._bits import EACH_BYTE, load_word, store_word, top_bits, trailing_zeros
from cython.cimports.knockon._kernels._c import I32s, i32, i64, prefetch, u64
from cython.cimports.knockon._kernels._random import draw, log, uniform
from cython.cimports.knockon._kernels.diffusion.reverse import ReverseSampler
from cython.cimports.knockon._kernels.diffusion.runs import LiveEdgeRuns

from knockon._kernels import buffers
from knockon._kernels.protocols import LiveEdgeLists, Setting

SHORT_LIST = 8  # edges; such a list is never sieved or skipped through
_SHORT_LIST = cython.declare(i64, SHORT_LIST)
_LEAD = cython.declare(i64, 16)  # how many steps ahead memory is fetched
_WAY_PLACE = cython.declare(i64, 48)  # under one chance, `gathered` says from this bit up how it found an edge
_EDGE_BITS = cython.declare(i64, (1 << 48) - 1)


class LiveEdgeSampler:
    """Draws the live edges of a list. One key always gives a list the same ones."""

    def __init__(self, coins: LiveEdgeLists, most_edges: int) -> None:
        """Lists with that many edges in all may be gathered at a time."""
        self.offsets = coins.offsets
        self.targets = coins.neighbours
        self.coins = coins.coins
        self.meshes = coins.meshes
        self.running_hazards = coins.running_hazards
        self.is_skipped = coins.is_skipped
        self.edge_mask = 0 if coins.is_uniform else _EDGE_BITS
        self.sieved = _EDGE_BITS + 1 if coins.is_uniform else 0
        self.gathered = buffers.int64s(most_edges + _SHORT_LIST)

    def prefetch_list(self, node: i32) -> None:
        first: i64 = self.offsets[node]
        if first < len(self.targets):
            prefetch(cython.address(self.targets[first]))
            prefetch(cython.address(self.coins[first & self.edge_mask]))

    def append_live(self, node: i32, key: u64, out: I32s, tail: i64) -> i64:
        """Append the targets of a node's live edges to out[:tail], and return the new length."""
        return self.toss(self.gather(node, key, 0), key, out, tail)

    def gather(self, node: i32, key: u64, count: i64) -> i64:
        """Append to gathered[:count] the edges of a node that may be live, and return the new count."""
        first: i64 = self.offsets[node]
        end: i64 = self.offsets[node + 1]
        if end - first > _SHORT_LIST:
            if self.is_skipped[node] and not self.edge_mask:
                return self._skip_evenly(first, end, key, count)
            if self.is_skipped[node]:
                return self._skip_through(first, end, key, count)
            return self._sieve_through(first, end, key, count)
        for step in range(_SHORT_LIST):  # a loop over the list's own length would end unpredictably
            self.gathered[count + step] = first + step
        return count + end - first

    def toss(self, count: i64, key: u64, out: I32s, tail: i64) -> i64:
        """Toss a coin for each of gathered[:count], and append the targets of the live ones to out[:tail]."""
        if not self.edge_mask:
            return self._toss_evenly(count, key, out, tail)
        for at in range(count):
            if at + _LEAD < count:
                prefetch(cython.address(self.targets[self.gathered[at + _LEAD]]))
                prefetch(cython.address(self.coins[self.gathered[at + _LEAD]]))
            # A coin is unpredictable, so the target is always written and kept only if the edge is live.
            edge = self.gathered[at]
            out[tail] = self.targets[edge]
            tail += uniform(draw(key, edge)) < self.coins[edge]
        return tail

    def _toss_evenly(self, count: i64, key: u64, out: I32s, tail: i64) -> i64:
        """Do the same where the coin depends only on the way in which an edge was found."""
        for at in range(count):
            if at + _LEAD < count:
                prefetch(cython.address(self.targets[self.gathered[at + _LEAD] & _EDGE_BITS]))
            edge, way = self.gathered[at] & _EDGE_BITS, self.gathered[at] >> _WAY_PLACE
            out[tail] = self.targets[edge]
            tail += uniform(draw(key, edge)) < self.coins[way]
        return tail

    def _sieve_through(self, first: i64, end: i64, key: u64, count: i64) -> i64:
        """Gather the edges that pass the sieve, which takes only one random word for eight of them."""
        while first < end:
            size = min(end - first, 64)
            passing = self._sieve(first, size, key)
            while passing:
                self.gathered[count] = self.sieved + first + trailing_zeros(passing)
                count += 1
                passing &= passing - 1
            first += size
        return count

    def _sieve(self, first: i64, size: i64, key: u64) -> u64:
        """A bit for each of up to 64 edges, set where a random number below 128 is at most its mesh."""
        passing: u64 = 0
        for at in range(0, size, 8):
            grains = draw(key, ~(first + at)) & 0x7F * EACH_BYTE  # the coins use the counters from 0 up
            meshes = load_word(cython.address(self.meshes[((first + at) & self.edge_mask) + 7]))
            passing |= top_bits((meshes | 0x80 * EACH_BYTE) - grains) << at  # a larger grain borrows the top bit
        return passing << (64 - size) >> (64 - size)

    def _skip_through(self, edge: i64, end: i64, key: u64, count: i64) -> i64:
        """Gather the live edges, by going from one straight to the next."""
        passed: cython.double = 0
        # The hazard between two live edges is exponential, as in SUBSIM (Guo, Wang, Wei and Chen, SIGMOD 2020).
        while edge < end:
            passed -= log(1 - uniform(draw(key, edge)))
            if passed >= self.running_hazards[end - 1]:
                break
            edge += first_above(cython.address(self.running_hazards[end - 1]), end - edge, passed)
            self.gathered[count] = edge
            count += 1
            passed = self.running_hazards[edge]
            edge += 1
        return count

    def _skip_evenly(self, edge: i64, end: i64, key: u64, count: i64) -> i64:
        """Do the same where every edge has the one hazard."""
        skipped: i64 = 2 * self.sieved
        while edge < end:
            passed: cython.double = -log(1 - uniform(draw(key, edge)))
            if passed >= self.running_hazards[0] * (end - edge):
                break
            edge += min(cython.cast(i64, passed / self.running_hazards[0]), end - edge - 1)
            self.gathered[count] = skipped + edge
            count += 1
            edge += 1
        return count


class IndependentRuns(LiveEdgeRuns):
    def __init__(self, outgoing: LiveEdgeLists, setting: Setting, deadline: int | None) -> None:
        super().__init__(len(outgoing.is_skipped), setting, deadline)
        self.sampler = LiveEdgeSampler(outgoing, len(outgoing.neighbours))
        self.heard = buffers.int32s(len(outgoing.neighbours) + 1)

    def spread_round(self, head: i64, tail: i64, key: u64) -> i64:
        heard: i64 = self._tell(head, tail, key)
        # Whether a node is new is unpredictable, so it is always written and kept only if it is.
        for at in range(heard):
            other = self.heard[at]
            self.believers[tail] = other
            tail += self.is_open[other]
            self.is_open[other] = False
        return tail

    def reset(self, speakers: i64, size: i64) -> None:
        for at in range(self.seeds, size):
            self.is_open[self.believers[at]] = True

    def _tell(self, head: i64, tail: i64, key: u64) -> i64:
        """Fill `heard` from believers[head:tail], and return its length. One long loop tosses all their coins."""
        gathered: i64 = 0
        for at in range(head, tail):
            if at + _LEAD < tail:
                prefetch(cython.address(self.sampler.offsets[self.believers[at + _LEAD]]))
            gathered = self.sampler.gather(self.believers[at], key, gathered)
        return self.sampler.toss(gathered, key, self.heard, 0)

    def append_live(self, node: i32, key: u64, out: I32s, tail: i64) -> i64:
        return self.sampler.append_live(node, key, out, tail)


class IndependentReverseSampler(ReverseSampler):
    def __init__(self, incoming: LiveEdgeLists, longest_list: int) -> None:
        super().__init__(len(incoming.is_skipped), longest_list)
        self.sampler = LiveEdgeSampler(incoming, longest_list)

    def list_sources(self, first: i64, last: i64) -> i64:
        count: i64 = 0
        for at in range(first, last):
            prefetch(cython.address(self.sampler.offsets[self.nodes[at]]))
        for at in range(first, last):
            self.sampler.prefetch_list(self.nodes[at])
        for at in range(first, last):
            before = count
            count = self.sampler.append_live(self.nodes[at], self.keys[self.lanes[at]], self.sources, count)
            for source in range(before, count + 1, 8):  # eight at a time, so that the loop ends predictably
                store_word(cython.address(self.source_lanes[source + 7]), self.lanes[at] * EACH_BYTE)
        return count
