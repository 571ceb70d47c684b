"""The critical node problem: blockers that leave the fewest pairs connected, by annealing a partition.

The moves are those of searches for a vertex separator (Benlic and Hao, IJCAI 2013), with any number of parts.
"""

import math
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from functools import partial
from itertools import cycle, islice

import numpy as np

from knockon._data.arrays import Array, Ids
from knockon._kernels.search.partition import PartitionAnnealer
from knockon.choosing.effort import CALL_WORK, SLICE, Effort
from knockon.choosing.oracles.clusters import ClusterSample, Exposures
from knockon.choosing.problem import Problem, Solution
from knockon.choosing.solvers.pricing import Pricing
from knockon.networks.graph import Graph

_LEAST_USEFUL = 0.1  # the quantile of the blockers' harms that gives the first price
_GROWING_STEPS = 6  # in which a region grows to its size, or more if its neighbours are few
_REGION_PASSES = 12  # to pick a region takes as long as this many passes over the network,
_REGION_CALLS = 150  # and this many steps in Python


@dataclass(frozen=True)
class Schedule:
    """How one cooling goes. Its first temperature is the `heat`, as a share of a blocker's price.

    The blockers' cost is aimed at `swell` times the budget at first, and comes down to it. That opens the cuts of many
    nodes that a dense network has, which single moves would not. The `spring` holds the cost near that aim.
    """

    heat: float
    swell: float
    spring: float


@dataclass(frozen=True)
class PartitionAnnealing:
    """Runs a short cooling on each schedule and long ones on the two that did best. Then it cools regions again.

    A longer cooling stops paying once the clusters' number and places have frozen by chance. The gains of separate
    regions add up, so those get all further effort.
    Guarantee: none beyond the start. Cost: a move costs one node's edges, and a sweep a few passes over its region.
    """

    schedules: tuple[Schedule, ...] = (
        Schedule(heat=0.28, swell=1, spring=1),
        Schedule(heat=0.25, swell=2.5, spring=1),
        Schedule(heat=0.25, swell=1.5, spring=0),
        Schedule(heat=0.5, swell=2, spring=0.3),
    )
    last_heat: float = 0.08
    steering: float = 30  # the log of the factor by which the price can move in one cooling
    swollen_share: float = 0.6  # of a cooling, by the end of which the aim is the budget
    trial_share: float = 0.2  # of the default effort,
    long_share: float = 0.45  # and again for the long coolings
    # A region's size is drawn on a log scale, between these shares of the nodes.
    region_shares: tuple[float, float] = (0.04, 0.5)
    region_passes: int = 3000  # over a region, in its cooling
    rounds: int = 6  # of regions, after each of which all tasks go on from the best
    fewest_steps: int = 50  # temperatures in one cooling
    tasks: int = 2  # side by side

    def supports(self, problem: Problem) -> bool:
        oracle = problem.scoring
        is_one_world = isinstance(oracle, ClusterSample) and oracle.edges.are_certain
        return is_one_world and problem.objective.fills_budget and problem.model.is_one_enough

    def __call__(self, problem: Problem, start: Solution, effort: Effort) -> Solution:
        assert isinstance(problem.oracle, ClusterSample)
        sample, tasks = problem.oracle, effort.task_count(self.tasks)

        def best_of(best: Solution, jobs: list[Callable[[Effort], Ids]], share: float) -> tuple[Solution, list[float]]:
            found = effort.run(jobs, share)
            reaches = list(map(sample.reach_of, found))
            return problem.improved(best, found[int(np.argmin(reaches))], min(reaches)), reaches

        def coolings(best: Solution, schedules: Iterable[Schedule]) -> list[Callable[[Effort], Ids]]:
            whole = _Region.whole(sample, best.nodes, effort)
            return [partial(self._cool, whole, schedule) for schedule in schedules]

        scale = math.sqrt(effort.scale)
        best, reaches = best_of(start, coolings(start, self.schedules), self.trial_share / scale)
        favourites = [self.schedules[at] for at in np.argsort(reaches, kind="stable")[:2]]
        best, _ = best_of(best, coolings(best, islice(cycle(favourites), tasks)), self.long_share / scale)
        for done in range(self.rounds):
            if not effort.is_over:
                mend = partial(self._cool_regions, _Region.whole(sample, best.nodes, effort))
                best, _ = best_of(best, [mend] * tasks, effort.left / (self.rounds - done))
        return problem.improved(best, sample.grown(best.nodes, effort.part(effort.left)))

    def _cool_regions(self, whole: "_Region", effort: Effort) -> Ids:
        """Anneal one random region after another until the effort ends, and return the improved blockers."""
        rng, is_blocked = np.random.default_rng(effort.next_key()), whole.is_blocked.copy()
        while not effort.is_over and is_blocked.any():
            size = len(is_blocked) * math.exp(rng.uniform(*np.log(self.region_shares)))
            members = _neighbouring_clusters(whole.graph, is_blocked, size, rng)
            effort.spend(_REGION_PASSES * whole.graph.size + _REGION_CALLS * CALL_WORK)
            if not len(members):  # the blocker that it was to grow from has no free neighbour
                continue
            region = replace(whole, is_blocked=is_blocked).among(members)
            schedule = self.schedules[rng.integers(len(self.schedules))]
            blocked = self._cool(region, schedule, effort.part(self.region_passes * region.graph.size / effort.work))
            is_blocked[members] = False
            is_blocked[members[blocked]] = True
        return np.flatnonzero(is_blocked).astype(np.int32)

    def _cool(self, region: "_Region", schedule: Schedule, effort: Effort) -> Ids:
        """Return the best blockers of a region that one cooling meets. They are no worse than those that it has."""
        pricing, best_blockers = replace(region.pricing, key=effort.next_key()), region.is_blocked.astype(np.uint8)
        start = np.flatnonzero(best_blockers).astype(np.int32)
        annealer = PartitionAnnealer(region.graph.sorted_outgoing, region.exposures, start, pricing, best_blockers)
        spring = schedule.spring / math.sqrt(pricing.budget + 1)
        step_work = int(min(SLICE, 1 + effort.work / self.fewest_steps))
        while not effort.is_over:
            heat = schedule.heat * (self.last_heat / schedule.heat) ** effort.used
            annealer.aim = pricing.budget * schedule.swell ** max(1 - effort.used / self.swollen_share, 0)
            annealer.anneal(heat, self.steering / effort.work, spring, step_work)
            effort.spend(annealer.take_work() + CALL_WORK)
        return np.flatnonzero(best_blockers).astype(np.int32)


