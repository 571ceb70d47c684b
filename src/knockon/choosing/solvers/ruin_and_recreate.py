"""Any objective with any costs, by ruin and recreate: drop a few nodes, and fill the gap greedily from a few rivals.

Schrimpf, Schneider, Stamm-Wilbrandt and Dueck, "Record breaking optimization results using the ruin and recreate
principle", Journal of Computational Physics 2000.
"""

from dataclasses import dataclass
from functools import partial

import numpy as np

from knockon._data.arrays import Ids
from knockon.choosing.effort import CALL_WORK, Effort
from knockon.choosing.problem import Problem, Solution
from knockon.choosing.selection import Selection
from knockon.networks.graph import NOBODY


@dataclass(frozen=True)
class RuinAndRecreate:
    """Drops a few chosen nodes and refills greedily, again and again. Steps are accepted as in simulated annealing.

    Guarantee: none beyond the start. Cost: in each step, a cascade for each rival and each node that is added.
    """

    most_dropped: int = 3  # in one step
    rivals: int = 24  # drawn for each step
    skew: float = 3  # a rival's place among the candidates is a uniform draw to this power, which favours the first
    noise: float = 0.25  # the spread of the log of a factor on each rival's merit
    chance_to_force: float = 0.3  # that a random rival goes in first, whatever its merit
    retested: int = 8  # seeds that are tested for being needless, after a target was met again
    heat: float = 0.1  # the first temperature, as a share of a chosen node's mean gain or cost; it falls to 0
    ranking_share: float = 0.1  # of the allowance, for putting the candidates in order of what they gain alone
    tasks: int = 2  # side by side, on a sample
    sample_share: float = 0.35  # of its effort, for a budget on a sample, where more would mostly fit the sample's luck
    step_work: int = 15 * CALL_WORK  # what a step spends in NumPy, beside its calls to the scorer

    def supports(self, problem: Problem) -> bool:
        """Accept any problem that can be scored, except where the method is of no use.

        It gains nothing on greedy choice where gains never rise, or where a step costs a pass over a sample.
        Under a fixed rule with equal costs its steps, which are mostly Python, are too slow to be of use.
        """
        if not problem.can_be_scored or problem.oracle.is_submodular or problem.is_target_set:
            return False
        is_for_a_number = problem.objective.fills_budget and problem.has_unit_costs
        return not (is_for_a_number and (problem.has_fixed_rule or problem.oracle.has_ready_gains))

    def __call__(self, problem: Problem, start: Solution, effort: Effort) -> Solution:
        if not len(start.nodes):
            return start
        task = partial(self._search, problem, start)
        # Under a fixed rule, a step is mostly Python. Threads would then only fight for the interpreter.
        tasks = effort.task_count(self.tasks) if problem.is_random else 1
        found = effort.run([task] * tasks, self.sample_share if problem.is_random and not problem.has_target else 1)
        return max(found, key=lambda one: problem.objective.sign * one.value)

    def _search(self, problem: Problem, start: Solution, effort: Effort) -> Solution:
        """Rebuild parts of the choice until the effort ends, undoing bad steps, and return the best met."""
        rng = np.random.default_rng(effort.next_key())
        empty = Selection(problem, NOBODY, effort)
        baseline, pool = empty.merit, self._most_promising_first(empty)
        del empty  # before the next needs the memory
        selection = Selection(problem, start.nodes, effort)
        temperature = self.heat * abs(selection.merit - baseline) / len(selection)
        best = start
        while not effort.is_over and len(selection) and not problem.is_settled(best):
            nodes, before = selection.nodes, selection.merit
            rivals = pool[(len(pool) * rng.random(self.rivals) ** self.skew).astype(np.int64)]
            self._rebuild(selection, np.unique(rivals), rng)
            effort.spend(self.step_work)
            best = selection.offered_to(best)
            if selection.merit < before - temperature * (1 - effort.used) * rng.exponential():
                _become(selection, nodes)
        return best

    def _most_promising_first(self, empty: Selection) -> Ids:
        """Sort the candidates by what each gains alone for its cost.

        Those that there was no time to weigh come last.
        """
        pool = empty.problem.by_degree
        gains = empty.changes(pool, until=self.ranking_share)
        weighed, others = pool[: len(gains)], pool[len(gains) :]
        return np.append(weighed[np.argsort(-empty.problem.per_cost(gains, weighed), kind="stable")], others)

    def _rebuild(self, selection: Selection, rivals: Ids, rng: np.random.Generator) -> None:
        """Make one step: drop a few random nodes, and refill from them and the rivals by a noisy greedy choice."""
        problem = selection.problem
        order = rng.permutation(selection.nodes)
        dropped = rng.integers(1, self.most_dropped + 1)
        for node in order[:dropped].tolist():
            selection.toggle(node)
        forced = int(rng.choice(rivals))
        is_affordable = problem.costs[forced] <= problem.budget
        if rng.random() < self.chance_to_force and is_affordable and forced not in order:
            selection.toggle(forced)
            while selection.room < 0:
                selection.toggle(int(order[dropped]))
                dropped += 1
        rivals = np.union1d(rivals, order[:dropped])
        while len(options := selection.addable(rivals)):
            changes = selection.changes(options)
            is_worth = selection.are_worth_adding(options, changes)
            if not is_worth.any():
                break
            options = options[is_worth]
            merits = problem.per_cost(changes[is_worth] + 1, options)  # so that noise breaks ties at 0 too
            selection.toggle(int(options[np.argmax(merits * rng.lognormal(0, self.noise, len(options)))]))
        if problem.has_target:
            selection.drop_needless(rng.permutation(selection.nodes)[: self.retested])


def _become(selection: Selection, nodes: Ids) -> None:
    """Toggle nodes until the selection holds exactly these."""
    for node in np.setxor1d(selection.nodes, nodes, assume_unique=True).tolist():
        selection.toggle(node)
