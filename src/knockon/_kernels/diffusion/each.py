"""What each node reaches as the only seed. All the seeds share the luck of a run, such as its world of live edges."""

import cython
from cython.cimports.knockon._kernels._bits import WORD_BITS, trailing_zeros
from cython.cimports.knockon._kernels._c import ConstI32s, ConstI64s, I32s, I64s, i32, i64, u64
from cython.cimports.knockon._kernels._random import draw
from cython.cimports.knockon._kernels.diffusion.coins import chance_digits, toss
from cython.cimports.knockon._kernels.diffusion.independent import LiveEdgeSampler
from cython.cimports.knockon._kernels.diffusion.runs import LiveEdgeRuns, Runs
from cython.cimports.knockon._kernels.diffusion.words import Words

from knockon._kernels import buffers
from knockon._kernels.graph.components import label_components
from knockon._kernels.graph.reach import StrongComponents
from knockon._kernels.protocols import LiveEdgeLists, Sizes

_LEAST_TOSSED_CHANCE = 0.02  # below this, to skip from one live edge to the next is quicker than words of coins


class EachSeed:
    """Gives each of the `seeds` a cascade of its own in the numbered `runs`, in which they must be open."""

    def __init__(self, runs: Runs, seeds: ConstI32s) -> None:
        self.runs = runs
        self.seeds = seeds
        self.number = -1

    def run(self, first: i64, last: i64, tally: Sizes) -> None:
        """Tally the steps first..last - 1. Step run × len(seeds) + s is seeds[s] in that run, so batches stay short."""
        sums: I64s = tally.sums
        squares: I64s = tally.squares
        smallest: I64s = tally.smallest
        largest: I64s = tally.largest
        count: i64 = len(self.seeds)
        for number in range(first // count, (last - 1) // count + 1):
            if number != self.number:
                self.start(number)
                self.number = number
            with cython.nogil:
                for at in range(max(first - self.number * count, 0), min(last - self.number * count, count)):
                    size: i64 = self.reach(at)
                    sums[at] += size
                    squares[at] += size * size
                    smallest[at] = min(smallest[at], size)
                    largest[at] = max(largest[at], size)

    def start(self, number: i64) -> None:
        """Prepare what the seeds share in this run."""

    def reach(self, at: i64) -> i64:
        return self.runs.run_with(self.seeds, at, at + 1, False, self.number)


class EachByWords(EachSeed):
    """Gives 64 seeds the lanes of a word."""

    def __init__(self, words: Words, seeds: ConstI32s) -> None:
        super().__init__(words.runs, seeds)
        self.words = words
        self.first_in_word = -1

    def start(self, number: i64) -> None:
        self.first_in_word = -1

    def reach(self, at: i64) -> i64:
        first: i64 = at - at % WORD_BITS
        if first != self.first_in_word:
            self.first_in_word = first
            self.words.begin_each(self.seeds, first, min(first + WORD_BITS, len(self.seeds)), self.number)
            while self.words.front_count:
                self.words.count_front()
                self.words.advance()
        return self.words.sizes[at - first]


class Worlds(EachSeed):
    """Searches go between strong components, and stop at a hub whose reach is known (Ohsaka and others, AAAI 2014).

    A component weighs its open nodes' `values`. In `hub_weights`, the hub has taken over that of all it leads to.
    """

    def __init__(self, runs: Runs, seeds: ConstI32s, values: ConstI64s, edges: int) -> None:
        nodes = len(values)
        super().__init__(runs, seeds)
        self.values = values
        self.offsets, self.targets = buffers.int64s(nodes + 1), buffers.int32s(edges + 1)
        self.last_edges, self.earlier_edges = buffers.int64s(nodes), buffers.int64s(edges)
        self.components, self.member_counts = buffers.int32s(nodes), buffers.int32s(nodes)
        self.weights, self.hub_weights = buffers.int64s(nodes), buffers.int64s(nodes)
        self.found, self.found_in = buffers.int32s(nodes + 1), buffers.int64s(nodes)
        self.searches = 0

    def start(self, number: i64) -> None:
        cython.cast(LiveEdgeRuns, self.runs).list_world(number, self.offsets, self.targets)
        StrongComponents(self.offsets, self.targets).fill(self.components)
        with cython.nogil:
            self.weigh()
            self._link_components()
            self._choose_hub()

    def reach(self, at: i64) -> i64:
        plain: i64 = 0  # which is right if the search missed the hub, and otherwise too low
        by_hub: i64 = 0  # and the other way round
        for place in range(self._search(self.components[self.seeds[at]])):
            plain += self.weights[self.found[place]]
            by_hub += self.hub_weights[self.found[place]]
        return max(plain, by_hub)

    def list_sets(self, enough: i64, alone: I64s, sets: I32s, members: I32s) -> int:
        """Pair each seed in turn with the components that it reaches, unless its own has `enough` or room runs out.

        The hub weight of a component with one member is added to `alone` instead. Returns the number of pairs.
        """
        count: i64 = 0
        kept: i64 = 0
        with cython.nogil:
            self.member_counts[:] = 0  # type: ignore[call-overload]
            for at in range(len(self.seeds)):
                root: i32 = self.components[self.seeds[at]]
                if self.member_counts[root] < enough and count + len(self.values) <= len(sets):
                    for place in range(self._search(root)):
                        sets[count], members[count] = self.found[place], self.seeds[at]
                        self.member_counts[sets[count]] += 1
                        count += self.hub_weights[sets[count]] > 0
            for at in range(count):
                is_alone: cython.bint = self.member_counts[sets[at]] == 1
                alone[members[at]] += is_alone * self.hub_weights[sets[at]]
                sets[kept], members[kept] = sets[at], members[at]
                kept += not is_alone
        return kept

    def weigh(self) -> None:
        self.weights[:] = 0  # type: ignore[call-overload]
        for node in range(len(self.values)):
            self.weights[self.components[node]] += self.values[node] * self.runs.is_open[node]

    def _link_components(self) -> None:
        """Chain the edges that leave each component, and point them at components."""
        self.last_edges[:] = 0  # type: ignore[call-overload]
        for node in range(len(self.values)):
            for edge in range(self.offsets[node], self.offsets[node + 1]):
                self.targets[edge] = self.components[self.targets[edge]]
                if self.targets[edge] != self.components[node]:
                    self.earlier_edges[edge] = self.last_edges[self.components[node]]
                    self.last_edges[self.components[node]] = edge + 1

    def _choose_hub(self) -> None:
        """The heaviest component with a seed. It loses its edges, which is what stops searches."""
        hub: i32 = self.components[self.seeds[0]]
        for at in range(len(self.seeds)):
            if self.weights[self.components[self.seeds[at]]] > self.weights[hub]:
                hub = self.components[self.seeds[at]]
        self.hub_weights[:] = self.weights
        for at in range(1, self._search(hub)):
            self.hub_weights[hub] += self.weights[self.found[at]]
            self.hub_weights[self.found[at]] = 0
        self.last_edges[hub] = 0

    def _search(self, root: i32) -> i64:
        """Fill `found` with a component and those that it leads to, and return their number."""
        head: i64 = 0
        tail: i64 = 1
        self.found[0] = root
        self.searches += 1
        while head < tail:
            edge: i64 = self.last_edges[self.found[head]] - 1
            while edge >= 0:
                self.found[tail] = self.targets[edge]
                tail += self.found_in[self.targets[edge]] != self.searches
                self.found_in[self.targets[edge]] = self.searches
                edge = self.earlier_edges[edge] - 1
            head += 1
        return tail


class UndirectedWorlds(Worlds):
    """One coin serves an edge both ways, so no edge leaves a component. `coins` is one list, of the edges' numbers."""

    def __init__(
        self, runs: Runs, seeds: ConstI32s, values: ConstI64s, coins: LiveEdgeLists, ends: ConstI32s, others: ConstI32s
    ) -> None:
        super().__init__(runs, seeds, values, len(coins.neighbours))
        self.sampler = LiveEdgeSampler(coins, len(coins.neighbours))
        self.ends, self.others = ends, others
        self.hub_weights = self.weights
        is_by_words = coins.is_uniform and coins.coins[0] >= _LEAST_TOSSED_CHANCE
        self.digits = chance_digits(coins.coins[0]) if is_by_words else 0

    def start(self, number: i64) -> None:
        with cython.nogil:
            key: u64 = draw(self.runs.key, number)
            live: i64 = self._toss_by_words(key) if self.digits else self.sampler.append_live(0, key, self.targets, 0)
        label_components(self.ends, self.others, self.targets[:live], self.components)
        with cython.nogil:
            self.weigh()

    def reach(self, at: i64) -> i64:
        return self.weights[self.components[self.seeds[at]]]

    def _toss_by_words(self, key: u64) -> i64:
        """List the live edges in `targets`, with a lane for each of 64 at a time, and return their number."""
        count: i64 = 0
        all_lanes: u64 = 0
        all_lanes = ~all_lanes
        for first in range(0, len(self.ends), 64):
            live: u64 = toss(
                key, first // WORD_BITS, self.digits, all_lanes >> max(first + WORD_BITS - len(self.ends), 0)
            )
            while live:
                self.targets[count] = first + trailing_zeros(live)
                count += 1
                live &= live - 1
        return count
