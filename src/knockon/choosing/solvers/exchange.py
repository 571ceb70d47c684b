"""Improving blockers by exchanging a batch at a time: block some more, and release as many of the least harmful.

To swing beyond the budget and back is the strategic oscillation of Glover, as Zhou, Hao and Glover use it for the
critical node problem (IEEE Transactions on Cybernetics, 2019). Each step draws a fresh sample, so no sample's luck can
be fitted.
"""

import math
from dataclasses import dataclass, replace
from functools import partial

import numpy as np

from knockon._data.arrays import Array, Ids
from knockon.choosing.effort import Effort
from knockon.choosing.oracles.margins import MarginSample, best_to_add
from knockon.choosing.problem import Problem, Solution


@dataclass(frozen=True)
class Exchange:
    """Runs some chains of steps side by side, in rounds of growing effort, until a round changes next to nothing.

    Guarantee: no worse than the start, as far as a fresh sample shows.
    Cost: about four looks at a sample for each step.
    """

    rounds: tuple[tuple[float, int], ...] = ((0.15, 8), (0.3, 9), (0.5, 9))  # the share, and the steps of a chain
    least_spread: float = 0.005  # if the chains end within this share of their start, a further round would too
    patience: int = 3  # steps in a row without an exchange, after which a chain ends
    looks_per_step: float = 3.5
    most_look_work: float = 1e8  # so that no look keeps Ctrl-C waiting
    releasing_looks: int = 2
    batches: tuple[float, float] = (0.03, 0.3)  # the least and the greatest share of the budget that a step exchanges
    memory: float = 0.5  # the weight of earlier samples in each node's saving
    noise: float = 0.1  # the spread of the log of a factor on each node's saving
    judging_share: float = 0.15  # of a round
    chains: int = 2

    def supports(self, problem: Problem) -> bool:
        return problem.objective.fills_budget and isinstance(problem.scoring, MarginSample)

    def __call__(self, problem: Problem, start: Solution, effort: Effort) -> Solution:
        sample = problem.oracle
        assert isinstance(sample, MarginSample)
        best, _ = _best_of(sample, [start.nodes, *start.earlier], effort.part(self.judging_share / 4))
        for share, steps in self.rounds:
            this_round = effort.part(share)
            # More effort goes half to more steps, and half to larger samples.
            chain = partial(self._chain, sample, best, steps * math.sqrt(effort.scale))
            found = this_round.run([chain] * effort.task_count(self.chains), 1 - self.judging_share)
            best, spread = _best_of(sample, [best, *found], this_round.part(this_round.left))
            if spread < self.least_spread / effort.scale or effort.is_over:
                break
        return replace(start, nodes=best, value=sample.reach_of(best))

    def _chain(self, sample: MarginSample, blocked: Ids, steps: float, effort: Effort) -> Ids:
        """Try about `steps` exchanges, keep each that is no worse on a fresh sample, and return the blockers."""
        problem, rng = sample.problem, np.random.default_rng(effort.next_key())
        look_work = min(effort.work / steps / self.looks_per_step, self.most_look_work)
        before, idle_steps = sample.look(blocked, effort), 0.0
        margins = np.abs(before.changes) * float(sample.per_score)
        while idle_steps < self.patience * effort.scale and not effort.is_over:
            sample = sample.resized(min(sample.work * look_work / before.work, look_work), effort.next_key())
            before = sample.look(blocked, effort)
            margins = self.memory * margins + (1 - self.memory) * np.abs(before.changes) * float(sample.per_score)
            savings = margins * rng.lognormal(0, self.noise, len(margins))
            batch = math.ceil(problem.budget * math.exp(rng.uniform(*np.log(self.batches))))
            exchanged = self._exchanged(sample, blocked, savings, batch, effort)
            reach = sample.charged_reach_of(exchanged, effort)
            # Where samples are cheap, steps are many, and a chain can afford to wait longer.
            idle_steps = 0 if reach < before.reach else idle_steps + min(before.work / look_work, 1) ** 0.5
            if reach <= before.reach:
                blocked = exchanged
        return blocked

    def _exchanged(self, sample: MarginSample, blocked: Ids, savings: Array, batch: int, effort: Effort) -> Ids:
        """Go over the budget by a batch of that cost, release the least harmful, and spend what is then left."""
        problem = sample.problem
        wanted = problem.budget - problem.cost_of(blocked) + batch
        added = best_to_add(problem, blocked, savings, room=max(wanted, problem.budget), wanted=wanted)
        kept = sample.cut_down(np.append(blocked, added), effort, self.releasing_looks)
        room = problem.budget - problem.cost_of(kept)
        return np.append(kept, best_to_add(problem, kept, savings, room, wanted=room)) if room else kept


def _best_of(sample: MarginSample, contenders: list[Ids], effort: Effort) -> tuple[Ids, float]:
    """Return the contender with the lowest reach on a fresh sample, and the share by which the worst exceeds it."""
    reaches = sample.verdict(contenders, effort).reaches
    best = int(np.argmin(reaches))
    return contenders[best], max(reaches) / reaches[best] - 1 if reaches[best] else 0
