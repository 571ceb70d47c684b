"""Searching under a random model on a fixed sample of its runs: the sample average approximation.

Kleywegt, Shapiro and Homem-de-Mello, "The sample average approximation method for stochastic discrete optimization",
SIAM Journal on Optimization 2002.
"""

from dataclasses import dataclass, field, replace

from knockon.networks.choosing.effort import Effort, Meter
from knockon.networks.choosing.problem import Goal, Problem, Solution, Solver
from knockon.networks.choosing.scoring import Scoring
from knockon.networks.choosing.selection import Selection
from knockon.networks.choosing.solvers.plain import top_degrees
from knockon.networks.choosing.worlds import Sampling


@dataclass(frozen=True)
class OnSample:
    """A choice looks better on the sample that it was made for than it is, so a second sample has the last word."""

    search: Solver
    sampling: Sampling = field(default_factory=Sampling)
    search_share: float = 0.9  # of the effort

    def suits(self, problem: Problem, effort: Effort) -> bool:
        return self.sampling.can_draw(problem)

    def __call__(self, problem: Problem, start: Solution, effort: Effort) -> Solution:
        sampled = with_sample(problem, self.sampling.draw(problem, effort))
        found = self.search(sampled, start, effort.part(self.search_share))
        del sampled  # before the second sample needs the memory
        if effort.stop.is_set():
            return found
        fresh = self.sampling.draw(problem, replace(effort, key=effort.key ^ 1))
        best = replace(problem.unsolved(), bound=start.bound)
        if problem.goal is not Goal.CHEAPEST:
            for nodes in [found.nodes, *top_degrees(problem)]:
                best = problem.improved(best, nodes, fresh.value_of(nodes))
            return best

        def top_up(meter: Meter) -> Solution:
            selection = Selection(with_sample(problem, fresh), fresh, found.nodes, meter)
            selection.add_best()
            return selection.offered_to(best)

        return effort.run([top_up], effort.left)[0]


def with_sample(problem: Problem, sample: Scoring) -> Problem:
    """By chance, a target that can just be reached may be out of reach on a sample."""
    if problem.goal is Goal.CHEAPEST:
        problem = replace(problem, target=min(problem.target, sample.value_of(problem.candidates)))
    return replace(problem, sample=sample)
