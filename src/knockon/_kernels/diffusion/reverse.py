"""Drawing reverse-reachable sets.

Each step of one set waits for memory, so up to 64 sets grow side by side, each in a lane. A node has a bit for each
lane that holds it.
"""

import cython
from cython.cimports.knockon._kernels._bisect import first_above
from cython.cimports.knockon._kernels._c import ConstDoubles, ConstU8s, I32s, I64s, i32, i64, prefetch, u64
from cython.cimports.knockon._kernels._random import draw, uniform

from knockon._kernels import buffers

CHUNK = 64  # members whose sources are listed in one call
_CHUNK = cython.declare(i64, CHUNK)
_MOST_LANES = 64
_MOST_MEMBERS = 1 << 24  # of the sets in all lanes, if each held every node; a huge network gets fewer lanes


class ReverseSampler:
    """The base of a model's kernel for following live edges backwards.

    `nodes` and `lanes` list the members of the growing sets, and `keys` holds each lane's random numbers. A model
    may stop a set at a node that `is_seed`, and may mark a lane in `met_lanes` if its root believes without any seed.
    """

    def __init__(self, nodes: int, most_sources: int) -> None:
        """One node has at most that many live edges into it."""
        lanes = max(1, min(_MOST_LANES, _MOST_MEMBERS // max(nodes, 1)))
        self.nodes = buffers.int32s(lanes * nodes + 1)
        self.lanes = buffers.raw(lanes * nodes + 1)
        self.keys = buffers.uint64s(lanes)
        self.sources = buffers.int32s(CHUNK * most_sources + 1)
        self.source_lanes = buffers.raw(CHUNK * most_sources + 8)  # with room for a spare word
        self.is_seed: ConstU8s = buffers.raw(nodes)
        self.met_lanes = 0
        self.detours = 0

    def list_sources(self, first: i64, last: i64) -> i64:
        """Put where the live edges into these members come from in `sources`, with their lanes; return how many."""
        with cython.gil:
            raise NotImplementedError


class SetSampler:
    """Draws numbered sets. One depends only on the key and on its number.

    Roots are drawn by value, and stratified: each block of `strata` sets takes one from each equal part of the
    `running_values`, which are empty if all values are equal. The sets stay independent. A set with a member that
    `is_seed` is cut short, and only counted as `met`. Of the others, only the members that are contenders are kept.
    """

    def __init__(
        self,
        model: ReverseSampler,
        key: u64,
        deadline: i64,
        running_values: ConstDoubles,
        strata: i64,
        is_seed: ConstU8s,
        is_contender: ConstU8s,
    ) -> None:
        self.model = model
        self.model.is_seed = is_seed
        self.key = key
        self.deadline = deadline
        self.running_values = running_values
        self.strata = strata
        self.is_seed = is_seed
        self.is_contender = is_contender
        self.lanes_of = buffers.uint64s(len(is_seed))
        self.places = buffers.int64s(len(model.keys))
        self.room = len(model.nodes)

    def sample(
        self, first: i64, last: i64, counts: I64s, alone: I64s, sizes: I32s, members: I32s
    ) -> tuple[int, int, int]:
        """Draw from number `first`, until `last` or until a batch might not fit. `sizes` is as long as `members`.

        `counts` counts each node's sets, and `alone` those in which it is the only contender, which are not stored.
        Returns the next number, and how much of `sizes` and of `members` was filled.
        """
        self.met = self.steps = self.stored = self.used = 0
        with cython.nogil:
            while first < last and self.used + self.room <= len(members):
                lanes = min(last - first, len(self.places))
                self._plant_roots(first, lanes)
                size = self._grow(lanes)
                self.steps += size + self.model.detours
                self.model.detours = 0
                self._store(lanes, self._keep_contenders(size, counts), alone, sizes, members)
                first += lanes
        return first, self.stored, self.used

    def _plant_roots(self, first: i64, lanes: i64) -> None:
        stratum: i64 = first % self.strata
        self.model.met_lanes = 0
        for lane in range(lanes):
            self.model.keys[lane] = draw(self.key, first + lane)
            root = self._root((stratum + uniform(self.model.keys[lane])) / self.strata)
            self.model.nodes[lane] = root
            self.model.lanes[lane] = lane
            self.lanes_of[root] |= cython.cast(u64, 1) << lane
            self.model.met_lanes |= cython.cast(u64, self.is_seed[root]) << lane
            self.places[lane] = 0
            stratum = stratum + 1 if stratum + 1 < self.strata else 0

    def _root(self, place: cython.double) -> i32:
        """The node at this share of the total value."""
        last: i64 = len(self.is_seed) - 1
        if len(self.running_values) == 0:
            return min(cython.cast(i64, place * len(self.is_seed)), last)
        return first_above(cython.address(self.running_values[last]), last + 1, place * self.running_values[last])

    def _grow(self, tail: i64) -> i64:
        """From the roots, round by round. Returns how many members there are."""
        head: i64 = 0
        current: i64 = 0
        while head < tail and current < self.deadline:
            current += 1
            round_end = tail
            while head < round_end:
                chunk_end = min(head + _CHUNK, round_end)
                tail = self._admit(self.model.list_sources(head, chunk_end), tail)
                head = chunk_end
        return tail

    def _admit(self, sources: i64, tail: i64) -> i64:
        """Append the sources that are new to their lanes. That is unpredictable, so each is written and kept if so."""
        met_lanes: u64 = self.model.met_lanes
        for at in range(sources):
            prefetch(cython.address(self.lanes_of[self.model.sources[at]]))
        for at in range(sources):
            node = self.model.sources[at]
            lane = self.model.source_lanes[at]
            closed = self.lanes_of[node] | met_lanes
            is_new = ~closed >> lane & 1
            self.lanes_of[node] |= is_new << lane
            met_lanes |= cython.cast(u64, self.is_seed[node]) << lane
            self.model.nodes[tail] = node
            self.model.lanes[tail] = lane
            tail += is_new
        self.model.met_lanes = met_lanes
        return tail

    def _keep_contenders(self, size: i64, counts: I64s) -> i64:
        """Count the members of the sets that are not met, and move the contenders among them to the front."""
        open_lanes: u64 = ~self.model.met_lanes
        kept: i64 = 0
        for at in range(size):
            node = self.model.nodes[at]
            lane = self.model.lanes[at]
            is_open: i64 = open_lanes >> lane & 1
            is_kept = is_open & self.is_contender[node]
            self.lanes_of[node] = 0
            counts[node] += is_open
            self.model.nodes[kept] = node
            self.model.lanes[kept] = lane
            self.places[lane] += is_kept
            kept += is_kept
        return kept

    def _store(self, lanes: i64, kept: i64, alone: I64s, sizes: I32s, members: I32s) -> None:
        """Sort the kept members by lane. A lane with one gets the place -1."""
        for lane in range(lanes):
            size = self.places[lane]
            self.met += self.model.met_lanes >> lane & 1
            self.places[lane] = self.used if size > 1 else -1
            sizes[self.stored] = size
            self.stored += size > 1
            self.used += size * (size > 1)
        for at in range(kept):
            lane = self.model.lanes[at]
            if self.places[lane] < 0:
                alone[self.model.nodes[at]] += 1
            else:
                members[self.places[lane]] = self.model.nodes[at]
                self.places[lane] += 1
