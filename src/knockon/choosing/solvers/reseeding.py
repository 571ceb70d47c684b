"""Seeds that reach everyone, by passes that each cost about one cascade. This is what pays on a large network.

The greedy score and the reordering follow "Discovering fast and effective heuristics for social influence maximization
through genetic programming" (SSRN 5588215, 2025). Reseeding wraps the two in a search by ruin and recreate.
"""

from dataclasses import dataclass
from functools import partial

import numpy as np

from knockon._data.arrays import Array, Ids
from knockon._kernels.search.peeling import Peeler
from knockon._kernels.search.pressure import Greedy
from knockon.choosing.effort import CALL_WORK, SLICE, Effort
from knockon.choosing.problem import Problem, Solution
from knockon.networks.graph import NOBODY

_PASS_CALLS = 5  # Python's part of a pass, in steps


class Passes:
    """One thread's passes over a network. A seed's `credit` is the believers that it has added, for its cost."""

    def __init__(self, problem: Problem, effort: Effort) -> None:
        self.problem = problem
        self.effort = effort
        self.residual = problem.residual
        self.credit = np.zeros(len(problem.graph))
        self.favour = np.zeros(len(problem.graph))  # 0 for one who is no candidate
        self.favour[problem.candidates] = problem.per_cost(np.ones_like(problem.candidates), problem.candidates)
        self._greedy = Greedy(problem.graph.links, problem.graph.neighbours_per_weight)

    def completed(self, seeds: Ids, own_weight: float, luck: Array | float = 1) -> Ids | None:
        """Return the seeds that greedy choice adds to these so that everyone believes, or None if time ran out."""
        graph, effort, greedy = self.problem.graph, self.effort, self._greedy
        greedy.start(self.residual.after(seeds).deficits, own_weight, self.favour * luck)
        added, count = np.empty(len(graph), np.int32), 0
        effort.spend(graph.size + _PASS_CALLS * CALL_WORK)
        while not greedy.is_done:
            if effort.is_out_of_time:
                return None
            count = greedy.choose(added, count, SLICE)
            effort.spend(greedy.take_work())
        return added[:count]

    def reordered(self, seeds: Ids, passes: int) -> Ids:
        """Return the seeds after that many passes, each of which drops the needless and sorts the rest by their credit.

        A seed is needless if those before it have convinced it already.
        """
        for _ in range(passes):
            gains = self.residual.gains(seeds)
            self.credit[seeds] += gains * self.favour[seeds]
            seeds = seeds[gains > 0]
            seeds = seeds[np.argsort(-self.credit[seeds], kind="stable")]
            self.effort.spend(self.problem.graph.size + _PASS_CALLS * CALL_WORK)
            if self.effort.is_over:
                break
        return seeds


def peeled(problem: Problem) -> Ids:
    """Return seeds that reach everyone, found by peeling nodes off the graph in about the time of a few cascades."""
    graph = problem.graph
    seeds = np.empty(len(graph), np.int32)
    peeler = Peeler(graph.links, problem.residual.open_needs(), np.ones(len(graph), np.uint8), seeds)
    return seeds[: peeler.peel(graph.neighbours_per_weight)]


@dataclass(frozen=True)
class GreedyStarts:
    """Makes several first sets that reach everyone, reorders each, and keeps the cheapest.

    Most are greedy. One comes from peeling, which suits sparse networks and grids.

    Guarantee: everyone is reached. Cost: a few passes for each set, and one for each reordering.
    """

    own_weights: tuple[float, ...] = (0, 1, 16)  # of a node's own deficit in its score; higher suits sparser networks
    passes: int = 100

    def supports(self, problem: Problem) -> bool:
        return problem.must_reach_all_in_the_end

    def __call__(self, problem: Problem, start: Solution, effort: Effort) -> Solution:
        def greedy(own_weight: float, effort: Effort) -> Ids:
            passes = Passes(problem, effort)
            seeds = passes.completed(NOBODY, own_weight)
            return start.nodes if seeds is None else passes.reordered(seeds, self.passes)

        def by_peeling(effort: Effort) -> Ids:
            return Passes(problem, effort).reordered(peeled(problem), self.passes)

        tasks = [partial(greedy, own_weight) for own_weight in self.own_weights]
        return problem.with_cheapest(start, effort.run([*tasks, by_peeling] if problem.is_target_set else tasks))


