"""Sampling for seeds by whole worlds, which suits large cascades, as in PaC-IM (Wang, Ding, Gu and Sun, VLDB 2024).

All the nodes of a world's component have the same reverse-reachable set, so that is listed once, with a weight.
"""

import math
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from knockon._data.arrays import Ids
from knockon._kernels.diffusion.each import Worlds
from knockon._parallel.batches import tally_in_threads
from knockon.choosing.effort import Effort
from knockon.choosing.oracles.opim import Opim
from knockon.choosing.oracles.rr_sets import MaxCoverage, RRSets
from knockon.choosing.oracles.sample import Sample, Verdict
from knockon.choosing.problem import Problem
from knockon.choosing.selection import greedy
from knockon.networks.models.base import Setting

_ENOUGH_MEMBERS = 128  # of a set: a large component is soon met anyway, and by one of its highest degrees
_MEMBERS_PER_NODE = 32  # in one world at most, which bounds memory; the lowest degrees are then left out


@dataclass(frozen=True)
class WorldSampling:
    """Draws all the live edges of some runs. It suits large components, where single sets are slow to draw.

    Guarantee: none beyond its bound, from a pool of single sets. Cost: about linear in the network, for each world.
    """

    large_component: int = 20  # nodes in the component of the average candidate
    usual_work: int = 150_000_000  # nodes and edges in all the worlds,
    usual_worlds: tuple[int, int] = (256, 1024)  # but at least and at most this many
    most_members: int = 12_000_000  # that are stored, at about 15 bytes each
    bounding_steps: int = 200_000  # members of the reverse-reachable sets that give the bound

    def suits(self, problem: Problem) -> bool:
        """Tell whether a pilot world has large components."""
        if not problem.model.may_have_large_components or not problem.most_within(problem.budget):
            return False
        pilot = _WorldSets(problem, key=0).worlds
        pilot.start(0)
        weights = np.asarray(pilot.weights)[np.asarray(pilot.components)[problem.candidates]]
        return problem.believers_for(weights.mean()) >= self.large_component

    def sample(self, problem: Problem, effort: Effort) -> "WorldSample":
        """Draw one world to learn its size, and then as many more as the effort and memory allow."""
        job = _WorldSets(problem, effort.key)
        pool = job.empty_tally()
        job.run(0, 1, pool)
        usual = math.inf if effort.seconds else np.clip(self.usual_work / problem.graph.size, *self.usual_worlds)
        more = math.ceil(effort.multiple * min(usual, self.most_members / max(pool.stored, 1)))

        def report(done: float) -> None:
            effort.report(done / more)

        pool.add(tally_in_threads(job, more, effort.jobs, report, lambda: effort.is_out_of_time, first_run=1))
        effort.spend(more * problem.graph.size)
        return WorldSample(self, problem, pool)


class WorldSample(MaxCoverage, Sample):
    """The reverse-reachable sets of some whole worlds."""

    def __init__(self, tuning: WorldSampling, problem: Problem, pool: RRSets) -> None:
        super().__init__(pool, problem.total_value, problem.seeds)
        self.problem = problem
        self._tuning = tuning

    def another(self, effort: Effort) -> "WorldSample":
        return self._tuning.sample(self.problem, effort)

    def bound(self, chosen: Ids, effort: Effort) -> float:
        """Return a value that no choice can beat, with high confidence, from a small pool of reverse-reachable sets.

        The hubs are made free seeds, which cuts those sets short. A bound that holds with them holds without them.
        """
        graph = self.problem.graph
        with_hubs = replace(self.problem, seeds=np.union1d(self.problem.seeds, graph.top(math.isqrt(len(graph)))))
        sets = Opim(most_steps=self._tuning.bounding_steps).sample(with_hubs, effort)
        return sets.bound(greedy(with_hubs.scored_by(sets), Effort()).nodes, effort)

    def verdict(self, finalists: list[Ids], effort: Effort) -> Verdict:
        """Judge by these same worlds. Fresh runs of large cascades would cost as much again."""
        return Verdict(list(map(self.reach_of, finalists)))


@dataclass(frozen=True)
class _WorldSets:
    """The job of drawing worlds, each of which counts as one set for every unit of value."""

    problem: Problem
    key: int

    @cached_property
    def worlds(self) -> Worlds:
        """The kernel that draws worlds, and lists the seeds and affordable candidates that reach each component."""
        problem = self.problem
        affordable = problem.by_degree[problem.costs[problem.by_degree] <= problem.budget]
        return problem.model.worlds(Setting(self.key), np.append(problem.seeds, affordable), problem.values)

    def empty_tally(self) -> RRSets:
        return RRSets(*np.zeros((2, len(self.problem.graph)), np.int64))

    def runner(self) -> "_WorldSets":
        return replace(self)  # a copy has `worlds` of its own

    def run(self, first: int, last: int, pool: RRSets) -> None:
        """Draw the worlds numbered from `first` up to `last`, and add their weighted sets to the pool."""
        sets, members = np.empty((2, _MEMBERS_PER_NODE * len(self.problem.graph)), np.int32)
        for number in range(first, last):
            self.worlds.start(number)
            count = self.worlds.list_sets(_ENOUGH_MEMBERS, pool.alone, sets, members)
            components, sizes = np.unique(sets[:count], return_counts=True)
            pool.drawn += self.problem.total_value
            pool.sizes.append(sizes.astype(np.int32))
            pool.members.append(members[np.argsort(sets[:count])])
            pool.weights.append(np.asarray(self.worlds.hub_weights)[components])
