"""Seeds for a model of live edges, by greedily meeting the most reverse-reachable sets, with a certificate.

As in OPIM-C (Tang, Tang, Xiao and Yuan, SIGMOD 2018) there are two independent pools. The first chooses the seeds
and bounds what any choice could reach, and the second bounds from below what these seeds reach. A seed that meets
very many sets is fixed early, so that later sets can stop at it, as in HIST (Guo, Wang, Wei and Chen, SIGMOD 2020).
"""

import math
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from knockon._data.arrays import Array, Ids
from knockon._parallel.batches import tally_in_threads
from knockon.choosing.effort import Effort
from knockon.choosing.oracles.rr_sets import MaxCoverage, RRSampler, RRSets
from knockon.choosing.problem import Problem, Solution
from knockon.choosing.solvers.degree import top_degrees
from knockon.choosing.solvers.fresh_runs import enough_on_fresh_runs
from knockon.choosing.solvers.greedy import greedy, greedy_ways
from knockon.choosing.solvers.selection import Selection
from knockon.networks.graph import NOBODY

RISK = 0.001  # that a certificate is wrong; half goes to each pool


class FirstPool(NamedTuple):
    sampler: RRSampler
    pool: RRSets
    selection: Selection


@dataclass(frozen=True)
class OPIM:
    """The first pool grows until the seeds meet enough sets, or it meets a limit. The effort multiplies them all.

    Guarantee: the ratio that it certifies, which tends to at least 1 - 1/e at equal costs as the pools grow.
    Cost: linear in the members of the sets.
    """

    met_per_seed: int = 1000
    fewest_met: int = 40_000  # which puts the reach within half a percent
    light_members: int = 400_000  # once more are stored, half as many will do, which loses about 0.2% of the reach
    most_members: int = 12_000_000  # that are stored, at about 15 bytes each
    most_steps: int = 60_000_000  # members that are drawn: a few seconds
    most_passes: int = 64  # sets for each node, but on a small network
    ample_sets: int = 500_000  # this many
    members_by_clock: int = 60_000_000  # the only limit of a search by the clock

    pilot_sets: int = 32
    block_steps: int = 4_000_000  # a block has one set for each node, unless that would take more than this
    first_steps: int = 100_000  # for the first look at the pool
    most_growth: int = 12  # from one look to the next; by the clock the pool only doubles
    second_share: float = 0.25  # of the first pool's sets and time
    target_share: float = 0.4  # of the time, for the first pool, where fresh runs must confirm a target
    bounded_prefixes: int = 6  # of the seeds; each gives a bound, and the best is kept

    large_set: int = 100  # members on average, from which sentinels pay
    sentinel_share: float = 0.1  # of all sets, that a seed must add to become a sentinel
    sentinel_sets: int = 200  # and this many at least

    def __call__(self, problem: Problem, start: Solution, effort: Effort) -> Solution | None:
        if start.exists:  # the cascades are large, and were left to StaticGreedy
            return None
        is_for_target = problem.objective.target is not None
        first_share = self.target_share if is_for_target else 1 - self.second_share
        sampler, pool, selection = self.select(problem, effort.part(first_share))
        seeds = selection.nodes
        bound = self._bound(problem, sampler, pool, selection)
        blocks = math.ceil(self.second_share * pool.drawn / sampler.strata)
        del pool, selection  # before the second pool needs the memory

        second = replace(sampler, key=sampler.key ^ 2)
        if is_for_target:
            cover = MaxCoverage(
                _draw(second, 0, blocks, effort.part(self.second_share * first_share)), problem.total_value
            )
            seeds = enough_on_fresh_runs(problem, seeds, cover, effort)
            return Solution(seeds, problem.cost_of(seeds), min(bound, problem.cost_of(seeds)), is_estimate=True)

        finalists = [seeds, *top_degrees(problem)]
        shared = [node for node in sampler.sentinels if all(node in nodes for nodes in finalists)]
        second = replace(second, contenders=np.concatenate(finalists), sentinels=np.array(shared, np.int32))
        if len(shared) < len(sampler.sentinels):  # the sets are whole again, and so far larger
            blocks = min(blocks, math.ceil(self.second_share * self.most_steps / self.first_steps))
        cover = MaxCoverage(_draw(second, 0, blocks, effort), problem.total_value)
        scores = [cover.scorer(nodes).score for nodes in finalists]
        best = int(np.argmax(scores))
        floor = _least_mean(scores[best], _evidence(blocks, len(finalists))) * float(cover.per_score)
        return Solution(finalists[best], cover.reach(scores[best]), bound, is_estimate=True, floor=floor)

    def select(self, problem: Problem, effort: Effort) -> FirstPool:
        """Grow the first pool, and choose on it."""
        sampler = RRSampler(problem.scenario, effort.key, 1, problem.by_degree)
        set_size = sampler.pilot(self.pilot_sets).steps / self.pilot_sets
        sampler = replace(sampler, strata=self._strata(len(problem.graph), set_size))
        pool = sampler.empty_tally()
        blocks = math.ceil(self.first_steps / (set_size * sampler.strata))
        while True:
            left_before = effort.left
            drawn = pool.drawn // sampler.strata
            pool.add(_draw(sampler, drawn, blocks - drawn, effort))
            sampled = problem.on_sample(MaxCoverage(pool, problem.total_value))
            selection = best_greedy(sampled, sampler.sentinels, sampler.contenders)
            growth = self._growth(pool, selection, effort, took=left_before - effort.left)
            if growth <= 1:
                return FirstPool(sampler, pool, selection)
            effort.report(1 - effort.left if effort.seconds else 1 / growth)
            blocks = math.ceil(pool.drawn // sampler.strata * min(growth, self.most_growth))
            sampler = self._narrowed(problem, sampler, pool, selection)
            del sampled, selection

    def bound(self, problem: Problem, effort: Effort) -> float:
        return self._bound(problem, *self.select(problem, effort))

    def _strata(self, nodes: int, set_size: float) -> int:
        """Blocks of large sets are kept short, since one is drawn before any sentinel is known."""
        steps = self.first_steps if set_size > self.large_set else self.block_steps
        return max(1, min(nodes, int(steps / set_size)))

    def _growth(self, pool: RRSets, selection: Selection, effort: Effort, took: float) -> float:
        """How many times larger the pool should become. The last step `took` that share of the time."""
        if effort.stop.is_set():
            return 1
        if effort.seconds is not None:
            return min(2, self.members_by_clock / max(pool.stored, 1)) if effort.left > 2 * took else 1
        wanted = max(self.fewest_met, self.met_per_seed * len(selection))
        to_enough = wanted / max(selection.score - pool.met, 1)
        most_sets = max(self.ample_sets, self.most_passes * len(pool.counts))
        growth = effort.multiple * min(
            to_enough,
            max(to_enough / 2, self.light_members / max(pool.stored, 1)),
            self.most_members / max(pool.stored, 1),
            self.most_steps / pool.steps,
            most_sets / pool.drawn,
        )
        return growth if growth > 1.2 else 1  # a last small step would not repay the look after it

    def _narrowed(self, problem: Problem, sampler: RRSampler, pool: RRSets, selection: Selection) -> RRSampler:
        """Keep only those who might yet gain as much as the weakest seed, and fix the seeds that are beyond doubt."""
        seeds = selection.nodes
        if problem.objective.target is not None or not len(seeds):
            return sampler
        losses = -selection.changes(seeds)
        counts = pool.counts[sampler.contenders]
        hopes = problem.per_cost(counts + 3 * np.sqrt(counts) + 3, sampler.contenders)  # three standard errors up
        is_kept = (hopes >= problem.per_cost(losses, seeds).min()) | np.isin(sampler.contenders, seeds)
        sampler = replace(sampler, contenders=sampler.contenders[is_kept])
        if pool.steps < self.large_set * pool.drawn or len(sampler.sentinels) or len(seeds) == 1:
            return sampler
        first_gain = selection.oracle.scorer(NOBODY).change_of(int(seeds[0]))
        is_sure = first_gain >= max(self.sentinel_sets, self.sentinel_share * pool.drawn)
        return replace(sampler, sentinels=seeds[:1]) if is_sure else sampler

    def _bound(self, problem: Problem, sampler: RRSampler, pool: RRSets, selection: Selection) -> float:
        """Beside any prefix of the seeds, a choice meets at most the sum of what each of its nodes adds alone.

        This uses up the selection.
        """
        seeds = selection.nodes
        evidence = _evidence(pool.drawn // sampler.strata, 1)
        per_set = float(selection.oracle.per_score)
        gains = pool.counts.copy()  # of those who are no longer contenders, this is all that is known
        bounds: list[float] = []
        lengths = np.linspace(len(sampler.sentinels), len(seeds), self.bounded_prefixes).astype(int)
        for length in np.unique(lengths)[::-1]:
            for node in seeds[length : len(selection)].tolist():
                selection.toggle(node)
            if len(sampler.contenders):
                gains[sampler.contenders] = np.maximum(selection.changes(sampler.contenders), 0)
            costs, added = _fractional_knapsack(problem, gains)
            if problem.objective.target is not None:
                needed = _fewest_met(problem.target / per_set, evidence) - selection.score
                bounds.append(math.ceil(np.interp(needed, added, costs) - 1e-9) if needed > 0 else 0)
            else:
                bounds.append(_most_mean(selection.score + np.interp(problem.budget, costs, added), evidence) * per_set)
        return max(bounds) if problem.objective.target is not None else min(*bounds, problem.total_value)


def _draw(sampler: RRSampler, first: int, blocks: int, effort: Effort) -> RRSets:
    pool = tally_in_threads(sampler, blocks, effort.jobs, lambda _: None, lambda: effort.is_out_of_time, first)
    effort.count(sampler.scenario.model.run_work(pool.steps))
    return pool


def best_greedy(problem: Problem, start: Ids = NOBODY, pool: Ids | None = None) -> Selection:
    found = (greedy(problem, Effort(), start, pool, per_cost=way) for way in greedy_ways(problem))
    return max(found, key=lambda selection: selection.merit)


def _fractional_knapsack(problem: Problem, gains: Array) -> tuple[Array, Array]:
    """The running cost and gain of the useful candidates, from the best gain for its cost down."""
    useful = np.compress(gains.take(problem.candidates) > 0, problem.candidates)
    order = useful[np.argsort(-problem.per_cost(gains[useful], useful))]
    return np.append(0, np.cumsum(problem.costs[order])), np.append(0, np.cumsum(gains[order]))


def _evidence(blocks: int, choices: int) -> float:
    """Minus the log of one tail bound's risk. Over every number of blocks in a pool, they total RISK / 2."""
    return math.log(2 * choices * blocks * (blocks + 1) / RISK)


# Chernoff bounds, for the number of sets that a fixed choice meets.


def _least_mean(met: float, evidence: float) -> float:
    return max(met - math.sqrt(2 * evidence * met), 0)


def _most_mean(met: float, evidence: float) -> float:
    return (math.sqrt(met + evidence / 2) + math.sqrt(evidence / 2)) ** 2


def _fewest_met(mean: float, evidence: float) -> float:
    return mean - math.sqrt(2 * evidence * mean)
