"""Sampling for seeds by reverse-reachable sets, with a certificate.

As in OPIM-C (Tang, Tang, Xiao and Yuan, SIGMOD 2018) there are two independent pools. The first chooses the seeds
and bounds what any choice could reach, and the second bounds from below what these seeds reach. A seed that meets
very many sets is fixed early, so that later sets can stop at it, as in HIST (Guo, Wang, Wei and Chen, SIGMOD 2020).
"""

import math
from dataclasses import dataclass, replace

import numpy as np

from knockon._data.arrays import Array, Ids
from knockon._parallel.batches import tally_in_threads
from knockon.choosing.effort import Effort
from knockon.choosing.oracles.rr_sets import MaxCoverage, RRSampler, RRSets
from knockon.choosing.oracles.sample import Sample, Verdict
from knockon.choosing.problem import Problem
from knockon.choosing.selection import Selection, greedy
from knockon.networks.graph import NOBODY

RISK = 0.001  # that a certificate is wrong; half goes to each pool


@dataclass(frozen=True)
class Opim:
    """Draws reverse-reachable sets until greedy seeds meet enough of them, or a limit is hit. Effort scales the limits.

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
    timed_thoroughness: float = 3  # times as many sets where time matters, which makes more seeds nearly alike
    members_by_clock: int = 60_000_000  # the only limit of a search by the clock

    pilot_sets: int = 32
    block_steps: int = 4_000_000  # a block has one set for each node, unless that would take more than this
    first_steps: int = 100_000  # for the first look at the pool
    most_growth: int = 12  # from one look to the next; by the clock the pool only doubles
    least_growth: float = 1.2  # a smaller step would not repay the look after it
    last_growth: int = 6  # a pool that needs no more than this is known well enough to skip another look
    second_share: float = 0.25  # of the first pool's sets
    bounded_prefixes: int = 6  # of the seeds; each gives a bound, and the best is kept

    large_set: int = 100  # members on average, from which sentinels pay
    sentinel_share: float = 0.1  # of all sets, that a seed must add to become a sentinel
    sentinel_sets: int = 200  # and this many at least

    def sample(self, problem: Problem, effort: Effort) -> "ReverseSample":
        """Draw a pool of sets in growing steps.

        After each step, a greedy choice shows whether the pool is large enough.
        """
        sampler = RRSampler(problem, effort.key, 1, problem.by_degree)
        set_size = sampler.pilot(self.pilot_sets).steps / self.pilot_sets
        sampler = replace(sampler, strata=self._strata(len(problem.graph), set_size))
        pool = sampler.empty_tally()
        blocks = math.ceil(self.first_steps / (set_size * sampler.strata))
        is_last_step = False
        while True:
            left_before = effort.left
            drawn = pool.drawn // sampler.strata
            pool.add(_draw(sampler, drawn, blocks - drawn, effort))
            sample = ReverseSample(self, sampler, pool)
            if is_last_step:
                return sample
            selection = greedy(problem.scored_by(sample), Effort(), sampler.sentinels, sampler.contenders)
            growth = self._growth(pool, selection, effort, took=left_before - effort.left)
            if growth <= 1:
                return sample
            effort.report(1 - effort.left if effort.seconds else 1 / growth)
            is_last_step = effort.seconds is None and growth <= self.last_growth
            blocks = math.ceil(pool.drawn // sampler.strata * min(growth, self.most_growth))
            sampler = self._narrowed(problem, sampler, pool, selection)
            del sample, selection  # before the larger pool needs the memory

    def _strata(self, nodes: int, set_size: float) -> int:
        """Return how many sets make one block, given the mean size of a set.

        Blocks of large sets are kept short, since one is drawn before any sentinel is known.
        """
        steps = self.first_steps if set_size > self.large_set else self.block_steps
        return max(1, min(nodes, int(steps / set_size)))

    def _growth(self, pool: RRSets, selection: Selection, effort: Effort, took: float) -> float:
        """Return the factor by which the pool should grow, or at most 1 to stop.

        The last step `took` that share of time.
        """
        if effort.is_interrupted:
            return 1
        if effort.seconds is not None:
            return min(2, self.members_by_clock / max(pool.stored, 1)) if effort.left > 2 * took else 1
        wanted = max(self.fewest_met, self.met_per_seed * len(selection))
        to_enough = wanted / max(selection.score - pool.met, 1)
        most_sets = max(self.ample_sets, self.most_passes * len(pool.counts))
        thoroughness = 1 if selection.problem.model.offers_worlds else self.timed_thoroughness
        growth = (effort.multiple * thoroughness) * min(
            to_enough,
            max(to_enough / 2, self.light_members / max(pool.stored, 1)),
            self.most_members / thoroughness / max(pool.stored, 1),
            self.most_steps / thoroughness / pool.steps,
            most_sets / pool.drawn,
        )
        return growth if growth > self.least_growth else 1

    def _narrowed(self, problem: Problem, sampler: RRSampler, pool: RRSets, selection: Selection) -> RRSampler:
        """Return a sampler that tracks only the nodes that might yet gain as much as the weakest selected seed.

        If sets are large and the first seed is beyond doubt, it becomes a sentinel, at which later sets stop.
        """
        seeds = selection.nodes
        if problem.has_target or not len(seeds):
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


class ReverseSample(MaxCoverage, Sample):
    """A pool of reverse-reachable sets, which can bound the best reach and have a second pool judge a choice.

    A set that held a sentinel was cut short, and is credited to the sentinel alone. So a choice without the sentinel,
    or with nodes that are no longer contenders, scores too low.
    """

    def __init__(self, tuning: Opim, sampler: RRSampler, pool: RRSets) -> None:
        super().__init__(pool, sampler.problem.total_value)
        self.problem = sampler.problem
        self._tuning = tuning
        self._sampler = sampler
        self._counts = pool.counts.copy()
        self._blocks = pool.drawn // sampler.strata
        if len(sampler.sentinels):
            self.alone[sampler.sentinels[0]] += self.met
            self.met = 0

    def another(self, effort: Effort) -> "ReverseSample":
        return self._second_pool(replace(self._sampler, key=effort.next_key()), effort)

    def verdict(self, finalists: list[Ids], effort: Effort) -> Verdict | None:
        """Estimate the finalists' reaches on a second pool, with a floor for the best. It keeps only their nodes."""
        if not self.problem.is_monotone:  # the sets are then too large
            return None
        first = self._sampler
        shared = np.array([node for node in first.sentinels if all(node in nodes for nodes in finalists)], np.int32)
        sampler = replace(first, key=effort.next_key(), contenders=np.concatenate(finalists), sentinels=shared)
        second = self._second_pool(sampler, effort)
        scores = [second.scorer(nodes).score for nodes in finalists]
        evidence = _evidence(self._second_blocks(sampler), len(finalists))
        return Verdict(list(map(second.reach, scores)), _least_mean(max(scores), evidence) * float(second.per_score))

    def _second_pool(self, sampler: RRSampler, effort: Effort) -> "ReverseSample":
        return ReverseSample(self._tuning, sampler, _draw(sampler, 0, self._second_blocks(sampler), effort))

    def _second_blocks(self, sampler: RRSampler) -> int:
        """Return how many blocks of sets this sampler should draw for the second pool, which checks a choice."""
        tuning = self._tuning
        blocks = self._blocks
        if len(sampler.sentinels) < len(self._sampler.sentinels):  # the sets are whole again, and so far larger
            blocks = min(blocks, tuning.most_steps // tuning.first_steps)
        return math.ceil(tuning.second_share * blocks)

    def bound(self, chosen: Ids, effort: Effort) -> float:
        """Return the most that a budget can reach, or the least that a target can cost, with high confidence.

        Beside any prefix of the chosen seeds, a choice meets at most the sum of what each of its nodes adds.
        """
        problem, sampler = self.problem, self._sampler
        if not problem.is_monotone:
            return super().bound(chosen, effort)
        seeds = np.append(sampler.sentinels, chosen[~np.isin(chosen, sampler.sentinels)])
        selection = Selection(replace(problem, scoring=self), seeds, Effort())
        evidence = _evidence(self._blocks, 1)
        per_set = float(self.per_score)
        gains = self._counts.copy()  # of those who are no longer contenders, this is all that is known
        bounds: list[float] = []
        lengths = np.linspace(len(sampler.sentinels), len(seeds), self._tuning.bounded_prefixes).astype(int)
        for length in np.unique(lengths)[::-1]:
            for node in seeds[length : len(selection)].tolist():
                selection.toggle(node)
            if len(sampler.contenders):
                gains[sampler.contenders] = np.maximum(selection.changes(sampler.contenders), 0)
            gains[sampler.sentinels] = 0
            costs, added = _fractional_knapsack(problem, gains)
            if problem.has_target:
                needed = _fewest_met(problem.target / per_set, evidence) - selection.score
                bounds.append(math.ceil(np.interp(needed, added, costs) - 1e-9) if needed > 0 else 0)
            else:
                bounds.append(_most_mean(selection.score + np.interp(problem.budget, costs, added), evidence) * per_set)
        return max(bounds) if problem.has_target else min(*bounds, problem.total_value)


def _draw(sampler: RRSampler, first: int, blocks: int, effort: Effort) -> RRSets:
    """Draw that many blocks of sets in threads, numbered from `first`, and charge the work to the effort."""
    pool = tally_in_threads(sampler, blocks, effort.jobs, lambda _: None, lambda: effort.is_out_of_time, first)
    effort.spend(sampler.problem.model.run_work(pool.steps))
    return pool


def _fractional_knapsack(problem: Problem, gains: Array) -> tuple[Array, Array]:
    """Return the cumulative costs and gains of the useful candidates, from the best gain for its cost down."""
    useful = np.compress(gains.take(problem.candidates) > 0, problem.candidates)
    order = useful[np.argsort(-problem.per_cost(gains[useful], useful))]
    return np.append(0, np.cumsum(problem.costs[order])), np.append(0, np.cumsum(gains[order]))


def _evidence(blocks: int, choices: int) -> float:
    """Return minus the log of the risk that one Chernoff bound may take.

    The risks total RISK / 2, over all the choices and every number of blocks that a pool could have.
    """
    return math.log(2 * choices * blocks * (blocks + 1) / RISK)


# Chernoff bounds, for the number of sets that a fixed choice meets.


def _least_mean(met: float, evidence: float) -> float:
    """Return a lower confidence limit on the expected number of sets met, given that `met` were."""
    return max(met - math.sqrt(2 * evidence * met), 0)


def _most_mean(met: float, evidence: float) -> float:
    """Return an upper confidence limit on the expected number of sets met, given that `met` were."""
    return (math.sqrt(met + evidence / 2) + math.sqrt(evidence / 2)) ** 2


def _fewest_met(mean: float, evidence: float) -> float:
    """Return a lower confidence limit on the number of sets met, given that `mean` are expected."""
    return mean - math.sqrt(2 * evidence * mean)
