"""Improving blockers by exchanging a batch at a time: block some more, and release as many of the least harmful.

To swing beyond the budget and back is the strategic oscillation of Glover, as Zhou, Hao and Glover use it for the
critical node problem (IEEE Transactions on Cybernetics, 2019). Each step draws a fresh sample, so no sample's luck can
be fitted.
"""

import math
from dataclasses import dataclass, replace
from functools import partial

import numpy as np

from knockon._data.arrays import Ids
from knockon.choosing.effort import Effort
from knockon.choosing.oracles.margins import MarginSample, best_to_add
from knockon.choosing.problem import Problem, Solution


@dataclass(frozen=True)
class Exchange:
    """Runs some chains of steps side by side, in rounds of growing effort, for as long as a round gains anything.

    Guarantee: no worse than the start, as far as a fresh sample shows. Cost: about four looks at a sample for each
    step.
    """

    rounds: tuple[tuple[float, int], ...] = ((0.12, 16), (0.28, 20), (0.55, 16))  # the share, and the steps of a chain
    least_gain: float = (
        0.004  # a round that takes less than this share off the reach is the last, at the default effort
    )
    patience: int = 5  # steps in a row without an exchange, after which a chain ends
    looks_per_step: float = 3.5
    most_look_work: float = 1e8  # so that no look keeps Ctrl-C waiting
    releasing_looks: int = 2
    batches: tuple[float, float] = (0.02, 0.5)  # the least and the greatest share of the budget that a step exchanges
    noise: float = 0.2  # the spread of the log of a factor on each node's saving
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
            best, gain = _best_of(sample, [best, *found], this_round.part(this_round.left))
            if gain < self.least_gain / effort.scale or effort.is_over:
                break
        return replace(start, nodes=best, value=sample.reach_of(best))

    def _chain(self, sample: MarginSample, blocked: Ids, steps: float, effort: Effort) -> Ids:
        """Make about that many steps, and keep each exchange that does better on its own sample."""
        problem, rng = sample.problem, np.random.default_rng(effort.next_key())
        look_work = min(effort.work / steps / self.looks_per_step, self.most_look_work)
        before, idle_steps = sample.look(blocked, effort), 0.0
        while idle_steps < self.patience * effort.scale and not effort.is_over:
            sample = sample.resized(min(sample.work * look_work / before.work, look_work), effort.next_key())
            before = sample.look(blocked, effort)
            savings = before.changes * rng.lognormal(0, self.noise, len(before.changes))
            batch = math.ceil(problem.budget * math.exp(rng.uniform(*np.log(self.batches))))
            room = problem.budget - problem.cost_of(blocked) + batch
            added = best_to_add(problem, blocked, savings, max(room, problem.budget), wanted=room)
            exchanged = sample.cut_down(np.append(blocked, added), effort, self.releasing_looks)
            room = problem.budget - problem.cost_of(exchanged)
            if room:
                exchanged = np.append(exchanged, best_to_add(problem, exchanged, np.abs(savings), room, room))
            reach = sample.charged_reach_of(exchanged, effort)
            # Where samples are cheap, steps are many, and a chain can afford to wait longer.
            idle_steps = 0 if reach < before.reach else idle_steps + min(before.work / look_work, 1) ** 0.5
            if reach <= before.reach:
                blocked = exchanged
        return blocked


def _best_of(sample: MarginSample, contenders: list[Ids], effort: Effort) -> tuple[Ids, float]:
    """Return the best on a fresh sample, and the share by which its reach is below that of the first contender."""
    reaches = sample.verdict(contenders, effort).reaches
    best = int(np.argmin(reaches))
    return contenders[best], 1 - reaches[best] / reaches[0] if best else 0