@dataclass(frozen=True)
class Reseeding:
    """Each step drops some seeds, completes the set greedily with some luck, and reorders it.

    Guarantee: none beyond the start. Cost: about five passes over the network for each step.
    """

    dropped_shares: tuple[float, float] = (0.005, 0.06)  # of the seeds, between which a step draws on a log scale
    own_weights: tuple[float, ...] = (0, 0, 0.3, 2)  # of which a step draws one
    noise: float = 0.1  # the spread of the log of each node's luck
    first_passes: int = 20
    passes: int = 4  # in each step
    memory: float = 0.95  # the share of all credit that outlasts a step
    longest_try: int = 800  # passes, after which all tasks go on from the best set
    fresh_share: float = 0.6  # of an effort that allows
    ample_tries: int = 8  # this many tries, for tries from fresh greedy sets: they set the cascade off in other places
    fresh_noise: float = 0.25
    small_network: int = 1000  # nodes, up to which a few seeds decide it all, so that tries are cut short
    many_tries: int = 40  # to make room for this many,
    shortest_try: int = 100  # but not below this many passes
    tasks: int = 2  # side by side

    def supports(self, problem: Problem) -> bool:
        return problem.must_reach_all_in_the_end

    def __call__(self, problem: Problem, start: Solution, effort: Effort) -> Solution:
        tasks = effort.task_count(self.tasks)
        passes = effort.work / (problem.graph.size + _PASS_CALLS * CALL_WORK)
        length: float = self.longest_try
        if len(problem.graph) <= self.small_network:
            length = min(length, max(self.shortest_try, passes / self.many_tries))
        share = tasks * length / passes
        can_afford_fresh = share * self.ample_tries <= tasks
        best = start
        while not effort.is_over and not problem.is_settled(best):
            is_fresh = can_afford_fresh and effort.left > 1 - self.fresh_share
            found = effort.run([partial(self._search, problem, best, is_fresh)] * tasks, share)
            best = problem.with_cheapest(best, found)
        return best

    def _search(self, problem: Problem, start: Solution, is_fresh: bool, effort: Effort) -> Ids:
        """Drop and replace seeds until the effort ends, and return the cheapest set that was met.

        It begins from `start` or, if `is_fresh`, from a new greedy set.
        """
        rng = np.random.default_rng(effort.next_key())
        passes = Passes(problem, effort)
        luck = rng.lognormal(0, self.noise, len(problem.graph))
        fresh = passes.completed(NOBODY, 0, rng.lognormal(0, self.fresh_noise, len(luck))) if is_fresh else None
        seeds = passes.reordered(start.nodes if fresh is None else fresh, self.first_passes)
        while not effort.is_over and problem.cost_of(seeds) > start.bound:
            kept = self._ruined(seeds, rng)
            added = passes.completed(kept, rng.choice(self.own_weights), np.roll(luck, rng.integers(len(luck))))
            if added is None:
                break
            # Those that come first get credit, and so a chance to push others out.
            rebuilt = np.append(added, kept) if rng.integers(2) else np.append(kept, added)
            rebuilt = passes.reordered(rebuilt, self.passes)
            passes.credit *= self.memory
            seeds = min(rebuilt, seeds, key=problem.cost_of)
        return seeds

    def _ruined(self, seeds: Ids, rng: np.random.Generator) -> Ids:
        """Return the seeds with a random few dropped. The later a seed stands, the likelier it is to go."""
        share = np.exp(rng.uniform(*np.log(self.dropped_shares)))
        count = min(len(seeds), 1 + rng.poisson(share * len(seeds) + 1))
        return np.delete(seeds, (len(seeds) * np.sqrt(rng.random(count))).astype(np.int64))
