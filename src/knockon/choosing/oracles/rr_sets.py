"""Pools of reverse-reachable sets (Borgs, Brautbar, Chayes and Lucier, SODA 2014).

A random node's set holds just the seeds that would reach it in one run. So the share of sets that some seeds meet
is, on average, the share of the network that they reach.
"""

from dataclasses import dataclass, field, replace
from fractions import Fraction

import numpy as np

from knockon._data.arrays import Array, Ids, Int64s, edge_sources, group_edges
from knockon._kernels.diffusion.reverse import SetSampler
from knockon._kernels.diffusion.runs import NO_DEADLINE
from knockon._kernels.oracles.coverage import Coverage
from knockon.choosing.problem import Problem
from knockon.choosing.spread_oracle import SpreadOracle
from knockon.networks.graph import NOBODY

_BUFFERED_MEMBERS = 1 << 18  # that a kernel writes before Python takes them


@dataclass
class RRSets:
    """A pool of reverse-reachable sets.

    Of the sets that were `drawn`, some were `met` by a seed and only counted. `steps` counts the members of them all,
    and any detours that it took to find those.
    For each node, `counts` counts its other sets, and `alone` those in which it is the only contender. The remaining
    sets are stored in batches: their `sizes`, their `members`, and `weights` if one stands for several.
    """

    counts: Int64s
    alone: Int64s
    drawn: int = 0
    steps: int = 0
    met: int = 0
    sizes: list[Ids] = field(default_factory=list)
    members: list[Ids] = field(default_factory=list)
    weights: list[Int64s] = field(default_factory=list)

    @property
    def stored(self) -> int:
        return sum(map(len, self.members))

    def add(self, other: "RRSets") -> None:
        self.counts += other.counts
        self.alone += other.alone
        self.drawn += other.drawn
        self.steps += other.steps
        self.met += other.met
        self.sizes += other.sizes
        self.members += other.members
        self.weights += other.weights


@dataclass(frozen=True)
class RRSampler:
    """The job of drawing blocks of `strata` sets, in which only the `contenders` are kept.

    A set that holds one of the problem's seeds, or a `sentinel` that will be chosen anyway, is only counted.
    """

    problem: Problem
    key: int
    strata: int
    contenders: Ids
    sentinels: Ids = field(default_factory=lambda: NOBODY)

    def empty_tally(self) -> RRSets:
        counts, alone = np.zeros((2, len(self.problem.graph)), np.int64)
        return RRSets(counts, alone)

    def runner(self) -> "_Drawer":
        """Return an object that draws this job's sets on one thread."""
        model, values = self.problem.model, self.problem.values
        is_seed = self._marks(np.append(self.problem.seeds, self.sentinels))
        running_values = np.cumsum(values, dtype=float) if np.ptp(values) else np.empty(0)
        deadline = NO_DEADLINE if model.reverse_rounds is None else model.reverse_rounds
        is_contender = self._marks(self.contenders)
        sampler = SetSampler(
            model.reverse_sampler(), self.key, deadline, running_values, self.strata, is_seed, is_contender
        )
        return _Drawer(sampler, self.strata)

    def pilot(self, sets: int) -> RRSets:
        """Draw a few sets apart from the main pool, to learn how large one is."""
        pool = self.empty_tally()
        replace(self, key=self.key ^ 1, strata=sets, contenders=NOBODY).runner().run(0, 1, pool)
        return pool

    def _marks(self, nodes: Ids) -> Array:
        marks = np.zeros(len(self.problem.graph), np.uint8)
        marks[nodes] = True
        return marks


class _Drawer:
    def __init__(self, sampler: SetSampler, strata: int) -> None:
        self._sampler = sampler
        self._strata = strata
        self._sizes = np.empty(_BUFFERED_MEMBERS + sampler.room, np.int32)
        self._members = np.empty_like(self._sizes)

    def run(self, first: int, last: int, pool: RRSets) -> None:
        """Draw the blocks of sets numbered from `first` up to `last`, and add them to the pool."""
        number, end = first * self._strata, last * self._strata
        pool.drawn += end - number
        while number < end:
            number, sets, members = self._sampler.sample(
                number, end, pool.counts, pool.alone, self._sizes, self._members
            )
            pool.sizes.append(self._sizes[:sets].copy())
            pool.members.append(self._members[:members].copy())
            pool.met += self._sampler.met
            pool.steps += self._sampler.steps


class MaxCoverage(SpreadOracle):
    """Scores seeds by how many sets of a pool they meet. That is true only of nodes that were contenders throughout."""

    is_submodular = True

    def __init__(self, pool: RRSets, total_value: int, seeds: Ids = NOBODY) -> None:
        """Index the pool's sets by their members. The `seeds` count as chosen from the start."""
        self._seeds = seeds
        pool.members[:] = [np.concatenate(pool.members)]  # so that the pool and this share one copy
        self.per_score = Fraction(total_value, pool.drawn)
        self.alone = pool.alone.copy()
        self.met = pool.met
        self.members = pool.members[0]
        self.weights = np.concatenate([NOBODY, *pool.weights], dtype=np.int64)
        self.set_starts = np.concatenate([[0], *pool.sizes], dtype=np.int64)
        np.cumsum(self.set_starts, out=self.set_starts)
        self.node_starts, self.sets, _ = group_edges(len(self.alone), (self.members, edge_sources(self.set_starts)))

    def scorer(self, chosen: Ids) -> Coverage:
        coverage = Coverage(self)
        coverage.choose_all(np.append(self._seeds, chosen))
        return coverage