@dataclass(frozen=True)
class _Region:
    """Some whole clusters with the blockers that lie only between them, as a problem of their own."""

    graph: Graph
    exposures: Exposures
    pricing: Pricing
    is_blocked: Array

    @classmethod
    def whole(cls, sample: ClusterSample, blocked: Ids, effort: Effort) -> "_Region":
        """Make a region of the whole network. Its first price is about what the least useful blockers save."""
        harms = -sample.look(blocked, effort).changes[blocked]
        price = max(float(np.quantile(harms, _LEAST_USEFUL)), 1) if len(blocked) else 1
        is_blocked = np.zeros(len(sample.problem.graph), bool)
        is_blocked[blocked] = True
        return cls(sample.problem.graph, sample.exposures, Pricing.of(sample.problem, price, effort), is_blocked)

    def among(self, members: Ids) -> "_Region":
        """Return the region of these ascending members. It may spend what the blockers outside it leave."""
        is_member = np.zeros(len(self.graph), bool)
        is_member[members] = True
        exposures, pricing = self.exposures, self.pricing
        budget = pricing.budget - float(pricing.costs[self.is_blocked & ~is_member].sum())
        return _Region(
            self.graph.induced(is_member),
            replace(exposures, values=exposures.values[members], masses=exposures.masses[members]),
            replace(pricing, costs=pricing.costs[members], budget=budget),
            self.is_blocked[members],
        )


def _neighbouring_clusters(graph: Graph, is_blocked: Array, size: float, rng: np.random.Generator) -> Ids:
    """Return the nodes of a region of about this size, grown from a random blocker.

    It grows by the clusters that share the most blockers with it, and holds the blockers that border on no others.
    """
    lists = graph.outgoing
    cluster_of = graph.within(-is_blocked.astype(np.int32)).component_labels()
    sizes = np.bincount(cluster_of, minlength=len(graph))
    is_border = is_blocked[lists.owners] & ~is_blocked[lists.neighbours]
    blockers, clusters = lists.owners[is_border], cluster_of[lists.neighbours[is_border]]
    is_taken = np.zeros(len(graph), bool)  # by cluster
    is_taken[clusters[blockers == rng.choice(np.flatnonzero(is_blocked))]] = True
    while (room := size - sizes[is_taken].sum()) > 0:
        borders_region = np.bincount(blockers, is_taken[clusters], len(graph)) > 0
        shared = np.bincount(clusters, borders_region[blockers] & ~is_taken[clusters], len(graph))
        nearby = np.flatnonzero(shared)
        if not len(nearby):
            break
        nearby = nearby[np.argsort(-shared[nearby] / sizes[nearby] * rng.lognormal(0, 1, len(nearby)))]
        is_taken[nearby[: 1 + np.searchsorted(np.cumsum(sizes[nearby]), min(room, size / _GROWING_STEPS))]] = True
    borders_region = np.bincount(blockers, is_taken[clusters], len(graph)) > 0
    borders_others = np.bincount(blockers, ~is_taken[clusters], len(graph)) > 0
    is_member = np.where(is_blocked, borders_region & ~borders_others, is_taken[cluster_of])
    return np.flatnonzero(is_member).astype(np.int32)
