"""Seeds for a random model, by reverse sampling (Borgs, Brautbar, Chayes and Lucier, SODA 2014).

A random node's reverse-reachable set holds just the seeds that would reach it in one run. So the seeds that meet the
most sets reach the most on average, and taking them greedily comes within 1 - 1/e of the best on the sample.
"""

import math
from dataclasses import dataclass
from functools import partial

import numpy as np

from knockon._data.arrays import Ids, edge_sources, group_edges
from knockon._kernels import coverage
from knockon._parallel.threads import in_threads
from knockon.networks.choosing.effort import Effort
from knockon.networks.choosing.problem import Goal, Problem, Solution
from knockon.networks.models.protocol import Reversible


@dataclass(frozen=True)
class ReverseSampling:
    """Draws sets until the seeds meet as many as IMM asks for (Tang, Shi and Xiao, SIGMOD 2015), or time is up."""

    epsilon: float = 0.07  # IMM's allowed error, beyond the greedy step's own
    most_members: int = 100_000_000  # of all sets together, which bounds memory
    block: int = 1 << 14  # sets that one task draws
    most_growth: int = 64  # of the sample in one step; by the clock it only doubles

    def suits(self, problem: Problem, effort: Effort) -> bool:
        return isinstance(problem.model, Reversible) and problem.goal is Goal.WIDEST_REACH

    def __call__(self, problem: Problem, start: Solution, effort: Effort) -> Solution:
        if problem.budget in (0, len(problem.graph)):
            return problem.improved(start, problem.candidates[: problem.budget], problem.budget).proved()
        wanted = math.inf if effort.seconds else effort.multiple * self._sets_to_meet(problem)
        blocks: list[tuple[Ids, Ids]] = []
        count, met = 1, 0
        while count > len(blocks):
            left = effort.left
            tasks = [partial(self._draw, problem, effort, number) for number in range(len(blocks), count)]
            done = 1 - left if effort.seconds else met / wanted
            blocks += in_threads(tasks, effort.jobs, effort.stop, partial(effort.report, done))
            sizes, members = (np.concatenate(part) for part in zip(*blocks, strict=True))
            seeds, met = _greedy_cover(problem, sizes, members)
            has_time = not effort.seconds or effort.left > 2 * (left - effort.left)
            if met < wanted and has_time and not effort.stop.is_set():
                most_growth = 2 if effort.seconds else self.most_growth
                growth = min(most_growth, 1.1 * wanted / max(met, 1), self.most_members / len(members))
                if growth >= 1.05:
                    count = max(count + 1, int(count * growth))
        return Solution(seeds, len(problem.graph) * met / len(sizes), math.inf)

    def _sets_to_meet(self, problem: Problem) -> float:
        nodes, budget = len(problem.graph), problem.budget
        log_choices = math.lgamma(nodes + 1) - math.lgamma(budget + 1) - math.lgamma(nodes - budget + 1)
        certainty = math.log(4 * nodes)
        greedy_share = 1 - 1 / math.e
        spread = greedy_share * math.sqrt(certainty) + math.sqrt(greedy_share * (log_choices + certainty))
        return 2 * (spread / self.epsilon) ** 2

    def _draw(self, problem: Problem, effort: Effort, number: int) -> tuple[Ids, Ids]:
        assert isinstance(problem.model, Reversible)
        sampler = problem.model.sampler(effort.key)
        sizes = np.zeros(self.block, np.int32)
        members = np.empty(len(problem.graph) + 64 * self.block, np.int32)
        parts = [members[:0]]
        drawn = 0
        while drawn < self.block and len(parts) <= 16 and not (effort.stop.is_set() and number):
            count = sampler.sample(number * self.block + drawn, sizes[drawn:], members)
            parts.append(members[: sizes[drawn : drawn + count].sum()].copy())
            drawn += count
        return sizes[:drawn], np.concatenate(parts)


def _greedy_cover(problem: Problem, sizes: Ids, members: Ids) -> tuple[Ids, int]:
    """Take the node in the most sets not yet met, again and again. Returns the seeds, and how many sets they meet."""
    offsets = np.append(0, np.cumsum(sizes, dtype=np.int64))
    starts, sets, _ = group_edges(len(problem.graph), (members, edge_sources(offsets)))
    gains = np.diff(starts)
    covered = np.zeros(len(sizes), np.int32)
    seeds = np.empty(problem.budget, np.int32)
    for at in range(problem.budget):
        seeds[at] = seed = gains.argmax()
        coverage.cover(sets[starts[seed] : starts[seed + 1]], offsets, members, covered, gains)
        gains[seed] = -1
    return seeds, int(covered.sum())
