"""Searching under a random model on a fixed sample of its runs: the sample average approximation.

Kleywegt, Shapiro and Homem-de-Mello, "The sample average approximation method for stochastic discrete optimization",
SIAM Journal on Optimization 2002.
"""

from dataclasses import dataclass, replace

import numpy as np

from knockon._data.arrays import Ids
from knockon.choosing.effort import Effort
from knockon.choosing.oracles.factory import oracle_for
from knockon.choosing.oracles.sample import Sample, Verdict
from knockon.choosing.oracles.trials import Trials, one_choice
from knockon.choosing.problem import Problem, Solution, Solve
from knockon.choosing.solvers.degree import adaptive_degrees, top_degrees
from knockon.choosing.solvers.fresh_runs import MOST_RUNS, enough_on_fresh_runs
from knockon.networks.simulation.intervals import FEW_RUNS


@dataclass(frozen=True)
class SampleAverageApproximation:
    """Draws a sample and runs the portfolio on it. Fresh runs or a fresh sample then have the last word.

    Guarantee: a target is met on fresh runs; for a budget, whatever the sample can certify.
    Cost: that of the search, in every sampled run.
    """

    solve: Solve
    search_share: float = 0.9  # of the effort
    target_share: float = 0.6  # the same for a target, which takes many fresh runs to confirm
    drawing_share: float = 0.75  # of either, that drawing the sample may take
    pilot_factor: int = 5  # by which random cases need more fresh runs than known ones
    checking_share: float = 0.3  # of what is left, for the bound and again for a second sample

    def supports(self, problem: Problem) -> bool:
        return problem.is_random and not problem.can_be_scored and not problem.objective.looks_at_groups

    def __call__(self, problem: Problem, start: Solution, effort: Effort) -> Solution:
        searching = effort.part(self.target_share if problem.has_target else self.search_share)
        sample = oracle_for(problem, searching, self.drawing_share)
        found = self.solve(problem.scored_by(sample), searching.part(searching.left))
        nodes = found.nodes
        bound = sample.bound(nodes, effort.part(self.checking_share * effort.left))
        if problem.has_target:
            fresh = sample.another(effort.part(self.checking_share * effort.left))
            del sample  # before the fresh runs need the memory
            best = problem.with_cheapest(start, [enough_on_fresh_runs(problem, nodes, fresh, effort)])
            return problem.bounded(best, min(bound, best.value))
        hints = [problem.filled_up(start.nodes)] if len(start.nodes) else []
        finalists = [nodes, *found.earlier, *top_degrees(problem), *hints]
        if not problem.model.is_monotone:  # its sample may then mislead
            finalists.append(adaptive_degrees(problem))
        distinct = {np.sort(one).tobytes(): one for one in finalists}
        best = self._judged(problem, sample, list(distinct.values()), effort)
        return replace(best, bound=bound)

    def _judged(self, problem: Problem, sample: Sample, finalists: list[Ids], effort: Effort) -> Solution:
        """Return the best of the finalists, by the sample's own verdict if it has one, and else by fresh runs."""
        verdict = sample.verdict(finalists, effort) or self._on_fresh_runs(problem, finalists, effort)
        best = problem.unsolved()
        for nodes, reach in zip(finalists, verdict.reaches, strict=True):
            best = problem.improved(best, nodes, reach)
        return replace(best, floor=verdict.floor)

    def _on_fresh_runs(self, problem: Problem, finalists: list[Ids], effort: Effort) -> Verdict:
        """Estimate each finalist's reach on the same fresh runs. If too few runs can be made, the first one wins."""
        trials = Trials(problem, list(map(one_choice, finalists)), effort.next_key(), effort)
        trials.run_until(FEW_RUNS * (self.pilot_factor if problem.random_seeds else 1))
        believers = problem.believers_for(trials.moments.means.mean())
        run_work = len(finalists) * (problem.model.run_work(believers) + len(finalists[0]) + 1)
        most_runs = MOST_RUNS * (self.pilot_factor if problem.random_seeds else 1)
        trials.run_until(int(min((1 - self.search_share) * effort.work / run_work, most_runs)))
        if trials.runs < FEW_RUNS:
            return Verdict.for_the_first(len(finalists), trials.moments.means[0], problem)
        return Verdict(trials.moments.means.tolist())
