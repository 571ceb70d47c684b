"""A smaller target set, by dropping one seed and swapping the rest until everyone believes again.

On a small, dense network, where a handful of seeds tips everyone at once, this does better than annealing an order.
"""

from dataclasses import dataclass, replace
from functools import partial
from itertools import cycle, islice

import numpy as np

from knockon._data.arrays import Ids
from knockon.choosing.effort import Effort
from knockon.choosing.oracles.factory import with_exact_oracle
from knockon.choosing.problem import Problem, Solution
from knockon.choosing.solvers.swap_annealing import anneal


@dataclass(frozen=True)
class Shrinking:
    """A believer is worth its degree here, since that says more than a head count about how near the tipping is.

    Guarantee: none beyond the start. Cost: as SwapAnnealing, for each seed that it drops.
    """

    most_nodes: int = 1000  # on a larger network, a swap unsettles too much for this to pay
    fewest_passes: int = 5000  # over the network; with fewer, it does not start
    longest_try: int = 150_000  # passes; past this, a fresh try gains more than a slower one
    heats: tuple[float, ...] = (1.5, 0.7)  # first temperatures, as multiples of a seed's mean degree
    tasks: int = 4  # side by side

    def supports(self, problem: Problem) -> bool:
        return problem.is_target_set and len(problem.graph) <= self.most_nodes

    def __call__(self, problem: Problem, start: Solution, effort: Effort) -> Solution:
        if effort.work < self.fewest_passes * problem.graph.size:
            return start
        worth = np.maximum(problem.graph.outgoing.lengths, 1)
        by_worth = with_exact_oracle(replace(problem, values=worth, scoring=None))
        everyone = int(worth.sum())

        def mean_worth(record: int, chosen: Ids) -> float:
            return float(worth[chosen].mean())

        def shrink(seeds: Ids, heat: float, effort: Effort) -> Ids:
            while not effort.is_over and len(seeds) > max(start.bound, 1):
                fewer = np.delete(seeds, worth[seeds].argmin())
                found = anneal(by_worth, fewer, everyone, heat, mean_worth, effort)
                if found.score == everyone:
                    seeds = found.nodes
            return seeds

        heats = list(islice(cycle(self.heats), effort.task_count(self.tasks)))
        share = len(heats) * self.longest_try * problem.graph.size / effort.work
        best = start
        while not effort.is_over and not problem.is_settled(best):
            best = problem.with_cheapest(best, effort.run([partial(shrink, best.nodes, heat) for heat in heats], share))
        return best
